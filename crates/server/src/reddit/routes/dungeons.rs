//! "Make a Dungeon", which is in every post's menu, and its two forms.

use axum::Json;
use axum::extract::State;
use grudgeball_platform::http::{Body, Internal};
use grudgeball_platform::{Caller, Community, Result};
use serde::Deserialize;
use serde_json::json;

use super::menus::{Effect, toast};
use super::reddit;
use crate::crawler::Crawler;
use crate::reddit::dungeon_requests::{self, Step};

/// The post whose menu was used.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Target {
    target_id: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Consent {
    agree: bool,
}

/// For any member: goes to the dungeon of a post, or asks whether to make one. Reddit only.
#[utoipa::path(post, path = "/internal/menu/dungeon", request_body = Object,
    operation_id = "dungeon", responses((status = OK, body = Effect)))]
pub(super) async fn ask(
    State(community): State<Community>,
    _: Internal,
    caller: Option<Caller>,
    Body(Target { target_id }): Body<Target>,
) -> Result<Json<Effect>> {
    let reddit = reddit(&community)?;
    community.check_game(Crawler::ID)?;
    let Some(caller) = caller else { return Ok(toast("Log in to make a dungeon.")) };
    Ok(Json(match dungeon_requests::ask(&community, reddit, &caller, &target_id).await? {
        Step::Visit(url) => Effect::NavigateTo(url),
        Step::ConfirmMaking => form(
            "dungeon",
            "Make a dungeon of this post?",
            "The app will publish a new post here, which quotes this one and its top comments. It \
             names you and the author, who can have it removed.",
            "Publish it, and name me as the one who asked",
        ),
        Step::OfferRemoval => form(
            "removeDungeon",
            "Your post has a dungeon",
            "Continue to go there. If you remove it, nobody but you can make another.",
            "Remove it",
        ),
    }))
}

/// Makes the dungeon that the caller was last asked about, and goes there. Reddit only.
#[utoipa::path(post, path = "/internal/form/dungeon", request_body = Object,
    operation_id = "make_dungeon", responses((status = OK, body = Effect)))]
pub(super) async fn make(
    State(community): State<Community>,
    _: Internal,
    caller: Caller,
    Body(Consent { agree }): Body<Consent>,
) -> Result<Json<Effect>> {
    let reddit = reddit(&community)?;
    community.check_game(Crawler::ID)?;
    if !agree {
        return Ok(toast("No dungeon was made."));
    }
    Ok(Json(Effect::NavigateTo(dungeon_requests::make(&community, reddit, &caller).await?)))
}

/// For a post's author: removes its dungeon, or else goes there. Reddit only.
#[utoipa::path(post, path = "/internal/form/remove-dungeon", request_body = Object,
    operation_id = "remove_dungeon", responses((status = OK, body = Effect)))]
pub(super) async fn remove(
    State(community): State<Community>,
    _: Internal,
    caller: Caller,
    Body(Consent { agree }): Body<Consent>,
) -> Result<Json<Effect>> {
    let url =
        dungeon_requests::answer_offer(&community, reddit(&community)?, &caller, agree).await?;
    Ok(url.map_or_else(|| toast("The dungeon is removed."), |url| Json(Effect::NavigateTo(url))))
}

fn form(name: &str, title: &str, description: &str, consent: &str) -> Effect {
    Effect::ShowForm(json!({ "name": name, "form": {
        "title": title,
        "description": description,
        "acceptLabel": "Continue",
        "fields": [{ "type": "boolean", "name": "agree", "label": consent }],
    }}))
}
