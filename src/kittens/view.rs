//! What onlookers and players may see. Everything shown to anyone is built from these.

use super::memory::Memory;
use super::mix::Kinds;
use super::{CardRef, Clock, Ending, Event, Exit, Kind, Lobby, Move, Phase, Seat, Step, Turn, Window};
use crate::ids::{Timestamp, UserId};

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

    /// Whether a user may end the game: its host, or any player once the host has gone.
    pub fn is_in_charge(&self, user: UserId) -> bool {
        let exit = |seat: Seat| self.round()?.seats.get(seat.index())?.exit;
        let stayed = |user| self.lobby.seat_of(user).is_some_and(|seat| Exit::stayed(exit(seat)));
        stayed(user) && (user == self.lobby.host || !stayed(self.lobby.host))
    }

    /// Whether a nope window is running.
    pub fn awaits_nopes(&self) -> bool {
        !self.is_paused() && self.round().is_some_and(|round| matches!(round.phase, Phase::Window(_)))
    }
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
