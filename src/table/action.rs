//! Everything that can be done at a table. A command and the button that does the same build the same action.

use std::sync::Arc;

use super::press::ButtonPress;
use super::{
    Cell, Count, Depth, Dice, Direction, Facing, Gather, PileEnd, PlaceKey, Player, SeenBy, SeenPile,
};
use crate::deck::{Deck, DeckId};
use crate::ids::Person;
use crate::scene::Point;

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
    /// Puts a deck of the actor's own library on the table, or enters a lobby with it.
    Bring(Arc<Deck>),
    Deal(Deal),
    /// Repeats the deal made at this step: after gathering everything, or for a face-up one, discarding it.
    DealAgain(u64),
    /// Gives somebody who was left out of the deal made at this step as many cards as the others got.
    DealIn(u64),
    /// Brings hands back up to the size of the latest deal.
    Refill,
    FromHand {
        cards: Picked,
        act: HandAct,
    },
    /// A random card from another's hand.
    Take(Player),
    TakeDiscard(SeenPile),
    Move(Move),
    Peek {
        from: PlaceRef,
        count: Count,
    },
    Stack {
        stack: PlaceRef,
        change: StackChange,
    },
    /// Cards that were dragged: the set-up's button that starts with that very move, or else just the move.
    Drop(Move),
    /// Puts piles at spots on the felt.
    Place(Vec<(PlaceRef, Point)>),
    /// Starts an empty stack of the actor's own.
    NewZone {
        name: String,
        seen_by: SeenBy,
    },
    /// Says who sees hands from now on.
    SetHands(SeenBy),
    /// Changes cards where they lie.
    Adjust {
        cards: Grab,
        change: CardChange,
    },
    /// Shows cards to one player. Those that the actor cannot see stay unseen by them.
    Show {
        cards: Grab,
        to: Player,
    },
    /// Opens the lobby of the set-up that was typed.
    OpenLobby(String),
    /// Another action, provided that a pile is still as the actor saw it.
    IfUnchanged(SeenPile, Box<Self>),
    /// `opened` is the step of the lobby that the actor means.
    Lobby {
        opened: Option<u64>,
        act: LobbyAct,
    },
    /// One of the set-up's buttons, with the cards that were selected for it: of the hand, or of the pile that it names.
    Press {
        press: ButtonPress,
        cards: Option<Picked>,
    },
    Turn(TurnChange),
    Roll(Dice),
    TakeTrick(SeenPile),
    CallOffPass,
    /// Turns over the cards that were played face down.
    TurnOver {
        stack: PlaceKey,
        anonymously: bool,
    },
    PickWinner {
        stack: SeenPile,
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
    /// Adds a line to the score sheet. `round` is the number that the actor took it to have.
    /// Ends a match by its scores as they stood at this step, and clears them.
    Finish {
        lowest_wins: bool,
        seen: u64,
    },
    /// Gathers all of a deck's cards, as they lay at this step, and takes it off the table.
    PutAway {
        deck: DeckRef,
        seen: u64,
    },
    ScoreRound {
        round: Option<usize>,
        points: Vec<(Player, i64)>,
    },
    Spread {
        deck: DeckRef,
        sieve: Sieve,
        layout: String,
        face: Option<Facing>,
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
    pub side: PileEnd,
    /// Searches the pile for this card, or chooses this entry of a look-up deck.
    pub card: Option<String>,
    pub note: Option<String>,
    pub sieve: Sieve,
}

/// Leaves something of a deck out of one draw or spread.
#[derive(Clone, Debug, Default)]
pub struct Sieve {
    /// Only cards with this tag, kind or suit, or whose subtitle starts with it.
    pub only: Option<String>,
    /// Overrules the deck on whether cards may come up reversed.
    pub reversals: Option<bool>,
}

impl Draw {
    pub fn one(deck: DeckId, to: DrawTo) -> Self {
        let (deck, sieve) = (DeckRef::Id(deck), Sieve::default());
        Self { deck, count: Count::ONE, to, side: PileEnd::Top, card: None, note: None, sieve }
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
    /// A stack or a deck's discards will do too.
    pub deck: DeckRef,
    pub count: Count,
    /// Everyone seated, if empty.
    pub players: Vec<Player>,
    pub face: Facing,
    pub up_to: bool,
    /// A face-up deal is listed from the lowest card up.
    pub lowest_first: bool,
}

#[derive(Clone, Debug)]
pub struct Move {
    /// Each from a different place.
    pub from: Vec<Grab>,
    pub to: PlaceRef,
    /// Cards keep the side that they show, unless this says otherwise.
    pub face: Option<Facing>,
    pub depth: Depth,
}

/// Some cards of one place.
#[derive(Clone, Debug)]
pub struct Grab {
    pub from: PlaceRef,
    pub cards: Which,
    /// The step at which the place had last changed when the actor chose.
    pub seen: Option<u64>,
}

impl Grab {
    pub fn new(from: PlaceRef, cards: Which) -> Self {
        Self { from, cards, seen: None }
    }
}

#[derive(Clone, Debug)]
pub enum Which {
    Top(Count),
    /// Counted from the bottom. The last one lands on top.
    At(Vec<u16>),
    /// Copies of a card that the actor can see, or searches a draw pile for.
    Named(String, Count),
    Random(Count),
}

#[derive(Clone, Copy, Debug)]
pub enum CardChange {
    Sideways(bool),
    /// Without a value, each is turned over.
    Facing(Option<Facing>),
    /// Puts counters on each, or takes some off.
    Counters(i8),
}

#[derive(Clone, Debug)]
pub enum TurnChange {
    /// Passes the turn on. `seen` is the step at which the turn that the actor means began.
    End {
        seen: Option<u64>,
    },
    To(Player),
    Reverse,
    /// Without a player, the deal passes on.
    Dealer(Option<Player>),
    /// Nobody has the turn or the deal any more.
    Stop,
}

#[derive(Clone, Debug)]
pub enum Picked {
    Named(String),
    Random,
    /// Positions in the hand as it was when it last changed, at step `seen`.
    At {
        positions: Vec<u8>,
        seen: u64,
    },
}

#[derive(Clone, Debug)]
pub enum HandAct {
    Play { to: PlaceRef, face: Facing },
    Discard(Facing),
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
    /// The deck whose draw pile or discards this is.
    Pile(PlaceKey),
}

#[derive(Clone, Debug)]
pub enum PlaceRef {
    Typed(String),
    Key(PlaceKey),
    /// The actor's own.
    Hand,
    HandOf(Player),
    /// The stack that the actor plays to.
    Playing,
    /// A new stack, named after the actor.
    NewStack,
    NewStackAt(Point),
}

#[derive(Clone, Debug)]
pub enum LobbyAct {
    Join,
    Leave,
    /// Joins with a deck of one's choice.
    Bring(DeckRef),
    /// `sure` once the actor has agreed to clear a table that is in use.
    Start {
        sure: bool,
    },
    Close,
}
