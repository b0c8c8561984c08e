//! Between hands: who is dealt in, who posts the blinds, and people coming and going.
//!
//! The big blind moves on by one player each hand, and the small blind and the button follow from it. So whoever comes or goes,
//! nobody posts it twice running and nobody is passed over.

use rand::seq::SliceRandom;

use super::round::{HOLE, Holdem};
use super::table::{Chair, Event, Involvement, Table};
use crate::games::playing_card::Card;
use crate::games::refusal::{Refusal, require};
use crate::games::rules::{GameRng, Progress};
use crate::games::seat::{Departure, Seat};

impl Table {
    /// Those who would be dealt in, clockwise from the seat after this one. In a knock-out the absent are too, or staying away
    /// would be a way to outlast the others.
    fn ready(&self, after: Seat) -> Vec<Seat> {
        self.survivors(after).filter(|seat| !(self.stakes.is_open && self.chair(*seat).is_absent)).collect()
    }

    /// The button, the small blind and the big blind of the next hand. With two players the button has the small blind.
    fn next_positions(&self) -> Option<[Seat; 3]> {
        let by_the_button = || match *self.ready(self.button) {
            [_, big] | [_, _, big, ..] => Some(big),
            _ => None,
        };
        let big = self.big_blind_seat.map_or_else(by_the_button, |last| self.ready(last).first().copied())?;
        match *self.ready(big) {
            [small, _] => Some([small, small, big]),
            [.., button, small, _] => Some([button, small, big]),
            _ => None,
        }
    }
}

impl Holdem {
    pub(super) fn deal_hand(&mut self, rng: &mut GameRng) {
        self.table.looking.clear();
        let positions = self.table.next_positions();
        self.table.lacks_players = positions.is_none();
        let Some([button, small, big]) = positions else { return };
        let dealt = self.table.ready(big);
        self.pack = Card::pack().collect();
        self.pack.shuffle(rng);
        self.holes.clear();
        let table = &mut self.table;
        let passed_by = table.big_blind_seat.into_iter().flat_map(|last| last.round(table.chairs.len()));
        let passed_by: Vec<_> = passed_by.take_while(|seat| *seat != big).collect();
        for (seat, chair) in Seat::all(table.chairs.len()).zip(&mut table.chairs) {
            let cards = if dealt.contains(&seat) { HOLE } else { 0 };
            self.holes.push(self.pack.split_off(self.pack.len().saturating_sub(cards)));
            if !chair.is_out() {
                chair.standing = if cards > 0 { Involvement::InHand } else { Involvement::Waiting };
                chair.owes_a_blind |= passed_by.contains(&seat);
            }
        }
        (table.hand, table.button, table.big_blind_seat) = (table.hand + 1, button, Some(big));
        table.board.clear();
        table.last.mucked.clear();
        table.log.push(Event::Dealt { hand: table.hand, small_blind: table.small_blind() });
        self.open_street(big);
        self.pay(small, self.table.small_blind());
        self.pay(big, self.table.big_blind());
        self.collect_missed_blinds(&dealt, big);
        self.carry_on();
    }

    /// Whoever has the big blind now or next pays it then.
    fn collect_missed_blinds(&mut self, dealt: &[Seat], big: Seat) {
        for &seat in dealt {
            let (chair, blind) = (self.table.chair(seat), self.table.big_blind());
            if chair.owes_a_blind && seat != big && Some(&seat) != dealt.first() {
                self.pay(seat, blind.saturating_sub(chair.bet));
                self.table.log.push(Event::Posted(seat, blind));
            }
            self.change(seat, |chair| chair.owes_a_blind = false);
        }
    }

    /// Lets those go who waited for the end of the hand, and ends the match if it is over.
    pub(super) fn between_hands(&mut self) {
        let is_decided = |table: &Table| table.survivors(table.button).nth(1).is_none();
        for seat in Seat::all(self.table.chairs.len()) {
            if self.table.chair(seat).is_leaving
                && !self.table.chair(seat).is_out()
                && !is_decided(&self.table)
            {
                self.withdraw(seat);
            }
        }
        let table = &mut self.table;
        table.is_closed = table.is_closing;
        if !table.stakes.is_open && is_decided(table) {
            let last = table.survivors(table.button).next();
            table.winner = last;
        }
        let looks = |seat: &Seat| !table.chair(*seat).is_out() || table.may_rebuy(*seat);
        let is_over = table.winner.is_some() || table.is_closed;
        table.looking =
            table.button.round(table.chairs.len()).filter(|seat| !is_over && looks(seat)).collect();
    }

    fn withdraw(&mut self, seat: Seat) {
        self.table.withdrawn += self.table.chair(seat).chips;
        self.change(seat, |chair| (chair.standing, chair.chips) = (Involvement::Left, 0));
        self.table.log.push(Event::Departed(seat, Departure::Left));
    }

    /// A leaver of a knock-out folds: what they have bet stays in the pot, and their other chips leave the match. A hand that
    /// nobody can bet against any more is played out first.
    pub(super) fn remove(&mut self, seat: Seat, rng: &mut GameRng) -> Progress {
        let was_in_hand = self.table.chair(seat).standing == Involvement::InHand;
        if self.table.chair(seat).is_all_in() || was_in_hand && !self.table.running_out.is_empty() {
            self.change(seat, |chair| chair.is_leaving = true);
            return Progress::Same;
        }
        self.withdraw(seat);
        if !self.table.is_settled() {
            if was_in_hand {
                self.carry_on();
            }
            return if was_in_hand { Progress::Next } else { Progress::Same };
        }
        let looking = self.table.looking.clone();
        self.between_hands();
        if self.table.winner.is_some() {
            return Progress::Next;
        }
        self.table.looking = looking;
        self.look_away(seat, rng)
    }

    pub(super) fn rebuy(&mut self, seat: Seat, rng: &mut GameRng) -> Result<Progress, Refusal> {
        require(self.table.may_rebuy(seat), Refusal::NotNow)?;
        let chips = self.table.stakes.chips;
        self.change(seat, |chair| {
            (chair.standing, chair.chips, chair.rebuys) = (Involvement::Waiting, chips, chair.rebuys + 1)
        });
        self.table.added += chips;
        self.table.log.push(Event::Rebought(seat));
        Ok(if self.table.lacks_players { self.deal_if_waiting(rng) } else { self.look_away(seat, rng) })
    }

    pub(super) fn sit_down(&mut self, rng: &mut GameRng) -> Progress {
        self.table.chairs.push(Chair::new(Involvement::Waiting, self.table.stakes.chips));
        self.table.added += self.table.stakes.chips;
        self.deal_if_waiting(rng)
    }

    /// At an open table a newcomer brings their own chips. Returns the last player's profit.
    pub(super) fn cash_out(&mut self, seat: Seat) -> i64 {
        let (profit, chips) = (self.table.profit(seat), self.table.stakes.chips);
        self.table.withdrawn += self.table.chair(seat).chips;
        self.table.added += chips;
        self.table.last.mucked.retain(|other| *other != seat);
        self.change(seat, |chair| *chair = Chair::new(Involvement::Waiting, chips));
        profit
    }

    pub(super) fn deal_if_waiting(&mut self, rng: &mut GameRng) -> Progress {
        if !self.table.lacks_players {
            return Progress::Same;
        }
        self.deal_hand(rng);
        Progress::Next
    }

    /// A hand that is cut short gives everybody's bets back.
    pub(super) fn close_table(&mut self, at_once: bool) -> Progress {
        let table = &mut self.table;
        if !at_once && !table.is_settled() {
            if !std::mem::replace(&mut table.is_closing, true) {
                table.log.push(Event::Closing);
            }
            return Progress::Same;
        }
        table
            .chairs
            .iter_mut()
            .for_each(|chair| (chair.chips, chair.bet, chair.spent) = (chair.chips + chair.spent, 0, 0));
        table.to_act.clear();
        table.running_out.clear();
        table.looking.clear();
        (table.is_closing, table.is_closed) = (true, true);
        Progress::Next
    }
}
