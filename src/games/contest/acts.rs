//! What people's actions do.

use rand::seq::SliceRandom;

use super::{AnyGame, Contest, Dealt, Ending, Stage};
use crate::games::action::{Action, Asker, Step};
use crate::games::clock::{Clock, between};
use crate::games::lobby::Lobby;
use crate::games::refusal::{Refusal, require};
use crate::games::rules::{GameRng, Rules};
use crate::games::seat::{Departure, Seat};
use crate::ids::{Person, Timestamp};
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
        let events = self.events();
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
        self.abandoned_at = asker.now.after(self.life());
        self.forget_events(events);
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
            Action::End | Action::Leave | Action::Join | Action::Pause | Action::Move(_)
                if is_of_this_deal =>
            {
                Ok(action)
            }
            _ => Err(Refusal::Stale),
        }
    }

    fn act_in_lobby(&mut self, asker: Asker, action: &Action, rng: &mut GameRng) -> Result<(), Refusal> {
        let (who, seats) = (asker.person, *R::ABOUT.seats.end());
        match *action {
            Action::Join => self.lobby.join(who, seats),
            _ if self.lobby.seat_of(who.id).is_none() => Err(Refusal::NotJoined),
            Action::Computers(wanted) => self.lobby.set_computers(wanted, seats),
            Action::TurnLimit(seconds) => self.lobby.set_turn_limit(seconds),
            Action::Set(index, value) => self.lobby.set(index, value),
            Action::Start => self.start(asker.now, rng),
            Action::Leave => {
                self.lobby.leave(who.id);
                if self.lobby.seat_of(self.lobby.host).is_none() {
                    self.close(Ending::Abandoned);
                }
                Ok(())
            }
            _ => Err(Refusal::NotStarted),
        }
    }

    fn start(&mut self, now: Timestamp, rng: &mut GameRng) -> Result<(), Refusal> {
        let (least, joined) = (*R::ABOUT.seats.start(), self.lobby.players.len());
        require(joined >= least || R::ABOUT.needs_every_seat(), Refusal::Alone)?;
        let round = R::deal(&self.lobby.options, joined.max(least), rng)?;
        self.lobby.fill(least);
        self.lobby.players.shuffle(rng);
        let (clock, first) = (Clock::Running { until: None }, Step(self.step.0 + 1));
        self.stage = Stage::Dealt(Box::new(Dealt::new(round, clock, first, now)));
        self.advance(now);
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
            R::allow_late(chosen.clone().map_err(|_| Refusal::Stale)?)?;
        }
        require(!dealt.clock.is_paused(), Refusal::Paused)?;
        let chosen = chosen?;
        dealt.round.allow_after(seat, chosen, between(dealt.began, asker.now))?;
        let progress = dealt.round.play(seat, chosen, rng)?;
        dealt.missed.retain(|late| *late != seat);
        self.proceed(progress, asker.now);
        Ok(())
    }

    fn act_in_round(&mut self, asker: Asker, action: &Action, rng: &mut GameRng) -> Result<(), Refusal> {
        let (now, seat) = (asker.now, self.seat_in_play(asker.person));
        let own_seat = self.lobby.seat_of(asker.person.id);
        let dealt = self.dealt_mut().ok_or(Refusal::NotStarted)?;
        match action {
            Action::Pause => {
                seat?;
                require(!dealt.clock.is_paused(), Refusal::Paused)?;
                dealt.clock.pause(now);
            }
            Action::Resume => {
                seat?;
                require(dealt.clock.is_paused(), Refusal::NotPaused)?;
                dealt.resume(now);
            }
            Action::Leave => self.depart(seat?, Departure::Left, now, rng),
            Action::Join if seat == Err(Refusal::Replaced) => {
                dealt.gone.retain(|gone| Some(*gone) != own_seat);
            }
            _ => return Err(Refusal::Started),
        }
        Ok(())
    }

    /// The seat whose moves a person makes.
    pub(super) fn seat_in_play(&self, who: &Person) -> Result<Seat, Refusal> {
        let seat = self.lobby.seat_of(who.id).ok_or(Refusal::NotPlaying)?;
        require(self.dealt().is_none_or(|dealt| !dealt.round.is_out(seat)), Refusal::Out)?;
        require(self.stayed(seat), Refusal::Replaced)?;
        Ok(seat)
    }

    pub(super) fn depart(&mut self, seat: Seat, why: Departure, now: Timestamp, rng: &mut GameRng) {
        let Some(dealt) = self.dealt_mut() else { return };
        dealt.gone.push(seat);
        dealt.missed.retain(|late| *late != seat);
        let progress = dealt.round.depart(seat, why, rng);
        self.proceed(progress, now);
        if !self.has_people_in_play()
            && let Some(dealt) = self.dealt_mut()
        {
            // Nobody is left to press Resume.
            dealt.resume(now);
        }
    }

    fn end(&mut self, asker: Asker) -> Result<(), Refusal> {
        require(asker.moderator || self.is_in_charge(asker.person.id), Refusal::NotHost)?;
        self.close(Ending::EndedBy(asker.person.clone()));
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
        let stayers = self.lobby.seats().filter(|(seat, _)| self.stayed(*seat));
        let players = stayers.map(|(_, player)| player.clone()).collect();
        let mut lobby = Lobby { host: who.id, players, ..self.lobby.clone() };
        if lobby.seat_of(who.id).is_none() {
            lobby.join(who, *R::ABOUT.seats.end())?;
        }
        (self.lobby, self.stage) = (lobby, Stage::Lobby);
        self.step.0 += 1;
        Ok(())
    }
}

impl<R> Dealt<R> {
    pub fn new(round: R, clock: Clock, first: Step, began: Timestamp) -> Self {
        let (gone, missed, called, shown) = Default::default();
        Self { round, clock, first, began, gone, missed, turn: first.0, called, stale_events: 0, shown }
    }

    fn resume(&mut self, now: Timestamp) {
        if self.clock.is_paused() {
            self.clock.resume(now);
            self.began = now;
            self.shown.clear();
            self.turn += 1;
        }
    }
}
