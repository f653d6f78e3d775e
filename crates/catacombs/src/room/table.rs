//! All that the players of a room share. It is told the time, and does no I/O.

use std::collections::VecDeque;
use std::sync::Arc;

use tokio::time::Instant;

use super::seats::HOLD;
use super::{Journal, Occupant, Play, Presence, Start, turn_time};
use crate::records::{Identity, Member, Pace, Party, Person, SaveOutcome, SavedParty};
use crate::rules::{Class, Recruit, Run, Seat, Tone, bot};

/// While the store is down, a room keeps this many ends of runs for it.
const MAX_UNSAVED: usize = 4;
/// Five minutes of tries. After that a room with nobody in it closes unsaved.
const MAX_FAILED_SAVES: u32 = 150;

/// Where a room's runs go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dungeon {
    Fresh,
    OfTheDay,
}

#[derive(Default)]
pub(crate) struct Table {
    pub(crate) code: String,
    pub(crate) seats: Vec<Occupant>,
    /// `None` while the party picks its classes.
    pub(crate) play: Option<Play>,
    pub(crate) journal: Journal,
    pub(crate) pace: Pace,
    pub(crate) is_daily: bool,
    /// The host who has put the room on the list of open rooms.
    pub(super) listed_by: Option<Identity>,
    /// In the order in which they came.
    pub(super) people: Vec<Person>,
    /// For the next run. Whoever says that they are ready brings a new one.
    start: Option<Start>,
    pub(super) unsaved: VecDeque<Arc<Save>>,
    failed_saves: u32,
}

#[derive(Clone)]
pub(crate) struct Save {
    pub(crate) party: Party,
    pub(crate) run: Run,
}

impl Table {
    pub(crate) fn new(code: String, dungeon: Dungeon) -> Self {
        Self { code, is_daily: dungeon == Dungeon::OfTheDay, ..Self::default() }
    }

    /// A saved party at the top of its floor, with everyone's seat held.
    pub(crate) fn resume(SavedParty { party, run, .. }: SavedParty, now: Instant) -> Self {
        let is_daily = run.checkpoint().day().is_some();
        let mut table = Self { code: party.code, pace: party.pace, is_daily, ..Self::default() };
        for (member, hero) in party.members.into_iter().zip(run.heroes()) {
            let (owner, presence) = match member {
                Member::Person(identity) => {
                    table
                        .people
                        .push(Person { identity: identity.clone(), name: hero.name.clone() });
                    (Some(identity), Presence::Away(now + HOLD))
                }
                Member::Bot => (None, Presence::Bot),
            };
            table.seats.push(Occupant::new(owner, hero.name.clone(), hero.class, presence));
        }
        table.play = Some(Play::new(run, &mut table.journal, now));
        table
    }

    /// Companions then take up whatever the party lacks.
    pub(super) fn pick_class(&mut self, seat: Seat, class: Class) {
        self.seats[seat].class = class;
        self.seats[seat].is_ready = false;
        let people = self.seats.iter().filter(|it| !it.is_companion());
        let mut classes = Vec::from_iter(people.map(|it| it.class));
        for companion in self.seats.iter_mut().filter(|it| it.is_companion()) {
            companion.class = bot::class_for(&classes);
            classes.push(companion.class);
        }
    }

    pub(super) fn toggle_ready(&mut self, seat: Seat, start: Start) {
        self.seats[seat].is_ready = !self.seats[seat].is_ready;
        self.start = Some(start);
    }

    pub(super) fn toggle_pace(&mut self) {
        self.pace = if self.pace == Pace::Brisk { Pace::Relaxed } else { Pace::Brisk };
        let news = format!("With company, a turn is now {} s.", turn_time(self.pace).as_secs());
        self.journal.tell(Tone::Plain, news);
    }

    pub(crate) fn people_here(&self) -> usize {
        self.seats.iter().filter(|it| it.is_here()).count()
    }

    /// Does whatever is due, or follows from the last change.
    pub(super) fn settle(&mut self, now: Instant) {
        self.give_up_on_absent(now);
        let is_held_up_by = |it: &Occupant| match it.presence {
            Presence::Here(_) => !it.is_ready,
            Presence::Away(_) => !it.is_ready && self.play.is_none(),
            Presence::Overdue(_) | Presence::Bot => false,
        };
        let are_all_ready = self.people_here() > 0 && !self.seats.iter().any(is_held_up_by);
        match &self.play {
            None if are_all_ready => self.set_out(now),
            Some(play) if are_all_ready && play.shown().is_over() => self.regroup(),
            _ => {}
        }
        if self.play.is_none() {
            self.name_companions();
        }
        if let Some(play) = &mut self.play {
            play.settle(&self.seats, self.pace, &mut self.journal, now);
            if play.has_progressed() {
                self.save();
            }
        }
    }

    /// When [`Table::settle`] next has something to do.
    pub(crate) fn next_due(&self) -> Option<Instant> {
        let holds = self.seats.iter().filter_map(|it| match it.presence {
            Presence::Away(until) | Presence::Overdue(until) => Some(until),
            Presence::Here(_) | Presence::Bot => None,
        });
        holds.chain(self.play.as_ref().and_then(Play::next_due)).min()
    }

    /// Whether nobody is here or expected, and nothing is left to save.
    pub(crate) fn is_finished(&self) -> bool {
        self.seats.iter().all(|it| it.presence == Presence::Bot)
            && (self.unsaved.is_empty() || self.failed_saves >= MAX_FAILED_SAVES)
    }

    fn set_out(&mut self, now: Instant) {
        let Some(Start { seed, today }) = self.start.take() else { return };
        for (seat, occupant) in self.seats.iter_mut().enumerate() {
            match occupant.presence {
                Presence::Overdue(_) if occupant.is_ready => occupant.presence = Presence::Bot,
                // Nobody sets out as a class that they have not confirmed.
                Presence::Overdue(_) => occupant.hand_to_companion(seat),
                _ => {}
            }
            occupant.is_ready = false;
        }
        self.name_companions();
        let party = Vec::from_iter(self.seats.iter().map(|it| Recruit {
            name: it.name.clone(),
            class: it.class,
            is_bot: it.presence == Presence::Bot,
        }));
        let run = if self.is_daily {
            Run::of_the_day(seed, today, &party)
        } else {
            Run::new(seed, &party)
        };
        self.journal.all.clear();
        self.play = run.ok().map(|run| Play::new(run, &mut self.journal, now));
    }

    fn regroup(&mut self) {
        self.play = None;
        self.journal.all.clone_from(&self.journal.chat);
        self.seats.retain(|it| it.is_companion() || it.presence != Presence::Bot);
        for occupant in &mut self.seats {
            occupant.is_ready = false;
            occupant.earned = Vec::new();
        }
    }

    /// Queues the run for the store. It says all that an earlier save of the same run would.
    pub(super) fn save(&mut self) {
        let Some(play) = &self.play else { return };
        self.unsaved.retain(|save| save.run.is_over());
        if self.unsaved.len() == MAX_UNSAVED {
            self.unsaved.pop_front();
        }
        let members = self.seats.iter().map(Occupant::member).collect();
        let party = Party { code: self.code.clone(), members, pace: self.pace };
        self.unsaved.push_back(Arc::new(Save { party, run: play.run().clone() }));
    }

    pub(crate) fn next_save(&self) -> Option<Arc<Save>> {
        self.unsaved.front().cloned()
    }

    pub(crate) fn saved(&mut self, save: &Arc<Save>, outcome: &SaveOutcome) {
        self.unsaved.retain(|other| !Arc::ptr_eq(other, save));
        let had_failed = std::mem::take(&mut self.failed_saves) > 0;
        if outcome.is_party_refused {
            let news = "Too many parties are saved, so yours is not. Your score still counts.";
            self.journal.tell(Tone::Danger, news);
        } else if had_failed {
            self.journal.tell(Tone::Plain, "The party is saved again.");
        }
        for &(seat, achievement) in &outcome.earned {
            if let Some(occupant) = self.seats.get_mut(seat) {
                occupant.earned.push(achievement);
                let news = format!("{} earns \"{}\"!", occupant.name, achievement.name());
                self.journal.tell(Tone::Triumph, news);
            }
        }
    }

    pub(crate) fn not_saved(&mut self) {
        if self.failed_saves == 0 {
            self.journal.tell(Tone::Danger, "The party cannot be saved just now. Play on.");
        }
        self.failed_saves = self.failed_saves.saturating_add(1);
    }
}
