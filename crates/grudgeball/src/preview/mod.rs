//! The picture that a shared link shows: today's board, or one run.

mod picture;

use std::sync::Arc;

use axum::body::Bytes;
use grudgeball_core::grudgeball::wire::Replay;
use grudgeball_core::grudgeball::{BoardId, Revision};
use grudgeball_platform::Refusal;
use grudgeball_platform::limits::Network;
use grudgeball_platform::self_host::SelfHost;
use grudgeball_server::grudgeball::{board_of_run, todays_board};
use tokio::sync::Mutex;

pub(crate) use self::picture::{HEIGHT_PX, WIDTH_PX};

/// Draws each revision of the board once, and keeps the latest.
#[derive(Clone)]
pub(crate) struct Preview {
    host: SelfHost,
    sprites: Arc<str>,
    latest: Arc<Mutex<Option<Drawn>>>,
}

struct Drawn {
    board: (BoardId, Revision),
    png: Bytes,
}

impl Preview {
    /// `sprites` is the client's sprite sheet.
    pub(crate) fn new(host: SelfHost, sprites: Arc<str>) -> Self {
        Self { host, sprites, latest: Arc::default() }
    }

    /// Anyone can make up a run, so its sender pays for the drawing.
    pub(crate) async fn of_run(&self, run: Replay, sender: Network) -> Result<Bytes, Refusal> {
        let community = self.host.community();
        let board = board_of_run(community, &run).await?;
        let sprites = self.sprites.clone();
        let draw = move || picture::draw(&board, Some(&run.inputs), &sprites).into();
        community.limits().work(Some(sender), draw).await
    }

    pub(crate) async fn png(&self) -> Result<Bytes, Refusal> {
        let board = todays_board(self.host.community()).await?;
        let sprites = self.sprites.clone();
        let wanted = (board.id, board.revision);
        let mut latest = self.latest.clone().lock_owned().await;
        if let Some(drawn) = latest.as_ref().filter(|drawn| drawn.board == wanted) {
            return Ok(drawn.png.clone());
        }
        // The lock goes with the work, so that callers who hang up cannot start it many times over.
        let draw = move || {
            let png = picture::draw(&board, None, &sprites).into();
            latest.insert(Drawn { board: wanted, png }).png.clone()
        };
        tokio::task::spawn_blocking(draw).await.map_err(|_| Refusal::unavailable())
    }
}
