//! What must outlast the page. Storage is a second chance: the game plays without it.

use grudgeball_client::browser::json;
use grudgeball_client::browser::storage::Slot;
use grudgeball_core::grudgeball::wire::ResultRequest;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::game::{OpenRun, PracticeBest, Save};

/// Another tab must not take over a marble in flight, until its own tab has closed.
const OPEN_RUN: Slot = Slot::Tab("grudgeball.open-run.1");
const LEFT_RUN: Slot = Slot::Device("grudgeball.left-run.1");
const UNSENT: Slot = Slot::Device("grudgeball.unsent.1");
const WARMED_UP: Slot = Slot::Device("grudgeball.warmed-up.1");
const PRACTICE: Slot = Slot::Device("grudgeball.practice.1");
/// Two days' marbles.
const MAX_UNSENT: usize = 6;

pub(super) fn take_open_run() -> Option<OpenRun> {
    let run = read(OPEN_RUN).or_else(|| read(LEFT_RUN));
    LEFT_RUN.clear();
    run
}

pub(super) fn unsent_results() -> Vec<ResultRequest> {
    read(UNSENT).unwrap_or_default()
}

pub(super) fn is_warmed_up() -> bool {
    WARMED_UP.get().is_some()
}

pub(super) fn practice_bests() -> Vec<PracticeBest> {
    read(PRACTICE).unwrap_or_default()
}

pub(super) fn save(save: Save) {
    match save {
        Save::OpenRun(Some(run)) => write(OPEN_RUN, &run),
        Save::OpenRun(None) => OPEN_RUN.clear(),
        Save::LeftRun(run) => write(LEFT_RUN, &run),
        Save::Result(result) => {
            let mut unsent = unsent_results();
            unsent.drain(..unsent.len().saturating_sub(MAX_UNSENT - 1));
            unsent.push(result);
            write(UNSENT, &unsent);
        }
        Save::ResultSent(run_id) => {
            let mut unsent = unsent_results();
            unsent.retain(|result| result.run_id != run_id);
            write(UNSENT, &unsent);
        }
        Save::WarmedUp => WARMED_UP.set("true"),
        Save::PracticeBests(bests) => write(PRACTICE, &bests),
        Save::ForgetAll => [OPEN_RUN, LEFT_RUN, UNSENT, PRACTICE].into_iter().for_each(Slot::clear),
    }
}

fn read<T: DeserializeOwned>(slot: Slot) -> Option<T> {
    json::read(&slot.get()?)
}

fn write(slot: Slot, value: &impl Serialize) {
    if let Some(text) = json::write(value) {
        slot.set(&text);
    }
}
