//! Checks that a floor can be finished. It shares no code with the generator that it judges.

use std::collections::HashSet;

use grudgeball_core::crawler::{Dungeon, Floor, Spot, Tile};

use super::threads;

/// The floor of a sample. Its number picks a seed, a count of comments and a depth.
pub(super) fn sample(number: u64) -> (Dungeon, u8) {
    let dungeon = threads::dungeon(number, [0, 20, 100, 400][(number % 4) as usize]);
    (dungeon, (number / 4 % u64::from(dungeon.floors())) as u8)
}

/// Gives what the hero cannot walk to unharmed: the exit, a guard, or something to use.
pub(super) fn out_of_reach(floor: &Floor) -> Vec<Spot> {
    let mut reached = HashSet::from([floor.spawn()]);
    let mut open = vec![floor.spawn()];
    while let Some(spot) = open.pop() {
        let is_open = |it: &Spot| floor.tile(*it).is_safe() || floor.cracked_wall() == Some(*it);
        open.extend(spot.neighbours().into_iter().filter(|it| is_open(it) && reached.insert(*it)));
    }
    let is_prize = |spot: &Spot| {
        use Tile::{Bonus, Chest, Heal, LockedChest, Power, Stairs};
        matches!(floor.tile(*spot), Bonus | Chest | Heal | LockedChest | Power | Stairs)
    };
    let guards = floor.guards.iter().map(|guard| guard.post);
    let needed = guards.chain(floor.merchant).chain(Spot::all().filter(is_prize));
    let mut lost: Vec<_> = needed.filter(|spot| !reached.contains(spot)).collect();
    if floor.tile(floor.exit()) != Tile::Exit || !reached.contains(&floor.exit()) {
        lost.push(floor.exit());
    }
    lost
}
