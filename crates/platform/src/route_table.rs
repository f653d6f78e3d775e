//! Routes, with a description that is only built once someone asks for it. On Reddit, building it
//! would slow every cold start.

use axum::Router;
use axum::handler::Handler;
use axum::routing::MethodRouter;
use utoipa::openapi::OpenApi;
use utoipa_axum::PathItemExt;
use utoipa_axum::router::OpenApiRouter;

use crate::Community;

type Describe = fn(OpenApiRouter<Community>) -> OpenApiRouter<Community>;

/// Makes a [`Route`] of a handler that has `#[utoipa::path]`.
#[macro_export]
macro_rules! route {
    ($module:ident :: $handler:ident) => {
        utoipa_axum::paste!($crate::Route::new::<$module::[<__path_ $handler>], _>(
            $module::$handler,
            |described| described.routes(utoipa_axum::routes!($module::$handler)),
        ))
    };
    ($handler:ident) => {
        $crate::route!(self::$handler)
    };
}

/// See [`route!`](crate::route).
pub struct Route {
    path: String,
    methods: MethodRouter<Community>,
    describe: Describe,
}

impl Route {
    #[doc(hidden)]
    pub fn new<Path: utoipa::Path, Extractors: 'static>(
        handler: impl Handler<Extractors, Community>,
        describe: Describe,
    ) -> Self {
        let methods = Path::methods().into_iter().fold(MethodRouter::new(), |methods, method| {
            methods.on(method.to_method_filter(), handler.clone())
        });
        Self { path: Path::path(), methods, describe }
    }
}

/// Some routes of the API.
#[derive(Default)]
pub struct Routes {
    router: Router<Community>,
    /// Each with its path.
    descriptions: Vec<(String, Describe)>,
}

impl Routes {
    pub fn with(mut self, Route { path, methods, describe }: Route) -> Self {
        self.descriptions.push((path.clone(), describe));
        Self { router: self.router.route(&path, methods), ..self }
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.descriptions.extend(other.descriptions);
        Self { router: self.router.merge(other.router), ..self }
    }

    /// Lets the routes that are here so far extract `value`.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn given(self, value: impl Clone + Send + Sync + 'static) -> Self {
        Self { router: self.router.route_layer(axum::Extension(value)), ..self }
    }

    pub(crate) fn into_paths(self) -> impl Iterator<Item = String> {
        self.descriptions.into_iter().map(|(path, _)| path)
    }

    /// The router, and what describes it.
    pub(crate) fn split(self) -> (Router<Community>, impl FnOnce() -> OpenApi) {
        let describe = |described, (_, describe): (String, Describe)| describe(described);
        let all = self.descriptions.into_iter();
        (self.router, move || all.fold(OpenApiRouter::new(), describe).into_openapi())
    }
}
