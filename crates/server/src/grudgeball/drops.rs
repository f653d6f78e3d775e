//! The first call of a drop: spending a marble, or letting one that got home fall on.

use std::sync::Arc;

use grudgeball_core::grudgeball::{Atlas, BoardId, Inputs, Spin, rules, wire};
use grudgeball_core::wire::{Code, RunId};
use grudgeball_platform::{Caller, Community, Now, Refusal, Result};
use grudgeball_store::{StoreError, Transaction};

use super::cache::Lag;
use super::player::Player;
use super::runs::RunRecord;
use super::snapshot::Snapshot;
use super::{atlases, census, rankings, refusals, settlement};

/// Why a run was not opened.
enum Hitch {
    Refused(Refusal),
    /// Nobody has compiled this board yet, and a transaction cannot.
    Owed(BoardId),
}

impl From<Refusal> for Hitch {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

struct Dealer<'a> {
    community: &'a Community,
    atlas: &'a Atlas,
    request: &'a wire::DropRequest,
    /// The board that the request asks for, if its player is free to go there.
    link: Option<BoardId>,
    now: Now,
}

/// Opens a run and deals its spin.
pub(super) async fn open(
    community: &Community,
    caller: &Caller,
    request: &wire::DropRequest,
) -> Result<wire::DropAnswer> {
    community.refresh_uptime().await?;
    let now = community.now();
    let atlas = &atlases::today(community, now).await?;
    // A link of an earlier day leads to what its board has become.
    let mut link = request.board.filter(|_| !atlas.is_single()).and_then(|it| atlas.heir(it));
    if link.is_some() {
        let player = community.read(Player::acting(caller)).await??;
        if player.is_bound(community, atlas, now).await? {
            link = None;
        }
    }
    let dealer = &Dealer { community, atlas, request, link, now };
    let mut compiled = Vec::new();
    loop {
        match community.transact(|tx| dealer.attempt(tx, caller)).await? {
            Ok(answer) => return Ok(answer),
            Err(Hitch::Refused(refusal)) => return Err(refusal),
            Err(Hitch::Owed(id)) if compiled.contains(&id) => {
                return Err(StoreError::Unavailable(format!("{id} vanished once compiled")).into());
            }
            Err(Hitch::Owed(id)) => {
                Snapshot::of(community, id, now, Lag::StaleCounts).await?;
                compiled.push(id);
            }
        }
    }
}

impl Dealer<'_> {
    async fn attempt(
        &self,
        mut tx: Transaction,
        caller: &Caller,
    ) -> Result<Result<wire::DropAnswer, Hitch>> {
        let Self { community, request, now, .. } = *self;
        let mut player = Player::read(community, &mut tx, caller).await?;
        // Overdue runs are settled even if this drop is refused.
        let was_overdue = settlement::settle_overdue(community, &mut tx, &mut player, now).await?;
        let known = player.career.find_run(&request.run_id);
        let answer = match (known, &request.after) {
            (Some(index), _) => Ok(answer(&player.career.runs[index])),
            _ if request.day.is_some_and(|day| day != now.day) => Err(refusals::day_over().into()),
            (None, Some(after)) => self.descend(&mut player, after).await,
            (None, None) => self.spend(&mut tx, &mut player).await,
        };
        if was_overdue || (known.is_none() && answer.is_ok()) {
            settlement::save(community, &mut tx, &mut player);
        }
        Ok(answer)
    }

    async fn spend(
        &self,
        tx: &mut Transaction,
        player: &mut Player,
    ) -> Result<wire::DropAnswer, Hitch> {
        let now = self.now;
        let seat = player.seated(self.atlas);
        let (board, is_linked) = seat.unwrap_or_else(|| {
            let own = player.board(self.atlas);
            self.link.map_or((own, false), |link| (link, link != own))
        });
        let snapshot = self.playable(board).await?;
        let Some(marbles_left) = player.career.marbles_left(now.day).checked_sub(1) else {
            let message = "Today's three marbles are spent. You get three more when the day ends.";
            return Err(Refusal::new(Code::NoMarbles, message).into());
        };
        let record = RunRecord { is_linked, ..self.deal(&snapshot, marbles_left) };
        let answer = answer(&record);

        let uptime = self.community.uptime();
        player.career.spend(record, &uptime);
        if seat.is_none() && !self.atlas.is_single() {
            census::note_played(tx, board);
        }
        if player.career.extend_streak(now.day, self.community) {
            let tiebreak = rankings::streak_tiebreak(now.ms);
            rankings::enter_streak(self.community, tx, player, now, tiebreak);
        }
        Ok(answer)
    }

    async fn descend(&self, player: &mut Player, after: &RunId) -> Result<wire::DropAnswer, Hitch> {
        let career = &mut player.career;
        let marbles_left = career.marbles_left(self.now.day);
        let index = career.find_run(after).ok_or_else(refusals::unknown_run)?;
        let above = &mut career.runs[index];
        if above.day() != self.now.day {
            return Err(refusals::day_over().into());
        }
        let message = "That marble cannot fall on: it did not get home, or it has already.";
        let next = above.next_floor(self.atlas).filter(|_| !above.is_continued);
        let next = next.ok_or(Refusal::new(Code::NoDescent, message))?;
        let snapshot = self.playable(next.board).await?;
        let record =
            RunRecord { descent: Some(above.fall_on()), ..self.deal(&snapshot, marbles_left) };
        let answer = answer(&record);
        career.runs.push(record);
        Ok(answer)
    }

    fn deal(&self, snapshot: &Snapshot, marbles_left: u8) -> RunRecord {
        let spin = Spin::dealt(self.community.random() as u8);
        RunRecord {
            id: self.request.run_id.clone(),
            board: snapshot.edition.id(),
            revision: snapshot.stage.revision,
            ruleset: snapshot.edition.ruleset(),
            inputs: Inputs::blind(self.request.aim_col, spin),
            opened_ms: self.now.ms,
            stopwatch: self.community.clock().stopwatch(),
            marbles_left,
            ending: None,
            descent: None,
            is_linked: false,
            is_continued: false,
        }
    }

    /// A board, if the client has its rules. One that knows of no boards gives the first board's.
    async fn playable(&self, board: BoardId) -> Result<Arc<Snapshot>, Hitch> {
        let snapshot = self.load(board).await?;
        let version_of = |snapshot: &Snapshot| snapshot.edition.ruleset().version();
        if let Some(version) = self.request.rules_version
            && version != version_of(&snapshot)
            && version != version_of(&*self.load(BoardId::first(self.now.day)).await?)
        {
            let message = "The game has been updated. Reload the page; your marbles are safe.";
            return Err(Refusal::new(Code::StaleRules, message).into());
        }
        Ok(snapshot)
    }

    async fn load(&self, board: BoardId) -> Result<Arc<Snapshot>, Hitch> {
        let snapshot = Snapshot::compiled(self.community, board, self.now, Lag::StaleCounts).await;
        snapshot.map_err(Refusal::from)?.ok_or(Hitch::Owed(board))
    }
}

fn answer(record: &RunRecord) -> wire::DropAnswer {
    wire::DropAnswer {
        run_id: record.id.clone(),
        spin: record.inputs.spin,
        day: record.day(),
        board: record.board,
        floor: record.floor(),
        nudges: rules::nudges(record.floor()),
        revision: record.revision,
        marbles_left: record.marbles_left,
    }
}
