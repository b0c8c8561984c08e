//! Which decks of a library are for this game.

use crate::deck::names::fold;
use crate::deck::{Cover, LazyDeck, Library};

/// What a deck file's `game` key says when its cards are for this game.
const GAME: &str = "kittens";

/// The deck that a lobby starts with.
pub const DEFAULT_DECK: &str = "Kittens";

pub fn is_for_kittens(deck: &Cover) -> bool {
    fold(deck.game()) == GAME
}

pub fn decks(library: &Library) -> impl Iterator<Item = &LazyDeck> + Clone {
    library.game_decks().filter(|deck| is_for_kittens(deck))
}
