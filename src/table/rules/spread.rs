//! Laying cards out in named positions, and turning them over.

use super::Transaction;
use crate::table::piles::{Mark, Place};
use crate::table::refusal::Search;
use crate::table::state::{Purpose, Spread};
use crate::table::{DeckRef, Event, Facing, Refusal, Sieve, What};

impl Transaction<'_> {
    /// A player has one spread of a deck at a time, so their last one is discarded first.
    pub fn spread(
        &mut self,
        deck: &DeckRef,
        sieve: &Sieve,
        typed: &str,
        face: Option<Facing>,
        private: bool,
    ) -> Result<(), Refusal> {
        let search = Search { kind: "layout", typed, among: "", next: "Pick one from the list as you type." };
        let layout =
            search.settle(self.context.library.find_layout(typed), |layout| layout.name.clone())?.clone();
        let source = self.bring_newest(deck)?;
        self.clear_own_spread(source.named.name())?;
        let mut source = self.shuffle_if_called_for(source)?;
        let needed = layout.positions.len();
        if source.refills() {
            source = self.refill(source, needed)?;
        }
        let size = self.table.piles.size(source.pile());
        if size < needed {
            return Err(self.too_few(&source, needed));
        }
        let positions = match &sieve.only {
            Some(only) => self.sift(&source, only, needed)?,
            None => Some((0..size).rev().collect()),
        };
        let Some(positions) = positions else { return Ok(()) };
        source.reversals = sieve.reversals.unwrap_or(source.reversals);
        let face_down = face.map_or(layout.face_down, |face| face == Facing::Down);
        let showing = (0..=u8::MAX).zip(&layout.positions).filter(|(_, it)| !face_down || it.face_up);
        let showing: Vec<u8> = showing.map(|(position, _)| position).collect();
        let mut event = Event::new(What::LaidSpread { layout: layout.name.clone() });
        (event.facts.from, event.facts.count) = (source.name(), needed);
        self.record(event);

        let (step, deck) = (self.context.step, source.named.name().to_owned());
        let spread = Spread { step, deck, layout, reader: self.actor(), private };
        let stack = Place::Stack(self.own_stack("spread", Purpose::Spread(spread))?);
        let mut carries = self.plan_draw(&source, positions.into_iter().take(needed), stack, Facing::Down)?;
        (0..=u8::MAX)
            .zip(&mut carries)
            .for_each(|(position, carry)| carry.look.mark = Mark::Position(position));
        self.transfer(source.pile(), &carries);
        if showing.is_empty() { Ok(()) } else { self.turn(step, |position| showing.contains(&position)) }
    }

    pub fn turn_in_spread(&mut self, spread: u64, position: Option<u8>) -> Result<(), Refusal> {
        self.turn(spread, |candidate| position.is_none_or(|wanted| wanted == candidate))
    }

    pub(super) fn turn(&mut self, step: u64, is_wanted: impl Fn(u8) -> bool) -> Result<(), Refusal> {
        let (place, spread) =
            self.table.spreads().find(|(_, spread)| spread.step == step).ok_or(Refusal::Gone)?;
        let (spread, changed) = (spread.clone(), self.table.piles.changed(place));
        if spread.private && !spread.reader.is(&self.actor()) {
            return Err(Refusal::Private(self.table.name_of(place).to_string()));
        }
        let mut turned = Vec::new();
        for (at, look) in self.table.piles.looks(place, self.context.step).enumerate() {
            if let (Mark::Position(position), false) = (look.mark, look.face_up)
                && is_wanted(position)
            {
                look.face_up = true;
                turned.extend(
                    spread.layout.positions.get(usize::from(position)).map(|it| (at, it.name.clone())),
                );
            }
        }
        if turned.is_empty() {
            return Err(Refusal::Changed { step: changed });
        }
        for (at, position) in turned {
            let mut event = self.event_showing(What::Turned { position }, place, vec![at]);
            event.facts.from = Some(crate::table::PlaceName::Draw(spread.deck.clone()));
            if spread.private {
                event.secret = std::mem::take(&mut event.open);
                event.facts.privy = vec![self.context.actor.clone()];
            }
            self.record(event);
        }
        Ok(())
    }

    fn clear_own_spread(&mut self, deck: &str) -> Result<(), Refusal> {
        let own =
            self.table.spreads().find(|(_, spread)| spread.reader.is(&self.actor()) && spread.deck == deck);
        let Some((place @ Place::Stack(id), _)) = own else { return Ok(()) };
        let carries = self.plan_clearing(place, None);
        self.record_at(What::Cleared, place);
        self.transfer(place, &carries);
        self.drop_stack(id);
        self.settle_discarded(&carries)
    }
}
