//! The generator.

use grudgeball_core::crawler::*;

use crate::play::*;
use crate::walk::walk_the_thread;

fn floor(seed: u64, comments: u32, depth: u8) -> Floor {
    Floor::generate(Dungeon::new(seed, comments), depth)
}

fn count(floor: &Floor, tile: Tile) -> usize {
    Spot::all().filter(|&spot| floor.tile(spot) == tile).count()
}

fn rooms(floor: &Floor, kind: RoomKind) -> Vec<Room> {
    floor.rooms().iter().copied().filter(|room| room.kind == kind).collect()
}

/// The monsters that a real game starts with, less its elites.
fn monsters(seed: u64, comments: u32, depth: u8) -> (Option<Modifier>, Vec<Species>) {
    let run = new_run(Mode::Normal, &Vault::default());
    let game = Game::new(Run { dungeon: Dungeon::new(seed, comments), depth, ..run });
    let common = game.monsters().iter().filter(|monster| !monster.role.is_elite());
    (game.floor().modifier, common.map(|monster| monster.species).collect())
}

#[test]
fn floors_are_walled_in_and_have_every_tile_theme_modifier_and_omen() {
    let floors: Vec<_> = (0..100).map(|seed| floor(seed, 100, seed as u8 % 15)).collect();
    for floor in &floors {
        let is_edge = |it: &Spot| it.x % (rules::WIDTH - 1) == 0 || it.y % (rules::HEIGHT - 1) == 0;
        assert!(Spot::all().filter(is_edge).all(|spot| floor.tile(spot) == Tile::Wall));
    }
    let some = |test: &dyn Fn(&Floor) -> bool| floors.iter().any(test);
    assert!(Tile::ALL.into_iter().all(|tile| some(&|it| count(it, tile) > 0)));
    assert!(Theme::ALL.into_iter().all(|theme| some(&|it| it.theme == theme)));
    assert!(Modifier::ALL.into_iter().all(|modifier| some(&|it| it.modifier == Some(modifier))));
    assert!(Omen::ALL.into_iter().all(|omen| some(&|it| it.omens[0].1 == omen)));
}

#[test]
fn comments_add_to_a_threads_floor_and_move_nothing() {
    let (quiet, busy) = (floor(7, 0, 1), floor(7, 100, 1));
    assert_eq!(rooms(&quiet, RoomKind::Plain), rooms(&busy, RoomKind::Plain));
    assert_eq!(
        (quiet.spawn(), quiet.exit(), quiet.modifier),
        (busy.spawn(), busy.exit(), busy.modifier)
    );
    let gifts =
        |it| (rooms(it, RoomKind::Bonus).len(), count(it, Tile::Bonus), count(it, Tile::Heal));
    assert_eq!((gifts(&quiet), gifts(&busy)), ((0, 0, 3), (5, 5, 6)));
    assert_eq!(count(&busy, Tile::Power), count(&quiet, Tile::Power) + 2);
    assert_ne!(quiet, floor(8, 0, 1));
}

#[test]
fn rooms_grow_in_number_and_take_their_names_from_the_top_comments() {
    for (seed, depth) in (0..20).zip([0, 3].into_iter().cycle()) {
        let extra = 2 * usize::from(depth);
        assert!(
            (8 + extra..=11 + extra)
                .contains(&rooms(&floor(seed, 0, depth), RoomKind::Plain).len())
        );
    }
    let run = new_run(Mode::Normal, &Vault::default());
    let begun = Play { game: Game::new(run), log: Vec::new() }.wait(SECOND);
    assert_eq!(
        seen!(begun, Event::Entered(room) => room.mention.among(&["top", "next"])),
        [Some(&"top")]
    );
}

#[test]
fn secret_rooms_and_merchants_come_at_their_rates() {
    let floors: Vec<_> = (0..200).map(|seed| floor(seed, 0, 2)).collect();
    assert!((100..=140).contains(&floors.iter().filter(|it| it.cracked_wall().is_some()).count()));
    assert!((18..=42).contains(&floors.iter().filter(|it| it.merchant.is_some()).count()));
    assert!((0..40).all(|seed| floor(seed, 0, 1).merchant.is_none()));
}

#[test]
fn guards_are_counted_by_depth_comments_and_modifier() {
    // Comments and depth; then the count when plain, on a Greed Floor and in a Monster Surge.
    for (comments, depth, counts) in
        [(0, 0, [4, 6, 8]), (100, 3, [12, 18, 24]), (400, 8, [20, 30, 40])]
    {
        let modifiers = [Modifier::GoldRush, Modifier::GreedFloor, Modifier::MonsterSurge];
        let seen = modifiers.map(|wanted| {
            let mut games = (0..).map(|seed| monsters(seed, comments, depth));
            games.find(|(modifier, _)| *modifier == Some(wanted)).unwrap().1.len()
        });
        assert_eq!(seen, counts);
    }
}

#[test]
fn each_second_floor_brings_a_new_monster_which_is_the_commonest_there() {
    for (depth, newest) in [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4].into_iter().enumerate() {
        let met: Vec<_> = (0..6).flat_map(|seed| monsters(seed, 400, depth as u8).1).collect();
        let share = |index: usize| met.iter().filter(|&&it| it == Species::ALL[index]).count();
        assert!(share(newest) > met.len() * 45 / 100, "depth {depth}");
        assert!((newest + 1..5).all(|later| share(later) == 0), "depth {depth}");
    }
}

#[test]
fn bosses_wait_on_floors_3_5_7_and_the_last() {
    let boss = |floor: u8| monsters(1, 40, floor - 1).1.into_iter().find(|it| it.is_boss());
    let bosses: Vec<_> = (1..=12).filter_map(|floor| Some((floor, boss(floor)?))).collect();
    let op = Species::OriginalPoster;
    assert_eq!(bosses, [(3, Species::ThreadWraith), (5, Species::Hydra), (7, op), (12, op)]);
}

#[test]
fn a_floor_reads_back_from_its_picture_and_a_bad_picture_is_refused() {
    let picture = floor(3, 100, 4).to_string();
    assert_eq!(picture.parse::<Floor>().unwrap().to_string(), picture);
    assert_eq!("@q".parse::<Floor>(), Err(BadPicture::Glyph('q')));
    assert_eq!("..".parse::<Floor>(), Err(BadPicture::NoSpawn));
    let crowded = format!("@ {}", "ssssssssss ".repeat(11));
    assert_eq!(crowded.parse::<Floor>(), Err(BadPicture::TooLarge));
    assert_eq!("@".repeat(101).parse::<Floor>(), Err(BadPicture::TooLarge));
}

#[test]
fn a_walk_through_a_floor_meets_one_or_two_omens() {
    let omens = (0..10).map(|seed| {
        let mut run = new_run(Mode::Normal, &Vault::default());
        (run.dungeon.seed, run.depth, run.hero.hp, run.hero.max_hp) = (seed, 3, 9_000, 9_000);
        let mut game = Game::new(run);
        let walked = walk_the_thread(game.clone());
        let events = walked.tape().inputs().flat_map(|input| game.step(input).to_vec());
        events.filter(|event| matches!(event, Event::Omen(..))).count()
    });
    let total: usize = omens.sum();
    assert!((8..=20).contains(&total), "{total} omens on ten floors");
}
