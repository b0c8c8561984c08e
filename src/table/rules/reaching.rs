//! From the places that an action names to those that it may use.

use super::Transaction;
use crate::table::naming::Meant;
use crate::table::piles::Place;
use crate::table::state::Purpose;
use crate::table::{DeckRef, PlaceRef, Refusal};

impl Transaction<'_> {
    /// A place that cards are taken from or looked at.
    pub fn source(&mut self, place: &PlaceRef) -> Result<Place, Refusal> {
        let place = self.existing(place)?;
        self.table.may_take(self.context.actor.id, place).map(|()| place)
    }

    /// A place that is there already, whether or not the actor may touch its cards.
    pub fn existing(&mut self, place: &PlaceRef) -> Result<Place, Refusal> {
        let user = self.context.actor.id;
        match place {
            PlaceRef::Typed(typed) => match self.table.find_place(typed, user, self.context.library)? {
                Meant::Place(place) => Ok(place),
                Meant::OwnHand => self.existing(&PlaceRef::Hand),
                Meant::OfDeck(deck, pile) => Ok(pile(self.bring(&DeckRef::Id(deck))?.home)),
            },
            PlaceRef::Key(key) => self.table.place_by_key(*key),
            PlaceRef::Hand => self.table.seat_of(&self.actor()).map(Place::Hand).ok_or(Refusal::EmptyHand),
            PlaceRef::HandOf(player) => self.seat_taken_by(player).map(Place::Hand),
            PlaceRef::Playing => self.table.play_stack(Some(user)).map(Place::Stack).ok_or(Refusal::Gone),
            PlaceRef::NewStack | PlaceRef::NewStackAt(_) => Err(Refusal::Gone),
        }
    }

    /// A place that cards go to. It is made if it does not exist.
    pub fn destination(&mut self, place: &PlaceRef) -> Result<Place, Refusal> {
        let user = self.context.actor.id;
        let place = match place {
            PlaceRef::Typed(typed) => match self.table.place_called(typed, user, self.context.library)? {
                Some(Meant::Place(place)) => place,
                Some(Meant::OwnHand) => Place::Hand(self.seat(&self.actor())?),
                Some(Meant::OfDeck(deck, pile)) => pile(self.bring(&DeckRef::Id(deck))?.home),
                None => Place::Stack(self.new_stack(typed)?),
            },
            PlaceRef::Key(key) => self.table.place_by_key(*key)?,
            PlaceRef::Hand => Place::Hand(self.seat(&self.actor())?),
            PlaceRef::HandOf(player) => Place::Hand(self.seat(player)?),
            PlaceRef::Playing => Place::Stack(self.playing_stack()?),
            PlaceRef::NewStack => Place::Stack(self.own_stack("stack", Purpose::Unnamed)?),
            PlaceRef::NewStackAt(at) => {
                let stack = Place::Stack(self.own_stack("stack", Purpose::Unnamed)?);
                self.put_at(stack, *at);
                stack
            }
        };
        self.table.may_put(user, place).map(|()| place)
    }

    pub fn elsewhere(&mut self, from: Place, to: &PlaceRef) -> Result<Place, Refusal> {
        let to = self.destination(to)?;
        if to == from { Err(Refusal::SamePlace(self.table.name_of(to).to_string())) } else { Ok(to) }
    }
}
