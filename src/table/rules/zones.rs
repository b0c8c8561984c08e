//! Stacks of one's own, who sees them and hands, and where piles lie.

use super::Transaction;
use super::transaction::checked_name;
use crate::scene::Point;
use crate::table::piles::{Place, SeatId};
use crate::table::refusal::quote;
use crate::table::right::Right;
use crate::table::state::Purpose;
use crate::table::{Depth, Event, PlaceRef, Refusal, SeenBy, What, limits};

impl Transaction<'_> {
    pub fn new_zone(&mut self, typed: &str, seen_by: SeenBy) -> Result<(), Refusal> {
        let name = checked_name(typed)?;
        if self.is_taken(&name) {
            return Err(Refusal::NameTaken(quote(&name)));
        }
        let owner = self.seat(&self.actor())?;
        let id = self.add_stack(name, Purpose::Named, Some(owner))?;
        let stack = self.stack_mut(id)?;
        (stack.seen_by, stack.fanned) = (seen_by, seen_by != SeenBy::Nobody);
        self.record_at(What::MadeZone(seen_by), Place::Stack(id));
        Ok(())
    }

    /// Cards that people hold were dealt under the old rule, so it never changes under them.
    pub fn set_hands(&mut self, seen_by: SeenBy) -> Result<(), Refusal> {
        self.require(Right::ChooseWhoSeesHands)?;
        if self.table.seated().any(|seat| self.table.held(seat.id) > 0) {
            return Err(Refusal::HandsInUse);
        }
        self.table.hands = Some(seen_by).filter(|it| *it != SeenBy::Owner);
        self.record(Event::new(What::SetHands(seen_by)));
        Ok(())
    }

    /// The zones of somebody who leaves go with them, and their cards to the bottom of the discards.
    pub fn drop_zones(&mut self, seat: SeatId) {
        let zones: Vec<_> =
            self.table.stacks.iter().filter(|it| it.owner == Some(seat)).map(|it| it.id).collect();
        for zone in zones {
            let mut carries = self.plan_clearing(Place::Stack(zone), None);
            carries.iter_mut().for_each(|carry| carry.depth = Depth::Bottom);
            self.transfer(Place::Stack(zone), &carries);
            self.drop_stack(zone);
        }
    }

    /// Where a pile lies gives nothing away, so anyone may move anyone's.
    pub fn place_piles(&mut self, piles: &[(PlaceRef, Point)]) -> Result<(), Refusal> {
        let mut placed = Vec::new();
        for (pile, at) in piles {
            let place = self.existing(pile)?;
            if let Place::Hand(_) = place {
                return Err(Refusal::NotAStack(self.table.name_of(place).to_string()));
            }
            self.put_at(place, *at);
            if !placed.contains(&place) {
                placed.push(place);
                self.record_at(What::Slid, place);
            }
        }
        if placed.is_empty() { Err(Refusal::Gone) } else { Ok(()) }
    }

    pub fn put_at(&mut self, place: Place, at: Point) {
        let at =
            Point { x: at.x.clamp(-limits::FELT, limits::FELT), y: at.y.clamp(-limits::FELT, limits::FELT) };
        self.table.stacks.iter_mut().filter(|it| Place::Stack(it.id) == place).for_each(|it| it.cell = None);
        self.table.spots.insert(place, at);
    }
}
