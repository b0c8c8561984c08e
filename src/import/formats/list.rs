//! Plain lists: a prompt per line, numbered prompts, or `4 Card Name`.

use std::collections::HashSet;

use crate::import::problem::{Log, Problem, likewise, quoted};
use crate::import::synonyms::{Role, SECTIONS};
use crate::import::table::{Cell, Table};
use crate::import::values::{are_positions, is_sentence};
use crate::import::{Options, limits, roles};

/// A card as a list gives it.
pub(super) struct Item<'a> {
    pub line: usize,
    pub text: &'a str,
}

pub(super) fn read(text: &str, options: &Options, log: &mut Log) -> Result<Vec<Table>, Problem> {
    let lines = text.lines().zip(1..).map(|(text, line)| Item { line, text: text.trim() });
    let lines: Vec<_> = lines.filter(|item| !item.text.is_empty()).take(limits::ROWS + 1).collect();
    if let Some(over) = lines.get(limits::ROWS) {
        return Err(Problem::over_limit(over.line, limits::ROWS, "rows"));
    }
    let (comments, mut items): (Vec<_>, Vec<_>) = lines.into_iter().partition(|item| is_comment(item.text));
    if let Some(first) = comments.first() {
        let cause =
            format!("lines that start with // or # are comments, not cards ({} here)", comments.len());
        log.add(Problem::guess(first.line, cause, ""));
    }
    if most(&items, |text| unbulleted(text).is_some()) {
        items.iter_mut().for_each(|item| item.text = unbulleted(item.text).unwrap_or(item.text));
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

fn is_comment(line: &str) -> bool {
    let after_hashes = line.strip_prefix('#').map(|rest| rest.trim_start_matches('#'));
    line.starts_with("//") || after_hashes.is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
}

fn unbulleted(line: &str) -> Option<&str> {
    line.strip_prefix(['-', '*', '•', '–'])?.strip_prefix(char::is_whitespace).map(str::trim_start)
}

fn most(items: &[Item<'_>], test: impl Fn(&str) -> bool) -> bool {
    items.iter().filter(|item| test(item.text)).count() * 2 > items.len()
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
        numbering.role() == Role::Copies && roles::correction(options, "Number") == Some(Role::Ignored);
    let mut cards = Vec::with_capacity(items.len());
    for item in items {
        match numbering.split(item.text) {
            None if numbering != Numbering::None && is_section(item.text) => {
                let cause = format!("{} was taken for a heading, not a card", quoted(item.text));
                log.add(Problem::guess(item.line, cause, "If it is a card, put a number before it."));
            }
            Some((number, _)) if keeps_numbers => cards.push((item.line, (number, item.text))),
            split => cards.push((item.line, split.unwrap_or(("", item.text)))),
        }
    }
    // "Truth: …" and "Dare: …" repeat, and so are not names.
    let names: HashSet<_> = cards.iter().filter_map(|(_, (_, text))| Some(named(text)?.0)).collect();
    let all_named = names.len() == cards.len() && cards.len() > 1 && numbering != Numbering::Copies;
    if all_named {
        log.add(Problem::guess(table.line, "each line was read as a name, then its text", ""));
    }
    for (line, (number, text)) in cards {
        let mut cells = vec![Cell::fixed("Number", numbering.role(), number)];
        match bold_name(text).or_else(|| named(text).filter(|_| all_named)) {
            Some((name, text)) => cells.extend([Cell::written("Name", name), Cell::written("Text", text)]),
            None => cells.push(Cell::written("Text", text)),
        }
        table.add_record(line, cells)?;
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

/// What the numbers that start a list's lines mean.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbering {
    None,
    /// `4x Name` or `Name x4` here and there.
    Marked,
    Copies,
    Positions,
    Ranks,
}

impl Numbering {
    fn of(items: &[Item<'_>], options: &Options) -> Self {
        let cards = items.iter().filter(|item| !is_section(item.text));
        let is_most = |found: usize| found * 2 > cards.clone().count();
        let bare: Vec<u32> =
            cards.clone().filter_map(|item| bare_number(item.text)?.0.parse().ok()).collect();
        let marked = cards.clone().filter(|item| marked_count(item.text).is_some()).count();
        if options.draws_from.is_some() {
            Self::Ranks
        } else if is_most(cards.clone().filter(|item| position(item.text).is_some()).count())
            || (is_most(bare.len()) && are_positions(&bare))
        {
            Self::Positions
        } else if !bare.is_empty() && is_most(bare.len() + marked) {
            Self::Copies
        } else if marked > 0 {
            Self::Marked
        } else {
            Self::None
        }
    }

    fn split(self, text: &str) -> Option<(&str, &str)> {
        match self {
            Self::None => None,
            Self::Marked => marked_count(text),
            Self::Copies => marked_count(text).or_else(|| bare_number(text)),
            Self::Positions => position(text).or_else(|| bare_number(text)),
            Self::Ranks => {
                let (rank, text) = text
                    .split_once(": ")
                    .filter(|(rank, _)| rank.len() < 20)
                    .or_else(|| text.split_once(char::is_whitespace))?;
                Some((rank.trim_end_matches(['.', ')']), unbulleted(text).unwrap_or(text)))
            }
        }
    }

    fn role(self) -> Role {
        match self {
            Self::None | Self::Positions => Role::Ignored,
            Self::Marked | Self::Copies => Role::Copies,
            Self::Ranks => Role::Rank,
        }
    }

    fn guess(self) -> Option<&'static str> {
        match self {
            Self::Copies => Some("the number that starts a line was read as that card's copies"),
            Self::Positions => Some("the numbers that start the lines were read as numbering, not as copies"),
            _ => None,
        }
    }
}

fn leading_digits(text: &str) -> Option<(&str, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    text.split_at_checked(digits).filter(|_| digits > 0)
}

/// `4 Name`, but not `4 of Cups`. Four digits are more likely a year.
fn bare_number(text: &str) -> Option<(&str, &str)> {
    let (number, rest) = leading_digits(text).filter(|(number, _)| number.len() < 4)?;
    let name = rest.strip_prefix(char::is_whitespace)?;
    let is_a_rank = name.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("of "));
    (!is_a_rank).then_some((number, name))
}

/// `4. Name`, `4) Name` or `4 - Name`.
fn position(text: &str) -> Option<(&str, &str)> {
    let (number, rest) = leading_digits(text.trim_start_matches(['#', '(']))?;
    let rest = rest.trim_start().strip_prefix(['.', ')', ':', '-', '–', '、'])?;
    (!rest.is_empty() && !rest.starts_with(|c: char| c.is_ascii_digit())).then_some((number, rest))
}

/// `4x Name`, `4 x Name` or `Name x4`.
fn marked_count(text: &str) -> Option<(&str, &str)> {
    const TIMES: [char; 2] = ['x', '×'];
    let before = || {
        let (number, rest) = leading_digits(text)?;
        Some((number, rest.trim_start().strip_prefix(TIMES).or(rest.strip_prefix('X'))?.strip_prefix(' ')?))
    };
    let after = || {
        let (name, last) = text.rsplit_once(' ')?;
        let (number, rest) = leading_digits(last.trim_matches(['(', ')']).strip_prefix(TIMES)?)?;
        (rest.is_empty() && name.split(' ').count() <= 5).then_some((number, name))
    };
    before().or_else(after)
}

/// `Sideboard`, `Creatures:` or `Lands (24)`.
fn is_section(text: &str) -> bool {
    let total = text.strip_suffix(')').and_then(|text| text.rsplit_once('(')).map(|(_, total)| total);
    leading_digits(text).is_none()
        && text.len() < 40
        && (SECTIONS.has(text)
            || text.ends_with(':')
            || total.is_some_and(|total| total.parse::<u32>().is_ok()))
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
