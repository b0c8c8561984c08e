//! What a message that draws a scene remembers between presses, and what its controls do. Both live in the
//! controls' ids, so they outlast a restart.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::present::packed::PackedBytes;
use crate::scene::{Command, Engine, OfferKey, Press};

// Four bytes, then the path, the mark and the picks. Trailing zeros of the four are left out.

/// So many positions fit in a button's id.
pub const MOST_PICKS: usize = 25;

/// Stands in a path for the page of what did not fit under a hand.
pub const OVERFLOW: OfferKey = OfferKey(0);

/// The sort of message that a control is on, which decides how a press of it is answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surface {
    /// A player's hand, which is redrawn.
    #[default]
    Hand,
    /// The board, or a dialog that was opened from it. The board shows what the press did.
    Board,
    /// Any other, such as a drawn card or a refusal. The press gets a message of its own.
    Other,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "PackedBytes", into = "PackedBytes")]
pub struct UiState {
    pub engine: Engine,
    pub surface: Surface,
    pub by_rank: bool,
    /// Of the hand's cards, and of a long menu.
    pub page: u8,
    pub menu_page: u8,
    /// The offers that have been opened, outermost first.
    pub path: Vec<OfferKey>,
    /// Positions in the hand, in the order in which they were selected.
    pub picks: Vec<u8>,
    /// The hand's mark when they were.
    pub mark: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tap {
    /// Draws the message as the UI state describes it.
    Show,
    /// The menu of the hand's cards.
    Select,
    /// A menu whose values are taps, or whole controls.
    Menu,
    Open(OfferKey),
    /// Turns a long menu to this page.
    Turn(u8),
    /// A page of the hand's cards in full.
    Read(u8),
    /// Sends a command, with a form's answers if there are any.
    Do(Command),
    /// Sends a command with the selected cards.
    With(Command),
}

impl UiState {
    pub fn on(surface: Surface, engine: Engine) -> Self {
        Self { engine, surface, ..Self::default() }
    }

    pub fn hand(engine: Engine) -> Self {
        Self::on(Surface::Hand, engine)
    }

    pub fn is_of_a_hand(&self) -> bool {
        self.surface == Surface::Hand
    }

    /// With nothing selected or opened, as after a move.
    #[must_use]
    pub fn cleared(&self) -> Self {
        Self { picks: Vec::new(), mark: 0, ..self.closed() }
    }

    /// With nothing opened.
    #[must_use]
    pub fn closed(&self) -> Self {
        Self { path: Vec::new(), menu_page: 0, ..self.clone() }
    }

    #[must_use]
    pub fn opening(&self, key: OfferKey) -> Self {
        Self { path: self.path.iter().copied().chain([key]).collect(), menu_page: 0, ..self.clone() }
    }

    pub fn press(&self, command: Command) -> Press {
        Press {
            cards: self.picks.iter().copied().map(u16::from).collect(),
            mark: self.mark,
            ..command.into()
        }
    }
}

impl FromStr for Tap {
    type Err = serde_json::Error;

    fn from_str(value: &str) -> Result<Self, Self::Err> {
        serde_json::from_str(value)
    }
}

impl From<UiState> for PackedBytes {
    fn from(ui: UiState) -> Self {
        let mark: Vec<_> = ui.mark.to_be_bytes().into_iter().skip_while(|byte| *byte == 0).collect();
        let flags = u8::from(ui.engine == Engine::Game) | u8::from(ui.by_rank) << 1 | (ui.surface as u8) << 2;
        let lengths = u8::try_from(ui.path.len() << 4 | mark.len()).unwrap_or(0);
        let mut bytes = vec![flags, ui.page, ui.menu_page, lengths];
        bytes.extend(ui.path.iter().flat_map(|key| key.0.to_be_bytes()).chain(mark).chain(ui.picks));
        while bytes.len() <= 4 && bytes.pop_if(|byte| *byte == 0).is_some() {}
        Self(bytes)
    }
}

impl TryFrom<PackedBytes> for UiState {
    type Error = &'static str;

    fn try_from(PackedBytes(bytes): PackedBytes) -> Result<Self, Self::Error> {
        let [flags, page, menu_page, lengths] = [0, 1, 2, 3].map(|at| bytes.get(at).copied().unwrap_or(0));
        let rest = bytes.get(4..).unwrap_or_default();
        let (path, rest) = rest.split_at_checked(usize::from(lengths >> 4) * 4).ok_or("a short path")?;
        let (mark, picks) = rest.split_at_checked(usize::from(lengths & 15)).ok_or("a short mark")?;
        let surfaces = [Surface::Hand, Surface::Board, Surface::Other];
        Ok(Self {
            engine: if flags & 1 == 0 { Engine::Table } else { Engine::Game },
            surface: *surfaces.get(usize::from(flags >> 2)).ok_or("an unknown surface")?,
            by_rank: flags & 2 != 0,
            page,
            menu_page,
            path: path.as_chunks().0.iter().map(|key| OfferKey(u32::from_be_bytes(*key))).collect(),
            picks: picks.to_vec(),
            mark: mark.iter().fold(0, |mark, byte| mark << 8 | u64::from(*byte)),
        })
    }
}
