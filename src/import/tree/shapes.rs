//! Tells what a list or an object is, by its keys and by what they hold.

use std::collections::HashSet;

use super::about::describes_deck;
use super::node::{Entry, Node};
use crate::deck::names::fold;
use crate::import::dice::Roll;
use crate::import::rolls::heads_rolls;
use crate::import::synonyms::{CARD_LISTS, METADATA, RESULTS, Role, TABLE_ROWS, is_lowest_roll};
use crate::import::values::is_number;

pub(super) enum ListShape {
    /// Lists of plain values, as in a sheet.
    Rows,
    Decks,
    Cards,
}

pub(super) enum MapShape {
    /// `{"Name": […], "Qty": […]}`.
    Columns,
    OneCard,
    /// Each key names a card.
    Cards,
    /// Its keys lead to decks.
    Wrapper,
}

pub(super) fn of_list(list: &Node) -> ListShape {
    let items = list.items();
    if items.iter().all(|item| item.is_list() && !item.items().iter().any(Node::is_map)) {
        ListShape::Rows
    } else if is_table(("", list)) {
        ListShape::Cards
    } else if items.iter().any(|item| has_card_list(item) || lists_cards(item))
        || items.iter().all(is_deck)
        || items.iter().all(is_named_table)
        || items.iter().filter(|item| holds_table(("", item))).count() * 2 > items.len()
    {
        ListShape::Decks
    } else {
        ListShape::Cards
    }
}

pub(super) fn of_map(map: &Node) -> MapShape {
    let entries =
        map.content().filter(|(key, node)| !is_private(key) || !describes_deck(key) || lists_cards(node));
    let count = |test: fn(Entry<'_>) -> bool| entries.clone().filter(|entry| test(*entry)).count();
    let cards = count(|(key, node)| is_card(node) && !is_metadata(key));
    let nested = count(|(key, node)| {
        (!node.is_empty() && node.text().is_none() && !METADATA.has(key))
            || (is_titled_list((key, node)) && Role::asked_by(key).is_none())
    });
    if is_columns(map) {
        MapShape::Columns
    } else if has_card_list(map)
        || count(|(_, node)| lists_cards(node) || is_deck(node)) > 0
        || count(holds_table)
            > count(|(key, node)| {
                is_card(node)
                    && !describes_deck(key)
                    && !holds_table((key, node))
                    && node.get("text").is_some()
            })
    {
        MapShape::Wrapper
    } else if nested == 0 && has_role(map, &[Role::Name]) && has_role(map, &[Role::Text]) {
        MapShape::OneCard
    } else if cards * 2 >= nested.max(1)
        || count(|(_, node)| node.is_list() || node.is_map()) == 0
        || share_keys(map)
    {
        MapShape::Cards
    } else {
        MapShape::Wrapper
    }
}

/// Whether an entry is a table's rows: by its key, or by the rolls that they start with.
pub(super) fn is_table((key, node): Entry<'_>) -> bool {
    let roll = |row: &Node| {
        let is_roll = |(key, value): &Entry<'_>| {
            heads_rolls(key)
                || is_lowest_roll(key)
                || (*key == "range" && value.text().is_none_or(|it| it.parse::<u32>().is_err()))
        };
        let has_words = row.items().last().and_then(Node::text).is_some_and(|last| !is_number(last));
        let cell =
            row.items().first().filter(|_| has_words).or_else(|| Some(row.children().find(is_roll)?.1))?;
        Roll::parse(cell.first_text()?)
    };
    let [first, second, ..] = node.items() else { return false };
    (TABLE_ROWS.has(key) && !first.text().is_some_and(is_number))
        || roll(first)
            .zip(roll(second))
            .is_some_and(|(first, second)| first.low < Some(12) && !second.restarts(first))
}

/// Whether there is a table in it at any depth, other than in a card's text.
pub(super) fn holds_table((key, node): Entry<'_>) -> bool {
    let is_text = || node.is_list() && key != "contents" && Role::asked_by(key) == Some(Role::Text);
    is_table((key, node))
        || (node.text().is_none()
            && node.get("text").is_none()
            && !is_private(key)
            && !is_text()
            && node.children().any(holds_table))
}

pub(super) fn is_private(key: &str) -> bool {
    key.starts_with(['_', '$'])
}

fn is_metadata(key: &str) -> bool {
    matches!(key, "meta" | "metadata") || (is_private(key) && METADATA.has(key))
}

/// `Settings: [A castle, A ship]`. The capital shows that a person named it, and so that it is a deck.
pub(super) fn is_titled_list((key, node): Entry<'_>) -> bool {
    key.starts_with(char::is_uppercase) && node.items().first().is_some_and(|item| item.text().is_some())
}

/// In a map of cards, whether an entry is no card. `name` is the deck's, but a card may be called `Name`.
pub(super) fn is_about_cards((key, node): Entry<'_>) -> bool {
    let is_lowercase_setting = !key.starts_with(char::is_uppercase) && describes_deck(key) && !node.is_map();
    is_metadata(key) || is_lowercase_setting || (is_private(key) && node.text().is_some())
}

/// In a wrapper, whether an entry is no deck. Among bare lists, even `keys` or `Source` may be one.
pub(super) fn is_about_decks((key, node): Entry<'_>, among_bare_lists: bool) -> bool {
    let may_be_deck = is_titled_list((key, node)) || (node.is_list() && among_bare_lists && !is_private(key));
    describes_deck(key) && !may_be_deck && !lists_cards(node) && !is_deck(node)
}

fn has_role(node: &Node, roles: &[Role]) -> bool {
    node.content().any(|(key, value)| {
        !value.is_map()
            && Role::asked_by(key).is_some_and(|role| roles.contains(&role))
            && !lists_cards(value)
    })
}

/// Whether it is a list of objects that have a name or a text.
pub(super) fn lists_cards(node: &Node) -> bool {
    // 5etools' paragraphs are objects with `entries` too, but they have a `type`.
    let is_paragraph = |item: &Node| item.get("type").is_some() && item.get("entries").is_some();
    node.items()
        .first()
        .is_some_and(|first| has_role(first, &[Role::Name, Role::Text]) && !is_paragraph(first))
}

/// `cards: […]`, but not a card that is called Cards.
pub(super) fn is_card_list((key, node): Entry<'_>) -> bool {
    let is_container = node.is_list() || (node.is_map() && !node.content().any(is_card_part));
    is_container && CARD_LISTS.has(key)
}

fn is_card_part((key, node): Entry<'_>) -> bool {
    node.text().is_some() && !key.starts_with(char::is_uppercase) && Role::asked_by(key).is_some()
}

fn has_card_list(node: &Node) -> bool {
    node.content().any(is_card_list)
}

/// Whether an object is a deck, as opposed to a card that has a list on it.
pub(super) fn is_deck(node: &Node) -> bool {
    let mut others = node.content().filter(|(key, _)| !describes_deck(key)).peekable();
    has_card_list(node)
        || (others.peek().is_some() && others.all(|(key, value)| key != "faces" && lists_cards(value)))
}

/// `{"name": "Weather", "items": […]}`. Entries that are sentences are the paragraphs of one card.
pub(super) fn is_named_table(node: &Node) -> bool {
    let is_results = |(key, list): Entry<'_>| {
        let is_paragraph =
            |item: &Node| key == "entries" && item.text().is_none_or(|it| it.ends_with(['.', ':', '!', '?']));
        RESULTS.has(key) && list.items().len() > 1 && !list.items().iter().any(is_paragraph)
    };
    has_role(node, &[Role::Name])
        && node.content().any(is_results)
        && node.content().all(|it| is_results(it) || describes_deck(it.0))
}

/// Whether an object in a map is a card, as opposed to another map of cards.
pub(super) fn is_card(node: &Node) -> bool {
    let telling = |(key, value): Entry<'_>| {
        (!value.is_map() && Role::asked_by(key).is_some())
            || (value.text().is_some_and(is_number) && !is_number(key))
    };
    node.content().any(telling) && !is_deck(node)
}

/// Objects that repeat each other's keys are cards, even if we know none of the keys.
fn share_keys(map: &Node) -> bool {
    let keys = |node| -> HashSet<&str> {
        let plain = Node::content(node).filter(|(key, value)| value.text().is_some() && !is_number(key));
        plain.map(|(key, _)| key).collect()
    };
    matches!(map.entries(), [(_, a), (_, b), ..] if keys(a).intersection(&keys(b)).count() * 2 > a.entries().len())
}

fn is_columns(map: &Node) -> bool {
    let is_column = |(key, node): Entry<'_>| {
        !is_private(key)
            && node.is_list()
            && node.items().iter().all(|cell| !cell.is_map() && !cell.is_list())
    };
    if !map.content().all(is_column) {
        return false;
    }
    let roles: HashSet<_> = map.content().filter_map(|(key, _)| Role::asked_by(key)).collect();
    // "Action" and "Question" are likelier two decks than the two halves of one.
    let is_certain = map.content().any(|(key, _)| matches!(fold(key).as_str(), "name" | "title" | "text"));
    roles.len() > 1 && (is_certain || roles.contains(&Role::Copies))
}

/// YAML's `- Name: text`, in which the only key is no heading.
pub(super) fn named_item(item: &Node) -> Option<Entry<'_>> {
    match item.entries() {
        [(key, node)] if Role::asked_by(key).is_none() => Some((key, node)),
        _ => None,
    }
}

/// Lists of indexes, or of 5etools' `name|deck|book`, refer to cards that the file has elsewhere.
pub(super) fn points_elsewhere(node: &Node) -> bool {
    let is_pointer = |item: &Node| {
        item.get("uid")
            .unwrap_or(item)
            .text()
            .is_some_and(|it| it.matches('|').count() == 2 && !it.contains(" |"))
    };
    let counts_from_zero = node.items().first().and_then(Node::text) == Some("0")
        && node.items().iter().all(|item| item.text().is_some_and(is_number));
    counts_from_zero || (!node.items().is_empty() && node.items().iter().all(is_pointer))
}
