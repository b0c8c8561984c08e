//! The library's messages and forms. All are for the asker alone.

pub mod deck;
pub mod forms;
pub mod overview;
pub mod upload;

use super::{Button, Field, limits};
use crate::collection::Effects;
use crate::present::control::LibraryControl;
use crate::text::{self, and_list, bold, join_within, shorten};

const COLOR: u32 = 0x2f_7d_5b;
const WARNING_COLOR: u32 = 0xd9_b3_3c;
const ERROR_COLOR: u32 = 0xd1_4b_4b;
/// Items on one page of a list, which is as many as its menu can offer.
const PAGE: usize = limits::CHOICES;

/// The items of a page, or of the last if there are no longer so many, and that page's number.
fn page_of<T>(items: &[T], page: u16) -> (&[T], u16) {
    let last = items.len().saturating_sub(1) / PAGE;
    let page = page.min(u16::try_from(last).unwrap_or(u16::MAX));
    (items.chunks(PAGE).nth(page.into()).unwrap_or_default(), page)
}

fn page_buttons(page: u16, items: usize, control: impl Fn(u16) -> LibraryControl) -> Vec<Button> {
    if items <= PAGE {
        return Vec::new();
    }
    vec![
        Button::new("Previous", control(page.saturating_sub(1))).enabled(page > 0),
        Button::new("Next", control(page.saturating_add(1))).enabled((usize::from(page) + 1) * PAGE < items),
    ]
}

/// Names in bold, as many as a sentence can bear.
fn names(names: &[String]) -> String {
    const SHOWN: usize = 4;
    let mut shown: Vec<_> = names.iter().take(SHOWN).map(|name| bold(&shorten(name, 40))).collect();
    shown.extend((names.len() > SHOWN).then(|| format!("{} more", names.len() - SHOWN)));
    and_list(&shown)
}

/// What a change does, or would do, to other decks.
fn effects(effects: &Effects) -> Option<Field> {
    let follow =
        (!effects.follow.is_empty()).then(|| format!("This also changes {}.", names(&effects.follow)));
    let broken = effects.broken.iter().map(|(name, why)| {
        format!("⚠️ After this, {} cannot be played. {}", bold(name), shorten(&text::name(why), 200))
    });
    let lines: Vec<_> = follow.into_iter().chain(broken).collect();
    (!lines.is_empty())
        .then(|| Field::new("Decks that depend on it", join_within(lines.into_iter(), "\n", 800)))
}
