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

/// One for every seat but a person's, at the largest table.
const COMPUTER_NAMES: [&str; 11] = [
    "Purrcessor",
    "Meowtherboard",
    "Megabite",
    "Catbyte",
    "Pawgram",
    "Furmware",
    "Clawgorithm",
    "Kitbit",
    "Tabbylator",
    "Whiskernel",
    "Mousepad",
];

/// What was agreed before the deal. It stays with the game, for its board and its rematch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby<S> {
    pub host: UserId,
    pub players: Vec<Player>,
    /// The players have chosen their seats. Otherwise they are shuffled at the start.
    #[serde(default)]
    pub is_arranged: bool,
    pub turn_limit: Option<u32>,
    #[serde(rename = "setup")]
    pub options: S,
}

impl<S: LobbyOptions> Lobby<S> {
    pub fn new(host: &Person, options: S) -> Self {
        Self {
            host: host.id,
            players: vec![Player::Human(host.clone())],
            is_arranged: false,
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
    pub fn join(&mut self, person: &Person) -> Result<(), Refusal> {
        require(self.seat_of(person.id).is_none(), Refusal::AlreadyJoined)?;
        let (seats, player) = (self.most_seats(), Player::Human(person.clone()));
        if self.players.len() < seats {
            self.players.push(player);
        } else {
            *self.players.iter_mut().rfind(|it| it.user().is_none()).ok_or(Refusal::Full(seats))? = player;
        }
        Ok(())
    }

    pub fn most_seats(&self) -> usize {
        *self.options.about().seats.end()
    }

    /// Each seat's team, if there are teams.
    pub fn team_of(&self, seat: Seat) -> Option<usize> {
        let players = self.players.len().max(*self.options.about().seats.start());
        seat.index().checked_rem(self.options.teams(players)?)
    }

    /// Moves a player to where they are the partner of the one at `other`, or else play next after them.
    pub fn sit_by(&mut self, own: Seat, other: Seat) -> Result<(), Refusal> {
        if self.options.about().fills_its_seats() {
            self.fill(self.most_seats());
        }
        require(own != other && other.index() < self.players.len(), Refusal::Stale)?;
        match self.team_of(other) {
            Some(team) if self.team_of(own) == Some(team) => {}
            Some(team) => {
                let partner = other
                    .round(self.players.len())
                    .find(|it| *it != other && self.team_of(*it) == Some(team));
                let partner = partner.ok_or(Refusal::Alone(self.players.len() + 1))?;
                self.players.swap(own.index(), partner.index());
            }
            None => {
                let player = self.players.remove(own.index());
                self.players.insert(other.index() + usize::from(other < own), player);
            }
        }
        self.is_arranged = true;
        Ok(())
    }

    pub fn leave(&mut self, user: UserId) {
        self.players.retain(|player| player.user() != Some(user));
        if self.host == user {
            self.host = self.players.iter().find_map(Player::user).unwrap_or(user);
        }
    }

    pub fn set_computers(&mut self, wanted: usize) -> Result<(), Refusal> {
        let seats = self.most_seats();
        require(self.options.about().has_computers, Refusal::Unknown)?;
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
