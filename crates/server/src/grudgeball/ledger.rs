//! What a player's days add up to, and whom they are at odds with. Every list in it has a bound.

use std::cmp::Reverse;

use grudgeball_core::grudgeball::{Cell, Credit, Kind, Medal, ObjectId, Placed, wire};
use grudgeball_core::{Day, KEPT_DAYS};
use grudgeball_platform::accounts::Account;
use grudgeball_platform::{Community, PlayerId};
use grudgeball_store::{Transaction, Value};
use serde::{Deserialize, Serialize};

use super::cards::{Card, Cards, Tag};
use super::fates::Fate;
use super::player::Player;
use super::runs::Leg;

const MAX_RIVALS: usize = 30;
/// Someone who has left cannot be paid back, so a feud that is quiet for longer makes no nemesis.
const NEMESIS_DAYS: i32 = 7;
const MAX_MUTED: usize = 50;
const MAX_NOTICES: usize = 5;
const MAX_TITLES: usize = 20;
const CALENDAR_DAYS: i32 = 35;
/// A week of marbles.
const MAX_LANES: usize = 21;
pub(super) const BEST_OBJECTS: usize = 3;
/// Besides the best, the objects that have earned something most lately go on being counted.
const RECENT_OBJECTS: usize = 21;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    pub(super) tag: Tag,
    pub(super) is_unnamed: bool,
    pub(super) days_played: u32,
    /// A day, a floor and a total.
    pub(super) deepest: Option<(Day, u8, u32)>,
    pub(super) kills: u64,
    pub(super) saves: u64,
    /// The one that earned last comes last.
    objects: Vec<Earner>,
    pub(super) medals: [u32; 3],
    /// Oldest first.
    pub(super) calendar: Vec<Played>,
    pub(super) season: Option<Season>,
    /// A Monday, a rank and a size, oldest first.
    pub(super) titles: Vec<(Day, u64, u64)>,
    /// The columns of their latest first floors.
    pub(super) lanes: Vec<u8>,
    /// The latest comes last.
    pub(super) rivals: Vec<Rival>,
    pub(super) muted: Vec<Tag>,
    /// Oldest first.
    pub(super) notices: Vec<Notice>,
    /// With the day on which they did, oldest first.
    pub(super) applauded: Vec<(Day, ObjectId)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Earner {
    pub(super) id: ObjectId,
    pub(super) kind: Kind,
    pub(super) cell: Cell,
    /// The generated one. A typed name is only ever in its label.
    pub(super) name: String,
    pub(super) kills: u64,
    pub(super) saves: u64,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Played {
    pub(super) day: Day,
    pub(super) total: u32,
    pub(super) par: u32,
}

/// A week on the board with this index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Season {
    pub(super) monday: Day,
    pub(super) index: u16,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Rival {
    pub(super) tag: Tag,
    /// When one of the two last killed the other.
    day: Day,
    pub(super) killed: u32,
    pub(super) killed_by: u32,
}

/// Revenge, taken or suffered.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Notice {
    pub(super) tag: Tag,
    pub(super) is_taken: bool,
    pub(super) day: Day,
    pub(super) leg: Leg,
}

impl Ledger {
    pub(super) fn key(player: &PlayerId) -> Value<Self> {
        Value::new(format!("gb:ledger:{player}"))
    }

    /// It starts from what the player's record knows of the days before `today`, and before any
    /// that is yet to be folded.
    pub(super) fn new(community: &Community, player: &Player, today: Day) -> Self {
        let first_unfolded = player.career.fates.iter().map(|fate| fate.day).fold(today, Day::min);
        let earlier = player.career.days().filter(|played| played.day < first_unfolded);
        let bests = Vec::from_iter(earlier.filter_map(|it| Some((it.day, it.best.as_ref()?))));
        let deepest = bests.iter().map(|(day, best)| (*day, best.floor(), best.score));
        Self {
            tag: Tag::new(community),
            days_played: bests.len() as u32,
            deepest: deepest.max_by_key(|&(.., total)| total),
            ..Self::default()
        }
    }

    /// Stores it with its card. Where data expires, both last from the player's own last day.
    pub(super) fn save(&self, community: &Community, tx: &mut Transaction, account: &Account) {
        let now = community.now();
        let last_day = self.calendar.last().map_or(now.day, |played| played.day);
        let ttl_s =
            community.policy().retention_s.map(|_| now.seconds_until(last_day.plus(KEPT_DAYS + 1)));
        tx.set(&Self::key(&account.id), self, ttl_s);
        tx.overwrite(&Card::key(self.tag), &Card::new(account, self), ttl_s);
    }

    /// Counts a run of their own. Returns whether it was their first of its day.
    pub(super) fn play(&mut self, fate: &Fate) -> bool {
        let Fate { day, floor, total, par, .. } = *fate;
        if floor == 1 {
            push(&mut self.lanes, fate.leg.inputs.aim_col.get(), MAX_LANES);
        }
        if self.deepest.is_none_or(|(.., best)| total > best) {
            self.deepest = Some((day, floor, total));
        }
        let found = self.calendar.binary_search_by_key(&day, |played| played.day);
        let index = found.unwrap_or_else(|index| {
            self.days_played += 1;
            self.calendar.insert(index, Played { day, total: 0, par });
            index
        });
        let played = &mut self.calendar[index];
        if let Some(medal) = played.medal() {
            self.medals[medal as usize] -= 1;
        }
        played.total = played.total.max(total);
        if let Some(medal) = played.medal() {
            self.medals[medal as usize] += 1;
        }
        self.calendar.retain(|played| day.since(played.day) < CALENDAR_DAYS);
        found.is_err()
    }

    /// The sum of each day's best total.
    pub(super) fn points(&self, monday: Day) -> u64 {
        let week = self.calendar.iter().filter(|played| played.day.monday() == monday);
        week.map(|played| u64::from(played.total)).sum()
    }

    pub(super) fn add_title(&mut self, title: (Day, u64, u64)) {
        push(&mut self.titles, title, MAX_TITLES);
    }

    pub(super) fn earn(&mut self, placed: &Placed, credit: Credit) {
        let known = self.objects.iter().position(|earner| earner.id == placed.id);
        let mut earner = known.map_or_else(|| Earner::new(placed), |it| self.objects.remove(it));
        let (own, all) = match credit {
            Credit::Kill => (&mut earner.kills, &mut self.kills),
            Credit::Save => (&mut earner.saves, &mut self.saves),
        };
        *own += 1;
        *all += 1;
        self.objects.push(earner);
        if self.objects.len() > BEST_OBJECTS + RECENT_OBJECTS {
            let best = Vec::from_iter(self.best_objects().map(|earner| earner.id));
            let stalest = self.objects.iter().position(|earner| !best.contains(&earner.id));
            self.objects.remove(stalest.unwrap_or(0));
        }
    }

    pub(super) fn best_objects(&self) -> impl Iterator<Item = &Earner> {
        let mut objects = Vec::from_iter(&self.objects);
        objects.sort_by_key(|earner| Reverse(earner.kills + earner.saves));
        objects.into_iter().take(BEST_OBJECTS)
    }

    /// The score against another player, which becomes their latest.
    pub(super) fn meet(&mut self, tag: Tag, day: Day) -> &mut Rival {
        let known = self.rivals.iter().position(|rival| rival.tag == tag);
        let rival =
            known.map_or(Rival { tag, day, killed: 0, killed_by: 0 }, |it| self.rivals.remove(it));
        push(&mut self.rivals, Rival { day, ..rival }, MAX_RIVALS);
        self.rivals.last_mut().expect("one was just added")
    }

    /// The rivals who lead them, in feuds that have not gone quiet.
    pub(super) fn leaders(&self, today: Day) -> impl Iterator<Item = &Rival> {
        self.rivals
            .iter()
            .filter(move |it| it.killed_by > it.killed && today.since(it.day) <= NEMESIS_DAYS)
    }

    /// Whoever leads them by most, of those whose card they may see. Of equals, the latest.
    pub(super) fn nemesis(&self, today: Day, cards: &Cards) -> Option<Tag> {
        let leaders = self.leaders(today).filter(|it| cards.seen_by(Some(self), it.tag).is_some());
        leaders.max_by_key(|rival| rival.killed_by - rival.killed).map(|rival| rival.tag)
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        push(&mut self.notices, notice, MAX_NOTICES);
    }

    pub(super) fn mute(&mut self, tag: Tag, is_muted: bool) {
        self.muted.retain(|&muted| muted != tag);
        if is_muted {
            push(&mut self.muted, tag, MAX_MUTED);
        }
    }
}

impl Earner {
    fn new(placed: &Placed) -> Self {
        let wire::Object { id, kind, cell, name, .. } = wire::Object::unlabelled(placed);
        Self { id, kind, cell, name, kills: 0, saves: 0 }
    }
}

impl Played {
    pub(super) fn medal(self) -> Option<Medal> {
        Medal::earned(self.total, self.par)
    }
}

/// Adds to the end of a list, and drops from its start whatever is past `limit`.
pub(super) fn push<T>(list: &mut Vec<T>, item: T, limit: usize) {
    list.push(item);
    list.drain(..list.len().saturating_sub(limit));
}
