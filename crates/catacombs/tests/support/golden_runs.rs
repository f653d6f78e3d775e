//! Seeded runs with a bot in every seat, as text. It leaves out the log's wording, which is no rule.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use grudgeball_catacombs::rules::{Class, Hero, Phase, Recruit, Ruleset, Run, bot};
use sha2::{Digest, Sha256};

const RUNS: usize = 24;
/// Some ten times the rooms and turns of a long run.
const MAX_MOVES: usize = 10_000;

/// Where those of the current rules are kept.
pub(crate) fn path() -> PathBuf {
    let name = format!("../../fixtures/rules/catacombs-{}.txt", Ruleset::CURRENT);
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub(crate) fn text() -> String {
    let mut text = format!(
        "Catacombs, rules version {}. `cargo xtask fixtures` writes this file.\n\
         A row is a floor as the party left it: its moves, a checksum of the map and of every change \
         of HP,\nand each hero's HP, ATK, DEF and gold.\n",
        Ruleset::CURRENT
    );
    for number in 0..RUNS {
        // Every size of party, with every class in the first seat.
        let classes = Class::ALL.into_iter().cycle().skip(number / 4).take(1 + number % 4);
        write_run(&mut text, 1 + number as u64, &Vec::from_iter(classes));
    }
    text
}

fn write_run(text: &mut String, seed: u64, classes: &[Class]) {
    // A bot earns no achievements, so the first seat passes for a person's.
    let recruit =
        |(seat, &class)| Recruit { name: bot::name(seat).into(), class, is_bot: seat > 0 };
    let party: Vec<_> = classes.iter().enumerate().map(recruit).collect();
    let mut run = Run::new(seed, &party).unwrap();
    writeln!(text, "\n# Seed {seed}: {classes:?}").unwrap();
    while !run.is_over() {
        write_floor(text, &mut run);
    }
    let Hero { achievements, talents, .. } = &run.heroes()[0];
    writeln!(
        text,
        "{:?} with {} points, {talents:?} and {achievements:?}",
        run.phase(),
        run.score()
    )
    .unwrap();
}

fn write_floor(text: &mut String, run: &mut Run) {
    let depth = run.floor().depth();
    let mut checksum = Sha256::new();
    let mut moves = 0;
    while !run.is_over() && run.floor().depth() == depth {
        moves += 1;
        assert!(moves < MAX_MOVES, "the party is stuck:\n{}", run.floor());
        let mut lines: Vec<_> =
            (0..run.heroes().len()).flat_map(|seat| bot::play(run, seat)).collect();
        if *run.phase() == Phase::Exploring {
            checksum.update(run.floor().to_string());
            lines.extend(bot::lead(run));
        } else {
            lines.extend(run.advance());
        }
        for (_, hp) in lines.iter().filter_map(|line| line.hp) {
            checksum.update(hp.to_le_bytes());
        }
    }
    let checksum: String = checksum.finalize()[..4].iter().map(|it| format!("{it:02x}")).collect();
    let heroes: Vec<_> = run.heroes().iter().map(describe).collect();
    writeln!(text, "{depth:>2} {moves:>3} {checksum} | {}", heroes.join(" | ")).unwrap();
}

fn describe(hero: &Hero) -> String {
    let stats = hero.stats();
    format!("{}/{} {} {} {}g", hero.hp, stats.hp, stats.atk, stats.def, hero.gold)
}
