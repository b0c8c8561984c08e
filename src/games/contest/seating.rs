//! People coming and going during a match.
//!
//! A seat's person is *present*, *away* (they timed out again and again, or chose to sit out) or *gone* (they left, or were
//! removed). While they are absent a stand-in makes their moves, and one tap brings them back. Only a gone person's seat, or a
//! computer's, can be given to a newcomer. What must hold: nobody holds two hands of one deal, and no match plays on by itself
//! while its people are all absent.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::log::Happening;
use super::{AnyGame, Contest};
use crate::games::action::Asker;
use crate::games::refusal::{Refusal, require};
use crate::games::rules::{GameRng, Progress, Rules};
use crate::games::seat::{Player, Seat};
use crate::ids::{Person, Timestamp, UserId};

/// A match remembers so many who gave their seats up.
const MOST_FORMER: usize = 100;
/// After so long a wait for somebody, a single vote may free their seat.
const IDLE: Duration = Duration::from_secs(60);

/// Somebody whose seat a newcomer has taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Former {
    pub seat: Seat,
    pub player: Player,
    /// The seat was theirs in the lines of the log before this one.
    pub until: u64,
    /// The last deal that they saw cards of.
    pub deal: usize,
    /// Their score, if it did not go with the seat.
    pub score: Option<i64>,
}

/// Where a newcomer would sit.
#[derive(Clone, Copy)]
pub(super) enum Vacancy {
    Seat(Seat),
    New,
}

impl<R: Rules> Contest<R> {
    /// The person who makes a seat's moves, unless a computer or a stand-in does.
    pub(in crate::games) fn person_at(&self, seat: Seat) -> Option<UserId> {
        self.lobby.user_at(seat).filter(|_| !self.is_absent(seat))
    }

    pub(super) fn is_absent(&self, seat: Seat) -> bool {
        self.dealt().is_some_and(|dealt| dealt.gone.contains(&seat) || dealt.away.contains(&seat))
    }

    pub(super) fn has_gone(&self, seat: Seat) -> bool {
        self.dealt().is_some_and(|dealt| dealt.gone.contains(&seat))
    }

    pub(super) fn seats_in_play(&self) -> impl Iterator<Item = Seat> {
        let is_in = |seat: &Seat| self.dealt().is_some_and(|dealt| !dealt.round.is_out(*seat));
        Seat::all(self.lobby.players.len()).filter(is_in)
    }

    pub(super) fn has_people_in_play(&self) -> bool {
        self.seats_in_play().any(|seat| self.person_at(seat).is_some())
    }

    /// The seat whose moves a person makes.
    pub(super) fn seat_in_play(&self, who: &Person) -> Result<Seat, Refusal> {
        let seat = self.lobby.seat_of(who.id).ok_or(Refusal::NotPlaying)?;
        require(self.dealt().is_none_or(|dealt| !dealt.round.is_out(seat)), Refusal::Out)?;
        require(!self.is_absent(seat), Refusal::Absent)?;
        Ok(seat)
    }

    /// A computer's seat comes first, and a leaver's last, since they may yet come back.
    pub(super) fn vacancy(&self) -> Option<Vacancy> {
        let dealt = self.dealt()?;
        let has_room = dealt.round.has_room() && self.lobby.players.len() < self.lobby.most_seats();
        let free = |is_meant: &dyn Fn(Seat) -> bool| {
            let seat = self.seats_in_play().find(|seat| is_meant(*seat) && dealt.round.can_hand_over(*seat));
            seat.filter(|_| dealt.former.len() < MOST_FORMER).map(Vacancy::Seat)
        };
        free(&|seat| self.lobby.user_at(seat).is_none())
            .or(has_room.then_some(Vacancy::New))
            .or_else(|| free(&|seat| self.has_gone(seat)))
    }

    /// Where somebody with no seat could sit now.
    pub(super) fn vacancy_for(&self, user: UserId) -> Result<Vacancy, Refusal> {
        let dealt = self.dealt().ok_or(Refusal::NotStarted)?;
        let has_seen = |it: &Former| it.player.user() == Some(user) && it.deal == dealt.round.deal_number();
        let vacancy = self.vacancy().ok_or(Refusal::NoSeat)?;
        require(!dealt.former.iter().any(has_seen), Refusal::SeenAHand)?;
        Ok(vacancy)
    }

    pub(super) fn join(&mut self, asker: Asker, rng: &mut GameRng) -> Result<(), Refusal> {
        let newcomer = Player::Human(asker.person.clone());
        let (seat, happening): (Seat, fn(Seat) -> Happening) = match self.seat_in_play(asker.person) {
            Ok(_) => return Err(Refusal::AlreadyPlaying),
            Err(Refusal::Absent) => {
                (self.lobby.seat_of(asker.person.id).ok_or(Refusal::NotPlaying)?, Happening::CameBack)
            }
            Err(Refusal::NotPlaying) => match self.vacancy_for(asker.person.id)? {
                Vacancy::Seat(seat) => (self.hand_over(seat, newcomer)?, Happening::TookOver),
                Vacancy::New => {
                    self.lobby.players.push(newcomer);
                    (
                        Seat::all(self.lobby.players.len()).next_back().ok_or(Refusal::NoSeat)?,
                        Happening::Joined,
                    )
                }
            },
            Err(refusal) => return Err(refusal),
        };
        let was_empty = !self.seats_in_play().any(|other| other != seat && self.person_at(other).is_some());
        let dealt = self.dealt_mut().ok_or(Refusal::NotStarted)?;
        dealt.note(happening(seat));
        dealt.gone.retain(|other| *other != seat);
        dealt.away.retain(|other| *other != seat);
        dealt.votes.retain(|(against, _)| *against != seat);
        let progress = match happening(seat) {
            Happening::Joined(_) => dealt.round.add_seat(rng),
            _ => dealt.round.set_absent(seat, false, rng),
        };
        if was_empty && dealt.paused_by.is_none() {
            dealt.resume(asker.now);
        }
        // A decision that a stand-in was about to make is theirs now, with all its time.
        let is_awaited = dealt.round.awaited() == [seat];
        self.proceed(if is_awaited { Progress::Next } else { progress }, asker.now);
        Ok(())
    }

    fn hand_over(&mut self, seat: Seat, newcomer: Player) -> Result<Seat, Refusal> {
        let player =
            std::mem::replace(self.lobby.players.get_mut(seat.index()).ok_or(Refusal::NoSeat)?, newcomer);
        let dealt = self.dealt_mut().ok_or(Refusal::NotStarted)?;
        let (until, deal) = (dealt.log.total(), dealt.round.deal_number());
        let score = dealt.round.hand_over(seat);
        dealt.former.push(Former { seat, player, until, deal, score });
        Ok(seat)
    }

    pub(super) fn leave(&mut self, asker: Asker, rng: &mut GameRng) -> Result<(), Refusal> {
        let (seat, dealt) =
            self.lobby.seat_of(asker.person.id).zip(self.dealt_mut()).ok_or(Refusal::NotPlaying)?;
        require(!dealt.round.is_out(seat), Refusal::Out)?;
        require(!dealt.gone.contains(&seat), Refusal::NotPlaying)?;
        if !dealt.round.leavers_are_out() {
            self.absent(Happening::Left(seat), asker.now, rng);
            return Ok(());
        }
        dealt.gone.push(seat);
        dealt.away.retain(|other| *other != seat);
        dealt.missed.retain(|late| *late != seat);
        self.keeping_the_clock(asker.now, |round| round.depart(seat, rng));
        self.pause_if_nobody_is_here(asker.now);
        Ok(())
    }

    /// Keeps a seat whose person has sat out, left or been removed.
    pub(super) fn absent(&mut self, how: Happening, now: Timestamp, rng: &mut GameRng) {
        let Some(dealt) = self.dealt_mut() else { return };
        let (seat, has_gone) = match how {
            Happening::SatOut(seat) => (seat, false),
            Happening::Left(seat) | Happening::Removed(seat) => (seat, true),
            _ => return,
        };
        dealt.note(how);
        dealt.away.retain(|other| *other != seat);
        dealt.missed.retain(|late| *late != seat);
        dealt.votes.retain(|(against, voter)| *against != seat && *voter != seat);
        if has_gone { &mut dealt.gone } else { &mut dealt.away }.push(seat);
        self.keeping_the_clock(now, |round| round.set_absent(seat, true, rng));
        self.pause_if_nobody_is_here(now);
    }

    /// The opener's or a moderator's word is enough. Anybody else's is a vote, and most of the others' votes are needed. A lone
    /// opponent's vote counts only against somebody who has stopped playing.
    pub(super) fn remove(&mut self, asker: Asker, seat: Seat, rng: &mut GameRng) -> Result<(), Refusal> {
        require(self.removable().any(|other| other == seat), Refusal::NobodyThere)?;
        require(self.lobby.user_at(seat) != Some(asker.person.id), Refusal::OwnSeat)?;
        if !asker.moderator && !self.is_in_charge(asker.person.id) {
            let is_voter = |other: &Seat| *other != seat && self.person_at(*other).is_some();
            let voter = self.lobby.seat_of(asker.person.id).filter(is_voter).ok_or(Refusal::NotPlaying)?;
            let needed = Seat::all(self.lobby.players.len()).filter(is_voter).count() / 2 + 1;
            let dealt = self.dealt_mut().ok_or(Refusal::NotStarted)?;
            let is_late = dealt.round.awaited().contains(&seat) && asker.now >= dealt.began.after(IDLE);
            let is_idle = is_late || dealt.away.contains(&seat) || dealt.missed.contains(&seat);
            require(needed > 1 || is_idle, Refusal::StillHere)?;
            require(!dealt.votes.contains(&(seat, voter)), Refusal::Voted)?;
            dealt.votes.push((seat, voter));
            let cast = dealt.votes.iter().filter(|(against, _)| *against == seat).count();
            if cast < needed {
                dealt.note(Happening::Voted { voter, against: seat, missing: needed - cast });
                return Ok(());
            }
        }
        self.absent(Happening::Removed(seat), asker.now, rng);
        Ok(())
    }

    pub(super) fn removable(&self) -> impl Iterator<Item = Seat> {
        self.seats_in_play().filter(|seat| self.lobby.user_at(*seat).is_some() && !self.has_gone(*seat))
    }

    /// Whoever is still awaited after the change keeps their deadline.
    fn keeping_the_clock(&mut self, now: Timestamp, change: impl FnOnce(&mut R) -> Progress) {
        let wait = self.wait();
        let Some(dealt) = self.dealt_mut() else { return };
        let (awaited, deal, clock) = (dealt.round.awaited(), dealt.round.deal_number(), dealt.clock);
        let progress = change(&mut dealt.round);
        self.proceed(progress, now);
        if progress == Progress::Next
            && self.wait() == wait
            && let Some(dealt) = self.dealt_mut()
            && (dealt.round.awaited(), dealt.round.deal_number()) == (awaited, deal)
        {
            dealt.clock = clock;
        }
    }

    /// Where every person is out of the match for good, the computers finish it instead.
    fn pause_if_nobody_is_here(&mut self, now: Timestamp) {
        let (is_empty, is_kept) =
            (!self.has_people_in_play(), self.seats_in_play().any(|seat| self.is_absent(seat)));
        let is_over = self.is_over();
        let Some(dealt) = self.dealt_mut().filter(|_| is_empty && !is_over) else { return };
        dealt.paused_by = None;
        if is_kept { dealt.clock.pause(now) } else { dealt.resume(now) }
    }
}
