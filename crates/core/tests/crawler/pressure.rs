//! The timer, the lock and the waves.

use grudgeball_core::crawler::*;

use crate::play::*;

fn timed(picture: &str, depth: u8) -> Play {
    play(picture, |it| {
        it.sturdy();
        it.mighty();
        (it.floor.timed, it.run.depth) = (true, depth);
    })
}

#[test]
fn the_timer_shortens_and_warns_with_a_fifth_left() {
    for (floor, time_s) in [(1, 90), (3, 80), (5, 70), (10, 50), (12, 48), (15, 45), (30, 45)] {
        let waited = timed("@", floor - 1).wait(91 * SECOND);
        let ticks = seen!(waited, tick, Event::Hurry | Event::Collapsing => tick);
        assert_eq!(ticks, [time_s * SECOND * 4 / 5, time_s * SECOND], "floor {floor}");
    }
}

#[test]
fn a_collapse_hurts_twice_a_second_through_any_shield() {
    let shielded = timed("@", 4).act(Action::Cast(Ability::Shield));
    assert_eq!(shielded.wait(72 * SECOND).hurts(), [5 + 4 * 3; 4]);
    let crushed = play("@", |it| it.floor.timed = true).wait(101 * SECOND);
    assert_eq!(crushed.game.result().unwrap().ending, Some(Ending::Died(Cause::Collapse)));
}

#[test]
fn a_kill_gives_two_seconds_back() {
    assert_eq!(timed("@c", 0).kill(1).game.timer().unwrap().left_ticks, 92 * SECOND - 1);
}

#[test]
fn the_exit_opens_at_70_percent() {
    let leave = |picture, kills| play(picture, Setup::mighty).kill(kills).act(Action::Interact);
    let locked = leave(">@cccccc#cccc", 6);
    assert!(locked.saw(Event::Denied(Denial::ExitLocked)) && locked.game.result().is_none());
    let open = leave(">@ccccccc#ccc", 7);
    assert!(open.saw(Event::Unlocked) && open.game.result().is_some());
}

#[test]
fn a_living_boss_keeps_the_exit_shut() {
    assert!(!play(">@cccccc#W", Setup::mighty).kill(6).game.lock().is_open());
}

#[test]
fn waves_grow_in_size_and_strength_and_arrive_at_a_distance() {
    for seed in 0..10 {
        let mut siege = play(&field(""), |it| {
            it.sturdy();
            (it.floor.timed, it.run.seed) = (true, seed);
        });
        for (wave, least) in [(1, 2), (2, 3), (3, 4), (4, 5), (5, 5)] {
            let before = siege.game.monsters().len();
            siege = siege.wait(15 * SECOND);
            let fresh = &siege.game.monsters()[before..];
            assert_eq!(siege.game.wave(), wave as u32);
            assert!((least..=least + 1).contains(&fresh.len()));
            for monster in fresh {
                assert_eq!(monster.max_hp, 25 * (100 + 15 * wave) / 100);
                assert!((80..=200).contains(&monster.at.distance_px(siege.game.avatar().at)));
            }
        }
        assert_eq!(siege.hurts()[0], 10 * 115 / 100);
    }
}

#[test]
fn waves_come_faster_further_down() {
    for (depth, ticks) in [(0, 900), (5, 750), (14, 480), (29, 480)] {
        assert_eq!(seen!(timed("@", depth).wait(900), tick, Event::Wave(1) => tick), [ticks]);
    }
}

#[test]
fn a_wave_does_not_count_for_the_lock() {
    let lock = timed(&field(&format!("{:.>20}", 'c')), 0).kill(2).game.lock();
    assert_eq!((lock.killed, lock.total), (0, 1));
}

#[test]
fn no_more_than_100_monsters_are_alive() {
    let full = format!("{} {}", field(""), "c".repeat(100));
    assert_eq!(timed(&full, 0).wait(16 * SECOND).game.monsters().len(), 100);
}
