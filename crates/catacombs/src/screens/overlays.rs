//! What opens over a room's screen: chat, the bag, the hero, and the questions before leaving or
//! dropping.

use ratatui::prelude::*;

use super::kit::*;
use super::theme::*;
use super::{Canvas, View, help, invitation, shop};
use crate::limits::{CHAT_CHARACTERS, GUESTS_SAVED_FROM_FLOOR};
use crate::player::{Overlay, Press};
use crate::rules::{BAG_SLOTS, Hero, Phase, Run};
use crate::terminal::keyboard::Key;

pub(super) fn draw(canvas: &mut Canvas, view: &View) {
    match (&view.selection.overlay, &view.table.play) {
        (Some(Overlay::Chat(field)), _) => {
            // At the bottom and undimmed, because the game goes on behind it.
            let mut area = canvas.area;
            take_bottom(&mut area, if is_wide(canvas) { 1 } else { 2 });
            let chat = &view.table.journal.chat;
            let area = take_bottom(&mut area, 3 + chat.len().min(5) as u16);
            // A tap that puts a keyboard away must not lose the line.
            let whole = canvas.area;
            canvas.on_tap(whole, Press::Nothing);
            let mut inside = match field.characters() {
                typed if typed > CHAT_CHARACTERS => {
                    panel(canvas, area, &format!("Too long: {typed} of {CHAT_CHARACTERS}"), RED)
                }
                _ => panel(canvas, area, "Chat", BLUE),
            };
            put_field(canvas, &mut take_bottom(&mut inside, 1), field, "");
            journal(canvas, inside, chat.iter());
        }
        (Some(Overlay::Help), play) => {
            let phase = play.as_ref().map(|play| play.shown().phase());
            help::draw(canvas, matches!(phase, Some(Phase::Fighting(_))));
        }
        (Some(Overlay::Invitation), _) => invitation::draw(canvas, view),
        (Some(Overlay::Hero), Some(play)) => hero(canvas, &play.shown().heroes()[view.seat]),
        (Some(Overlay::Leaving), Some(play)) if !play.shown().is_over() => {
            let mut inside = dialog(canvas, "Leave the party?", 42, 3);
            let code = &view.table.code;
            let is_saved = play.shown().floor().depth() >= GUESTS_SAVED_FROM_FLOOR
                || !view.table.is_all_guests();
            let text = match is_saved {
                true => format!(
                    "A bot stands in while others play. Come back with the code {code}: the party \
                     is saved at each floor."
                ),
                false => format!(
                    "Guests are saved from floor {GUESTS_SAVED_FROM_FLOOR}. Until then, the code \
                     {code} works only while someone plays on."
                ),
            };
            put_prose(canvas, &mut inside, &text, TEXT);
        }
        (Some(Overlay::Leaving), _) => {
            let mut inside = dialog(canvas, "Leave the room?", 42, 2);
            let text = "It closes when the last player leaves, and its invitation stops working.";
            put_prose(canvas, &mut inside, text, TEXT);
        }
        (Some(Overlay::Bag { slot }), Some(play)) => bag(canvas, view, play.shown(), *slot),
        (Some(Overlay::Dropping { slot }), Some(play)) => {
            if let Some(item) = play.shown().heroes()[view.seat].bag.get(*slot) {
                let mut inside = dialog(canvas, &format!("Drop the {item}?"), 42, 2);
                let text = format!("The {item} ({}) cannot be picked up again.", item.help());
                put_prose(canvas, &mut inside, &text, TEXT);
            }
        }
        _ => {}
    }
}

fn hero(canvas: &mut Canvas, hero: &Hero) {
    let rows = (2 * hero.talents.len()).max(1) + hero.relics.len();
    let mut inside = dialog(canvas, "Talents and relics", 44, rows as u16);
    if hero.talents.is_empty() {
        put(canvas, &mut inside, "The first talent comes on floor 2.".fg(DIM));
    }
    for talent in &hero.talents {
        put(canvas, &mut inside, talent.name().fg(GOLD).bold());
        put(canvas, &mut inside, format!("  {}", talent.help()).fg(TEXT));
    }
    for relic in &hero.relics {
        put(canvas, &mut inside, vec![format!("{relic:<17}").fg(VIOLET), relic.help().fg(TEXT)]);
    }
}

fn bag(canvas: &mut Canvas, view: &View, run: &Run, current: usize) {
    let hero = &run.heroes()[view.seat];
    let title = format!("Bag, {} of {BAG_SLOTS}", hero.bag.len());
    let pitch = pitch(canvas, hero.bag.len(), canvas.area.height - 8);
    let mut inside = dialog(canvas, &title, 44, hero.bag.len().max(1) as u16 * pitch + 2);
    if hero.bag.is_empty() {
        put(canvas, &mut inside, "  Nothing but dust.".fg(DIM));
    }
    for slot in 0..hero.bag.len() {
        let mut place = take_top(&mut inside, pitch);
        canvas.on_tap(place, Press::Row(slot));
        put_option(canvas, &mut place, slot == current, shop::carried(hero, slot, 16), "".into());
    }
    let mut inside = take_bottom(&mut inside, 1);
    canvas.on_tap(inside, Press::Key(Key::Right));
    let health = format!("HP {}/{}", hero.hp, hero.stats().hp).fg(health(hero.hp, hero.stats().hp));
    let ally =
        view.selection.ally.map(|seat| format!("Give to {}", clip(&run.heroes()[seat].name, 18)));
    put_ends(canvas, &mut inside, health, ally.unwrap_or_default().fg(BRASS));
}
