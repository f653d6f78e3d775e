//! A floor as text, one character to a tile.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Floor, Guard};
use crate::crawler::geometry::Grid;
use crate::crawler::rules::{HEIGHT, MAX_MONSTERS, WIDTH};
use crate::crawler::{Species, Spot, Theme, Tile};

const MERCHANT: char = 'M';
const CRACKED_WALL: char = '/';

/// Why text is not a floor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BadPicture {
    /// A character that stands for nothing.
    #[error("{0:?} is no tile and no monster")]
    Glyph(char),
    /// More tiles or monsters than a floor holds.
    #[error("a floor has at most {WIDTH} × {HEIGHT} tiles and {MAX_MONSTERS} monsters")]
    TooLarge,
    /// No `@`.
    #[error("a floor needs an @ for the hero to start on")]
    NoSpawn,
}

impl Floor {
    /// Each character of a picture, and what it stands for.
    pub fn legend() -> impl Iterator<Item = (char, &'static str)> {
        let tiles = Tile::ALL.map(|tile| (tile.glyph(), tile.name()));
        let monsters = Species::ALL.map(|species| (species.glyph(), species.name()));
        let others = [(CRACKED_WALL, "Cracked wall"), (MERCHANT, "Merchant")];
        tiles.into_iter().chain(others).chain(monsters)
    }

    /// Solid rock, with no timer, modifier or omens.
    pub(in crate::crawler) fn solid(theme: Theme) -> Self {
        Self {
            theme,
            modifier: None,
            timed: false,
            merchant: None,
            omens: Vec::new(),
            tiles: Grid::filled(Tile::Wall),
            rooms: Vec::new(),
            spawn: Spot::default(),
            exit: Spot::default(),
            cracked_wall: None,
            guards: Vec::new(),
        }
    }

    fn glyph(&self, spot: Spot) -> char {
        match self.guards.iter().find(|guard| guard.post == spot) {
            Some(guard) => guard.species.glyph(),
            None if self.merchant == Some(spot) => MERCHANT,
            None if self.cracked_wall == Some(spot) => CRACKED_WALL,
            None => self.tile(spot).glyph(),
        }
    }

    fn draw(&mut self, spot: Spot, glyph: char) -> Result<(), BadPicture> {
        let tile = Tile::ALL.into_iter().find(|tile| tile.glyph() == glyph);
        let species = Species::ALL.into_iter().find(|species| species.glyph() == glyph);
        self.tiles.get(spot).ok_or(BadPicture::TooLarge)?;
        self.tiles.set(spot, tile.unwrap_or(Tile::Floor));
        match (tile, species) {
            (Some(Tile::Spawn), _) => self.spawn = spot,
            (Some(Tile::Exit), _) => self.exit = spot,
            (Some(_), _) => {}
            (_, Some(species)) if self.guards.len() < MAX_MONSTERS => {
                self.guards.push(Guard::alone(species, spot));
            }
            (_, Some(_)) => return Err(BadPicture::TooLarge),
            _ if glyph == MERCHANT => self.merchant = Some(spot),
            _ if glyph == CRACKED_WALL => {
                self.cracked_wall = Some(spot);
                self.tiles.set(spot, Tile::Wall);
            }
            _ => return Err(BadPicture::Glyph(glyph)),
        }
        Ok(())
    }
}

impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for spot in Spot::all() {
            if spot.x == 0 && spot.y > 0 {
                f.write_char('\n')?;
            }
            f.write_char(self.glyph(spot))?;
        }
        Ok(())
    }
}

/// Each word is a row, from the top left corner. The rest is wall, and nothing is timed.
impl FromStr for Floor {
    type Err = BadPicture;

    fn from_str(picture: &str) -> Result<Self, BadPicture> {
        let mut floor = Self::solid(Theme::Hollow);
        for (y, row) in (0..).zip(picture.split_whitespace()) {
            for (x, glyph) in (0..).zip(row.chars()) {
                floor.draw(Spot::new(x, y), glyph)?;
            }
        }
        if floor.tile(floor.spawn) == Tile::Spawn { Ok(floor) } else { Err(BadPicture::NoSpawn) }
    }
}
