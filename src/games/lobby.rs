//! Who plays, by which settings and with how much time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::refusal::{Refusal, require};
use super::rules::LobbyOptions;
use super::seat::{Player, Seat};
use crate::ids::{Person, UserId};

/// In seconds. None is for play-by-post.
pub const TURN_LIMITS: [Option<u32>; 9] =
    [Some(15), Some(30), Some(60), Some(90), Some(180), Some(300), Some(3600), Some(86_400), None];
const USUAL_TURN_LIMIT: Option<u32> = Some(90);

const COMPUTER_NAMES: [&str; 9] = [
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

/// What was agreed before the deal. It stays with the game, for its board and its rematch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby<S> {
    pub host: UserId,
    pub players: Vec<Player>,
    pub turn_limit: Option<u32>,
    #[serde(rename = "setup")]
    pub options: S,
}

impl<S: LobbyOptions> Lobby<S> {
    pub fn new(host: &Person, options: S) -> Self {
        Self {
            host: host.id,
            players: vec![Player::Human(host.clone())],
            turn_limit: USUAL_TURN_LIMIT,
            options,
        }
    }

    pub fn seat_of(&self, user: UserId) -> Option<Seat> {
        self.seats().find(|(_, player)| player.user() == Some(user)).map(|(seat, _)| seat)
    }

    pub fn user_at(&self, seat: Seat) -> Option<UserId> {
        self.players.get(seat.index())?.user()
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Player)> {
        Seat::all(self.players.len()).zip(&self.players)
    }

    pub fn computers(&self) -> usize {
        self.players.iter().filter(|player| player.user().is_none()).count()
    }

    /// Whether turns are so long that players will not be watching.
    pub fn is_slow(&self) -> bool {
        self.turn_limit.is_none_or(|limit| limit >= 3600)
    }

    /// Slow games gather their players slowly too.
    pub fn life(&self) -> Duration {
        Duration::from_hours(if self.is_slow() { 48 } else { 1 })
    }

    /// A computer gives up its seat to a person.
    pub fn join(&mut self, person: &Person, seats: usize) -> Result<(), Refusal> {
        require(self.seat_of(person.id).is_none(), Refusal::AlreadyJoined)?;
        if self.players.len() >= seats {
            self.remove_computer().ok_or(Refusal::Full(seats))?;
        }
        self.players.push(Player::Human(person.clone()));
        Ok(())
    }

    pub fn leave(&mut self, user: UserId) {
        self.players.retain(|player| player.user() != Some(user));
        if self.host == user {
            self.host = self.players.iter().find_map(Player::user).unwrap_or(user);
        }
    }

    pub fn set_computers(&mut self, wanted: usize, seats: usize) -> Result<(), Refusal> {
        require(wanted.abs_diff(self.computers()) == 1, Refusal::ComputersChanged)?;
        if wanted > self.computers() {
            require(self.players.len() < seats, Refusal::Full(seats))?;
            self.fill(self.players.len() + 1);
        } else {
            self.remove_computer();
        }
        Ok(())
    }

    pub fn set_turn_limit(&mut self, seconds: Option<u32>) -> Result<(), Refusal> {
        require(TURN_LIMITS.contains(&seconds), Refusal::BadSetting)?;
        self.turn_limit = seconds;
        Ok(())
    }

    pub fn set(&mut self, index: usize, value: u32) -> Result<(), Refusal> {
        let settings = self.options.settings();
        let mut choices = settings.get(index).into_iter().flat_map(|setting| &setting.choices);
        require(choices.any(|(choice, _)| *choice == value), Refusal::BadSetting)?;
        self.options.set(index, value);
        Ok(())
    }

    /// Seats computers until there are this many players.
    pub fn fill(&mut self, players: usize) {
        for computer in COMPUTER_NAMES.map(|name| Player::Computer { name: name.to_owned() }) {
            if self.players.len() < players && !self.players.contains(&computer) {
                self.players.push(computer);
            }
        }
    }

    fn remove_computer(&mut self) -> Option<Player> {
        let last = self.players.iter().rposition(|player| player.user().is_none())?;
        Some(self.players.remove(last))
    }
}
