use super::*;

#[test]
fn midnight_leaves_a_planter_their_form() {
    let mut table = Table::planting();
    table.act(Action::TypeName("Ada's Answer".into()));
    let Ok(Reply::Me(mut me)) = table.answer(Call::Me) else { panic!("no player") };
    let mut next_day = Demo::new(first_day().next(), 2);
    let Ok(Reply::Today(fresh, board)) = next_day.answer(Call::TODAY, 0.0) else { panic!() };
    me.now_ms = fresh.now_ms;
    me.marbles_left = rules::MARBLES;
    me.board = board.id;
    table.script.push_back(Ok(Reply::Today(me, board)));
    table.pass_midnight();

    assert_eq!(table.game.tomorrow.as_ref().unwrap().day, first_day().plus(2));
    assert_eq!(table.game.draft().unwrap().name, "Ada's Answer");
    assert!(table.game.chosen_spot().is_some());
    assert!(table.notice().starts_with("A new day"));
}

#[test]
fn a_drop_in_practice_just_after_midnight_is_still_practice() {
    let mut table = Table::open();
    table.act(Action::OpenYesterday);
    table.press(Action::Practise);
    table.pass_midnight();
    assert_eq!(table.game.day(), Some(first_day().next()));
    table.press(Action::Drop);
    assert!(table.game.is_practice() && table.game.play().is_some());
    assert_eq!(table.drops_heard(), 0);
}

#[test]
fn midnight_puts_no_drop_under_a_finished_players_thumb() {
    let mut table = Table::planted();
    table.pass_midnight();
    table.press(Action::Confirm);
    table.act(Action::Confirm);
    assert!(matches!(table.game.mode, Mode::Aiming));
    assert_eq!((table.game.marbles_left, table.drops_heard()), (3, 3));
}

#[test]
fn a_drop_on_a_day_that_is_over_spends_nothing_and_shows_the_new_one() {
    let mut table = Table::open();
    table.server = Demo::new(first_day().next(), 2);
    table.script.push_back(refused(Code::DayOver));
    table.act(Action::Drop);
    assert!(matches!(table.game.mode, Mode::Aiming));
    assert_eq!((table.game.day(), table.saved_run), (Some(first_day().next()), None));
}

#[test]
fn a_hidden_tab_asks_for_nothing_until_it_is_shown() {
    let mut table = Table::open();
    table.send(Message::Visible(false));
    table.pass_midnight();
    assert_eq!(table.game.day(), Some(first_day()));
    table.send(Message::Visible(true));
    assert_eq!(table.game.day(), Some(first_day().next()));
}
