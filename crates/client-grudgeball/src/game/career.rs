//! What the player's days add up to, and what today's is worth.

use grudgeball_core::grudgeball::wire::MuteRequest;

use super::{Call, Change, Game, Goal, Sheet};

impl Game {
    /// What today's medal is earned against. A player's first run fixes theirs.
    pub(crate) fn par(&self) -> Option<u32> {
        let today = self.today.as_ref()?;
        let mut played = self.career.iter().flat_map(|career| &career.calendar);
        Some(played.find(|it| it.day == today.day).map_or(today.par, |it| it.par))
    }

    pub(super) fn open_career(&mut self) {
        self.open_sheet(Sheet::Player { link_code: None });
        if self.me.is_some() {
            self.errands.push(Goal::FillSheet, vec![Call::Career, Call::Feuds]);
            self.look_for_perks();
        }
    }

    pub(super) fn mute(&mut self, request: MuteRequest) {
        let words = match request.muted {
            true => "Muted. Neither of you sees the other's runs, graves or lanes.",
            false => "The feud is on again.",
        };
        self.change_privacy(words, Change::Mute(request));
    }

    pub(super) fn toggle_unnamed(&mut self) {
        let is_unnamed = !self.career.as_ref().is_some_and(|career| career.unnamed);
        let words = match is_unnamed {
            true => "Nobody now sees you as a victim, a grave or a rival.",
            false => "You are named as a victim again.",
        };
        self.change_privacy(words, Change::Unnamed(is_unnamed));
    }

    fn change_privacy(&mut self, words: &'static str, change: Change) {
        let mut calls = vec![Call::Change(change), Call::Career, Call::Feuds, Call::Reports];
        calls.extend(self.today.as_ref().map(|today| Call::Graves(today.id)));
        self.errands.push(Goal::Confirm(words), calls);
    }
}
