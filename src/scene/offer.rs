//! What a viewer may do, and what comes back when they do it.

use std::hash::{Hash, Hasher};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::Markup;
use crate::deck::DeckId;

/// A button, or a line of a menu. Only what can work is offered.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Offer {
    /// No two offers in one list share a label, unless they do the same.
    pub label: String,
    /// Shown under the label where there is room.
    pub detail: String,
    pub tone: Tone,
    pub shown: Shown,
    pub deed: Deed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tone {
    #[default]
    Plain,
    Primary,
    Success,
    Danger,
    /// It cannot work now, and keeps its place so that the others do not move under a finger.
    Disabled,
    /// The choice that is in force.
    Chosen,
}

/// Where one of a scene's own offers stands. The board is everyone's, so it draws the scene of no viewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shown {
    /// On the board, in this row, from 0 to 4.
    Board(u8),
    #[default]
    Hand,
    /// Under the hand, in a menu of what is seldom needed.
    More,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Deed {
    Send(Command),
    /// Sends the command with cards that the viewer has selected: from their hand, or from the pile that offers it.
    Pick(Pick),
    /// Opens further offers. Nothing is spent until one of them is sent.
    Choose(Vec<Offer>),
    /// The same, where the choices are worth a menu that is always in view.
    Menu(Vec<Offer>),
    /// Sends the command with typed answers, one for each of at most five questions.
    Ask(Vec<Question>, Command),
    /// Shows a page of text under the offer's label, such as the rules.
    Read(Markup),
    Open(Screen),
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Pick {
    pub least: usize,
    pub most: usize,
    pub command: Command,
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Question {
    pub label: String,
    pub hint: String,
    /// What the field starts with.
    pub value: String,
    pub multiline: bool,
    pub required: bool,
}

/// What Discord or the browser shows in its own way, or leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Hand,
    /// The live table in the browser.
    LiveTable,
    /// Everything that can be played here.
    Games,
    /// All that the board may have had no room for.
    Details,
    MoveCards,
    Bets,
    /// A card drawn in public, as `/draw` shows it.
    Draw(DeckId),
    /// The spread that was laid at this step.
    Spread(u64),
    /// The cards that the lobby of this step will play with.
    Catalogue(u64),
}

/// What an offer does, in the terms of the table or game that made it. It comes back from outside, so it carries
/// no privilege, and it is checked like anything typed. A button's id holds it, which leaves it 70 characters of
/// JSON, or 40 for a [`Pick`]; once released, its form is never changed.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Command(Box<RawValue>);

/// An offer that was taken up.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Press {
    pub command: Command,
    /// The positions that were selected, in the order in which they were.
    #[serde(default)]
    pub cards: Vec<u16>,
    /// The mark of the hand or the pile when they were.
    #[serde(default)]
    pub mark: u64,
    #[serde(default)]
    pub answers: Vec<String>,
}

impl Command {
    pub fn of(command: &impl Serialize) -> Self {
        Self(to_raw_value(command).unwrap_or_default())
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.0.get()).ok()
    }
}

impl<'de> Deserialize<'de> for Command {
    /// By way of a value, since raw JSON cannot be read from inside a tagged enum.
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Value::deserialize(from).map(|value| Self::of(&value))
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

impl Hash for Command {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.get().hash(state);
    }
}

impl From<Command> for Press {
    fn from(command: Command) -> Self {
        Self { command, cards: Vec::new(), mark: 0, answers: Vec::new() }
    }
}

impl Offer {
    pub fn new(label: impl Into<String>, deed: Deed) -> Self {
        Self { label: label.into(), detail: String::new(), tone: Tone::Plain, shown: Shown::Hand, deed }
    }

    pub fn send(label: impl Into<String>, command: &impl Serialize) -> Self {
        Self::new(label, Deed::Send(Command::of(command)))
    }

    /// Whether it waits for cards to be selected.
    pub fn takes_cards(&self) -> bool {
        match &self.deed {
            Deed::Pick(_) => true,
            Deed::Choose(offers) | Deed::Menu(offers) => offers.iter().any(Self::takes_cards),
            _ => false,
        }
    }

    #[must_use]
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    #[must_use]
    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    #[must_use]
    pub fn shown(self, shown: Shown) -> Self {
        Self { shown, ..self }
    }
}
