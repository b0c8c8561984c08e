//! The grid that stacks can be put on by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Refusal, limits};
use crate::deck;
use crate::scene::Point;

/// A cell of the table's grid, counted from 0 and written like `B3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub column: u8,
    pub row: u8,
}

impl From<Cell> for Point {
    fn from(Cell { column, row }: Cell) -> Self {
        Self { x: i16::from(column) * Self::CELL, y: i16::from(row) * Self::CELL }
    }
}

impl FromStr for Cell {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let cell = deck::parse_cell(typed.trim(), limits::GRID).map(|(column, row)| Self { column, row });
        cell.ok_or_else(|| Refusal::Cell(super::refusal::quote(typed)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&deck::cell_name((self.column, self.row)))
    }
}
