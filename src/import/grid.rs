//! Rows of cells, from any kind of sheet, and which of them is the header.

use std::collections::HashSet;

use super::problem::{Log, Problem, quoted};
use super::rolls::heads_rolls;
use super::source::Options;
use super::synonyms::{LONE_HEADINGS, Role, TOTALS, is_settings_heading};
use super::table::{Origin, Record, Table, clipped};
use super::values::{is_number, is_picture_name, is_sentence, is_web_address};
use super::{limits, markup};

/// The header is looked for among this many filled rows.
const TOP: usize = 12;
const HEADER_HINT: &str = "If that is wrong, start with a row such as: Name, Text, Copies.";

#[derive(Default)]
pub(super) struct Grid {
    pub name: String,
    /// Only separators keep its cells apart, so a stray one shifts the rest of a row.
    pub can_shift: bool,
    /// The format itself marks its first row as the header.
    pub starts_with_header: bool,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub line: usize,
    /// How many cells it was written with, empty ones included.
    pub width: usize,
    /// The filled cells, each with its position from 0.
    pub cells: Vec<(usize, String)>,
}

impl Row {
    pub fn empty(line: usize) -> Self {
        Self { line, width: 0, cells: Vec::new() }
    }

    pub fn new(line: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut row = Self::empty(line);
        cells.into_iter().for_each(|cell| row.push(cell.as_ref()));
        row
    }

    pub fn push(&mut self, cell: &str) {
        let cell = cell.trim();
        // One cell past the limit is enough to have the row refused.
        if !cell.is_empty() && self.cells.len() <= limits::COLUMNS {
            self.cells.push((self.width, cell.to_owned()));
        }
        self.width += 1;
    }

    fn values(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|(_, value)| value.as_str())
    }

    fn bytes(&self) -> usize {
        self.values().map(str::len).sum()
    }

    fn get(&self, position: usize) -> Option<&str> {
        self.cells.iter().find(|(at, _)| *at == position).map(|(_, value)| value.as_str())
    }

    /// How many different known headings it has.
    pub fn known_headings(&self) -> usize {
        self.values().filter_map(Role::of).collect::<HashSet<_>>().len()
            + usize::from(self.starts_with_dice())
    }

    /// `d20 | Result`, but not a card such as `Dagger | 1d4`.
    fn starts_with_dice(&self) -> bool {
        let is_dice =
            |first: &str| heads_rolls(first) && Role::of(first).is_none() && first.split(' ').count() < 3;
        self.cells.len() > 1 && self.values().next().is_some_and(is_dice)
    }

    /// What stands beyond an empty cell is somebody's scratch work, and does not count.
    fn could_be_headings(&self) -> bool {
        let mut table = self.cells.chunk_by(|left, right| left.0 + 1 == right.0).take(1).flatten();
        let is_named = self.values().any(Role::is_name_or_text);
        !table.any(|(_, value)| is_number(value) && !is_named || is_sentence(value))
    }

    /// Whether half of its cells, and at least two, are the headings above them.
    fn repeats(&self, header: &Self) -> bool {
        let same = self
            .cells
            .iter()
            .filter(|(at, value)| header.get(*at).is_some_and(|it| it.eq_ignore_ascii_case(value)));
        same.count() >= self.cells.len().div_ceil(2).max(2) && self.could_be_headings()
    }

    fn is_lone_heading(&self) -> bool {
        self.values().all(|value| LONE_HEADINGS.has(value))
    }

    /// A single column holds whole cards, so a word such as Story or Book at its top is the first of them.
    fn heads_one_column(&self, next: Option<&Self>) -> bool {
        match self.values().find_map(Role::asked_by) {
            Some(Role::Name | Role::Text | Role::Rank) => true,
            Some(Role::Image) => {
                next.is_some_and(|row| row.values().all(|it| is_picture_name(it) || is_web_address(it)))
            }
            _ => false,
        }
    }

    /// The sign of a stray separator: more cells than the header has.
    fn shift(&self, header: &Self, is_padded: bool) -> Option<Problem> {
        const HINT: &str = "Put double quotes around a cell that contains the separator (in Markdown write \\|), \
                            or give every column a heading.";
        if self.width <= header.width {
            return None;
        }
        let cause =
            format!("this row has {} cells, but the row of headings has {}", self.width, header.width);
        match self.cells.iter().find(|(position, _)| *position >= header.width) {
            Some((_, spilt)) => {
                Some(Problem::error(self.line, format!("{cause}: {} is left over", quoted(spilt)), HINT))
            }
            None if is_padded => None,
            None => Some(Problem::warning(self.line, format!("{cause}, so they may have shifted"), HINT)),
        }
    }

    /// Whether it stands apart from the row above, and heads numbers where that row has words.
    fn heads_a_table(&self, above: &Self, below: &Self) -> bool {
        let turns_to_numbers = |(at, value): &(usize, String)| {
            is_number(value) && self.get(*at).is_some() && above.get(*at).is_some_and(|it| !is_number(it))
        };
        self.line > above.line + 1 && self.could_be_headings() && below.cells.iter().any(turns_to_numbers)
    }

    /// Its only word, if that is one such as Total.
    fn total_label(&self) -> Option<&str> {
        let mut words = self.values().filter(|value| !is_number(value));
        words.next().filter(|word| TOTALS.has(word) && words.next().is_none())
    }

    fn why_no_card(&self, header: Option<&Self>, is_last: bool) -> Option<Problem> {
        if self.cells.len() < 2 {
            return None;
        }
        if self.total_label().is_some_and(|word| is_last || word.eq_ignore_ascii_case("subtotal")) {
            let hint = "If it is a card, give it some text.";
            return Some(Problem::guess(self.line, "this row was taken for a total, not a card", hint));
        }
        let header = header?;
        let is_heading = |value: &str| header.values().any(|heading| heading.eq_ignore_ascii_case(value));
        let shared = self.values().filter(|value| is_heading(value)).count();
        let is_the_same = self
            .cells
            .iter()
            .all(|(at, it)| header.get(*at).is_some_and(|other| other.eq_ignore_ascii_case(it)));
        let is_header = shared > 1 && self.known_headings() == self.cells.len();
        if is_the_same || self.repeats(header) && !is_header {
            return Some(Problem::guess(self.line, "this row repeats the headings, so it is no card", ""));
        }
        (is_header || (self.starts_with_dice() && header.starts_with_dice())).then(|| {
            let hint = "Put each table on a sheet or in a file of its own.";
            Problem::error(self.line, "a second table with other columns starts here", hint)
        })
    }
}

/// Keeps a file's grids within the limits while they are filled.
#[derive(Default)]
pub(super) struct Extent {
    rows: usize,
    cells: usize,
    bytes: usize,
}

impl Extent {
    /// Refuses a row while it is still being filled, for formats in which one text can stand in many cells.
    pub fn check_growing(&self, row: &Row) -> Result<(), Problem> {
        if row.cells.last().is_some_and(|(last, _)| *last >= limits::COLUMNS) {
            Err(Problem::over_limit(row.line, limits::COLUMNS, "columns"))
        } else if self.bytes + row.bytes() > limits::UNPACKED_BYTES {
            Err(Problem::too_large(row.line, "the text of its cells", limits::UNPACKED_BYTES))
        } else {
            Ok(())
        }
    }

    /// Adds a row to a grid, unless it is empty.
    pub fn add(&mut self, grid: &mut Grid, row: Row) -> Result<(), Problem> {
        if row.cells.is_empty() {
            return Ok(());
        }
        self.check_growing(&row)?;
        self.rows += 1;
        self.cells += row.cells.len();
        self.bytes += row.bytes();
        for (used, limit, things) in
            [(self.rows, limits::ROWS, "rows"), (self.cells, limits::VALUES, "cells")]
        {
            if used > limit {
                return Err(Problem::over_limit(row.line, limit, things));
            }
        }
        grid.rows.push(row);
        Ok(())
    }
}

impl Grid {
    pub fn has_header(&self) -> bool {
        self.known_header().or_else(|| self.likely_header()).is_some()
    }

    /// The row that is a header by its words.
    pub fn known_header(&self) -> Option<usize> {
        let top = self.rows.get(..TOP).unwrap_or(&self.rows);
        let widest = top.iter().map(|row| row.cells.len()).max()?;
        let mut best: Option<(usize, usize)> = None;
        let mut widest_above = 0;
        for (index, row) in top.iter().enumerate() {
            let (known, filled) = (row.known_headings(), row.cells.len());
            // One known word may as well be a card's name or a title's label, so its row must look the part.
            let convincing = match known {
                0 => false,
                1 if widest == 1 && index == 0 => row.heads_one_column(top.get(1)),
                1 if widest == 1 => index < 4 && row.is_lone_heading(),
                1 => row.could_be_headings() && filled > widest_above && filled > 1,
                // Below rows as wide as itself, `Book | Action` is one more card.
                _ => {
                    filled > widest_above
                        || (row.could_be_headings() && row.values().any(Role::is_name_or_text))
                }
            };
            let better = best.is_none_or(|(above, most)| known > most && (most == 1 || index == above + 1));
            if convincing && better {
                best = Some((index, known));
            }
            widest_above = widest_above.max(filled);
        }
        best.map(|(index, _)| index)
    }

    /// The row that is a header in words we do not know: short labels above numbers or sentences.
    fn likely_header(&self) -> Option<usize> {
        let index = self.first_wide_row();
        let row = self.rows.get(index).filter(|row| row.could_be_headings() && row.cells.len() > 1)?;
        let differs = |position| {
            let below = self.rows.iter().skip(index + 1).take(50).filter_map(|row| row.get(position));
            let below: Vec<_> = below.collect();
            let short = row.get(position).is_some_and(|label| label.split_whitespace().count() <= 2);
            // In Chinese or Japanese a unit follows its number without a space.
            let is_foreign = row
                .get(position)
                .is_some_and(|label| label.chars().all(|c| !c.is_ascii() && c.is_alphabetic()));
            !below.is_empty()
                && (below.iter().all(|value| is_number(value))
                    || (is_foreign && below.iter().all(|value| value.contains(char::is_numeric)))
                    || (short && below.iter().all(|value| is_sentence(value))))
        };
        row.cells.iter().any(|(position, _)| differs(*position)).then_some(index)
    }

    pub fn first_wide_row(&self) -> usize {
        self.rows.iter().take(TOP).position(|row| row.cells.len() > 1).unwrap_or(0)
    }

    fn header(&self, options: &Options, log: &mut Log) -> Option<usize> {
        let known = self.known_header();
        match options.has_header {
            Some(false) => return None,
            _ if self.starts_with_header => return Some(0),
            Some(true) => return known.or(Some(self.first_wide_row())),
            None => {}
        }
        if let Some(row) = known.and_then(|at| self.rows.get(at)) {
            if row.known_headings() == 1 && !row.is_lone_heading() {
                log.add(Problem::guess(row.line, "this row was taken for the headings", HEADER_HINT));
            }
            return known;
        }
        let likely = self.likely_header();
        let line = self.rows.get(likely.unwrap_or(0))?.line;
        let cause = match likely {
            Some(_) => "this row was taken for the headings, though none of its words is a usual heading",
            None => "no headings were found, so this row is the first card",
        };
        log.add(Problem::guess(line, cause, HEADER_HINT));
        likely
    }

    /// `None` if it has no filled cell.
    pub fn into_table(self, options: &Options, log: &mut Log) -> Result<Option<Table>, Problem> {
        let Some(first_line) = self.rows.first().map(|row| row.line) else { return Ok(None) };
        let at = self.header(options, log);
        let mut rows = self.rows.into_iter();
        for title in rows.by_ref().take(at.unwrap_or(0)) {
            log.unused += title.bytes();
            let start = quoted(title.values().next().unwrap_or_default());
            log.add(Problem::guess(
                title.line,
                format!("{start} is above the headings, so it is no card"),
                "",
            ));
        }
        let header = at.and_then(|_| rows.next());
        let mut table = Table::new(&self.name, header.as_ref().map_or(first_line, |header| header.line));
        table.sheet = clipped(&log.sheet);
        table.is_grid = true;
        let exported = header.as_ref().is_some_and(|header| header.values().any(is_settings_heading));

        let rows: Vec<Row> = rows.collect();
        let strict = header.as_ref().filter(|_| self.can_shift);
        // When most rows are longer than the header but spill nothing, they merely end in a separator.
        let is_padded = strict.is_some_and(|header| {
            rows.iter().filter(|row| row.width > header.width).count() * 2 > rows.len()
        });
        let all = rows.iter().chain(&header);
        let width = all.filter_map(|row| row.cells.last()).map(|(last, _)| last + 1).max().unwrap_or(0);
        for position in 0..width {
            match header.as_ref().and_then(|header| header.get(position)) {
                Some(label) if exported => table.add_column(label, Origin::Written, table.line)?,
                Some(label) => table.add_column(&markup::plain(label), Origin::Written, table.line)?,
                None => table.add_column(&format!("Column {}", position + 1), Origin::Missing, table.line)?,
            };
        }
        let last_card = rows.iter().rfind(|row| row.total_label().is_none()).map(|row| row.line);
        for neighbours in rows.windows(3).filter(|_| !exported) {
            if let [above, row, below] = neighbours
                && row.heads_a_table(above, below)
                && row.why_no_card(header.as_ref(), false).is_none()
            {
                let cause = "this row was read as a card, but may be the headings of a second table";
                log.add_doubt(Problem::warning(row.line, cause, "Put each table in a file of its own."));
            }
        }
        let mut columns: Vec<usize> = (0..width).collect();
        for row in rows {
            let is_last = Some(row.line) > last_card && !table.records.is_empty();
            if let Some(problem) = row.why_no_card(header.as_ref(), is_last).filter(|_| !exported) {
                // A second table's fields go under its own headings.
                for (at, label) in
                    row.cells.iter().filter(|_| header.as_ref().is_some_and(|it| row.repeats(it)))
                {
                    let first =
                        header.as_ref().and_then(|it| it.get(*at)).filter(|it| Role::asked_by(it).is_none());
                    if let Some((first, column)) = first.zip(columns.get_mut(*at)).filter(|_| *at > 0) {
                        let is_new = !first.eq_ignore_ascii_case(label);
                        *column = if is_new {
                            table.add_column(label, Origin::Fixed(Role::Field), row.line)?
                        } else {
                            *at
                        };
                    }
                }
                log.add(problem);
                continue;
            }
            match strict.and_then(|header| row.shift(header, is_padded)) {
                Some(problem) if problem.is_error() => {
                    log.bad_row(problem);
                    continue;
                }
                Some(problem) => log.add(problem),
                None => {}
            }
            let cells =
                row.cells.into_iter().map(|(at, value)| (columns.get(at).copied().unwrap_or(at), value));
            table.records.push(Record { line: row.line, cells: cells.collect() });
        }
        Ok(Some(table))
    }
}
