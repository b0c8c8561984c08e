//! What onlookers and players may see. Everything shown to anyone is built from these.

use super::memory::Memory;
use super::mix::Kinds;
use super::{CardRef, Clock, Ending, Event, Exit, Lobby, Move, Phase, Seat, Step, Turn};
use crate::ids::Timestamp;

/// A game as anyone in the channel may see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicView {
    pub step: Step,
    /// The players in seat order, the settings and the list of cards.
    pub lobby: Lobby,
    pub stage: StageView,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StageView {
    Lobby {
        closes: Timestamp,
    },
    Playing {
        round: RoundView,
        clock: Clock,
    },
    /// Hands are shown at the end.
    Won {
        round: RoundView,
        winner: Seat,
        hands: Vec<Vec<CardRef>>,
    },
    Ended(Ending),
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

impl PublicView {
    /// The table, while the game is being played.
    pub fn round(&self) -> Option<&RoundView> {
        match &self.stage {
            StageView::Playing { round, .. } => Some(round),
            _ => None,
        }
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.stage, StageView::Playing { clock, .. } if clock.is_paused())
    }

    /// Whether a nope window is running.
    pub fn awaits_nopes(&self) -> bool {
        !self.is_paused() && self.round().is_some_and(|round| matches!(round.phase, Phase::Window(_)))
    }
}

impl RoundView {
    /// The chance that the next card is a kitten, for someone who has seen none of the pile.
    pub fn kitten_percent(&self) -> usize {
        (self.kittens * 100 + self.pile / 2).checked_div(self.pile).unwrap_or(0)
    }
}

/// The table from one seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HandView {
    pub seat: Seat,
    pub cards: Vec<CardRef>,
    /// Exactly the moves that would be accepted.
    pub moves: Vec<Move>,
    pub memory: Memory,
    pub kinds: Kinds,
    pub round: RoundView,
}
