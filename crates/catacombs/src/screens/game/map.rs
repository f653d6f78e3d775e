//! The floor by torchlight.

use ratatui::prelude::*;

use crate::player::Press;
use crate::rules::{Floor, Point, Sight, Theme, Tile};
use crate::screens::Canvas;
use crate::screens::theme::*;

/// The ground's colour beside the torch, further off, and at the edge of sight.
const GLOW: [Color; 3] = [Color::Indexed(237), RAISED, Color::Indexed(235)];
pub(in crate::screens) const LANDMARKS: [Tile; 8] = [
    Tile::Party,
    Tile::Monsters,
    Tile::Treasure,
    Tile::Shop,
    Tile::Event,
    Tile::Stairs,
    Tile::Boss,
    Tile::Unknown,
];

/// In an area smaller than the floor, the view follows the party.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, floor: &Floor) {
    let party = floor.party();
    let corner = |at: i32, shown: u16, whole: i32| match whole - i32::from(shown) {
        hidden @ 1.. => (at - i32::from(shown) / 2).clamp(0, hidden),
        spare => spare / 2,
    };
    let left = corner(party.x, area.width, Floor::WIDTH);
    let top = corner(party.y, area.height, Floor::HEIGHT);
    canvas.on_tap(area, Press::Tile(Point { x: left, y: top }));
    for position in area.positions() {
        let x = left + i32::from(position.x - area.x);
        let y = top + i32::from(position.y - area.y);
        let cell = &mut canvas[position];
        let Some(Sight { tile, is_lit }) = floor.look(Point { x, y }) else {
            // Rubble, so that the unexplored is rock and not a fault in the screen.
            if x % 2 == 0 && ((x * 31 + y * 57).pow(2) / 7 + x * y) % 11 == 0 {
                cell.set_char('·').set_fg(RAISED);
            }
            continue;
        };
        // A cell is twice as tall as it is wide.
        let distance = ((x - party.x).pow(2) + (2 * (y - party.y)).pow(2)).isqrt();
        let ring = (distance as usize / 4).min(GLOW.len() - 1);
        let stone = stone(floor.theme());
        let style = match (landmark(tile), is_lit) {
            (Some(color), _) => Style::new().fg(color).bold(),
            (None, true) if tile == Tile::Wall => Style::new().fg(stone[ring / 2]).bold(),
            (None, true) => Style::new().fg(FLAME[ring]),
            (None, false) if tile == Tile::Wall => Style::new().fg(stone[2]),
            (None, false) => Style::new().fg(Color::Indexed(242)),
        };
        cell.set_char(floor.theme().glyph(tile));
        cell.set_style(if is_lit { style.bg(GLOW[ring]) } else { style });
        if tile == Tile::Party {
            cell.set_fg(NIGHT).set_bg(GOLD);
        }
    }
}

/// A landmark's glyph, and its name.
pub(in crate::screens) fn legend(theme: Theme, tile: Tile) -> [Span<'static>; 2] {
    let glyph = theme.glyph(tile).to_string().fg(landmark(tile).unwrap_or(DIM));
    [glyph.bold(), format!(" {:<11}", tile.name()).fg(DIM)]
}

/// The colour of what is worth walking to.
fn landmark(tile: Tile) -> Option<Color> {
    match tile {
        Tile::Party | Tile::Treasure => Some(GOLD),
        Tile::Stairs | Tile::Unknown => Some(TEXT),
        Tile::Monsters | Tile::Boss => Some(RED),
        Tile::Shop => Some(GREEN),
        Tile::Event => Some(VIOLET),
        _ => None,
    }
}
