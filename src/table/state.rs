//! Everything in play in one channel.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::piles::{DeckSlot, Mark, Piles, Place, Placed, SeatId, StackId};
use super::session::{Lobby, Session};
use super::{CardView, Cell, Direction, Facing, PlaceKey, Player, SeenBy, Sheet, Shelf};
use crate::deck::{Deck, DeckId, Layout, Version};
use crate::ids::{Person, UserId};
use crate::scene::Point;
use crate::serial::is_default;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    /// The number of the action that made this state. Undo brings an earlier one back with it.
    pub(super) step: u64,
    pub(super) decks: BTreeMap<DeckSlot, InPlay>,
    /// The decks that were used here, latest first.
    pub(super) recent: Vec<DeckId>,
    /// The decks that members brought from libraries of their own. This channel's library has no say in them.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) guests: Vec<DeckId>,
    /// The look-up decks that cards were drawn through.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) lookups: Vec<Version>,
    pub(super) piles: Piles,
    /// In the order in which they were made.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) stacks: Vec<Stack>,
    /// In the order in which people sat down.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) seats: Vec<Seat>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) scores: Vec<(Player, i64)>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) host: Option<Person>,
    /// The stack last played to.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) playing: Option<StackId>,
    /// One for each deck that was dealt from, latest last.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) deals: Vec<Dealt>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) pass: Option<Pass>,
    /// Where people have put piles on the felt.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) spots: BTreeMap<Place, Point>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) turns: Turns,
    /// Who sees hands, if not their owners alone.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) hands: Option<SeenBy>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) sheet: Sheet,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) lobby: Option<Lobby>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) session: Option<Session>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) habits: Habits,
    #[serde(skip)]
    pub(super) shelf: Shelf,
}

/// What somebody has done at this table that most games have no use for. Hands offer it from then on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Habits {
    pub folds: bool,
    pub tricks: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InPlay {
    pub deck: DeckId,
    pub version: Version,
    /// Whose copy it is, for a deck that each player has their own of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<Player>,
    /// The step at which its discards were last shuffled back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shuffled: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stack {
    pub id: StackId,
    pub name: String,
    pub cell: Option<Cell>,
    pub fanned: bool,
    pub purpose: Purpose,
    /// The user whose name is part of its own.
    pub named_after: Option<UserId>,
    /// The step at which its face-down plays were last turned over.
    pub turned_over: u64,
    /// Its key, where that does not follow from its name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: Option<PlaceKey>,
    /// The seat whose zone it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<SeatId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seen_by: SeenBy,
    /// Which of the set-up's stacks it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan: Option<u8>,
}

/// Why a stack exists. All but those that somebody named go when they are empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Purpose {
    Named,
    Unnamed,
    Tricks(SeatId),
    Spread(Spread),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub step: u64,
    pub deck: String,
    pub layout: Layout,
    pub reader: Player,
    /// Only the reader sees the cards that are face up.
    pub private: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub id: SeatId,
    pub player: Player,
    /// False for somebody who left while cards that they played are still on the table.
    pub taken: bool,
    /// The deck that they last took cards to their hand from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deck: Option<DeckId>,
    /// The stack that they last played to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub playing: Option<StackId>,
    /// The counters that a set-up gives each player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counters: Vec<(String, i64)>,
}

/// Whose turn it is. Turns guide, and forbid nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turns {
    pub current: Option<SeatId>,
    /// The step at which the turn began.
    pub since: u64,
    /// Against the order of the seats.
    pub reversed: bool,
    pub dealer: Option<SeatId>,
}

/// The deal that began this round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dealt {
    pub step: u64,
    /// The deck that was named, and the one in play whose cards it gave.
    pub deck: DeckId,
    pub home: DeckSlot,
    /// None if the whole deck was dealt out.
    pub each: Option<usize>,
    pub face: Facing,
    pub up_to: bool,
    /// Those who take part from the next round on, and those of them who have had cards in this one.
    pub seats: Vec<SeatId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub served: Vec<SeatId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lowest_first: bool,
    /// Who dealt it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dealer: Option<UserId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    pub count: usize,
    pub direction: Direction,
}

/// A stored table that breaks the rules.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Damage(&'static str);

impl Table {
    pub fn step(&self) -> u64 {
        self.step
    }

    /// Whether a lobby is open, or turns are being taken.
    pub fn awaits_somebody(&self) -> bool {
        self.lobby.is_some() || self.turns.current.is_some()
    }

    /// The decks that must be on its shelf.
    pub fn versions(&self) -> Vec<Version> {
        let waiting = self.lobby.iter().flat_map(|lobby| &lobby.players).filter_map(|it| it.guest);
        self.decks
            .values()
            .map(|deck| deck.version)
            .chain(self.lookups.iter().copied())
            .chain(waiting)
            .collect()
    }

    pub fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    /// Completes a table that was read from storage, and checks that every card is in exactly one place.
    pub fn with_shelf(self, shelf: Shelf) -> Result<Self, Damage> {
        let table = Self { shelf, ..self };
        let mut unseen = BTreeMap::new();
        for home in table.decks.keys() {
            unseen.insert(*home, vec![true; table.deck(*home).ok_or(Damage("a deck is missing"))?.size()]);
        }
        for (place, cards) in table.piles.iter().filter(|(_, cards)| !cards.is_empty()) {
            if !table.has(place) {
                return Err(Damage("cards lie in a place that does not exist"));
            }
            for card in cards.iter().map(Placed::card) {
                let slot =
                    unseen.get_mut(&card.home).and_then(|copies| copies.get_mut(usize::from(card.copy)));
                if !slot.is_some_and(std::mem::take) {
                    return Err(Damage("a card is unknown, or in two places"));
                }
            }
        }
        if unseen.values().flatten().any(|unseen| *unseen) {
            return Err(Damage("a card is missing"));
        }
        Ok(table)
    }

    fn has(&self, place: Place) -> bool {
        match place {
            Place::Draw(home) | Place::Discards(home) | Place::Removed(home) => {
                self.decks.contains_key(&home)
            }
            Place::Stack(id) => self.stack(id).is_some(),
            Place::Hand(id) | Place::Passing(id) => self.seated().any(|seat| seat.id == id),
        }
    }

    pub(super) fn deck(&self, home: DeckSlot) -> Option<&Arc<Deck>> {
        self.shelf.get(self.decks.get(&home)?.version)
    }

    /// The copy of a deck that a user draws from: their own if they have one, or else the shared one.
    pub(super) fn home(&self, deck: DeckId, user: Option<UserId>) -> Option<DeckSlot> {
        let is_for_user =
            |owner: &Option<Player>| owner.as_ref().is_none_or(|it| it.user.is_some() && it.user == user);
        let copies = self.decks.iter().filter(|(_, it)| it.deck == deck && is_for_user(&it.owner));
        copies.max_by_key(|(_, it)| it.owner.is_some()).map(|(home, _)| *home)
    }

    pub(super) fn stack(&self, id: StackId) -> Option<&Stack> {
        self.stacks.iter().find(|stack| stack.id == id)
    }

    pub(super) fn stack_at(&self, place: Place) -> Option<&Stack> {
        if let Place::Stack(id) = place { self.stack(id) } else { None }
    }

    pub(super) fn spreads(&self) -> impl Iterator<Item = (Place, &Spread)> {
        self.stacks.iter().filter_map(|stack| match &stack.purpose {
            Purpose::Spread(spread) => Some((Place::Stack(stack.id), spread)),
            _ => None,
        })
    }

    pub(super) fn seated(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.seats.iter().filter(|seat| seat.taken)
    }

    pub(super) fn seat_of(&self, player: &Player) -> Option<SeatId> {
        self.seated().find(|seat| seat.player.is(player)).map(|seat| seat.id)
    }

    pub(super) fn seat_of_user(&self, user: UserId) -> Option<&Seat> {
        self.seated().find(|seat| seat.player.user == Some(user))
    }

    pub(super) fn seat_mut(&mut self, id: SeatId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.id == id)
    }

    pub(super) fn player(&self, id: SeatId) -> Option<&Player> {
        self.seats.iter().find(|seat| seat.id == id).map(|seat| &seat.player)
    }

    /// How many cards a seat holds, with those that wait to be passed.
    pub(super) fn held(&self, seat: SeatId) -> usize {
        self.piles.size(Place::Hand(seat)) + self.piles.size(Place::Passing(seat))
    }

    /// The hands that have any of a deck's cards.
    pub(super) fn hands_holding(&self, home: DeckSlot) -> impl Iterator<Item = Place> {
        let hands = self.seated().flat_map(|seat| [Place::Hand(seat.id), Place::Passing(seat.id)]);
        hands.filter(move |hand| self.piles.cards(*hand).iter().any(|placed| placed.card().home == home))
    }

    /// Whether people are playing with hands from a deck, so that a plain Draw must not show its card.
    pub(super) fn has_hands_from(&self, home: DeckSlot) -> bool {
        let mut held = self.seated().flat_map(|seat| self.piles.cards(Place::Hand(seat.id)));
        self.deals.iter().any(|dealt| dealt.home == home && dealt.face == Facing::Down)
            || held.any(|placed| placed.card().home == home && !placed.look.face_up)
    }

    /// The deal that gave people their hands, or else the latest face-up one.
    pub(super) fn dealt(&self) -> Option<&Dealt> {
        self.deals.iter().rfind(|dealt| dealt.face == Facing::Down).or(self.deals.last())
    }

    pub(super) fn points(&self, player: &Player) -> Option<i64> {
        self.scores.iter().find(|(scorer, _)| scorer.is(player)).map(|(_, points)| *points)
    }

    /// A card's face, whether or not anybody may see it.
    pub(super) fn face_of(&self, placed: &Placed) -> Option<CardView> {
        let deck = self.deck(placed.card().home)?;
        let via = placed.look.via.and_then(|via| self.shelf.get(*self.lookups.get(usize::from(via))?));
        Some(CardView::drawn(deck, deck.index_of_copy(placed.card().copy)?, via, placed.look.reversed))
    }

    /// How many of a deck's cards are in hands, stacks or other decks' piles.
    pub(super) fn out(&self, home: DeckSlot) -> usize {
        let own = [Place::Draw(home), Place::Discards(home), Place::Removed(home)];
        let elsewhere = self.piles.iter().filter(|(place, _)| !own.contains(place));
        elsewhere.flat_map(|(_, cards)| cards).filter(|placed| placed.card().home == home).count()
    }

    /// The face-up plays on a stack, each with its seat and its cards' positions.
    pub(super) fn plays(&self, stack: Place) -> Vec<(SeatId, Vec<usize>)> {
        let mut plays: Vec<(SeatId, Vec<usize>)> = Vec::new();
        let shown: Vec<_> = self.on_show(stack).collect();
        for (position, placed) in shown.into_iter().rev() {
            if let Mark::PlayedBy(seat) | Mark::Anonymous(seat) = placed.look.mark {
                match plays.last_mut() {
                    Some((last, positions)) if *last == seat => positions.push(position),
                    _ => plays.push((seat, vec![position])),
                }
            }
        }
        plays
    }

    pub(super) fn has_anonymous_plays(&self, stack: Place) -> bool {
        self.piles.cards(stack).iter().any(|placed| matches!(placed.look.mark, Mark::Anonymous(_)))
    }
}
