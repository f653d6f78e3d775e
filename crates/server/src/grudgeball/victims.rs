//! Who died on a board, and whom each of its objects killed or saved.

use grudgeball_core::grudgeball::{BoardId, Cell, wire};
use grudgeball_platform::{Caller, Community, Now, Result};
use grudgeball_store::{Field, Hash, Query, Transaction};
use serde::{Deserialize, Serialize};

use super::cards::{Cards, Tag};
use super::folding;
use super::ledger::{self, Ledger};
use super::runs::Leg;

const GRAVES: usize = 40;
/// Some more are kept than are shown, since a player may be gone or not want to be named.
const KEPT_VICTIMS: usize = 14;
const SHOWN_VICTIMS: usize = 10;

/// One list of a board's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Roll {
    Graves(BoardId),
    /// Those of the object in a slot.
    Victims(BoardId, u16),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Victim {
    pub(super) tag: Tag,
    pub(super) is_saved: bool,
    pub(super) cell: Cell,
    pub(super) leg: Leg,
}

impl Roll {
    pub(super) fn board(self) -> BoardId {
        let (Self::Graves(board) | Self::Victims(board, _)) = self;
        board
    }

    fn hash(self) -> Hash {
        Hash::new(format!("gb:{}:victims", self.board()))
    }

    fn field(self) -> Field<Vec<Victim>> {
        match self {
            Self::Graves(_) => self.hash().field("graves"),
            Self::Victims(_, slot) => self.hash().field(slot.to_string()),
        }
    }

    /// Oldest first.
    pub(super) fn victims(self) -> impl Query<Output = Vec<Victim>> {
        self.field().map(Option::unwrap_or_default)
    }

    pub(super) fn add(self, victims: &mut Vec<Victim>, victim: Victim) {
        let limit = if matches!(self, Self::Graves(_)) { GRAVES } else { KEPT_VICTIMS };
        ledger::push(victims, victim, limit);
    }

    pub(super) fn store(self, tx: &mut Transaction, victims: &Vec<Victim>) {
        tx.set_field(self.field(), victims);
    }

    pub(super) fn keep(board: BoardId, tx: &mut Transaction, now: Now) {
        tx.expire(&Self::Graves(board).hash(), now.ttl_s(board.day()));
    }
}

/// The latest that a viewer may see, newest first.
pub(super) fn describe(
    victims: &[Victim],
    board: BoardId,
    cards: &Cards,
    viewer: Option<&Ledger>,
) -> Vec<wire::Victim> {
    let shown = victims.iter().rev().filter_map(|victim| {
        let card = cards.seen_by(viewer, victim.tag)?;
        Some(wire::Victim {
            player_id: card.id.to_string(),
            name: card.name.clone(),
            saved: victim.is_saved,
            replay: victim.leg.replay(board.day()),
        })
    });
    shown.take(SHOWN_VICTIMS).collect()
}

pub(super) async fn graves(
    community: &Community,
    caller: Option<&Caller>,
    board: Option<BoardId>,
) -> Result<wire::Graves> {
    let now = community.now();
    let board = board.unwrap_or(BoardId::first(now.day));
    folding::catch_up(community, caller.map(|caller| &caller.id)).await;
    let viewer = caller.map(|caller| Ledger::key(&caller.id));
    let (dead, viewer) = community.read((Roll::Graves(board).victims(), viewer)).await?;
    let (viewer, cards) =
        (viewer.flatten(), community.read(Cards::of(dead.iter().map(|it| it.tag))).await?);
    let graves = dead.iter().rev().filter(|_| now.keeps(board.day())).filter_map(|victim| {
        let card = cards.seen_by(viewer.as_ref(), victim.tag)?;
        Some(wire::Grave {
            player_id: card.id.to_string(),
            name: card.name.clone(),
            cell: victim.cell,
            replay: victim.leg.replay(board.day()),
        })
    });
    Ok(wire::Graves { graves: graves.collect() })
}
