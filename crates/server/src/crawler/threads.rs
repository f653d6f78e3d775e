//! Keeping threads, and finding them by their ids.
//!
//! An id may end in `~` and a count, as in `cellar~50`: that thread with so many comments. That of
//! a dungeon of the day is like `daily-2026-12-31`.

use grudgeball_core::crawler::wire::DAILY;
use grudgeball_core::wire::Code;
use grudgeball_platform::accounts::Account;
use grudgeball_platform::limits::Network;
use grudgeball_platform::{Caller, Community, Refusal, Result};
use grudgeball_store::{Query, StoreError, Transaction, Value};

use super::thread::{BadThread, Form, Thread, daily, day_of, sample, samples};
use super::{Crawler, leases};

pub(super) const KEY_PREFIX: &str = "gb:crawler:thread:";
const MAX_ID_BYTES: usize = 48;
const COUNT_MARK: char = '~';

pub(crate) fn key(id: &str) -> Value<Thread> {
    Value::new(format!("{KEY_PREFIX}{id}"))
}

/// It is there if a moderator has removed that thread.
fn removal(id: &str) -> Value<()> {
    Value::new(format!("gb:crawler:removed:{id}"))
}

pub(super) fn mark_removed(community: &Community, tx: &mut Transaction, id: &str) {
    let now = community.now();
    tx.overwrite(&removal(id), &(), Some(now.seconds_until(now.day.plus(leases::PLAYED_DAYS))));
}

/// Refuses a thread that must not be stored again.
pub(crate) fn check_not_removed(id: &str) -> impl Query<Output = Result<()>> + use<> {
    removal(id).exists().map(|is_removed| if is_removed { Err(removed_thread()) } else { Ok(()) })
}

/// Reads and stores a thread. Its id follows from its content, so a repeat changes nothing.
pub(super) async fn submit(
    community: &Community,
    caller: Option<&Caller>,
    sender: Option<Network>,
    file: impl AsRef<[u8]> + Send + 'static,
    form: Form,
) -> Result<Thread> {
    // There, every text that a player sees must have a post or a comment to answer for it.
    if !community.policy().takes_typed_text {
        let message = "Here a dungeon comes from a post. Choose Make a Dungeon in a post's menu.";
        return Err(Refusal::new(Code::WrongHost, message));
    }
    let read = move || Thread::read_as(file.as_ref(), form);
    let thread = community.limits().work(sender, read).await??;
    leases::store(community, caller, sender, &thread).await?;
    load(community, &thread.id).await
}

/// By default that of the page that asks, or else the first sample. With another count
/// of comments if one is given.
pub(super) async fn find(
    community: &Community,
    id: Option<&str>,
    comments: Option<u32>,
) -> Result<Thread> {
    if id.is_none()
        && let Some(thread) = Crawler::of(community).source.page_thread(community).await?
    {
        return Ok(thread);
    }
    let id = id.unwrap_or(&samples()[0].id);
    match comments {
        Some(_) if id == DAILY || day_of(id).is_some() => {
            let message = "A daily dungeon is the same for all, so its count of comments is fixed.";
            Err(Refusal::new(Code::UnknownThread, message))
        }
        Some(count) => load(community, &format!("{}{COUNT_MARK}{count}", base(id))).await,
        None => load(community, id).await,
    }
}

pub(super) async fn load(community: &Community, id: &str) -> Result<Thread> {
    let now = community.now();
    if let Some(day) = day_of(id).or((id == DAILY).then_some(now.day)) {
        return (day <= now.day).then(|| daily(day)).ok_or_else(unknown_thread);
    }
    let (base, count) = parse(id).ok_or_else(unknown_thread)?;
    let mut thread = match sample(base) {
        Some(sample) => sample,
        None => load_stored(community, base).await?,
    };
    thread.id = id.to_owned();
    thread.comment_count = count.unwrap_or(thread.comment_count);
    Ok(thread)
}

async fn load_stored(community: &Community, id: &str) -> Result<Thread> {
    let (thread, lease) = community.read((key(id), leases::key(id))).await?;
    let Some(thread) = thread else {
        community.read(check_not_removed(id)).await??;
        return Err(unknown_thread());
    };
    if let Some(sender) = lease.and_then(|lease| lease.sender)
        && !community.read(Account::key(&sender).readable()).await?.is_some_and(|it| it.is_active())
    {
        return Err(removed_thread());
    }
    Ok(thread)
}

/// Keeps a thread on which a run has begun.
pub(super) async fn keep_alive(
    community: &Community,
    sender: Option<Network>,
    id: &str,
) -> Result<(), StoreError> {
    match community.policy().retention_s {
        _ if sample(base(id)).is_some() || day_of(id).is_some() => Ok(()),
        Some(ttl_s) => community.write(|tx| tx.expire(&key(base(id)), ttl_s)).await,
        None => leases::renew(community, sender, base(id)).await,
    }
}

pub(super) fn base(id: &str) -> &str {
    id.split_once(COUNT_MARK).map_or(id, |(base, _)| base)
}

/// A count has one spelling, so that it has one ladder.
fn parse(id: &str) -> Option<(&str, Option<u32>)> {
    let count = match id.split_once(COUNT_MARK) {
        Some((_, digits)) => Some(digits.parse().ok().filter(|it: &u32| it.to_string() == digits)?),
        None => None,
    };
    let is_plain = base(id).bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (is_plain && id.len() <= MAX_ID_BYTES).then_some((base(id), count))
}

pub(crate) fn unknown_thread() -> Refusal {
    Refusal::new(Code::UnknownThread, "There is no such thread, or it has expired. Pick another.")
}

fn removed_thread() -> Refusal {
    Refusal::new(Code::UnknownThread, "A moderator has taken that thread down. Pick another.")
}

impl From<BadThread> for Refusal {
    fn from(error: BadThread) -> Self {
        let code = if error == BadThread::TooLarge { Code::TooLarge } else { Code::BadRequest };
        Self::new(code, error.to_string())
    }
}
