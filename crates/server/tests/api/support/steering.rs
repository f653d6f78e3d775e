use grudgeball_core::grudgeball::wire::{Board, DropAnswer};
use grudgeball_core::grudgeball::{Column, Direction, Inputs, Layout, Nudge, Run, Spin};
use serde_json::{Value, json};

use super::player::FALL_MS;
use super::{Player, Reply};

impl Player {
    /// Spends a marble on an object of today's first board.
    pub(crate) async fn die_on(&self, name: &str) {
        let (me, trap) = (self.me().await, self.app.object(name).await);
        let request = json!({ "runId": format!("{}_{}", me.day, me.marbles_left) });
        self.steer(&self.app.board().await, request, |it| it.killer == Some(trap.cell)).await.ok();
    }

    /// Opens a run on `board` with the fields of `request`, and nudges it to a wanted end.
    pub(crate) async fn steer(
        &self,
        board: &Board,
        request: Value,
        is_wanted: impl Fn(&Run) -> bool,
    ) -> Reply {
        self.post("/api/drop-result", self.aim(board, request, is_wanted).await).await
    }

    /// The same, but gives the result that is yet to be sent.
    pub(crate) async fn aim(
        &self,
        board: &Board,
        mut request: Value,
        is_wanted: impl Fn(&Run) -> bool,
    ) -> Value {
        let layout = board.layout();
        let chances = |column| {
            let blind = Spin::all().map(|spin| Run::replay(&layout, &Inputs::blind(column, spin)));
            blind.filter(&is_wanted).count()
        };
        let aim_col = Column::all().max_by_key(|&column| chances(column)).unwrap();
        request["aimCol"] = json!(aim_col);
        let opened: DropAnswer = self.post("/api/drop", request).await.parse();
        assert_eq!(opened.board, board.id);

        let start = Inputs::blind(aim_col, opened.spin);
        let nudges = search(&layout, &start, opened.nudges, &is_wanted).unwrap();
        self.app.clock.advance(FALL_MS);
        json!({ "runId": opened.run_id, "nudges": nudges })
    }
}

fn search(
    layout: &Layout,
    start: &Inputs,
    allowed: usize,
    is_wanted: impl Fn(&Run) -> bool,
) -> Option<Vec<Nudge>> {
    let nudges = || {
        let ticks = (0..360).step_by(5);
        ticks.flat_map(|tick| [Direction::Left, Direction::Right].map(|dir| Nudge { tick, dir }))
    };
    let pairs = nudges().flat_map(|first| nudges().map(move |second| vec![first, second]));
    let plans = [Vec::new()].into_iter().chain(nudges().map(|only| vec![only])).chain(pairs);
    plans.take_while(|plan| plan.len() <= allowed).find(|plan| {
        let inputs = Inputs { nudges: plan.clone().try_into().unwrap(), ..start.clone() };
        is_wanted(&Run::replay(layout, &inputs))
    })
}
