//! The course of a hand: its bets and streets, and the sharing out of the pots.
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::strength::Strength;
use super::table::{Chair, Event, Involvement, Move, Outcome, Share, Stakes, Table};
use crate::games::log::Log;
use crate::games::playing_card::Card;
use crate::games::refusal::{Refusal, require};
use crate::games::rules::{GameRng, Progress};
use crate::games::seat::Seat;

pub const HOLE: usize = 2;
pub const FLOP: usize = 3;
pub const BOARD: usize = 5;

#[derive(Debug, Error)]
pub enum Foul {
    #[error("That amount is not allowed. Type a whole number from {0} to {1}.")]
    Amount(u32, u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holdem {
    pub(super) table: Table,
    pub(super) holes: Vec<Vec<Card>>,
    pub(super) pack: Vec<Card>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct View {
    pub table: Table,
    pub viewer: Option<Seat>,
    pub hole: Vec<Card>,
}

impl Holdem {
    /// The last seat has the first button.
    pub(super) fn new(stakes: Stakes, stacks: &[u32], rng: &mut GameRng) -> Self {
        let chair = |chips: &u32| Chair::new(Involvement::Waiting, *chips);
        let table = Table {
            stakes,
            chairs: stacks.iter().map(chair).collect(),
            hand: 0,
            button: Seat::all(stacks.len()).nth_back(1).unwrap_or(Seat(0)),
            big_blind_seat: None,
            aggressor: None,
            running_out: Vec::new(),
            lacks_players: false,
            is_closing: false,
            is_closed: false,
            added: 0,
            board: Vec::new(),
            to_act: Vec::new(),
            full_raise: 0,
            looking: Vec::new(),
            last: Outcome::default(),
            exits: Vec::new(),
            withdrawn: 0,
            winner: None,
            log: Log::new(),
        };
        let mut game = Self { table, holes: Vec::new(), pack: Vec::new() };
        game.deal_hand(rng);
        game
    }

    pub(super) fn hole(&self, seat: Seat) -> &[Card] {
        self.holes.get(seat.index()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn change(&mut self, seat: Seat, change: impl FnOnce(&mut Chair)) {
        if let Some(chair) = self.table.chairs.get_mut(seat.index()) {
            change(chair);
        }
    }

    pub(super) fn open_street(&mut self, after: Seat) {
        self.table.aggressor = None;
        self.table.chairs.iter_mut().for_each(|chair| (chair.bet, chair.acted) = (0, false));
        self.table.full_raise = self.table.big_blind();
        self.table.to_act = self.table.contenders(after).collect();
    }

    /// As much of it as they have.
    pub(super) fn pay(&mut self, seat: Seat, chips: u32) {
        self.change(seat, |chair| {
            let paid = chips.min(chair.chips);
            (chair.chips, chair.bet, chair.spent) =
                (chair.chips - paid, chair.bet + paid, chair.spent + paid);
        });
    }

    pub(super) fn make(&mut self, seat: Seat, chosen: Move, rng: &mut GameRng) -> Result<Progress, Refusal> {
        let table = &self.table;
        let (chair, high, to_call) = (table.chair(seat), table.high_bet(), table.to_call(seat));
        let event = match chosen {
            Move::Ready => return Ok(self.look_away(seat, rng)),
            Move::Rebuy => return self.rebuy(seat, rng),
            Move::Show => return self.show_after_all(seat),
            _ if table.turn() != Some(seat) => return Err(Refusal::NotYourMove),
            Move::Fold => {
                require(to_call > 0, Refusal::NotNow)?;
                self.change(seat, |chair| chair.standing = Involvement::Folded);
                Event::Folded(seat)
            }
            Move::Call if to_call == 0 => Event::Checked(seat),
            Move::Call => {
                self.pay(seat, to_call);
                Event::Called { seat, chips: to_call, all_in: to_call == chair.chips }
            }
            Move::Raise(to) => {
                let range = table.raises(seat).ok_or(Refusal::NotNow)?;
                require(range.contains(&to), Refusal::rule(Foul::Amount(*range.start(), *range.end())))?;
                self.table.full_raise = self.table.full_raise.max(to - high);
                self.table.to_act = self.table.contenders(seat).collect();
                self.table.aggressor = Some(seat);
                self.pay(seat, to - chair.bet);
                Event::Raised { seat, to, opens: high == 0, all_in: to == chair.most_bet() }
            }
        };
        let is_wild = matches!(event, Event::Raised { all_in: true, .. });
        self.change(seat, |chair| {
            (chair.acted, chair.wildness) = (true, chair.wildness / 2 + if is_wild { 50 } else { 0 });
        });
        self.table.to_act.retain(|other| *other != seat);
        self.table.log.push(event);
        self.carry_on();
        Ok(Progress::Next)
    }

    fn show_after_all(&mut self, seat: Seat) -> Result<Progress, Refusal> {
        require(self.table.moves(seat).contains(&Move::Show), Refusal::NotNow)?;
        let hole = <[Card; HOLE]>::try_from(self.hole(seat)).map_err(|_| Refusal::NotNow)?;
        self.table.last.mucked.retain(|other| *other != seat);
        self.table.last.shown.push((seat, hole.into()));
        self.table.log.push(Event::Showed(seat, hole));
        Ok(Progress::Same)
    }

    pub(super) fn look_away(&mut self, seat: Seat, rng: &mut GameRng) -> Progress {
        if self.table.looking == [seat] {
            self.deal_hand(rng);
            return Progress::Next;
        }
        self.table.looking.retain(|other| *other != seat);
        Progress::Same
    }

    /// Goes on to the next real decision, or to the end of the hand. Where nobody can bet any more, the hands are turned up
    /// and it stops before each street, so that the cards are seen to come.
    pub(super) fn carry_on(&mut self) {
        let mut may_deal = !std::mem::take(&mut self.table.running_out).is_empty();
        while self.table.contenders(self.table.button).nth(1).is_some() {
            let table = &mut self.table;
            let has_a_say = |seat: &Seat| {
                let chair = table.chair(*seat);
                chair.standing == Involvement::InHand
                    && chair.chips > 0
                    && table.is_contested(*seat, chair.bet)
            };
            table.to_act = table.to_act.iter().copied().filter(has_a_say).collect();
            if !table.to_act.is_empty() {
                return;
            }
            let contenders: Vec<_> = table.contenders(table.button).collect();
            let is_all_in = contenders.iter().filter(|seat| table.chair(**seat).chips > 0).count() < 2;
            if is_all_in && table.board.len() < BOARD && !std::mem::take(&mut may_deal) {
                self.table.running_out =
                    contenders.iter().map(|seat| (*seat, self.hole(*seat).to_vec())).collect();
                return;
            }
            let cards = match table.board.len() {
                0 => FLOP,
                BOARD.. => break,
                _ => 1,
            };
            table.board.extend(self.pack.split_off(self.pack.len().saturating_sub(cards)));
            table.log.push(Event::Turned(table.board.len()));
            self.open_street(self.table.button);
        }
        self.end_hand();
    }

    fn end_hand(&mut self) {
        let contenders: Vec<_> = self.table.contenders(self.table.button).collect();
        let is_all_in = contenders.iter().any(|seat| self.table.chair(*seat).is_all_in());
        for seat in &contenders {
            // What nobody matched goes back.
            let others = Seat::all(self.table.chairs.len()).filter(|other| other != seat);
            let matched = others.map(|other| self.table.chair(other).spent).max().unwrap_or(0);
            self.change(*seat, |chair| {
                chair.chips += chair.spent.saturating_sub(matched);
                chair.spent = chair.spent.min(matched);
            });
        }
        let shares = self.share_out(&contenders);
        for share in &shares {
            self.change(share.seat, |chair| chair.chips += share.chips);
            self.table.log.push(Event::Took(*share));
        }
        self.table.last = self.showdown(&contenders, shares, is_all_in);
        let table = &mut self.table;
        for (seat, chair) in Seat::all(table.chairs.len()).zip(&mut table.chairs) {
            (chair.bet, chair.spent) = (0, 0);
            if chair.chips == 0 && !chair.is_out() {
                chair.standing = Involvement::Busted;
                table.log.push(Event::Busted(seat));
                table.exits.extend((!table.stakes.is_open).then(|| (seat, table.last.clone())));
            }
        }
        table.to_act.clear();
        self.between_hands();
    }

    /// The last to bet shows first, and then each hand that is not beaten yet. When somebody is all in, all are shown.
    fn showdown(&self, contenders: &[Seat], shares: Vec<Share>, is_all_in: bool) -> Outcome {
        let mut outcome = Outcome { board: self.table.board.clone(), shares, ..Outcome::default() };
        let first = contenders.iter().position(|seat| Some(*seat) == self.table.aggressor).unwrap_or(0);
        let mut best = None;
        for &seat in contenders.iter().cycle().skip(first).take(if contenders.len() > 1 {
            contenders.len()
        } else {
            0
        }) {
            let strength = Some(Strength::of(self.hole(seat).iter().chain(&outcome.board)));
            if is_all_in || strength >= best {
                outcome.shown.push((seat, self.hole(seat).to_vec()));
            } else {
                outcome.mucked.push(seat);
            }
            best = best.max(strength);
        }
        outcome
    }

    /// There is a pot for each amount that a contender has put in. Pots that go to the same players
    /// are shared as one, and its odd chips go to the first of them after the button.
    fn share_out(&self, contenders: &[Seat]) -> Vec<Share> {
        let table = &self.table;
        let strength = |seat: Seat| {
            (contenders.len() > 1).then(|| Strength::of(self.hole(seat).iter().chain(&table.board)))
        };
        let mut levels: Vec<_> = contenders.iter().map(|seat| table.chair(*seat).spent).collect();
        levels.sort_unstable();
        levels.dedup();
        let (mut pots, mut shared) = (Vec::<(Vec<Seat>, u32)>::new(), 0);
        for level in &levels {
            // A leaver may have put in more than anyone who is left.
            let cap = if Some(level) == levels.last() { u32::MAX } else { *level };
            let pot = table.chairs.iter().map(|chair| chair.spent.min(cap)).sum::<u32>() - shared;
            let eligible = contenders.iter().copied().filter(|seat| table.chair(*seat).spent >= *level);
            let with = eligible.clone().map(strength).max().flatten();
            let takers: Vec<_> = eligible.filter(|seat| strength(*seat) == with).collect();
            match pots.last_mut() {
                Some((earlier, chips)) if *earlier == takers => *chips += pot,
                _ => pots.push((takers, pot)),
            }
            shared += pot;
        }
        let shares = pots.into_iter().enumerate().flat_map(|(number, (takers, pot))| {
            let ways = takers.len() as u32;
            takers.into_iter().enumerate().map(move |(place, seat)| Share {
                seat,
                chips: pot / ways + if place == 0 { pot % ways } else { 0 },
                is_side_pot: number > 0,
                is_split: ways > 1,
                with: strength(seat),
            })
        });
        shares.collect()
    }
}
