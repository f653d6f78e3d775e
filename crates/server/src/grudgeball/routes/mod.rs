//! Every route of Grudgeball. Each parses, calls one service and answers.

mod drops;
mod grudges;
#[cfg(not(target_arch = "wasm32"))]
pub(super) mod live;
mod moderation;
mod planting;
mod session;
mod standings;

use grudgeball_platform::Community;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub(super) fn all() -> OpenApiRouter<Community> {
    let router = OpenApiRouter::new();
    #[cfg(not(target_arch = "wasm32"))]
    let router = router.routes(routes!(live::listen));
    router
        .routes(routes!(session::start))
        .routes(routes!(session::me))
        .routes(routes!(session::adopt))
        .routes(routes!(drops::board))
        .routes(routes!(drops::open))
        .routes(routes!(drops::settle))
        .routes(routes!(planting::placement))
        .routes(routes!(planting::place))
        .routes(routes!(planting::back))
        .routes(routes!(planting::flag))
        .routes(routes!(planting::unname))
        .routes(routes!(standings::report))
        .routes(routes!(standings::report_seen))
        .routes(routes!(standings::leaderboards))
        .routes(routes!(grudges::list_feuds))
        .routes(routes!(grudges::mute))
        .routes(routes!(grudges::privacy))
        .routes(routes!(grudges::career))
        .routes(routes!(grudges::graves))
        .routes(routes!(grudges::applaud))
        .routes(routes!(grudges::show_digest))
        .routes(routes!(moderation::show_figures))
        .routes(routes!(moderation::shadow_list))
        .routes(routes!(moderation::restore))
        .routes(routes!(moderation::flagged))
        .routes(routes!(moderation::rule))
        .routes(routes!(moderation::objects))
        .routes(routes!(moderation::purge))
        .routes(routes!(moderation::undo_purge))
        .routes(routes!(moderation::seed_demo))
}
