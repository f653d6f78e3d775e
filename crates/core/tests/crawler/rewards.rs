//! Gold and XP, and all that multiplies them: depth, comments, risk, combos, modifiers and omens.

use grudgeball_core::crawler::*;

use crate::play::*;

fn pay(arrange: impl FnOnce(&mut Setup)) -> (i32, i32) {
    let mighty = play("@c", |it| {
        it.mighty();
        arrange(it);
    });
    mighty.kill(1).pay()[0]
}

/// The least and the most gold that a chest gives.
fn chest(arrange: impl Fn(&mut Setup)) -> (u32, u32) {
    let open = |seed| {
        let chest = play("@$", |it| {
            it.run.seed = seed;
            arrange(it);
        });
        chest.act(Action::Interact).hero().gold
    };
    (0..200).map(open).fold((u32::MAX, 0), |(least, most), it| (least.min(it), most.max(it)))
}

/// A combo of so many kills, made by one bomb, with a boss left to cut.
fn combo(kills: usize, seed: u64) -> Play {
    let crawlers = format!("{:.<21}", "c".repeat(kills));
    let picture = format!("@O {} {} {}", &crawlers[..7], &crawlers[7..14], &crawlers[14..]);
    play(&picture, |it| (it.hero().bag, it.run.seed) = (vec![Item::Bomb], seed)).act(Action::Use(0))
}

#[test]
fn kills_and_chests_pay_more_further_down() {
    assert_eq!(pay(plain), (8, 15));
    assert_eq!(pay(|it| it.run.depth = 4), (28 * 120 / 100, 47));
    assert_eq!(chest(plain), (15, 39));
    assert_eq!(chest(|it| it.run.depth = 5), (55 * 150 / 100, 79 * 150 / 100));
}

#[test]
fn comments_multiply_pay_up_to_five_times() {
    for (comments, pct) in [(0, 100), (20, 120), (40, 140), (100, 200), (200, 300), (9_999, 500)] {
        assert_eq!(pay(|it| it.run.dungeon.comments = comments), (8 * pct / 100, 15 * pct / 100));
    }
    assert_eq!(chest(|it| it.run.dungeon.comments = 100), (30, 78));
}

#[test]
fn refusing_a_spring_gives_a_token_and_nothing_else() {
    let refused = play("@+", |it| it.hero().hp = 10).act(Action::Refuse).act(Action::Refuse);
    assert_eq!((refused.hero().risk, refused.hero().hp), (1, 10));
    assert_eq!(refused.game.avatar().dodges, 3);
    assert_eq!(play("@+", |it| it.hero().risk = 16).act(Action::Refuse).hero().risk, 16);
}

#[test]
fn each_risk_token_adds_15_percent() {
    assert_eq!(pay(|it| it.hero().risk = 10), (20, 37));
    assert_eq!(pay(|it| it.hero().risk = 16), (27, 51));
    assert_eq!(chest(|it| it.hero().risk = 10), (37, 97));
}

#[test]
fn combos_multiply_gold_and_xp() {
    let massacre = combo(21, 1);
    let tiers = [(2, 100), (2, 150), (3, 200), (4, 300), (8, 400), (2, 500)];
    let expected = tiers.map(|(kills, pct)| vec![(8 * pct / 100, 15 * pct / 100); kills]).concat();
    assert_eq!(massacre.pay(), expected);
    assert_eq!(seen!(massacre, Event::ComboMilestone(kills) => kills), [3, 5, 8, 12, 20]);
}

#[test]
fn combos_add_to_crits() {
    let chances = [2, 3, 5, 8, 12, 20].map(|kills| combo(kills, 1).game.stats().crit_pct);
    assert_eq!(chances, [15, 20, 25, 30, 30, 30]);
    assert_chance(30, |seed| {
        seen!(combo(8, seed).hold(FIGHT, 1), 2, Event::Hit { crit, .. } => crit)[0]
    });
}

#[test]
fn a_combo_ends_after_two_seconds_or_at_a_hurt() {
    let begun = || play("c@x", Setup::mighty).kill(1);
    assert_eq!(begun().wait(2 * SECOND - 1).game.combo().kills, 1);
    assert_eq!(begun().wait(2 * SECOND).game.combo().kills, 0);
    assert_eq!(begun().walk_to(2).game.combo().kills, 0);
}

#[test]
fn greed_pays_at_the_exit_for_every_guard() {
    let bonus = |picture| {
        let swept = play(picture, |it| {
            it.mighty();
            (it.run.depth, it.run.dungeon.comments) = (2, 100);
        });
        let swept = swept.kill(3);
        let before = swept.hero().gold;
        swept.act(Action::Interact).game.result().unwrap().hero.gold - before
    };
    assert_eq!((bonus(">@ccc"), bonus(">@ccc#c")), (2 * (50 + 2 * 30), 0));
}

#[test]
fn each_modifier_has_its_twist() {
    use Modifier::*;
    // A swing, HP, a soul's bite, speed, a kill's gold and XP, and a chest's least gold.
    let table = [
        (GlassCannon, (28, 70, 42, 100, (8, 15), 15)),
        (GoldRush, (14, 100, 42, 100, (16, 15), 15)),
        (MonsterSurge, (14, 100, 42, 100, (8, 30), 15)),
        (SpeedDemon, (16, 100, 42, 150, (8, 15), 15)),
        (IronWall, (14, 100, 39, 80, (8, 15), 15)),
        (GreedFloor, (14, 100, 42, 100, (8, 15), 30)),
        (Fragile, (19, 60, 42, 100, (8, 15), 15)),
    ];
    for (modifier, row) in table {
        let twist = |it: &mut Setup| it.floor.modifier = Some(modifier);
        let swing = play("@O", twist).hold(FIGHT, 1).hits()[0];
        let (hp, bite) = (play("@", twist).hero().hp, play("@s", twist).wait(SECOND).hurts()[0]);
        let seen = (swing, hp, bite, play(ROAD, twist).pace_px(), pay(twist), chest(twist).0);
        assert_eq!(seen, row, "{modifier:?}");
    }
}

#[test]
fn a_modifier_stays_on_its_floor() {
    let frail = play("@>", |it| (it.floor.modifier, it.hero().hp) = (Some(Modifier::Fragile), 50));
    let left = frail.act(Action::Interact);
    let hero = &left.game.result().unwrap().hero;
    assert_eq!((left.hero().hp, hero.hp, hero.max_hp, hero.attack), (30, 50, 100, 14));
}

#[test]
fn max_hp_that_is_gained_on_a_fragile_floor_counts_in_full() {
    let frail = play("@>M", |it| {
        it.floor.modifier = Some(Modifier::Fragile);
        it.hero().gold = 80;
    });
    let bought = frail.act(Action::Buy(Ware::MaxHp));
    assert_eq!((bought.hero().hp, bought.game.stats().max_hp), (80, 80));
    let left = bought.act(Action::Interact);
    let hero = &left.game.result().unwrap().hero;
    assert_eq!((hero.hp, hero.max_hp), (120, 120));
}

#[test]
fn a_curse_stops_potions_and_springs_but_not_the_ability() {
    let cursed = play("@+", |it| {
        it.floor.modifier = Some(Modifier::CursedFloor);
        (it.hero().hp, it.hero().bag) = (10, vec![Item::HealthPotion]);
    });
    let tried = cursed.act(Action::Use(0)).act(Action::Interact).act(Action::Refuse);
    assert_eq!(seen!(tried, Event::Denied(denial) => denial), [Denial::Cursed; 3]);
    assert_eq!((tried.hero().hp, tried.hero().bag.len()), (10, 1));
    assert_eq!(tried.act(Action::Cast(Ability::Heal)).hero().hp, 40);
}

/// What an omen does to HP, max HP, ATK, DEF and gold.
fn omen(omen: Omen, seed: u64, gold: u32) -> [i32; 5] {
    let met = play("@.", |it| {
        (it.floor.omens, it.run.seed, it.run.depth) = (vec![(1, omen)], seed, 2);
        (it.hero().hp, it.hero().gold) = (40, gold);
    });
    let hero = met.walk_to(1).hero().clone();
    [
        hero.hp - 40,
        hero.max_hp - 100,
        hero.attack - 14,
        hero.defense - 5,
        hero.gold as i32 - gold as i32,
    ]
}

#[test]
fn each_omen_has_its_outcomes() {
    let table = [
        (Omen::MysteriousMerchant, 100, [0, 0, 3, 0, -20]),
        (Omen::HealingFountain, 100, [50, 0, 0, 0, 0]),
        (Omen::CursedAltar, 50, [0, 0, 8, 0, 0]),
        (Omen::CursedAltar, 50, [-30, 0, 0, 0, 0]),
        (Omen::AncientShrine, 100, [20, 20, 0, 0, 0]),
        (Omen::TrappedChest, 60, [0, 0, 0, 0, 50]),
        (Omen::TrappedChest, 40, [-20, 0, 0, 0, 0]),
        (Omen::Whispers, 100, [0; 5]),
        (Omen::BloodPool, 70, [0, 0, 5, 0, 0]),
        (Omen::BloodPool, 30, [-15, 0, 0, 0, 0]),
        (Omen::ShadowFigure, 100, [0, 0, 0, 2, 0]),
        (Omen::CreakingDoor, 100, [0, 0, 0, 0, 25]),
        (Omen::GhostlyTouch, 50, [30, 0, 0, 0, 0]),
        (Omen::GhostlyTouch, 50, [-25, 0, 0, 0, 0]),
    ];
    for (kind, chance_pct, change) in table {
        assert_chance(chance_pct, |seed| omen(kind, seed, 20) == change);
    }
    assert_chance(100, |seed| {
        matches!(omen(Omen::MysteriousMerchant, seed, 19), [0, 0, 0, 0, 5..=15])
    });
}

#[test]
fn an_omen_never_kills() {
    for seed in 0..20 {
        let met = play("@.", |it| {
            (it.floor.omens, it.run.seed, it.hero().hp) = (vec![(1, Omen::CursedAltar)], seed, 2);
        });
        assert_eq!(met.walk_to(1).game.result(), None);
    }
}
