//! Walking, and what the party walks into.

use super::{Phase, Run};
use crate::rules::dice::share;
use crate::rules::fight::Outcome;
use crate::rules::floor::Contents;
use crate::rules::log::Log;
use crate::rules::numbers::{FIGHT_POINTS, FLOOR_POINTS, FLOORS, FLOORS_PER_THEME, VICTORY_POINTS};
use crate::rules::{
    Achievement, Choice, Denied, Direction, Fight, Fighter, Line, Shop, Talent, Tone, monster,
};

impl Run {
    /// Whether the party stands on the stairs, with nothing else to do.
    pub fn can_descend(&self) -> bool {
        self.phase == Phase::Exploring && self.floor.is_on_stairs()
    }

    /// Whether the party is in a shop's room, with the shop shut.
    pub fn can_trade(&self) -> bool {
        self.phase == Phase::Exploring && matches!(self.floor.contents(), Contents::Shop(_))
    }

    /// The lines that greet the party on this floor, for a run that has just begun or resumed.
    pub fn opening(&self) -> Vec<Line> {
        let mut log = Log::default();
        let depth = self.floor.depth();
        let theme = self.floor.theme();
        log.say(Tone::Triumph, format!("Floor {depth} of {FLOORS}: {}.", theme.name()));
        if depth % FLOORS_PER_THEME == 1 {
            log.say(Tone::Plain, theme.welcome());
        }
        if self.has_boss() {
            log.say(Tone::Danger, "The ground shakes. The master of these halls holds the stairs.");
        } else if monster::boss_of(depth).is_some() {
            log.say(Tone::Danger, "A shadow of something larger waits by the stairs.");
        }
        log.0
    }

    pub(super) fn step(&mut self, direction: Direction, log: &mut Log) -> Result<(), Denied> {
        let is_new_room = self.floor.step(direction)?;
        let heroes = &self.heroes;
        let depth = self.floor.depth();
        let dice = &mut self.dice;
        let choice = match self.floor.contents() {
            Contents::Monsters(group) => {
                self.phase = Phase::Fighting(Fight::new(group.clone(), heroes, dice, log));
                return Ok(());
            }
            Contents::Treasure => Choice::chest(heroes, depth, dice),
            Contents::Event => Choice::event(heroes, depth, dice),
            _ if !is_new_room => return Ok(()),
            Contents::Shop(_) => return self.trade(log),
            Contents::Nothing => {
                let sight = dice.pick(&self.floor.theme().empty_rooms());
                log.say(Tone::Plain, sight.unwrap_or_default());
                return Ok(());
            }
        };
        self.offer(choice, log);
        Ok(())
    }

    pub(super) fn trade(&mut self, log: &mut Log) -> Result<(), Denied> {
        let Contents::Shop(stock) = self.floor.contents() else { return Err(Denied::NotNow) };
        let fresh = || Shop::new(&self.heroes, self.floor.depth(), &mut self.dice);
        let mut shop = stock.clone().unwrap_or_else(fresh);
        shop.reopen(&self.heroes);
        self.phase = Phase::Shopping(shop);
        log.say(Tone::Loot, "A pedlar unrolls her wares. \"All from satisfied former owners.\"");
        Ok(())
    }

    pub(super) fn descend(&mut self, log: &mut Log) -> Result<(), Denied> {
        if !self.can_descend() {
            return Err(Denied::NoStairs);
        }
        self.award_floor(FLOOR_POINTS);
        let depth = self.floor.depth();
        let mut heroes = std::mem::take(&mut self.heroes);
        log.say(Tone::Heal, "You rest on the stairs, and go on a little stronger.");
        for (seat, hero) in heroes.iter_mut().enumerate() {
            let was_dead = !hero.is_alive();
            hero.take_stairs(depth);
            if was_dead {
                let text = format!("{} gasps, and rises with {} HP.", hero.name, hero.hp);
                log.say_hp(Tone::Heal, Fighter::Hero(seat), hero.hp, text);
            }
        }
        *self = Self::arrive(self.checkpoint.next(&heroes, self.fights_won), heroes);
        log.0.extend(self.opening());
        Ok(())
    }

    pub(super) fn play_turn(&mut self, mut fight: Fight, log: &mut Log) {
        let outcome = fight.play_turn(&mut self.heroes, &mut self.floor, &mut self.dice, log);
        self.checkpoint.note_deaths(&self.heroes);
        match outcome {
            None => self.phase = Phase::Fighting(fight),
            Some(Outcome::Won) => self.win(fight.has_boss(), log),
            Some(Outcome::Fled) => {
                self.floor.set_contents(Contents::Monsters(fight.survivors()));
                self.floor.retreat();
                self.award(Achievement::Discretion);
            }
            Some(Outcome::Lost) => {
                log.say(
                    Tone::Danger,
                    "The last torch goes out. The Catacombs keep what they take.",
                );
                self.phase = Phase::Lost;
            }
        }
    }

    fn win(&mut self, held_stairs: bool, log: &mut Log) {
        let depth = self.floor.depth();
        self.fights_won += 1;
        self.note_points(FIGHT_POINTS);
        self.keep_vigil(log);
        self.floor.set_contents(Contents::Nothing);
        if !held_stairs {
            return log.say(Tone::Triumph, "The room is yours.");
        }
        if self.has_boss() {
            self.award(Achievement::GiantSlayer);
        }
        if depth == FLOORS {
            log.say(Tone::Triumph, "Far above, a gate swings open. The Catacombs are conquered!");
            self.award_floor(FLOOR_POINTS + VICTORY_POINTS);
            self.phase = Phase::Won;
            return;
        }
        log.say(Tone::Triumph, "The way down is open.");
        let prize = if self.has_boss() { Choice::hoard } else { Choice::chest };
        let prize = prize(&self.heroes, depth, &mut self.dice);
        self.offer(prize, log);
    }

    fn keep_vigil(&mut self, log: &mut Log) {
        let living = self.heroes.iter().filter(|hero| hero.is_alive());
        let pct = living.map(|hero| hero.talent(Talent::Vigil)).max().unwrap_or(0);
        let mut healed = 0;
        for hero in self.heroes.iter_mut().filter(|hero| hero.is_alive()) {
            healed += hero.heal(share(hero.base_stats.hp, pct));
        }
        if healed > 0 {
            log.say(Tone::Heal, format!("The Healer keeps vigil: +{healed} HP among you."));
        }
    }

    fn offer(&mut self, choice: Choice, log: &mut Log) {
        log.say(Tone::Loot, format!("You find {}.", choice.title().to_lowercase()));
        self.floor.set_contents(Contents::Nothing);
        self.phase = Phase::Choosing(choice);
    }

    fn has_boss(&self) -> bool {
        self.floor.depth().is_multiple_of(FLOORS_PER_THEME)
    }
}
