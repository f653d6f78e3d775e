//! Each frame: play what is due, and put the picture on the page.

use grudgeball_client::browser::canvas::Canvas;
use grudgeball_client::browser::media;
use leptos::prelude::*;
use web_sys::HtmlElement;

use super::{App, Screen, refresh};
use crate::play::Label;
use crate::stage::{View, minimap, px};

/// About this many of the floor's pixels fit across the narrower side of the window.
const NARROW_SIDE_PX: f64 = 235.0;
const MAP_EVERY_S: f64 = 0.1;

/// The two canvases.
pub(crate) struct Display {
    dungeon: Canvas,
    map: Canvas,
    /// The size and the scale of the last picture.
    painted: ((i32, i32), f64),
    map_age_s: f64,
}

impl Display {
    pub(crate) fn new(dungeon: Canvas, map: Canvas) -> Self {
        Self { dungeon, map, painted: ((0, 0), 0.0), map_age_s: MAP_EVERY_S }
    }

    pub(crate) fn frame(&mut self, app: App, elapsed_s: f64) {
        if app.is_live() {
            app.advance(elapsed_s);
        }
        let (size, scale) = fit();
        let is_title = app.screen.get_untracked() == Screen::Title;
        let is_moving = app.is_live() || is_title && app.sheet.get_untracked().is_none();
        if !is_moving && self.painted == (size, scale) {
            return;
        }
        let mut held = app.play.write_value();
        let Some(play) = held.as_mut() else { return };
        if self.painted.1 != scale {
            let style = HtmlElement::style(&self.dungeon.element);
            let _ = style.set_property("scale", &scale.to_string());
        }
        self.painted = (size, scale);

        // The hero keeps clear of the title's menu, and of the player's thumbs.
        let (across_pct, down_pct) = match (is_title, size.0 * 4 >= size.1 * 5) {
            (true, true) => (70, 52),
            (true, false) => (50, 31),
            (false, true) => (50, 52),
            (false, false) => (50, 48),
        };
        let anchor = (size.0 * across_pct / 100, size.1 * down_pct / 100);
        let view = View { size, anchor, is_calm: media("(prefers-reduced-motion: reduce)") };
        let labels = if is_title { Vec::new() } else { play.labels() };
        let ghost = play.ghost_at();
        let sight = (!is_title).then_some(&play.sight);
        let frame = play.stage.paint(&play.game, sight, ghost, view, elapsed_s as f32);
        self.dungeon.show(&frame.pixels, frame.width as u32);

        let place = |label: Label| {
            let (x, y) = px(label.at);
            let on_page = |px: i32| (f64::from(px) * scale) as i32;
            let place = (on_page(x - frame.origin.0), on_page(y + label.down_px - frame.origin.1));
            (label.is_pinned || frame.shows((x, y), 0)).then_some((label, place))
        };
        refresh(app.gauges.labels, labels.into_iter().filter_map(place).collect());

        self.map_age_s += elapsed_s;
        if !is_title && self.map_age_s >= MAP_EVERY_S && app.has_map.get_untracked() {
            self.map_age_s = 0.0;
            let map = minimap(&play.game, &play.sight);
            self.map.show(&map.pixels, map.width as u32);
        }
    }
}

/// The size of the picture, and its scale in CSS pixels. Each of its pixels covers a whole number
/// of the screen's, so it is sharp at any density or zoom.
fn fit() -> ((i32, i32), f64) {
    let (page, density) = (document().document_element(), window().device_pixel_ratio());
    let (width, height) = page.map_or((1, 1), |it| (it.client_width(), it.client_height()));
    let narrow_px = f64::from(width.min(height)).max(NARROW_SIDE_PX);
    let scale = (narrow_px * density / NARROW_SIDE_PX).round().max(1.0) / density;
    let covering = |css_px: i32| (f64::from(css_px) / scale).ceil().max(1.0) as i32;
    ((covering(width), covering(height)), scale)
}
