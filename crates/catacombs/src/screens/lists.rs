//! The lists of saved parties and of open rooms.

use ratatui::prelude::*;

use super::kit::*;
use super::theme::*;
use super::{Canvas, header};
use crate::player::{OpenRooms, Press, SavedRuns};
use crate::records::Pace;
use crate::rules::MAX_PARTY;

pub(super) fn saved_runs(canvas: &mut Canvas, mut area: Rect, list: &SavedRuns) {
    header(canvas, &mut area, "Saved parties", "Each is kept for 7 days".fg(DIM), Vec::new());
    let rows = list.runs.iter().map(|run| {
        let dungeon = if run.is_daily { ", dungeon of the day" } else { "" };
        [format!("Floor {}{dungeon}", run.depth), format!("Room {}", run.code), run.party.clone()]
    });
    draw(canvas, area, list.cursor, rows);
    if let Some(run) = list.cursor.and_then(|row| list.runs.get(row)).filter(|_| list.is_asking) {
        let mut inside = dialog(canvas, &format!("Discard floor {}?", run.depth), 42, 3);
        let text = "You give up your seat for good. Your score and achievements stay, and any \
            friends can go on.";
        put_prose(canvas, &mut inside, text, TEXT);
    }
}

pub(super) fn open_rooms(canvas: &mut Canvas, mut area: Rect, list: &OpenRooms) {
    header(canvas, &mut area, "Open rooms", "Anyone may join these".fg(DIM), Vec::new());
    let rows = list.rooms.iter().map(|room| {
        let place = room.depth.map_or("Gathering".into(), |depth| format!("On floor {depth}"));
        let pace = if room.pace == Pace::Relaxed { ", relaxed" } else { "" };
        let dungeon = if room.is_daily { ", today's" } else { "" };
        [
            room.host.clone(),
            format!("{} of {MAX_PARTY}", room.people),
            format!("{place}{pace}{dungeon}"),
        ]
    });
    let mut rest = draw(canvas, area, list.cursor, rows);
    if list.rooms.is_empty() {
        rest = middle(rest, 40, 4);
        put_centred(canvas, &mut rest, "No room is listed just now.", TEXT);
        put_centred(canvas, &mut rest, "Host one and press O, and it shows here.", DIM);
    }
}

/// Each entry is a title, a note at its right, and a row below. Gives the space that is left.
fn draw(
    canvas: &mut Canvas,
    area: Rect,
    cursor: Option<usize>,
    entries: impl Iterator<Item = [String; 3]>,
) -> Rect {
    let mut inside = panel(canvas, middle(area, 60, 20), "", GOLD);
    for (row, [title, note, detail]) in entries.enumerate() {
        canvas.on_tap(top(inside, 2), Press::Row(row));
        put_option(canvas, &mut inside, cursor == Some(row), vec![title.fg(TEXT)], note.fg(BRASS));
        let detail = clip(&detail, inside.width - 4);
        put(canvas, &mut inside, format!("    {detail}").fg(DIM));
    }
    inside
}
