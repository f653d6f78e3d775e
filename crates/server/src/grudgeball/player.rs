//! An account with its career. The two are one key, so that a drop reads and watches no other.

use futures_util::future::join;
use grudgeball_platform::accounts::Account;
use grudgeball_platform::{Caller, Community, PlayerId, Result};
use grudgeball_store::record::{Format, pass_over};
use grudgeball_store::{Query, StoreError, Transaction};

use super::cache::{self, Lag};
use super::career::Career;

const CAREER: Format<Career> = Format::packed(2, |old| old.read());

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

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json, to_value};

    use super::*;

    /// It has every field and variant, even those of the core's types. If this fails, stored careers
    /// would be misread: the change needs a new format.
    #[test]
    fn a_career_is_packed_as_it_was_released() {
        let nudges = json!([{ "tick": 30, "dir": "left" }, { "tick": 90, "dir": "right" }]);
        let inputs = json!({ "aimCol": 4, "spin": 5, "nudges": nudges });
        let leg = json!({ "revision": 6, "inputs": inputs });
        let cell = json!({ "c": 7, "r": 8 });
        let run = |(outcome, verdict)| {
            json!({
                "id": "run", "board": "2026-12-24-b9", "revision": 10, "ruleset": 2,
                "inputs": inputs, "opened_ms": 11, "stopwatch": { "id": 12, "ms": 13 },
                "marbles_left": 1, "is_linked": true, "is_continued": false,
                "ending": {
                    "outcome": outcome, "score": 14, "depth": 15, "coins": 3, "killer": cell,
                    "marbles_left": 2, "verdict": verdict,
                },
                "descent": {
                    "day": "2026-12-25", "marble": 0, "floor": 16, "carried": 17, "above": [leg],
                    "follows_shadowed": true,
                },
            })
        };
        let runs = [
            ("killed", "Honest"),
            ("goal", "Overdue"),
            ("stuck", "Shadowed"),
            ("goal", "ShadowedAndOverdue"),
        ];
        let best = json!({
            "score": 18, "settled_ms": 19, "revision": 20, "inputs": inputs, "unused": 0,
            "below": [leg],
        });
        let day = |seen| {
            json!({
                "day": "2026-12-26", "spent": 3, "best": best, "own_best": null,
                "stake": { "object": "2026-12-27.21", "backed": true, "seen": seen, "lent": 2 },
                "shadowed": ["other"], "is_stake_erased": false,
                "seat": { "index": 22, "is_linked": true }, "flagged": ["2026-12-28"],
            })
        };
        let described = json!({
            "streak": { "days": 23, "last": "2026-12-29", "freezes": 1, "in_a_row": 2 },
            "runs": runs.map(run),
            "days": (["Live", "Final"].map(day)),
            "shown": "2026-12-30",
            "fates": [{
                "settled_ms": 24, "day": "2026-12-31", "floor": 2, "total": 25, "par": 26,
                "leg": leg, "killer": [cell, 27], "kills": [28], "saves": [29],
            }],
        });
        let packed = include_bytes!("../../../../fixtures/format-5/career.bin");
        assert_eq!(to_value(CAREER.decode(packed).unwrap()).unwrap(), described);
        assert_eq!(CAREER.encode(&from_value(described).unwrap()), packed);
    }
}
