//! XML deck lists, as Cockatrice, OCTGN, Lackey and Magic Online save them: `<card>` elements, perhaps in zones.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::deck::names::fold;
use crate::import::limits;
use crate::import::problem::{Log, Problem};
use crate::import::source::Options;
use crate::import::synonyms::Role;
use crate::import::table::{Cell, Origin, Table, clipped};
use crate::import::text::Lines;

/// Whether it is one document, unlike a list of prompts that start with `<b>` or `<player>`.
pub(super) fn recognises(text: &str) -> bool {
    let Some(inside) = text.trim().strip_prefix('<') else { return false };
    let root = inside.split(|c: char| c.is_whitespace() || c == '>').next().unwrap_or_default();
    let end = format!("</{root}>");
    inside.starts_with(['?', '!'])
        || fold(root).contains("deck")
        || (root.len() > 2 && inside.find(&end).is_some_and(|at| at + end.len() == inside.len()))
}

#[derive(Default)]
struct Element {
    tag: String,
    line: usize,
    /// Its attributes, and the elements inside it that hold only text.
    parts: Vec<(String, String)>,
    text: String,
    holds_cards: bool,
}

impl Element {
    fn of(tag: &BytesStart<'_>, line: usize) -> Self {
        let attributes = tag.attributes().flatten().take(limits::COLUMNS + 1);
        let parts = attributes.map(|it| (it.key.0.to_owned(), unescaped(&it.value).into_owned())).collect();
        Self { tag: tag.name().0.to_owned(), line, parts, ..Self::default() }
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.parts
            .iter()
            .take(limits::COLUMNS)
            .find(|(other, _)| other.eq_ignore_ascii_case(key))
            .map(|(_, value)| value.as_str())
    }

    fn is_card(&self) -> bool {
        matches!(fold(&self.tag).as_str(), "card" | "cards") && !self.holds_cards
    }

    fn cells(&self) -> Vec<Cell<'_>> {
        let cell = |(key, value): &'_ (String, String)| {
            let origin = match fold(key).as_str() {
                "number" => Origin::Fixed(Role::Copies),
                "set" | "setshortname" => Origin::Fixed(Role::Source),
                "id" | "uuid" | "catid" | "annotation" | "price" | "collectornumber" => {
                    Origin::Fixed(Role::Ignored)
                }
                _ => Origin::Written,
            };
            Cell { label: key.clone().into(), origin, value: value.clone() }
        };
        let own = Cell::written(if self.get("name").is_some() { "text" } else { "name" }, self.text.trim());
        [own].into_iter().chain(self.parts.iter().map(cell)).collect()
    }
}

pub(super) fn read(text: &str, _: &Options, log: &mut Log) -> Result<Vec<Table>, Problem> {
    let (mut xml, lines) = (Reader::from_str(text), Lines::of(text));
    xml.config_mut().expand_empty_elements = true;
    let mut table = Table::new("", 1);
    let mut open: Vec<Element> = Vec::new();
    loop {
        let line = lines.at(xml.buffer_position() as usize);
        let words = match xml.read_event().map_err(|error| invalid(line, &error.to_string()))? {
            Event::Start(_) if open.len() == limits::NESTING => {
                return Err(Problem::over_limit(line, limits::NESTING, "levels of nesting"));
            }
            Event::Start(tag) => {
                open.push(Element::of(&tag, line));
                continue;
            }
            Event::End(_) => {
                open.pop().map_or(Ok(()), |element| close(element, &mut open, &mut table, log))?;
                continue;
            }
            Event::Text(words) => words.xml10_content().into_owned(),
            Event::CData(words) => words.xml10_content().into_owned(),
            Event::GeneralRef(entity) => unescaped(&format!("&{};", entity.xml10_content())).into_owned(),
            Event::Eof => break,
            _ => continue,
        };
        open.iter_mut().rev().take(1).for_each(|element| element.text.push_str(&words));
    }
    match open.last() {
        _ if table.records.is_empty() => Err(invalid(1, "it has no <card> elements")),
        Some(element) => Err(invalid(element.line, "the element that starts here is never closed")),
        None => Ok(vec![table]),
    }
}

fn close(element: Element, open: &mut [Element], table: &mut Table, log: &mut Log) -> Result<(), Problem> {
    if element.is_card() && (!element.parts.is_empty() || !element.text.trim().is_empty()) {
        let zone = open.iter().skip(1).rev().find_map(|outer| outer.get("name")).map(clipped);
        let mut cells = element.cells();
        cells.extend(zone.map(|zone| Cell::fixed("Zone", Role::Deck, zone)));
        table.add_record(element.line, cells)?;
        open.iter_mut().for_each(|outer| outer.holds_cards = true);
        return Ok(());
    }
    let in_card = open.iter().any(Element::is_card);
    let Some(outer) = open.last_mut() else {
        table.deck.name = clipped(element.get("deckname").or(element.get("name")).unwrap_or_default().trim());
        return Ok(());
    };
    match (element.get("name").zip(element.get("value")), element.text.trim()) {
        (Some((name, value)), _) => outer.parts.push((name.to_owned(), value.to_owned())),
        (None, "") if in_card => outer.parts.extend(element.parts),
        (None, "") => {}
        (None, text) => {
            log.unused += if in_card { 0 } else { text.len() };
            outer.parts.push((element.tag.clone(), text.to_owned()));
        }
    }
    Ok(())
}

fn invalid(line: usize, cause: &str) -> Problem {
    let cause: String = cause.chars().take(120).collect();
    let hint = "Export the deck again, as text or CSV if you can, or list its cards in a spreadsheet.";
    Problem::error(line, format!("this XML or HTML cannot be read as a deck: {cause}"), hint)
}

pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    quick_xml::escape::unescape(text).unwrap_or(Cow::Borrowed(text))
}
