//! Excel workbooks, cell by cell, so that one far-off cell costs no more than any other.

use std::collections::HashMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::workbook::{hidden, number};
use crate::import::archive::damaged;
use crate::import::grid::{Extent, Grid, Row};
use crate::import::limits;
use crate::import::problem::{Log, Problem, likewise};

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
        let formats = number_formats(&mut workbook, &sheet.name)?;
        let mut unformatted = Vec::new();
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
            match (formats.get(&cell.pos), cell.value) {
                (Some(NumberFormat::Percent { decimals }), DataRef::Float(value)) => {
                    row.push(&percentage(value, *decimals));
                }
                (format, value) => {
                    unformatted.extend(format.map(|_| line));
                    row.push(&shown(value));
                }
            }
            extent.check_growing(&row)?;
        }
        extent.add(&mut grid, row)?;
        grids.push(grid);
        unformatted.dedup();
        if let [line, others @ ..] = unformatted.as_slice() {
            let others = likewise(others.iter().copied());
            let cause = format!("a number was read without its format, such as a currency sign{others}");
            log.add(Problem::warning(*line, cause, "To keep it as shown, type it as text, or save as CSV."));
        }
    }
    Ok(grids)
}

/// A format that makes a number say more than its digits do.
#[derive(Clone, Copy)]
enum NumberFormat {
    Percent {
        decimals: u8,
    },
    /// A currency, a unit, a fraction or leading zeros.
    Other,
}

impl NumberFormat {
    /// `None` for one that only groups or rounds the digits.
    fn of(code: &str) -> Option<Self> {
        let is_digits = |code: &str| code.chars().all(|c| "#0,.".contains(c)) && !code.starts_with("00");
        match code.strip_suffix('%').map(|digits| digits.trim_end_matches([' ', '\\'])) {
            Some(digits) if is_digits(digits) => {
                let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
                Some(Self::Percent { decimals: decimals.min(12) as u8 })
            }
            _ if is_digits(code) || code == "@" || code.eq_ignore_ascii_case("general") => None,
            _ => Some(Self::Other),
        }
    }
}

/// By row and column. The library gives a cell's style or its formula but not both, so this is a pass of its own.
fn number_formats(
    workbook: &mut Xlsx<Metered<'_>>,
    sheet: &str,
) -> Result<HashMap<(u32, u32), NumberFormat>, Problem> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut by_style, mut formats) = (HashMap::new(), HashMap::new());
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        if !matches!(cell.get_value(), DataRef::Float(_) | DataRef::Int(_)) {
            continue;
        }
        let format = by_style.entry(style).or_insert_with(|| {
            let format = cells.styles().get(style)?.number_format.as_ref()?;
            // These are the local currency, which has no code in the file.
            let is_currency = matches!(format.format_id, Some(5..=8));
            if is_currency { Some(NumberFormat::Other) } else { NumberFormat::of(&format.format_code) }
        });
        formats.extend(format.map(|format| (cell.get_position(), format)));
        if formats.len() > limits::VALUES {
            return Err(Problem::over_limit(cell.get_position().0 as usize + 1, limits::VALUES, "cells"));
        }
    }
    Ok(formats)
}

/// A spreadsheet rounds a half up, where `format!` would round it to even.
fn percentage(value: f64, decimals: u8) -> String {
    let scale = 10_f64.powi(decimals.into());
    let rounded = number(value * 100.0 * scale).parse().map_or(value, f64::round);
    format!("{:.*}%", usize::from(decimals), rounded / scale)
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
