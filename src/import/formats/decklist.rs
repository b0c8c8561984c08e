//! What stands around the cards of a deck list: sections, totals, details of the deck, set codes and tags.

use super::numbering::{Item, counted, is_comment, is_section, unbulleted};
use crate::deck::names::fold;
use crate::import::problem::{Log, Problem, likewise, quoted};
use crate::import::synonyms::{BOARDS, CARD_TYPES, LIST_DETAILS, MAIN_BOARDS, METADATA, TOTALS};
use crate::import::values::{are_positions, is_sentence, is_web_address};

#[derive(Clone, Copy, PartialEq)]
enum Line<'a> {
    Card,
    Comment,
    /// Empty for the main deck.
    Board(&'a str),
    /// Such as `Creatures (12)`.
    Heading,
    Total(u32),
    Name(&'a str),
    Detail,
}

/// Whether a line starts a sideboard, which no other kind of list has.
pub(super) fn starts_sideboard(text: &str) -> bool {
    text.starts_with("SB:")
        || matches!(text, "#main" | "!side")
        || (text.len() < 30 && matches!(fold(label(text).0).as_str(), "sideboard" | "maybeboard"))
}

/// A heading's words and its number: `Lands (24)`, `Energy: 8`, `// Sideboard` or `[Main]`.
fn label(text: &str) -> (&str, Option<u32>) {
    let is_mark = |c: char| !c.is_alphanumeric();
    let text = text.trim_matches(is_mark);
    let bare = ["cards", "Cards"].iter().find_map(|unit| text.strip_suffix(unit)).map_or(text, str::trim_end);
    let words = bare.trim_end_matches(|c: char| c.is_ascii_digit());
    match bare.get(words.len()..).and_then(|number| number.parse().ok()) {
        Some(number) if words.trim_end().ends_with([':', '(', '[', '-', '–', '=']) => {
            (words.trim_end_matches(is_mark), Some(number))
        }
        _ => (text, None),
    }
}

fn classify(text: &str) -> Line<'_> {
    let (words, number) = match counted(text.trim_start_matches(['/', '#', ' '])) {
        Some((count, words))
            if matches!(
                fold(words).as_str(),
                "cards" | "totalcards" | "cardstotal" | "sideboard" | "maindeck"
            ) =>
        {
            (words.trim(), count.parse().ok())
        }
        Some(_) if !is_comment(text) => return Line::Card,
        _ => label(text),
    };
    let detail = text.split_once([':', '=']).or(text.split_once(' ').filter(|(key, _)| *key == "Name"));
    match (number, detail) {
        _ if MAIN_BOARDS.has(words) => Line::Board(""),
        _ if BOARDS.has(words) => Line::Board(words),
        _ if text.starts_with(['#', '/']) => Line::Comment,
        (Some(number), _) if TOTALS.has(words) || words.eq_ignore_ascii_case("cards") => Line::Total(number),
        _ if counted(text).is_some() => Line::Card,
        (_, Some((key, name))) if matches!(fold(key).as_str(), "name" | "deck" | "deckname" | "title") => {
            Line::Name(name.trim())
        }
        (_, Some((key, _))) if METADATA.has(key) || LIST_DETAILS.has(key) || TOTALS.has(key) => Line::Detail,
        _ if is_web_address(text) || matches!(text, "About" | "[metadata]") || words.is_empty() => {
            Line::Detail
        }
        _ if number.is_some()
            || is_section(text)
            || text.starts_with(['[', '='])
            || text.starts_with("***") =>
        {
            Line::Heading
        }
        _ => Line::Card,
    }
}

/// The deck's name and its cards, each with its board. `None` unless most of the cards have a count.
pub(super) fn sift<'a>(lines: &[Item<'a>], log: &mut Log) -> Option<(&'a str, Vec<Item<'a>>)> {
    let has_sideboard = lines.iter().any(|item| starts_sideboard(item.text));
    let marked = |item: &Item<'a>| match item.text.strip_prefix("SB:").map(str::trim_start) {
        Some(text) if !text.is_empty() => Item { text, board: "Sideboard", ..*item },
        _ => Item {
            text: unbulleted(item.text).filter(|it| counted(it).is_some()).unwrap_or(item.text),
            ..*item
        },
    };
    let mut lines: Vec<_> = lines.iter().map(marked).map(|item| (item, classify(item.text))).collect();
    if lines.iter().filter(|(item, _)| counted(item.text).is_some_and(|(_, it)| !is_sentence(it))).count() > 1
    {
        find_bare_headings(&mut lines);
        find_closing_totals(&mut lines);
    }
    let cards = lines.iter().filter(|(_, kind)| *kind == Line::Card);
    let counts: Vec<u32> = cards.clone().filter_map(|(item, _)| counted(item.text)?.0.parse().ok()).collect();
    if !has_sideboard && (counts.len() * 2 <= cards.count() || are_positions(&counts)) {
        return None;
    }

    let (mut name, mut board, mut total) = ("", "", None);
    let mut cards: Vec<Item<'a>> = Vec::new();
    // A board that is divided by headings lasts until the next board. Any other ends at the next heading.
    let (mut above, mut is_divided) = ((0, Line::Detail), false);
    for &(item, kind) in &lines {
        match kind {
            Line::Board(next) => (board, is_divided) = (next, false),
            Line::Heading if matches!(above.1, Line::Board(_)) => is_divided = true,
            Line::Heading if !is_divided => board = "",
            Line::Comment
                if !is_divided && above.1 == Line::Card && !board.to_lowercase().contains("board") =>
            {
                board = ""
            }
            Line::Total(number) if total.is_none() => total = Some((item.line, number)),
            Line::Name(given) if name.is_empty() => name = given,
            Line::Card => {
                if above.1 == Line::Card && item.line > above.0 + 1 && fold(board).starts_with("com") {
                    board = "";
                }
                cards.push(Item { board: if item.board.is_empty() { board } else { item.board }, ..item });
            }
            _ => {}
        }
        above = (item.line, kind);
    }
    let mut others = lines.iter().filter(|(item, kind)| *kind != Line::Card && !is_comment(item.text));
    if let Some((first, _)) = others.next() {
        let others = likewise(others.map(|(item, _)| item.line));
        let cause = format!("{} was taken for a heading or a remark, not a card{others}", quoted(first.text));
        log.add(Problem::guess(first.line, cause, "If it is a card, put a number before it."));
    } else if lines.len() == cards.len() && !has_sideboard {
        find_unmarked_sideboard(&mut cards, log);
    }
    let is_remark = |card: &&Item<'_>| {
        counted(card.text).is_none() && (is_sentence(card.text) || card.text.contains(": "))
    };
    let are_prompts =
        cards.iter().any(|card| counted(card.text).is_some() && card.text.ends_with(['.', '!', '?']));
    if let Some(odd) = cards.iter().find(is_remark).filter(|_| !are_prompts) {
        let cause =
            format!("{} has no count and may be a remark, but it was read as a card", quoted(odd.text));
        log.add_doubt(Problem::warning(
            odd.line,
            cause,
            "Start a remark with //, and a card with its count.",
        ));
    }
    let sizes = [size(cards.iter()), size(cards.iter().filter(|card| card.board.is_empty()))];
    if let Some((line, stated)) = total.filter(|(_, stated)| !sizes.contains(stated)) {
        let cause = format!("the list gives a total of {stated}, but its cards add up to {}", sizes[0]);
        log.add(Problem::warning(line, cause, "Check that no line is missing."));
    }
    Some((name, cards))
}

fn copies(item: &Item<'_>) -> u32 {
    counted(item.text).and_then(|(count, _)| count.parse::<u16>().ok()).map_or(1, u32::from)
}

fn size<'a>(cards: impl Iterator<Item = &'a Item<'a>>) -> u32 {
    cards.map(copies).fold(0, u32::saturating_add)
}

/// `Creatures` or `24 Lands` on top of a block of counted cards, and a title on top of them all.
fn find_bare_headings<'a>(lines: &mut [(Item<'a>, Line<'a>)]) {
    let is_bare = |(item, kind): &(Item<'_>, Line<'_>)| *kind == Line::Card && counted(item.text).is_none();
    let mut blocks: Vec<_> =
        lines.chunk_by_mut(|(above, _), (below, _)| below.line == above.line + 1).collect();
    let is_regular = !blocks.iter().flat_map(|block| block.iter().skip(1)).any(is_bare);
    let topped = blocks
        .iter()
        .filter(|block| {
            block.len() > 1 && block.first().is_some_and(|top| is_bare(top) || top.1 == Line::Heading)
        })
        .count();
    for (index, block) in blocks.iter_mut().enumerate() {
        let [top, rest @ ..] = &mut **block else { continue };
        let adds_up =
            |(_, words)| CARD_TYPES.has(words) && size(rest.iter().map(|(item, _)| item)) == copies(&top.0);
        if is_bare(top) && is_regular && index == 0 && rest.is_empty() {
            top.1 = Line::Name(top.0.text);
        } else if (is_bare(top)
            && !rest.is_empty()
            && (CARD_TYPES.has(top.0.text) || (is_regular && topped > 1)))
            || counted(top.0.text).is_some_and(adds_up)
        {
            top.1 = Line::Heading;
        }
    }
}

/// `49 cards (min 45)` and the like, in a last block that no card's name begins with a capital in, though the others do.
fn find_closing_totals<'a>(lines: &mut [(Item<'a>, Line<'a>)]) {
    let names = |lines: &[(Item<'a>, Line<'a>)], test: fn(char) -> bool| {
        lines
            .iter()
            .filter(|(item, _)| counted(item.text).is_some_and(|(_, name)| name.starts_with(test)))
            .count()
    };
    let mut blocks = lines.chunk_by(|(above, _), (below, _)| below.line == above.line + 1);
    let start = lines.len() - blocks.next_back().map_or(0, <[_]>::len);
    let (cards, last) = lines.split_at_mut(start);
    let is_apart = names(cards, char::is_uppercase) > 0 && names(cards, char::is_lowercase) == 0;
    if is_apart && names(last, char::is_lowercase) > 0 && names(last, char::is_uppercase) == 0 {
        last.iter_mut().filter(|(_, kind)| *kind == Line::Card).for_each(|(_, kind)| *kind = Line::Detail);
    }
}

/// Magic Online marks a sideboard of up to 15 cards only by an empty line. Others put one before the lands.
fn find_unmarked_sideboard(cards: &mut [Item<'_>], log: &mut Log) {
    let mut blocks = cards.chunk_by_mut(|above, below| below.line == above.line + 1);
    let (Some(main), Some(side), None) = (blocks.next(), blocks.next(), blocks.next()) else { return };
    let (main, few) = (size(main.iter()), size(side.iter()));
    let (cause, hint) = if main >= 40 && few <= 15 && main + few != 60 {
        side.iter_mut().for_each(|card| card.board = "Sideboard");
        ("the cards after the empty line were read as a sideboard", "If they are not, take that line out.")
    } else {
        (
            "the cards after the empty line are in the same deck",
            "If they are not, write Sideboard above them.",
        )
    };
    log.add(Problem::guess(side.first().map_or(1, |card| card.line), cause, hint));
}

/// A card's name without what tools add to it, as in `Tide Clock (QRT) 144 *F* #Ramp`.
#[derive(Default)]
pub(super) struct Printing<'a> {
    pub name: &'a str,
    /// The set's code and the card's number in it.
    pub set: String,
    pub tags: Vec<&'a str>,
}

impl<'a> Printing<'a> {
    /// A code without a number, or without brackets, may be part of a name, and so is taken only if `boldly`.
    pub fn of(text: &'a str, boldly: bool) -> Self {
        let is_code = |word: &str| {
            (2..12).contains(&word.len())
                && word.contains(char::is_uppercase)
                && word.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || "-:#".contains(c))
        };
        let is_number = |word: &str| word.len() < 10 && word.contains(|c: char| c.is_ascii_digit());
        let inside = |word: &'a str| word.strip_prefix(['(', '['])?.strip_suffix([')', ']']);
        let (mut name, mut set, mut tags) = (text.trim(), String::new(), Vec::new());
        if let Some((code, rest)) =
            name.split_once(' ').and_then(|(first, rest)| Some((inside(first)?, rest)))
            && boldly
            && (code.is_empty() || is_code(code))
        {
            (name, set) = (rest, code.to_owned());
        } else if let Some((start, code)) =
            name.split_once('|').filter(|(_, code)| boldly && code.split('|').next().is_some_and(is_code))
        {
            (name, set) = (start, code.replace('|', " "));
        }
        let words: Vec<_> = name.split(' ').collect();
        let mut end = 0;
        for (index, word) in words.iter().enumerate() {
            let next = words.get(index + 1).copied().filter(|next| is_number(next));
            let is_last = index + 1 + usize::from(next.is_some()) == words.len();
            let code = match inside(word) {
                Some(code)
                    if next.is_some() && (is_code(code) || boldly && is_code(&code.to_uppercase())) =>
                {
                    Some(code)
                }
                Some(code) => Some(code).filter(|code| boldly && code.len() > 2 && is_code(code)),
                None => Some(*word)
                    .filter(|word| boldly && word.len() > 2 && is_code(word) && next.is_some() && is_last),
            };
            let is_flag = word
                .strip_prefix('*')
                .and_then(|it| it.strip_suffix('*'))
                .is_some_and(|it| matches!(it, "F" | "E" | "CMDR"));
            let is_tag = word
                .strip_prefix('#')
                .is_some_and(|tag| tag.starts_with(|c: char| c == '!' || (boldly && c.is_alphabetic())));
            if index > 0 && (code.is_some() || is_flag || is_tag) {
                set = code.map_or(set, |code| format!("{code} {}", next.unwrap_or_default()));
                let (start, rest) = name.split_at_checked(end).unwrap_or((name, ""));
                let rest = rest
                    .split('^')
                    .next()
                    .unwrap_or_default()
                    .strip_prefix(word)
                    .filter(|_| code.is_some())
                    .unwrap_or(rest);
                let marked = rest.split(['#', '[']).skip(1).flat_map(|tags| tags.split(','));
                tags.extend(
                    marked
                        .filter_map(|tag| tag.split([']', '{', '*']).next())
                        .map(|tag| tag.trim_matches(['!', ' '])),
                );
                name = start.trim_end();
                break;
            }
            end += word.len() + 1;
        }
        Self { name, set, tags }
    }
}
