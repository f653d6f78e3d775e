//! Objects that stay on from day to day.

use grudgeball_core::grudgeball::{BoardId, Edition, ObjectId, Origin, Queue};

use crate::crowd::Crowd;
use crate::{compile, day};

fn planted(board: &Edition) -> Vec<ObjectId> {
    let mut ids =
        Vec::from_iter(board.objects().filter(|it| it.origin == Origin::Player).map(|it| it.id));
    ids.sort();
    ids
}

fn follow(board: &Edition, was_played: bool, queue: &Queue) -> Edition {
    Edition::new(queue.compile(&board.survivors(was_played)), Vec::new())
}

fn rest(board: &Edition, was_played: bool) -> Edition {
    follow(board, was_played, &Queue::open(BoardId::first(board.day().next())))
}

#[test]
fn an_object_stands_for_seven_days_of_play_and_a_day_of_rest_costs_none() {
    let mut board = compile(&Crowd::new(1).fill(day(), 4));
    let ids = planted(&board);
    assert_eq!(ids.len(), 4);
    for was_played in [true, true, false, false, true, true, true, true] {
        board = rest(&board, was_played);
        assert_eq!(planted(&board), ids);
    }
    assert_eq!(planted(&rest(&board, true)), []);
}

#[test]
fn the_oldest_give_way_to_plantings() {
    let mut crowd = Crowd::new(2);
    let first = compile(&crowd.fill(day(), 20));
    let second = follow(&first, true, &crowd.fill(day().plus(1), 20));
    let queue = crowd.fill(day().plus(2), 45);
    let third = planted(&follow(&second, true, &queue));

    let of_day = |age| third.iter().filter(|id| id.day() == day().plus(age)).count();
    assert_eq!([0, 1, 2].map(of_day), [0, 60 - queue.planted(), queue.planted()]);
}

#[test]
fn a_purged_object_does_not_survive() {
    let mut board = compile(&Crowd::new(1).fill(day(), 4));
    let ids = planted(&board);
    assert!(board.purge(ids[0]));
    assert_eq!(planted(&rest(&board, true)), ids[1..]);
}
