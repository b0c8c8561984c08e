//! Dealing, and dealing again.

use super::Turn;
use super::decks::Source;
use crate::table::piles::{Place, SeatId};
use crate::table::state::Dealt;
use crate::table::{Deal, DeckRef, Face, Gather, Refusal, What};

impl Turn<'_> {
    pub fn deal(&mut self, deal: &Deal) -> Result<(), Refusal> {
        let source = self.bring_newest(&deal.deck)?;
        let mut seats = Vec::new();
        for player in &deal.players {
            let seat = self.seat(player)?;
            if !seats.contains(&seat) {
                seats.push(seat);
            }
        }
        if seats.is_empty() {
            seats = self.table.seated().map(|seat| seat.id).collect();
        }
        if seats.is_empty() {
            seats.push(self.seat(&self.actor())?);
        }
        let each = self.roll(deal.count).wanted;
        let mid_round = self.table.seated().any(|seat| self.table.held(seat.id) > 0);
        let dealt = Dealt {
            step: self.context.step,
            deck: source.named.id(),
            each,
            face: deal.face,
            up_to: deal.up_to,
            seats,
        };
        self.give_out(source, &dealt, false)?;
        match &mut self.table.dealt {
            // Extra cards in the middle of a round do not change how the next round is dealt.
            Some(round) if mid_round && round.deck == dealt.deck && !dealt.up_to => {
                let newcomers: Vec<_> =
                    dealt.seats.into_iter().filter(|seat| !round.seats.contains(seat)).collect();
                round.seats.extend(newcomers);
            }
            round => *round = Some(dealt),
        }
        Ok(())
    }

    pub fn deal_again(&mut self, step: u64) -> Result<(), Refusal> {
        let dealt = self.table.dealt.clone().filter(|dealt| !dealt.seats.is_empty()).ok_or(Refusal::Gone)?;
        if dealt.step != step {
            return Err(Refusal::Changed { step: dealt.step });
        }
        let mut source = self.bring(&DeckRef::Id(dealt.deck))?;
        match dealt.face {
            Face::Up => dealt.seats.iter().for_each(|seat| self.discard_face_up(*seat, &source)),
            Face::Down => {
                self.announce_shuffle(&source, Gather::Everything);
                source = self.reshuffle(source, Gather::Everything)?;
            }
        }
        self.give_out(source, &Dealt { up_to: false, ..dealt.clone() }, true)?;
        self.table.dealt = Some(Dealt { step: self.context.step, ..dealt });
        Ok(())
    }

    pub fn refill_hands(&mut self) -> Result<(), Refusal> {
        let dealt = self.table.dealt.clone().ok_or(Refusal::Gone)?;
        let source = self.bring(&DeckRef::Id(dealt.deck))?;
        self.give_out(source, &Dealt { up_to: true, ..dealt }, true)
    }

    fn discard_face_up(&mut self, seat: SeatId, source: &Source) {
        let mut carries = self.plan_clearing(Place::Hand(seat), None);
        carries.retain(|carry| carry.look.face_up && carry.to == Place::Discards(source.home));
        self.transfer(Place::Hand(seat), &carries);
    }

    /// Deals one card at a time around the seats. `must_go_on` refills even a deck that does not do so itself.
    fn give_out(&mut self, source: Source, deal: &Dealt, must_go_on: bool) -> Result<(), Refusal> {
        let mut source = self.shuffle_if_called_for(source)?;
        let (left, players) = (self.table.piles.size(source.pile()), deal.seats.len().max(1));
        let share = |(turn, seat): (usize, &SeatId)| match deal.each {
            Some(each) if deal.up_to => each.saturating_sub(self.table.held(*seat)),
            Some(each) => each,
            None => left / players + usize::from(turn < left % players),
        };
        let shares: Vec<usize> = deal.seats.iter().enumerate().map(share).collect();
        let needed = shares.iter().fold(0, |sum: usize, share| sum.saturating_add(*share));
        if must_go_on || source.refills() {
            source = self.refill(source, needed)?;
        }
        let left = self.table.piles.size(source.pile());
        match needed {
            0 if deal.each.is_some() => return Err(Refusal::HandsFull),
            _ if needed == 0 || needed > left => return Err(self.too_few(&source, needed)),
            _ => {}
        }
        // The pile is shuffled or follows a recipe whose order matters, so each seat's cards are those that
        // dealing in turn would give it.
        for (turn, (seat, share)) in
            deal.seats.iter().zip(&shares).enumerate().filter(|(_, (_, share))| **share > 0)
        {
            let waiting = shares.iter().skip(turn);
            let above = |round: usize| waiting.clone().map(|share| round.min(*share)).sum::<usize>();
            let top = self.table.piles.size(source.pile());
            let positions: Vec<_> =
                (0..*share).filter_map(|round| top.checked_sub(above(round) + 1)).collect();
            let carries = self.plan_draw(&source, positions, Place::Hand(*seat), deal.face)?;
            let mut event = self.carry(What::Dealt(deal.face), source.pile(), &carries);
            event.facts.from = source.name();
            self.record(event);
        }
        Ok(())
    }
}
