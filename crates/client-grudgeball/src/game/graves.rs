//! Where the players of today's board have died.

use grudgeball_core::grudgeball::BoardId;
use grudgeball_core::grudgeball::wire::Grave;

use super::{Call, Game, Goal, Host};

#[derive(Default)]
pub(super) struct Graveyard {
    /// The board that was last asked about, and how many marbles it had seen.
    asked: Option<(BoardId, u64)>,
    loaded: Option<(BoardId, Vec<Grave>)>,
}

impl Game {
    /// Those of the board in view, newest first.
    pub(crate) fn graves(&self) -> &[Grave] {
        let shown = self.board_in_view().filter(|_| !self.shows_tomorrow()).map(|board| board.id);
        match &self.graveyard.loaded {
            Some((board, graves)) if Some(*board) == shown => graves,
            _ => &[],
        }
    }

    /// Asks only if a marble has fallen since it last did.
    pub(super) fn look_for_graves(&mut self) {
        let Some(today) = self.today.as_ref().filter(|today| today.drops > 0) else { return };
        let state = (today.id, today.drops);
        if self.host != Host::RedditVisitor && self.graveyard.asked.replace(state) != Some(state) {
            self.errands.push(Goal::Quiet, vec![Call::Graves(state.0)]);
        }
    }

    pub(super) fn set_graves(&mut self, board: BoardId, graves: Vec<Grave>) {
        self.graveyard.loaded = Some((board, graves));
    }
}
