//! Plain lists: a prompt per line, numbered prompts, or `4 Card Name`.

use std::collections::HashSet;

use super::decklist::{self, Printing};
use super::numbering::{Item, Numbering, is_comment, is_section, marked_count, unbulleted};
use super::roll_list;
use crate::import::limits;
use crate::import::problem::{Log, Problem, likewise, quoted};
use crate::import::source::Options;
use crate::import::synonyms::{BOARDS, Role};
use crate::import::table::{Cell, Table};
use crate::import::values::is_sentence;

pub(super) fn read(text: &str, options: &Options, log: &mut Log) -> Result<Vec<Table>, Problem> {
    let lines = text.lines().zip(1..).map(|(text, line)| Item { line, text: text.trim(), board: "" });
    let mut lines: Vec<_> = lines.filter(|item| !item.text.is_empty()).take(limits::ROWS + 1).collect();
    if let Some(over) = lines.get(limits::ROWS) {
        return Err(Problem::over_limit(over.line, limits::ROWS, "rows"));
    }
    let is_card = |item: &Item<'_>| !is_comment(item.text);
    let bulleted = lines.iter().filter(|item| unbulleted(item.text).is_some()).count();
    if bulleted * 2 > lines.iter().filter(|item| is_card(item)).count() {
        let text = |line| unbulleted(line).filter(|text| !is_comment(text)).unwrap_or(line);
        lines.iter_mut().for_each(|item| item.text = text(item.text));
    }
    let (items, comments): (Vec<_>, Vec<_>) = lines.iter().copied().partition(is_card);
    if let Some(first) = comments.first() {
        let cause =
            format!("lines that start with // or # are comments, not cards ({} here)", comments.len());
        log.add(Problem::guess(first.line, cause, ""));
        log.unused += comments.iter().map(|item| item.text.len()).sum::<usize>();
    }
    if let Some(tables) = numbered("", &lines, options, log)? {
        return Ok(tables);
    }
    if Numbering::of(&items, options) == Numbering::None {
        if let Some(paragraphs) = paragraphs(&items, log)? {
            return Ok(vec![paragraphs]);
        }
        if let Some(decks) = under_headings(&items, log) {
            return decks.map(|(name, cards)| table(name, cards, options, log)).collect();
        }
    }
    Ok(vec![table("", &items, options, log)?])
}

/// `None` unless the lines are a roll table or a deck list.
pub(super) fn numbered(
    name: &str,
    lines: &[Item<'_>],
    options: &Options,
    log: &mut Log,
) -> Result<Option<Vec<Table>>, Problem> {
    if options.draws_from.is_some() {
        return Ok(None);
    }
    if let Some(tables) = roll_list::tables(name, lines, log)? {
        return Ok(Some(tables));
    }
    let Some((given, cards)) = decklist::sift(lines, log) else { return Ok(None) };
    Ok(Some(vec![table(if given.is_empty() { name } else { given }, &cards, options, log)?]))
}

/// Cards written as a name, its text on the next line, and then an empty line.
fn paragraphs(items: &[Item<'_>], log: &mut Log) -> Result<Option<Table>, Problem> {
    let blocks = items.chunk_by(|above, below| below.line == above.line + 1).map(|block| match block {
        [name, text] if !is_sentence(name.text) && is_sentence(text.text) => Some((name, text)),
        _ => None,
    });
    let cards = blocks.collect::<Option<Vec<_>>>().unwrap_or_default();
    let [(first, _), _, ..] = cards[..] else { return Ok(None) };
    let hint = "For a card on each line, take the empty lines out.";
    log.add(Problem::guess(first.line, "each pair of lines was read as a name, then its text", hint));
    let mut table = Table::new("", first.line);
    for (name, text) in cards {
        let cells =
            vec![Cell::written("Name", name.text.trim_end_matches(':')), Cell::written("Text", text.text)];
        table.add_record(name.line, cells)?;
    }
    Ok(Some(table))
}

/// Several decks, each under a line such as `Village:`.
fn under_headings<'a>(
    items: &'a [Item<'a>],
    log: &mut Log,
) -> Option<impl Iterator<Item = (&'a str, &'a [Item<'a>])> + use<'a>> {
    let heading =
        |item: &Item<'a>| item.text.strip_suffix(':').filter(|name| name.split_whitespace().count() <= 3);
    let deck = |part: &'a [Item<'a>]| {
        let (first, cards) = part.split_first().filter(|(_, cards)| !cards.is_empty())?;
        Some((heading(first)?, cards))
    };
    let decks: Vec<_> = items.chunk_by(|_, next| heading(next).is_none()).map(deck).collect::<Option<_>>()?;
    let [(name, _), _, ..] = decks.as_slice() else { return None };
    let cause =
        format!("lines that end in a colon, such as {}, were read as the names of decks", quoted(name));
    log.add(Problem::guess(items.first()?.line, cause, "If they are cards, take the colons away."));
    Some(decks.into_iter())
}

pub(super) fn table(
    name: &str,
    items: &[Item<'_>],
    options: &Options,
    log: &mut Log,
) -> Result<Table, Problem> {
    let mut table = Table::new(name, items.first().map_or(1, |item| item.line));
    let numbering = Numbering::of(items, options);
    if let Some(cause) = numbering.guess() {
        let hint = "Write \"4x Name\" for copies, and \"4. Name\" for a numbered list.";
        log.add(Problem::guess(table.line, cause, hint));
    }
    if numbering.role() == Role::Copies {
        report_marked_counts(items, log);
    }
    // Whoever says that the 50 of `50 feet of rope` is no count wants it back in the text.
    let keeps_numbers =
        numbering.role() == Role::Copies && options.correction("Number") == Some(Role::Ignored);
    let mut cards = Vec::with_capacity(items.len());
    for item in items {
        match numbering.split(item.text) {
            None if numbering != Numbering::None && is_section(item.text) => {
                let cause = format!("{} was taken for a heading, not a card", quoted(item.text));
                log.add(Problem::guess(item.line, cause, "If it is a card, put a number before it."));
            }
            Some((number, _)) if keeps_numbers => cards.push((item, (number, item.text))),
            split => cards.push((item, split.unwrap_or(("", item.text)))),
        }
    }
    // "Truth: …" and "Dare: …" repeat, and so are not names.
    let names: HashSet<_> = cards.iter().filter_map(|(_, (_, text))| Some(named(text)?.0)).collect();
    let all_named = names.len() == cards.len() && cards.len() > 1 && numbering != Numbering::Copies;
    if all_named {
        log.add(Problem::guess(table.line, "each line was read as a name, then its text", ""));
    }
    let is_counted = numbering.role() == Role::Copies && !keeps_numbers;
    let printed =
        cards.iter().filter(|(_, (_, text))| is_counted && Printing::of(text, true).name != text.trim());
    let are_printed = printed.count() * 2 >= cards.len();
    for (item, (number, mut text)) in cards {
        let mut cells = vec![Cell::fixed("Number", numbering.role(), number)];
        let mut board = item.board;
        if is_counted {
            let Printing { name, set, tags } = Printing::of(text, are_printed);
            board = tags.iter().find(|tag| BOARDS.has(tag) && tag.len() > 6).unwrap_or(&board);
            cells.extend([
                Cell::fixed("Set", Role::Source, set),
                Cell::fixed("Tags", Role::Tags, tags.join(",")),
            ]);
            text = name;
        }
        cells.push(Cell::fixed("Board", Role::Deck, board));
        match bold_name(text).or_else(|| named(text).filter(|_| all_named)) {
            Some((name, text)) => cells.extend([Cell::written("Name", name), Cell::written("Text", text)]),
            None => cells.push(Cell::written("Text", text)),
        }
        table.add_record(item.line, cells)?;
    }
    Ok(table)
}

/// `Damage x2` may be two cards, or one that doubles damage.
fn report_marked_counts(items: &[Item<'_>], log: &mut Log) {
    let mut marked = items.iter().filter_map(|item| Some((item, marked_count(item.text)?)));
    let Some((first, (copies, name))) = marked.next() else { return };
    let others = likewise(marked.map(|(item, _)| item.line));
    let cause = format!(
        "{} was read as {} with {} for its copies{others}",
        quoted(first.text),
        quoted(name),
        quoted(copies)
    );
    let hint = "If an ending such as x2 is part of the card's words, put a full stop after it.";
    log.add(Problem::guess(first.line, cause, hint));
}

/// `Name: text` or `Name - text`.
fn named(text: &str) -> Option<(&str, &str)> {
    let splits = [": ", " - ", " – ", " — ", "\t"].into_iter().filter_map(|mark| text.split_once(mark));
    let (name, text) = splits.min_by_key(|(name, _)| name.len())?;
    (name.split_whitespace().count() <= 5 && name.len() <= 60).then_some((name, text))
}

/// `**Name**: text`, `**Name.** Text` or `**Name** - text`, but not `**Never** look back`.
fn bold_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.strip_prefix("**")?.split_once("**")?;
    let rest = rest.trim_start_matches(' ');
    let marked = rest.strip_prefix([':', '-', '–', '—', '\n', '.']);
    let apart = name.ends_with([':', '.']) || rest.is_empty() || rest.starts_with(char::is_uppercase);
    Some((name.trim_end_matches([':', '.']), marked.or(apart.then_some(rest))?))
}
