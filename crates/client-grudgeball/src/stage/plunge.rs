//! The way down to the next floor: the goal swings open, and the camera follows the marble through
//! a shaft. The new floor is on the stage from the start, and the old one is drawn above it.

use grudgeball_client::browser::canvas::Canvas;
use grudgeball_client::number::Within;
use grudgeball_core::grudgeball::rules;

use super::backdrop::{self, Tint};
use super::brush::{BRASS, Brush, NIGHT, Point, RED, WHITE, at, sin_cos};
use super::camera::{FOOT, HEAD, HEIGHT, WALL, WIDTH};
use super::{COLUMNS, Moment, ROWS, Scenery, Sprite, Stage};
use crate::sound::{Sound, play};

pub(crate) const PLUNGE_S: f64 = 1.9;
/// The length of the shaft, and how far above the new floor the old one is, in cells.
const SHAFT: f64 = 26.0;
const RISE: f64 = HEIGHT + SHAFT;
/// Shares of the whole time: until the doors are open, and from when the camera stands back.
const OPENED: f64 = 0.26;
const ARRIVING: f64 = 0.68;
/// A return to a waiting marble starts this far through, where no floor is in sight above.
const MIDWAY: f64 = 0.52;
/// How far down the screen the falling marble is.
const FALLING_ANCHOR: f64 = 0.58;

pub(super) struct Plunge {
    floor: u8,
    above: Option<Above>,
    /// Where the marble lay, and the camera's top and zoom then.
    from: Point,
    from_top: f64,
    from_zoom: f64,
    /// From 0 to 1.
    progress: f64,
    pub(super) marble: Point,
}

/// The floor that is being left.
struct Above {
    scenery: Scenery,
    backdrop: Canvas,
    cell_px: f64,
}

/// From 0 to 1 as `progress` goes from `start` to `end`, gently at both.
fn eased(progress: f64, start: f64, end: f64) -> f64 {
    let share = ((progress - start) / (end - start)).within(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn between(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

impl Stage {
    /// `from` is where the marble lies on the floor that is shown. A player who wants less motion
    /// gets only the sound.
    pub(crate) fn cue_plunge(&mut self, floor: u8, from: Option<Point>) {
        if self.calm {
            return play(Sound::Arrival { floor });
        }
        let above = from.and_then(|_| {
            Some(Above {
                backdrop: std::mem::replace(&mut self.backdrop, Canvas::offscreen()?),
                scenery: std::mem::take(&mut self.scenery),
                cell_px: std::mem::take(&mut self.backdrop_px),
            })
        });
        let from = from.unwrap_or(at(COLUMNS / 2.0, ROWS)).plus(0.0, -RISE);
        let camera = &self.viewport.camera;
        let (from_top, from_zoom) = (camera.visible().0 - RISE, camera.zoom);
        let progress = if above.is_some() { 0.0 } else { MIDWAY };
        if above.is_some() {
            self.particles.raise(RISE);
            self.particles.sparks(BRASS, at(COLUMNS / 2.0, from.y), 40, 9.0);
            self.jar(0.7);
            play(Sound::Trapdoor);
        }
        self.plunge =
            Some(Plunge { floor, above, from, from_top, from_zoom, progress, marble: from });
    }

    /// Takes the camera and the marble from whoever else has moved them.
    pub(super) fn advance_plunge(&mut self, elapsed_s: f64, moment: &Moment) {
        let Some(plunge) = &mut self.plunge else { return };
        let is_overtaken = self.calm || moment.tick.is_some_and(|tick| tick > 0.0);
        let Some(to) = moment.marble.map(|pose| pose.centre).filter(|_| !is_overtaken) else {
            return self.plunge = None;
        };
        plunge.progress += elapsed_s / PLUNGE_S;
        let Plunge { floor, from, from_top, from_zoom, progress, .. } = *plunge;
        plunge.marble = from.toward(to, eased(progress, OPENED / 2.0, 1.0));

        let camera = &mut self.viewport.camera;
        let arriving = eased(progress, ARRIVING, 1.0);
        camera.zoom = from_zoom * (1.0 - arriving);
        let falling = FALLING_ANCHOR * camera.rows_in_view();
        let above_marble = between(from.y - from_top, falling, eased(progress, 0.0, OPENED * 1.5));
        camera.top = plunge.marble.y - between(above_marble, to.y - camera.highest_top(), arriving);
        if progress >= 1.0 {
            self.plunge = None;
            self.marble.squash = 1.0;
            self.particles.flash(Sprite::BrassHaze, to, 6.0);
            self.particles.ring(BRASS, to, 4.0);
            self.particles.sparks(BRASS, to, 20 + 3 * u32::from(floor), 7.0);
            self.jar(0.65);
            play(Sound::Arrival { floor });
        }
    }

    /// All that lies above the new floor.
    pub(super) fn draw_plunge(&self, brush: &Brush, plunge: &Plunge) {
        shaft(brush, plunge.floor);
        if let Some(above) = &plunge.above {
            let (top, bottom) = brush.visible;
            let raised = Brush { visible: (top + RISE, bottom + RISE), ..*brush };
            brush.pen.save();
            let _ = brush.pen.translate(0.0, -RISE);
            backdrop::copy(raised.alpha(1.0), &above.backdrop, above.cell_px);
            self.draw_objects(&raised, &above.scenery, &Moment::default());
            doors(&raised, above, eased(plunge.progress, 0.0, OPENED));
            brush.pen.restore();
        }
        // The number stays with the camera, or it would pass too fast to read.
        let (top, bottom) = brush.visible;
        let middle = at(COLUMNS / 2.0, between(top, bottom, 0.3));
        let presence = eased(plunge.progress, 0.3, 0.45) - eased(plunge.progress, 0.8, 0.95);
        brush.alpha(presence).text(BRASS, "F L O O R", middle.plus(0.0, -1.9), 0.7);
        brush.text(WHITE, &plunge.floor.to_string(), middle, 2.4 + plunge.progress);
        if let Some(words) = warning(plunge.floor) {
            brush.text(RED, words, middle.plus(0.0, 1.9), 0.6);
        }
    }
}

/// What is harder on a floor than on the one above.
fn warning(floor: u8) -> Option<&'static str> {
    match rules::nudges(floor) {
        _ if floor == rules::FLOORS => Some("THE LAST"),
        nudges if nudges == rules::nudges(floor - 1) => None,
        0 => Some("NO MORE NUDGES"),
        _ => Some("ONLY ONE NUDGE"),
    }
}

fn shaft(brush: &Brush, floor: u8) {
    let (top, tint) = (-HEAD - SHAFT, Tint::of(floor));
    let shade = brush.pen.create_linear_gradient(0.0, top, 0.0, -HEAD);
    let _ = shade.add_color_stop(0.0, NIGHT);
    let _ = shade.add_color_stop(0.8, &tint.shade(22));
    let _ = shade.add_color_stop(1.0, NIGHT);
    brush.alpha(1.0).pen.set_fill_style_canvas_gradient(&shade);
    brush.pen.fill_rect(-WALL, top, WIDTH, SHAFT);
    let steel = tint.shade(55);
    for step in 0..SHAFT as u8 / 2 {
        let y = top + 2.0 * f64::from(step);
        for (wall, inward) in [(0.0, 1.0), (COLUMNS, -1.0)] {
            let truss = [at(wall, y), at(wall + inward * 0.8, y + 1.0), at(wall, y + 2.0)];
            brush.alpha(0.5).line(&steel, &truss, 0.1);
        }
        // Streaks in lanes that look random.
        let x = 1.3 + f64::from(step * 5 % 13) * 0.53;
        brush.alpha(0.22).line(WHITE, &[at(x, y), at(x, y + 3.0)], 0.03);
    }
    for left in [-WALL, COLUMNS] {
        brush.alpha(1.0).rect(&tint.shade(30), at(left, top), WALL, SHAFT);
    }
}

/// The two halves of the goal, hinged at the walls.
fn doors(brush: &Brush, above: &Above, openness: f64) {
    let (top, width, height) = (ROWS - 1.0, COLUMNS / 2.0, 1.0 + FOOT);
    brush.alpha(1.0).rect(NIGHT, at(0.0, top), COLUMNS, height + 0.1);
    let (sin, cos) = sin_cos(1.5 * openness);
    let (pen, px) = (brush.pen, above.cell_px);
    for (hinge, left, turn) in [(0.0, 0.0, sin), (COLUMNS, width, -sin)] {
        pen.save();
        let _ = pen.transform(cos, turn, -turn, cos, hinge, top + height);
        let _ = pen.draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
            &above.backdrop.element,
            (WALL + left) * px,
            (HEAD + top) * px,
            width * px,
            height * px,
            left - hinge,
            -height,
            width,
            height,
        );
        pen.restore();
    }
}
