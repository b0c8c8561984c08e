//! What people's actions do.

use std::time::Duration;

use rand::seq::SliceRandom;

use super::log::Happening;
use super::{AnyGame, Contest, Dealt, Ending, Stage};
use crate::games::action::{Action, Asker, Step};
use crate::games::clock::{Clock, between};
use crate::games::lobby::Lobby;
use crate::games::refusal::{Refusal, require};
use crate::games::rules::{GameRng, Progress, Rules};
use crate::ids::{Person, Timestamp, UserId};
use crate::scene::Press;

impl<R: Rules> Contest<R> {
    /// `press` holds the cards and the answers that go with a move.
    pub(super) fn take(
        &mut self,
        asker: Asker,
        seen: Option<Step>,
        action: Action,
        press: Option<&Press>,
        rng: &mut GameRng,
    ) -> Result<(), Refusal> {
        let late = seen.filter(|seen| *seen != self.step);
        let action = match late {
            Some(seen) => self.late(seen, action)?,
            None => action,
        };
        let logged = self.dealt().map_or(0, |dealt| dealt.log.total());
        match action {
            Action::Rematch => self.rematch(asker.person)?,
            _ if self.is_over() => return Err(if late.is_some() { Refusal::Stale } else { Refusal::Over }),
            Action::End => self.end(asker)?,
            _ if self.stage == Stage::Lobby => self.act_in_lobby(asker, &action, rng)?,
            Action::Move(command) => {
                let press = match press {
                    Some(press) => Press { command, ..press.clone() },
                    None => command.into(),
                };
                self.make_move(asker, &press, late.is_some(), rng)?;
            }
            _ => self.act_in_round(asker, &action, rng)?,
        }
        self.abandoned_at =
            if matches!(self.stage, Stage::Ended(_)) { asker.now } else { asker.now.after(self.life()) };
        self.dealt_mut().into_iter().for_each(|dealt| dealt.begin_commit(logged));
        self.let_computers_move(false, asker.now, rng);
        Ok(())
    }

    /// Changes what no setting covers, such as a list of cards.
    pub fn set_up(
        &mut self,
        asker: Asker,
        seen: Step,
        change: impl FnOnce(&mut R::Options) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        require(seen == self.step, Refusal::Stale)?;
        require(self.stage == Stage::Lobby, Refusal::Started)?;
        self.lobby.seat_of(asker.person.id).ok_or(Refusal::NotJoined)?;
        change(&mut self.lobby.options)?;
        self.abandoned_at = asker.now.after(self.life());
        Ok(())
    }

    /// What a button that was made for another step still means, if anything.
    fn late(&self, seen: Step, action: Action) -> Result<Action, Refusal> {
        let is_of_this_deal = self.dealt().is_some_and(|dealt| (dealt.first..self.step).contains(&seen));
        match action {
            // Someone else has opened the rematch's lobby.
            Action::Rematch if self.stage == Stage::Lobby && seen.0.checked_add(1) == Some(self.step.0) => {
                Ok(Action::Join)
            }
            // Play goes on while someone makes up their mind. A late move is for the rules to judge.
            Action::End
            | Action::Leave
            | Action::SitOut
            | Action::Remove(_)
            | Action::Join
            | Action::Pause
            | Action::Move(_)
                if is_of_this_deal =>
            {
                Ok(action)
            }
            // The game began while they reached for the lobby's button.
            Action::Join
                if self.dealt().is_some_and(|dealt| seen.0.checked_add(1) == Some(dealt.first.0)) =>
            {
                Ok(action)
            }
            _ => Err(Refusal::Stale),
        }
    }

    fn act_in_lobby(&mut self, asker: Asker, action: &Action, rng: &mut GameRng) -> Result<(), Refusal> {
        let (who, own_seat) = (asker.person, self.lobby.seat_of(asker.person.id));
        match *action {
            Action::Join => self.lobby.join(who),
            Action::Remove(seat) => {
                require(asker.moderator || who.id == self.lobby.host, Refusal::NotHost)?;
                let user = self.lobby.user_at(seat).ok_or(Refusal::NobodyThere)?;
                require(user != who.id, Refusal::OwnSeat)?;
                self.leave_the_lobby(user);
                Ok(())
            }
            _ if own_seat.is_none() => Err(Refusal::NotJoined),
            Action::SitBy(other) => match own_seat.zip(other) {
                Some((own, other)) => self.lobby.sit_by(own, other),
                None => {
                    self.lobby.is_arranged = false;
                    Ok(())
                }
            },
            Action::Computers(wanted) => self.lobby.set_computers(wanted),
            Action::TurnLimit(seconds) => self.lobby.set_turn_limit(seconds),
            Action::Set(index, value) => self.lobby.set(index, value),
            Action::Start => self.start(asker.now, rng),
            Action::Leave => {
                self.leave_the_lobby(who.id);
                Ok(())
            }
            _ => Err(Refusal::NotStarted),
        }
    }

    fn leave_the_lobby(&mut self, user: UserId) {
        self.lobby.leave(user);
        if self.lobby.seat_of(self.lobby.host).is_none() {
            self.close(Ending::Abandoned);
        }
    }

    fn start(&mut self, now: Timestamp, rng: &mut GameRng) -> Result<(), Refusal> {
        let (about, joined) = (self.about(), self.lobby.players.len());
        let least = *about.seats.start();
        // Somebody who is alone may be waiting for friends, and is not given computers unasked.
        require(
            joined >= least || about.fills_its_seats() || about.has_computers && joined > 1,
            Refusal::Alone(least),
        )?;
        let round = R::deal(&self.lobby.options, joined.max(least), rng)?;
        self.lobby.fill(least);
        if !self.lobby.is_arranged {
            self.lobby.players.shuffle(rng);
        }
        let (clock, first) = (Clock::Running { until: None }, Step(self.step.0 + 1));
        self.stage = Stage::Dealt(Box::new(Dealt::new(round, clock, first, now)));
        self.proceed(Progress::Next, now);
        Ok(())
    }

    fn make_move(
        &mut self,
        asker: Asker,
        press: &Press,
        is_late: bool,
        rng: &mut GameRng,
    ) -> Result<(), Refusal> {
        let seat = self.seat_in_play(asker.person)?;
        let dealt = self.dealt_mut().ok_or(Refusal::NotStarted)?;
        let chosen = dealt.round.read(seat, press);
        if is_late {
            R::allow_late(chosen.as_ref().map_err(|_| Refusal::Stale)?)?;
        }
        require(!dealt.clock.is_paused(), Refusal::Paused)?;
        let chosen = chosen?;
        dealt.round.allow_after(seat, &chosen, between(dealt.began, asker.now))?;
        let progress = dealt.round.play(seat, chosen, rng)?;
        dealt.missed.retain(|late| *late != seat);
        dealt.votes.retain(|(against, _)| *against != seat);
        self.proceed(progress, asker.now);
        Ok(())
    }

    fn act_in_round(&mut self, asker: Asker, action: &Action, rng: &mut GameRng) -> Result<(), Refusal> {
        let (now, seat) = (asker.now, self.seat_in_play(asker.person));
        let dealt = self.dealt_mut().ok_or(Refusal::NotStarted)?;
        match (action, seat) {
            (Action::Join, _) | (Action::Resume, Err(Refusal::Absent)) => self.join(asker, rng)?,
            (Action::Leave, _) => self.leave(asker, rng)?,
            (Action::Remove(other), _) => self.remove(asker, *other, rng)?,
            (Action::SitOut, seat) => self.absent(Happening::SatOut(seat?), now, rng),
            (Action::Pause, seat) => {
                let seat = seat?;
                require(!dealt.clock.is_paused(), Refusal::Paused)?;
                dealt.clock.pause(now);
                dealt.paused_by = Some(seat);
                dealt.note(Happening::Paused(seat));
            }
            (Action::Resume, seat) => {
                let seat = seat?;
                require(dealt.clock.is_paused(), Refusal::NotPaused)?;
                dealt.resume(now);
                dealt.note(Happening::Resumed(seat));
            }
            _ => return Err(Refusal::Started),
        }
        Ok(())
    }

    fn end(&mut self, asker: Asker) -> Result<(), Refusal> {
        require(asker.moderator || self.is_in_charge(asker.person.id), Refusal::NotHost)?;
        match self
            .dealt_mut()
            .filter(|dealt| dealt.round.is_endless())
            .map(|dealt| dealt.round.close(dealt.clock.is_paused()))
        {
            Some(progress) => self.proceed(progress, asker.now),
            None => self.close(Ending::EndedBy(asker.person.clone())),
        }
        Ok(())
    }

    pub(super) fn close(&mut self, ending: Ending) {
        self.stage = Stage::Ended(ending);
        self.step.0 += 1;
    }

    /// Opens a lobby like the last, with everyone who stayed to the end.
    fn rematch(&mut self, who: &Person) -> Result<(), Refusal> {
        require(self.is_over(), Refusal::Stale)?;
        require(self.lobby.seat_of(who.id).is_some(), Refusal::Onlooker)?;
        let stayers = self.lobby.seats().filter(|(seat, _)| !self.has_gone(*seat));
        let players = stayers.map(|(_, player)| player.clone()).collect();
        let mut lobby = Lobby { host: who.id, players, ..self.lobby.clone() };
        if lobby.seat_of(who.id).is_none() {
            lobby.join(who)?;
        }
        (self.lobby, self.stage) = (lobby, Stage::Lobby);
        self.step.0 += 1;
        Ok(())
    }
}

impl<R: Rules> Dealt<R> {
    pub fn new(round: R, clock: Clock, first: Step, began: Timestamp) -> Self {
        Self {
            round,
            clock,
            first,
            began,
            held: Duration::ZERO,
            owed: Duration::ZERO,
            gone: Vec::new(),
            away: Vec::new(),
            former: Vec::new(),
            votes: Vec::new(),
            paused_by: None,
            missed: Vec::new(),
            turn: first.0,
            called: Vec::new(),
            log: super::Run::default(),
            events_taken: 0,
            first_fresh: 0,
            shown: Vec::new(),
        }
    }

    pub(super) fn resume(&mut self, now: Timestamp) {
        self.paused_by = None;
        if self.clock.is_paused() {
            self.clock.resume(now);
            self.began = now;
            self.shown.clear();
            self.turn += 1;
        }
    }
}
