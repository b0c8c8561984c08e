//! Whose turn it is, who deals, and dice.

use super::Transaction;
use crate::table::piles::SeatId;
use crate::table::state::Turns;
use crate::table::{Dice, Event, Refusal, Table, TurnChange, What};

impl Transaction<'_> {
    pub fn change_turn(&mut self, change: &TurnChange) -> Result<(), Refusal> {
        let Turns { current, since, dealer, .. } = self.table.turns;
        match change {
            TurnChange::End { seen: Some(seen) } if *seen != since => {
                return Err(Refusal::Changed { step: since });
            }
            TurnChange::End { .. } => {
                let next = self.after(current)?;
                self.give_turn(next);
            }
            TurnChange::To(player) => {
                let seat = self.seat(player)?;
                self.give_turn(seat);
            }
            TurnChange::Dealer(player) => {
                let seat = match player {
                    Some(player) => self.seat(player)?,
                    None => self.after(dealer)?,
                };
                self.give_deal(seat);
            }
            TurnChange::Reverse => {
                self.table.turns.reversed ^= true;
                self.record(Event::new(What::ReversedTurns));
            }
            TurnChange::Stop if current.or(dealer).is_none() => return Err(Refusal::NoTurns),
            TurnChange::Stop => {
                self.table.turns = Turns { since: self.context.step, ..Turns::default() };
                self.record(Event::new(What::StoppedTurns));
            }
        }
        Ok(())
    }

    /// Who comes after a seat. Before there are turns, the actor has had theirs.
    fn after(&mut self, seat: Option<SeatId>) -> Result<SeatId, Refusal> {
        match self.table.next_seat(seat.or_else(|| self.table.seat_of(&self.actor()))) {
            Some(next) => Ok(next),
            None => self.seat(&self.actor()),
        }
    }

    pub fn give_turn(&mut self, seat: SeatId) {
        (self.table.turns.current, self.table.turns.since) = (Some(seat), self.context.step);
        self.record_about(What::GaveTurn, self.table.player(seat).cloned());
    }

    pub fn give_deal(&mut self, seat: SeatId) {
        self.table.turns.dealer = Some(seat);
        self.record_about(What::GaveDeal, self.table.player(seat).cloned());
    }

    /// At a table that takes turns, a new round has the next dealer, and the player after them starts.
    pub fn rotate_dealer(&mut self) {
        let Turns { current, dealer, .. } = self.table.turns;
        let Some(dealer) =
            current.or(dealer).and(self.table.next_seat(dealer.or(self.table.seat_of(&self.actor()))))
        else {
            return;
        };
        self.give_deal(dealer);
        if let Some(first) = current.and(self.table.next_seat(Some(dealer))) {
            self.give_turn(first);
        }
    }

    /// Has the turn and the deal move on from a seat that has just been left.
    pub fn pass_over(&mut self, seat: SeatId) {
        let next = self.table.next_seat(Some(seat));
        if self.table.turns.dealer == Some(seat) {
            self.table.turns.dealer = next;
        }
        if self.table.turns.current.take_if(|current| *current == seat).is_some() {
            next.into_iter().for_each(|next| self.give_turn(next));
        }
    }

    pub fn roll_dice(&mut self, dice: &Dice) -> Result<(), Refusal> {
        let (pips, total) = dice.roll(self.rng);
        self.record(Event::new(What::Rolled { dice: dice.to_string(), pips, total }));
        Ok(())
    }
}

impl Table {
    /// The next user in the order of play: after a seat, or else the first. Plain names take no turns, nor does
    /// anybody who waits for a deal.
    pub(in crate::table) fn next_seat(&self, after: Option<SeatId>) -> Option<SeatId> {
        let mut seats: Vec<_> = self.seats.iter().collect();
        if self.turns.reversed {
            seats.reverse();
        }
        let start = seats.iter().position(|seat| Some(seat.id) == after).map_or(0, |at| at + 1);
        seats.rotate_left(start);
        seats.retain(|seat| seat.taken && seat.player.user.is_some());
        seats.iter().find(|seat| !self.waits_for_a_deal(seat.id)).or(seats.first()).map(|seat| seat.id)
    }
}
