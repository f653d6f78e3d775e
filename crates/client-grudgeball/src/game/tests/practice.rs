use grudgeball_core::grudgeball::demo;

use super::*;

/// On the third day of a community.
fn arrive(setup: Setup) -> Table {
    let board = Board { demo: false, ..demo::board(first_day(), 3) };
    let script = [Ok(Reply::Today(visitor(board.id), board))].into();
    let mut table = Table { game: Game::new(setup), script, ..Table::unopened() };
    table.send(Message::Tick);
    table
}

#[test]
fn a_warm_up_waits_for_the_nudge_that_saves_it_and_spends_nothing() {
    let mut table = arrive(Setup { is_warmed_up: false, ..setup() });
    assert_eq!(table.game.practice(), Some(Practice::WarmUp));
    table.press(Action::Drop);
    table.wait(20_000.0);
    let (way_out, _) = table.game.lesson().expect("the centre lane ends on a spike");
    let doomed_at = table.game.play().unwrap().roll.fate().depth;
    table.act(Action::Nudge(way_out));
    assert!(table.game.play().unwrap().roll.fate().depth > doomed_at);

    table.wait(20_000.0);
    table.act(Action::Confirm);
    table.wait(20_000.0);
    if table.game.is_practice() {
        table.press(Action::CarryOn);
    }
    assert!(matches!(table.game.mode, Mode::Aiming));
    assert_eq!((table.drops_heard(), table.game.marbles_left), (0, 3));
}

#[test]
fn the_demo_day_has_no_warm_up() {
    let game = Game::new(Setup { is_warmed_up: false, ..setup() });
    let mut table = Table { game, ..Table::unopened() };
    table.send(Message::Tick);
    assert!(matches!(table.game.mode, Mode::Aiming));
}

#[test]
fn a_visitor_of_reddit_has_any_number_of_tries_and_keeps_the_best() {
    let mut table = arrive(Setup { host: Host::RedditVisitor, ..setup() });
    let scores = [(); 4].map(|()| {
        table.press(Action::Drop);
        let score = table.fall().score;
        table.press(Action::CarryOn);
        score
    });
    assert_eq!(table.game.practice(), Some(Practice::Visit));
    assert_eq!(table.game.practice_best(first_day()), scores.into_iter().max());
    assert_eq!(table.heard, [Call::TODAY]);
}

#[test]
fn practice_steps_over_a_day_with_no_board_and_stops_at_the_first_day() {
    let mut table = arrive(setup());
    table.game.today.iter_mut().for_each(|today| Arc::make_mut(today).day_number = 4);
    let shown = |table: &Table| first_day().since(table.game.board_in_view().unwrap().day);
    table.press(Action::PractiseOn(first_day().previous()));
    assert_eq!((table.game.practice(), shown(&table)), (Some(Practice::Past), 1));
    table.script.push_back(refused(Code::UnknownBoard));
    table.press(Action::StepPractice(Direction::Left));
    assert_eq!(shown(&table), 3);
    table.press(Action::StepPractice(Direction::Left));
    assert_eq!((shown(&table), table.notice()), (3, "There are no more boards that way."));
}
