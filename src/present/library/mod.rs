//! The library's messages and forms. All are for the asker alone.

pub mod deck;
pub mod forms;
pub mod overview;
pub mod upload;

use serde::{Deserialize, Serialize};

use super::{Button, Field, limits};
use crate::collection::{CardPage, CardRef, Effects, Stamp};
use crate::deck::DeckId;
use crate::text::{self, and_list, bold, join_within, shorten};

const COLOR: u32 = 0x2f_7d_5b;
const WARNING_COLOR: u32 = 0xd9_b3_3c;
const ERROR_COLOR: u32 = 0xd1_4b_4b;
/// Items on one page of a list, which is as many as its menu can offer.
const PAGE: usize = limits::CHOICES;

/// The id of the interaction that brought a file, a paste or a form's answers.
pub type UploadId = u64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LibraryControl {
    /// A page of the library's decks.
    List(u16),
    PickDeck,
    Settings,
    HideBuiltIn(bool),
    ClearRole,

    /// A deck, with a page of its cards.
    Deck(DeckId, u16),
    DeckSettings(DeckId),
    PickSwitches(DeckId),
    PickAfterDraw(DeckId),
    Export(DeckId),
    AskDelete(DeckId),
    Delete(DeckId, Stamp),

    PickCard(DeckId),
    Card(DeckId, CardRef),
    AskRemoveCard(DeckId, CardRef),
    RemoveCard(DeckId, u16, Stamp),

    Open(FormKind),
    Submit(FormKind),
    /// Opens a refused form again, with what was typed.
    Retry(UploadId),

    PickColumn(UploadId),
    PickRole(UploadId, usize),
    HasHeader(UploadId, bool),
    AsFields(UploadId),
    Reread(UploadId),
    /// Takes a file in spite of its bad rows, or of doubts about its cards.
    Accept(UploadId),
    Replace(UploadId),
    Dismiss(UploadId),
    TakeBack(UploadId),
    /// Shows the report again, and saves nothing.
    Review(UploadId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FormKind {
    Paste,
    Repaste(UploadId),
    Deck(DeckId, DeckForm),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeckForm {
    NewCard(CardPage),
    Card(CardRef, CardPage),
    Details,
    Stack,
    Rename,
}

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::present::Control;

    #[test]
    fn the_longest_controls_fit_in_an_id_and_read_back() {
        let (deck, stamp) = (DeckId(u64::MAX), Stamp(u32::MAX));
        let card = CardRef(u16::MAX, stamp);
        for control in [
            LibraryControl::Submit(FormKind::Deck(deck, DeckForm::Card(card, CardPage::Marks))),
            LibraryControl::AskRemoveCard(deck, card),
            LibraryControl::RemoveCard(deck, u16::MAX, stamp),
            LibraryControl::PickRole(u64::MAX, usize::MAX),
        ] {
            let control = Control::from(control);
            assert!(control.id().len() < limits::CONTROL_ID, "{}", control.id());
            assert_eq!(Control::from_id(&control.id()), Some(control));
        }
    }
}
