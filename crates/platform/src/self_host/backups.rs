//! A backup of the running game, for moderators.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_DISPOSITION};
use axum::response::IntoResponse;
use grudgeball_store::{Archive, Backup, StoreError};
use tokio::runtime::Handle;

use crate::accounts::links;
use crate::http::Moderator;
use crate::{Community, Refusal, Result, Routes, route};

/// Copies a store, which may be in use.
pub async fn take_backup(store: &dyn Archive) -> Result<Backup, StoreError> {
    Ok(Backup::take(store).await?.without(links::KEY_PREFIX))
}

pub(super) fn routes(store: Arc<dyn Archive>) -> Routes {
    Routes::default().with(route!(download)).given(store)
}

/// The file that `grudgeball restore` reads. Self-hosted only.
#[utoipa::path(get, path = "/api/mod/backup",
    responses((status = OK, content_type = "application/octet-stream")))]
async fn download(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Extension(store): Extension<Arc<dyn Archive>>,
) -> Result<impl IntoResponse> {
    // Reading and packing a large store takes seconds, which no thread of the runtime can spare.
    let pack = move || Handle::current().block_on(take_backup(&*store)).map(Backup::into_bytes);
    let file = tokio::task::spawn_blocking(pack).await.map_err(|_| Refusal::unavailable())??;
    tracing::info!(moderator, bytes = file.len(), "a backup was taken");
    let name = format!("attachment; filename=\"grudgeball-{}.backup\"", community.now().day);
    Ok(([(CONTENT_DISPOSITION, name), (CACHE_CONTROL, "no-store".into())], file))
}
