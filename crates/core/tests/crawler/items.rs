//! Weapons, consumables, the bag, synergies and the merchant.

use grudgeball_core::crawler::WeaponKind::*;
use grudgeball_core::crawler::*;

use crate::play::*;

fn armed(picture: &str, kind: WeaponKind, bag: &[Item], seed: u64) -> Play {
    play(picture, |it| {
        (it.hero().weapon, it.hero().bag) = (Some(weapon(kind)), bag.to_vec());
        (it.hero().hp, it.run.seed) = (90, seed);
    })
}

fn used(picture: &str, item: Item) -> Play {
    let used = play(picture, |it| (it.hero().bag, it.hero().hp) = (vec![item], 10));
    let used = used.act(Action::Use(0));
    assert_eq!(used.hero().bag, []);
    used
}

fn bought(picture: &str, ware: Ware, seed: u64) -> Play {
    let shop = |it: &mut Setup| (it.hero().gold, it.hero().hp, it.run.seed) = (100, 10, seed);
    play(&format!("{picture} # M"), shop).act(Action::Buy(ware))
}

fn boss_drop(seed: u64) -> Weapon {
    let won = play("@W", |it| (it.run.seed, it.hero().attack) = (seed, 9_999)).kill(1).wait(2);
    won.hero().weapon.expect("every boss drops a weapon")
}

#[test]
fn weapons_add_attack_by_kind_and_rarity() {
    let swing =
        |it: Weapon| play("@O", |to| to.hero().weapon = Some(it)).hold(FIGHT, 1).hits()[0] - 14;
    assert_eq!(WeaponKind::ALL.map(weapon).map(swing), [3, 6, 8, 5, 10, 12]);
    let daggers = Rarity::ALL.map(|rarity| Weapon { rarity, ..weapon(ShadowDagger) });
    assert_eq!(daggers.map(swing), [10, 13, 16, 20, 25]);
}

#[test]
fn rarities_drop_at_their_rates_and_the_rarest_has_the_top_comment() {
    let drops: Vec<_> = (0..1_000).map(boss_drop).collect();
    for (rarity, chance_pct) in Rarity::ALL.into_iter().zip([50, 25, 15, 8, 2]) {
        assert_chance(chance_pct, |seed| drops[seed as usize].rarity == rarity);
    }
    let ranks: Vec<_> = (0..40).collect();
    for drop in drops {
        assert_eq!(drop.mention.among(&ranks) == Some(&0), drop.rarity == Rarity::Legendary);
        assert_eq!(drop.mention.among(&ranks[..0]), None);
    }
}

#[test]
fn monsters_drop_weapons_more_often_on_a_busy_thread() {
    for (comments, chance_pct) in [(0, 5), (200, 15)] {
        assert_chance(chance_pct, |seed| {
            let kill = play("@c", |it| {
                it.mighty();
                (it.run.seed, it.run.dungeon.comments) = (seed, comments);
            });
            kill.kill(1).wait(2).hero().weapon.is_some()
        });
    }
}

#[test]
fn four_weapons_have_a_special() {
    let struck = |kind, seed| armed("@O", kind, &[], seed).hold(FIGHT, 1);
    assert_chance(30, |seed| struck(FireStaff, seed).wait(30).hits().contains(&3));
    assert_chance(30, |seed| struck(IceBow, seed).monster().statuses.has(Status::Freeze));
    assert_chance(30, |seed| struck(ShadowDagger, seed).crit());
    assert_eq!(armed("@c", HolyLance, &[], 1).kill(1).hero().hp, 95);
}

#[test]
fn each_consumable_does_its_job() {
    assert_eq!(used("@", Item::HealthPotion).hero().hp, 50);
    assert_eq!(used("@", Item::MegaPotion).hero().hp, 90);
    assert_eq!(used("b...@......b.b", Item::Bomb).hits(), [50, 50]);
    assert_eq!(seen!(used("@c", Item::Shield).wait(5 * SECOND), Event::Blocked => ()).len(), 3);
    assert_eq!(used(ROAD, Item::SpeedBoots).pace_px(), 130);
    assert_eq!(used("@O", Item::AttackGem).hold(FIGHT, 1).hits(), [19]);
    assert_eq!(used("@s", Item::DefenseGem).wait(SECOND).hurts(), [47 - 5 - 3]);
    let knows_exit = |play: Play| Sight::new(&play.game).is_explored(Spot::new(2, 0));
    assert!(knows_exit(used("@#>", Item::Compass)) && !knows_exit(play("@#>", plain)));
}

#[test]
fn using_a_weapon_swaps_it_with_the_one_in_hand() {
    let swapped = armed("@", HolyLance, &[Item::Weapon(weapon(IceBow))], 1).act(Action::Use(0));
    assert_eq!(swapped.hero().weapon, Some(weapon(IceBow)));
    assert_eq!(swapped.hero().bag, [Item::Weapon(weapon(HolyLance))]);
}

#[test]
fn a_dropped_item_waits_until_the_hero_comes_back_with_room() {
    let dropped = |slots| {
        let laden =
            play(ROAD, |it| (it.hero().bag, it.hero().slots) = (vec![Item::Bomb; 2], slots));
        laden.act(Action::Drop(0)).wait(SECOND)
    };
    assert_eq!(dropped(2).hero().bag.len(), 1);
    assert_eq!(dropped(2).walk_to(3).hold(WEST, SECOND).hero().bag.len(), 2);
    let full = dropped(1).walk_to(3).hold(WEST, SECOND);
    assert_eq!(seen!(full, Event::Denied(denial) => denial), [Denial::BagFull]);
    assert_eq!(full.game.loot().len(), 1);
}

#[test]
fn inferno_leaves_fire_behind_a_bomb() {
    let bombed = |kind| armed("@...O", kind, &[Item::Bomb], 1).act(Action::Use(0)).wait(35).hits();
    assert_eq!((bombed(FireStaff), bombed(IronBlade)), (vec![50, 3], vec![50]));
}

#[test]
fn frost_sprint_slows_what_follows() {
    let chased = |kind| {
        let fled = armed(&format!("s..{ROAD}"), kind, &[Item::SpeedBoots], 1).hold(EAST, 100);
        let from = fled.monster().at;
        (fled.hold(EAST, 10).monster().at - from).x / 10
    };
    assert_eq!((chased(IceBow), chased(IronBlade)), (30, 60));
}

#[test]
fn shadow_step_goes_to_the_exit_once_it_is_open() {
    let step = |picture, bag: &[Item]| armed(picture, ShadowDagger, bag, 1).act(Action::ShadowStep);
    assert_eq!(step("@#>", &[Item::Compass]).game.avatar().at.spot(), Spot::new(2, 0));
    assert!(step("@#>c", &[Item::Compass]).saw(Event::Denied(Denial::ExitLocked)));
    assert!(step("@#>", &[]).saw(Event::Denied(Denial::NoShadowStep)));
}

#[test]
fn holy_guardian_gives_a_block_for_a_kill() {
    assert_eq!(armed("@c", HolyLance, &[Item::Shield], 1).kill(1).hero().blocks, 1);
    assert_eq!(armed("@c", HolyLance, &[], 1).kill(1).hero().blocks, 0);
}

#[test]
fn a_synergy_is_announced_when_its_second_half_arrives() {
    let staff = |it: &mut Setup| {
        (it.hero().bag, it.hero().gold) = (vec![Item::Weapon(weapon(FireStaff))], 40)
    };
    assert!(play("@M", staff).act(Action::Buy(Ware::Bomb)).saw(Event::Synergy(Synergy::Inferno)));
}

#[test]
fn each_ware_has_its_price_and_its_effect() {
    let prices = Ware::ALL.map(|ware| 100 - bought("@", ware, 1).hero().gold);
    assert_eq!(prices, [30, 25, 20, 35, 50, 80, 40, 30]);
    assert_eq!(bought("@O", Ware::AttackBoost, 1).hold(FIGHT, 1).hits(), [19]);
    assert_eq!(bought("@s", Ware::DefenseBoost, 1).wait(SECOND).hurts(), [47 - 5 - 3]);
    assert_eq!(bought(ROAD, Ware::SpeedBoost, 1).pace_px(), 130);
    assert_chance(30, |seed| bought("@O", Ware::CritBoost, seed).hold(FIGHT, 1).crit());
    assert_eq!(bought("@", Ware::FullHeal, 1).hero().hp, 100);
    assert_eq!(bought("@", Ware::MaxHp, 1).hero().max_hp, 120);
    assert_eq!(bought("@", Ware::Bomb, 1).hero().bag, [Item::Bomb]);
    assert_eq!(bought("@", Ware::MegaPotion, 1).hero().bag, [Item::MegaPotion]);
}

#[test]
fn boosts_run_out() {
    for (ware, duration_s) in Ware::ALL.into_iter().zip([60, 60, 45, 60]) {
        let over = bought("@", ware, 1).until(STILL, |game| game.hero().buffs.is_empty());
        assert_eq!(over.game.tape().ticks(), 1 + duration_s * SECOND);
    }
}

#[test]
fn a_refused_sale_costs_nothing() {
    let refusal = |picture, gold, slots| {
        let shop = play(picture, |it| (it.hero().gold, it.hero().slots) = (gold, slots));
        let shop = shop.act(Action::Buy(Ware::Bomb)).act(Action::Buy(Ware::Bomb));
        (seen!(shop, Event::Denied(denial) => denial)[0], shop.hero().gold)
    };
    assert_eq!(refusal("@", 99, 12), (Denial::NoMerchant, 99));
    assert_eq!(refusal("@M", 39, 12), (Denial::TooDear, 39));
    assert_eq!(refusal("@M", 99, 0), (Denial::BagFull, 99));
    assert_eq!(refusal("@M", 99, 12), (Denial::SoldOut, 59));
}

#[test]
fn a_floor_holds_64_things_and_loses_the_oldest() {
    let mut littered = play(ROAD, |it| {
        it.hero().bag = [Item::Bomb].into_iter().chain([Item::HealthPotion; 64]).collect();
    });
    for _ in 0..65 {
        littered = littered.act(Action::Drop(0));
    }
    let left: Vec<_> = littered.game.loot().iter().map(|loot| loot.item).collect();
    assert_eq!(left, [Item::HealthPotion; 64]);
}
