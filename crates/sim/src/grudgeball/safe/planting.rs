//! How a player uses their stake, and asks for more lent traps than there are.

use anyhow::{Result, bail, ensure};
use grudgeball_core::Day;
use grudgeball_core::grudgeball::rules::{OBJECT_ROWS, lent_traps};
use grudgeball_core::grudgeball::wire::{
    Coordinates, ObjectAnswer, ObjectRequest, PlaceRequest, Placement,
};
use grudgeball_core::grudgeball::{Kind, ObjectId};
use grudgeball_core::wire::Code;
use rand::RngExt;
use rand::seq::IteratorRandom;
use serde::Serialize;

use super::journal::Stake;
use super::player::Device;
use crate::grudgeball::any_column;

const BACKS: f64 = 0.35;
const BORROWS: f64 = 0.5;
/// Seldom, because lighting a board's cells is costly.
const LOOKS_FIRST: f64 = 0.01;
/// How many rows at the top of the board players fight over.
const HOT_ROWS: u8 = 4;

impl Device<'_> {
    pub(super) async fn stake(&mut self) -> Result<()> {
        let day = self.me().await?.day;
        let heard_of = {
            let journal = self.story.journal();
            let planted = journal.stakes.iter().map(|stake| stake.object);
            planted.filter(|object| object.day() == day.next()).choose(&mut self.dice)
        };
        let to_back = heard_of.filter(|_| self.dice.random_bool(BACKS));
        let objects = match to_back {
            Some(id) => {
                self.offer("/api/back", &ObjectRequest { object_id: id.to_string() }).await?
            }
            None => self.plant(day).await?,
        };
        let player = &self.member.name;
        let stake = |object| Stake { player: player.clone(), object, backed: to_back.is_some() };
        self.story.journal().stakes.extend(objects.into_iter().map(stake));
        Ok(())
    }

    /// Whether or not they have planted, they ask for one more than anyone is lent.
    pub(super) async fn borrow_traps(&mut self) -> Result<()> {
        if !self.dice.random_bool(BORROWS) {
            return Ok(());
        }
        let day = self.me().await?.day;
        for _ in 0..=lent_traps(0) {
            let request = PlaceRequest { lent: true, ..self.order(day, Kind::is_deadly) };
            let traps = self.offer("/api/place", &request).await?.into_iter();
            self.story.journal().loans.extend(traps.map(|id| (id, self.member.name.clone())));
        }
        Ok(())
    }

    async fn plant(&mut self, day: Day) -> Result<Vec<ObjectId>> {
        let mut request = self.order(day, |_| true);
        if self.dice.random_bool(LOOKS_FIRST) {
            request.board =
                Some(self.member.client.get::<Placement>("/api/placement").await?.board);
        }
        let planted = self.offer("/api/place", &request).await?;
        let is_where_shown = |id: &ObjectId| request.board.is_none_or(|shown| id.board == shown);
        ensure!(planted.iter().all(is_where_shown), "{request:?} gave {planted:?}");
        Ok(planted)
    }

    /// Half are high on the board, where most marbles pass.
    fn order(&mut self, day: Day, appeals: fn(Kind) -> bool) -> PlaceRequest {
        let kind = Kind::all().filter(|&kind| appeals(kind)).choose(&mut self.dice);
        let (top, bottom) = OBJECT_ROWS.into_inner();
        let lowest = if self.dice.random() { top + HOT_ROWS - 1 } else { bottom };
        let r = self.dice.random_range(top..=lowest).into();
        PlaceRequest {
            kind: kind.unwrap_or(Kind::Spike).to_string(),
            cell: Coordinates { c: any_column(&mut self.dice).get().into(), r },
            rot: 0,
            name: None,
            day: Some(day),
            board: None,
            lent: false,
        }
    }

    /// Gives the object of each answer.
    async fn offer(&mut self, path: &str, request: &impl Serialize) -> Result<Vec<ObjectId>> {
        let mut objects = Vec::new();
        for reply in self.post(path, request).await? {
            match reply {
                Ok(ObjectAnswer { object }) => objects.push(object.id),
                Err(Code::AlreadyPlaced | Code::MarblesRemain | Code::NoLoan | Code::DayOver) => {}
                Err(Code::IllegalCell | Code::CellTaken | Code::BandFull | Code::Unsolvable) => {}
                Err(Code::BoardFull | Code::UnknownBoard | Code::UnknownObject) => {}
                Err(code) => bail!("{path} was refused with {code:?}"),
            }
        }
        Ok(objects)
    }
}
