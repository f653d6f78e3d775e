//! A line of text that a player types. It holds nothing that could steer a terminal.

use unicode_segmentation::UnicodeSegmentation;

use super::keyboard::Key;

/// Room for the longest emoji, and not for a tower of accents.
const MAX_CHARACTER_BYTES: usize = 36;

#[derive(Debug, Clone)]
pub(crate) struct Field {
    text: String,
    max_characters: usize,
}

impl Field {
    pub(crate) fn new(max_characters: usize) -> Self {
        Self { text: String::new(), max_characters }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn characters(&self) -> usize {
        self.text.graphemes(true).count()
    }

    pub(crate) fn press(&mut self, key: &Key) {
        match key {
            Key::Char(c) => self.push(*c),
            Key::Paste(text) => text.chars().for_each(|c| self.push(c)),
            Key::Backspace => self.text.truncate(self.last_start()),
            Key::Erase => self.text.clear(),
            _ => {}
        }
    }

    fn push(&mut self, c: char) {
        let turns_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
        let c = if c.is_whitespace() { ' ' } else { c };
        if c.is_control() || turns_text || (c == ' ' && self.text.is_empty()) {
            return;
        }
        self.text.push(c);
        if self.text.len() - self.last_start() > MAX_CHARACTER_BYTES
            || self.characters() > self.max_characters
        {
            self.text.pop();
        }
    }

    fn last_start(&self) -> usize {
        self.text.grapheme_indices(true).next_back().map_or(0, |(start, _)| start)
    }
}
