//! One floor in play.

mod attacks;
mod avatar;
mod bag;
mod boons;
mod combat;
mod ground;
mod health;
mod hunt;
mod missiles;
mod monster;
mod motion;
mod pressure;
mod rewards;
mod shop;
mod view;

pub use self::avatar::Avatar;
pub use self::bag::Loot;
pub use self::missiles::{Missile, Patch};
pub use self::monster::{Monster, Shape, Warning};
pub use self::view::{Combo, Lock, Prompt, Stats, Timer};
use super::distances::Distances;
use super::geometry::Grid;
use super::modifier::Twist;
use super::rules::{self, scaled};
use super::{
    Achievement, Action, BadTape, Cause, Denial, Ending, Event, Floor, Input, Mode, Run, Spot,
    Tape, Trail, Ware, generator,
};
use crate::dice::{Dice, Stream};

/// One floor in play. To pause it, stop calling [`step`](Self::step).
#[derive(Debug, Clone)]
pub struct Game {
    run: Run,
    floor: Floor,
    dice: Dice,
    tape: Tape,
    trail: Trail,
    events: Vec<Event>,
    result: Option<Run>,

    avatar: Avatar,
    monsters: Vec<Monster>,
    missiles: Vec<Missile>,
    patches: Vec<Patch>,
    loot: Vec<Loot>,
    /// Steps to the hero's tile, which monsters walk down.
    scent: Distances,

    timer: Timer,
    lock: Lock,
    combo: Combo,
    wave: u32,
    /// The max HP that the floor's modifier took at its start. What is gained here counts in full.
    forfeited_hp: i32,
    /// Monsters so far, dead or alive, and so the next one's id.
    born: u32,
    /// Moves from tile to tile, which bring omens.
    steps: u32,
    trodden: Grid<bool>,
    /// The middles of the rooms that the hero has been in.
    visited: Vec<Spot>,
    sold: Vec<Ware>,
    rested: bool,
    last_hurt: Option<Cause>,
}

impl Game {
    /// The floor that a run has come to, before its first tick.
    pub fn new(run: Run) -> Self {
        let floor = match run.mode {
            Mode::Normal | Mode::Ranked => Floor::generate(run.dungeon, run.depth),
            Mode::BossRush => generator::arena(run.depth),
        };
        Self::on(floor, run)
    }

    /// Plays a run on a floor of the caller's own, such as one parsed from a picture.
    pub fn on(floor: Floor, mut run: Run) -> Self {
        let result = run.ending.map(|_| run.clone());
        let max_hp_pct = Twist::of(floor.modifier).max_hp_pct;
        run.hero.hp = scaled(run.hero.hp, [max_hp_pct]).max(1);
        let start_ticks = rules::timer_ticks(run.depth);
        let total = floor.guards.len() as u32;
        let boss_alive = floor.guards.iter().any(|guard| guard.species.is_boss());
        let needed = (total * rules::LOCK_PCT).div_ceil(100);
        let mut game = Self {
            dice: Dice::at_depth(run.seed, run.depth, Stream::CrawlerLuck),
            tape: Tape::default(),
            trail: Trail::default(),
            events: Vec::new(),
            result,
            avatar: Avatar::new(floor.spawn.centre()),
            monsters: Vec::new(),
            missiles: Vec::new(),
            patches: Vec::new(),
            loot: Vec::new(),
            scent: hunt::scent(&floor, floor.spawn),
            timer: Timer { left_ticks: start_ticks, start_ticks, collapse_ticks: 0 },
            lock: Lock { killed: 0, needed, total, boss_alive },
            combo: Combo::default(),
            wave: 0,
            forfeited_hp: run.hero.max_hp - scaled(run.hero.max_hp, [max_hp_pct]),
            born: 0,
            steps: 0,
            trodden: Grid::from_fn(|spot| spot == floor.spawn),
            visited: Vec::new(),
            sold: Vec::new(),
            rested: false,
            last_hurt: None,
            run,
            floor,
        };
        game.post_guards();
        game
    }

    /// Plays a tape from the top of a run's floor. The game may be over, or go on from there.
    pub fn replay(run: Run, tape: &Tape) -> Result<Self, BadTape> {
        let mut game = Self::new(run);
        for input in tape.inputs() {
            if game.result.is_some() {
                return Err(BadTape::Overrun);
            }
            game.step(input);
        }
        Ok(game)
    }

    /// Plays one tick and tells what happened. Once the floor is over it does nothing.
    pub fn step(&mut self, input: Input) -> &[Event] {
        self.events.clear();
        if self.result.is_none() {
            self.trail.note(self.tape.ticks(), self.avatar.at.spot());
            self.tape.push(input);
            self.play(input);
        }
        &self.events
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn play(&mut self, input: Input) {
        self.recover();
        self.face(input.heading);
        let action = input.action.filter(|_| self.is_alive());
        if let Some(Err(denial)) = action.map(|action| self.act(action)) {
            self.events.push(Event::Denied(denial));
        }
        if self.result.is_some() {
            return;
        }
        self.move_hero(input.heading);
        if input.attack {
            self.swing();
        }
        self.pick_up();
        self.fly_missiles();
        self.spread_patches();
        self.move_monsters();
        self.clap_back();
        self.bury();
        self.press();
        match self.last_hurt.filter(|_| !self.is_alive()) {
            Some(cause) => self.end(Some(Ending::Died(cause))),
            None => self.award(false),
        }
    }

    fn act(&mut self, action: Action) -> Result<(), Denial> {
        match action {
            Action::Dodge => self.dodge(),
            Action::Interact => self.interact()?,
            Action::Refuse => self.refuse()?,
            Action::ShadowStep => self.shadow_step()?,
            Action::Cast(ability) => self.cast(ability)?,
            Action::Use(slot) => self.use_slot(slot.into())?,
            Action::Drop(slot) => self.drop_slot(slot.into()),
            Action::Buy(ware) => self.buy(ware)?,
            Action::Choose(index) => self.choose(index.into()),
        }
        Ok(())
    }

    fn leave(&mut self) {
        if let Some(gold) = self.greed_gold() {
            self.earn(gold);
        }
        let won = self.run.floor() >= self.run.floors();
        if won {
            self.earn(rules::VICTORY_GOLD);
        }
        self.end(won.then_some(Ending::Won));
    }

    fn end(&mut self, ending: Option<Ending>) {
        self.run.ending = ending;
        self.run.tally.ticks += self.tape.ticks();
        self.award(self.last_hurt.is_none());
        let mut next = self.run.clone();
        // The modifier stays behind, and the hero keeps the same share of health.
        let whole_hp = i64::from(self.stats().max_hp.max(1));
        next.hero.hp = (i64::from(next.hero.hp) * i64::from(next.hero.max_hp) / whole_hp) as i32;
        next.depth += u8::from(ending.is_none());
        self.result = Some(next);
        self.events.push(Event::Ended);
    }

    fn award(&mut self, left_unhurt: bool) {
        for feat in Achievement::ALL {
            if feat.is_met(&self.run, left_unhurt) && !self.run.achievements.contains(&feat) {
                self.run.achievements.push(feat);
                self.events.push(Event::Achieved(feat));
            }
        }
    }

    fn at_depth(&self, base_and_step: (i32, i32)) -> i32 {
        rules::at_depth(base_and_step, self.run.depth)
    }
}
