//! Whose names and words a room shows, and how they are changed or taken out of it.

use std::sync::Arc;

use super::{Presence, Table};
use crate::records::{Identity, Member, Person, Transcript, Update, Updates};
use crate::rules::{MAX_PARTY, Seat, Tone, bot};

/// Those who are seated, and the last to have left.
const MAX_PEOPLE: usize = 2 * MAX_PARTY;

impl Table {
    /// Everyone whom the seats or the journal may name.
    pub(crate) fn people(&self) -> &[Person] {
        &self.people
    }

    pub(super) fn say(&mut self, seat: Seat, text: &str) {
        let occupant = &self.seats[seat];
        if let Some(identity) = occupant.owner.clone() {
            self.journal.say(Person { identity, name: occupant.name.clone() }, text);
        }
    }

    pub(crate) fn transcript(&self) -> Transcript {
        let mut transcript = Transcript::default();
        self.people.iter().for_each(|person| transcript.add_name(person));
        for line in self.journal.chat_lines() {
            transcript.add_line(line.number, &line.author, &line.text);
        }
        transcript
    }

    /// Notes someone who has just been seated. The journal names nobody who is not noted.
    pub(super) fn note_person(&mut self, person: Person) {
        match self.people.iter().find(|known| known.identity == person.identity) {
            Some(known) if known.name == person.name => {}
            Some(known) => self.rename(&known.clone(), &person.name),
            None => self.people.push(person),
        }
        if self.people.len() > MAX_PEOPLE
            && let Some(left) =
                self.people.iter().find(|it| self.seat_owned_by(&it.identity).is_none())
        {
            self.expel(&left.identity.clone());
        }
    }

    /// Says whether anything here had to change.
    pub(super) fn follow(&mut self, updates: &Updates, room_id: &str) -> bool {
        let lines_before = self.journal.chat.len();
        self.journal.drop_chat(|line| updates.is_line_removed(room_id, line.number));
        let mut has_changed = self.journal.chat.len() < lines_before;
        for person in self.people.clone() {
            match updates.of(&person) {
                Some(Update::Renamed(name)) => self.rename(&person, name),
                Some(Update::Gone) => self.expel(&person.identity),
                None => continue,
            }
            has_changed = true;
        }
        has_changed
    }

    /// Leaves nothing of someone. In a run their hero becomes a companion, who earns them nothing.
    pub(crate) fn expel(&mut self, identity: &Identity) {
        let Some(index) = self.people.iter().position(|it| it.identity == *identity) else {
            return;
        };
        let person = self.people.remove(index);
        self.drop_news_of(&person.name);
        self.journal.drop_chat(|line| line.author.identity == *identity);
        let seat = self.seat_owned_by(identity);
        if seat.is_some_and(|seat| self.seats[seat].presence != Presence::Bot) {
            self.journal.tell(Tone::Plain, "A player has left.");
        }
        self.give_up_seat(identity);
    }

    /// In a run their hero becomes a companion, also in the saves that have yet to be stored.
    pub(crate) fn give_up_seat(&mut self, identity: &Identity) {
        for save in &mut self.unsaved {
            if let Some(seat) = save.party.seat_of(identity) {
                Arc::make_mut(save).party.members[seat] = Member::Bot;
            }
        }
        let Some(seat) = self.seat_owned_by(identity) else { return };
        match &mut self.play {
            Some(play) => {
                play.reseat(seat, bot::name(seat), true);
                self.seats[seat].hand_to_companion(seat);
            }
            None => drop(self.seats.remove(seat)),
        }
    }

    fn rename(&mut self, person: &Person, name: &str) {
        for known in self.people.iter_mut().filter(|known| *known == person) {
            name.clone_into(&mut known.name);
        }
        self.drop_news_of(&person.name);
        self.journal.rename_author(&person.identity, name);
        for save in &mut self.unsaved {
            if let Some(seat) = save.party.seat_of(&person.identity) {
                Arc::make_mut(save).run.reseat(seat, name.to_owned(), false);
            }
        }

        let Some(seat) = self.seat_owned_by(&person.identity) else { return };
        name.clone_into(&mut self.seats[seat].name);
        if let Some(play) = &mut self.play {
            play.reseat(seat, name, self.seats[seat].presence == Presence::Bot);
        }
        // Only a guest's name is in a saved party.
        if person.identity.is_guest() {
            self.save();
        }
    }

    fn drop_news_of(&mut self, name: &str) {
        self.journal.drop_news_of(name);
        if let Some(play) = &mut self.play {
            play.drop_untold_news_of(name);
        }
    }
}
