//! Taking a trick, turning face-down plays over together, and picking the best of them.

use rand::seq::SliceRandom;

use super::Transaction;
use crate::table::piles::{Mark, Place, Placed, Pose, SeatId};
use crate::table::state::Purpose;
use crate::table::{Depth, Event, Facing, PlaceKey, PlaceRef, Refusal, SeenPile, What};

impl Transaction<'_> {
    /// Cards played since the actor looked belong to the trick. If any were taken, somebody was quicker.
    pub fn take_trick(&mut self, SeenPile(key, seen): SeenPile) -> Result<(), Refusal> {
        let from = self.source(&PlaceRef::Key(key))?;
        let (size, shrunk) = (self.table.piles.size(from), self.table.piles.shrunk(from));
        let name = self.table.name_of(from).to_string();
        match size {
            _ if !matches!(from, Place::Stack(_)) => return Err(Refusal::NotAStack(name)),
            _ if shrunk != seen => return Err(Refusal::Changed { step: shrunk }),
            _ if self.table.has_anonymous_plays(from) => return Err(Refusal::BeingJudged(name)),
            0 => return Err(Refusal::Empty(name)),
            _ => {}
        }
        self.table.habits.tricks = true;
        let purpose = Purpose::Tricks(self.seat(&self.actor())?);
        let tricks = match self.table.stacks.iter().find(|stack| stack.purpose == purpose) {
            Some(stack) => stack.id,
            None => self.own_stack("tricks", purpose)?,
        };
        let carries =
            self.plan(from, 0..size, Depth::Top, |placed| (Place::Stack(tricks), placed.look.face()));
        let event = self.carry(What::TookTrick, from, &carries);
        self.record(event);
        Ok(())
    }

    pub fn turn_over(&mut self, key: PlaceKey, anonymously: bool) -> Result<(), Refusal> {
        let place = self.source(&PlaceRef::Key(key))?;
        self.turn_plays_over(place, anonymously)
    }

    pub fn turn_plays_over(&mut self, place: Place, anonymously: bool) -> Result<(), Refusal> {
        let step = self.context.step;
        let mut seats: Vec<SeatId> = Vec::new();
        for seat in self.table.piles.cards(place).iter().filter_map(|placed| placed.look.waiting_seat()) {
            if !seats.contains(&seat) {
                seats.push(seat);
            }
        }
        let (Place::Stack(id), false) = (place, seats.is_empty()) else {
            return Err(Refusal::Changed { step: self.table.piles.changed(place) });
        };
        if anonymously {
            seats.shuffle(self.rng);
        }
        let stack = self.stack_mut(id)?;
        (stack.fanned, stack.turned_over) = (true, step);
        // The sort is stable, so each player's cards stay in the order in which they were played.
        let entry =
            |placed: &Placed| placed.look.waiting_seat().map(|seat| seats.iter().position(|it| *it == seat));
        self.table.piles.sort(place, step, entry);
        for look in self.table.piles.looks(place, step) {
            match look.waiting_seat() {
                Some(seat) if anonymously => {
                    (look.face_up, look.mark, look.pose) = (true, Mark::Anonymous(seat), Pose::default())
                }
                Some(_) => look.face_up = true,
                // Cards that lay there before are not among the entries.
                None => look.mark = Mark::None,
            }
        }
        for (entry, (seat, positions)) in self.table.plays(place).into_iter().enumerate() {
            let mut event = self.event_showing(What::TurnedOver { entry }, place, positions);
            event.facts.player = self.table.player(seat).filter(|_| !anonymously).cloned();
            self.record(event);
        }
        Ok(())
    }

    /// Names the author of one play, gives them a point, and discards all the plays.
    pub fn pick_winner(&mut self, SeenPile(key, seen): SeenPile, entry: usize) -> Result<(), Refusal> {
        let place = self.source(&PlaceRef::Key(key))?;
        let (changed, plays) = (self.table.piles.changed(place), self.table.plays(place));
        let (seat, positions) =
            plays.get(entry).filter(|_| changed == seen).ok_or(Refusal::Changed { step: changed })?;
        let author = self.table.player(*seat).cloned().ok_or(Refusal::Gone)?;
        let mut event = self.event_showing(What::PickedWinner, place, positions.clone());
        event.facts.player = Some(author.clone());
        self.record(event);
        let all = plays.iter().flat_map(|(_, positions)| positions).copied();
        let carries =
            self.plan(place, all, Depth::Top, |placed| (Place::Discards(placed.belongs()), Facing::Up));
        self.transfer(place, &carries);
        self.settle_discarded(&carries)?;
        self.add_points(&author, 1)
    }

    /// An event that shows cards to everyone where they lie.
    pub fn event_showing(&self, what: What, place: Place, positions: Vec<usize>) -> Event {
        let mut event = self.event_at(what, place);
        event.facts.count = positions.len();
        self.faces(place, positions).iter().for_each(|card| event.open.push(card));
        event
    }
}
