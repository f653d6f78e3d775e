//! Saved parties, which go on from their floor after a restart or on another day.
//!
//! A party is a hash. One field holds its run, and each player has a field that holds their seat,
//! so that a player can be taken out of it unread.

use std::collections::BTreeMap;

use grudgeball_platform::accounts::{Account, Roster};
use grudgeball_platform::{PlayerId, Refusal};
use grudgeball_store::record::{decode, pass_over};
use grudgeball_store::{Field, Fields, Hash, Query, Sorted, StoreError, Transaction, Value};
use serde::{Deserialize, Serialize};

use super::career::Career;
use super::removals::Removals;
use super::{Identity, Records, Who};
use crate::limits::GUESTS_SAVED_FROM_FLOOR;
use crate::rules::{Achievement, Checkpoint, Ruleset, Run, Seat};

pub(super) const KEY_PREFIX: &str = "gb:catacombs:party:";
/// A week from the last floor.
const KEPT_S: u32 = 7 * 24 * 60 * 60;
/// A quarter of the codes, so that a new room always finds one free.
const MAX_PARTIES: u64 = 100_000;
/// How many lapsed parties one save takes off the list. More than one, so that the list shrinks.
const LAPSED_BATCH: u64 = 8;
const RUN_FIELD: &str = "run";
const PLAYER_FIELD: &str = "player:";

/// No vowels, so that no code is a word, and nothing that looks like something else.
const CODE_ALPHABET: &[u8] = b"BCDFGHJKMNPQRSTVWXZ234679";
const CODE_LENGTH: usize = 4;
const MAX_CODE_ATTEMPTS: usize = 16;

/// Whose a seat is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Member {
    /// A player's or a guest's.
    Person(Identity),
    Bot,
}

/// How long people who play together wait for each other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    #[default]
    Brisk,
    Relaxed,
}

/// Who is playing a run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Party {
    /// The room's, from [`Records::new_code`].
    pub code: String,
    /// By seat.
    pub members: Vec<Member>,
    pub pace: Pace,
}

impl Party {
    pub(crate) fn seat_of(&self, who: &Identity) -> Option<Seat> {
        self.members.iter().position(|member| matches!(member, Member::Person(it) if it == who))
    }
}

/// A party that can go on.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SavedParty {
    /// A guest comes back with a new identity, so only the code and their hero's name tell who
    /// they are. The seat of a player who is banned or gone is a bot's, and so is that of a guest
    /// whose name was removed.
    pub party: Party,
    /// At the start of its floor, with everyone's name.
    pub run: Run,
}

/// What came of [`Records::save`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SaveOutcome {
    /// The achievements that players did not have before.
    pub earned: Vec<(Seat, Achievement)>,
    /// The players were credited, but there was no room for another saved party.
    pub is_party_refused: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredRun {
    code: String,
    checkpoint: Checkpoint,
    guests: Vec<(Seat, String)>,
    #[serde(default)]
    pace: Pace,
}

/// What the hash of a party holds.
pub(super) struct StoredParty {
    /// `None` if it is gone or cannot be read, which must not keep a player from leaving it.
    run: Option<StoredRun>,
    seats: BTreeMap<PlayerId, Seat>,
}

fn key(seed: u64) -> Hash {
    Hash::new(format!("{KEY_PREFIX}{seed:016x}"))
}

fn run_field(seed: u64) -> Field<StoredRun> {
    key(seed).field(RUN_FIELD)
}

fn seat_field(seed: u64, id: &PlayerId) -> Field<Seat> {
    key(seed).field(format!("{PLAYER_FIELD}{id}"))
}

/// The seeds of the saved parties, by the time at which they lapse.
fn all_parties() -> Sorted {
    Sorted::new("gb:catacombs:parties")
}

/// The seed of the saved party that has a room code.
fn code_key(code: &str) -> Value<u64> {
    Value::new(format!("gb:catacombs:code:{}", code.to_ascii_uppercase()))
}

impl Records {
    /// Four capitals and digits that no saved party has.
    pub async fn new_code(&self) -> Result<String, Refusal> {
        for _ in 0..MAX_CODE_ATTEMPTS {
            let pick = |_| CODE_ALPHABET[self.community().random() as usize % CODE_ALPHABET.len()];
            let code = String::from_iter((0..CODE_LENGTH).map(pick).map(char::from));
            if !self.community().read(code_key(&code).exists()).await? {
                return Ok(code);
            }
        }
        Err(Refusal::rate_limited())
    }

    /// Saves the party at the start of its floor, and credits each player with the run so far.
    /// A party that nobody can go on with is deleted. One that is not yet in the store is added
    /// only if there is room, and `may_add` then agrees.
    ///
    /// Call it at the start, on each floor, when a hero earns something, and at the end, waiting
    /// for each call before the next. A repeated call counts nothing twice.
    pub async fn save(
        &self,
        party: &Party,
        run: &Run,
        may_add: impl Fn() -> bool,
    ) -> Result<SaveOutcome, Refusal> {
        let mut players = Vec::new();
        let mut guests = Vec::new();
        for (seat, (member, hero)) in party.members.iter().zip(run.heroes()).enumerate() {
            let Member::Person(who) = member else { continue };
            match who.player() {
                Some(id) => players.push((seat, id)),
                None => guests.push((seat, hero.name.clone())),
            }
        }
        let checkpoint = run.checkpoint().clone();
        let stored = &StoredRun { code: party.code.clone(), checkpoint, guests, pace: party.pace };
        let players = &players;
        let may_add = &may_add;
        let now = self.community().now();
        let seed = stored.checkpoint.seed();
        let save = self.community().transact(|mut tx| async move {
            let list = (all_parties().count(), all_parties().range(0, LAPSED_BATCH)).unwatched();
            let records = players.iter().map(|(_, id)| (Account::key(id), Career::of(id)));
            let query = (run_field(seed).exists(), list, Vec::from_iter(records));
            let (is_stored, (mut listed, oldest), records) = tx.read(query).await?;
            for (lapsed, _) in oldest.into_iter().filter(|&(_, lapses_ms)| lapses_ms <= now.ms) {
                tx.remove(&all_parties(), lapsed);
                listed = listed.saturating_sub(1);
            }

            let mut earned = Vec::new();
            let mut seats = Vec::new();
            let mut leavers = BTreeMap::<u64, Vec<&PlayerId>>::new();
            for (&(seat, id), (account, mut career)) in players.iter().zip(records) {
                // Someone who deletes their data in mid-run must not be written back.
                if account.as_ref().is_some_and(Account::is_active) {
                    earned
                        .extend(career.credit(run, seat, now.day).into_iter().map(|it| (seat, it)));
                    for seed in career.drop_oldest_parties() {
                        leavers.entry(seed).or_default().push(id);
                    }
                    career.save(&mut tx, id, now);
                    seats.push((id, seat));
                }
            }
            for (seed, ids) in leavers {
                let party = tx.read(StoredParty::of(seed)).await?;
                party.vacate(&mut tx, seed, &ids);
            }

            let is_wanted = !run.is_over() && stored.is_worth_keeping(seats.len());
            let is_kept = is_wanted && (is_stored || listed < MAX_PARTIES && may_add());
            if is_kept {
                stored.replace(&mut tx, &seats, now.ms);
            } else if is_stored {
                stored.delete(&mut tx);
            }
            Ok(SaveOutcome { earned, is_party_refused: is_wanted && !is_kept })
        });
        save.await
    }

    /// The saved parties in which a player has a seat, newest first: eight at most.
    pub async fn saved_for(&self, who: &Identity) -> Result<Vec<SavedParty>, Refusal> {
        let Some(id) = who.player() else { return Ok(Vec::new()) };
        let mut found = Vec::new();
        for seed in self.community().read(Career::of(id)).await?.parties {
            found.extend(self.load(seed).await?);
        }
        found.retain(|saved| saved.party.seat_of(who).is_some());
        Ok(found)
    }

    /// Gives up a player's seat in a saved party. What the run has earned them stays.
    pub async fn discard(&self, who: &Identity, seed: u64) -> Result<(), Refusal> {
        let Some(id) = who.player() else { return Ok(()) };
        let discard = self.community().transact(|mut tx| async move {
            let (mut career, party) = tx.read((Career::of(id), StoredParty::of(seed))).await?;
            if career.parties.contains(&seed) {
                career.parties.retain(|&other| other != seed);
                tx.set(&Career::key(id), &career, None);
                party.vacate(&mut tx, seed, &[id]);
            }
            Ok(())
        });
        discard.await
    }

    /// The saved party that has this code, in either case.
    pub async fn saved_by_code(&self, code: &str) -> Result<Option<SavedParty>, Refusal> {
        if code.len() != CODE_LENGTH {
            return Ok(None);
        }
        match self.community().read(code_key(code)).await? {
            Some(seed) => Ok(self.load(seed).await?),
            None => Ok(None),
        }
    }

    async fn load(&self, seed: u64) -> Result<Option<SavedParty>, StoreError> {
        let StoredParty { run, seats } = self.community().read(StoredParty::of(seed)).await?;
        // A later release saved it, and it waits for a server that has its rules.
        let run = run.filter(|run| run.checkpoint.ruleset() <= Ruleset::CURRENT);
        let Some(StoredRun { code, checkpoint, guests, pace }) = run else { return Ok(None) };
        let ids: Vec<_> = seats.keys().cloned().collect();
        let (roster, removals) = self.community().read((Roster::of(ids), Removals::all())).await?;
        let players = seats.into_iter().filter_map(|(id, seat)| {
            let account = roster.get(&id).filter(|account| account.is_active())?;
            Some((seat, account.name.clone(), Identity(Who::Player(id))))
        });
        let guests = guests.into_iter().filter(|(_, name)| !removals.has_guest_name(name));
        let guests = guests.map(|(seat, name)| (seat, name, self.guest()));

        let mut run = checkpoint.resume();
        let mut members = vec![Member::Bot; run.heroes().len()];
        for (seat, name, who) in players.chain(guests) {
            if let Some(member) = members.get_mut(seat) {
                *member = Member::Person(who);
                run.reseat(seat, name, false);
            }
        }
        Ok(Some(SavedParty { party: Party { code, members, pace }, run }))
    }
}

impl StoredRun {
    fn is_worth_keeping(&self, players: usize) -> bool {
        players > 0 || !self.guests.is_empty() && self.checkpoint.depth() >= GUESTS_SAVED_FROM_FLOOR
    }

    fn delete(&self, tx: &mut Transaction) {
        let seed = self.checkpoint.seed();
        tx.delete(&key(seed));
        tx.delete(&code_key(&self.code));
        tx.remove(&all_parties(), seed.to_string());
    }

    fn replace(&self, tx: &mut Transaction, seats: &[(&PlayerId, Seat)], now_ms: i64) {
        let seed = self.checkpoint.seed();
        tx.delete(&key(seed));
        tx.set_field(run_field(seed), self);
        for (id, seat) in seats {
            tx.set_field(seat_field(seed, id), seat);
        }
        tx.expire(&key(seed), KEPT_S);
        tx.overwrite(&code_key(&self.code), &seed, Some(KEPT_S));
        tx.insert(&all_parties(), seed.to_string(), now_ms + i64::from(KEPT_S) * 1_000);
        tx.expire(&all_parties(), KEPT_S);
    }
}

impl StoredParty {
    pub(super) fn of(seed: u64) -> impl Query<Output = Self> {
        key(seed).parse(Self::parse)
    }

    fn parse(fields: &Fields) -> Result<Self, StoreError> {
        let mut seats = BTreeMap::new();
        for (field, seat) in fields {
            if let Some(id) = field.strip_prefix(PLAYER_FIELD) {
                seats.insert(id.to_owned().into(), decode(seat)?);
            }
        }
        Ok(Self { run: fields.get(RUN_FIELD).and_then(|run| pass_over(decode(run))), seats })
    }

    pub(super) fn guest_names(&self) -> impl Iterator<Item = &str> {
        self.run.iter().flat_map(|run| &run.guests).map(|(_, name)| name.as_str())
    }

    /// Leaves the seats of `leavers` to bots, or deletes the party if nobody else needs it.
    pub(super) fn vacate(self, tx: &mut Transaction, seed: u64, leavers: &[&PlayerId]) {
        let staying = self.seats.keys().filter(|id| !leavers.contains(id)).count();
        match self.run {
            Some(run) if !run.is_worth_keeping(staying) => run.delete(tx),
            _ => leavers.iter().for_each(|id| tx.delete_field(seat_field(seed, id))),
        }
    }
}
