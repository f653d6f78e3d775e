//! What Reddit can do for a player: membership, flair and reminders.

use grudgeball_core::grudgeball::wire::PerksRequest;

use super::{Call, Change, Effect, Game, Goal, Host};

impl Game {
    pub(super) fn look_for_perks(&mut self) {
        if self.host == Host::Reddit {
            self.errands.push(Goal::Quiet, vec![Call::Perks]);
        }
    }

    /// Joining is done as the player, so Reddit asks them first.
    pub(super) fn ask_for_perk(&mut self, request: PerksRequest) {
        if request.join {
            self.emit(Effect::AskToComment(Change::Perks(request)));
        } else {
            self.change_perk(request);
        }
    }

    pub(super) fn change_perk(&mut self, request: PerksRequest) {
        let words = match request {
            PerksRequest { join: true, .. } => "You have joined the subreddit.",
            PerksRequest { flair: Some(true), .. } => "Your flair now shows your record.",
            PerksRequest { flair: Some(false), .. } => "That flair is off.",
            PerksRequest { reminders: Some(true), .. } => "Reddit will tell you of each new board.",
            PerksRequest { .. } => "No more reminders.",
        };
        self.errands
            .push(Goal::Confirm(words), vec![Call::Change(Change::Perks(request)), Call::Perks]);
    }
}
