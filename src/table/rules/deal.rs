//! Dealing, and dealing again.

use super::Turn;
use super::decks::Source;
use crate::table::piles::{Home, Place, SeatId};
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
        let (step, deck, home) = (self.context.step, source.named.id(), source.home);
        let mid_round = self.table.hands_holding(home).next().is_some();
        let dealt = Dealt { step, deck, home, each, face: deal.face, up_to: deal.up_to, seats };
        if dealt.face == Face::Down {
            self.forget_finished_rounds(home);
        }
        self.give_out(source, &dealt, false)?;
        // Extra cards in the middle of a round do not change how the next round is dealt. Hands that follow
        // a face-up cut for dealer are no extra cards.
        let is_extra =
            |round: &Dealt| mid_round && !dealt.up_to && (round.face, dealt.face) != (Face::Up, Face::Down);
        match self.table.deals.iter().find(|round| round.home == home && is_extra(round)).cloned() {
            Some(mut round) => {
                let newcomers: Vec<_> =
                    dealt.seats.iter().filter(|seat| !round.seats.contains(seat)).collect();
                round.seats.extend(newcomers);
                self.remember(round);
            }
            None => self.remember(dealt),
        }
        Ok(())
    }

    pub fn deal_again(&mut self, step: u64) -> Result<(), Refusal> {
        let latest = self.table.deals.last().ok_or(Refusal::Gone)?.step;
        let dealt = self
            .table
            .deals
            .iter()
            .rfind(|dealt| dealt.step == step)
            .cloned()
            .ok_or(Refusal::Changed { step: latest })?;
        let is_in_this_round = |other: &&Dealt| {
            let is_shared = self.table.deck_owner(Place::Draw(other.home)).is_none();
            other.home == dealt.home || is_shared && [dealt.face, other.face] == [Face::Down; 2]
        };
        let round: Vec<_> = self.table.deals.iter().filter(is_in_this_round).cloned().collect();
        // Every deck is gathered first, so that no hand is over its limit in between.
        let sources: Result<Vec<_>, _> = round.iter().map(|dealt| self.take_back(dealt)).collect();
        for (source, dealt) in sources?.into_iter().zip(round) {
            self.give_out(source, &Dealt { up_to: false, ..dealt.clone() }, true)?;
            self.remember(Dealt { step: self.context.step, ..dealt });
        }
        Ok(())
    }

    /// Ends a deal's round: face-up cards are discarded, and hands are shuffled back with everything else.
    fn take_back(&mut self, dealt: &Dealt) -> Result<Source, Refusal> {
        let source = self.bring(&DeckRef::Id(dealt.deck))?;
        if dealt.face == Face::Up {
            dealt.seats.iter().try_for_each(|seat| self.discard_face_up(*seat, source.home))?;
            return Ok(source);
        }
        self.announce_shuffle(&source, Gather::Everything);
        self.reshuffle(source, Gather::Everything)
    }

    pub fn refill_hands(&mut self) -> Result<(), Refusal> {
        let dealt = self.table.dealt().cloned().ok_or(Refusal::Gone)?;
        let source = self.bring(&DeckRef::Id(dealt.deck))?;
        self.give_out(source, &Dealt { up_to: true, ..dealt }, true)
    }

    /// Decks that nobody holds cards of when `next` is dealt belong to an earlier game, and are not dealt again.
    fn forget_finished_rounds(&mut self, next: Home) {
        let mut deals = std::mem::take(&mut self.table.deals);
        deals.retain(|it| {
            it.home == next || it.face == Face::Up || self.table.hands_holding(it.home).next().is_some()
        });
        self.table.deals = deals;
    }

    fn remember(&mut self, dealt: Dealt) {
        self.table.deals.retain(|earlier| earlier.home != dealt.home);
        self.table.deals.push(dealt);
    }

    /// Cards that were mixed into the deck go too, but not those of another deck's deal.
    fn discard_face_up(&mut self, seat: SeatId, home: Home) -> Result<(), Refusal> {
        let is_anothers =
            |to| self.table.deals.iter().any(|dealt| dealt.home != home && to == Place::Discards(dealt.home));
        let mut carries = self.plan_clearing(Place::Hand(seat), None);
        carries.retain(|carry| carry.look.face_up && !is_anothers(carry.to));
        self.transfer(Place::Hand(seat), &carries);
        self.settle_discarded(&carries)
    }

    /// Deals one card at a time around the seats. `must_go_on` refills even a deck that does not do so itself.
    fn give_out(&mut self, source: Source, deal: &Dealt, must_go_on: bool) -> Result<(), Refusal> {
        let is_someone_else = |seat: &SeatId| {
            self.table
                .player(*seat)
                .and_then(|player| player.user)
                .is_some_and(|user| user != self.context.actor.id)
        };
        if self.table.deck_owner(source.pile()).is_some() && deal.seats.iter().any(is_someone_else) {
            return Err(Refusal::OwnCopies(source.named.name().to_owned()));
        }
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
