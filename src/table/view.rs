//! What a table looks like. A view holds no card that its viewer may not see: one
//! that is face down is a back, and one that is covered is a count.

use std::sync::Arc;

use super::{
    CardView, Cell, Direction, EventView, Facing, LobbyView, PlaceKey, PlaceName, Player, SeenPile,
    SetupView, Sheet,
};
use super::{Lying, Seen};
use crate::deck::{Deck, DeckId, Position};
use crate::ids::{Person, Timestamp};
use crate::scene::Point;

/// One action in a table's history, as its viewer may see it.
#[derive(Clone, Debug)]
pub struct Record {
    pub step: u64,
    pub at: Timestamp,
    pub actor: Person,
    pub undone: bool,
    pub events: Vec<EventView>,
}

#[derive(Clone, Debug)]
pub struct PileView {
    pub key: PlaceKey,
    pub name: PlaceName,
    /// Whose own copy of a deck it belongs to.
    pub owner: Option<String>,
    pub size: usize,
    pub fanned: bool,
    pub cell: Option<Cell>,
    /// The top cards, bottom first: one if squared, a few dozen if fanned.
    pub lying: Vec<Lying>,
    /// The step at which it last changed.
    pub changed: u64,
    /// Where somebody put it.
    pub at: Option<Point>,
    /// Whose zone or own copy it is, as a place among the seats.
    pub seat: Option<usize>,
    /// Whether the viewer may take cards from it.
    pub may_take: bool,
}

#[derive(Clone, Debug)]
pub struct SeatView {
    pub key: PlaceKey,
    pub player: Player,
    pub cards: usize,
    pub face_up: Vec<CardView>,
    /// Every card of its hand, as the viewer sees it. Empty for another's hand that shows only backs.
    pub hand: Vec<Lying>,
    /// The step at which the hand last changed.
    pub mark: u64,
    pub points: Option<i64>,
    pub counters: Vec<(String, i64)>,
    pub has_chosen_to_pass: bool,
    pub has_played_face_down: bool,
    /// For a set-up's next deal.
    pub is_waiting: bool,
}

#[derive(Clone, Debug)]
pub struct TableView {
    pub step: u64,
    pub piles: Vec<PileView>,
    pub seats: Vec<SeatView>,
    /// The scores of counters, and of whoever has no seat.
    pub counters: Vec<(Player, i64)>,
    pub host: Option<Player>,
    /// The deck that the viewer's Draw buttons draw from.
    pub deck: Option<DeckId>,
    pub deck_name: String,
    /// Whether that deck has a card to give, by refilling if need be.
    pub can_draw: bool,
    /// That deck's discards, while the top one can be taken.
    pub discards: Option<SeenPile>,
    pub has_hands: bool,
    /// The deal that gave people their hands, or else the latest.
    pub dealt: Option<DealView>,
    pub latest_deal: Option<DealView>,
    /// Each with the step at which it was laid.
    pub spreads: Vec<(u64, PlaceName)>,
    /// The stack last played to, marked for taking its cards as a trick.
    pub playing: Option<SeenPile>,
    /// How many cards everyone is passing, and which way.
    pub pass: Option<(usize, Direction)>,
    /// A stack whose face-down plays wait to be turned over.
    pub waiting: Option<PlaceKey>,
    /// A stack whose plays were turned over, and those plays.
    pub judging: Option<(SeenPile, Vec<Entry>)>,
    /// Where the viewer's Play puts cards. It may not exist yet.
    pub play_to: PlaceName,
    pub turn: Option<TurnView>,
    pub dealer: Option<Player>,
    pub sheet: Sheet,
    pub lobby: Option<LobbyView>,
    pub setup: Option<SetupView>,
    pub habits: super::state::Habits,
}

#[derive(Clone, Debug)]
pub struct TurnView {
    pub player: Player,
    /// The step at which the turn began.
    pub since: u64,
    pub reversed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct DealView {
    pub step: u64,
    pub face: Facing,
    pub up_to: bool,
    /// None if the whole deck was dealt out.
    pub each: Option<usize>,
    /// Whether the viewer has had cards from it.
    pub served: bool,
}

/// One player's cards among those that were turned over together.
#[derive(Clone, Debug)]
pub struct Entry {
    /// None while the plays are anonymous.
    pub author: Option<String>,
    pub cards: Vec<CardView>,
}

/// A deck as it stands at one table.
#[derive(Clone, Debug)]
pub struct DeckView {
    /// The version in play, or the look-up deck that was named.
    pub deck: Arc<Deck>,
    pub left: usize,
    pub discarded: usize,
    /// In hands, stacks or other decks' piles.
    pub out: usize,
    /// For good, and not merely left out by a recipe.
    pub removed: usize,
    /// The latest face-up discards, newest first.
    pub discards: Vec<CardView>,
    pub freshness: Freshness,
    pub calls_for_shuffle: Option<CardView>,
    /// Whether people hold hands from it.
    pub has_hands: bool,
    /// The table's.
    pub step: u64,
}

/// How the deck in play compares with the library's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Current,
    NewerWaiting,
    Gone,
}

#[derive(Clone, Debug, Default)]
pub struct HandView {
    /// In the order in which they came.
    pub cards: Vec<CardView>,
    /// How many it holds, where its holder may not see them. Then `cards` is empty.
    pub unseen: usize,
    /// Chosen to be passed.
    pub passing: Vec<CardView>,
}

#[derive(Clone, Debug)]
pub struct SpreadView {
    pub step: u64,
    pub deck: String,
    pub layout: String,
    pub reader: String,
    pub private: bool,
    /// The positions that still have their card, each with its number in the layout.
    pub slots: Vec<(u8, Position, Seen)>,
}
