//! Names that players type, for themselves and for what they plant.

use std::fmt;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// Far more than 24 characters can take, so that a paste is refused before any work on it.
const MAX_INPUT_BYTES: usize = 2_048;
/// Indic scripts and pointed Hebrew stack three marks on a letter.
const MAX_STACKED_MARKS: usize = 3;
/// The longest emoji has ten code points.
const MAX_CODE_POINTS_IN_CHARACTER: usize = 12;

/// 1 to 24 visible characters, in NFC, with single spaces inside and none around.
///
/// The word filter is the server's: it is too large to send to a browser.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name(String);

/// Why some text is no [`Name`]. The message is for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadName {
    /// Nothing in it can be seen.
    #[error("That name looks empty. Type at least one visible character.")]
    Empty,
    /// It has over [`Name::MAX_CHARACTERS`].
    #[error("A name has at most 24 characters. Shorten it.")]
    TooLong,
    /// It would steer a terminal, or turn the text around it.
    #[error("That name holds a hidden control character. Type it again without pasting.")]
    Control,
    /// It would spill over the lines above and below.
    #[error("That name stacks too many accents on one letter. Use fewer.")]
    Tower,
}

impl Name {
    /// The limit, in characters as a person counts them.
    pub const MAX_CHARACTERS: usize = 24;

    /// Tidies what a player typed.
    pub fn parse(typed: &str) -> Result<Self, BadName> {
        if typed.len() > MAX_INPUT_BYTES {
            return Err(BadName::TooLong);
        }
        let spaced = single_spaced(typed.chars().filter(|&c| !is_padding(c)));
        let name: String = spaced.nfc().collect();
        if name.chars().any(is_control) {
            Err(BadName::Control)
        } else if name.chars().all(|c| c == ' ' || is_joiner(c) || is_combining_mark(c)) {
            Err(BadName::Empty)
        } else if name.graphemes(true).any(is_tower) {
            Err(BadName::Tower)
        } else if name.graphemes(true).count() > Self::MAX_CHARACTERS {
            Err(BadName::TooLong)
        } else {
            Ok(Self(name))
        }
    }

    /// The name as it is stored and shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0
    }
}

/// A form in which two names are equal however they were typed: case, width, spacing, and a
/// phone's quotes and dashes make no difference.
pub fn fold_name(name: &str) -> String {
    let plain = name.chars().filter(|&c| !is_padding(c) && !is_joiner(c)).map(|c| match c {
        '‘' | '’' | '‛' | 'ʼ' | '′' | '´' | '`' => '\'',
        '“' | '”' | '„' | '«' | '»' | '″' => '"',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        other => other,
    });
    single_spaced(plain.nfkc().flat_map(char::to_lowercase)).replace("--", "-")
}

/// Anyone's text as one line that is safe to show: only what a [`Name`] may hold, and ending in an
/// ellipsis if it had over `max_characters`.
pub fn plain_line(text: &str, max_characters: usize) -> String {
    let read_bytes = max_characters.saturating_mul(4).saturating_add(MAX_INPUT_BYTES);
    let start = &text[..text.floor_char_boundary(read_bytes)];
    let visible = start.chars().filter(|&c| c.is_whitespace() || !is_padding(c) && !is_control(c));
    let line: String = single_spaced(visible).nfc().collect();
    let characters: Vec<_> = line.graphemes(true).filter(|it| !is_tower(it)).collect();
    if characters.len() <= max_characters {
        return characters.concat();
    }
    let kept = &characters[..max_characters.saturating_sub(1)];
    let last_space = kept.iter().rposition(|&it| it == " ").filter(|&at| at > kept.len() / 2);
    kept[..last_space.unwrap_or(kept.len())].concat() + "…"
}

fn single_spaced(chars: impl Iterator<Item = char>) -> String {
    let text: String = chars.map(|c| if is_blank(c) { ' ' } else { c }).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_tower(character: &str) -> bool {
    let stacks = character.split(|c| !is_combining_mark(c) && !is_joiner(c));
    character.chars().count() > MAX_CODE_POINTS_IN_CHARACTER
        || stacks.map(|stack| stack.chars().filter(|&c| is_combining_mark(c)).count()).max()
            > Some(MAX_STACKED_MARKS)
}

/// Takes up room and draws nothing, though Unicode does not call it a space.
fn is_blank(c: char) -> bool {
    matches!(c, '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' | '\u{1d159}')
}

/// Invisible and without meaning in a name. Copying and pasting brings these along.
fn is_padding(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}'
        | '\u{2060}'..='\u{2065}' | '\u{feff}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}')
}

/// Invisible, but emoji and some scripts need it.
fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}')
}

fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}' | '\u{fff0}'..='\u{fffb}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(typed: &str, expected: Result<&str, BadName>) {
        assert_eq!(Name::parse(typed).map(String::from), expected.map(String::from));
    }

    #[test]
    fn one_name_is_stored_one_way() {
        check("Nai\u{308}ve", Ok("Naïve"));
        check("\u{feff} Wide \t\u{a0} Gap\r\n", Ok("Wide Gap"));
        check("e\u{200b}\u{301}", Ok("é"));
    }

    #[test]
    fn length_is_counted_as_a_person_would() {
        for character in ["x", "👨‍👩‍👧‍👦", "🏴󠁧󠁢󠁷󠁬󠁳󠁿", "कि", "ệ"]
        {
            check(&character.repeat(24), Ok(&character.repeat(24)));
            check(&character.repeat(25), Err(BadName::TooLong));
        }
        check(&" ".repeat(1 << 20), Err(BadName::TooLong));
    }

    #[test]
    fn what_cannot_be_seen_is_empty() {
        for typed in ["", "  ", "\u{2800}", "\u{200b}", "\u{3164}\u{200d}", "\u{fe0f}", "\u{301}"] {
            check(typed, Err(BadName::Empty));
        }
    }

    #[test]
    fn nothing_may_reach_outside_its_own_line() {
        check("up\u{202e}down", Err(BadName::Control));
        check("red\u{1b}[31m", Err(BadName::Control));
        check("nul\0", Err(BadName::Control));
        check(&format!("Z{}", "\u{30d}".repeat(4)), Err(BadName::Tower));
        check(&format!("Z{}", "\u{30d}\u{200d}".repeat(4)), Err(BadName::Tower));
    }

    #[test]
    fn any_text_becomes_one_plain_line() {
        assert_eq!(plain_line(" a\r\n\u{1b}b\u{202e}\u{200b} e\u{301} ", 9), "a b é");
        assert_eq!(plain_line("one two three four", 16), "one two three…");
        assert_eq!(plain_line(&"復".repeat(1 << 20), 3), "復復…");
    }

    #[test]
    fn folding_ignores_the_keyboard() {
        assert_eq!(fold_name(" GREG’S  Ｒegret…"), fold_name("greg's regret..."));
        assert_eq!(fold_name("a — b ❤\u{fe0f}"), fold_name("A -- B ❤"));
        assert_ne!(fold_name("Greg"), fold_name("Gregs"));
    }
}
