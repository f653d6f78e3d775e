//! Small parts that the screens share.

use ratatui::buffer::Cell;
use ratatui::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::Canvas;
pub(super) use super::text::{clip, width, wrap};
use super::text::{line_width, write};
use super::theme::*;
use crate::room::JournalEntry;
use crate::terminal::display::WIDE;
use crate::terminal::field::Field;

pub(super) fn is_wide(canvas: &Buffer) -> bool {
    canvas.area.width >= WIDE.width
}

/// The first `rows` of `area`.
pub(super) fn top(area: Rect, rows: u16) -> Rect {
    Rect { height: rows.min(area.height), ..area }
}

/// Splits `rows` off the top of `area`.
pub(super) fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let top = top(*area, rows);
    area.y = top.bottom();
    area.height -= top.height;
    top
}

pub(super) fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let rest = take_top(area, area.height.saturating_sub(rows));
    std::mem::replace(area, rest)
}

pub(super) fn take_left(area: &mut Rect, columns: u16) -> Rect {
    let left = Rect { width: columns.min(area.width), ..*area };
    area.x = left.right();
    area.width -= left.width;
    left
}

/// At most `width` by `height`, in the middle of `area`.
pub(super) fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Writes a line at the top of `area`, and moves the top down.
pub(super) fn put<'a>(canvas: &mut Buffer, area: &mut Rect, line: impl Into<Line<'a>>) {
    write(canvas, take_top(area, 1), line.into());
}

/// As [`put`], with one part at each end. The right one wins where they meet.
pub(super) fn put_ends<'a>(
    canvas: &mut Buffer,
    area: &mut Rect,
    left: impl Into<Line<'a>>,
    right: impl Into<Line<'a>>,
) {
    let mut row = take_top(area, 1);
    let right = right.into();
    let right_width = line_width(&right);
    let room = row.width.saturating_sub(right_width + u16::from(right_width > 0));
    write(canvas, take_left(&mut row, room), left.into());
    write(canvas, row, right.right_aligned());
}

/// As [`put`], over as many rows as the text needs.
pub(super) fn put_prose(canvas: &mut Buffer, area: &mut Rect, text: &str, color: Color) {
    for row in wrap(text, area.width) {
        put(canvas, area, row.fg(color));
    }
}

pub(super) fn put_centred(canvas: &mut Buffer, area: &mut Rect, text: &str, color: Color) {
    for row in wrap(text, area.width) {
        put(canvas, area, Line::from(row.fg(color)).centered());
    }
}

/// A row of a menu, lit if the cursor is on it.
pub(super) fn put_option<'a>(
    canvas: &mut Buffer,
    area: &mut Rect,
    is_current: bool,
    left: Vec<Span<'a>>,
    right: Span<'a>,
) {
    let mut left = Line::from(left);
    left.spans.insert(0, if is_current { "► " } else { "  " }.fg(GOLD));
    if is_current {
        canvas.set_style(top(*area, 1), Style::new().bg(RAISED).bold());
    }
    put_ends(canvas, area, left, vec![right, " ".into()]);
}

/// Draws a frame over whatever was there, and gives the space inside.
pub(super) fn panel(canvas: &mut Buffer, area: Rect, title: &str, color: Color) -> Rect {
    let mut blank = Cell::EMPTY;
    blank.set_bg(NIGHT);
    for y in area.top()..area.bottom() {
        let [left, between, right] = match y {
            _ if y == area.top() => ['╭', '─', '╮'],
            _ if y + 1 == area.bottom() => ['╰', '─', '╯'],
            _ => ['│', ' ', '│'],
        };
        let start = canvas.index_of(area.x, y);
        let row = &mut canvas.content[start..][..area.width.into()];
        row.fill(blank.clone());
        let [first, inner @ .., last] = row else { continue };
        first.set_char(left).set_fg(LINE);
        last.set_char(right).set_fg(LINE);
        for cell in inner.iter_mut().filter(|_| between != ' ') {
            cell.set_char(between).set_fg(LINE);
        }
    }
    if !title.is_empty() {
        put(canvas, &mut area.inner(Margin::new(1, 0)), format!(" {title} ").fg(color).bold());
    }
    area.inner(Margin::new(2, 1))
}

/// A panel for `rows` of content, in the middle of the canvas. A tap beside it closes it.
pub(super) fn dialog(canvas: &mut Canvas, title: &str, width: u16, rows: u16) -> Rect {
    let area = middle(top(canvas.area, canvas.area.height - 1), width, rows + 2);
    canvas.cover(area);
    for cell in &mut canvas.content {
        // The upper pixel of a sprite's cell is its background, which is about to go.
        if cell.symbol() == "▄" && cell.bg != NIGHT {
            cell.set_char('█');
        }
        let is_drawing = cell.symbol().starts_with(|c| matches!(c, '─'..='▟' | '·'));
        cell.set_fg(if is_drawing { LINE } else { FAINT }).set_bg(NIGHT);
    }
    panel(canvas, area, title, GOLD)
}

/// How many rows each of `count` options can have in `rows`: a finger needs two.
pub(super) fn pitch(canvas: &Buffer, count: usize, rows: u16) -> u16 {
    if !is_wide(canvas) && 2 * count as u16 <= rows { 2 } else { 1 }
}

pub(super) fn bar(value: u32, full: u32, width: u16, color: Color) -> [Span<'static>; 2] {
    let width = u32::from(width);
    let filled = (value * width).div_ceil(full.max(1)).min(width);
    ["━".repeat(filled as usize).fg(color), "─".repeat((width - filled) as usize).fg(LINE)]
}

/// The end of a field's text, with a caret.
pub(super) fn put_field(canvas: &mut Buffer, area: &mut Rect, field: &Field, placeholder: &str) {
    let mut text = field.text();
    while let Some(first) = text.graphemes(true).next().filter(|_| width(text) + 3 > area.width) {
        text = &text[first.len()..];
    }
    let placeholder = if text.is_empty() { placeholder } else { "" };
    let spans = vec![" ".into(), text.fg(TEXT).bold(), "█".fg(GOLD), placeholder.fg(DIM)];
    put(canvas, area, Line::from(spans).bg(RAISED));
}

/// The newest entries that fit whole.
pub(super) fn journal<'a>(
    canvas: &mut Buffer,
    mut area: Rect,
    entries: impl DoubleEndedIterator<Item = &'a JournalEntry>,
) {
    let mut rows = Vec::new();
    let height = usize::from(area.height);
    for entry in entries.rev() {
        let (text, color) = match entry {
            JournalEntry::News(kind, text) => (text.clone(), tone(*kind)),
            JournalEntry::Chat(line) => (format!("<{}> {}", line.author.name, line.text), BLUE),
        };
        let wrapped = wrap(&text, area.width);
        if !rows.is_empty() && rows.len() + wrapped.len() > height {
            break;
        }
        rows.extend(wrapped.into_iter().rev().map(|row| row.fg(color)));
    }
    rows.into_iter().rev().for_each(|row| put(canvas, &mut area, row));
}
