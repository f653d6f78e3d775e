//! The sight and sound of each thing that can happen.

use grudgeball_core::grudgeball::physics::{Event, Marble};
use grudgeball_core::grudgeball::{Cell, Kind, Outcome};

use super::brush::{BRASS, GLASS, GREEN, Point, RED, WHITE, at};
use super::{COLUMNS, Sprite, Stage, TICKS_PER_SECOND, cells, centre, peg_circle, to_point};
use crate::look::Look;
use crate::sound::{Sound, play};

/// A hit at this speed, in cells a second, is as loud as any.
const HARD_HIT: f64 = 6.0;
const HIGHEST_FIRST_HIT: u32 = 8;
/// The ticks between a lower floor's heartbeats are these, less so many for each floor.
const SLOWEST_PULSE_TICKS: f64 = 64.0;
const FASTEST_PULSE_TICKS: f64 = 22.0;
const PULSE_TICKS_A_FLOOR: f64 = 5.0;

impl Stage {
    pub(crate) fn cue_release(&mut self, from: Point) {
        // The pegs ring higher on each floor.
        self.hits = u32::from(self.scenery.floor.saturating_sub(1)).min(HIGHEST_FIRST_HIT);
        self.particles.ring(WHITE, from, 0.8);
        play(Sound::Release);
    }

    pub(crate) fn cue_plant(&mut self, kind: Kind, cell: Cell) {
        let look = Look::of(kind);
        self.touch(cell, look.colour(), 30, Sound::Plant);
        self.particles.flash(look.haze(), centre(cell), 5.0);
        self.particles.ring(look.colour(), centre(cell), 3.0);
        self.jar(0.6);
    }

    pub(crate) fn cue(&mut self, event: Event, marble: &Marble) {
        let here = to_point(marble.position());
        match event {
            Event::Nudged(direction) => {
                let behind = here.plus(-0.35 * f64::from(direction.sign()), 0.0);
                self.particles.ring(BRASS, behind, 0.9);
                self.particles.sparks(BRASS, behind, 10, 4.0);
                self.jar(0.35);
                play(Sound::Nudge);
            }
            Event::Bounced { peg, speed } => self.bounce(here, peg, speed),
            Event::Steered(cell) => {
                let is_fan = self.object_at(cell).is_some_and(|object| object.kind == Kind::Fan);
                self.jolt(cell);
                play(if is_fan { Sound::Gust } else { Sound::Pull });
            }
            Event::Kicked(cell) => {
                self.hits += 1;
                self.marble.squash = 1.0;
                self.touch(cell, BRASS, 14, Sound::Bumper { nth: self.hits });
                self.jar(0.45);
            }
            Event::Wrapped(cell) => {
                self.touch(cell, GREEN, 8, Sound::Wrap);
                self.particles.word(GREEN, "SHIELD", centre(cell));
            }
            Event::Caught(cell) => self.touch(cell, GREEN, 0, Sound::Wrap),
            Event::Fired(cell) => {
                self.touch(cell, GREEN, 20, Sound::Boost);
                self.jar(0.45);
            }
            Event::Collected(cell) => {
                self.touch(cell, BRASS, 12, Sound::Coin);
                self.particles.word(BRASS, "+COIN", centre(cell));
            }
            Event::Saved { from, .. } => {
                self.touch(from, GREEN, 24, Sound::Save);
                self.particles.flash(Sprite::GreenHaze, here, 4.0);
                self.particles.word(GREEN, "SAVED!", here);
                self.jar(0.55);
            }
            Event::Killed { by, .. } => self.shatter(here, by),
            Event::Ended(Outcome::Goal) => self.celebrate(here),
            Event::Ended(Outcome::Stuck) => {
                self.particles.word(WHITE, "STUCK", here);
                play(Sound::Stuck);
            }
            Event::Ended(Outcome::Killed) => {}
        }
    }

    /// Below the first floor a heart beats while the marble falls, faster with each.
    pub(super) fn keep_pulse(&mut self, tick: Option<f64>) {
        let floor = self.scenery.floor;
        let period = SLOWEST_PULSE_TICKS - PULSE_TICKS_A_FLOOR * f64::from(floor);
        let beats = (tick.unwrap_or(0.0) / period.max(FASTEST_PULSE_TICKS)).ceil() as u32;
        if std::mem::replace(&mut self.beats, beats) < beats && floor > 1 {
            play(Sound::Heartbeat);
        }
    }

    fn bounce(&mut self, here: Point, peg: Option<Cell>, speed: i32) {
        let force = (cells(speed) * TICKS_PER_SECOND / HARD_HIT).min(1.0);
        self.marble.squash = force;
        self.particles.sparks(BRASS, here, (force * 9.0) as u32, 2.0 + 3.0 * force);
        let Some(peg) = peg else { return play(Sound::Wall) };
        let (middle, _) = peg_circle(peg);
        self.hits += 1;
        self.particles.flash(Sprite::BrassHaze, middle, 1.6);
        self.particles.ring(WHITE, middle, 0.6);
        self.jar(0.25 * force);
        play(Sound::Peg { nth: self.hits, force: force as f32 });
    }

    fn shatter(&mut self, here: Point, killer: Cell) {
        self.touch(killer, RED, 44, Sound::Death);
        self.particles.flash(Sprite::RedHaze, here, 7.0);
        self.particles.ring(RED, here, 3.5);
        self.particles.shards(GLASS, here, 22, 5.0);
        self.particles.shards(WHITE, here, 12, 6.5);
        self.jar(1.0);
    }

    fn celebrate(&mut self, here: Point) {
        self.particles.flash(Sprite::GreenHaze, here, 9.0);
        self.particles.ring(GREEN, here, 5.0);
        for (lane, colour) in (0..COLUMNS as u8).zip([GREEN, BRASS, WHITE].into_iter().cycle()) {
            self.particles.shards(colour, at(f64::from(lane) + 0.5, here.y), 16, 9.0);
        }
        self.jar(0.6);
        play(Sound::Goal);
    }

    fn touch(&mut self, cell: Cell, colour: &'static str, sparks: u32, sound: Sound) {
        self.jolt(cell);
        self.particles.ring(colour, centre(cell), 1.1);
        self.particles.sparks(colour, centre(cell), sparks, 3.0 + f64::from(sparks) / 6.0);
        play(sound);
    }

    fn jolt(&mut self, cell: Cell) {
        self.jolts.retain(|&(other, _)| other != cell);
        self.jolts.push((cell, 1.0));
    }

    pub(super) fn jar(&mut self, strength: f64) {
        self.shake = self.shake.max(strength);
    }
}
