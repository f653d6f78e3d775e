//! What the house adds to a thin board, and the floors that it builds.

use grudgeball_core::Hour;
use grudgeball_core::grudgeball::{
    Board, BoardId, Edition, Kind, Origin, Queue, Survey, is_clear, rules,
};

use crate::crowd::Crowd;
use crate::{cell, compile, day, piece};

#[test]
fn a_first_board_has_every_type_and_traps_all_the_way_down() {
    for day in (0..12).map(|days| day().plus(days)) {
        let board = compile(&Queue::open(BoardId::first(day)));
        let [first, last] = [Hour::FIRST, Hour::LAST].map(|hour| board.stage_at(hour));
        assert!(Kind::all().all(|kind| first.objects.iter().any(|it| it.piece.kind() == kind)));
        let traps = Vec::from_iter(first.objects.iter().filter(|it| it.piece.kind().is_deadly()));
        assert!(
            (1..4).all(|band| traps.iter().any(|trap| trap.cell.row() / rules::BAND_ROWS == band)),
            "{day}"
        );
        assert!(first.layout.cruelty() < last.layout.cruelty(), "{day}");
        assert!((8..=36).contains(&Survey::new(first.layout).reaching(rules::GOAL_ROW)), "{day}");
    }
}

#[test]
fn a_floor_is_its_board_as_that_ended_and_its_objects_keep_their_ids() {
    let mut board = compile(&Crowd::new(1).fill(day(), 60));
    let purged = board.objects().next().unwrap().id;
    assert!(board.purge(purged));
    let floor = Edition::new(Board::floor(day(), Some(&board)), Vec::new());

    assert_eq!((floor.id(), floor.source()), (BoardId::floor(day()), Some(board.id())));
    let live = floor.stage_at(Hour::FIRST);
    for own in board.objects().filter(|it| it.origin == Origin::Player) {
        assert_eq!(live.object_at(own.cell).map(|it| it.id), Some(own.id));
    }
    assert!(floor.objects().all(|it| it.id != purged) && is_clear(&live.layout));
    assert_eq!(live.revision.board(day().plus(9)), floor.id());
}

#[test]
fn a_planting_arrives_at_once_only_on_a_board_that_began_without_any() {
    let mut tomorrow = Queue::open(BoardId::first(day().next()));
    let free = (0..9).map(|column| cell(column, 9));
    let placed = free.filter_map(|at| tomorrow.plant(at, piece('$')).ok()).next().unwrap();
    let noon = Hour::clamped(12);

    let mut first = compile(&Queue::open(BoardId::first(day())));
    let before = first.stage_at(noon);
    assert!(first.admit(&placed, noon));
    let has_it = |hour| first.stage_at(hour).objects.iter().any(|it| it.id == placed.id);
    assert_eq!([Hour::clamped(11), noon].map(has_it), [false, true]);
    assert_eq!(first.stage(before.revision).map(|it| it.1), Some(before));
    assert_eq!(first.survivors(true), []);

    assert!(!compile(&Crowd::new(1).fill(day(), 3)).admit(&placed, noon));
}
