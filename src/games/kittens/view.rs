//! What onlookers and players may see. Everything shown to anyone is built from these.

use super::memory::Memory;
use super::mix::Kinds;
use super::{CardRef, Event, Exit, Kind, Move, Phase, Turn, Window};
use crate::games::seat::Seat;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub round: RoundView,
    pub hand: Option<HandView>,
    /// Every hand, once there is nothing left to hide.
    pub last_hands: Vec<Vec<CardRef>>,
}

/// The table. Hands and the draw pile are only counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundView {
    pub seats: Vec<SeatView>,
    pub turn: Turn,
    pub next: Seat,
    pub reversed: bool,
    pub phase: Phase,
    /// Whose move it is; nobody's in a nope window.
    pub mover: Option<Seat>,
    pub awaited: Vec<Seat>,
    pub pile: usize,
    pub kittens: usize,
    pub discards: usize,
    pub last_discard: Option<CardRef>,
    /// Oldest first.
    pub recent: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatView {
    pub cards: usize,
    pub exit: Option<Exit>,
}

impl RoundView {
    /// The chance that the next card is a kitten, for someone who has seen none of the pile. A kitten that is being
    /// hidden counts as back in.
    pub fn kitten_percent(&self) -> usize {
        let returning = usize::from(matches!(self.phase, Phase::Defusing { .. }));
        percent(self.kittens + returning, self.pile + returning)
    }

    pub fn window(&self) -> Option<&Window> {
        match &self.phase {
            Phase::Window(window) => Some(window),
            _ => None,
        }
    }
}

/// The table from one seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HandView {
    pub seat: Seat,
    pub cards: Vec<CardRef>,
    /// Exactly the moves that would be accepted, though a nope may have to wait a moment after another.
    pub moves: Vec<Move>,
    pub memory: Memory,
    pub kinds: Kinds,
    pub auto_pass: bool,
    /// How often they have pressed Pass, for as long as they have not touched auto-pass.
    pub passes_by_hand: u8,
    pub round: RoundView,
}

impl HandView {
    /// The chance that the next card is a kitten, given the cards whose places this player knows.
    /// `None` when they know the card.
    pub fn kitten_percent(&self) -> Option<usize> {
        let (kittens, cards) = self.unplaced();
        self.memory.at(0).is_none().then(|| percent(kittens, cards))
    }

    /// How many kittens, and how many cards in all, lie in the pile where this player cannot place them.
    pub(super) fn unplaced(&self) -> (usize, usize) {
        let known = &self.memory.pile;
        let placed = known.iter().filter(|(_, card)| self.kinds.of(*card) == Kind::Kitten).count();
        (self.round.kittens.saturating_sub(placed), self.round.pile.saturating_sub(known.len()))
    }
}

fn percent(part: usize, whole: usize) -> usize {
    (part * 100 + whole / 2).checked_div(whole).unwrap_or(0)
}
