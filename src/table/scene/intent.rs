//! What a button or a browser may ask of the table.
//!
//! An intent comes from outside, so it names no user and carries no privilege: places go by their keys, cards by
//! their positions, and the rules check the rest.

use serde::{Deserialize, Serialize};

use crate::deck::DeckId;
use crate::scene::{OfferKey, Point};
use crate::table::{Depth, Direction, Facing, Gather, PlaceKey, SeenPile};

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Intent {
    Draw(DeckId, DrawnTo),
    /// Puts cards back into a deck. The step is the table's when that was offered.
    Shuffle(DeckId, Gather, u64),
    /// The same for the cards under the last one played.
    ShufflePlayed(DeckId, u64),
    ShuffleStack(PlaceKey),
    TakeTrick(SeenPile),
    TakeDiscard(SeenPile),
    TurnOver(PlaceKey),
    TurnOverAnonymously(PlaceKey),
    PickWinner(SeenPile, usize),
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
    /// Opens the lobby of a set-up, which is known by the hash of its name as a deck is.
    OpenLobby(DeckId),
    /// In the lobby that was opened at this step.
    Lobby(u64, InLobby),

    /// Ends the match as it stood at this step. The lowest score wins, or else the highest.
    Finish(u64, bool),
    /// Puts a deck on the table, and turns no card up.
    Lay(DeckId),

    // These come with a form's answers.
    /// To everyone who has a seat, or has the table open.
    Deal(DeckId),
    Roll,
    /// Changes the score of a player or a counter, who is known by [`scorer_key`](super::request::scorer_key).
    Score(OfferKey),
    NewCounter,
    /// Changes the asker's own counter in a set-up, by its place among theirs.
    OwnCounter(u8),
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
    Button(crate::table::ButtonPress),
    /// The same for one that leaves its card where it lies, so that a list of the cards can stay open.
    #[serde(rename = "a")]
    Adjusting(crate::table::ButtonPress),
    /// Comes with the pile's mark, or for a shuffle of its whole deck with the table's.
    Pile(PlaceKey, OnPile),
    /// Comes with a selection from that pile, and its mark.
    Cards(PlaceKey, OnCards),
    /// Without `face`, cards land as they would be expected to.
    Move {
        from: Vec<PileSelection>,
        to: Landing,
        #[serde(default)]
        face: Option<Facing>,
    },
    Place {
        piles: Vec<Placing>,
    },
}

/// Where a card that is drawn by a button goes.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DrawnTo {
    /// It is shown and discarded, unless people hold hands from the deck: then it goes to the hand.
    Usual,
    Show,
    Hand,
    /// Face up on the stack last played to.
    Stack,
}

impl Intent {
    /// The key of the offer that sends it, which leaves out what the table looked like then.
    pub fn key(&self) -> OfferKey {
        let unmarked = |SeenPile(pile, _)| SeenPile(pile, 0);
        OfferKey::of(&match *self {
            Self::Shuffle(deck, what, _) => Self::Shuffle(deck, what, 0),
            Self::ShufflePlayed(deck, _) => Self::ShufflePlayed(deck, 0),
            Self::TakeTrick(stack) => Self::TakeTrick(unmarked(stack)),
            Self::TakeDiscard(discards) => Self::TakeDiscard(unmarked(discards)),
            Self::PickWinner(stack, entry) => Self::PickWinner(unmarked(stack), entry),
            Self::DealAgain(_) => Self::DealAgain(0),
            Self::DealIn(_) => Self::DealIn(0),
            Self::Fold(_) => Self::Fold(0),
            Self::EndTurn(_) => Self::EndTurn(0),
            Self::Undo(_) => Self::Undo(0),
            Self::Finish(_, lowest_wins) => Self::Finish(0, lowest_wins),
            Self::ScoreRound(..) => Self::ScoreRound(0, 0),
            Self::Lobby(_, what) => Self::Lobby(0, what),
            Self::Button(press) => Self::Button(crate::table::ButtonPress { mark: 0, ..press }),
            Self::Adjusting(press) => Self::Adjusting(crate::table::ButtonPress { mark: 0, ..press }),
            _ => return OfferKey::of(self),
        })
    }

    /// Whether somebody who asks for it twice in a row wants it done twice.
    pub fn repeats(&self) -> bool {
        matches!(
            self,
            Self::Draw(..) | Self::Bet(Some(_)) | Self::Cards(_, OnCards::Draw | OnCards::DrawToHand)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OnPile {
    PutAway,
    Gather(Gather),
    Deal,
    Peek,
    Shuffle,
    Sort,
    Fan(bool),
    Rename,
    Remove,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OnCards {
    /// From a draw pile, where one card is as good as another, so only their number counts.
    Draw,
    DrawToHand,
    ToHand,
    Sideways(bool),
    /// Turns them over. If they are all of a stack, it is turned over as one.
    Flip,
    Count(i8),
}

/// Cards of one place, by their positions while it bore this mark.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PileSelection {
    #[cfg_attr(test, ts(as = "crate::scene::PileId"))]
    pub(super) pile: PlaceKey,
    pub(super) mark: u64,
    pub(super) cards: Selected,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Selected {
    Top(u16),
    At(Vec<u16>),
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Landing {
    Pile(#[cfg_attr(test, ts(as = "crate::scene::PileId"))] PlaceKey),
    Felt(Point),
    /// The asker's own, even if they have no seat yet.
    Hand,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Placing {
    #[cfg_attr(test, ts(as = "crate::scene::PileId"))]
    pub(super) pile: PlaceKey,
    pub(super) at: Point,
}
