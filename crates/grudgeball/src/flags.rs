//! The flags and variables of `grudgeball serve`.

use std::env::{self, VarError};

use anyhow::{Result, bail};
use clap::builder::{BoolishValueParser, TypedValueParser};
use jiff::Timestamp;

use crate::data::StoreFlags;
use crate::http::Origin;
use crate::logs::LogFlags;

const SECRETS_HELP: &str = "\
GRUDGEBALL_MOD_TOKEN is the moderators' secret. Without it the server makes one, and writes it to
the file `mod-token` in the data folder.

GRUDGEBALL_WEBHOOK_URL is a Discord or Slack webhook, to which each morning's digest is posted.";

#[derive(clap::Args)]
#[command(after_help = SECRETS_HELP)]
pub(crate) struct ServeFlags {
    /// Where to listen for HTTP; port 0 picks a free one
    #[arg(long, env = "GRUDGEBALL_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080")]
    pub(crate) listen: String,

    /// Where to listen for Catacombs over SSH; `off` for nowhere
    #[arg(
        long,
        env = "GRUDGEBALL_SSH_LISTEN",
        value_name = "ADDR",
        default_value = "127.0.0.1:2222"
    )]
    pub(crate) ssh_listen: String,

    #[command(flatten)]
    pub(crate) store: StoreFlags,

    /// Seed the demo day, if the store has never held a board
    #[arg(long, env = "GRUDGEBALL_DEMO", value_parser = switch)]
    pub(crate) demo: bool,

    /// Start the clock at this RFC 3339 time and let it run, to rehearse a night
    #[arg(long, env = "GRUDGEBALL_CLOCK_START", value_name = "TIME", value_parser = time)]
    pub(crate) clock_start: Option<Timestamp>,

    /// Turn the rate limits off, for load tests
    #[arg(long, env = "GRUDGEBALL_NO_RATE_LIMIT", value_parser = switch)]
    pub(crate) no_rate_limit: bool,

    /// Take the client's address and scheme from X-Forwarded-For and X-Forwarded-Proto
    #[arg(long, env = "GRUDGEBALL_TRUST_PROXY", value_parser = switch)]
    pub(crate) trust_proxy: bool,

    /// The address that players open, for links and their previews [default: each request's Host]
    #[arg(long, env = "GRUDGEBALL_PUBLIC_URL", value_name = "URL")]
    pub(crate) public_url: Option<Origin>,

    #[command(flatten)]
    pub(crate) logs: LogFlags,
}

/// A flag that takes no value, whose variable does. clap's own refusal gives no advice.
pub(crate) fn switch(text: &str) -> Result<bool, &'static str> {
    let parsed =
        BoolishValueParser::new().parse_ref(&clap::Command::default(), None, text.as_ref());
    parsed.map_err(|_| "set its variable to 1 or 0")
}

fn time(text: &str) -> Result<Timestamp, &'static str> {
    let time = text.parse().ok().filter(|&time| time >= Timestamp::UNIX_EPOCH);
    time.ok_or("write a time from 1970 on, with its offset, such as 2026-12-25T23:59:00Z")
}

/// The moderators' secret, if one is set. It has no flag, because any user can read a command line.
pub(crate) fn mod_token() -> Result<Option<String>> {
    match env::var("GRUDGEBALL_MOD_TOKEN") {
        Err(VarError::NotPresent) => Ok(None),
        Ok(token) if token.is_empty() => Ok(None),
        Ok(token) if token.bytes().all(|byte| byte.is_ascii_graphic()) => Ok(Some(token)),
        _ => bail!(
            "GRUDGEBALL_MOD_TOKEN travels in a header: use ASCII letters, digits and punctuation, \
             with no spaces"
        ),
    }
}

/// 32 characters that settle every spin and secret, for the browser tests. A release build never
/// reads it.
pub(crate) fn test_seed() -> Option<[u8; 32]> {
    let text = cfg!(debug_assertions).then(|| env::var("GRUDGEBALL_TEST_SEED"))?.ok()?;
    text.into_bytes().try_into().ok()
}
