//! The computer player. It counts the cards, ducks what it can and sheds what is dangerous.

use super::round::{Move, PASSED, SEATS, THE_QUEEN, View, best, onward, points, points_in};
use crate::deck::Suit;
use crate::games::playing_card::{Card, QUEEN};
use crate::games::seat::Seat;

pub fn choose(view: &View) -> Option<Move> {
    let seat = view.viewer?;
    let is_gone = |card: &Card| view.table.plays.iter().any(|(_, played)| played == card);
    let unseen = Card::pack().filter(|card| !view.own.hand.contains(card) && !is_gone(card)).collect();
    let mind = Mind { view, seat, unseen };
    if view.table.passing.contains(&seat) {
        let mut hand = view.own.hand.clone();
        hand.sort_by(|a, b| mind.burden(*b).total_cmp(&mind.burden(*a)));
        return hand.first_chunk::<PASSED>().copied().map(Move::Pass);
    }
    let merit = |card: &Card| mind.burden(*card) - mind.cost(*card);
    view.legal.iter().copied().max_by(|a, b| merit(a).total_cmp(&merit(b))).map(Move::Play)
}

struct Mind<'a> {
    view: &'a View,
    seat: Seat,
    /// The cards in the other three hands.
    unseen: Vec<Card>,
}

impl Mind<'_> {
    fn unseen(&self, suit: Suit) -> impl Iterator<Item = Card> {
        self.unseen.iter().copied().filter(move |card| card.suit() == suit)
    }

    /// Roughly the points that keeping a card will cost later.
    fn burden(&self, card: Card) -> f64 {
        let (suit, hand) = (card.suit(), &self.view.own.hand);
        let guards = hand.iter().filter(|held| held.suit() == suit && **held < card).count() as f64;
        let (lower, left) =
            (self.unseen(suit).filter(|other| *other < card).count(), self.unseen(suit).count());
        let height = lower as f64 / left.max(1) as f64;
        let is_queen_out = self.unseen.contains(&THE_QUEEN);
        let weight = match suit {
            _ if card == THE_QUEEN => return 9.0 / (1.0 + guards / 4.0),
            Suit::Spades if is_queen_out && card.rank() > QUEEN => 6.0,
            // Low spades keep the queen and those above her from being forced out.
            Suit::Spades if is_queen_out || hand.contains(&THE_QUEEN) => 0.4,
            Suit::Hearts => 2.4,
            _ => 2.0,
        };
        weight * height / (1.0 + guards / 3.0)
    }

    /// The points that playing a card now can be expected to bring.
    fn cost(&self, card: Card) -> f64 {
        let (table, suit) = (&self.view.table, card.suit());
        let trick = table.trick();
        if best(trick).is_some_and(|(_, top)| top.suit() != suit || top > card) {
            return if self.feeds_a_moon(card) { 5.0 } else { 0.0 };
        }
        let (mut takes, mut at_stake) = (1.0, f64::from(points_in(trick) + points(card)));
        let (lower, left) =
            (self.unseen(suit).filter(|other| *other < card).count(), self.unseen(suit).count());
        let is_queen_out = self.unseen.contains(&THE_QUEEN);
        for later in (1..SEATS - trick.len()).map(|places| onward(self.seat, places)) {
            let void = if self.has_shown_out(later, suit) { 1.0 } else { (2.0_f64 / 3.0).powi(left as i32) };
            // Someone who can follow mostly stays under if they can.
            let share = lower as f64 / left.max(1) as f64;
            takes *= void + (1.0 - void) * share.powf(0.7);
            if table.plays.len() >= SEATS {
                at_stake += void * if is_queen_out { 3.0 } else { 0.7 };
                at_stake += (1.0 - void) * f64::from(suit == Suit::Hearts);
            }
            if is_queen_out && suit == Suit::Spades && card.rank() > QUEEN {
                at_stake += 4.0;
            }
        }
        // Having to lead is a small cost in itself.
        takes * (at_stake + 0.2) * 1.5
    }

    fn has_shown_out(&self, seat: Seat, suit: Suit) -> bool {
        self.view.table.plays.chunks(SEATS).any(|trick| {
            trick.first().is_some_and(|(_, led)| led.suit() == suit)
                && trick.iter().any(|(player, card)| *player == seat && card.suit() != suit)
        })
    }

    /// Whether this gives away a high heart that could stop a player who has taken every point so far.
    fn feeds_a_moon(&self, card: Card) -> bool {
        let table = &self.view.table;
        let total: u32 = Seat::all(SEATS).map(|seat| table.taken(seat)).sum();
        let is_shooting = |taker| taker != self.seat && total > 16 && table.taken(taker) == total;
        best(table.trick()).is_some_and(|(taker, _)| is_shooting(taker))
            && card.suit() == Suit::Hearts
            && self.unseen(Suit::Hearts).all(|other| other < card)
    }
}
