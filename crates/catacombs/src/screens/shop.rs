//! The shop: the hero's own shelf, and below it their bag.

use ratatui::prelude::*;

use super::kit::*;
use super::sprites::Sprite;
use super::theme::*;
use super::{Canvas, View, game};
use crate::player::Press;
use crate::room::Play;
use crate::rules::{BAG_SLOTS, Hero, Shop, Ware};

pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &View, play: &Play, shop: &Shop) {
    let hero = &play.run().heroes()[view.seat];
    let shelf = shop.shelf(view.seat);
    let mut inside = panel(canvas, area, "Shop", GREEN);
    let mut stall = take_top(&mut inside, 5);
    Sprite::named("Pedlar").draw(canvas, take_left(&mut stall, 15), None);
    take_top(&mut stall, 1);
    put_prose(canvas, &mut stall, "The pedlar keeps a shelf for each of you.", DIM);
    put(canvas, &mut stall, format!("You have {} gold.", hero.gold).fg(GOLD).bold());

    let cursor = view.selection.row;
    let pitch = pitch(canvas, shelf.len() + hero.bag.len(), inside.height.saturating_sub(2));
    let names = if inside.width > 50 { 18 } else { 0 };
    put_ends(canvas, &mut inside, "For sale".fg(BRASS).bold(), "price ".fg(DIM));
    for (row, &ware) in shelf.iter().enumerate() {
        let can_pay = ware.price() <= hero.gold;
        let name = format!("{:<names$} ", ware.to_string()).fg(if can_pay { TEXT } else { DIM });
        let is_better = matches!(ware, Ware::Item(item) if hero.gain_from(item) > 0);
        let left =
            vec![name, ware.help().fg(DIM), if is_better { " better" } else { "" }.fg(GREEN)];
        let price = format!("{}g", ware.price()).fg(if can_pay { GOLD } else { RED });
        let mut place = take_top(&mut inside, pitch);
        canvas.on_tap(place, Press::Row(row));
        put_option(canvas, &mut place, Some(row) == cursor, left, price);
    }

    let title = format!("Your bag, {} of {BAG_SLOTS}", hero.bag.len());
    put_ends(canvas, &mut inside, title.fg(BRASS).bold(), "sells for ".fg(DIM));
    let current = cursor.and_then(|row| row.checked_sub(shelf.len()));
    let scrolled = current
        .map_or(0, |slot| (slot + 2).min(hero.bag.len()).saturating_sub(inside.height.into()));
    for (slot, item) in hero.bag.iter().enumerate().skip(scrolled) {
        let resale = format!("{}g", item.resale()).fg(BRASS);
        let mut place = take_top(&mut inside, pitch);
        canvas.on_tap(place, Press::Row(shelf.len() + slot));
        put_option(canvas, &mut place, current == Some(slot), carried(hero, slot, names), resale);
    }
    game::waiting(canvas, area, view, play, "Pick what to buy or sell");
}

/// An item in a bag, with its name padded to `names` columns.
pub(super) fn carried(hero: &Hero, slot: usize, names: usize) -> Vec<Span<'static>> {
    let item = hero.bag[slot];
    let is_worn = hero.is_equipped(slot);
    let name = format!("{item:<names$} ").fg(TEXT);
    vec![name, item.help().fg(DIM), if is_worn { " in use" } else { "" }.fg(GREEN)]
}
