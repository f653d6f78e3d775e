//! The thread as monsters: top comments are elites, and their replies are packs.

use grudgeball_core::crawler::*;

use crate::play::*;

const SPEAKER: Speaker = Speaker { chain: 2, turn: 0 };

/// A chain for each count of replies, with a clout that falls from 100 by tens.
fn thread(seed: u64, replies: &[u8]) -> Dungeon {
    let chain = |(rank, &replies): (u8, &u8)| Chain { clout: 100 - 10 * rank, replies };
    Dungeon { chains: (0..).zip(replies).map(chain).collect(), ..Dungeon::new(seed, 0) }
}

fn speakers(floor: &Floor) -> Vec<(u8, u8)> {
    floor.guards.iter().filter_map(|it| it.role.speaker).map(|it| (it.chain, it.turn)).collect()
}

fn elite(picture: &str, clout: u8) -> Play {
    play(picture, |it| {
        it.sturdy();
        it.floor.guards[0].role =
            Role { pack: Some(0), clout: Some(clout), speaker: Some(SPEAKER) };
    })
}

#[test]
fn the_first_floor_has_the_best_three_chains_each_in_a_room_of_its_own() {
    for seed in 0..20 {
        let floor = Floor::generate(thread(seed, &[2, 0, 1, 5]), 0);
        assert_eq!(speakers(&floor), [(0, 0), (1, 0), (2, 0), (0, 1), (0, 2), (2, 1)]);
        let clouts: Vec<_> = floor.guards.iter().filter_map(|it| it.role.clout).collect();
        assert_eq!(clouts, [100, 90, 80]);
        let room_of = |guard: &Guard| floor.rooms().iter().position(|it| it.contains(guard.post));
        let lairs: Vec<_> = floor.guards[..3].iter().map(room_of).collect();
        assert!(lairs[0] != lairs[1] && lairs[1] != lairs[2] && lairs[0] != lairs[2]);
        for guard in &floor.guards {
            assert_eq!(room_of(guard), lairs[usize::from(guard.role.pack.unwrap())]);
        }
    }
}

#[test]
fn later_floors_read_on_and_a_short_thread_is_filled_with_lurkers() {
    let second = Floor::generate(thread(1, &[0; 5]), 1);
    assert_eq!(speakers(&second)[..3], [(3, 0), (4, 0), (0, 0)]);
    for replies in [&[][..], &[0]] {
        let floor = Floor::generate(thread(1, replies), 0);
        let elites = floor.guards.iter().filter(|it| it.role.is_elite());
        assert_eq!((elites.count(), speakers(&floor).len()), (3, replies.len()));
    }
}

#[test]
fn the_thread_leads_to_a_comment_within_ten_seconds() {
    for seed in 0..20 {
        let run =
            Run { dungeon: thread(seed, &[1; 4]), ..new_run(Mode::Normal, &Vault::default()) };
        let mut game = Game::new(run);
        let mut sight = Sight::new(&game);
        let is_met = |it: &Monster, sight: &Sight| {
            it.role.speaker.is_some() && sight.is_visible(it.at.spot())
        };
        while !game.monsters().iter().any(|it| is_met(it, &sight)) {
            let way = sight.thread()[0].centre() - game.avatar().at;
            game.step(Input { heading: Heading::toward(way.x, way.y), ..STILL });
            sight.follow(&game);
            assert!(game.tape().ticks() < 10 * SECOND, "seed {seed}");
        }
    }
}

#[test]
fn clout_is_the_root_of_a_scores_share_of_the_best() {
    let clouts = [0, 10, 250, 1_000, 5_000].map(|score| Chain::new(score, 1_000, 0).clout);
    assert_eq!(clouts, [0, 10, 50, 100, 100]);
}

#[test]
fn clout_sets_an_elites_health_damage_and_attack() {
    let might = |clout| {
        let bitten = elite("@c", clout).wait(SECOND);
        (bitten.monster().max_hp, bitten.hurts()[0])
    };
    assert_eq!([0, 50, 100].map(might), [(47, 11), (95, 12), (142, 13)]);
    let shots = |clout| {
        let is_fired =
            |game: &Game| !game.missiles().is_empty() || game.monsters()[0].is_charging();
        elite(&field(".......c"), clout).until(STILL, is_fired).game.missiles().len()
    };
    assert_eq!([10, 40, 60].map(shots), [3, 0, 16]);
}

#[test]
fn a_busy_thread_has_tougher_elites_from_the_second_floor() {
    let extra_hp = |depth| {
        let [quiet, others @ ..] = [0, 19, 100, 400].map(|comments| {
            let met = play("@c", |it| {
                (it.run.depth, it.run.dungeon.comments) = (depth, comments);
                it.floor.guards[0].role = Role { pack: Some(0), clout: Some(50), speaker: None };
            });
            met.monster().max_hp
        });
        others.map(|hp| hp - quiet)
    };
    assert_eq!([0, 1, 9].map(extra_hp), [[0, 0, 0], [0, 750, 1_500], [0, 2_250, 4_500]]);
}

#[test]
fn an_elite_pays_double_and_signs_its_wounds() {
    assert_eq!(elite("@c", 0).kill(1).pay(), [(16, 30)]);
    let causes = seen!(elite("@c", 0).wait(SECOND), Event::Hurt(_, cause) => cause);
    assert_eq!(causes, [Cause::Comment(Species::ShadowCrawler, SPEAKER)]);
}

#[test]
fn a_pack_wakes_as_one() {
    let roused = play("@...c.............c.c", |it| {
        for (guard, pack) in it.floor.guards.iter_mut().zip([0, 0, 1]) {
            guard.role.pack = Some(pack);
        }
    });
    let asleep: Vec<_> = roused.wait(2).game.monsters().iter().map(Monster::is_asleep).collect();
    assert_eq!(asleep, [false, false, true]);
}
