//! What players do with the cards in their hands.

use rand::RngExt;

use super::Turn;
use crate::table::piles::{Mark, Place, Placed, SeatId};
use crate::table::refusal::Search;
use crate::table::{CardView, Depth, Face, HandAct, Picked, PlaceRef, Player, Reach, Refusal, What};

impl Turn<'_> {
    pub fn act_from_hand(&mut self, cards: &Picked, act: &HandAct) -> Result<(), Refusal> {
        let seat = self.table.seat_of(&self.actor()).ok_or(Refusal::EmptyHand)?;
        let (hand, positions) = (Place::Hand(seat), self.picked(seat, cards)?);
        let (what, carries) = match act {
            HandAct::Play { to, face } => {
                let to = self.elsewhere(hand, to)?;
                let mut carries = self.plan(hand, positions, Depth::Top, |_| (to, *face));
                if let Place::Stack(stack) = to {
                    self.table.playing = Some(stack);
                    carries.iter_mut().for_each(|carry| carry.look.mark = Mark::PlayedBy(seat));
                }
                (What::Played(if matches!(to, Place::Draw(_)) { Face::Down } else { *face }), carries)
            }
            HandAct::Discard(face) => {
                let route = |placed: &Placed| (Place::Discards(placed.card().home), *face);
                (What::Discarded, self.plan(hand, positions, Depth::Top, route))
            }
            HandAct::Give(to) => {
                let to = self.elsewhere(hand, to).map_err(|refusal| match refusal {
                    Refusal::SamePlace(_) => Refusal::Yourself,
                    refusal => refusal,
                })?;
                (What::Gave, self.plan(hand, positions, Depth::Top, |_| (to, Face::Down)))
            }
            HandAct::Return(depth) => {
                let route = |placed: &Placed| (Place::Draw(placed.card().home), Face::Down);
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

    pub fn take(&mut self, player: &Player) -> Result<(), Refusal> {
        self.as_host("take a card from a hand")?;
        let from = Place::Hand(self.seat_taken_by(player)?);
        let to = self.destination(&PlaceRef::Hand)?;
        let position = match self.table.piles.size(from) {
            _ if from == to => return Err(Refusal::Yourself),
            0 => return Err(Refusal::Empty(self.table.name_of(from).to_string())),
            size => self.rng.random_range(0..size),
        };
        let carries = self.plan(from, [position], Depth::Top, |_| (to, Face::Down));
        let event = self.carry(What::Took, from, &carries);
        self.record(event);
        Ok(())
    }

    /// A hand's message cannot follow the discards, so a card that was discarded since may be taken. If the
    /// last thing to happen there was somebody else's taking, they were quicker.
    pub fn take_discard(&mut self, Reach(key, seen): Reach) -> Result<(), Refusal> {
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
        let carries = self.plan(from, [top], Depth::Top, |_| (to, Face::Down));
        let event = self.carry(What::Took, from, &carries);
        self.record(event);
        Ok(())
    }

    fn picked(&self, seat: SeatId, cards: &Picked) -> Result<Vec<usize>, Refusal> {
        let hand = Place::Hand(seat);
        let (size, changed) = (self.table.piles.size(hand), self.table.piles.changed(hand));
        match cards {
            Picked::Named(_) if size == 0 => Err(Refusal::EmptyHand),
            Picked::Named(typed) => {
                let search = Search {
                    kind: "card",
                    typed,
                    among: " in your hand",
                    next: "Use /hand to see your cards.",
                };
                Ok(vec![search.among_cards(&self.faces(hand, 0..size))?])
            }
            Picked::At { positions, seen } => {
                let mut distinct: Vec<usize> = Vec::new();
                for position in positions.iter().copied().map(usize::from) {
                    if *seen != changed || position >= size || distinct.contains(&position) {
                        return Err(Refusal::Changed { step: changed });
                    }
                    distinct.push(position);
                }
                if distinct.is_empty() { Err(Refusal::Gone) } else { Ok(distinct) }
            }
        }
    }

    pub fn elsewhere(&mut self, from: Place, to: &PlaceRef) -> Result<Place, Refusal> {
        let to = self.destination(to)?;
        if to == from { Err(Refusal::SamePlace(self.table.name_of(to).to_string())) } else { Ok(to) }
    }

    pub fn faces(&self, place: Place, positions: impl IntoIterator<Item = usize>) -> Vec<CardView> {
        let cards = self.table.piles.cards(place);
        positions.into_iter().filter_map(|position| self.table.face_of(cards.get(position)?)).collect()
    }
}
