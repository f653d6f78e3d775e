//! Players who send what the real client sends.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::time::Duration;

use anyhow::{Result, ensure};
use grudgeball_core::grudgeball::rules::COLUMNS;
use grudgeball_core::grudgeball::wire::{BoardAnswer, DropAnswer, ShadowList};
use grudgeball_core::grudgeball::{Claim, Column, Inputs, Layout, Run};

use crate::connection::Connection;
use crate::pool::{Cost, Pool};
use crate::site::{MOD_TOKEN, Site};

/// Longer than the time gate asks of the deepest run.
pub(crate) const FALL: Duration = Duration::from_millis(1_100);

/// A store, and the players who have accounts in it.
pub(crate) struct Community {
    pub(crate) site: Site,
    /// Each as their `Cookie` header.
    pub(crate) players: Vec<String>,
}

impl fmt::Display for Community {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} players, {}", self.players.len(), self.site.name())
    }
}

/// A run that is open.
pub(crate) struct Falling {
    pub(crate) opening: DropAnswer,
    column: Column,
}

/// The `nth` of an even spread over `0..size`.
pub(crate) fn scatter(nth: usize, size: usize) -> usize {
    (nth * 7_919).checked_rem(size).unwrap_or(0)
}

pub(crate) async fn sign_up(pool: &mut Pool<'_>, count: usize) -> Result<Vec<String>> {
    let call = async |connection: &mut Connection, _| connection.sign_up().await;
    Ok(pool.run(count, call).await?.0)
}

impl Falling {
    /// A player's runs must have different numbers. One that is sent again gets its first answer.
    pub(crate) async fn open(
        connection: &mut Connection,
        player: &str,
        number: u8,
    ) -> Result<Self> {
        let luck = player.bytes().map(usize::from).sum::<usize>() + usize::from(number);
        let column = Column::all().nth(luck % usize::from(COLUMNS)).unwrap_or(Column::CENTRE);
        let body = format!(r#"{{"runId":"{number:016x}","aimCol":{}}}"#, column.get());
        Ok(Self { opening: connection.post("/api/drop", player, &body).await?.parse()?, column })
    }

    pub(crate) async fn layout(&self, connection: &mut Connection) -> Result<Layout> {
        let DropAnswer { day, revision, .. } = self.opening;
        let path = format!("/api/board?day={day}&revision={revision}");
        Ok(connection.get(&path, "").await?.parse::<BoardAnswer>()?.board.layout())
    }

    /// The request that settles it, with its whole claim.
    pub(crate) fn result(&self, layout: &Layout) -> Result<String> {
        let run = Run::replay(layout, &Inputs::blind(self.column, self.opening.spin));
        let claim = serde_json::to_string(&Claim::from(&run))?;
        Ok(format!(r#"{{"runId":"{}","nudges":[],"claim":{claim}}}"#, self.opening.run_id.as_str()))
    }
}

/// Opens a run for each player, lets the marbles fall, and settles each. The fall is no part of the
/// cost.
pub(crate) async fn drop_marble(
    pool: &mut Pool<'_>,
    players: &[String],
    number: u8,
) -> Result<(Vec<Falling>, Cost)> {
    let open = async |connection: &mut Connection, index: usize| {
        Falling::open(connection, &players[index], number).await
    };
    let (runs, mut cost) = pool.run(players.len(), open).await?;
    let mut layouts = HashMap::new();
    let mut results = Vec::new();
    for run in &runs {
        let layout = match layouts.entry(run.opening.revision) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(run.layout(pool.any()).await?),
        };
        results.push(run.result(layout)?);
    }
    tokio::time::sleep(FALL).await;
    let settle = async |connection: &mut Connection, index: usize| {
        connection.post("/api/drop-result", &players[index], &results[index]).await?.ok().map(drop)
    };
    cost += pool.run(players.len(), settle).await?.1;

    let token = format!("authorization: Bearer {MOD_TOKEN}\r\n");
    let shadowed = pool.any().get("/api/mod/shadow", &token).await?.parse::<ShadowList>()?.runs;
    ensure!(shadowed.is_empty(), "an honest run was shadowed: {:?}", shadowed[0]);
    Ok((runs, cost))
}
