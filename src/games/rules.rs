//! What a game must say for itself. Everything else, from the lobby to the rematch, is the same for all.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::context::SceneContext;
use super::refusal::Refusal;
use super::seat::{Departure, Seat};
use crate::deck::{Color, Deck, Library};
use crate::scene::{Markup, Press, Scene};

/// The source of all chance in a game.
pub type GameRng = rand::rngs::StdRng;

/// Something that is kept between moves.
pub trait Stored: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync {}

impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync> Stored for T {}

/// A game, as a list of games tells of it.
#[derive(Debug)]
pub struct About {
    /// Results are stored under it, so it never changes.
    pub key: &'static str,
    pub name: &'static str,
    pub blurb: &'static str,
    /// Where there is only one size, computers fill the empty seats and play on for those who go.
    pub seats: RangeInclusive<usize>,
    pub color: Color,
    /// The rules on one screen.
    pub rules: fn() -> Markup,
}

impl About {
    pub(super) fn needs_every_seat(&self) -> bool {
        self.seats.start() == self.seats.end()
    }
}

/// One match, from the deal to its winner. It knows seats, but no people and no clock.
pub trait Rules: Stored {
    const ABOUT: &'static About;
    type Options: LobbyOptions;
    type Move: Stored + Copy;
    /// Something that happened, and that everybody saw.
    type Event: Stored + Copy;
    /// All that one seat, or an onlooker, may know. Scenes and computer players are given nothing else.
    type View: Debug + PartialEq;

    /// Begins a match for so many seats, or says why the options do not suit that many.
    fn deal(options: &Self::Options, seats: usize, rng: &mut GameRng) -> Result<Self, Refusal>;

    /// What sort of decision is pending, which decides its clock. It is not asked once there is a winner.
    fn wait(&self, options: &Self::Options) -> Wait;

    /// The seats that the pending decision waits for. Everybody is shown this, so it must depend on no hidden card.
    fn awaited(&self) -> Vec<Seat>;

    /// The moves that a seat may make now. [`Rules::play`] accepts every one, and the scene offers every one.
    fn moves(&self, seat: Seat) -> Vec<Self::Move>;

    /// Makes a move whole, or refuses it and changes nothing.
    fn play(&mut self, seat: Seat, chosen: Self::Move, rng: &mut GameRng) -> Result<Progress, Refusal>;

    /// Does the mildest thing for a seat whose time is up, or without one closes a window.
    fn time_out(&mut self, late: Option<Seat>, rng: &mut GameRng);

    /// Deals with a seat whose person has gone. No card may be lost with it.
    fn depart(&mut self, seat: Seat, why: Departure, rng: &mut GameRng) -> Progress;

    /// Whether a seat takes no further part in the match.
    fn is_out(&self, _seat: Seat) -> bool {
        false
    }

    /// The match is over as soon as there is one.
    fn winner(&self) -> Option<Seat>;

    /// How many events there have been, so that a scene can move just the latest.
    fn events(&self) -> usize;

    /// The latest events, oldest first. They are stored with the commit that brings them, so they must cover its move and
    /// the computers' moves that follow it at once.
    fn recent(&self) -> Vec<Self::Event>;

    /// An event as a sentence of the log.
    fn tell(event: Self::Event, options: &Self::Options, context: &SceneContext) -> Markup;

    /// What a seat may know, or with None an onlooker. Dealing anew all that they cannot see must leave it the same.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    /// The computer's move.
    fn choose(view: &Self::View, rng: &mut GameRng) -> Option<Self::Move>;

    /// Lays the cards and the words into a scene that has its seats already.
    fn show(view: &Self::View, options: &Self::Options, context: &SceneContext, scene: &mut Scene);

    /// The move that one of the scene's offers stands for.
    fn read(&self, _seat: Seat, press: &Press) -> Result<Self::Move, Refusal> {
        press.command.read().ok_or(Refusal::Unknown)
    }

    /// Whether a move still means the same when it was offered for an earlier decision.
    fn allow_late(_chosen: Self::Move) -> Result<(), Refusal> {
        Err(Refusal::Stale)
    }

    /// Whether a person can have meant a move that comes this soon after the decision arose.
    fn allow_after(&self, _seat: Seat, _chosen: Self::Move, _elapsed: Duration) -> Result<(), Refusal> {
        Ok(())
    }

    /// The count of each card, and of the chips, which no move may change. None if the state contradicts itself.
    fn card_counts(&self) -> Option<Vec<u32>>;

    /// Deals anew every card that the viewer cannot see.
    #[cfg(test)]
    fn redeal(&mut self, viewer: Option<Seat>, rng: &mut GameRng);
}

/// What sort of decision a match is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// One seat's, within the turn limit. A computer takes a moment over it, so that people can follow.
    Turn,
    /// Several seats', in any order, within the turn limit.
    Together,
    /// A chance to answer a play, which nobody has to take.
    Window(Duration),
    /// Time to look at a result before the next deal.
    Rest(Duration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// There is a new decision, with a new step and a fresh clock.
    Next,
    /// The others are still making the same one, and their buttons stay good.
    Same,
}

/// What is agreed in the lobby.
pub trait LobbyOptions: Stored {
    /// `deck` is the one that was asked for, if any.
    fn new(library: &Library, deck: Option<&Deck>) -> Result<Self, Refusal>;

    fn settings(&self) -> Vec<Setting>;

    /// `index` is a place among the settings, and `value` one of that setting's choices.
    fn set(&mut self, index: usize, value: u32);

    /// Adds what else the lobby should show.
    fn show(&self, _players: usize, _is_slow: bool, _scene: &mut Scene) {}
}

pub struct Setting {
    pub name: &'static str,
    pub value: u32,
    /// Each with its label. A setting with just two is a switch.
    pub choices: Vec<(u32, String)>,
}

impl Setting {
    pub fn among(name: &'static str, value: u32, values: &[u32], label: impl Fn(u32) -> String) -> Self {
        Self { name, value, choices: values.iter().map(|value| (*value, label(*value))).collect() }
    }

    pub fn switch(name: &'static str, is_on: bool) -> Self {
        Self::among(name, is_on.into(), &[0, 1], |value| if value == 0 { "off" } else { "on" }.to_owned())
    }
}
