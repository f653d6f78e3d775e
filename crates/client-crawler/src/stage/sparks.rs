//! What flies off the fight: particles, rings and damage numbers. None of it touches the rules.

use std::f32::consts::TAU;

use grudgeball_client::browser::chance;

use super::frame::{Frame, Px, Style};
use super::light::Lamp;
use crate::art::{Atlas, Colour, amount};

const MAX_PARTICLES: usize = 900;
const MAX_NUMBERS: usize = 48;
const MAX_RINGS: usize = 16;
const NUMBER_S: f32 = 0.9;
const RING_S: f32 = 0.35;
const GLYPH_PX: i32 = 4;
/// The share of its speed that a particle loses each second, were the loss steady.
const DRAG_PER_S: f32 = 4.0;

struct Particle {
    at: (f32, f32),
    velocity: (f32, f32),
    left_s: f32,
    colour: Colour,
}

struct Number {
    at: Px,
    text: String,
    colour: Colour,
    age_s: f32,
}

struct Ring {
    at: Px,
    radius_px: f32,
    colour: Colour,
    age_s: f32,
}

#[derive(Default)]
pub(super) struct Sparks {
    particles: Vec<Particle>,
    numbers: Vec<Number>,
    rings: Vec<Ring>,
}

pub(super) fn between(low: f32, high: f32) -> f32 {
    low + (high - low) * chance() as f32
}

impl Sparks {
    pub(super) fn burst(&mut self, at: Px, count: usize, colour: Colour, speed_px_s: f32) {
        for _ in 0..count {
            self.throw(at, between(0.0, TAU), between(0.25, 1.0) * speed_px_s, colour);
        }
    }

    /// A burst that keeps the shape of a circle.
    pub(super) fn halo(&mut self, at: Px, count: usize, colour: Colour, speed_px_s: f32) {
        for index in 0..count {
            self.throw(at, TAU * index as f32 / count as f32, speed_px_s, colour);
        }
    }

    /// A crooked line that hangs in the air for a moment.
    pub(super) fn bolt(&mut self, from: Px, to: Px, colour: Colour) {
        const SPARKS: usize = 24;
        let room = MAX_PARTICLES - self.particles.len();
        for step in 0..SPARKS.min(room) {
            let share = step as f32 / SPARKS as f32;
            let along =
                |from: i32, to: i32| from as f32 + (to - from) as f32 * share + between(-1.5, 1.5);
            let at = (along(from.0, to.0), along(from.1, to.1));
            self.particles.push(Particle { at, velocity: (0.0, 0.0), left_s: 0.5, colour });
        }
    }

    fn throw(&mut self, (x, y): Px, radians: f32, speed_px_s: f32, colour: Colour) {
        if self.particles.len() < MAX_PARTICLES {
            let velocity = (radians.cos() * speed_px_s, radians.sin() * speed_px_s);
            let at = (x as f32, y as f32);
            self.particles.push(Particle { at, velocity, left_s: between(0.35, 0.75), colour });
        }
    }

    pub(super) fn ring(&mut self, at: Px, radius_px: f32, colour: Colour) {
        if self.rings.len() < MAX_RINGS {
            self.rings.push(Ring { at, radius_px, colour, age_s: 0.0 });
        }
    }

    pub(super) fn number(&mut self, (x, y): Px, text: String, colour: Colour) {
        if self.numbers.len() == MAX_NUMBERS {
            self.numbers.remove(0);
        }
        // Numbers of one moment stack up, so that each can be read.
        let is_near = |it: &&Number| it.age_s < 0.2 && (it.at.0 - x).abs() < 14;
        let crowd = self.numbers.iter().filter(is_near).count().min(3) as i32;
        self.numbers.push(Number { at: (x, y - 12 - 7 * crowd), text, colour, age_s: 0.0 });
    }

    pub(super) fn advance(&mut self, elapsed_s: f32) {
        let kept = (1.0 - DRAG_PER_S * elapsed_s).max(0.0);
        self.particles.retain_mut(|it| {
            it.at = (it.at.0 + it.velocity.0 * elapsed_s, it.at.1 + it.velocity.1 * elapsed_s);
            it.velocity = (it.velocity.0 * kept, it.velocity.1 * kept - 20.0 * elapsed_s);
            it.left_s -= elapsed_s;
            it.left_s > 0.0
        });
        self.numbers.retain_mut(|it| {
            it.age_s += elapsed_s;
            it.age_s < NUMBER_S
        });
        self.rings.retain_mut(|it| {
            it.age_s += elapsed_s;
            it.age_s < RING_S
        });
    }

    pub(super) fn lamps(&self) -> impl Iterator<Item = Lamp> {
        self.rings.iter().map(|ring| Lamp {
            at: ring.at,
            reach_px: ring.radius_px as i32 + 24,
            colour: ring.colour,
            strength: 1.0 - ring.age_s / RING_S,
        })
    }

    pub(super) fn draw(&self, frame: &mut Frame, atlas: &Atlas) {
        for ring in &self.rings {
            let left = 1.0 - ring.age_s / RING_S;
            let radius_px = ring.radius_px * (1.0 - left * left);
            frame.arc(ring.at, radius_px, 0.0..TAU, ring.colour, amount(left + 0.3));
            frame.arc(ring.at, radius_px * 0.85, 0.0..TAU, ring.colour, amount(left * 0.5));
        }
        for Particle { at, left_s, colour, .. } in &self.particles {
            let side = if *left_s > 0.4 { 2 } else { 1 };
            frame.fill((at.0 as i32, at.1 as i32), (side, side), *colour, amount(left_s * 5.0));
        }
        for Number { at, text, colour, age_s } in &self.numbers {
            let left = 1.0 - age_s / NUMBER_S;
            let top = at.1 - (14.0 * (1.0 - left * left * left)) as i32;
            let fade = amount(1.0 - left * 4.0);
            let start = at.0 - text.len() as i32 * GLYPH_PX / 2;
            for (index, glyph) in (0..).zip(text.chars().filter_map(|sign| atlas.glyph(sign))) {
                let spot = (start + index * GLYPH_PX, top);
                frame.stamp(glyph, spot, Style { dye: Some(*colour), fade, ..Style::default() });
            }
        }
    }
}
