//! Looking at a table: the only way in which its state leaves this module.

use std::sync::Arc;

use super::piles::{Mark, Place, Placed};
use super::places::Meant;
use super::rules::waiting_seat;
use super::state::{Dealt, Seat, Spread};
use super::view::SeatView;
use super::{
    CardView, DealView, DeckRef, DeckView, Entry, HandView, PileView, PlaceKey, PlaceName, Player, Reach,
    Refusal, Seen, SpreadView, Standing, Table, TableView,
};
use crate::deck::{Color, Deck, DeckId, Library};
use crate::ids::{Person, UserId};
use crate::secrecy::Private;

/// How many cards of a fan are shown.
const FAN: usize = 60;
const LATEST_DISCARDS: usize = 10;

/// A table at one moment. What is not for everyone comes out of it as [`Private`].
#[derive(Clone)]
pub struct Sight(Arc<Table>);

impl Sight {
    pub fn new(table: Arc<Table>) -> Self {
        Self(table)
    }

    pub fn step(&self) -> u64 {
        self.0.step
    }

    /// The step to confirm a reset at, for somebody who may reset.
    pub fn step_for_reset(&self, actor: &Person, moderator: bool) -> Result<u64, Refusal> {
        self.0.allows(actor, moderator, "reset the table").map(|()| self.0.step)
    }

    pub fn table(&self) -> TableView {
        let table = &*self.0;
        let reach = |place| Reach(table.key_of(place), table.piles.shrunk(place));
        let stacks = || table.stacks.iter().rev().map(|stack| (stack, Place::Stack(stack.id)));
        let is_waiting =
            |place: &Place| table.piles.cards(*place).iter().any(|it| waiting_seat(it).is_some());
        let waiting = table
            .playing
            .map(Place::Stack)
            .into_iter()
            .chain(stacks().map(|(_, place)| place))
            .find(is_waiting);
        let judged = stacks().find(|(stack, place)| {
            table.has_anonymous_plays(*place)
                || stack.turned_over > 0 && stack.turned_over == table.piles.changed(*place)
        });
        let deck = table.current_deck();
        let deal = |dealt: &Dealt| DealView { step: dealt.step, face: dealt.face, up_to: dealt.up_to };
        TableView {
            step: table.step,
            piles: table
                .places()
                .filter(|it| !matches!(it, Place::Hand(_)))
                .map(|it| self.pile(it))
                .collect(),
            seats: table.seated().map(|seat| self.seat(seat, waiting)).collect(),
            counters: table
                .scores
                .iter()
                .filter(|(player, _)| table.seat_of(player).is_none())
                .cloned()
                .collect(),
            host: table.host.as_ref().map(Player::from),
            deck,
            discards: deck.and_then(|deck| table.home(deck, None)).map(|home| reach(Place::Discards(home))),
            has_hands: table.decks.keys().any(|home| table.has_hands_from(*home)),
            dealt: table.dealt().map(deal),
            latest_deal: table.deals.last().map(deal),
            spreads: table.spreads().map(|(place, spread)| (spread.step, table.name_of(place))).collect(),
            playing: table.playing.map(|stack| reach(Place::Stack(stack))),
            pass: table.pass.map(|pass| (pass.count, pass.direction)),
            waiting: waiting.map(|place| table.key_of(place)),
            judging: judged.map(|(_, place)| {
                (Reach(table.key_of(place), table.piles.changed(place)), self.entries(place))
            }),
        }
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
            standing: Standing::Current,
            calls_for_shuffle: None,
            has_hands: false,
            step: table.step,
        };
        let Some(home) = table.home(base, Some(user)) else { return Ok(view) };
        if let Some(in_play) = table.deck(home).filter(|_| view.deck.draws_from().is_none()) {
            view.deck = Arc::clone(in_play);
        }
        let discards = Place::Discards(home);
        view.discarded = table.piles.size(discards);
        view.out = table.out(home);
        view.has_hands = table.has_hands_from(home);
        view.removed = table.on_show(Place::Removed(home)).count();
        view.discards = self.shown(discards).take(LATEST_DISCARDS).collect();
        view.calls_for_shuffle = table.shuffle_caller(discards);
        view.standing = match library.get(base) {
            None => Standing::Gone,
            Some(_) if table.newer(home, library).is_some() => Standing::NewerWaiting,
            Some(_) => Standing::Current,
        };
        Ok(view)
    }

    /// How many cards a user can draw from a deck here.
    pub fn left(&self, deck: &Deck, user: UserId, library: &Library) -> usize {
        let base = deck.draws_from().unwrap_or(deck.id());
        match self.0.home(base, Some(user)) {
            Some(home) => self.0.piles.size(Place::Draw(home)),
            None => library.get(base).map_or(0, |deck| deck.arranged_size()),
        }
    }

    /// The decks that were used here, latest first.
    pub fn recent_decks(&self, library: &Library) -> Vec<Arc<Deck>> {
        self.0.recent.iter().filter_map(|id| self.0.find_deck(&DeckRef::Id(*id), library).ok()).collect()
    }

    /// All of a deck's face-up discards, newest first.
    pub fn discards(&self, deck: &Deck, user: UserId) -> Vec<CardView> {
        let home = self.0.home(deck.draws_from().unwrap_or(deck.id()), Some(user));
        home.into_iter().flat_map(|home| self.shown(Place::Discards(home))).collect()
    }

    /// All the cards that are on show in a place, top first.
    pub fn on_show(&self, key: PlaceKey) -> Result<(PlaceName, Vec<CardView>), Refusal> {
        self.0.place_by_key(key).map(|place| (self.0.name_of(place), self.shown(place).collect()))
    }

    /// The places that a user can type the name of, with their sizes.
    pub fn places(&self, user: UserId) -> Vec<(PlaceName, usize)> {
        let places = self.0.named_places(user).into_iter();
        places.map(|(_, place)| (self.0.name_of(place), self.0.piles.size(place))).collect()
    }

    pub fn hand(&self, user: UserId) -> Private<HandView> {
        let table = &*self.0;
        let faces =
            |place| table.piles.cards(place).iter().filter_map(|placed| table.face_of(placed)).collect();
        let hand = table.seated().find(|seat| seat.player.user == Some(user)).map(|seat| HandView {
            cards: faces(Place::Hand(seat.id)),
            changed: table.piles.changed(Place::Hand(seat.id)),
            passing: faces(Place::Passing(seat.id)),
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
            Ok(Meant::OfDeck(deck, _)) => all_of(library.get(deck)),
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
            Some((number, spread.layout.positions.get(usize::from(number))?.clone(), self.seen(placed, true)))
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

    fn pile(&self, place: Place) -> PileView {
        let table = &*self.0;
        let stack = if let Place::Stack(id) = place { table.stack(id) } else { None };
        let fanned = stack.is_some_and(|stack| stack.fanned);
        let cards = table.piles.cards(place);
        let top = cards.iter().skip(cards.len().saturating_sub(if fanned { FAN } else { 1 }));
        let show = |placed: &Placed| match (place, placed.look.mark) {
            // Another deck's card that was shuffled into a draw pile must not show by its back.
            (Place::Draw(home), _) => {
                (Seen::Down(table.deck(home).map_or(Color(0), |deck| deck.color())), None)
            }
            (_, Mark::PlayedBy(seat)) => {
                (self.seen(placed, true), table.player(seat).map(|it| it.name.clone()))
            }
            _ => (self.seen(placed, table.uncovered(place) > 0), None),
        };
        PileView {
            key: table.key_of(place),
            name: table.name_of(place),
            owner: table.deck_owner(place).map(|owner| owner.name.clone()),
            size: cards.len(),
            fanned,
            cell: stack.and_then(|stack| stack.cell),
            cards: top.map(show).collect(),
            changed: table.piles.changed(place),
        }
    }

    fn seat(&self, seat: &Seat, waiting: Option<Place>) -> SeatView {
        let (table, hand) = (&*self.0, Place::Hand(seat.id));
        let mut plays = waiting.into_iter().flat_map(|place| table.piles.cards(place));
        SeatView {
            key: table.key_of(hand),
            player: seat.player.clone(),
            cards: table.held(seat.id),
            face_up: self.shown(hand).collect(),
            points: table.points(&seat.player),
            has_chosen_to_pass: table.piles.size(Place::Passing(seat.id)) > 0,
            has_played_face_down: plays.any(|placed| waiting_seat(placed) == Some(seat.id)),
        }
    }

    fn entries(&self, place: Place) -> Vec<Entry> {
        let (table, cards) = (&*self.0, self.0.piles.cards(place));
        let entry = |(seat, positions): (_, Vec<usize>)| Entry {
            author: table
                .player(seat)
                .filter(|_| !table.has_anonymous_plays(place))
                .map(|it| it.name.clone()),
            cards: positions.into_iter().filter_map(|position| table.face_of(cards.get(position)?)).collect(),
        };
        table.plays(place).into_iter().map(entry).collect()
    }

    fn shown(&self, place: Place) -> impl Iterator<Item = CardView> {
        self.0.on_show(place).filter_map(|(_, placed)| self.0.face_of(placed))
    }

    fn seen(&self, placed: &Placed, is_uncovered: bool) -> Seen {
        match self.0.face_of(placed).filter(|_| is_uncovered && placed.look.face_up) {
            Some(card) => Seen::Up(card),
            None => Seen::Down(self.0.deck(placed.card().home).map_or(Color(0), |deck| deck.color())),
        }
    }
}

impl DeckView {
    pub fn id(&self) -> DeckId {
        self.deck.id()
    }
}
