//! Excel workbooks, cell by cell, so that one far-off cell costs no more than any other.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::workbook::{hidden, number};
use crate::deck::read::archive::damaged;
use crate::deck::read::grid::{Extent, Grid, Row};
use crate::deck::read::limits;
use crate::deck::read::problem::{Log, Problem};

/// The caller has checked what the file unpacks to.
pub(super) fn sheets(bytes: &[u8], log: &mut Log) -> Result<Vec<Grid>, Problem> {
    // The library does arithmetic on numbers from the file without checking all of it.
    catch_unwind(AssertUnwindSafe(|| read(bytes, log)))
        .unwrap_or_else(|_| Err(damaged("its cells make no sense")))
}

fn read(bytes: &[u8], log: &mut Log) -> Result<Vec<Grid>, Problem> {
    let mut workbook = Xlsx::new(Metered { file: Cursor::new(bytes), left: 4 * bytes.len() + 64 * 1024 })
        .map_err(damaged)?;
    let sheets = workbook.sheets_metadata().to_vec();
    if sheets.len() > limits::DECKS_PER_FILE {
        return Err(Problem::over_limit(1, limits::DECKS_PER_FILE, "sheets"));
    }
    let (mut grids, mut extent) = (Vec::new(), Extent::default());
    for sheet in sheets.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        log.sheet.clone_from(&sheet.name);
        if sheet.visible != SheetVisible::Visible {
            log.add(hidden());
            continue;
        }
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        let mut grid = Grid { name: sheet.name, ..Grid::default() };
        let mut row = Row::empty(1);
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let (line, position) = (cell.pos.0 as usize + 1, cell.pos.1 as usize);
            if line != row.line {
                extent.add(&mut grid, std::mem::replace(&mut row, Row::empty(line)))?;
            }
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                let hint = "Open the file in a spreadsheet program and save it again.";
                log.add(Problem::warning(line, "a formula has no saved result and was read as empty", hint));
            }
            row.width = row.width.max(position);
            row.push(&shown(cell.value));
            extent.check_growing(&row)?;
        }
        extent.add(&mut grid, row)?;
        grids.push(grid);
    }
    Ok(grids)
}

/// A file that can be read only a few times over, or all its sheets could point at one vast part of it.
struct Metered<'a> {
    file: Cursor<&'a [u8]>,
    left: usize,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        self.left = self.left.checked_sub(length).ok_or_else(|| io::Error::other("its sheets overlap"))?;
        Ok(length)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

fn shown(value: DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => text.to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::Int(value) => value.to_string(),
        DataRef::Float(value) => number(value),
        DataRef::Bool(value) => value.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(moment) if !(0.0..3e6).contains(&moment.as_f64()) => number(moment.as_f64()),
        DataRef::DateTime(moment) if moment.is_duration() || moment.as_f64() < 1.0 => {
            let seconds = (moment.as_f64() * 86_400.0).round() as u64;
            format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => format!("{year}-{month:02}-{day:02} {hour}:{minute:02}"),
        },
    }
}
