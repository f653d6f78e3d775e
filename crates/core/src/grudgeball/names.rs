//! Generated names, so that nobody has to type.

use super::{BoardId, Kind, Side};
use crate::dice::{Dice, Stream};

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

/// The lengths have no common factor, so counting through both at once gives every pair.
const LOOKS: &str = "Rusty Copper Crooked Hollow Velvet Foggy Iron Amber Thorny Silent Golden Mossy \
    Windy Scarlet Dusty Frozen Tangled Silver Smoky Narrow Lucky Sunken Brass Stormy Painted Lonely \
    Salty Ivory Burning Twisted Sleepy Granite Wild Hidden Cobalt Creaky Misty Broken Bright Bitter \
    Rattling Emerald Steep Muddy Gilded Shady Humming";
const PLACES: &str = "Gulch Canyon Chute Alley Falls Quarry Stairs Shaft Ravine Steps Well Gorge \
    Tower Cellar Chimney Spillway Ladder Mine Cliff Drain Lane Slope Funnel Pass Mill Rapids Attic \
    Furnace Garden Harbour Crater Trench Bridge Grotto Orchard Sluice Belfry Pier Foundry Ridge \
    Tunnel Arcade Kiln Cavern Wharf Terrace Lagoon Vault";
const HOUSE_FLOOR: &str = "The House's Cellar";

/// What players call a board, such as "Rusty Gulch". No two of a day have the same name.
pub fn board_name(board: BoardId) -> String {
    if board.is_floor() {
        return HOUSE_FLOOR.to_owned();
    }
    let [looks, places] = [LOOKS, PLACES].map(|words| Vec::from_iter(words.split(' ')));
    let index = usize::from(board.index());
    let name = format!("{} {}", looks[index % looks.len()], places[index % places.len()]);
    match index / (looks.len() * places.len()) {
        0 => name,
        round => format!("{name} {}", round + 1),
    }
}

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
