//! A player's account, which every game shares.

pub mod erasure;
pub mod expiry;
pub(crate) mod follow_up;
mod format;
pub mod links;
pub mod names;

use std::collections::{BTreeMap, BTreeSet};

use grudgeball_core::wire::Code;
use grudgeball_store::record::{Format, Record};
use grudgeball_store::{Query, StoreError, Transaction, Value};
use serde::{Deserialize, Serialize};

pub use self::follow_up::Change;
use self::follow_up::Owed;
use crate::{Caller, Community, PlayerId, Refusal, Result};

/// Stands in for the name of a player whose account is gone.
pub const FORMER_PLAYER: &str = "A former player";
/// What the key of every account starts with.
pub const KEY_PREFIX: &str = "gb:player:";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub id: PlayerId,
    /// Empty in what is left of a player who deleted their data.
    pub name: String,
    pub is_banned: bool,
    /// What the games have yet to follow.
    owed: Option<Owed>,
    /// A record of one game's own, or nothing. It is kept here so that the busiest game reads and
    /// watches a single key.
    #[serde(with = "serde_bytes")]
    attachment: Vec<u8>,
}

impl Account {
    pub fn new(id: PlayerId, name: String) -> Self {
        Self { id, name, is_banned: false, owed: None, attachment: Vec::new() }
    }

    /// As a query, it gives the account as it is stored, even that of a player who is erased.
    pub fn key(id: &PlayerId) -> Value<Self> {
        Value::with_format(format!("{KEY_PREFIX}{id}"), format::CURRENT)
    }

    /// The caller's account, or `None` if they have yet to sign up.
    pub fn of(caller: &Caller) -> impl Query<Output = Option<Self>> {
        Self::key(&caller.id).map(|stored| Self::belonging_to(caller, stored))
    }

    /// The caller's account, for a service that acts for them. It refuses a banned player.
    pub fn acting(caller: &Caller) -> impl Query<Output = Result<Self>> {
        Self::key(&caller.id).map(|stored| {
            if stored.as_ref().is_some_and(Self::is_being_erased) {
                let message = "Your data is still being deleted. Try again in a moment.";
                return Err(Refusal::new(Code::Unavailable, message));
            }
            Self::belonging_to(caller, stored).ok_or_else(Refusal::anonymous)?.in_good_standing()
        })
    }

    /// Someone who has an account with the host is a player before anything is stored.
    pub fn belonging_to(caller: &Caller, stored: Option<Self>) -> Option<Self> {
        let account = stored.unwrap_or_else(|| Self::new(caller.id.clone(), String::new()));
        if !account.is_erased() {
            return Some(account);
        }
        let name = caller.account_name.clone().filter(|_| !account.is_being_erased())?;
        Some(Self { name, ..account })
    }

    pub fn in_good_standing(self) -> Result<Self> {
        if self.is_banned { Err(Refusal::banned()) } else { Ok(self) }
    }

    pub fn is_erased(&self) -> bool {
        self.name.is_empty()
    }

    /// Neither banned nor erased.
    pub fn is_active(&self) -> bool {
        !self.is_banned && !self.is_erased()
    }

    fn is_being_erased(&self) -> bool {
        self.owed.is_some_and(|owed| owed.erasure)
    }

    /// Whether it holds a name at most.
    fn is_blank(&self) -> bool {
        *self == Self::new(self.id.clone(), self.name.clone())
    }

    /// The name that moderators see.
    pub fn known_name(&self) -> &str {
        if self.is_erased() { FORMER_PLAYER } else { &self.name }
    }

    /// The name that other players see.
    pub fn shown_name(&self) -> &str {
        if self.is_banned { FORMER_PLAYER } else { self.known_name() }
    }

    pub fn attachment<T: Record>(&self, format: Format<T>) -> Result<Option<T>, StoreError> {
        let stored = Some(&self.attachment).filter(|bytes| !bytes.is_empty());
        let decoded = stored.map(|bytes| format.decode(bytes)).transpose();
        decoded.map_err(|error| error.at(&format!("{KEY_PREFIX}{}", self.id)))
    }

    pub fn attach<T: Record>(&mut self, format: Format<T>, record: Option<&T>) {
        self.attachment = record.map(|record| format.encode(record)).unwrap_or_default();
    }

    /// What is left of an erased player keeps only what deleting must not undo: a ban for as long
    /// as it lasts, and until the day ends what they have spent on it.
    pub fn save(&self, community: &Community, tx: &mut Transaction) {
        let key = Self::key(&self.id);
        if !self.is_erased() || self.is_banned || self.owed.is_some() {
            tx.set(&key, self, community.policy().retention_s);
        } else if self.is_blank() {
            tx.delete(&key);
        } else {
            let now = community.now();
            tx.set(&key, self, Some(now.seconds_until(now.day.next())));
        }
    }
}

/// A player's account as it is stored, once any deletion that was cut short is finished.
pub async fn load(community: &Community, id: &PlayerId) -> Result<Option<Account>, StoreError> {
    let stored = community.read(Account::key(id)).await?;
    if !stored.as_ref().is_some_and(Account::is_being_erased) {
        return Ok(stored);
    }
    Box::pin(follow_up::finish(community, id)).await?;
    community.read(Account::key(id)).await
}

/// The accounts of some players.
pub struct Roster(BTreeMap<PlayerId, Account>);

impl Roster {
    /// It leaves out whoever has no account, or one that cannot be read.
    pub fn of(ids: impl IntoIterator<Item = PlayerId>) -> impl Query<Output = Self> {
        let keys = BTreeSet::from_iter(ids).into_iter().map(|id| Account::key(&id).readable());
        Vec::from_iter(keys).map(|accounts| {
            let accounts = accounts.into_iter().flatten();
            Self(accounts.map(|account| (account.id.clone(), account)).collect())
        })
    }

    pub fn get(&self, id: &PlayerId) -> Option<&Account> {
        self.0.get(id)
    }

    pub fn known_name(&self, id: &PlayerId) -> &str {
        self.get(id).map_or(FORMER_PLAYER, Account::known_name)
    }

    pub fn shown_name(&self, id: &PlayerId) -> &str {
        self.get(id).map_or(FORMER_PLAYER, Account::shown_name)
    }
}
