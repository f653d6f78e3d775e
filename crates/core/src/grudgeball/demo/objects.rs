//! What stands on the demo board.

use super::founders::*;

/// See [`Layout`](crate::grudgeball::Layout) for the glyphs.
pub(super) const PICTURE: &str = "
    .........
    .........
    $.......$
    .=.....=.
    :.O...O..
    V.......V
    .*..V..*.
    .^.....^.
    :X.....X.
    .O..V..O.
    ^.U...U.^
    .=.....=.
    :<.....>$
    .^.^^^.^.
    O.$...$.O
    .X..*..X.
    :.U.=.U..
    ^.<.O.>.^
    .V..^..V.
    $X<...>X$
    :.O.^.O..
    ^.^.$.^..
    .........
    .........
";

/// How many marbles the starting counts stand for.
pub const DROPS: u64 = 1_500;

/// The name and the starting counts of a demo object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Its name.
    pub name: &'static str,
    /// The name of the founder who planted it.
    pub author: &'static str,
    /// Marbles killed.
    pub kills: u64,
    /// Marbles saved.
    pub saves: u64,
    /// Players who backed it.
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
    angel("Sofa Money", DMITRI, 10, 0),
    angel("Exact Change", WANDA, 26, 2),
    angel("Nan's Cardigan", KOFI, 22, 1),
    angel("Emotional Support Foam", INES, 24, 3),
    neutral("Not My Department", YUKI, 3),
    neutral("Please Hold", BARNABY, 1),
    angel("Third Espresso", YUKI, 25, 1),
    angel("Late for the Bus", BARNABY, 1, 0),
    angel("Skip Intro", LOTTE, 18, 0),
    menace("Per My Last Email", OTIS, 2, 2),
    menace("Toy Brick at 3 AM", PRIYA, 4, 3),
    menace("Quarterly Review", DMITRI, 7, 1),
    menace("Doors Closing", WANDA, 9, 0),
    neutral("Have You Tried Left", LOTTE, 0),
    angel("Left the Oven On", RAMON, 33, 4),
    neutral("Polite Decline", RAMON, 3),
    menace("Reply All", KOFI, 10, 1),
    menace("Clingy Ex", INES, 24, 2),
    menace("The Sofa", YUKI, 12, 0),
    menace("The Fine Print", BARNABY, 26, 1),
    angel("There, There", GREG, 22, 2),
    angel("Five More Minutes", MABEL, 24, 1),
    menace("Biggest Fan", LOTTE, 27, 1),
    menace("Hot Air", RAMON, 29, 2),
    angel("Hush Money", OTIS, 36, 2),
    menace("Unskippable Ad", MABEL, 32, 1),
    menace("Wet Sock", OTIS, 6, 0),
    menace("Greg's Regret", GREG, 312, 23),
    menace("Final Notice", PRIYA, 20, 2),
    menace("We Need to Talk", DMITRI, 34, 2),
    neutral("Boing Voyage", GREG, 2),
    angel("Paid in Exposure", PRIYA, 4, 0),
    angel("My Two Cents", DMITRI, 32, 4),
    neutral("Bounced Cheque", MABEL, 1),
    menace("Aunt Hug", WANDA, 2, 2),
    menace("The Stapler", KOFI, 4, 3),
    menace("Just One Episode", INES, 14, 0),
    angel("Plausible Deniability", WANDA, 28, 1),
    menace("Free Samples", YUKI, 2, 0),
    menace("Stubbed Toe", BARNABY, 5, 2),
    menace("Heavy Sigh", LOTTE, 19, 1),
    neutral("Ask Your Mother", OTIS, 1),
    menace("Leaf Blower, 7 AM", RAMON, 7, 3),
    menace("Seen at 9:41", MABEL, 21, 2),
    angel("Express Checkout", KOFI, 17, 0),
    menace("Convenience Fee", OTIS, 38, 2),
    angel("Coming Through", INES, 19, 3),
    angel("Tooth Fairy Refund", YUKI, 15, 1),
    menace("Monday", PRIYA, 22, 4),
    menace("Not Mad, Just Windy", DMITRI, 29, 1),
    menace("Cold Shoulder", WANDA, 17, 2),
    menace("Group Project", KOFI, 24, 3),
    angel("Trolley Token", BARNABY, 31, 4),
    neutral("Mind the Elbow", PRIYA, 2),
    menace("Sorry, Wrong Greg", INES, 8, 2),
    neutral("Return to Sender", DMITRI, 3),
    menace("One More Thing", YUKI, 25, 1),
    menace("Almost Friday", BARNABY, 39, 1),
    angel("Keep the Change", LOTTE, 13, 1),
    menace("So Close", LOTTE, 27, 2),
];
