//! Sentences that the server and the client both say. All are plain text.

use super::run::POINT_SCALE;
use super::wire::{Object, RunSummary, Trail};
use super::{Outcome, Point, Side};

/// The author of the objects that come with the terrain.
pub const HOUSE: &str = "The House";

/// `1 marble`, `2 marbles`.
pub fn marbles(count: u64) -> String {
    format!("{count} marble{}", if count == 1 { "" } else { "s" })
}

/// The day's result, to paste anywhere. It shows how far each marble got, and not which way.
pub fn share_line(day_number: i32, runs: &[RunSummary]) -> String {
    let marks = runs.iter().map(|run| {
        let cleared = match run.floor.saturating_sub((run.outcome != Outcome::Goal).into()) {
            floors @ ..=2 => "🏁".repeat(floors.into()),
            floors => format!("🏁×{floors}"),
        };
        match run.outcome {
            Outcome::Killed => format!("{cleared}💀{}", run.depth),
            Outcome::Stuck => format!("{cleared}💤{}", run.depth),
            Outcome::Goal => cleared,
        }
    });
    let best = runs.iter().map(|run| run.score).max().unwrap_or(0);
    format!("Grudgeball day {day_number}: {} · {best} points", marks.collect::<Vec<_>>().join(" "))
}

/// The first line of a Grudge Report. A bumper that its rules give no count is told by its `kicks`
/// for each 100 drops.
pub fn headline(object: &Object, backed: bool, is_final: bool, kicks: Option<u32>) -> String {
    let kind = object.kind;
    let name = &object.name;
    let subject = if backed {
        format!("“{name}”, the {kind} you backed,")
    } else {
        format!("Your {kind} “{name}”")
    };
    if let Some(kicks) = kicks {
        let verb = if is_final { "kicked" } else { "is kicking" };
        return format!("{subject} {verb} {kicks} in 100 marbles off course.");
    }
    let kicked = || match (object.kills, object.saves) {
        (kills, 0) => format!("kicked {} into traps", marbles(kills)),
        (0, saves) => format!("kicked {} home", marbles(saves)),
        (kills, saves) => format!("kicked {} into traps and {saves} home", marbles(kills)),
    };
    let deed = match (object.kind.side(), object.kills + object.saves, is_final) {
        (Side::Neutral, 0, true) => "changed nobody's fate".to_owned(),
        (Side::Neutral, 0, false) => "is live, and ready to kick".to_owned(),
        (Side::Neutral, _, true) => kicked(),
        (Side::Neutral, _, false) => format!("has {} so far", kicked()),
        (Side::Menace, 0, true) => "let everyone off".to_owned(),
        (Side::Menace, 0, false) => "is live, and lying in wait".to_owned(),
        (Side::Menace, count, true) => format!("took {}", marbles(count)),
        (Side::Menace, count, false) => format!("has taken {} so far", marbles(count)),
        (Side::Angel, 0, true) => "stood ready, and nobody came".to_owned(),
        (Side::Angel, 0, false) => "is live, and standing ready".to_owned(),
        (Side::Angel, count, true) => format!("saved {}", marbles(count)),
        (Side::Angel, count, false) => format!("has saved {} so far", marbles(count)),
    };
    format!("{subject} {deed}.")
}

/// Why an object earned nothing from the marbles that fell, going by the `others` on its board and
/// the `trails` of its last runs.
pub fn excuse(object: &Object, drops: u64, others: &[Object], trails: &[Trail]) -> String {
    let (column, row) = (object.cell.column(), object.cell.row());
    let is_upstream = |it: &&Object| it.cell.row() < row && it.cell.column().abs_diff(column) <= 1;
    let thief =
        others.iter().filter(is_upstream).filter(|it| it.kills > 0).max_by_key(|it| it.kills);
    let is_close = |along: i16, cell: u8| {
        (i32::from(along) - i32::from(cell) * POINT_SCALE - POINT_SCALE / 2).abs() <= POINT_SCALE
    };
    let is_near = |&Point(x, y): &Point| is_close(x, column) && is_close(y, row);
    let misses = trails.iter().filter(|trail| trail.points.iter().any(is_near)).count() as u64;
    match (drops, misses, thief) {
        (0, ..) => "Nobody dropped a marble while it was live.".to_owned(),
        (_, _, Some(Object { name, author, kills, .. }))
            if *kills >= misses && !name.is_empty() =>
        {
            format!("“{name}” by {author} took {} above it.", marbles(*kills))
        }
        (_, 0, _) => "The marbles went another way. Plant where the board glows.".to_owned(),
        _ => format!("{} passed within a cell of it.", marbles(misses)),
    }
}
