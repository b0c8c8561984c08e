//! Starting a set-up, and each further round of it.

use std::sync::Arc;

use crate::deck::setup::{Button, Setup, Split, StackPlan, TurnOrder};
use crate::deck::{Deck, DeckId};
use crate::table::piles::{Place, SeatId, StackId};
use crate::table::right::Right;
use crate::table::rules::Transaction;
use crate::table::session::{Entrant, Lobby, Session};
use crate::table::setup::Aim;
use crate::table::state::Purpose;
use crate::table::{Event, Player, Refusal, Table, What};

impl Transaction<'_> {
    /// Clears the table, seats the lobby's players, and plays the start.
    pub fn start(&mut self, lobby: Lobby, sure: bool) -> Result<(), Refusal> {
        let (players, host) = (lobby.with_decks(), lobby.host(&self.table));
        let setup = lobby.setup;
        if !setup.players.contains(players.len()) {
            return Err(Refusal::TooFewPlayers {
                setup: setup.name,
                least: setup.players.least,
                joined: players.len(),
            });
        }
        self.require(Right::StartSetup)?;
        if self.table.is_in_use() && !sure {
            return Err(Refusal::TableInUse);
        }
        let (step, kept) = (self.context.step, self.table.chosen_host().cloned());
        let made_host = kept.is_none() && host.is_some();
        let host = kept.or(host.and_then(|host| host.person()));
        self.table = Table { step, host, hands: setup.hands, ..Table::default() };
        self.table.turns.reversed = setup.turns == TurnOrder::Right;
        self.record(Event::new(What::Started(setup.name.clone())));
        for name in &setup.decks {
            let deck = self.deck_called(name)?;
            self.add_deck(&deck, None)?;
            self.table.recent.push(deck.id());
        }
        let mut session =
            Session { setup, round: step, own_decks: Vec::new(), made_host, latecomers: Vec::new() };
        for Entrant { player, deck, guest } in players {
            let seat = self.seat(&player)?;
            let guest = guest.and_then(|version| self.original.shelf.get(version));
            self.table.guests.extend(guest.map(|deck| deck.id()));
            if let Some(deck) = guest.cloned().map(Ok).or_else(|| deck.map(|name| self.deck_called(&name))) {
                self.bring_own(&mut session, seat, &deck?)?;
            }
        }
        // The first to join goes first, so the deal is with whoever comes before them.
        let mut order = session.players(&self.table);
        if self.table.turns.reversed {
            order.rotate_left(1);
            order.reverse();
        }
        if session.setup.turns == TurnOrder::None {
            order.clear();
        }
        self.table.turns.dealer =
            order.last().copied().filter(|_| session.setup.buttons.iter().any(Button::ends_round));
        self.begin_round(session)?;
        order.first().into_iter().for_each(|first| self.give_turn(*first));
        // Undo goes back to the old table as it was, without the new one's decks.
        self.before = Some(self.original.clone());
        Ok(())
    }

    pub fn next_round(&mut self) -> Result<(), Refusal> {
        self.require(Right::StartRound)?;
        let mut session = self.table.session.clone().ok_or(Refusal::Gone)?;
        let step = self.context.step;
        self.record(Event::new(What::NextRound));
        for seat in session.players(&self.table) {
            if let (None, Some(deck)) = (session.own_deck(seat), session.setup.own_decks.first()) {
                let deck = self.deck_called(deck)?;
                self.bring_own(&mut session, seat, &deck)?;
            }
        }
        let is_its = |deck: DeckId| {
            session
                .setup
                .decks
                .iter()
                .map(|it| DeckId::of(it))
                .chain(session.own_decks.iter().map(|it| it.1))
                .any(|it| it == deck)
        };
        let homes: Vec<_> =
            self.table.decks.iter().filter(|(_, it)| is_its(it.deck)).map(|(home, _)| *home).collect();
        for home in homes {
            let deck = self.table.deck(home).cloned().ok_or(Refusal::DeckGone)?;
            self.table.piles.remove_deck(home, step);
            self.table.piles.add_deck(home, deck.size(), &deck.arrange(&mut self.rng), step);
            self.table.decks.entry(home).and_modify(|in_play| in_play.shuffled = step);
        }
        let is_split = |plan| session.setup.stack(plan).is_some_and(|plan| plan.split.is_some());
        self.drop_empty_stacks(|stack| stack.plan.is_some_and(is_split));
        self.table.turns.reversed = session.setup.turns == TurnOrder::Right;
        self.begin_round(Session { round: step, latecomers: Vec::new(), ..session })?;
        self.rotate_dealer();
        Ok(())
    }

    fn begin_round(&mut self, session: Session) -> Result<(), Refusal> {
        let setup = &session.setup;
        for owner in std::iter::once(None).chain(session.players(&self.table).into_iter().map(Some)) {
            self.furnish(setup, owner)?;
        }
        for stack in &mut self.table.stacks {
            stack.fanned =
                stack.plan.and_then(|plan| setup.stack(plan)).map_or(stack.fanned, |plan| !plan.squared);
        }
        self.table.session = Some(session.clone());
        // Of all that is laid out, only the hands are worth telling.
        let told = self.events.len();
        self.make_moves(&session, &setup.start, &Aim::default())?;
        let dealt: Vec<_> =
            self.events.drain(told..).filter(|it| matches!(it.facts.what, What::Dealt(_))).collect();
        self.events.extend(dealt);
        Ok(())
    }

    /// Gives a seat, or the table, the stacks that it lacks, and sets its counters.
    pub fn furnish(&mut self, setup: &Setup, owner: Option<SeatId>) -> Result<(), Refusal> {
        let plans = (0..=u8::MAX)
            .zip(&setup.stacks)
            .filter(|(_, it)| it.each == owner.is_some() && it.split.is_none());
        for (index, plan) in plans {
            if !self.table.stacks.iter().any(|stack| (stack.plan, stack.owner) == (Some(index), owner)) {
                self.add_planned(plan.name.clone(), (index, plan), owner)?;
            }
        }
        let counters = setup.counters.iter().filter(|plan| plan.each == owner.is_some());
        let counters = counters.map(|plan| (plan.name.clone(), i64::from(plan.start)));
        match owner.and_then(|owner| self.table.seat_mut(owner)) {
            Some(seat) => seat.counters = counters.collect(),
            None => {
                for (name, start) in counters {
                    let counter = Player::named(&name);
                    self.change_points(&counter, start - self.table.points(&counter).unwrap_or(0))?;
                }
            }
        }
        Ok(())
    }

    pub fn add_planned(
        &mut self,
        name: String,
        (index, plan): (u8, &StackPlan),
        owner: Option<SeatId>,
    ) -> Result<StackId, Refusal> {
        let purpose = if plan.split == Some(Split::Play) { Purpose::Unnamed } else { Purpose::Named };
        let id = self.add_stack(name, purpose, owner)?;
        let stack = self.stack_mut(id)?;
        (stack.plan, stack.seen_by, stack.fanned) = (Some(index), plan.seen_by, !plan.squared);
        Ok(id)
    }

    /// Sorts the stacks that the set-up keeps sorted, if this action changed them.
    pub fn keep_sorted(&mut self) {
        let Some(session) = &self.table.session else { return };
        let is_sorted = |plan| session.setup.stack(plan).is_some_and(|plan| plan.sorted);
        let stacks =
            self.table.stacks.iter().filter(|stack| stack.fanned && stack.plan.is_some_and(is_sorted));
        let is_due = |place: &Place| {
            self.table.piles.changed(*place) == self.context.step && !self.table.has_anonymous_plays(*place)
        };
        for place in stacks.map(|stack| Place::Stack(stack.id)).filter(is_due).collect::<Vec<_>>() {
            self.sort(place);
        }
    }

    fn bring_own(&mut self, session: &mut Session, seat: SeatId, deck: &Arc<Deck>) -> Result<(), Refusal> {
        let owner = self.table.player(seat).cloned();
        let home = self.table.home(deck.id(), owner.as_ref().and_then(|owner| owner.user));
        if home.is_none_or(|home| self.table.deck_owner(Place::Draw(home)).is_none()) {
            self.add_deck(deck, owner)?;
        }
        session.own_decks.push((seat, deck.id()));
        Ok(())
    }

    fn deck_called(&self, name: &str) -> Result<Arc<Deck>, Refusal> {
        let deck = self.context.library.get(DeckId::of(name)).filter(|deck| deck.has_cards_to_deal());
        Ok(Arc::clone(deck.ok_or_else(|| Refusal::SetupLacksDeck(name.to_owned()))?.deck()?))
    }
}
