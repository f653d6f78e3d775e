//! One attempt to reach a webhook. Its address is a secret, so no message here repeats it.

use std::env::{self, VarError};
use std::time::Duration;

use anyhow::{Result, bail};
use axum::http::header::RETRY_AFTER;
use axum::http::{StatusCode, Uri};
use serde_json::Value;
use ureq::tls::TlsConfig;
use ureq::{Agent, Error, Timeout};

const VARIABLE: &str = "GRUDGEBALL_WEBHOOK_URL";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const TIMEOUT: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub(crate) struct Webhook(Uri);

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Delivered,
    /// It did not arrive, and may later. With the wait that the service asked for.
    Later(Option<Duration>),
    /// It never will.
    Refused(StatusCode),
    /// It was sent, and no answer came.
    Unknown,
}

impl Webhook {
    /// It has no flag, because any user can read a command line.
    pub(crate) fn from_env() -> Result<Option<Self>> {
        let is_web = |uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https"));
        match env::var(VARIABLE) {
            Err(VarError::NotPresent) => Ok(None),
            Ok(text) if text.trim().is_empty() => Ok(None),
            text => match text.ok().and_then(|text| text.trim().parse().ok()).filter(is_web) {
                Some(uri) => Ok(Some(Self(uri))),
                None => bail!("{VARIABLE} must be the whole address, starting with https://"),
            },
        }
    }

    /// It blocks.
    pub(super) fn post(&self, body: &Value) -> Outcome {
        #[expect(deprecated, reason = "only aws-lc has post-quantum keys, and it is slow to build")]
        let crypto = rustls::crypto::ring::default_provider().into();
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(crypto).build())
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(TIMEOUT))
            .max_redirects(0)
            .http_status_as_error(false);
        let request = Agent::from(config.build()).post(&self.0).content_type("application/json");
        let response = match request.send(body.to_string()) {
            Ok(response) => response,
            Err(error) if was_never_sent(&error) => return Outcome::Later(None),
            Err(_) => return Outcome::Unknown,
        };
        match response.status() {
            status if status.is_success() => Outcome::Delivered,
            status if status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error() => {
                let seconds = response
                    .headers()
                    .get(RETRY_AFTER)
                    .and_then(|it| it.to_str().ok()?.parse().ok());
                Outcome::Later(seconds.and_then(|it| Duration::try_from_secs_f64(it).ok()))
            }
            status => Outcome::Refused(status),
        }
    }
}

fn was_never_sent(error: &Error) -> bool {
    use std::io::ErrorKind::{
        BrokenPipe, ConnectionAborted, ConnectionReset, TimedOut, UnexpectedEof,
    };
    match error {
        Error::Io(error) => !matches!(
            error.kind(),
            BrokenPipe | ConnectionAborted | ConnectionReset | TimedOut | UnexpectedEof
        ),
        Error::Timeout(stage) => matches!(stage, Timeout::Resolve | Timeout::Connect),
        Error::HostNotFound | Error::ConnectionFailed | Error::Tls(_) | Error::Rustls(_) => true,
        _ => false,
    }
}
