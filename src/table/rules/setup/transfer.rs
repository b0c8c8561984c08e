//! A set-up's `move`.

use rand::seq::SliceRandom;

use crate::deck::names;
use crate::deck::setup::{Amount, Site, Split, StackPlan, Transfer};
use crate::table::piles::{Mark, Place, Placed, SeatId};
use crate::table::rules::Transaction;
use crate::table::session::Session;
use crate::table::setup::Aim;
use crate::table::{Depth, Facing, Refusal, What, limits};

impl Transaction<'_> {
    pub fn transfer_planned(
        &mut self,
        session: &Session,
        it: &Transfer,
        seat: Option<SeatId>,
        aim: &Aim,
    ) -> Result<(), Refusal> {
        let Some(from) = session.place(&self.table, it.from, seat, aim) else { return Ok(()) };
        let wanted = session.wanted(&self.table, it, seat, aim);
        if let Some(refill) = it.refill.and_then(|refill| session.place(&self.table, refill, seat, aim)) {
            self.refill_from(from, refill, wanted.unwrap_or(usize::MAX));
        }
        let positions = match self.table.selected(aim).filter(|_| it.from == Site::Selected) {
            Some((_, positions)) => positions,
            None => self.topmost(from, it.card.as_deref(), wanted),
        };
        for (to, positions) in self.packets(session, it.to, (from, positions), seat, aim)? {
            // Cards go face up wherever they can be seen, unless the move says otherwise.
            let is_up = it.face_up.unwrap_or(!matches!(to, Place::Hand(_)));
            let face = if is_up { Facing::Up } else { Facing::Down };
            let mut carries = self.plan_move(from, positions, to, Some(face))?;
            // In a draw pile or the discards, a mark would follow its card through a shuffle.
            let is_shared_stack = matches!(to, Place::Stack(_)) && !session.setup.is_personal(it.to);
            if let Some(seat) = seat.filter(|_| it.once && is_shared_stack) {
                carries.iter_mut().for_each(|carry| carry.look.mark = Mark::PlayedBy(seat));
            }
            let what = match (from, to) {
                (Place::Hand(holder), Place::Stack(_)) if it.from == Site::Selected => {
                    self.mark_played(holder, &mut carries)
                }
                (Place::Hand(holder), Place::Discards(_)) if seat == aim.me && Some(holder) == seat => {
                    What::Discarded
                }
                (_, Place::Hand(holder)) if Some(holder) != aim.me && !matches!(from, Place::Hand(_)) => {
                    What::Dealt(face)
                }
                (Place::Draw(_), Place::Hand(_)) => What::Drew,
                _ => What::Moved(Depth::Top),
            };
            let event = self.carry(what, from, &carries);
            self.record(event);
        }
        Ok(())
    }

    /// A move from one pile to several players, as a move for each of them. They share what there is as if it were dealt in turn.
    pub fn dealt_in_turn(
        &self,
        session: &Session,
        it: &Transfer,
        seats: &[Option<SeatId>],
        aim: &Aim,
    ) -> Vec<Transfer> {
        let size = |site| {
            let place = session.place(&self.table, site, None, aim);
            place.map_or(0, |place| self.topmost(place, it.card.as_deref(), None).len())
        };
        let wanted =
            |seat: &Option<SeatId>| session.wanted(&self.table, it, *seat, aim).unwrap_or(usize::MAX);
        let mut shares: Vec<(usize, u16)> = seats.iter().map(|seat| (wanted(seat), 0)).collect();
        let mut left = size(it.from) + it.refill.map_or(0, size);
        while left > 0 && shares.iter().any(|(wanted, _)| *wanted > 0) {
            for (wanted, share) in shares.iter_mut().filter(|(wanted, _)| *wanted > 0).take(left) {
                (*wanted, *share, left) = (*wanted - 1, share.saturating_add(1), left - 1);
            }
        }
        let of_its_own = |(_, share)| Transfer { amount: Amount::Exactly(share), up_to: false, ..it.clone() };
        shares.into_iter().map(of_its_own).collect()
    }

    /// Shuffles one pile in beneath another that has too few cards.
    fn refill_from(&mut self, pile: Place, refill: Place, needed: usize) {
        let mut positions: Vec<_> = (0..self.table.piles.size(refill)).collect();
        if self.table.piles.size(pile) >= needed || positions.is_empty() || refill == pile {
            return;
        }
        positions.shuffle(self.rng);
        let mut carries = self.plan(refill, positions, Depth::Bottom, |_| (pile, Facing::Down));
        carries.iter_mut().for_each(|carry| carry.look.pose = Default::default());
        // Only those who see into the pile learn anything, and the table has to know that they did.
        if self.table.seers(pile).is_empty() {
            self.transfer(refill, &carries);
        } else {
            let event = self.carry(What::Moved(Depth::Bottom), refill, &carries);
            self.record(event);
        }
        self.record_at(What::Refilled, pile);
    }

    /// Bottom first, so that the top card stays on top.
    fn topmost(&self, from: Place, card: Option<&str>, wanted: Option<usize>) -> Vec<usize> {
        let is_wanted = |placed: &Placed| {
            card.is_none_or(|name| self.table.face_of(placed).is_some_and(|card| card.printed().name == name))
        };
        let cards =
            self.table.piles.cards(from).iter().enumerate().rev().filter(|(_, placed)| is_wanted(placed));
        let mut positions: Vec<_> = cards.map(|(at, _)| at).take(wanted.unwrap_or(usize::MAX)).collect();
        positions.reverse();
        positions
    }

    /// Sorts cards by where they go. Each packet's positions allow for the packets before it having left.
    fn packets(
        &mut self,
        session: &Session,
        to: Site,
        (from, mut positions): (Place, Vec<usize>),
        seat: Option<SeatId>,
        aim: &Aim,
    ) -> Result<Vec<(Place, Vec<usize>)>, Refusal> {
        let plan = if let Site::Stack(index) = to {
            session.setup.stack(index).map(|plan| (index, plan))
        } else {
            None
        };
        let owner = seat.filter(|_| session.setup.is_personal(to));
        let split = plan.filter(|(_, plan)| matches!(plan.split, Some(Split::Name | Split::Suit)));
        let cards = self.table.piles.cards(from).to_vec();
        let one_place = match plan {
            _ if positions.is_empty() => return Ok(Vec::new()),
            _ if split.is_some() => {
                // New stacks then lie in the order of their deck.
                positions.sort_by_key(|at| cards.get(*at).map(Placed::card));
                None
            }
            Some(plan @ (_, StackPlan { split: Some(_), .. })) => Some(self.numbered_stack(plan, owner)?),
            Some(plan) => match session.place(&self.table, to, seat, aim) {
                Some(place) => Some(place),
                None => Some(Place::Stack(self.add_planned(plan.1.name.clone(), plan, owner)?)),
            },
            None if to == Site::Discards(None) => None,
            None => Some(session.place(&self.table, to, seat, aim).ok_or(Refusal::Gone)?),
        };
        let mut packets: Vec<(Place, Vec<usize>)> = Vec::new();
        for (at, placed) in positions.into_iter().filter_map(|at| Some((at, cards.get(at)?))) {
            let to = one_place
                .or_else(|| self.stack_for(placed, split?, owner))
                .unwrap_or(Place::Discards(placed.belongs()));
            match packets.iter_mut().find(|(place, _)| *place == to) {
                Some((_, packet)) => packet.push(at),
                None => packets.push((to, vec![at])),
            }
        }
        let mut gone: Vec<usize> = Vec::new();
        for (_, packet) in &mut packets {
            let shifted = packet.iter().map(|at| at - gone.partition_point(|left| left < at)).collect();
            gone.append(&mut std::mem::replace(packet, shifted));
            gone.sort_unstable();
        }
        Ok(packets)
    }

    fn numbered_stack(&mut self, plan: (u8, &StackPlan), owner: Option<SeatId>) -> Result<Place, Refusal> {
        let is_free =
            |name: &String| self.table.stacks.iter().all(|it| names::fold(&it.name) != names::fold(name));
        let name = (1..=limits::STACKS).map(|number| format!("{} {number}", plan.1.name)).find(is_free);
        self.add_planned(name.ok_or(Refusal::TooManyStacks)?, plan, owner).map(Place::Stack)
    }

    /// The stack for a card's name or suit. None at a full table, where a refusal would give the card away.
    fn stack_for(&mut self, placed: &Placed, plan: (u8, &StackPlan), owner: Option<SeatId>) -> Option<Place> {
        let face = self.table.face_of(placed)?;
        let card = face.printed();
        let word =
            if plan.1.split == Some(Split::Suit) && !card.suit.is_empty() { &card.suit } else { &card.name };
        for name in [word.clone(), format!("{} {word}", plan.1.name)] {
            let name: String = name.chars().take(limits::NAME).collect();
            let mut made = self.table.stacks.iter().filter(|it| (it.plan, it.owner) == (Some(plan.0), owner));
            if let Some(stack) = made.find(|stack| stack.name == name) {
                return Some(Place::Stack(stack.id));
            }
            if !self.is_taken(&name) {
                return self.add_planned(name, plan, owner).ok().map(Place::Stack);
            }
        }
        None
    }
}
