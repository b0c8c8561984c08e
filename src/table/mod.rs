//! The rules of moving cards. Pure: no async, clock, I/O or Discord.
//!
//! [`Table::apply`] runs an [`Action`] on a copy and returns the new table with the [`Event`]s that
//! describe it, or a [`Refusal`]. Cards are seen only through a [`TableViews`] or an event's view.

mod access;
mod action;
mod budget;
mod cards;
mod cell;
mod count;
mod dice;
mod erasure;
mod event;
mod finding;
mod habits;
mod journaled;
pub mod limits;
mod lying;
mod naming;
mod overview;
mod piles;
mod places;
mod player;
mod press;
mod recorded;
mod refusal;
mod renaming;
mod right;
mod rules;
pub mod scene;
mod session;
mod setup;
mod sheet;
mod standings;
mod state;
mod terms;
#[cfg(test)]
pub mod tests;
mod view;
mod views;
mod visibility;
mod what;

pub use action::{
    Action, CardChange, Deal, DeckRef, Draw, DrawTo, Grab, HandAct, LobbyAct, Move, Picked, PlaceRef, Sieve,
    StackChange, TurnChange, Which,
};
pub use cards::{CardView, Shelf};
pub use cell::Cell;
pub use count::Count;
pub use dice::Dice;
pub use event::{Event, EventView, Facts};
pub use finding::{best_cards, look_up, suggest_cards};
pub use journaled::Journaled;
pub use lying::{Lying, Seen};
pub use places::PlaceName;
pub use player::Player;
pub use press::ButtonPress;
pub use refusal::{Refusal, Remedy, Search};
pub use rules::{Applied, Context, chat};
pub use setup::{ButtonView, Choice, LobbyView, RoundEnd, SetupView};
pub use sheet::Sheet;
pub use state::Table;
pub use terms::{Depth, Direction, ERASED, Facing, Gather, PileEnd, PlaceKey, SeenPile};
pub use view::{
    DealView, DeckView, Entry, Freshness, HandView, PileView, Record, SeatView, SpreadView, TableView,
    TurnView,
};
pub use views::TableViews;
pub use what::What;

pub use crate::deck::setup::SeenBy;
