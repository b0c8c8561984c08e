//! What a game must say for itself. Everything else, from the lobby to the rematch, is the same for all.

use std::fmt::Debug;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::about::About;
use super::context::SceneContext;
use super::outcome::Outcome;
use super::refusal::Refusal;
use super::seat::Seat;

use crate::scene::{Markup, Moment, MomentKind, Motion, Press, Scene};

/// The source of all chance in a game.
pub type GameRng = rand::rngs::StdRng;

/// Something that is kept between moves.
pub trait Stored: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync {}

impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync> Stored for T {}

/// One match, from the deal to its outcome. It knows seats, but no people and no clock.
pub trait Rules: Stored {
    type Options: LobbyOptions;
    type Move: Stored;
    /// Something that happened. Everybody is told that it did.
    type Event: Stored;
    /// All that one seat, or an onlooker, may know. Scenes and computer players are given nothing else.
    type View: Debug + PartialEq;

    /// Begins a match for so many seats, or says why the options do not suit that many.
    fn deal(options: &Self::Options, seats: usize, rng: &mut GameRng) -> Result<Self, Refusal>;

    /// What sort of decision is pending, which decides its clock. It is not asked once there is an outcome.
    fn wait(&self, options: &Self::Options) -> Wait;

    /// The seats that the pending decision waits for. Everybody is shown this, so it must depend on no hidden card.
    fn awaited(&self) -> Vec<Seat>;

    /// The moves that a seat may make now, or some hundreds if there are more. [`Rules::play`] accepts every one, and the scene offers every one.
    fn moves(&self, seat: Seat) -> Vec<Self::Move>;

    /// Makes a move whole, or refuses it and changes nothing.
    fn play(&mut self, seat: Seat, chosen: Self::Move, rng: &mut GameRng) -> Result<Progress, Refusal>;

    /// Does the mildest thing for a seat whose time is up, or without one closes a window.
    fn time_out(&mut self, late: Option<Seat>, rng: &mut GameRng);

    /// Whether a seat whose person leaves is taken out of the match. Otherwise it is kept, for them or for a newcomer.
    fn leavers_are_out(&self) -> bool {
        false
    }

    /// Takes a leaver's seat out of the match. No card may be lost with it.
    fn depart(&mut self, _seat: Seat, _rng: &mut GameRng) -> Progress {
        Progress::Same
    }

    /// Learns that the person of a seat that is kept has gone away, or is back.
    fn set_absent(&mut self, _seat: Seat, _is_absent: bool, _rng: &mut GameRng) -> Progress {
        Progress::Same
    }

    /// Whether [`Rules::add_seat`] would work, if the game allows one player more.
    fn has_room(&self) -> bool {
        false
    }

    /// Adds a seat after the last. It is dealt in at the next fair moment.
    fn add_seat(&mut self, _rng: &mut GameRng) -> Progress {
        Progress::Same
    }

    /// Whether a newcomer could have this seat, if nobody wants it.
    fn can_hand_over(&self, seat: Seat) -> bool {
        !self.is_out(seat)
    }

    /// Readies a seat for a newcomer. Where its score does not go with it, that is returned, and stays its last player's.
    fn hand_over(&mut self, _seat: Seat) -> Option<i64> {
        None
    }

    /// Changes whenever what a player saw of the cards stops being of any use.
    fn deal_number(&self) -> usize {
        0
    }

    /// Whether the match goes on until somebody closes it, and has an outcome then.
    fn is_endless(&self) -> bool {
        false
    }

    /// Ends such a match, at the next fair moment or at once.
    fn close(&mut self, _at_once: bool) -> Progress {
        Progress::Same
    }

    /// Whether a seat takes no further part in the match.
    fn is_out(&self, _seat: Seat) -> bool {
        false
    }

    /// The match is over as soon as there is one.
    fn outcome(&self) -> Option<Outcome>;

    /// What a seat is ranked by, where that is a number.
    fn score(&self, _seat: Seat) -> Option<i64> {
        None
    }

    /// What each seat gained in each finished round.
    fn rounds(&self) -> Vec<Vec<i64>> {
        Vec::new()
    }

    /// How many events there have been.
    fn events(&self) -> usize;

    /// The latest events, oldest first. They must cover the last change, after which the match's log takes them over.
    fn recent(&self) -> Vec<Self::Event>;

    /// An event as a sentence of the log, for the context's viewer.
    fn tell(event: &Self::Event, options: &Self::Options, context: &SceneContext) -> Markup;

    /// How the viewer saw cards move in an event.
    fn motions(
        event: &Self::Event,
        view: &Self::View,
        options: &Self::Options,
        context: &SceneContext,
    ) -> Vec<Motion>;

    /// What sort of moment an event is for anybody, so that the clock can wait for it.
    fn moment_kind(event: &Self::Event) -> Option<MomentKind>;

    /// That moment, if the viewer has one.
    fn moment(
        event: &Self::Event,
        view: &Self::View,
        options: &Self::Options,
        context: &SceneContext,
    ) -> Option<Moment>;

    /// What a seat may know, or with None an onlooker. Dealing anew all that they cannot see must leave it the same.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    /// The computer's move.
    fn choose(view: &Self::View, rng: &mut GameRng) -> Option<Self::Move>;

    /// The move that is made for a person who is away.
    fn stand_in(view: &Self::View, rng: &mut GameRng) -> Option<Self::Move> {
        Self::choose(view, rng)
    }

    /// The move by which a seat made a choice that should hold in its player's later matches too, if it has made one.
    fn preference(&self, _seat: Seat) -> Option<Self::Move> {
        None
    }

    /// Lays the cards and the words into a scene that has its seats already.
    fn show(view: &Self::View, options: &Self::Options, context: &SceneContext, scene: &mut Scene);

    /// The move that one of the scene's offers stands for.
    fn read(&self, _seat: Seat, press: &Press) -> Result<Self::Move, Refusal> {
        press.command.read().ok_or(Refusal::Unknown)
    }

    /// Whether a move still means the same when it was offered for an earlier decision.
    fn allow_late(_chosen: &Self::Move) -> Result<(), Refusal> {
        Err(Refusal::Stale)
    }

    /// Whether a person can have meant a move that comes this soon after the decision arose.
    fn allow_after(&self, _seat: Seat, _chosen: &Self::Move, _elapsed: Duration) -> Result<(), Refusal> {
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
    /// Too few are there to play on. No clock runs.
    Company,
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
    fn about(&self) -> &About;

    /// How many teams so many players make, if they play in teams. Seats belong to them in turn, so partners sit apart.
    fn teams(&self, _players: usize) -> Option<usize> {
        None
    }

    fn settings(&self) -> Vec<Setting>;

    /// `index` is a place among the settings, and `value` one of that setting's choices.
    fn set(&mut self, index: usize, value: u32);

    /// Adds what else the lobby should show.
    fn show(&self, _players: usize, _is_slow: bool, _scene: &mut Scene) {}
}

pub struct Setting {
    pub name: String,
    pub value: u32,
    /// Each with its label. A setting with just two is a switch.
    pub choices: Vec<(u32, String)>,
}

impl Setting {
    pub fn among(name: &str, value: u32, values: &[u32], label: impl Fn(u32) -> String) -> Self {
        Self {
            name: name.to_owned(),
            value,
            choices: values.iter().map(|value| (*value, label(*value))).collect(),
        }
    }
}
