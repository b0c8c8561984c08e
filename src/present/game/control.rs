//! The controls around a game. Those of its board and its hands are no longer made, but old messages have them.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::deck::DeckId;
use crate::games::kittens::{CardRef, Family, Move, Printed};
use crate::games::{Seat, Step};
use crate::present::{Choice, Menu, limits};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameControl {
    /// A menu whose every choice is itself a control.
    Menu,
    Lobby(Step, LobbyControl),
    Hand(HandPage),
    Move(Step, Move),
    Resume(Step),
    /// Confirms `/game end`.
    End(Step),
    KeepPlaying,
    Rematch(Step),
    Rules,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LobbyControl {
    Join,
    Leave,
    Start,
    /// Add computer or Remove computer, by how many there would then be.
    Computers(usize),
    NopeWindow(u32),
    TurnLimit(Option<u32>),
    /// A page of the catalogue, and a page of its menu of decks.
    Catalogue(u16, u16),
    Card(CardKey),
    Copies(CardKey, u16),
    Deck(DeckId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HandPage {
    Main,
    /// A page of the choices that remain for a move.
    Choose(Step, Picking, u16),
    Read(u16),
}

/// How much of a move has been chosen. Nothing is spent until all of it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Picking {
    Nothing,
    Card(CardRef),
    Pair(Family),
    Triple(Family),
    TripleAt(Family, Seat),
}

/// A card of the catalogue, by a hash of its id, since the id itself may not fit in a control.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardKey(DeckId);

impl CardKey {
    pub fn of(face: &Printed) -> Self {
        // The hash ignores case and punctuation, which ids do not; their bytes as numbers keep them apart.
        Self(DeckId::of(&face.id.bytes().map(|byte| format!("{byte:02x}")).collect::<String>()))
    }
}

impl GameControl {
    pub fn catalogue(step: u64) -> Self {
        Self::Lobby(Step(step), LobbyControl::Catalogue(0, 0))
    }

    pub(super) fn choice(self, label: impl Into<String>) -> Choice {
        Choice::new(label, serde_json::to_string(&self).unwrap_or_default())
    }
}

impl FromStr for GameControl {
    type Err = serde_json::Error;

    fn from_str(value: &str) -> Result<Self, Self::Err> {
        serde_json::from_str(value)
    }
}

/// A menu of any length. One that is too long for Discord ends in a choice that turns the page.
pub(super) fn long_menu(
    placeholder: &str,
    mut choices: Vec<Choice>,
    page: u16,
    turn_to: impl Fn(u16) -> GameControl,
) -> Menu {
    if choices.len() > limits::CHOICES {
        let shown = Page::of(&choices, limits::CHOICES - 1, page);
        let more = turn_to(shown.next()).choice("More…").description(shown.caption());
        choices = shown.items.iter().cloned().chain([more]).collect();
    }
    Menu::new(placeholder, GameControl::Menu, choices)
}

/// One page of a list. Pages wrap around.
pub(super) struct Page<'a, T> {
    pub items: &'a [T],
    number: u16,
    count: u16,
}

impl<'a, T> Page<'a, T> {
    pub fn of(all: &'a [T], size: usize, number: u16) -> Self {
        let count = u16::try_from(all.len().div_ceil(size)).unwrap_or(u16::MAX).max(1);
        let number = number % count;
        Self { items: all.chunks(size).nth(number.into()).unwrap_or_default(), number, count }
    }

    pub fn is_alone(&self) -> bool {
        self.count == 1
    }

    pub fn next(&self) -> u16 {
        (self.number + 1) % self.count
    }

    pub fn previous(&self) -> u16 {
        self.number.checked_sub(1).unwrap_or(self.count - 1)
    }

    pub fn caption(&self) -> String {
        format!("Page {} of {}", self.number + 1, self.count)
    }
}
