//! What the player is doing, with all that only that needs.

use std::sync::Arc;

use grudgeball_core::grudgeball::wire::{Board, DropRequest, Object, Placement, Replay};
use grudgeball_core::grudgeball::{Cell, Direction, Kind};

use super::{Ending, Game, Level, LowerFloor, OpenRun, Prey};
use crate::roll::Roll;

pub(crate) enum Mode {
    Loading,
    /// One of today's marbles is in hand.
    Aiming,
    /// A marble that got home is in hand again.
    Descending(LowerFloor),
    /// The server is dealing a spin.
    Releasing(OpenRun, Option<LowerFloor>),
    Playing(Box<Play>),
    Planting(Draft),
    /// The day's marbles or its stake are spent.
    Done {
        shows_tomorrow: bool,
    },
    TimeLapse(TimeLapse),
    /// A free marble is in hand, above a past board or for a try on today's.
    Practising(Arc<Board>),
}

/// A marble on its way down, or at its end.
pub(crate) struct Play {
    pub(crate) roll: Roll,
    pub(crate) board: Arc<Board>,
    pub(crate) purpose: Purpose,
    pub(crate) level: Level,
    pub(crate) progress: Progress,
    /// The floor that it falls on to, once it is home and that has loaded.
    pub(super) next_board: Option<Arc<Board>>,
    /// The tick of the death that a newcomer was last warned of, and the way out.
    pub(super) lesson: Option<(u16, Direction)>,
}

pub(crate) enum Purpose {
    /// One of the day's marbles.
    Marble(DropRequest),
    Practice,
    /// Another player's run, which cannot be nudged.
    Replay {
        player: String,
        /// The floors that are still to come.
        below: Vec<Replay>,
    },
}

pub(crate) enum Progress {
    Falling,
    /// Until the player goes on, or by itself at a time.
    Paused {
        until_ms: Option<f64>,
    },
    /// The end has the screen to itself.
    Landed {
        ending: Ending,
        until_ms: f64,
    },
    /// Its card is shown.
    Ended(Ending),
}

/// What a planter has picked so far.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    pub(crate) kind: Kind,
    /// Whether it is a trap that the house lends.
    pub(crate) is_lent: bool,
    pub(crate) blows_left: bool,
    /// The cell last pointed at, which need not be lit.
    pub(crate) cursor: Option<Cell>,
    pub(crate) name: String,
    /// A name that the player typed is not replaced when they pick another object.
    pub(super) is_name_typed: bool,
}

impl Draft {
    pub(crate) fn rot(&self) -> u8 {
        (self.kind == Kind::Fan && self.blows_left).into()
    }
}

pub(crate) struct TimeLapse {
    pub(super) ended: Arc<Board>,
    /// That board in one of its hours.
    pub(crate) shown: Arc<Board>,
    /// How long that hour has been shown, while the time-lapse plays.
    pub(crate) playing_s: Option<f64>,
}

/// The board on the stage.
#[derive(Clone)]
pub(crate) enum Scene {
    Board { board: Arc<Board>, floor: u8 },
    Tomorrow { placement: Arc<Placement>, with_heat: bool, prey: Option<Arc<Prey>> },
}

impl Game {
    pub(crate) fn scene(&self) -> Option<Scene> {
        match &self.tomorrow {
            Some(placement) if self.shows_tomorrow() => Some(Scene::Tomorrow {
                placement: placement.clone(),
                with_heat: self.draft().is_some(),
                prey: self.prey().cloned(),
            }),
            _ => {
                let board = self.board_in_view()?.clone();
                Some(Scene::Board { board, floor: self.level().floor })
            }
        }
    }

    /// The board whose figures the header gives. Tomorrow's has none yet, so there it is today's.
    pub(crate) fn board_in_view(&self) -> Option<&Arc<Board>> {
        match &self.mode {
            Mode::Playing(play) => Some(&play.board),
            Mode::TimeLapse(lapse) => Some(&lapse.shown),
            Mode::Practising(board) => Some(board),
            Mode::Descending(lower) | Mode::Releasing(_, Some(lower)) => Some(&lower.board),
            Mode::Loading
            | Mode::Aiming
            | Mode::Releasing(_, None)
            | Mode::Planting(_)
            | Mode::Done { .. } => self.today.as_ref(),
        }
    }

    pub(super) fn objects_in_view(&self) -> &[Object] {
        match &self.tomorrow {
            Some(placement) if self.shows_tomorrow() => &placement.objects,
            _ => self.board_in_view().map_or(&[], |board| &board.objects),
        }
    }

    /// What is drawn and does not stand: tomorrow's survivors, or the player's own objects whose
    /// hour has yet to come.
    pub(crate) fn faint_objects(&self) -> Vec<&Object> {
        match (&self.tomorrow, self.board_in_view()) {
            (Some(placement), _) if self.shows_tomorrow() => placement.survivors.iter().collect(),
            (_, Some(board)) => board.waiting.iter().filter(|it| self.has_planted(it)).collect(),
            _ => Vec::new(),
        }
    }

    /// Where the player's own objects stand on the board in view.
    pub(crate) fn own_cells(&self) -> Vec<Cell> {
        self.objects_in_view().iter().filter(|it| self.has_planted(it)).map(|it| it.cell).collect()
    }

    /// Every object that has a card.
    pub(super) fn readable_objects(&self) -> impl Iterator<Item = &Object> {
        self.objects_in_view().iter().chain(self.faint_objects())
    }

    pub(crate) fn inspected_object(&self) -> Option<&Object> {
        let cell = self.inspected?;
        self.readable_objects().find(|object| object.cell == cell)
    }

    /// Why an object is faint, if it is.
    pub(crate) fn absence(&self, object: &Object) -> Option<String> {
        self.faint_objects().contains(&object).then(|| match self.shows_tomorrow() {
            true => "Stays on from today, and gives way to a planting.".into(),
            false => {
                format!("Waiting. It goes live at {}.", self.todays_clock().at(object.release_hour))
            }
        })
    }

    /// Whether a marble is in hand, so that a lane can be picked.
    pub(crate) fn is_aiming(&self) -> bool {
        matches!(self.mode, Mode::Aiming | Mode::Descending(_) | Mode::Practising(_))
    }

    pub(crate) fn shows_tomorrow(&self) -> bool {
        matches!(self.mode, Mode::Planting(_) | Mode::Done { shows_tomorrow: true })
    }

    /// Whose run is being shown.
    pub(crate) fn watched(&self) -> Option<&str> {
        let Purpose::Replay { player, .. } = &self.play()?.purpose else { return None };
        Some(player)
    }

    pub(crate) fn play(&self) -> Option<&Play> {
        let Mode::Playing(play) = &self.mode else { return None };
        Some(play)
    }

    pub(crate) fn draft(&self) -> Option<&Draft> {
        let Mode::Planting(draft) = &self.mode else { return None };
        Some(draft)
    }

    pub(crate) fn time_lapse(&self) -> Option<&TimeLapse> {
        let Mode::TimeLapse(lapse) = &self.mode else { return None };
        Some(lapse)
    }
}
