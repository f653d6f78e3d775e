//! Words that stand in the dungeon itself. They are HTML, since a name can be in any script.

use grudgeball_core::crawler::wire::Thread;
use grudgeball_core::crawler::{Lock, Monster, Point, Speaker, Tile};

use super::Play;

/// From the middle of a figure to where its label begins.
const ABOVE_PX: i32 = -17;
const BELOW_PX: i32 = 10;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Label {
    pub(crate) at: Point,
    pub(crate) down_px: i32,
    /// Whether it stays at the edge of the screen when its place is beyond that.
    pub(crate) is_pinned: bool,
    pub(crate) class: &'static str,
    pub(crate) card: Card,
}

/// A comment as it is shown: who, with what score, and what they said.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Card {
    pub(crate) name: String,
    pub(crate) score: Option<i32>,
    pub(crate) line: Option<String>,
}

impl Card {
    pub(crate) fn of(speaker: Speaker, thread: Option<&Thread>) -> Self {
        let Some(quote) = thread.and_then(|thread| thread.quote_of(speaker)) else {
            return Self::named("[deleted]");
        };
        let name = quote.author.clone().unwrap_or_else(|| match speaker.turn {
            0 => format!("Comment #{}", u16::from(speaker.chain) + 1),
            _ => "A reply".into(),
        });
        Self { name, score: quote.score, line: Some(quote.text.clone()) }
    }

    fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// The exit's state, as both its own label and the HUD put it.
pub(super) fn lock_words(lock: Lock) -> String {
    match lock {
        _ if lock.is_open() => "Exit open".into(),
        Lock { killed, needed, .. } if killed >= needed => "Slay the boss".into(),
        Lock { killed, total, .. } => format!("Locked ({}%)", killed * 100 / total.max(1)),
    }
}

impl Play {
    /// Those that matter most come last, and so lie on top.
    pub(crate) fn labels(&self) -> Vec<Label> {
        if self.game.result().is_some() {
            return Vec::new();
        }
        let above =
            |at, class, card| Label { at, down_px: ABOVE_PX, is_pinned: false, class, card };
        let turn = self.chatter.turn.as_ref();
        let is_named = |monster: &&Monster| {
            monster.role.is_elite()
                && self.sight.is_visible(monster.at.spot())
                && turn.is_none_or(|turn| turn.monster.id != monster.id)
        };
        let names = self.game.monsters().iter().filter(is_named);
        let names =
            names.map(|it| above(it.at, "label elite", Card { line: None, ..self.card(it) }));
        let speech = turn.map(|turn| {
            let (class, down_px) = match turn.is_below {
                true => ("label speech below", BELOW_PX),
                false => ("label speech", ABOVE_PX),
            };
            Label {
                at: turn.monster.at,
                down_px,
                is_pinned: true,
                class,
                card: self.card(&turn.monster),
            }
        });
        let ghost = self.ghost.as_ref().zip(self.ghost_at());
        let ghost = ghost.map(|(ghost, at)| above(at, "label ghost", Card::named(&*ghost.name)));
        ghost.into_iter().chain(self.exit_label()).chain(names).chain(speech).collect()
    }

    fn card(&self, monster: &Monster) -> Card {
        let comment = monster.role.speaker.map(|speaker| Card::of(speaker, self.thread.as_deref()));
        comment.unwrap_or_else(|| Card::named("A lurker"))
    }

    fn exit_label(&self) -> Option<Label> {
        let exit = self.game.floor().exit();
        let lock = self.game.lock();
        let line = match lock.needed.saturating_sub(lock.killed) {
            0 => None,
            left => Some(format!("Slay {left} more")),
        };
        let class = if lock.is_open() { "label exit good" } else { "label exit bad" };
        let card = Card { line, ..Card::named(lock_words(lock)) };
        (self.game.floor().tile(exit) == Tile::Exit && self.sight.is_explored(exit))
            .then(|| Label { at: exit.centre(), down_px: ABOVE_PX, is_pinned: false, class, card })
    }
}
