//! The eight objects in motion. Each has an outline and a movement of its own, so that none
//! depends on colour.

use std::f64::consts::TAU;

use grudgeball_client::number::Within;
use grudgeball_core::grudgeball::Kind;
use js_sys::Math::{cos, sin};

use super::brush::{Brush, Point, RED, WHITE, sin_cos};
use super::sprites::Sprite;
use super::{COLUMNS, FAN_REACH, MAGNET_REACH, OBJECT_RADIUS};
use crate::look::Look;

/// A picture's furthest point is this far outside the shape that a marble touches, and its
/// hollows are about as far inside.
const OVERHANG: f64 = 0.05;
/// A magnet or a fan touches nothing, so its size only has to suit its neighbours'.
const UNTOUCHED_SCALE: f64 = 0.78;

/// How far a picture reaches from the middle of its tile in `sprites.svg`. A crusher's is across.
fn extent(kind: Kind) -> f64 {
    match kind {
        Kind::Spike => 0.44,
        Kind::Cushion | Kind::Booster | Kind::Bumper => 0.42,
        Kind::Crusher => 0.4,
        Kind::Coin => 0.31,
        Kind::Magnet | Kind::Fan => (OBJECT_RADIUS + OVERHANG) / UNTOUCHED_SCALE,
    }
}

/// One object as it looks at this instant.
pub(super) struct Piece {
    pub(super) kind: Kind,
    pub(super) centre: Point,
    /// -1 for a fan that blows left, else 1.
    pub(super) facing: f64,
    /// From 1 at the moment of a touch down to 0.
    pub(super) jolt: f64,
    /// A crusher's jaws, from 0 when open to 1 when shut.
    pub(super) bite: f64,
    /// The radius at which a cushion or booster is touched.
    pub(super) help_radius: f64,
    /// Drives idle motion; it stands still for a player who wants less.
    pub(super) clock_s: f64,
}

impl Piece {
    /// How far a fan or a magnet reaches. Drawn first, so that it lies under every object.
    pub(super) fn draw_reach(&self, brush: &Brush) {
        match self.kind {
            Kind::Fan => {
                for (lane, lag) in [(-0.26, 0.0), (0.0, 0.45), (0.26, 0.2), (0.0, 0.95)] {
                    let along = (self.clock_s * 0.8 + lag).fract();
                    let point = |distance: f64| {
                        let x = self.centre.x + self.facing * distance;
                        Point { x: x.within(0.0, COLUMNS), y: self.centre.y + lane }
                    };
                    let from = 0.45 + along * (FAN_REACH - 0.5);
                    let strength = (0.4 + 0.5 * self.jolt) * (1.0 - along * along);
                    brush.alpha(strength).line(WHITE, &[point(from), point(from + 0.45)], 0.035);
                }
            }
            Kind::Magnet => {
                for lag in [0.0, 0.5] {
                    let inward = (self.clock_s * 0.5 + lag).fract();
                    let strength = (0.3 + 0.6 * self.jolt) * sin(inward * TAU / 2.0);
                    let radius = MAGNET_REACH - (MAGNET_REACH - 0.4) * inward;
                    brush.alpha(strength).ring(RED, self.centre, radius, 0.035);
                }
            }
            _ => {}
        }
    }

    /// As large as it is to a marble. Under version 1 of the rules that leaves too little of a
    /// cushion or booster to know it by, so a shadow of it lies behind.
    pub(super) fn draw(&self, brush: &Brush, alpha: f64) {
        let is_help = matches!(self.kind, Kind::Cushion | Kind::Booster);
        if is_help && self.help_radius < OBJECT_RADIUS {
            self.picture(brush.alpha(0.22 * alpha));
            let colour = Look::of(self.kind).colour();
            brush.alpha(alpha).disc(colour, self.centre, self.help_radius + OVERHANG);
        } else {
            self.picture(brush.alpha(alpha));
        }
    }

    /// For an object that is not there yet, or may not stay.
    pub(super) fn draw_faint(&self, brush: &Brush) {
        self.picture(brush.alpha(0.42));
        for dot in 0..10_u8 {
            let (sin, cos) = sin_cos(f64::from(dot) * TAU / 10.0);
            brush.alpha(0.6).disc(WHITE, self.centre.plus(0.37 * cos, 0.37 * sin), 0.02);
        }
    }

    fn picture(&self, brush: &Brush) {
        let Self { centre, facing, clock_s, .. } = *self;
        let swell = 1.0 + 0.5 * self.jolt * cos(self.jolt * 7.0).abs();
        let size = swell * (OBJECT_RADIUS + OVERHANG) / extent(self.kind);
        // Neighbours of one kind must not move in step.
        let phase = clock_s + centre.x * 1.7 + centre.y * 0.9;
        match self.kind {
            Kind::Spike => brush.posed(Sprite::Spike, centre, (size, size), phase * 0.45),
            Kind::Crusher => {
                // At full height, the shut jaws are as thick as the bar that kills.
                let gap = 0.15 - 0.22 * self.bite;
                if self.bite > 0.5 {
                    brush.sprite(Sprite::RedHaze, centre, 1.1);
                }
                brush.posed(Sprite::Jaw, centre.plus(0.0, -gap), (size, swell), 0.0);
                brush.posed(Sprite::Jaw, centre.plus(0.0, gap), (size, -swell), 0.0);
            }
            Kind::Magnet => {
                brush.posed(Sprite::Magnet, centre, (size, size), sin(phase * 2.0) * 0.12);
            }
            Kind::Fan => {
                let scale = (facing * size, size);
                brush.posed(Sprite::Housing, centre, scale, 0.0);
                let hub = centre.plus(-0.08 * scale.0, 0.0);
                brush.posed(Sprite::Blades, hub, scale, phase * 9.0 * facing);
            }
            Kind::Cushion => {
                // Its picture is wider than it is tall, and its shape is round.
                let breath = 0.03 * sin(phase * 2.2);
                brush.posed(
                    Sprite::Cushion,
                    centre,
                    (0.9 * size + breath, 1.1 * size - breath),
                    0.0,
                );
            }
            Kind::Booster => {
                brush.sprite(Sprite::Booster, centre.plus(0.0, sin(phase * 5.0) * 0.02), size);
            }
            Kind::Coin => {
                let width = 0.8 + 0.2 * cos(phase * 1.8).abs();
                brush.posed(Sprite::Coin, centre, (width * size, size), 0.0);
            }
            Kind::Bumper => brush.sprite(Sprite::Bumper, centre, size),
        }
    }
}
