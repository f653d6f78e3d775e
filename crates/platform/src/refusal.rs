//! How a service says no, and what that looks like over HTTP.

use std::borrow::Cow;
use std::time::Duration;

use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{AppendHeaders, IntoResponse, Response};
use axum::{Extension, Json};
use grudgeball_core::BadName;
use grudgeball_core::wire::{Code, Rejection};
use grudgeball_store::StoreError;
use serde::Serialize;
use utoipa::ToSchema;

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

/// A code for programs, and a message that tells a player what to do.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    code: Code,
    message: Cow<'static, str>,
    retry_after: Option<Duration>,
}

impl Refusal {
    /// A refusal whose HTTP status follows from its code.
    pub fn new(code: Code, message: impl Into<Cow<'static, str>>) -> Self {
        Self { code, message: message.into(), retry_after: None }
    }

    /// Says in `Retry-After` when the same request may succeed.
    #[must_use]
    pub fn retry_after(self, wait: Duration) -> Self {
        Self { retry_after: Some(wait), ..self }
    }

    pub fn code(&self) -> Code {
        self.code
    }

    /// The caller has sent too many requests.
    pub fn rate_limited() -> Self {
        Self::new(Code::RateLimited, "That was too many requests. Wait a little, and try again.")
    }

    /// The store gave no answer.
    pub fn unavailable() -> Self {
        Self::new(Code::Unavailable, "The game cannot reach its store. Try again in a moment.")
    }

    pub fn anonymous() -> Self {
        Self::new(Code::Anonymous, "You are not signed in. Open the game again to start playing.")
    }

    pub fn banned() -> Self {
        Self::new(
            Code::Banned,
            "A moderator has banned you from playing here. You can still watch.",
        )
    }

    fn status(&self) -> StatusCode {
        use Code::*;
        match self.code {
            Anonymous => StatusCode::UNAUTHORIZED,
            Forbidden | Banned | NotInvited => StatusCode::FORBIDDEN,
            NotFound | UnknownLink | UnknownBoard | UnknownRun | UnknownObject | UnknownPlayer => {
                StatusCode::NOT_FOUND
            }
            NameTaken | NoMarbles | DayOver | StaleRules | AlreadyPlaced | MarblesRemain
            | CellTaken | BoardFull | BandFull | Unsolvable | Contested | RealBoard | NotPosted => {
                StatusCode::CONFLICT
            }
            UnknownThread | UnknownText | GameOff => StatusCode::NOT_FOUND,
            ModeLocked | NoSale => StatusCode::CONFLICT,
            TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Damaged => StatusCode::INTERNAL_SERVER_ERROR,
            Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        }
    }
}

/// The cause is for the operator's log, not for the player.
impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        if let StoreError::Corrupt(_) = error {
            tracing::error!(%error, "a request met a damaged record");
            let message = "A stored record that this needs is damaged, and trying again will not \
                           help. Tell whoever runs this game: its log says which record.";
            return Self::new(Code::Damaged, message);
        }
        tracing::warn!(%error, "a request failed");
        Self::unavailable()
    }
}

impl From<BadName> for Refusal {
    fn from(fault: BadName) -> Self {
        Self::new(Code::BadName, fault.to_string())
    }
}

/// The body of every refusal. After a 4xx nothing has changed. After a 503, send it again.
#[derive(Serialize, ToSchema)]
pub(crate) struct Rejected {
    /// Always `rejected`.
    status: &'static str,
    #[serde(flatten)]
    rejection: Rejection,
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = self.status();
        let rejection = Rejection { code: self.code, message: self.message.to_string() };
        // Rounded up, or a client that obeyed it would be refused again.
        let wait_s = self.retry_after.map(|wait| wait.as_millis().div_ceil(1000).to_string());
        let headers = AppendHeaders(wait_s.map(|wait_s| (RETRY_AFTER, wait_s)));
        let body = Json(Rejected { status: "rejected", rejection });
        (status, headers, Extension(self), body).into_response()
    }
}
