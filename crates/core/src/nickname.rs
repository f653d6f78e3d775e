//! Generated names for players, so that nobody has to type.

use crate::dice::{Dice, Stream};

const MOODS: [&str; 24] = [
    "Petty", "Bitter", "Sly", "Grim", "Salty", "Smug", "Rusty", "Sullen", "Brisk", "Wary", "Tidy",
    "Bold", "Quiet", "Lucky", "Dizzy", "Stern", "Merry", "Crafty", "Nimble", "Solemn", "Testy",
    "Brave", "Wily", "Plucky",
];
const CREATURES: [&str; 24] = [
    "Badger", "Magpie", "Otter", "Heron", "Weasel", "Newt", "Moth", "Raven", "Stoat", "Toad",
    "Wasp", "Hare", "Goose", "Crab", "Vole", "Gecko", "Wombat", "Puffin", "Marten", "Beetle",
    "Walrus", "Ferret", "Owl", "Yak",
];

/// A name for a player, such as "Petty Badger 27". Each `attempt` after the first few adds a digit,
/// so that a large community does not run out.
pub fn player_name(seed: u64, attempt: u8) -> String {
    let mut dice = Dice::new(seed.wrapping_add(attempt.into()), Stream::Names);
    let mut name = format!("{} {} ", dice.pick(&MOODS), dice.pick(&CREATURES));
    // No 0, 1, 6 or 8: several numbers made of those are slang.
    name.extend((0..(2 + attempt / 2).min(9)).map(|_| dice.pick(&['2', '3', '4', '5', '7', '9'])));
    name
}

/// Whether [`player_name`] could have given it.
pub fn is_player_name(name: &str) -> bool {
    matches!(Vec::from_iter(name.split(' '))[..], [mood, creature, number]
        if MOODS.contains(&mood) && CREATURES.contains(&creature) && number.parse::<u32>().is_ok())
}
