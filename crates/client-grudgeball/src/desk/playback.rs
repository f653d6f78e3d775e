//! A run shown again on the game's own stage.

use std::sync::Arc;

use grudgeball_client::browser::time::each_frame;
use grudgeball_core::grudgeball::wire::Board;
use grudgeball_core::grudgeball::{Flight, Inputs, Outcome, Run};
use leptos::prelude::*;

use super::Desk;
use crate::look;
use crate::roll::Roll;
use crate::stage::{Scenery, Stage};

#[derive(Clone)]
pub(crate) struct Playback {
    pub(crate) player: String,
    pub(super) board: Arc<Board>,
    pub(super) inputs: Inputs,
}

impl Playback {
    /// What the player did.
    pub(crate) fn moves(&self) -> String {
        let nudges = look::nudges(self.inputs.nudges.as_slice().len());
        format!("Lane {}, {nudges}.", self.inputs.aim_col.get() + 1)
    }

    fn ending(&self, run: &Run) -> String {
        let killer = self.board.objects.iter().find(|object| Some(object.cell) == run.killer);
        let how = match (killer, run.outcome) {
            (Some(killer), _) => format!("Killed by “{}”", look::name(killer)),
            (None, Outcome::Goal) => "Goal".into(),
            (None, _) => "Stuck".into(),
        };
        format!("{how} in row {}: {} points.", run.depth, run.score(self.board.cruelty))
    }
}

/// Plays the desk's playback from the start each time that it is set. `ending` is told how it ends.
pub(crate) fn play_back(desk: Desk, mut stage: Stage, ending: RwSignal<String>) {
    let must_restart = StoredValue::new(false);
    Effect::new(move || {
        desk.playback.track();
        must_restart.set_value(true);
        ending.set(String::new());
    });
    let mut playing = None;
    each_frame(move |elapsed_s| {
        if must_restart.try_update_value(std::mem::take).unwrap_or(false) {
            playing = desk.playback.get_untracked().map(|playback| {
                stage.show(Scenery::new(&playback.board, 1));
                let flight = Flight::new(playback.board.layout(), playback.inputs.clone());
                (Roll::new(flight), playback)
            });
        }
        let Some((roll, playback)) = &mut playing else { return };
        if !roll.is_over() {
            roll.advance(elapsed_s, |event, marble| stage.cue(event, marble));
            if roll.is_over() {
                ending.set(playback.ending(roll.fate()));
            }
        }
        stage.frame(elapsed_s, &roll.moment(!roll.is_over()));
    });
}
