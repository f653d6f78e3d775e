//! A fixed number of locks, for any number of boards.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::BoardId;

const STRIPES: usize = 64;

/// One `T` for each board. Boards that share one take turns, so hold only one at a time.
pub(super) struct Stripes<T>([T; STRIPES]);

impl<T: Default> Default for Stripes<T> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| T::default()))
    }
}

impl<T> Stripes<T> {
    pub(super) fn of(&self, board: BoardId) -> &T {
        let position = board.day().since(Day::at(0)).unsigned_abs() as usize;
        &self.0[(position + usize::from(board.index())) % STRIPES]
    }
}
