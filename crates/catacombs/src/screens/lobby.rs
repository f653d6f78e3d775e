//! The lobby: a menu, and what the player has done so far.

use ratatui::prelude::*;

use super::Canvas;
use super::kit::*;
use super::nickname::{TAGLINE, guest_note};
use super::sprites;
use super::theme::*;
use crate::player::{Lobby, MenuItem, Press, Prompt, Standing};
use crate::records::{Best, Profile};
use crate::rules::Achievement;

const CARD_ROWS: u16 = 7;

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    lobby: &Lobby,
    profile: &Profile,
    standing: Standing,
) {
    let is_wide = is_wide(canvas);
    let title_rows = if is_wide { 6 } else { 5 };
    let pitch = pitch(canvas, lobby.items.len(), area.height - title_rows - 3);
    let menu_rows = (lobby.items.len() as u16 - 1) * pitch + 3;
    let card_rows = if is_wide { 0 } else { CARD_ROWS };
    let mut area = middle(area, 76, title_rows + menu_rows + 2 + card_rows);
    sprites::logo(canvas, take_top(&mut area, title_rows - 1));
    put_centred(canvas, &mut area, TAGLINE, DIM);

    let mut row = take_top(&mut area, menu_rows);
    let menu = if is_wide { take_left(&mut row, 42) } else { row };
    let mut inside = panel(canvas, menu, &format!("Lobby · {} online", lobby.players_online), GOLD);
    for (index, item) in lobby.items.iter().enumerate() {
        let mut place = take_top(&mut inside, pitch);
        canvas.on_tap(place, Press::Row(index));
        let (label, _) = words(item);
        let key = item.key().to_string().fg(BRASS);
        put_option(canvas, &mut place, index == lobby.cursor, vec![label.fg(TEXT)], key);
    }
    let mut help = take_top(&mut area, 2).inner(Margin::new(2, 0));
    put_prose(canvas, &mut help, &words(&lobby.items[lobby.cursor]).1, DIM);
    // Rows that a finger can hit come before the card.
    let place = if is_wide { row } else { area };
    if place.height >= CARD_ROWS {
        card(canvas, place, profile, standing);
    }

    match &lobby.prompt {
        Some(Prompt::Code(field)) => {
            let mut inside = dialog(canvas, "Join a room", 40, 3);
            put_prose(
                canvas,
                &mut inside,
                "Type the four characters at the top of your friend's screen.",
                TEXT,
            );
            put_field(canvas, &mut inside, field, "");
        }
        Some(Prompt::Erase) => {
            let mut inside = dialog(canvas, "Delete your record?", 40, 3);
            let text = "Your name, rankings, achievements and saves go for good, in every game on this server.";
            put_prose(canvas, &mut inside, text, TEXT);
        }
        None => {}
    }
}

fn card(canvas: &mut Canvas, area: Rect, profile: &Profile, standing: Standing) {
    let mut inside = panel(canvas, area, &clip(&profile.name, area.width - 4), TEXT);
    if let Some(note) = guest_note(standing) {
        return put_prose(canvas, &mut inside, note, DIM);
    }
    let describe = |best: Option<Best>| {
        best.map_or("none yet".into(), |best| format!("{} on floor {}", best.score, best.depth))
    };
    let rows = [
        ("Runs", profile.runs.to_string()),
        ("Conquests", profile.wins.to_string()),
        ("Best score", describe(profile.best)),
        ("Today", describe(profile.best_today)),
        ("Achievements", format!("{} of {}", profile.achievements.len(), Achievement::ALL.len())),
    ];
    for (label, value) in rows {
        put_ends(canvas, &mut inside, label.fg(DIM), value.fg(TEXT));
    }
    let class = profile.best.as_ref().map_or("Skeleton", |best| best.class.name());
    sprites::Sprite::named(class).draw(canvas, inside, None);
}

/// An item's label, and what it does.
fn words(item: &MenuItem) -> (String, String) {
    let (label, help) = match item {
        MenuItem::GoOn(saved) => {
            let label = format!("Go on from floor {} in room {}", saved.depth, saved.code);
            return (label, format!("The party: {}.", saved.party));
        }
        MenuItem::Saved(count) => {
            return (format!("Saved parties ({count})"), "Go on with one, or discard it.".into());
        }
        MenuItem::OpenRooms(count) => {
            return (
                format!("Open rooms ({count})"),
                "Join whoever is looking for company.".into(),
            );
        }
        MenuItem::Daily => {
            ("Dungeon of the day", "The same floors for everyone today, with a ranking of its own.")
        }
        MenuItem::Companions => {
            ("Play with bots", "Three companions go with you. A friend can take over any of them.")
        }
        MenuItem::Solo => ("Play alone", "One hero, against weaker monsters."),
        MenuItem::Host => ("Host a room", "Invite up to three friends, by a link or over SSH."),
        MenuItem::Join => ("Join a room", "Enter a friend's code, or that of a saved party."),
        MenuItem::Leaderboard => ("Leaderboard", "Who has gone deepest, today and ever."),
        MenuItem::Achievements => ("Achievements", "Ten things worth doing once."),
        MenuItem::Rename => ("Change nickname", "Go by another name."),
        MenuItem::Erase => ("Delete my record", "Remove all that this server keeps about you."),
        MenuItem::Quit => ("Quit", "Back to daylight."),
    };
    (label.to_owned(), help.to_owned())
}
