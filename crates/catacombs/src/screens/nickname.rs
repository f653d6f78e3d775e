//! The first screen: a name.

use ratatui::prelude::*;

use super::Canvas;
use super::kit::*;
use super::sprites::{self, Sprite};
use super::theme::*;
use crate::player::Standing;
use crate::rules::Class;
use crate::terminal::field::Field;

pub(super) const TAGLINE: &str = "Twenty floors. Four heroes. One torch.";

/// `None` for a player who is no guest.
pub(super) fn guest_note(standing: Standing) -> Option<&'static str> {
    match standing {
        Standing::Known => None,
        Standing::Keyless => Some(
            "You are a guest, so nothing is kept. Come with an SSH key (ssh-keygen makes one) to \
             have a profile.",
        ),
        Standing::Cookieless => {
            Some("You are a guest, so nothing is kept. The note above the game says why.")
        }
    }
}

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    field: &Field,
    suggestion: &str,
    standing: Standing,
) {
    let note = guest_note(standing);
    let mut area = middle(area, area.width, if note.is_some() { 22 } else { 19 });
    sprites::logo(canvas, take_top(&mut area, 5));
    put_centred(canvas, &mut area, TAGLINE, DIM);

    let mut heroes = middle(take_top(&mut area, 6), 44, 6);
    for class in Class::ALL {
        Sprite::named(class.name()).draw(canvas, take_left(&mut heroes, 11), None);
    }
    take_top(&mut area, 1);
    let frame = middle(take_top(&mut area, 4), 42, 4);
    let mut inside = panel(canvas, frame, "What do they call you?", GOLD);
    put_field(canvas, &mut inside, field, suggestion);
    put(canvas, &mut inside, "Type a name, or take this one.".fg(DIM));
    if let Some(note) = note {
        put_centred(canvas, &mut middle(area, 60, area.height), note, DIM);
    }
}
