//! The one large body: a thread.

use axum::extract::{FromRequest, Request};
use grudgeball_platform::http::{Received, has_media_type, read_body, wrong_media_type};
use grudgeball_platform::{Community, Refusal, Result};

use crate::crawler::thread::{BadThread, Form, Thread};

/// A file as the player has it. Another site's form can send neither of its media types.
pub(super) struct Upload {
    pub(super) file: Received,
    pub(super) form: Form,
}

impl FromRequest<Community> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, community: &Community) -> Result<Self> {
        let form = if has_media_type(&request, "application/json") {
            Form::Json
        } else if has_media_type(&request, "application/octet-stream") {
            Form::JsonOrText
        } else {
            return Err(wrong_media_type("application/json, or application/octet-stream for text"));
        };
        let file = read_body(request, community, Thread::MAX_BYTES).await?;
        Ok(Self { file: file.ok_or(BadThread::TooLarge)?, form })
    }
}
