//! Sitting down and leaving, the host, and starting afresh.

use super::Transaction;
use super::transaction::checked_name;
use crate::ids::Person;
use crate::table::piles::{Mark, Place, SeatId};
use crate::table::right::Right;
use crate::table::state::{Dealt, Purpose, Seat};
use crate::table::{Depth, Event, Facing, Player, Refusal, Table, What, limits};

impl Transaction<'_> {
    pub fn join(&mut self) -> Result<(), Refusal> {
        let seat = self.table.seat_of(&self.actor());
        if seat.is_some_and(|seat| self.deals_without(seat).next().is_none()) {
            return Err(Refusal::AlreadySeated);
        }
        let seat = self.seat(&self.actor())?;
        self.deal_in(seat);
        self.record(Event::new(What::Joined));
        Ok(())
    }

    pub fn leave(&mut self, player: Option<&Player>) -> Result<(), Refusal> {
        let actor = self.actor();
        let seat = match player {
            Some(player) => self.seat_taken_by(player)?,
            None => self.table.seat_of(&actor).ok_or(Refusal::NothingToLeave)?,
        };
        let leaver = self.table.player(seat).cloned().ok_or(Refusal::Gone)?;
        if !leaver.is(&actor) {
            self.require(Right::Remove)?;
        }
        let mut event = self.discard_hand(What::Left, seat);
        event.facts.player = Some(leaver.clone()).filter(|leaver| !leaver.is(&actor));
        self.record(event);
        self.drop_zones(seat);
        self.table
            .session
            .iter_mut()
            .for_each(|session| session.own_decks.retain(|(owner, _)| *owner != seat));
        self.table.seats.iter_mut().filter(|it| it.id == seat).for_each(|it| it.taken = false);
        self.pass_over(seat);
        let dealt_to = self.table.deals.iter_mut().flat_map(|dealt| [&mut dealt.seats, &mut dealt.served]);
        dealt_to.for_each(|seats| seats.retain(|it| *it != seat));
        self.table.deals.retain(|dealt| !dealt.seats.is_empty());
        self.table.piles.close(Place::Hand(seat));
        self.table.piles.close(Place::Passing(seat));
        if self.table.host.take_if(|host| Some(host.id) == leaver.user).is_some() {
            self.record_about(What::Hosted, None);
        }
        Ok(())
    }

    pub fn fold(&mut self, seen: u64) -> Result<(), Refusal> {
        let seat = self.table.seat_of(&self.actor()).filter(|seat| self.table.held(*seat) > 0);
        let seat = seat.ok_or(Refusal::EmptyHand)?;
        let changed = self.table.piles.changed(Place::Hand(seat));
        if changed != seen {
            return Err(Refusal::Changed { step: changed });
        }
        self.table.habits.folds = true;
        let event = self.discard_hand(What::Folded, seat);
        self.record(event);
        Ok(())
    }

    fn discard_hand(&mut self, what: What, seat: SeatId) -> Event {
        self.take_back_pass(seat);
        let mut carries = self.plan_clearing(Place::Hand(seat), Some(Facing::Down));
        // The top discard may be what the others are playing on.
        carries.iter_mut().for_each(|carry| carry.depth = Depth::Bottom);
        self.carry(what, Place::Hand(seat), &carries)
    }

    pub fn set_host(&mut self, host: Option<&Person>) -> Result<(), Refusal> {
        self.require(Right::ChooseHost)?;
        self.table.host = host.cloned();
        self.table.session.iter_mut().for_each(|session| session.made_host = false);
        self.record_about(What::Hosted, host.map(Player::from));
        Ok(())
    }

    /// Clears everything but the host.
    pub fn reset(&mut self, seen: u64) -> Result<(), Refusal> {
        self.require(Right::Reset)?;
        if seen != self.original.step {
            return Err(Refusal::Changed { step: self.original.step });
        }
        self.table =
            Table { step: self.context.step, host: self.table.chosen_host().cloned(), ..Table::default() };
        self.record(Event::new(What::Reset));
        Ok(())
    }

    /// A player's seat. They are given one if they have none.
    pub fn seat(&mut self, player: &Player) -> Result<SeatId, Refusal> {
        let player = self.known(player)?;
        if let Some(seat) = self.table.seat_of(&player) {
            return Ok(seat);
        }
        if self.table.seated().count() >= limits::SEATS {
            return Err(Refusal::TooManySeats);
        }
        self.drop_vacant_seats();
        let id = (0..=u8::MAX)
            .map(SeatId)
            .find(|id| self.table.player(*id).is_none())
            .ok_or(Refusal::TooManySeats)?;
        if player.user.is_some() {
            self.deal_in(id);
        }
        self.table.seats.push(Seat {
            id,
            player,
            taken: true,
            deck: None,
            playing: None,
            counters: Vec::new(),
        });
        // A latecomer has their stacks and counters at once, and cards from the next round on.
        if let Some(session) = self.table.session.clone().filter(|it| it.players(&self.table).contains(&id)) {
            self.furnish(&session.setup, Some(id))?;
            self.table.session.iter_mut().for_each(|it| it.latecomers.push(id));
        }
        Ok(id)
    }

    /// Has a seat take part from the next round on.
    pub fn deal_in(&mut self, seat: SeatId) {
        self.deals_without(seat).for_each(|dealt| dealt.seats.push(seat));
    }

    /// Not those from a player's own copy of a deck, which nobody else can take part in.
    fn deals_without(&mut self, seat: SeatId) -> impl Iterator<Item = &mut Dealt> {
        let Table { deals, decks, .. } = &mut self.table;
        let is_shared = |dealt: &Dealt| decks.get(&dealt.home).is_some_and(|deck| deck.owner.is_none());
        deals.iter_mut().filter(move |dealt| is_shared(dealt) && !dealt.seats.contains(&seat))
    }

    pub fn seat_taken_by(&self, player: &Player) -> Result<SeatId, Refusal> {
        self.table.seat_of(&self.known(player)?).ok_or_else(|| Refusal::NotSeated(player.name.clone()))
    }

    /// Whom a plain name means: the user at this table who goes by it, if there is one.
    pub fn known(&self, player: &Player) -> Result<Player, Refusal> {
        if player.user.is_some() {
            return Ok(player.clone());
        }
        let (named, actor) = (Player::named(&checked_name(&player.name)?), self.actor());
        let seated = self.table.seated().map(|seat| &seat.player);
        let mut here = seated.chain(self.table.scores.iter().map(|(scorer, _)| scorer)).chain([&actor]);
        // Nobody gets the bets by calling themselves Pot.
        let namesake = here.find(|other| {
            Player::named(&other.name).is(&named) && (other.user.is_none() || !named.is(&Player::pot()))
        });
        Ok(namesake.cloned().unwrap_or(named))
    }

    /// Forgets those who left, once nothing on the table bears their name.
    fn drop_vacant_seats(&mut self) {
        let marks = self.table.piles.iter().flat_map(|(_, cards)| cards).filter_map(|placed| {
            match placed.look.mark {
                Mark::PlayedBy(seat) | Mark::Anonymous(seat) => Some(seat),
                _ => None,
            }
        });
        let tricks = self.table.stacks.iter().filter_map(|stack| match stack.purpose {
            Purpose::Tricks(seat) => Some(seat),
            _ => None,
        });
        let named: Vec<_> = marks.chain(tricks).collect();
        self.table.seats.retain(|seat| seat.taken || named.contains(&seat.id));
    }
}
