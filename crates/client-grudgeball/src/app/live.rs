//! A board's `board_live` channel. It promises nothing: an event may be late, repeated or lost.

use std::cell::{Cell, RefCell};

use grudgeball_client::browser::reddit::reddit;
use grudgeball_core::grudgeball::BoardId;
use js_sys::Function;
use leptos::prelude::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{EventSource, MessageEvent};

use super::api;

const EVENT: &str = "board_live";
/// How often the stream is seen to. A browser itself retries a lost one, but not a refused one.
pub(super) const TENDING_MS: u32 = 5_000;

#[derive(Default)]
pub(super) struct Channel {
    listener: RefCell<Option<Function>>,
    board: Cell<Option<BoardId>>,
    /// With its address.
    stream: RefCell<Option<(EventSource, String)>>,
}

impl Channel {
    /// Calls `hear` with the JSON of each event, for as long as the page lives. A host with a
    /// channel of its own dispatches its events on the window.
    pub(super) fn listen(&self, hear: impl Fn(&str) + 'static) {
        let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            hear(&event.data().as_string().unwrap_or_default());
        });
        let listener: Function = listener.into_js_value().unchecked_into();
        let _ = window().add_event_listener_with_callback(EVENT, &listener);
        self.listener.replace(Some(listener));
    }

    /// Leaves any other board's channel.
    pub(super) fn join(&self, board: BoardId) {
        match (reddit(), board.index()) {
            (Some(reddit), 0) => reddit.relay(EVENT, EVENT),
            (Some(reddit), index) => reddit.relay(&format!("{EVENT}_{index}"), EVENT),
            (None, _) => {
                self.board.set(Some(board));
                self.tend();
            }
        }
    }

    /// A hidden tab lets go of its stream, since a browser has only six connections to a server.
    pub(super) fn tend(&self) {
        let wanted = self.board.get().filter(|_| !document().hidden()).map(api::live_path);
        let mut stream = self.stream.borrow_mut();
        let is_useless = |(source, path): &mut (EventSource, String)| {
            wanted.as_ref() != Some(path) || source.ready_state() == EventSource::CLOSED
        };
        if let Some((source, _)) = stream.take_if(is_useless) {
            source.close();
        }
        if stream.is_none()
            && let (Some(path), Some(listener)) = (wanted, &*self.listener.borrow())
            && let Ok(source) = EventSource::new(&path)
        {
            let _ = source.add_event_listener_with_callback(EVENT, listener);
            *stream = Some((source, path));
        }
    }
}
