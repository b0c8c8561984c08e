//! The rules of moving cards. Pure: no async, clock, I/O or Discord.
//!
//! [`Table::apply`] runs an [`Action`] on a copy and returns the new table with the [`Event`]s that
//! describe it, or a [`Refusal`]. Cards are seen only through a [`Sight`] or an event's view.

mod action;
mod cards;
mod count;
mod erasure;
mod event;
pub mod limits;
mod piles;
mod places;
mod refusal;
mod rules;
mod sight;
mod state;
#[cfg(test)]
pub mod tests;
mod view;

pub use action::{
    Action, Cell, Deal, DeckRef, Depth, Direction, Draw, DrawTo, Face, Gather, HandAct, Move, Picked,
    PlaceRef, Reach, Side, StackChange,
};
pub use cards::{CardView, Shelf, best_cards, look_up, suggest_cards};
pub use count::Count;
pub use event::{Event, EventView, Facts, What};
pub use places::{PlaceKey, PlaceName};
pub use refusal::Refusal;
pub use rules::{Applied, Context};
pub use sight::Sight;
pub use state::{Player, Table};
pub use view::{
    DealView, DeckView, Entry, HandView, PileView, Record, SeatView, Seen, SpreadView, Standing, TableView,
};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
