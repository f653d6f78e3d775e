//! Class select: the room before it sets out.

use ratatui::prelude::*;

use super::kit::*;
use super::sprites::Sprite;
use super::theme::{self, *};
use super::{Canvas, View, header, invitation};
use crate::player::Press;
use crate::room::{Occupant, Presence};
use crate::rules::{Class, MAX_PARTY};

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, view: &View) {
    let table = view.table;
    let chosen = view.table.seats[view.seat].class;
    let note = if table.is_daily { "Dungeon of the day" } else { "Friends join with this code" };
    canvas.on_tap_type(top(area, 1), 'i');
    header(canvas, &mut area, &format!("Room {}", table.code), note.fg(TEXT), Vec::new());

    let mut cards = take_top(&mut area, 11);
    let card_width = area.width / Class::ALL.len() as u16;
    for (index, class) in Class::ALL.into_iter().enumerate() {
        let place = take_left(&mut cards, card_width);
        canvas.on_tap(place, Press::Row(index));
        card(canvas, place, class, class == chosen);
    }
    let mut about = middle(take_top(&mut area, 2), 42, 2);
    for skill in chosen.skills() {
        let name = format!("{:>9}  ", skill.name()).fg(theme::class(chosen)).bold();
        put(canvas, &mut about, vec![name, skill.help().fg(TEXT)]);
    }

    let party = if is_wide(canvas) { take_left(&mut area, 44) } else { take_top(&mut area, 9) };
    let mut inside = panel(canvas, party, "Party", GOLD);
    for seat in 0..MAX_PARTY {
        let occupant = table.seats.get(seat);
        match occupant {
            Some(it) if it.is_companion() => canvas.on_tap_type(top(inside, 1), 'x'),
            Some(_) => {}
            None => canvas.on_tap_type(top(inside, 1), 'b'),
        }
        match occupant {
            Some(occupant) => row(canvas, &mut inside, occupant, seat == view.seat),
            None => put(canvas, &mut inside, "· empty seat".fg(DIM)),
        }
    }
    let next = match table.seats.iter().filter(|it| !it.is_companion()).count() {
        1 => "Start now, or invite friends first.",
        _ => "You set out when everyone is ready.",
    };
    put(canvas, &mut inside, next.fg(BRASS));
    invitation::settings(canvas, &mut inside, view);
    canvas.on_tap_type(area, 't');
    let inside = panel(canvas, area, "Chat", GOLD);
    journal(canvas, inside, table.journal.all.iter());
}

fn card(canvas: &mut Buffer, area: Rect, class: Class, is_chosen: bool) {
    let color = if is_chosen { theme::class(class) } else { DIM };
    panel(canvas, area, "", color);
    if is_chosen {
        canvas.set_style(area, Style::new().fg(color));
    }
    let mut inside = area.inner(Margin::new(1, 1));
    Sprite::named(class.name()).draw(canvas, take_top(&mut inside, 5), None);
    let name = if is_chosen { format!("►{}◄", class.name()) } else { class.name().to_owned() };
    put(canvas, &mut inside, Line::from(name.fg(color).bold()).centered());

    let stats = class.stats();
    let mut inside = middle(inside, 16, inside.height);
    let best = |of: fn(Class) -> u32| Class::ALL.into_iter().map(of).max().unwrap_or(1);
    let rows = [
        ("HP ", stats.hp, best(|it| it.stats().hp)),
        ("ATK", stats.atk, best(|it| it.stats().atk)),
        ("DEF", stats.def, best(|it| it.stats().def)),
    ];
    for (label, value, most) in rows {
        let mut left = Line::from(format!("{label} ").fg(DIM));
        left.extend(bar(value, most, inside.width.saturating_sub(9), color));
        put_ends(canvas, &mut inside, left, format!("{value:>3}").fg(TEXT));
    }
}

fn row(canvas: &mut Buffer, area: &mut Rect, occupant: &Occupant, is_you: bool) {
    let state = match occupant.presence {
        Presence::Bot => "    bot".fg(DIM),
        Presence::Away(_) | Presence::Overdue(_) => "   away".fg(ORANGE),
        Presence::Here(_) if occupant.is_ready => "  ready".fg(GREEN).bold(),
        Presence::Here(_) => "picking".fg(DIM),
    };
    let you = if is_you { " (you)" } else { "" };
    let name = clip(&occupant.name, area.width.saturating_sub(16 + width(you)));
    let class = format!("{:<8}", occupant.class.name()).fg(theme::class(occupant.class));
    put_ends(canvas, area, vec![name.fg(TEXT).bold(), you.fg(DIM)], vec![class, state]);
}
