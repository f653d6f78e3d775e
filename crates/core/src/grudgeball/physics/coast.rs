//! A quicker fall, for questions that are only about where a marble goes.

use super::contact::touch_circle;
use super::field::Field;
use super::marble::accelerate;
use super::numbers::*;
use super::{Marble, Vector};
use crate::grudgeball::Layout;

impl Marble {
    /// Falls with no nudge and nobody watching, until the run ends or `row` is reached.
    pub(in crate::grudgeball) fn fall_to(mut self, row: u8, layout: &Layout) -> u8 {
        while self.outcome.is_none() && self.depth() < row {
            self.coast(layout);
            self.step(layout, &mut |_| {});
        }
        self.depth()
    }

    /// Takes the ticks in which the marble stays in its cell and touches nothing, which are nine
    /// in ten. Its course is that of [`Marble::step`], but who steered it is not kept.
    pub(in crate::grudgeball) fn coast(&mut self, layout: &Layout) {
        if self.is_boosted() || self.outcome.is_some() {
            return;
        }
        let cell = self.cell();
        let (field, (obstacle, distance)) = (Field::at(cell, layout), touch_circle(cell, layout));
        let Vector { x: left, y: top } =
            Vector::centre_of(cell) - Vector { x: CELL / 2, y: CELL / 2 };
        let (xs, ys) = (left.max(LEFTMOST)..(left + CELL).min(RIGHTMOST), top..top + CELL);

        let (mut position, mut velocity, mut tick) = (self.position, self.velocity, self.tick);
        while tick + 1 < MAX_TICKS {
            let next_velocity = accelerate(velocity, field.push(position));
            let next = position + next_velocity;
            let stays = xs.contains(&next.x) && ys.contains(&next.y);
            if !stays || (next - obstacle).is_shorter_than(distance) {
                break;
            }
            (position, velocity, tick) = (next, next_velocity, tick + 1);
        }
        (self.position, self.velocity, self.tick) = (position, velocity, tick);
    }
}
