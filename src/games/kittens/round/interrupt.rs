//! What happens without a move: time runs out, or a player goes.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Phase, Round};
use crate::games::kittens::moves::ORDERS;
use crate::games::kittens::{Event, Exit, Kind, Move};
use crate::games::seat::Seat;

impl Round {
    /// Does the mildest thing in place of a player whose time is up.
    pub fn move_for(&mut self, seat: Seat, rng: &mut impl Rng) {
        let mildest = match self.phase {
            Phase::Favor { .. } => self.hand(seat).choose(rng).copied().map(Move::Give),
            Phase::Defusing { .. } => Some(Move::HideAtRandom),
            Phase::Rearranging => ORDERS.first().copied().map(Move::Arrange),
            Phase::Window(_) => Some(Move::Pass),
            _ => Some(Move::Draw),
        };
        if let Some(mildest) = mildest {
            self.perform(seat, mildest, rng);
        }
    }

    pub fn remove(&mut self, seat: Seat, exit: Exit, rng: &mut impl Rng) {
        let kitten = match self.phase {
            // The kitten being defused goes if it is the leaver's, or the last one.
            Phase::Defusing { kitten } if seat == self.turn.seat || self.kittens_in_pile() == 0 => {
                Some(kitten)
            }
            _ => {
                let kittens =
                    self.pile.iter().enumerate().filter(|(_, card)| self.kinds.of(**card) == Kind::Kitten);
                kittens.map(|(depth, _)| depth).choose(rng).and_then(|depth| self.pile.remove(depth))
            }
        };
        self.removed.extend(kitten);
        self.eliminate(seat, exit);
        match self.phase {
            Phase::Window(_) => self.close_window_if_answered(rng),
            Phase::Favor { giver } if giver == seat => {
                self.announce(Event::GotNothing { from: seat, to: self.turn.seat });
                self.phase = Phase::Playing;
            }
            // The top three may have changed under the player's hands.
            Phase::Rearranging => self.show_top(Event::Peeked { seat: self.turn.seat }),
            _ => {}
        }
    }

    pub(super) fn eliminate(&mut self, seat: Seat, exit: Exit) {
        if let Some(chair) = self.chairs.get_mut(seat.index()) {
            chair.exit = Some(exit);
        }
        self.fallen.push(seat);
        self.announce(Event::Out { seat, exit });
        if self.alive().count() == 1 {
            self.phase = Phase::Finished { winner: self.next_after(seat) };
        } else if seat == self.turn.seat {
            self.pass_turn();
        }
    }
}
