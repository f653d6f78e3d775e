//! What the queue takes, and why it refuses.

use grudgeball_core::grudgeball::Misfit::{self, *};
use grudgeball_core::grudgeball::{Cell, Queue, Survey, Terrain, is_clear};

use crate::{board, cell, day, piece, queue};

/// A refusal must change nothing.
#[track_caller]
fn check(queue: &Queue, glyph: char, (column, row): (u8, u8), expected: Result<(), Misfit>) {
    let mut after = queue.clone();
    assert_eq!(after.plant(cell(column, row), piece(glyph)).map(drop), expected);
    assert_eq!(after == *queue, expected.is_err());
}

/// Plants so many coins wherever they are taken, from the bottom up.
fn plant_coins(queue: &mut Queue, count: usize) -> usize {
    let cells: Vec<_> = Cell::all().collect();
    let planted = cells.into_iter().rev().filter(|&at| queue.plant(at, piece('$')).is_ok());
    planted.take(count).count()
}

#[test]
fn objects_stand_in_free_cells_of_rows_2_to_21() {
    let queue = queue("4 *:O......");
    for (at, expected) in [
        ((4, 1), Err(IllegalCell)),
        ((4, 2), Ok(())),
        ((4, 21), Ok(())),
        ((4, 22), Err(IllegalCell)),
        ((0, 4), Err(IllegalCell)),
        ((1, 4), Err(IllegalCell)),
        ((2, 4), Err(CellTaken)),
    ] {
        check(&queue, '$', at, expected);
    }
}

#[test]
fn a_band_caps_each_side() {
    let full = queue("6 UUUUUUUUU UUUUU.... $$$$$$$$$ $$$$$....");
    check(&full, '>', (8, 11), Err(BandFull));
    check(&full, '=', (8, 11), Err(BandFull));
    check(&full, 'O', (8, 11), Ok(()));
    check(&full, '>', (8, 12), Ok(()));
    check(&queue("6 UUUUUUUUU UUUU....."), '>', (8, 11), Ok(()));
    check(&queue("6 O.O.O.O.O 10 O.O.O.O.."), 'O', (8, 10), Ok(()));
    check(&queue("6 O.O.O.O.O 10 O.O.O.O.O"), 'O', (1, 8), Err(BandFull));
}

#[test]
fn there_must_be_a_path_even_if_marbles_get_through() {
    let picture = "8 ========= 20 ^^^^^^^^.";
    assert!(is_clear(&board(picture).with(cell(8, 20), piece('^'))));
    check(&queue(picture), '^', (8, 20), Err(Unsolvable));
}

#[test]
fn marbles_must_get_through_even_if_there_is_a_path() {
    let queue = queue("17 ^^^^^^^^. 21 .^^^^^^^.");
    check(&queue, '^', (0, 21), Ok(()));
    check(&queue, '^', (8, 21), Err(Unsolvable));
}

#[test]
fn no_row_may_become_a_wall() {
    // Of the 144 drops, 130 must reach row 6, and 58 row 12.
    check(&queue("2 O........"), '^', (4, 5), Err(Unsolvable));
    check(&queue("2 O........"), '^', (4, 6), Ok(()));
    check(&queue("11 ^^^......"), '^', (3, 11), Ok(()));
    check(&queue("11 ^^^^^...."), '^', (5, 11), Err(Unsolvable));
    check(&queue("12 ^^^^^...."), '^', (5, 12), Ok(()));
}

#[test]
fn the_first_reason_is_given() {
    // A spike at 8,5 would overfill its band and close the board.
    check(&queue("2 UUUUUU... 5 ^^^^^^^^."), '^', (8, 5), Err(BandFull));

    // These cells are all in a full band.
    let queue = queue("18 UUUUUUUUU UUUUU...*");
    check(&queue, '^', (8, 19), Err(IllegalCell));
    check(&queue, '^', (0, 19), Err(CellTaken));
    check(&queue, '^', (7, 19), Err(BandFull));
}

#[test]
fn a_board_closes_at_sixty_and_takes_ten_more_from_those_who_were_looking() {
    let mut crowd = crate::crowd::Crowd::new(3);
    assert!(crowd.fill(day(), 40).is_open());
    assert!(!crowd.fill(day(), 64).is_open());
    let mut full = crowd.fill(day(), 120);
    assert_eq!((full.planted(), full.room_left()), (70, 0));
    assert_eq!(full.lit_cells(&Survey::new(full.layout())), []);

    let last = full.objects().last().unwrap();
    assert!(full.purge(last.id));
    assert_eq!(full.room_left(), 1);
}

#[test]
fn a_board_closes_once_some_type_has_no_room() {
    let mut queue = queue("2 O........");
    // Each of the four bands takes fourteen.
    assert_eq!(plant_coins(&mut queue, usize::MAX), 56);
    assert!(!queue.is_open() && queue.room_left() > 0);
}

#[test]
fn lent_traps_give_way_to_plantings_oldest_first() {
    let mut queue = queue("2 O........");
    let lent = Vec::from_iter((7..19).map(|row| queue.lend(cell(0, row), piece('^')).unwrap().id));
    assert_eq!((queue.planted(), queue.traps_to_lend(5), queue.traps_to_lend(30)), (0, 2, 0));
    assert_eq!(plant_coins(&mut queue, 50), 50);

    let left = Vec::from_iter(queue.objects().filter(|it| it.is_lent).map(|it| it.id));
    assert_eq!(left, lent[3..]);
    assert_eq!(queue.lend(cell(0, 20), piece('^')).map(drop), Err(BoardFull));
}

#[test]
fn the_heat_map_counts_the_drops_through_each_cell() {
    let heat = Survey::new(board("5 ^^^^^^^^^")).heat();
    assert!(heat[0].iter().all(|&drops| drops >= 16));
    assert_eq!(heat[6], [0; 9]);
}

#[test]
fn terrain_keeps_its_shape_and_differs_by_day() {
    for day in (0..200).map(|days| day().plus(days)) {
        let Terrain { pegs, gates } = Terrain::of(day);
        assert_eq!(gates.iter().map(|gate| gate.row()).collect::<Vec<_>>(), [4, 8, 12, 16, 20]);
        assert!(pegs.iter().all(|peg| (3..=21).contains(&peg.row()) && !gates.contains(peg)));
        assert!(pegs.chunk_by(|a, b| a.row() == b.row()).all(|row| row.len() <= 2));
        assert_ne!(pegs, Terrain::of(day.next()).pegs);
    }
}

#[test]
fn a_picture_of_a_board_is_refused_at_its_first_bad_row() {
    let too_long = "......... ".repeat(25);
    for (picture, row) in [("........", 0), ("......... ....?....", 1), (too_long.as_str(), 24)] {
        let refusal = picture.parse::<grudgeball_core::grudgeball::Layout>().unwrap_err();
        assert!(refusal.to_string().contains(&format!("row {row} ")), "{refusal}");
    }
}
