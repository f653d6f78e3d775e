//! The word filter for names that players type.

use grudgeball_core::Name;
use grudgeball_core::grudgeball::wire::Code;
use rustrict::{CensorStr, Type};

use crate::Refusal;
use crate::refusal::Result;

/// Whole words that the filter would refuse, and that a game about killing marbles needs.
const ALLOWED_WORDS: [&str; 16] = [
    "ball", "balls", "damn", "damned", "dead", "death", "die", "died", "dies", "hell", "kill",
    "killed", "killer", "killing", "kills", "murder",
];

/// Tidies a typed name, and refuses one that is malformed or obscene.
pub(crate) fn vet(typed: &str) -> Result<Name> {
    let name = Name::parse(typed)?;
    if !is_clean(name.as_str()) {
        let message = "That name did not pass the word filter. Try another.";
        return Err(Refusal::new(Code::BadName, message));
    }
    Ok(name)
}

/// Whether a line of text passes the word filter.
pub(crate) fn is_clean(line: &str) -> bool {
    // A phrase can be vile though each of its words is allowed.
    let is_vile = line.is(Type::ANY & Type::SEVERE & !Type::SPAM);
    !is_vile && !without_allowed_words(line).is(Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL)
}

fn without_allowed_words(name: &str) -> String {
    let is_break = |c: char| !c.is_alphanumeric();
    let words = name.split_inclusive(is_break).flat_map(|piece| {
        let (word, mark) = piece.split_at(piece.trim_end_matches(is_break).len());
        let is_allowed = ALLOWED_WORDS.iter().any(|allowed| allowed.eq_ignore_ascii_case(word));
        [if is_allowed { "marble" } else { word }, mark]
    });
    words.collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use grudgeball_core::grudgeball::{Kind, object_name, player_name};

    use super::*;

    fn refused<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
        names.into_iter().filter(|name| vet(name).is_err()).collect()
    }

    #[test]
    fn innocent_names_pass() {
        let names = "Greg's Regret|Lucky Shot|Tricky Spike|Spicy Spike|Push It|Cucumber|\
            Knight Pass|Balls of Steel|Killer Queen|Café|Greg\u{2019}s Regret II|復讐のトゲ|Месть|\
            Doom 💀|Hell's Bells|Die, Marble!|Scunthorpe|Assassin|Classic|The Therapist|Bass Drop|\
            Cocktail Hour|Death From Above|ALL CAPS GRUDGE|Grapes of Wrath|Titan";
        assert_eq!(refused(names.split('|')), [""; 0]);
    }

    #[test]
    fn obscenities_are_refused_in_any_disguise() {
        let names = ["fuck", "fvck", "f u c k", "fu\u{441}k", "F.U.C.K", "sh1t", "kill yourself"];
        assert_eq!(refused(names), names);
    }

    /// The client offers a generated name, and sends it back as if it had been typed.
    #[test]
    fn generated_names_pass() {
        let kinds = [Kind::Spike, Kind::Coin, Kind::Bumper];
        let objects = (0..2_500).flat_map(|seed| kinds.map(|kind| object_name(kind, seed)));
        let names: BTreeSet<_> = objects.chain((0..1_500).map(|it| player_name(it, 0))).collect();
        assert_eq!(refused(names.iter().map(String::as_str)), [""; 0]);
    }
}
