//! Measuring, breaking and writing text.
//!
//! Finding graphemes and their widths is most of what ratatui spends on a frame. Nearly all that a
//! screen shows has one character to a cell, so only the rest, such as some names, goes that way.

use ratatui::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

/// Whether each character is one cell, whatever is beside it.
fn is_simple(text: &str) -> bool {
    text.chars().all(|c| matches!(c, ' '..='~' | '·' | '×' | '…' | '←'..='↓' | '─'..='▟' | '►'))
}

pub(super) fn width(text: &str) -> u16 {
    if is_simple(text) { text.chars().count() as u16 } else { Span::raw(text).width() as u16 }
}

pub(super) fn line_width(line: &Line) -> u16 {
    line.iter().map(|span| width(&span.content)).sum()
}

/// Does what [`Line::render`] does.
pub(super) fn write(canvas: &mut Buffer, row: Rect, line: Line) {
    let spare = row.width.checked_sub(line_width(&line));
    let is_plain = line.style == Style::new() && line.iter().all(|span| is_simple(&span.content));
    let Some(spare) = spare.filter(|_| is_plain && !row.is_empty()) else {
        return line.render(row, canvas);
    };
    let indent = match line.alignment {
        Some(Alignment::Center) => spare / 2,
        Some(Alignment::Right) => spare,
        Some(Alignment::Left) | None => 0,
    };
    let start = canvas.index_of(row.x, row.y) + usize::from(indent);
    let characters = line.iter().flat_map(|span| span.content.chars().map(|c| (c, span.style)));
    for ((character, style), cell) in characters.zip(&mut canvas.content[start..]) {
        cell.set_char(character).set_style(style);
    }
}

/// Shortens a name to `columns`, and shows that it has.
pub(super) fn clip(text: &str, columns: u16) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let ends = text.grapheme_indices(true).map(|(start, _)| &text[..start]);
    format!("{}…", ends.take_while(|it| width(it) < columns).last().unwrap_or_default())
}

/// Breaks at spaces, and inside a word only if it is wider than a row.
pub(super) fn wrap(text: &str, columns: u16) -> Vec<String> {
    let mut rows = Vec::new();
    let mut row = String::new();
    let mut used = 0;
    for word in text.split_whitespace() {
        let word_width = width(word);
        if used > 0 && used + 1 + word_width <= columns {
            row.push(' ');
            used += 1;
        } else if used > 0 {
            rows.push(std::mem::take(&mut row));
            used = 0;
        }
        if word_width <= columns {
            row.push_str(word);
            used += word_width;
            continue;
        }
        for character in word.graphemes(true) {
            if used > 0 && used + width(character) > columns {
                rows.push(std::mem::take(&mut row));
                used = 0;
            }
            row.push_str(character);
            used += width(character);
        }
    }
    rows.push(row);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_written_as_ratatui_would_write_it() {
        let area = Rect::new(0, 0, 12, 2);
        for text in ["", "► Ada ×2", "━━╍─ … →", "復讐 e\u{301}", "far too long for the row"]
        {
            for alignment in [Alignment::Left, Alignment::Center, Alignment::Right] {
                let line = Line::from(vec!["a".red().bold(), text.on_blue()]).alignment(alignment);
                let row = Rect::new(1, 1, 11, 1);
                let [mut ours, mut theirs] = [(); 2].map(|()| Buffer::empty(area));
                write(&mut ours, row, line.clone());
                line.render(row, &mut theirs);
                assert_eq!(ours, theirs, "{text}");
            }
        }
    }
}
