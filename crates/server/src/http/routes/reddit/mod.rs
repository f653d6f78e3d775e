//! What `devvit.json` names, and what only a Reddit page asks for. Self-hosted, a route that needs
//! Reddit refuses with `WRONG_HOST`.

pub(crate) mod menus;
mod page;
mod triggers;

use grudgeball_core::grudgeball::wire::Code;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::reddit::Reddit;
use crate::refusal::Result;
use crate::{Community, Refusal};

pub(crate) fn routes() -> OpenApiRouter<Community> {
    OpenApiRouter::new()
        .routes(routes!(triggers::post_created))
        .routes(routes!(triggers::post_deleted))
        .routes(routes!(triggers::comment_deleted))
        .routes(routes!(triggers::comment_filtered))
        .routes(routes!(triggers::comment_edited))
        .routes(routes!(page::post))
        .routes(routes!(page::share))
        .routes(routes!(page::name))
        .routes(routes!(menus::create_post))
        .routes(routes!(menus::moderate))
        .routes(routes!(menus::dungeon))
        .routes(routes!(menus::check_store))
        .routes(routes!(menus::seed_demo))
        .routes(routes!(menus::seed_demo_form))
        .routes(routes!(menus::purge))
        .routes(routes!(menus::purge_form))
}

fn reddit(community: &Community) -> Result<&dyn Reddit> {
    let message = "This needs Reddit, and this server is self-hosted.";
    community.host.reddit().ok_or(Refusal::new(Code::WrongHost, message))
}
