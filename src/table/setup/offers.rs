//! Whether a set-up's button can work: it can if its first move can. That never depends on a hidden card.

use super::Aim;
use crate::deck::setup::{Audience, Button, Instruction, Op, Passing, Site, Tally};
use crate::table::piles::{Mark, Place, SeatId};
use crate::table::session::Session;
use crate::table::{Player, Table, limits};

impl Session {
    pub fn can_work(&self, table: &Table, button: &Button, aim: &Aim) -> bool {
        let can = |step: &Instruction| {
            self.seats_for(table, step.whom, aim).into_iter().any(|seat| self.can(table, &step.op, seat, aim))
        };
        self.applying(table, &button.steps).next().is_some_and(can)
    }

    pub fn can(&self, table: &Table, op: &Op, seat: Option<SeatId>, aim: &Aim) -> bool {
        let place = |site| self.place(table, site, seat, aim);
        let cards = |site| place(site).map_or(&[][..], |place| table.piles.cards(place));
        let selected = || {
            let (place, positions) = table.selected(aim).unwrap_or((Place::Hand(SeatId(0)), Vec::new()));
            positions.into_iter().filter_map(move |at| table.piles.cards(place).get(at))
        };
        let is_judged = |site| place(site).is_some_and(|place| table.has_anonymous_plays(place));
        match op {
            Op::Move(it) => {
                let has_cards =
                    !cards(it.from).is_empty() || it.refill.is_some_and(|refill| !cards(refill).is_empty());
                let has_a_seat = seat.is_some() || !self.setup.is_personal(it.to);
                has_cards
                    && has_a_seat
                    && place(it.from) != place(it.to)
                    && self.wanted(table, it, seat, aim) != Some(0)
            }
            Op::Shuffle(site) => !cards(*site).is_empty() && !is_judged(*site),
            Op::Show(site) => !cards(*site).is_empty() && aim.shown_to(seat).is_some(),
            Op::Reveal(site) => {
                place(*site).is_some_and(|place| table.on_show(place).count() < table.piles.size(place))
                    && !is_judged(*site)
            }
            Op::Judge(site) => cards(*site).iter().any(|placed| placed.look.waiting_seat().is_some()),
            Op::Award => selected().any(|placed| matches!(placed.look.mark, Mark::Anonymous(_))),
            Op::Rotate => selected().next().is_some() && !is_judged(Site::Selected),
            Op::Straighten(site) => cards(*site).iter().any(|placed| placed.look.pose.sideways),
            Op::Add(Tally::Selected, change) => {
                let fits =
                    |now: u8| (0..=limits::COUNTERS.into()).contains(&(i64::from(now) + i64::from(*change)));
                *change != 0
                    && selected().any(|placed| fits(placed.look.pose.counters))
                    && !is_judged(Site::Selected)
            }
            Op::Add(tally, change) => self
                .value(table, *tally, seat)
                .is_some_and(|now| self.bounded(*tally, now + i64::from(*change)) != now),
            Op::Set(tally, value) => self
                .value(table, *tally, seat)
                .is_some_and(|now| self.bounded(*tally, (*value).into()) != now),
            Op::Turn(_) | Op::Round => true,
        }
    }

    /// The latest step at which cards left a pile that a button takes from, or its round or turn began.
    /// A draw pile does not count, as any card of it is as good as another.
    pub fn mark(&self, table: &Table, button: &Button, aim: &Aim) -> u64 {
        let mark = |step: &Instruction| match &step.op {
            Op::Move(it) if !matches!(it.from, Site::Deck(_) | Site::Selected) => {
                let seats = self.seats_for(table, step.whom, aim).into_iter();
                seats
                    .filter_map(|seat| self.place(table, it.from, seat, aim))
                    .map(|it| table.piles.shrunk(it))
                    .max()
            }
            Op::Turn(Passing::Next) if button.select.is_none() => Some(table.turns.since),
            _ => None,
        };
        let pile = aim.selected.as_ref().map(|(place, _)| *place).filter(|it| !matches!(it, Place::Hand(_)));
        let marks = button.steps.iter().filter_map(mark).chain(pile.map(|pile| table.piles.changed(pile)));
        marks.fold(self.round, u64::max)
    }

    /// Whose turn a button would end, if that is not its player's own.
    pub fn interrupted<'t>(
        &self,
        table: &'t Table,
        button: &Button,
        me: Option<SeatId>,
    ) -> Option<&'t Player> {
        let is_for_a_turn = button.ends_turn() && !matches!(button.who, Audience::Others | Audience::Host);
        table.player(table.turns.current.filter(|current| is_for_a_turn && Some(*current) != me)?)
    }

    /// The piles in which a card can be selected for a button, one's own first.
    pub fn piles_to_select_in(&self, table: &Table, site: Site, me: Option<SeatId>) -> Vec<Place> {
        let Site::Stack(plan) = site else {
            return self.place(table, site, me, &Aim::default()).into_iter().collect();
        };
        let is_open = |place: &Place| table.keeper(*place).is_none() || table.owning_seat(*place) == me;
        let mut piles: Vec<_> = self.stacks_of(table, plan).filter(is_open).collect();
        piles.sort_by_key(|place| table.owning_seat(*place) != me);
        piles
    }

    pub(super) fn is_offered(&self, table: &Table, who: Audience, me: Option<SeatId>, is_host: bool) -> bool {
        let turn = table.turns.current;
        match who {
            Audience::Host => is_host,
            _ if me.is_none() => false,
            Audience::Everyone => true,
            Audience::Turn => turn.is_none() || turn == me,
            Audience::Others => turn != me,
            Audience::Dealer => table.turns.dealer.is_none() || table.turns.dealer == me,
        }
    }
}
