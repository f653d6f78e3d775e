//! Five monsters, three bosses, and how they grow.

use grudgeball_core::crawler::Species::*;
use grudgeball_core::crawler::*;

use crate::play::*;

fn facing(species: Species, tiles: usize, depth: u8) -> Play {
    play(&field(&format!("{}{}", ".".repeat(tiles - 1), species.glyph())), |it| {
        it.sturdy();
        it.run.depth = depth;
    })
}

fn warned(play: Play) -> Play {
    play.until(STILL, |game| game.monsters()[0].warning().is_some())
}

/// Waits out the next warning that is not of a bite, and gives its shape.
fn special(play: Play) -> (Shape, Play) {
    let is_special = |it: Warning| !matches!(it.shape, Shape::Circle(_, ..30));
    let play = play.until(STILL, |game| game.monsters()[0].warning().is_some_and(is_special));
    let warning = play.monster().warning().unwrap();
    (warning.shape, play.wait(warning.left_ticks))
}

/// Health, damage, and pixels in a second's walk.
fn measure(species: Species, depth: u8) -> (i32, i32, i32) {
    // In its first ticks a monster has no special ready, so it only walks.
    let walking = facing(species, 9, depth).wait(1);
    let from = walking.monster().at;
    let to = walking.wait(6).monster().at;
    let bitten = facing(species, 1, depth).wait(SECOND);
    (bitten.monster().max_hp, bitten.hurts()[0], (to.x - from.x).abs() / 6)
}

#[test]
fn each_species_has_its_health_damage_and_speed() {
    let table = [(25, 10, 50), (100, 47, 60), (165, 54, 50), (240, 70, 60), (65, 95, 85)];
    let bosses = [(200 + 150, 41, 30), (200 + 250, 50, 35), (200 + 400, 82, 40)];
    for (species, row) in Species::ALL.into_iter().zip(table.into_iter().chain(bosses)) {
        assert_eq!(measure(species, 0), row, "{species:?}");
    }
}

#[test]
fn monsters_and_bosses_grow_by_their_formulas() {
    assert_eq!(
        [3, 5, 10].map(|depth| measure(ShadowCrawler, depth)),
        [(61, 15, 62), (112, 19, 70), (502, 28, 90)]
    );
    assert_eq!([3, 5, 10].map(|depth| measure(BoneHorror, depth).0), [159, 291, 1_306]);
    assert_eq!(measure(OriginalPoster, 6), (1_930 + 200 + 6 * 750, 155, 40));
}

#[test]
fn hp_stops_compounding_past_depth_10() {
    assert_eq!(
        [10, 11, 20].map(|depth| measure(BoneHorror, depth)),
        [(1_306, 266, 125), (1_306 * 2, 283, 125), (1_306 * 11, 437, 125)]
    );
}

#[test]
fn a_monster_sleeps_until_the_hero_is_near_and_then_finds_its_way() {
    assert!(facing(ShadowCrawler, 12, 0).wait(SECOND).monster().is_asleep());
    assert_ne!(play("@#c .#. .#. ...", plain).wait(6 * SECOND).hurts(), NONE);
}

#[test]
fn every_attack_gives_warning_and_a_bite_can_be_walked_out_of() {
    for species in Species::ALL {
        let warned = warned(facing(species, 1, 0));
        assert!(warned.monster().warning().unwrap().left_ticks >= 24);
        assert_eq!(warned.wait(6).hold(WEST, 20).hurts(), NONE, "{species:?}");
    }
}

#[test]
fn a_crawler_circles_in_from_the_side() {
    let biting = warned(facing(ShadowCrawler, 6, 0));
    let way = biting.monster().at - biting.game.avatar().at;
    assert!(way.y.abs() > way.x.abs(), "it set out from due east, and bit from {way:?}");
}

#[test]
fn a_soul_drifts_through_walls_where_it_can_still_be_cut() {
    assert_eq!(play("@###s", plain).wait(2 * SECOND).hurts()[0], 47 - 5);
    assert_eq!(play("@###c", plain).wait(9 * SECOND).hurts(), NONE);
    assert_eq!(play("@###s", Setup::mighty).kill(1).game.lock().killed, 1);
}

#[test]
fn a_golem_charges_down_the_lane_that_it_shows() {
    let (shape, charging) = special(facing(FleshGolem, 7, 0));
    assert!(matches!(shape, Shape::Lane(_)) && charging.monster().is_charging());
    assert_eq!(charging.wait(30).hurts(), [54]);
    let north = Input { heading: Some(Heading::new(12)), ..STILL };
    assert_eq!(warned(facing(FleshGolem, 7, 0)).hold(north, 15).wait(SECOND).hurts(), NONE);
}

#[test]
fn a_stalker_blinks_to_the_heros_side() {
    let (shape, arrived) = special(facing(VoidStalker, 10, 0));
    assert_eq!(shape, Shape::Blink(arrived.monster().at));
    assert!(arrived.monster().at.is_within(24, arrived.game.avatar().at));
}

#[test]
fn a_horror_shoots_from_afar_and_backs_away() {
    let sniped = facing(BoneHorror, 8, 0).wait(6 * SECOND);
    assert_eq!(sniped.hurts(), [95; 3]);
    assert!(!sniped.monster().at.is_within(90, sniped.game.avatar().at));
    let shy = facing(BoneHorror, 2, 0).wait(3 * SECOND);
    assert!(!shy.monster().at.is_within(46, shy.game.avatar().at));
}

#[test]
fn the_wraith_fires_three_shots_every_105_ticks() {
    let (_, fired) = special(facing(ThreadWraith, 10, 0));
    assert_eq!(fired.game.missiles().len(), 3);
    let ticks = seen!(special(fired).1, tick, Event::Fired(..) => tick);
    assert_eq!(ticks[1] - ticks[0], 105);
}

#[test]
fn the_hydra_fires_a_ring_and_then_charges() {
    let (_, fired) = special(facing(Hydra, 8, 0));
    assert_eq!(fired.game.missiles().len(), 16);
    assert!(special(fired).1.monster().is_charging());
}

#[test]
fn the_original_poster_spirals_summons_and_slams() {
    let spun = special(facing(OriginalPoster, 8, 0)).1.wait(75);
    assert_eq!(seen!(spun, Event::Fired(..) => ()).len(), 13);
    let (_, summoned) = special(spun);
    assert_eq!(summoned.game.monsters().len(), 3);
    let (shape, slammed) = special(summoned);
    assert!(matches!(shape, Shape::Circle(at, 60) if slammed.saw(Event::Struck(at, 60))));
}

#[test]
fn a_pack_spreads_out() {
    let pack = play(&field("......ssss"), Setup::sturdy).wait(4 * SECOND);
    let [first, rest @ ..] = pack.game.monsters() else { panic!() };
    assert!(rest.iter().all(|other| !other.at.is_within(2, first.at)));
}
