//! Places on the grid.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::rules::{BAND_ROWS, COLUMNS, ROWS};

wire! {
    /// A column and a row that may be off the board.
    #[derive(Copy)]
    pub struct Coordinates {
        pub c: i64,
        pub r: i64,
    }
}

/// A cell of the 9 × 24 board. Cells sort from the top row down, and from left to right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Coordinates", into = "Coordinates")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub struct Cell {
    r: u8,
    c: u8,
}

impl Cell {
    /// The cell in this column and row, if the board has one.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < COLUMNS && row < ROWS { Some(Self { c: column, r: row }) } else { None }
    }

    /// The cell of the board that is nearest to this column and row.
    pub fn nearest(column: i32, row: i32) -> Self {
        let fit = |value: i32, size: u8| value.clamp(0, i32::from(size) - 1) as u8;
        Self { c: fit(column, COLUMNS), r: fit(row, ROWS) }
    }

    /// Every cell, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS).flat_map(Self::in_row)
    }

    pub(super) fn in_row(row: u8) -> impl Iterator<Item = Self> {
        (0..COLUMNS).filter_map(move |column| Self::new(column, row))
    }

    /// From 0 at the left.
    pub const fn column(self) -> u8 {
        self.c
    }

    /// From 0 at the top.
    pub const fn row(self) -> u8 {
        self.r
    }

    /// The cell so far to the right and down, if the board has one.
    pub fn offset(self, right: i8, down: i8) -> Option<Self> {
        Self::new(self.c.checked_add_signed(right)?, self.r.checked_add_signed(down)?)
    }

    /// This cell and then the eight around it, the nearest first.
    pub(super) fn nearby(self) -> impl Iterator<Item = Self> {
        let steps = [(0, 0), (0, 1), (-1, 0), (1, 0), (0, -1), (-1, 1), (1, 1), (-1, -1), (1, -1)];
        steps.into_iter().filter_map(move |(right, down)| self.offset(right, down))
    }

    pub(super) fn band(self) -> u8 {
        self.r / BAND_ROWS
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.r) * usize::from(COLUMNS) + usize::from(self.c)
    }
}

impl TryFrom<Coordinates> for Cell {
    type Error = &'static str;

    fn try_from(Coordinates { c, r }: Coordinates) -> Result<Self, Self::Error> {
        let cell = c.try_into().ok().zip(r.try_into().ok()).and_then(|(c, r)| Self::new(c, r));
        cell.ok_or("a cell has a column from 0 to 8 and a row from 0 to 23")
    }
}

impl From<Cell> for Coordinates {
    fn from(cell: Cell) -> Self {
        Self { c: cell.c.into(), r: cell.r.into() }
    }
}

/// A column to drop a marble in, from 0 to 8.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub struct Column(u8);

impl Column {
    /// Column 4.
    pub const CENTRE: Self = Self(COLUMNS / 2);

    /// All nine, from the left.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..COLUMNS).map(Self)
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Column {
    type Error = &'static str;

    fn try_from(column: u8) -> Result<Self, Self::Error> {
        if column < COLUMNS { Ok(Self(column)) } else { Err("a column is from 0 to 8") }
    }
}

/// A set of cells, as one bit for each column of each row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct CellSet([u16; ROWS as usize]);

impl CellSet {
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.r)] & (1 << cell.c) != 0
    }

    /// Returns whether the cell is new to the set.
    pub(super) fn insert(&mut self, cell: Cell) -> bool {
        let new = !self.contains(cell);
        self.0[usize::from(cell.r)] |= 1 << cell.c;
        new
    }

    /// Its members among a cell and the eight around it, in order.
    pub(super) fn around(&self, Cell { r, c }: Cell) -> impl Iterator<Item = Cell> {
        let row = |r: u8| self.0.get(usize::from(r)).map_or(0, |row| (row << 1 >> c) & 0b111);
        let mut bits = row(r.wrapping_sub(1)) | row(r) << 3 | row(r + 1) << 6;
        std::iter::from_fn(move || {
            let bit = NonZeroU16::new(bits)?.trailing_zeros() as u8;
            bits &= bits - 1;
            Some(Cell { r: r + bit / 3 - 1, c: c + bit % 3 - 1 })
        })
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |shared, (ours, theirs)| shared | (ours & theirs)) != 0
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}
