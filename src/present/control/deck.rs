//! What the buttons of a deck's panel, a history and a spread do.

use crate::deck::DeckId;
use crate::present::packed::PackedBytes;
use crate::present::readable::Readable;
use crate::table::Gather;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeckControl {
    /// Opens the form for a note about the action at this step, and whether the note is private.
    Note(u64, bool),
    SaveNote(u64, bool),
    /// Without a page it opens a new message; with one it turns that message's page.
    Read(Readable, Option<usize>),
    /// Opens a deck's panel, or that of the deck that is picked.
    Open(Option<DeckId>),
    /// A button on a deck's panel.
    Panel(DeckId, PanelControl),
    /// The panel's menu of other decks.
    Switch,
    /// Opens the list of decks.
    Browse,
    /// A page of the list of decks, and what was searched for.
    List(usize, PackedBytes),
    /// A deck's list of cards; a page is as for `Read`.
    Cards(DeckId, Option<usize>),
    /// The menu of that list, and the start of the version that it is for.
    PickCard(DeckId, u32),
    /// The page of history that starts at this step, or the newest.
    History(Option<u64>),
    PickRecord,
    /// Exports the journal up to this step, in a time zone that is so many minutes ahead of UTC.
    Export(Option<u64>, i16),
    /// The same, up to a card inside a step.
    ExportTo(Cut, i16),
    /// Turns over a position of the spread laid at this step, or the one that is picked.
    Turn(u64, Option<u8>),
    TurnAll(u64),
    /// Shows the spread laid at this step again.
    Spread(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PanelControl {
    Draw,
    DrawFaceUp,
    Shuffle(Gather, u64),
    /// Undoes the action at this step, if it is still the last.
    Undo(u64),
}

/// A step, and how many of the cards that it showed come before the cut.
pub type Cut = (u64, usize);
