//! What a message that draws a scene remembers between presses, and what its controls do. Both live in the
//! controls' ids, so they outlast a restart.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::present::packed::PackedBytes;
use crate::scene::{Command, Offer, Press};

/// So many positions fit in a button's id.
pub const MOST_PICKS: usize = 25;

/// Whose scene it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    #[default]
    Table,
    Game,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "PackedBytes", into = "PackedBytes")]
pub struct Pad {
    pub engine: Engine,
    /// The board, or a dialog that was opened from it, and not a hand.
    pub of_board: bool,
    pub by_rank: bool,
    /// Of the hand's cards, and of a long menu.
    pub page: u8,
    pub menu_page: u8,
    /// The offers that have been opened, outermost first.
    pub path: Vec<Label>,
    /// Positions in the hand, in the order in which they were selected.
    pub picks: Vec<u8>,
    /// The hand's mark when they were.
    pub mark: u64,
}

/// An offer, by a hash of its label: others' moves may shift it, and must not put another in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label(u16);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tap {
    /// Draws the message as the pad describes it.
    Show,
    /// The menu of the hand's cards.
    Select,
    /// A menu whose values are taps, or whole controls.
    Menu,
    Open(Label),
    /// Turns a long menu to this page.
    Turn(u8),
    /// A page of the hand's cards in full.
    Read(u8),
    /// Sends a command, with a form's answers if there are any.
    Do(Command),
    /// Sends a command with the selected cards.
    With(Command),
}

impl Label {
    /// The page of what did not fit under a hand.
    pub const MORE: Self = Self(0);

    pub fn of(offer: &Offer) -> Self {
        Self::called(&offer.label)
    }

    pub fn called(label: &str) -> Self {
        let hash = Sha256::digest(label).first_chunk().copied().map_or(0, u16::from_be_bytes);
        Self(hash.max(1))
    }
}

impl Pad {
    pub fn hand(engine: Engine) -> Self {
        Self { engine, ..Self::default() }
    }

    pub fn board(engine: Engine) -> Self {
        Self { engine, of_board: true, ..Self::default() }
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
    pub fn opening(&self, label: Label) -> Self {
        Self { path: self.path.iter().copied().chain([label]).collect(), menu_page: 0, ..self.clone() }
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

// Four bytes, then the path, the mark and the picks. Trailing zeros of the four are left out.

impl From<Pad> for PackedBytes {
    fn from(pad: Pad) -> Self {
        let mark: Vec<_> = pad.mark.to_be_bytes().into_iter().skip_while(|byte| *byte == 0).collect();
        let flags =
            u8::from(pad.engine == Engine::Game) | u8::from(pad.of_board) << 1 | u8::from(pad.by_rank) << 2;
        let lengths = u8::try_from(pad.path.len() << 4 | mark.len()).unwrap_or(0);
        let mut bytes = vec![flags, pad.page, pad.menu_page, lengths];
        bytes.extend(pad.path.iter().flat_map(|label| label.0.to_be_bytes()).chain(mark).chain(pad.picks));
        while bytes.len() <= 4 && bytes.pop_if(|byte| *byte == 0).is_some() {}
        Self(bytes)
    }
}

impl TryFrom<PackedBytes> for Pad {
    type Error = &'static str;

    fn try_from(PackedBytes(bytes): PackedBytes) -> Result<Self, Self::Error> {
        let [flags, page, menu_page, lengths] = [0, 1, 2, 3].map(|at| bytes.get(at).copied().unwrap_or(0));
        let rest = bytes.get(4..).unwrap_or_default();
        let (path, rest) = rest.split_at_checked(usize::from(lengths >> 4) * 2).ok_or("a short path")?;
        let (mark, picks) = rest.split_at_checked(usize::from(lengths & 15)).ok_or("a short mark")?;
        Ok(Self {
            engine: if flags & 1 == 0 { Engine::Table } else { Engine::Game },
            of_board: flags & 2 != 0,
            by_rank: flags & 4 != 0,
            page,
            menu_page,
            path: path.as_chunks().0.iter().map(|label| Label(u16::from_be_bytes(*label))).collect(),
            picks: picks.to_vec(),
            mark: mark.iter().fold(0, |mark, byte| mark << 8 | u64::from(*byte)),
        })
    }
}
