//! What a button or a browser may ask of the table.
//!
//! An intent comes from outside, so it names no user and carries no privilege: places go by their keys, cards by
//! their positions, and the rules check the rest. Buttons keep theirs for ever, so a released variant never changes.

use serde::{Deserialize, Serialize};

use crate::deck::DeckId;
use crate::scene::Point;
use crate::table::{Depth, Direction, Facing, Gather, PlaceKey, Reach};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Intent {
    /// To the hand.
    Draw(DeckId),
    TurnUp(DeckId),
    /// Puts the discards, or the cards under the last one played, back into a deck that ran out at this step.
    Reshuffle(DeckId, u64),
    ShufflePlayed(DeckId, u64),
    TakeTrick(Reach),
    TakeDiscard(Reach),
    TurnOver(PlaceKey),
    TurnOverAnonymously(PlaceKey),
    PickWinner(Reach, usize),
    CallOffPass,
    /// Each number is the step of what the asker saw: the deal, their hand, the turn, the last action.
    DealAgain(u64),
    DealIn(u64),
    Fold(u64),
    EndTurn(u64),
    Undo(u64),
    Refill,
    Join,
    Leave,
    GiveTurn(PlaceKey),
    GiveDeal(PlaceKey),
    Reverse,
    StopTurns,
    /// To the pot. Without an amount, it comes with a form's answer.
    Bet(Option<i64>),
    TakePot,
    Note(String),
    /// In the lobby that was opened at this step.
    Lobby(u64, InLobby),

    // These come with a form's answers.
    Roll,
    SetScore,
    /// The round's number, and a hash of who was seated.
    ScoreRound(usize, u16),

    // These come with a selection from the hand.
    Play(Facing),
    PlayTo(PlaceKey, Facing),
    PlayToNew(Facing),
    Discard(Facing),
    Give(PlaceKey),
    ShowTo(PlaceKey),
    Return(Depth),
    Reveal,
    Pass(Direction),
    /// One of the set-up's buttons, which may take no cards.
    #[serde(rename = "b")]
    Button(crate::table::Press),
    /// One of those, for the card at this position while the hand bore this mark.
    Card(u16, u64, Box<Intent>),

    Pile(PlaceKey, OnPile),
    /// Comes with a selection from that pile.
    Cards(PlaceKey, OnCards),
    /// Without `face`, cards land as they would be expected to.
    Move {
        from: Vec<Grip>,
        to: Landing,
        #[serde(default)]
        face: Option<Facing>,
    },
    Place {
        piles: Vec<Placing>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InLobby {
    Join,
    Leave,
    /// Joins with this one of the decks that the set-up suggests, or with one that is typed.
    Suggested(u8),
    Bring,
    Start,
    /// Clears a table that is in use.
    StartAnyway,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OnPile {
    Draw,
    ToHand,
    Gather(Gather),
    Deal,
    Peek,
    Flip,
    Shuffle,
    Sort,
    Fan(bool),
    Rename,
    Remove,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OnCards {
    Sideways(bool),
    Over,
    Count(i8),
}

/// Cards of one place, by their positions while it bore this mark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grip {
    pub(super) pile: PlaceKey,
    pub(super) mark: u64,
    pub(super) cards: Gripped,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Gripped {
    Top(u16),
    At(Vec<u16>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Landing {
    Pile(PlaceKey),
    Felt(Point),
    /// The asker's own, even if they have no seat yet.
    Hand,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    pub(super) pile: PlaceKey,
    pub(super) at: Point,
}
