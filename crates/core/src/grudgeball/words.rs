//! Sentences that the server and the client both say. All are plain text.

use super::wire::{Object, RunSummary};
use super::{Outcome, Side};

/// The author of the objects that come with the terrain.
pub const HOUSE: &str = "The House";

/// `1 marble`, `2 marbles`.
pub fn marbles(count: u64) -> String {
    format!("{count} marble{}", if count == 1 { "" } else { "s" })
}

/// The day's result, to paste anywhere. It shows how far each marble got, and not which way.
pub fn share_line(day_number: i32, runs: &[RunSummary]) -> String {
    let marks = runs.iter().map(|run| {
        let cleared = "🏁".repeat(run.floor.saturating_sub(1).into());
        match run.outcome {
            Outcome::Killed => format!("{cleared}💀{}", run.depth),
            Outcome::Stuck => format!("{cleared}💤{}", run.depth),
            Outcome::Goal => format!("{cleared}🏁"),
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
