//! One round of the game, from the deal to the last player standing. It knows seats, not people or clocks.

mod deal;
mod interrupt;
mod legal;
mod play;
#[cfg(test)]
mod rig;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::memory::Memory;
use super::mix::Kinds;
use super::phase::{Phase, TOP, Turn, Window};
use super::{CardRef, Effect, Event, Exit, HandView, Kind, Play, RoundView, SeatView, Secret};
use crate::games::outcome::Outcome;
use crate::games::seat::Seat;

const EVENTS_KEPT: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    kinds: Kinds,
    chairs: Vec<Chair>,
    /// The top card is first.
    pile: VecDeque<CardRef>,
    discards: Vec<CardRef>,
    /// Kittens that leavers took with them.
    removed: Vec<CardRef>,
    turn: Turn,
    reversed: bool,
    phase: Phase,
    recent: VecDeque<Event>,
    /// How many events there have been.
    #[serde(default)]
    pub(super) events: usize,
    /// Those who are out, in the order in which they went.
    #[serde(default)]
    fallen: Vec<Seat>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Chair {
    /// Sorted, so that its order says nothing about how it came about.
    hand: Vec<CardRef>,
    memory: Memory,
    exit: Option<Exit>,
    /// Only format 1 counted these here.
    #[serde(default, skip_serializing)]
    timeouts: u8,
    #[serde(default)]
    auto_pass: bool,
    /// Whether they have ever set that, and how often they have passed by hand.
    #[serde(default)]
    has_chosen: bool,
    #[serde(default)]
    passes: u8,
}

impl Round {
    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    pub fn survivor(&self) -> Option<Seat> {
        match self.phase {
            Phase::Finished { winner } => Some(winner),
            _ => None,
        }
    }

    /// Whoever lasted longer ranks higher.
    pub fn ranking(&self) -> Option<Outcome> {
        let winner = self.survivor()?;
        let lasted = |seat| (seat == winner, self.fallen.iter().position(|fallen| *fallen == seat));
        Some(Outcome::ranked(self.chairs.len(), lasted))
    }

    pub fn chosen_auto_pass(&self, seat: Seat) -> Option<bool> {
        self.chairs.get(seat.index()).filter(|chair| chair.has_chosen).map(|chair| chair.auto_pass)
    }

    pub fn exit(&self, seat: Seat) -> Option<Exit> {
        self.chairs.get(seat.index()).map_or(Some(Exit::Left), |chair| chair.exit)
    }

    pub fn alive(&self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(self.chairs.len()).filter(|seat| self.exit(*seat).is_none())
    }

    /// The one player whose move it is. A nope window is nobody's in particular.
    pub fn mover(&self) -> Option<Seat> {
        match self.phase {
            Phase::Playing | Phase::Defusing { .. } | Phase::Rearranging => Some(self.turn.seat),
            Phase::Favor { giver } => Some(giver),
            Phase::Window(_) | Phase::Finished { .. } => None,
        }
    }

    /// Everyone who has a decision to make.
    fn undecided(&self) -> impl Iterator<Item = Seat> {
        self.alive().filter(|seat| match &self.phase {
            Phase::Window(window) => window.last != *seat && !window.passed.contains(seat),
            _ => self.mover() == Some(*seat),
        })
    }

    /// Those of them whom the round waits for.
    pub fn waited_for(&self) -> impl Iterator<Item = Seat> {
        self.undecided().filter(|seat| !self.passes_unasked(*seat))
    }

    /// It depends on nothing in the hand, so it cannot show who holds a nope. A player is always asked about their
    /// own play, and about one that is aimed at them.
    fn passes_unasked(&self, seat: Seat) -> bool {
        let Phase::Window(Window { play, .. }) = self.phase else { return false };
        let attacks = matches!(play, Play::Card { card, .. } if self.kinds.of(card).does(Effect::Attack));
        let victim = play.target().or(attacks.then(|| self.next_after(self.turn.seat)));
        self.auto_passes(seat) && seat != self.turn.seat && Some(seat) != victim
    }

    fn auto_passes(&self, seat: Seat) -> bool {
        self.chairs.get(seat.index()).is_some_and(|chair| chair.auto_pass)
    }

    /// Whose card the latest nope of this window answered.
    pub fn noped(&self) -> Option<Seat> {
        let mut layers = self.recent.iter().rev().filter_map(|event| match event {
            Event::Played { seat, .. } | Event::Noped { seat, .. } => Some(*seat),
            _ => None,
        });
        layers.nth(1).filter(|_| matches!(self.phase, Phase::Window(Window { nopes: 1.., .. })))
    }

    pub fn departed(&self) -> Vec<Seat> {
        Seat::all(self.chairs.len())
            .filter(|seat| matches!(self.exit(*seat), Some(Exit::Left | Exit::Idle)))
            .collect()
    }

    /// A seat for each of the time-outs in a row that format 1 had counted.
    pub fn take_time_outs(&mut self) -> Vec<Seat> {
        let counted = Seat::all(self.chairs.len()).zip(&mut self.chairs);
        counted.flat_map(|(seat, chair)| vec![seat; std::mem::take(&mut chair.timeouts).into()]).collect()
    }

    pub fn table(&self) -> RoundView {
        let seats = self.chairs.iter().map(|chair| SeatView { cards: chair.hand.len(), exit: chair.exit });
        RoundView {
            seats: seats.collect(),
            turn: self.turn,
            next: self.next_after(self.turn.seat),
            reversed: self.reversed,
            phase: self.phase.clone(),
            mover: self.mover(),
            awaited: self.waited_for().collect(),
            pile: self.pile.len(),
            kittens: self.kittens_in_pile(),
            discards: self.discards.len(),
            last_discard: self.discards.last().copied(),
            recent: self.recent.iter().copied().collect(),
        }
    }

    pub fn hand_view(&self, seat: Seat) -> HandView {
        HandView {
            seat,
            cards: self.hand(seat).to_vec(),
            moves: self.legal(seat),
            memory: self.chairs.get(seat.index()).map(|chair| chair.memory.clone()).unwrap_or_default(),
            kinds: self.kinds.clone(),
            auto_pass: self.auto_passes(seat),
            passes_by_hand: self
                .chairs
                .get(seat.index())
                .filter(|it| !it.has_chosen)
                .map_or(0, |it| it.passes),
            round: self.table(),
        }
    }

    /// Every hand, once there is nothing left to hide.
    pub fn final_hands(&self) -> Option<Vec<Vec<CardRef>>> {
        self.survivor().map(|_| self.chairs.iter().map(|chair| chair.hand.clone()).collect())
    }

    /// Every card of the round, wherever it is.
    pub fn cards(&self) -> impl Iterator<Item = CardRef> {
        let defusing = match self.phase {
            Phase::Defusing { kitten } => Some(kitten),
            _ => None,
        };
        let hands = self.chairs.iter().flat_map(|chair| &chair.hand);
        hands.chain(&self.pile).chain(&self.discards).chain(&self.removed).copied().chain(defusing)
    }

    /// Whether the pile holds as many kittens as an onlooker thinks, and every card that a player remembers.
    pub fn matches_beliefs(&self) -> bool {
        let kittens = self.pile.iter().filter(|card| self.kinds.of(**card) == Kind::Kitten).count();
        let mut remembered = self.chairs.iter().flat_map(|chair| &chair.memory.pile);
        kittens == self.kittens_in_pile()
            && remembered.all(|(depth, card)| self.pile.get(usize::from(*depth)) == Some(card))
    }

    /// Reckoned from the players, as an onlooker would, not from the pile.
    fn kittens_in_pile(&self) -> usize {
        let in_hand = usize::from(matches!(self.phase, Phase::Defusing { .. }));
        self.alive().count().saturating_sub(1 + in_hand)
    }

    fn hand(&self, seat: Seat) -> &[CardRef] {
        self.chairs.get(seat.index()).map_or(&[], |chair| &chair.hand)
    }

    fn next_after(&self, seat: Seat) -> Seat {
        let next = if self.reversed {
            self.alive().filter(|other| *other < seat).last().or_else(|| self.alive().last())
        } else {
            self.alive().find(|other| *other > seat).or_else(|| self.alive().next())
        };
        next.unwrap_or(seat)
    }

    /// Removes the first card of a hand that fits.
    fn take(&mut self, seat: Seat, fits: impl Fn(&Kinds, CardRef) -> bool) -> Option<CardRef> {
        let hand = &mut self.chairs.get_mut(seat.index())?.hand;
        let position = hand.iter().position(|card| fits(&self.kinds, *card))?;
        Some(hand.remove(position))
    }

    fn discard(&mut self, seat: Seat, fits: impl Fn(&Kinds, CardRef) -> bool) -> Option<CardRef> {
        self.take(seat, fits).inspect(|card| self.discards.push(*card))
    }

    fn receive(&mut self, seat: Seat, card: CardRef) {
        if let Some(chair) = self.chairs.get_mut(seat.index()) {
            chair.hand.insert(chair.hand.partition_point(|held| *held < card), card);
        }
    }

    fn announce(&mut self, event: Event) {
        self.tell(event, None);
    }

    /// Tells the table an event, and its secret to those who may see it.
    fn tell(&mut self, event: Event, secret: Option<Secret>) {
        for (seat, chair) in Seat::all(self.chairs.len()).zip(&mut self.chairs) {
            chair.memory.observe(event, secret.as_ref().filter(|_| event.confides_in(seat)), self.pile.len());
        }
        self.events += 1;
        self.recent.push_back(event);
        if self.recent.len() > EVENTS_KEPT {
            self.recent.pop_front();
        }
    }
}
