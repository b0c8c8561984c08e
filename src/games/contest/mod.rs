//! A game from lobby to rematch, whatever its rules: its people, its clocks and its computer players.

mod acts;
mod lobby_scene;
mod log;
mod result;
mod scene;
mod seating;
mod time;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use log::Run;
use seating::Former;

use super::about::About;
use super::action::{Action, Asker, Step};
use super::clock::Clock;
use super::lobby::Lobby;
use super::refusal::Refusal;
use super::rules::{GameRng, LobbyOptions, Rules};
use super::seat::{Player, Seat};
use crate::ids::{Person, Timestamp, UserId};
use crate::matches::Finished;
use crate::scene::{Command, Line, LineId, Offer, Press, Scene, Stage as Shown};

/// The whole state, hidden cards included. It is stored as it is, and shown only as scenes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Contest<R: Rules> {
    pub(super) step: Step,
    pub(super) lobby: Lobby<R::Options>,
    pub(super) stage: Stage<R>,
    /// When it closes by itself if nobody does anything, or when it was closed with no result.
    pub(super) abandoned_at: Timestamp,
    /// The bot cannot post in the channel by itself, so a player's clock starts only when they are shown the decision.
    /// The service stores this with the channel's other rights.
    #[serde(skip)]
    pub(super) is_unannounced: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) enum Stage<R: Rules> {
    Lobby,
    Dealt(Box<Dealt<R>>),
    Ended(Ending),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Dealt<R: Rules> {
    pub round: R,
    pub clock: Clock,
    /// The first step after the deal.
    pub first: Step,
    /// When the present decision arose.
    pub began: Timestamp,
    /// How long the moments before it are shown, which its clock allows for.
    #[serde(default)]
    pub held: Duration,
    /// The same for the moments since, which the next decision will allow for.
    #[serde(skip)]
    pub owed: Duration,
    /// The people who have left or been removed, and those who are sitting out.
    pub gone: Vec<Seat>,
    #[serde(default)]
    pub away: Vec<Seat>,
    #[serde(default)]
    pub former: Vec<Former>,
    /// Each seat that somebody has asked to free, and who.
    #[serde(default)]
    pub votes: Vec<(Seat, Seat)>,
    /// Nobody, if the clock stopped because nobody was there.
    #[serde(default)]
    pub paused_by: Option<Seat>,
    /// A seat for each time-out since its player last moved.
    pub missed: Vec<Seat>,
    /// The number of the latest turn, and whose it is, so that they are told once.
    pub turn: u64,
    pub called: Vec<Seat>,
    #[serde(default)]
    pub log: Run<R::Event>,
    /// How many of the round's events the log has taken.
    #[serde(default)]
    pub events_taken: usize,
    /// The first entry of the log that the last commit brought.
    #[serde(default)]
    pub first_fresh: u64,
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
    fn about(&self) -> &About;

    /// Completes what an earlier format did not store. It changes nothing in a game of the present one.
    fn upgrade(&mut self);

    /// The people in the lobby, or at the seats.
    fn people(&self) -> Vec<Person>;

    /// Seats the people of a lobby that this one replaces, as far as there is room.
    fn carry_over(&mut self, people: &[Person]);

    fn seat_of(&self, user: UserId) -> Option<Seat>;

    /// Whether play waits for a user.
    fn awaits(&self, user: UserId) -> bool;

    /// The question to put to a user who wants to leave a match, and the offer that answers it with yes.
    fn confirm_leaving(&self, user: UserId) -> Option<Offer>;

    /// The same for ending it.
    fn confirm_end(&self) -> Offer;

    /// A choice that a user has made for their later matches too, as the command that makes it again.
    fn preference(&self, user: UserId) -> Option<Command>;

    fn restore_preference(&mut self, user: UserId, command: &Command, rng: &mut GameRng);

    fn step(&self) -> Step;

    fn stage(&self) -> Shown;

    fn is_over(&self) -> bool {
        self.stage() == Shown::Over
    }

    /// Why a user has no hand to look at, if they have none.
    fn check_hand(&self, user: UserId) -> Result<(), Refusal>;

    /// Whether a user holds cards in a game that is under way.
    fn is_playing(&self, user: UserId) -> bool;

    /// Whether a user may end the game: its host, or any player while the host is absent.
    fn is_in_charge(&self, user: UserId) -> bool;

    /// What to remember of it, once there is an outcome.
    fn finished(&self) -> Option<Finished>;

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
    fn lines_of(&self, packed: &[u8], viewer: Option<UserId>) -> Option<Vec<Line>>;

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
}

impl<R: Rules> AnyGame for Contest<R> {
    fn about(&self) -> &About {
        self.lobby.options.about()
    }

    fn upgrade(&mut self) {
        // Until format 3 the rules' own latest events were all the log there was.
        if let Some(dealt) = self.dealt_mut().filter(|dealt| dealt.events_taken == 0) {
            dealt.take_events();
            (dealt.owed, dealt.first_fresh) = (Duration::ZERO, dealt.log.total());
        }
    }

    fn people(&self) -> Vec<Person> {
        let person =
            |player: &Player| if let Player::Human(person) = player { Some(person.clone()) } else { None };
        self.lobby.players.iter().filter_map(person).collect()
    }

    fn carry_over(&mut self, people: &[Person]) {
        people.iter().for_each(|person| _ = self.lobby.join(person));
    }

    fn seat_of(&self, user: UserId) -> Option<Seat> {
        self.lobby.seat_of(user)
    }

    fn awaits(&self, user: UserId) -> bool {
        let dealt = self.dealt().filter(|dealt| !dealt.clock.is_paused() && !self.is_over());
        dealt.is_some_and(|dealt| {
            dealt.round.awaited().into_iter().any(|seat| self.person_at(seat) == Some(user))
        })
    }

    fn confirm_leaving(&self, user: UserId) -> Option<Offer> {
        self.leaving(self.dealt().filter(|_| !self.is_over())?, self.lobby.seat_of(user)?)
    }

    fn confirm_end(&self) -> Offer {
        let (label, meaning) = match self.dealt().is_some_and(|dealt| dealt.round.is_endless()) {
            true => (
                "Yes, close the table",
                "The hand in play is finished, and then everyone sees who is up and who is down.",
            ),
            false => ("Yes, end it with no result", "It ends for everyone, and that cannot be undone."),
        };
        self.offer(label, Action::End).role(crate::scene::Role::Risky).detail(meaning)
    }

    fn preference(&self, user: UserId) -> Option<Command> {
        self.dealt()?.round.preference(self.lobby.seat_of(user)?).map(|chosen| Command::of(&chosen))
    }

    fn restore_preference(&mut self, user: UserId, command: &Command, rng: &mut GameRng) {
        if let Some(((seat, chosen), dealt)) =
            self.lobby.seat_of(user).zip(command.read()).zip(self.dealt_mut())
        {
            // The rules may have changed since, and then the player simply chooses again.
            _ = dealt.round.play(seat, chosen, rng);
        }
    }

    fn step(&self) -> Step {
        self.step
    }

    fn stage(&self) -> Shown {
        match self.stage {
            Stage::Lobby => Shown::Lobby,
            Stage::Dealt(ref dealt) if dealt.round.outcome().is_none() => Shown::Playing,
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
        let is_present = |user| self.lobby.seat_of(user).is_some_and(|seat| !self.is_absent(seat));
        // A match that everybody has walked away from must not keep its channel from playing.
        let is_deserted = self.dealt().is_some_and(|dealt| {
            self.lobby.seats().all(|(seat, player)| player.user().is_none() || dealt.gone.contains(&seat))
        });
        let is_anybody_present = self.lobby.players.iter().filter_map(Player::user).any(is_present);
        match self.lobby.seat_of(user).filter(|seat| !self.has_gone(*seat)) {
            Some(_) => {
                user == self.lobby.host
                    || !is_present(self.lobby.host) && (is_present(user) || !is_anybody_present)
            }
            None => is_deserted,
        }
    }

    fn finished(&self) -> Option<Finished> {
        self.record()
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
        self.dealt().map(|dealt| LineId { series: dealt.first.0, number: dealt.log.total() })
    }

    fn events_since(&self, line: Option<LineId>) -> Vec<u8> {
        let events = self.dealt().map(|dealt| dealt.log.since(line)).filter(|it| !it.entries.is_empty());
        events.and_then(|events| rmp_serde::to_vec_named(&events).ok()).unwrap_or_default()
    }

    fn lines_of(&self, packed: &[u8], viewer: Option<UserId>) -> Option<Vec<Line>> {
        self.lines(&rmp_serde::from_slice(packed).ok()?, viewer.and_then(|user| self.lobby.seat_of(user)))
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
        dealt.begin_commit(dealt.log.total());
        true
    }
}
