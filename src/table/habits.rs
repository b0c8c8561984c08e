//! What Draw and Play mean when they name no place: each player's own deck and stack, or else the table's.

use super::Table;
use super::piles::{Mark, Place, StackId};
use super::state::{Purpose, Stack};
use crate::deck::DeckId;
use crate::ids::UserId;

/// The stack that cards are played to until somebody names another.
pub const FIRST_STACK: &str = "Table";

impl Table {
    /// The deck that a user last took cards from. Failing that, the one that hands were dealt or drawn from, or
    /// else the one used last.
    pub(super) fn current_deck(&self, user: Option<UserId>) -> Option<DeckId> {
        let is_held =
            |id: &&DeckId| self.decks.iter().any(|(home, it)| it.deck == **id && self.has_hands_from(*home));
        let used = || self.recent.iter().find(is_held).or(self.recent.first()).copied();
        let own = user.and_then(|user| self.seat_of_user(user)?.deck);
        own.or_else(|| self.dealt().map(|dealt| dealt.deck)).or_else(used)
    }

    /// The stack that a user last played to. Failing that, the one that the others play to, unless it is
    /// somebody's own or its player has another deck.
    pub(super) fn play_stack(&self, user: Option<UserId>) -> Option<StackId> {
        let seat = user.and_then(|user| self.seat_of_user(user));
        let is_a_rivals = |stack: &Stack| {
            let top = self.piles.cards(Place::Stack(stack.id)).last().map(|placed| placed.look.mark);
            let last = self.seated().find(|other| top == Some(Mark::PlayedBy(other.id)));
            matches!([seat, last].map(|seat| seat?.deck), [Some(mine), Some(theirs)] if mine != theirs)
        };
        let shared = || self.stack(self.playing?).filter(|stack| stack.is_common() && !is_a_rivals(stack));
        seat.and_then(|seat| seat.playing).or_else(|| shared().map(|stack| stack.id))
    }
}

impl Stack {
    pub(super) fn is_common(&self) -> bool {
        self.owner.is_none() && self.purpose == Purpose::Named
    }
}
