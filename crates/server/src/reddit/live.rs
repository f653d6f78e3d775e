//! `board_live` over Devvit's realtime. An app has no task of its own there, so the request that
//! made the news sends it, with whatever else has happened since this instance last did.

use grudgeball_core::grudgeball::BoardId;
use grudgeball_platform::{Community, Result};
use tokio::sync::Mutex;

use super::Reddit;
use crate::grudgeball::live::{Feed, News};

/// That of a day's first board. Any other's ends in its index.
const CHANNEL: &str = "board_live";
/// It is there if a channel has had this second's message.
const TURN_KEY: &str = "gb:live-second";
const PERIOD_MS: u32 = 1_000;
/// An older landing is no news, and another instance has probably sent it.
const LANDING_REACH_MS: i64 = 3_000;

#[derive(Debug, Clone, Copy)]
pub(super) struct LiveEvent {
    /// By default today's first.
    board: Option<BoardId>,
    /// A player is waiting. If this second has had its message, the next batch carries the news.
    is_hurried: bool,
}

impl LiveEvent {
    /// What a successful POST to `path` may have changed.
    pub(super) fn after(path: &str, news: Option<&News>) -> Option<Self> {
        let folders = ["/internal/cron/", "/internal/form/", "/api/mod/"];
        let may_change_objects = folders.iter().any(|folder| path.starts_with(folder));
        match news {
            Some(&News::Landing(board)) => Some(Self { board: Some(board), is_hurried: true }),
            Some(&News::Arrival(board)) => Some(Self { board: Some(board), is_hurried: false }),
            None => may_change_objects.then_some(Self { board: None, is_hurried: false }),
        }
    }
}

pub(super) struct LivePublisher(Mutex<Feed>);

impl LivePublisher {
    pub(super) fn new() -> Self {
        Self(Mutex::new(Feed::reaching(LANDING_REACH_MS)))
    }

    /// Never fails: the game plays the same without it.
    pub(super) async fn publish(
        &self,
        community: &Community,
        reddit: &dyn Reddit,
        event: LiveEvent,
    ) {
        if let Err(error) = self.send(community, reddit, event).await {
            tracing::warn!(%error, "the live board missed some news");
        }
    }

    async fn send(
        &self,
        community: &Community,
        reddit: &dyn Reddit,
        event: LiveEvent,
    ) -> Result<()> {
        let index = event.board.map(BoardId::index).filter(|&index| index > 0);
        let suffix = index.map(|index| format!("_{index}")).unwrap_or_default();
        let turn = format!("{TURN_KEY}{suffix}");
        let mut has_turn = reddit.claim_second(&turn).await?;
        if !has_turn && !event.is_hurried {
            reddit.pause(PERIOD_MS).await;
            has_turn = reddit.claim_second(&turn).await?;
        }
        // The feed is busy only while the store is slow, and then no player should queue for it.
        let Some(mut feed) = self.0.try_lock().ok().filter(|_| has_turn) else { return Ok(()) };
        if let Some(live) = feed.next(community, event.board).await? {
            reddit.publish(&format!("{CHANNEL}{suffix}"), serde_json::json!(live)).await?;
        }
        Ok(())
    }
}
