use grudgeball_core::grudgeball::Kind;
use grudgeball_core::grudgeball::wire::{Object, PlaceRequest};

use super::*;

fn placings(table: &Table) -> Vec<PlaceRequest> {
    let placing = |call: &Call| if let Call::Place(it) = call { Some(it.clone()) } else { None };
    table.heard.iter().filter_map(placing).collect()
}

fn tomorrow(table: &Table) -> Placement {
    Placement::clone(table.game.tomorrow.as_ref().unwrap())
}

fn a_strangers_object(table: &Table) -> Object {
    table.game.today.as_ref().unwrap().objects.iter().find(|it| !it.house).unwrap().clone()
}

#[test]
fn an_open_palette_keeps_to_its_board_and_plants_there() {
    let mut table = Table::planting();
    let board = tomorrow(&table).board;
    table.send(Message::Poll);
    assert_eq!(table.heard.last(), Some(&Call::Tomorrow(Some(board))));
    table.act(Action::Plant);
    assert_eq!(placings(&table)[0].board, Some(board));
}

#[test]
fn a_board_that_has_filled_gives_way_to_another_and_the_form_stays() {
    for code in [Code::BoardFull, Code::UnknownBoard] {
        let mut table = Table::planting();
        table.act(Action::TypeName("Ada's Answer".into()));
        let spare = BoardId::new(first_day().next(), 1);
        let placement = Placement { board: spare, name: "Spare Room".into(), ..tomorrow(&table) };
        let today = table.answer(Call::TODAY);
        table.script.extend([refused(code), today, Ok(Reply::Tomorrow(placement))]);
        table.act(Action::Plant);
        assert_eq!(table.heard.last(), Some(&Call::TOMORROW));
        assert!(table.notice().contains("Spare Room"));
        table.act(Action::Plant);
        let second = &placings(&table)[1];
        assert_eq!((second.board, second.name.as_deref()), (Some(spare), Some("Ada's Answer")));
    }
}

#[test]
fn each_lent_trap_takes_one_press_and_a_double_press_places_none() {
    let mut table = Table::planting();
    table.act(Action::Confirm);
    table.act(Action::Confirm);
    assert!(table.game.is_lending());
    assert_eq!((placings(&table).len(), table.game.loans_left()), (1, 2));
    table.press(Action::Confirm);
    table.act(Action::Choose(1));
    table.act(Action::Choose(6));
    table.act(Action::Tap(table.game.lit_cells()[0]));
    table.press(Action::Confirm);
    let placed: Vec<_> = placings(&table).into_iter().map(|it| (it.kind, it.lent)).collect();
    assert_eq!(placed[1..], [("spike".into(), true), ("crusher".into(), true)]);
    assert!(matches!(table.game.mode, Mode::Done { shows_tomorrow: true }));
}

#[test]
fn no_lent_trap_is_offered_in_the_lane_of_the_players_own() {
    let mut table = Table::planting();
    (0..3).for_each(|_| table.press(Action::Plant));
    let mut lanes: Vec<_> = table.game.own_cells().into_iter().map(Cell::column).collect();
    lanes.sort_unstable();
    lanes.dedup();
    assert_eq!(lanes.len(), 3);
}

#[test]
fn a_loan_that_was_skipped_can_be_taken_later_that_day() {
    let mut table = Table::planted();
    table.reload();
    assert!(matches!(table.game.mode, Mode::Done { .. }));
    table.press(Action::BeginPlanting);
    assert!(table.game.is_lending() && table.game.chosen_spot().is_some());
    table.pass_midnight();
    assert!(matches!(table.game.mode, Mode::Done { .. }));
}

#[test]
fn a_lent_trap_whose_answer_was_lost_is_placed_once_and_not_called_a_failure() {
    let mut table = Table::planting();
    table.act(Action::Plant);
    table.is_down = true;
    table.press(Action::Plant);
    let cell = table.game.chosen_spot().unwrap().into();
    let arrived = PlaceRequest { cell, lent: true, ..placings(&table)[0].clone() };
    assert!(table.server.answer(Call::Place(arrived), 0.0).is_ok());
    table.is_down = false;
    table.act(Action::RetryNow);
    assert_eq!((table.game.loans_left(), table.notice()), (1, ""));
    assert!(table.game.chosen_spot().is_some());
}

#[test]
fn a_survivor_cannot_be_backed_and_its_cell_can_be_planted_in() {
    let mut table = Table::planting();
    let cell = table.game.chosen_spot().unwrap();
    let survivor = Object { cell, ..a_strangers_object(&table) };
    Arc::make_mut(table.game.tomorrow.as_mut().unwrap()).survivors.push(survivor);
    table.act(Action::Tap(cell));
    assert!(table.game.announcement.contains("gives way"));
    table.act(Action::Confirm);
    assert_eq!(table.game.stake().map(|it| (it.kind, it.cell)), Some((Kind::Spike, cell)));
}

#[test]
fn only_the_players_own_waiting_object_is_shown_with_its_hour() {
    let mut table = Table::open();
    let cell = Cell::new(0, 1).unwrap();
    let theirs = a_strangers_object(&table);
    let author = table.game.me.as_ref().unwrap().name.clone();
    let own = Object { author, cell, release_hour: 14, ..theirs.clone() };
    Arc::make_mut(table.game.today.as_mut().unwrap()).waiting = vec![theirs, own.clone()];
    assert_eq!(table.game.faint_objects(), [&own]);
    table.act(Action::Tap(cell));
    assert!(table.game.announcement.ends_with("It goes live at 23:00."));
}
