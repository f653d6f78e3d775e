//! Short histories full of faults, each checked against what its players were told.

mod audit;
mod checks;
mod cluster;
pub(super) mod crashes;
mod crowding;
mod distant;
mod dropping;
mod evidence;
mod history;
mod journal;
mod planting;
mod player;
mod sockets;
mod story;
#[cfg(test)]
mod tests;
mod weather;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};

use self::history::History;
use super::sabotage::Sabotage;
use crate::progress;
use crate::report::count;

/// How many failing histories are told in full.
const FAILURES_TOLD: u64 = 10;

#[derive(Parser)]
pub(crate) struct Options {
    /// How many histories to play
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u64).range(1..=1 << 32))]
    histories: u64,
    /// The seed of the first history. The others count up from it
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(..=1 << 62))]
    seed: u64,
    /// Print every request, reply and fault
    #[arg(long)]
    trace: bool,
    /// Break something for good, to see the checks fail
    #[arg(long)]
    plant: Option<Sabotage>,
}

pub(super) fn run(&Options { histories, seed, trace, plant }: &Options) -> Result<()> {
    let bar = progress::bar(histories).with_message("histories");
    let (mut totals, mut failures) = (BTreeMap::<_, u64>::new(), 0);
    for seed in bar.wrap_iter(seed..seed + histories) {
        let findings = match (History { seed, trace, sabotage: plant }).play() {
            Ok((evidence, happenings)) => {
                for (what, times) in happenings.into_iter().chain(evidence.journal.happenings()) {
                    *totals.entry(what).or_default() += times;
                }
                checks::all(&evidence).iter().map(ToString::to_string).collect()
            }
            Err(error) => vec![format!("{error:#}")],
        };
        failures += u64::from(!findings.is_empty());
        if !findings.is_empty() && failures <= FAILURES_TOLD {
            bar.suspend(|| println!("Seed {seed}:\n  {}", findings.join("\n  ")));
        }
    }
    bar.finish_and_clear();
    print_counts(totals);
    ensure!(
        failures == 0,
        "{failures} of {histories} histories failed. To replay one, add: \
         --histories 1 --trace --seed SEED"
    );
    println!("Every check passed in {} histories.", count(histories));
    Ok(())
}

fn print_counts(counts: impl IntoIterator<Item = (&'static str, u64)>) {
    for (what, times) in counts {
        println!("{:>12}  {what}", count(times));
    }
}
