//! Runs the game in a browser: it brings the game its messages, and carries out its effects.

mod api;
mod effects;
mod live;
mod painter;
mod storage;

use std::cell::RefCell;

use grudgeball_client::browser::time::{each_frame, now_ms, sleep};
use grudgeball_client::browser::{self, json, random_bits};
use leptos::prelude::*;

use self::live::{Channel, TENDING_MS};
use self::painter::Painter;
use crate::game::{Action, Game, Message, Setup, StandIn};
use crate::host;
use crate::stage::Stage;

const TICK_MS: u32 = 100;
const POLL_MS: u32 = 30_000;

struct Parts {
    game: RefCell<Game>,
    painter: RefCell<Option<Painter>>,
    channel: Channel,
    /// Tells the views that the game may have changed.
    changed: Trigger,
}

/// A handle that any closure can copy.
#[derive(Clone, Copy)]
pub(crate) struct App(StoredValue<&'static Parts, LocalStorage>);

impl App {
    pub(crate) fn start(stand_in: Option<StandIn>) -> Self {
        let game = Game::new(Setup {
            host: host::detect(),
            seed: random_bits(),
            stand_in,
            zone_minutes: host::zone_minutes(),
            friends_board: host::friends_board(),
            shared_run: host::take_shared_run(),
            is_warmed_up: storage::is_warmed_up(),
            practice_bests: storage::practice_bests(),
            open_run: storage::take_open_run(),
            unsent_results: storage::unsent_results(),
        });
        let parts = Parts {
            game: game.into(),
            painter: None.into(),
            channel: Channel::default(),
            changed: Trigger::new(),
        };
        // There is one game, and it lasts as long as the page.
        let app = Self(StoredValue::new_local(Box::leak(Box::new(parts))));
        app.parts().channel.listen(move |event| {
            if let Some(news) = json::read(event) {
                app.send(Message::Live(news));
            }
        });
        // Word that the page is visible would have the board loaded a second time.
        app.send(if document().hidden() { Message::Visible(false) } else { Message::Tick });
        app.look_for_link();
        app.repeat(TICK_MS, |app| app.send(Message::Tick));
        app.repeat(POLL_MS, |app| app.send(Message::Poll));
        app.repeat(TENDING_MS, |app| app.parts().channel.tend());
        app
    }

    /// A view that reads the game through this is drawn again when that changes.
    pub(crate) fn read<T>(self, read: impl FnOnce(&Game) -> T) -> T {
        let parts = self.parts();
        parts.changed.track();
        read(&parts.game.borrow())
    }

    pub(crate) fn act(self, action: Action) {
        self.send(Message::Player(action));
    }

    pub(crate) fn send(self, message: Message) {
        self.update(message);
        self.parts().changed.notify();
    }

    pub(crate) fn look_for_link(self) {
        if let Some(code) = host::take_link_code() {
            self.send(Message::LinkOpened(code));
        }
    }

    pub(crate) fn play_on(self, stage: Stage) {
        self.parts().painter.replace(Some(Painter::new(stage)));
        each_frame(move |elapsed_s| self.show_frame(elapsed_s));
    }

    /// Does nothing until there is a stage.
    pub(crate) fn on_stage<T>(self, act: impl FnOnce(&mut Stage) -> T) -> Option<T> {
        self.parts().painter.borrow_mut().as_mut().map(|painter| act(&mut painter.stage))
    }

    /// The views are left alone on most frames. What else a frame changes waits for the next tick.
    fn show_frame(self, elapsed_s: f64) {
        let Parts { game, painter, changed, .. } = self.parts();
        let depth = || game.borrow().play().map(|play| play.roll.flight().marble().depth());
        let depth_before = depth();
        self.update(Message::Frame { elapsed_s });
        if depth() != depth_before {
            changed.notify();
        }
        if let Some(painter) = painter.borrow_mut().as_mut() {
            painter.paint(&game.borrow(), elapsed_s);
        }
    }

    fn update(self, message: Message) {
        let effects = self.parts().game.borrow_mut().update(now_ms(), message);
        effects.into_iter().for_each(|effect| self.carry_out(effect));
    }

    fn repeat(self, every_ms: u32, chore: fn(Self)) {
        browser::spawn(async move {
            loop {
                sleep(every_ms).await;
                chore(self);
            }
        });
    }

    fn parts(self) -> &'static Parts {
        self.0.get_value()
    }
}
