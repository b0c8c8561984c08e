//! Who may see which cards where they lie.

use std::cmp::Reverse;

use super::piles::{Place, Placed};
use super::state::Spread;
use super::{CardView, Player, Table};
use crate::ids::UserId;

impl Table {
    /// Whose eyes a place is for, if it is a hand or a private spread.
    pub(super) fn keeper(&self, place: Place) -> Option<&Player> {
        match place {
            Place::Hand(seat) | Place::Passing(seat) => self.player(seat),
            _ => self.private_spread(place).map(|spread| &spread.reader),
        }
    }

    pub(super) fn private_spread(&self, place: Place) -> Option<&Spread> {
        self.spreads().find(|(at, spread)| *at == place && spread.private).map(|(_, spread)| spread)
    }

    /// The cards of a place that everyone can see, top first, with their positions.
    pub(super) fn on_show(&self, place: Place) -> impl Iterator<Item = (usize, &Placed)> {
        let shown = self.uncovered(place);
        self.piles.cards(place).iter().enumerate().rev().take(shown).filter(|(_, placed)| placed.look.face_up)
    }

    /// How many cards from the top of a place anyone can look at, provided that they are face up.
    pub(super) fn uncovered(&self, place: Place) -> usize {
        match place {
            Place::Draw(_) | Place::Passing(_) => 0,
            Place::Stack(_) if self.private_spread(place).is_some() => 0,
            Place::Stack(id) if self.stack(id).is_none_or(|stack| !stack.fanned) => 1,
            _ => usize::MAX,
        }
    }

    /// The positions in a place of the cards that a user can see there, top first.
    pub(super) fn visible_to(&self, user: UserId, place: Place) -> Vec<usize> {
        if self.keeper(place).is_none_or(|keeper| keeper.user != Some(user)) {
            return self.on_show(place).map(|(position, _)| position).collect();
        }
        let cards = self.piles.cards(place).iter().enumerate().rev();
        cards
            .filter(|(_, it)| it.look.face_up || matches!(place, Place::Hand(_)))
            .map(|(position, _)| position)
            .collect()
    }

    pub(super) fn visible_cards(
        &self,
        user: UserId,
        place: Place,
    ) -> impl Iterator<Item = (usize, CardView)> {
        let cards = self.piles.cards(place);
        self.visible_to(user, place).into_iter().filter_map(|at| Some((at, self.face_of(cards.get(at)?)?)))
    }

    /// The cards that a user could put back: their hand first, then the piles that changed last.
    pub(super) fn returnable(&self, user: UserId) -> Vec<((Place, usize), CardView)> {
        let is_within_reach = |place: &Place| {
            let owner = self.keeper(*place).or(self.deck_owner(*place));
            owner.and_then(|owner| owner.user).is_none_or(|owner| owner == user)
        };
        let mut places: Vec<_> = self.places().filter(is_within_reach).collect();
        places.sort_by_key(|place| (!matches!(place, Place::Hand(_)), Reverse(self.piles.changed(*place))));
        let cards =
            |place| self.visible_cards(user, place).map(move |(position, card)| ((place, position), card));
        places.into_iter().flat_map(cards).collect()
    }
}
