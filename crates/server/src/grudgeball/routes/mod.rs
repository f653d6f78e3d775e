//! Every route of Grudgeball. Each parses, calls one service and answers.

mod drops;
mod grudges;
#[cfg(not(target_arch = "wasm32"))]
pub(super) mod live;
mod moderation;
mod planting;
mod session;
mod standings;

use grudgeball_platform::{Routes, route};

pub(super) fn all() -> Routes {
    let router = Routes::default();
    #[cfg(not(target_arch = "wasm32"))]
    let router = router.with(route!(live::listen));
    router
        .with(route!(session::start))
        .with(route!(session::me))
        .with(route!(session::adopt))
        .with(route!(drops::board))
        .with(route!(drops::open))
        .with(route!(drops::settle))
        .with(route!(planting::placement))
        .with(route!(planting::place))
        .with(route!(planting::back))
        .with(route!(planting::flag))
        .with(route!(planting::unname))
        .with(route!(standings::report))
        .with(route!(standings::report_seen))
        .with(route!(standings::leaderboards))
        .with(route!(grudges::list_feuds))
        .with(route!(grudges::mute))
        .with(route!(grudges::privacy))
        .with(route!(grudges::career))
        .with(route!(grudges::graves))
        .with(route!(grudges::applaud))
        .with(route!(grudges::show_digest))
        .with(route!(moderation::show_figures))
        .with(route!(moderation::shadow_list))
        .with(route!(moderation::restore))
        .with(route!(moderation::flagged))
        .with(route!(moderation::rule))
        .with(route!(moderation::objects))
        .with(route!(moderation::purge))
        .with(route!(moderation::undo_purge))
        .with(route!(moderation::seed_demo))
}
