//! The leaderboard: each player's best run, and their best in the dungeon of the day.

use grudgeball_core::Day;
use grudgeball_platform::accounts::Roster;
use grudgeball_platform::ladder::{Ladder, Merit};
use grudgeball_platform::{Now, PlayerId, Refusal};
use grudgeball_store::Transaction;

use super::career::Career;
use super::{Best, Identity, Records};

/// As many as fit a terminal of 24 rows.
const TOP_PLACES: u64 = 15;

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankingRow {
    /// From 1.
    pub rank: u64,
    /// The player's name today.
    pub name: String,
    pub best: Best,
    pub is_you: bool,
}

/// A ranking, as one player sees it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rankings {
    /// The first 15 places.
    pub top: Vec<RankingRow>,
    /// Their own place, whether or not it is among those.
    pub you: Option<RankingRow>,
}

fn ladder() -> Ladder {
    Ladder::new("gb:catacombs:ranking", 0)
}

/// It lasts through the next day, since a host may move the start of that.
fn daily_ladder(day: Day) -> Ladder {
    Ladder::new(format!("gb:catacombs:ranking:{day}"), 0)
}

pub(super) fn enter(tx: &mut Transaction, id: &PlayerId, career: &Career, now: Now) {
    let merit = |best: Best| Merit { value: best.score.into(), tiebreak: 0 };
    if let Some(best) = career.best {
        ladder().enter(tx, id, merit(best));
    }
    if let Some(best) = career.best_on(now.day) {
        let ladder = daily_ladder(now.day);
        ladder.enter(tx, id, merit(best));
        tx.expire(&ladder, now.seconds_until(now.day.plus(2)));
    }
}

pub(super) fn remove(tx: &mut Transaction, id: &PlayerId, today: Day) {
    for ladder in [ladder(), daily_ladder(today), daily_ladder(today.previous())] {
        ladder.remove(tx, id);
    }
}

impl Records {
    /// The best players, and where `who` stands.
    pub async fn rankings(&self, who: &Identity) -> Result<Rankings, Refusal> {
        self.read_ladder(&ladder(), who, |career| career.best).await
    }

    /// The same for today's dungeon.
    pub async fn daily_rankings(&self, who: &Identity) -> Result<Rankings, Refusal> {
        let today = self.today();
        self.read_ladder(&daily_ladder(today), who, |career| career.best_on(today)).await
    }

    async fn read_ladder(
        &self,
        ladder: &Ladder,
        who: &Identity,
        best_of: impl Fn(&Career) -> Option<Best>,
    ) -> Result<Rankings, Refusal> {
        let own_rank = who.player().map(|id| ladder.rank(id));
        let (top, own_rank) = self.community().read((ladder.rows(1, TOP_PLACES), own_rank)).await?;
        let mut places: Vec<_> = top.into_iter().map(|row| (row.rank, row.player)).collect();
        let below_top = own_rank.flatten().filter(|&rank| rank > TOP_PLACES);
        places.extend(below_top.zip(who.player().cloned()));

        let ids: Vec<_> = places.iter().map(|(_, id)| id.clone()).collect();
        let careers: Vec<_> = ids.iter().map(|id| Career::key(id).readable()).collect();
        let (roster, careers) = self.community().read((Roster::of(ids), careers)).await?;
        let row = |((rank, id), career): ((u64, PlayerId), Option<Career>)| {
            let name = roster.get(&id)?.shown_name().to_owned();
            let is_you = who.player() == Some(&id);
            Some(RankingRow { rank, name, best: best_of(&career?)?, is_you })
        };
        let mut rows: Vec<_> = places.into_iter().zip(careers).filter_map(row).collect();
        let you = rows.iter().find(|row| row.is_you).cloned();
        rows.retain(|row| row.rank <= TOP_PLACES);
        Ok(Rankings { top: rows, you })
    }
}
