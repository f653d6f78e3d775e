//! A chest, an event, or a talent to learn.

use ratatui::prelude::*;

use super::waiting;
use crate::player::Press;
use crate::room::Play;
use crate::rules::{Choice, Occasion};
use crate::screens::kit::*;
use crate::screens::sprites::Sprite;
use crate::screens::theme::*;
use crate::screens::{Canvas, View};

pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &View, play: &Play, choice: &Choice) {
    let mut inside = panel(canvas, area, choice.title(), GOLD);
    let hero = &play.run().heroes()[view.seat];
    let picture = match choice.occasion() {
        Occasion::Treasure => "Chest",
        Occasion::Event => choice.title(),
        Occasion::Training => hero.class.name(),
    };
    let mut picture_row = take_top(&mut inside, 5);
    Sprite::named(picture).draw(canvas, take_left(&mut picture_row, 15), None);
    take_top(&mut picture_row, 1);
    put_prose(canvas, &mut picture_row, choice.story(), TEXT);
    take_top(&mut inside, 1);

    let is_open = play.run().is_waiting_for(view.seat);
    let offers = choice.offers(view.seat);
    let gap = u16::from(inside.height >= 4 * offers.len() as u16 - 1);
    for (index, offer) in offers.iter().enumerate() {
        let can_take = is_open && offer.check(hero).is_ok();
        let name = offer.name().fg(if can_take { TEXT } else { DIM });
        let why_not = if is_open && !can_take { "out of reach" } else { "" };
        let rows = wrap(&offer.help(), inside.width - 4);
        let mut place = take_top(&mut inside, 1 + rows.len() as u16 + gap);
        canvas.on_tap(place, Press::Row(index));
        let is_picked = is_open && Some(index) == view.selection.row;
        put_option(canvas, &mut place, is_picked, vec![name], why_not.fg(ORANGE));
        for row in rows {
            put(canvas, &mut place, format!("    {row}").fg(if can_take { BRASS } else { DIM }));
        }
    }
    waiting(canvas, area, view, play, "Pick one, then choose it");
}
