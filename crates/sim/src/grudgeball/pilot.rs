//! Well-chosen nudges: those of a player who sees a death coming and swerves.

use grudgeball_core::grudgeball::{Direction, Flight, Inputs, Layout, Outcome, Run};

/// How far ahead a player can read the marble's course: half a second.
const FORESIGHT_TICKS: u16 = 30;
/// How long before a death a player may nudge. They cannot time it any finer.
const LEADS_TICKS: [u16; 2] = [FORESIGHT_TICKS, FORESIGHT_TICKS / 2];

/// A drop, and what came of it.
#[derive(Clone)]
pub(super) struct Course {
    pub(super) inputs: Inputs,
    pub(super) run: Run,
}

impl Course {
    pub(super) fn new(layout: &Layout, inputs: Inputs) -> Self {
        Self { run: Run::replay(layout, &inputs), inputs }
    }

    pub(super) fn is_home(&self) -> bool {
        self.run.outcome == Outcome::Goal
    }
}

/// Flies a drop, nudging whenever it is about to die, in the way that looks safest from there.
pub(super) fn steer(layout: &Layout, blind: &Course, nudges: usize) -> Course {
    let mut flight = Flight::new(layout.clone(), blind.inputs.clone()).with_nudges(nudges);
    let mut run = blind.run.clone();
    while flight.nudges_left() > 0 && run.outcome == Outcome::Killed {
        let death = run.ticks;
        let mut swerves = Vec::new();
        for lead in LEADS_TICKS {
            fly_until(&mut flight, death.saturating_sub(lead));
            for direction in [Direction::Left, Direction::Right] {
                let mut swerve = flight.clone();
                swerve.nudge(direction);
                swerves.push(swerve);
            }
        }
        // Of equals this takes the last, which keeps the nudge in hand for longest.
        let Some(best) = swerves.into_iter().max_by_key(|it| lasts(it, death + FORESIGHT_TICKS))
        else {
            break;
        };
        (run, flight) = (best.clone().finish(), best);
    }
    Course { inputs: flight.inputs().clone(), run }
}

/// The tick of its death, if that comes by `horizon`.
fn lasts(flight: &Flight, horizon: u16) -> u16 {
    let mut flight = flight.clone();
    fly_until(&mut flight, horizon);
    match flight.marble().outcome() {
        Some(Outcome::Killed) => flight.marble().tick(),
        _ => u16::MAX,
    }
}

fn fly_until(flight: &mut Flight, tick: u16) {
    while flight.marble().tick() < tick && flight.marble().outcome().is_none() {
        flight.step();
    }
}
