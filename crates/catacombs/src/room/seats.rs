//! Who sits where: coming, going, dropping out and coming back.

use std::time::Duration;

use grudgeball_core::fold_name;
use tokio::time::Instant;

use super::Table;
use crate::limits::Payer;
use crate::records::{Identity, Member, Person};
use crate::rules::{Achievement, Class, MAX_PARTY, Seat, Tone, bot};

/// How long a seat waits for a player who has dropped out.
pub(super) const HOLD: Duration = Duration::from_secs(60);
/// How much longer it is kept before the party sets out: a host may be sending the invitation.
const KEEP: Duration = Duration::from_secs(9 * 60);

/// Numbers a connection, so that an old one cannot act for the one that replaced it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Connection(pub(crate) u64);

/// Someone who asks for a seat.
pub(crate) struct Joiner {
    pub(crate) identity: Identity,
    pub(crate) connection: Connection,
    pub(crate) payer: Payer,
    pub(crate) name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Here(Connection),
    /// Until then, the party waits for them to pick a class or an offer. In a fight they defend.
    Away(Instant),
    /// Until then, their seat is kept in a party that has yet to set out, and need not wait.
    Overdue(Instant),
    /// A companion, or the stand-in of a player, who can still come back.
    Bot,
}

pub(crate) struct Occupant {
    /// `None` for a companion.
    pub(super) owner: Option<Identity>,
    pub(crate) name: String,
    pub(crate) class: Class,
    pub(crate) presence: Presence,
    pub(crate) is_ready: bool,
    /// What this run has added to the owner's profile.
    pub(crate) earned: Vec<Achievement>,
}

/// Why a room has no seat for someone. The message is for them.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoSeat {
    #[error("That room already has four players.")]
    Full,
    #[error("That party has set out, and has no bot for you to replace.")]
    Underway,
    #[error("That room has someone of your name. If it is you, try again in a minute.")]
    NameInUse,
}

impl Occupant {
    pub(super) fn new(owner: Option<Identity>, name: String, class: Class, at: Presence) -> Self {
        Self { owner, name, class, presence: at, is_ready: false, earned: Vec::new() }
    }

    pub(crate) fn is_here(&self) -> bool {
        matches!(self.presence, Presence::Here(_))
    }

    pub(crate) fn is_companion(&self) -> bool {
        self.owner.is_none()
    }

    pub(super) fn hand_to_companion(&mut self, seat: Seat) {
        *self = Self::new(None, bot::name(seat).to_owned(), self.class, Presence::Bot);
    }

    pub(super) fn member(&self) -> Member {
        self.owner.clone().map_or(Member::Bot, Member::Person)
    }
}

impl Table {
    pub(crate) fn seat_of(&self, connection: Connection) -> Option<Seat> {
        self.seats.iter().position(|it| it.presence == Presence::Here(connection))
    }

    pub(crate) fn seat_owned_by(&self, identity: &Identity) -> Option<Seat> {
        self.seats.iter().position(|it| it.owner.as_ref() == Some(identity))
    }

    /// The first seat that no bot plays.
    pub(crate) fn host(&self) -> Option<Seat> {
        self.seats.iter().position(|it| it.presence != Presence::Bot)
    }

    pub(crate) fn is_all_guests(&self) -> bool {
        self.seats.iter().filter_map(|it| it.owner.as_ref()).all(Identity::is_guest)
    }

    /// Until when a player's seat here is held, if they have one that no bot has taken.
    pub(crate) fn held_until(&self, identity: &Identity, now: Instant) -> Option<Instant> {
        match self.seats[self.seat_owned_by(identity)?].presence {
            Presence::Here(_) => Some(now + HOLD),
            Presence::Away(until) => Some(until),
            // Any other seat is fresher.
            Presence::Overdue(_) => Some(now),
            Presence::Bot => None,
        }
    }

    /// Gives a joiner their own seat if they have one, else a free one, else a companion's, else
    /// that of a player who has left.
    pub(crate) fn seat(&mut self, joiner: &Joiner) -> Result<(), NoSeat> {
        let name = &joiner.name;
        let here = Presence::Here(joiner.connection);
        let companion = self.seats.iter().rposition(Occupant::is_companion);
        let bot =
            companion.or_else(|| self.seats.iter().rposition(|it| it.presence == Presence::Bot));
        let own_seat = self.own_seat(joiner)?;
        let (seat, news) = match (own_seat, bot) {
            (Some(seat), _) => (seat, format!("{name} is back.")),
            _ if self.play.is_none() && self.has_free_seat() => {
                self.seats.push(Occupant::new(None, String::new(), self.lacking_class(), here));
                (self.seats.len() - 1, format!("{name} is here."))
            }
            (_, Some(seat)) => (seat, format!("{name} takes over from {}.", self.seats[seat].name)),
            _ if self.has_free_seat() => return Err(NoSeat::Underway),
            _ => return Err(NoSeat::Full),
        };
        let occupant = &mut self.seats[seat];
        occupant.owner = Some(joiner.identity.clone());
        occupant.name = name.clone();
        occupant.presence = here;
        self.note_person(Person { identity: joiner.identity.clone(), name: name.clone() });
        self.journal.tell(Tone::Plain, news);
        if let Some(play) = &mut self.play {
            play.reseat(seat, name, false);
            if own_seat.is_none() {
                play.hand_over(seat);
                self.seats[seat].earned.clear();
                self.save();
            }
        }
        Ok(())
    }

    /// A guest has no key to be known by, so the room's code and their name must do.
    fn own_seat(&self, joiner: &Joiner) -> Result<Option<Seat>, NoSeat> {
        let own = self.seat_owned_by(&joiner.identity);
        let namesake = self.seats.iter().position(|it| {
            it.owner.as_ref().is_some_and(Identity::is_guest)
                && fold_name(&it.name) == fold_name(&joiner.name)
        });
        match namesake.filter(|_| own.is_none() && joiner.identity.is_guest()) {
            Some(seat) if self.seats[seat].is_here() => Err(NoSeat::NameInUse),
            namesake => Ok(own.or(namesake)),
        }
    }

    pub(crate) fn has_free_seat(&self) -> bool {
        self.seats.len() < MAX_PARTY
    }

    pub(crate) fn add_bot(&mut self) {
        if self.has_free_seat() {
            let name = bot::name(self.seats.len()).to_owned();
            self.seats.push(Occupant::new(None, name, self.lacking_class(), Presence::Bot));
        }
    }

    /// A companion is named for its seat, which is all that a saved party keeps of it.
    pub(super) fn name_companions(&mut self) {
        for (seat, it) in self.seats.iter_mut().enumerate().filter(|(_, it)| it.is_companion()) {
            bot::name(seat).clone_into(&mut it.name);
        }
    }

    pub(super) fn remove_bot(&mut self) {
        if let Some(seat) = self.seats.iter().rposition(Occupant::is_companion) {
            self.seats.remove(seat);
        }
    }

    fn lacking_class(&self) -> Class {
        bot::class_for(&Vec::from_iter(self.seats.iter().map(|it| it.class)))
    }

    /// Holds the seat of a connection that has ended, unless a newer one has it already.
    pub(crate) fn drop_out(&mut self, connection: Connection, now: Instant) {
        if let Some(seat) = self.seat_of(connection) {
            let occupant = &mut self.seats[seat];
            occupant.presence = Presence::Away(now + HOLD);
            let news = format!("{} dropped out. Their seat is held.", occupant.name);
            self.journal.tell(Tone::Plain, news);
        }
    }

    pub(super) fn leave(&mut self, seat: Seat) {
        // The next host starts with a private room, whoever asked for a listing before.
        if self.host() == Some(seat) {
            self.listed_by = None;
        }
        let name = &self.seats[seat].name;
        if let Some(play) = &mut self.play {
            self.journal.tell(Tone::Plain, format!("{name} has left. A bot stands in."));
            play.reseat(seat, name, true);
            let is_underway = !play.run().is_over();
            self.seats[seat].presence = Presence::Bot;
            // So that the fights of this floor count for them.
            if is_underway {
                self.save();
            }
        } else {
            self.journal.tell(Tone::Plain, format!("{name} has left."));
            self.seats.remove(seat);
        }
    }

    pub(super) fn give_up_on_absent(&mut self, now: Instant) {
        for seat in (0..self.seats.len()).rev() {
            match self.seats[seat].presence {
                Presence::Away(until) if until <= now && self.play.is_none() => {
                    self.seats[seat].presence = Presence::Overdue(now + KEEP);
                }
                Presence::Away(until) | Presence::Overdue(until) if until <= now => {
                    self.leave(seat)
                }
                _ => {}
            }
        }
    }
}
