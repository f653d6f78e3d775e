//! A board as the marble meets it: what stands in each cell, and nothing about who or when.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::cell::CellSet;
use super::physics::{Force, reach};
use super::rules::{COLUMNS, ROWS};
use super::{Cell, Cruelty, Piece, Ruleset, Side, Terrain};

const PEG: char = '*';
const GATE: char = ':';
const EMPTY: char = '.';

/// What stands in a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tile {
    Empty,
    Gate,
    Peg,
    Piece(Piece),
}

/// Pegs, gates and pieces, and the rules by which a marble meets them.
///
/// It prints as, and parses from, a picture with a line for each row: `.` empty, `*` peg, `:` gate,
/// `^` spike, `X` crusher, `U` magnet, `<` `>` fans, `=` cushion, `V` booster, `$` coin, `O` bumper.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layout {
    ruleset: Ruleset,
    tiles: [Tile; COLUMNS as usize * ROWS as usize],
    traps: u8,
    magnets: CellSet,
    // Most ticks are far from any magnet or fan, and these say so in one step.
    pulled: CellSet,
    blown: CellSet,
}

impl Layout {
    /// Stands pieces on a terrain. A piece whose cell is not empty is left out.
    pub fn new(
        ruleset: Ruleset,
        terrain: &Terrain,
        pieces: impl IntoIterator<Item = (Cell, Piece)>,
    ) -> Self {
        let mut layout = Self {
            ruleset,
            tiles: [Tile::Empty; _],
            traps: 0,
            magnets: CellSet::default(),
            pulled: CellSet::default(),
            blown: CellSet::default(),
        };
        for (cells, tile) in [(&terrain.pegs, Tile::Peg), (&terrain.gates, Tile::Gate)] {
            cells.iter().for_each(|cell| layout.tiles[cell.index()] = tile);
        }
        pieces.into_iter().for_each(|(cell, piece)| layout.put(cell, piece));
        layout
    }

    /// This layout with one more piece.
    #[must_use]
    pub fn with(&self, cell: Cell, piece: Piece) -> Self {
        let mut layout = self.clone();
        layout.put(cell, piece);
        layout
    }

    fn put(&mut self, cell: Cell, piece: Piece) {
        if self.tile(cell) != Tile::Empty {
            return;
        }
        self.tiles[cell.index()] = Tile::Piece(piece);
        self.traps += u8::from(piece.kind().side() == Side::Menace);
        let field = match Force::of(piece) {
            Some(Force::Pull) => {
                self.magnets.insert(cell);
                &mut self.pulled
            }
            Some(Force::Wind(_)) => &mut self.blown,
            None => return,
        };
        for reached in reach(cell, piece) {
            field.insert(reached);
        }
    }

    pub const fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        match self.tile(cell) {
            Tile::Piece(piece) => Some(piece),
            Tile::Empty | Tile::Gate | Tile::Peg => None,
        }
    }

    /// Every piece, from the top.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> {
        Cell::all().filter_map(|cell| Some((cell, self.piece(cell)?)))
    }

    /// How many Menace objects there are.
    pub fn trap_count(&self) -> u8 {
        self.traps
    }

    /// What scores are multiplied by.
    pub fn cruelty(&self) -> Cruelty {
        Cruelty::of(self.trap_count())
    }

    pub fn terrain(&self) -> Terrain {
        let cells = |tile| Cell::all().filter(|&cell| self.tile(cell) == tile).collect();
        Terrain { pegs: cells(Tile::Peg), gates: cells(Tile::Gate) }
    }

    pub(super) fn tile(&self, cell: Cell) -> Tile {
        self.tiles[cell.index()]
    }

    pub(super) fn magnets(&self) -> &CellSet {
        &self.magnets
    }

    pub(super) fn is_pulled(&self, cell: Cell) -> bool {
        self.pulled.contains(cell)
    }

    pub(super) fn is_blown(&self, cell: Cell) -> bool {
        self.blown.contains(cell)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.chunks(COLUMNS.into()).try_for_each(|row| {
            row.iter().try_for_each(|tile| {
                f.write_char(match *tile {
                    Tile::Empty => EMPTY,
                    Tile::Gate => GATE,
                    Tile::Peg => PEG,
                    Tile::Piece(piece) => piece.into(),
                })
            })?;
            f.write_char('\n')
        })
    }
}

/// Text that is not a picture of a [`Layout`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a picture has up to 24 rows of 9 glyphs, and row {row} does not fit")]
pub struct BadPicture {
    row: usize,
}

/// Under the current rules. Rows that the picture leaves out at the bottom are empty.
impl FromStr for Layout {
    type Err = BadPicture;

    fn from_str(picture: &str) -> Result<Self, BadPicture> {
        let mut terrain = Terrain::default();
        let mut pieces = Vec::new();
        for (row, line) in picture.split_whitespace().enumerate() {
            if row >= ROWS.into() || line.len() != usize::from(COLUMNS) {
                return Err(BadPicture { row });
            }
            for (cell, glyph) in Cell::in_row(row as u8).zip(line.chars()) {
                match glyph {
                    EMPTY => {}
                    PEG => terrain.pegs.push(cell),
                    GATE => terrain.gates.push(cell),
                    _ => pieces.push((cell, glyph.try_into().map_err(|_| BadPicture { row })?)),
                }
            }
        }
        Ok(Self::new(Ruleset::CURRENT, &terrain, pieces))
    }
}
