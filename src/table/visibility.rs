//! Who may see which cards where they lie.

use std::cmp::Reverse;

use super::piles::{Place, Placed, SeatId};
use super::state::Spread;
use super::{CardView, Facing, SeenBy, Table};
use crate::ids::{Person, UserId};

impl Table {
    /// The seat whose hand or zone a place is.
    pub(super) fn owning_seat(&self, place: Place) -> Option<SeatId> {
        match place {
            Place::Hand(seat) | Place::Passing(seat) => Some(seat),
            _ => self.stack_at(place)?.owner,
        }
    }

    pub(super) fn seen_by(&self, place: Place) -> SeenBy {
        match place {
            Place::Hand(_) | Place::Passing(_) => self.hands.unwrap_or(SeenBy::Owner),
            _ => self.stack_at(place).map(|stack| stack.seen_by).unwrap_or_default(),
        }
    }

    /// Those who see every card of a place, however it lies.
    pub(super) fn seers(&self, place: Place) -> Vec<Person> {
        let seat = self.owning_seat(place);
        let owner = seat.and_then(|seat| self.player(seat)?.person());
        match self.seen_by(place) {
            // An open hand's cards are face up, but those that wait to be passed are not.
            SeenBy::Everyone => owner.filter(|_| !matches!(place, Place::Stack(_))).into_iter().collect(),
            SeenBy::Nobody => Vec::new(),
            SeenBy::Owner => owner.into_iter().collect(),
            SeenBy::Others => {
                self.seated().filter(|it| Some(it.id) != seat).filter_map(|it| it.player.person()).collect()
            }
            SeenBy::Host => {
                let host = self.host.clone().filter(|host| owner.as_ref().is_none_or(|it| it.id != host.id));
                owner.into_iter().chain(host).collect()
            }
        }
    }

    pub(super) fn sees_all(&self, user: UserId, place: Place) -> bool {
        self.seers(place).iter().any(|person| person.id == user)
    }

    /// The side that a card shows in a place, when it is put there with this one up.
    pub(super) fn landing(&self, place: Place, face: Facing) -> Facing {
        match (place, self.seen_by(place)) {
            (Place::Hand(_), SeenBy::Everyone) => Facing::Up,
            (Place::Draw(_), _) => Facing::Down,
            (Place::Hand(_), _) | (_, SeenBy::Everyone) => face,
            _ => Facing::Down,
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
        let sees_all = self.sees_all(user, place);
        if !sees_all && self.private_spread(place).is_none_or(|spread| spread.reader.user != Some(user)) {
            return self.on_show(place).map(|(position, _)| position).collect();
        }
        let cards = self.piles.cards(place).iter().enumerate().rev();
        cards.filter(|(_, it)| it.look.face_up || sees_all).map(|(position, _)| position).collect()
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
        let mut places: Vec<_> = self.places().filter(|place| self.may_take(user, *place).is_ok()).collect();
        places.sort_by_key(|place| (!matches!(place, Place::Hand(_)), Reverse(self.piles.changed(*place))));
        let cards =
            |place| self.visible_cards(user, place).map(move |(position, card)| ((place, position), card));
        places.into_iter().flat_map(cards).collect()
    }
}
