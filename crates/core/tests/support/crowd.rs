//! Players who plant and nudge at random, the same way on every target.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::{BoardId, Cell, Direction, Inputs, Kind, Nudge, Piece, Queue};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// How many cells a player tries before giving up.
const PATIENCE: usize = 20;

pub(crate) struct Crowd(Pcg32);

impl Crowd {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    /// A day's queue after so many players have each tried to plant.
    pub(crate) fn fill(&mut self, day: Day, players: u32) -> Queue {
        let mut queue = Queue::open(BoardId::first(day));
        for _ in 0..players {
            let kind = Kind::all().nth(self.below(Kind::all().len() as u32) as usize).unwrap();
            let piece = Piece::new(kind, self.below(2) as u8).unwrap_or(kind.into());
            for _ in 0..PATIENCE {
                let cell = Cell::nearest(self.below(9) as i32, self.below(24) as i32);
                if queue.plant(cell, piece).is_ok() {
                    break;
                }
            }
        }
        queue
    }

    /// The 144 starts, each with up to two nudges in its first five seconds.
    pub(crate) fn drops(&mut self) -> impl Iterator<Item = Inputs> {
        Inputs::all_blind().map(|inputs| {
            let nudges: Vec<_> = (0..self.below(3)).map(|_| self.nudge()).collect();
            Inputs { nudges: nudges.try_into().unwrap(), ..inputs }
        })
    }

    fn nudge(&mut self) -> Nudge {
        let dir = if self.below(2) == 0 { Direction::Left } else { Direction::Right };
        Nudge { tick: self.below(300), dir }
    }
}
