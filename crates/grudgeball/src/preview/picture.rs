//! A board as SVG around the client's own sprites, and that as a PNG.
//!
//! It holds no name: other sites keep a preview long after a moderator has hidden one.

use std::sync::Arc;

use grudgeball_core::grudgeball::physics::{self, Vector};
use grudgeball_core::grudgeball::wire::{Board, Object};
use grudgeball_core::grudgeball::{Column, Inputs, Run, Side, Spin};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Source;
use resvg::usvg::{Options, Tree};

pub(crate) const WIDTH_PX: u32 = 1200;
pub(crate) const HEIGHT_PX: u32 = 630;

/// Has a mark in place of each part that is made here. In the board, a cell is 100 units.
const FRAME: &str = include_str!("frame.svg");
/// Where a marble waits above the centre lane.
const START: (i32, i32) = (450, 50);

/// With the way of one marble, or of one from each lane.
pub(super) fn draw(board: &Board, inputs: Option<&Inputs>, sprites: &str) -> Vec<u8> {
    let run = inputs.map(|inputs| Run::replay(&board.layout(), inputs));
    let (scene, marble, hook) = match &run {
        Some(run) => {
            let end = run
                .polyline
                .last()
                .map_or(START, |it| (10 * i32::from(it.0), 10 * i32::from(it.1)));
            let hook = format!("{} points. Beat that.", run.score(board.cruelty));
            (pieces(board) + &trail(run, "trail shared"), end, hook)
        }
        None => (trails(board) + &pieces(board), START, "Die. Plant your revenge.".to_owned()),
    };
    let svg = FRAME
        .replace("<!--sprites-->", sprites)
        .replace("<!--board-->", &scene)
        .replace("MARBLE", &format!("{} {}", marble.0, marble.1))
        .replace("<!--hook-->", &hook)
        .replace("<!--day-->", &board.day_number.to_string())
        .replace("<!--traps-->", &board.active_trap_count.to_string())
        .replace("<!--cruelty-->", &board.cruelty.to_string());
    // The font is in the binary, since a server may have none.
    let mut options = Options::default();
    options.fontdb_mut().load_font_source(Source::Binary(Arc::new(notosans::BOLD_ITALIC_TTF)));
    let tree = Tree::from_str(&svg, &options).expect("only numbers vary in this SVG");
    let mut pixmap = Pixmap::new(WIDTH_PX, HEIGHT_PX).expect("the size is not zero");
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    pixmap.encode_png().expect("writing to memory cannot fail")
}

/// The way of one marble from each lane.
fn trails(board: &Board) -> String {
    let layout = board.layout();
    let blind = |lane| {
        let run = Run::replay(&layout, &Inputs::blind(lane, Spin::dealt(0)));
        trail(&run, if lane == Column::CENTRE { "trail bright" } else { "trail" })
    };
    Column::all().map(blind).collect()
}

fn trail(run: &Run, class: &str) -> String {
    let tenths = run.polyline.iter().map(|point| format!("{}0,{}0 ", point.0, point.1));
    format!(r#"<polyline class="{class}" points="{}"/>"#, tenths.collect::<String>())
}

fn pieces(board: &Board) -> String {
    let gates = board.gates.iter().map(|&cell| place("gate", Vector::centre_of(cell), 1));
    let pegs = board.terrain.iter().map(|&cell| place("peg", physics::peg_centre(cell), 1));
    gates.chain(pegs).chain(board.objects.iter().map(object)).collect()
}

fn object(object: &Object) -> String {
    let glow = match object.kind.side() {
        Side::Menace => "menace",
        Side::Angel => "angel",
        Side::Neutral => "neutral",
    };
    let centre = Vector::centre_of(object.cell);
    let facing = if object.rot == 1 { -1 } else { 1 };
    place(glow, centre, 1) + &place(object.kind.into(), centre, facing)
}

fn place(sprite: &str, centre: Vector, facing: i8) -> String {
    let [x, y] = [centre.x, centre.y].map(|it| 100 * i64::from(it) / i64::from(physics::CELL));
    format!(r##"<use href="#a-{sprite}" transform="translate({x} {y}) scale({facing} 1)"/>"##)
}
