//! What `devvit.json` names, and what only a Reddit page asks for. Self-hosted, a route that needs
//! Reddit refuses with `WRONG_HOST`.

mod dungeons;
mod menus;
mod page;
mod triggers;

use grudgeball_platform::{Routes, route};

pub(super) use self::menus::toast_refusal;
use super::host::reddit;

pub fn routes() -> Routes {
    Routes::default()
        .with(route!(triggers::installed))
        .with(route!(triggers::post_created))
        .with(route!(triggers::post_deleted))
        .with(route!(triggers::comment_deleted))
        .with(route!(triggers::comment_filtered))
        .with(route!(triggers::comment_edited))
        .with(route!(page::post))
        .with(route!(page::share))
        .with(route!(page::name))
        .with(route!(page::change_perks))
        .with(route!(menus::create_post))
        .with(route!(menus::moderate))
        .with(route!(dungeons::ask))
        .with(route!(dungeons::make))
        .with(route!(dungeons::remove))
        .with(route!(menus::check_store))
        .with(route!(menus::seed_demo))
        .with(route!(menus::seed_demo_form))
        .with(route!(menus::purge))
        .with(route!(menus::purge_form))
}
