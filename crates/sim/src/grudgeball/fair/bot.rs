//! One player's day: three honest marbles, each as far down as it gets, and then a planting.

use anyhow::{Context, Result, ensure};
use grudgeball_core::Day;
use grudgeball_core::grudgeball::physics::TICKS_PER_SECOND;
use grudgeball_core::grudgeball::rules::{self, MARBLES};
use grudgeball_core::grudgeball::wire::{self, Coordinates, Floor, PlaceAnswer, Placement, Spot};
use grudgeball_core::grudgeball::{BoardId, Column, Inputs, Kind, Ruleset};
use grudgeball_core::wire::RunId;

use super::crowd::{Crowd, Temper};
use super::palette;
use super::town::Town;
use super::visit::{Marble, Planting, Visit};
use crate::client::Client;
use crate::dice::Dice;
use crate::grudgeball::any_column;
use crate::grudgeball::pilot::{self, Course};
use crate::time::sleep;

/// How many palettes a player tries before they give up.
const PALETTES_TRIED: u8 = 3;

pub(super) struct Bot {
    pub(super) client: Client,
    pub(super) name: String,
    pub(super) temper: Temper,
    pub(super) dice: Dice,
}

/// What a player is about to place.
#[derive(Clone, Copy)]
struct Order {
    kind: Kind,
    is_lent: bool,
}

impl Bot {
    pub(super) async fn visit(&mut self, town: &Town, crowd: Crowd, hour: u8) -> Result<Visit> {
        let (board, marbles) = self.drop_marbles(town).await?;
        let planted = self.plant(town, board).await?;
        if planted.is_some() && crowd.takes_loans() {
            for _ in 0..self.me().await?.lent {
                let kind = palette::wish(Temper::Colluding, &mut self.dice);
                self.place(town, board, Order { kind, is_lent: true }).await?;
            }
        }
        let planting = planted.map(|it| Planting { id: it.object.id, position: it.queue_position });
        Ok(Visit { name: self.name.clone(), temper: self.temper, hour, board, marbles, planting })
    }

    /// Gives the player's board too.
    pub(super) async fn drop_marbles(&mut self, town: &Town) -> Result<(BoardId, Vec<Marble>)> {
        let wire::Me { day, mut board, .. } = self.me().await?;
        let mut marbles = Vec::new();
        for nth in 0..MARBLES {
            let first = Floor { board, floor: 1 };
            let (mut opening, mut result) = self.drop(town, day, nth, first, None).await?;
            board = opening.board;
            let killer = result.killer.take();
            while let Some(next) = result.next {
                (opening, result) = self.drop(town, day, nth, next, Some(opening.run_id)).await?;
            }
            let (floor, outcome, total) = (opening.floor, result.outcome, result.total);
            marbles.push(Marble { killer, floor, outcome, total });
        }
        Ok((board, marbles))
    }

    async fn me(&self) -> Result<wire::Me> {
        let answer: wire::MeAnswer = self.client.get("/api/me").await?;
        answer.me.with_context(|| format!("the server has lost {}", self.name))
    }

    async fn aim(&mut self, town: &Town, Floor { board, floor }: Floor) -> Result<Column> {
        Ok(match self.temper {
            Temper::Careful => town.current(board).await?.safest(),
            Temper::Colluding => town.current(board).await?.feeding(),
            Temper::Searching => town.current(board).await?.searched(rules::nudges(floor)).column,
            Temper::Blind | Temper::Spiteful | Temper::Kind => any_column(&mut self.dice),
        })
    }

    /// One floor of the day's `nth` marble.
    async fn drop(
        &mut self,
        town: &Town,
        day: Day,
        nth: u8,
        floor: Floor,
        after: Option<RunId>,
    ) -> Result<(wire::DropAnswer, wire::ResultAnswer)> {
        let aim_col = self.aim(town, floor).await?;
        let run_id = format!("{day}_{nth}_{}", floor.floor);
        let request = wire::DropRequest {
            run_id: run_id.try_into().map_err(anyhow::Error::msg)?,
            aim_col,
            day: Some(day),
            rules_version: Some(Ruleset::CURRENT.version()),
            board: None,
            after,
        };
        let opening: wire::DropAnswer = self.client.post("/api/drop", &request).await?;

        let chart = town.chart(day, opening.revision).await?;
        let blind = Course::new(&chart.layout, Inputs::blind(aim_col, opening.spin));
        let Course { inputs, run } = match self.temper {
            Temper::Blind | Temper::Colluding => blind,
            Temper::Searching => {
                let lane = chart.searched(opening.nudges);
                ensure!(lane.column == aim_col, "{opening:?} is not on the board that was shown");
                lane.course(opening.spin).clone()
            }
            Temper::Careful | Temper::Spiteful | Temper::Kind => {
                pilot::steer(&chart.layout, &blind, opening.nudges)
            }
        };
        sleep(1_000 * i64::from(run.ticks) / i64::from(TICKS_PER_SECOND)).await;

        let run_id = opening.run_id.clone();
        let request =
            wire::ResultRequest { run_id, nudges: inputs.nudges, claim: Some((&run).into()) };
        let result: wire::ResultAnswer = self.client.post("/api/drop-result", &request).await?;
        let seen = run.score(chart.layout.cruelty());
        ensure!(result.score == seen, "{request:?} should score {seen}, but got {result:?}");
        Ok((opening, result))
    }

    /// Plants the type that it wants, or nothing.
    async fn plant(&mut self, town: &Town, home: BoardId) -> Result<Option<PlaceAnswer>> {
        let order = Order { kind: palette::wish(self.temper, &mut self.dice), is_lent: false };
        if (self.temper, order.kind) == (Temper::Colluding, Kind::Spike) {
            let shown = town.palette(&self.client, home).await?;
            if let Some(gap) = palette::gap_in_wall(&shown)
                && let Some(planted) = self.send(town, &shown, order, gap).await?
            {
                return Ok(Some(planted));
            }
        }
        self.place(town, home, order).await
    }

    async fn place(
        &mut self,
        town: &Town,
        home: BoardId,
        order: Order,
    ) -> Result<Option<PlaceAnswer>> {
        for attempt in 0..PALETTES_TRIED {
            let shown = match attempt {
                0 => town.palette(&self.client, home).await?,
                _ => town.own_palette(&self.client, home).await?,
            };
            if let Some(spot) = palette::choose(self.temper, order.kind, &shown, &mut self.dice)
                && let Some(placed) = self.send(town, &shown, order, spot).await?
            {
                return Ok(Some(placed));
            }
        }
        Ok(None)
    }

    /// It names the palette's board, so a player who belongs on another is refused.
    async fn send(
        &self,
        town: &Town,
        shown: &Placement,
        order: Order,
        spot: Spot,
    ) -> Result<Option<PlaceAnswer>> {
        let request = wire::PlaceRequest {
            kind: order.kind.to_string(),
            cell: Coordinates { c: spot.c.into(), r: spot.r.into() },
            rot: spot.rot.into(),
            name: None,
            day: Some(shown.day.previous()),
            board: Some(shown.board),
            lent: order.is_lent,
        };
        let placed = self.client.try_post::<PlaceAnswer>("/api/place", &request).await?.ok();
        Ok(placed.inspect(|it| town.note_planting(&it.object)))
    }
}
