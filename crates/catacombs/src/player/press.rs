//! What a player does: a key, or a tap on something that the screen shows.

use ratatui::layout::{Position, Rect};
use tokio::time::Instant;

use super::double_press::DOUBLE_PRESS;
use crate::rules::{Point, Seat};
use crate::terminal::keyboard::Key;

/// How far the second touch of a double tap may stray, in columns and in rows.
const DOUBLE_TAP_REACH: (u16, u16) = (4, 2);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Press {
    /// It was typed, or its name was tapped.
    Key(Key),
    /// One of the things that the cursor moves among: a row, a tab, a class or a monster.
    Row(usize),
    Hero(Seat),
    Tile(Point),
    /// The body of a dialog, which hides what is behind it.
    Nothing,
}

/// What can be tapped in the frame that was drawn last. A later target covers an earlier one.
#[derive(Default)]
pub(crate) struct Targets {
    areas: Vec<(Rect, Press)>,
    last_tap: Option<(Position, Instant)>,
}

impl Targets {
    pub(crate) fn clear(&mut self) {
        self.areas.clear();
    }

    /// For a map, give the tile at its top left.
    pub(crate) fn add(&mut self, area: Rect, press: Press) {
        self.areas.push((area, press));
    }

    /// The second touch of a double tap is no tap, since the first may have put anything there.
    pub(crate) fn tap(&mut self, at: Position) -> Option<Press> {
        let (columns, rows) = DOUBLE_TAP_REACH;
        let is_double = self.last_tap.is_some_and(|(last, then)| {
            let is_near = last.x.abs_diff(at.x) <= columns && last.y.abs_diff(at.y) <= rows;
            is_near && then.elapsed() < DOUBLE_PRESS
        });
        if is_double {
            return None;
        }
        self.last_tap = Some((at, Instant::now()));
        let (area, press) = self.areas.iter().rfind(|(area, _)| area.contains(at))?;
        Some(match press {
            Press::Tile(corner) => Press::Tile(Point {
                x: corner.x + i32::from(at.x - area.x),
                y: corner.y + i32::from(at.y - area.y),
            }),
            other => other.clone(),
        })
    }
}

impl Press {
    /// Outside a field, Caps Lock changes nothing, and vi's keys are arrows.
    pub(super) fn plain(&self) -> Self {
        let Self::Key(Key::Char(typed)) = self else { return self.clone() };
        Self::Key(match typed.to_ascii_lowercase() {
            'h' => Key::Left,
            'j' => Key::Down,
            'k' => Key::Up,
            'l' => Key::Right,
            other => Key::Char(other),
        })
    }
}

/// Moves a cursor through a list, and gives its row on Enter. A tap moves it to a row, and a tap on
/// the row that it is on is Enter, so that a slip of the finger spends nothing.
pub(super) fn pick(cursor: &mut Option<usize>, rows: usize, press: &Press) -> Option<usize> {
    match (press, *cursor) {
        (Press::Key(Key::Enter), _) => return *cursor,
        (&Press::Row(row), _) if *cursor == Some(row) => return *cursor,
        (&Press::Row(row), _) if row < rows => *cursor = Some(row),
        (Press::Key(arrow @ (Key::Up | Key::Down)), Some(from)) => {
            *cursor = next(rows, from, arrow, |_| true);
        }
        (Press::Key(Key::Down), None) if rows > 0 => *cursor = Some(0),
        (Press::Key(Key::Up), None) => *cursor = rows.checked_sub(1),
        _ => {}
    }
    None
}

/// The nearest index that `fits`, in the arrow's direction and round the end.
pub(super) fn next(
    count: usize,
    from: usize,
    arrow: &Key,
    fits: impl Fn(usize) -> bool,
) -> Option<usize> {
    let is_back = matches!(arrow, Key::Up | Key::Left);
    let steps = (1..=count).map(|step| if is_back { count - step } else { step });
    steps.map(|step| (from + step) % count).find(|&index| fits(index))
}
