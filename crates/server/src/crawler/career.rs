//! What is stored of a player. It has a key of its own, so Grudgeball never has to read it.

use std::collections::VecDeque;

use grudgeball_core::crawler::wire::Progress;
use grudgeball_core::crawler::{Mode, Tape, Trail, rules};
use grudgeball_core::wire::RunId;
use grudgeball_platform::{Community, PlayerId};
use grudgeball_store::{Query, Transaction, Value, record};
use serde::{Deserialize, Serialize};

use super::ladders::LadderPlace;

/// The newest are remembered, so that deleting the player's data can find them.
const MAX_PASTED: usize = 500;
/// More requests than the longest run has floors.
const MAX_DONE: usize = 40;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Career {
    pub(super) progress: Progress,
    /// That of the saved tape.
    rules_version: u16,
    /// The latest requests that were carried out, oldest first.
    done: VecDeque<RequestKey>,
    /// The ladders that the player is on, the one last played last.
    pub(super) places: VecDeque<LadderPlace>,
    /// The ids of the threads that they pasted, oldest first.
    #[serde(default)]
    pub(super) pasted: VecDeque<String>,
    /// Those of the floors that the saved run has cleared, if it is ranked. They may become a ghost.
    #[serde(default)]
    pub(super) trails: Vec<Trail>,
}

/// Enough of a request to know it again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RequestKey {
    pub(super) run_id: RunId,
    /// The depth, the tape's ticks and whether the player gave up. None for the start of a run.
    pub(super) floor: Option<(u8, u32, bool)>,
}

impl Career {
    pub(super) fn key(id: &PlayerId) -> Value<Self> {
        Value::new(format!("gb:crawler:player:{id}"))
    }

    pub(super) fn of(id: &PlayerId) -> impl Query<Output = Self> + use<> {
        Self::key(id).map(|career| career.unwrap_or_default().under_present_rules())
    }

    fn under_present_rules(mut self) -> Self {
        if let Some(save) = &mut self.progress.save
            && self.rules_version != rules::VERSION
        {
            save.tape = Tape::default();
        }
        Self { rules_version: rules::VERSION, ..self }
    }

    pub(super) fn save(&self, community: &Community, tx: &mut Transaction, id: &PlayerId) {
        tx.set(&Self::key(id), self, community.policy().retention_s);
    }

    pub(super) fn note_pasted(&mut self, thread: &str) {
        if self.pasted.len() == MAX_PASTED {
            self.pasted.pop_front();
        }
        self.pasted.push_back(thread.to_owned());
    }

    /// What it takes in the store, with the player's places on ladders.
    pub(super) fn stored_bytes(&self) -> u64 {
        let places_bytes: u64 = self.places.iter().map(LadderPlace::stored_bytes).sum();
        record::encode(self).len() as u64 + places_bytes
    }

    pub(super) fn note_trail(&mut self, depth: u8, trail: Trail) {
        self.trails.resize(depth.into(), Trail::default());
        self.trails.push(trail);
    }

    /// Forgets the trails of a run that is over.
    pub(super) fn trim_trails(&mut self) {
        let ranked = self.progress.save.as_ref().filter(|save| save.run.mode == Mode::Ranked);
        self.trails.truncate(ranked.map_or(0, |save| save.run.depth.into()));
    }

    pub(super) fn has_done(&self, request_key: &RequestKey) -> bool {
        let is_start = request_key.floor.is_none();
        self.done.iter().any(|it| it == request_key || is_start && it.run_id == request_key.run_id)
    }

    pub(super) fn mark_done(&mut self, request_key: RequestKey) {
        if self.done.len() == MAX_DONE {
            self.done.pop_front();
        }
        self.done.push_back(request_key);
    }
}

#[cfg(test)]
mod tests {
    use grudgeball_core::crawler::Input;
    use serde_json::json;

    use super::*;
    use crate::crawler::thread::sample;

    #[test]
    fn a_tape_of_other_rules_is_dropped_and_its_run_is_kept() {
        let request =
            serde_json::from_value(json!({ "runId": "one", "thread": "cellar" })).unwrap();
        let mut progress = Progress::default();
        progress.start(&request, sample("cellar").unwrap().dungeon(), 1).unwrap();
        let fresh = progress.save.clone().unwrap();
        let mut game = fresh.resume();
        game.step(Input::default());
        progress.record(&game, false);
        assert_ne!(progress.save.as_ref(), Some(&fresh));

        let stored_by = |rules_version| {
            let career = Career { progress: progress.clone(), rules_version, ..Career::default() };
            career.under_present_rules().progress.save
        };
        assert_eq!(stored_by(rules::VERSION), progress.save);
        assert_eq!(stored_by(rules::VERSION + 1), Some(fresh));
    }
}
