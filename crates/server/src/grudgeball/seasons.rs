//! A week's ranking among neighbours.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::{BoardId, board_name, wire};
use grudgeball_platform::{Community, Now};
use grudgeball_store::{Query, Sorted, StoreError, Transaction};

use super::cards::{Cards, Tag};
use super::ladders::TOP_ROWS;
use super::ledger::{Ledger, Season};

/// Whoever comes back within this time of a season's start still gets their title.
const KEPT_DAYS: i32 = 100;
const TITLED_RANKS: u64 = 3;

impl Season {
    /// Its players' tags, by their points.
    fn key(self) -> Sorted {
        Sorted::new(format!("gb:{}:season", BoardId::new(self.monday, self.index)))
    }

    pub(super) fn enter(self, tx: &mut Transaction, ledger: &Ledger) {
        tx.insert(&self.key(), ledger.tag.to_string(), -ledger.points(self.monday).cast_signed());
    }

    pub(super) fn keep(self, tx: &mut Transaction, now: Now) {
        tx.expire(&self.key(), now.seconds_until(self.monday.plus(KEPT_DAYS)));
    }

    pub(super) fn remove(self, tx: &mut Transaction, tag: Tag) {
        tx.remove(&self.key(), tag.to_string());
    }

    /// What a player has earned by its end: a place among the first three, ahead of someone.
    pub(super) fn title(self, tag: Tag) -> impl Query<Output = Option<(Day, u64, u64)>> {
        self.place(tag).map(move |(rank, size)| {
            rank.filter(|&rank| rank <= TITLED_RANKS && rank < size)
                .map(|it| (self.monday, it, size))
        })
    }

    /// A rank from 1, and of how many.
    fn place(self, tag: Tag) -> impl Query<Output = (Option<u64>, u64)> {
        (self.key().rank(tag.to_string()).map(|index| index.map(|it| it + 1)), self.key().count())
    }

    pub(super) async fn describe(
        self,
        community: &Community,
        viewer: &Ledger,
    ) -> Result<wire::Season, StoreError> {
        let (top, (own_rank, size)) =
            community.read((self.key().range(0, TOP_ROWS), self.place(viewer.tag))).await?;
        let top = (1..).zip(top).filter_map(|(rank, (tag, score))| {
            Some((rank, tag.parse().ok()?, score.unsigned_abs()))
        });
        let own = own_rank.filter(|&rank| rank > TOP_ROWS);
        let own = own.map(|rank| (rank, viewer.tag, viewer.points(self.monday)));
        let rows = Vec::from_iter(top.chain(own));
        let cards = community.read(Cards::of(rows.iter().map(|&(_, tag, _)| tag))).await?;
        let rows = rows.into_iter().filter_map(|(rank, tag, points)| {
            let card = cards.get(tag)?;
            Some(wire::SeasonRow {
                rank,
                player_id: card.id.to_string(),
                name: card.name.clone(),
                points,
            })
        });
        let name = board_name(BoardId::new(self.monday, self.index));
        Ok(wire::Season { monday: self.monday, name, rows: rows.collect(), size })
    }
}
