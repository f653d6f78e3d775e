//! The 25 tiles, and the statuses that they give.

use grudgeball_core::crawler::*;

use crate::play::*;

fn paved(tile: Tile) -> String {
    format!("@{}", tile.glyph().to_string().repeat(20))
}

fn seeded(picture: &str, seed: u64) -> Play {
    play(picture, |it| it.run.seed = seed).walk_to(1)
}

#[test]
fn plain_tiles_do_nothing() {
    use Tile::*;
    for tile in [Floor, Path, FloorAlt, Carpet, Sand, Bridge, Flower] {
        let walk = play(&paved(tile), plain).walk_to(1);
        assert_eq!(walk.log, [], "{tile:?}");
        assert_eq!(walk.pace_px(), 100, "{tile:?}");
    }
}

#[test]
fn walls_fences_and_trees_stop_the_hero() {
    for tile in [Tile::Wall, Tile::Fence, Tile::Tree] {
        assert_eq!(play(&paved(tile), plain).pace_px(), 1, "{tile:?}");
    }
}

#[test]
fn water_slows_and_ice_speeds() {
    assert_eq!(play(&paved(Tile::Water), plain).walk_to(1).pace_px(), 50);
    assert_eq!(play(&paved(Tile::Ice), plain).walk_to(1).pace_px(), 140);
}

#[test]
fn the_hero_starts_on_the_spawn_and_leaves_by_the_exit() {
    let start = play("... .@>", plain);
    assert_eq!(start.game.avatar().at, Spot::new(1, 1).centre());
    assert_eq!(start.act(Action::Interact).game.result().unwrap().depth, 1);
}

#[test]
fn a_trap_springs_once_and_harder_further_down() {
    let sprung = play("@^", |it| it.run.depth = 3).walk_to(1).wait(5 * SECOND);
    assert_eq!(seen!(sprung, Event::Hurt(hp, Cause::Trap) => hp), [15 + 2 * 3 - 5]);
    assert_chance(35, |seed| seeded("@^", seed).game.avatar().statuses.iter().count() == 1);
}

#[test]
fn spikes_and_lava_hurt() {
    assert!(seeded("@x", 1).saw(Event::Hurt(5, Cause::Spikes)));
    assert!(seeded("@%", 1).saw(Event::Hurt(7, Cause::Lava)));
}

#[test]
fn poison_and_burn_hurt_twice_a_second_until_they_wear_off() {
    let cross = |picture| play(picture, plain).walk_to(2).wait(9 * SECOND);
    assert_eq!(seen!(cross("@!."), Event::Hurt(hp, Cause::Poison) => hp), [2; 10]);
    assert_eq!(seen!(cross("@%."), Event::Hurt(hp, Cause::Burn) => hp), [3; 8]);
}

#[test]
fn freeze_halves_speed_for_three_seconds() {
    let frozen = || {
        let mut tries = (0..).map(|seed| seeded(&format!("@^{}", &ROAD[1..]), seed));
        tries.find(|play| play.saw(Event::Afflicted(Status::Freeze))).unwrap()
    };
    assert_eq!(frozen().wait(110).pace_px(), 50);
    assert_eq!(frozen().wait(3 * SECOND).pace_px(), 100);
}

#[test]
fn an_opened_exit_gives_five_seconds_of_haste() {
    let hasted = || play(&format!("c{ROAD}"), Setup::mighty).kill(1);
    assert_eq!(hasted().wait(4 * SECOND - 1).pace_px(), 150);
    assert_eq!(hasted().wait(5 * SECOND).pace_px(), 100);
}

#[test]
fn stairs_save_each_time_and_give_eight_seconds_of_regen_once() {
    let rested = play("@<.", |it| it.hero().hp = 10).walk_to(1).wait(10 * SECOND);
    assert!(rested.game.is_on_stairs());
    let again = rested.walk_to(2).hold(WEST, SECOND).wait(SECOND);
    assert_eq!(seen!(again, Event::Healed(hp) => hp), [2; 16]);
    assert_eq!(seen!(again, Event::Saved => ()).len(), 2);
    assert!(!again.game.is_on_stairs());
}

#[test]
fn a_spring_heals_20_to_34_once() {
    let drink = |seed| {
        let thirsty = play("@+", |it| (it.run.seed, it.hero().hp) = (seed, 1));
        thirsty.act(Action::Interact).act(Action::Interact).hero().hp - 1
    };
    let healed = || (0..200).map(drink);
    assert_eq!((healed().min(), healed().max()), (Some(20), Some(34)));
}

#[test]
fn a_power_tile_gives_one_of_four_gifts() {
    let gifts = [
        (35, (17, 5, 0, 100)),
        (30, (14, 7, 0, 100)),
        (20, (14, 5, 25, 100)),
        (15, (14, 5, 0, 115)),
    ];
    for (chance_pct, expected) in gifts {
        assert_chance(chance_pct, |seed| {
            let Hero { attack, defense, gold, max_hp, .. } = *seeded("@*", seed).hero();
            (attack, defense, gold, max_hp) == expected
        });
    }
}

#[test]
fn tall_grass_may_hide_a_monster_that_is_no_guard() {
    assert_chance(6, |seed| seeded("@\"", seed).game.monsters().iter().any(|it| !it.is_guard));
}

#[test]
fn a_chest_opens_once_for_gold_and_an_item() {
    let opened = play("@$", plain).act(Action::Interact).act(Action::Interact);
    assert_eq!(seen!(opened, Event::ChestOpened(_, gold) => gold as u32), [opened.hero().gold]);
    assert_eq!(seen!(opened, Event::PickedUp(_) => ()).len(), 1);
}

#[test]
fn a_locked_chest_takes_20_comments() {
    let open = |comments| play("@&", |it| it.run.dungeon.comments = comments).act(Action::Interact);
    assert!(open(19).saw(Event::Denied(Denial::ChestLocked)));
    assert_eq!(open(19).hero().gold, 0);
    assert_eq!(seen!(open(20).wait(2), Event::PickedUp(_) => ()).len(), 2);
}

#[test]
fn a_bonus_tile_pays_by_the_size_of_the_thread() {
    let bonus = play("@?", |it| it.run.dungeon.comments = 100).walk_to(1);
    assert_eq!((bonus.hero().gold, seen!(bonus, Event::PickedUp(_) => ()).len()), (40, 1));
}

#[test]
fn a_cracked_wall_falls_when_the_hero_comes_up_to_it() {
    assert!(play("@../.", plain).walk_to(4).saw(Event::SecretFound(Spot::new(3, 0))));
}
