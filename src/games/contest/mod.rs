//! A game from lobby to rematch, whatever its rules: its people, its clocks and its computer players.

mod acts;
mod log;
mod scene;
mod time;

use serde::{Deserialize, Serialize};

use super::action::{Action, Asker, Step};
use super::clock::Clock;
use super::lobby::Lobby;
use super::refusal::Refusal;
use super::rules::{About, GameRng, Rules};
use super::seat::{Player, Seat};
use crate::ids::{Person, Timestamp, UserId};
use crate::scene::{Line, LineId, Press, Scene, Stage as Shown};
pub use scene::confirm_end;

/// The whole state, hidden cards included. It is stored as it is, and shown only as scenes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Contest<R: Rules> {
    pub(super) step: Step,
    pub(super) lobby: Lobby<R::Options>,
    pub(super) stage: Stage<R>,
    pub(super) abandoned_at: Timestamp,
    /// The bot cannot post in the channel by itself, so a player's clock starts only when they are shown the decision.
    /// The service stores this with the channel's other rights.
    #[serde(skip)]
    pub(super) is_unannounced: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Stage<R> {
    Lobby,
    Dealt(Box<Dealt<R>>),
    Ended(Ending),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Dealt<R> {
    pub round: R,
    pub clock: Clock,
    /// The first step after the deal.
    pub first: Step,
    /// When the present decision arose.
    pub began: Timestamp,
    /// The people who have left, or been removed for idling.
    pub gone: Vec<Seat>,
    /// A seat for each time-out since its player last moved.
    pub missed: Vec<Seat>,
    /// The number of the latest turn, and whose it is, so that they are told once.
    pub turn: u64,
    pub called: Vec<Seat>,
    /// How many of the round's events came before the last commit.
    pub stale_events: usize,
    /// Where decisions are unannounced: who has been shown the present one, and when.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shown: Vec<(Seat, Timestamp)>,
}

/// Why a game stopped without a result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Ending {
    EndedBy(Person),
    Abandoned,
}

/// What can be asked of a game without knowing which it is.
pub trait AnyGame {
    fn about(&self) -> &'static About;

    fn step(&self) -> Step;

    fn stage(&self) -> Shown;

    fn is_over(&self) -> bool {
        self.stage() == Shown::Over
    }

    /// Why a user has no hand to look at, if they have none.
    fn check_hand(&self, user: UserId) -> Result<(), Refusal>;

    /// Whether a user holds cards in a game that is under way.
    fn is_playing(&self, user: UserId) -> bool;

    /// Whether a user may end the game: its host, or any player once the host has gone.
    fn is_in_charge(&self, user: UserId) -> bool;

    /// Once there is a winner: each person who played, and whether they won.
    fn results(&self) -> Vec<(Person, bool)>;

    fn scene(&self, viewer: Option<UserId>) -> Scene;

    /// Takes an action whole, or refuses it and changes nothing. `seen` is the step that a button was made for.
    fn act(
        &mut self,
        asker: Asker,
        seen: Option<Step>,
        action: Action,
        rng: &mut GameRng,
    ) -> Result<(), Refusal>;

    /// The same, for one of a scene's offers.
    fn press(&mut self, asker: Asker, press: &Press, rng: &mut GameRng) -> Result<(), Refusal>;

    /// The id that the next line of its log will have. None unless cards are dealt.
    fn next_line(&self) -> Option<LineId>;

    /// The events from that line on, packed for the journal. It is empty if there are none.
    fn events_since(&self, line: Option<LineId>) -> Vec<u8>;

    /// The lines for what [`events_since`](Self::events_since) packed. None if it was of an earlier match.
    fn lines_of(&self, packed: &[u8]) -> Option<Vec<Line>>;

    /// When [`tick`](Self::tick) next has something to do.
    fn deadline(&self) -> Option<Timestamp>;

    /// When the game ends by itself unless somebody does something.
    fn expiry(&self) -> Option<Timestamp>;

    /// Makes a computer's move that is due or settles an overdue deadline, and says whether time ran out. The next
    /// decision gets its full time from now, however late this comes.
    fn tick(&mut self, now: Timestamp, rng: &mut GameRng) -> bool;

    /// Lets the computers move without their pauses, for where nobody could watch them.
    fn hurry(&mut self, now: Timestamp, rng: &mut GameRng);

    /// Gives players their time again, counted from when the bot came back. Says whether a deadline moved;
    /// repeating it moves nothing.
    fn allow_for_outage(&mut self, back: Timestamp) -> bool;

    /// Says whether the bot can tell players of a decision by itself. Where it cannot, their clocks wait for
    /// [`shown`](Self::shown).
    fn set_announced(&mut self, is_announced: bool);

    /// Starts the clock of a user who has been shown the decision of this step, or with None everybody's. Says whether any
    /// had been waiting.
    fn shown(&mut self, step: Step, viewer: Option<UserId>, now: Timestamp) -> bool;
}

impl<R: Rules> Contest<R> {
    pub fn open(host: &Person, options: R::Options, now: Timestamp) -> Self {
        let lobby = Lobby::new(host, options);
        Self {
            // Counting from the time, in microseconds, keeps an earlier game's buttons from ever fitting.
            step: Step(now.0.unsigned_abs().saturating_mul(1000)),
            abandoned_at: now.after(lobby.life()),
            lobby,
            stage: Stage::Lobby,
            is_unannounced: false,
        }
    }

    pub(super) fn dealt(&self) -> Option<&Dealt<R>> {
        match &self.stage {
            Stage::Dealt(dealt) => Some(dealt),
            _ => None,
        }
    }

    pub(super) fn dealt_mut(&mut self) -> Option<&mut Dealt<R>> {
        match &mut self.stage {
            Stage::Dealt(dealt) => Some(dealt),
            _ => None,
        }
    }

    pub(super) fn winner(&self) -> Option<Seat> {
        self.dealt()?.round.winner()
    }

    /// The person who makes a seat's moves, unless a computer does.
    pub(super) fn person_at(&self, seat: Seat) -> Option<UserId> {
        self.lobby.user_at(seat).filter(|_| self.stayed(seat))
    }

    fn stayed(&self, seat: Seat) -> bool {
        self.dealt().is_none_or(|dealt| !dealt.gone.contains(&seat))
    }
}

impl<R: Rules> AnyGame for Contest<R> {
    fn about(&self) -> &'static About {
        R::ABOUT
    }

    fn step(&self) -> Step {
        self.step
    }

    fn stage(&self) -> Shown {
        match self.stage {
            Stage::Lobby => Shown::Lobby,
            Stage::Dealt(_) if self.winner().is_none() => Shown::Playing,
            _ => Shown::Over,
        }
    }

    fn check_hand(&self, user: UserId) -> Result<(), Refusal> {
        match self.stage {
            Stage::Lobby => Err(Refusal::NotStarted),
            Stage::Dealt(_) => self.lobby.seat_of(user).map(drop).ok_or(Refusal::NotPlaying),
            Stage::Ended(_) => Err(Refusal::Over),
        }
    }

    fn is_playing(&self, user: UserId) -> bool {
        let seated = self.dealt().zip(self.lobby.seat_of(user));
        !self.is_over() && seated.is_some_and(|(dealt, seat)| !dealt.round.is_out(seat))
    }

    fn is_in_charge(&self, user: UserId) -> bool {
        let stayed = |user| self.lobby.seat_of(user).is_some_and(|seat| self.stayed(seat));
        stayed(user) && (user == self.lobby.host || !stayed(self.lobby.host))
    }

    fn results(&self) -> Vec<(Person, bool)> {
        let Some(winner) = self.winner() else { return Vec::new() };
        let result = |(seat, player): (Seat, &Player)| match player {
            Player::Human(person) => Some((person.clone(), seat == winner && self.stayed(seat))),
            Player::Computer { .. } => None,
        };
        self.lobby.seats().filter_map(result).collect()
    }

    fn scene(&self, viewer: Option<UserId>) -> Scene {
        self.show(viewer)
    }

    fn act(
        &mut self,
        asker: Asker,
        seen: Option<Step>,
        action: Action,
        rng: &mut GameRng,
    ) -> Result<(), Refusal> {
        self.take(asker, seen, action, None, rng)
    }

    fn press(&mut self, asker: Asker, press: &Press, rng: &mut GameRng) -> Result<(), Refusal> {
        let (seen, action) = press.command.read().ok_or(Refusal::Unknown)?;
        self.take(asker, Some(seen), action, Some(press), rng)
    }

    fn next_line(&self) -> Option<LineId> {
        self.dealt().map(|dealt| LineId { series: dealt.first.0, number: dealt.round.events() as u64 })
    }

    fn events_since(&self, line: Option<LineId>) -> Vec<u8> {
        let events = self.recent().map(|recent| recent.since(line)).filter(|it| !it.events.is_empty());
        events.and_then(|events| rmp_serde::to_vec_named(&events).ok()).unwrap_or_default()
    }

    fn lines_of(&self, packed: &[u8]) -> Option<Vec<Line>> {
        self.lines(&rmp_serde::from_slice(packed).ok()?)
    }

    fn deadline(&self) -> Option<Timestamp> {
        let clock = self.next_time_out();
        self.expiry().map(|expiry| clock.into_iter().chain(self.computer_due()).fold(expiry, Timestamp::min))
    }

    fn expiry(&self) -> Option<Timestamp> {
        (!self.is_over()).then_some(self.abandoned_at)
    }

    fn tick(&mut self, now: Timestamp, rng: &mut GameRng) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now) && self.settle(now, rng)
    }

    fn hurry(&mut self, now: Timestamp, rng: &mut GameRng) {
        self.let_computers_move(true, now, rng);
    }

    fn allow_for_outage(&mut self, back: Timestamp) -> bool {
        let before = self.deadline();
        self.give_time_back(back);
        self.deadline() != before
    }

    fn set_announced(&mut self, is_announced: bool) {
        self.is_unannounced = !is_announced;
    }

    fn shown(&mut self, step: Step, viewer: Option<UserId>, now: Timestamp) -> bool {
        let mut seats = if step == self.step { self.unshown() } else { Vec::new() };
        seats.retain(|seat| viewer.is_none() || self.person_at(*seat) == viewer);
        let Some(dealt) = self.dealt_mut().filter(|_| !seats.is_empty()) else { return false };
        dealt.shown.extend(seats.into_iter().map(|seat| (seat, now)));
        self.forget_events(self.events());
        true
    }
}
