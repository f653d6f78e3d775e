//! An account with its career. The two are one key, so that a drop reads and watches no other.

use futures_util::future::join;
use grudgeball_platform::accounts::Account;
use grudgeball_platform::{Caller, Community, PlayerId, Result};
use grudgeball_store::record::{Format, pass_over};
use grudgeball_store::{Query, StoreError, Transaction};

use super::cache::{self, Lag};
use super::career::Career;

const CAREER: Format<Career> = Format::FIRST;

#[derive(Debug, Clone)]
pub(super) struct Player {
    pub(super) account: Account,
    pub(super) career: Career,
}

impl Player {
    pub(super) fn new(account: Account) -> Result<Self, StoreError> {
        Ok(Self { career: account.attachment(CAREER)?.unwrap_or_default(), account })
    }

    /// As they are stored, even if banned or erased.
    pub(super) fn stored(id: &PlayerId) -> impl Query<Output = Option<Self>> + use<> {
        Account::key(id).try_map(|account| account.map(Self::new).transpose())
    }

    /// The same, for one of many: a damaged record is logged, and reads as missing.
    pub(super) fn readable(id: &PlayerId) -> impl Query<Output = Option<Self>> + use<> {
        Account::key(id).readable().map(|account| pass_over(Self::new(account?)))
    }

    /// The caller, for a service that acts for them. It refuses a banned player.
    pub(super) fn acting(caller: &Caller) -> impl Query<Output = Result<Self>> {
        Account::acting(caller).map(|account| Ok(Self::new(account?)?))
    }

    /// The same, for a service that will want a board next. On Reddit each read is a remote call,
    /// so the cache is checked meanwhile.
    pub(super) async fn read(
        community: &Community,
        tx: &mut Transaction,
        caller: &Caller,
    ) -> Result<Self> {
        let (player, checked) =
            join(tx.read(Self::acting(caller)), cache::current(community, Lag::Second)).await;
        checked.and(player)?
    }

    pub(super) fn id(&self) -> &PlayerId {
        &self.account.id
    }

    pub(super) fn save(&mut self, community: &Community, tx: &mut Transaction) {
        self.attach();
        self.account.save(community, tx);
    }

    /// Brings the account up to date with the career.
    pub(super) fn attach(&mut self) {
        self.account.attach(CAREER, Some(&self.career).filter(|career| !career.is_empty()));
    }
}
