//! Where every card is.
//!
//! What must hold: each copy of each card on the table lies in exactly one place. Only this file can make a card, drop one or
//! move one between places, and a stored table is checked card by card when it is opened. A card that is drawn twice or lost is
//! what players forgive least, and no rule elsewhere can cause it.

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Depth, Facing};
use crate::serial::is_default;

/// Which of the table's decks in play. A card's is its home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DeckSlot(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StackId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SeatId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Place {
    Draw(DeckSlot),
    Discards(DeckSlot),
    /// Face up if removed for good, face down if a recipe left them out.
    Removed(DeckSlot),
    Stack(StackId),
    Hand(SeatId),
    /// Chosen to be passed, and waiting for the other players.
    Passing(SeatId),
}

impl Place {
    /// The deck whose pile it is.
    pub fn deck(self) -> Option<DeckSlot> {
        match self {
            Self::Draw(home) | Self::Discards(home) | Self::Removed(home) => Some(home),
            _ => None,
        }
    }
}

/// One physical card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CardId {
    pub home: DeckSlot,
    pub copy: u16,
}

/// How a card lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub face_up: bool,
    pub reversed: bool,
    /// The look-up deck that it was drawn through, as a place in the table's list of them.
    pub via: Option<u8>,
    pub mark: Mark,
    pub pose: Pose,
    /// A player's own deck that it was put into, and that it goes back to in place of its own.
    pub joined: Option<DeckSlot>,
}

/// What has been done to a card on a stack. It lasts until the card leaves the stacks or is shuffled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose {
    pub sideways: bool,
    pub counters: u8,
}

impl Look {
    /// How it lies in a draw pile.
    pub fn put_away(self) -> Self {
        Self { joined: self.joined, ..Self::default() }
    }

    /// Who played it, if it is waiting to be turned over.
    pub fn waiting_seat(self) -> Option<SeatId> {
        match self.mark {
            Mark::PlayedBy(seat) if !self.face_up => Some(seat),
            _ => None,
        }
    }

    pub fn face(self) -> Facing {
        if self.face_up { Facing::Up } else { Facing::Down }
    }
}

/// What a card means where it lies. It is wiped when the card moves on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    #[default]
    None,
    PlayedBy(SeatId),
    /// Played by a seat that nobody may learn until the winner is picked.
    Anonymous(SeatId),
    /// A position in a spread.
    Position(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub struct Placed {
    card: CardId,
    pub look: Look,
}

impl Placed {
    pub fn card(&self) -> CardId {
        self.card
    }

    /// The deck that it is discarded and returned to.
    pub fn belongs(&self) -> DeckSlot {
        self.look.joined.unwrap_or(self.card.home)
    }

    /// The same card as it would look lying another way.
    pub fn with(self, look: Look) -> Self {
        Self { look, ..self }
    }
}

/// One card's part in a move.
#[derive(Clone, Copy, Debug)]
pub struct Carry {
    /// Counted from the bottom of the pile that it leaves.
    pub position: usize,
    pub to: Place,
    pub depth: Depth,
    pub look: Look,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Piles(BTreeMap<Place, Pile>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Pile {
    /// Bottom first.
    cards: Vec<Placed>,
    /// The step at which it last changed, by which a stale button is known.
    changed: u64,
    /// The step at which cards last left it.
    #[serde(default, skip_serializing_if = "is_default")]
    shrunk: u64,
}

impl Piles {
    /// Bottom first.
    pub fn cards(&self, place: Place) -> &[Placed] {
        self.0.get(&place).map_or(&[], |pile| &pile.cards)
    }

    pub fn size(&self, place: Place) -> usize {
        self.cards(place).len()
    }

    pub fn changed(&self, place: Place) -> u64 {
        self.0.get(&place).map_or(0, |pile| pile.changed)
    }

    pub fn shrunk(&self, place: Place) -> u64 {
        self.0.get(&place).map_or(0, |pile| pile.shrunk)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Place, &[Placed])> {
        self.0.iter().map(|(place, pile)| (*place, pile.cards.as_slice()))
    }

    pub fn total(&self) -> usize {
        self.iter().map(|(_, cards)| cards.len()).sum()
    }

    /// Puts a deck's cards on the table: those in `order` as its draw pile, and the rest aside.
    pub fn add_deck(&mut self, home: DeckSlot, size: usize, order: &[u16], step: u64) {
        let mut unplaced = vec![true; size];
        let mut place = |copy: u16| {
            let is_first = std::mem::take(unplaced.get_mut(usize::from(copy))?);
            is_first.then_some(Placed { card: CardId { home, copy }, look: Look::default() })
        };
        let pile: Vec<_> = order.iter().copied().filter_map(&mut place).collect();
        let aside: Vec<_> = (0..=u16::MAX).take(size).filter_map(place).collect();
        for (place, cards) in [(Place::Draw(home), pile), (Place::Removed(home), aside)] {
            if !cards.is_empty() {
                self.touch(place, step).cards.extend(cards);
            }
        }
    }

    /// Takes all of a deck's cards off the table, wherever they are.
    pub fn remove_deck(&mut self, home: DeckSlot, step: u64) {
        for pile in self.0.values_mut().filter(|pile| pile.cards.iter().any(|it| it.card.home == home)) {
            pile.cards.retain(|placed| placed.card.home != home);
            (pile.changed, pile.shrunk) = (step, step);
        }
    }

    /// Has the cards that joined a deck belong to their own again.
    pub fn disown(&mut self, home: DeckSlot) {
        for placed in self.0.values_mut().flat_map(|pile| &mut pile.cards) {
            placed.look.joined.take_if(|joined| *joined == home);
        }
    }

    /// Moves cards out of one pile. Those with the same destination are put down in the order given.
    pub fn transfer(&mut self, from: Place, carries: &[Carry], step: u64, rng: &mut dyn Rng) {
        if carries.is_empty() {
            return;
        }
        let source = self.touch(from, step);
        source.shrunk = step;
        let mut stays = vec![true; source.cards.len()];
        let mut arriving: BTreeMap<(Place, Depth), Vec<Placed>> = BTreeMap::new();
        for carry in carries {
            if let (Some(placed), Some(stays @ true)) =
                (source.cards.get(carry.position), stays.get_mut(carry.position))
            {
                *stays = false;
                arriving
                    .entry((carry.to, carry.depth))
                    .or_default()
                    .push(Placed { look: carry.look, ..*placed });
            }
        }
        let mut stays = stays.into_iter();
        source.cards.retain(|_| stays.next().unwrap_or(true));
        for ((to, depth), cards) in arriving {
            insert(&mut self.touch(to, step).cards, cards, depth, rng);
        }
    }

    pub fn shuffle(&mut self, place: Place, step: u64, rng: &mut dyn Rng) {
        self.touch(place, step).cards.shuffle(rng);
    }

    pub fn reverse(&mut self, place: Place, step: u64) {
        self.touch(place, step).cards.reverse();
    }

    /// Cards with equal keys keep their order.
    pub fn sort<K: Ord>(&mut self, place: Place, step: u64, key: impl FnMut(&Placed) -> K) {
        self.touch(place, step).cards.sort_by_cached_key(key);
    }

    /// How a pile's cards lie, bottom first, to be changed.
    pub fn looks(&mut self, place: Place, step: u64) -> impl Iterator<Item = &mut Look> {
        self.touch(place, step).cards.iter_mut().map(|placed| &mut placed.look)
    }

    /// A pose moves no card, so what somebody has selected in the pile still holds.
    pub fn pose(&mut self, place: Place, position: usize) -> Option<&mut Pose> {
        Some(&mut self.0.get_mut(&place)?.cards.get_mut(position)?.look.pose)
    }

    /// Forgets the marks of a place that no longer exists, provided that it is empty.
    pub fn close(&mut self, place: Place) {
        if self.size(place) == 0 {
            self.0.remove(&place);
        }
    }

    fn touch(&mut self, place: Place, step: u64) -> &mut Pile {
        let pile = self.0.entry(place).or_default();
        pile.changed = step;
        pile
    }
}

fn insert(pile: &mut Vec<Placed>, mut cards: Vec<Placed>, depth: Depth, rng: &mut dyn Rng) {
    let at = match depth {
        Depth::Top => pile.len(),
        Depth::Bottom => 0,
        Depth::Under(above) => pile.len().saturating_sub(above),
        Depth::Shuffled => {
            let mut is_new = [vec![true; cards.len()], vec![false; pile.len()]].concat();
            is_new.shuffle(rng);
            cards.shuffle(rng);
            let (mut new, mut old) = (cards.into_iter(), std::mem::take(pile).into_iter());
            pile.extend(is_new.into_iter().filter_map(|is_new| if is_new { new.next() } else { old.next() }));
            return;
        }
    };
    pile.splice(at..at, cards);
}

// A card is stored as one number, with what is usually zero in the high bits, so that most take 3 bytes.

impl From<Placed> for u64 {
    fn from(Placed { card, look }: Placed) -> Self {
        let (mark, detail): (u8, u8) = match look.mark {
            Mark::None => (0, 0),
            Mark::PlayedBy(seat) => (1, seat.0),
            Mark::Anonymous(seat) => (2, seat.0),
            Mark::Position(position) => (3, position),
        };
        let flags = u8::from(look.reversed)
            | u8::from(look.via.is_some()) << 1
            | mark << 2
            | u8::from(look.pose.sideways) << 4;
        // There are fewer than 127 decks, which leaves the top bit free.
        let (via, joined) = (look.via.unwrap_or(0), look.joined.map_or(0, |home| home.0.saturating_add(1)));
        let [low, high] = card.copy.to_le_bytes();
        let bits =
            Self::from_le_bytes([low, high, card.home.0, flags, via, detail, look.pose.counters, joined]);
        bits << 1 | Self::from(look.face_up)
    }
}

impl From<u64> for Placed {
    fn from(bits: u64) -> Self {
        let [low, high, home, flags, via, detail, counters, joined] = (bits >> 1).to_le_bytes();
        let mark = match flags >> 2 & 3 {
            1 => Mark::PlayedBy(SeatId(detail)),
            2 => Mark::Anonymous(SeatId(detail)),
            3 => Mark::Position(detail),
            _ => Mark::None,
        };
        Self {
            card: CardId { home: DeckSlot(home), copy: u16::from_le_bytes([low, high]) },
            look: Look {
                face_up: bits & 1 != 0,
                reversed: flags & 1 != 0,
                via: (flags & 2 != 0).then_some(via),
                mark,
                pose: Pose { sideways: flags & 16 != 0, counters },
                joined: joined.checked_sub(1).map(DeckSlot),
            },
        }
    }
}

#[cfg(test)]
impl Piles {
    /// Damages a pile by making its first card a second copy of the next.
    pub fn repeat_a_card(&mut self, place: Place) {
        let cards = &mut self.0.get_mut(&place).unwrap().cards;
        cards[0] = cards[1];
    }

    /// Swaps the cards at these positions around, leaving everything else about the table as it is.
    pub fn redeal(&mut self, positions: &[(Place, usize)], rng: &mut dyn Rng) {
        let mut cards: Vec<_> = positions.iter().map(|(place, at)| self.cards(*place)[*at].card).collect();
        cards.shuffle(rng);
        for ((place, at), card) in positions.iter().zip(cards) {
            self.0.get_mut(place).unwrap().cards[*at].card = card;
        }
    }
}
