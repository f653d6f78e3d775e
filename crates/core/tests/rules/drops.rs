//! What each object does to a marble, and what it earns.

use grudgeball_core::grudgeball::Direction::{self, Left, Right};
use grudgeball_core::grudgeball::physics::{Event, MAX_TICKS};
use grudgeball_core::grudgeball::{
    Cell, Column, Flight, Inputs, Nudge, Nudges, Outcome, Run, Spin,
};

use crate::board;

/// With this spin a marble that meets nothing stays in its column.
const STRAIGHT: u8 = 8;

fn down(column: u8, nudges: &[(u32, Direction)]) -> Inputs {
    let nudges: Vec<_> = nudges.iter().map(|&(tick, dir)| Nudge { tick, dir }).collect();
    let blind = Inputs::blind(column.try_into().unwrap(), Spin::dealt(STRAIGHT));
    Inputs { nudges: nudges.try_into().unwrap(), ..blind }
}

/// Drops a marble, and compares what it meets, where it ends and the credits with a story.
#[track_caller]
fn check(picture: &str, inputs: Inputs, story: &str) {
    let at = |cell: Cell| format!("{},{}", cell.column(), cell.row());
    let mut flight = Flight::new(board(picture), inputs);
    let mut told = Vec::new();
    while flight.marble().outcome().is_none() {
        told.extend(flight.step().iter().filter_map(|&event| match event {
            Event::Bounced { peg: Some(_), .. } => Some("peg"),
            Event::Bounced { peg: None, .. } => Some("wall"),
            Event::Steered(_) => Some("steered"),
            Event::Kicked(_) => Some("kicked"),
            Event::Wrapped(_) => Some("wrapped"),
            Event::Fired(_) => Some("fired"),
            Event::Collected(_) => Some("coin"),
            Event::Saved { .. } => Some("saved"),
            Event::Nudged(_) => Some("nudged"),
            Event::Caught(_) | Event::Killed { .. } | Event::Ended(_) => None,
        }));
    }
    let end = at(flight.marble().cell());
    let run = flight.finish();
    let credits = run.credits.iter().map(|&(cell, credit)| format!("; {credit:?} {}", at(cell)));
    let credits: String = credits.collect();
    let told = format!("{} {:?} at {end}{credits}", told.join(" "), run.outcome);
    assert_eq!(told.trim_start(), story);
}

#[test]
fn a_spike_kills_on_touch() {
    check("5 ....^....", down(4, &[]), "Killed at 4,5; Kill 4,5");
    check("5 ^^^^.^^^^", down(4, &[]), "Goal at 4,23");
}

#[test]
fn a_crusher_kills_only_while_shut() {
    check("5 XXXXXXXXX", down(2, &[]), "Goal at 2,23");
    check("5 XXXXXXXXX", down(4, &[]), "Killed at 4,5; Kill 4,5");
}

#[test]
fn a_peg_and_a_wall_turn_the_marble() {
    check("5 ....*....", down(4, &[]), "peg Goal at 6,23");
    check("", down(0, &[(0, Left)]), "nudged wall Goal at 1,23");
}

#[test]
fn a_magnet_pulls_what_passes_nearby() {
    check("5 ...U.....", down(4, &[]), "steered Goal at 0,23");
    check("5 .....U...", down(4, &[]), "steered Goal at 8,23");
    check("5 ..U...U..", down(4, &[]), "Goal at 4,23");
}

#[test]
fn a_fan_blows_three_cells_the_way_it_faces() {
    check("5 .>.......", down(4, &[]), "steered Goal at 8,23");
    check("5 .......<.", down(4, &[]), "steered Goal at 0,23");
    check("5 >..<.>..<", down(4, &[]), "Goal at 4,23");
}

#[test]
fn a_bumper_kicks_hard_and_earns_from_where_it_sends_the_marble() {
    check("5 ....O.... 9 ^^^^^^^^^", down(4, &[]), "kicked Killed at 6,9; Kill 6,9; Kill 4,5");
}

#[test]
fn a_magnet_or_fan_shares_a_kill_that_follows_soon() {
    let (fan, magnet, wall) = ("5 ...>.....", "5 ...U.....", "^^^^^^^^^");
    let story = "steered Killed at 5,7; Kill 5,7; Kill 3,5";
    check(&format!("{fan} 7 {wall}"), down(4, &[]), story);
    let story = "steered Killed at 3,7; Kill 3,7; Kill 3,5";
    check(&format!("{magnet} 7 {wall}"), down(4, &[]), story);
    check(&format!("{fan} 15 {wall}"), down(4, &[]), "steered Killed at 7,15; Kill 7,15");
}

#[test]
fn only_the_last_object_to_move_the_marble_shares_the_kill() {
    let story = "steered steered Killed at 5,7; Kill 5,7; Kill 6,6";
    check("5 ...>..... ......<.. ^^^^^^^^^", down(4, &[]), story);
    let story = "steered kicked Killed at 4,6; Kill 4,6; Kill 5,6";
    check("5 ...>..... ^^^^^O^^^", down(4, &[]), story);
}

#[test]
fn a_cushion_takes_one_deadly_touch() {
    check("3 ....=.... 15 ....^....", down(4, &[]), "wrapped saved Goal at 4,23; Save 4,3");
    let story = "wrapped saved Killed at 4,6; Save 4,3; Kill 4,6";
    check("3 ....=.... ....=.... ....^.... ....^....", down(4, &[]), story);
}

#[test]
fn a_booster_carries_the_marble_through_three_rows() {
    let carried = "3 ....V.... ....^.... ....O.... ....^....";
    check(carried, down(4, &[]), "fired saved saved Goal at 4,23; Save 4,3");
    let story = "fired saved saved Killed at 4,7; Save 4,3; Kill 4,7";
    check(&format!("{carried} ....^...."), down(4, &[]), story);
}

#[test]
fn a_booster_spares_the_cushion() {
    let story = "wrapped fired saved saved Goal at 4,23; Save 4,3; Save 4,2";
    check("2 ....=.... ....V.... ....^.... 12 ....^....", down(4, &[]), story);
}

#[test]
fn a_marble_that_gets_home_pays_its_booster_and_no_unused_cushion() {
    check("3 ....=.... ....V....", down(4, &[]), "wrapped fired Goal at 4,23; Save 4,4");
    check("3 ..=...... 5 ..X......", down(2, &[]), "wrapped Goal at 2,23");
}

#[test]
fn three_coins_are_the_most_and_they_earn_only_at_the_goal() {
    let coins = "2 ....$.... ....$.... ....$.... ....$....";
    check(coins, down(4, &[]), "coin coin coin Goal at 4,23; Save 4,2; Save 4,3; Save 4,4");
    let story = "coin coin coin Killed at 4,21; Kill 4,21";
    check(&format!("{coins} 21 ....^...."), down(4, &[]), story);
}

#[test]
fn a_nudge_dodges_a_trap_unless_it_comes_too_late() {
    check("8 ....^....", down(4, &[(70, Left)]), "nudged Goal at 2,23");
    check("8 ....^....", down(4, &[(70, Right)]), "nudged Goal at 7,23");
    check("8 ....^....", down(4, &[(u32::MAX, Left)]), "Killed at 4,8; Kill 4,8");
}

#[test]
fn a_pinned_marble_is_stuck_at_the_tick_limit() {
    let corner = "4 ..<...... *.<......";
    let run = Run::replay(&board(corner), &down(0, &[]));
    assert_eq!((run.outcome, run.depth, run.ticks), (Outcome::Stuck, 5, MAX_TICKS));
}

#[test]
fn every_ending_scores() {
    let score = |picture: &str, column| {
        let layout = board(picture);
        Run::replay(&layout, &down(column, &[])).score(layout.cruelty())
    };
    assert_eq!(score("", 4), 2_800);
    assert_eq!(score("2 ....$....", 4), 2_825);
    // One Menace object makes the cruelty 1.1, and 1,127.5 rounds up.
    assert_eq!(score("2 ....$.... 10 ....^....", 4), 1_128);
    assert_eq!(score("4 ..<...... *.<......", 0), 550);
}

#[test]
fn a_played_flight_replays_from_its_inputs() {
    let layout = board("5 ..*.O.*.. 9 .^.>.=.X.");
    let mut flight = Flight::new(layout.clone(), Inputs::blind(Column::CENTRE, Spin::dealt(3)));
    let mut taken = Vec::new();
    for dir in [Right, Left, Right] {
        for _ in 0..20 {
            flight.step();
        }
        taken.push(flight.nudge(dir));
    }
    assert_eq!(taken, [true, true, false]);
    assert_eq!(Run::replay(&layout, flight.inputs()), flight.finish());
}

#[test]
fn inputs_outside_the_rules_do_not_parse() {
    let nudges = |count| format!("[{}]", vec![r#"{"tick":1,"dir":"left"}"#; count].join(","));
    assert!(serde_json::from_str::<Nudges>(&nudges(2)).is_ok());
    assert!(serde_json::from_str::<Nudges>(&nudges(3)).is_err());
    assert!(serde_json::from_str::<Column>("9").is_err());
    assert!(serde_json::from_str::<Spin>("16").is_err());
    assert!(serde_json::from_str::<Cell>(r#"{"c":0,"r":24}"#).is_err());
    assert!(serde_json::from_str::<Cell>(r#"{"c":-1,"r":0}"#).is_err());
}
