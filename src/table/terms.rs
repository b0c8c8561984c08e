//! The small values that actions, events and views share.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{PlaceKey, Refusal, limits};
use crate::deck;
use crate::scene::Point;

/// A pile that somebody reaches for, and the mark that it bore when they saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reach(pub PlaceKey, pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Face {
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Top,
    Bottom,
}

/// Where in a pile cards go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Depth {
    Top,
    Bottom,
    /// Each at a random depth. The other cards keep their order.
    Shuffled,
    /// Beneath this many cards.
    Under(usize),
}

/// What a shuffle takes in. Each takes in all that the one before it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gather {
    Remaining,
    Discards,
    Everything,
    /// Even the cards that were removed for good.
    Fresh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Left,
    Right,
    Across,
}

impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Across => "across",
        })
    }
}

/// A cell of the table's grid, counted from 0 and written like `B3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub column: u8,
    pub row: u8,
}

impl From<Cell> for Point {
    fn from(Cell { column, row }: Cell) -> Self {
        Self { x: u16::from(column) * Self::CELL, y: u16::from(row) * Self::CELL }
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
