//! What players do with the cards in their hands.

use rand::RngExt;

use super::Transaction;
use crate::deck::names;
use crate::table::piles::{Carry, Mark, Place, Placed, SeatId};
use crate::table::refusal::Search;
use crate::table::right::Right;
use crate::table::{Depth, Facing, HandAct, Picked, PlaceRef, Player, Refusal, SeenBy, SeenPile, What};

/// Typed in place of a card's name.
const AT_RANDOM: &str = "random";

impl Transaction<'_> {
    pub fn act_from_hand(&mut self, cards: &Picked, act: &HandAct) -> Result<(), Refusal> {
        let seat = self.table.seat_of(&self.actor()).ok_or(Refusal::EmptyHand)?;
        let (hand, positions) = (Place::Hand(seat), self.picked(seat, cards)?);
        let (what, carries) = match act {
            HandAct::Play { to, face } => {
                let to = self.elsewhere(hand, to)?;
                let mut carries = self.plan(hand, positions, Depth::Top, |_| (to, *face));
                (self.mark_played(seat, &mut carries), carries)
            }
            HandAct::Discard(face) => {
                let route = |placed: &Placed| (Place::Discards(placed.belongs()), *face);
                (What::Discarded, self.plan(hand, positions, Depth::Top, route))
            }
            HandAct::Give(to) => {
                let to = self.elsewhere(hand, to).map_err(|refusal| match refusal {
                    Refusal::SamePlace(_) => Refusal::Yourself,
                    refusal => refusal,
                })?;
                (What::Gave, self.plan(hand, positions, Depth::Top, |_| (to, Facing::Down)))
            }
            HandAct::Return(depth) => {
                let route = |placed: &Placed| (Place::Draw(placed.belongs()), Facing::Down);
                (What::Returned(*depth), self.plan(hand, positions, *depth, route))
            }
            HandAct::Show => {
                let mut event = self.event_at(What::Showed, hand);
                event.facts.count = positions.len();
                self.faces(hand, positions).iter().for_each(|card| event.open.push(card));
                self.record(event);
                return Ok(());
            }
            HandAct::Pass(direction) => return self.choose_to_pass(seat, positions, *direction),
        };
        let event = self.carry(what, hand, &carries);
        self.record(event);
        if matches!(act, HandAct::Discard(_)) { self.settle_discarded(&carries) } else { Ok(()) }
    }

    /// Notes who played these cards and where, which is where they play next, and says what happened.
    pub fn mark_played(&mut self, seat: SeatId, carries: &mut [Carry]) -> What {
        let Some(&Carry { to, look, .. }) = carries.first() else { return What::Played(Facing::Up) };
        if let Some(stack) = self.table.stack_at(to).filter(|stack| stack.seen_by == SeenBy::Everyone) {
            // Several cards on a stack of their own are a meld, and the next play is no part of it.
            let is_own = stack.owner == Some(seat)
                || stack.named_after == Some(self.context.actor.id) && carries.len() == 1;
            let (id, is_habit) = (stack.id, is_own || stack.is_common());
            if let Some(seat) = self.table.seat_mut(seat).filter(|_| is_habit) {
                seat.playing = Some(id);
            }
            if is_habit {
                self.table.playing = Some(id);
            }
            carries.iter_mut().for_each(|carry| carry.look.mark = Mark::PlayedBy(seat));
        }
        What::Played(look.face())
    }

    pub fn take(&mut self, player: &Player) -> Result<(), Refusal> {
        self.require(Right::TakeFromAHand)?;
        let from = Place::Hand(self.seat_taken_by(player)?);
        let to = self.destination(&PlaceRef::Hand)?;
        let position = match self.table.piles.size(from) {
            _ if from == to => return Err(Refusal::Yourself),
            0 => return Err(Refusal::Empty(self.table.name_of(from).to_string())),
            size => self.rng.random_range(0..size),
        };
        let carries = self.plan(from, [position], Depth::Top, |_| (to, Facing::Down));
        let event = self.carry(What::Took, from, &carries);
        self.record(event);
        Ok(())
    }

    /// A hand's message cannot follow the discards, so a card that was discarded since may be taken. If the
    /// last thing to happen there was somebody else's taking, they were quicker.
    pub fn take_discard(&mut self, SeenPile(key, seen): SeenPile) -> Result<(), Refusal> {
        let from = self.source(&PlaceRef::Key(key))?;
        let piles = &self.table.piles;
        if piles.shrunk(from) != seen && piles.shrunk(from) == piles.changed(from) {
            return Err(Refusal::Changed { step: piles.changed(from) });
        }
        let name = || self.table.name_of(from).to_string();
        let top = piles.size(from).checked_sub(1).ok_or_else(|| Refusal::Empty(name()))?;
        // Somebody's folded hand is not for the taking.
        if self.table.on_show(from).next().is_none_or(|(position, _)| position != top) {
            return Err(Refusal::TopFaceDown(name()));
        }
        let to = self.destination(&PlaceRef::Hand)?;
        let carries = self.plan(from, [top], Depth::Top, |_| (to, Facing::Down));
        let event = self.carry(What::Took, from, &carries);
        self.record(event);
        Ok(())
    }

    pub fn picked(&mut self, seat: SeatId, cards: &Picked) -> Result<Vec<usize>, Refusal> {
        let hand = Place::Hand(seat);
        let (size, changed) = (self.table.piles.size(hand), self.table.piles.changed(hand));
        match cards {
            Picked::At { seen, .. } if *seen != changed => Err(Refusal::Changed { step: changed }),
            Picked::At { positions, .. } => self.checked(hand, positions.iter().copied().map(usize::from)),
            _ if size == 0 => Err(Refusal::EmptyHand),
            Picked::Random => Ok(vec![self.rng.random_range(0..size)]),
            Picked::Named(_) if !self.table.sees_all(self.context.actor.id, hand) => {
                Err(Refusal::Unseen(self.table.name_of(hand).to_string()))
            }
            Picked::Named(typed) => {
                let cards = self.faces(hand, 0..size);
                if names::fold(typed) == AT_RANDOM && cards.iter().all(|card| card.folded_name() != AT_RANDOM)
                {
                    return self.picked(seat, &Picked::Random);
                }
                let (among, next) = (" in your hand", "Use /hand to see your cards.");
                Ok(vec![Search { kind: "card", typed, among, next }.among_cards(&cards)?])
            }
        }
    }
}
