//! What the buttons, menus and forms of the library do.

use crate::collection::{CardPage, CardRef, Stamp};
use crate::deck::DeckId;
use serde::{Deserialize, Serialize};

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::present::{Control, limits};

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
