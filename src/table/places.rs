//! What places are called, by people and by buttons.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::ERASED;
use super::piles::Place;
use super::{PlaceKey, Player, Refusal, Table};
use crate::deck::DeckId;

/// A place as people know it.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum PlaceName {
    Draw(String),
    Discards(String),
    Removed(String),
    Stack(String),
    Hand(Player),
    /// A stack that is one player's zone.
    Own(Player, String),
}

impl PlaceName {
    pub fn is_stack(&self) -> bool {
        matches!(self, Self::Stack(_) | Self::Own(..))
    }
}

impl fmt::Display for PlaceName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Draw(name) | Self::Stack(name) => out.write_str(name),
            Self::Discards(deck) => write!(out, "{deck} discards"),
            Self::Removed(deck) => write!(out, "{deck} removed"),
            Self::Hand(player) => write!(out, "{}'s hand", player.name),
            Self::Own(player, name) => write!(out, "{}'s {name}", player.name),
        }
    }
}

impl PlaceKey {
    /// `owner` is whose own copy of a deck, or whose zone, the place is.
    fn of(kind: u64, which: u64, owner: Option<&Player>) -> Self {
        let hash =
            Sha256::digest([kind, which, owner.map_or(0, identity)].map(u64::to_be_bytes).as_flattened());
        Self(hash.first_chunk().copied().map_or(0, u32::from_be_bytes))
    }
}

fn identity(player: &Player) -> u64 {
    player.user.map_or_else(|| DeckId::of(&player.name).0, |user| user.0)
}

impl Table {
    pub(super) fn name_of(&self, place: Place) -> PlaceName {
        let deck = |home| self.deck(home).map(|deck| deck.name().to_owned()).unwrap_or_default();
        let player = |seat| self.player(seat).cloned().unwrap_or_else(|| Player::named(ERASED));
        match place {
            Place::Draw(home) => PlaceName::Draw(deck(home)),
            Place::Discards(home) => PlaceName::Discards(deck(home)),
            Place::Removed(home) => PlaceName::Removed(deck(home)),
            Place::Stack(id) => {
                let name = self.stack(id).map(|it| it.name.clone()).unwrap_or_default();
                match self.owning_seat(place) {
                    Some(seat) => PlaceName::Own(player(seat), name),
                    None => PlaceName::Stack(name),
                }
            }
            Place::Hand(seat) | Place::Passing(seat) => PlaceName::Hand(player(seat)),
        }
    }

    pub(super) fn key_of(&self, place: Place) -> PlaceKey {
        let stack = self.stack_at(place);
        stack.and_then(|stack| stack.key).unwrap_or_else(|| {
            let deck = |home| self.deck(home).map_or_else(|| DeckId::of(""), |deck| deck.id()).0;
            let (kind, which) = match place {
                Place::Draw(home) => (1, deck(home)),
                Place::Discards(home) => (2, deck(home)),
                Place::Removed(home) => (3, deck(home)),
                Place::Stack(_) => (4, DeckId::of(stack.map_or("", |it| &it.name)).0),
                Place::Hand(seat) | Place::Passing(seat) => {
                    (5, self.player(seat).map_or_else(|| DeckId::of(ERASED).0, identity))
                }
            };
            PlaceKey::of(kind, which, self.deck_owner(place).or_else(|| self.player(stack?.owner?)))
        })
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
}
