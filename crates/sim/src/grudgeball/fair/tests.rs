use grudgeball_core::Hour;
use grudgeball_core::grudgeball::rules::FLOORS;
use grudgeball_core::grudgeball::wire::{Board, Object, Row};
use grudgeball_core::grudgeball::{BoardId, Edition, Layout, ObjectId, Outcome, Queue};

use super::bounds::{BOUNDS, Verdict};
use super::chart::Chart;
use super::crowd::{Crowd, Mix, Temper};
use super::figures::Figures;
use super::month::Month;
use super::visit::{Marble, Planting, Review, Visit};
use crate::grudgeball::pilot::Course;
use crate::grudgeball::sabotage::Sabotage;

/// Every bound for mixed crowds applies at this size.
const LARGE: Crowd = Crowd { mix: Mix::Mixed, size: 10_000 };
const TRIO: Crowd = Crowd { mix: Mix::Mixed, size: 3 };
const WALL: &str = "......... ......... ^^^^^^^^^ ^^^^^^^^^";
const EMPTY: &str = ".........";
const NONE: [&str; 0] = [];

fn play(crowd: Crowd, days: u16, sabotage: Option<Sabotage>) -> Figures {
    Month { crowd, days, searchers: 0, seed: 1, sabotage }.play(|| ()).unwrap()
}

fn broken(figures: &Figures) -> Vec<&'static str> {
    let broken = BOUNDS.into_iter().filter(|bound| bound.judge(figures) == Verdict::Broken);
    broken.map(|bound| bound.name).collect()
}

fn board_id(index: u16) -> BoardId {
    BoardId::new("2027-01-01".parse().unwrap(), index)
}

/// Its objects are players'.
fn board(picture: &str) -> Board {
    let layout: Layout = picture.parse().unwrap();
    let edition = Edition::new(Queue::open(board_id(0)).compile(&[]), Vec::new());
    let board = Board::new(&edition, &edition.stage_at(Hour::FIRST), Object::unlabelled);
    // No queue would take a wall, so the objects go straight onto the wire.
    let opening = Queue::starting_with(board.id, &layout);
    let objects = opening.objects().map(|it| Object { house: false, ..Object::unlabelled(&it) });
    Board { objects: objects.collect(), terrain: layout.terrain().pegs, gates: Vec::new(), ..board }
}

fn chart(picture: &str) -> Chart {
    Chart::new(&board(picture), &Default::default())
}

fn spike() -> Object {
    board(WALL).objects.remove(0)
}

/// The `nth` player of a day, who is also the `nth` to plant.
fn visit(nth: u16, temper: Temper, hour: u8, total: u32) -> Visit {
    let marble = Marble { killer: None, floor: 1, outcome: Outcome::Killed, total };
    let id = ObjectId { board: board_id(0), slot: nth };
    let planting = Some(Planting { id, position: usize::from(nth) + 1 });
    Visit {
        name: nth.to_string(),
        temper,
        hour,
        board: board_id(0),
        marbles: vec![marble],
        planting,
    }
}

/// One player in each hour, each with a total of their own.
fn round_the_clock() -> Vec<Visit> {
    (0..24).map(|hour| visit(hour.into(), Temper::Careful, hour, hour.into())).collect()
}

/// The figures of three days that are all alike.
fn three_days_of(crowd: Crowd, review: &Review) -> Figures {
    let mut figures = Figures::new(crowd);
    (0..3).for_each(|_| figures.count_day(review, &review.visits));
    figures
}

fn broken_by_visits(crowd: Crowd, visits: Vec<Visit>) -> Vec<&'static str> {
    broken(&three_days_of(crowd, &Review { visits, ..Review::default() }))
}

fn broken_by_picture(crowd: Crowd, picture: &str) -> Vec<&'static str> {
    let mut figures = three_days_of(crowd, &Review::default());
    figures.count_hour(Hour::FIRST, &chart(picture));
    broken(&figures)
}

#[test]
fn a_mixed_crowd_gets_a_fair_game() {
    let figures = play(Crowd { mix: Mix::Mixed, size: 5 }, 6, None);
    assert_eq!(broken(&figures), NONE);
    assert_eq!((figures.promises.marbles, figures.promises.planted.part), (7 * 15, 7 * 5));
}

#[test]
fn colluders_who_overflow_a_board_wall_off_nothing_and_all_plant() {
    let figures = play(Crowd { mix: Mix::Colluding, size: 65 }, 1, None);
    assert_eq!(broken(&figures), NONE);
    assert_eq!(figures.promises.planted.part, 2 * 65);
    assert!(figures.promises.boards > 2);
}

#[test]
fn a_seed_gives_the_same_month_again() {
    assert_eq!(play(TRIO, 1, None), play(TRIO, 1, None));
}

#[test]
fn honest_runs_on_the_shadow_list_are_noticed() {
    assert_eq!(broken(&play(TRIO, 0, Some(Sabotage::StopStopwatch))), ["Shadowed runs"]);
}

#[test]
fn players_who_cannot_plant_are_noticed() {
    let figures = play(TRIO, 0, Some(Sabotage::NoPlanting));
    assert_eq!(broken(&figures), ["Planted the type they wanted"]);
}

#[test]
fn a_killer_on_another_board_is_noticed() {
    let mut visits = round_the_clock();
    visits[0].marbles[0].killer = Some(Object { author: visits[1].name.clone(), ..spike() });
    assert_eq!(broken_by_visits(LARGE, visits.clone()), NONE);
    visits[1].board = board_id(1);
    assert_eq!(broken_by_visits(LARGE, visits), ["With yesterday's killer"]);
}

#[test]
fn four_who_tie_for_first_are_noticed() {
    let tied = |count| (0..count).map(|nth| visit(nth, Temper::Careful, 0, 2_800)).collect();
    assert_eq!(broken_by_visits(LARGE, tied(3)), NONE);
    assert_eq!(broken_by_visits(LARGE, tied(4)), ["Tied for first"]);
}

#[test]
fn one_hour_in_which_blind_drops_catch_up_is_noticed() {
    let day = |late_total| {
        let pair = |nth: u16| {
            let hour = (nth % 24) as u8;
            let blind = visit(0, Temper::Blind, hour, if hour == 23 { late_total } else { 1_000 });
            [blind, visit(1, Temper::Spiteful, hour, 10_000 + u32::from(nth))]
        };
        (0..24 * 25).flat_map(pair).collect()
    };
    assert_eq!(broken_by_visits(LARGE, day(5_000)), NONE);
    assert_eq!(broken_by_visits(LARGE, day(6_000)), ["Nudging over blind"]);
}

#[test]
fn a_top_of_depth_that_is_all_from_the_morning_is_noticed() {
    let broken_by_top = |hours| {
        let visits = round_the_clock();
        let row = |visit: &Visit| Row { name: visit.name.clone(), ..Row::default() };
        let depth = visits.iter().take(hours).map(row).collect();
        broken(&three_days_of(LARGE, &Review { visits, depth, ..Review::default() }))
    };
    assert_eq!(broken_by_top(24), NONE);
    assert_eq!(broken_by_top(12), ["Depth's top, worst six hours", "Depth's top, best six hours"]);
}

#[test]
fn a_top_of_menace_that_is_all_early_plantings_is_noticed() {
    let broken_by_top = |planters| {
        let visits = round_the_clock();
        let row =
            |it: Planting| Row { object: Some(Object { id: it.id, ..spike() }), ..Row::default() };
        let menace = visits.iter().take(planters).filter_map(|it| it.planting).map(row).collect();
        broken(&three_days_of(LARGE, &Review { visits, menace, ..Review::default() }))
    };
    assert_eq!(broken_by_top(24), NONE);
    assert_eq!(broken_by_top(12), ["Menace's top, worst quarter", "Menace's top, best quarter"]);
}

#[test]
fn a_house_that_does_a_small_group_s_killing_is_noticed() {
    let broken_by_house = |kills| {
        let (mut visits, spike) = (round_the_clock(), spike());
        for (nth, visit) in visits.iter_mut().enumerate() {
            visit.marbles[0].killer = Some(Object { house: nth < kills, ..spike.clone() });
        }
        broken_by_visits(Crowd::new(Mix::Weekdays, 5), visits)
    };
    assert_eq!(broken_by_house(6), NONE);
    assert_eq!(broken_by_house(7), ["Deaths that name a member"]);
}

#[test]
fn plantings_that_earn_nothing_and_a_trap_that_does_all_the_killing_are_noticed() {
    let broken_by_kills = |kills: [u64; 4]| {
        let mut board = board(&format!("{} ^^^^.....", "......... ".repeat(12)));
        board.objects.iter_mut().zip(kills).for_each(|(object, kills)| object.kills = kills);
        broken(&three_days_of(LARGE, &Review { boards: vec![board], ..Review::default() }))
    };
    assert_eq!(broken_by_kills([3, 3, 3, 0]), NONE);
    assert_eq!(broken_by_kills([7, 3, 3, 3]), ["Deadliest object"]);
    assert_eq!(broken_by_kills([3, 3, 0, 0]), ["Plantings that earn nothing", "Deadliest object"]);
}

#[test]
fn a_wall_and_a_walkover_are_noticed() {
    assert_eq!(broken_by_picture(LARGE, WALL), ["Blind goals", "Nudged goals", "Walled boards"]);
    assert_eq!(broken_by_picture(LARGE, EMPTY), ["Blind goals", "Nudged goals"]);
    assert_eq!(broken_by_picture(Crowd::new(Mix::Kind, 5), EMPTY), ["Blind goals among helpers"]);
}

#[test]
fn a_board_that_holds_marbles_up_is_noticed() {
    let thicket = format!("......... ......... {}", "O*O*O*O*O *O*O*O*O* ".repeat(10));
    assert!(broken_by_picture(LARGE, &thicket).contains(&"Stuck"));
}

#[test]
fn a_search_that_reaches_the_bottom_is_noticed() {
    let broken_by_marble = |outcome| {
        let mut figures = Figures::new(LARGE);
        figures.count_search(&Marble { killer: None, floor: FLOORS, outcome, total: 0 });
        broken(&figures)
    };
    assert_eq!(broken_by_marble(Outcome::Killed), NONE);
    assert_eq!(broken_by_marble(Outcome::Goal), ["A search reaches the bottom"]);
}

#[test]
fn the_search_finds_a_gap_that_no_lane_hits_every_time() {
    let chart = chart(&format!("{} ^^^^.^^^^ ^^^^.^^^^", "......... ".repeat(12)));
    assert!(chart.searched(0).losses() > 0);
    assert_eq!(chart.searched(1).courses.iter().filter(|it| it.is_home()).count(), 16);
}

#[test]
fn the_pilot_swerves_round_a_spike_that_a_blind_drop_dies_on() {
    let chart = chart(&format!("{} ....^....", "......... ".repeat(8)));
    assert!(!chart.blind().iter().all(Course::is_home));
    for (blind, steered) in chart.blind().iter().zip(chart.steered()) {
        assert!(steered.is_home());
        assert_eq!(steered.inputs.nudges.as_slice().len(), usize::from(!blind.is_home()));
    }
}
