//! A checked set-up. Stacks, counters and decks are referred to by their place in its lists.

use serde::{Deserialize, Serialize};

use super::button::{Button, Instruction, Op, Site, Span};
use crate::deck::lenient::text;
use crate::serial::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub name: String,
    pub description: String,
    pub players: Span,
    /// The decks that everyone shares.
    pub decks: Vec<String>,
    /// If there are any, each player brings a deck, and gets one of these unless they choose another.
    pub own_decks: Vec<String>,
    /// Who sees hands, if not their owners alone.
    pub hands: Option<SeenBy>,
    /// Somebody runs the game and is not dealt in.
    pub host: bool,
    pub turns: TurnOrder,
    pub score_sheet: bool,
    pub rules: Vec<String>,
    /// Decks and stacks that only work behind the scenes, and are not drawn.
    pub hide: Vec<Site>,
    pub stacks: Vec<StackPlan>,
    pub counters: Vec<CounterPlan>,
    /// What begins each round.
    pub start: Vec<Instruction>,
    pub buttons: Vec<Button>,
}

/// Who sees the face-down cards of a hand or a stack. A card that is face up and uncovered is for everyone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeenBy {
    /// Nothing is special about it: its cards show as they lie, and in a hand they lie face up.
    #[default]
    Everyone,
    Owner,
    Nobody,
    /// Everyone seated but its owner.
    Others,
    /// The host, and its owner if it has one.
    Host,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TurnOrder {
    /// In the order in which people joined.
    #[default]
    Left,
    Right,
    None,
}

/// A `[[setup.stacks]]` block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StackPlan {
    #[serde(deserialize_with = "text")]
    pub name: String,
    /// Each player has one.
    #[serde(skip_serializing_if = "is_default")]
    pub each: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub seen_by: SeenBy,
    /// Only its top card shows.
    #[serde(skip_serializing_if = "is_default")]
    pub squared: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub sorted: bool,
    /// It stands for many stacks, which appear as cards are sent to it.
    #[serde(skip_serializing_if = "is_default")]
    pub split: Option<Split>,
    /// Its cards are repeated beside every hand.
    #[serde(skip_serializing_if = "is_default")]
    pub beside_hand: bool,
}

/// What has a stack to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    Name,
    Suit,
    /// The cards of one move.
    Play,
}

/// A `[[setup.counters]]` block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CounterPlan {
    #[serde(deserialize_with = "text")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub each: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub start: i32,
    /// With this, buttons keep it between 0 and here.
    #[serde(skip_serializing_if = "is_default")]
    pub most: Option<i32>,
}

impl Setup {
    pub fn stack(&self, index: u8) -> Option<&StackPlan> {
        self.stacks.get(usize::from(index))
    }

    pub fn counter(&self, index: u8) -> Option<&CounterPlan> {
        self.counters.get(usize::from(index))
    }

    /// Whether a site is another place for each player.
    pub fn is_personal(&self, site: Site) -> bool {
        match site {
            Site::Hand => true,
            Site::Deck(None) | Site::Discards(None) => !self.own_decks.is_empty(),
            Site::Stack(index) => self.stack(index).is_some_and(|plan| plan.each),
            _ => false,
        }
    }

    pub fn deals_hands(&self) -> bool {
        self.start.iter().any(|step| matches!(&step.op, Op::Move(it) if it.to == Site::Hand))
    }

    /// Whether any button makes such a move.
    pub fn has_button_for(&self, is_wanted: impl Fn(&Op) -> bool) -> bool {
        self.buttons.iter().flat_map(|button| &button.steps).any(|step| is_wanted(&step.op))
    }
}
