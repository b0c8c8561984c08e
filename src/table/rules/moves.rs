//! Moving cards between any two places, putting one back, peeking, and showing cards to one player.

use std::collections::HashSet;

use super::Transaction;
use super::grab::Grabbed;
use crate::ids::Person;
use crate::table::piles::{Carry, Place, Placed};
use crate::table::refusal::Search;
use crate::table::right::Right;
use crate::table::{Count, Depth, Event, Facing, Grab, Move, PlaceRef, Player, Refusal, SeenBy, What, Which};

impl Transaction<'_> {
    pub fn move_cards(&mut self, order: &Move) -> Result<(), Refusal> {
        let mut sources = Vec::new();
        for grab in &order.from {
            let from = self.source_as_seen(grab)?;
            if sources.contains(&from) {
                return Err(Refusal::Gone);
            }
            sources.push(from);
        }
        if sources.is_empty() {
            return Err(Refusal::Gone);
        }
        let (mut destination, mut packets) = (None, Vec::new());
        for (from, grab) in sources.into_iter().zip(&order.from) {
            let grabbed = self.grab(from, &grab.cards)?;
            if !grabbed.positions.is_empty() {
                packets.push((from, &grab.cards, grabbed));
            }
        }
        for (from, which, Grabbed { positions, amount }) in packets {
            let to = match destination {
                Some(place) => place,
                None => *destination.insert(self.destination(&order.to)?),
            };
            // Within one pile, a move cuts it, turns cards over or brings them to the top.
            if to == from
                && order.depth == Depth::Top
                && order.face.is_none()
                && matches!(which, Which::Top(_))
            {
                return Err(Refusal::SamePlace(self.table.name_of(to).to_string()));
            }
            let is_search = matches!((from, which), (Place::Draw(_), Which::Named(..)));
            // Everyone has seen what a search found, so there is nothing to hide.
            let face = order.face.or((is_search && !matches!(to, Place::Hand(_))).then_some(Facing::Up));
            let mut carries = self.plan_move(from, positions, to, face)?;
            carries.iter_mut().for_each(|carry| carry.depth = order.depth);
            let what = match (which, from, to) {
                _ if is_search => What::Found,
                _ if order.depth != Depth::Top => What::Moved(order.depth),
                (Which::Random(_), ..) => What::MovedAtRandom,
                (Which::At(_), Place::Hand(seat), Place::Stack(_)) => self.mark_played(seat, &mut carries),
                _ => What::Moved(order.depth),
            };
            let event = self.carry(what, from, &carries);
            self.record(amount.explain(event));
        }
        Ok(())
    }

    /// Without a face, cards keep the side that they show, unless they go to a hand.
    pub fn plan_move(
        &mut self,
        from: Place,
        positions: Vec<usize>,
        to: Place,
        face: Option<Facing>,
    ) -> Result<Vec<Carry>, Refusal> {
        let is_secret = matches!(to, Place::Hand(_)) || self.table.private_spread(from).is_some();
        let face = face.or(is_secret.then_some(Facing::Down));
        match from {
            Place::Draw(home) if to != from => {
                self.plan_draw(&self.source_of(home)?, positions, to, face.unwrap_or(Facing::Down))
            }
            _ => {
                Ok(self.plan(from, positions, Depth::Top, |placed| (to, face.unwrap_or(placed.look.face()))))
            }
        }
    }

    pub fn return_card(&mut self, typed: &str, depth: Depth) -> Result<(), Refusal> {
        let (spots, cards): (Vec<_>, Vec<_>) =
            self.table.returnable(self.context.actor.id).into_iter().unzip();
        let among = " on show or in your hand";
        let search = Search { kind: "card", typed, among, next: "Use /history to see what was drawn." };
        let (from, position) = *spots.get(search.among_cards(&cards)?).ok_or(Refusal::Gone)?;
        let route = |placed: &Placed| (Place::Draw(placed.belongs()), Facing::Down);
        let carries = self.plan(from, [position], depth, route);
        let event = self.carry(What::Returned(depth), from, &carries);
        self.record(event);
        Ok(())
    }

    pub fn peek(&mut self, from: &PlaceRef, count: Count) -> Result<(), Refusal> {
        self.require(Right::Peek)?;
        let (place, amount) = (self.source(from)?, self.roll(count));
        self.not_kept_from(&self.actor(), place)?;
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

    pub fn show_to(&mut self, cards: &Grab, to: &Player) -> Result<(), Refusal> {
        let from = self.source_as_seen(cards)?;
        let viewer = self.known(to)?;
        let person = viewer.person().ok_or_else(|| Refusal::NotSeated(viewer.name.clone()))?;
        if person.id == self.context.actor.id {
            return Err(Refusal::Yourself);
        }
        self.not_kept_from(&viewer, from)?;
        // Searching is done in public, and cannot be mixed with this.
        if matches!((from, &cards.cards), (Place::Draw(_), Which::Named(..))) {
            return Err(Refusal::NotOnShow(self.table.name_of(from).to_string()));
        }
        let Grabbed { positions, amount } = self.grab(from, &cards.cards)?;
        let visible: HashSet<_> = self.table.visible_to(self.context.actor.id, from).into_iter().collect();
        let knows_them = positions.iter().all(|position| visible.contains(position));
        if !knows_them {
            self.require(Right::Peek)?;
        }
        let event = self.showing_to(person, from, positions, knows_them);
        self.record(amount.explain(event));
        Ok(())
    }

    /// `also_actor` if the actor can see the cards themselves.
    pub fn showing_to(&self, viewer: Person, from: Place, positions: Vec<usize>, also_actor: bool) -> Event {
        let mut event = self.event_at(What::ShowedTo, from);
        (event.facts.count, event.facts.player) = (positions.len(), Some(Player::from(&viewer)));
        event.facts.privy =
            std::iter::once(viewer).chain(also_actor.then(|| self.context.actor.clone())).collect();
        self.faces(from, positions.into_iter().rev()).iter().for_each(|card| event.secret.push(card));
        event
    }

    /// Nobody gets a look at the very cards that are for everyone but them.
    fn not_kept_from(&self, viewer: &Player, place: Place) -> Result<(), Refusal> {
        match self.table.keeper(place) {
            Some(keeper) if keeper.is(viewer) && self.table.seen_by(place) == SeenBy::Others => {
                Err(Refusal::Unseen(self.table.name_of(place).to_string()))
            }
            _ => Ok(()),
        }
    }
}
