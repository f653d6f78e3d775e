//! What a level offers, and what each boon and duo does.

use std::collections::BTreeSet;

use grudgeball_core::crawler::Boon::*;
use grudgeball_core::crawler::*;

use crate::play::*;

/// A hero of 20 ATK, so that percentages come out whole.
fn gifted(picture: &str, boons: &[Boon]) -> Play {
    play(picture, |it| {
        it.hero().attack = 20;
        it.hero().boons = boons.to_vec();
    })
}

fn at_level(level: u8, seed: u64, boons: &[Boon]) -> Play {
    play("@", |it| {
        it.run.seed = seed;
        it.hero().level = level;
        it.hero().boons = boons.to_vec();
    })
}

fn blasts(play: &Play) -> Vec<i32> {
    seen!(play, Event::Blasted(_, radius_px) => radius_px)
}

#[test]
fn each_level_offers_three_boons_of_which_one_is_taken() {
    assert_eq!(at_level(1, 1, &[]).act(Action::Choose(0)).hero().boons, []);
    let mut rising = at_level(3, 1, &[]).act(Action::Choose(3));
    let mut taken = Vec::new();
    for index in [2, 0] {
        let offer = rising.game.offer();
        let [a, b, c] = offer[..] else { panic!("{offer:?}") };
        assert!(a != b && b != c && a != c);
        taken.push(offer[usize::from(index)]);
        rising = rising.act(Action::Choose(index));
    }
    assert_eq!((rising.game.offer(), &rising.hero().boons), (vec![], &taken));
}

#[test]
fn runs_get_different_offers_whose_first_builds_on_what_was_taken() {
    let offers: Vec<_> = (0..100).map(|seed| at_level(3, seed, &[HotTake]).game.offer()).collect();
    assert!(offers.iter().all(|offer| [HotTake, ColdShoulder].contains(&offer[0])));
    assert!(Boon::ALL.iter().all(|boon| offers.concat().contains(boon)));
    assert!(BTreeSet::from_iter(offers.iter().map(|offer| format!("{offer:?}"))).len() > 50);
}

#[test]
fn a_boon_is_offered_until_its_third_rank() {
    let veteran = (0..40).fold(at_level(41, 1, &[]), |play, _| play.act(Action::Choose(0)));
    assert_eq!(Boon::ALL.map(|boon| veteran.hero().rank(boon)), [3; 12]);
    assert_eq!(veteran.game.offer(), []);
    assert_eq!(seen!(veteran, Event::Paired(duo) => duo).len(), Duo::ALL.len());
}

#[test]
fn a_run_that_was_saved_before_there_were_boons_is_owed_one_for_each_level() {
    let mut saved = serde_json::to_value(at_level(7, 1, &[]).game.run()).unwrap();
    saved["hero"].as_object_mut().unwrap().remove("boons").unwrap();
    saved["dungeon"].as_object_mut().unwrap().remove("chains").unwrap();
    let resumed = Play { game: Game::new(serde_json::from_value(saved).unwrap()), log: Vec::new() };
    assert_eq!(
        resumed.hold(Input { action: Some(Action::Choose(0)), ..STILL }, 9).hero().boons.len(),
        6
    );
}

#[test]
fn hot_take_burns_cold_shoulder_chills_and_both_burn_double() {
    let hits = |boons: &[Boon]| gifted("@O", boons).hold(FIGHT, 30).hits();
    assert_eq!(hits(&[HotTake]), [20, 20, 3 + 4]);
    assert_eq!(hits(&[HotTake, HotTake]), [20, 20, 3 + 8]);
    assert_eq!(hits(&[ColdShoulder]), [20, 24]);
    assert_eq!(hits(&[HotTake, ColdShoulder]), [20, 24, (3 + 8) * 120 / 100]);
}

#[test]
fn flame_war_runs_through_a_pack_and_goes_viral_with_crosspost() {
    let chain = gifted("@c.c.c.c", &[FlameWar, FlameWar]).kill(1);
    assert_eq!((chain.game.run().tally.kills, blasts(&chain)), (4, vec![28; 4]));
    assert_eq!(blasts(&gifted("@c", &[FlameWar, Crosspost]).kill(1)), [56]);
    assert_eq!(blasts(&gifted("@c", &[]).kill(1)), NONE);
}

#[test]
fn crosspost_arcs_to_two_more_but_not_through_a_wall() {
    assert_eq!(gifted("@g..g..g..g", &[Crosspost]).hold(FIGHT, 1).hits(), [20, 14, 14]);
    assert_eq!(gifted("@g.#g", &[Crosspost]).hold(FIGHT, 1).hits(), [20]);
}

#[test]
fn sharp_wit_crits_more_rapid_reply_swings_faster_and_both_crit_for_triple() {
    assert_eq!(gifted("@", &[SharpWit]).game.stats().crit_pct, 35);
    let swings = gifted("@", &[RapidReply, RapidReply]).hold(FIGHT, 40);
    assert_eq!(seen!(swings, tick, Event::Swung => tick), [1, 19, 37]);
    let duel = gifted("@O", &[SharpWit, SharpWit, SharpWit, RapidReply]).hold(FIGHT, SECOND);
    assert_eq!(seen!(duel, Event::Hit { damage, crit: true, .. } => damage)[0], 60);
}

#[test]
fn repost_adds_fireballs_long_read_adds_reach_and_both_cast_at_each_sixth_swing() {
    let volley = gifted("@O", &[Repost]).act(Action::Cast(Ability::Fireball));
    assert_eq!(volley.hits(), [20, 40, 20]);
    let reaches = |boons: &[Boon]| gifted("@.c", boons).hold(FIGHT, 1).hits().len();
    assert_eq!([reaches(&[]), reaches(&[LongRead])], [0, 1]);
    let cast = gifted(&field(""), &[Repost, LongRead]).until(FIGHT, |it| !it.missiles().is_empty());
    assert_eq!((seen!(cast, Event::Swung => ()).len(), cast.game.missiles().len()), (6, 3));
}

#[test]
fn ninja_edit_cuts_clapback_answers_and_both_end_a_dodge_in_a_blast() {
    let rolled = |boons: &[Boon]| gifted("@.O.....", boons).act(Action::Dodge).wait(20);
    assert_eq!((rolled(&[]).hits(), rolled(&[NinjaEdit]).hits()), (vec![], vec![30]));
    assert_eq!(blasts(&rolled(&[Clapback])), NONE);
    assert_eq!(blasts(&rolled(&[NinjaEdit, Clapback])), [40]);
    let bitten = gifted("@g", &[Clapback]).until(STILL, |game| game.hero().hp < 100);
    assert_eq!(bitten.hits(), [30]);
    assert!(bitten.monster().hp < bitten.monster().max_hp);
}

#[test]
fn thick_skin_softens_karma_farm_heals_and_both_give_a_block_when_whole() {
    let bite = |boons: &[Boon]| gifted("@s", boons).wait(SECOND).hurts()[0];
    assert_eq!(bite(&[ThickSkin]), bite(&[]) * 88 / 100);
    let after_kill = |hp| {
        let slayer = play("@c", |it| {
            it.mighty();
            it.hero().hp = hp;
            it.hero().boons = vec![ThickSkin, KarmaFarm];
        });
        let hero = slayer.kill(1).hero().clone();
        (hero.hp, hero.blocks)
    };
    assert_eq!([after_kill(50), after_kill(100)], [(53, 0), (100, 1)]);
}
