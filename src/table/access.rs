//! Who may touch a place. Typed names, buttons and the browser all come through here.

use super::piles::Place;
use super::right::Right;
use super::{Player, Refusal, SeenBy, Table};
use crate::ids::{Person, UserId};

impl Table {
    /// A moderator has every right, and so has the host. Without a host everybody has them, but an onlooker has none while
    /// others hold hidden cards.
    pub(super) fn allows(&self, actor: &Person, moderator: bool, right: Right) -> Result<(), Refusal> {
        match &self.host {
            _ if moderator || self.is_host(actor.id) => Ok(()),
            Some(host) => Err(Refusal::HostOnly { host: host.name.clone(), right }),
            None if !self.takes_part(actor.id) && self.has_hidden_hands() => Err(Refusal::Onlooker(right)),
            None => Ok(()),
        }
    }

    /// Whether a user has had cards here, or dealt them. Sitting down is not enough, or anybody could take over a game.
    fn takes_part(&self, user: UserId) -> bool {
        let is_playing = |seat: &super::state::Seat| {
            self.session.is_some() || self.piles.changed(Place::Hand(seat.id)) > 0
        };
        self.seat_of_user(user).is_some_and(is_playing)
            || self.deals.iter().any(|dealt| dealt.dealer == Some(user))
    }

    /// Whether any person holds a card that not everyone sees, in their hand or in a zone.
    fn has_hidden_hands(&self) -> bool {
        self.piles.iter().any(|(place, cards)| {
            let keeper = self.owning_seat(place).and_then(|seat| self.player(seat));
            keeper.is_some_and(|keeper| keeper.user.is_some())
                && cards.iter().any(|placed| !placed.look.face_up)
        })
    }

    /// Whether a user may take cards from a place, look into it, or change it.
    pub(super) fn may_take(&self, user: UserId, place: Place) -> Result<(), Refusal> {
        self.not_anothers_copy(user, place)?;
        let is_theirs = match (self.seen_by(place), self.keeper(place)) {
            (SeenBy::Host, _) if self.is_host(user) => true,
            (SeenBy::Host, None) => self.host.is_none(),
            (_, keeper) => keeper.and_then(|keeper| keeper.user).is_none_or(|keeper| keeper == user),
        };
        if is_theirs { Ok(()) } else { Err(Refusal::Private(self.name_of(place).to_string())) }
    }

    /// Whether a user may add cards to a place.
    pub(super) fn may_put(&self, user: UserId, place: Place) -> Result<(), Refusal> {
        self.not_anothers_copy(user, place)?;
        let name = || self.name_of(place).to_string();
        match place {
            _ if self.private_spread(place).is_some() => Err(Refusal::Private(name())),
            // A late card next to an anonymous play could be told from it, or taken for part of it.
            Place::Stack(_) if self.has_anonymous_plays(place) => Err(Refusal::BeingJudged(name())),
            _ => Ok(()),
        }
    }

    pub(super) fn not_anothers_copy(&self, user: UserId, place: Place) -> Result<(), Refusal> {
        match self.deck_owner(place) {
            Some(owner) if owner.user != Some(user) => Err(Refusal::AnothersCopy {
                pile: self.name_of(place).to_string(),
                owner: owner.name.clone(),
            }),
            _ => Ok(()),
        }
    }

    pub(super) fn is_host(&self, user: UserId) -> bool {
        self.host.as_ref().is_some_and(|host| host.id == user)
    }

    /// Who keeps a place to themselves: a hand, a hidden zone or a private spread.
    pub(super) fn keeper(&self, place: Place) -> Option<&Player> {
        match place {
            Place::Stack(_) if self.seen_by(place) == SeenBy::Everyone => {
                self.private_spread(place).map(|spread| &spread.reader)
            }
            _ => self.player(self.owning_seat(place)?),
        }
    }

    /// Whose own copy of a deck a place belongs to.
    pub(super) fn deck_owner(&self, place: Place) -> Option<&Player> {
        self.decks.get(&place.deck()?)?.owner.as_ref()
    }
}
