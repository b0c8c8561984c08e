//! Dealing, and dealing again.

use super::Transaction;
use super::decks::Source;
use crate::deck::DeckId;
use crate::table::naming::Meant;
use crate::table::piles::{DeckSlot, Place, SeatId};
use crate::table::state::Dealt;
use crate::table::{Count, Deal, DeckRef, Facing, Gather, Refusal, What, Which};

/// How many cards a deal gives to whom.
struct Portions<'a> {
    seats: &'a [SeatId],
    /// None shares out all there are.
    each: Option<usize>,
    up_to: bool,
}

impl Transaction<'_> {
    pub fn deal(&mut self, deal: &Deal) -> Result<(), Refusal> {
        if let Some(pile) = self.pile_to_deal(&deal.deck)? {
            let (seats, each) = (self.seats_for(deal)?, self.roll(deal.count).wanted);
            return self.deal_from(pile, &Portions { seats: &seats, each, up_to: deal.up_to }, deal);
        }
        let source = self.bring_newest(&deal.deck)?;
        let (seats, each) = (self.seats_for(deal)?, self.roll(deal.count).wanted);
        let (step, deck, home) = (self.context.step, source.named.id(), source.home);
        let mid_round = self.table.hands_holding(home).next().is_some();
        let &Deal { face, up_to, lowest_first, .. } = deal;
        let dealt = Dealt {
            step,
            deck,
            home,
            each,
            face,
            up_to,
            served: seats.clone(),
            seats,
            lowest_first,
            dealer: Some(self.context.actor.id),
        };
        if dealt.face == Facing::Down {
            self.forget_finished_rounds(home);
        }
        self.give_out(source, &dealt, false)?;
        // Extra cards in the middle of a round do not change how the next round is dealt. Hands that follow
        // a face-up cut for dealer are no extra cards.
        let is_extra = |round: &Dealt| {
            mid_round && !dealt.up_to && (round.face, dealt.face) != (Facing::Up, Facing::Down)
        };
        match self.table.deals.iter().find(|round| round.home == home && is_extra(round)).cloned() {
            Some(mut round) => {
                let newcomers: Vec<_> =
                    dealt.seats.iter().filter(|seat| !round.seats.contains(seat)).collect();
                round.seats.extend(newcomers);
                round.served.extend(
                    dealt.seats.iter().filter(|seat| !round.served.contains(seat)).collect::<Vec<_>>(),
                );
                self.remember(round);
            }
            None => self.remember(dealt),
        }
        Ok(())
    }

    /// The stack or the discards that a deal is from, if it is not from a draw pile.
    fn pile_to_deal(&mut self, from: &DeckRef) -> Result<Option<Place>, Refusal> {
        let (user, library) = (self.context.actor.id, self.context.library);
        let place = match from {
            DeckRef::Pile(key) => self.table.place_by_key(*key)?,
            // A deck's name means the deck, even where a stack has it too.
            DeckRef::Typed(typed) if library.get(DeckId::of(typed)).is_none() => {
                match self.table.place_called(typed, user, library) {
                    Ok(Some(Meant::Place(place @ (Place::Stack(_) | Place::Discards(_))))) => place,
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
        self.table.may_take(user, place)?;
        match place {
            Place::Draw(_) => Ok(None),
            Place::Hand(_) => Err(Refusal::NotAStack(self.table.name_of(place).to_string())),
            _ if self.table.has_anonymous_plays(place) => {
                Err(Refusal::BeingJudged(self.table.name_of(place).to_string()))
            }
            _ => self.grab(place, &Which::Top(Count::All)).map(|_| Some(place)),
        }
    }

    fn seats_for(&mut self, deal: &Deal) -> Result<Vec<SeatId>, Refusal> {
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
        Ok(seats)
    }

    fn deal_from(&mut self, pile: Place, portions: &Portions<'_>, deal: &Deal) -> Result<(), Refusal> {
        let left = self.table.piles.size(pile);
        let shares = self.shares(portions, left);
        match total(&shares) {
            0 => return Err(Refusal::HandsFull),
            needed if needed > left => {
                return Err(Refusal::PileTooShort {
                    pile: self.table.name_of(pile).to_string(),
                    needed,
                    left,
                });
            }
            _ => {}
        }
        for (turn, seat) in portions.seats.iter().enumerate() {
            let positions = dealt_in_turn(&shares, turn, self.table.piles.size(pile));
            if !positions.is_empty() {
                let carries = self.plan_move(pile, positions, Place::Hand(*seat), Some(deal.face))?;
                let mut event = self.carry(What::Dealt(deal.face), pile, &carries);
                event.facts.lowest_first = deal.lowest_first;
                self.record(event);
            }
        }
        Ok(())
    }

    fn shares(&self, portions: &Portions<'_>, left: usize) -> Vec<usize> {
        let players = portions.seats.len().max(1);
        let share = |(turn, seat): (usize, &SeatId)| match portions.each {
            Some(each) if portions.up_to => each.saturating_sub(self.table.held(*seat)),
            Some(each) => each,
            None => left / players + usize::from(turn < left % players),
        };
        portions.seats.iter().enumerate().map(share).collect()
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
            other.home == dealt.home || is_shared && [dealt.face, other.face] == [Facing::Down; 2]
        };
        let round: Vec<_> = self.table.deals.iter().filter(is_in_this_round).cloned().collect();
        // Every deck is gathered first, so that no hand is over its limit in between.
        let sources: Result<Vec<_>, _> = round.iter().map(|dealt| self.take_back(dealt)).collect();
        for (source, dealt) in sources?.into_iter().zip(round) {
            self.give_out(source, &Dealt { up_to: false, ..dealt.clone() }, true)?;
            self.remember(Dealt { step: self.context.step, served: dealt.seats.clone(), ..dealt });
        }
        if dealt.face == Facing::Down {
            self.rotate_dealer();
        }
        Ok(())
    }

    /// Ends a deal's round: face-up cards are discarded, and hands are shuffled back with everything else.
    fn take_back(&mut self, dealt: &Dealt) -> Result<Source, Refusal> {
        let source = self.bring(&DeckRef::Id(dealt.deck))?;
        if dealt.face == Facing::Up {
            dealt.seats.iter().try_for_each(|seat| self.discard_face_up(*seat, source.home))?;
            return Ok(source);
        }
        self.announce_shuffle(&source, Gather::Everything);
        self.reshuffle(source, Gather::Everything)
    }

    pub fn deal_latecomer(&mut self, step: u64) -> Result<(), Refusal> {
        let seat = self.seat(&self.actor())?;
        let open = self
            .table
            .deals
            .iter_mut()
            .find(|it| it.step == step && it.face == Facing::Down && it.each.is_some());
        let dealt = open.ok_or(Refusal::Gone)?;
        if dealt.served.is_empty() || dealt.served.contains(&seat) {
            return Err(Refusal::AlreadyDealt);
        }
        dealt.served.push(seat);
        let own = Dealt { seats: vec![seat], up_to: true, ..dealt.clone() };
        self.deal_in(seat);
        let source = self.bring(&DeckRef::Id(own.deck))?;
        self.give_out(source, &own, false)
            .map_err(|why| if why == Refusal::HandsFull { Refusal::AlreadyDealt } else { why })
    }

    pub fn refill_hands(&mut self) -> Result<(), Refusal> {
        let dealt = self.table.dealt().cloned().ok_or(Refusal::Gone)?;
        let source = self.bring(&DeckRef::Id(dealt.deck))?;
        self.give_out(source, &Dealt { up_to: true, ..dealt }, true)
    }

    /// Decks that nobody holds cards of when `next` is dealt belong to an earlier game, and are not dealt again.
    fn forget_finished_rounds(&mut self, next: DeckSlot) {
        let mut deals = std::mem::take(&mut self.table.deals);
        deals.retain(|it| {
            it.home == next || it.face == Facing::Up || self.table.hands_holding(it.home).next().is_some()
        });
        self.table.deals = deals;
    }

    fn remember(&mut self, dealt: Dealt) {
        self.table.deals.retain(|earlier| earlier.home != dealt.home);
        self.table.deals.push(dealt);
    }

    /// Cards that were mixed into the deck go too, but not those of another deck's deal.
    fn discard_face_up(&mut self, seat: SeatId, home: DeckSlot) -> Result<(), Refusal> {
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
        let portions = Portions { seats: &deal.seats, each: deal.each, up_to: deal.up_to };
        let shares = self.shares(&portions, self.table.piles.size(source.pile()));
        let needed = total(&shares);
        if must_go_on || source.refills() {
            source = self.refill(source, needed)?;
        }
        let left = self.table.piles.size(source.pile());
        match needed {
            0 if deal.each.is_some() => return Err(Refusal::HandsFull),
            _ if needed == 0 || needed > left => return Err(self.too_few(&source, needed)),
            _ => {}
        }
        for (turn, seat) in deal.seats.iter().enumerate() {
            let positions = dealt_in_turn(&shares, turn, self.table.piles.size(source.pile()));
            if positions.is_empty() {
                continue;
            }
            let carries = self.plan_draw(&source, positions, Place::Hand(*seat), deal.face)?;
            let mut event = self.carry(What::Dealt(deal.face), source.pile(), &carries);
            (event.facts.from, event.facts.lowest_first) = (source.name(), deal.lowest_first);
            self.record(event);
        }
        Ok(())
    }
}

fn total(shares: &[usize]) -> usize {
    shares.iter().fold(0, |sum, share| sum.saturating_add(*share))
}

/// The positions that dealing one card at a time would give to a seat, once those before it have theirs. A pile's
/// order may matter, as with a recipe.
fn dealt_in_turn(shares: &[usize], turn: usize, size: usize) -> Vec<usize> {
    let waiting = shares.get(turn..).unwrap_or_default();
    let above = |round: usize| waiting.iter().map(|share| round.min(*share)).sum::<usize>();
    (0..waiting.first().copied().unwrap_or(0))
        .filter_map(|round| size.checked_sub(above(round) + 1))
        .collect()
}
