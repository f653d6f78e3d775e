//! The refusals that several services give.

use grudgeball_core::grudgeball::Misfit;
use grudgeball_core::wire::Code;
use grudgeball_platform::Refusal;

pub(super) fn day_over() -> Refusal {
    Refusal::new(Code::DayOver, "A new day has begun. Load today's board, and try again.")
}

pub(super) fn unknown_board() -> Refusal {
    Refusal::new(Code::UnknownBoard, "There is no such board, or not yet. Load today's.")
}

pub(super) fn unknown_run() -> Refusal {
    Refusal::new(Code::UnknownRun, "The server knows no such run. Drop a marble first.")
}

pub(super) fn unknown_object() -> Refusal {
    Refusal::new(Code::UnknownObject, "There is no such object. Load the board, and pick again.")
}

pub(super) fn misfit(misfit: Misfit) -> Refusal {
    Refusal::new(misfit.into(), misfit.to_string())
}
