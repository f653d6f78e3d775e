//! Walking, swinging, rolling, abilities and levels.

use grudgeball_core::crawler::*;

use crate::play::*;

#[test]
fn the_hero_walks_100_px_a_second_in_any_direction() {
    for sixteenths in 0..16 {
        let start = play(&field(""), plain);
        let from = start.game.avatar().at;
        let input = Input { heading: Some(Heading::new(sixteenths)), ..STILL };
        let to = start.hold(input, SECOND).game.avatar().at;
        assert!((98..=100).contains(&from.distance_px(to)));
        assert_eq!(Heading::toward(to.x - from.x, to.y - from.y), input.heading);
    }
}

#[test]
fn a_clipped_corner_steers_the_hero_into_the_gap() {
    let south = Input { heading: Some(Heading::new(4)), ..STILL };
    let picture = "@.... ..### ..###";
    assert_eq!(play(picture, plain).hold(south, 4).pace_px() / 16, 4);
    assert_eq!(play(picture, plain).hold(south, 12).pace_px() / 16, 1, "too far off");
}

#[test]
fn a_diagonal_slides_along_a_wall() {
    let south_east = Input { heading: Some(Heading::new(2)), ..STILL };
    assert_eq!(play(ROAD, plain).hold(south_east, SECOND).game.avatar().at.spot(), Spot::new(4, 0));
}

#[test]
fn no_speed_jumps_a_wall() {
    let roll = play("@.#....", |it| it.hero().speed_pct = 2_000).act(Action::Dodge).wait(SECOND);
    assert_eq!(roll.game.avatar().at.spot().x, 1);
}

#[test]
fn a_swing_turns_to_the_nearest_monster_and_cuts_the_half_circle() {
    assert_eq!(play("c.. c@. c..", plain).hold(FIGHT, 1).hits(), [14, 14, 14]);
    assert_eq!(play("c@c", plain).hold(FIGHT, 1).hits(), [14]);
}

#[test]
fn a_held_attack_swings_every_27_ticks() {
    assert_eq!(
        seen!(play("@", plain).hold(FIGHT, SECOND), tick, Event::Swung => tick),
        [1, 28, 55]
    );
}

#[test]
fn a_swing_does_not_pass_a_wall() {
    let bow = play("@#c", |it| it.hero().weapon = Some(weapon(WeaponKind::IceBow)));
    assert_eq!(bow.hold(FIGHT, 1).hits(), NONE);
}

#[test]
fn crits_double_15_in_100_hits() {
    assert_chance(15, |seed| {
        play("@g", |it| it.run.seed = seed).hold(FIGHT, 1).monster().hp == 165 - 28
    });
}

#[test]
fn defense_comes_off_a_hit_but_leaves_one_point() {
    assert_eq!(play("@c", plain).wait(SECOND).hurts(), [10 - 5]);
    assert_eq!(play("@c", |it| it.hero().defense = 99).wait(SECOND).hurts(), [1]);
}

#[test]
fn a_hit_is_followed_by_safety() {
    let spiked = play("@x", Setup::sturdy).walk_to(1).wait(2 * SECOND);
    let ticks = seen!(spiked, tick, Event::Hurt(..) => tick);
    assert_eq!(ticks[1] - ticks[0], 30);
}

#[test]
fn a_roll_is_fast_and_passes_over_harm() {
    let roll = play("@^x%.....", plain).act(Action::Dodge).wait(14);
    assert_eq!(Spot::new(0, 0).centre().distance_px(roll.game.avatar().at), 62);
    assert_eq!(roll.wait(SECOND).hurts(), NONE);
}

#[test]
fn three_rolls_are_in_hand_and_come_back() {
    let tired = (0..4).fold(play(ROAD, plain), |play, _| play.act(Action::Dodge).wait(15));
    assert_eq!(seen!(tired, Event::Dodged => ()).len(), 3);
    let resting = tired.wait(3 * SECOND);
    assert_eq!(resting.game.avatar().dodges, 1);
    assert_eq!(resting.wait(9 * SECOND).game.avatar().dodges, 3);
}

#[test]
fn each_ability_has_its_cooldown() {
    for (ability, cooldown_s) in Ability::ALL.into_iter().zip([3, 8, 4, 12]) {
        let input = Input { action: Some(Action::Cast(ability)), ..STILL };
        let mauled = play("@c", |it| {
            it.sturdy();
            (it.hero().hp, it.hero().attack) = (1_000, 0);
        });
        let casts = seen!(mauled.hold(input, 13 * SECOND), tick, Event::Cast(_) => tick);
        assert_eq!(casts[1] - casts[0], cooldown_s * SECOND, "{ability:?}");
    }
}

#[test]
fn a_fireball_aims_itself_and_pierces_for_double() {
    let cast = play("g.g.g..@.", plain).act(Action::Cast(Ability::Fireball));
    assert_eq!(cast.wait(SECOND).hits(), [28, 28, 28]);
}

#[test]
fn heal_restores_30_percent_and_is_not_wasted() {
    let heal = Action::Cast(Ability::Heal);
    assert_eq!(play("@", |it| it.hero().hp = 10).act(heal).hero().hp, 40);
    let whole = play("@", plain).act(heal);
    assert!(whole.saw(Event::Denied(Denial::Unhurt)));
    assert_eq!(whole.game.avatar().cooldown_ticks(Ability::Heal), 0);
}

#[test]
fn dash_strike_cuts_each_monster_that_it_passes_once() {
    let dash = play("@.g.g.......", plain).act(Action::Cast(Ability::DashStrike)).wait(15);
    assert_eq!(dash.hits(), [21, 21]);
    assert_eq!(dash.game.avatar().at.spot().x, 5);
}

#[test]
fn shield_blocks_three_hits() {
    let shielded = play("@c", plain).act(Action::Cast(Ability::Shield));
    let bitten = shielded.until(STILL, |game| game.hero().hp < 100);
    assert_eq!(seen!(bitten, Event::Blocked => ()).len(), 3);
}

#[test]
fn levels_come_at_80_xp_and_then_half_as_much_again() {
    let hero = play("@c", |it| {
        it.mighty();
        (it.hero().xp, it.hero().hp) = (66, 50);
    });
    let hero = hero.kill(1).hero().clone();
    assert_eq!((hero.level, hero.xp, hero.xp_needed()), (2, 1, 120));
    assert_eq!((hero.max_hp, hero.hp, hero.attack, hero.defense), (104, 65, 1_000_000, 5));
}

#[test]
fn walls_hide_what_is_behind_them_and_sight_ends_at_12_tiles() {
    let mut walk = play(&format!("{ROAD} ######## ........"), plain);
    let mut sight = Sight::new(&walk.game);
    let seen = [(12, 0), (13, 0), (0, 1), (0, 2)].map(|(x, y)| sight.is_visible(Spot::new(x, y)));
    assert_eq!(seen, [true, false, true, false]);
    walk = walk.walk_to(20);
    assert!(sight.follow(&walk.game));
    assert!(sight.is_explored(Spot::new(0, 0)) && !sight.is_visible(Spot::new(0, 0)));
}

#[test]
fn the_thread_leads_round_harm_to_a_guard_and_then_to_the_exit() {
    let thread = |picture| Sight::new(&play(picture, plain).game).thread().to_vec();
    let detour = [(1, 1), (2, 1), (3, 1), (3, 0)].map(|(x, y)| Spot::new(x, y));
    assert_eq!(thread(">@%c #..."), detour);
    assert_eq!(thread(">@%. #..."), [Spot::new(0, 0)]);
}
