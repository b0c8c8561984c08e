//! The whole table as one viewer sees it, or as everyone does.

use super::habits::FIRST_STACK;
use super::piles::{DeckSlot, Mark, Place, Placed, SeatId};
use super::state::{Dealt, Seat};
use super::{
    CardView, DealView, Entry, Lying, PileView, PlaceName, Player, SeatView, Seen, SeenPile, Table,
    TableView, TurnView,
};
use crate::deck::{Color, Deck};
use crate::ids::UserId;
use crate::scene::Back;

/// How many cards of a fan are shown.
const FAN: usize = 60;

impl Table {
    /// With a viewer, it must leave this module as a [`Private`](crate::secrecy::Private).
    pub(super) fn view(&self, viewer: Option<UserId>) -> TableView {
        let seen_pile = |place| SeenPile(self.key_of(place), self.piles.shrunk(place));
        let stacks = || self.stacks.iter().rev().map(|stack| (stack, Place::Stack(stack.id)));
        let is_waiting =
            |place: &Place| self.piles.cards(*place).iter().any(|it| it.look.waiting_seat().is_some());
        let waiting = self
            .playing
            .map(Place::Stack)
            .into_iter()
            .chain(stacks().map(|(_, place)| place))
            .find(is_waiting);
        let judged = stacks().find(|(stack, place)| {
            self.has_anonymous_plays(*place)
                || stack.turned_over > 0 && stack.turned_over == self.piles.changed(*place)
        });
        let deck = self.current_deck(viewer);
        let named = self.shelf.decks().iter().find(|it| Some(it.id()) == deck);
        let home = deck.and_then(|deck| self.home(deck, viewer));
        let discards = home.map(Place::Discards);
        let me = viewer.and_then(|viewer| self.seat_of_user(viewer));
        let deal = |dealt @ &Dealt { step, face, up_to, each, .. }: &Dealt| {
            // The first release did not note who had cards from a deal.
            let served = dealt.served.is_empty() || me.is_some_and(|me| dealt.served.contains(&me.id));
            DealView { step, face, up_to, each, served }
        };
        let turns = &self.turns;
        let is_drawn = |place: &Place| !matches!(place, Place::Hand(_)) && !self.hides(*place);
        let player = |seat: Option<SeatId>| self.player(seat?).cloned();
        TableView {
            step: self.step,
            piles: self.places().filter(is_drawn).map(|place| self.pile_view(place, viewer)).collect(),
            seats: self.seated().map(|seat| self.seat_view(seat, waiting, viewer)).collect(),
            counters: self
                .scores
                .iter()
                .filter(|(player, _)| self.seat_of(player).is_none())
                .cloned()
                .collect(),
            host: self.host.as_ref().map(Player::from),
            deck,
            deck_name: named.map(|deck| deck.name().to_owned()).unwrap_or_default(),
            can_draw: named.is_some_and(|deck| self.can_draw(deck, viewer)),
            discards: discards
                .filter(|it| self.piles.cards(*it).last().is_some_and(|top| top.look.face_up))
                .map(seen_pile),
            has_hands: self.decks.keys().any(|home| self.has_hands_from(*home)),
            dealt: self.dealt().map(deal),
            latest_deal: self.deals.last().map(deal),
            spreads: self.spreads().map(|(place, spread)| (spread.step, self.name_of(place))).collect(),
            playing: self.playing.map(|stack| seen_pile(Place::Stack(stack))),
            pass: self.pass.map(|pass| (pass.count, pass.direction)),
            waiting: waiting.map(|place| self.key_of(place)),
            judging: judged.map(|(_, place)| {
                (SeenPile(self.key_of(place), self.piles.changed(place)), self.entries(place))
            }),
            play_to: self.play_stack(viewer).map_or_else(
                || PlaceName::Stack(FIRST_STACK.into()),
                |stack| self.name_of(Place::Stack(stack)),
            ),
            turn: player(turns.current).map(|player| TurnView {
                player,
                since: turns.since,
                reversed: turns.reversed,
            }),
            dealer: player(turns.dealer),
            sheet: self.sheet.clone(),
            habits: self.habits,
            lobby: self.lobby.as_ref().map(|lobby| lobby.view(self)),
            setup: self.session.as_ref().map(|session| session.view(self, viewer)),
        }
    }

    /// Whether a set-up keeps even its name from the players.
    pub(super) fn hides(&self, place: Place) -> bool {
        self.session.as_ref().is_some_and(|session| session.hides(self, place))
    }

    fn can_draw(&self, named: &Deck, viewer: Option<UserId>) -> bool {
        // Somebody who has no copy of their own yet gets a full one.
        self.home(named.draws_from().unwrap_or(named.id()), viewer).is_none_or(|home| {
            let refills = named.draft().refill || self.deck(home).is_some_and(|base| base.draft().refill);
            self.piles.size(Place::Draw(home)) > 0 || refills && self.piles.size(Place::Discards(home)) > 0
        })
    }

    fn pile_view(&self, place: Place, viewer: Option<UserId>) -> PileView {
        let stack = self.stack_at(place);
        let fanned = stack.is_some_and(|stack| stack.fanned);
        let cell = stack.and_then(|stack| stack.cell);
        let seat = self.owning_seat(place).or_else(|| self.seat_of(self.deck_owner(place)?));
        PileView {
            key: self.key_of(place),
            name: self.name_of(place),
            owner: self.deck_owner(place).map(|owner| owner.name.clone()),
            size: self.piles.size(place),
            fanned,
            cell,
            lying: self.lying(place, if fanned { FAN } else { 1 }, viewer),
            changed: self.piles.changed(place),
            at: cell.map(Into::into).or_else(|| self.spots.get(&place).copied()),
            seat: self.seated().position(|it| Some(it.id) == seat),
            may_take: viewer.is_some_and(|viewer| self.may_take(viewer, place).is_ok()),
        }
    }

    /// The top cards of a place, bottom first.
    pub(super) fn lying(&self, place: Place, most: usize, viewer: Option<UserId>) -> Vec<Lying> {
        let sees_all = viewer.is_some_and(|viewer| self.sees_all(viewer, place));
        let spread = self.spreads().find(|(at, _)| *at == place).map(|(_, spread)| spread);
        let is_reader = viewer.is_some() && spread.is_some_and(|spread| spread.reader.user == viewer);
        let (cards, is_open) = (self.piles.cards(place), self.uncovered(place) > 0 || is_reader);
        let lying = |(position, placed): (usize, &Placed)| Lying {
            position,
            seen: match place {
                // Another deck's card that was shuffled into a draw pile must not show by its back.
                Place::Draw(home) => self.back_of(home),
                _ => self.seen(placed, sees_all || is_open && placed.look.face_up),
            },
            face_up: is_open && placed.look.face_up,
            played_by: match placed.look.mark {
                Mark::PlayedBy(seat) if self.owning_seat(place) != Some(seat) => {
                    self.player(seat).map(|it| it.name.clone())
                }
                _ => None,
            },
            sideways: placed.look.pose.sideways,
            counters: placed.look.pose.counters,
            slot: match (placed.look.mark, spread) {
                (Mark::Position(at), Some(spread)) => spread.layout.positions.get(usize::from(at)).cloned(),
                _ => None,
            },
        };
        cards.iter().enumerate().skip(cards.len().saturating_sub(most)).map(lying).collect()
    }

    fn seat_view(&self, seat: &Seat, waiting: Option<Place>, viewer: Option<UserId>) -> SeatView {
        let hand = Place::Hand(seat.id);
        let is_seen = viewer
            .is_some_and(|viewer| seat.player.user == Some(viewer) || self.sees_all(viewer, hand))
            || self.piles.cards(hand).iter().any(|placed| placed.look.face_up);
        let mut plays = waiting.into_iter().flat_map(|place| self.piles.cards(place));
        SeatView {
            key: self.key_of(hand),
            player: seat.player.clone(),
            cards: self.held(seat.id),
            face_up: self.shown(hand).collect(),
            hand: if is_seen { self.lying(hand, usize::MAX, viewer) } else { Vec::new() },
            mark: self.piles.changed(hand),
            points: self.points(&seat.player),
            counters: seat.counters.clone(),
            is_waiting: self.waits_for_a_deal(seat.id),
            has_chosen_to_pass: self.piles.size(Place::Passing(seat.id)) > 0,
            has_played_face_down: plays.any(|placed| placed.look.waiting_seat() == Some(seat.id)),
        }
    }

    fn entries(&self, place: Place) -> Vec<Entry> {
        let cards = self.piles.cards(place);
        let entry = |(seat, positions): (_, Vec<usize>)| Entry {
            author: self.player(seat).filter(|_| !self.has_anonymous_plays(place)).map(|it| it.name.clone()),
            cards: positions.into_iter().filter_map(|position| self.face_of(cards.get(position)?)).collect(),
        };
        self.plays(place).into_iter().map(entry).collect()
    }

    /// The cards that are on show in a place, top first.
    pub(super) fn shown(&self, place: Place) -> impl Iterator<Item = CardView> {
        self.on_show(place).filter_map(|(_, placed)| self.face_of(placed))
    }

    pub(super) fn seen(&self, placed: &Placed, is_visible: bool) -> Seen {
        match self.face_of(placed).filter(|_| is_visible) {
            Some(card) => Seen::Up(card),
            None => self.back_of(placed.card().home),
        }
    }

    fn back_of(&self, home: DeckSlot) -> Seen {
        Seen::Down(self.deck(home).map_or(Back::plain(Color(0)), |deck| Back::of(deck)))
    }
}
