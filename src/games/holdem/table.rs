//! All that is public in a game of hold'em, and what may be bet.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::strength::Strength;
use crate::games::log::Log;
use crate::games::playing_card::Card;
use crate::games::seat::{Departure, Seat};

/// The big blind is twice as much. At the last, no match can go on for long.
const SMALL_BLINDS: [u32; 14] = [10, 15, 25, 40, 60, 100, 150, 250, 400, 600, 1000, 1500, 2500, 5000];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stakes {
    pub chips: u32,
    /// The blinds rise after this many hands.
    pub level: u32,
    /// People come and go and buy in again, and the blinds stay as they are. Otherwise the last with chips wins.
    #[serde(default)]
    pub is_open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Fold,
    /// Also a check.
    Call,
    /// To this total for the street. Also the first bet.
    Raise(u32),
    /// Has seen how the hand ended.
    Ready,
    /// Turns up a hand that did not have to be shown.
    Show,
    /// At an open table, with no chips left.
    Rebuy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Dealt {
        hand: u32,
        small_blind: u32,
    },
    Folded(Seat),
    Checked(Seat),
    Called {
        seat: Seat,
        chips: u32,
        all_in: bool,
    },
    Raised {
        seat: Seat,
        to: u32,
        opens: bool,
        all_in: bool,
    },
    /// The board grew to this many cards.
    Turned(usize),
    Took(Share),
    Busted(Seat),
    Showed(Seat, [Card; 2]),
    Rebought(Seat),
    /// A big blind that was missed while away.
    Posted(Seat, u32),
    Closing,
    /// Only format 2 recorded this here.
    TimedOut(Seat),
    Departed(Seat, Departure),
}

/// What one player got of one pot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub seat: Seat,
    pub chips: u32,
    pub is_side_pot: bool,
    pub is_split: bool,
    /// None if everyone else folded.
    pub with: Option<Strength>,
}

/// How a hand ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub board: Vec<Card>,
    pub shown: Vec<(Seat, Vec<Card>)>,
    /// Those who lost the showdown to a hand that was shown already, and kept theirs to themselves.
    #[serde(default)]
    pub mucked: Vec<Seat>,
    pub shares: Vec<Share>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Involvement {
    InHand,
    Folded,
    /// It has chips, and is dealt in at the next hand that its player is there for.
    Waiting,
    Busted,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chair {
    pub standing: Involvement,
    pub chips: u32,
    /// In this street.
    pub bet: u32,
    /// In this hand, the bet included.
    pub spent: u32,
    /// Whether they have had a turn in this street.
    pub acted: bool,
    #[serde(default)]
    pub rebuys: u8,
    #[serde(default)]
    pub is_absent: bool,
    /// The big blind has passed it by while its player was away.
    #[serde(default)]
    pub owes_a_blind: bool,
    /// Its player left while all in, so it goes when the hand is over.
    #[serde(default)]
    pub is_leaving: bool,
    /// From 0 to 100, how much of late its player has been raising all in. Everybody has seen that, and computers allow for it.
    #[serde(default)]
    pub wildness: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub stakes: Stakes,
    pub chairs: Vec<Chair>,
    /// Counts from 1.
    pub hand: u32,
    pub button: Seat,
    #[serde(default)]
    pub big_blind_seat: Option<Seat>,
    /// Who made the last bet of this street, and so shows first.
    #[serde(default)]
    pub aggressor: Option<Seat>,
    /// While nobody can bet any more and the board is run out: the hands that are still in.
    #[serde(default)]
    pub running_out: Vec<(Seat, Vec<Card>)>,
    /// Too few can be dealt in.
    #[serde(default)]
    pub lacks_players: bool,
    /// An open table ends with this hand, or has ended.
    #[serde(default)]
    pub is_closing: bool,
    #[serde(default)]
    pub is_closed: bool,
    /// The chips that came in after the start.
    #[serde(default)]
    pub added: u32,
    pub board: Vec<Card>,
    /// Whose turns are to come in this street, in order. Empty between hands.
    pub to_act: Vec<Seat>,
    /// The least that a raise must add.
    pub full_raise: u32,
    /// Between hands: those who are still looking at the last.
    pub looking: Vec<Seat>,
    pub last: Outcome,
    /// The hand that each player went out on. Computers may play on at once, before it has been seen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exits: Vec<(Seat, Outcome)>,
    /// The chips that leavers took out of the match.
    pub withdrawn: u32,
    pub winner: Option<Seat>,
    pub log: Log<Event>,
}

impl Chair {
    pub fn new(standing: Involvement, chips: u32) -> Self {
        Self {
            standing,
            chips,
            wildness: 0,
            bet: 0,
            spent: 0,
            acted: false,
            rebuys: 0,
            is_absent: false,
            owes_a_blind: false,
            is_leaving: false,
        }
    }

    pub fn is_all_in(self) -> bool {
        self.standing == Involvement::InHand && self.chips == 0 && self.spent > 0
    }
    pub fn is_out(self) -> bool {
        matches!(self.standing, Involvement::Busted | Involvement::Left)
    }

    /// The most that they can have bet in this street.
    pub fn most_bet(self) -> u32 {
        self.chips + self.bet
    }
}

impl Table {
    pub fn chair(&self, seat: Seat) -> Chair {
        self.chairs.get(seat.index()).copied().unwrap_or(Chair::new(Involvement::Left, 0))
    }

    /// Those who have not folded, clockwise from the seat after this one.
    pub fn contenders(&self, after: Seat) -> impl Iterator<Item = Seat> + Clone {
        after.round(self.chairs.len()).filter(|seat| self.chair(*seat).standing == Involvement::InHand)
    }

    /// Those who are still in the match, in the same order.
    pub fn survivors(&self, after: Seat) -> impl Iterator<Item = Seat> {
        after.round(self.chairs.len()).filter(|seat| !self.chair(*seat).is_out())
    }

    pub fn turn(&self) -> Option<Seat> {
        self.to_act.first().copied()
    }

    /// The hand is over, and the next has not been dealt.
    pub fn is_settled(&self) -> bool {
        self.to_act.is_empty() && self.running_out.is_empty()
    }

    /// What a seat has won at an open table, less all that it bought.
    pub fn profit(&self, seat: Seat) -> i64 {
        let chair = self.chair(seat);
        i64::from(chair.chips + chair.spent) - i64::from(self.stakes.chips) * (i64::from(chair.rebuys) + 1)
    }

    pub fn may_rebuy(&self, seat: Seat) -> bool {
        let chair = self.chair(seat);
        self.stakes.is_open
            && !self.is_closing
            && chair.standing == Involvement::Busted
            && chair.rebuys < u8::MAX
    }

    /// The main pot and then each side pot, bets included.
    pub fn pots(&self) -> Vec<u32> {
        let mut caps: Vec<_> =
            self.chairs.iter().filter(|it| it.is_all_in()).map(|it| it.spent).chain([u32::MAX]).collect();
        caps.sort_unstable();
        let up_to = |cap: u32| self.chairs.iter().map(|chair| chair.spent.min(cap)).sum::<u32>();
        let floors = [0].into_iter().chain(caps.iter().copied());
        caps.iter()
            .zip(floors)
            .map(|(cap, floor)| up_to(*cap) - up_to(floor))
            .filter(|pot| *pot > 0)
            .collect()
    }

    pub fn small_blind(&self) -> u32 {
        if self.stakes.is_open {
            return (self.stakes.chips / 100).max(1);
        }
        let rises = self.hand.saturating_sub(1) / self.stakes.level.max(1);
        SMALL_BLINDS.into_iter().take(rises as usize + 1).next_back().unwrap_or(1)
    }

    pub fn big_blind(&self) -> u32 {
        2 * self.small_blind()
    }

    pub fn pot(&self) -> u32 {
        self.chairs.iter().map(|chair| chair.spent).sum()
    }

    pub fn high_bet(&self) -> u32 {
        self.contenders(self.button).map(|seat| self.chair(seat).bet).max().unwrap_or(0)
    }

    pub fn to_call(&self, seat: Seat) -> u32 {
        self.high_bet().saturating_sub(self.chair(seat).bet).min(self.chair(seat).chips)
    }

    /// Whether another player could put in more than this.
    pub fn is_contested(&self, seat: Seat, bet: u32) -> bool {
        self.contenders(seat).any(|other| other != seat && self.chair(other).most_bet() > bet)
    }

    /// An all-in of less than a full raise does not let those who have acted raise again.
    pub fn raises(&self, seat: Seat) -> Option<RangeInclusive<u32>> {
        let (chair, high) = (self.chair(seat), self.high_bet());
        let is_open = !chair.acted || high.saturating_sub(chair.bet) >= self.full_raise;
        (self.turn() == Some(seat) && is_open && chair.most_bet() > high && self.is_contested(seat, high))
            .then(|| (high + self.full_raise).min(chair.most_bet())..=chair.most_bet())
    }

    /// The legal raise that is nearest to this many hundredths of the pot, counted after calling.
    pub fn raise_by(&self, seat: Seat, percent: u32) -> Option<u32> {
        let (range, pot) = (self.raises(seat)?, self.pot() + self.to_call(seat));
        Some((self.high_bet() + pot.saturating_mul(percent) / 100).clamp(*range.start(), *range.end()))
    }

    /// The amounts that are offered, short of all in, each with what it is called.
    pub fn useful_raises(&self, seat: Seat) -> Vec<(u32, &'static str)> {
        let sizes = [(0, "minimum"), (50, "half pot"), (100, "pot"), (200, "2 × pot")];
        let amounts =
            sizes.into_iter().filter_map(|(percent, name)| Some((self.raise_by(seat, percent)?, name)));
        let mut amounts: Vec<_> = amounts.filter(|(to, _)| *to < self.chair(seat).most_bet()).collect();
        amounts.dedup_by_key(|(to, _)| *to);
        amounts
    }

    /// Any other raise within [`raises`](Self::raises) is legal too. Nobody is offered a fold when a check is free.
    pub fn moves(&self, seat: Seat) -> Vec<Move> {
        if self.turn() != Some(seat) {
            let is_unshown = self.chair(seat).spent == 0 && self.last.mucked.contains(&seat);
            let between = [
                (Move::Rebuy, self.may_rebuy(seat)),
                (Move::Ready, self.looking.contains(&seat)),
                (Move::Show, self.is_settled() && is_unshown),
            ];
            return between.into_iter().filter(|(_, is_legal)| *is_legal).map(|(legal, _)| legal).collect();
        }
        let raises = self.useful_raises(seat).into_iter().map(|(to, _)| to);
        let raises = raises.chain(self.raises(seat).map(|range| *range.end())).map(Move::Raise);
        (self.to_call(seat) > 0).then_some(Move::Fold).into_iter().chain([Move::Call]).chain(raises).collect()
    }
}
