//! The dungeon as a picture. It is painted in Rust, pixel by pixel, and the browser only scales it
//! up: a frame costs one call to the canvas however much is in it.

mod actors;
mod effects;
mod fog;
mod frame;
mod light;
mod minimap;
mod signs;
mod sparks;
mod terrain;
mod tileset;

use grudgeball_core::crawler::rules::{TILE_PX, UNITS_PER_PX};
use grudgeball_core::crawler::{Game, Point, Sight, Spot};

use self::effects::Effects;
use self::fog::Fog;
pub(super) use self::frame::Frame;
use self::frame::{Px, Style};
use self::light::Lamp;
pub(super) use self::minimap::minimap;
use self::tileset::Tileset;
use super::art::{Art, Atlas, Colour, INK, Palette};

/// Tiles this far outside the frame can still light it.
const MARGIN_TILES: i32 = 3;
/// The share of its distance to the hero that the camera makes up in a tick.
const FOLLOW: f32 = 0.1;
/// After a longer jump, such as a Shadow Step, the camera cuts.
const MAX_LAG_PX: f32 = 60.0;

pub(super) fn px(point: Point) -> Px {
    (point.x.div_euclid(UNITS_PER_PX), point.y.div_euclid(UNITS_PER_PX))
}

/// The look of one floor.
pub(super) struct Stage {
    atlas: Atlas,
    tileset: Tileset,
    fog: Fog,
    frame: Frame,
    effects: Effects,
    time_s: f32,
    followed: Point,
    /// How far the camera trails the hero. It is rounded apart from the hero's own place, so that
    /// at a steady walk the hero keeps to one pixel of the screen.
    lag_px: (f32, f32),
}

/// What a frame is asked to be.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) size: (i32, i32),
    /// Where in it the hero stands.
    pub(super) anchor: (i32, i32),
    /// Whether the player has asked for less motion.
    pub(super) is_calm: bool,
}

/// One frame while it is painted.
struct Scene<'a> {
    game: &'a Game,
    sight: Option<&'a Sight>,
    atlas: &'a Atlas,
    tileset: &'a Tileset,
    frame: &'a mut Frame,
    time_s: f32,
    is_calm: bool,
    lamps: Vec<Lamp>,
    /// What stands on the ground, to be drawn from the back to the front.
    figures: Vec<(Art, Px, i32, Style)>,
}

impl Stage {
    pub(super) fn new(game: &Game) -> Self {
        let atlas = Atlas::new(Palette::of(game.floor().theme));
        Self {
            tileset: Tileset::new(&atlas),
            atlas,
            fog: Fog::new(),
            frame: Frame::default(),
            effects: Effects::default(),
            time_s: 0.0,
            followed: game.avatar().at,
            lag_px: (0.0, 0.0),
        }
    }

    /// Takes in a tick.
    pub(super) fn follow(&mut self, game: &Game) {
        let moved = game.avatar().at - std::mem::replace(&mut self.followed, game.avatar().at);
        let trail = |lag_px: f32, units: i32| {
            let lag_px = (lag_px - units as f32 / UNITS_PER_PX as f32) * (1.0 - FOLLOW);
            if lag_px.abs() > MAX_LAG_PX { 0.0 } else { lag_px }
        };
        self.lag_px = (trail(self.lag_px.0, moved.x), trail(self.lag_px.1, moved.y));
        self.effects.follow(game);
    }

    /// Paints a frame. Without a sight there is no fog and no thread.
    pub(super) fn paint(
        &mut self,
        game: &Game,
        sight: Option<&Sight>,
        ghost: Option<Point>,
        view: View,
        elapsed_s: f32,
    ) -> &Frame {
        self.time_s += elapsed_s;
        self.effects.advance(elapsed_s);
        let (hero, shake) = (px(game.avatar().at), self.effects.shake_px(view.is_calm));
        let left = hero.0 + self.lag_px.0.round() as i32 + shake.0 - view.anchor.0;
        let top = hero.1 + self.lag_px.1.round() as i32 + shake.1 - view.anchor.1;
        self.frame.start(view.size, (left, top));

        let mut scene = Scene {
            game,
            sight,
            atlas: &self.atlas,
            tileset: &self.tileset,
            frame: &mut self.frame,
            time_s: self.time_s,
            is_calm: view.is_calm,
            lamps: self.effects.sparks.lamps().collect(),
            figures: Vec::new(),
        };
        let tiles = |from_px: i32, length_px: i32| {
            from_px.div_euclid(TILE_PX) - MARGIN_TILES
                ..=(from_px + length_px).div_euclid(TILE_PX) + MARGIN_TILES
        };
        for y in tiles(top, view.size.1) {
            for x in tiles(left, view.size.0) {
                self.fog.ease(Spot::new(x, y), sight, elapsed_s);
                scene.tile(Spot::new(x, y));
            }
        }
        scene.markings();
        scene.actors();
        scene.raise_figures();
        light::shine(scene.frame, self.atlas.palette.ambient, &scene.lamps, |at| self.fog.at(at));
        if let Some(sight) = sight.filter(|_| game.result().is_none()) {
            scene.thread(sight.thread());
            if let Some(at) = ghost {
                scene.ghost(at);
            }
            scene.badges();
        }
        scene.missiles();
        self.effects.draw(&mut self.frame, &self.atlas, view.is_calm);
        &self.frame
    }
}

impl Scene<'_> {
    fn is_in_view(&self, at: Point) -> bool {
        self.frame.shows(px(at), 2 * TILE_PX)
            && self.sight.is_none_or(|it| it.is_visible(at.spot()))
    }

    fn lamp(&mut self, at: Px, reach_px: i32, colour: Colour, strength: f32) {
        if self.frame.shows(at, reach_px) {
            self.lamps.push(Lamp { at, reach_px, colour, strength });
        }
    }

    /// Something that stands on a place, or floats `lift_px` above it.
    fn figure(&mut self, art: Art, feet: Px, lift_px: i32, style: Style) {
        if self.frame.shows(feet, 2 * TILE_PX) {
            self.figures.push((art, feet, lift_px, style));
        }
    }

    fn raise_figures(&mut self) {
        let hero = self.figures.last().copied();
        self.figures.sort_by_key(|(_, (_, y), ..)| *y);
        for &(art, (x, y), ..) in &self.figures {
            self.frame.oval((x, y - 1), (self.atlas.get(art).width / 2, 3), INK, 90);
        }
        for &(art, (x, y), lift_px, style) in &self.figures {
            self.frame.stand(self.atlas.get(art), (x, y + 1 - lift_px), style);
        }
        // The hero shows through a boss or a crowd that stands in front.
        if let Some((art, (x, y), lift_px, style)) = hero {
            let ghost = Style { fade: style.fade.saturating_add(90), ..style };
            self.frame.stand(self.atlas.get(art), (x, y + 1 - lift_px), ghost);
        }
    }
}
