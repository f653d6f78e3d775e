//! A room as the list of open rooms shows it. No room is there unless its host has asked.

use super::{Occupant, Table};
use crate::records::Pace;
use crate::rules::{Seat, Tone};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Listing {
    /// It is never shown, so a room that is taken off the list is private again.
    pub(crate) code: String,
    pub(crate) host: String,
    pub(crate) people: usize,
    /// `None` until the party sets out.
    pub(crate) depth: Option<u32>,
    pub(crate) pace: Pace,
    pub(crate) is_daily: bool,
}

impl Table {
    /// A new host is not bound by what the last one asked for.
    pub(crate) fn is_listed(&self) -> bool {
        let host = self.host().and_then(|seat| self.seats[seat].owner.as_ref());
        host.is_some() && host == self.listed_by.as_ref()
    }

    pub(super) fn toggle_listing(&mut self, host: Seat) {
        let was_listed = self.is_listed();
        self.listed_by = self.seats[host].owner.clone().filter(|_| !was_listed);
        let news = match was_listed {
            true => "The room is private again.",
            false => "The room is listed, and anyone can join.",
        };
        self.journal.tell(Tone::Plain, news);
    }

    /// `None` unless it is listed, its host is here, and a stranger would take nobody's seat.
    pub(crate) fn listing(&self) -> Option<Listing> {
        let host = &self.seats[self.host()?];
        let has_seat = self.play.is_none() && self.has_free_seat()
            || self.seats.iter().any(Occupant::is_companion);
        (self.is_listed() && host.is_here() && has_seat).then(|| Listing {
            code: self.code.clone(),
            host: host.name.clone(),
            people: self.people_here(),
            depth: self.play.as_ref().map(|play| play.shown().floor().depth()),
            pace: self.pace,
            is_daily: self.is_daily,
        })
    }
}
