//! Starting a run, replaying its floors, and spending what it brought back.

use std::sync::Arc;

use grudgeball_core::crawler::wire::{
    FloorRequest, MAX_SEED, Progress, StartRequest, UpgradeRequest,
};
use grudgeball_core::crawler::{Game, Mode, Run, Trail, rules};
use grudgeball_core::wire::Code;
use grudgeball_platform::accounts::Account;
use grudgeball_platform::limits::Network;
use grudgeball_platform::{Caller, Community, Refusal, Result};

use super::career::{Career, RequestKey};
use super::thread::day_of;
use super::{Crawler, ladders, threads};

/// A step is taken again only if another request of the same player got in first.
const MAX_ATTEMPTS: u32 = 8;

/// None for a visitor.
pub(super) async fn progress(
    community: &Community,
    caller: Option<&Caller>,
) -> Result<Option<Progress>> {
    let Some(caller) = caller else { return Ok(None) };
    let (account, career) = community.read((Account::of(caller), Career::of(&caller.id))).await?;
    Ok(account.and(Some(career.progress)))
}

pub(super) async fn start(
    community: &Community,
    caller: &Caller,
    sender: Option<Network>,
    mut request: StartRequest,
) -> Result<Progress> {
    check_rules(request.rules_version)?;
    let thread = threads::load(community, &request.thread).await?;
    let dungeon = thread.dungeon();
    request.thread.clone_from(&thread.id);
    let seed = match day_of(&thread.id).filter(|_| request.mode == Some(Mode::Ranked)) {
        Some(day) if day != community.now().day => {
            return Err(Refusal::new(Code::ModeLocked, "That day is over. Play today's dungeon."));
        }
        // All who race on a day get the same luck.
        Some(_) => dungeon.seed,
        None => community.random() & MAX_SEED,
    };
    let request_key = RequestKey { run_id: request.run_id.clone(), floor: None };
    // Giving up the saved run replays its floor.
    let begin = move |mut progress: Progress| {
        progress.start(&request, dungeon, seed).ok_or_else(|| {
            Refusal::new(Code::ModeLocked, "Win a dungeon first, to unlock Boss Rush.")
        })?;
        Ok(Step { progress, ranked: None })
    };
    let progress = advance(community, caller, sender, &request_key, begin).await?;
    threads::keep_alive(community, sender, &thread.id).await?;
    Ok(progress)
}

/// Replays a floor from the saved run, and keeps what came of it.
pub(super) async fn settle(
    community: &Community,
    caller: &Caller,
    sender: Option<Network>,
    request: FloorRequest,
) -> Result<Progress> {
    let floor = (request.depth, request.tape.ticks(), request.give_up);
    let request_key = RequestKey { run_id: request.run_id.clone(), floor: Some(floor) };
    advance(community, caller, sender, &request_key, move |progress| replay(progress, &request))
        .await
}

fn replay(mut progress: Progress, request: &FloorRequest) -> Result<Step> {
    let FloorRequest { run_id, depth, tape, give_up, rules_version } = request;
    check_rules(*rules_version)?;
    let save = progress.save.clone().filter(|it| it.run_id == *run_id && it.run.depth == *depth);
    let save = save.ok_or_else(|| {
        let message = "That run has ended, or has gone on elsewhere. Go on from your last save.";
        Refusal::new(Code::UnknownRun, message)
    })?;
    let game = Game::replay(save.run, tape).map_err(bad_tape)?;
    if game.result().is_none() && !game.is_on_stairs() && !give_up {
        return Err(bad_tape("a tape ends with its floor, on the stairs, or by giving up"));
    }
    progress.record(&game, *give_up);
    let cleared =
        game.result().filter(|it| it.mode == Mode::Ranked && it.floors_cleared() > *depth);
    let ranked = cleared.map(|run| RankedFloor {
        thread: save.thread,
        depth: *depth,
        trail: game.trail().clone(),
        run: run.clone(),
    });
    Ok(Step { progress, ranked })
}

pub(super) async fn buy(
    community: &Community,
    caller: &Caller,
    &UpgradeRequest { upgrade, level }: &UpgradeRequest,
) -> Result<Progress> {
    // A purchase takes no more room, so nobody pays.
    let bought = change(community, caller, None, None, |career| {
        let vault = &mut career.progress.vault;
        let next = vault.level(upgrade) + 1;
        if level > next {
            return Err(Refusal::new(Code::NoSale, format!("Buy level {next} first.")));
        }
        if level == next {
            vault.buy(upgrade).map_err(|why| Refusal::new(Code::NoSale, why.to_string()))?;
        }
        Ok(level == next)
    });
    Ok(bought.await?.progress)
}

/// What a request makes of a player's progress.
struct Step {
    progress: Progress,
    ranked: Option<RankedFloor>,
}

/// A floor that a ranked run has just cleared.
struct RankedFloor {
    thread: String,
    depth: u8,
    trail: Trail,
    /// As it left the floor.
    run: Run,
}

/// Takes a step once. It is worked out before the transaction, which a replay would hold open for
/// too long, and again if the progress has changed meanwhile.
async fn advance(
    community: &Community,
    caller: &Caller,
    sender: Option<Network>,
    request_key: &RequestKey,
    step: impl Fn(Progress) -> Result<Step> + Send + Sync + 'static,
) -> Result<Progress> {
    let (account, mut career) =
        community.read((Account::acting(caller), Career::of(&caller.id))).await?;
    account?;
    let step = Arc::new(step);
    let mut attempts = 0..MAX_ATTEMPTS;
    while !career.has_done(request_key) {
        attempts.next().ok_or_else(Refusal::unavailable)?;
        let before = &career.progress.clone();
        let step = step.clone();
        let progress = career.progress;
        let after = &community.limits().work(sender, move || step(progress)).await??;
        let keep = |career: &mut Career| {
            let is_due = !career.has_done(request_key) && career.progress == *before;
            if is_due {
                career.progress = after.progress.clone();
                career.mark_done(request_key.clone());
            }
            Ok(is_due)
        };
        career = change(community, caller, sender, after.ranked.as_ref(), keep).await?;
    }
    Ok(career.progress)
}

/// Stores a career if `edit` says that it has changed it, and then enters `ranked` on its ladder.
///
/// The sender pays for what the career grows by, and is credited with what it shrinks by. An attempt
/// that meets a conflict has paid too, but only the same player can cause one.
async fn change(
    community: &Community,
    caller: &Caller,
    sender: Option<Network>,
    ranked: Option<&RankedFloor>,
    edit: impl Fn(&mut Career) -> Result<bool> + Sync,
) -> Result<Career> {
    let id = &caller.id;
    let edit = &edit;
    let payer = community.limits().payer(sender);
    let saves = &Crawler::of(community).quotas.saves;
    let change = community.transact(|mut tx| async move {
        let (account, mut career) = tx.read((Account::acting(caller), Career::of(id))).await?;
        let account = account?;
        let bytes_before = career.stored_bytes();
        if !edit(&mut career)? {
            return Ok::<_, Refusal>((career, 0));
        }
        if let Some(RankedFloor { thread, depth, trail, run }) = ranked {
            career.note_trail(*depth, trail.clone());
            ladders::enter(community, &mut tx, id, &mut career, thread, run).await?;
        }
        career.trim_trails();
        let bytes_after = career.stored_bytes();
        saves.spend(payer, bytes_after.saturating_sub(bytes_before))?;
        career.save(community, &mut tx, id);
        // Ladders take the name from the account, so it must last as long as the career.
        if community.policy().retention_s.is_some() {
            account.save(community, &mut tx);
        }
        Ok((career, bytes_before.saturating_sub(bytes_after)))
    });
    let (career, freed_bytes) = change.await?;
    saves.give_back(payer, freed_bytes);
    Ok(career)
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

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use grudgeball_platform::self_host::SelfHost;
    use grudgeball_store::MemoryStore;
    use grudgeball_store::clock::{Clock, ManualClock};
    use serde_json::json;

    use super::*;

    #[tokio::test]
    async fn a_save_is_paid_for_as_it_grows_and_credited_as_it_shrinks() {
        let clock: Arc<dyn Clock> = Arc::new(ManualClock::new(0));
        let store = Arc::new(MemoryStore::new(clock.clone()));
        let host = SelfHost::open(store, clock.clone(), crate::games(&clock), None).await.unwrap();
        let community = host.community();
        let sender = Some(IpAddr::from([192, 0, 2, 1]).into());
        let caller = |name: &str| Caller::with_account(name.to_owned().into(), name.to_owned());
        let begin = async |name| {
            let request = json!({ "runId": "one", "thread": "cellar" });
            start(community, &caller(name), sender, serde_json::from_value(request).unwrap()).await
        };
        begin("ada").await.unwrap();
        let saves = &Crawler::of(community).quotas.saves;
        for bytes in [100_000, 100, 1] {
            while saves.spend(sender, bytes).is_ok() {}
        }
        let refusal = begin("bob").await.unwrap_err();
        assert!(refusal.to_string().starts_with("Too many saved runs from your address."));

        let end = json!({ "runId": "one", "depth": 0, "tape": [], "giveUp": true });
        settle(community, &caller("ada"), sender, serde_json::from_value(end).unwrap())
            .await
            .unwrap();
        assert!(saves.spend(sender, 1).is_ok());
    }
}
