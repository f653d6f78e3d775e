//! Sparks, shards, rings and floating words.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use grudgeball_client::browser::chance;
use grudgeball_client::number::Within;

use super::brush::{Brush, Point, at, sin_cos};
use super::sprites::Sprite;

/// The oldest particle gives way past this.
const MAX_PARTICLES: usize = 260;
const GRAVITY: f64 = 11.0;

enum Shape {
    Spark,
    Shard,
    Ring { radius: f64 },
    Flash { sprite: Sprite, size: f64 },
    Word(String),
}

struct Particle {
    shape: Shape,
    colour: &'static str,
    position: Point,
    velocity: Point,
    age_s: f64,
    life_s: f64,
}

#[derive(Default)]
pub(super) struct Particles {
    all: VecDeque<Particle>,
    /// The player asked for less motion: nothing flies or flashes, and words fade where they stand.
    pub(super) calm: bool,
}

impl Particles {
    pub(super) fn sparks(&mut self, colour: &'static str, from: Point, count: u32, speed: f64) {
        for _ in 0..if self.calm { 0 } else { count } {
            self.add(Shape::Spark, colour, from, scatter(speed), 0.25 + 0.35 * chance());
        }
    }

    pub(super) fn shards(&mut self, colour: &'static str, from: Point, count: u32, speed: f64) {
        for _ in 0..if self.calm { 0 } else { count } {
            let velocity = scatter(speed).plus(0.0, -speed * 0.55);
            self.add(Shape::Shard, colour, from, velocity, 0.8 + 0.9 * chance());
        }
    }

    pub(super) fn ring(&mut self, colour: &'static str, centre: Point, radius: f64) {
        if !self.calm {
            self.add(Shape::Ring { radius }, colour, centre, at(0.0, 0.0), 0.3 + radius * 0.1);
        }
    }

    pub(super) fn flash(&mut self, sprite: Sprite, centre: Point, size: f64) {
        if !self.calm {
            self.add(Shape::Flash { sprite, size }, "", centre, at(0.0, 0.0), 0.4);
        }
    }

    pub(super) fn word(&mut self, colour: &'static str, word: &str, near: Point) {
        let position = at(near.x.within(1.2, 7.8), near.y - 0.6);
        let rise = if self.calm { 0.0 } else { -0.7 };
        self.add(Shape::Word(word.into()), colour, position, at(0.0, rise), 1.1);
    }

    fn add(&mut self, shape: Shape, colour: &'static str, from: Point, speed: Point, life_s: f64) {
        if self.all.len() == MAX_PARTICLES {
            self.all.pop_front();
        }
        let (position, velocity) = (from, speed);
        self.all.push_back(Particle { shape, colour, position, velocity, age_s: 0.0, life_s });
    }

    pub(super) fn raise(&mut self, cells: f64) {
        self.all.iter_mut().for_each(|particle| particle.position.y -= cells);
    }

    pub(super) fn advance(&mut self, elapsed_s: f64) {
        self.all.retain_mut(|particle| {
            if matches!(particle.shape, Shape::Spark | Shape::Shard) {
                particle.velocity.y += GRAVITY * elapsed_s;
            }
            let Point { x, y } = particle.velocity;
            particle.position = particle.position.plus(x * elapsed_s, y * elapsed_s);
            particle.age_s += elapsed_s;
            particle.age_s < particle.life_s
        });
    }

    pub(super) fn draw(&self, brush: &Brush) {
        for particle in &self.all {
            let Particle { colour, position, velocity, age_s, .. } = *particle;
            let left = 1.0 - age_s / particle.life_s;
            brush.alpha(left * 2.0);
            match &particle.shape {
                Shape::Spark => {
                    let tail = position.plus(-velocity.x * 0.035, -velocity.y * 0.035);
                    brush.line(colour, &[tail, position], 0.02 + 0.05 * left);
                }
                Shape::Shard => {
                    let (sin, cos) = sin_cos(age_s * velocity.x * 5.0 + particle.life_s * 40.0);
                    let ends = [position, position.plus(cos * 0.13, sin * 0.13)];
                    brush.line(colour, &ends, 0.09 * left.sqrt());
                }
                Shape::Ring { radius } => {
                    let grown = 1.0 - left.powi(3);
                    brush.alpha(left).ring(colour, position, radius * grown, 0.02 + 0.1 * left);
                }
                Shape::Flash { sprite, size } => brush.alpha(left).sprite(*sprite, position, *size),
                Shape::Word(word) => brush.text(colour, word, position, 0.46),
            }
        }
    }
}

fn scatter(speed: f64) -> Point {
    let (sin, cos) = sin_cos(chance() * TAU);
    let speed = speed * (0.3 + 0.7 * chance());
    at(cos * speed, sin * speed)
}
