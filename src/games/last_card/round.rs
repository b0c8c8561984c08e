//! The rules of Last Card.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::card::{Card, Colour, Sign};
use crate::games::log::Log;
use crate::games::refusal::Refusal;
use crate::games::rules::{GameRng, Progress};
use crate::games::seat::{Departure, Seat};

pub const HAND_SIZE: usize = 7;
pub const CAUGHT_PENALTY: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseRules {
    pub stacking: bool,
    pub draw_to_play: bool,
    pub calling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// With the colour to match next, which only a wild card chooses.
    Play(Card, Colour),
    Draw,
    /// Ends the turn without playing the card that was just drawn.
    Keep,
    Call,
    Catch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Dealt(Card),
    Played(Seat, Card, Colour),
    Drew(Seat, usize),
    Skipped(Seat),
    Reshuffled,
    Called(Seat),
    Caught { seat: Seat, by: Seat },
    TimedOut(Seat),
    Departed(Seat, Departure),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastCard {
    pub(super) table: Table,
    /// Each is sorted, so that its order says nothing about how it came about.
    pub(super) hands: Vec<Vec<Card>>,
    /// The top card is last.
    pub(super) pile: Vec<Card>,
    /// The card that the mover has just drawn. They end the turn themselves even if it does not fit, or the others could
    /// tell that.
    pub(super) drawn: Option<Card>,
}

/// All that is public.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub house: HouseRules,
    /// The top card is last.
    pub discards: Vec<Card>,
    pub colour: Colour,
    pub turn: Seat,
    pub reversed: bool,
    /// The stacked cards that the mover must draw, or add to.
    pub owed: usize,
    /// Those who have called, and drawn nothing since.
    pub called: Vec<Seat>,
    /// Who has one card and has not called. They can be caught until the next move.
    pub exposed: Option<Seat>,
    pub gone: Vec<Seat>,
    pub winner: Option<Seat>,
    pub log: Log<Event>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct View {
    pub table: Table,
    pub held: Vec<usize>,
    pub pile: usize,
    pub next: Seat,
    pub previous: Seat,
    pub viewer: Option<Seat>,
    pub hand: Vec<Card>,
    pub drawn: Option<Card>,
    /// Everyone saw the draw, though not the card.
    pub has_drawn: bool,
    pub moves: Vec<Move>,
}

impl LastCard {
    /// The first number card that turns up starts the discards.
    pub(super) fn new(house: HouseRules, seats: usize, rng: &mut GameRng) -> Option<Self> {
        let mut pile = Card::pack();
        pile.shuffle(rng);
        let first = pile.remove(pile.iter().rposition(|card| matches!(card.1, Sign::Number(_)))?);
        pile.shuffle(rng);
        let mut hands = Vec::new();
        for _ in 0..seats {
            let mut hand = pile.split_off(pile.len().checked_sub(HAND_SIZE)?);
            hand.sort_unstable();
            hands.push(hand);
        }
        let mut table = Table {
            house,
            discards: vec![first],
            colour: first.0?,
            turn: Seat(0),
            reversed: false,
            owed: 0,
            called: Vec::new(),
            exposed: None,
            gone: Vec::new(),
            winner: None,
            log: Log::new(),
        };
        table.log.push(Event::Dealt(first));
        Some(Self { table, hands, pile, drawn: None })
    }

    pub(super) fn hand(&self, seat: Seat) -> &[Card] {
        self.hands.get(seat.index()).map_or(&[], Vec::as_slice)
    }

    /// Everyone else who is still in, in the order of play.
    fn after(&self, seat: Seat) -> Vec<Seat> {
        let others =
            seat.round(self.hands.len()).filter(|other| *other != seat && !self.table.gone.contains(other));
        if self.table.reversed { others.rev().collect() } else { others.collect() }
    }

    fn next(&self, seat: Seat) -> Seat {
        self.after(seat).first().copied().unwrap_or(seat)
    }

    fn fits(&self, Card(colour, sign): Card) -> bool {
        let top = self.table.discards.last().map(|top| top.1);
        if self.table.owed > 0 {
            return sign == Sign::Four || Some(sign) == top;
        }
        colour.is_none_or(|colour| colour == self.table.colour) || Some(sign) == top
    }

    pub(super) fn legal(&self, seat: Seat) -> Vec<Move> {
        let (table, mut moves) = (&self.table, Vec::new());
        if table.winner.is_some() || table.gone.contains(&seat) {
            return moves;
        }
        if table.turn == seat {
            let mut cards = self.drawn.map_or_else(|| self.hand(seat).to_vec(), |drawn| vec![drawn]);
            cards.dedup();
            for card in cards.into_iter().filter(|card| self.fits(*card)) {
                let colours =
                    Colour::ALL.into_iter().filter(|colour| card.0.is_none_or(|own| own == *colour));
                moves.extend(colours.map(|colour| Move::Play(card, colour)));
            }
            let may_go_down_to_one = self.hand(seat).len() == 2 && !moves.is_empty();
            moves.push(if self.drawn.is_some() { Move::Keep } else { Move::Draw });
            if table.house.calling && may_go_down_to_one && !table.called.contains(&seat) {
                moves.push(Move::Call);
            }
        }
        moves.extend(table.exposed.map(|exposed| if exposed == seat { Move::Call } else { Move::Catch }));
        moves
    }

    pub(super) fn make(&mut self, seat: Seat, chosen: Move, rng: &mut GameRng) -> Result<Progress, Refusal> {
        if !self.legal(seat).contains(&chosen) {
            let is_for_anyone = matches!(chosen, Move::Call | Move::Catch);
            return Err(if is_for_anyone || self.table.turn == seat {
                Refusal::NotNow
            } else {
                Refusal::NotYourMove
            });
        }
        match chosen {
            Move::Call => {
                self.table.exposed.take_if(|exposed| *exposed == seat);
                self.table.called.push(seat);
                self.table.log.push(Event::Called(seat));
                return Ok(Progress::Same);
            }
            Move::Catch => {
                if let Some(caught) = self.table.exposed.take() {
                    self.table.log.push(Event::Caught { seat: caught, by: seat });
                    self.give(caught, CAUGHT_PENALTY, rng);
                }
                return Ok(Progress::Same);
            }
            Move::Play(card, colour) => self.lay(seat, card, colour, rng),
            Move::Draw => self.draw(seat, rng),
            Move::Keep => self.end_turn(),
        }
        Ok(Progress::Next)
    }

    fn lay(&mut self, seat: Seat, card: Card, colour: Colour, rng: &mut GameRng) {
        let Some(hand) = self.hands.get_mut(seat.index()) else { return };
        let Ok(position) = hand.binary_search(&card) else { return };
        let table = &mut self.table;
        table.discards.push(hand.remove(position));
        table.colour = colour;
        table.log.push(Event::Played(seat, card, colour));
        table.exposed =
            (table.house.calling && hand.len() == 1 && !table.called.contains(&seat)).then_some(seat);
        if hand.is_empty() {
            (table.winner, self.drawn) = (Some(seat), None);
            return;
        }
        table.reversed ^= card.1 == Sign::Reverse;
        table.owed += card.1.penalty();
        self.end_turn();
        let victim = self.table.turn;
        if card.1 == Sign::Skip || (card.1 == Sign::Reverse && self.after(seat).len() == 1) {
            self.table.log.push(Event::Skipped(victim));
            self.end_turn();
        } else if self.table.owed > 0 && !self.table.house.stacking {
            self.pay(victim, rng);
        }
    }

    fn draw(&mut self, seat: Seat, rng: &mut GameRng) {
        self.table.exposed = None;
        if self.table.owed > 0 {
            return self.pay(seat, rng);
        }
        let mut count = 0;
        while let Some(card) = self.take(seat, rng) {
            count += 1;
            self.drawn = Some(card);
            if self.fits(card) || !self.table.house.draw_to_play {
                break;
            }
        }
        self.table.log.push(Event::Drew(seat, count));
        if self.drawn.is_none() {
            self.end_turn();
        }
    }

    fn pay(&mut self, seat: Seat, rng: &mut GameRng) {
        let owed = std::mem::take(&mut self.table.owed);
        self.give(seat, owed, rng);
        self.end_turn();
    }

    fn give(&mut self, seat: Seat, cards: usize, rng: &mut GameRng) {
        let count = (0..cards).filter_map(|_| self.take(seat, rng)).count();
        self.table.log.push(Event::Drew(seat, count));
    }

    /// Moves the top card of the pile to a hand. None if every card but the top discard is in a hand.
    fn take(&mut self, seat: Seat, rng: &mut GameRng) -> Option<Card> {
        let under_the_top = self.table.discards.len().saturating_sub(1);
        if self.pile.is_empty() && under_the_top > 0 {
            self.pile.extend(self.table.discards.drain(..under_the_top));
            self.pile.shuffle(rng);
            self.table.log.push(Event::Reshuffled);
        }
        let hand = self.hands.get_mut(seat.index())?;
        let card = self.pile.pop()?;
        hand.insert(hand.partition_point(|held| *held < card), card);
        self.table.called.retain(|caller| *caller != seat);
        Some(card)
    }

    fn end_turn(&mut self) {
        (self.table.turn, self.drawn) = (self.next(self.table.turn), None);
    }

    /// Draws what is due, and plays nothing.
    pub(super) fn move_for(&mut self, seat: Seat, rng: &mut GameRng) {
        if self.drawn.is_none() {
            self.draw(seat, rng);
        }
        if self.drawn.is_some() {
            self.end_turn();
        }
    }

    /// The leaver's cards are shuffled into the pile, and what they owed is forgotten.
    pub(super) fn remove(&mut self, seat: Seat, why: Departure, rng: &mut GameRng) -> Progress {
        self.pile.extend(self.hands.get_mut(seat.index()).map(std::mem::take).unwrap_or_default());
        self.pile.shuffle(rng);
        self.table.gone.push(seat);
        self.table.exposed.take_if(|exposed| *exposed == seat);
        self.table.log.push(Event::Departed(seat, why));
        if let [last] = *self.after(seat) {
            self.table.winner = Some(last);
        } else if self.table.turn != seat {
            return Progress::Same;
        }
        self.table.owed = 0;
        self.end_turn();
        Progress::Next
    }

    pub(super) fn seen_by(&self, viewer: Option<Seat>) -> View {
        let turn = self.table.turn;
        View {
            table: self.table.clone(),
            held: self.hands.iter().map(Vec::len).collect(),
            pile: self.pile.len(),
            next: self.next(turn),
            previous: self.after(turn).last().copied().unwrap_or(turn),
            viewer,
            hand: viewer.map(|seat| self.hand(seat).to_vec()).unwrap_or_default(),
            drawn: self.drawn.filter(|_| viewer == Some(turn)),
            has_drawn: self.drawn.is_some(),
            moves: viewer.map(|seat| self.legal(seat)).unwrap_or_default(),
        }
    }
}
