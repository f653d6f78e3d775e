//! The floor in hand: its rules, its look, its sounds and its pace.

mod chatter;
mod controls;
mod hud;
mod labels;
mod news;

use std::sync::Arc;

use grudgeball_client::browser::speaker;
use grudgeball_core::crawler::rules::TICKS_PER_SECOND;
use grudgeball_core::crawler::wire::{Ghost, Quote, Thread};
use grudgeball_core::crawler::{Denial, Event, Game, Input, Point, Room, Sight};

use self::chatter::Chatter;
pub(super) use self::controls::{Controls, Key};
pub(super) use self::hud::{Chip, Clock, Gauge, Hud, Interaction, Offer, Vitals};
pub(super) use self::labels::{Card, Label};
pub(super) use self::news::{Toast, credit, item_name};
use super::look;
use super::sound::{self, Music, Sound, Surroundings};
use super::stage::Stage;

const TICK_S: f64 = 1.0 / TICKS_PER_SECOND as f64;
const CRIT_STOP_S: f64 = 0.06;
const KILL_STOP_S: f64 = 0.04;
/// Boons take no press at first, or a key that was meant for the fight would choose one.
const OFFER_GUARD_S: f64 = 0.5;
const MAX_TOASTS: usize = 3;
const TOAST_TICKS: u32 = 170;
const ROOM_SIGN_TICKS: u32 = 270;
const BANNER_TICKS: u32 = 50;

pub(super) struct Play {
    pub(super) game: Game,
    pub(super) sight: Sight,
    pub(super) stage: Stage,
    /// What names its monsters, rooms and weapons. A run can outlive it.
    pub(super) thread: Option<Arc<Thread>>,
    pub(super) ghost: Option<Ghost>,
    chatter: Chatter,
    music: Music,
    surroundings: Surroundings,
    /// For how long boons have been on offer.
    offer_s: f64,
    /// Time that has passed and is not yet played. A hit-stop makes it negative.
    owed_s: f64,
    /// Ticks played since the floor was shown. The clock waits for the player's first move.
    ticks: u32,
    /// Time since the floor ended.
    pub(super) over_s: f64,
    /// Each with the tick at which it came.
    toasts: Vec<(Toast, u32)>,
    room: Option<(Room, u32)>,
}

impl Play {
    pub(super) fn new(game: Game, thread: Option<Arc<Thread>>, ghost: Option<Ghost>) -> Self {
        Self {
            sight: Sight::new(&game),
            stage: Stage::new(&game),
            game,
            thread,
            ghost,
            chatter: Chatter::default(),
            music: Music::default(),
            surroundings: Surroundings::default(),
            offer_s: 0.0,
            // Halfway between two ticks, so that a 60 Hz screen gets exactly one in each frame.
            owed_s: TICK_S / 2.0,
            ticks: 0,
            over_s: 0.0,
            toasts: Vec::new(),
            room: None,
        }
    }

    /// Lets time pass. The same seconds give the same ticks on any screen.
    pub(super) fn pass(&mut self, elapsed_s: f64, is_touched: bool) {
        if self.game.result().is_some() {
            self.over_s += elapsed_s;
            return;
        }
        if self.is_choosing() {
            self.offer_s += elapsed_s;
        } else if self.ticks > 0 || is_touched {
            self.owed_s += elapsed_s;
        }
        let is_urgent = self.is_hurried() || hud::boss(&self.game).is_some();
        let run = self.game.run();
        let theme = self.game.floor().theme;
        let seed = u32::from(run.dungeon.seed as u16) + u32::from(run.depth);
        self.music.advance(elapsed_s, look::tune(theme), seed, is_urgent);
        speaker::play(&self.surroundings.advance(elapsed_s, look::ambience(theme)));
    }

    pub(super) fn quotes(&self) -> &[Quote] {
        self.thread.as_ref().map_or(&[], |thread| &thread.quotes)
    }

    pub(super) fn ghost_at(&self) -> Option<Point> {
        let trail = self.ghost.as_ref()?.trails.get(usize::from(self.game.run().depth))?;
        trail.at(self.game.tape().ticks())
    }

    /// Whether the floor stands still for a choice of boons.
    fn is_choosing(&self) -> bool {
        self.game.result().is_none() && !self.game.offer().is_empty()
    }

    /// Whether a tick is due. If so, the caller must play it.
    pub(super) fn take_tick(&mut self) -> bool {
        let is_due = self.owed_s >= TICK_S && self.game.result().is_none() && !self.is_choosing();
        if is_due {
            self.owed_s -= TICK_S;
        }
        is_due
    }

    pub(super) fn step(&mut self, input: Input) {
        self.ticks += 1;
        self.game.step(input);
        self.sight.follow(&self.game);
        self.stage.follow(&self.game);
        self.chatter.follow(&self.game, &self.sight);

        let mut heard = Vec::new();
        for event in self.game.events().to_vec() {
            match event {
                Event::Hit { crit: true, .. } => self.owed_s = -CRIT_STOP_S,
                Event::Killed { .. } => self.owed_s = self.owed_s.min(-KILL_STOP_S),
                Event::Chose(_) => self.offer_s = 0.0,
                _ => {}
            }
            self.tell(event);
            // A swing through a crowd is one sound, not one for each monster.
            heard.extend(news::sound(event, &self.game).filter(|sound| !heard.contains(sound)));
        }
        if self.is_hurried() && self.ticks.is_multiple_of(TICKS_PER_SECOND) {
            let is_falling = self.game.timer().is_some_and(|timer| timer.collapse_ticks > 0);
            heard.push(if is_falling { Sound::Rumble } else { Sound::Heartbeat });
        }
        heard.into_iter().for_each(sound::play);

        self.toasts.retain(|(_, came)| self.ticks - came < TOAST_TICKS);
        let here = self.game.avatar().at.spot();
        let room = self.game.floor().rooms().iter().find(|room| room.contains(here));
        if let Some(&room) = room.filter(|&&room| self.room.is_none_or(|(last, _)| last != room)) {
            self.room = Some((room, self.ticks));
        }
    }

    /// Says why something cannot be done, without spending a tick on it.
    pub(super) fn deny(&mut self, denial: Denial) {
        self.tell(Event::Denied(denial));
        sound::play(Sound::Denied);
    }

    fn tell(&mut self, event: Event) {
        let Some(toast) = news::toast(event, self.quotes()) else { return };
        self.toasts.retain(|(shown, _)| *shown != toast);
        self.toasts.push((toast, self.ticks));
        self.toasts.drain(..self.toasts.len().saturating_sub(MAX_TOASTS));
    }

    /// Whether a fifth of the time is left, or less.
    fn is_hurried(&self) -> bool {
        self.game.timer().is_some_and(|timer| timer.left_ticks * 5 <= timer.start_ticks)
    }
}
