//! Which part of the board is on screen, and how large.

use grudgeball_client::browser::canvas::Size;
use grudgeball_client::number::Within;

use super::brush::{Point, at};
use super::{COLUMNS, ROWS};

/// Room above row 0 for the chute, and below the goal, in cells.
pub(super) const HEAD: f64 = 0.7;
pub(super) const FOOT: f64 = 0.3;
/// Room on either side for a wall, in cells.
pub(super) const WALL: f64 = 0.2;
pub(super) const HEIGHT: f64 = HEAD + ROWS + FOOT;
pub(super) const WIDTH: f64 = COLUMNS + 2.0 * WALL;

/// The smallest cells in which the whole board is shown; below these it scrolls instead.
const THUMB_CELL_PX: f64 = 36.0;
const MOUSE_CELL_PX: f64 = 24.0;
/// Enough of the board to see trouble coming.
const MIN_ROWS_IN_VIEW: f64 = 11.0;

#[derive(Default)]
pub(super) struct Camera {
    pub(super) size: Size,
    /// A cell's size when nothing moves, and when the camera follows a marble.
    pub(super) rest_px: f64,
    pub(super) close_px: f64,
    /// From 0 at rest to 1 when close.
    pub(super) zoom: f64,
    /// The board `y` at the top of the screen.
    pub(super) top: f64,
}

impl Camera {
    /// `window_px` is the window's height, which unlike the stage's holds still as the dock grows.
    pub(super) fn fit(&mut self, size: Size, window_px: f64, by_thumb: bool) {
        self.size = size;
        let widest_px = (size.width_px / WIDTH).min(window_px / MIN_ROWS_IN_VIEW);
        // A cell of whole device pixels lets the backdrop be copied with no resampling.
        self.close_px = (widest_px * size.density).floor().max(1.0) / size.density;
        let whole_px = size.height_px / HEIGHT;
        let shows_whole = whole_px >= if by_thumb { THUMB_CELL_PX } else { MOUSE_CELL_PX };
        self.rest_px = if shows_whole { whole_px.min(self.close_px) } else { self.close_px };
    }

    /// Makes the whole board fit, until the next [`Camera::fit`].
    pub(super) fn stand_back(&mut self) {
        self.rest_px = self.rest_px.min((self.size.height_px / HEIGHT).max(1.0));
    }

    pub(super) fn cell_px(&self) -> f64 {
        self.rest_px + (self.close_px - self.rest_px) * self.zoom
    }

    /// The first and last board `y` on screen.
    pub(super) fn visible(&self) -> (f64, f64) {
        (self.top, self.top + self.rows_in_view())
    }

    /// Where the board's origin is on screen.
    pub(super) fn origin_px(&self) -> Point {
        at((self.size.width_px - COLUMNS * self.cell_px()) / 2.0, -self.top * self.cell_px())
    }

    pub(super) fn to_board(&self, screen_px: Point) -> Point {
        let origin = self.origin_px();
        at((screen_px.x - origin.x) / self.cell_px(), (screen_px.y - origin.y) / self.cell_px())
    }

    pub(super) fn scroll_px(&self) -> f64 {
        (self.top + HEAD) * self.cell_px()
    }

    pub(super) fn scroll_to(&mut self, scroll_px: f64) {
        self.top = self.within_board(scroll_px / self.cell_px() - HEAD);
    }

    /// Moves `share` of the way to having `y` at `anchor` (0 is the top of the screen, 1 the
    /// bottom). Returns whether it is there.
    pub(super) fn approach(&mut self, y: f64, anchor: f64, close: bool, share: f64) -> bool {
        let anchored = self.top + anchor * self.rows_in_view();
        let zoom = f64::from(u8::from(close));
        self.zoom += (zoom - self.zoom) * share;
        if (zoom - self.zoom).abs() < 0.002 {
            self.zoom = zoom;
        }
        let above = anchor * self.rows_in_view();
        let (from, to) = (self.within_board(anchored - above), self.within_board(y - above));
        self.top = from + (to - from) * share;
        self.zoom == zoom && (to - self.top).abs() < 0.02
    }

    /// The board `y` at the top of the screen when the chute is in sight.
    pub(super) fn highest_top(&self) -> f64 {
        self.within_board(-HEAD)
    }

    pub(super) fn rows_in_view(&self) -> f64 {
        self.size.height_px / self.cell_px()
    }

    fn within_board(&self, top: f64) -> f64 {
        let slack = HEIGHT - self.rows_in_view();
        if slack > 0.0 { top.within(-HEAD, slack - HEAD) } else { slack / 2.0 - HEAD }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera(width_px: f64, height_px: f64, by_thumb: bool) -> Camera {
        let mut camera = Camera::default();
        camera.fit(Size { width_px, height_px, density: 1.0 }, height_px, by_thumb);
        camera.scroll_to(0.0);
        camera
    }

    #[test]
    fn a_phone_scrolls_cells_that_a_thumb_can_hit() {
        let mut phone = camera(360.0, 500.0, true);
        assert!(phone.cell_px() >= THUMB_CELL_PX);
        assert!(phone.approach(ROWS, 0.4, true, 1.0));
        assert!((phone.visible().1 - (ROWS + FOOT)).abs() < 1e-9, "it stops at the board's end");
    }

    #[test]
    fn a_desktop_shows_the_whole_board() {
        let (top, bottom) = camera(480.0, 720.0, false).visible();
        assert!(top < 0.0 && bottom > ROWS);
    }
}
