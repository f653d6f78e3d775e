//! The lists that the lobby leads to: saved parties, open rooms and the leaderboard.

use std::time::Duration;

use tokio::time::Instant;

use super::Press;
use super::lobby::{Request, SavedRun};
use super::press::pick;
use crate::records::Rankings;
use crate::room::Listing;
use crate::terminal::keyboard::Key;

/// How often the list of open rooms is read again.
const REFRESH: Duration = Duration::from_secs(2);

pub(crate) struct SavedRuns {
    pub(crate) runs: Vec<SavedRun>,
    pub(crate) cursor: Option<usize>,
    /// Whether it asks before giving up the run under the cursor.
    pub(crate) is_asking: bool,
}

pub(crate) struct OpenRooms {
    pub(crate) rooms: Vec<Listing>,
    pub(crate) cursor: Option<usize>,
    pub(super) refresh_at: Instant,
}

pub(crate) struct Leaderboard {
    pub(crate) all_time: Rankings,
    pub(crate) today: Rankings,
    pub(crate) shows_today: bool,
}

impl SavedRuns {
    pub(super) fn new(runs: Vec<SavedRun>) -> Self {
        Self { runs, cursor: Some(0), is_asking: false }
    }

    pub(super) fn press(&mut self, press: &Press) -> Option<Request> {
        match (self.is_asking, press.plain()) {
            (true, Press::Key(Key::Char('y'))) => {
                self.is_asking = false;
                return Some(Request::Discard(self.runs.get(self.cursor?)?.clone()));
            }
            (true, Press::Key(Key::Esc | Key::Char('n'))) => self.is_asking = false,
            (true, _) => {}
            (false, Press::Key(Key::Char('x'))) => self.is_asking = true,
            (false, press) if is_back(&press) => return Some(Request::Return),
            (false, press) => {
                let row = pick(&mut self.cursor, self.runs.len(), &press)?;
                return Some(Request::GoOn(self.runs.get(row)?.code.clone()));
            }
        }
        None
    }
}

impl OpenRooms {
    pub(super) fn new(rooms: Vec<Listing>) -> Self {
        let cursor = (!rooms.is_empty()).then_some(0);
        Self { rooms, cursor, refresh_at: Instant::now() + REFRESH }
    }

    /// The cursor stays on its room, or on none, so that Enter never joins one that was not picked.
    pub(super) fn refresh(&mut self, rooms: Vec<Listing>) {
        let picked = self.cursor.map(|row| &self.rooms[row].code);
        let cursor = rooms.iter().position(|room| Some(&room.code) == picked);
        *self = Self { cursor, ..Self::new(rooms) };
    }

    pub(super) fn press(&mut self, press: &Press) -> Option<Request> {
        let press = press.plain();
        if is_back(&press) {
            return Some(Request::Return);
        }
        let row = pick(&mut self.cursor, self.rooms.len(), &press)?;
        Some(Request::JoinListed(self.rooms[row].code.clone()))
    }
}

impl Leaderboard {
    pub(super) fn press(&mut self, press: &Press) -> Option<Request> {
        match press.plain() {
            Press::Key(Key::Left | Key::Right | Key::Char('d')) => self.shows_today ^= true,
            Press::Row(tab) => self.shows_today = tab == 1,
            press => return closes_a_page(&press).then_some(Request::Return),
        }
        None
    }
}

/// For a screen that is only read.
pub(super) fn closes_a_page(press: &Press) -> bool {
    is_back(&press.plain()) || *press == Press::Key(Key::Enter)
}

fn is_back(press: &Press) -> bool {
    matches!(press, Press::Key(Key::Esc | Key::Char('q')))
}
