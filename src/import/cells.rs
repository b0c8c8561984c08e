//! Puts a cell's value into the part of a card that its column stands for.

use super::markup;
use super::problem::{Problem, quoted};
use super::synonyms::Role;
use super::table::Column;
use super::values::{color, count, is_picture_name, is_web_address};
use crate::deck::{Card, Image};

/// The part of a card that a role fills, if that is one piece of text.
pub(super) fn text_slot(card: &mut Card, role: Role) -> Option<&mut String> {
    Some(match role {
        Role::Name => &mut card.name,
        Role::Subtitle => &mut card.subtitle,
        Role::Text => &mut card.text,
        Role::Reversed => &mut card.reversed,
        Role::Source => &mut card.source,
        Role::Id => &mut card.id,
        Role::Rank => &mut card.rank,
        Role::Suit => &mut card.suit,
        Role::Kind => &mut card.kind,
        _ => return None,
    })
}

pub(super) fn fill(card: &mut Card, column: &Column, value: &str, line: usize) -> Result<(), Problem> {
    let value = value.trim();
    match column.role {
        Role::Deck | Role::DrawsFrom | Role::Ignored => {}
        Role::Copies => card.copies = copies(value, &column.heading, line)?,
        Role::Tags => {
            card.tags = value.split([',', ';']).map(markup::plain).filter(|it| !it.is_empty()).collect()
        }
        Role::Color => {
            card.color = color(value);
            // Not everyone can tell colours apart, so one that has a name is also said.
            if card.color.is_none() || value.chars().all(char::is_alphabetic) {
                add_field(card, &column.heading, markup::markdown(value));
            }
        }
        Role::Image if value == "-" => {}
        Role::Image => card.image = Some(image(value, line)?),
        role => match text_slot(card, role).filter(|slot| slot.is_empty()) {
            Some(slot) if matches!(role, Role::Text | Role::Reversed) => *slot = markup::markdown(value),
            Some(slot) => *slot = markup::plain(value),
            None => add_field(card, &column.heading, markup::markdown(value)),
        },
    }
    if ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"].contains(&value) && column.role != Role::Ignored {
        let cause = format!("{} holds the spreadsheet error {value}", quoted(&column.heading));
        return Err(Problem::warning(line, cause, "Fix the formula in that cell."));
    }
    Ok(())
}

pub(super) fn copies(value: &str, heading: &str, line: usize) -> Result<u32, Problem> {
    count(value).ok_or_else(|| {
        let cause = format!("{} under {} is not a number of copies", quoted(value), quoted(heading));
        Problem::error(line, cause, "Write a whole number such as 2, or leave it empty for one copy.")
    })
}

fn image(value: &str, line: usize) -> Result<Image, Problem> {
    let value = value.lines().next().unwrap_or_default();
    // Markdown's `![alt](address)`.
    let linked =
        value.strip_suffix(')').filter(|_| value.starts_with(['!', '['])).and_then(|it| it.split_once("]("));
    let value = linked.map_or(value, |(_, address)| address);
    let is_secure = is_web_address(value) && value.get(4..5) != Some(":");
    if is_secure || (!value.contains("://") && (is_picture_name(value) || !value.starts_with("data:"))) {
        return Ok(Image::parse(value));
    }
    let cause = format!("the picture {} is not an https address, so its card has none", quoted(value));
    Err(Problem::warning(line, cause, "Use an address that starts with https://, or a file beside the deck."))
}

/// A dash stands for nothing. A label that repeats joins its values, since a card has each field once.
fn add_field(card: &mut Card, label: &str, value: String) {
    if matches!(value.as_str(), "" | "-" | "–" | "—") {
        return;
    }
    match card.fields.iter_mut().find(|(other, _)| other == label) {
        Some((_, earlier)) => earlier.extend(["\n", &value]),
        None => card.fields.push((label.to_owned(), value)),
    }
}
