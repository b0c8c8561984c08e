//! What happens while nobody presses anything: clocks run out, and computers move.

use std::time::Duration;

use super::log::Happening;
use super::{Contest, Dealt, Ending, Stage};
use crate::games::clock::{Clock, after_outage, between};
use crate::games::rules::{GameRng, Progress, Rules, Wait};
use crate::games::seat::Seat;
use crate::ids::Timestamp;

/// How long a started game outlives the last thing that anyone did in it.
const GAME_LIFE: Duration = Duration::from_hours(7 * 24);
/// How long a computer takes over its turn: time to read one move, and for Discord to allow another edit.
const PACE: Duration = Duration::from_millis(1500);
/// However many moments come together, a decision waits no longer for them.
const LONGEST_HOLD: Duration = Duration::from_secs(15);
/// Computers that play on by themselves make this many moves a commit, so that none takes long.
const MOVES_AT_ONCE: usize = 200;
const TIME_OUTS_TO_SIT_OUT: usize = 3;
/// After a window this long, whoever has the turn has stopped watching.
const LONG_WINDOW: Duration = Duration::from_mins(1);
/// A window this long is for players who are not watching the board.
pub(super) const ANNOUNCED_WINDOW: Duration = Duration::from_mins(10);

impl<R: Rules> Contest<R> {
    /// Acts on the deadline that has passed, and says whether time ran out.
    pub(super) fn settle(&mut self, now: Timestamp, rng: &mut GameRng) -> bool {
        if now >= self.abandoned_at {
            match self
                .dealt_mut()
                .filter(|dealt| dealt.round.is_endless())
                .map(|dealt| dealt.round.close(true))
            {
                Some(progress) => self.proceed(progress, now),
                None => self.close(Ending::Abandoned),
            }
            return true;
        }
        self.dealt_mut().into_iter().for_each(|dealt| dealt.begin_commit(dealt.log.total()));
        let ran_out = self.computer_due().is_none();
        if ran_out {
            self.time_out(now, rng);
        }
        self.let_computers_move(false, now, rng);
        ran_out
    }

    fn time_out(&mut self, now: Timestamp, rng: &mut GameRng) {
        let wait = self.wait();
        let awaited = self.dealt().map(|dealt| dealt.round.awaited()).unwrap_or_default();
        let (late, in_time): (Vec<Seat>, Vec<Seat>) =
            awaited.into_iter().partition(|seat| self.time_is_up(*seat).is_some_and(|end| end <= now));
        let Some(dealt) = self.dealt_mut() else { return };
        let mut idle = Vec::new();
        if matches!(wait, Some(Wait::Window(_) | Wait::Rest(_))) {
            dealt.round.time_out(None, rng);
        } else {
            dealt.called.clear();
            for seat in late {
                dealt.missed.push(seat);
                dealt.note(Happening::TimedOut(seat));
                if dealt.missed.iter().filter(|late| **late == seat).count() < TIME_OUTS_TO_SIT_OUT {
                    dealt.round.time_out(Some(seat), rng);
                } else {
                    idle.push(seat);
                }
            }
        }
        let is_still_awaited = |dealt: &Dealt<R>| {
            !in_time.is_empty()
                && dealt.round.awaited().into_iter().filter(|seat| !idle.contains(seat)).eq(in_time)
        };
        let is_same = self.wait() == Some(Wait::Together) && self.dealt().is_some_and(is_still_awaited);
        self.proceed(if is_same { Progress::Same } else { Progress::Next }, now);
        for seat in idle {
            self.absent(Happening::SatOut(seat), now, rng);
        }
    }

    /// When a seat's time for the present decision is up. None without a limit, and while it has yet to be shown it.
    pub(super) fn time_is_up(&self, seat: Seat) -> Option<Timestamp> {
        let dealt = self.dealt()?;
        let end = dealt.clock.deadline()?;
        if !self.is_unannounced || self.person_at(seat).is_none() {
            return Some(end);
        }
        let (_, shown) = dealt.shown.iter().find(|(shown, _)| *shown == seat)?;
        Some(end.max(shown.after(self.time_allowed()?)))
    }

    /// A window closes once everybody has had their time. In a turn, each runs out by themselves.
    pub(super) fn next_time_out(&self) -> Option<Timestamp> {
        let end = self.dealt()?.clock.deadline()?;
        let mut ends = self.concerned().into_iter().map(|seat| self.time_is_up(seat));
        match self.wait()? {
            Wait::Turn | Wait::Together => ends.flatten().min(),
            Wait::Company => None,
            Wait::Window(_) | Wait::Rest(_) => ends.try_fold(end, |latest, end| Some(latest.max(end?))),
        }
    }

    /// The seats whose clocks wait for them to be shown the present decision.
    pub(super) fn unshown(&self) -> Vec<Seat> {
        let is_running =
            self.is_unannounced && self.dealt().is_some_and(|dealt| dealt.clock.deadline().is_some());
        let seats = if is_running { self.concerned() } else { Vec::new() };
        seats.into_iter().filter(|seat| self.time_is_up(*seat).is_none()).collect()
    }

    /// The seats that have to see the present decision. For a window that is everybody, since who could answer is secret.
    fn concerned(&self) -> Vec<Seat> {
        match self.dealt().zip(self.wait()) {
            Some((dealt, Wait::Turn | Wait::Together)) => dealt.round.awaited(),
            Some((dealt, Wait::Window(_))) => {
                Seat::all(self.lobby.players.len()).filter(|seat| !dealt.round.is_out(*seat)).collect()
            }
            Some((_, Wait::Rest(_) | Wait::Company)) | None => Vec::new(),
        }
    }

    /// The computer that the game is waiting for, if it is running.
    fn awaited_computer(&self) -> Option<Seat> {
        let dealt =
            self.dealt().filter(|dealt| !dealt.clock.is_paused() && dealt.round.outcome().is_none())?;
        dealt.round.awaited().into_iter().find(|seat| self.person_at(*seat).is_none())
    }

    pub(super) fn computer_due(&self) -> Option<Timestamp> {
        self.awaited_computer()
            .and(self.dealt())
            .map(|dealt| dealt.began.after(PACE.max(dealt.held + PACE / 3)))
    }

    /// Only a turn is worth watching, and only for someone who is still in: all else is answered at once.
    pub(super) fn let_computers_move(&mut self, hurried: bool, now: Timestamp, rng: &mut GameRng) {
        for _ in 0..MOVES_AT_ONCE {
            let is_watched = !hurried && self.wait() == Some(Wait::Turn) && self.has_people_in_play();
            let is_due = !is_watched || self.computer_due().is_some_and(|due| due <= now);
            let Some(seat) = self.awaited_computer().filter(|_| is_due) else { return };
            let choose = if self.lobby.user_at(seat).is_some() { R::stand_in } else { R::choose };
            let Some(dealt) = self.dealt_mut() else { return };
            let chosen = choose(&dealt.round.view(Some(seat)), rng);
            let progress = chosen.and_then(|chosen| dealt.round.play(seat, chosen, rng).ok());
            let progress = progress.unwrap_or_else(|| {
                // A computer that is at a loss must not hold the game up.
                dealt.round.time_out(Some(seat), rng);
                Progress::Next
            });
            self.proceed(progress, now);
        }
    }

    /// To be called after every change to the round.
    pub(in crate::games) fn proceed(&mut self, progress: Progress, now: Timestamp) {
        self.dealt_mut().into_iter().for_each(Dealt::take_events);
        match (progress, self.wait(), self.dealt_mut()) {
            (Progress::Next, ..) => self.advance(now),
            // An answer may leave a window less to wait for.
            (Progress::Same, Some(Wait::Window(allowed)), Some(dealt)) => {
                if let Clock::Running { until: Some(until) } = &mut dealt.clock {
                    *until = dealt.began.after(allowed + dealt.held).min(*until);
                }
            }
            (Progress::Same, ..) => {}
        }
        self.dealt_mut().into_iter().for_each(|dealt| dealt.owed = Duration::ZERO);
    }

    /// Moves on to a new decision, with a new step and a fresh clock.
    fn advance(&mut self, now: Timestamp) {
        self.step.0 += 1;
        let (wait, allowed) = (self.wait(), self.time_allowed());
        let Some(dealt) = self.dealt_mut() else { return };
        // Moments that began earlier are shown to their end first.
        let still_shown = dealt.held.saturating_sub(between(dealt.began, now));
        dealt.held = (still_shown + dealt.owed).min(LONGEST_HOLD);
        dealt.clock.restart(allowed.map(|allowed| allowed + dealt.held), now);
        dealt.began = now;
        dealt.shown.clear();
        let called = match wait {
            Some(Wait::Window(allowed)) if allowed < LONG_WINDOW => return,
            Some(Wait::Turn | Wait::Together) => dealt.round.awaited(),
            _ => Vec::new(),
        };
        if called.is_empty() || called != dealt.called {
            dealt.turn += 1;
            dealt.called = called;
        }
    }

    pub(super) fn give_time_back(&mut self, back: Timestamp) {
        self.abandoned_at = after_outage(self.abandoned_at, self.life(), back);
        if let Some(allowed) = self.time_allowed()
            && let Some(dealt) = self.dealt_mut()
            && let Clock::Running { until: Some(until) } = &mut dealt.clock
            && after_outage(*until, allowed, back) > *until
        {
            *until = after_outage(*until, allowed, back);
            dealt.began = dealt.began.max(back);
        }
    }

    pub(super) fn wait(&self) -> Option<Wait> {
        let round = &self.dealt()?.round;
        round.outcome().is_none().then(|| round.wait(&self.lobby.options))
    }

    fn time_allowed(&self) -> Option<Duration> {
        match self.wait()? {
            Wait::Window(allowed) | Wait::Rest(allowed) => Some(allowed),
            Wait::Company => None,
            Wait::Turn | Wait::Together => {
                self.lobby.turn_limit.map(|seconds| Duration::from_secs(seconds.into()))
            }
        }
    }

    pub(super) fn life(&self) -> Duration {
        if self.stage == Stage::Lobby { self.lobby.life() } else { GAME_LIFE }
    }
}
