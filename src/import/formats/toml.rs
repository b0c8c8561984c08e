//! Our own deck files. They are taken exactly as written, and a mistake is explained in plain words.

use std::collections::HashMap;

use serde::Deserialize;
use toml::de::{DeTable, DeValue, Deserializer, Error};

use crate::deck::Draft;
use crate::deck::names::{self, fold};
use crate::import::problem::{Problem, quoted};
use crate::import::reading::{FilePosition, FilePositions, Found};
use crate::import::source::{Source, Usage};
use crate::import::synonyms::Role;
use crate::import::text::{Lines, has_line_starting};

pub(super) fn recognises(text: &str) -> bool {
    has_line_starting(text, &["[[cards]]", "[[include]]", "[[layouts]]", "[setup]"])
}

/// `None` if the file is empty.
pub(super) fn read(text: &str, source: &Source<'_>, usage: &mut Usage) -> Result<Option<Found>, Problem> {
    let lines = Lines::of(text);
    let line_of = |error: &Error| lines.at(error.span().map_or(0, |span| span.start));
    let written = |line: usize| text.lines().nth(line - 1).unwrap_or_default().trim_matches([' ', '\t']);
    let table = DeTable::parse(text).map_err(|error| {
        let line = line_of(&error);
        let unquoted = !error.message().contains("duplicate")
            && written(line)
                .split_once('=')
                .is_some_and(|(_, it)| it.trim().starts_with(char::is_alphabetic));
        let detail = if unquoted { "the text has no quotes around it" } else { error.message() };
        let cause = format!("this is not valid TOML: {detail}");
        Problem::error(line, cause, syntax_hint(error.message(), written(line)))
    })?;
    if table.get_ref().is_empty() {
        return Ok(None);
    }
    let places = places(table.get_ref(), &lines, source.name);
    let mut draft = Draft::deserialize(Deserializer::from(table)).map_err(|error| {
        let line = line_of(&error);
        unknown_key(line, error.message())
            .unwrap_or_else(|| wrong_value(line, error.message(), written(line)))
    })?;
    places.cards.iter().try_for_each(|card| usage.add_card(card.line, 0))?;
    if draft.name.trim().is_empty() {
        source.stem().clone_into(&mut draft.name);
    }
    Ok(Some(Found { draft, columns: Vec::new(), places }))
}

fn places(deck: &DeTable<'_>, lines: &Lines, file: &str) -> FilePositions {
    let mut places = FilePositions {
        file: file.to_owned(),
        deck: place(1, Some(deck), lines),
        ..FilePositions::default()
    };
    add_blocks(deck, "", lines, &mut places.blocks);
    places.cards = places.blocks.remove("cards").unwrap_or_default();
    places
}

fn place(line: usize, table: Option<&DeTable<'_>>, lines: &Lines) -> FilePosition {
    let keys = table
        .into_iter()
        .flatten()
        .map(|(key, _)| (key.get_ref().as_ref().into(), lines.at(key.span().start)));
    FilePosition { line, keys: keys.collect() }
}

/// Lists a table's blocks by key. Those inside a set-up go by their path, such as `setup.buttons.do`.
fn add_blocks(
    table: &DeTable<'_>,
    path: &str,
    lines: &Lines,
    found: &mut HashMap<String, Vec<FilePosition>>,
) {
    for (key, value) in table {
        let blocks = match value.get_ref() {
            DeValue::Array(blocks) => &blocks[..],
            DeValue::Table(_) => std::slice::from_ref(value),
            _ => continue,
        };
        let list = format!("{path}{}", key.get_ref());
        for block in blocks {
            let table = block.get_ref().as_table();
            found.entry(list.clone()).or_default().push(place(lines.at(block.span().start), table, lines));
            if let (Some(table), "setup" | "setup.buttons") = (table, list.as_str()) {
                add_blocks(table, &format!("{list}."), lines, found);
            }
        }
    }
}

fn syntax_hint(message: &str, line: &str) -> &'static str {
    let value = line.split_once('=').map(|(_, value)| value.trim());
    if value.is_some_and(|value| value.starts_with(['“', '”', '‘', '„']) || value.ends_with(['”', '“']))
    {
        "Use straight quotes (\") around text. Word processors curl them, so edit in a plain text editor."
    } else if line.contains('\u{a0}') {
        "This line has a no-break space. Delete the spaces outside its quotes and type them again."
    } else if message.contains("duplicate") {
        "Each card starts with a line [[cards]], in double brackets, and has each key only once."
    } else if message.contains("escape") || message.contains("unicode") {
        "Write a backslash twice (\\\\), or use / in a path."
    } else if value.is_some_and(|value| value.starts_with('"')) {
        "End the text with a quote. For several lines, or quotes inside it, put \"\"\" before and after."
    } else {
        "Write each line as key = \"text\", with the text in quotes."
    }
}

/// Serde words it as: unknown field `nmae`, expected one of `name`, `text`.
fn unknown_key(line: usize, message: &str) -> Option<Problem> {
    let (key, expected) = message.strip_prefix("unknown field `")?.rsplit_once("`, expected")?;
    let known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
    let knows = |key: &str| known.contains(&key);
    let synonym =
        Role::asked_by(key).map(Role::name).filter(|name| knows(name) && !fold(key).starts_with("card"));
    let nearest = names::closest(key, known.iter().copied());
    let of_deck = ["category", "guide", "back", "game", "draws_from", "refill", "reversals", "per_player"];
    let hint = match synonym.or(nearest) {
        _ if knows("fields") && of_deck.contains(&key) => {
            "It belongs above the first [[cards]] line.".to_owned()
        }
        Some(meant) => format!("Did you mean `{meant}`?"),
        None if knows("cards") && matches!(key, "text" | "copies" | "image") => {
            "It belongs to a card. Start each card with a line [[cards]].".to_owned()
        }
        None if knows("fields") => {
            "Put keys of your own among the card's fields, as in fields = { Cost = 2 }.".to_owned()
        }
        None => {
            format!("The keys here are {}.", known.join(", "))
        }
    };
    Some(Problem::error(line, format!("unknown key {}", quoted(key)), hint))
}

/// Serde words it as: invalid type: string "yes", expected a boolean.
fn wrong_value(line: usize, message: &str, written: &str) -> Problem {
    let Some((_, expected)) = message.rsplit_once(", expected ") else {
        return Problem::error(
            line,
            message.chars().take(200).collect::<String>(),
            "Compare it with docs/decks.md.",
        );
    };
    let hint = match expected {
        "a boolean" => "Write true or false, without quotes.".to_owned(),
        "a sequence" if written.starts_with('[') => "Use double brackets, as in [[cards]].".to_owned(),
        "a sequence" => "Write a list in square brackets, or a block such as [[cards]].".to_owned(),
        "struct SetupDraft" => "Write [setup], in single brackets. A file holds one set-up.".to_owned(),
        "struct MoveDraft" => "Write each move in braces, as in { turn = \"next\" }.".to_owned(),
        _ if expected.starts_with("struct") => {
            "Write each as a block: a line such as [[cards]], then its keys.".to_owned()
        }
        _ => format!("Write {expected}."),
    };
    let cause = match written.split_once('=') {
        Some((key, value)) => {
            format!("{} cannot be {}", quoted(key.trim()), quoted(value.trim().trim_matches('"')))
        }
        None => format!("{} does not fit here", quoted(written)),
    };
    Problem::error(line, cause, hint)
}
