//! OpenDocument spreadsheets. They are read here because `calamine` writes out every repeated cell before it
//! can be asked for a sheet's size, and a few bytes can repeat one a hundred million times.

use std::collections::HashSet;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::workbook::hidden;
use super::xml::unescaped;
use crate::import::archive::{Archive, damaged};
use crate::import::grid::{Extent, Grid, Row};
use crate::import::limits;
use crate::import::problem::{Log, Problem};

pub(super) const CONTENT: &str = "content.xml";

pub(super) fn sheets(archive: &Archive, log: &mut Log) -> Result<Vec<Grid>, Problem> {
    let content = archive.get(CONTENT).ok_or_else(|| damaged("it has no sheets"))?;
    let mut xml = Reader::from_str(std::str::from_utf8(content).map_err(damaged)?);
    xml.config_mut().expand_empty_elements = true;
    let (mut grids, mut extent) = (Vec::new(), Extent::default());
    let mut hidden_styles = HashSet::new();
    let mut style = None;
    loop {
        let tag = match xml.read_event().map_err(damaged)? {
            Event::Eof => return Ok(grids),
            Event::Start(tag) => tag,
            _ => continue,
        };
        match tag.name().0 {
            "style:style" => style = attribute(&tag, "style:name"),
            "style:table-properties" if attribute(&tag, "table:display").is_some_and(|it| it == "false") => {
                hidden_styles.extend(style.take());
            }
            "table:table" if grids.len() == limits::DECKS_PER_FILE => {
                return Err(Problem::over_limit(1, limits::DECKS_PER_FILE, "sheets"));
            }
            "table:table" => {
                log.sheet = attribute(&tag, "table:name").unwrap_or_default();
                if attribute(&tag, "table:style-name").is_some_and(|style| hidden_styles.contains(&style)) {
                    log.add(hidden());
                } else {
                    grids.push(sheet(&mut xml, &log.sheet, &mut extent)?);
                }
            }
            _ => {}
        }
    }
}

fn sheet(xml: &mut Reader<&[u8]>, name: &str, extent: &mut Extent) -> Result<Grid, Problem> {
    let mut grid = Grid { name: name.to_owned(), ..Grid::default() };
    let (mut row, mut rows) = (Row::empty(1), 1);
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) if tag.name().0 == "table:table-row" => {
                rows = times(&tag, "table:number-rows-repeated")
            }
            Event::Start(tag) if matches!(tag.name().0, "table:table-cell" | "table:covered-table-cell") => {
                let (text, columns) = (cell(xml, &tag)?, times(&tag, "table:number-columns-repeated"));
                let next = row.width.saturating_add(columns);
                for _ in 0..if text.is_empty() { 0 } else { columns.min(limits::COLUMNS + 1) } {
                    row.push(&text);
                    extent.check_growing(&row)?;
                }
                row.width = next;
            }
            Event::End(tag) if tag.name().0 == "table:table-row" => {
                let next = row.line.saturating_add(rows);
                for line in (row.line..next).take_while(|_| !row.cells.is_empty()) {
                    extent.add(&mut grid, Row { line, width: row.width, cells: row.cells.clone() })?;
                }
                row = Row::empty(next);
            }
            Event::End(tag) if tag.name().0 == "table:table" => return Ok(grid),
            Event::Eof => return Err(damaged("it ends inside a sheet")),
            _ => {}
        }
    }
}

/// A cell's text as it is shown, or its bare number if that is what it holds.
fn cell(xml: &mut Reader<&[u8]>, start: &BytesStart<'_>) -> Result<String, Problem> {
    let mut text = String::new();
    let mut in_paragraph = false;
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => match tag.name().0 {
                "office:annotation" => {
                    xml.read_to_end(tag.name()).map_err(damaged)?;
                }
                "text:p" => in_paragraph = true,
                "text:s" | "text:tab" => text.push(' '),
                "text:line-break" => text.push('\n'),
                _ => {}
            },
            Event::Text(words) if in_paragraph => text.push_str(&words.xml10_content()),
            Event::GeneralRef(entity) => text.push_str(&unescaped(&format!("&{};", entity.xml10_content()))),
            Event::End(tag) if tag.name().0 == "text:p" => {
                in_paragraph = false;
                text.push('\n');
            }
            Event::End(tag) if tag.name() == start.name() => break,
            Event::Eof => return Err(damaged("it ends inside a cell")),
            _ => {}
        }
    }
    // A format may add a unit or leading zeros, as in `5 gp` or `007`.
    let says_more = text.contains(|c: char| c.is_alphabetic() || "/%$€£".contains(c))
        || matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let is_plain_number =
        !says_more && attribute(start, "office:value-type").is_some_and(|kind| kind == "float");
    Ok(attribute(start, "office:value").filter(|_| is_plain_number).unwrap_or_else(|| text.trim().to_owned()))
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    Some(unescaped(&tag.try_get_attribute(name).ok()??.value).into_owned())
}

fn times(tag: &BytesStart<'_>, name: &str) -> usize {
    attribute(tag, name).and_then(|times| times.parse::<u32>().ok()).map_or(1, |times| times as usize)
}
