//! The kinds of thing that happen at a table. History stores them by name, so a released one never changes.

use serde::{Deserialize, Serialize};

use super::{Cell, Depth, Direction, Facing, Gather, Player, SeenBy};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum What {
    Drew,
    DrewFromBottom,
    /// Searched a draw pile, and found.
    Found,
    /// Searched a draw pile, and took nothing: the card was not there, or `hitch` kept it from being moved.
    Searched {
        card: String,
        hitch: Option<String>,
    },
    /// Chose a look-up deck's entry, which spends no card.
    Chose,
    /// Drawn cards went somewhere other than the discards, as their deck says.
    Settled,
    /// `also` are the look-up decks that share the cards.
    Shuffled {
        what: Gather,
        also: Vec<String>,
    },
    /// The cards beneath the top one of the stack last played to went back into their draw pile.
    ShuffledPlayed,
    /// The discards were shuffled back because the pile ran out.
    Refilled,
    /// The event's card called for a shuffle.
    CalledForShuffle,
    /// An edited deck took over.
    Renewed,
    /// A deck that is gone from the library left the table.
    Retired,
    Returned(Depth),
    /// The text is empty for whoever may not read it.
    Noted {
        text: String,
        about: Option<u64>,
        /// It was said in passing, and is no step that could be undone.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_chat: bool,
    },
    /// `player` made the action that was undone.
    Undid {
        step: u64,
    },
    /// Cards that an undo took back, which people have seen all the same.
    TakenBack,
    Dealt(Facing),
    /// The last round's face-up cards, or an earlier spread, went to the discards.
    Cleared,
    Played(Facing),
    Discarded,
    Gave,
    Took,
    Showed,
    Moved(Depth),
    Peeked,
    Flipped,
    ShuffledStack,
    Sorted,
    Fanned(bool),
    Positioned(Option<Cell>),
    Renamed,
    RemovedStack,
    TookTrick,
    ChoseToPass(Direction),
    Passed,
    CalledOffPass,
    /// One event for each play; `player` is its author, unless that is kept secret.
    TurnedOver {
        entry: usize,
    },
    PickedWinner,
    Joined,
    Left,
    Folded,
    /// `player` is the new host, if there is one.
    Hosted,
    Reset,
    Scored {
        change: i64,
        total: i64,
    },
    SetScore(i64),
    /// `player` received them.
    Paid {
        payer: Player,
        points: i64,
        total: i64,
    },
    LaidSpread {
        layout: String,
    },
    Turned {
        position: String,
    },
    /// A pile was put at a spot on the felt.
    Slid,
    MadeZone(SeenBy),
    SetHands(SeenBy),
    TurnedSideways(bool),
    TurnedFace(Facing),
    /// `total` is how many the last of the cards has now.
    Countered {
        change: i8,
        total: u8,
    },
    /// `player` alone was shown them.
    ShowedTo,
    /// Those who are privy to it can now see all the cards of a place.
    CameIntoSight,
    /// Cards were picked blind and by chance.
    MovedAtRandom,
    /// A draw pile had fewer than `count` cards of one sort.
    TooFewOf(String),
    /// `player` has the turn now.
    GaveTurn,
    ReversedTurns,
    /// `player` is the dealer now.
    GaveDeal,
    StoppedTurns,
    /// A pip is negative if its die was taken away.
    Rolled {
        dice: String,
        pips: Vec<i32>,
        total: i32,
    },
    /// A member's own deck came to the table.
    Brought,
    OpenedLobby(String),
    /// With the deck that they chose, if they did.
    JoinedLobby(Option<String>),
    LeftLobby,
    ClosedLobby(String),
    /// The table was cleared for this set-up.
    Started(String),
    NextRound,
    /// Each player's points follow, in events of their own.
    ScoredRound(usize),
    /// The event's player finished first, with this score, and the scores were cleared.
    Won(i64),
    PutAway,
    /// One of `player`'s own counters changed.
    Tallied {
        counter: String,
        change: i64,
        total: i64,
    },
}
