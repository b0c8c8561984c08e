//! What happens without a move: time runs out, or a player goes.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Phase, Round};
use crate::kittens::moves::ORDERS;
use crate::kittens::refusal::require;
use crate::kittens::{Event, Exit, Kind, Move, Refusal, Seat};

const TIMEOUTS_TO_REMOVE: u8 = 3;

impl Round {
    /// Does the mildest thing in place of whoever was awaited.
    pub fn time_out(&mut self, rng: &mut impl Rng) {
        let Some(seat) = self.mover() else { return self.close_window(rng) };
        let Some(chair) = self.chairs.get_mut(seat.index()) else { return };
        chair.timeouts += 1;
        if chair.timeouts >= TIMEOUTS_TO_REMOVE {
            return self.remove(seat, Exit::Idle, rng);
        }
        let mildest = match self.phase {
            Phase::Favor { .. } => chair.hand.choose(rng).copied().map(Move::Give),
            Phase::Defusing { .. } => Some(Move::HideAtRandom),
            Phase::Rearranging => ORDERS.first().copied().map(Move::Arrange),
            _ => Some(Move::Draw),
        };
        self.announce(Event::TimedOut { seat });
        if let Some(mildest) = mildest {
            self.perform(seat, mildest, rng);
        }
    }

    pub fn leave(&mut self, seat: Seat, rng: &mut impl Rng) -> Result<(), Refusal> {
        require(self.winner().is_none(), Refusal::Over)?;
        require(self.exit(seat).is_none(), Refusal::Out)?;
        self.remove(seat, Exit::Left, rng);
        Ok(())
    }

    fn remove(&mut self, seat: Seat, exit: Exit, rng: &mut impl Rng) {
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
        self.announce(Event::Out { seat, exit });
        if self.alive().count() == 1 {
            self.phase = Phase::Finished { winner: self.next_after(seat) };
        } else if seat == self.turn.seat {
            self.pass_turn();
        }
    }
}
