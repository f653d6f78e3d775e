//! What stands on the demo board.

use super::founders::*;

/// See [`Layout`](crate::grudgeball::Layout) for the glyphs.
pub(super) const PICTURE: &str = "
    .........
    .........
    .=$......
    =*..V.*$.
    ..*OU:.O$
    *=.*.....
    .^.^.>*.$
    =.*.VX^*.
    .$X*:...*
    ...OVO..X
    V..*.<.*.
    ^>$.O*...
    >*:....^.
    ..$*^..O*
    .$^V>....
    X^.*...^.
    ^.^U:...=
    *U.....X.
    V..*O.*..
    *O*...^<U
    X.^:*..^*
    ^...^*.O.
    .........
    .........
";

/// How many marbles the starting counts stand for.
pub const DROPS: u64 = 1_227;

/// The name and the starting counts of a demo object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    pub name: &'static str,
    /// The name of the founder who planted it.
    pub author: &'static str,
    pub kills: u64,
    pub saves: u64,
    pub backers: u64,
}

const fn neutral(name: &'static str, author: &'static str, backers: u64) -> Label {
    Label { name, author, kills: 0, saves: 0, backers }
}

const fn menace(name: &'static str, author: &'static str, kills: u64, backers: u64) -> Label {
    Label { kills, ..neutral(name, author, backers) }
}

const fn angel(name: &'static str, author: &'static str, saves: u64, backers: u64) -> Label {
    Label { saves, ..neutral(name, author, backers) }
}

/// One for each object, from the top row down and from left to right, which is the order of
/// [`Edition::objects`](crate::grudgeball::Edition::objects).
pub static LABELS: [Label; 60] = [
    angel("Nan's Cardigan", WANDA, 47, 3),
    angel("Found in a Coat", DMITRI, 13, 0),
    angel("Emotional Support Foam", KOFI, 109, 5),
    angel("Third Espresso", INES, 2, 2),
    angel("Exact Change", YUKI, 16, 2),
    neutral("Not My Department", YUKI, 0),
    menace("Clingy Ex", OTIS, 45, 2),
    neutral("Please Hold", BARNABY, 2),
    angel("Hush Money", BARNABY, 19, 0),
    angel("There, There", LOTTE, 36, 1),
    menace("Per My Last Email", PRIYA, 114, 8),
    menace("Toy Brick at 3 AM", DMITRI, 40, 3),
    menace("Biggest Fan", WANDA, 92, 4),
    angel("Paid in Exposure", RAMON, 28, 1),
    angel("Five More Minutes", GREG, 62, 6),
    angel("Late for the Bus", MABEL, 0, 3),
    menace("Quarterly Review", KOFI, 18, 1),
    menace("Reply All", INES, 42, 3),
    angel("My Two Cents", OTIS, 12, 0),
    menace("Doors Closing", YUKI, 63, 3),
    neutral("Have You Tried Left", LOTTE, 1),
    angel("Skip Intro", PRIYA, 0, 0),
    neutral("Polite Decline", RAMON, 0),
    menace("Aunt Hug", BARNABY, 67, 4),
    angel("Left the Oven On", DMITRI, 91, 5),
    menace("Hot Air", LOTTE, 11, 0),
    menace("The Fine Print", RAMON, 31, 1),
    menace("Heavy Sigh", MABEL, 24, 2),
    angel("Tooth Fairy Refund", WANDA, 12, 1),
    neutral("Boing Voyage", GREG, 1),
    menace("Leaf Blower, 7 AM", OTIS, 228, 11),
    menace("Unskippable Ad", PRIYA, 41, 5),
    angel("Trolley Token", INES, 13, 2),
    menace("Greg's Regret", GREG, 312, 23),
    neutral("Bounced Cheque", MABEL, 3),
    angel("Keep the Change", YUKI, 12, 0),
    menace("Wet Sock", DMITRI, 28, 1),
    angel("Express Checkout", KOFI, 19, 1),
    menace("Not Mad, Just Windy", WANDA, 154, 7),
    menace("The Stapler", KOFI, 34, 3),
    menace("Final Notice", INES, 20, 2),
    menace("We Need to Talk", YUKI, 87, 4),
    menace("Seen at 9:41", RAMON, 50, 2),
    menace("Stubbed Toe", BARNABY, 15, 3),
    menace("The Sofa", LOTTE, 13, 1),
    angel("Plausible Deniability", PRIYA, 19, 0),
    menace("Just One Episode", RAMON, 33, 2),
    menace("Monday", MABEL, 40, 5),
    angel("Coming Through", MABEL, 13, 1),
    neutral("Ask Your Mother", OTIS, 3),
    neutral("Mind the Elbow", PRIYA, 2),
    menace("Convenience Fee", PRIYA, 16, 2),
    menace("Cold Shoulder", DMITRI, 33, 4),
    menace("Free Samples", WANDA, 27, 2),
    menace("Group Project", KOFI, 22, 3),
    menace("Sorry, Wrong Greg", INES, 26, 3),
    menace("One More Thing", YUKI, 33, 1),
    menace("Almost Friday", BARNABY, 6, 0),
    menace("So Close", LOTTE, 15, 1),
    neutral("Return to Sender", DMITRI, 1),
];
