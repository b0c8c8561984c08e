//! Layouts for spreads: named positions on a grid.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::fault::quoted;
use super::lenient::{count, text};
use super::limits::{MAX_DECK_NAME, MAX_MEANING, MAX_POSITIONS};
use super::names::fold;
use super::tidy::tidy_line;
use super::{Fault, Spot};
use crate::serial::is_default;

/// A checked layout. Cards are dealt to its positions in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub name: String,
    /// The cards are dealt face down, to be turned over one at a time.
    pub face_down: bool,
    pub positions: Vec<Position>,
}

/// Where one card of a spread lies, and what it stands for there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub name: String,
    pub meaning: String,
    /// From 0, on the left.
    pub column: u8,
    /// From 0, at the top.
    pub row: u8,
    /// Turned a quarter. It may lie across an upright card in the same cell.
    pub sideways: bool,
    /// Dealt face up even in a face-down layout.
    pub face_up: bool,
}

/// A `[[layouts]]` block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LayoutDraft {
    #[serde(deserialize_with = "text")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub face_down: bool,
    /// With `columns`, a full grid that is dealt row by row. `positions` then describes some of its cells.
    #[serde(deserialize_with = "count", skip_serializing_if = "is_default")]
    pub rows: u32,
    #[serde(deserialize_with = "count", skip_serializing_if = "is_default")]
    pub columns: u32,
    #[serde(deserialize_with = "positions", skip_serializing_if = "is_default")]
    pub positions: Vec<PositionDraft>,
}

/// A position as it is written: a table of these keys, or only a name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PositionDraft {
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub meaning: String,
    /// A column's letter and a row's number, such as `B3`. By default, the cell after the last position's.
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub cell: String,
    #[serde(skip_serializing_if = "is_default")]
    pub sideways: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub face_up: bool,
}

/// A column and a row, from 0.
type Cell = (u8, u8);

const MAX_SIDE: u8 = MAX_POSITIONS as u8;

impl Layout {
    /// Checks the layout that is block number `index` of its file.
    pub(super) fn new(draft: LayoutDraft, index: usize) -> Result<Self, Fault> {
        let at = |key| Spot::Block { list: "layouts", index, key };
        let LayoutDraft { mut name, face_down, rows, columns, positions: written } = draft;
        tidy_line(&mut name);
        if fold(&name).is_empty() {
            return Err(
                at("name").fault("the layout has no name", "Give it one, such as name = \"Crossroads\".")
            );
        }
        at("name").limit_length("the layout's name", &name, MAX_DECK_NAME)?;
        if (rows == 0) != (columns == 0) {
            let spot = at(if rows == 0 { "columns" } else { "rows" });
            return Err(
                spot.fault("a grid needs both rows and columns", "Write, say, rows = 4 and columns = 6.")
            );
        }
        let count = (u64::from(rows) * u64::from(columns)).max(written.len() as u64);
        if !(1..=MAX_POSITIONS as u64).contains(&count) {
            return Err(at(if rows == 0 { "positions" } else { "rows" }).fault(
                format!("the layout {} has {count} positions", quoted(&name)),
                format!("Give it from 1 to {MAX_POSITIONS}, such as positions = [\"Past\", \"Future\"]."),
            ));
        }
        // Both sides fit in a byte, since the count is within its limit.
        let (rows, columns) = (rows as u8, columns as u8);
        let described = describe(written, if columns == 0 { MAX_SIDE } else { columns }, at("positions"))?;
        let positions = if rows == 0 { described } else { grid(rows, columns, described, at("positions"))? };
        Ok(Self { name, face_down, positions })
    }
}

fn describe(written: Vec<PositionDraft>, width: u8, spot: Spot) -> Result<Vec<Position>, Fault> {
    let mut positions: Vec<Position> = Vec::new();
    for PositionDraft { mut name, mut meaning, cell, sideways, face_up } in written {
        let (column, row) = match (cell.trim(), positions.last()) {
            ("", None) => (0, 0),
            ("", Some(last)) if last.column + 1 < width => (last.column + 1, last.row),
            ("", Some(last)) => (0, last.row + 1),
            (cell, _) => parse_cell(cell, MAX_SIDE).ok_or_else(|| {
                let hint = format!("Write a column's letter and a row's number, from A1 to Y{MAX_SIDE}.");
                spot.fault(format!("{} is not a cell", quoted(cell)), hint)
            })?,
        };
        tidy_line(&mut name);
        tidy_line(&mut meaning);
        if fold(&name).is_empty() {
            name = cell_name((column, row));
        }
        spot.limit_length("a position's name", &name, MAX_DECK_NAME)?;
        spot.limit_length(&format!("the meaning of {}", quoted(&name)), &meaning, MAX_MEANING)?;
        if let Some(other) =
            positions.iter().find(|it| (it.column, it.row, it.sideways) == (column, row, sideways))
        {
            return Err(spot.fault(
                format!(
                    "{} and {} both lie in {}",
                    quoted(&other.name),
                    quoted(&name),
                    cell_name((column, row))
                ),
                "Move one to another cell, or lay it across the other with sideways = true.",
            ));
        }
        positions.push(Position { name, meaning, column, row, sideways, face_up });
    }
    Ok(positions)
}

fn grid(rows: u8, columns: u8, mut described: Vec<Position>, spot: Spot) -> Result<Vec<Position>, Fault> {
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    let fill =
        |(column, row): Cell| match described.iter().position(|it| (it.column, it.row) == (column, row)) {
            Some(at) => described.remove(at),
            None => {
                let name = cell_name((column, row));
                Position { name, meaning: String::new(), column, row, sideways: false, face_up: false }
            }
        };
    let positions = cells.map(fill).collect();
    match described.first() {
        None => Ok(positions),
        Some(stray) => Err(spot.fault(
            format!("the grid has no free cell {}", cell_name((stray.column, stray.row))),
            format!("Use each cell from A1 to {} at most once.", cell_name((columns - 1, rows - 1))),
        )),
    }
}

/// A cell such as `B3` of a square grid, as column and row from 0.
pub fn parse_cell(text: &str, side: u8) -> Option<Cell> {
    let (letter, number) = text.split_at_checked(1)?;
    let column = letter.bytes().next()?.to_ascii_uppercase().checked_sub(b'A')?;
    let row = number.trim().parse::<u8>().ok()?.checked_sub(1)?;
    (column < side && row < side).then_some((column, row))
}

pub fn cell_name((column, row): Cell) -> String {
    format!("{}{}", char::from(b'A'.saturating_add(column)), u16::from(row) + 1)
}

fn positions<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<PositionDraft>, D::Error> {
    Ok(Vec::<NameOrTable>::deserialize(from)?.into_iter().map(|written| written.0).collect())
}

struct NameOrTable(PositionDraft);

impl<'de> Deserialize<'de> for NameOrTable {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(PositionVisitor).map(Self)
    }
}

struct PositionVisitor;

impl<'de> Visitor<'de> for PositionVisitor {
    type Value = PositionDraft;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a name, or a table such as { name = "Past", cell = "A1" }"#)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<PositionDraft, E> {
        Ok(PositionDraft { name: name.to_owned(), ..PositionDraft::default() })
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<PositionDraft, A::Error> {
        PositionDraft::deserialize(MapAccessDeserializer::new(table))
    }
}
