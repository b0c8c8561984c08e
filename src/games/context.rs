//! What a game needs to tell of itself: its players' names, and the makings of offers, hands and piles.

use std::hash::Hash;

use serde::Serialize;

use super::action::{Action, Step};
use super::seat::{Departure, Player, Seat};
use crate::deck::Color;
use crate::fingerprint;
use crate::scene::{
    self, Back, Behavior, Command, Face, Held, Markup, Offer, Pile, PileId, PileKind, Scene, Side, Spot,
};
use crate::text::{self, and_list, counted};

pub const DRAW_PILE: PileId = PileId(1);
pub const DISCARDS: PileId = PileId(2);

pub struct SceneContext<'a> {
    pub(super) players: Vec<&'a Player>,
    /// Whose scene or log it is.
    pub viewer: Option<Seat>,
    pub(super) step: Step,
}

impl SceneContext<'_> {
    /// For labels and headlines, which are not formatted.
    pub fn plain(&self, seat: Seat) -> String {
        text::plain(self.players.get(seat.index()).map_or("", |player| player.name()))
    }

    pub fn name(&self, seat: Seat) -> Markup {
        let Some(player) = self.players.get(seat.index()) else { return Markup::new() };
        let robot = if player.user().is_none() { " 🤖" } else { "" };
        format!("{}{robot}", text::bold(player.name()))
    }

    pub fn names(&self, seats: &[Seat]) -> Markup {
        and_list(&seats.iter().map(|seat| self.name(*seat)).collect::<Vec<_>>())
    }

    /// To begin a sentence whose verb is the same for "you" and for a name.
    pub fn subject(&self, seat: Seat) -> Markup {
        if self.viewer == Some(seat) { "You".into() } else { self.name(seat) }
    }

    /// The same where nothing is formatted.
    pub fn plain_subject(&self, seat: Seat) -> String {
        if self.viewer == Some(seat) { "You".into() } else { self.plain(seat) }
    }

    /// Those whom play waits for, as the end of a sentence.
    pub fn awaited(&self, seats: &[Seat]) -> Markup {
        let name = |seat: &Seat| if self.viewer == Some(*seat) { "you".into() } else { self.name(*seat) };
        and_list(&seats.iter().map(name).collect::<Vec<_>>())
    }

    pub fn turn_of(&self, seat: Seat) -> String {
        format!("{}'s turn", self.plain(seat))
    }

    pub fn timed_out(&self, seat: Seat) -> Markup {
        format!("{} ran out of time.", self.name(seat))
    }

    pub fn departed(&self, seat: Seat, why: Departure) -> Markup {
        match why {
            Departure::Left => format!("{} left.", self.name(seat)),
            Departure::Idle => format!("{} ran out of time three times in a row.", self.name(seat)),
        }
    }

    /// The offer of one of the game's moves.
    pub fn offer(&self, label: impl Into<String>, chosen: &impl Serialize) -> Offer {
        self.offering(label, chosen, Behavior::Send)
    }

    /// The same for a move that is completed by cards or answers.
    pub fn offering(
        &self,
        label: impl Into<String>,
        chosen: &impl Serialize,
        behavior: impl FnOnce(Command) -> Behavior,
    ) -> Offer {
        Action::Move(Command::of(chosen)).offer(self.step, label, behavior)
    }
}

impl From<Seat> for Spot {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat.index())
    }
}

/// Fills the viewer's hand, if they have one. `show` gives a card's face and what a tap on it does.
pub fn hold<C: Hash + Copy>(
    scene: &mut Scene,
    prompt: impl Into<String>,
    cards: &[C],
    show: impl Fn(C) -> (Face, Option<Offer>),
) {
    let Some(hand) = &mut scene.hand else { return };
    let held = (0..).zip(cards).map(|(position, card)| {
        let (face, tap) = show(*card);
        Held { tap, ..Held::new(position, Side::Front(face)) }
    });
    (hand.prompt, hand.cards, hand.mark) = (prompt.into(), held.collect(), mark(cards));
}

/// A pile that shows these cards, which are its top ones.
pub fn pile(id: PileId, name: &str, count: usize, cards: Vec<scene::Card>) -> Pile {
    let names: Vec<_> = cards.iter().map(|card| card.side.face().map(|face| &face.card().name)).collect();
    Pile { id, name: name.to_owned(), count, mark: mark(&(count, names)), cards, ..Pile::default() }
}

pub fn draw_pile(count: usize, color: Color) -> Pile {
    let top = (count > 0).then(|| Side::Back(Back::plain(color)).into());
    Pile { kind: PileKind::Draw, ..pile(DRAW_PILE, "Draw pile", count, top.into_iter().collect()) }
}

pub fn discards(count: usize, top: Option<Face>) -> Pile {
    let top = top.map(|face| Side::Front(face).into());
    Pile { kind: PileKind::Discards, ..pile(DISCARDS, "Discards", count, top.into_iter().collect()) }
}

/// Small enough for a browser's numbers.
pub fn mark(cards: &(impl Hash + ?Sized)) -> u64 {
    fingerprint::of(cards) % 1_000_000
}

pub fn duration(seconds: u32) -> String {
    match seconds {
        ..120 => counted(seconds, "second"),
        120..3600 => counted(seconds / 60, "minute"),
        _ => counted(seconds / 3600, "hour"),
    }
}
