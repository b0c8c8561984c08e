//! Finds the decks in a tree. A list holds cards or decks; an object is a card, a map from name to card, a set
//! of columns, or a wrapper whose keys lead to decks.

use std::collections::HashSet;

use super::{Node, Value, card};
use crate::deck::Color;
use crate::deck::names::fold;
use crate::deck::read::grid::{Extent, Grid, Row};
use crate::deck::read::problem::{Log, Problem, quoted};
use crate::deck::read::synonyms::{CARD_LISTS, DECK_NAMES, METADATA, Role};
use crate::deck::read::table::{Cell, Table, names_nothing};
use crate::deck::read::values::is_number;
use crate::deck::read::{Options, limits, markup};

pub(in crate::deck::read) fn tables(
    root: &Node,
    options: &Options,
    log: &mut Log,
) -> Result<Vec<Table>, Problem> {
    let mut search = Search { options, log, tables: Vec::new(), extent: Extent::default() };
    search.node(root, &About::default())?;
    Ok(search.tables)
}

/// What the objects around some cards say about their deck.
#[derive(Clone, Copy, Default)]
struct About<'a> {
    name: &'a str,
    /// Tells apart the lists of one named deck, such as its `white` and `black` cards.
    part: &'a str,
    description: &'a str,
    category: &'a str,
    color: &'a str,
    source: &'a str,
    draws_from: &'a str,
    roll_table: bool,
}

impl<'a> About<'a> {
    fn setting(&mut self, key: &str) -> Option<&mut &'a str> {
        Some(match fold(key).as_str() {
            "description" | "brief" => &mut self.description,
            "category" => &mut self.category,
            "color" | "colour" => &mut self.color,
            "source" => &mut self.source,
            "drawsfrom" => &mut self.draws_from,
            _ => return None,
        })
    }

    fn within(mut self, wrapper: &'a Node) -> Self {
        if let Some(name) = own_name(wrapper) {
            (self.name, self.part) = (name, "");
        }
        for (key, node) in wrapper.content() {
            if let Some((value, setting)) = single_text(key, node).zip(self.setting(key)) {
                *setting = value;
            }
        }
        self
    }
}

/// SealDice puts even a single value in a list, under a key such as `_title`.
fn single_text<'a>(key: &str, node: &'a Node) -> Option<&'a str> {
    let text = if key.starts_with('_') && node.is_list() { node.first_text() } else { node.text() };
    text.filter(|text| !text.trim().is_empty())
}

fn own_name(wrapper: &Node) -> Option<&str> {
    let named = wrapper.content().filter_map(|(key, node)| {
        let name = single_text(key, node)?;
        let key = fold(key);
        Some((DECK_NAMES.iter().position(|known| *known == key)?, name))
    });
    named.min_by_key(|(preference, _)| *preference).map(|(_, name)| name)
}

fn describes_deck(key: &str) -> bool {
    METADATA.has(key)
        || About::default().setting(key).is_some()
        || matches!(key, "id" | "_id" | "deck" | "deckName")
}

fn has_role(node: &Node, roles: &[Role]) -> bool {
    node.content().any(|(key, value)| {
        !value.is_map()
            && Role::asked_by(key).is_some_and(|role| roles.contains(&role))
            && !lists_cards(value)
    })
}

fn lists_cards(node: &Node) -> bool {
    // 5etools' paragraphs are objects with `entries` too, but they have a `type`.
    let is_paragraph = |item: &Node| item.get("type").is_some() && item.get("entries").is_some();
    node.items()
        .first()
        .is_some_and(|first| has_role(first, &[Role::Name, Role::Text]) && !is_paragraph(first))
}

/// Whether an object is a deck, as opposed to a card that has a list on it.
fn is_deck(node: &Node) -> bool {
    let mut others = node.content().filter(|(key, _)| !describes_deck(key));
    node.content().any(|(key, value)| CARD_LISTS.has(key) && (value.is_list() || value.is_map()))
        || (others.clone().next().is_some()
            && others.all(|(key, value)| key != "faces" && lists_cards(value)))
}

/// Whether an object in a map is a card, as opposed to another map of cards.
fn is_card(node: &Node) -> bool {
    let telling =
        |(key, value): (&str, &Node)| Role::asked_by(key).is_some() || value.text().is_some_and(is_number);
    !is_deck(node) && node.content().any(telling)
}

struct Search<'a> {
    options: &'a Options,
    log: &'a mut Log,
    tables: Vec<Table>,
    extent: Extent,
}

type Entry<'a> = (&'a str, &'a Node);

impl Search<'_> {
    fn node(&mut self, node: &Node, about: &About<'_>) -> Result<(), Problem> {
        match &node.value {
            Value::List(items) => self.list(node.line, items, about),
            Value::Map(_) => self.map(node, about),
            Value::Null | Value::Text(_) => Ok(()),
        }
    }

    fn list(&mut self, line: usize, items: &[Node], about: &About<'_>) -> Result<(), Problem> {
        let is_rows = |item: &Node| item.is_list() && item.items().iter().all(|cell| !cell.is_map());
        if items.is_empty() {
            Ok(())
        } else if items.iter().all(is_rows) {
            self.rows(items, about)
        } else if items.iter().any(|item| is_deck(item) || lists_cards(item)) {
            for (item, number) in items.iter().zip(1..) {
                if is_deck(item) || item.is_list() {
                    let unnamed = items.len() > 1 && own_name(item).is_none();
                    let number: String =
                        if unnamed { u32::to_string(&number) } else { about.part.to_owned() };
                    self.node(item, &About { part: &number, ..*about })?;
                } else {
                    let name = quoted(own_name(item).or(item.text()).unwrap_or("an item"));
                    let cause = format!("{name} stands among decks but holds no cards, so it was left out");
                    self.log.add(Problem::warning(item.line, cause, "If it is a card, move it into a deck."));
                }
            }
            Ok(())
        } else if let Some(entries) = named_items(items) {
            self.entries(line, &entries, about)
        } else {
            self.cards(line, items.iter().map(|item| (None, item)), about)
        }
    }

    fn map(&mut self, map: &Node, about: &About<'_>) -> Result<(), Problem> {
        if let Some(columns) = columns(map) {
            return self.columns(map.line, &columns, about);
        }
        let is_setting =
            |(key, node): &Entry<'_>| describes_deck(key) && !node.is_map() && !lists_cards(node);
        let leads_on = |(key, node): Entry<'_>| {
            !is_setting(&(key, node))
                && (node.is_map() || lists_cards(node) || Role::asked_by(key).is_none() && node.is_list())
        };
        if has_role(map, &[Role::Name, Role::Text]) && !is_deck(map) && !map.content().any(leads_on) {
            let only_a_card = map.content().all(|(key, node)| !node.is_list() || describes_deck(key))
                && (has_role(map, &[Role::Name]) && has_role(map, &[Role::Text]) || map.entries().len() == 1);
            if only_a_card {
                return self.cards(map.line, [(None, map)].into_iter(), about);
            }
        }
        let is_about = |entry: &Entry<'_>| {
            let (key, node) = *entry;
            let is_wrapped_metadata = node.is_map() && METADATA.has(key) && !is_deck(node);
            // "Deck" or "Tags" may well be a list of prompts.
            let is_prompts = node.items().len() > 1
                && !key.starts_with('_')
                && (key == "deck" || key.starts_with(char::is_uppercase));
            (is_setting(entry) && !is_prompts)
                || is_wrapped_metadata
                || (key.starts_with(['_', '$']) && node.text().is_some())
        };
        let entries: Vec<Entry<'_>> = map.content().filter(|entry| !is_about(entry)).collect();
        let described = map.content().filter(is_about).filter(|(_, node)| node.is_map());
        let about = described
            .fold(*about, |about, (key, node)| if key == "back" { about } else { about.within(node) });
        self.entries(map.line, &entries, &about.within(map))
    }

    /// Named things that are all cards, or that lead to decks.
    fn entries(&mut self, line: usize, entries: &[Entry<'_>], about: &About<'_>) -> Result<(), Problem> {
        let is_card_list = |(key, node): &Entry<'_>| CARD_LISTS.has(key) && (node.is_list() || node.is_map());
        let has_card_list = entries.iter().any(is_card_list);
        let count = |test: fn(&Node) -> bool| entries.iter().filter(|(_, node)| test(node)).count();
        let cards = count(|node| node.is_map() && is_card(node));
        let wrappers = count(|node| node.is_list() || (node.is_map() && !is_card(node) && !node.is_empty()));
        let has_decks = count(|node| lists_cards(node) || is_deck(node)) > 0;
        if !has_card_list && !has_decks && (wrappers == 0 || cards >= wrappers || share_keys(entries)) {
            return self.cards(line, entries.iter().map(|(key, node)| (Some(*key), *node)), about);
        }
        let mut decks = Vec::new();
        for entry @ (key, node) in entries.iter().filter(|(_, node)| !node.is_empty()) {
            let holds_cards = is_card_list(entry) || lists_cards(node) || is_deck(node);
            let is_aside = key == &"cards" || !entries.iter().take(64).any(|(key, _)| *key == "cards");
            if node.text().is_some() {
                self.unused_setting(key, node);
            } else if points_elsewhere(node) || !(holds_cards || (is_aside && !is_card(node))) {
                let cause = format!("{} does not look like a list of cards, so it was left out", quoted(key));
                self.log.add(Problem::warning(node.line, cause, "Give each card a \"name\" or a \"text\"."));
            } else {
                decks.push((*key, *node));
            }
        }
        for (key, node) in &decks {
            let mut inner = About { roll_table: *key == "results", ..*about };
            if names_nothing(key) || (decks.len() == 1 && !about.name.is_empty()) {
                // The deck keeps the name that it has so far.
            } else if CARD_LISTS.has(key) && !about.name.is_empty() {
                inner.part = key;
            } else {
                let category = if about.category.is_empty() { about.name } else { about.category };
                inner = About { name: key.trim_start_matches('_'), part: "", category, ..inner };
            }
            self.node(node, &inner)?;
        }
        Ok(())
    }

    /// Most keys beside a deck's cards are another tool's business, but ours must not go unheard.
    fn unused_setting(&mut self, key: &str, node: &Node) {
        if matches!(key, "game" | "after_draw" | "refill" | "reversals" | "per_player") {
            let cause = format!("{} only works in a TOML deck file", quoted(key));
            self.log.add(Problem::warning(node.line, cause, "Export the deck as TOML and set it there."));
        }
    }

    fn cards<'n>(
        &mut self,
        line: usize,
        cards: impl Iterator<Item = (Option<&'n str>, &'n Node)>,
        about: &About<'_>,
    ) -> Result<(), Problem> {
        let mut table = Table::new("", line);
        for (key, node) in cards {
            table.add_record(node.line, card::cells(key, node, about.roll_table, self.log))?;
        }
        self.keep(table, about)
    }

    fn columns(&mut self, line: usize, columns: &[Entry<'_>], about: &About<'_>) -> Result<(), Problem> {
        let mut table = Table::new("", line);
        let Some((first, rows)) = columns.first().map(|(key, node)| (key, node.items())) else {
            return Ok(());
        };
        for (row, start) in rows.iter().enumerate() {
            let cell =
                |(key, node): &Entry<'_>| Some((key.to_string(), node.items().get(row)?.text()?.to_owned()));
            let cells: Vec<_> = columns.iter().filter_map(cell).collect();
            table.add_record(
                start.line,
                cells.iter().map(|(key, value)| Cell::written(key, value)).collect(),
            )?;
        }
        if let Some((key, node)) = columns.iter().find(|(_, node)| node.items().len() != rows.len()) {
            let cause = format!("the columns {} and {} differ in length", quoted(first), quoted(key));
            return Err(Problem::error(node.line, cause, "Give every column one value for each card."));
        }
        self.keep(table, about)
    }

    fn rows(&mut self, rows: &[Node], about: &About<'_>) -> Result<(), Problem> {
        let mut grid = Grid::default();
        for row in rows {
            let cells = row.items().iter().map(card::prose);
            self.extent.add(&mut grid, Row::new(row.line, cells))?;
        }
        grid.into_table(self.options, self.log)?.map_or(Ok(()), |table| self.keep(table, about))
    }

    fn keep(&mut self, mut table: Table, about: &About<'_>) -> Result<(), Problem> {
        if self.tables.len() == limits::DECKS_PER_FILE {
            return Err(Problem::over_limit(table.line, limits::DECKS_PER_FILE, "decks"));
        }
        // Every deck gets a copy of these.
        let shared =
            [about.name, about.part, about.description, about.category, about.source, about.draws_from];
        if let Some(long) =
            shared.iter().find(|text| text.len() > limits::UNPACKED_BYTES / limits::DECKS_PER_FILE)
        {
            return Err(Problem::error(
                table.line,
                format!("{} is far too long", quoted(long)),
                "Shorten it.",
            ));
        }
        let deck = &mut table.deck;
        deck.name = markup::plain(&format!("{} {}", about.name, about.part));
        deck.description = markup::markdown(about.description);
        deck.category = markup::plain(about.category);
        deck.source = markup::plain(about.source);
        deck.draws_from = markup::plain(about.draws_from);
        deck.color = Color::parse(about.color);
        self.tables.push(table);
        Ok(())
    }
}

/// YAML's `- Name: text` and `- Deck: [cards]`: a map that is written as a list.
fn named_items(items: &[Node]) -> Option<Vec<Entry<'_>>> {
    let entry = |item| match Node::entries(item) {
        [(key, node)] if Role::asked_by(key).is_none() => Some((key.as_str(), node)),
        _ => None,
    };
    let entries: Vec<_> = items.iter().map(entry).collect::<Option<_>>()?;
    let keys: HashSet<_> = entries.iter().map(|(key, _)| key).collect();
    (keys.len() > 1 || entries.len() == 1).then_some(entries)
}

/// `{"Name": […], "Qty": […]}`.
fn columns(map: &Node) -> Option<Vec<Entry<'_>>> {
    let is_column = |(key, node): Entry<'_>| {
        !key.starts_with('_')
            && node.is_list()
            && node.items().iter().all(|cell| !cell.is_map() && !cell.is_list())
    };
    if !map.content().all(is_column) {
        return None;
    }
    let roles: HashSet<_> = map.content().filter_map(|(key, _)| Role::asked_by(key)).collect();
    // "Action" and "Question" are likelier two decks than the two halves of one.
    let certain = map.content().any(|(key, _)| matches!(fold(key).as_str(), "name" | "title" | "text"));
    let plausible =
        roles.contains(&Role::Copies) && (roles.contains(&Role::Name) || roles.contains(&Role::Text));
    ((certain && roles.len() > 1) || plausible).then(|| map.content().collect())
}

/// Objects that repeat each other's keys are cards, even if we know none of the keys.
fn share_keys(entries: &[Entry<'_>]) -> bool {
    let keys =
        |(_, node): &Entry<'_>| node.entries().iter().map(|(key, _)| key.clone()).collect::<HashSet<_>>();
    let flat = |(_, node): &Entry<'_>| node.entries().iter().any(|(_, value)| value.text().is_some());
    matches!(entries, [a, b, ..] if flat(a) && keys(a).intersection(&keys(b)).count() * 2 > a.1.entries().len())
}

/// Lists of indexes, or of 5etools' `name|deck|book`, refer to cards that the file has elsewhere.
fn points_elsewhere(node: &Node) -> bool {
    let is_pointer = |item: &Node| {
        item.get("uid")
            .unwrap_or(item)
            .text()
            .is_some_and(|text| text.matches('|').count() == 2 && !text.contains(" |"))
    };
    let counts_from_zero = node.items().first().and_then(Node::text) == Some("0")
        && node.items().iter().all(|item| item.text().is_some_and(is_number));
    counts_from_zero || (!node.items().is_empty() && node.items().iter().all(is_pointer))
}
