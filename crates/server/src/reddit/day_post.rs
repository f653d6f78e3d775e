//! What the store says of a day's post.

use grudgeball_core::Day;
use serde::{Deserialize, Serialize};

use crate::record::{Replies, encode};
use crate::store::{Read, StoreError, Write};
use crate::transaction::Plan;
use crate::{Community, keys};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct DayPost {
    pub(super) id: Option<String>,
    pub(super) sticky: Option<Sticky>,
    /// Pinning happens once, so that a moderator can pin something else in its place.
    pub(super) was_pinned: bool,
    /// It was deleted or removed, and only a moderator brings it back.
    pub(super) is_withdrawn: bool,
    /// When a request last set out to make the post or its comment, unless it then finished.
    pub(super) begun_ms: Option<i64>,
}

/// The app's comment, under which players' comments go.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sticky {
    pub(super) id: String,
    pub(super) text: String,
}

impl DayPost {
    pub(super) fn read(day: Day) -> Read {
        Read::Get(keys::day_post(day))
    }

    pub(super) fn take(replies: &mut Replies) -> Result<Self, StoreError> {
        Ok(replies.record()?.unwrap_or_default())
    }

    pub(super) async fn load(community: &Community, day: Day) -> Result<Self, StoreError> {
        Self::take(&mut community.read(&[Self::read(day)]).await?)
    }

    /// The day of a post, if it is one of the daily posts and its day is still kept.
    pub(super) async fn day_of(community: &Community, id: &str) -> Result<Option<Day>, StoreError> {
        community.read(&[Read::Get(keys::post_day(id))]).await?.record()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.id.is_some() && self.sticky.is_some() && self.was_pinned
    }

    /// Changes a day's record, and gives it as it was before. The map from post to day follows.
    pub(super) async fn amend(
        community: &Community,
        day: Day,
        change: impl Fn(&mut Self) + Sync,
    ) -> Result<Self, StoreError> {
        let (ttl_s, change) = (Some(keys::ttl_s(day, community.now())), &change);
        let (watched, reads) = ([keys::day_post(day)], [Self::read(day)]);
        let done = community.transact(&watched, &reads, |mut replies| async move {
            let before = Self::take(&mut replies)?;
            let mut after = before.clone();
            change(&mut after);
            let mut writes = Vec::new();
            if after != before {
                writes.push(Write::Set { key: keys::day_post(day), value: encode(&after), ttl_s });
            }
            if after.id != before.id {
                let map = |id| Write::Set { key: keys::post_day(id), value: encode(&day), ttl_s };
                writes.extend(before.id.as_deref().map(keys::post_day).map(Write::Delete));
                writes.extend(after.id.as_deref().map(map));
            }
            Ok::<_, StoreError>(Plan { answer: before, writes })
        });
        Ok(done.await?.answer)
    }
}
