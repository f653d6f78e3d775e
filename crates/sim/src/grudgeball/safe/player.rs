//! A player who asks for more than their share, on two devices at once.

use anyhow::{Context, Result};
use futures_util::future::try_join;
use grudgeball_core::grudgeball::rules::MARBLES;
use grudgeball_core::grudgeball::wire::{Me, MeAnswer};
use rand::RngExt;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::story::{Member, Story};
use crate::client::Reply;
use crate::dice::Dice;
use crate::time::sleep;

pub(super) const REPEATS: f64 = 0.2;
const SAVES_STAKE: f64 = 0.25;
const AWAITS_THE_HOUR: f64 = 0.3;
/// A player who is refused tries again, and so does one who is not.
const STAKE_ATTEMPTS: u8 = 3;
/// How far a request is behind the one that it races, at most.
const MAX_LAG_MS: i64 = 40;

pub(super) struct Device<'a> {
    pub(super) story: &'a Story,
    pub(super) member: &'a Member,
    /// The stroke of the hour around which the crowd has come.
    pub(super) hour_ms: i64,
    pub(super) dice: Dice,
}

impl Device<'_> {
    pub(super) async fn visit(mut self) -> Result<()> {
        for _ in 0..self.dice.random_range(1..=MARBLES + 1) {
            self.drop_marble().await?;
        }
        if self.dice.random_bool(SAVES_STAKE) {
            return Ok(());
        }
        if self.dice.random_bool(AWAITS_THE_HOUR) {
            self.await_the_hour().await;
        }
        for _ in 0..STAKE_ATTEMPTS {
            self.stake().await?;
        }
        self.borrow_traps().await
    }

    /// Ends so soon before it that the next request may straddle it.
    pub(super) async fn await_the_hour(&mut self) {
        self.story.timeline.sleep_until(self.hour_ms - self.dice.random_range(0..50)).await;
    }

    pub(super) async fn me(&self) -> Result<Me> {
        let answer: MeAnswer = self.member.client.get("/api/me").await?;
        answer.me.with_context(|| format!("the server has lost {}", self.member.name))
    }

    /// Sends a request, and now and then a copy that races it.
    pub(super) async fn post<T: DeserializeOwned>(
        &mut self,
        path: &str,
        body: &impl Serialize,
    ) -> Result<Vec<Reply<T>>> {
        if !self.dice.random_bool(REPEATS) {
            return Ok(vec![self.member.client.try_post(path, body).await?]);
        }
        self.story.journal().repeats += 1;
        Ok(self.race(path, [body, body]).await?.into())
    }

    pub(super) async fn race<T: DeserializeOwned>(
        &mut self,
        path: &str,
        [first, second]: [&impl Serialize; 2],
    ) -> Result<[Reply<T>; 2]> {
        let client = &self.member.client;
        let lag_ms = self.dice.random_range(0..MAX_LAG_MS);
        let chaser = async {
            sleep(lag_ms).await;
            client.try_post(path, second).await
        };
        Ok(try_join(client.try_post(path, first), chaser).await?.into())
    }
}
