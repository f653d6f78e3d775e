//! The moderators' menu and its forms. Devvit hides the menu from members, and does not vouch for
//! the caller, so each route checks for itself.

use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use grudgeball_core::grudgeball::wire::{PurgeRequest, SeedRequest};
use grudgeball_platform::http::{Body, Moderator};
use grudgeball_platform::{Community, Refusal, Result};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::reddit;
use crate::grudgeball::demo::{self, Over};
use crate::grudgeball::purges;
use crate::reddit::{mod_button, posts};

/// What Reddit should do next. It takes no other field, not even `status`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) enum Effect {
    ShowToast(String),
    NavigateTo(String),
    ShowForm(Value),
}

/// Reddit shows nothing of a menu's failure, so there a refusal has to be a toast.
pub(in crate::reddit) fn toast_refusal(path: &str, response: Response) -> Response {
    let is_menu = ["/internal/menu/", "/internal/form/"].iter().any(|it| path.starts_with(it));
    match response.extensions().get::<Refusal>().filter(|_| is_menu) {
        Some(refusal) => toast(refusal.to_string()).into_response(),
        None => response,
    }
}

/// Goes to today's post, making it first if there is none. Reddit only.
#[utoipa::path(post, path = "/internal/menu/create-post", responses((status = OK, body = Effect)))]
pub(super) async fn create_post(
    State(community): State<Community>,
    _: Moderator,
) -> Result<Json<Effect>> {
    Ok(Json(Effect::NavigateTo(posts::restore_today(&community, reddit(&community)?).await?)))
}

/// Goes to today's post, which then has a button for the moderators' page. Reddit only.
#[utoipa::path(post, path = "/internal/menu/moderate", responses((status = OK, body = Effect)))]
pub(super) async fn moderate(
    State(community): State<Community>,
    _: Moderator,
) -> Result<Json<Effect>> {
    Ok(Json(Effect::NavigateTo(mod_button::show(&community, reddit(&community)?).await?)))
}

/// Checks that Reddit's Redis behaves as the game needs. It touches no game data. Reddit only.
#[utoipa::path(post, path = "/internal/menu/check-store", responses((status = OK, body = Effect)))]
pub(super) async fn check_store(
    State(community): State<Community>,
    _: Moderator,
) -> Result<Json<Effect>> {
    Ok(match reddit(&community)?.check_store().await {
        Ok(()) => toast("Storage passed every check."),
        Err(error) => {
            tracing::error!(%error, "storage failed a check");
            toast("Storage failed a check. `devvit logs` says which.")
        }
    })
}

/// Makes today the demo day, or asks first if players have built or played it.
#[utoipa::path(post, path = "/internal/menu/seed-demo", operation_id = "seed_demo_menu",
    responses((status = OK, body = Effect)))]
pub(super) async fn seed_demo(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
) -> Result<Json<Effect>> {
    seed(&community, Over::Unplayed, &moderator).await
}

/// The answer to that question.
#[utoipa::path(post, path = "/internal/form/seed-demo", request_body = SeedRequest,
    responses((status = OK, body = Effect)))]
pub(super) async fn seed_demo_form(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(SeedRequest { replace }): Body<SeedRequest>,
) -> Result<Json<Effect>> {
    if !replace {
        return Ok(toast("Today's board is unchanged."));
    }
    seed(&community, Over::Anything, &moderator).await
}

/// Asks which object to purge.
#[utoipa::path(post, path = "/internal/menu/purge", operation_id = "purge_menu",
    responses((status = OK, body = Effect)))]
pub(super) async fn purge(_: Moderator) -> Json<Effect> {
    Json(Effect::ShowForm(json!({ "name": "purge", "form": {
        "title": "Purge an object",
        "description": "A name takes every match on today's board and in tomorrow's queue. \
            You can undo it under Grudgeball: Moderate.",
        "acceptLabel": "Purge",
        "fields": [{ "type": "string", "name": "target", "label": "Its name or id", "required": true }],
    }})))
}

/// Purges by id or by name.
#[utoipa::path(post, path = "/internal/form/purge", request_body = PurgeRequest,
    responses((status = OK, body = Effect)))]
pub(super) async fn purge_form(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(PurgeRequest { target }): Body<PurgeRequest>,
) -> Result<Json<Effect>> {
    Ok(toast(match purges::purge(&community, &moderator, &target).await?.as_slice() {
        [object] => format!("Purged “{}” by {}.", object.name, object.author),
        purged => format!("Purged {} objects.", purged.len()),
    }))
}

async fn seed(community: &Community, over: Over, moderator: &str) -> Result<Json<Effect>> {
    if demo::seed(community, over, Some(moderator)).await? {
        return Ok(toast("Today is now the demo day."));
    }
    Ok(Json(Effect::ShowForm(json!({ "name": "seedDemo", "form": {
        "title": "Replace today's board?",
        "description": "Players have built or played it. Its objects and counts will be lost.",
        "acceptLabel": "Continue",
        "fields": [{ "type": "boolean", "name": "replace", "label": "Replace it with the demo day" }],
    }}))))
}

pub(super) fn toast(text: impl Into<String>) -> Json<Effect> {
    Json(Effect::ShowToast(text.into()))
}
