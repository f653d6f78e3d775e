//! Everything that holds still, painted once and then copied to each frame.

use grudgeball_client::browser::canvas::Canvas;
use grudgeball_core::grudgeball::{Cell, rules};

use super::brush::{BRASS, Brush, GLASS, GREEN, Point, VIOLET, WHITE, at};
use super::camera::{HEAD, HEIGHT, WALL, WIDTH};
use super::sprites::{Atlas, Sprite};
use super::{COLUMNS, ROWS, Scenery, centre, peg_circle};
use crate::look::Look;

/// A round sprite's radius, as a share of its tile.
pub(super) const DISC_RADIUS: f64 = 0.44;

/// A lower floor's own colour.
#[derive(Clone, Copy)]
pub(super) struct Tint {
    hue: u32,
}

impl Tint {
    /// Floor 2 is blue, and each floor turns far enough round the wheel to look new.
    pub(super) fn of(floor: u8) -> Self {
        Self { hue: (100 + 58 * u32::from(floor)) % 360 }
    }

    pub(super) fn shade(self, lightness_percent: u8) -> String {
        format!("hsl({},55%,{lightness_percent}%)", self.hue)
    }
}

/// Puts a painted backdrop on the board.
pub(super) fn copy(brush: &Brush, backdrop: &Canvas, cell_px: f64) {
    let image = &backdrop.element;
    let [width, height] = [image.width(), image.height()].map(|px| f64::from(px) / cell_px);
    let pen = brush.pen;
    let _ =
        pen.draw_image_with_html_canvas_element_and_dw_and_dh(image, -WALL, -HEAD, width, height);
}

pub(super) fn paint(canvas: &Canvas, atlas: &Atlas, scenery: &Scenery, cell_px: f64) {
    canvas.resize(WIDTH * cell_px, HEIGHT * cell_px);
    let pen = &canvas.pen;
    let _ = pen.set_transform(cell_px, 0.0, 0.0, cell_px, WALL * cell_px, HEAD * cell_px);
    let brush = Brush { pen, atlas, visible: (-HEAD, HEIGHT) };
    brush.reset();
    let tint = (scenery.floor > 1).then(|| Tint::of(scenery.floor));
    field(&brush, tint);
    if tint.is_some() {
        brush.alpha(0.07).text(WHITE, &scenery.floor.to_string(), at(COLUMNS / 2.0, 4.6), 7.0);
    }
    goal(&brush, scenery.floor);
    let (trail_colour, trail_alpha) = if scenery.is_hunt { (VIOLET, 0.6) } else { (GLASS, 0.07) };
    for &(cell, share) in &scenery.heat {
        // Squared, so that only the main streams glow and the rest stays dark.
        brush.alpha(0.8 * share.powi(2)).sprite(Sprite::BrassHaze, centre(cell), 2.0);
    }
    for trail in &scenery.trails {
        brush.alpha(trail_alpha).line(trail_colour, trail, 0.035);
    }
    for object in &scenery.objects {
        let haze = Look::of(object.kind).haze();
        brush.alpha(0.2).sprite(haze, centre(object.cell), 1.5);
    }
    for &gate in &scenery.gates {
        brush.alpha(0.8).sprite(Sprite::Gate, centre(gate), 1.0);
    }
    for &cell in &scenery.pegs {
        peg(&brush, cell);
    }
    frame(&brush, tint);
}

/// The first floor grows redder with depth, and a lower one darker.
fn field(brush: &Brush, tint: Option<Tint>) {
    let [top, bottom] =
        tint.map_or(["#171524".into(), "#220c15".into()], |it| [it.shade(13), it.shade(6)]);
    let shade = brush.pen.create_linear_gradient(0.0, 0.0, 0.0, ROWS);
    let _ = shade.add_color_stop(0.0, &top);
    let _ = shade.add_color_stop(1.0, &bottom);
    brush.alpha(1.0).pen.set_fill_style_canvas_gradient(&shade);
    brush.pen.fill_rect(-WALL, -HEAD, WIDTH, HEIGHT);
    for lane in (1..COLUMNS as u8).step_by(2) {
        brush.alpha(0.016).rect(WHITE, at(lane.into(), -HEAD), 1.0, HEIGHT);
    }
    for row in 1..ROWS as u8 {
        for column in 1..COLUMNS as u8 {
            brush.alpha(0.1).disc(WHITE, at(column.into(), row.into()), 0.025);
        }
    }
}

fn goal(brush: &Brush, floor: u8) {
    let top = ROWS - 1.0;
    let glow = brush.pen.create_linear_gradient(0.0, top - 2.5, 0.0, top);
    let _ = glow.add_color_stop(0.0, "#4fe6a000");
    let _ = glow.add_color_stop(1.0, "#4fe6a040");
    brush.alpha(1.0).pen.set_fill_style_canvas_gradient(&glow);
    brush.pen.fill_rect(0.0, top - 2.5, COLUMNS, 2.5);
    brush.rect("#0b3524", at(0.0, top), COLUMNS, 2.0);
    for row in 0..4_u8 {
        for column in (row % 2..3 * COLUMNS as u8).step_by(2) {
            let corner = at(f64::from(column) / 3.0, top + f64::from(row) / 3.0);
            brush.alpha(0.7 - 0.2 * f64::from(row)).rect(GREEN, corner, 1.0 / 3.0, 1.0 / 3.0);
        }
    }
    let words = match floor {
        1 => "G O A L".into(),
        rules::FLOORS => "THE BOTTOM".into(),
        _ => format!("TO FLOOR {}", floor + 1),
    };
    brush.alpha(1.0).text(WHITE, &words, at(COLUMNS / 2.0, top + 0.58), 0.62);
}

fn peg(brush: &Brush, cell: Cell) {
    let (middle, radius) = peg_circle(cell);
    brush.alpha(0.45).disc("#000", middle.plus(0.03, 0.07), radius * 1.08);
    brush.alpha(1.0).sprite(Sprite::Peg, middle, radius / DISC_RADIUS);
}

fn frame(brush: &Brush, tint: Option<Tint>) {
    let [wall, shine] =
        tint.map_or(["#76541e".into(), BRASS.into()], |it| [it.shade(30), it.shade(62)]);
    let rivet = |point: Point| brush.disc("#3a2708", point, 0.04);
    brush.alpha(1.0).rect("#0d0b11", at(0.0, -HEAD), COLUMNS, HEAD - 0.25);
    brush.rect("#8a6425", at(0.0, -0.33), COLUMNS, 0.1);
    for (left, edge) in [(-WALL, -0.04), (COLUMNS, COLUMNS)] {
        brush.rect(&wall, at(left, -HEAD), WALL, HEIGHT);
        brush.rect(&shine, at(edge, -HEAD), 0.04, HEIGHT);
        for row in 0..=ROWS as u8 {
            rivet(at(left + WALL / 2.0, row.into()));
        }
    }
}
