//! What happens during a run: ticks, interactions, saves, and the way from one floor to the next.

use std::sync::Arc;

use grudgeball_core::crawler::wire::{FloorRequest, Ghost};
use grudgeball_core::crawler::{Action, Denial, Event, Game, Input, rules};
use leptos::prelude::*;

use super::{App, Identity, Screen, Sheet};
use crate::play::{Controls, Interaction, Key, Play};

/// How long the last moment of a floor stays on screen, and that of a run.
const FLOOR_END_S: f64 = 0.5;
const RUN_END_S: f64 = 1.3;

impl App {
    pub(super) fn show_floor(self, game: Game, ghost: Option<Ghost>) {
        let play = Play::new(game, self.run_thread.get_untracked(), ghost);
        self.gauges.show(play.hud());
        self.steer(Controls::forget_presses);
        self.play.set_value(Some(play));
        *self.revision.write() += 1;
    }

    /// Plays the ticks that fall in so much time.
    pub(super) fn advance(self, elapsed_s: f64) {
        let mut held = self.play.write_value();
        let Some(play) = held.as_mut() else { return };
        play.pass(elapsed_s, self.steer(|controls| controls.is_touched()));
        while play.take_tick() {
            self.step(play, self.steer(Controls::take));
        }
        self.gauges.show(play.hud());
        match play.game.result().cloned() {
            Some(run) if run.ending.is_none() && play.over_s >= FLOOR_END_S => {
                let ghost = play.ghost.take();
                drop(held);
                self.show_floor(Game::new(run), ghost);
                self.reread_run_thread();
            }
            Some(run) if play.over_s >= RUN_END_S => self.screen.set(Screen::Over(Arc::new(run))),
            _ => {}
        }
    }

    fn step(self, play: &mut Play, input: Input) {
        play.step(input);
        let is_saved = play.game.events().contains(&Event::Saved) && play.game.is_on_stairs();
        if is_saved || play.game.result().is_some() {
            self.record(&play.game, false);
        }
    }

    fn record(self, game: &Game, give_up: bool) {
        let mut progress = self.progress.write();
        let Some(save) = &progress.save else { return };
        if self.identity.get_untracked() != Identity::Guest {
            let request = FloorRequest {
                run_id: save.run_id.clone(),
                depth: game.run().depth,
                tape: game.tape().clone(),
                give_up,
                rules_version: Some(rules::VERSION),
            };
            self.post(&request, !give_up && game.result().is_none());
        }
        progress.record(game, give_up);
    }

    /// Does something in the bag or the shop, which takes one tick.
    pub(crate) fn act_at_once(self, action: Action) {
        let mut held = self.play.write_value();
        let Some(play) = held.as_mut().filter(|play| play.game.result().is_none()) else { return };
        self.step(play, Input { action: Some(action), ..Input::default() });
        self.gauges.show(play.hud());
        self.notice.set(play.game.events().iter().find_map(|event| match event {
            Event::Denied(denial) => Some(denial.to_string()),
            _ => None,
        }));
        *self.revision.write() += 1;
    }

    /// Takes a boon, if the offer is ready for a press.
    pub(crate) fn choose_boon(self, index: u8) {
        if self.gauges.offer.read_untracked().as_ref().is_some_and(|offer| offer.is_ready) {
            self.steer(Controls::forget_presses);
            self.act_at_once(Action::Choose(index));
        }
    }

    /// Ends the run where it stands. Its gold goes to the Vault.
    pub(super) fn give_up(self) {
        let held = self.play.read_value();
        let Some(Play { game, .. }) = held.as_ref() else { return };
        if game.result().is_none() {
            self.record(game, true);
            let mut run = game.run().clone();
            run.tally.ticks += game.tape().ticks();
            self.screen.set(Screen::Over(Arc::new(run)));
        }
        self.close();
    }

    pub(crate) fn press(self, key: Key) {
        let has_chord = self.chord().is_some();
        self.steer(|controls| controls.press(key, has_chord));
    }

    /// E, with or without Shift.
    pub(crate) fn interact(self) {
        if self.chord().is_some_and(|action| self.steer(|controls| controls.chord(action))) {
            return;
        }
        let is_at_merchant =
            self.gauges.interactions.read_untracked().contains(&Interaction::Trade);
        self.perform(if is_at_merchant { Interaction::Trade } else { Interaction::Open });
    }

    /// What Shift with E would do now.
    fn chord(self) -> Option<Action> {
        let interactions = self.gauges.interactions.read_untracked();
        interactions
            .iter()
            .filter_map(|&interaction| action(interaction))
            .find(|&it| it != Action::Interact)
    }

    pub(crate) fn perform(self, interaction: Interaction) {
        match action(interaction) {
            Some(action) => self.steer(|controls| controls.act(action)),
            None => self.trade(),
        }
    }

    pub(crate) fn trade(self) {
        let mut held = self.play.write_value();
        let Some(play) = held.as_mut() else { return };
        if play.game.floor().merchant.is_some() {
            self.open(Sheet::Shop);
        } else {
            play.deny(Denial::NoMerchant);
        }
    }
}

/// None for an interaction that the page does by itself.
fn action(interaction: Interaction) -> Option<Action> {
    match interaction {
        Interaction::Descend | Interaction::Open | Interaction::Drink => Some(Action::Interact),
        Interaction::Refuse => Some(Action::Refuse),
        Interaction::ShadowStep => Some(Action::ShadowStep),
        Interaction::Trade => None,
    }
}
