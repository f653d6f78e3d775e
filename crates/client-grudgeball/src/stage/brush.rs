//! Drawing in board units, where a cell is 1 wide and the origin is the board's top left corner.

use std::f64::consts::TAU;

use grudgeball_client::number::Within;
use web_sys::CanvasRenderingContext2d;

use super::sprites::{Atlas, Sprite};

pub(crate) const RED: &str = "#ff5461";
pub(crate) const GREEN: &str = "#4fe6a0";
pub(crate) const BRASS: &str = "#e9b955";
pub(crate) const WHITE: &str = "#f6f9ff";
pub(crate) const GLASS: &str = "#8cc8ff";
pub(crate) const VIOLET: &str = "#c58cff";
pub(crate) const NIGHT: &str = "#0a090d";

/// Browsers round small font sizes, so text is set this many times too large and scaled down.
const TEXT_SCALE: f64 = 40.0;
const FONT: &str = "800 40px Inter, system-ui, sans-serif";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

pub(crate) const fn at(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(crate) fn plus(self, x: f64, y: f64) -> Self {
        at(self.x + x, self.y + y)
    }

    pub(crate) fn toward(self, other: Self, share: f64) -> Self {
        self.plus((other.x - self.x) * share, (other.y - self.y) * share)
    }

    pub(crate) fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

pub(super) struct Brush<'a> {
    pub(super) pen: &'a CanvasRenderingContext2d,
    pub(super) atlas: &'a Atlas,
    /// The first and last board `y` on screen.
    pub(super) visible: (f64, f64),
}

impl Brush<'_> {
    /// Whether anything within `reach` of `point` is on screen.
    pub(super) fn sees(&self, point: Point, reach: f64) -> bool {
        point.y + reach > self.visible.0 && point.y - reach < self.visible.1
    }

    /// Sets the opacity of what is drawn next.
    pub(super) fn alpha(&self, alpha: f64) -> &Self {
        self.pen.set_global_alpha(alpha.within(0.0, 1.0));
        self
    }

    pub(super) fn sprite(&self, sprite: Sprite, centre: Point, size: f64) {
        let (left, top, side) = self.atlas.tile(sprite);
        let corner = centre.plus(-size / 2.0, -size / 2.0);
        let sheet = &self.atlas.sheet.element;
        let _ =
            self.pen.draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
                sheet, left, top, side, side, corner.x, corner.y, size, size,
            );
    }

    /// A sprite scaled along each axis and then turned. A negative scale mirrors it.
    pub(super) fn posed(&self, sprite: Sprite, centre: Point, scale: (f64, f64), angle: f64) {
        self.pen.save();
        let (sin, cos) = sin_cos(angle);
        let (x, y) = scale;
        let _ = self.pen.transform(cos * x, sin * x, -sin * y, cos * y, centre.x, centre.y);
        self.sprite(sprite, Point::default(), 1.0);
        self.pen.restore();
    }

    pub(super) fn rect(&self, colour: &str, corner: Point, width: f64, height: f64) {
        self.pen.set_fill_style_str(colour);
        self.pen.fill_rect(corner.x, corner.y, width, height);
    }

    pub(super) fn disc(&self, colour: &str, centre: Point, radius: f64) {
        self.pen.begin_path();
        let _ = self.pen.arc(centre.x, centre.y, radius.max(0.0), 0.0, TAU);
        self.pen.set_fill_style_str(colour);
        self.pen.fill();
    }

    pub(super) fn ring(&self, colour: &str, centre: Point, radius: f64, width: f64) {
        self.pen.begin_path();
        let _ = self.pen.arc(centre.x, centre.y, radius.max(0.0), 0.0, TAU);
        self.stroke(colour, width);
    }

    pub(super) fn line(&self, colour: &str, points: &[Point], width: f64) {
        self.pen.begin_path();
        for point in points {
            self.pen.line_to(point.x, point.y);
        }
        self.stroke(colour, width);
    }

    /// Four corners around a cell.
    pub(super) fn brackets(&self, colour: &str, centre: Point, reach: f64) {
        for (x, y) in [(-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach)] {
            let corner = [centre.plus(x * 0.5, y), centre.plus(x, y), centre.plus(x, y * 0.5)];
            self.line(colour, &corner, 0.07);
        }
    }

    /// Centred text, `height` cells tall, with a dark edge.
    pub(super) fn text(&self, colour: &str, text: &str, centre: Point, height: f64) {
        let scale = height / TEXT_SCALE;
        self.pen.save();
        let _ = self.pen.transform(scale, 0.0, 0.0, scale, centre.x, centre.y);
        self.pen.set_stroke_style_str(NIGHT);
        self.pen.set_line_width(TEXT_SCALE / 5.0);
        let _ = self.pen.stroke_text(text, 0.0, 0.0);
        self.pen.set_fill_style_str(colour);
        let _ = self.pen.fill_text(text, 0.0, 0.0);
        self.pen.restore();
    }

    /// Resizing a canvas forgets these, so each frame starts here.
    pub(super) fn reset(&self) {
        self.pen.set_line_cap("round");
        self.pen.set_line_join("round");
        self.pen.set_font(FONT);
        self.pen.set_text_align("center");
        self.pen.set_text_baseline("middle");
    }

    fn stroke(&self, colour: &str, width: f64) {
        self.pen.set_stroke_style_str(colour);
        self.pen.set_line_width(width);
        self.pen.stroke();
    }
}

/// The stage takes its trigonometry from the browser, which saves downloading Rust's.
pub(super) fn sin_cos(angle: f64) -> (f64, f64) {
    (js_sys::Math::sin(angle), js_sys::Math::cos(angle))
}
