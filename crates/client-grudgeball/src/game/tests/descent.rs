use grudgeball_core::grudgeball::wire::{DropRequest, Tab};
use grudgeball_core::grudgeball::{Flight, Outcome};

use super::*;
use crate::game::descent::PLUNGE_MS;

/// Nudges that get a marble home from where it is, with their ticks.
fn way_home(flight: &Flight) -> Option<Vec<(u16, Direction)>> {
    if flight.clone().finish().outcome == Outcome::Goal {
        return Some(Vec::new());
    }
    let mut flight = flight.clone();
    while flight.nudges_left() > 0 {
        for direction in [Direction::Left, Direction::Right] {
            let mut nudged = flight.clone();
            nudged.nudge(direction);
            if let Some(rest) = way_home(&nudged) {
                return Some([vec![(flight.marble().tick(), direction)], rest].concat());
            }
        }
        (0..8).for_each(|_| _ = flight.step());
    }
    None
}

impl Table {
    fn steer_home(&mut self) {
        self.press(Action::Drop);
        self.nudge_home();
    }

    fn nudge_home(&mut self) {
        let way = way_home(self.game.play().expect("a run").roll.flight()).expect("a way home");
        for (tick, direction) in way {
            while self.tick_in_flight() < tick {
                self.send(Message::Frame { elapsed_s: 0.01 });
            }
            self.act(Action::Nudge(direction));
        }
        while !self.game.play().expect("a run").roll.is_over() {
            self.send(Message::Frame { elapsed_s: 0.1 });
        }
    }

    /// With the first marble in hand above floor 2.
    fn descending() -> Self {
        let mut table = Self::open();
        table.steer_home();
        table.wait(1_000.0);
        assert!(matches!(table.game.mode, Mode::Descending(_)));
        table
    }

    fn drops(&self) -> Vec<DropRequest> {
        let drop = |call: &Call| if let Call::Drop(it) = call { Some(it.clone()) } else { None };
        self.heard.iter().filter_map(drop).collect()
    }

    /// Lets the marble in hand fall unsteered, floor after floor, until it stops.
    fn fall_to_the_end(&mut self) -> Ending {
        for _ in 0..3_000 {
            match self.game.play().map(|play| &play.progress) {
                Some(Progress::Ended(ending)) => return ending.clone(),
                Some(_) => {}
                None => self.act(Action::Drop),
            }
            self.wait(FRAME_MS);
        }
        panic!("the marble never stopped");
    }
}

#[test]
fn a_marble_that_gets_home_falls_on_for_no_marble_and_keeps_its_points() {
    let mut table = Table::descending();
    let Level { floor, carried } = table.game.level();
    assert_eq!((floor, carried), (2, table.game.me.as_ref().unwrap().best_score));
    assert!(table.game.board_in_view().unwrap().id.is_floor());
    assert!(table.game.announcement.starts_with(&format!("Down to floor 2 with {carried} points")));

    table.act(Action::Choose(1));
    let ending = table.fall_to_the_end();
    let drops = table.drops();
    assert_eq!(
        (drops[1].after.as_ref(), drops[1].day),
        (Some(&drops[0].run_id), Some(first_day()))
    );
    assert_eq!((drops[1].aim_col.get(), table.game.marbles_left), (1, 2));
    assert!(ending.total >= carried + ending.score && ending.score > 0);
    assert_eq!(table.game.running_total(), ending.total);
}

#[test]
fn a_press_that_was_meant_for_the_floor_above_drops_nothing() {
    let mut table = Table::descending();
    table.press(Action::Confirm);
    assert_eq!(table.drops_heard(), 1);
    table.wait(PLUNGE_MS);
    table.act(Action::Confirm);
    table.act(Action::Confirm);
    assert_eq!(table.drops_heard(), 2);
}

#[test]
fn a_deep_floor_takes_only_the_nudges_that_it_allows() {
    for (floor, allowed) in [(3, 2), (4, 1), (9, 0)] {
        let mut table = Table::descending();
        table.wait(PLUNGE_MS);
        let drop = table.drops().remove(0);
        let after = Some(drop.run_id.clone());
        let answer = table.answer(Call::Drop(DropRequest { run_id: 9.into(), after, ..drop }));
        let Ok(Reply::Dealt(mut dealt)) = answer else { panic!("no deal") };
        dealt.floor = floor;
        table.script.push_back(Ok(Reply::Dealt(dealt)));
        table.act(Action::Drop);
        (0..3).for_each(|_| table.act(Action::Nudge(Direction::Left)));
        assert_eq!(table.saved_run.unwrap().nudges.as_slice().len(), allowed);
    }
}

#[test]
fn all_three_marbles_can_wait_and_none_holds_up_planting() {
    let mut table = Table::open();
    for _ in 0..rules::MARBLES {
        table.steer_home();
        table.wait(1_000.0);
        table.act(Action::Cancel);
    }
    table.reload();
    assert_eq!(table.game.descents().len(), 3);
    table.press(Action::Confirm);
    table.press(Action::Browse { down: true });
    table.act(Action::Plant);
    table.press(Action::LeavePalette);
    assert!(table.game.stake().is_some());

    let best = table.game.me.as_ref().unwrap().best_score;
    table.press(Action::Confirm);
    assert_eq!(table.game.level(), Level { floor: 2, carried: best });
}

#[test]
fn a_reload_on_a_lower_floor_goes_on_there_with_the_same_points() {
    let mut table = Table::descending();
    let level = table.game.level();
    table.wait(PLUNGE_MS);
    table.act(Action::Drop);
    table.wait(400.0);
    let tick = table.tick_in_flight();
    table.reload();
    assert_eq!((table.game.level(), table.tick_in_flight()), (level, tick));
    assert!(table.game.board_in_view().unwrap().id.is_floor());
    assert_eq!(table.drops()[1], table.drops()[2]);
}

#[test]
fn a_lower_drop_that_is_cancelled_in_an_outage_still_waits() {
    let mut table = Table { is_down: true, ..Table::descending() };
    table.wait(PLUNGE_MS);
    table.act(Action::Drop);
    table.act(Action::GiveUp);
    table.is_down = false;
    table.wait(10_000.0);
    assert!(matches!(table.game.mode, Mode::Aiming));
    assert_eq!((table.game.descents().len(), table.drops_heard()), (1, 1));
}

#[test]
fn the_floor_opens_late_when_the_result_is_late() {
    let mut table = Table::open();
    table.act(Action::Drop);
    table.is_down = true;
    table.nudge_home();
    assert_eq!(table.fall().next, None);
    table.is_down = false;
    table.wait(10_000.0);
    assert_eq!(table.game.level().floor, 2);
}

#[test]
fn a_marble_that_another_tab_has_dropped_leaves_the_hand() {
    for is_noticed_first in [true, false] {
        let mut table = Table::descending();
        let drop = table.drops().remove(0);
        let elsewhere = DropRequest { run_id: 9.into(), after: Some(drop.run_id.clone()), ..drop };
        assert!(table.server.answer(Call::Drop(elsewhere), 0.0).is_ok());
        table.wait(PLUNGE_MS);
        table.send(if is_noticed_first { Message::Poll } else { Message::Player(Action::Drop) });
        assert!(matches!(table.game.mode, Mode::Aiming));
        assert!(table.notice().contains("has fallen on"));
        assert_eq!((table.game.marbles_left, table.game.descents().len()), (2, 0));
    }
}

#[test]
fn midnight_ends_a_descent_and_puts_no_new_marble_under_the_thumb() {
    let mut noticed = Table::descending();
    noticed.pass_midnight();
    let mut refused_late = Table::descending();
    refused_late.wait(PLUNGE_MS);
    refused_late.server = Demo::new(first_day().next(), 2);
    refused_late.script.push_back(refused(Code::DayOver));
    refused_late.act(Action::Drop);
    for mut table in [noticed, refused_late] {
        table.press(Action::Drop);
        assert!(matches!(table.game.mode, Mode::Done { .. }));
        assert_eq!((table.game.day(), table.game.marbles_left), (Some(first_day().next()), 3));
    }
}

#[test]
fn a_descent_is_watched_whole_and_can_be_left_between_floors() {
    let mut table = Table::descending();
    let played = table.fall_to_the_end();
    let Ok(Reply::Ladder(.., ladder)) = table.answer(Call::Ladder(Tab::Depth, first_day())) else {
        panic!("no ladder");
    };
    let row = ladder.me.unwrap();
    let watch = Action::Watch { player: row.name, replay: row.replay.unwrap(), below: row.below };
    table.act(watch.clone());
    let watched = table.fall();
    assert_eq!((watched.floor, watched.total), (played.floor, played.total));

    table.act(watch);
    table.is_down = true;
    assert_eq!(table.fall().floor, 1);
    table.act(Action::CarryOn);
    table.is_down = false;
    table.wait(10_000.0);
    assert!(table.game.play().is_none() && table.game.is_ready());
}
