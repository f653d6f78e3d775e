//! Does what the game asks for.

use grudgeball_client::browser::reddit::reddit;
use grudgeball_client::browser::spawn;

use super::{App, api, storage};
use crate::game::{Camera, Cue, Effect, Message};
use crate::host::{self, Shared};
use crate::sound;
use crate::stage::{Stage, to_point};

impl App {
    pub(super) fn carry_out(self, effect: Effect) {
        match effect {
            Effect::Call(call) => spawn(async move {
                self.send(Message::Answer(Box::new(api::make(call).await)));
            }),
            Effect::Listen(board) => self.parts().channel.join(board),
            Effect::Save(save) => storage::save(save),
            Effect::Cue(cue) => _ = self.on_stage(|stage| show(stage, cue)),
            Effect::Camera(camera) => _ = self.on_stage(|stage| move_camera(stage, camera)),
            Effect::Play(sound) => sound::play(sound),
            Effect::FocusBoard => _ = self.on_stage(|stage| stage.viewport.focus()),
            Effect::Share(line, query) => spawn(async move {
                match host::share(&line, &query).await {
                    Shared::Sent => {}
                    Shared::Copied => self.tell("Copied. Paste it anywhere."),
                    Shared::Blocked => self.tell("Select the line below and copy it."),
                }
            }),
            Effect::CopyLink(code) => spawn(async move {
                self.tell(match host::copy(&host::device_link(&code)).await {
                    Shared::Blocked => "Select the link and copy it.",
                    Shared::Sent | Shared::Copied => "Copied.",
                });
            }),
            Effect::AskToComment(comment) => spawn(async move {
                match reddit() {
                    Some(reddit) if reddit.may_comment().await => {
                        self.send(Message::MayComment(comment));
                    }
                    _ => self.tell("Nothing was posted or joined: the game may not act for you."),
                }
            }),
            Effect::OpenDemo => host::open_demo(),
            Effect::LogIn => _ = reddit().inspect(|reddit| reddit.log_in()),
        }
    }

    fn tell(self, words: &'static str) {
        self.send(Message::Notice(words));
    }
}

fn show(stage: &mut Stage, cue: Cue) {
    match cue {
        Cue::Release(marble) => stage.cue_release(to_point(marble.position())),
        Cue::Physics(event, marble) => stage.cue(event, &marble),
        Cue::Plunge { floor, from } => {
            stage.cue_plunge(floor, from.map(|marble| to_point(marble.position())));
        }
        Cue::Plant(kind, cell) => stage.cue_plant(kind, cell),
        Cue::Arrival(kind, cell) => stage.cue_arrival(kind, cell),
        Cue::Landing(trail) => stage.cue_landing(&trail),
        Cue::ClearLandings => stage.clear_ghosts(),
    }
}

fn move_camera(stage: &mut Stage, camera: Camera) {
    let middle = |row| f64::from(row) + 0.5;
    match camera {
        Camera::GlideTo(row) => stage.viewport.glide_to(middle(row)),
        Camera::Reveal(row) => stage.viewport.reveal(middle(row)),
    }
}
