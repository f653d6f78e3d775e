//! Generated names, so that nobody has to type.

use super::{Kind, Side};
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
const CRUEL: [[&str; 16]; 2] = [
    [
        "Petty",
        "Cold",
        "Final",
        "Monday's",
        "Unpaid",
        "Polite",
        "Overdue",
        "Bitter",
        "Quiet",
        "Grandma's",
        "Little",
        "Sudden",
        "Landlord's",
        "Midnight",
        "Sincere",
        "Second",
    ],
    [
        "Revenge",
        "Invoice",
        "Reminder",
        "Farewell",
        "Verdict",
        "Surprise",
        "Grievance",
        "Welcome",
        "Lesson",
        "Objection",
        "Ambush",
        "Tantrum",
        "Deadline",
        "Reckoning",
        "Apology",
        "Audit",
    ],
];
const KIND: [[&str; 16]; 2] = [
    [
        "Small",
        "Gentle",
        "Sunday's",
        "Lucky",
        "Warm",
        "Timely",
        "Humble",
        "Auntie's",
        "Spare",
        "Golden",
        "Secret",
        "Last",
        "Tender",
        "Stranger's",
        "Morning",
        "Honest",
    ],
    [
        "Mercy", "Favour", "Blessing", "Reprieve", "Pardon", "Comfort", "Promise", "Miracle",
        "Kindness", "Refuge", "Treat", "Rescue", "Wish", "Gift", "Chance", "Lullaby",
    ],
];
const RESTLESS: [[&str; 16]; 2] = [
    [
        "Sharp",
        "Scenic",
        "Rude",
        "Brass",
        "Sideways",
        "Abrupt",
        "Jolly",
        "Uncle's",
        "Friendly",
        "Loud",
        "Wild",
        "Casual",
        "Stubborn",
        "Tuesday's",
        "Grand",
        "Odd",
    ],
    [
        "Detour",
        "Elbow",
        "Rebuttal",
        "Shrug",
        "Shove",
        "Tangent",
        "Hiccup",
        "Rebound",
        "Plot Twist",
        "Opinion",
        "Nudge",
        "Ricochet",
        "Swerve",
        "Ruckus",
        "Sneeze",
        "Boing",
    ],
];

/// A name that suits an object, such as "Overdue Invoice".
pub fn object_name(kind: Kind, seed: u64) -> String {
    let [first, second] = match kind.side() {
        Side::Menace => &CRUEL,
        Side::Angel => &KIND,
        Side::Neutral => &RESTLESS,
    };
    let mut dice = Dice::new(seed, Stream::Names);
    format!("{} {}", dice.pick(first), dice.pick(second))
}

/// Whether [`object_name`] can give this name, so that none of it is a player's own words.
pub fn is_object_name(name: &str) -> bool {
    name.split_once(' ').is_some_and(|(start, rest)| {
        let has_both =
            |[first, second]: &[[&str; 16]; 2]| first.contains(&start) && second.contains(&rest);
        [CRUEL, KIND, RESTLESS].iter().any(has_both)
    })
}

/// A name for a player, such as "Petty Badger 27". Each `attempt` after the first few adds a digit,
/// so that a large community does not run out.
pub fn player_name(seed: u64, attempt: u8) -> String {
    let mut dice = Dice::new(seed.wrapping_add(attempt.into()), Stream::Names);
    let mut name = format!("{} {} ", dice.pick(&MOODS), dice.pick(&CREATURES));
    // No 0, 1, 6 or 8: several numbers made of those are slang.
    name.extend((0..(2 + attempt / 2).min(9)).map(|_| dice.pick(&['2', '3', '4', '5', '7', '9'])));
    name
}
