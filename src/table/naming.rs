//! Which place or deck a typed name means.

use std::sync::Arc;

use super::piles::{DeckSlot, Place};
use super::refusal::{Search, quote};
use super::{DeckRef, Player, Refusal, Table};
use crate::deck::{Deck, DeckId, LazyDeck, Library, Match, names};
use crate::ids::UserId;

/// What a typed name means.
pub(super) enum Meant {
    Place(Place),
    OwnHand,
    /// The draw pile or the discards of a deck that may not be on the table yet.
    OfDeck(DeckId, fn(DeckSlot) -> Place),
}

impl Table {
    /// The places that a user can name, with their folded names. Others' own copies of a deck are not among them.
    pub(super) fn named_places(&self, user: UserId) -> Vec<(String, Place)> {
        let mut places: Vec<_> =
            self.places().filter(|place| self.not_anothers_copy(user, *place).is_ok()).collect();
        // A stack keeps its name even if a deck of that name turns up later, and namesakes each mean their own.
        places.sort_by_key(|place| (!matches!(place, Place::Stack(_)), !self.is_zone_of(user, *place)));
        places.into_iter().map(|place| (names::fold(&self.name_of(place).to_string()), place)).collect()
    }

    fn is_zone_of(&self, user: UserId, place: Place) -> bool {
        let owner = self.stack_at(place).and_then(|stack| self.player(stack.owner?));
        owner.is_some_and(|owner| owner.user == Some(user))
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
        let mut zones = self.stacks.iter().filter(|stack| self.is_zone_of(user, Place::Stack(stack.id)));
        let is_called = |name: String| name == folded || folded.strip_prefix("my") == Some(&name);
        if let Some(zone) = zones.find(|zone| is_called(names::fold(&zone.name))) {
            return Ok(Some(Meant::Place(Place::Stack(zone.id))));
        }
        let of_deck = |id: DeckId, pile: fn(DeckSlot) -> Place| {
            library.get(id).filter(|deck| deck.game().is_empty()).map(|_| Meant::OfDeck(id, pile))
        };
        let mut piles =
            self.named_places(user).into_iter().filter(|(_, place)| !matches!(place, Place::Hand(_)));
        let pile = (piles.find(|(name, _)| *name == folded).map(|(_, place)| Meant::Place(place)))
            .or_else(|| of_deck(DeckId::of(typed), Place::Draw))
            .or_else(|| of_deck(DeckId::of(folded.strip_suffix("discards")?), Place::Discards))
            .or_else(|| match folded.as_str() {
                "deck" | "drawpile" => Some(Meant::OfDeck(self.current_deck(Some(user))?, Place::Draw)),
                "discard" | "discards" => {
                    Some(Meant::OfDeck(self.current_deck(Some(user))?, Place::Discards))
                }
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

    /// A deck as the library has it now. One that is gone from there is found while it is on the table.
    pub(super) fn find_deck(&self, deck: &DeckRef, library: &Library) -> Result<Arc<Deck>, Refusal> {
        Ok(Arc::clone(self.find_lazily(deck, library)?.deck()?))
    }

    /// The same, for what needs only its cover.
    pub(super) fn find_lazily(&self, deck: &DeckRef, library: &Library) -> Result<LazyDeck, Refusal> {
        let on_table = |id| {
            let (home, _) = self.decks.iter().find(|(_, it)| it.deck == id)?;
            self.deck(*home)
        };
        let by_id = |id| {
            let listed = library.get(id).filter(|deck| deck.game().is_empty()).cloned();
            // A deck that is in play as the library has it need not be read a second time.
            let in_play =
                on_table(id).filter(|deck| listed.as_ref().is_none_or(|it| it.version() == deck.version()));
            in_play.cloned().map(LazyDeck::from).or(listed)
        };
        let faulty = |id| library.faulty(id).cloned().map(Refusal::FaultyDeck);
        let typed = match deck {
            DeckRef::Id(id) => return by_id(*id).ok_or_else(|| faulty(*id).unwrap_or(Refusal::DeckGone)),
            DeckRef::Pile(key) => {
                let in_play = self.place_by_key(*key)?.deck().and_then(|home| self.decks.get(&home));
                return in_play.and_then(|it| by_id(it.deck)).ok_or(Refusal::Gone);
            }
            DeckRef::Typed(typed) => typed,
        };
        let id = DeckId::of(typed);
        if let Some(deck) = on_table(id).and_then(|_| by_id(id)) {
            return Ok(deck);
        }
        if let Some(deck) = library.get(id).filter(|deck| !deck.game().is_empty()) {
            return Err(Refusal::GameDeck(deck.name().to_owned()));
        }
        faulty(id).map_or(Ok(()), Err)?;
        let guests =
            self.guests.iter().filter_map(|id| on_table(*id)).map(|deck| (deck.folded_deck_name(), deck));
        let found = match library.find(typed) {
            Match::None { .. } if let Match::One(guest) = names::find(typed, guests) => {
                return Ok(Arc::clone(guest).into());
            }
            Match::None { suggestions }
                if suggestions.is_empty()
                    && let Some(file) = library.any_faulty_file() =>
            {
                return Err(Refusal::PerhapsFaulty(quote(typed), file.clone()));
            }
            found => found,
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
