//! The kitten game, with every rule enforced. Pure: time and randomness are arguments.
//!
//! A [`Game`] holds the people and the clocks, from lobby to rematch. Inside it a `Round` holds the cards and
//! knows only seats. Neither shows its state: callers get a [`PublicView`] or one player's [`HandView`].

pub mod catalogue;
mod clock;
mod computer;
mod event;
mod game;
mod kind;
mod lobby;
mod memory;
mod mix;
mod moves;
mod refusal;
mod round;
pub mod simulate;
#[cfg(test)]
pub(crate) mod tests;
mod view;

pub use clock::Clock;
pub use event::{Event, Exit, Secret, Sighting};
pub use game::{Action, Ending, Game, Step};
pub use kind::{Effect, Kind};
pub use lobby::{Change, Lobby, MAX_PLAYERS, Player, Settings};
pub use mix::{BadList, CardRef, Face, Family, Mix, Unfair};
pub use moves::{Move, Play, Seat};
pub use refusal::Refusal;
pub use round::{Phase, Turn, Window};
pub use view::{HandView, PublicView, RoundView, SeatView, StageView};
