//! Draws the game on the stage.

use std::sync::Arc;

use grudgeball_core::grudgeball::Cell;

use crate::game::{Game, LAST_HOUR, Mode, Progress, Scene};
use crate::look::Look;
use crate::stage::{Moment, Pose, Scenery, Stage, centre, path};

pub(super) struct Painter {
    pub(super) stage: Stage,
    scene: Option<Scene>,
}

impl Painter {
    pub(super) fn new(stage: Stage) -> Self {
        Self { stage, scene: None }
    }

    pub(super) fn paint(&mut self, game: &Game, elapsed_s: f64) {
        // The curtain hides the stage, and painting an empty board would hold up the real one.
        let Some(scene) = game.scene().filter(|_| !matches!(game.mode, Mode::Loading)) else {
            return;
        };
        if !self.scene.as_ref().is_some_and(|shown| is_same(shown, &scene)) {
            let scenery = match &scene {
                Scene::Board { board, floor } => Scenery::new(board, *floor)
                    .with_waiting(&game.faint_objects(), game.todays_clock()),
                Scene::Tomorrow { placement, with_heat, prey: None } => {
                    Scenery::tomorrow(placement, *with_heat)
                }
                Scene::Tomorrow { placement, prey: Some(prey), .. } => {
                    Scenery::tomorrow(placement, false)
                        .with_prey(&prey.paths, |it| prey.percent(it))
                }
            };
            self.stage.show(scenery.with_own(game.own_cells()));
            self.scene = Some(scene);
        }
        let mut moment = moment(game);
        moment.selected = game.inspected.or(moment.selected);
        moment.overview |= game.is_overview;
        moment.graves = game.graves().iter().map(|grave| grave.cell).collect();
        moment.ghost = game.ghost().zip(moment.tick).map(|(ghost, tick)| ghost.position(tick));
        self.stage.frame(elapsed_s, &moment);
    }
}

/// A board that is shared is copied before it is changed, so its address tells.
fn is_same(old: &Scene, new: &Scene) -> bool {
    match (old, new) {
        (Scene::Board { board: old, .. }, Scene::Board { board: new, .. }) => Arc::ptr_eq(old, new),
        (
            Scene::Tomorrow { placement: old, with_heat: had_heat, prey: old_prey },
            Scene::Tomorrow { placement: new, with_heat, prey },
        ) => {
            let address = |prey: &Option<_>| prey.as_ref().map(Arc::as_ptr);
            Arc::ptr_eq(old, new) && had_heat == with_heat && address(old_prey) == address(prey)
        }
        _ => false,
    }
}

fn moment(game: &Game) -> Moment {
    match &game.mode {
        Mode::Loading => Moment::default(),
        Mode::Aiming | Mode::Descending(_) | Mode::Releasing(..) | Mode::Practising(_) => {
            let centre = centre(Cell::nearest(game.aim.get().into(), 0));
            let marble = Some(Pose { centre, ..Pose::default() });
            let route = game.ghost().map(|ghost| ghost.way.clone()).unwrap_or_default();
            Moment { marble, route, aiming: true, ..Moment::default() }
        }
        Mode::Playing(play) => match play.progress {
            Progress::Ended(_) => {
                Moment { route: path(&play.roll.fate().polyline), ..play.roll.moment(false) }
            }
            _ => play.roll.moment(true),
        },
        Mode::Planting(draft) => Moment {
            lit: game.lit_cells(),
            lit_colour: Look::of(draft.kind).colour(),
            draft: game.chosen_spot().map(|cell| (draft.kind, cell, draft.rot() == 1)),
            selected: draft.cursor,
            ..Moment::default()
        },
        Mode::Done { shows_tomorrow } => {
            let stake = game.stake().filter(|_| *shows_tomorrow);
            Moment { selected: stake.map(|object| object.cell), ..Moment::default() }
        }
        Mode::TimeLapse(lapse) => {
            let uncounted = lapse.shown.active_hour < LAST_HOUR;
            Moment { overview: true, uncounted, ..Moment::default() }
        }
    }
}
