//! Which boards a day has, and how they follow one another.

use grudgeball_core::grudgeball::{Atlas, BoardId, Census, rules};

use crate::day;

fn census(planted: &[usize]) -> Census {
    Census { planted: (0..).zip(planted.iter().copied()).collect(), ..Census::default() }
}

fn played(census: &Census) -> Census {
    Census { played: census.planted.keys().copied().collect(), ..census.clone() }
}

fn board(age: i32, index: u16) -> BoardId {
    BoardId::new(day().plus(age), index)
}

#[test]
fn full_boards_keep_their_successors_and_small_ones_merge() {
    let planted = census(&[60, 25, 60, 20]);
    let today = Atlas::new(day(), &planted, None, &[]);
    let successors = today.boards().map(|board| today.successor(board).index());
    assert_eq!(Vec::from_iter(successors), [0, 1, 2, 1]);
    assert_eq!(Vec::from_iter(today.spares(0).take(2)), [board(1, 3), board(1, 4)]);
    assert_eq!(today.expected(board(1, 1)), 45);

    // A spare takes the index that the merge left free.
    let next =
        Atlas::new(day().next(), &census(&[60, 45, 60, 5]), Some((&today, &played(&planted))), &[]);
    assert_eq!(next.predecessors(board(1, 1)), [board(0, 1), board(0, 3)]);
    assert_eq!(next.predecessors(board(1, 3)), []);
    assert_eq!(
        [board(0, 3), board(1, 3)].map(|it| next.heir(it)),
        [Some(board(1, 1)), Some(board(1, 3))]
    );
    assert_eq!(next.heir(board(2, 0)), None);
}

#[test]
fn a_day_of_rest_keeps_the_neighbourhoods() {
    let planted = census(&[60, 60, 60]);
    let saturday = Atlas::new(day(), &planted, None, &[]);
    let sunday = Atlas::new(day().next(), &Census::default(), Some((&saturday, &planted)), &[]);
    assert!(sunday.boards().all(|board| sunday.successor(board).index() == board.index()));
    assert_eq!(sunday.boards().len(), 3);
}

#[test]
fn newcomers_are_dealt_so_that_audiences_even_out() {
    let atlas = Atlas::new(day(), &census(&[60, 60, 10]), None, &[]);
    let dealt = |index| (0..1_400).filter(|&seed| atlas.deal(seed) == board(0, index)).count();
    let [first, second, thin] = [0, 1, 2].map(dealt);
    assert!(first.abs_diff(300) < 60 && second.abs_diff(300) < 60, "{first}, {second}");
    assert!(thin.abs_diff(800) < 80, "{thin}");
}

#[test]
fn the_floors_are_the_latest_days_of_play_and_then_the_houses() {
    let atlas = Atlas::single(day(), &[day().plus(-3), day().plus(-4)]);
    let ages = (2..6).map(|floor| day().since(atlas.floor(floor).unwrap().day()));
    assert_eq!(Vec::from_iter(ages), [3, 4, 1, 2]);
    assert_eq!(
        [1, rules::FLOORS, rules::FLOORS + 1].map(|it| atlas.floor(it).is_some()),
        [false, true, false]
    );
}
