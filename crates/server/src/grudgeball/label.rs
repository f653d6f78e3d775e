//! Who planted an object, what they called it, and what others made of that.

use grudgeball_core::grudgeball::rules::FLAGS_TO_HIDE;
use grudgeball_core::grudgeball::wire::Ruling;
use grudgeball_platform::PlayerId;
use serde::{Deserialize, Serialize};

/// What a player's object has beyond its place on the board.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Label {
    pub(super) planter: PlayerId,
    /// `None` leaves it the generated one.
    pub(super) name: Option<String>,
    /// No more than it takes to hide the name.
    pub(super) flaggers: Vec<PlayerId>,
    #[serde(default)]
    pub(super) ruling: Option<Ruling>,
    /// It was flagged by someone whose flag does not count towards hiding it.
    #[serde(default)]
    pub(super) is_reported: bool,
    /// Its object is purged, though it still stands on past boards and lower floors.
    #[serde(default)]
    pub(super) is_purged: bool,
    #[serde(default)]
    pub(super) applause: u32,
}

/// Stands in for a player who has deleted their data.
fn nobody() -> PlayerId {
    String::new().into()
}

impl Label {
    pub(super) fn new(planter: PlayerId, name: Option<String>) -> Self {
        Self {
            planter,
            name,
            flaggers: Vec::new(),
            ruling: None,
            is_reported: false,
            is_purged: false,
            applause: 0,
        }
    }

    /// What players and moderators made of the old name says nothing of the new.
    pub(super) fn renamed(&self, name: Option<String>) -> Self {
        Self { is_purged: self.is_purged, ..Self::new(self.planter.clone(), name) }
    }

    /// The name that was typed, unless it is hidden.
    pub(super) fn shown_name(&self) -> Option<&str> {
        self.name.as_deref().filter(|_| !self.is_hidden())
    }

    pub(super) fn known_planter(&self) -> Option<&PlayerId> {
        Some(&self.planter).filter(|planter| **planter != nobody())
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.ruling.map_or(self.flaggers.len() >= FLAGS_TO_HIDE, |it| it == Ruling::Hidden)
    }

    pub(super) fn is_flagged(&self) -> bool {
        self.is_reported || !self.flaggers.is_empty()
    }

    pub(super) fn takes_flags(&self) -> bool {
        self.ruling.is_none() && !self.is_hidden()
    }

    /// The label with no mention of a player, or `None` if it has none.
    ///
    /// A flag that has yet to hide the name is withdrawn. Were it kept under no name, one player
    /// could flag, delete their data and flag again.
    pub(super) fn without(&self, player: &PlayerId) -> Option<Self> {
        if self.planter == *player {
            return Some(Self { planter: nobody(), ..self.renamed(None) });
        }
        let index = self.flaggers.iter().position(|flagger| flagger == player)?;
        let mut label = self.clone();
        if self.takes_flags() {
            label.flaggers.remove(index);
        } else {
            label.flaggers[index] = nobody();
        }
        Some(label)
    }
}
