//! What moves do.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::{Phase, Round, TOP, Turn, Window};
use crate::games::kittens::{CardRef, Effect, Event, Exit, Family, Kind, Move, Play, Secret};
use crate::games::refusal::Refusal;
use crate::games::seat::Seat;

const ATTACK_TURNS: u16 = 2;

impl Round {
    pub fn make(&mut self, seat: Seat, chosen: Move, rng: &mut impl Rng) -> Result<(), Refusal> {
        self.check(seat, chosen)?;
        self.perform(seat, chosen, rng);
        Ok(())
    }

    /// Carries out a legal move.
    pub(super) fn perform(&mut self, seat: Seat, chosen: Move, rng: &mut impl Rng) {
        match chosen {
            Move::Play(play) => self.lay_down(seat, play),
            Move::Draw => self.draw(false),
            Move::Nope => self.nope(seat),
            Move::Pass => {
                if let Phase::Window(window) = &mut self.phase {
                    window.passed.push(seat);
                }
                self.chairs
                    .get_mut(seat.index())
                    .into_iter()
                    .for_each(|it| it.passes = it.passes.saturating_add(1));
                self.close_window_if_answered(rng);
            }
            Move::Give(card) => {
                self.phase = Phase::Playing;
                self.hand_over(seat, Some(card), Event::Gave { from: seat, to: self.turn.seat });
            }
            Move::Hide(depth) => self.hide(Some(depth), rng),
            Move::HideAtRandom => self.hide(None, rng),
            Move::Arrange(order) => self.arrange(order),
            Move::AutoPass(is_on) => {
                if let Some(chair) = self.chairs.get_mut(seat.index()) {
                    (chair.auto_pass, chair.has_chosen) = (is_on, true);
                }
            }
        }
    }

    fn lay_down(&mut self, seat: Seat, play: Play) {
        match play {
            Play::Card { card, .. } => {
                self.discard(seat, |_, held| held == card);
            }
            Play::Pair { family, .. } => self.discard_combo(seat, family, 2),
            Play::Triple { family, .. } => self.discard_combo(seat, family, 3),
        }
        self.announce(Event::Played { seat, play });
        self.phase = Phase::Window(Window { play, nopes: 0, last: seat, passed: Vec::new() });
    }

    fn discard_combo(&mut self, seat: Seat, family: Family, size: usize) {
        for _ in 0..size {
            self.discard(seat, |kinds, held| kinds.family(held) == family);
        }
    }

    fn nope(&mut self, seat: Seat) {
        if let Some(card) = self.discard(seat, |kinds, held| kinds.of(held) == Kind::Nope)
            && let Phase::Window(window) = &mut self.phase
        {
            *window = Window { play: window.play, nopes: window.nopes + 1, last: seat, passed: Vec::new() };
            self.announce(Event::Noped { seat, card });
        }
    }

    pub(super) fn close_window_if_answered(&mut self, rng: &mut impl Rng) {
        if self.undecided().next().is_none() {
            self.close_window(rng);
        }
    }

    pub fn close_window(&mut self, rng: &mut impl Rng) {
        let Phase::Window(window) = &self.phase else { return };
        let (seat, play, goes_ahead) = (self.turn.seat, window.play, window.goes_ahead());
        self.phase = Phase::Playing;
        match play {
            _ if !goes_ahead => self.announce(Event::Cancelled { seat }),
            Play::Card { card, target } => {
                for effect in self.kinds.of(card).rule().effects {
                    self.resolve(*effect, target, rng);
                }
            }
            Play::Pair { target, .. } => {
                let card = self.hand_in_play(target).choose(rng).copied();
                self.hand_over(target, card, Event::Stole { from: target, to: seat, named: None });
            }
            Play::Triple { target, named, .. } => {
                let mut held = self.hand_in_play(target).iter().copied();
                let card = held.find(|card| self.kinds.family(*card) == named);
                self.hand_over(target, card, Event::Stole { from: target, to: seat, named: Some(named) });
            }
        }
    }

    fn resolve(&mut self, effect: Effect, target: Option<Seat>, rng: &mut impl Rng) {
        let seat = self.turn.seat;
        match effect {
            Effect::Peek => self.show_top(Event::Peeked { seat }),
            Effect::Rearrange => {
                self.show_top(Event::Peeked { seat });
                self.phase = Phase::Rearranging;
            }
            Effect::Shuffle => {
                self.pile.make_contiguous().shuffle(rng);
                self.announce(Event::Shuffled);
            }
            Effect::Reverse => {
                self.reversed = !self.reversed;
                self.announce(Event::Reversed);
            }
            Effect::EndTurn => self.end_turn(),
            Effect::Attack => self.attack(target.unwrap_or(self.next_after(seat))),
            Effect::DrawBottom => self.draw(true),
            Effect::Favor => match target.unwrap_or(self.next_after(seat)) {
                from if self.hand_in_play(from).is_empty() => {
                    self.announce(Event::GotNothing { from, to: seat })
                }
                giver => self.phase = Phase::Favor { giver },
            },
        }
    }

    /// The cards that can be taken from a seat: none once its player is out.
    fn hand_in_play(&self, seat: Seat) -> &[CardRef] {
        if self.exit(seat).is_none() { self.hand(seat) } else { &[] }
    }

    /// Moves a card to the player whose turn it is.
    fn hand_over(&mut self, from: Seat, card: Option<CardRef>, event: Event) {
        let to = self.turn.seat;
        match self.take(from, |_, held| Some(held) == card) {
            Some(card) => {
                self.receive(to, card);
                self.tell(event, Some(Secret::Card(card)));
            }
            None => self.announce(Event::GotNothing { from, to }),
        }
    }

    fn attack(&mut self, victim: Seat) {
        if self.exit(victim).is_some() {
            // The turns left with their victim, and fall on nobody else.
            return self.pass_turn();
        }
        let owed = ATTACK_TURNS + if self.turn.attacked { self.turn.owed } else { 0 };
        self.turn = Turn { seat: victim, owed, attacked: true };
        self.announce(Event::Attacked { seat: victim, turns: owed });
    }

    fn draw(&mut self, bottom: bool) {
        let seat = self.turn.seat;
        let drawn = if bottom { self.pile.pop_back() } else { self.pile.pop_front() };
        // While two are playing there is a kitten in the pile, so it is never empty.
        let Some(card) = drawn else { return };
        if self.kinds.of(card) != Kind::Kitten {
            self.receive(seat, card);
            self.tell(Event::Drew { seat, bottom }, Some(Secret::Card(card)));
            return self.end_turn();
        }
        self.announce(Event::DrewKitten { seat, bottom, kitten: card });
        if let Some(defuse) = self.discard(seat, |kinds, held| kinds.of(held) == Kind::Defuse) {
            self.announce(Event::Defused { seat, card: defuse });
            self.phase = Phase::Defusing { kitten: card };
        } else {
            self.discards.push(card);
            self.eliminate(seat, Exit::Exploded);
        }
    }

    /// With no depth given, not even the hider learns where the kitten went.
    fn hide(&mut self, depth: Option<u16>, rng: &mut impl Rng) {
        let Phase::Defusing { kitten } = self.phase else { return };
        self.pile.insert(depth.map_or_else(|| rng.random_range(0..=self.pile.len()), usize::from), kitten);
        self.tell(Event::Hid { seat: self.turn.seat }, depth.map(|depth| Secret::Hidden { kitten, depth }));
        self.end_turn();
    }

    fn arrange(&mut self, order: [u8; 3]) {
        let top: Vec<_> =
            order.iter().filter_map(|depth| self.pile.get(usize::from(*depth)).copied()).collect();
        self.pile.iter_mut().zip(top).for_each(|(slot, card)| *slot = card);
        self.show_top(Event::Rearranged { seat: self.turn.seat });
        self.phase = Phase::Playing;
    }

    pub(super) fn show_top(&mut self, event: Event) {
        self.tell(event, Some(Secret::Top(self.pile.iter().take(TOP).copied().collect())));
    }

    fn end_turn(&mut self) {
        if self.turn.owed > 1 {
            self.turn.owed -= 1;
            self.phase = Phase::Playing;
        } else {
            self.pass_turn();
        }
    }

    pub(super) fn pass_turn(&mut self) {
        self.turn = Turn::of(self.next_after(self.turn.seat));
        self.phase = Phase::Playing;
    }
}
