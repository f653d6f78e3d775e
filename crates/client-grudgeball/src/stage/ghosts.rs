//! Other players' marbles, which race down their trails and land with no sound or shake.

use grudgeball_core::grudgeball::wire::Trail;
use grudgeball_core::grudgeball::{Cell, Kind, Outcome};

use super::brush::{Brush, GLASS, GREEN, Point, RED};
use super::{MARBLE_RADIUS, Sprite, Stage, centre, path};
use crate::look::Look;

/// Past this, landings are not shown.
const MAX_GHOSTS: usize = 16;
/// A trail has six points to a second of its run, so this is twice as fast.
const POINTS_PER_SECOND: f64 = 12.0;
const TAIL_POINTS: usize = 4;

pub(super) struct Ghost {
    points: Vec<Point>,
    outcome: Outcome,
    /// An index into the points, with its fraction.
    progress: f64,
}

impl Ghost {
    /// `None` once it has landed.
    fn position(&self) -> Option<Point> {
        let [from, to] = self.points.get(self.progress as usize..)?.first_chunk()?;
        Some(from.toward(*to, self.progress.fract()))
    }
}

impl Stage {
    pub(crate) fn cue_landing(&mut self, trail: &Trail) {
        if self.ghosts.len() < MAX_GHOSTS {
            let (points, outcome) = (path(&trail.points), trail.outcome);
            let progress = if self.calm { points.len() as f64 } else { 0.0 };
            self.ghosts.push(Ghost { points, outcome, progress });
        }
    }

    pub(crate) fn cue_arrival(&mut self, kind: Kind, cell: Cell) {
        let look = Look::of(kind);
        self.particles.flash(look.haze(), centre(cell), 4.0);
        self.particles.ring(look.colour(), centre(cell), 2.0);
        self.particles.word(look.colour(), "NEW", centre(cell));
    }

    pub(crate) fn clear_ghosts(&mut self) {
        self.ghosts.clear();
    }

    /// While a run is on, no other marble may be mistaken for its own.
    pub(super) fn advance_ghosts(&mut self, elapsed_s: f64, is_flying: bool) {
        if is_flying {
            self.ghosts.clear();
        }
        for ghost in &mut self.ghosts {
            ghost.progress += elapsed_s * POINTS_PER_SECOND;
        }
        for ghost in self.ghosts.extract_if(.., |ghost| ghost.position().is_none()) {
            let (colour, haze) = match ghost.outcome {
                Outcome::Killed => (RED, Sprite::RedHaze),
                Outcome::Goal => (GREEN, Sprite::GreenHaze),
                Outcome::Stuck => (GLASS, Sprite::WhiteHaze),
            };
            if let Some(&end) = ghost.points.last() {
                self.particles.flash(haze, end, 2.5);
                self.particles.ring(colour, end, 1.2);
                self.particles.sparks(colour, end, 10, 3.0);
            }
        }
    }

    pub(super) fn draw_ghosts(&self, brush: &Brush) {
        for ghost in &self.ghosts {
            let Some(position) = ghost.position() else { continue };
            let passed = ghost.progress as usize;
            let tail = &ghost.points[passed.saturating_sub(TAIL_POINTS)..=passed];
            brush.alpha(0.25).line(GLASS, &[tail, &[position]].concat(), 0.08);
            draw_marble(brush, position);
        }
    }
}

pub(super) fn draw_marble(brush: &Brush, centre: Point) {
    brush.alpha(0.3).disc(GLASS, centre, MARBLE_RADIUS);
    brush.alpha(0.8).ring(GLASS, centre, MARBLE_RADIUS, 0.04);
}
