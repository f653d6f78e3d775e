//! What is drawn over the board to guide the player.

use grudgeball_client::number::Within;
use grudgeball_core::grudgeball::Cell;
use grudgeball_core::grudgeball::wire::Object;
use js_sys::Math::sin;

use super::brush::{BRASS, Brush, GLASS, NIGHT, Point, RED, WHITE, at};
use super::camera::{HEAD, HEIGHT, WALL};
use super::sprites::Sprite;
use super::{COLUMNS, Moment, centre};
use crate::wall_clock::WallClock;

const MOST_WANTED: usize = 3;
const STONE: &str = "#b9b2c6";

/// The lanes to choose from, and the way down from the chosen one.
pub(super) fn chute(brush: &Brush, marble: Point, clock_s: f64) {
    for lane in 0..COLUMNS as u8 {
        let middle = at(f64::from(lane) + 0.5, marble.y);
        brush.alpha(0.45 * middle.distance(marble).min(1.0)).ring(BRASS, middle, 0.2, 0.035);
    }
    for step in 0..8_u8 {
        let corner = at(marble.x - 0.5, -0.23 + f64::from(step) * 0.45);
        brush.alpha(0.1 - f64::from(step) * 0.012).rect(WHITE, corner, 1.0, 0.45);
    }
    for step in 0..3_u8 {
        let along = (f64::from(step) + (clock_s * 1.6).fract()) / 3.0;
        let tip = marble.plus(0.0, 0.55 + along * 1.3);
        let chevron = [tip.plus(-0.16, -0.14), tip, tip.plus(0.16, -0.14)];
        brush.alpha((1.0 - along) * (along * 6.0).min(1.0)).line(WHITE, &chevron, 0.06);
    }
    for side in [-1.0, 1.0] {
        let claw =
            [at(marble.x, -0.28), marble.plus(side * 0.33, -0.3), marble.plus(side * 0.3, 0.05)];
        brush.alpha(1.0).line(BRASS, &claw, 0.08);
    }
    brush.rect(BRASS, at(marble.x - 0.26, -0.42), 0.52, 0.26);
}

pub(super) fn lit_cells(brush: &Brush, moment: &Moment, clock_s: f64) {
    let pen = brush.pen;
    pen.begin_path();
    for middle in moment.lit.iter().map(|&cell| centre(cell)).filter(|&it| brush.sees(it, 0.5)) {
        pen.rect(middle.x - 0.42, middle.y - 0.42, 0.84, 0.84);
    }
    let pulse = 0.5 + 0.5 * sin(clock_s * 3.0);
    let strength = if moment.selected.is_some() { 0.6 } else { 1.0 };
    pen.set_stroke_style_str(moment.lit_colour);
    pen.set_line_width(0.035);
    brush.alpha((0.4 + 0.25 * pulse) * strength).pen.stroke();
}

/// The way that a finished run took, so that the next can take a better one.
pub(super) fn route(brush: &Brush, points: &[Point]) {
    brush.alpha(0.14).line(GLASS, points, 0.24);
    brush.alpha(0.75).line(GLASS, points, 0.06);
}

pub(super) fn selection(brush: &Brush, cell: Cell, clock_s: f64) {
    brush.alpha(1.0).brackets(WHITE, centre(cell), 0.55 + 0.03 * sin(clock_s * 5.0));
}

/// Body counts on the deadliest objects, which say without words that traps keep score.
pub(super) fn most_wanted(brush: &Brush, objects: &[Object], selected: Option<Cell>) {
    let mut rest: Vec<&Object> = objects.iter().filter(|object| object.kills > 0).collect();
    for _ in 0..MOST_WANTED {
        let Some(worst) = (0..rest.len()).max_by_key(|&i| rest[i].kills) else { return };
        let object = rest.swap_remove(worst);
        if Some(object.cell) == selected {
            continue;
        }
        let count = object.kills.to_string();
        let half = 0.12 + 0.1 * count.len() as f64;
        let middle = centre(object.cell).plus(0.0, 0.56);
        let middle = at(middle.x.within(half + 0.1, COLUMNS - half - 0.1), middle.y);
        let ends = [middle.plus(0.06 - half, 0.0), middle.plus(half - 0.06, 0.0)];
        brush.alpha(1.0).line(RED, &ends, 0.46);
        brush.line(NIGHT, &ends, 0.4);
        brush.sprite(Sprite::Skull, middle.plus(0.1 - half, 0.0), 0.3);
        brush.text(WHITE, &count, middle.plus(0.16, 0.01), 0.29);
    }
}

/// A headstone or two at the foot of each trap that has killed a player today.
pub(super) fn graves(brush: &Brush, cells: &[Cell]) {
    for (index, &cell) in cells.iter().enumerate() {
        let earlier = cells[..index].iter().filter(|&&it| it == cell).count();
        let Some(&side) = [-0.4, 0.4].get(earlier) else { continue };
        let top = centre(cell).plus(side, 0.18);
        brush.alpha(1.0).disc(STONE, top, 0.11);
        brush.rect(STONE, top.plus(-0.11, 0.0), 0.22, 0.22);
        brush.rect(NIGHT, top.plus(-0.015, -0.04), 0.03, 0.19);
        brush.rect(NIGHT, top.plus(-0.06, 0.01), 0.12, 0.03);
    }
}

pub(super) fn own(brush: &Brush, cells: &[Cell], selected: Option<Cell>) {
    for &cell in cells.iter().filter(|&&cell| Some(cell) != selected) {
        brush.alpha(0.7).ring(BRASS, centre(cell), 0.46, 0.04);
        brush.alpha(0.9).text(BRASS, "yours", centre(cell).plus(0.0, -0.45), 0.26);
    }
}

/// When each waiting object goes live.
pub(super) fn hours(brush: &Brush, waiting: &[Object], clock: WallClock) {
    for object in waiting {
        let under = centre(object.cell).plus(0.0, 0.58);
        brush.alpha(1.0).text(BRASS, &clock.at(object.release_hour), under, 0.3);
    }
}

/// A scroll bar on the right wall, when the board is taller than the screen.
pub(super) fn depth_gauge(brush: &Brush) {
    let (top, bottom) = brush.visible;
    let share = (bottom - top) / HEIGHT;
    if share < 0.99 {
        let start = top + (top + HEAD) * share;
        let x = COLUMNS + WALL * 0.55;
        let bar = [at(x, start + 0.1), at(x, start + (bottom - top) * share - 0.1)];
        brush.alpha(0.9).line("#ffe9b5", &bar, WALL * 0.6);
    }
}
