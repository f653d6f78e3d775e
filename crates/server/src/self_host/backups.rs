//! A backup of the running game, for moderators.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_DISPOSITION};
use axum::response::IntoResponse;
use tokio::runtime::Handle;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::backup::Backup;
use crate::http::Moderator;
use crate::refusal::Result;
use crate::store::Archive;
use crate::{Community, Refusal};

pub(super) fn routes(store: Arc<dyn Archive>) -> OpenApiRouter<Community> {
    OpenApiRouter::new().routes(routes!(download)).layer(Extension(store))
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
    let pack = move || Handle::current().block_on(Backup::take(&*store)).map(Backup::into_bytes);
    let file = tokio::task::spawn_blocking(pack).await.map_err(|_| Refusal::unavailable())??;
    tracing::info!(moderator, bytes = file.len(), "a backup was taken");
    let name = format!("attachment; filename=\"grudgeball-{}.backup\"", community.now().day);
    Ok(([(CONTENT_DISPOSITION, name), (CACHE_CONTROL, "no-store".into())], file))
}
