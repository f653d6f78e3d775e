use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grudgeball_platform::Games;
use grudgeball_platform::limits::Network;
use grudgeball_platform::self_host::SelfHost;
use grudgeball_store::clock::{Clock, Stopwatch};
use grudgeball_store::{Content, Fault, FaultyStore, MemoryStore};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};

use crate::hub::{Arrival, Hub, Ticket};
use crate::invitation::{self, Directions};
use crate::limits::Capacity;
use crate::link::{Controls, Farewell, Input, Output};
use crate::records::{CatacombsGame, Identity, Records};
use crate::session;
use crate::terminal::display::Window;

pub(super) const SECOND: Duration = Duration::from_secs(1);
/// Longer than the pause after a resize.
const QUIET: Duration = Duration::from_millis(20);
const MAX_MOVES: usize = 3_000;

/// The address that tests connect from, unless they name another.
pub(super) fn school() -> Network {
    IpAddr::from([192, 0, 2, 1]).into()
}

pub(super) fn elsewhere() -> Network {
    IpAddr::from([192, 0, 2, 2]).into()
}

/// Follows tokio's time, which these tests steer.
struct PausedClock(Instant);

impl Clock for PausedClock {
    fn now_ms(&self) -> i64 {
        self.0.elapsed().as_millis().try_into().unwrap()
    }

    fn stopwatch(&self) -> Stopwatch {
        Stopwatch { id: 1, ms: self.now_ms() }
    }
}

pub(super) struct Server {
    pub(super) host: SelfHost,
    pub(super) store: Arc<MemoryStore>,
    pub(super) hub: Arc<Hub>,
    records: Records,
    clock: Arc<PausedClock>,
    is_store_down: Arc<AtomicBool>,
}

impl Server {
    pub(super) async fn start() -> Self {
        Self::with(Capacity::default()).await
    }

    pub(super) async fn with(capacity: Capacity) -> Self {
        let clock = Arc::new(PausedClock(Instant::now()));
        let store = Arc::new(MemoryStore::new(clock.clone()));
        let is_store_down = Arc::<AtomicBool>::default();
        let is_down = is_store_down.clone();
        let faulty = FaultyStore::new(store.clone(), move |_| {
            if is_down.load(Ordering::Relaxed) { Fault::FailBefore } else { Fault::Proceed }
        });
        let host = SelfHost::open_seeded(
            Arc::new(faulty),
            clock.clone(),
            vec![Box::new(CatacombsGame)],
            None,
            [7; 32],
        )
        .await
        .unwrap();
        let records = Records::new(host.clone());
        let hub = Hub::new(records.clone(), capacity);
        Self { host, store, hub, records, clock, is_store_down }
    }

    /// Another server on the same store.
    pub(super) async fn sibling(&self) -> SelfHost {
        let games: Games = vec![Box::new(CatacombsGame)];
        let host =
            SelfHost::open_seeded(self.store.clone(), self.clock.clone(), games, None, [8; 32]);
        host.await.unwrap()
    }

    /// The keys in whose name or content some text is found.
    pub(super) fn keys_holding(&self, text: &str) -> Vec<String> {
        // Stored bytes print as a list of numbers.
        let bytes = format!("{:?}", text.as_bytes());
        let holds = |dump: String| dump.contains(text) || dump.contains(&bytes[1..bytes.len() - 1]);
        let stored = self.store.dump().into_iter();
        stored.filter(|(key, it)| holds(format!("{key} {:?}", it.content))).map(|it| it.0).collect()
    }

    /// Keys, fields and values.
    pub(super) fn stored_bytes(&self) -> usize {
        let size = |content: Content| match content {
            Content::String(value) => value.len(),
            Content::Hash(fields) => {
                fields.iter().map(|(name, value)| name.len() + value.len()).sum()
            }
            Content::Sorted(members) => members.iter().map(|(member, _)| member.len() + 8).sum(),
        };
        self.store.dump().into_iter().map(|(key, dumped)| key.len() + size(dumped.content)).sum()
    }

    pub(super) async fn restart(&mut self) {
        self.hub.stop().await;
        self.hub = Hub::new(self.records.clone(), self.hub.capacity);
    }

    pub(super) fn set_store_down(&self, is_down: bool) {
        self.is_store_down.store(is_down, Ordering::Relaxed);
    }

    /// Connects with an SSH key, or without.
    pub(super) async fn connect(&self, key: Option<&str>) -> Terminal {
        self.connect_from(school(), key).await
    }

    pub(super) async fn connect_from(&self, network: Network, key: Option<&str>) -> Terminal {
        self.connect_as("somebody", network, key).await
    }

    /// Connects by the `ssh` line of an invitation.
    pub(super) async fn invited(&self, code: &str, key: Option<&str>) -> Terminal {
        self.connect_as(&format!("room-{code}"), school(), key).await
    }

    pub(super) async fn connect_as(
        &self,
        user: &str,
        network: Network,
        key: Option<&str>,
    ) -> Terminal {
        let (room, user) = invitation::room_in_user(user);
        let arrival = Arrival {
            payer: Some(network),
            identity: key.map(Identity::ssh_key),
            window: Window::new(80, 24),
            is_new: false,
            ticket: Ticket::UserName(user.to_owned()),
            room,
            directions: Directions::new("https://games.test", Some(2222)),
        };
        let (input, output) = session::start(&self.hub, arrival);
        let emulator = vt100::Parser::new(24, 80, 0);
        let controls = Controls::default();
        let mut terminal =
            Terminal { input, output, emulator, controls, received: String::new(), farewell: None };
        terminal.look().await;
        terminal
    }

    /// In the lobby, with a key of their own.
    pub(super) async fn player(&self, name: &str) -> Terminal {
        let mut terminal = self.connect(Some(name)).await;
        terminal.press(&format!("{name}\r")).await.shows("Lobby");
        terminal
    }

    /// In the lobby, with no key.
    pub(super) async fn guest(&self, name: &str) -> Terminal {
        let mut terminal = self.connect(None).await;
        terminal.press(&format!("{name}\r")).await.shows("Lobby");
        terminal
    }

    /// Ada and Bob on the first floor.
    pub(super) async fn pair(&self) -> (Terminal, Terminal) {
        let mut ada = self.player("Ada").await;
        let mut bob = self.player("Bob").await;
        let code = ada.press("h").await.code();
        bob.press(&format!("j{code}\r\r")).await.shows("ready");
        ada.press("\r").await.shows("Floor 1/20");
        (ada, bob)
    }
}

pub(super) struct Terminal {
    input: mpsc::Sender<Input>,
    output: Output,
    emulator: vt100::Parser,
    controls: Controls,
    pub(super) received: String,
    pub(super) farewell: Option<Farewell>,
}

impl Terminal {
    /// Takes frames until they stop. Between two calls the client is stalled.
    pub(super) async fn look(&mut self) -> &mut Self {
        while self.farewell.is_none()
            && let Ok(next) = timeout(QUIET, self.output.next()).await
        {
            match next {
                Ok(frame) => {
                    self.emulator.process(frame.ansi.as_bytes());
                    self.received.push_str(&frame.ansi);
                    self.controls = frame.controls.unwrap_or(self.controls.clone());
                }
                Err(farewell) => self.farewell = Some(farewell),
            }
        }
        self
    }

    pub(super) async fn press(&mut self, keys: &str) -> &mut Self {
        self.input.send(Input::Bytes(keys.into())).await.unwrap();
        self.look().await
    }

    /// The column and the row at which `text` first shows.
    #[track_caller]
    pub(super) fn find(&mut self, text: &str) -> (usize, usize) {
        let screen = self.shows(text).text();
        let place =
            |(row, line): (usize, &str)| Some((line[..line.find(text)?].chars().count(), row));
        screen.lines().enumerate().find_map(place).unwrap()
    }

    pub(super) async fn tap_at(&mut self, column: usize, row: usize) -> &mut Self {
        self.press(&format!("\x1b[<0;{};{}M", column + 1, row + 1)).await
    }

    /// After a pause, so that it is no double tap.
    pub(super) async fn tap(&mut self, text: &str) -> &mut Self {
        let (column, row) = self.wait(SECOND).await.find(text);
        self.tap_at(column, row).await
    }

    pub(super) async fn wait(&mut self, time: Duration) -> &mut Self {
        sleep(time).await;
        self.look().await
    }

    /// Claims a size, on an emulator that has the `real` one.
    pub(super) async fn resize(&mut self, claimed: (u32, u32), real: (u16, u16)) -> &mut Self {
        self.emulator.screen_mut().set_size(real.1, real.0);
        self.input.send(Input::Resize(Window::new(claimed.0, claimed.1))).await.unwrap();
        self.look().await
    }

    pub(super) fn text(&self) -> String {
        let rows = self.emulator.screen().rows(0, u16::MAX);
        Vec::from_iter(rows.map(|row| row.trim_end().to_owned())).join("\n")
    }

    #[track_caller]
    pub(super) fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no `{text}` in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub(super) fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "`{text}` in:\n{}", self.text());
        self
    }

    pub(super) fn code(&self) -> String {
        self.text().split_once("Room ").unwrap().1[..4].to_owned()
    }

    /// Explores, fights and buys nothing, with the help of `others`, until `text` shows. For a floor
    /// it takes the stairs as soon as it knows them.
    pub(super) async fn play_until(&mut self, text: &str, others: &mut [&mut Self]) -> &mut Self {
        for _ in 0..MAX_MOVES {
            if self.wait(SECOND).await.text().contains(text) {
                return self;
            }
            self.lacks("Play again");
            for other in others.iter_mut() {
                other.look().await.take_part().await;
            }
            if !self.take_part().await {
                let knows_stairs = self.controls.hints.iter().any(|it| it.key == "E");
                self.press(if knows_stairs && text.starts_with("Floor") { "e" } else { "\r" })
                    .await;
            }
        }
        panic!("never saw `{text}`:\n{}", self.text());
    }

    /// Goes down alone, and never strikes a blow.
    pub(super) async fn fall(&mut self) -> &mut Self {
        self.press("s2\r").await;
        for _ in 0..MAX_MOVES {
            if self.wait(10 * SECOND).await.text().contains("Play again") {
                return self;
            }
            self.stand_by().await;
        }
        panic!("never fell:\n{}", self.text());
    }

    /// One move that is no blow.
    pub(super) async fn stand_by(&mut self) {
        if self.text().contains("Fight") {
            self.press("d").await;
        } else if !self.take_part().await {
            self.press("\r").await;
        }
    }

    /// Defends against a smash, drinks when badly hurt, and else uses a skill while they last.
    fn tactic(&self) -> &'static str {
        let screen = self.text();
        let own_row = screen.lines().skip_while(|row| !row.ends_with(" you │")).nth(1);
        let health = own_row.and_then(|row| row.split_whitespace().nth_back(1)?.split_once('/'));
        let is_hurt = health.is_some_and(|(hp, _)| hp.parse().is_ok_and(|hp: u32| hp < 35));
        let has = |what: &str| !screen.contains(&format!("{what} ×0"));
        match () {
            () if screen.contains("LETHAL") => "d",
            () if is_hurt && has("Potion") => "p",
            () if has("Skills") => "s",
            () => "a",
        }
    }

    /// Says whether a fight, a shop or a choice is on.
    async fn take_part(&mut self) -> bool {
        let screen = self.text();
        let keys = match () {
            () if screen.contains("Your move") => self.tactic(),
            () if screen.contains("D Done") => "d",
            () if screen.contains("Pick one") => "\x1b[A\r",
            () => return screen.contains("Fight ·") || screen.contains("Waiting for"),
        };
        self.press(keys).await;
        true
    }
}
