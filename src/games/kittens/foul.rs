//! What the kitten game's own rules refuse.

use thiserror::Error;

use super::{BadList, Unfair};
use crate::games::refusal::Refusal;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Foul {
    #[error(
        "The play you answered has been noped or settled already. Your hand is unchanged; check the board."
    )]
    LateNope,
    #[error(
        "Someone else noped a moment ago, and yours would undo theirs, so you keep your card. If you mean to, press again."
    )]
    HastyNope,
    #[error("{0} Press Cards to change the list.")]
    Unfair(Unfair),
    #[error(transparent)]
    BadList(BadList),
    #[error("This library has no deck called Kittens for the game. Name another with the deck option.")]
    NoDeck,
    #[error("There is no play to answer just now. Nope and Pass are for right after someone plays a card.")]
    NoWindow,
    #[error("That play is your own. Wait for the others to answer it.")]
    OwnPlay,
    #[error("You have passed already. The play goes ahead when the others have, or when time is up.")]
    Passed,
    #[error("You have no nope. Press Pass to let the play go ahead.")]
    NoNope,
    #[error("A defuse is spent by itself when you draw a kitten. Keep it until then.")]
    NoKitten,
    #[error("That card does nothing by itself on your turn. Play two or three alike to steal a card.")]
    NotAlone,
    #[error("That player cannot be chosen: pick someone else who is still in and has cards.")]
    BadTarget,
}

impl From<Foul> for Refusal {
    fn from(foul: Foul) -> Self {
        Self::rule(foul)
    }
}
