//! Pressing a set-up's button. Its first move must be possible, and the others do what they can.

use crate::deck::setup::{Audience, Button, Choose, Instruction, Op, Passing, Site, Tally};
use crate::table::piles::{Place, SeatId};
use crate::table::press::ButtonPress;
use crate::table::right::Right;
use crate::table::rules::Transaction;
use crate::table::session::Session;
use crate::table::setup::Aim;
use crate::table::{CardChange, Facing, Gather, Picked, Player, Refusal, SeenPile, TurnChange, What};

impl Transaction<'_> {
    pub fn press(&mut self, press: ButtonPress, cards: Option<&Picked>) -> Result<(), Refusal> {
        let session = self.original.session.as_ref().ok_or(Refusal::Gone)?;
        let button = session.setup.buttons.get(usize::from(press.button)).ok_or(Refusal::Gone)?;
        let me = self.table.seat_of(&self.actor());
        match button.who {
            Audience::Host => self.require(Right::PressHostsButton)?,
            _ if me.is_none() && !(button.ends_round() && self.table.is_host(self.context.actor.id)) => {
                return Err(Refusal::NotPlaying);
            }
            _ => {}
        }
        // The button may be one of an earlier set-up, and then nothing else about it can be trusted.
        if press.mark < session.round {
            return Err(Refusal::Changed { step: session.round });
        }
        let aim = self.aim(session, button, press, me, cards)?;
        let step = session.mark(&self.table, button, &aim);
        if step != press.mark {
            return Err(Refusal::Changed { step });
        }
        if !session.can_work(&self.table, button, &aim) {
            return Err(Refusal::NotNow(button.label.clone()));
        }
        if let Some(whose) = session.interrupted(&self.table, button, me).filter(|_| !press.anyway) {
            let press = cards.is_none().then_some(ButtonPress { anyway: true, ..press });
            return Err(Refusal::OutOfTurn { whose: whose.name.clone(), label: button.label.clone(), press });
        }
        self.make_moves(session, &button.steps, &aim)
    }

    fn aim(
        &mut self,
        session: &Session,
        button: &Button,
        press: ButtonPress,
        me: Option<SeatId>,
        cards: Option<&Picked>,
    ) -> Result<Aim, Refusal> {
        let among = |places: Vec<Place>| {
            places.into_iter().find(|it| Some(self.table.key_of(*it)) == press.place).ok_or(Refusal::Gone)
        };
        let chosen = button.choose.map(|choose| match choose {
            Choose::Player => among(
                session
                    .players(&self.table)
                    .into_iter()
                    .filter(|it| Some(*it) != me)
                    .map(Place::Hand)
                    .collect(),
            ),
            Choose::Stack(plan) => among(session.stacks_of(&self.table, plan).collect()),
        });
        let chosen = chosen.transpose()?;
        let (place, positions) = match button.select {
            None => return Ok(Aim { me, chosen, selected: None }),
            Some((span, Site::Hand)) => {
                let seat = me.ok_or(Refusal::EmptyHand)?;
                let mut positions =
                    cards.map(|cards| self.picked(seat, cards)).transpose()?.unwrap_or_default();
                // A run lands as the hand shows it, in whatever order it was selected.
                if self.table.sees_all(self.context.actor.id, Place::Hand(seat)) {
                    let held = self.table.piles.cards(Place::Hand(seat));
                    positions.sort_by_cached_key(|at| Some(self.table.face_of(held.get(*at)?)?.order(true)));
                }
                if !span.contains(positions.len()) {
                    return Err(Refusal::Selection { label: button.label.clone(), wanted: span });
                }
                (Place::Hand(seat), positions)
            }
            Some((_, site)) => {
                let place = among(session.piles_to_select_in(&self.table, site, me))?;
                let is_fanned = self.table.stack_at(place).is_some_and(|stack| stack.fanned);
                let positions = match cards {
                    Some(Picked::At { positions, .. }) => {
                        positions.iter().copied().map(usize::from).collect()
                    }
                    _ => vec![usize::from(press.card)],
                };
                let is_in_reach =
                    is_fanned || positions.iter().all(|at| at + 1 == self.table.piles.size(place));
                if !is_in_reach || positions.len() > 1 && !button.only_adjusts() {
                    return Err(Refusal::Changed { step: self.table.piles.changed(place) });
                }
                (place, self.checked(place, positions.into_iter())?)
            }
        };
        let cards =
            positions.into_iter().filter_map(|at| Some(self.table.piles.cards(place).get(at)?.card()));
        Ok(Aim { me, chosen, selected: Some((place, cards.collect())) })
    }

    pub fn make_moves(&mut self, session: &Session, steps: &[Instruction], aim: &Aim) -> Result<(), Refusal> {
        for step in session.applying(&self.table, steps) {
            let seats = session.seats_for(&self.table, step.whom, aim);
            let mut shares = match &step.op {
                Op::Move(it)
                    if seats.len() > 1
                        && it.from != Site::Selected
                        && !session.setup.is_personal(it.from) =>
                {
                    self.dealt_in_turn(session, it, &seats, aim)
                }
                _ => Vec::new(),
            }
            .into_iter()
            .map(Op::Move);
            for seat in seats {
                let share = shares.next();
                let op = share.as_ref().unwrap_or(&step.op);
                let sites = step
                    .op
                    .sites()
                    .into_iter()
                    .filter_map(|site| session.place(&self.table, site, seat, aim));
                self.budget.search(sites.map(|place| self.table.piles.size(place)).sum());
                self.budget.check()?;
                if session.can(&self.table, op, seat, aim) {
                    self.make_move(session, op, seat, aim)?;
                }
            }
        }
        Ok(())
    }

    fn make_move(
        &mut self,
        session: &Session,
        op: &Op,
        seat: Option<SeatId>,
        aim: &Aim,
    ) -> Result<(), Refusal> {
        let place = |site: &Site| session.place(&self.table, *site, seat, aim).ok_or(Refusal::Gone);
        let cards = |site: &Site| match site {
            Site::Selected => self.table.selected(aim).ok_or(Refusal::Gone),
            site => place(site).map(|place| (place, (0..self.table.piles.size(place)).collect())),
        };
        match op {
            Op::Move(transfer) => return self.transfer_planned(session, transfer, seat, aim),
            Op::Shuffle(site) => match place(site)? {
                Place::Draw(home) => {
                    let source = self.source_of(home)?;
                    self.announce_shuffle(&source, Gather::Remaining);
                    self.reshuffle(source, Gather::Remaining)?;
                }
                stack => {
                    self.shuffle_face_down(stack);
                    self.record_at(What::ShuffledStack, stack);
                }
            },
            Op::Reveal(site) => {
                let (place, positions) = cards(site)?;
                self.table
                    .stacks
                    .iter_mut()
                    .filter(|it| Place::Stack(it.id) == place)
                    .for_each(|it| it.fanned = true);
                self.adjust_at(place, &positions, CardChange::Facing(Some(Facing::Up)))?;
            }
            Op::Show(site) => {
                let (place, positions) = cards(site)?;
                let viewer = aim
                    .shown_to(seat)
                    .and_then(|seat| self.table.player(seat)?.person())
                    .ok_or(Refusal::Gone)?;
                let event = self.showing_to(
                    viewer,
                    place,
                    positions,
                    self.table.sees_all(self.context.actor.id, place),
                );
                self.record(event);
            }
            Op::Judge(site) => self.turn_plays_over(place(site)?, true)?,
            Op::Award => {
                let (place, positions) = cards(&Site::Selected)?;
                let entry = self
                    .table
                    .plays(place)
                    .iter()
                    .position(|(_, it)| positions.iter().any(|at| it.contains(at)));
                let stack = SeenPile(self.table.key_of(place), self.table.piles.changed(place));
                self.pick_winner(stack, entry.ok_or(Refusal::Gone)?)?;
            }
            Op::Rotate => {
                let (place, positions) = cards(&Site::Selected)?;
                let is_upright = |at: &usize| {
                    self.table.piles.cards(place).get(*at).is_some_and(|it| !it.look.pose.sideways)
                };
                self.adjust_at(place, &positions, CardChange::Sideways(positions.iter().any(is_upright)))?;
            }
            Op::Straighten(site) => {
                let place = place(site)?;
                let turned =
                    self.table.piles.cards(place).iter().enumerate().filter(|(_, it)| it.look.pose.sideways);
                self.adjust_at(
                    place,
                    &turned.map(|(at, _)| at).collect::<Vec<_>>(),
                    CardChange::Sideways(false),
                )?;
            }
            Op::Add(Tally::Selected, change) => {
                let (place, positions) = cards(&Site::Selected)?;
                self.adjust_at(
                    place,
                    &positions,
                    CardChange::Counters(i8::try_from(*change).map_err(|_| Refusal::Counters)?),
                )?;
            }
            Op::Add(tally, change) => self.count(session, *tally, seat, |now| now + i64::from(*change))?,
            Op::Set(tally, value) => self.count(session, *tally, seat, |_| (*value).into())?,
            Op::Turn(Passing::Reverse) => self.change_turn(&TurnChange::Reverse)?,
            Op::Turn(passing) => {
                // Counting from whoever pressed keeps the order right when somebody plays out of turn.
                let next = match passing {
                    Passing::Me => aim.me,
                    Passing::Chosen => aim.chosen_seat(),
                    _ => self.table.next_seat(aim.me.or(self.table.turns.current)),
                };
                self.give_turn(next.ok_or(Refusal::NotPlaying)?);
            }
            Op::Round => self.next_round()?,
        }
        Ok(())
    }

    fn count(
        &mut self,
        session: &Session,
        tally: Tally,
        seat: Option<SeatId>,
        new: impl Fn(i64) -> i64,
    ) -> Result<(), Refusal> {
        let now = session.value(&self.table, tally, seat).ok_or(Refusal::Gone)?;
        let change = session.bounded(tally, new(now)) - now;
        let plan = if let Tally::Counter(index) = tally { session.setup.counter(index) } else { None };
        let scorer = match (plan, seat) {
            (Some(plan), Some(seat)) if plan.each => return self.add_to_counter(seat, &plan.name, change),
            (Some(plan), _) => Player::named(&plan.name),
            (None, seat) => seat.and_then(|seat| self.table.player(seat)).cloned().ok_or(Refusal::Gone)?,
        };
        let total = self.change_points(&scorer, change)?;
        self.record_about(What::Scored { change, total }, Some(scorer));
        Ok(())
    }
}
