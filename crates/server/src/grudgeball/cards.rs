//! How one player's records refer to another.
//!
//! A feud, a grave or a season holds only a random tag. One card says whose that is, so a rename, a
//! ban or a deletion has one key to change, however many records have the tag.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use grudgeball_platform::accounts::Account;
use grudgeball_platform::{Community, PlayerId};
use grudgeball_store::{Query, Value};
use serde::{Deserialize, Serialize};

use super::ledger::Ledger;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Tag(u64);

/// What others may learn of a player.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Card {
    pub(super) id: PlayerId,
    /// Empty while they are banned.
    pub(super) name: String,
    is_unnamed: bool,
    muted: Vec<Tag>,
    pub(super) lanes: Vec<u8>,
}

/// The cards of some tags, without those of players who are banned or gone.
#[derive(Default)]
pub(super) struct Cards(BTreeMap<Tag, Card>);

impl Tag {
    pub(super) fn new(community: &Community) -> Self {
        Self(community.random())
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", self.0)
    }
}

impl FromStr for Tag {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

impl Card {
    pub(super) fn key(tag: Tag) -> Value<Self> {
        Value::new(format!("gb:card:{tag}"))
    }

    pub(super) fn new(account: &Account, ledger: &Ledger) -> Self {
        Self {
            id: account.id.clone(),
            name: if account.is_active() { account.name.clone() } else { String::new() },
            is_unnamed: ledger.is_unnamed,
            muted: ledger.muted.clone(),
            lanes: ledger.lanes.clone(),
        }
    }
}

impl Cards {
    pub(super) fn of(tags: impl IntoIterator<Item = Tag>) -> impl Query<Output = Self> {
        let card = |tag| Card::key(tag).readable().map(move |card| Some((tag, card?)));
        Vec::from_iter(BTreeSet::from_iter(tags).into_iter().map(card)).map(|cards| {
            Self(cards.into_iter().flatten().filter(|(_, card)| !card.name.is_empty()).collect())
        })
    }

    /// Adds a player whose card may not have been stored yet.
    pub(super) fn add(&mut self, account: &Account, ledger: &Ledger) {
        if account.is_active() {
            self.0.insert(ledger.tag, Card::new(account, ledger));
        }
    }

    /// For a ranking, on which everyone is named.
    pub(super) fn get(&self, tag: Tag) -> Option<&Card> {
        self.0.get(&tag)
    }

    /// Unless that player has chosen not to be named, or has muted the `other`.
    pub(super) fn open_to(&self, other: Option<Tag>, tag: Tag) -> Option<&Card> {
        let is_muted = |card: &Card| other.is_some_and(|other| card.muted.contains(&other));
        self.get(tag).filter(|card| other == Some(tag) || !(card.is_unnamed || is_muted(card)))
    }

    /// The same, and unless the viewer has muted them.
    pub(super) fn seen_by(&self, viewer: Option<&Ledger>, tag: Tag) -> Option<&Card> {
        let is_muted = viewer.is_some_and(|viewer| viewer.muted.contains(&tag));
        self.open_to(viewer.map(|viewer| viewer.tag), tag).filter(|_| !is_muted)
    }
}
