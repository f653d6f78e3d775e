//! A player's terminal, as the bytes that turn one frame into the next.
//!
//! ratatui gives the buffer and its diff. Its backends would print control characters as they are,
//! and let a row drift where a terminal disagrees on a character's width.

use std::fmt::Write;
use std::mem;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier};

/// Of every cell that a screen leaves alone.
pub(crate) const BACKGROUND: Color = Color::Indexed(232);
/// The alternate screen, with no cursor and no wrapping, and with pastes marked as pastes.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
/// Undoes [`ENTER`], and the colours. It clears first, or tmux keeps the rows that a window gained.
pub(crate) const LEAVE: &str = "\x1b[0m\x1b[2J\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Two panes side by side.
pub(crate) const WIDE: Size = Size::new(80, 24);
/// One pane above the other, for a phone held upright.
pub(crate) const TALL: Size = Size::new(44, 30);
/// What is drawn never outgrows this, so a frame's cost does not depend on the window.
const MAX_CANVAS: Size = Size::new(80, 34);
/// A narrow canvas may be taller, for rows that a finger can hit.
const MAX_TALL_ROWS: u16 = 44;
/// No real window is larger.
const MAX_WINDOW: Size = Size::new(1_000, 500);

/// The size of a player's window, within reason.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Window(Size);

impl Window {
    /// A size that cannot be true counts as 80 x 24.
    pub(crate) fn new(columns: u32, rows: u32) -> Self {
        let within = |n: u32, most| u16::try_from(n).ok().filter(|n| (1..=most).contains(n));
        let size = within(columns, MAX_WINDOW.width).zip(within(rows, MAX_WINDOW.height));
        Self(size.map_or(WIDE, Size::from))
    }

    pub(crate) fn fits(self) -> bool {
        [WIDE, TALL]
            .iter()
            .any(|least| self.0.width >= least.width && self.0.height >= least.height)
    }

    fn canvas(self) -> Rect {
        let Size { width, height } = self.0;
        let most_rows = if width < WIDE.width { MAX_TALL_ROWS } else { MAX_CANVAS.height };
        Rect::new(0, 0, width.min(MAX_CANVAS.width), height.min(most_rows))
    }

    /// Where a cell of the window is on the canvas.
    pub(crate) fn on_canvas(self, cell: Position) -> Option<Position> {
        let margin = self.margin();
        Some(Position::new(cell.x.checked_sub(margin.x)?, cell.y.checked_sub(margin.y)?))
    }

    /// Where the canvas starts, to be in the middle.
    fn margin(self) -> Position {
        let canvas = self.canvas();
        Position::new((self.0.width - canvas.width) / 2, (self.0.height - canvas.height) / 2)
    }
}

pub(crate) struct Display {
    window: Window,
    shown: Buffer,
    next: Buffer,
    /// What must be sent before the next frame.
    prelude: String,
}

impl Display {
    pub(crate) fn new(window: Window) -> Self {
        let (shown, next) = Default::default();
        let mut display = Self { window, shown, next, prelude: ENTER.to_owned() };
        display.reset(window);
        display
    }

    pub(crate) fn window(&self) -> Window {
        self.window
    }

    /// Forgets what the terminal shows, so that the next frame is whole.
    pub(crate) fn reset(&mut self, window: Window) {
        self.window = window;
        self.shown = Buffer::empty(window.canvas());
        self.next = Buffer::empty(window.canvas());
        if !self.prelude.ends_with("\x1b[2J") {
            pen(&mut self.prelude, &blank());
            self.prelude.push_str("\x1b[2J");
        }
    }

    /// Lets `draw` fill a blank canvas, and returns the bytes for the cells that changed.
    pub(crate) fn frame(&mut self, draw: impl FnOnce(&mut Buffer)) -> String {
        self.next.content.fill(blank());
        draw(&mut self.next);

        let mut ansi = mem::take(&mut self.prelude);
        let margin = self.window.margin();
        let mut cursor = None;
        let mut ink = None;
        for (x, y, cell) in self.shown.diff_iter(&self.next) {
            if cursor != Some((x, y)) {
                let _ = write!(ansi, "\x1b[{};{}H", margin.y + y + 1, margin.x + x + 1);
            }
            let wanted = Some((cell.fg, cell.bg, cell.modifier));
            if mem::replace(&mut ink, wanted) != wanted {
                pen(&mut ansi, cell);
            }
            // The last guard: whatever a screen was given, no cell can steer a terminal.
            let symbol = cell.symbol();
            ansi.push_str(if symbol.contains(char::is_control) { "?" } else { symbol });
            // Terminals disagree on the width of emoji and some scripts.
            let is_narrow = symbol.chars().all(|c| matches!(c, ' '..='~' | '─'..='▟'));
            cursor = is_narrow.then_some((x + 1, y));
        }
        mem::swap(&mut self.shown, &mut self.next);
        ansi
    }
}

fn blank() -> Cell {
    let mut cell = Cell::EMPTY;
    cell.bg = BACKGROUND;
    cell
}

/// The screens use the 256 indexed colours alone, which every terminal of this century has.
fn pen(ansi: &mut String, cell: &Cell) {
    ansi.push_str(if cell.modifier.contains(Modifier::BOLD) { "\x1b[0;1" } else { "\x1b[0" });
    for (layer, color) in [(38, cell.fg), (48, cell.bg)] {
        if let Color::Indexed(index) = color {
            let _ = write!(ansi, ";{layer};5;{index}");
        }
    }
    ansi.push('m');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_is_wiped_before_the_shell_comes_back() {
        let (on_our_screen, _) = LEAVE.split_once("\x1b[?1049l").unwrap();
        let mut emulator = vt100::Parser::new(24, 80, 0);
        emulator.process(format!("{ENTER}Floor 1/20{on_our_screen}").as_bytes());
        assert_eq!(emulator.screen().contents(), "");
    }
}
