//! Starting a run, replaying its floors, and spending what it brought back.

use grudgeball_core::crawler::wire::{
    FloorRequest, MAX_SEED, Progress, StartRequest, UpgradeRequest,
};
use grudgeball_core::crawler::{Game, Mode, rules};
use grudgeball_core::grudgeball::wire::Code;

use super::career::{Career, Receipt};
use super::{ladders, threads};
use crate::players::Player;
use crate::refusal::Result;
use crate::store::Write;
use crate::transaction::Plan;
use crate::{Caller, Community, Refusal, keys};

/// None for a visitor.
pub(crate) async fn progress(
    community: &Community,
    caller: Option<&Caller>,
) -> Result<Option<Progress>> {
    let Some(caller) = caller else { return Ok(None) };
    let mut replies = community.read(&[Player::read(&caller.id), Career::read(&caller.id)]).await?;
    let player = Player::take(&mut replies, caller)?;
    Ok(player.and(Some(Career::take(&mut replies)?.progress)))
}

pub(crate) async fn start(
    community: &Community,
    caller: &Caller,
    request: &StartRequest,
) -> Result<Progress> {
    check_rules(request.rules_version)?;
    let dungeon = threads::load(community, &request.thread).await?.dungeon();
    let seed = community.random() & MAX_SEED;
    let receipt = &Receipt { run_id: request.run_id.clone(), floor: None };
    change(community, caller, |mut career| async move {
        if career.has_done(receipt) {
            return Ok(Change::None(career));
        }
        career.progress.start(request, dungeon, seed).ok_or_else(|| {
            Refusal::new(Code::ModeLocked, "Win a dungeon first, to unlock Boss Rush.")
        })?;
        career.keep(receipt.clone());
        Ok(Change::Some(career, vec![threads::keep_alive(community, &request.thread)]))
    })
    .await
}

/// Replays a floor from the saved run, and keeps what came of it.
pub(crate) async fn settle(
    community: &Community,
    caller: &Caller,
    request: &FloorRequest,
) -> Result<Progress> {
    let FloorRequest { run_id, depth, tape, give_up, rules_version } = request;
    let receipt =
        &Receipt { run_id: run_id.clone(), floor: Some((*depth, tape.ticks(), *give_up)) };
    change(community, caller, |mut career| async move {
        if career.has_done(receipt) {
            return Ok(Change::None(career));
        }
        check_rules(*rules_version)?;
        let save = career.progress.save.clone();
        let save = save.filter(|it| it.run_id == *run_id && it.run.depth == *depth);
        let save = save.ok_or_else(|| {
            let message =
                "That run has ended, or has gone on elsewhere. Go on from your last save.";
            Refusal::new(Code::UnknownRun, message)
        })?;
        let game = Game::replay(save.run, tape).map_err(bad_tape)?;
        if game.result().is_none() && !game.is_on_stairs() && !give_up {
            return Err(bad_tape("a tape ends with its floor, on the stairs, or by giving up"));
        }
        career.progress.record(&game, *give_up);
        career.keep(receipt.clone());
        let cleared =
            game.result().filter(|it| it.mode == Mode::Ranked && it.floors_cleared() > *depth);
        let writes = match cleared {
            Some(run) => {
                ladders::enter(community, &caller.id, &mut career, &save.thread, run).await?
            }
            None => Vec::new(),
        };
        Ok(Change::Some(career, writes))
    })
    .await
}

pub(crate) async fn buy(
    community: &Community,
    caller: &Caller,
    &UpgradeRequest { upgrade, level }: &UpgradeRequest,
) -> Result<Progress> {
    change(community, caller, |mut career| async move {
        let vault = &mut career.progress.vault;
        let next = vault.level(upgrade) + 1;
        if level < next {
            return Ok(Change::None(career));
        }
        if level > next {
            return Err(Refusal::new(Code::NoSale, format!("Buy level {next} first.")));
        }
        vault.buy(upgrade).map_err(|why| Refusal::new(Code::NoSale, why.to_string()))?;
        Ok(Change::Some(career, Vec::new()))
    })
    .await
}

enum Change {
    /// The request was a repeat.
    None(Career),
    /// The career to store, and what else to write with it.
    Some(Career, Vec<Write>),
}

async fn change<F: Future<Output = Result<Change>>>(
    community: &Community,
    caller: &Caller,
    decide: impl Fn(Career) -> F,
) -> Result<Progress> {
    let (id, decide) = (&caller.id, &decide);
    let watched = [keys::player(id), keys::crawler(id)];
    let reads = [Player::read(id), Career::read(id)];
    let done = community.transact(&watched, &reads, |mut replies| async move {
        let player = Player::acting(&mut replies, caller)?;
        let (career, mut writes) = match decide(Career::take(&mut replies)?).await? {
            Change::None(career) => return Ok::<_, Refusal>(Plan::unchanged(career.progress)),
            Change::Some(career, writes) => (career, writes),
        };
        writes.push(career.save(community, id));
        // Ladders take the name from the shared record, so it must last as long as this one.
        writes.extend(community.host.retention_s().map(|_| player.save(community)));
        Ok(Plan { answer: career.progress, writes })
    });
    Ok(done.await?.answer)
}

fn check_rules(version: Option<u16>) -> Result<()> {
    if version.is_some_and(|version| version != rules::VERSION) {
        let message = "Thread Crawler has changed since this page loaded. Reload it to go on.";
        return Err(Refusal::new(Code::StaleRules, message));
    }
    Ok(())
}

fn bad_tape(rule: impl std::fmt::Display) -> Refusal {
    Refusal::new(Code::BadTape, format!("That floor could not be replayed: {rule}."))
}
