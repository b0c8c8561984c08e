//! A library's deck, whose cards may have to be read from a temporary file before anybody can play with them.
//!
//! Reading can fail, so the rules never do it. They refuse with [`Closed`], and the service opens the deck and asks again.

use std::io;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::{Cover, Deck, DeckId, Packed, Scratch};

/// A deck's cover, and a way to its cards. Copies share what has been opened.
#[derive(Clone, Debug)]
pub struct LazyDeck(Kind);

#[derive(Clone, Debug)]
enum Kind {
    InMemory(Arc<Deck>),
    PutAway(Arc<PutAway>),
}

#[derive(Debug)]
struct PutAway {
    cover: Cover,
    stored: Packed,
    opened: OnceLock<Arc<Deck>>,
}

/// This deck of the library has to be opened first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("That deck's cards could not be read. Try again; if it goes on, tell whoever hosts this bot.")]
pub struct Closed(pub DeckId);

impl From<Arc<Deck>> for LazyDeck {
    fn from(deck: Arc<Deck>) -> Self {
        Self(Kind::InMemory(deck))
    }
}

impl Deref for LazyDeck {
    type Target = Cover;

    fn deref(&self) -> &Cover {
        match &self.0 {
            Kind::InMemory(deck) => deck,
            Kind::PutAway(it) => &it.cover,
        }
    }
}

impl LazyDeck {
    /// Puts the deck away unless there is room for it.
    pub(super) fn kept_in(deck: Deck, scratch: &mut Scratch) -> Self {
        if scratch.admits(deck.weight()) {
            return Arc::new(deck).into();
        }
        Self::put_away(Cover::clone(&deck), scratch.put_away(deck.to_stored().into()))
    }

    pub(super) fn put_away(cover: Cover, stored: Packed) -> Self {
        Self(Kind::PutAway(Arc::new(PutAway { cover, stored, opened: OnceLock::new() })))
    }

    /// The deck, if its cards are in memory.
    pub fn deck(&self) -> Result<&Arc<Deck>, Closed> {
        match &self.0 {
            Kind::InMemory(deck) => Ok(deck),
            Kind::PutAway(it) => it.opened.get().ok_or(Closed(it.cover.id())),
        }
    }

    /// The deck, from its file if need be. The memory that this takes goes with the result.
    pub fn read(&self) -> io::Result<Arc<Deck>> {
        match (&self.0, self.deck()) {
            (Kind::PutAway(it), Err(_)) => {
                Deck::read(&it.stored.bytes()?, it.cover.version()).map(Arc::new).map_err(io::Error::other)
            }
            (_, deck) => deck.cloned().map_err(io::Error::other),
        }
    }

    /// Reads the deck and keeps it for [`LazyDeck::deck`]. A failure is not remembered.
    pub fn open(&self) -> io::Result<Arc<Deck>> {
        let deck = self.read()?;
        Ok(if let Kind::PutAway(it) = &self.0 { Arc::clone(it.opened.get_or_init(|| deck)) } else { deck })
    }

    /// A copy that has not been opened, if the deck was put away.
    pub(super) fn closed(&self) -> Self {
        match &self.0 {
            Kind::InMemory(_) => self.clone(),
            Kind::PutAway(it) => Self::put_away(it.cover.clone(), it.stored.clone()),
        }
    }

    /// The memory that it has come to take by being opened.
    pub(super) fn opened_weight(&self) -> usize {
        if matches!(self.0, Kind::PutAway(_)) && self.deck().is_ok() { self.weight() } else { 0 }
    }
}
