//! The help: one page for fights, and one for everything else.

use ratatui::prelude::*;

use super::Canvas;
use super::game::map;
use super::kit::*;
use super::theme::*;
use crate::rules::Theme;

/// A key or a word, and what it means. A row with neither is a heading.
type Row = (&'static str, &'static str);

const EXPLORING: [Row; 15] = [
    ("", "On the map, anyone leads the party"),
    ("Enter", "explore, then take the stairs"),
    ("←↑↓→", "walk (or WASD, HJKL, or a tap)"),
    ("E", "go to the stairs, and down"),
    ("B", "drink, give or drop things"),
    ("", "Anywhere"),
    ("C", "your talents and relics"),
    ("I", "invite friends, set the pace"),
    ("T", "chat"),
    ("Q", "leave the room"),
    ("", "Good to know"),
    ("·", "The fallen rise on the next floor"),
    ("·", "A boss waits on every fifth"),
    ("·", "In a fight, ? explains the foes"),
    ("", "What the map shows"),
];

const FIGHTING: [Row; 20] = [
    ("", "You act first. Then each foe does"),
    ("", "what it shows, to whom it shows"),
    ("smash", "Defend: it is blocked, and the"),
    (" ", "foe is exposed for a turn"),
    ("parry", "it hits back at an Attack"),
    ("roar", "all foes grow. Any hit stops it"),
    ("heal", "any hit stops that too"),
    ("sweep", "hits everyone, as a burst does"),
    ("wary", "just bashed: no Bash can stop it"),
    ("", "Your move"),
    ("A", "attack the foe picked with ←→"),
    ("S W", "skills: three uses in a fight"),
    ("D", "defend: halves, and keeps ills off"),
    ("P", "potion for you, or an ally (↑↓)"),
    ("F", "flee: it works half of the time"),
    ("", "Good to know"),
    ("·", "Two on one foe hit 10% harder"),
    ("·", "Ambush doubles on a bashed foe"),
    ("·", "Alone, you have all the time"),
    ("·", "Alone, A skips the telling"),
];

pub(super) fn draw(canvas: &mut Canvas, is_fighting: bool) {
    let rows: &[Row] = if is_fighting { &FIGHTING } else { &EXPLORING };
    let legend = map::LANDMARKS.chunks(3).filter(|_| !is_fighting);
    let mut inside =
        dialog(canvas, "How to play", 44, (rows.len() + legend.clone().count()) as u16);
    for &(key, text) in rows {
        let spans = match key {
            "" => vec![text.fg(BRASS).bold()],
            _ => vec![format!("{key:>5} ").fg(GOLD).bold(), text.fg(TEXT)],
        };
        put(canvas, &mut inside, spans);
    }
    for row in legend {
        let spans = row.iter().flat_map(|&tile| map::legend(Theme::Crypt, tile));
        put(canvas, &mut inside, Line::from_iter(spans));
    }
}
