use super::*;

#[test]
fn a_first_visit_waits_for_a_server_that_cannot_be_reached() {
    let mut table = Table { is_down: true, ..Table::unopened() };
    table.wait(5_000.0);
    assert!(matches!(table.game.mode, Mode::Loading) && table.game.trouble().is_some());
    table.is_down = false;
    table.act(Action::RetryNow);
    assert!(matches!(table.game.mode, Mode::Aiming) && !table.game.is_demo());
}

#[test]
fn only_a_host_with_no_api_gets_the_demo() {
    let mut table = Table::unopened();
    table.script.push_back(Err(Failure::NoApi));
    table.send(Message::Tick);
    assert!(table.has_left_for_demo && !Table::open().has_left_for_demo);

    let stand_in = Some(Demo::new(first_day(), 2).into_stand_in());
    let mut table = Table { game: Game::new(Setup { stand_in, ..setup() }), ..Table::unopened() };
    table.send(Message::Tick);
    table.act(Action::Drop);
    assert_eq!((table.fall().score, table.heard), (3510, Vec::new()));
}

#[test]
fn a_drop_that_is_cancelled_in_an_outage_never_falls() {
    let mut table = Table { is_down: true, ..Table::open() };
    table.act(Action::Drop);
    table.wait(3_000.0);
    table.act(Action::Cancel);
    assert!(matches!(table.game.mode, Mode::Aiming) && table.saved_run.is_none());
    table.is_down = false;
    table.wait(10_000.0);
    assert!(table.game.is_ready());
    assert_eq!((table.game.marbles_left, table.drops_heard()), (3, 0));
}

#[test]
fn a_cancelled_drop_that_the_server_took_waits_for_its_player() {
    let mut table = Table { is_down: true, ..Table::open() };
    table.act(Action::Drop);
    let request = table.saved_run.clone().unwrap().request;
    assert!(table.server.answer(Call::Drop(request), 0.0).is_ok());
    table.act(Action::GiveUp);
    table.is_down = false;
    table.wait(10_000.0);
    assert_eq!(table.tick_in_flight(), 0);
    table.act(Action::Confirm);
    assert_eq!(table.fall().score, 3510);
}

#[test]
fn a_result_cannot_be_given_up_and_is_sent_when_the_server_is_back() {
    let mut table = Table::open();
    table.act(Action::Drop);
    table.is_down = true;
    assert!(!table.fall().counted);
    table.act(Action::GiveUp);
    table.is_down = false;
    table.wait(10_000.0);
    assert!(table.fall().counted);
}

#[test]
fn news_that_fails_holds_up_no_drop() {
    let mut table = Table::open();
    table.script.push_back(Err(Failure::Busy("Later.".into())));
    table.send(Message::Poll);
    assert_eq!(table.game.trouble(), None);
    table.act(Action::Drop);
    assert!(table.game.play().is_some());
}

#[test]
fn a_planting_whose_answer_was_lost_is_shown_as_planted() {
    let mut table = Table { is_down: true, ..Table::planting() };
    table.act(Action::Plant);
    table.is_down = false;
    table.script.push_back(refused(Code::AlreadyPlaced));
    table.act(Action::RetryNow);
    assert!(matches!(table.game.mode, Mode::Done { shows_tomorrow: true }));
    assert_eq!(table.notice(), "");
}

#[test]
fn a_result_that_waited_in_the_browser_is_sent_before_anything_is_asked() {
    let result = ResultRequest { run_id: 7.into(), nudges: Default::default(), claim: None };
    let mut table = Table::unopened();
    table.game = Game::new(Setup { unsent_results: vec![result.clone()], ..setup() });
    table.send(Message::Tick);
    assert_eq!(table.heard[..2], [Call::Settle(result), Call::TODAY]);
    assert!(matches!(table.game.mode, Mode::Aiming));
}
