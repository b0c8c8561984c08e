//! What places are called, and which place a name or a button means.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::piles::{Home, Place};
use super::refusal::Search;
use super::{DeckRef, Player, Refusal, Table};
use crate::deck::{Deck, DeckId, Library, Match, names};
use crate::ids::UserId;

/// A place as people know it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PlaceName {
    Draw(String),
    Discards(String),
    Removed(String),
    Stack(String),
    Hand(Player),
}

impl fmt::Display for PlaceName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Draw(name) | Self::Stack(name) => out.write_str(name),
            Self::Discards(deck) => write!(out, "{deck} discards"),
            Self::Removed(deck) => write!(out, "{deck} removed"),
            Self::Hand(player) => write!(out, "{}'s hand", player.name),
        }
    }
}

/// A place as buttons know it: a hash of what it is, so that it cannot come to mean another after a reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlaceKey(pub u32);

impl PlaceKey {
    pub fn of_stack(name: &str) -> Self {
        Self::of(&format!("stack {name}"))
    }

    fn of(description: &str) -> Self {
        Self(DeckId::of(description).0 as u32)
    }
}

/// What a typed name means.
pub(super) enum Meant {
    Place(Place),
    OwnHand,
    /// The draw pile or the discards of a deck that may not be on the table yet.
    OfDeck(DeckId, fn(Home) -> Place),
}

impl Table {
    pub(super) fn name_of(&self, place: Place) -> PlaceName {
        let deck = |home| self.deck(home).map(|deck| deck.name().to_owned()).unwrap_or_default();
        match place {
            Place::Draw(home) => PlaceName::Draw(deck(home)),
            Place::Discards(home) => PlaceName::Discards(deck(home)),
            Place::Removed(home) => PlaceName::Removed(deck(home)),
            Place::Stack(id) => {
                PlaceName::Stack(self.stack(id).map(|it| it.name.clone()).unwrap_or_default())
            }
            Place::Hand(seat) | Place::Passing(seat) => {
                PlaceName::Hand(self.player(seat).cloned().unwrap_or_else(|| Player::named("Someone")))
            }
        }
    }

    /// Whose own copy of a deck a place belongs to.
    pub(super) fn deck_owner(&self, place: Place) -> Option<&Player> {
        match place {
            Place::Draw(home) | Place::Discards(home) | Place::Removed(home) => {
                self.decks.get(&home)?.owner.as_ref()
            }
            _ => None,
        }
    }

    pub(super) fn key_of(&self, place: Place) -> PlaceKey {
        let identity =
            |player: &Player| player.user.map_or_else(|| player.name.clone(), |user| user.0.to_string());
        let owner = self.deck_owner(place).map(identity).unwrap_or_default();
        match self.name_of(place) {
            PlaceName::Stack(name) => PlaceKey::of_stack(&name),
            PlaceName::Hand(player) => PlaceKey::of(&format!("hand {}", identity(&player))),
            pile => PlaceKey::of(&format!("deck {owner} of {pile}")),
        }
    }

    /// Every place that can be named, in the order in which the table lays them out.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        let of_decks = self
            .decks
            .keys()
            .flat_map(|home| [Place::Draw(*home), Place::Discards(*home), Place::Removed(*home)]);
        of_decks
            .filter(|place| !matches!(place, Place::Removed(_)) || self.piles.size(*place) > 0)
            .chain(self.stacks.iter().map(|stack| Place::Stack(stack.id)))
            .chain(self.seated().map(|seat| Place::Hand(seat.id)))
    }

    pub(super) fn place_by_key(&self, key: PlaceKey) -> Result<Place, Refusal> {
        self.places().find(|place| self.key_of(*place) == key).ok_or(Refusal::Gone)
    }

    /// The places that a user can name, with their folded names. Others' own copies of a deck are not among them.
    pub(super) fn named_places(&self, user: UserId) -> Vec<(String, Place)> {
        let is_theirs = |place: &Place| self.deck_owner(*place).is_none_or(|owner| owner.user == Some(user));
        let mut places: Vec<_> = self.places().filter(is_theirs).collect();
        // A stack keeps its name even if a deck of that name turns up later.
        places.sort_by_key(|place| !matches!(place, Place::Stack(_)));
        places.into_iter().map(|place| (names::fold(&self.name_of(place).to_string()), place)).collect()
    }

    /// The place that has exactly this name.
    pub(super) fn place_called(&self, typed: &str, user: UserId, library: &Library) -> Option<Meant> {
        let folded = names::fold(typed);
        let of_deck = |id: DeckId, pile: fn(Home) -> Place| {
            library.get(id).filter(|deck| deck.draft().game.is_empty()).map(|_| Meant::OfDeck(id, pile))
        };
        let on_table =
            || self.named_places(user).into_iter().find(|(name, _)| *name == folded).map(|(_, place)| place);
        let seated = || {
            self.seated()
                .find(|seat| names::fold(&seat.player.name) == folded)
                .map(|seat| Place::Hand(seat.id))
        };
        match folded.as_str() {
            "hand" | "myhand" => Some(Meant::OwnHand),
            _ => (on_table().map(Meant::Place))
                .or_else(|| of_deck(DeckId::of(typed), Place::Draw))
                .or_else(|| of_deck(DeckId::of(folded.strip_suffix("discards")?), Place::Discards))
                .or_else(|| seated().map(Meant::Place))
                .or_else(|| match folded.as_str() {
                    "deck" | "drawpile" => Some(Meant::OfDeck(self.current_deck()?, Place::Draw)),
                    "discard" | "discards" => Some(Meant::OfDeck(self.current_deck()?, Place::Discards)),
                    _ => None,
                }),
        }
    }

    /// The place that a name or the start of one means.
    pub(super) fn find_place(&self, typed: &str, user: UserId, library: &Library) -> Result<Meant, Refusal> {
        if let Some(meant) = self.place_called(typed, user, library) {
            return Ok(meant);
        }
        let places = self.named_places(user);
        let found = names::find(typed, places.iter().map(|(name, place)| (name.as_str(), *place)));
        let search =
            Search { kind: "place", typed, among: " here", next: "Use /table show to see the places." };
        search.settle(found, |place| self.name_of(*place).to_string()).map(Meant::Place)
    }

    /// The deck that hands are dealt from, or else the one used last.
    pub(super) fn current_deck(&self) -> Option<DeckId> {
        self.dealt.as_ref().map(|dealt| dealt.deck).or(self.recent.first().copied())
    }

    /// A deck as the library has it now. One that is gone from there is found while it is on the table.
    pub(super) fn find_deck(&self, deck: &DeckRef, library: &Library) -> Result<Arc<Deck>, Refusal> {
        let on_table =
            |id| self.decks.iter().find(|(_, it)| it.deck == id).and_then(|(home, _)| self.deck(*home));
        let by_id = |id| library.get(id).filter(|deck| deck.draft().game.is_empty()).or_else(|| on_table(id));
        let typed = match deck {
            DeckRef::Id(id) => return by_id(*id).cloned().ok_or(Refusal::DeckGone),
            DeckRef::Typed(typed) => typed,
        };
        let id = DeckId::of(typed);
        let found = match on_table(id).and_then(|_| by_id(id)) {
            Some(deck) => Match::One(deck),
            None => library.find(typed),
        };
        let search = Search { kind: "deck", typed, among: "", next: "Use /decks to see them all." };
        search.settle(found, |deck| deck.name().to_owned()).cloned()
    }
}
