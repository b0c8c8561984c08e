//! A set-up at the table: its lobby, the game in progress, and what its buttons can do now.
//! The moves themselves are made in `rules/setup/`.

mod drops;
mod offers;
mod sites;
mod view;

pub(super) use sites::Aim;
pub use view::{ButtonView, Choice, LobbyView, RoundEnd, SetupView};
