//! Sample marbles, which show a planter what their object would do where it is.

use grudgeball_core::grudgeball::wire::Trail;
use grudgeball_core::grudgeball::{Column, Inputs, Piece, Run, Spin, rules};

use super::{Cue, Effect, Game};
use crate::stage::{centre, path};

const SAMPLE_GAP_MS: f64 = 900.0;
/// How many drops are tried in search of one that comes by.
const MAX_TRIES: usize = 12;

impl Game {
    pub(super) fn drop_sample(&mut self) {
        if self.now_ms < self.next_sample_ms || !self.is_visible || self.sheet.is_some() {
            return;
        }
        let (Some(draft), Some(tomorrow)) = (self.draft(), &self.tomorrow) else { return };
        let Some((cell, piece)) = self.chosen_spot().zip(Piece::new(draft.kind, draft.rot()))
        else {
            return;
        };
        let layout = tomorrow.layout().with(cell, piece);
        self.next_sample_ms = self.now_ms + SAMPLE_GAP_MS;
        let comes_by =
            |run: &Run| path(&run.polyline).iter().any(|it| it.distance(centre(cell)) < 1.0);
        let mut runs = (0..MAX_TRIES).map(|_| Run::replay(&layout, &self.any_drop()));
        if let Some(Run { polyline: points, outcome, .. }) = runs.find(comes_by) {
            self.emit(Effect::Cue(Cue::Landing(Trail { points, outcome })));
        }
    }

    /// Down any lane, with no nudges.
    pub(super) fn any_drop(&mut self) -> Inputs {
        let lane = Column::try_from(self.dice.below(rules::COLUMNS));
        Inputs::blind(lane.unwrap_or(Column::CENTRE), self.any_spin())
    }

    pub(super) fn any_spin(&mut self) -> Spin {
        Spin::dealt(self.dice.below(rules::SPINS))
    }
}
