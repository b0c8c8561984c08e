//! A checked set-up's buttons, and the moves that they and its start are made of.

use crate::serial::is_default;
use std::fmt;

use serde::{Deserialize, Serialize};

/// From `least` to `most`, inclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub least: u8,
    pub most: u8,
}

impl Span {
    pub fn contains(self, number: usize) -> bool {
        (self.least.into()..=self.most.into()).contains(&number)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most {
            write!(out, "{}", self.least)
        } else {
            write!(out, "{}–{}", self.least, self.most)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    /// How many cards must be selected, and where.
    #[serde(default, skip_serializing_if = "is_default")]
    pub select: Option<(Span, Site)>,
    /// A tap on the card, or on the player to be chosen, presses it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tap: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub choose: Option<Choose>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Audience,
    /// It cannot be taken back, so it stands apart and asks first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ask: bool,
    pub steps: Vec<Instruction>,
}

impl Button {
    pub fn ends_round(&self) -> bool {
        self.steps.iter().any(|step| step.op == Op::Round)
    }

    pub fn ends_turn(&self) -> bool {
        self.steps.iter().any(|step| step.op == Op::Turn(Passing::Next))
    }

    /// It only turns its cards or counts on them, so it can take several of a stack at once.
    pub fn only_adjusts(&self) -> bool {
        self.steps.iter().all(|step| matches!(step.op, Op::Rotate | Op::Add(Tally::Selected, _)))
    }

    pub fn only_counts(&self) -> bool {
        self.steps.iter().all(|step| matches!(step.op, Op::Add(Tally::Points | Tally::Counter(_), _)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choose {
    Player,
    /// One of the stacks that this plan stands for.
    Stack(u8),
}

/// Who is offered a button. Only the host's are refused to others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    #[default]
    Everyone,
    /// Whoever has the turn.
    Turn,
    /// Whoever has not.
    Others,
    Dealer,
    Host,
}

/// One move of a button, or of the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Instruction {
    pub op: Op,
    #[serde(default, skip_serializing_if = "is_default")]
    pub whom: Whom,
    /// It is made only with so many players.
    #[serde(default, skip_serializing_if = "is_default")]
    pub players: Option<Span>,
}

/// For whom a move is made: whose hand, stacks and counters it means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whom {
    #[default]
    Me,
    Everyone,
    Others,
    Chosen,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Op {
    Move(Transfer),
    Shuffle(Site),
    /// Turns cards face up for everyone.
    Reveal(Site),
    /// Shows cards to the chosen player, or the chosen player's to whoever pressed.
    Show(Site),
    /// Turns a stack's face-down plays over anonymously.
    Judge(Site),
    /// Names who played the selected card, gives them a point, and discards all the plays.
    Award,
    /// Turns the selected cards sideways, or back.
    Rotate,
    Straighten(Site),
    Add(Tally, i32),
    Set(Tally, i32),
    Turn(Passing),
    /// Gathers every card, passes the deal on, and starts again. Points stay.
    Round,
}

impl Op {
    /// The places whose cards it goes through.
    pub fn sites(&self) -> Vec<Site> {
        match self {
            Self::Move(it) => [it.from, it.to].into_iter().chain(it.refill).collect(),
            Self::Shuffle(site)
            | Self::Reveal(site)
            | Self::Show(site)
            | Self::Judge(site)
            | Self::Straighten(site) => vec![*site],
            Self::Award | Self::Rotate | Self::Add(..) | Self::Set(..) | Self::Turn(_) | Self::Round => {
                Vec::new()
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transfer {
    pub amount: Amount,
    pub from: Site,
    pub to: Site,
    #[serde(default, skip_serializing_if = "is_default")]
    pub face_up: Option<bool>,
    /// Only copies of this card.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<String>,
    /// The amount is what `to` should hold afterwards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub up_to: bool,
    /// What is shuffled in beneath `from` when that runs short.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refill: Option<Site>,
    /// Not while a card that this player played lies in `to`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Amount {
    Exactly(u16),
    All,
    /// As many as there are players.
    Players,
}

/// A place, as a set-up names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Site {
    Hand,
    /// The draw pile of a shared deck, or else the player's own or the first.
    Deck(Option<u8>),
    /// The same for discards. Without a deck, cards that are sent here each go to their own.
    Discards(Option<u8>),
    Stack(u8),
    /// The cards that were selected for the button.
    Selected,
    /// The stack that was chosen for the button, or the chosen player's hand.
    Chosen,
}

/// Something that is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tally {
    Points,
    Counter(u8),
    /// The counters on the selected cards.
    Selected,
}

/// Who gets the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Passing {
    /// The player after the one who pressed.
    Next,
    Me,
    Chosen,
    /// Nobody: the order turns round.
    Reverse,
}
