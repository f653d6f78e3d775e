//! The marble: it rolls, squashes, and leaves a trail.

use std::collections::VecDeque;

use js_sys::Math::sin;

use super::MARBLE_RADIUS;
use super::backdrop::DISC_RADIUS;
use super::brush::{Brush, GLASS, GREEN, Point, WHITE};
use super::sprites::Sprite;

const TRAIL_S: f64 = 0.4;
const MAX_TRAIL_POINTS: usize = 96;
const SIZE: f64 = MARBLE_RADIUS / DISC_RADIUS;

/// What the rules say of the marble on this frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pose {
    pub(crate) centre: Point,
    pub(crate) wrapped: bool,
    pub(crate) boosted: bool,
}

/// What the drawing adds to that.
#[derive(Default)]
pub(super) struct Marble {
    angle: f64,
    /// From 1 at a hard hit down to 0.
    pub(super) squash: f64,
    /// Where it has been, and how many seconds ago.
    trail: VecDeque<(Point, f64)>,
}

impl Marble {
    pub(super) fn advance(&mut self, centre: Option<Point>, elapsed_s: f64) {
        self.squash = (self.squash - elapsed_s * 8.0).max(0.0);
        self.trail.retain_mut(|(_, age_s)| {
            *age_s += elapsed_s;
            *age_s < TRAIL_S
        });
        let Some(centre) = centre.filter(|_| elapsed_s > 0.0) else { return };
        if let Some((last, _)) = self.trail.back() {
            self.angle += (centre.x - last.x) / MARBLE_RADIUS + (centre.y - last.y) * 0.8;
        }
        if self.trail.len() == MAX_TRAIL_POINTS {
            self.trail.pop_front();
        }
        self.trail.push_back((centre, 0.0));
    }

    pub(super) fn draw_trail(&self, brush: &Brush, boosted: bool) {
        let points: Vec<Point> = self.trail.iter().map(|&(point, _)| point).collect();
        // Nested strokes, each shorter and wider than the last, add up to a comet's tail.
        for layer in 0..5 {
            let width = MARBLE_RADIUS * (0.3 + 0.38 * layer as f64);
            let tail = &points[points.len() * layer / 5..];
            brush.alpha(0.13).line(if boosted { GREEN } else { GLASS }, tail, width);
        }
    }

    pub(super) fn draw(&self, brush: &Brush, pose: Pose, clock_s: f64) {
        let Pose { centre, wrapped, boosted } = pose;
        let haze = if boosted { Sprite::GreenHaze } else { Sprite::WhiteHaze };
        brush.alpha(0.55).sprite(haze, centre, if boosted { 2.4 } else { 1.7 });
        let flat = if boosted { -0.14 } else { 0.2 * self.squash };
        let pen = brush.alpha(1.0).pen;
        pen.save();
        let _ = pen.transform(1.0 + flat, 0.0, 0.0, 1.0 - flat, centre.x, centre.y);
        brush.posed(Sprite::Glass, Point::default(), (SIZE, SIZE), self.angle);
        brush.sprite(Sprite::Shine, Point::default(), SIZE);
        pen.restore();
        if wrapped {
            let radius = MARBLE_RADIUS * 1.8 + 0.02 * sin(clock_s * 9.0);
            brush.alpha(0.22).disc(GREEN, centre, radius);
            brush.alpha(0.95).ring(GREEN, centre, radius, 0.05);
            brush.disc(WHITE, centre.plus(-radius * 0.55, -radius * 0.55), 0.04);
        }
    }
}
