use grudgeball_core::grudgeball::demo;
use grudgeball_core::grudgeball::wire::Live;

use super::*;

fn board(index: u16) -> BoardId {
    BoardId::new(first_day(), index)
}

/// The answer to a call for one of five boards.
fn today(me: MeAnswer, id: BoardId) -> Result<Reply, Failure> {
    Ok(Reply::Today(me, Board { id, boards: 5, ..demo::board(id.day(), 1) }))
}

fn open_with(link: Option<BoardId>, script: Vec<Result<Reply, Failure>>) -> Table {
    let game = Game::new(Setup { friends_board: link, ..setup() });
    let mut table = Table { game, script: script.into(), ..Table::unopened() };
    table.send(Message::Tick);
    assert!(matches!(table.game.mode, Mode::Aiming) && !table.game.is_outdated);
    table
}

fn shown(table: &Table) -> BoardId {
    table.game.today.as_ref().unwrap().id
}

#[test]
fn a_community_of_one_board_opens_in_one_round_trip_and_names_none() {
    let mut table = Table::open();
    assert_eq!(table.heard[..2], [Call::TODAY, Call::Reports]);
    table.act(Action::Drop);
    assert_eq!(table.saved_run.unwrap().request.board, None);
}

#[test]
fn a_visitor_keeps_the_first_board_that_they_were_dealt_and_asks_for_it() {
    let script = vec![today(visitor(board(3)), board(0)), today(visitor(board(1)), board(3))];
    let mut table = open_with(None, script);
    assert_eq!(table.heard[..2], [Call::TODAY, Call::Today(Some(board(3)))]);
    assert_eq!((shown(&table), table.channel), (board(3), Some(board(3))));
    table.act(Action::Drop);
    assert_eq!(table.saved_run.unwrap().request.board, Some(board(3)));
}

#[test]
fn a_friends_link_shows_their_board_unless_the_players_own_is_fixed() {
    let table = open_with(Some(board(2)), vec![today(visitor(board(4)), board(2))]);
    assert_eq!(shown(&table), board(2));

    let fixed = || MeAnswer { board_is_fixed: true, ..visitor(board(4)) };
    let table = open_with(Some(board(2)), vec![today(fixed(), board(2)), today(fixed(), board(4))]);
    assert_eq!((shown(&table), table.channel), (board(4), Some(board(4))));
}

#[test]
fn a_link_to_no_board_or_to_an_earlier_days_opens_the_players_own() {
    assert_eq!(shown(&open_with(Some(board(99)), vec![refused(Code::UnknownBoard)])), board(0));
    let old = BoardId::new(first_day().previous(), 2);
    assert_eq!(shown(&open_with(Some(old), vec![today(visitor(board(0)), old)])), board(0));
}

#[test]
fn a_board_that_the_demo_day_has_replaced_is_left() {
    let mut table = open_with(Some(board(2)), vec![today(visitor(board(4)), board(2))]);
    table.script.push_back(refused(Code::UnknownBoard));
    table.send(Message::Poll);
    assert_eq!((shown(&table), table.channel), (board(0), Some(board(0))));
}

#[test]
fn a_player_does_not_ask_for_the_board_that_is_theirs_anyway() {
    let mut table = Table::open();
    Arc::make_mut(table.game.today.as_mut().unwrap()).boards = 2;
    table.act(Action::Drop);
    assert_eq!(table.saved_run.unwrap().request.board, None);
}

#[test]
fn a_result_is_shared_with_its_run_or_else_with_its_board_where_there_are_several() {
    let mut table = Table::planted();
    let query = |table: &mut Table| {
        table.press(Action::Share);
        table.shared.take().unwrap().1
    };
    assert!(query(&mut table).starts_with("?run=2026-12-25."));
    table.game.standing = None;
    assert_eq!(query(&mut table), "");
    Arc::make_mut(table.game.today.as_mut().unwrap()).boards = 2;
    assert_eq!(query(&mut table), "?board=2026-12-25");
}

#[test]
fn yesterday_is_the_board_on_which_the_player_played() {
    let mut table = Table::open();
    let played = BoardId::new(first_day().previous(), 3);
    table.game.me.as_mut().unwrap().yesterdays_board = Some(played);
    table.act(Action::OpenYesterday);
    assert_eq!(table.heard.last(), Some(&Call::Board(played, None)));
}

#[test]
fn news_of_another_of_todays_boards_loads_nothing() {
    let mut table = Table::open();
    let Board { day, revision, .. } = **table.game.today.as_ref().unwrap();
    table.heard.clear();
    let (landings, objects) = (Vec::new(), Vec::new());
    table.send(Message::Live(Live { board: board(1), day, revision, drops: 1, landings, objects }));
    table.wait(3_000.0);
    assert_eq!(table.heard, []);
}
