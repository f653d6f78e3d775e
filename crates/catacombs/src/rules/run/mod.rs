//! A party's descent, from the first floor to its end.

mod bags;
mod checkpoint;
mod exploring;
mod results;

use grudgeball_core::Day;

pub use self::checkpoint::Checkpoint;
use super::dice::{DiceUse, FloorDice};
use super::floor::Contents;
use super::log::Log;
use super::numbers::MAX_PARTY;
use super::{Choice, Command, Denied, Fight, Floor, Forecast, Hero, Line, Recruit, Seat, Shop};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Phase {
    /// Walking the floor. Nobody is waited for.
    Exploring,
    Fighting(Fight),
    Shopping(Shop),
    /// At a chest or an event, or learning a talent.
    Choosing(Choice),
    /// The Archlich is dead.
    Won,
    /// Everyone is dead.
    Lost,
}

/// A whole game. The same seed, party and commands always give the same game.
#[derive(Debug, Clone)]
pub struct Run {
    heroes: Vec<Hero>,
    floor: Floor,
    phase: Phase,
    dice: FloorDice,
    fights_won: u32,
    checkpoint: Checkpoint,
}

impl Run {
    /// Puts one to four heroes on the first floor of the dungeon that `seed` gives.
    pub fn new(seed: u64, party: &[Recruit]) -> Result<Self, Denied> {
        Self::begin(seed, None, party)
    }

    /// The same in the dungeon of a day, which is one for every party. `seed` only names the run.
    pub fn of_the_day(seed: u64, day: Day, party: &[Recruit]) -> Result<Self, Denied> {
        Self::begin(seed, Some(day), party)
    }

    fn begin(seed: u64, day: Option<Day>, party: &[Recruit]) -> Result<Self, Denied> {
        if !(1..=MAX_PARTY).contains(&party.len()) {
            return Err(Denied::PartySize);
        }
        let heroes = Vec::from_iter(party.iter().cloned().map(Hero::new));
        Ok(Self::arrive(Checkpoint::first(seed, day, &heroes), heroes))
    }

    fn arrive(checkpoint: Checkpoint, heroes: Vec<Hero>) -> Self {
        let seed = checkpoint.dungeon_seed();
        let depth = checkpoint.depth();
        let mut run = Self {
            floor: Floor::new(seed, depth, heroes.len()),
            phase: Phase::Exploring,
            dice: FloorDice::new(seed, depth, DiceUse::Play),
            fights_won: checkpoint.fights_won,
            checkpoint,
            heroes,
        };
        run.offer_talents();
        run.award_for_state();
        run
    }

    fn offer_talents(&mut self) {
        if let Some(choice) = Choice::training(&self.heroes, self.floor.depth(), &mut self.dice) {
            self.phase = Phase::Choosing(choice);
        }
    }

    /// The party, by seat.
    pub fn heroes(&self) -> &[Hero] {
        &self.heroes
    }

    pub fn floor(&self) -> &Floor {
        &self.floor
    }

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    /// Whether it is won or lost.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }

    /// How the turn of a fight would go, with what has been chosen so far.
    pub fn forecast(&self) -> Option<Forecast> {
        let Phase::Fighting(fight) = &self.phase else { return None };
        Some(fight.forecast(&self.heroes, &fight.plan(), self.floor.depth()))
    }

    /// Renames a hero, and says whether a bot plays them now.
    pub fn reseat(&mut self, seat: Seat, name: String, is_bot: bool) {
        if let Some(hero) = self.heroes.get_mut(seat) {
            hero.name = name;
            hero.is_bot = is_bot;
        }
    }

    /// Whether a fight, shop or choice still waits for this hero to make up their mind.
    pub fn is_waiting_for(&self, seat: Seat) -> bool {
        self.heroes.get(seat).is_some_and(Hero::is_alive)
            && match &self.phase {
                Phase::Fighting(fight) => fight.is_waiting_for(seat),
                Phase::Shopping(shop) => !shop.is_done[seat],
                Phase::Choosing(choice) => !choice.is_done[seat],
                Phase::Exploring | Phase::Won | Phase::Lost => false,
            }
    }

    /// Does what a player asks, or nothing at all. It never ends a turn: see [`Run::advance`].
    pub fn apply(&mut self, seat: Seat, command: Command) -> Result<Vec<Line>, Denied> {
        let mut lines = Log::default();
        let log = &mut lines;
        let hero = self.heroes.get_mut(seat).ok_or(Denied::NoSuchThing)?;
        match (&mut self.phase, command) {
            (Phase::Won | Phase::Lost, _) => Err(Denied::NotNow),
            (Phase::Exploring, Command::Step(direction)) => self.step(direction, log),
            (Phase::Exploring, Command::Descend) => self.descend(log),
            (Phase::Exploring, Command::Trade) => self.trade(log),
            _ if !hero.is_alive() => Err(Denied::Dead),
            (Phase::Fighting(it), Command::Act(action)) => it.choose(&self.heroes, seat, action),
            (Phase::Fighting(_), _) => Err(Denied::NotNow),
            (Phase::Choosing(it), Command::Choose(index)) => {
                it.take(seat, hero, index, &mut self.dice, log)
            }
            (Phase::Shopping(it), Command::Buy(index)) => it.buy(seat, hero, index, log),
            (Phase::Shopping(_), Command::Sell(slot)) => bags::sell(hero, slot, log),
            (Phase::Shopping(it), Command::Leave) => {
                it.is_done[seat] = true;
                Ok(())
            }
            (_, Command::Drink(slot)) => bags::drink(seat, hero, slot, log),
            (_, Command::Give(slot, to)) => bags::give(&mut self.heroes, seat, slot, to, log),
            (_, Command::Drop(slot)) => bags::discard(hero, slot, log),
            _ => Err(Denied::NotNow),
        }?;
        self.award_for_state();
        Ok(lines.0)
    }

    /// Plays a fight's turn, or ends a shop or a choice. Whoever has not chosen gets the default.
    /// In any other phase it does nothing.
    pub fn advance(&mut self) -> Vec<Line> {
        let mut log = Log::default();
        match std::mem::replace(&mut self.phase, Phase::Exploring) {
            Phase::Fighting(fight) => self.play_turn(fight, &mut log),
            Phase::Shopping(shop) => self.floor.set_contents(Contents::Shop(Some(shop))),
            Phase::Choosing(mut choice) => {
                for (seat, hero) in self.heroes.iter_mut().enumerate() {
                    if hero.is_alive() && !choice.is_done[seat] {
                        let last = choice.offers(seat).len() - 1;
                        let taken = choice.take(seat, hero, last, &mut self.dice, &mut log);
                        debug_assert_eq!(taken, Ok(()), "the last offer is open to all");
                    }
                }
                self.offer_talents();
            }
            other => self.phase = other,
        }
        self.award_for_state();
        log.0
    }
}

#[cfg(test)]
mod tests;
