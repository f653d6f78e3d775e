//! The canvas: a board, a camera, and whatever is happening on it.

mod backdrop;
pub(crate) mod brush;
mod camera;
mod cues;
mod geometry;
mod ghosts;
mod marble;
mod marks;
mod particles;
mod pieces;
mod plunge;
mod scenery;
mod sprites;
mod viewport;

use grudgeball_client::browser::canvas::Canvas;
use grudgeball_client::browser::{chance, media};
use grudgeball_core::grudgeball::wire::Object;
use grudgeball_core::grudgeball::{Cell, Kind};
use web_sys::{HtmlCanvasElement, HtmlElement};

use self::brush::{Brush, Point, RED};
use self::camera::{HEAD, HEIGHT, WALL, WIDTH};
pub(crate) use self::geometry::*;
use self::marble::Marble;
pub(crate) use self::marble::Pose;
use self::particles::Particles;
use self::pieces::Piece;
pub(crate) use self::plunge::PLUNGE_S;
use self::plunge::Plunge;
pub(crate) use self::scenery::Scenery;
use self::sprites::Atlas;
pub(crate) use self::sprites::Sprite;
use self::viewport::Viewport;

/// What the game wants shown on one frame.
#[derive(Default)]
pub(crate) struct Moment {
    pub(crate) marble: Option<Pose>,
    /// The camera closes in on this.
    pub(crate) follow: Option<Point>,
    /// The player's touches steer the marble, so they must not scroll.
    pub(crate) flying: bool,
    /// Ticks since the release, which set the crushers' beat.
    pub(crate) tick: Option<f64>,
    /// From 0 at full speed to 1 in the slowest motion.
    pub(crate) suspense: f64,
    pub(crate) aiming: bool,
    /// The whole board is shown, however small that makes it.
    pub(crate) overview: bool,
    /// The objects' counts belong to a later hour than the one shown.
    pub(crate) uncounted: bool,
    /// The whole way of a run that is over.
    pub(crate) route: Vec<Point>,
    /// Objects that this run has used up.
    pub(crate) spent: Vec<Cell>,
    /// Cells that can be chosen, and their colour.
    pub(crate) lit: Vec<Cell>,
    pub(crate) lit_colour: &'static str,
    /// An object about to be planted, and whether it faces left.
    pub(crate) draft: Option<(Kind, Cell, bool)>,
    pub(crate) selected: Option<Cell>,
    /// The marble of a friend's run.
    pub(crate) ghost: Option<Point>,
    /// One for each player's marble that died there.
    pub(crate) graves: Vec<Cell>,
}

pub(crate) struct Stage {
    canvas: Canvas,
    atlas: Atlas,
    backdrop: Canvas,
    /// The cell size at which the backdrop was painted; 0 when it is out of date.
    backdrop_px: f64,
    pub(crate) viewport: Viewport,
    scenery: Scenery,
    marble: Marble,
    particles: Particles,
    ghosts: Vec<ghosts::Ghost>,
    plunge: Option<Plunge>,
    /// Objects that were just touched, each with a strength that fades from 1.
    jolts: Vec<(Cell, f64)>,
    shake: f64,
    /// The run's hits so far, which set the next one's pitch.
    hits: u32,
    /// Its heartbeats so far.
    beats: u32,
    clock_s: f64,
    calm: bool,
}

impl Stage {
    pub(crate) fn new(canvas: HtmlCanvasElement, scroller: HtmlElement) -> Option<Self> {
        Some(Self {
            canvas: Canvas::on(canvas)?,
            atlas: Atlas::new()?,
            backdrop: Canvas::offscreen()?,
            backdrop_px: 0.0,
            viewport: Viewport::new(scroller),
            scenery: Scenery::default(),
            marble: Marble::default(),
            particles: Particles::default(),
            ghosts: Vec::new(),
            plunge: None,
            jolts: Vec::new(),
            shake: 0.0,
            hits: 0,
            beats: 0,
            clock_s: 0.0,
            calm: false,
        })
    }

    pub(crate) fn show(&mut self, scenery: Scenery) {
        if scenery != self.scenery {
            self.scenery = scenery;
            self.backdrop_px = 0.0;
        }
    }

    pub(crate) fn objects(&self) -> &[Object] {
        &self.scenery.objects
    }

    pub(crate) fn object_at(&self, cell: Cell) -> Option<&Object> {
        self.objects().iter().find(|object| object.cell == cell)
    }

    pub(crate) fn frame(&mut self, elapsed_s: f64, moment: &Moment) {
        self.calm = media("(prefers-reduced-motion: reduce)");
        let size = self.canvas.fit();
        self.viewport.advance(size, elapsed_s, moment, self.calm);
        self.advance(elapsed_s, moment);

        let cell_px = (self.viewport.camera.close_px * size.density).round();
        if size.height_px < 1.0 || !self.atlas.prepare(cell_px) {
            return;
        }
        if self.backdrop_px != cell_px {
            backdrop::paint(&self.backdrop, &self.atlas, &self.scenery, cell_px);
            self.backdrop_px = cell_px;
        }
        self.draw(moment);
    }

    fn advance(&mut self, elapsed_s: f64, moment: &Moment) {
        let game_s = elapsed_s * (1.0 - 0.7 * moment.suspense);
        self.clock_s += if self.calm { 0.0 } else { game_s };
        self.shake = if self.calm { 0.0 } else { (self.shake - elapsed_s * 1.8).max(0.0) };
        self.particles.calm = self.calm;
        self.particles.advance(game_s);
        self.advance_ghosts(game_s, moment.flying);
        self.advance_plunge(elapsed_s, moment);
        self.keep_pulse(moment.tick);
        let rolling = moment.marble.filter(|_| moment.flying).map(|pose| pose.centre);
        self.marble.advance(self.plunge.as_ref().map(|it| it.marble).or(rolling), game_s);
        self.jolts.retain_mut(|(_, strength)| {
            *strength -= game_s * 3.0;
            *strength > 0.0 && !self.calm
        });
    }

    fn draw(&self, moment: &Moment) {
        let (camera, pen) = (&self.viewport.camera, &self.canvas.pen);
        let density = camera.size.density;
        let _ = pen.reset_transform();
        pen.clear_rect(0.0, 0.0, camera.size.width_px * density, camera.size.height_px * density);
        let scale = camera.cell_px() * density;
        let shake = || (chance() - 0.5) * self.shake * self.shake * 0.6 * scale;
        // The backdrop's corner goes on a whole pixel, which is sharper and far cheaper to draw.
        let place = |origin_px: f64, margin: f64| {
            (origin_px * density - margin * scale + shake()).round() + margin * scale
        };
        let (left, top) = (place(camera.origin_px().x, WALL), place(camera.origin_px().y, HEAD));
        let _ = pen.set_transform(scale, 0.0, 0.0, scale, left, top);

        let brush = Brush { pen, atlas: &self.atlas, visible: camera.visible() };
        brush.alpha(1.0).reset();
        backdrop::copy(&brush, &self.backdrop, self.backdrop_px);
        marks::lit_cells(&brush, moment, self.clock_s);
        marks::route(&brush, &moment.route);
        self.draw_objects(&brush, &self.scenery, moment);
        marks::hours(&brush, &self.scenery.waiting, self.scenery.clock);
        if !moment.flying && !moment.uncounted {
            marks::graves(&brush, &moment.graves);
            marks::own(&brush, &self.scenery.own, moment.selected);
        }
        if moment.lit.is_empty() && !moment.flying && !moment.uncounted {
            marks::most_wanted(&brush, &self.scenery.objects, moment.selected);
        }
        if moment.suspense > 0.0 && !self.calm {
            brush.alpha(0.3 * moment.suspense).rect("#000", brush::at(-WALL, -HEAD), WIDTH, HEIGHT);
        }
        if let Some(plunge) = &self.plunge {
            self.draw_plunge(&brush, plunge);
        }
        self.marble.draw_trail(&brush, moment.marble.is_some_and(|pose| pose.boosted));
        if let Some(pose) = moment.marble {
            if moment.aiming {
                marks::chute(&brush, pose.centre, self.clock_s);
            }
            let centre = self.plunge.as_ref().map_or(pose.centre, |plunge| plunge.marble);
            self.marble.draw(&brush, Pose { centre, ..pose }, self.clock_s);
        }
        self.draw_ghosts(&brush);
        moment.ghost.into_iter().for_each(|centre| ghosts::draw_marble(&brush, centre));
        self.particles.draw(&brush);
        if let Some(cell) = moment.selected {
            marks::selection(&brush, cell, self.clock_s);
        }
        if self.shake > 0.75 {
            brush.alpha(self.shake - 0.75).rect(RED, brush::at(-WALL, -HEAD), WIDTH, HEIGHT);
        }
        if self.plunge.is_none() {
            marks::depth_gauge(&brush);
        }
    }

    fn draw_objects(&self, brush: &Brush, scenery: &Scenery, moment: &Moment) {
        let tick = moment.tick.unwrap_or(self.clock_s * TICKS_PER_SECOND);
        let piece = |(kind, cell, left): (Kind, Cell, bool)| Piece {
            kind,
            centre: centre(cell),
            facing: if left { -1.0 } else { 1.0 },
            jolt: self.jolts.iter().find(|jolt| jolt.0 == cell).map_or(0.0, |jolt| jolt.1),
            bite: crusher_bite(cell, tick),
            help_radius: scenery.help_radius,
            clock_s: self.clock_s,
        };
        let outline = |object: &Object| (object.kind, object.cell, object.rot == 1);
        let pieces: Vec<_> = (scenery.objects.iter().map(outline).chain(moment.draft))
            .map(|object| (piece(object), moment.spent.contains(&object.1)))
            .filter(|(piece, _)| brush.sees(piece.centre, MAGNET_REACH))
            .collect();
        for (piece, _) in &pieces {
            piece.draw_reach(brush);
        }
        let gives_way = |object: &&Object| moment.draft.is_some_and(|draft| draft.1 == object.cell);
        for object in scenery.survivors.iter().chain(&scenery.waiting).filter(|it| !gives_way(it)) {
            piece(outline(object)).draw_faint(brush);
        }
        for (piece, spent) in &pieces {
            piece.draw(brush, if *spent { 0.18 } else { 1.0 });
        }
    }
}
