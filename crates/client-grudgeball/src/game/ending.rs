//! The end of a run, as its card tells it.

use grudgeball_core::grudgeball::wire::{Board, Floor, Object, ResultAnswer};
use grudgeball_core::grudgeball::{Cruelty, Outcome, Run};

use super::Level;
use crate::look;

/// How a run ended: by this client's simulation at first, and then by the server's.
#[derive(Clone, PartialEq)]
pub(crate) struct Ending {
    pub(crate) outcome: Outcome,
    pub(crate) floor: u8,
    /// On this floor, and over all of them.
    pub(crate) score: u32,
    pub(crate) total: u32,
    /// Where the server lets the marble fall on to.
    pub(crate) next: Option<Floor>,
    pub(crate) depth: u8,
    pub(crate) coins: u8,
    pub(crate) cruelty: Cruelty,
    pub(crate) killer: Option<Object>,
    /// Whether this run raised the killer's count. Nobody's own marble does.
    pub(crate) counted: bool,
}

impl Ending {
    pub(super) fn of(run: &Run, board: &Board, Level { floor, carried }: Level) -> Self {
        let killer = board.objects.iter().find(|object| Some(object.cell) == run.killer).cloned();
        let Run { outcome, depth, coins, .. } = *run;
        let (score, cruelty) = (run.score(board.cruelty), board.cruelty);
        let total = carried + score;
        Self {
            outcome,
            floor,
            score,
            total,
            next: None,
            depth,
            coins,
            cruelty,
            killer,
            counted: false,
        }
    }

    pub(super) fn confirm(&mut self, answer: ResultAnswer) {
        let ResultAnswer { outcome, score, total, next, depth, coins, killer, .. } = answer;
        let counted = (killer.as_ref().zip(self.killer.as_ref()))
            .is_some_and(|(now, was)| now.id == was.id && now.kills > was.kills);
        let Self { floor, cruelty, .. } = *self;
        *self = Self { outcome, floor, score, total, next, depth, coins, cruelty, killer, counted };
    }

    pub(super) fn spoken(&self) -> String {
        let how = match (&self.killer, self.outcome) {
            (Some(killer), _) => format!("Killed by {}", look::spoken(killer)),
            (None, Outcome::Goal) => "Goal".into(),
            (None, _) => "Stuck".into(),
        };
        match self.floor {
            1 => format!("{how}. Row {}, {} points.", self.depth, self.total),
            floor => {
                format!("{how}. Floor {floor}, row {}, {} points in all.", self.depth, self.total)
            }
        }
    }
}
