//! What places are called, and which place a name or a button means.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::erasure::ERASED;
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
        Self::of(&PlaceName::Stack(name.to_owned()), None)
    }

    /// `owner` is whose own copy of a deck the place belongs to.
    fn of(name: &PlaceName, owner: Option<&Player>) -> Self {
        let identity =
            |player: &Player| player.user.map_or_else(|| DeckId::of(&player.name).0, |user| user.0);
        let (kind, which) = match name {
            PlaceName::Draw(deck) => (1, DeckId::of(deck).0),
            PlaceName::Discards(deck) => (2, DeckId::of(deck).0),
            PlaceName::Removed(deck) => (3, DeckId::of(deck).0),
            PlaceName::Stack(stack) => (4, DeckId::of(stack).0),
            PlaceName::Hand(player) => (5, identity(player)),
        };
        let hash =
            Sha256::digest([kind, which, owner.map_or(0, identity)].map(u64::to_be_bytes).as_flattened());
        Self(hash.first_chunk().copied().map_or(0, u32::from_be_bytes))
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
                PlaceName::Hand(self.player(seat).cloned().unwrap_or_else(|| Player::named(ERASED)))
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
        PlaceKey::of(&self.name_of(place), self.deck_owner(place))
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

    /// The place that has exactly this name. A player's name or mention means their hand.
    pub(super) fn place_called(
        &self,
        typed: &str,
        user: UserId,
        library: &Library,
    ) -> Result<Option<Meant>, Refusal> {
        let folded = names::fold(typed);
        if matches!(folded.as_str(), "hand" | "myhand") {
            return Ok(Some(Meant::OwnHand));
        }
        let of_deck = |id: DeckId, pile: fn(Home) -> Place| {
            library.get(id).filter(|deck| deck.draft().game.is_empty()).map(|_| Meant::OfDeck(id, pile))
        };
        let mut piles =
            self.named_places(user).into_iter().filter(|(_, place)| !matches!(place, Place::Hand(_)));
        let pile = (piles.find(|(name, _)| *name == folded).map(|(_, place)| Meant::Place(place)))
            .or_else(|| of_deck(DeckId::of(typed), Place::Draw))
            .or_else(|| of_deck(DeckId::of(folded.strip_suffix("discards")?), Place::Discards))
            .or_else(|| match folded.as_str() {
                "deck" | "drawpile" => Some(Meant::OfDeck(self.current_deck()?, Place::Draw)),
                "discard" | "discards" => Some(Meant::OfDeck(self.current_deck()?, Place::Discards)),
                _ => None,
            });
        if pile.is_some() { Ok(pile) } else { self.hand_called(typed.trim(), user) }
    }

    /// Text that looks like a hand must never be taken for a new stack, where cards land face up.
    fn hand_called(&self, typed: &str, user: UserId) -> Result<Option<Meant>, Refusal> {
        let mention = typed
            .strip_prefix("<@")
            .and_then(|id| id.trim_start_matches('!').strip_suffix('>')?.parse().ok());
        let folded = names::fold(typed);
        let owner = folded.strip_suffix("shand");
        let is_meant = |player: &Player| match mention {
            Some(id) => player.user == Some(UserId(id)),
            None => [Some(folded.as_str()), owner].contains(&Some(&names::fold(&player.name))),
        };
        match self.seated().filter(|seat| is_meant(&seat.player)).collect::<Vec<_>>()[..] {
            _ if mention == Some(user.0) => Ok(Some(Meant::OwnHand)),
            [seat] => Ok(Some(Meant::Place(Place::Hand(seat.id)))),
            [] if matches!(folded.as_str(), "me" | "mine" | "mycards") => Ok(Some(Meant::OwnHand)),
            [] if mention.is_none() && owner.is_none() && !is_hand_mistyped(&folded) => Ok(None),
            _ => Err(Refusal::WhoseHand),
        }
    }

    /// The place that a name or the start of one means.
    pub(super) fn find_place(&self, typed: &str, user: UserId, library: &Library) -> Result<Meant, Refusal> {
        if let Some(meant) = self.place_called(typed, user, library)? {
            return Ok(meant);
        }
        let places = self.named_places(user);
        let found = names::find(typed, places.iter().map(|(name, place)| (name.as_str(), *place)));
        let search =
            Search { kind: "place", typed, among: " here", next: "Use /table show to see the places." };
        search.settle(found, |place| self.name_of(*place).to_string()).map(Meant::Place)
    }

    /// The deck that hands were dealt or drawn from, or else the one used last.
    pub(super) fn current_deck(&self) -> Option<DeckId> {
        let is_held =
            |id: &&DeckId| self.decks.iter().any(|(home, it)| it.deck == **id && self.has_hands_from(*home));
        let used = || self.recent.iter().find(is_held).or(self.recent.first()).copied();
        self.dealt().map(|dealt| dealt.deck).or_else(used)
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
        if let Some(deck) =
            library.get(id).filter(|deck| !deck.draft().game.is_empty() && on_table(id).is_none())
        {
            return Err(Refusal::GameDeck(deck.name().to_owned()));
        }
        let found = match on_table(id).and_then(|_| by_id(id)) {
            Some(deck) => Match::One(deck),
            None => library.find(typed),
        };
        let search = Search { kind: "deck", typed, among: "", next: "Use /decks to see them all." };
        search.settle(found, |deck| deck.name().to_owned()).cloned()
    }
}

/// Such as "han", "hnad" or "my hands", but not "land" or "hard".
fn is_hand_mistyped(folded: &str) -> bool {
    let word = folded.trim_start_matches("my").trim_end_matches('s');
    let has_only_its_letters = word.chars().all(|letter| "hand".contains(letter));
    has_only_its_letters && word.contains('h') && (2..=5).contains(&word.len())
}
