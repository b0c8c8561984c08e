//! A deck that is renamed during play keeps its pile, or the table would have each of its cards twice.
//!
//! A name can change by `/library rename`, in a deck file, or by uploading under one name and deleting the other, and
//! nothing records that. So a deck is known by its cards: one that is new to the table continues a deck in play that has
//! mostly the same cards and is no longer in the library.

use std::sync::Arc;

use super::piles::DeckSlot;
use super::{Refusal, Table};
use crate::deck::{Cover, DeckId, Library};
use crate::ids::UserId;

impl Table {
    /// The pile that a user draws a deck from, also if the table still knows it by its former name.
    pub(super) fn home_by_any_name(&self, deck: DeckId, user: UserId, library: &Library) -> Option<DeckSlot> {
        self.home(deck, Some(user))
            .or_else(|| self.home(self.former_id(library.get(deck)?, library)?, Some(user)))
    }

    /// The id under which a deck of the library is in play, if that is not its own.
    fn former_id(&self, deck: &Cover, library: &Library) -> Option<DeckId> {
        if self.decks.values().any(|in_play| in_play.deck == deck.id()) {
            return None;
        }
        let in_play = self.decks.keys().filter_map(|home| self.deck(*home));
        let mut alike = in_play.filter(|old| !self.guests.contains(&old.id()) && old.resembles(deck));
        let is_gone = |old: &Cover| match library.get(old.id()) {
            Some(listed) => !listed.resembles(old),
            None => library.faulty(old.id()).is_none(),
        };
        alike.find(|old| is_gone(old)).map(|old| old.id())
    }

    /// Gives a deck in play the name that the library has for it now. Its cards stay as and where they are.
    pub(super) fn follow_rename(&mut self, deck: &Cover, library: &Library) -> Result<(), Refusal> {
        let Some(old) = self.former_id(deck, library) else { return Ok(()) };
        for in_play in self.decks.values_mut().filter(|in_play| in_play.deck == old) {
            let renamed = self.shelf.get(in_play.version).and_then(|it| it.renamed(deck.name()).ok());
            let renamed = Arc::new(renamed.ok_or(Refusal::DeckGone)?);
            (in_play.deck, in_play.version) = (renamed.id(), renamed.version());
            self.shelf.add(&renamed);
        }
        let seats = self.seats.iter_mut().filter_map(|seat| seat.deck.as_mut());
        let mut ids: Vec<_> =
            self.recent.iter_mut().chain(seats).chain(self.deals.iter_mut().map(|it| &mut it.deck)).collect();
        if let Some(session) = &mut self.session {
            ids.extend(session.own_decks.iter_mut().map(|(_, id)| id));
            let names = session.setup.decks.iter_mut().chain(&mut session.setup.own_decks);
            names.filter(|name| DeckId::of(name) == old).for_each(|name| deck.name().clone_into(name));
        }
        ids.into_iter().filter(|id| **id == old).for_each(|id| *id = deck.id());
        Ok(())
    }
}
