use std::collections::BTreeSet;

use super::*;
use crate::rules::{
    Achievement, Action, BAG_SLOTS, Class, Direction, FLOORS, Fighter, Goal, Item, Monster,
    Species, Talent, Tile, bot, numbers,
};

fn start(seed: u64, party: usize) -> Run {
    let recruit = |seat| {
        let class = Class::ALL[(seed as usize + seat) % Class::ALL.len()];
        // The first seat is a person's, who earns achievements.
        Recruit { name: bot::name(seat).into(), class, is_bot: seat > 0 }
    };
    Run::new(seed, &Vec::from_iter((0..party).map(recruit))).unwrap()
}

fn bots_move(run: &mut Run) -> Vec<Line> {
    let mut lines = Vec::from_iter((0..run.heroes.len()).flat_map(|seat| bot::play(run, seat)));
    lines.extend(if run.phase == Phase::Exploring { bot::lead(run) } else { run.advance() });
    lines
}

/// Lets bots play until `is_far_enough`, or to the end.
fn play(run: &mut Run, is_far_enough: impl Fn(&Run) -> bool) -> Vec<Line> {
    let mut lines = Vec::new();
    for _ in 0..10_000 {
        if run.is_over() || is_far_enough(run) {
            return lines;
        }
        lines.extend(bots_move(run));
    }
    panic!("the run is stuck in {:?}\n{}", run.phase, run.floor);
}

fn first_run(party: usize, is_wanted: impl Fn(&Run) -> bool) -> Run {
    let mut runs = (0..100).map(|seed| start(seed, party));
    runs.find_map(|mut run| {
        play(&mut run, &is_wanted);
        is_wanted(&run).then_some(run)
    })
    .expect("one run in a hundred gets there")
}

#[test]
fn a_party_has_one_to_four_heroes() {
    let ada = Recruit { name: "Ada".into(), class: Class::Mage, is_bot: false };
    let is_party = [0, 1, 4, 5].map(|size| Run::new(0, &vec![ada.clone(); size]).is_ok());
    assert_eq!(is_party, [false, true, true, false]);
}

#[test]
fn a_resumed_run_is_the_same_run_and_its_checkpoint_names_nobody() {
    let mut run = first_run(3, |run| run.floor.depth() == 7);
    let stored = rmp_serde::to_vec(run.checkpoint()).unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains("Brom"));
    let mut resumed = rmp_serde::from_slice::<Checkpoint>(&stored).unwrap().resume();
    resumed.reseat(0, "Brom".into(), false);
    assert_eq!(play(&mut resumed, |_| false), play(&mut run, |_| false));
    assert_eq!(resumed.score(), run.score());
}

#[test]
fn the_stored_form_of_a_checkpoint_stays_readable() {
    let stored = r#"[9, 6, [["", true, "Rogue", 40, 12, [{"Weapon": 5}], ["Fang"], [1, 2, 3, 4, 0],
        ["Delver"], [99, 17, 4]]], 11]"#;
    let run = serde_json::from_str::<Checkpoint>(stored).unwrap().resume();
    assert_eq!((run.score(), run.heroes[0].hp, run.heroes[0].stats().atk), (2_720, 40, 22));
}

#[test]
fn the_dead_lead_but_do_nothing_else_and_rise_with_30_pct() {
    let mut run = first_run(2, Run::can_descend);
    run.heroes[0].hp = 0;
    assert_eq!(run.apply(0, Command::Drink(0)), Err(Denied::Dead));
    run.apply(0, Command::Descend).unwrap();
    assert_eq!(
        (run.floor.depth(), run.heroes[0].hp),
        (2, (run.heroes[0].base_stats.hp * 3 + 5) / 10)
    );
    assert!(!run.heroes[0].achievements.contains(&Achievement::Unbroken));
}

#[test]
fn a_room_that_was_fled_stays_uncleared() {
    let mut run = first_run(4, |run| matches!(run.phase, Phase::Fighting(_)));
    let threshold = run.floor.party();
    let slime =
        |hp| Monster { hp, ..Monster::new(Species::Slime, 1, numbers::opposition(4).strength_pct) };
    let foes = vec![slime(0), slime(1)];
    let log = &mut Log::default();
    run.phase = Phase::Fighting(Fight::new(foes, &run.heroes, &mut run.dice, log));
    while run.apply(0, Command::Act(Action::Flee)).is_ok() {
        run.advance();
    }
    assert!(run.floor.to_string().contains(run.floor.theme().glyph(Tile::Monsters)));
    assert!(run.heroes[0].achievements.contains(&Achievement::Discretion));
    let back = run.floor.route(Goal::Tile(threshold)).unwrap();
    run.apply(0, Command::Step(back[0])).unwrap();
    let Phase::Fighting(again) = &run.phase else { panic!("the room is clear") };
    assert_eq!(Vec::from_iter(again.monsters().iter().map(|it| it.hp)), [slime(0).stats.hp]);
}

#[test]
fn a_shop_sells_to_those_with_gold_and_room_and_keeps_its_stock() {
    let mut run = first_run(2, |run| matches!(run.phase, Phase::Shopping(_)));
    let Phase::Shopping(shop) = run.phase.clone() else { unreachable!() };
    let price = shop.shelf(0)[0].price();
    (run.heroes[0].gold, run.heroes[0].bag) = (price - 1, vec![Item::Weapon(4); BAG_SLOTS]);
    assert_eq!(run.apply(0, Command::Buy(0)), Err(Denied::TooPoor));
    run.heroes[0].gold = price;
    assert_eq!(run.apply(0, Command::Buy(0)), Err(Denied::BagFull));
    for command in [Command::Sell(0), Command::Buy(0), Command::Leave] {
        run.apply(0, command).unwrap();
    }
    assert_eq!(
        (run.heroes[0].gold, run.is_waiting_for(0), run.is_waiting_for(1)),
        (15, false, true)
    );

    run.advance();
    run.apply(1, Command::Trade).unwrap();
    let Phase::Shopping(again) = &run.phase else { panic!("the shop is shut") };
    assert_eq!((again.shelf(0), again.shelf(1)), (&shop.shelf(0)[1..], shop.shelf(1)));
}

#[test]
fn prices_follow_bonus_and_floor() {
    assert_eq!([Item::Weapon(6), Item::Armour(4), Item::potion(9)].map(Item::price), [70, 50, 24]);
}

#[test]
fn a_chest_gives_each_hero_one_thing_and_gold_to_whoever_is_away() {
    let mut run =
        first_run(2, |it| matches!(&it.phase, Phase::Choosing(it) if it.title().contains("chest")));
    let before = run.heroes.clone();
    run.apply(0, Command::Choose(0)).unwrap();
    assert_eq!(run.apply(0, Command::Choose(1)), Err(Denied::NotNow));
    run.advance();
    assert_eq!(
        (run.heroes[0].bag.len(), run.heroes[0].gold),
        (before[0].bag.len() + 1, before[0].gold)
    );
    assert!(run.heroes[1].gold > before[1].gold && run.phase == Phase::Exploring);
}

#[test]
fn each_achievement_has_its_moment() {
    use Achievement::*;
    let earned = |run: &Run| run.heroes[0].achievements.clone();
    let alone = |depth| earned(&first_run(1, |run| run.floor.depth() == depth));
    let by_depth =
        BTreeSet::from([Delver, GiantSlayer, HalfwayDown, Conqueror, LoneWolf, FullHouse]);
    assert_eq!((alone(1), &alone(5) & &by_depth), ([].into(), [].into()));
    assert!(alone(2).contains(&Unbroken));
    assert_eq!(&alone(9) & &by_depth, [Delver, GiantSlayer, LoneWolf].into());
    assert!(alone(10).contains(&HalfwayDown));

    let won = first_run(4, |run| run.phase == Phase::Won);
    assert_eq!(&earned(&won) & &by_depth, [Delver, GiantSlayer, HalfwayDown, Conqueror].into());
    assert_eq!(won.floors_cleared(), FLOORS);
    assert!(earned(&first_run(1, |run| run.heroes[0].gold >= 200)).contains(&DeepPockets));
    assert!(earned(&first_run(1, |run| run.heroes[0].relics.len() == 3)).contains(&Collector));

    let ada = Recruit { name: "Ada".into(), class: Class::Mage, is_bot: false };
    assert_eq!(earned(&Run::new(0, &vec![ada; 4]).unwrap()), [FullHouse].into());
}

#[test]
fn every_line_and_offer_fits_a_terminal() {
    for seed in 0..12 {
        let mut run = start(seed, 1 + seed as usize % 4);
        while !run.is_over() {
            for Line { text, .. } in bots_move(&mut run) {
                assert!(text.is_ascii() && text.len() <= 80, "{text}");
            }
            if let Phase::Choosing(choice) = &run.phase {
                assert!(choice.story().len() <= 72);
                for offer in choice.offers(0) {
                    assert!(offer.name().len() <= 16 && offer.help().len() <= 64, "{offer:?}");
                }
            }
        }
    }
}

fn any_command(dice: &mut FloorDice) -> Command {
    let [a, b] = [(); 2].map(|()| dice.pick(&[0, 0, 1, 1, 2, 3, 4, 5, 9, usize::MAX]).unwrap());
    let target = dice.pick(&[None, Some(Fighter::Hero(a)), Some(Fighter::Monster(a))]).unwrap();
    let skill = dice.pick(Class::ALL.map(Class::skills).as_flattened()).unwrap();
    let ways = [Direction::North, Direction::South, Direction::West, Direction::East];
    let acts = [Action::Attack(a), Action::Skill(skill, target), Action::Potion(a), Action::Flee];
    let way = dice.pick(&ways).unwrap();
    let act = dice.pick(&acts).unwrap();
    use Command::*;
    let commands = [
        Step(way),
        Descend,
        Trade,
        Act(act),
        Choose(a),
        Buy(a),
        Sell(a),
        Leave,
        Drink(a),
        Give(a, b),
    ];
    dice.pick(&commands).unwrap()
}

#[test]
fn any_command_at_any_time_is_done_whole_or_not_at_all() {
    for seed in 0..60 {
        let mut run = start(seed, 1 + seed as usize % 4);
        let mut dice = FloorDice::new(seed, 0, DiceUse::Play);
        for _ in 0..2_000 {
            let seat = dice.between((0, 4)) as Seat;
            let command = any_command(&mut dice);
            let before = run.clone();
            if dice.chance(20) {
                bots_move(&mut run);
            } else if run.apply(seat, command).is_err() {
                let state = |run: Run| (run.heroes, run.floor, run.phase);
                assert_eq!(state(run.clone()), state(before), "{command:?}");
            }
            assert!(
                run.heroes.iter().all(|it| it.hp <= it.base_stats.hp && it.bag.len() <= BAG_SLOTS)
            );
            assert_eq!(run.phase == Phase::Lost, !run.heroes.iter().any(Hero::is_alive));
        }
    }
}

#[test]
fn a_hero_drops_what_they_have_and_nothing_else() {
    let mut run = start(1, 1);
    run.heroes[0].bag = vec![Item::Weapon(4), Item::Potion(9)];
    run.apply(0, Command::Drop(0)).unwrap();
    assert_eq!(run.heroes[0].bag, [Item::Potion(9)]);
    assert_eq!(run.apply(0, Command::Drop(1)), Err(Denied::NoSuchThing));
}

#[test]
fn trade_is_offered_in_a_shop_that_was_left_and_nowhere_else() {
    assert!(!start(1, 1).can_trade());
    let mut run = first_run(1, |run| matches!(run.phase, Phase::Shopping(_)));
    assert!(!run.can_trade());
    run.apply(0, Command::Leave).unwrap();
    run.advance();
    assert!(run.can_trade());
}

#[test]
fn a_companion_takes_the_class_that_the_party_lacks_most() {
    assert_eq!(bot::class_for(&[Class::Rogue]), Class::Warrior);
    assert_eq!(bot::class_for(&[Class::Warrior, Class::Mage]), Class::Healer);
}

#[test]
fn a_hero_learns_six_different_talents_each_from_three() {
    let mut run = first_run(4, |run| run.floor.depth() == 2);
    let Phase::Choosing(choice) = &run.phase else { panic!("no talents on floor 2") };
    assert!((0..4).all(|seat| choice.offers(seat).len() == 3));
    run = first_run(4, |run| run.floor.depth() == FLOORS);
    for hero in run.heroes() {
        assert_eq!(BTreeSet::from_iter(&hero.talents).len(), 6);
    }
    let all = Class::ALL.into_iter().flat_map(Talent::of).chain(Talent::COMMON);
    all.for_each(|it| assert!(it.name().len() <= 13 && it.help().len() <= 36, "{it:?}"));
}

#[test]
fn a_vigil_heals_the_party_after_a_fight() {
    let mut run = first_run(2, |run| matches!(run.phase, Phase::Fighting(_)));
    run.heroes[0].talents.push(Talent::Vigil);
    run.heroes[1].hp -= 20;
    let lines = play(&mut run, |run| run.phase == Phase::Exploring);
    assert!(lines.iter().any(|line| line.text.contains("keeps vigil")));
}

#[test]
fn a_hero_who_has_fallen_is_still_down_when_the_floor_starts_again() {
    let run = first_run(4, |run| !run.is_over() && !run.heroes[1].is_alive());
    let resumed = run.checkpoint().clone().resume();
    assert!(!resumed.heroes[1].is_alive() && !resumed.is_over());
}

#[test]
fn a_full_bag_is_called_the_takers() {
    let mut run = start(1, 2);
    run.heroes[1].bag = vec![Item::Potion(9); BAG_SLOTS];
    assert_eq!(run.apply(0, Command::Give(0, 1)), Err(Denied::TheirBagFull));
}

#[test]
fn someone_who_joins_for_the_last_floor_has_its_points_and_no_conquest() {
    let mut runs = (0..100).map(|seed| start(seed, 4));
    let won = runs.find_map(|mut run| {
        play(&mut run, |run| run.floor.depth() == FLOORS);
        let before = run.score();
        run.reseat(1, "Late".into(), false);
        run.hand_over(1);
        play(&mut run, |_| false);
        (run.phase == Phase::Won).then_some((run, before))
    });
    let (run, before) = won.unwrap();
    assert_eq!([0, 1].map(|seat| run.score_of(seat)), [run.score(), run.score() - before]);
    assert_eq!([0, 1, 2].map(|seat| run.is_won_by(seat)), [true, false, false]);
}
