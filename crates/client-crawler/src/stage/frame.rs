//! The picture, a few hundred pixels across, and the ways to put pixels in it.
//!
//! All drawing is in the floor's pixels, and is clipped to the part that the frame shows.

use std::ops::Range;

use crate::art::{Colour, NIGHT, Sprite, WHITE, mix};

/// A pixel of the floor.
pub(crate) type Px = (i32, i32);

#[derive(Default)]
pub(crate) struct Frame {
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// What its top left corner shows.
    pub(crate) origin: Px,
    pub(crate) pixels: Vec<Colour>,
}

/// How a sprite differs from its picture.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub(super) is_flipped: bool,
    /// A colour laid over it, and how much.
    pub(super) tint: Option<(Colour, u8)>,
    /// A line round it.
    pub(super) halo: Option<Colour>,
    /// What its white becomes.
    pub(super) dye: Option<Colour>,
    /// From 0 for solid to 255 for invisible.
    pub(super) fade: u8,
}

impl Frame {
    pub(crate) fn start(&mut self, (width, height): (i32, i32), origin: Px) {
        self.pixels.resize((width * height) as usize, NIGHT);
        (self.width, self.height, self.origin) = (width, height, origin);
    }

    /// Whether anything within `margin` of a spot can show.
    pub(crate) fn shows(&self, (x, y): Px, margin: i32) -> bool {
        (-margin..self.width + margin).contains(&(x - self.origin.0))
            && (-margin..self.height + margin).contains(&(y - self.origin.1))
    }

    /// The columns and rows of a box that show, counted from its own corner.
    fn clip(&self, (x, y): Px, width: i32, height: i32) -> Option<(Range<i32>, Range<i32>)> {
        let (left, top) = (x - self.origin.0, y - self.origin.1);
        let columns = (-left).max(0)..width.min(self.width - left);
        let rows = (-top).max(0)..height.min(self.height - top);
        (!columns.is_empty()).then_some((columns, rows))
    }

    fn row(&mut self, (x, y): Px, columns: &Range<i32>) -> &mut [Colour] {
        let start = (y - self.origin.1) * self.width + x - self.origin.0;
        &mut self.pixels[(start + columns.start) as usize..(start + columns.end) as usize]
    }

    /// Copies a sprite that has no clear pixel, with its top left corner at a spot.
    pub(super) fn pave(&mut self, sprite: &Sprite, (x, y): Px) {
        let Some((columns, rows)) = self.clip((x, y), sprite.width, sprite.height) else { return };
        for row in rows {
            let source = &sprite.pixels[(row * sprite.width + columns.start) as usize..];
            self.row((x, y + row), &columns).copy_from_slice(&source[..columns.len()]);
        }
    }

    /// Draws a sprite with its top left corner at a spot.
    pub(super) fn stamp(&mut self, sprite: &Sprite, (x, y): Px, style: Style) {
        let Some((columns, rows)) = self.clip((x, y), sprite.width, sprite.height) else { return };
        for row in rows {
            let source = &sprite.pixels[(row * sprite.width) as usize..];
            for (column, pixel) in (columns.start..).zip(self.row((x, y + row), &columns)) {
                let from = if style.is_flipped { sprite.width - 1 - column } else { column };
                let colour = source[from as usize];
                if colour[3] != 0 {
                    let colour = style.dye.filter(|_| colour == WHITE).unwrap_or(colour);
                    let tinted = style.tint.map_or(colour, |(tint, much)| mix(colour, tint, much));
                    *pixel = mix(tinted, *pixel, style.fade);
                }
            }
        }
    }

    /// Draws a sprite that stands on a spot.
    pub(super) fn stand(&mut self, sprite: &Sprite, (x, y): Px, style: Style) {
        let (left, top) = (x - sprite.width / 2, y - sprite.height);
        if let Some(colour) = style.halo {
            let silhouette = Style { tint: Some((colour, u8::MAX)), ..style };
            for (right, down) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                self.stamp(sprite, (left + right, top + down), silhouette);
            }
        }
        self.stamp(sprite, (left, top), style);
    }

    /// Draws a sprite turned clockwise about its pixel `pivot`, which lands on the spot.
    pub(super) fn swing(&mut self, sprite: &Sprite, pivot: Px, (x, y): Px, radians: f32) {
        let (sin, cos) = radians.sin_cos();
        let reach = sprite.width + sprite.height;
        for (dx, dy) in (-reach..reach).flat_map(|dy| (-reach..reach).map(move |dx| (dx, dy))) {
            let along = (dx as f32 * cos + dy as f32 * sin).round() as i32;
            let across = (dy as f32 * cos - dx as f32 * sin).round() as i32;
            let colour = sprite.at(pivot.0 + along, pivot.1 + across);
            if colour[3] != 0 {
                self.fill((x + dx, y + dy), (1, 1), colour, u8::MAX);
            }
        }
    }

    pub(crate) fn fill(&mut self, (x, y): Px, size: (i32, i32), colour: Colour, amount: u8) {
        let Some((columns, rows)) = self.clip((x, y), size.0, size.1) else { return };
        for row in rows {
            for pixel in self.row((x, y + row), &columns) {
                *pixel = mix(*pixel, colour, amount);
            }
        }
    }

    pub(super) fn wash(&mut self, colour: Colour, amount: u8) {
        self.fill(self.origin, (self.width, self.height), colour, amount);
    }

    /// Chromatic aberration: moves the red to the left, and the blue to the right.
    pub(super) fn split_colours(&mut self, shift_px: usize) {
        for row in self.pixels.chunks_exact_mut(self.width.max(1) as usize) {
            let last = row.len() - 1;
            for x in 0..row.len().saturating_sub(shift_px) {
                row[x][0] = row[x + shift_px][0];
                row[last - x][2] = row[last - x - shift_px][2];
            }
        }
    }

    pub(super) fn oval(&mut self, (x, y): Px, radii: (i32, i32), colour: Colour, amount: u8) {
        for dy in -radii.1..radii.1 {
            let height = (dy as f32 + 0.5) / radii.1 as f32;
            let half = ((1.0 - height * height).sqrt() * radii.0 as f32).round() as i32;
            self.fill((x - half, y + dy), (2 * half, 1), colour, amount);
        }
    }

    /// The part of a circle between two angles, one pixel thick.
    pub(super) fn arc(
        &mut self,
        at: Px,
        radius: f32,
        turn: Range<f32>,
        colour: Colour,
        amount: u8,
    ) {
        let steps = ((turn.end - turn.start).abs() * radius).ceil().max(1.0);
        for step in 0..=steps as i32 {
            let (sin, cos) = (turn.start + (turn.end - turn.start) * step as f32 / steps).sin_cos();
            let spot = (at.0 + (cos * radius).round() as i32, at.1 + (sin * radius).round() as i32);
            self.fill(spot, (1, 1), colour, amount);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::RED;

    #[test]
    fn drawing_is_clipped_at_every_edge() {
        let sprite = Sprite::from_fn(3, 3, |_, _| RED);
        for (x, y) in (-8..8).flat_map(|x| (-8..8).map(move |y| (x, y))) {
            let overlap = |at: i32| ((at + 3).min(2) - at.max(-2)).max(0);
            let (mut paved, mut stamped) = (Frame::default(), Frame::default());
            paved.start((4, 4), (-2, -2));
            stamped.start((4, 4), (-2, -2));
            paved.pave(&sprite, (x, y));
            stamped.stamp(&sprite, (x, y), Style { is_flipped: true, ..Style::default() });
            let red = paved.pixels.iter().filter(|&&pixel| pixel == RED).count();
            assert_eq!(red as i32, overlap(x) * overlap(y), "at {x}, {y}");
            assert_eq!(paved.pixels, stamped.pixels);
        }
    }
}
