//! Checks the reader's own result, since any text passes for a list and any object for a card.

use super::problem::{Log, Problem, quoted};
use super::reading::Found;
use super::values::is_number;
use crate::deck::{Card, Spot};

/// What cards may turn out to be, how one is told, and what share of a deck it takes, as one in so many.
type Sign = (&'static str, fn(&Card) -> bool, usize);

const SIGNS: [Sign; 5] = [
    ("markup", |card| is_markup(start(card)), 3),
    ("code or settings", |card| is_code(start(card)), 3),
    ("rows of a table that was not split into columns", |card| is_row(start(card)), 2),
    ("bare numbers or codes", is_bare, 2),
    ("a dump of nested data", is_dump, 10),
];

/// Less unused text than this is a title or a remark, however small the deck.
const REMARK: usize = 400;

pub(super) fn check(decks: &[Found], log: &mut Log) {
    const HINT: &str =
        "If these are not your cards, save them as a spreadsheet with the columns Name and Text.";
    for (what, test, share) in SIGNS {
        let doubted = decks.iter().find_map(|found| {
            let cards = &found.draft.cards;
            let (index, card) = cards.iter().enumerate().find(|(_, card)| test(card))?;
            (cards.iter().filter(|card| test(card)).count() * share > cards.len())
                .then_some((found, index, card))
        });
        if let Some((found, index, card)) = doubted {
            let (deck, card) = (quoted(&found.draft.name), quoted(start(card)));
            let cause = format!("cards of {deck}, such as {card}, look like {what}");
            let line = found.places.line(Spot::Card { index, key: "name" });
            log.add_doubt(Problem::warning(line, cause, HINT).on_sheet(&found.places.sheet));
        }
    }
    let used: usize = decks.iter().flat_map(|found| &found.draft.cards).flat_map(texts).map(str::len).sum();
    if used > 0 && log.unused > used.max(REMARK) {
        let share = log.unused * 100 / (log.unused + used);
        let cause = format!("about {share}% of the file's text went into no card");
        log.add_doubt(Problem::warning(
            1,
            cause,
            "If cards are missing, the notes say what was passed over.",
        ));
    }
}

fn start(card: &Card) -> &str {
    if card.name.is_empty() { card.text.lines().next().unwrap_or_default() } else { &card.name }
}

fn texts(card: &Card) -> impl Iterator<Item = &str> {
    [&card.name, &card.text, &card.reversed]
        .into_iter()
        .chain(card.fields.iter().map(|(_, value)| value))
        .map(String::as_str)
}

fn is_markup(text: &str) -> bool {
    (text.starts_with('<') && ["</", "/>", "=\""].iter().any(|mark| text.contains(mark)))
        || (text.starts_with('\\') && text.contains('{'))
}

fn is_code(text: &str) -> bool {
    let is_setting = text.split_once('=').is_some_and(|(key, _)| {
        key.starts_with(char::is_alphabetic)
            && key.trim_end().chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c))
    });
    is_setting
        || text.ends_with(['{', '[', '(', ';'])
        || text.starts_with(['}', ']', ')'])
        || ["\":", "()", "=>", "==", "):"].iter().any(|mark| text.contains(mark))
}

fn is_row(text: &str) -> bool {
    let unspaced =
        text.split([',', ';']).skip(1).filter(|after| after.starts_with(|c: char| c.is_ascii_alphanumeric()));
    text.matches('|').count() > 1 || unspaced.count() > 1
}

/// A number with a suit, a colour or a picture is a card like any other.
fn is_bare(card: &Card) -> bool {
    let text = start(card);
    let is_hash = text.len() > 15 && text.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    let is_alone = card.name.is_empty() != card.text.is_empty() && !card.text.contains('\n');
    let is_plain = card.suit.is_empty() && card.color.is_none() && card.image.is_none();
    is_alone && is_plain && (is_hash || is_number(text) || matches!(text, "true" | "false"))
}

/// An object that is written out as text has a bold label for each of its keys.
fn is_dump(card: &Card) -> bool {
    texts(card).any(|text| text.matches(":** ").count() >= 8)
}
