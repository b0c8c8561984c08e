//! A list's lines, and the marks and numbers that they start with.

use crate::import::source::Options;
use crate::import::synonyms::{BOARDS, MAIN_BOARDS, Role};
use crate::import::values::are_positions;

#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub line: usize,
    pub text: &'a str,
    /// The part of a deck list that it is in, such as the sideboard. Empty for the main deck.
    pub board: &'a str,
}

pub(super) fn is_comment(line: &str) -> bool {
    let after_hashes = line.strip_prefix('#').map(|rest| rest.trim_start_matches('#'));
    line.starts_with("//") || after_hashes.is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
}

pub(super) fn unbulleted(line: &str) -> Option<&str> {
    line.strip_prefix(['-', '*', '•', '–'])?.strip_prefix(char::is_whitespace).map(str::trim_start)
}

/// What the numbers that start a list's lines mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbering {
    None,
    /// `4x Name` or `Name x4` here and there.
    Marked,
    Copies,
    Positions,
    Ranks,
}

impl Numbering {
    pub fn of(items: &[Item<'_>], options: &Options) -> Self {
        let cards = items.iter().filter(|item| !is_section(item.text));
        let is_most = |found: usize| found * 2 > cards.clone().count();
        let bare: Vec<u32> =
            cards.clone().filter_map(|item| bare_number(item.text)?.0.parse().ok()).collect();
        let marked = cards.clone().filter(|item| marked_count(item.text).is_some()).count();
        if options.draws_from.is_some() {
            Self::Ranks
        } else if is_most(cards.clone().filter(|item| position(item.text).is_some()).count())
            || (is_most(bare.len()) && are_positions(&bare) && items.iter().all(|item| item.board.is_empty()))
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

    pub fn split(self, text: &str) -> Option<(&str, &str)> {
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

    pub fn role(self) -> Role {
        match self {
            Self::None | Self::Positions => Role::Ignored,
            Self::Marked | Self::Copies => Role::Copies,
            Self::Ranks => Role::Rank,
        }
    }

    pub fn guess(self) -> Option<&'static str> {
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

/// A line's count, however it is written, and the rest of it.
pub(super) fn counted(text: &str) -> Option<(&str, &str)> {
    marked_count(text).or_else(|| bare_number(text).filter(|_| position(text).is_none()))
}

/// `4. Name`, `4) Name` or `4 - Name`.
fn position(text: &str) -> Option<(&str, &str)> {
    let (number, rest) = leading_digits(text.trim_start_matches(['#', '(']))?;
    let rest = rest.trim_start().strip_prefix(['.', ')', ':', '-', '–', '、'])?;
    (!rest.is_empty() && !rest.starts_with(|c: char| c.is_ascii_digit())).then_some((number, rest))
}

/// `4x Name`, `4 x Name` or `Name x4`.
pub(super) fn marked_count(text: &str) -> Option<(&str, &str)> {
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
pub(super) fn is_section(text: &str) -> bool {
    let total = text.strip_suffix(')').and_then(|text| text.rsplit_once('(')).map(|(_, total)| total);
    leading_digits(text).is_none()
        && text.len() < 40
        && (MAIN_BOARDS.has(text)
            || BOARDS.has(text)
            || text.ends_with(':')
            || total.is_some_and(|total| total.parse::<u32>().is_ok()))
}
