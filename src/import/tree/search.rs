//! Walks a tree and makes a table of each deck in it.

use std::collections::HashSet;

use super::about::{About, own_name};
use super::card;
use super::node::{Entry, Node};
use super::shapes::{
    self, ListShape, MapShape, holds_table, is_card, is_card_list, is_deck, is_private, is_table,
    is_titled_list, lists_cards,
};
use crate::import::dice::Dice;
use crate::import::grid::{Extent, Grid, Row};
use crate::import::problem::{Log, Problem, quoted};
use crate::import::source::Options;
use crate::import::synonyms::{CARD_LISTS, METADATA, TABLE_GROUPS};
use crate::import::table::{Cell, Table, clipped, names_nothing};
use crate::import::{limits, markup};

/// Keys of our own deck files that other formats cannot set.
const TOML_ONLY: [&str; 11] = [
    "guide",
    "game",
    "after_draw",
    "refill",
    "reversals",
    "per_player",
    "include",
    "sections",
    "place",
    "layouts",
    "setup",
];

/// So many of the keys that were passed over are named.
const KEYS_NAMED: usize = 12;

pub(super) fn tables(root: &Node, options: &Options, log: &mut Log) -> Result<Vec<Table>, Problem> {
    let mut search = Search {
        options,
        log,
        tables: Vec::new(),
        extent: Extent::default(),
        unread: Vec::new(),
        names: Vec::new(),
    };
    search.node(root, &About::default())?;
    if let Some((line, _)) = search.unread.first() {
        let keys: Vec<_> = search.unread.iter().take(KEYS_NAMED).map(|(_, key)| key.as_str()).collect();
        let more = if search.unread.len() > KEYS_NAMED { " and more" } else { "" };
        let cause = format!("these keys beside the cards were not read: {}{more}", keys.join(", "));
        search.log.add(Problem::guess(*line, cause, ""));
    }
    Ok(search.tables)
}

struct Search<'a> {
    options: &'a Options,
    log: &'a mut Log,
    tables: Vec<Table>,
    extent: Extent,
    /// The first few keys that were passed over, quoted, with their lines.
    unread: Vec<(usize, String)>,
    /// The names of the objects that are being searched, outermost first.
    names: Vec<String>,
}

impl Search<'_> {
    fn node(&mut self, node: &Node, about: &About<'_>) -> Result<(), Problem> {
        if node.is_empty() || node.text().is_some() {
            return Ok(());
        }
        if node.is_list() {
            return match shapes::of_list(node) {
                ListShape::Rows => self.rows(node.items(), about),
                ListShape::Decks => self.decks(node.items(), about),
                ListShape::Cards => self.listed_cards(node, about),
            };
        }
        match shapes::of_map(node) {
            MapShape::Columns => self.columns(node, about),
            MapShape::OneCard => self.cards(node.line, [(None, node)].into_iter(), about),
            MapShape::Cards => {
                let (said, cards): (Vec<_>, Vec<_>) =
                    node.content().partition(|it| shapes::is_about_cards(*it));
                let about = said.iter().fold(*about, |about, (_, node)| about.within(node.content()));
                let about = about.within(said.iter().copied());
                said.iter().for_each(|entry| self.report_no_card(*entry, &about));
                self.cards(node.line, cards.into_iter().map(|(key, node)| (Some(key), node)), &about)
            }
            MapShape::Wrapper => {
                let is_bare = node
                    .content()
                    .all(|entry| entry.1.is_list() && !lists_cards(entry.1) && !is_card_list(entry));
                // A table comes with labels, sources and hints for showing it, which are no decks.
                let has_tables = node.content().any(holds_table);
                let is_named = own_name(node.content()).is_some();
                let (trappings, entries): (Vec<_>, Vec<_>) = node.content().partition(|&(key, node)| {
                    let is_listed =
                        lists_cards(node) || is_card_list((key, node)) || is_titled_list((key, node));
                    let may_be_deck = !METADATA.has(key) && (is_listed || !is_named);
                    has_tables && !may_be_deck && !is_header((key, node)) && !holds_table((key, node))
                });
                let (said, others): (Vec<_>, Vec<_>) = entries
                    .into_iter()
                    .partition(|it| shapes::is_about_decks(*it, is_bare) && !holds_table(*it));
                let metadata = said.iter().filter(|entry| is_header(**entry));
                let about = metadata.fold(*about, |about, (_, node)| about.within(node.content()));
                let about = about.within(node.content());
                said.iter().for_each(|entry| self.report_no_deck(*entry, &about));
                trappings.iter().for_each(|entry| self.pass_over(*entry, &about));
                self.wrapped(&others, &about)
            }
        }
    }

    fn decks(&mut self, items: &[Node], about: &About<'_>) -> Result<(), Problem> {
        for (index, item) in items.iter().enumerate() {
            if is_deck(item) || shapes::is_named_table(item) || item.is_list() || holds_table(("", item)) {
                let number = (index + 1).to_string();
                let part = if items.len() > 1 { &number } else { about.part };
                self.node(item, &About { part, ..*about })?;
            } else {
                let name = own_name(item.content()).or(item.text()).map_or("an item".to_owned(), quoted);
                let cause = format!("{name} stands among decks but holds no cards, so it was left out");
                self.log.add(Problem::warning(item.line, cause, "If it is a card, move it into a deck."));
                self.log.unused += item.length();
            }
        }
        Ok(())
    }

    fn listed_cards(&mut self, list: &Node, about: &About<'_>) -> Result<(), Problem> {
        let named: Vec<_> = list.items().iter().filter_map(shapes::named_item).collect();
        // One key that every item has is a heading after all.
        let are_names =
            named.len() == 1 || named.iter().map(|(key, _)| key).collect::<HashSet<_>>().len() > 1;
        if are_names && named.len() == list.items().len() && named.iter().all(|(_, node)| node.is_list()) {
            return self.wrapped(&named, about);
        }
        let cards = list.items().iter().map(|item| match shapes::named_item(item).filter(|_| are_names) {
            Some((name, card)) => (Some(name), card),
            None => (None, item),
        });
        self.cards(list.line, cards, about)
    }

    fn wrapped(&mut self, entries: &[Entry<'_>], about: &About<'_>) -> Result<(), Problem> {
        // Beside `cards`, a list of plain words is likelier the deck's suits than another deck.
        let has_cards_key = entries.iter().any(|(key, _)| *key == "cards");
        let mut decks = Vec::new();
        for &(key, node) in entries.iter().filter(|(_, node)| !node.is_empty()) {
            let holds_cards = is_card_list((key, node))
                || is_titled_list((key, node))
                || lists_cards(node)
                || is_deck(node)
                || holds_table((key, node));
            if has_cards_key && TOML_ONLY.contains(&key) {
                let cause = format!("{} only works in a TOML deck file", quoted(key));
                self.log.add(Problem::warning(node.line, cause, "Export the deck as TOML and set it there."));
            } else if node.text().is_some() {
                self.pass_over((key, node), about);
            } else if shapes::points_elsewhere(node) || (!holds_cards && (has_cards_key || is_card(node))) {
                let cause = format!("{} does not look like a list of cards, so it was left out", quoted(key));
                self.log.add(Problem::warning(node.line, cause, "Give each card a \"name\" or a \"text\"."));
                self.log.unused += node.length();
            } else {
                decks.push((key, node));
            }
        }
        self.names.push(markup::plain(&clipped(about.name)));
        for &(key, node) in &decks {
            let mut inner = About { is_roll_table: key == "results", ..*about };
            let is_named = !about.name.is_empty();
            let only_groups = TABLE_GROUPS.has(key) && !is_table((key, node)) && holds_table((key, node));
            let keeps_name = names_nothing(key) || only_groups || (is_named && decks.len() == 1);
            if !keeps_name {
                if is_named && CARD_LISTS.has(key) {
                    inner.part = key;
                } else {
                    let category = if about.category.is_empty() { about.name } else { about.category };
                    inner = About { name: key.trim_start_matches('_'), part: "", category, ..inner };
                }
            }
            // Anywhere else, an object with a name and some entries is a card.
            let lists_words = |(_, it): Entry<'_>| {
                it.get("entries")
                    .is_some_and(|it| it.items().iter().all(|it| it.text().is_some()) && it.items().len() > 1)
            };
            if matches!(key, "tables" | "oracles") && node.children().all(lists_words) {
                node.children().try_for_each(|(name, table)| self.node(table, &About { name, ..inner }))?;
            } else {
                self.node(node, &inner)?;
            }
        }
        self.names.pop();
        Ok(())
    }

    /// Says what became of an entry in a map of cards that was taken to describe the deck.
    fn report_no_card(&mut self, (key, node): Entry<'_>, about: &About<'_>) {
        const HINT: &str = "If it is a card, start its key with a capital letter.";
        if node.is_map() {
            node.content().for_each(|entry| self.pass_over(entry, about));
        } else if about.holds((key, node)) {
            let part =
                if about.is_named_by((key, node)) { "the deck's name" } else { "a setting of the deck" };
            let cause = format!("{} was read as {part}, not as a card", quoted(key));
            self.log.add(Problem::guess(node.line, cause, HINT));
        } else if is_private(key) || node.is_empty() {
            self.pass_over((key, node), about);
        } else {
            let cause = format!("{} was taken for a note about the deck and left out", quoted(key));
            self.log.add(Problem::warning(node.line, cause, HINT));
        }
    }

    /// Says what was left out of an entry beside decks that was taken to describe them.
    fn report_no_deck(&mut self, (key, node): Entry<'_>, about: &About<'_>) {
        let may_be_deck = node.is_list() || (node.is_map() && key.starts_with(char::is_uppercase));
        if is_header((key, node)) {
            node.content().for_each(|entry| self.pass_over(entry, about));
        } else if may_be_deck && !node.is_empty() && !is_private(key) {
            let cause = format!("{} was taken for a note about the file and left out", quoted(key));
            let hint = "If it is a deck, make it a list and start its key with a capital letter.";
            self.log.add(Problem::warning(node.line, cause, hint));
        } else {
            self.pass_over((key, node), about);
        }
    }

    /// Remembers an entry as unread, unless it is empty or has gone into `about`.
    fn pass_over(&mut self, (key, node): Entry<'_>, about: &About<'_>) {
        if node.is_empty() || about.holds((key, node)) {
            return;
        }
        self.log.unused += if is_private(key) || METADATA.has(key) { 0 } else { node.length() };
        let key = quoted(key);
        if self.unread.len() <= KEYS_NAMED && self.unread.iter().all(|(_, other)| *other != key) {
            self.unread.push((node.line, key));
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
            if node.entries().len() > limits::COLUMNS {
                return Err(Problem::over_limit(node.line, limits::COLUMNS, "keys on one card"));
            }
            table.add_record(node.line, card::cells(key, node, about.is_roll_table, self.log))?;
        }
        self.keep(table, about)
    }

    fn columns(&mut self, map: &Node, about: &About<'_>) -> Result<(), Problem> {
        let [(first, rows), others @ ..] = map.entries() else { return Ok(()) };
        if let Some((key, node)) = others.iter().find(|(_, node)| node.items().len() != rows.items().len()) {
            let cause = format!("the columns {} and {} differ in length", quoted(first), quoted(key));
            return Err(Problem::error(node.line, cause, "Give every column one value for each card."));
        }
        let mut table = Table::new("", map.line);
        for (row, start) in rows.items().iter().enumerate() {
            let cells = map
                .entries()
                .iter()
                .filter_map(|(key, node)| Some(Cell::written(key, node.items().get(row)?.text()?)));
            table.add_record(start.line, cells.collect())?;
        }
        self.keep(table, about)
    }

    fn rows(&mut self, rows: &[Node], about: &About<'_>) -> Result<(), Problem> {
        let mut grid = Grid::default();
        for row in rows {
            self.extent.add(&mut grid, Row::new(row.line, row.items().iter().map(card::prose)))?;
        }
        grid.into_table(self.options, self.log)?.map_or(Ok(()), |table| self.keep(table, about))
    }

    fn keep(&mut self, mut table: Table, about: &About<'_>) -> Result<(), Problem> {
        if self.tables.len() == limits::DECKS_PER_FILE {
            return Err(Problem::over_limit(table.line, limits::DECKS_PER_FILE, "decks"));
        }
        table.deck = about.draft(table.line)?;
        table.dice = Dice::named_in(about.dice);
        let own = markup::plain(about.name);
        table.parents = self.names.iter().filter(|name| !name.is_empty() && **name != own).cloned().collect();
        table.parents.dedup();
        self.tables.push(table);
        Ok(())
    }
}

/// An object whose keys describe the decks beside it.
fn is_header((key, node): Entry<'_>) -> bool {
    node.is_map() && matches!(key, "meta" | "metadata" | "info")
}
