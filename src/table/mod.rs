//! The rules of moving cards. Pure: no async, clock, I/O or Discord.
//!
//! [`Table::apply`] runs an [`Action`] on a copy and returns the new table with the [`Event`]s that
//! describe it, or a [`Refusal`]. Cards are seen only through a [`Sight`] or an event's view.

mod action;
mod cards;
mod count;
mod erasure;
mod event;
mod finding;
pub mod limits;
mod piles;
mod places;
mod player;
mod recorded;
mod refusal;
mod rules;
pub mod scene;
mod sight;
mod state;
#[cfg(test)]
pub mod tests;
mod view;
mod visibility;

pub use action::{
    Action, Cell, Deal, DeckRef, Depth, Direction, Draw, DrawTo, Face, Gather, HandAct, Move, Picked,
    PlaceRef, Reach, Side, StackChange,
};
pub use cards::{CardView, Shelf};
pub use count::Count;
pub use erasure::ERASED;
pub use event::{Event, EventView, Facts, What};
pub use finding::{best_cards, look_up, suggest_cards};
pub use places::{PlaceKey, PlaceName};
pub use player::Player;
pub use refusal::{Refusal, Remedy, Search};
pub use rules::{Applied, Context};
pub use sight::Sight;
pub use state::Table;
pub use view::{
    DealView, DeckView, Entry, HandView, PileView, Record, SeatView, Seen, SpreadView, Standing, TableView,
};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
