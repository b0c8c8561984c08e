//! Moving cards between any two places, putting one back, and peeking.

use super::Turn;

use crate::table::piles::{Place, Placed};
use crate::table::refusal::Search;
use crate::table::{Count, Depth, Face, Move, PlaceRef, Refusal, What};

impl Turn<'_> {
    pub fn move_cards(&mut self, order: &Move) -> Result<(), Refusal> {
        let mut sources = Vec::new();
        for from in &order.from {
            sources.push(self.source(from)?);
        }
        let changed =
            sources.iter().map(|from| self.table.piles.changed(*from)).max().ok_or(Refusal::Gone)?;
        if order.seen.is_some_and(|seen| seen != changed) {
            return Err(Refusal::Changed { step: changed });
        }
        let mut to = None;
        for from in sources {
            let amount = self.roll(order.count);
            let (what, mut positions) = self.choose(from, order.card.as_deref(), order.depth)?;
            positions.truncate(amount.of(positions.len()));
            if positions.is_empty() {
                continue;
            }
            self.guard_hidden(from, &positions)?;
            // The cards move as one packet, so the top one stays on top.
            positions.reverse();
            let place = match to {
                Some(place) => place,
                None => *to.insert(self.destination(&order.to)?),
            };
            let carries = self.plan_move(from, positions, place, order)?;
            let event = self.carry(what, from, &carries);
            self.record(amount.explain(event));
        }
        Ok(())
    }

    /// Moving a non-player's cards is taking them, and digging out face-down discards is a search.
    fn guard_hidden(&self, from: Place, positions: &[usize]) -> Result<(), Refusal> {
        let cards = self.table.piles.cards(from);
        let takes_hidden =
            positions.iter().filter_map(|at| cards.get(*at)).any(|placed| !placed.look.face_up);
        match from {
            Place::Hand(seat) if self.table.seat_of(&self.actor()) != Some(seat) => {
                self.as_host("take a card from a hand")
            }
            Place::Discards(_) | Place::Removed(_) if takes_hidden => self.as_host("search a pile"),
            _ => Ok(()),
        }
    }

    /// The cards of a place that a move may take, top first.
    fn choose(
        &mut self,
        from: Place,
        card: Option<&str>,
        depth: Depth,
    ) -> Result<(What, Vec<usize>), Refusal> {
        let (size, name) = (self.table.piles.size(from), self.table.name_of(from).to_string());
        if size == 0 {
            return Err(Refusal::Empty(name));
        }
        let Some(typed) = card else { return Ok((What::Moved(depth), (0..size).rev().collect())) };
        if let Place::Draw(home) = from {
            let source = self.source_at(home, self.table.deck(home).cloned().ok_or(Refusal::DeckGone)?)?;
            return Ok((What::Found, self.search(&source, typed)?));
        }
        let visible = self.table.visible_to(self.context.actor.id, from);
        if visible.is_empty() {
            return Err(Refusal::NotOnShow(name));
        }
        let (cards, among) = (self.faces(from, visible.iter().copied()), format!(" on show in {name}"));
        let search = Search { kind: "card", typed, among: &among, next: "Use /table show to see the cards." };
        let found = cards.get(search.among_cards(&cards)?).map(|card| card.handle());
        let copies = visible.into_iter().zip(&cards).filter(|(_, card)| Some(card.handle()) == found);
        Ok((What::Moved(depth), copies.map(|(position, _)| position).collect()))
    }

    fn plan_move(
        &mut self,
        from: Place,
        positions: Vec<usize>,
        to: Place,
        order: &Move,
    ) -> Result<Vec<crate::table::piles::Carry>, Refusal> {
        // Within one pile, a move cuts it or turns cards over.
        if to == from && order.depth == Depth::Top && order.face.is_none() && order.card.is_none() {
            return Err(Refusal::SamePlace(self.table.name_of(to).to_string()));
        }
        let is_secret = matches!(to, Place::Hand(_)) || self.table.private_spread(from).is_some();
        let face = order.face.or(is_secret.then_some(Face::Down));
        let mut carries = match from {
            Place::Draw(home) if to != from => {
                let source =
                    self.source_at(home, self.table.deck(home).cloned().ok_or(Refusal::DeckGone)?)?;
                self.plan_draw(&source, positions, to, face.unwrap_or(Face::Down))?
            }
            _ => self.plan(from, positions, Depth::Top, |placed| (to, face.unwrap_or(placed.look.face()))),
        };
        carries.iter_mut().for_each(|carry| carry.depth = order.depth);
        Ok(carries)
    }

    pub fn return_card(&mut self, typed: &str, depth: Depth) -> Result<(), Refusal> {
        let (spots, cards): (Vec<_>, Vec<_>) =
            self.table.returnable(self.context.actor.id).into_iter().unzip();
        let among = " on show or in your hand";
        let search = Search { kind: "card", typed, among, next: "Use /history to see what was drawn." };
        let (from, position) = *spots.get(search.among_cards(&cards)?).ok_or(Refusal::Gone)?;
        let route = |placed: &Placed| (Place::Draw(placed.card().home), Face::Down);
        let carries = self.plan(from, [position], depth, route);
        let event = self.carry(What::Returned(depth), from, &carries);
        self.record(event);
        Ok(())
    }

    pub fn peek(&mut self, from: &PlaceRef, count: Count) -> Result<(), Refusal> {
        self.as_host("peek")?;
        let (place, amount) = (self.source(from)?, self.roll(count));
        let size = self.table.piles.size(place);
        if size == 0 {
            return Err(Refusal::Empty(self.table.name_of(place).to_string()));
        }
        let mut event = self.event_at(What::Peeked, place);
        event.facts.count = amount.of(size);
        event.facts.privy = vec![self.context.actor.clone()];
        self.faces(place, (0..size).rev().take(amount.of(size)))
            .iter()
            .for_each(|card| event.secret.push(card));
        self.record(amount.explain(event));
        Ok(())
    }
}
