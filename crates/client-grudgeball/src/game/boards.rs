//! Which of a day's boards is the player's.

use grudgeball_core::grudgeball::BoardId;
use grudgeball_core::grudgeball::wire::{Board, MeAnswer};

use super::{Call, Effect, Game};

impl Game {
    /// Whether the community is too large for one board, so that a board's name says something.
    pub(crate) fn has_many_boards(&self) -> bool {
        self.today.as_ref().is_some_and(|board| board.boards > 1)
    }

    /// Today's board, where there are others to tell it from.
    pub(super) fn board_among_many(&self) -> Option<BoardId> {
        self.today.as_ref().map(|board| board.id).filter(|_| self.has_many_boards())
    }

    /// Until a board is fixed, the one in hand is kept: a friend's, or the first that was dealt.
    pub(super) fn choose_board(&mut self, answer: &MeAnswer) {
        let is_kept = |board: &BoardId| !answer.board_is_fixed && board.day() == answer.board.day();
        self.board_id = self.board_id.filter(is_kept).or(Some(answer.board));
    }

    /// A friend's board or a visitor's, which the server would not choose by itself.
    pub(super) fn board_to_ask_for(&self) -> Option<BoardId> {
        let dealt = self.me.as_ref().map(|me| me.board);
        self.board_among_many().filter(|&board| Some(board) != dealt)
    }

    /// Whether the call that is on its way names the board that is thought to be the player's.
    pub(super) fn is_loading_own_board(&self) -> bool {
        matches!(self.errands.current_call(), Some(Call::Today(_))) && self.board_id.is_some()
    }

    /// Names a call's board. An earlier call in the line may have changed that, or the day.
    pub(super) fn address(&self, call: Call) -> Call {
        let tomorrow = self.day().map(|today| today.next());
        match call {
            Call::Today(_) => Call::Today(self.board_id),
            Call::Tomorrow(board) => Call::Tomorrow(board.filter(|it| Some(it.day()) == tomorrow)),
            call => call,
        }
    }

    /// Call this before `board` becomes today's.
    pub(super) fn tune_in(&mut self, board: &Board) {
        self.board_id = Some(board.id);
        if !self.is_demo() && self.today.as_ref().is_none_or(|today| today.id != board.id) {
            self.emit(Effect::Listen(board.id));
        }
    }
}
