//! The text of Thread Crawler's files in `fixtures/`, from the rules as they are now.

use std::fmt::Write;

use grudgeball_core::crawler::{Chain, Dungeon, Floor, Game, Mode, Run, Upgrade, Vault, rules};

use super::hash;
use super::walk::walk_the_thread;

pub(crate) fn golden_crawl() -> String {
    let chains = (1..=14).map(|rank| Chain::new(1_000 / rank, 1_000, rank as usize % 4)).collect();
    let dungeon = Dungeon { seed: 2026, comments: 50, chains };
    let mut text = format!(
        "Thread Crawler, rules version {}. `cargo xtask fixtures` writes this file.\n\n\
         # Floor 3 of seed 2026, with 50 comments\n{}\n\n\
         # A run: floor, ticks | hashes of the picture, the tape and every event | the hero\n",
        rules::VERSION,
        Floor::generate(dungeon, 2),
    );
    let mut vault = Vault::default();
    (vault.gold, vault.keys) = (20_000, 99);
    for upgrade in [Upgrade::ALL; 6].concat() {
        // Speed has fewer levels than the rest.
        _ = vault.buy(upgrade);
    }
    let mut run = Run::start(dungeon, Mode::Normal, 1, &vault).unwrap();
    // So that a walk with no skill in it meets every monster.
    (run.hero.hp, run.hero.max_hp, run.hero.attack) = (50_000, 50_000, 200);
    while run.ending.is_none() {
        let mut replay = Game::new(run);
        let played = walk_the_thread(replay.clone());
        let picture = hash(replay.floor().to_string().as_bytes());
        let events: String =
            played.tape().inputs().map(|it| format!("{:?}", replay.step(it))).collect();
        run = replay.result().unwrap().clone();
        writeln!(
            text,
            "{} {} | {picture:08x} {:08x} {:08x} | {}",
            played.run().floor(),
            played.tape().ticks(),
            hash(&rmp_serde::to_vec(played.tape()).unwrap()),
            hash(events.as_bytes()),
            serde_json::to_string(&(&run.hero, run.tally, run.ending)).unwrap(),
        )
        .unwrap();
    }
    text
}
