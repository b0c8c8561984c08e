//! Everyone passes cards at once. Nobody receives theirs until all have chosen.

use super::Transaction;
use crate::table::piles::{Place, SeatId};
use crate::table::state::Pass;
use crate::table::{Depth, Direction, Event, Facing, Refusal, Table, What};

impl Transaction<'_> {
    /// The first to choose decides how many cards go, and which way.
    pub fn choose_to_pass(
        &mut self,
        seat: SeatId,
        positions: Vec<usize>,
        direction: Direction,
    ) -> Result<(), Refusal> {
        if self.table.passers().len() < 2 {
            return Err(Refusal::NobodyToPassTo);
        }
        if self.table.piles.size(Place::Passing(seat)) > 0 {
            return Err(Refusal::AlreadyPassing);
        }
        let pass = *self.table.pass.get_or_insert(Pass { count: positions.len(), direction });
        if pass != (Pass { count: positions.len(), direction }) {
            return Err(Refusal::OtherPass { count: pass.count, direction: pass.direction });
        }
        let carries =
            self.plan(Place::Hand(seat), positions, Depth::Top, |_| (Place::Passing(seat), Facing::Down));
        let event = self.carry(What::ChoseToPass(pass.direction), Place::Hand(seat), &carries);
        self.record(event);
        Ok(())
    }

    pub fn call_off_pass(&mut self) -> Result<(), Refusal> {
        self.table.pass.take().ok_or(Refusal::Gone)?;
        self.table.passers().into_iter().for_each(|seat| self.take_back_pass(seat));
        self.record(Event::new(What::CalledOffPass));
        Ok(())
    }

    pub fn take_back_pass(&mut self, seat: SeatId) {
        let from = Place::Passing(seat);
        let carries = self
            .plan(from, 0..self.table.piles.size(from), Depth::Top, |_| (Place::Hand(seat), Facing::Down));
        self.transfer(from, &carries);
    }

    /// Delivers the cards once nobody is left to choose, whether the last one chose or left.
    pub fn settle_pass(&mut self) {
        let Some(pass) = self.table.pass else { return };
        let seats = self.table.passers();
        let chosen = seats.iter().filter(|seat| self.table.piles.size(Place::Passing(**seat)) > 0).count();
        if chosen == 0 || seats.len() < 2 {
            self.table.pass = None;
            return seats.into_iter().for_each(|seat| self.take_back_pass(seat));
        }
        if chosen < seats.len() {
            return;
        }
        self.table.pass = None;
        let offset = match pass.direction {
            Direction::Left => 1,
            Direction::Right => seats.len() - 1,
            Direction::Across => seats.len() / 2,
        };
        for (giver, receiver) in seats.iter().zip(seats.iter().cycle().skip(offset)) {
            let (from, to) = (Place::Passing(*giver), Place::Hand(*receiver));
            let carries = self.plan(from, 0..self.table.piles.size(from), Depth::Top, |_| (to, Facing::Down));
            let event = self.carry(What::Passed, from, &carries);
            self.record(event);
        }
    }
}

impl Table {
    /// Those who take part in a pass, in seating order: the users who hold cards.
    fn passers(&self) -> Vec<SeatId> {
        self.seated()
            .filter(|seat| seat.player.user.is_some() && self.held(seat.id) > 0)
            .map(|seat| seat.id)
            .collect()
    }
}
