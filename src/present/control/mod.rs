//! What buttons, menus and forms do, written into their ids so that they work after a restart.
//!
//! An id is the control as JSON. Old messages keep their ids for ever, and one that can no longer be read is answered with
//! the present view. So a control may change freely, as long as an old id cannot be read as something else.

mod deck;
mod help;
mod library;
mod table;
mod ui;

use serde::{Deserialize, Serialize};

pub use deck::{Cut, DeckControl, PanelControl};
pub use help::{HelpControl, Scope};
pub use library::{DeckForm, FormKind, LibraryControl, UploadId};
pub use table::{ALL, MOST_PILES, MoveControl, MoveState, TableControl};
pub use ui::{MOST_PICKS, OVERFLOW, Surface, Tap, UiState};

use crate::scene::PageId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// An offer, or what a message of offers can do by itself.
    #[serde(rename = "o")]
    Scene(UiState, Tap),
    /// Shows a page, with its long menus turned so far.
    Page(PageId, u8),
    /// Answers a question with no.
    Dismiss,
    Deck(DeckControl),
    Table(TableControl),
    Move(MoveState, MoveControl),
    Library(LibraryControl),
    Help(HelpControl),
}

impl Control {
    pub fn id(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Whatever follows the JSON only keeps ids apart within one message.
    pub fn from_id(id: &str) -> Option<Self> {
        serde_json::Deserializer::from_str(id).into_iter().next()?.ok()
    }
}

macro_rules! control_from {
    ($($variant:ident($control:ty)),*) => {$(
        impl From<$control> for Control {
            fn from(control: $control) -> Self {
                Self::$variant(control)
            }
        }
    )*};
}

control_from!(Deck(DeckControl), Table(TableControl), Library(LibraryControl), Help(HelpControl));

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deck::DeckId;
    use crate::present::limits;
    use crate::present::readable::Readable;
    use crate::scene::{Command, OfferKey};
    use crate::table::scene::Intent;
    use crate::table::{Direction, Facing, Gather, PlaceKey, SeenPile};

    #[test]
    fn after_a_billion_actions_the_longest_table_controls_fit_in_an_id_and_read_back() {
        let (step, deck, key) = (1_000_000_000, DeckId(u64::MAX), PlaceKey(u32::MAX));
        let selected = UiState {
            page: 199,
            by_rank: true,
            mark: step,
            picks: vec![199; MOST_PICKS],
            ..UiState::default()
        };
        let with = |intent| Control::Scene(selected.clone(), Tap::With(Command::of(&intent)));
        let opened = selected.opening(OVERFLOW).opening(OfferKey(u32::MAX));
        let piles = MoveState {
            from: vec![key; MOST_PILES],
            seen: step,
            count: 26,
            face: Some(Facing::Down),
            page: 15,
        };
        for control in [
            with(Intent::PlayTo(key, Facing::Down)),
            with(Intent::Pass(Direction::Across)),
            Control::Scene(opened, Tap::Open(OfferKey(u32::MAX))),
            Control::Scene(
                UiState::default(),
                Tap::Do(Command::of(&Intent::TakeDiscard(SeenPile(key, step)))),
            ),
            Control::Move(piles, MoveControl::Shuffle),
            Control::Scene(
                UiState::on(Surface::Other, crate::scene::Engine::Table),
                Tap::Do(Command::of(&Intent::Shuffle(deck, Gather::Everything, step))),
            ),
            DeckControl::Panel(deck, PanelControl::Shuffle(Gather::Everything, step)).into(),
            DeckControl::Read(Readable::Card(deck, u16::MAX, u32::MAX), Some(999)).into(),
        ] {
            assert!(control.id().len() < limits::CONTROL_ID, "{}", control.id());
            assert_eq!(Control::from_id(&control.id()), Some(control));
        }
    }
}
