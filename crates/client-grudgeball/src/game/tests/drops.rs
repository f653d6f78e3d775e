use grudgeball_core::grudgeball::wire::Tab;

use super::*;

#[test]
fn the_centre_drop_dies_on_gregs_regret() {
    let mut table = Table::open();
    table.act(Action::Drop);
    let ending = table.fall();
    let killer = ending.killer.unwrap();
    assert_eq!((killer.name.as_str(), killer.kills, ending.score), ("Greg's Regret", 313, 3510));
    assert!(ending.counted);
    assert_eq!((table.game.marbles_left, table.saved_run), (2, None));
}

#[test]
fn a_key_pressed_twice_spends_one_marble() {
    let mut table = Table::open();
    table.act(Action::Confirm);
    table.act(Action::Confirm);
    table.fall();
    table.press(Action::Confirm);
    table.act(Action::Confirm);
    assert!(matches!(table.game.mode, Mode::Aiming));
    assert_eq!(table.drops_heard(), 1);
}

#[test]
fn a_reload_goes_on_from_the_same_tick_with_the_nudges_that_were_left() {
    let mut table = Table::open();
    table.act(Action::Drop);
    table.wait(300.0);
    table.act(Action::Nudge(Direction::Left));
    table.wait(300.0);
    let tick = table.tick_in_flight();
    table.reload();
    table.wait(500.0);
    assert_eq!(table.tick_in_flight(), tick);
    assert_eq!(table.game.play().unwrap().roll.flight().nudges_left(), 1);
    table.fall();
    let ids: Vec<_> = table.heard.iter().filter(|call| matches!(call, Call::Drop(_))).collect();
    assert_eq!(ids[0], ids[1]);
}

#[test]
fn a_run_saved_by_an_earlier_release_is_read() {
    let saved = r#"{"request":{"runId":"a","aimCol":4,"day":"2026-12-25","rulesVersion":1},
        "nudges":[{"tick":9,"dir":"left"}]}"#;
    let run: OpenRun = serde_json::from_str(saved).unwrap();
    assert_eq!((run.tick, run.carried, run.nudges.as_slice().len()), (0, 0, 1));
    assert_eq!((run.request.board, run.request.after), (None, None));
}

#[test]
fn there_is_no_result_to_share_while_a_marble_is_out() {
    let mut table = Table::open();
    table.act(Action::Drop);
    table.fall();
    assert!(table.game.share_line().is_some());
    table.press(Action::CarryOn);
    table.press(Action::Drop);
    table.saved_run = None;
    table.game = reopened(None);
    table.send(Message::Tick);
    assert_eq!((table.game.marbles_out(), table.game.share_line()), (1, None));
}

#[test]
fn a_replay_shows_its_own_board_and_escape_leaves_its_end() {
    let mut table = Table::open();
    table.act(Action::OpenLadders);
    table.act(Action::ToggleLadderDay);
    let yesterday = first_day().previous();
    let Ok(Reply::Ladder(.., ladder)) = table.answer(Call::Ladder(Tab::Depth, yesterday)) else {
        panic!("no ladder");
    };
    let replay = ladder.top[0].replay.clone().unwrap();
    let replay = grudgeball_core::grudgeball::wire::Replay {
        board: grudgeball_core::grudgeball::BoardId::first(yesterday),
        ..replay
    };
    table.act(Action::Watch { player: "Ada".into(), replay, below: Vec::new() });
    assert!(table.game.sheet.is_none());
    assert_eq!(table.game.board_in_view().unwrap().day, yesterday);
    table.fall();
    table.act(Action::Cancel);
    assert!(matches!(table.game.sheet, Some(Sheet::Ladders { ladder: Some(_), .. })));
    assert!(table.game.ladder_choice.is_yesterday);
    assert_eq!(table.game.board_in_view().unwrap().day, first_day());
}
