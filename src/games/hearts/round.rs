//! The rules of Hearts.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::deck::Suit;
use crate::games::log::Log;
use crate::games::playing_card::{Card, QUEEN};
use crate::games::refusal::{Refusal, require};
use crate::games::rules::GameRng;
use crate::games::seat::{Departure, Seat};

pub const SEATS: usize = 4;
pub const PASSED: usize = 3;
pub const TRICKS: usize = 13;
pub const THE_QUEEN: Card = Card::new(QUEEN, Suit::Spades);
const OPENER: Card = Card::new(0, Suit::Clubs);
const ALL_POINTS: u32 = 26;

/// The score that ends the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Pass([Card; PASSED]),
    Play(Card),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Dealt,
    /// Everyone's three cards went this many seats on.
    Passed(usize),
    Played(Seat, Card),
    Took {
        seat: Seat,
        points: u32,
    },
    Moon(Seat),
    Scored,
    TimedOut(Seat),
    Departed(Seat, Departure),
}

#[derive(Debug, Error)]
pub enum Foul {
    #[error("Pass three different cards. Select exactly three, and try again.")]
    NotThree,
    #[error("That card cannot be played now. Open My hand to see which can.")]
    Illegal,
}

impl From<Foul> for Refusal {
    fn from(foul: Foul) -> Self {
        Self::rule(foul)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hearts {
    pub(super) table: Table,
    pub(super) chairs: [Chair; SEATS],
}

/// All that is public.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub target: Target,
    /// The points of each finished hand.
    pub sheet: Vec<[u32; SEATS]>,
    /// Those who have still to choose what to pass.
    pub passing: Vec<Seat>,
    pub turn: Option<Seat>,
    /// This hand's cards, in the order of play.
    pub plays: Vec<(Seat, Card)>,
    /// It outlasts its hand.
    pub last_trick: Vec<(Seat, Card)>,
    pub winner: Option<Seat>,
    pub log: Log<Event>,
}

/// All that only one seat knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chair {
    /// Sorted. Cards that are chosen for passing stay here until everyone has chosen.
    pub hand: Vec<Card>,
    pub passed: Vec<Card>,
    pub received: Vec<Card>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct View {
    pub table: Table,
    pub viewer: Option<Seat>,
    pub own: Chair,
    pub legal: Vec<Card>,
}

pub fn points(card: Card) -> u32 {
    if card == THE_QUEEN { 13 } else { u32::from(card.suit() == Suit::Hearts) }
}

pub fn points_in(trick: &[(Seat, Card)]) -> u32 {
    trick.iter().map(|(_, card)| points(*card)).sum()
}

/// The highest card of the suit that was led, and who played it.
pub fn best(trick: &[(Seat, Card)]) -> Option<(Seat, Card)> {
    let led = trick.first()?.1.suit();
    trick.iter().copied().filter(|(_, card)| card.suit() == led).max_by_key(|(_, card)| *card)
}

/// The seat that is this many places on.
pub fn onward(seat: Seat, places: usize) -> Seat {
    Seat(((seat.index() + places) % SEATS) as u8)
}

impl Table {
    /// How many seats on this hand's cards are passed: left, right, across, and not at all.
    pub fn pass_distance(&self) -> usize {
        [1, 3, 2].get(self.sheet.len() % 4).copied().unwrap_or(0)
    }

    pub fn awaited(&self) -> Vec<Seat> {
        self.passing.iter().copied().chain(self.turn).collect()
    }

    pub fn trick(&self) -> &[(Seat, Card)] {
        self.plays.chunks_exact(SEATS).remainder()
    }

    pub fn is_broken(&self) -> bool {
        points_in(&self.plays) > 0
    }

    /// The points that a seat has taken in this hand.
    pub fn taken(&self, seat: Seat) -> u32 {
        let won = |trick: &&[(Seat, Card)]| best(trick).is_some_and(|(taker, _)| taker == seat);
        self.plays.chunks_exact(SEATS).filter(won).map(points_in).sum()
    }

    pub fn score(&self, seat: Seat) -> u32 {
        self.sheet.iter().filter_map(|points| points.get(seat.index())).sum()
    }

    pub fn cards_held(&self, seat: Seat) -> usize {
        TRICKS.saturating_sub(self.plays.iter().filter(|(player, _)| *player == seat).count())
    }
}

impl Hearts {
    pub(super) fn new(target: Target, rng: &mut GameRng) -> Self {
        let (sheet, passing, plays, last_trick) = Default::default();
        let table =
            Table { target, sheet, passing, turn: None, plays, last_trick, winner: None, log: Log::new() };
        let mut hearts = Self { table, chairs: Default::default() };
        hearts.deal_hand(rng);
        hearts
    }

    pub(super) fn deal_hand(&mut self, rng: &mut GameRng) {
        let mut pack: Vec<_> = Card::pack().collect();
        pack.shuffle(rng);
        for (chair, hand) in self.chairs.iter_mut().zip(pack.chunks_mut(TRICKS)) {
            hand.sort_unstable();
            *chair = Chair { hand: hand.to_vec(), ..Chair::default() };
        }
        self.table.plays.clear();
        self.table.log.push(Event::Dealt);
        (self.table.passing, self.table.turn) = match self.table.pass_distance() {
            0 => (Vec::new(), self.opener()),
            _ => (Seat::all(SEATS).collect(), None),
        };
    }

    pub(super) fn hand(&self, seat: Seat) -> &[Card] {
        self.chairs.get(seat.index()).map_or(&[], |chair| &chair.hand)
    }

    fn opener(&self) -> Option<Seat> {
        Seat::all(SEATS).find(|seat| self.hand(*seat).contains(&OPENER))
    }

    pub(super) fn pass(&mut self, seat: Seat, mut cards: [Card; PASSED]) -> Result<(), Refusal> {
        cards.sort_unstable();
        require(self.table.passing.contains(&seat), Refusal::NotNow)?;
        require(cards.is_sorted_by(|a, b| a < b), Foul::NotThree)?;
        let chair = self.chairs.get_mut(seat.index()).ok_or(Refusal::NotPlaying)?;
        require(cards.iter().all(|card| chair.hand.contains(card)), Refusal::NotHeld)?;
        chair.passed = cards.into();
        self.table.passing.retain(|other| *other != seat);
        if self.table.passing.is_empty() {
            self.exchange();
        }
        Ok(())
    }

    fn exchange(&mut self) {
        let distance = self.table.pass_distance();
        let mut gifts = self.chairs.each_ref().map(|chair| chair.passed.clone());
        gifts.rotate_right(distance);
        for (chair, gift) in self.chairs.iter_mut().zip(gifts) {
            chair.hand.retain(|card| !chair.passed.contains(card));
            chair.hand.extend(&gift);
            chair.hand.sort_unstable();
            chair.received = gift;
        }
        self.table.log.push(Event::Passed(distance));
        self.table.turn = self.opener();
    }

    /// Each rule narrows the choice, unless that would leave none.
    pub(super) fn legal(&self, seat: Seat) -> Vec<Card> {
        let table = &self.table;
        let mut cards = if table.turn == Some(seat) { self.hand(seat).to_vec() } else { Vec::new() };
        let mut prefer = |fits: &dyn Fn(&Card) -> bool| {
            if cards.iter().any(fits) {
                cards.retain(fits);
            }
        };
        match table.trick().first() {
            Some((_, led)) => prefer(&|card| card.suit() == led.suit()),
            None if table.plays.is_empty() => prefer(&|card| *card == OPENER),
            None if !table.is_broken() => prefer(&|card| card.suit() != Suit::Hearts),
            None => {}
        }
        if table.plays.len() < SEATS {
            prefer(&|card| points(*card) == 0);
        }
        cards
    }

    pub(super) fn lay(&mut self, seat: Seat, card: Card, rng: &mut GameRng) -> Result<(), Refusal> {
        require(self.table.turn == Some(seat), Refusal::NotYourMove)?;
        require(self.hand(seat).contains(&card), Refusal::NotHeld)?;
        require(self.legal(seat).contains(&card), Foul::Illegal)?;
        if let Some(chair) = self.chairs.get_mut(seat.index()) {
            chair.hand.retain(|held| *held != card);
        }
        let table = &mut self.table;
        table.plays.push((seat, card));
        table.log.push(Event::Played(seat, card));
        table.turn = Some(onward(seat, 1));
        if let ([], Some(trick)) = (table.trick(), table.plays.last_chunk::<SEATS>().copied()) {
            table.turn = best(&trick).map(|(taker, _)| taker);
            table.log.push(Event::Took { seat: table.turn.unwrap_or(seat), points: points_in(&trick) });
            table.last_trick = trick.into();
        }
        if table.plays.len() == SEATS * TRICKS {
            self.score_hand(rng);
        }
        Ok(())
    }

    /// A tie for the lowest score is settled by another hand.
    fn score_hand(&mut self, rng: &mut GameRng) {
        let table = &mut self.table;
        let mut points = [0, 1, 2, 3].map(|seat| table.taken(Seat(seat)));
        if let Some(shooter) = Seat::all(SEATS).find(|seat| table.taken(*seat) == ALL_POINTS) {
            points = points.map(|taken| ALL_POINTS - taken);
            table.log.push(Event::Moon(shooter));
        }
        table.sheet.push(points);
        table.log.push(Event::Scored);
        let mut ranking = [0, 1, 2, 3].map(|seat| (table.score(Seat(seat)), Seat(seat)));
        ranking.sort_unstable();
        let [(lowest, leader), (second, _), _, (highest, _)] = ranking;
        if highest >= table.target.0 && lowest < second {
            (table.winner, table.turn) = (Some(leader), None);
        } else {
            self.deal_hand(rng);
        }
    }

    pub(super) fn seen_by(&self, viewer: Option<Seat>) -> View {
        let own = viewer.and_then(|seat| self.chairs.get(seat.index())).cloned().unwrap_or_default();
        let legal = viewer.map(|seat| self.legal(seat)).unwrap_or_default();
        View { table: self.table.clone(), viewer, own, legal }
    }

    pub(super) fn cards(&self) -> impl Iterator<Item = Card> + Clone {
        let held = self.chairs.iter().flat_map(|chair| &chair.hand);
        held.chain(self.table.plays.iter().map(|(_, card)| card)).copied()
    }
}
