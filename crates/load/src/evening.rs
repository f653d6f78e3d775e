//! A community's first evening: everyone signs up, spends their marbles and plants.

use std::cell::Cell;

use anyhow::{Result, bail, ensure};
use grudgeball_core::grudgeball::Kind;
use grudgeball_core::grudgeball::rules::MARBLES;
use grudgeball_core::grudgeball::wire::{Placement, Spot};
use grudgeball_core::wire::{Code, Rejection};
use serde_json::json;

use crate::connection::Connection;
use crate::crowd::{self, Community, scatter};
use crate::pool::{CONNECTIONS, Pool};
use crate::site::Site;
use crate::table::{Table, Target};

const START: &str = "2026-12-24T20:00:00Z";
/// So many plant at the same moment.
const RUSH: usize = 300;
/// How many spots a player tries. Even on a board that is about to close, some are lit.
const MAX_ATTEMPTS: usize = 500;

/// The spots that are lit on an empty board, which planters take in turns. Asking for a palette
/// before each planting would take ten times as long as all the rest.
struct Spots {
    all: Vec<(Kind, Spot)>,
    turn: Cell<usize>,
}

pub(crate) async fn found(site: Site, size: usize, table: &Table) -> Result<Community> {
    let server = site.start(START);
    let pool = &mut Pool::open(&server, CONNECTIONS).await?;
    let empty_bytes = site.stored_bytes()?;
    let community = Community { players: crowd::sign_up(pool, size).await?, site };
    let Community { site, players } = &community;
    let signed_up_bytes = site.stored_bytes()?;
    for number in 0..MARBLES {
        crowd::drop_marble(pool, players, number).await?;
    }
    let played_bytes = site.stored_bytes()?;

    let spots = &Spots::load(pool.any()).await?;
    rush(&mut Pool::open(&server, RUSH).await?, &community, spots, table).await?;
    let pool = &mut Pool::open(&server, CONNECTIONS).await?;
    let plant = async |connection: &mut Connection, index: usize| {
        spots.plant(connection, &players[index]).await
    };
    let (_, cost) = pool.run(size, plant).await?;
    table.row(&format!("Plantings, {community}"), cost.calls_a_second(), "a second", Target::None);

    let stored = |work: &str, from: u64, to: u64, target| {
        table.row(work, to.saturating_sub(from) as f64 / size as f64, "bytes", target);
    };
    stored(
        &format!("Stored for an account, {community}"),
        empty_bytes,
        signed_up_bytes,
        Target::None,
    );
    stored("… for its three marbles", signed_up_bytes, played_bytes, Target::AtMost(1_024.0));
    stored("… and for its planting", played_bytes, site.stored_bytes()?, Target::None);
    Ok(community)
}

async fn rush(
    pool: &mut Pool<'_>,
    community: &Community,
    spots: &Spots,
    table: &Table,
) -> Result<()> {
    let size = RUSH.min(community.players.len());
    let plant = async |connection: &mut Connection, index: usize| {
        spots.try_next(connection, &community.players[index]).await
    };
    let (refusals, cost) = pool.run(size, plant).await?;
    let count = |refusal| refusals.iter().filter(|&&it| it == refusal).count();
    let work = format!("{size} plant at once, {community}: {} get a cell", count(None));
    table.row(&work, cost.elapsed.as_secs_f64(), "s", Target::AtMost(2.0));
    let contested = count(Some(Code::Contested)) as f64;
    table.row("… refused as `CONTESTED`", contested, "", Target::AtMost(0.0));
    Ok(())
}

impl Spots {
    async fn load(connection: &mut Connection) -> Result<Self> {
        let legal = connection.get("/api/placement", "").await?.parse::<Placement>()?.legal;
        let all =
            legal.into_iter().flat_map(|(kind, spots)| spots.into_iter().map(move |it| (kind, it)));
        Ok(Self { all: all.collect(), turn: Cell::new(0) })
    }

    /// Ends once the player has an object.
    async fn plant(&self, connection: &mut Connection, player: &str) -> Result<()> {
        for _ in 0..MAX_ATTEMPTS {
            if let None | Some(Code::AlreadyPlaced) = self.try_next(connection, player).await? {
                return Ok(());
            }
        }
        bail!("a player was refused {MAX_ATTEMPTS} spots")
    }

    /// Gives the refusal, if there is one.
    async fn try_next(&self, connection: &mut Connection, player: &str) -> Result<Option<Code>> {
        let turn = self.turn.replace(self.turn.get() + 1);
        let (kind, Spot { c, r, rot }) = self.all[scatter(turn, self.all.len())];
        let name = format!("Grudge No. {}", turn % 100);
        let body = json!({ "type": kind, "cell": { "c": c, "r": r }, "rot": rot, "name": name });
        let reply = connection.post("/api/place", player, &body.to_string()).await?;
        ensure!(reply.status < 500, "planting failed with {}", reply.status);
        Ok(serde_json::from_slice::<Rejection>(reply.body).ok().map(|it| it.code))
    }
}
