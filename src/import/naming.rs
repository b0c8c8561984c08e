//! Names for the decks of one file. Tables that end up with one name make one deck.

use std::collections::{HashMap, HashSet};

use super::rolls::heads_rolls;
use super::synonyms::{BOARD_HEADINGS, BOARDS, MAIN_BOARDS, Role};
use super::table::{Origin, Table};
use crate::deck::limits::MAX_DECK_NAME;
use crate::deck::names::fold;

pub(super) fn tell_apart(tables: &mut [Table], stem: &str) {
    let unnamed = tables.iter().filter(|table| table.deck.name.is_empty()).count();
    for table in tables.iter_mut().filter(|table| table.deck.name.is_empty()) {
        // Sheet1 and Sheet2 are two decks.
        let sheet = if unnamed > 1 { &table.sheet } else { "" };
        table.deck.name = format!("{stem} {sheet}").trim_end().to_owned();
    }
    for mut namesakes in namesakes(tables) {
        let first = namesakes.first().map(|table| table.parents.clone()).unwrap_or_default();
        let shared =
            |table: &&mut Table| table.parents.iter().zip(&first).take_while(|(a, b)| a == b).count();
        let shared = namesakes.iter().map(shared).min().unwrap_or(0);
        for table in &mut namesakes {
            let own = table.parents.iter().skip(shared).chain([&table.deck.name]);
            table.deck.name = own.map(String::as_str).collect::<Vec<_>>().join(" ");
        }
    }
    for mut namesakes in namesakes(tables) {
        // Rolls that start again begin another table.
        let goes_on =
            |a: &&mut Table, b: &&mut Table| a.rolls.zip(b.rolls).is_none_or(|(a, b)| !b.restarts(a));
        let mut runs: Vec<_> = namesakes.chunk_by_mut(goes_on).collect();
        let subjects: Vec<_> = runs.iter().map(|run| run.first().and_then(|table| subject(table))).collect();
        let are_told =
            subjects.iter().flatten().map(|it| fold(it)).collect::<HashSet<_>>().len() == runs.len();
        for (number, (run, subject)) in
            (1..).zip(runs.iter_mut().zip(&subjects)).filter(|_| subjects.len() > 1)
        {
            let part = subject.clone().filter(|_| are_told).unwrap_or(format!("{number}"));
            run.iter_mut().for_each(|table| table.deck.name.extend([" ", &part]));
        }
    }
    tables.iter_mut().for_each(name_boards);
}

fn namesakes(tables: &mut [Table]) -> impl Iterator<Item = Vec<&mut Table>> {
    let mut groups: HashMap<String, Vec<&mut Table>> = HashMap::new();
    tables.iter_mut().for_each(|table| groups.entry(fold(&table.deck.name)).or_default().push(table));
    groups.into_values()
}

/// The heading of what a roll table gives.
fn subject(table: &Table) -> Option<String> {
    table
        .columns
        .iter()
        .find(|it| it.origin == Origin::Written && !heads_rolls(&it.label))
        .map(|it| it.label.clone())
}

/// A column that marks a sideboard sorts the rows into `Tides` and `Tides Sideboard`.
fn name_boards(table: &mut Table) {
    let Some((column, heading)) =
        table.columns.iter().enumerate().find(|(_, it)| BOARD_HEADINGS.has(&it.label))
    else {
        return;
    };
    let is_flag = fold(&heading.label).starts_with("sideboard");
    let board = |value: &str| match fold(value).as_str() {
        "true" | "yes" | "1" | "x" if is_flag => "Sideboard".to_owned(),
        "side" | "sb" => "Sideboard".to_owned(),
        _ if is_flag || MAIN_BOARDS.has(value) => String::new(),
        _ => value.trim().to_owned(),
    };
    let is_known = heading.origin == Origin::Fixed(Role::Deck) || is_flag;
    let has_main = || table.values(column).any(|value| board(value).is_empty());
    if !(is_known || has_main() && table.values(column).any(|value| BOARDS.has(&board(value)))) {
        return;
    }
    for record in &mut table.records {
        let name = format!("{} {}", table.deck.name, record.get(column).map(board).unwrap_or_default());
        record.cells.retain(|(at, _)| *at != column);
        record.cells.extend((!record.cells.is_empty()).then_some((column, name)));
    }
    table
        .columns
        .iter_mut()
        .skip(column)
        .take(1)
        .for_each(|heading| heading.origin = Origin::Fixed(Role::Deck));
}

/// `None` if the name fits. Its end stays, since that is where the names of one series differ.
pub(super) fn shortened(name: &str) -> Option<String> {
    // This leaves room for a number.
    const START: usize = MAX_DECK_NAME - END - 5;
    const END: usize = 24;
    let length = name.chars().count();
    (length > MAX_DECK_NAME)
        .then(|| name.chars().take(START).chain(['…']).chain(name.chars().skip(length - END)).collect())
}
