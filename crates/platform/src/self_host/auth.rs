//! Telling players and moderators from visitors.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};
use std::time::Duration;

use async_trait::async_trait;
use axum::http::header::{AUTHORIZATION, COOKIE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue};
use cookie::{Cookie, CookieJar, SameSite};
use grudgeball_core::Name;
use grudgeball_core::wire::Code;
use grudgeball_store::StoreError;
use percent_encoding::percent_decode;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use super::secrets::Secrets;
use crate::{Caller, Community, Host, PlayerId, Policy, Refusal};

const CREDENTIALS_KEY: &str = "gb:secrets";
const COOKIE_NAME: &str = "grudgeball";
/// The longest that browsers allow. A player's first drop of each day renews it.
const COOKIE_LIFE_DAYS: i64 = 400;
const MODERATOR: &str = "moderator";
const MODERATOR_HEADER: &str = "grudgeball-moderator";

/// A request extension: the player's connection is over TLS, so their cookie can be `Secure`.
#[derive(Debug, Clone, Copy)]
pub struct Https;

#[derive(Serialize, Deserialize)]
struct Credentials {
    cookie_key: String,
    mod_token: String,
}

impl Credentials {
    fn cookie_key(&self) -> Result<cookie::Key, StoreError> {
        cookie::Key::try_from(self.cookie_key.as_bytes())
            .map_err(|error| StoreError::Corrupt(format!("the cookie key: {error}")))
    }
}

pub(super) struct Auth {
    key: RwLock<cookie::Key>,
    pub(super) mod_token: String,
    pub(super) secrets: Secrets,
}

impl Auth {
    /// Lets nobody in. It serves while the secrets are being read.
    pub(crate) fn closed() -> Self {
        let key = RwLock::new(cookie::Key::generate());
        Self { key, mod_token: String::new(), secrets: Secrets::default() }
    }

    /// Uses the secrets that every server of this community shares.
    pub(super) async fn open(
        community: &Community,
        mod_token: Option<String>,
    ) -> Result<Self, StoreError> {
        let secrets = Secrets::default();
        let fresh = Credentials { cookie_key: community.token(8), mod_token: community.token(3) };
        let agreed = secrets.agree(community, CREDENTIALS_KEY, fresh).await?;
        let key = RwLock::new(agreed.cookie_key()?);
        Ok(Self { key, mod_token: mod_token.unwrap_or(agreed.mod_token), secrets })
    }

    pub(super) fn key(&self) -> RwLockReadGuard<'_, cookie::Key> {
        self.key.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn player(&self, headers: &HeaderMap) -> Option<PlayerId> {
        let jar = CookieJar::new();
        let mut given = cookies(headers, COOKIE_NAME);
        let verified = given.find_map(|cookie| jar.signed(&self.key()).verify(cookie))?;
        Some(verified.value().to_owned().into())
    }
}

/// Those of a request's cookies that have this name.
pub(super) fn cookies(headers: &HeaderMap, name: &str) -> impl Iterator<Item = Cookie<'static>> {
    // Another site's cookie on the same host may hold any bytes, and must not hide ours.
    let lines = headers.get_all(COOKIE).into_iter().map(HeaderValue::as_bytes);
    let cookies = lines.flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line)));
    cookies.flatten().filter(move |cookie| cookie.name() == name).map(Cookie::into_owned)
}

/// A cookie to set in the answer to `request`.
pub(super) fn cookie(name: &'static str, value: String, request: &Parts) -> Cookie<'static> {
    Cookie::build((name, value))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(request.extensions.get::<Https>().is_some())
        .max_age(cookie::time::Duration::days(COOKIE_LIFE_DAYS))
        .build()
}

/// Moderators share one token, so each may say, percent-encoded, what the log should call them.
fn moderator_name(headers: &HeaderMap) -> Result<String, Refusal> {
    match headers.get(MODERATOR_HEADER).filter(|name| !name.is_empty()) {
        Some(name) => Ok(Name::parse(&percent_decode(name.as_bytes()).decode_utf8_lossy())?.into()),
        None => Ok(MODERATOR.to_owned()),
    }
}

#[async_trait]
impl Host for Auth {
    fn policy(&self) -> Policy {
        Policy {
            retention_s: None,
            takes_typed_text: true,
            takes_invitations: true,
            has_slow_store: false,
        }
    }

    fn caller(&self, request: &Parts) -> Option<Caller> {
        self.player(&request.headers).map(Caller::signed_up)
    }

    async fn moderator(&self, request: &Parts) -> Result<String, Refusal> {
        let header = request.headers.get(AUTHORIZATION).map(HeaderValue::as_bytes);
        let token = header
            .and_then(|header| header.split_at_checked("Bearer ".len()))
            .filter(|(scheme, token)| scheme.eq_ignore_ascii_case(b"Bearer ") && !token.is_empty());
        if token.is_some_and(|(_, token)| token.ct_eq(self.mod_token.as_bytes()).into()) {
            moderator_name(&request.headers)
        } else {
            let message = "This is for moderators. Send their token as Authorization: Bearer.";
            Err(Refusal::new(Code::Forbidden, message))
        }
    }

    fn cookie(&self, player: &PlayerId, request: &Parts) -> Option<HeaderValue> {
        let mut jar = CookieJar::new();
        jar.signed_mut(&self.key()).add(cookie(COOKIE_NAME, player.to_string(), request));
        jar.get(COOKIE_NAME)?.to_string().try_into().ok()
    }

    async fn check_store(&self, community: &Community) -> Result<(), StoreError> {
        if self.secrets.restore(community).await? {
            tracing::error!(
                "the store came back empty, so every player and board is lost. What is stored \
                 from now on lasts. To get the old community back, stop the servers and restore a \
                 backup. To prevent this, run Redis with `appendonly yes` and no eviction"
            );
            community.probe().report_loss();
            let key = self.secrets.get::<Credentials>(CREDENTIALS_KEY)?.cookie_key()?;
            *self.key.write().unwrap_or_else(PoisonError::into_inner) = key;
        }
        Ok(())
    }

    async fn pause(&self, ms: u32) {
        tokio::time::sleep(Duration::from_millis(ms.into())).await;
    }
}
