//! Nicknames and profiles. A player has one name across all the games.

use std::collections::BTreeSet;

use grudgeball_core::Day;
use grudgeball_platform::Refusal;
use grudgeball_platform::accounts::{Account, erasure, names};
use grudgeball_platform::limits::Network;

use super::career::Career;
use super::removals::Removals;
use super::{Best, Identity, Records};
use crate::rules::Achievement;

/// What a player has done in Catacombs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// It has passed the name rules and the word filter, and holds no control character.
    pub name: String,
    /// Runs begun.
    pub runs: u32,
    pub wins: u32,
    /// Their highest score, once they have one.
    pub best: Option<Best>,
    /// The same in today's dungeon.
    pub best_today: Option<Best>,
    /// What they have earned, in any run.
    pub achievements: BTreeSet<Achievement>,
}

impl Profile {
    fn new(name: String, career: Career, today: Day) -> Self {
        let best_today = career.best_on(today);
        let Career { runs, wins, best, achievements, .. } = career;
        Self { name, runs, wins, best, best_today, achievements }
    }
}

impl Records {
    /// `None` for a guest, and for anyone else who has yet to pick a name. A banned player is
    /// refused.
    pub async fn profile(&self, who: &Identity) -> Result<Option<Profile>, Refusal> {
        let Some(id) = who.player() else { return Ok(None) };
        let (account, career) = self.community().read((Account::key(id), Career::of(id))).await?;
        let account = account.map(Account::in_good_standing).transpose()?;
        Ok(account
            .filter(|it| !it.is_erased())
            .map(|account| Profile::new(account.name, career, self.today())))
    }

    /// As [`Records::profile`], but a guest keeps the one that they have unless its name was removed.
    pub(crate) async fn reread_profile(
        &self,
        who: &Identity,
        known: &Profile,
    ) -> Result<Option<Profile>, Refusal> {
        if !who.is_guest() {
            return self.profile(who).await;
        }
        let removals = self.community().read(Removals::all()).await?;
        Ok((!removals.has_guest_name(&known.name)).then(|| known.clone()))
    }

    /// A generated nickname that nobody has, to offer to a newcomer.
    pub async fn suggest_name(&self) -> Result<String, Refusal> {
        names::suggest(self.community()).await
    }

    /// Names or renames someone. A guest only borrows a name, which must not be a player's. A first
    /// name makes a player, and spends one of the sign-ups of `network`.
    pub async fn set_name(
        &self,
        who: &Identity,
        typed: &str,
        network: Option<Network>,
    ) -> Result<Profile, Refusal> {
        let Some(id) = who.player() else {
            let name = names::vet(self.community(), typed)?;
            let query = (names::holder(&name).exists(), Removals::all());
            let (is_taken, removals) = self.community().read(query).await?;
            if is_taken || removals.has_guest_name(&name) {
                return Err(names::name_taken());
            }
            return Ok(Profile::new(name, Career::default(), self.today()));
        };
        let known = self.profile(who).await?;
        let receipt = self.limits().sign_up(network.filter(|_| known.is_none()))?;
        match names::sign_up(self.community(), id, Some(typed)).await {
            Ok(Account { name, .. }) => Ok(match known {
                Some(profile) => Profile { name, ..profile },
                None => Profile::new(name, Career::default(), self.today()),
            }),
            Err(refusal) => {
                receipt.give_back();
                Err(refusal)
            }
        }
    }

    /// Deletes all that any of the games holds about someone.
    pub async fn erase(&self, who: &Identity) -> Result<(), Refusal> {
        let Some(id) = who.player() else { return Ok(()) };
        Ok(erasure::erase(self.community(), id).await?)
    }
}
