//! How a player drops: with lies about results, and descents that are raced, forged or late.

use anyhow::{Result, bail};
use grudgeball_core::Day;
use grudgeball_core::grudgeball::rules::OVERDUE_MS;
use grudgeball_core::grudgeball::wire::{DropAnswer, DropRequest, ResultRequest};
use grudgeball_core::grudgeball::{
    BoardId, Claim, Direction, Inputs, Layout, Nudge, Nudges, Ruleset,
};
use grudgeball_core::wire::{Code, RunId};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::journal::Told;
use super::player::{Device, REPEATS};
use crate::client::Reply;
use crate::grudgeball::pilot::{self, Course};
use crate::grudgeball::{any_column, board_of_run};
use crate::time::sleep;

const FOLLOWS_A_LINK: f64 = 0.3;
const STEERS: f64 = 0.3;
const WALKS_AWAY: f64 = 0.08;
const DAWDLES: f64 = 0.04;
const FORGES_CLAIM: f64 = 0.1;
const FORGES_DESCENT: f64 = 0.1;
const FORKS: f64 = 0.3;
const LINGERS: f64 = 0.2;
/// Just over the least that the server accepts.
const MS_FOR_ROW: i64 = 46;

impl Device<'_> {
    /// Follows a marble as far down as it goes.
    pub(super) async fn drop_marble(&mut self) -> Result<()> {
        let day = self.me().await?.day;
        let request = DropRequest { board: self.link(), ..self.request(day, None) };
        let replies = self.post("/api/drop", &request).await?;
        let mut home = self.play(day, &request, replies).await?;
        if home.is_none() && self.dice.random_bool(FORGES_DESCENT) {
            home = self.any_run();
            self.story.journal().pretences += u64::from(home.is_some());
        }
        while let Some(after) = home {
            home = self.descend(day, after).await?;
        }
        Ok(())
    }

    fn request(&mut self, day: Day, after: Option<RunId>) -> DropRequest {
        DropRequest {
            run_id: self.dice.random::<u64>().into(),
            aim_col: any_column(&mut self.dice),
            // Without it, the server has only the run to tell it that a descent is too late.
            day: Some(day).filter(|_| after.is_none() || self.dice.random()),
            rules_version: Some(Ruleset::CURRENT.version()),
            board: None,
            after,
        }
    }

    /// The board of some player's object.
    fn link(&mut self) -> Option<BoardId> {
        let boards = Vec::from_iter(self.story.journal().stakes.iter().map(|it| it.object.board));
        boards.choose(&mut self.dice).copied().filter(|_| self.dice.random_bool(FOLLOWS_A_LINK))
    }

    /// It may be dead, still open, spent, of another day or of another player.
    fn any_run(&mut self) -> Option<RunId> {
        let wants_own: bool = self.dice.random();
        let journal = self.story.journal();
        let runs = journal.runs.iter().filter(|it| (it.player == self.member.name) == wants_own);
        Vec::from_iter(runs).choose(&mut self.dice).map(|run| run.opening.run_id.clone())
    }

    /// One more floor. Gives its run, if the marble may fall on again.
    async fn descend(&mut self, day: Day, after: RunId) -> Result<Option<RunId>> {
        if self.dice.random_bool(LINGERS) {
            self.await_the_hour().await;
        }
        let request = self.request(day, Some(after.clone()));
        if !self.dice.random_bool(FORKS) {
            let replies = self.post("/api/drop", &request).await?;
            return self.play(day, &request, replies).await;
        }
        self.story.journal().forks += 1;
        let rival = self.request(day, Some(after));
        let [reply, rivals_reply] = self.race("/api/drop", [&request, &rival]).await?;
        let home = self.play(day, &request, vec![reply]).await?;
        Ok(home.or(self.play(day, &rival, vec![rivals_reply]).await?))
    }

    /// Plays the run, if one was opened. Gives its id, if its marble may fall on.
    async fn play(
        &mut self,
        day: Day,
        request: &DropRequest,
        replies: Vec<Reply<DropAnswer>>,
    ) -> Result<Option<RunId>> {
        let mut openings = Vec::new();
        for reply in replies {
            match reply {
                Ok(opening) => openings.push(opening),
                Err(code) => self.note_refusal(day, request, code)?,
            }
        }
        let Some(opening) = openings.pop() else { return Ok(None) };
        let mut told = Told {
            player: self.member.name.clone(),
            aim: request.aim_col,
            after: request.after.as_ref().map(|after| after.as_str().to_owned()),
            opening,
            reopenings: openings.into_iter().map(Some).collect(),
            nudges: Nudges::default(),
            is_forged: self.dice.random_bool(FORGES_CLAIM),
            results: Vec::new(),
        };
        if !self.dice.random_bool(WALKS_AWAY) {
            self.finish(&mut told, request).await?;
        }
        let is_home = told.results.iter().flatten().any(|result| result.next.is_some());
        self.story.journal().runs.push(told);
        Ok(is_home.then(|| request.run_id.clone()))
    }

    fn note_refusal(&self, day: Day, request: &DropRequest, code: Code) -> Result<()> {
        let player = self.member.name.clone();
        let mut journal = self.story.journal();
        match (code, &request.after) {
            (Code::DayOver, after) => journal.cut_short += u64::from(after.is_some()),
            (Code::NoMarbles, None) => _ = journal.out_of_marbles.insert((player, day)),
            (Code::NoDescent | Code::UnknownRun, Some(after)) => {
                journal.no_descents.insert((player, day, after.as_str().to_owned()));
            }
            _ => bail!("{request:?} was refused with {code:?}"),
        }
        Ok(())
    }

    async fn finish(&mut self, told: &mut Told, opened_by: &DropRequest) -> Result<()> {
        let DropAnswer { day, revision, nudges: allowed, .. } = told.opening;
        // A server whose clock is behind will not show it, and then the player gives up.
        let Ok(board) = board_of_run(&self.member.client, day, revision).await? else {
            return Ok(());
        };
        let layout = board.layout();
        let Course { inputs, run } = self.fly(&layout, told);
        told.nudges = inputs.nudges.clone();
        self.story.journal().sightings.push((day, revision, layout));
        sleep(MS_FOR_ROW * i64::from(run.depth)).await;
        if self.story.can_dawdle && self.dice.random_bool(DAWDLES) {
            sleep(OVERDUE_MS + self.dice.random_range(-2_000..2_000)).await;
        }

        self.story.journal().note_purges_from(&board);
        let depth = Some(i64::from(run.depth) + i64::from(told.is_forged));
        let claim = Some(Claim { depth, ..Claim::from(&run) });
        let run_id = opened_by.run_id.clone();
        let mut request = ResultRequest { run_id, nudges: inputs.nudges, claim };
        let mut replies = self.post("/api/drop-result", &request).await?;
        // Second thoughts, about a run that is over.
        if self.dice.random_bool(REPEATS) {
            (request.nudges, request.claim) = (self.any_nudges(allowed), None);
            told.reopenings.push(self.member.client.try_post("/api/drop", opened_by).await?.ok());
            replies.push(self.member.client.try_post("/api/drop-result", &request).await?);
        }
        told.results.extend(replies.into_iter().map(Result::ok));
        Ok(())
    }

    fn fly(&mut self, layout: &Layout, told: &Told) -> Course {
        let blind = Inputs::blind(told.aim, told.opening.spin);
        if self.dice.random_bool(STEERS) {
            return pilot::steer(layout, &Course::new(layout, blind), told.opening.nudges);
        }
        Course::new(layout, Inputs { nudges: self.any_nudges(told.opening.nudges), ..blind })
    }

    fn any_nudges(&mut self, allowed: usize) -> Nudges {
        let count = self.dice.random_range(0..=allowed as u32);
        let nudge = |_| Nudge {
            tick: self.dice.random_range(0..240),
            dir: if self.dice.random() { Direction::Left } else { Direction::Right },
        };
        (0..count).map(nudge).collect::<Vec<_>>().try_into().unwrap_or_default()
    }
}
