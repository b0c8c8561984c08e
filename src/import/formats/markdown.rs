//! Markdown: tables and lists, each named by the heading above it, or else a card per heading.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag};

use super::list;
use super::numbering::{Item, is_comment};
use crate::import::dice::{Roll, are_in_order};
use crate::import::grid::{Extent, Grid, Row};
use crate::import::problem::{Log, Problem, quoted};
use crate::import::source::Options;
use crate::import::synonyms::NOTES;
use crate::import::table::{Cell, Table, clipped, names_nothing};
use crate::import::text::{Lines, has_line_starting};
use crate::import::{limits, markup};

struct Block<'a> {
    kind: Kind<'a>,
    line: usize,
    range: Range<usize>,
    source: &'a str,
}

enum Kind<'a> {
    Heading(HeadingLevel),
    Table,
    List(Vec<Item<'a>>),
    Prose,
}

pub(super) fn recognises(text: &str) -> bool {
    has_line_starting(text, &["|--", "| --", "|:-", "| :-", "---|", "--- |", ":--"])
}

pub(super) fn read(text: &str, options: &Options, log: &mut Log) -> Result<Vec<Table>, Problem> {
    let mut blocks = blocks(text)?;
    blocks.iter_mut().for_each(Block::find_rolls);
    let count = |test: fn(&Kind<'_>) -> bool| blocks.iter().filter(|block| test(&block.kind)).count();
    let collections = count(|kind| matches!(kind, Kind::Table | Kind::List(_)));
    // Cards are the headings of whichever size most often has a paragraph beneath it.
    let pairs = blocks.iter().zip(blocks.iter().skip(1));
    let mut levels: Vec<_> =
        pairs.filter(|(_, next)| matches!(next.kind, Kind::Prose)).filter_map(|(it, _)| it.level()).collect();
    levels.sort();
    match levels.chunk_by(|one, next| one == next).max_by_key(|same| same.len()) {
        Some(same @ &[level, _, ..]) if same.len() > 2 * collections => {
            card_per_heading(text, &blocks, level, log)
        }
        _ if collections == 0 => list::read(text, options, log),
        _ => deck_per_heading(&blocks, options, log),
    }
}

impl Block<'_> {
    /// Markdown takes lines such as `3-5. Fog` for a paragraph, or for more of the item above them.
    fn find_rolls(&mut self) {
        let lines = self.source.lines().zip(self.line..).filter(|(text, _)| !text.trim().is_empty());
        let rolls: Option<Vec<_>> = lines.clone().map(|(text, _)| Some(Roll::starting(text)?.0)).collect();
        if rolls.is_some_and(|rolls| are_in_order(&rolls) && rolls.iter().any(|roll| roll.is_range())) {
            self.kind =
                Kind::List(lines.map(|(text, line)| Item { line, text: text.trim(), board: "" }).collect());
        }
    }

    fn level(&self) -> Option<HeadingLevel> {
        if let Kind::Heading(level) = self.kind { Some(level) } else { None }
    }

    fn title(&self) -> String {
        markup::plain(self.source.lines().next().unwrap_or_default().trim().trim_matches('#'))
    }

    fn leave_out(&self, log: &mut Log) {
        let cause = format!("the passage {} was not read as cards", quoted(self.source.trim()));
        let hint =
            if matches!(self.kind, Kind::Prose) { "Cards go in a table or a bullet list." } else { "" };
        log.add(Problem::guess(self.line, cause, hint));
        log.unused += self.source.len();
    }
}

/// The headings that a block stands under, outermost first.
#[derive(Default)]
struct Outline(Vec<(HeadingLevel, String)>);

impl Outline {
    fn enter(&mut self, level: HeadingLevel, title: &str) {
        self.0.retain(|(outer, _)| *outer < level);
        self.0.extend(Some((level, clipped(title))).filter(|(_, title)| !names_nothing(title)));
    }

    fn name(&self) -> &str {
        self.0.last().map_or("", |(_, name)| name)
    }

    fn parents(&self) -> Vec<String> {
        self.0.iter().rev().skip(1).rev().map(|(_, name)| name.clone()).collect()
    }
}

fn blocks(text: &str) -> Result<Vec<Block<'_>>, Problem> {
    use pulldown_cmark::Options as Syntax;
    let lines = Lines::of(text);
    let syntax = Syntax::ENABLE_TABLES | Syntax::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut blocks: Vec<Block<'_>> = Vec::new();
    let (mut depth, mut found) = (0_usize, 0);
    for (event, range) in Parser::new_ext(text, syntax).into_offset_iter() {
        let tag = match event {
            Event::Start(tag) => tag,
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                continue;
            }
            _ => continue,
        };
        depth += 1;
        if depth > 2 {
            continue;
        }
        let (line, source) = (lines.at(range.start), text.get(range.clone()).unwrap_or_default());
        if depth == 1 {
            let kind = match tag {
                Tag::Heading { level, .. } => Kind::Heading(level),
                Tag::Table(_) => Kind::Table,
                Tag::List(_) => Kind::List(Vec::new()),
                _ => Kind::Prose,
            };
            blocks.push(Block { kind, line, range, source });
        } else if let Some(Block { kind: Kind::List(items), .. }) = blocks.last_mut() {
            let text =
                source.trim().split_once(char::is_whitespace).map_or("", |(_bullet, text)| text.trim());
            items.extend((!text.is_empty()).then_some(Item { line, text, board: "" }));
        } else {
            continue;
        }
        found += 1;
        if found > limits::ROWS {
            return Err(Problem::over_limit(line, limits::ROWS, "rows"));
        }
    }
    Ok(blocks)
}

fn deck_per_heading(blocks: &[Block<'_>], options: &Options, log: &mut Log) -> Result<Vec<Table>, Problem> {
    let mut tables = Vec::new();
    let mut extent = Extent::default();
    let mut outline = Outline::default();
    for block in blocks {
        let (name, earlier) = (outline.name(), tables.len());
        match &block.kind {
            Kind::Heading(level) => outline.enter(*level, &block.title()),
            Kind::Prose => block.leave_out(log),
            _ if NOTES.has(name) => block.leave_out(log),
            Kind::List(items) if items.iter().any(|item| is_comment(item.text)) => {
                tables.push(list::table(name, items, options, log)?)
            }
            Kind::List(items) => match list::numbered(name, items, options, log)? {
                Some(numbered) => tables.extend(numbered),
                None => tables.push(list::table(name, items, options, log)?),
            },
            Kind::Table => {
                let mut grid = Grid { name: name.to_owned(), can_shift: true, ..Grid::default() };
                let rule = block.line + 1;
                for (row, line) in block.source.lines().zip(block.line..).filter(|(_, line)| *line != rule) {
                    extent.add(&mut grid, Row::new(line, cells(row)))?;
                }
                // Some leave the top row empty, and write the headings beneath it in bold.
                let is_bold = |row: &Row| {
                    row.cells.len() > 1
                        && row.cells.iter().all(|(_, it)| it.starts_with("**") && it.ends_with("**"))
                };
                grid.starts_with_header =
                    grid.rows.first().is_some_and(|row| row.line == block.line || is_bold(row));
                tables.extend(grid.into_table(options, log)?);
            }
        }
        tables.iter_mut().skip(earlier).for_each(|table| table.parents = outline.parents());
        if tables.len() > limits::DECKS_PER_FILE {
            return Err(Problem::over_limit(block.line, limits::DECKS_PER_FILE, "tables and lists"));
        }
    }
    Ok(tables)
}

/// Split here, because the parser drops the cells that a row has too many.
fn cells(row: &str) -> Vec<String> {
    let row = row.trim().replace("\\|", "\0");
    let row = row.strip_prefix('|').unwrap_or(&row);
    row.strip_suffix('|').unwrap_or(row).split('|').map(|cell| cell.replace('\0', "|")).collect()
}

fn card_per_heading(
    text: &str,
    blocks: &[Block<'_>],
    card_level: HeadingLevel,
    log: &mut Log,
) -> Result<Vec<Table>, Problem> {
    let mut tables = Vec::new();
    let (mut table, mut outline) = (Table::new("", 1), Outline::default());
    for section in blocks.chunk_by(|_, next| next.level().is_none_or(|level| level > card_level)) {
        let (Some(first), Some(last)) = (section.first(), section.last()) else { continue };
        if first.level() == Some(card_level) {
            let body = text.get(first.range.end..last.range.end).unwrap_or_default();
            table.add_record(
                first.line,
                vec![Cell::written("Name", first.title()), Cell::written("Text", body)],
            )?;
            continue;
        }
        if let Some(level) = first.level() {
            outline.enter(level, &first.title());
            let finished = std::mem::replace(&mut table, Table::new(&first.title(), first.line));
            table.parents = outline.parents();
            tables.extend(Some(finished).filter(|table| !table.records.is_empty()));
        }
        section.iter().skip(first.level().iter().len()).for_each(|block| block.leave_out(log));
    }
    log.add(Problem::guess(1, "headings were read as cards, each with its text below it", ""));
    tables.extend(Some(table).filter(|table| !table.records.is_empty()));
    Ok(tables)
}
