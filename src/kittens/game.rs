//! A game from lobby to rematch: its people, its clocks and its computer players.

use std::time::Duration;

use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::clock::after_outage;
use super::lobby::MIN_PLAYERS;
use super::refusal::require;
use super::round::Round;
use super::{
    Change, Clock, Exit, HandView, Lobby, Mix, Move, Phase, Player, PublicView, Refusal, Seat, Settings,
    StageView, computer,
};
use crate::ids::{Person, Timestamp, UserId};

/// How long a started game outlives the last thing that anyone did in it.
const GAME_LIFE: Duration = Duration::from_hours(7 * 24);

/// How long after a nope another is taken for one that was meant for the same play.
pub(super) const NOPE_GUARD: Duration = Duration::from_millis(1500);

/// The state number. It grows whenever there is a new decision to make, and buttons carry the one they were made
/// for. A pass or a departure that leaves a nope window open leaves it alone, so as not to spoil another's nope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Step(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Join,
    Change(Change),
    Start,
    Move(Move),
    Pause,
    Resume,
    Leave,
    End { moderator: bool },
    Rematch,
}

/// Why a game stopped without a result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    EndedBy(Person),
    Abandoned,
}

/// The whole state, hidden cards included. It is stored as it is, and shown only through views.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    step: Step,
    lobby: Lobby,
    stage: Stage,
    abandoned_at: Timestamp,
    /// The first step after the deal.
    dealt_at: Option<Step>,
    /// Set if this step began with a nope.
    guard: Option<NopeGuard>,
}

/// Keeps two people who reach for Nope together from cancelling each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct NopeGuard {
    until: Timestamp,
    /// Whose card was noped. They could not have noped it themselves, so they may answer at once.
    noped: Seat,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    Lobby,
    Dealt { round: Box<Round>, clock: Clock },
    Ended(Ending),
}

impl Game {
    pub fn open(host: &Person, mix: Mix, now: Timestamp) -> Self {
        let settings = Settings::default();
        Self {
            // Counting from the time, in microseconds, keeps an earlier game's buttons from ever fitting.
            step: Step(now.0.unsigned_abs().saturating_mul(1000)),
            lobby: Lobby { host: host.id, players: vec![Player::Human(host.clone())], settings, mix },
            stage: Stage::Lobby,
            abandoned_at: now.after(settings.lobby_life()),
            dealt_at: None,
            guard: None,
        }
    }

    pub fn step(&self) -> Step {
        self.step
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Ended(_)) || self.winner().is_some()
    }

    pub fn winner(&self) -> Option<&Player> {
        self.lobby.player(self.round()?.winner()?)
    }

    pub fn view(&self) -> PublicView {
        let stage = match &self.stage {
            Stage::Lobby => StageView::Lobby { closes: self.abandoned_at },
            Stage::Dealt { round, clock } => match round.winner().zip(round.final_hands()) {
                Some((winner, hands)) => StageView::Won { round: round.view(), winner, hands },
                None => StageView::Playing { round: round.view(), clock: *clock },
            },
            Stage::Ended(ending) => StageView::Ended(ending.clone()),
        };
        PublicView { step: self.step, lobby: self.lobby.clone(), stage }
    }

    pub fn hand(&self, user: UserId) -> Result<HandView, Refusal> {
        let (round, clock) = match &self.stage {
            Stage::Lobby => return Err(Refusal::NotStarted),
            Stage::Dealt { round, clock } => (round, clock),
            Stage::Ended(_) => return Err(Refusal::Over),
        };
        let mut hand = round.hand_view(self.lobby.seat_of(user).ok_or(Refusal::NotPlaying)?);
        if clock.is_paused() {
            hand.moves.clear();
        }
        Ok(hand)
    }

    /// Takes an action whole, or refuses it and changes nothing. `seen` is the step that a button was made for.
    pub fn act(
        &mut self,
        who: &Person,
        seen: Option<Step>,
        action: Action,
        now: Timestamp,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        let action = match seen {
            Some(seen) if seen != self.step => self.late(seen, action)?,
            _ => action,
        };
        match action {
            Action::Rematch => self.rematch(who)?,
            _ if self.is_over() => return Err(Refusal::Over),
            Action::End { moderator } => self.end(who, moderator)?,
            _ if self.stage == Stage::Lobby => self.act_in_lobby(who, action, now, rng)?,
            _ => self.act_in_round(who, &action, now, rng)?,
        }
        self.abandoned_at = now.after(self.life());
        self.let_computers_move(now, rng);
        Ok(())
    }

    /// When [`tick`](Self::tick) next has something to do.
    pub fn deadline(&self) -> Option<Timestamp> {
        match &self.stage {
            _ if self.is_over() => None,
            Stage::Dealt { clock, .. } => clock.deadline().into_iter().chain([self.abandoned_at]).min(),
            _ => Some(self.abandoned_at),
        }
    }

    /// When the game ends by itself unless somebody does something.
    pub fn expiry(&self) -> Option<Timestamp> {
        (!self.is_over()).then_some(self.abandoned_at)
    }

    /// Settles an overdue deadline, and says whether there was one. The next decision gets its full time from now,
    /// however late this comes.
    pub fn tick(&mut self, now: Timestamp, rng: &mut impl Rng) -> bool {
        if self.deadline().is_none_or(|deadline| deadline > now) {
            return false;
        }
        match &mut self.stage {
            Stage::Dealt { round, .. } if now < self.abandoned_at => round.time_out(rng),
            _ => self.stage = Stage::Ended(Ending::Abandoned),
        }
        self.advance(now);
        self.let_computers_move(now, rng);
        true
    }

    /// Gives players their time again, counted from when the bot came back. Says whether a deadline moved;
    /// repeating it moves nothing.
    pub fn allow_for_outage(&mut self, back: Timestamp) -> bool {
        let before = self.deadline();
        self.abandoned_at = after_outage(self.abandoned_at, self.life(), back);
        if let Some(allowed) = self.time_allowed()
            && let Stage::Dealt { clock: Clock::Running { until: Some(until) }, .. } = &mut self.stage
        {
            *until = after_outage(*until, allowed, back);
        }
        self.deadline() != before
    }

    pub(super) fn round(&self) -> Option<&Round> {
        match &self.stage {
            Stage::Dealt { round, .. } => Some(round),
            _ => None,
        }
    }

    #[cfg(test)]
    pub(super) fn round_mut(&mut self) -> &mut Round {
        let Stage::Dealt { round, .. } = &mut self.stage else { panic!("nothing is dealt") };
        round
    }

    /// What a button that was made for another step still means, if anything.
    fn late(&self, seen: Step, action: Action) -> Result<Action, Refusal> {
        match action {
            // Someone else has opened the rematch's lobby.
            Action::Rematch if self.stage == Stage::Lobby && seen.0.checked_add(1) == Some(self.step.0) => {
                Ok(Action::Join)
            }
            // Play goes on while the host decides.
            Action::End { .. } if self.dealt_at.is_some_and(|dealt| (dealt..self.step).contains(&seen)) => {
                Ok(action)
            }
            Action::Move(Move::Nope) => Err(Refusal::LateNope),
            _ => Err(Refusal::Stale),
        }
    }

    fn act_in_lobby(
        &mut self,
        who: &Person,
        action: Action,
        now: Timestamp,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        match action {
            Action::Join => self.lobby.join(who)?,
            _ if self.lobby.seat_of(who.id).is_none() => return Err(Refusal::NotJoined),
            Action::Change(change) => self.lobby.change(change)?,
            Action::Start => {
                require(self.lobby.players.len() >= MIN_PLAYERS, Refusal::Alone)?;
                let round = Box::new(Round::deal(&self.lobby.mix, self.lobby.players.len(), rng)?);
                self.lobby.players.shuffle(rng);
                self.stage = Stage::Dealt { round, clock: Clock::Running { until: None } };
                self.advance(now);
                self.dealt_at = Some(self.step);
            }
            Action::Leave => {
                self.lobby.leave(who.id);
                if self.lobby.seat_of(self.lobby.host).is_none() {
                    self.stage = Stage::Ended(Ending::Abandoned);
                    self.advance(now);
                }
            }
            _ => return Err(Refusal::NotStarted),
        }
        Ok(())
    }

    fn act_in_round(
        &mut self,
        who: &Person,
        action: &Action,
        now: Timestamp,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        let Stage::Dealt { round, clock } = &mut self.stage else { return Err(Refusal::NotStarted) };
        let seat = self.lobby.seat_of(who.id).ok_or(Refusal::NotPlaying);
        match action {
            Action::Move(chosen) => {
                let seat = seat?;
                require(!clock.is_paused(), Refusal::Paused)?;
                let guarded = self.guard.is_some_and(|guard| now < guard.until && seat != guard.noped);
                let hasty = guarded && *chosen == Move::Nope && round.moves(seat).contains(chosen);
                require(!hasty, Refusal::HastyNope)?;
                self.make_move(seat, *chosen, now, rng)?;
            }
            Action::Pause => {
                require(round.exit(seat?).is_none(), Refusal::Out)?;
                require(!clock.is_paused(), Refusal::Paused)?;
                clock.pause(now);
            }
            Action::Resume => {
                require(round.exit(seat?).is_none(), Refusal::Out)?;
                require(clock.is_paused(), Refusal::NotPaused)?;
                clock.resume(now);
            }
            Action::Leave => {
                round.leave(seat?, rng)?;
                if !round.alive().any(|seat| self.lobby.is_human(seat)) {
                    // Nobody is left to wait for.
                    clock.resume(now);
                }
                if !matches!(round.phase(), Phase::Window(_)) {
                    self.advance(now);
                }
            }
            _ => return Err(Refusal::Started),
        }
        Ok(())
    }

    fn make_move(
        &mut self,
        seat: Seat,
        chosen: Move,
        now: Timestamp,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        let Stage::Dealt { round, .. } = &mut self.stage else { return Err(Refusal::NotStarted) };
        let noped = match round.phase() {
            Phase::Window(window) if chosen == Move::Nope => Some(window.last),
            _ => None,
        };
        round.play(seat, chosen, rng)?;
        if chosen != Move::Pass || !matches!(round.phase(), Phase::Window(_)) {
            self.advance(now);
            self.guard = noped.map(|noped| NopeGuard { until: now.after(NOPE_GUARD), noped });
        }
        Ok(())
    }

    /// Computers answer at once, so a stored game only ever waits for people.
    fn let_computers_move(&mut self, now: Timestamp, rng: &mut impl Rng) {
        while let Stage::Dealt { round, clock: Clock::Running { .. } } = &self.stage {
            let Some(seat) = round.awaited().find(|seat| !self.lobby.is_human(*seat)) else { return };
            let chosen = computer::choose(&round.hand_view(seat), rng);
            if chosen.is_none_or(|chosen| self.make_move(seat, chosen, now, rng).is_err()) {
                return;
            }
        }
    }

    fn end(&mut self, who: &Person, moderator: bool) -> Result<(), Refusal> {
        require(moderator || self.view().is_in_charge(who.id), Refusal::NotHost)?;
        self.stage = Stage::Ended(Ending::EndedBy(who.clone()));
        self.step.0 += 1;
        Ok(())
    }

    /// Opens a lobby like the last, with everyone who stayed to the end.
    fn rematch(&mut self, who: &Person) -> Result<(), Refusal> {
        require(self.is_over(), Refusal::Stale)?;
        require(self.lobby.seat_of(who.id).is_some(), Refusal::Onlooker)?;
        let stayers = self.lobby.seats().filter(|(seat, _)| self.stayed(*seat));
        let players = stayers.map(|(_, player)| player.clone()).collect();
        let mut lobby = Lobby { host: who.id, players, ..self.lobby.clone() };
        if lobby.seat_of(who.id).is_none() {
            lobby.join(who)?;
        }
        (self.lobby, self.stage, self.dealt_at) = (lobby, Stage::Lobby, None);
        self.step.0 += 1;
        Ok(())
    }

    fn stayed(&self, seat: Seat) -> bool {
        self.round().is_none_or(|round| Exit::stayed(round.exit(seat)))
    }

    /// Moves on to a new decision, with a new step and a fresh clock.
    fn advance(&mut self, now: Timestamp) {
        self.step.0 += 1;
        self.guard = None;
        let allowed = self.time_allowed();
        if let Stage::Dealt { clock, .. } = &mut self.stage {
            clock.restart(allowed, now);
        }
    }

    fn time_allowed(&self) -> Option<Duration> {
        let seconds = match self.round()?.phase() {
            Phase::Window(_) => self.lobby.settings.nope_window,
            Phase::Finished { .. } => return None,
            _ => self.lobby.settings.turn_limit?,
        };
        Some(Duration::from_secs(seconds.into()))
    }

    fn life(&self) -> Duration {
        if self.stage == Stage::Lobby { self.lobby.settings.lobby_life() } else { GAME_LIFE }
    }
}
