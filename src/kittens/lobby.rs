//! Who plays, with which cards and how much time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::refusal::require;
use super::{Face, Mix, Refusal, Seat, Unfair};
use crate::ids::{Person, UserId};

pub const MIN_PLAYERS: usize = 2;
pub const MAX_PLAYERS: usize = 10;

const COMPUTER_NAMES: [&str; MAX_PLAYERS - 1] = [
    "Purrcessor",
    "Meowtherboard",
    "Megabite",
    "Catbyte",
    "Pawgram",
    "Furmware",
    "Clawgorithm",
    "Kitbit",
    "Tabbylator",
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    Human(Person),
    Computer { name: String },
}

impl Player {
    pub fn name(&self) -> &str {
        match self {
            Self::Human(Person { name, .. }) | Self::Computer { name } => name,
        }
    }

    pub fn user(&self) -> Option<UserId> {
        match self {
            Self::Human(person) => Some(person.id),
            Self::Computer { .. } => None,
        }
    }
}

/// Times, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub nope_window: u32,
    /// `None` for play-by-post.
    pub turn_limit: Option<u32>,
}

impl Settings {
    pub const NOPE_WINDOWS: [u32; 9] = [3, 5, 10, 15, 30, 60, 600, 3600, 43_200];
    pub const TURN_LIMITS: [Option<u32>; 9] =
        [Some(15), Some(30), Some(60), Some(90), Some(180), Some(300), Some(3600), Some(86_400), None];

    /// Whether turns are so long that players will not be watching.
    pub fn is_slow(self) -> bool {
        self.turn_limit.is_none_or(|limit| limit >= 3600)
    }

    /// Slow games gather their players slowly too.
    pub(super) fn lobby_life(self) -> Duration {
        Duration::from_hours(if self.is_slow() { 48 } else { 1 })
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { nope_window: 10, turn_limit: Some(90) }
    }
}

/// Something that any player in the lobby may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// One more or one fewer, named by the number that it makes, so that asking twice acts once.
    Computers(usize),
    NopeWindow(u32),
    TurnLimit(Option<u32>),
    Deck(Mix),
    Copies(Face, u16),
}

/// What was agreed before the deal. It stays with the game, for its board and its rematch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub host: UserId,
    pub players: Vec<Player>,
    pub settings: Settings,
    pub mix: Mix,
}

impl Lobby {
    pub fn seat_of(&self, user: UserId) -> Option<Seat> {
        self.seats().find(|(_, player)| player.user() == Some(user)).map(|(seat, _)| seat)
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.get(seat.index())
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Player)> {
        Seat::all(self.players.len()).zip(&self.players)
    }

    pub fn computers(&self) -> usize {
        self.players.iter().filter(|player| player.user().is_none()).count()
    }

    /// What is wrong with the cards for those who have joined. A list may be unfair while it is being edited.
    pub fn unfairness(&self) -> Option<Unfair> {
        self.mix.plan(self.players.len().max(MIN_PLAYERS)).err()
    }

    pub(super) fn is_human(&self, seat: Seat) -> bool {
        self.player(seat).and_then(Player::user).is_some()
    }

    /// A computer gives up its seat to a person.
    pub(super) fn join(&mut self, person: &Person) -> Result<(), Refusal> {
        require(self.seat_of(person.id).is_none(), Refusal::AlreadyJoined)?;
        if self.players.len() >= MAX_PLAYERS {
            self.remove_computer().ok_or(Refusal::Full)?;
        }
        self.players.push(Player::Human(person.clone()));
        Ok(())
    }

    pub(super) fn leave(&mut self, user: UserId) {
        self.players.retain(|player| player.user() != Some(user));
        if self.host == user {
            self.host = self.players.iter().find_map(Player::user).unwrap_or(user);
        }
    }

    pub(super) fn change(&mut self, change: Change) -> Result<(), Refusal> {
        match change {
            Change::Computers(wanted) => {
                require(wanted.abs_diff(self.computers()) == 1, Refusal::ComputersChanged)?;
                if wanted > self.computers() {
                    self.add_computer()?;
                } else {
                    self.remove_computer();
                }
            }
            Change::NopeWindow(seconds) => {
                require(Settings::NOPE_WINDOWS.contains(&seconds), Refusal::BadTime)?;
                self.settings.nope_window = seconds;
            }
            Change::TurnLimit(seconds) => {
                require(Settings::TURN_LIMITS.contains(&seconds), Refusal::BadTime)?;
                self.settings.turn_limit = seconds;
            }
            Change::Deck(mix) => self.mix = mix,
            Change::Copies(face, copies) => self.mix.set_copies(face, copies)?,
        }
        Ok(())
    }

    fn add_computer(&mut self) -> Result<(), Refusal> {
        require(self.players.len() < MAX_PLAYERS, Refusal::Full)?;
        let mut computers = COMPUTER_NAMES.iter().map(|name| Player::Computer { name: (*name).to_owned() });
        let computer = computers.find(|computer| !self.players.contains(computer));
        self.players.extend(computer);
        Ok(())
    }

    fn remove_computer(&mut self) -> Option<Player> {
        let last = self.players.iter().rposition(|player| player.user().is_none())?;
        Some(self.players.remove(last))
    }
}
