//! CSV and TSV. Cells are split here because the `csv` crate lets an unclosed quote swallow the rest of the
//! file without a word, and misses a quote that follows a space.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::{anki, decklist};
use crate::import::grid::{Extent, Grid, Row};
use crate::import::problem::{Log, Problem};
use crate::import::source::Options;
use crate::import::synonyms::is_settings_heading;
use crate::import::table::Table;

/// On a tie the earlier one wins, since text holds commas most often.
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// The separator of a file with one column.
const NONE: char = '\n';

pub(super) fn read(text: &str, options: &Options, log: &mut Log) -> Result<Vec<Table>, Problem> {
    let anki = anki::Header::of(text);
    let rows = match (&anki, declared_separator(text)) {
        (Some((header, rest)), _) => Rows {
            rest,
            line: header.lines() + 1,
            separator: header.separator().unwrap_or_else(|| separator(rest)),
        },
        (None, Some((separator, rest))) => Rows { rest, line: 2, separator },
        (None, None) => Rows::new(text, separator(text)),
    };
    let separator = rows.separator;
    let mut grid = Grid { can_shift: true, ..Grid::default() };
    let mut extent = Extent::default();
    for row in rows {
        extent.add(&mut grid, row?)?;
    }
    if let Some((header, _)) = anki {
        let mut table = grid.into_table(&Options { has_header: Some(false), ..Options::default() }, log)?;
        table.iter_mut().for_each(|table| header.describe(table, separator));
        return Ok(Vec::from_iter(table));
    }
    report_swallowed_rows(&grid, separator, log);
    Ok(grid.into_table(options, log)?.into_iter().collect())
}

/// Two stray quotes, such as inch marks, make one well-formed cell of all the rows between them.
fn report_swallowed_rows(grid: &Grid, separator: char, log: &mut Log) {
    let Some(header) = grid.rows.get(grid.known_header().unwrap_or_else(|| grid.first_wide_row())) else {
        return;
    };
    if header.cells.iter().any(|(_, heading)| is_settings_heading(heading)) {
        return;
    }
    for row in &grid.rows {
        let mut first = row.line;
        for (position, cell) in row.cells.iter().filter(|(_, cell)| cell.contains('\n')) {
            let last = first + cell.matches('\n').count();
            if continues_as_rows(cell, row.width - position - 1, header.width, separator) {
                let cause = format!(
                    "a quote makes one cell of lines {first} to {last}, which look like rows of their own"
                );
                let hint = "If they are, put each cell that has a quote in quotes, and write that quote twice: \"\".";
                // With one column, any cell of several lines looks like this.
                match header.width {
                    1 => log.add(Problem::guess(first, cause, hint)),
                    _ => log.add_doubt(Problem::warning(first, cause, hint)),
                }
            }
            first = last;
        }
    }
}

/// Whether each of a cell's later lines has `width` cells. The last line goes on with `cells_after` more.
fn continues_as_rows(cell: &str, cells_after: usize, width: usize, separator: char) -> bool {
    let lines = cell.lines().skip(1).filter(|line| !line.trim().is_empty());
    let mut widths = lines.map(|line| line.split(separator).count()).collect::<Vec<_>>().into_iter();
    (width == 1 || cell.contains(separator))
        && widths.next_back().is_some_and(|last| last + cells_after == width)
        && widths.all(|other| other == width)
}

/// Whether text of unknown format is a table: it has a header, or tabs inside nearly every line.
pub(super) fn recognises(text: &str) -> bool {
    let is_deck_list = text.lines().any(decklist::starts_sideboard);
    anki::Header::of(text).is_some()
        || SEPARATORS.into_iter().any(|separator| {
            let sample = Sample::of(text, separator);
            sample.known_headings > 1
                || (separator == '\t' && sample.is_regular() && sample.rows > 1 && !is_deck_list)
        })
}

/// Excel's `sep=;` line.
fn declared_separator(text: &str) -> Option<(char, &str)> {
    let (first, rest) = text.split_once('\n')?;
    Some((first.trim_start_matches('"').strip_prefix("sep=")?.chars().next()?, rest))
}

fn separator(text: &str) -> char {
    let exported = |separator: &char| {
        let header = Rows::new(text, *separator).next().and_then(Result::ok);
        header.is_some_and(|header| header.cells.iter().any(|(_, cell)| is_settings_heading(cell)))
    };
    if let Some(separator) = SEPARATORS.into_iter().find(exported) {
        return separator;
    }
    let samples = SEPARATORS.map(|separator| Sample::of(text, separator));
    let best = samples.iter().min_by_key(|sample| Reverse((sample.known_headings, sample.agreeing)));
    let Some(best) = best.filter(|best| best.agreeing > 0) else { return NONE };
    let lone_heading = Sample::of(text, NONE).known_headings > 0;
    match best.known_headings {
        0 if lone_heading => NONE,
        // Prompts, one to a line, some with commas in them.
        0 if best.separator == ',' && is_prose(text) && (!best.is_regular() || runs_on(text)) => NONE,
        0 if best.split * 2 <= best.rows => NONE,
        _ => best.separator,
    }
}

fn is_prose(text: &str) -> bool {
    text.split(',').skip(1).take(50).all(|after| after.starts_with(' '))
}

/// Whether what follows each comma goes on in lower case, as a sentence does and a new cell seldom does.
fn runs_on(text: &str) -> bool {
    text.split(", ").skip(1).take(50).all(|after| after.starts_with(char::is_lowercase))
}

/// How well a separator explains the top of a file.
struct Sample {
    separator: char,
    known_headings: usize,
    rows: usize,
    /// Rows of several cells.
    split: usize,
    /// The most of those that are equally wide.
    agreeing: usize,
}

impl Sample {
    fn of(text: &str, separator: char) -> Self {
        let rows = Rows::new(text, separator).map_while(Result::ok).filter(|row| !row.cells.is_empty());
        let grid = Grid { rows: rows.take(40).collect(), ..Grid::default() };
        let header = grid.known_header().and_then(|at| grid.rows.get(at));
        let header = header.filter(|header| header.width > 1 || separator == NONE);
        // A tab that only indents a line separates nothing.
        let split =
            grid.rows.iter().filter(|row| row.width > 1 && (separator != '\t' || row.cells.len() > 1));
        let widths: Vec<usize> = split.map(|row| row.width).collect();
        let agreeing = widths.iter().map(|width| widths.iter().filter(|other| *other == width).count()).max();
        Self {
            separator,
            known_headings: header.map_or(0, Row::known_headings),
            rows: grid.rows.len(),
            split: widths.len(),
            agreeing: agreeing.unwrap_or(0),
        }
    }

    fn is_regular(&self) -> bool {
        self.agreeing * 5 >= self.rows * 4
    }
}

struct Rows<'a> {
    rest: &'a str,
    line: usize,
    separator: char,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, line: 1, separator }
    }

    /// Takes a cell, and leaves the separator or line end that follows it.
    fn cell(&mut self) -> Result<Cow<'a, str>, Problem> {
        let ends = [self.separator, '\n'];
        let padding = |c: char| c == ' ' && self.separator != ' ';
        if let Some(inside) = self.rest.trim_start_matches(padding).strip_prefix('"') {
            let closed = closing_quote(inside).map(|(cell, after)| (cell, after.trim_start_matches(padding)));
            match closed {
                Some((cell, after)) if after.is_empty() || after.starts_with(ends) => {
                    self.rest = after;
                    self.line += cell.matches('\n').count();
                    return Ok(if cell.contains('"') {
                        cell.replace("\"\"", "\"").into()
                    } else {
                        cell.into()
                    });
                }
                // As in: "Run!" she said. These quotes are part of the text.
                Some((cell, _)) if !cell.contains('\n') => {}
                _ => {
                    let hint = "End the cell with a double quote, and write a quote inside it twice: \"\".";
                    return Err(Problem::error(self.line, "a cell's opening quote is never closed", hint));
                }
            }
        }
        let end = self.rest.find(ends).unwrap_or(self.rest.len());
        let (cell, rest) = self.rest.split_at_checked(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        Ok(cell.into())
    }
}

/// The text before and after the first quote that is not doubled.
fn closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut rest = text;
    loop {
        let (_, after) = rest.split_once('"')?;
        match after.strip_prefix('"') {
            Some(after_pair) => rest = after_pair,
            None => return Some((text.get(..text.len() - after.len() - 1)?, after)),
        }
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let mut row = Row::empty(self.line);
        loop {
            match self.cell() {
                Ok(cell) => row.push(&cell),
                Err(problem) => {
                    self.rest = "";
                    return Some(Err(problem));
                }
            }
            let mut rest = self.rest.chars();
            let end = rest.next();
            self.rest = rest.as_str();
            if matches!(end, None | Some('\n')) {
                self.line += 1;
                return Some(Ok(row));
            }
        }
    }
}
