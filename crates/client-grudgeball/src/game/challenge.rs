//! A run that came by a friend's link. It is shown once, and then its ghost can be raced.

use grudgeball_core::grudgeball::wire::Replay;
use grudgeball_core::grudgeball::{BoardId, Flight};

use super::{Game, Level, Play, Purpose, WayBack};
use crate::stage::brush::Point;
use crate::stage::to_point;

pub(crate) struct Ghost {
    board: BoardId,
    /// On its first floor.
    pub(crate) score: u32,
    /// Where it was at each tick.
    pub(crate) way: Vec<Point>,
}

impl Ghost {
    fn of(Play { roll, board, .. }: &Play) -> Self {
        let mut flight = Flight::new(board.layout(), roll.flight().inputs().clone());
        let mut way = vec![to_point(flight.marble().position())];
        while flight.marble().outcome().is_none() {
            flight.step();
            way.push(to_point(flight.marble().position()));
        }
        Self { board: board.id, score: flight.finish().score(board.cruelty), way }
    }

    /// It stays where it ended.
    pub(crate) fn position(&self, tick: f64) -> Point {
        let at = |tick: usize| self.way[tick.min(self.way.len() - 1)];
        at(tick as usize).toward(at(tick as usize + 1), tick.fract())
    }
}

impl Game {
    /// While its board is in view.
    pub(crate) fn ghost(&self) -> Option<&Ghost> {
        let board = self.board_in_view().filter(|_| self.watched().is_none())?;
        self.ghost.as_ref().filter(|ghost| ghost.board == board.id)
    }

    pub(crate) fn is_challenged(&self) -> bool {
        self.watched().is_some() && self.way_back == WayBack::Challenge
    }

    /// Whether a marble is to be had on the board of the run that is being watched.
    pub(crate) fn can_race(&self) -> bool {
        let Some((play, today)) = self.play().zip(self.today.as_ref()) else { return false };
        play.board.day < today.day || (play.board.id == today.id && self.marbles_left > 0)
    }

    pub(super) fn show_challenge(&mut self, run: Replay) {
        self.way_back = WayBack::Challenge;
        let purpose = Purpose::Replay { player: "your friend".into(), below: Vec::new() };
        self.start_run(run, purpose, Level::TOP);
    }

    /// A race on today's board takes today's marbles. One on a past board is free.
    pub(super) fn accept_challenge(&mut self) {
        let Some(play) = self.play() else { return };
        let board = play.board.clone();
        self.ghost = Some(Ghost::of(play));
        if Some(board.day) < self.day() { self.practise_on(board) } else { self.show_today() }
    }
}
