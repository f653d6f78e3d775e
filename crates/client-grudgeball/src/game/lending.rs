//! The traps that the house lends to a planter while their board would be thin.

use grudgeball_core::grudgeball::Kind;
use grudgeball_core::wire::{Code, Rejection};

use super::{Call, Camera, Draft, Effect, Game, Goal, Mode};
use crate::look;

/// The suggested cell is within this many rows of the player's own object, so both are in sight.
const NEARBY_ROWS: u8 = 3;

impl Draft {
    /// What the palette offers.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        let is_lent = self.is_lent;
        Kind::all().filter(move |kind| !is_lent || matches!(kind, Kind::Spike | Kind::Crusher))
    }
}

impl Game {
    /// How many of the house's traps the player can place now.
    pub(crate) fn loans_left(&self) -> u8 {
        self.me.as_ref().filter(|me| me.staked).map_or(0, |me| me.lent)
    }

    pub(crate) fn is_lending(&self) -> bool {
        self.draft().is_some_and(|draft| draft.is_lent)
    }

    /// Opens the palette with a busy cell already picked, so that one press is enough.
    pub(super) fn offer_loan(&mut self) {
        self.enter(Mode::Planting(Draft::new(Kind::Spike, true)));
        let row = self.stake().map_or(0, |stake| stake.cell.row());
        let own = self.own_cells();
        let cursor = self.lit_cells().into_iter().max_by_key(|&cell| {
            // In one lane, the upper of two objects would take the lower one's marbles.
            let has_own_lane = own.iter().all(|own| own.column() != cell.column());
            (has_own_lane, cell.row().abs_diff(row) <= NEARBY_ROWS, self.traffic_percent(cell))
        });
        self.edit_draft(|draft| draft.cursor = cursor);
        self.emit(Effect::Camera(Camera::GlideTo(cursor.map_or(row, |cell| cell.row()))));
        let place = cursor.map_or_else(String::new, |it| format!(" {}.", look::place(it)));
        let loan = look::loan(self.loans_left());
        self.announce(format!("{loan}.{place} Enter places one, and Escape skips."));
    }

    /// After a lost answer, the request that was sent again is refused. The count tells.
    pub(super) fn bear_refused_loan(&mut self, Rejection { code, message }: Rejection) {
        let excuse = match code {
            Code::NoLoan => "The house has no more traps to lend.".into(),
            _ => message,
        };
        let goal = Goal::CheckLoan { left_before: self.loans_left(), excuse };
        self.errands.push(goal, vec![Call::TODAY, Call::TOMORROW]);
    }

    pub(super) fn check_loan(&mut self, left_before: u8, excuse: String) {
        if self.loans_left() + 1 == left_before {
            return self.show_stake();
        }
        self.notify(excuse);
        self.follow_other_tabs();
    }
}
