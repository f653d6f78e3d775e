//! Finding a text by what it looks like.

use grudgeball_core::fold_name;
use grudgeball_core::wire::TypedText;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

/// What a moderator typed. It sees through case, accents and look-alike letters.
#[derive(Debug, Clone)]
pub struct Search {
    looks: String,
    /// From 0. A game is asked only for the pages that it has.
    pub page: usize,
}

impl Search {
    /// How many texts each game gives a moderator at once.
    pub const MAX_FOUND: usize = 200;

    /// Whether it is in a text, or in its author's name.
    pub fn finds(&self, text: &TypedText) -> bool {
        self.is_in(&text.text) || text.author.as_ref().is_some_and(|author| self.is_in(author))
    }

    /// `None` if there is nothing to look for.
    pub fn new(typed: &str) -> Option<Self> {
        Some(looks(typed)).filter(|looks| !looks.is_empty()).map(|looks| Self { looks, page: 0 })
    }

    #[must_use]
    pub fn on_page(self, page: usize) -> Self {
        Self { page, ..self }
    }

    pub fn is_in(&self, text: &str) -> bool {
        looks(text).contains(&self.looks)
    }

    pub fn is_all_of(&self, text: &str) -> bool {
        looks(text) == self.looks
    }
}

/// A skeleton keeps case, and the capital of a look-alike may look like another letter.
fn looks(text: &str) -> String {
    let lowered: String = skeleton(&fold_name(text)).flat_map(char::to_lowercase).collect();
    skeleton(&lowered).filter(|&letter| !is_combining_mark(letter)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_look_alikes_make_no_difference() {
        let search = Search::new(" speedy ").unwrap();
        for name in ["Speedy", "SPEEDY", "Sp\u{435}\u{435}dy", "Spéedy"] {
            assert!(search.is_all_of(name), "{name}");
        }
        assert!(search.is_in("Old Speedy 2") && !search.is_all_of("Speedy 2"));
        assert!(!search.is_in("Seedy") && Search::new(" ").is_none());
    }
}
