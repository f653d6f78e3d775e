//! Winning, dying, the Vault, achievements and Boss Rush.

use grudgeball_core::crawler::*;

use crate::play::*;
use crate::walk::walk_the_thread;

fn stocked(upgrade: Upgrade) -> Vault {
    let mut vault = Vault::default();
    vault.gold = 1_000;
    (0..2).for_each(|_| vault.buy(upgrade).unwrap());
    vault
}

fn upgraded(picture: &str, upgrade: Upgrade) -> Play {
    play(picture, |it| it.run = new_run(Mode::Normal, &stocked(upgrade)))
}

fn leave(depth: u8, comments: u32) -> Run {
    let exit = play("@>", |it| (it.run.depth, it.run.dungeon.comments) = (depth, comments));
    exit.act(Action::Interact).game.result().unwrap().clone()
}

#[test]
fn every_20_comments_add_a_floor_and_the_last_exit_wins() {
    for (comments, floors) in [(0, 10), (20, 11), (50, 12), (100, 15), (200, 20), (9_999, 30)] {
        assert_eq!(leave(floors - 2, comments).ending, None);
        let won = leave(floors - 1, comments);
        assert_eq!(
            (won.ending, won.floors_cleared(), won.hero.gold),
            (Some(Ending::Won), floors, 100)
        );
    }
}

#[test]
fn gold_and_the_best_floor_outlive_the_hero() {
    let doomed = play("@g", |it| (it.hero().hp, it.hero().gold, it.run.depth) = (1, 45, 3));
    let dead = doomed.wait(SECOND).game.result().unwrap().clone();
    assert_eq!(dead.ending, Some(Ending::Died(Cause::Monster(Species::FleshGolem))));
    let mut vault = Vault::default();
    vault.bank(&dead);
    vault.note(&leave(0, 0));
    assert_eq!((vault.gold, vault.best_floor), (45, 4));
}

#[test]
fn upgrades_cost_more_each_level() {
    let table = [[30, 45, 67], [40, 60, 90], [35, 52, 78], [50, 90, 162], [25, 32, 42]];
    for (upgrade, [first, second, third]) in Upgrade::ALL.into_iter().zip(table) {
        let vault = stocked(upgrade);
        assert_eq!(Vault::default().price(upgrade), Some(first));
        assert_eq!((vault.gold, vault.price(upgrade)), (1_000 - first - second, Some(third)));
    }
}

#[test]
fn the_vault_refuses_what_is_too_dear_or_maxed() {
    let mut vault = Vault::default();
    assert_eq!((vault.buy(Upgrade::Speed), &vault), (Err(NoSale::TooDear), &Vault::default()));
    (vault.gold, vault.keys) = (9_999, 9);
    let bought = (0..9).map(|_| vault.buy(Upgrade::Speed));
    assert_eq!(bought.enumerate().find(|(_, it)| it.is_err()), Some((5, Err(NoSale::Maxed))));
}

#[test]
fn a_third_level_takes_a_key_and_no_run_brings_more_than_four() {
    let mut vault = stocked(Upgrade::Attack);
    let before = vault.clone();
    assert_eq!((vault.buy(Upgrade::Attack), &vault), (Err(NoSale::NoKey), &before));
    assert_eq!([0, 1, 2, 3, 7, 29].map(|depth| leave(depth, 400).keys()), [0, 1, 1, 2, 4, 4]);
    vault.bank(&leave(1, 0));
    assert_eq!([(); 2].map(|()| vault.buy(Upgrade::Attack)), [Ok(()), Err(NoSale::NoKey)]);
}

#[test]
fn upgrades_make_the_next_run_stronger_unless_it_is_ranked() {
    assert_eq!(upgraded("@", Upgrade::MaxHp).hero().hp, 120);
    assert_eq!(upgraded("@O", Upgrade::Attack).hold(FIGHT, 1).hits(), [18]);
    assert_eq!(upgraded("@s", Upgrade::Defense).wait(SECOND).hurts(), [47 - 5 - 2]);
    assert_eq!(upgraded(ROAD, Upgrade::Speed).pace_px(), 120);
    assert_eq!(upgraded("@", Upgrade::BagSize).hero().slots, 16);
    assert_eq!(new_run(Mode::Ranked, &stocked(Upgrade::MaxHp)).hero.hp, 100);
}

#[test]
fn each_achievement_comes_at_its_mark_and_not_before() {
    use Achievement::*;
    let slay = |arrange: &dyn Fn(&mut Setup)| {
        let slayer = play("@c", |it| {
            it.mighty();
            arrange(it);
        });
        slayer.kill(1)
    };
    let bomb = |picture| play(picture, |it| it.hero().bag = vec![Item::Bomb]).act(Action::Use(0));
    let exit = |depth| play("@>", |it| it.run.depth = depth).act(Action::Interact);
    let level = |level| slay(&|it| (it.hero().level, it.hero().xp) = (level, 2_040));
    let cross = |picture| play(picture, plain).walk_to(2).act(Action::Interact);
    let table = [
        (FirstBlood, play("@c", plain).hold(FIGHT, 1), slay(&plain)),
        (ComboKing, bomb("@cccc"), bomb("@ccccc")),
        (DeepDiver, exit(0), play("@", |it| it.run.depth = 2).wait(1)),
        (ThreadMaster, exit(8), exit(9)),
        (
            MonsterSlayer,
            slay(&|it| it.run.earlier_kills = 48),
            slay(&|it| it.run.earlier_kills = 49),
        ),
        (GoldHoarder, slay(&|it| it.run.tally.gold = 491), slay(&|it| it.run.tally.gold = 492)),
        (Veteran, level(8), level(9)),
        (Untouchable, cross("@x>"), cross("@.>")),
    ];
    for (feat, short, met) in table {
        assert!(!short.saw(Event::Achieved(feat)) && met.saw(Event::Achieved(feat)), "{feat:?}");
    }
}

#[test]
fn an_achievement_is_kept_and_not_announced_again() {
    let mut vault = Vault::default();
    vault.bank(play("@c", plain).kill(1).game.run());
    let again = play("@c", |it| it.run = new_run(Mode::Normal, &vault)).kill(1);
    assert!(!again.saw(Event::Achieved(Achievement::FirstBlood)));
    assert_eq!(
        (vault.achievements, again.game.run().earlier_kills),
        (vec![Achievement::FirstBlood], 1)
    );
}

#[test]
fn boss_rush_takes_a_win_and_is_three_duels_each_half_as_hard_again() {
    let mut vault = Vault::default();
    assert_eq!(Run::start(Dungeon::new(1, 0), Mode::BossRush, 1, &vault), None);
    vault.bank(&leave(9, 0));
    let mut run = new_run(Mode::BossRush, &vault);
    let mut duels = Vec::new();
    while run.ending.is_none() {
        (run.hero.hp, run.hero.max_hp, run.hero.defense) = (30_000, 30_000, 0);
        let duel = Play { game: Game::new(run), log: Vec::new() }.wait(30 * SECOND);
        let [boss] = duel.game.monsters() else { panic!("a duel has one monster") };
        assert_eq!(duel.game.timer(), None);
        duels.push((boss.species, boss.max_hp, duel.hurts()[0]));
        run = walk_the_thread(duel.game).result().unwrap().clone();
    }
    assert_eq!(run.ending, Some(Ending::Won));
    let bosses = [
        (Species::ThreadWraith, 1_000, 32),
        (Species::Hydra, 1_500, 48),
        (Species::OriginalPoster, 2_250, 72),
    ];
    assert_eq!(duels, bosses);
}

#[test]
fn a_multiplier_shows_one_decimal_or_two() {
    let shown = |value| serde_json::from_str::<wire::Multiplier>(value).unwrap().to_string();
    assert_eq!(["1", "1.05", "1.5"].map(shown), ["1.0", "1.05", "1.5"]);
}
