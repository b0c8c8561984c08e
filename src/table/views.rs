//! Looking at a table: the only way in which its state leaves this module.
//!
//! What must hold: a view is the same whatever the cards are that its viewer cannot see. Scenes, messages and pictures are made from
//! views alone, so they cannot leak. `present/secrecy_tests.rs` deals the unseen cards again and compares all that would be sent.

use std::sync::Arc;

use super::naming::Meant;
use super::piles::{Mark, Place, Placed};
use super::right::Right;
use super::state::Spread;
use super::{
    CardView, DeckRef, DeckView, Freshness, HandView, PlaceKey, PlaceName, Refusal, SpreadView, Table,
    TableView,
};
use crate::deck::limits::MAX_GALLERY;
use crate::deck::{Cover, Deck, DeckId, LazyDeck, Library};
use crate::ids::{Person, UserId};
use crate::secrecy::Private;

const LATEST_DISCARDS: usize = 10;
const CARD_IN_A_SCENE: usize = 1024;

/// A table at one moment. What is not for everyone comes out of it as [`Private`].
#[derive(Clone)]
pub struct TableViews(Arc<Table>);

impl TableViews {
    pub fn new(table: Arc<Table>) -> Self {
        Self(table)
    }

    pub fn step(&self) -> u64 {
        self.0.step
    }

    pub fn is_seated(&self, user: UserId) -> bool {
        self.0.seat_of_user(user).is_some()
    }

    /// The addresses for a scene's gallery: those of every deck in play that it has room for.
    pub(super) fn gallery(&self) -> Vec<String> {
        let mut addresses = Vec::new();
        let versions = self.0.versions();
        for deck in self.0.shelf.decks().iter().filter(|deck| versions.contains(&deck.version())) {
            if addresses.len() + deck.outside_pictures().len() <= MAX_GALLERY {
                addresses.extend_from_slice(deck.outside_pictures());
            }
        }
        addresses
    }

    /// Roughly the bytes that making one scene of it goes over.
    pub fn weight(&self) -> usize {
        let on_show = self.0.piles.iter().map(|(_, cards)| cards.len().min(super::limits::HAND));
        CARD_IN_A_SCENE * (on_show.sum::<usize>() + self.0.choices())
    }

    /// Whether somebody may remove other people from this table.
    pub fn may_remove(&self, actor: &Person, moderator: bool) -> Result<(), Refusal> {
        self.0.allows(actor, moderator, Right::Remove)
    }

    /// The step to confirm a reset at, for somebody who may reset.
    pub fn step_for_reset(&self, actor: &Person, moderator: bool) -> Result<u64, Refusal> {
        self.0.allows(actor, moderator, Right::Reset).map(|()| self.0.step)
    }

    pub fn table(&self) -> TableView {
        self.0.view(None)
    }

    /// The table with the cards that only some may see, and with a user's own deck and stack.
    pub fn table_for(&self, user: UserId) -> Private<TableView> {
        Private::new(user, self.0.view(Some(user)))
    }

    /// A deck as a user finds it here, whether or not it has been used yet.
    pub fn deck(&self, deck: &DeckRef, user: UserId, library: &Library) -> Result<DeckView, Refusal> {
        let table = &*self.0;
        let named = table.find_deck(deck, library)?;
        let base = named.draws_from().unwrap_or(named.id());
        let mut view = DeckView {
            left: self.left(&named, user, library),
            deck: named,
            discarded: 0,
            out: 0,
            removed: 0,
            discards: Vec::new(),
            freshness: Freshness::Current,
            calls_for_shuffle: None,
            has_hands: false,
            step: table.step,
        };
        let Some(home) = table.home_by_any_name(base, user, library) else { return Ok(view) };
        if let Some(in_play) = table.deck(home).filter(|it| it.id() == view.deck.id()) {
            view.deck = Arc::clone(in_play);
        }
        let discards = Place::Discards(home);
        view.discarded = table.piles.size(discards);
        view.out = table.out(home);
        view.has_hands = table.has_hands_from(home);
        view.removed = table.on_show(Place::Removed(home)).count();
        view.discards = self.0.shown(discards).take(LATEST_DISCARDS).collect();
        view.calls_for_shuffle = table.shuffle_caller(discards);
        view.freshness = match library.get(base) {
            _ if table.guests.contains(&base) || library.faulty(base).is_some() => Freshness::Current,
            None => Freshness::Gone,
            Some(_) if table.newer(home, library).is_some() => Freshness::NewerWaiting,
            Some(_) => Freshness::Current,
        };
        Ok(view)
    }

    /// How many cards a user can draw from a deck here.
    pub fn left(&self, deck: &Cover, user: UserId, library: &Library) -> usize {
        let base = deck.draws_from().unwrap_or(deck.id());
        match self.0.home_by_any_name(base, user, library) {
            Some(home) => self.0.piles.size(Place::Draw(home)),
            None => library.get(base).map_or(0, |deck| deck.arranged_size()),
        }
    }

    /// The decks that were used here, latest first.
    pub fn recent_decks(&self, library: &Library) -> Vec<LazyDeck> {
        self.0.recent.iter().filter_map(|id| self.0.find_lazily(&DeckRef::Id(*id), library).ok()).collect()
    }

    /// All of a deck's face-up discards, newest first.
    pub fn discards(&self, deck: &Cover, user: UserId, library: &Library) -> Vec<CardView> {
        let home = self.0.home_by_any_name(deck.draws_from().unwrap_or(deck.id()), user, library);
        home.into_iter().flat_map(|home| self.0.shown(Place::Discards(home))).collect()
    }

    /// The name of a pile or a hand that is in view.
    pub(super) fn name_at(&self, key: PlaceKey) -> Option<PlaceName> {
        let place = self.0.place_by_key(key).ok()?;
        (matches!(place, Place::Hand(_)) || !self.0.hides(place)).then(|| self.0.name_of(place))
    }

    /// All the cards that are on show in a place, top first.
    pub fn on_show(&self, key: PlaceKey) -> Result<(PlaceName, Vec<CardView>), Refusal> {
        self.0.place_by_key(key).map(|place| (self.0.name_of(place), self.0.shown(place).collect()))
    }

    /// The places that a user can type the name of, with their sizes.
    pub fn places(&self, user: UserId) -> Vec<(PlaceName, usize)> {
        let places = self.0.named_places(user).into_iter();
        places.map(|(_, place)| (self.0.name_of(place), self.0.piles.size(place))).collect()
    }

    pub fn hand(&self, user: UserId) -> Private<HandView> {
        let table = &*self.0;
        let hand = table.seat_of_user(user).map(|seat| {
            let (hand, sees) = (Place::Hand(seat.id), table.sees_all(user, Place::Hand(seat.id)));
            let faces = |place| {
                table.piles.cards(place).iter().filter(|_| sees).filter_map(|it| table.face_of(it)).collect()
            };
            HandView {
                cards: faces(hand),
                unseen: if sees { 0 } else { table.piles.size(hand) },
                passing: faces(Place::Passing(seat.id)),
            }
        });
        Private::new(user, hand.unwrap_or_default())
    }

    /// The cards that a user could put back.
    pub fn returnable(&self, user: UserId) -> Private<Vec<CardView>> {
        Private::new(user, self.0.returnable(user).into_iter().map(|(_, card)| card).collect())
    }

    /// The cards that a user could name in a place: for a draw pile, all that its deck has.
    pub fn nameable(&self, place: &str, user: UserId, library: &Library) -> Private<Vec<CardView>> {
        let table = &*self.0;
        let all_of = |deck: Option<&Arc<Deck>>| deck.into_iter().flat_map(CardView::all_of).collect();
        let cards = match table.find_place(place, user, library) {
            Ok(Meant::OwnHand) => return self.hand(user).map(|hand| hand.cards),
            Ok(Meant::Place(Place::Draw(home))) => all_of(table.deck(home)),
            Ok(Meant::OfDeck(deck, _)) => all_of(library.get(deck).and_then(|it| it.deck().ok())),
            Ok(Meant::Place(place)) => table.visible_cards(user, place).map(|(_, card)| card).collect(),
            Err(_) => Vec::new(),
        };
        Private::new(user, cards)
    }

    /// The spread that was laid at a step, if everyone may see it.
    pub fn public_spread(&self, step: u64) -> Option<SpreadView> {
        let found = self.0.spreads().find(|(_, spread)| spread.step == step && !spread.private);
        found.map(|(place, spread)| self.spread(place, spread))
    }

    pub fn private_spread(&self, step: u64, user: UserId) -> Option<Private<SpreadView>> {
        let found =
            self.0.spreads().find(|(_, spread)| spread.step == step && spread.reader.user == Some(user));
        found.map(|(place, spread)| Private::new(user, self.spread(place, spread)))
    }

    fn spread(&self, place: Place, spread: &Spread) -> SpreadView {
        let slot = |placed: &Placed| {
            let Mark::Position(number) = placed.look.mark else { return None };
            Some((
                number,
                spread.layout.positions.get(usize::from(number))?.clone(),
                self.0.seen(placed, placed.look.face_up),
            ))
        };
        let mut slots: Vec<_> = self.0.piles.cards(place).iter().filter_map(slot).collect();
        slots.sort_by_key(|(number, ..)| *number);
        let (layout, reader) = (spread.layout.name.clone(), spread.reader.name.clone());
        SpreadView {
            step: spread.step,
            deck: spread.deck.clone(),
            layout,
            reader,
            private: spread.private,
            slots,
        }
    }
}

impl DeckView {
    pub fn id(&self) -> DeckId {
        self.deck.id()
    }
}
