//! The host's settings, and what pages are told of them.

use axum::extract::State;
use grudgeball_core::wire::{CommunityAnswer, SettingsAnswer, SettingsRequest};

use crate::http::{Answer, Body, Moderator, ok};
use crate::moderation::settings;
use crate::{Community, Result};

/// The community's name, its day and its games.
#[utoipa::path(get, path = "/api/community",
    responses((status = OK, body = Answer<CommunityAnswer>)))]
pub(super) async fn community(State(community): State<Community>) -> Answer<CommunityAnswer> {
    ok(CommunityAnswer { community: community.info(community.now()) })
}

/// What the host has set.
#[utoipa::path(get, path = "/api/mod/settings", operation_id = "settings",
    responses((status = OK, body = Answer<SettingsAnswer>)))]
pub(super) async fn show(
    State(community): State<Community>,
    _: Moderator,
) -> Result<Answer<SettingsAnswer>> {
    settings::show(&community).await.map(ok)
}

/// Changes the settings that the body names. Every server follows within five seconds.
///
/// Refuses with `BAD_NAME`, or on Reddit an invitation code with `WRONG_HOST`.
#[utoipa::path(post, path = "/api/mod/settings", request_body = SettingsRequest,
    operation_id = "change_settings", responses((status = OK, body = Answer<SettingsAnswer>)))]
pub(super) async fn change(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(request): Body<SettingsRequest>,
) -> Result<Answer<SettingsAnswer>> {
    settings::change(&community, &moderator, &request).await.map(ok)
}
