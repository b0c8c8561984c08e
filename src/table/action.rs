//! Everything that can be done at a table. A command and the button that does the same build the same action.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Count, PlaceKey, Player, Refusal, limits};
use crate::deck::{self, DeckId};
use crate::ids::Person;

#[derive(Clone, Debug)]
pub enum Action {
    Draw(Draw),
    /// `seen` is the step at which a button offered it.
    Shuffle {
        deck: DeckRef,
        what: Gather,
        seen: Option<u64>,
    },
    /// Shuffles all but the top card of the stack last played to back into a deck.
    ShufflePlayed {
        deck: DeckId,
        seen: u64,
    },
    /// Puts a card that is on show or in the actor's hand back into its draw pile.
    Return {
        card: String,
        depth: Depth,
    },
    /// `about` is the step that the note belongs to. A private note is for the actor's own journal.
    Note {
        text: String,
        about: Option<u64>,
        private: bool,
    },
    Deal(Deal),
    /// Repeats the deal made at this step: after gathering everything, or for a face-up one, discarding it.
    DealAgain(u64),
    /// Brings hands back up to the size of the latest deal.
    Refill,
    FromHand {
        cards: Picked,
        act: HandAct,
    },
    /// A random card from another's hand.
    Take(Player),
    TakeDiscard(Reach),
    Move(Move),
    Peek {
        from: PlaceRef,
        count: Count,
    },
    Stack {
        stack: PlaceRef,
        change: StackChange,
    },
    TakeTrick(Reach),
    CallOffPass,
    /// Turns over the cards that were played face down.
    TurnOver {
        stack: PlaceKey,
        anonymously: bool,
    },
    PickWinner {
        stack: Reach,
        entry: usize,
    },
    Join,
    /// The actor leaves, or has somebody else leave.
    Leave(Option<Player>),
    /// Gives up the hand as it was when it last changed, at this step.
    Fold(u64),
    SetHost(Option<Person>),
    /// `seen` is the step at which the actor was asked whether they are sure.
    Reset {
        seen: u64,
    },
    AddPoints {
        to: Player,
        points: i64,
    },
    SetPoints {
        of: Player,
        points: i64,
    },
    /// Without a number, all that `from` has.
    MovePoints {
        from: Player,
        to: Player,
        points: Option<i64>,
    },
    Spread {
        deck: DeckRef,
        layout: String,
        face: Option<Face>,
        private: bool,
    },
    /// Turns over one position, or all, of the spread laid at this step.
    TurnInSpread {
        spread: u64,
        position: Option<u8>,
    },
}

#[derive(Clone, Debug)]
pub struct Draw {
    pub deck: DeckRef,
    pub count: Count,
    pub to: DrawTo,
    pub side: Side,
    /// Searches the pile for this card, or chooses this entry of a look-up deck.
    pub card: Option<String>,
    pub note: Option<String>,
}

impl Draw {
    pub fn one(deck: DeckId, to: DrawTo) -> Self {
        Self { deck: DeckRef::Id(deck), count: Count::ONE, to, side: Side::Top, card: None, note: None }
    }
}

#[derive(Clone, Debug)]
pub enum DrawTo {
    /// Shown, then discarded or whatever else the deck says.
    Show,
    /// To the hand once hands are dealt from the deck, and shown before that.
    HandIfDealt,
    Place(PlaceRef),
}

#[derive(Clone, Debug)]
pub struct Deal {
    pub deck: DeckRef,
    pub count: Count,
    /// Everyone seated, if empty.
    pub players: Vec<Player>,
    pub face: Face,
    pub up_to: bool,
}

#[derive(Clone, Debug)]
pub struct Move {
    /// Each gives `count` cards.
    pub from: Vec<PlaceRef>,
    pub to: PlaceRef,
    pub count: Count,
    pub card: Option<String>,
    /// Cards keep the side that they show, unless this says otherwise.
    pub face: Option<Face>,
    pub depth: Depth,
    /// The latest change to any of `from` that the actor knew of when they chose.
    pub seen: Option<u64>,
}

#[derive(Clone, Debug)]
pub enum Picked {
    Named(String),
    /// Positions in the hand as it was when it last changed, at step `seen`.
    At {
        positions: Vec<u8>,
        seen: u64,
    },
}

#[derive(Clone, Debug)]
pub enum HandAct {
    Play { to: PlaceRef, face: Face },
    Discard(Face),
    Give(PlaceRef),
    Return(Depth),
    Show,
    Pass(Direction),
}

#[derive(Clone, Debug)]
pub enum StackChange {
    Flip,
    Shuffle,
    Sort,
    /// Without a value, fans a squared stack and squares a fanned one.
    Fan(Option<bool>),
    Place(Option<Cell>),
    Rename(String),
    Remove,
}

#[derive(Clone, Debug)]
pub enum DeckRef {
    Typed(String),
    Id(DeckId),
}

#[derive(Clone, Debug)]
pub enum PlaceRef {
    Typed(String),
    Key(PlaceKey),
    /// The actor's own.
    Hand,
    HandOf(Player),
    /// The stack last played to.
    Playing,
    /// A new stack, named after the actor.
    NewStack,
}

/// A pile that somebody reaches for, and the mark that it bore when they saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reach(pub PlaceKey, pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Face {
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Top,
    Bottom,
}

/// Where in a pile cards go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Depth {
    Top,
    Bottom,
    /// Each at a random depth. The other cards keep their order.
    Shuffled,
    /// Beneath this many cards.
    Under(usize),
}

/// What a shuffle takes in. Each takes in all that the one before it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gather {
    Remaining,
    Discards,
    Everything,
    /// Even the cards that were removed for good.
    Fresh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Left,
    Right,
    Across,
}

impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Across => "across",
        })
    }
}

/// A cell of the table's grid, counted from 0 and written like `B3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub column: u8,
    pub row: u8,
}

impl FromStr for Cell {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let cell = deck::parse_cell(typed.trim(), limits::GRID).map(|(column, row)| Self { column, row });
        cell.ok_or_else(|| Refusal::Cell(super::refusal::quote(typed)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&deck::cell_name((self.column, self.row)))
    }
}
