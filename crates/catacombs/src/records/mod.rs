//! What Catacombs keeps in the store: profiles, rankings, saved parties, what moderators need
//! to see of rooms, and the SSH host key.
//!
//! Rooms and turns are not here: they live in the memory of one server.

mod career;
mod game;
mod parties;
mod profiles;
mod rankings;
mod removals;
mod texts;
mod transcripts;
mod updates;

use axum::http::HeaderMap;
use grudgeball_core::Day;
use grudgeball_platform::accounts::Account;
use grudgeball_platform::limits::{Limits, Network};
use grudgeball_platform::self_host::SelfHost;
use grudgeball_platform::{Community, PlayerId, Refusal};
use grudgeball_store::StoreError;

pub use self::career::Best;
pub use self::game::CatacombsGame;
pub use self::parties::{Member, Pace, Party, SaveOutcome, SavedParty};
pub use self::profiles::Profile;
pub use self::rankings::{RankingRow, Rankings};
pub(crate) use self::transcripts::Transcript;
pub(crate) use self::updates::{Person, Update, Updates};

/// Who is at a terminal. Two connections of one player have equal identities.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity(Who);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Who {
    Player(PlayerId),
    Guest(u64),
}

impl Identity {
    /// The holder of an SSH key whose signature was verified, by its `SHA256:...` fingerprint.
    pub fn ssh_key(fingerprint: &str) -> Self {
        Self(Who::Player(format!("ssh:{fingerprint}").into()))
    }

    /// Whether nothing is kept for them: no name, ranking or achievement.
    pub fn is_guest(&self) -> bool {
        self.player().is_none()
    }

    fn player(&self) -> Option<&PlayerId> {
        match &self.0 {
            Who::Player(id) => Some(id),
            Who::Guest(_) => None,
        }
    }
}

/// The records of Catacombs. A clone is cheap. Every refusal prints as a message for the player.
#[derive(Clone)]
pub struct Records {
    host: SelfHost,
}

impl Records {
    /// The host's games must include [`CatacombsGame`].
    pub fn new(host: SelfHost) -> Self {
        Self { host }
    }

    pub(crate) fn community(&self) -> &Community {
        self.host.community()
    }

    /// The secret seed of the Ed25519 host key, which every server of a community shares.
    pub async fn host_key_seed(&self) -> Result<[u8; 32], StoreError> {
        let fresh = std::array::from_fn(|_| self.community().random() as u8);
        self.host.secret("gb:catacombs:host-key", fresh).await
    }

    /// The player whose cookie a request carries. `POST /api/session` gives a browser one.
    pub fn browser(&self, headers: &HeaderMap) -> Option<Identity> {
        self.host.player(headers).map(|id| Identity(Who::Player(id)))
    }

    /// Someone with neither key nor cookie, unlike any other.
    pub fn guest(&self) -> Identity {
        Identity(Who::Guest(self.community().random()))
    }

    /// Whether they have joined the community, and so need no invitation.
    pub(crate) async fn is_member(&self, who: &Identity) -> Result<bool, StoreError> {
        let Some(id) = who.player() else { return Ok(false) };
        self.community().read(Account::key(id).exists()).await
    }

    /// See [`SelfHost::check_invitation`].
    pub(crate) fn check_invitation(
        &self,
        typed: &str,
        payer: Option<Network>,
    ) -> Result<(), Refusal> {
        self.host.check_invitation(typed, payer)
    }

    /// The limits that Catacombs shares with the site.
    pub fn limits(&self) -> &Limits {
        self.community().limits()
    }

    /// By the community's calendar.
    pub fn today(&self) -> Day {
        self.community().now().day
    }

    /// A seed for a new run. It also names that run in the store, so use each once.
    pub fn new_seed(&self) -> u64 {
        self.community().random()
    }
}
