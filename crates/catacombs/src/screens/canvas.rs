//! What a screen draws on: the cells, and which of them can be tapped.

use std::ops::{Deref, DerefMut};

use ratatui::prelude::*;

use crate::player::{Press, Targets};
use crate::terminal::keyboard::Key;

pub(super) struct Canvas<'a> {
    cells: &'a mut Buffer,
    targets: &'a mut Targets,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(cells: &'a mut Buffer, targets: &'a mut Targets) -> Self {
        targets.clear();
        Self { cells, targets }
    }

    pub(super) fn on_tap(&mut self, area: Rect, press: Press) {
        self.targets.add(area, press);
    }

    /// A tap on `area` presses a letter.
    pub(super) fn on_tap_type(&mut self, area: Rect, letter: char) {
        self.on_tap(area, Press::Key(Key::Char(letter)));
    }

    /// Puts all that is drawn so far out of reach: a tap on it closes what is about to cover it.
    pub(super) fn cover(&mut self, front: Rect) {
        self.targets.clear();
        self.on_tap(self.area, Press::Key(Key::Esc));
        self.on_tap(front, Press::Nothing);
    }
}

impl Deref for Canvas<'_> {
    type Target = Buffer;

    fn deref(&self) -> &Buffer {
        self.cells
    }
}

impl DerefMut for Canvas<'_> {
    fn deref_mut(&mut self) -> &mut Buffer {
        self.cells
    }
}
