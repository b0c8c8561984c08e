//! The decks and cards that a lobby can choose from.

use std::collections::HashSet;

use super::{Mix, Printed};
use crate::deck::names::fold;
use crate::deck::{Cover, LazyDeck, Library};

/// What a deck file's `game` key says when its cards are for this game.
const GAME: &str = "kittens";
/// The deck that a lobby starts with.
pub const DEFAULT_DECK: &str = "Kittens";
/// More than anyone would page through.
const MAX_FACES: usize = 2000;

pub fn is_for_kittens(deck: &Cover) -> bool {
    fold(deck.game()) == GAME
}

pub fn decks(library: &Library) -> impl Iterator<Item = &LazyDeck> + Clone {
    library.game_decks().filter(|deck| is_for_kittens(deck))
}

/// The cards of the mix and of every game deck that is in memory, each id once, by kind and title.
pub fn faces(library: &Library, mix: &Mix) -> Vec<Printed> {
    let chosen = mix.entries().map(|(_, face, _)| face.clone());
    let offered = decks(library)
        .filter_map(|deck| deck.deck().ok())
        .flat_map(|deck| deck.cards())
        .filter_map(|card| Printed::try_from(card).ok());
    let mut ids = HashSet::new();
    let mut faces: Vec<_> =
        chosen.chain(offered).filter(|face| ids.insert(face.id.clone())).take(MAX_FACES).collect();
    faces.sort_by(|a, b| (a.kind, &a.title, &a.id).cmp(&(b.kind, &b.title, &b.id)));
    faces
}
