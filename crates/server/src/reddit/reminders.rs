//! The day's one notification, for those who asked. The game is whole without it, so a failure of
//! Reddit's is only logged.

use grudgeball_core::Day;
use grudgeball_platform::{Community, Result};
use grudgeball_store::{StoreError, Value};
use serde::{Deserialize, Serialize};

use super::day_post::DayPost;
use super::{Audience, Reddit, words};
use crate::grudgeball::{Grudgeball, boards};

/// The next job goes on from there.
const PAGES_A_JOB: usize = 10;

/// How far a day's reminders have got. It moves on before a page is sent, so nobody gets two.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
enum Progress {
    After(String),
    Done,
}

fn key(day: Day) -> Value<Progress> {
    Value::new(format!("gb:{day}:reminders"))
}

pub(super) async fn send(community: &Community, reddit: &dyn Reddit) -> Result<()> {
    let (day, settings) = (community.now().day, community.settings());
    let (post, mut progress) = community.read((DayPost::of(day), key(day))).await?;
    let is_due = settings.is_on(Grudgeball::ID) && !settings.calendar.is_day_off(day);
    let Some(post_id) = post.id.filter(|_| is_due) else { return Ok(()) };
    let reminder = words::reminder(boards::day_number(community).await?, post_id);
    for _ in 0..PAGES_A_JOB {
        let after = match &progress {
            None => None,
            Some(Progress::After(cursor)) => Some(cursor.as_str()),
            Some(Progress::Done) => break,
        };
        // This is how Reddit answers an app that may send no notifications.
        let Ok(Audience { user_ids, next }) = reddit.audience(after).await else { break };
        let next = next.filter(|cursor| !cursor.is_empty()).map_or(Progress::Done, Progress::After);
        if !claim(community, day, progress.as_ref(), &next).await? || user_ids.is_empty() {
            break;
        }
        if let Err(error) = reddit.remind(&user_ids, &reminder).await {
            tracing::warn!(%error, "some reminders may not have gone out");
        }
        progress = Some(next);
    }
    Ok(())
}

/// Returns whether no other job has taken the page.
async fn claim(
    community: &Community,
    day: Day,
    from: Option<&Progress>,
    to: &Progress,
) -> Result<bool, StoreError> {
    let claim = community.transact(|mut tx| async move {
        let is_free = tx.read(key(day)).await?.as_ref() == from;
        if is_free {
            tx.set(&key(day), to, Some(community.now().ttl_s(day)));
        }
        Ok(is_free)
    });
    claim.await
}
