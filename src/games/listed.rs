//! The games that can be opened with a library.

use std::borrow::Cow;

use super::about::About;
use super::{holdem, kittens, scripted};
use crate::deck::names::fold;
use crate::deck::{DeckId, LazyDeck, Library, ListedGame};

#[derive(Clone, Copy, Default)]
pub enum Listed<'a> {
    /// What `/game start` opens when no game is named.
    #[default]
    Kittens,
    Holdem,
    File(&'a ListedGame),
}

/// A file takes the place of a built-in game of its name.
pub fn all(library: &Library) -> impl Iterator<Item = Listed<'_>> {
    let built_in =
        [Listed::Kittens, Listed::Holdem].into_iter().filter(|game| library.game(game.name()).is_none());
    built_in.chain(library.games().map(Listed::File))
}

/// By its name or key, however it is spaced or capitalised.
pub fn find<'a>(library: &'a Library, name: &str) -> Option<Listed<'a>> {
    let name = fold(name);
    all(library).find(|game| name == fold(game.name()))
}

impl<'a> Listed<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Self::Kittens => &kittens::ABOUT.name,
            Self::Holdem => &holdem::ABOUT.name,
            Self::File(game) => game.file.name(),
        }
    }

    pub fn about(self) -> Cow<'static, About> {
        match self {
            Self::Kittens => Cow::Borrowed(&kittens::ABOUT),
            Self::Holdem => Cow::Borrowed(&holdem::ABOUT),
            Self::File(game) => {
                let open: Vec<_> = game.decks.iter().filter_map(|deck| deck.deck().ok().cloned()).collect();
                Cow::Owned(scripted::about(&game.file, &open))
            }
        }
    }

    /// The decks that its lobby starts from.
    pub fn decks(self, library: &'a Library) -> Vec<&'a LazyDeck> {
        match self {
            Self::Kittens => Vec::from_iter(library.get(DeckId::of(kittens::decks::DEFAULT_DECK))),
            Self::Holdem => Vec::new(),
            Self::File(game) => game.decks.iter().collect(),
        }
    }
}
