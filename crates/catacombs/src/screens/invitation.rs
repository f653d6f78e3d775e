//! How friends get into a room, and the two things about it that its host can set.

use ratatui::prelude::*;

use super::kit::*;
use super::theme::*;
use super::{Canvas, View};
use crate::records::Pace;
use crate::room::turn_time;

/// On the page, the buttons that copy these lie under it.
pub(super) fn draw(canvas: &mut Canvas, view: &View) {
    let invitation = view.directions.invitation(&view.table.code);
    let columns = (width(&invitation.link) + 4).clamp(44, canvas.area.width);
    // A link that is too long for a row breaks before the code, and not inside it.
    let fits = width(&invitation.link) + 4 <= columns;
    let link = if fits { invitation.link.clone() } else { invitation.link.replace('?', " ?") };
    let ways = [
        Some(("In a browser", &link)),
        invitation.ssh.as_ref().map(|line| ("In a terminal", line)),
        Some(("Or in the lobby, by its code", &invitation.code)),
    ];
    let text_rows = ways.iter().flatten().map(|(_, text)| wrap(text, columns - 4).len() + 2);
    let mut inside = dialog(canvas, "Invite friends", columns, text_rows.sum::<usize>() as u16 + 2);
    for (label, text) in ways.into_iter().flatten() {
        put(canvas, &mut inside, label.fg(DIM));
        put_prose(canvas, &mut inside, text, GOLD);
        take_top(&mut inside, 1);
    }
    settings(canvas, &mut inside, view);
}

/// Two rows.
pub(super) fn settings(canvas: &mut Canvas, area: &mut Rect, view: &View) {
    let table = view.table;
    let pace = if table.pace == Pace::Relaxed { "Relaxed" } else { "Brisk" };
    let (openness, who) = match table.is_listed() {
        true => ("Listed", "anyone may join"),
        false => ("Private", "by invitation only"),
    };
    let turn = format!("{} s a turn, with company", turn_time(table.pace).as_secs());
    let key_color = if table.host() == Some(view.seat) { GOLD } else { FAINT };
    for (key, value, meaning) in [('P', pace, turn.as_str()), ('O', openness, who)] {
        canvas.on_tap_type(top(*area, 1), key);
        let key = key.to_string().fg(key_color).bold();
        put(canvas, area, vec![key, format!(" {value:<8}").fg(TEXT), meaning.fg(DIM)]);
    }
}
