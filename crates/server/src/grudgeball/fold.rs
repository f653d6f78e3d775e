//! What a batch of fates does to careers, feuds, graves, seasons and the host's figures.

use std::collections::{BTreeMap, BTreeSet};

use grudgeball_core::Day;
use grudgeball_core::grudgeball::{Credit, Placed};
use grudgeball_platform::{Community, Now, PlayerId};
use grudgeball_store::Transaction;

use super::cards::{Cards, Tag};
use super::fates::Fate;
use super::feuds;
use super::figures::{self, Figure};
use super::ledger::{Ledger, Notice, Rival, Season};
use super::player::Player;
use super::victims::{Roll, Victim};

/// A kill or a save by a player's object.
pub(super) struct Deed {
    pub(super) planter: PlayerId,
    pub(super) placed: Placed,
    pub(super) credit: Credit,
}

/// All that the batch reads, as it is being changed.
#[derive(Default)]
pub(super) struct Fold {
    /// Without those who have deleted their data.
    pub(super) players: BTreeMap<PlayerId, (Player, Ledger)>,
    pub(super) rolls: BTreeMap<Roll, Vec<Victim>>,
    /// Of everyone who may be a killer's nemesis.
    pub(super) cards: Cards,
    figures: BTreeMap<(Day, Figure), i64>,
    /// Each day's feuds: two tags in order, and how often each has killed the other.
    feuds: BTreeMap<(Day, [Tag; 2]), [u32; 2]>,
    runners: BTreeSet<PlayerId>,
}

impl Fate {
    /// The lists that it joins. A lower floor keeps none, since its objects are strangers'.
    pub(super) fn rolls(&self, deeds: &[Deed]) -> Vec<Roll> {
        let board = self.board();
        let victims = deeds.iter().map(|deed| Roll::Victims(board, deed.placed.slot));
        let graves = self.killer.map(|_| Roll::Graves(board));
        victims.chain(graves).filter(|_| self.floor == 1).collect()
    }
}

impl Fold {
    /// Takes a fate out of its runner's career. Returns whether it was still there.
    pub(super) fn take(&mut self, runner: &PlayerId, fate: &Fate) -> bool {
        let Some((player, _)) = self.players.get_mut(runner) else { return false };
        let fates = &mut player.career.fates;
        fates.iter().position(|it| it == fate).map(|index| fates.remove(index)).is_some()
    }

    pub(super) fn apply(&mut self, runner: &PlayerId, fate: &Fate, deeds: &[Deed]) {
        let Some(tag) = self.play(runner, fate) else { return };
        let victim = |cell, is_saved| Victim { tag, is_saved, cell, leg: fate.leg.clone() };
        let is_first_floor = fate.floor == 1;
        if let Some((cell, _)) = fate.killer.filter(|_| is_first_floor) {
            self.enrol(Roll::Graves(fate.board()), victim(cell, false));
        }
        for Deed { planter, placed, credit } in deeds {
            if let Some((_, ledger)) = self.players.get_mut(planter) {
                ledger.earn(placed, *credit);
            }
            if is_first_floor {
                let roll = Roll::Victims(fate.board(), placed.slot);
                self.enrol(roll, victim(placed.cell, *credit == Credit::Save));
                if *credit == Credit::Kill && fate.killer.is_some_and(|(_, it)| it == placed.slot) {
                    self.feud(runner, fate, planter);
                }
            }
        }
    }

    /// Counts a run for its own player, and gives their tag.
    fn play(&mut self, runner: &PlayerId, fate: &Fate) -> Option<Tag> {
        let (player, ledger) = self.players.get_mut(runner)?;
        let is_first_today = ledger.play(fate);
        let played = |age: i32| player.career.seat(fate.day.plus(-age)).is_some();
        let counted = [
            (Figure::Floor(fate.floor), true),
            (Figure::Players, is_first_today),
            (Figure::Newcomers, is_first_today && ledger.days_played == 1),
            (Figure::BackAfterOne, is_first_today && played(1)),
            (Figure::BackAfterSeven, is_first_today && played(7)),
        ];
        for (figure, _) in counted.into_iter().filter(|&(_, counts)| counts) {
            *self.figures.entry((fate.day, figure)).or_default() += 1;
        }
        let monday = fate.day.monday();
        if fate.floor == 1 && ledger.season.is_none_or(|season| season.monday < monday) {
            ledger.season = Some(Season { monday, index: fate.board().index() });
        }
        self.runners.insert(runner.clone());
        Some(ledger.tag)
    }

    fn enrol(&mut self, roll: Roll, victim: Victim) {
        roll.add(self.rolls.entry(roll).or_default(), victim);
    }

    fn feud(&mut self, runner: &PlayerId, fate: &Fate, planter: &PlayerId) {
        let Some((player, mut victim)) = self.players.remove(runner) else { return };
        if let Some((_, killer)) = self.players.get_mut(planter) {
            let is_revenge = killer.nemesis(fate.day, &self.cards) == Some(victim.tag);
            killer.meet(victim.tag, fate.day).killed += 1;
            victim.meet(killer.tag, fate.day).killed_by += 1;
            if is_revenge {
                let notice =
                    |tag, is_taken| Notice { tag, is_taken, day: fate.day, leg: fate.leg.clone() };
                killer.notify(notice(victim.tag, true));
                victim.notify(notice(killer.tag, false));
            }
            let Rival { killed, killed_by, .. } = *killer.meet(victim.tag, fate.day);
            let mut sides = [(killer.tag, killed), (victim.tag, killed_by)];
            sides.sort();
            self.feuds.insert((fate.day, sides.map(|side| side.0)), sides.map(|side| side.1));
        }
        self.players.insert(runner.clone(), (player, victim));
    }

    pub(super) fn store(self, community: &Community, tx: &mut Transaction, now: Now) {
        let mut seasons = BTreeSet::new();
        for (id, (player, ledger)) in &self.players {
            ledger.save(community, tx, &player.account);
            let is_ranked = self.runners.contains(id) && player.account.is_active();
            if let Some(season) = ledger.season.filter(|_| is_ranked) {
                season.enter(tx, ledger);
                seasons.insert(season);
            }
        }
        seasons.into_iter().for_each(|season| season.keep(tx, now));

        self.rolls.iter().for_each(|(roll, victims)| roll.store(tx, victims));
        for board in BTreeSet::from_iter(self.rolls.keys().map(|roll| roll.board())) {
            Roll::keep(board, tx, now);
        }
        self.figures.iter().for_each(|(&(day, figure), &count)| figure.add(tx, day, count));
        for day in BTreeSet::from_iter(self.figures.keys().map(|&(day, _)| day)) {
            figures::keep(tx, day, now);
        }
        for (&(day, tags), &kills) in &self.feuds {
            feuds::note(tx, day, tags, kills, now);
        }
    }
}
