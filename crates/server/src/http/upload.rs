//! The one large body: a thread.

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::extract::{has_media_type, not_json, read_body};
use crate::Refusal;
use crate::crawler::thread::{BadThread, Form, Thread};
use crate::refusal::Result;

/// Bounds the memory that uploads take. Others wait their turn unread.
static UPLOADS: Semaphore = Semaphore::const_new(8);

/// A file as the player has it. Another site's form can send neither of its media types.
pub(super) struct Upload {
    pub(super) bytes: Bytes,
    pub(super) form: Form,
    _turn: SemaphorePermit<'static>,
}

impl<S: Sync> FromRequest<S> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let form = if has_media_type(&request, "application/json") {
            Form::Json
        } else if has_media_type(&request, "application/octet-stream") {
            Form::JsonOrText
        } else {
            return Err(not_json());
        };
        let _turn = UPLOADS.acquire().await.map_err(|_| Refusal::unavailable())?;
        let bytes = read_body(request, Thread::MAX_BYTES).await?.ok_or(BadThread::TooLarge)?;
        Ok(Self { bytes, form, _turn })
    }
}
