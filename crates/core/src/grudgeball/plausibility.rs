//! The gates that hold what a client says it saw against what the server replayed.

use serde::{Deserialize, Serialize};

use super::rules::{GOAL_ROW, MAX_COINS};
use super::run::POINT_SCALE;
use super::{Layout, Outcome, Point, Run, Touch};

/// No marble falls this fast, so a quicker result was not watched.
const MIN_MS_FOR_ROW: i64 = 45;
/// The furthest that a path can go between two points, with room to spare.
const MAX_STEP: i32 = 3 * POINT_SCALE;
/// A marble can dip into a row and bounce out again between two points.
const MAX_UNSEEN_ROWS: i64 = 2;

/// What a client saw. Only the fields that are there are judged.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub struct Claim {
    /// The deepest row reached.
    pub depth: Option<i64>,
    pub coins: Option<i64>,
    /// Whether the marble got home.
    pub reached_goal: Option<bool>,
    /// At most 64 points. Tied to `rulesVersion`.
    pub polyline: Option<Vec<Point>>,
    /// At most 32 meetings with objects. Tied to `rulesVersion`.
    pub events: Option<Vec<Touch>>,
}

impl Claim {
    pub const MAX_POINTS: usize = 64;
    pub const MAX_EVENTS: usize = 32;

    /// Whether it keeps to those limits.
    pub fn is_within_limits(&self) -> bool {
        self.points().len() <= Self::MAX_POINTS && self.touches().len() <= Self::MAX_EVENTS
    }

    fn points(&self) -> &[Point] {
        self.polyline.as_deref().unwrap_or_default()
    }

    fn touches(&self) -> &[Touch] {
        self.events.as_deref().unwrap_or_default()
    }

    fn jumps(&self) -> bool {
        let far = |from: i16, to: i16| (i32::from(from) - i32::from(to)).abs() > MAX_STEP;
        self.points().array_windows().any(|[a, b]| far(a.0, b.0) || far(a.1, b.1))
    }

    fn depth_is_off_path(&self) -> bool {
        let lowest = self.points().iter().map(|point| i64::from(point.1)).max();
        self.depth.zip(lowest).is_some_and(|(depth, lowest)| {
            let seen = lowest / i64::from(POINT_SCALE);
            !(seen..=(seen + MAX_UNSEEN_ROWS).min(GOAL_ROW.into())).contains(&depth)
        })
    }

    fn differs_from(&self, run: &Run) -> bool {
        self.depth.is_some_and(|depth| depth != i64::from(run.depth))
            || self.coins.is_some_and(|coins| coins != i64::from(run.coins))
            || self.reached_goal.is_some_and(|goal| goal != (run.outcome == Outcome::Goal))
            || !(self.points().is_empty() || self.points() == run.polyline)
            || !(self.touches().is_empty() || self.touches() == run.touches)
    }
}

/// What an honest client says of a run.
impl From<&Run> for Claim {
    fn from(run: &Run) -> Self {
        Self {
            depth: Some(run.depth.into()),
            coins: Some(run.coins.into()),
            reached_goal: Some(run.outcome == Outcome::Goal),
            polyline: Some(run.polyline.clone()),
            events: Some(run.touches.clone()),
        }
    }
}

/// A gate that a run failed. The message is for moderators.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what it means")]
pub enum Suspicion {
    #[error("The result came sooner than a marble can fall.")]
    TooFast,
    #[error("It claims more coins than a run can hold.")]
    TooManyCoins,
    #[error("Its path jumps.")]
    PathJumps,
    #[error("It claims to have met objects that are not there.")]
    PhantomObjects,
    #[error("Its depth does not match its path.")]
    DepthOffPath,
    #[error("It does not match the server's replay.")]
    DiffersFromReplay,
    #[error("It fell on from a run that is on this list.")]
    AfterShadowed,
}

/// The gates that a run fails. `elapsed_ms` is the time between its two calls, if that is known
/// for certain.
pub fn judge(layout: &Layout, run: &Run, claim: &Claim, elapsed_ms: Option<i64>) -> Vec<Suspicion> {
    let is_phantom =
        |touch: &Touch| layout.piece(touch.cell).is_none_or(|piece| piece.kind() != touch.kind);
    let least_ms = i64::from(run.depth) * MIN_MS_FOR_ROW;
    let gates = [
        (Suspicion::TooFast, elapsed_ms.is_some_and(|elapsed_ms| elapsed_ms < least_ms)),
        (Suspicion::TooManyCoins, claim.coins > Some(MAX_COINS.into())),
        (Suspicion::PathJumps, claim.jumps()),
        (Suspicion::PhantomObjects, claim.touches().iter().any(is_phantom)),
        (Suspicion::DepthOffPath, claim.depth_is_off_path()),
        (Suspicion::DiffersFromReplay, claim.differs_from(run)),
    ];
    gates.into_iter().filter_map(|(suspicion, failed)| failed.then_some(suspicion)).collect()
}
