//! One connection: keys in, frames out.

use std::sync::Arc;
use std::time::Duration;

use grudgeball_platform::limits::Allowance;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};

use crate::hub::{Arrival, Hub, Online};
use crate::link::{self, Channels, Controls, Farewell, Frame, Input, Output};
use crate::player::{Player, Press, Targets};
use crate::terminal::display::{Display, Window};
use crate::terminal::keyboard::{Key, Keyboard};
use crate::{door, limits, screens, wake_at};

/// Each resize costs a whole frame, so a stream of them is read no faster than this.
const RESIZE_PAUSE: Duration = Duration::from_millis(15);

struct Session {
    player: Player,
    display: Display,
    keyboard: Keyboard,
    targets: Targets,
    keys: Allowance<()>,
    input_bytes: usize,
    last_input: Instant,
    last_key: Instant,
    controls: Controls,
    is_stale: bool,
    /// When a countdown on the screen next moves.
    redraw_at: Option<Instant>,
}

/// Starts a session. Past a limit, all that it says is which.
pub(crate) fn start(hub: &Arc<Hub>, arrival: Arrival) -> (mpsc::Sender<Input>, Output) {
    let place = hub.quotas.admit_player(arrival.payer);
    let share = hub.shares.of(arrival.payer);
    let hub = hub.clone();
    link::spawn(|channels| {
        share.run(async move {
            let _place = match place {
                Ok(place) => place,
                Err(farewell) => return farewell,
            };
            let identity = arrival.identity.clone().unwrap_or_else(|| hub.records.guest());
            let settings = hub.records.community().settings();
            if let Err(farewell) = door::admit(&hub.records, &identity, &arrival, &settings).await {
                return farewell;
            }
            let online = hub.sign_in(identity.clone());
            tokio::select! {
                farewell = run(hub.clone(), online, arrival, channels) => farewell,
                farewell = door::until_shut(&hub.records, &identity, &settings) => farewell,
            }
        })
    })
}

async fn run(hub: Arc<Hub>, mut online: Online, arrival: Arrival, channels: Channels) -> Farewell {
    let mut stopping = hub.stopping();
    let play = async {
        let window = arrival.window;
        let identity = online.identity.clone();
        let player = Player::arrive(hub.clone(), identity, online.connection, arrival).await?;
        let keys = hub.records.limits().allowance(limits::KEYS);
        Session::new(player, window, keys).run(channels).await
    };
    tokio::select! {
        ended = play => ended.err().unwrap_or(Farewell::Quit),
        _ = &mut online.replaced => Farewell::Displaced,
        () = stopping.begun() => Farewell::Stopping,
    }
}

impl Session {
    fn new(player: Player, window: Window, keys: Allowance<()>) -> Self {
        Self {
            player,
            display: Display::new(window),
            keyboard: Keyboard::default(),
            targets: Targets::default(),
            keys,
            input_bytes: 0,
            last_input: Instant::now(),
            last_key: Instant::now(),
            controls: Controls::default(),
            is_stale: true,
            redraw_at: None,
        }
    }

    /// Ends with `Ok` when the client is gone.
    async fn run(mut self, Channels { mut input, frames }: Channels) -> Result<(), Farewell> {
        loop {
            let give_up_at = self.keyboard.patience().map(|patience| self.last_input + patience);
            tokio::select! {
                biased;
                permit = frames.reserve(), if self.is_stale => {
                    let Ok(permit) = permit else { return Ok(()) };
                    if let Some(frame) = self.draw() {
                        permit.send(frame);
                    }
                }
                () = self.player.changed() => {
                    self.is_stale = true;
                    self.player.leave_if_expelled().await?;
                }
                next = input.recv() => match next {
                    Some(Input::Bytes(bytes)) => self.read(&bytes).await?,
                    Some(Input::Resize(window)) => {
                        self.display.reset(window);
                        self.is_stale = true;
                        sleep(RESIZE_PAUSE).await;
                    }
                    None => return Ok(()),
                },
                () = wake_at(give_up_at) => {
                    if let Some(key) = self.keyboard.give_up() {
                        self.press(key).await?;
                    }
                }
                () = wake_at(self.redraw_at) => {
                    self.is_stale = true;
                    self.redraw_at = None;
                }
                () = sleep_until(self.last_key + limits::IDLE) => return Err(Farewell::Idle),
            }
        }
    }

    async fn read(&mut self, bytes: &[u8]) -> Result<(), Farewell> {
        self.input_bytes += bytes.len();
        if self.input_bytes > limits::INPUT_BYTES {
            return Err(Farewell::Flood);
        }
        self.last_input = Instant::now();
        let mut keys = Vec::new();
        self.keyboard.read(bytes, |key| {
            if key == Key::Interrupt || self.keys.spend(&(), 1).is_ok() {
                keys.push(key);
            }
        });
        for key in keys {
            self.press(key).await?;
        }
        Ok(())
    }

    async fn press(&mut self, key: Key) -> Result<(), Farewell> {
        self.is_stale = true;
        self.last_key = Instant::now();
        match key {
            Key::Interrupt => return Err(Farewell::Quit),
            Key::Redraw => self.display.reset(self.display.window()),
            _ if !self.display.window().fits() => {}
            Key::Tap(at) => {
                let on_canvas = self.display.window().on_canvas(at);
                if let Some(press) = on_canvas.and_then(|at| self.targets.tap(at)) {
                    self.player.press(press).await?;
                }
            }
            key => self.player.press(Press::Key(key)).await?,
        }
        Ok(())
    }

    /// `None` if the terminal already shows it.
    fn draw(&mut self) -> Option<Frame> {
        let mut drawn = screens::Drawn::default();
        let fits = self.display.window().fits();
        let ansi = self.display.frame(|canvas| match fits {
            true => drawn = screens::draw(&mut self.player, canvas, &mut self.targets),
            false => screens::ask_to_grow(canvas),
        });
        self.is_stale = false;
        self.redraw_at = drawn.moves_at;
        let controls = (drawn.controls != self.controls).then(|| drawn.controls.clone());
        self.controls = drawn.controls;
        (!ansi.is_empty() || controls.is_some()).then_some(Frame { ansi, controls })
    }
}
