//! Games with every rule enforced. Pure: time and chance are arguments.
//!
//! A `Contest` holds the people and the clocks, from lobby to rematch, and is the same for every game. Inside it
//! a game's `Rules` hold the cards and know only seats. Neither shows its state: callers get a scene for one viewer.
//! Kittens and Hold'em are written in Rust. Every other game is a file, and `scripted` is the `Rules` of them all.

mod about;
mod action;
mod clock;
mod contest;
mod context;
mod first_format;
mod holdem;
pub mod kittens;
mod listed;
mod lobby;
mod log;
mod outcome;
mod playing_card;
mod refusal;
mod rules;
mod scripted;
mod seat;
mod second_format;
pub mod simulate;
#[cfg(test)]
pub(crate) mod tests;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

pub use about::About;
pub use action::{Action, Asker, Choice, Step};
use contest::{AnyGame, Contest};
pub use first_format::FirstFormat;
pub use holdem::record as record_holdem;
pub use listed::{Listed, all, find};
pub use refusal::Refusal;
pub use rules::GameRng;
use serde::{Deserialize, Serialize};

use crate::deck::{Deck, Library, Version};
use crate::ids::{Person, Timestamp};

/// A channel's game, whichever it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Game {
    Kittens(Contest<kittens::Round>),
    Holdem(Contest<holdem::Holdem>),
    Scripted(Contest<scripted::Scripted>),
}

/// A game as any release stored it. It needs its decks to become one again.
#[derive(Deserialize)]
pub enum StoredGame {
    Kittens(Contest<kittens::Round>),
    Holdem(Contest<holdem::Holdem>),
    Scripted(Contest<scripted::Scripted>),
    Hearts(second_format::Hearts),
    LastCard(second_format::LastCard),
}

impl StoredGame {
    pub fn versions(&self) -> &[Version] {
        if let Self::Scripted(contest) = self { contest.lobby.options.versions() } else { &[] }
    }

    /// `decks` are those of its [`versions`](Self::versions), in that order.
    pub fn open(self, decks: Vec<Arc<Deck>>) -> Result<Game, Refusal> {
        let mut game = match self {
            Self::Kittens(contest) => Game::Kittens(contest),
            Self::Holdem(contest) => Game::Holdem(contest),
            Self::Hearts(old) => Game::Scripted(old.migrate()?),
            Self::LastCard(old) => Game::Scripted(old.migrate()?),
            Self::Scripted(mut contest) => {
                contest.lobby.options.link(decks);
                if let contest::Stage::Dealt(dealt) = &mut contest.stage {
                    dealt.round.link(&contest.lobby.options);
                }
                Game::Scripted(contest)
            }
        };
        game.upgrade();
        Ok(game)
    }
}

impl From<FirstFormat> for StoredGame {
    fn from(game: FirstFormat) -> Self {
        Self::Kittens(game.into())
    }
}

impl Deref for Game {
    type Target = dyn AnyGame;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Kittens(contest) => contest,
            Self::Holdem(contest) => contest,
            Self::Scripted(contest) => contest,
        }
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Kittens(contest) => contest,
            Self::Holdem(contest) => contest,
            Self::Scripted(contest) => contest,
        }
    }
}

impl Game {
    /// Opens a lobby. The game's [`decks`](Listed::decks) must be open. `deck` is the one that was asked for, if any.
    pub fn open(
        game: Listed,
        (library, deck): (&Library, Option<&Deck>),
        host: &Person,
        now: Timestamp,
    ) -> Result<Self, Refusal> {
        refusal::require(deck.is_none() || matches!(game, Listed::Kittens), Refusal::OwnCards)?;
        Ok(match game {
            Listed::Kittens => Self::Kittens(Contest::open(host, kittens::Options::new(library, deck)?, now)),
            Listed::Holdem => Self::Holdem(Contest::open(host, holdem::Stakes::USUAL, now)),
            Listed::File(file) => {
                Self::Scripted(Contest::open(host, scripted::Options::new(file, now.0 as u16)?, now))
            }
        })
    }

    /// The file, the library and the decks of a game file. They have to be stored for as long as the game is.
    pub fn decks(&self) -> &[Arc<Deck>] {
        let Self::Scripted(contest) = self else { return &[] };
        contest.lobby.options.kit().map_or(&[], |kit| kit.sources())
    }

    /// Whether a move runs a file, which may take a while.
    pub fn is_scripted(&self) -> bool {
        matches!(self, Self::Scripted(_))
    }

    /// How hard a game file's computers think in the next moves, in percent.
    pub fn set_effort(&mut self, percent: u8) {
        if let Self::Scripted(contest) = self {
            contest.dealt_mut().into_iter().for_each(|dealt| dealt.round.set_effort(percent));
        }
    }

    /// What the kitten game's catalogue shows.
    pub fn card_list(&self) -> Option<kittens::CardList<'_>> {
        let Self::Kittens(contest) = self else { return None };
        Some(kittens::CardList {
            step: contest.step,
            mix: &contest.lobby.options.mix,
            players: contest.lobby.players.len(),
        })
    }

    /// The picture files that its cards show.
    pub fn pictures(&self) -> Vec<crate::deck::ImageId> {
        let faces = self.card_list().into_iter().flat_map(|list| list.mix.entries());
        let of_decks = self.decks().iter().flat_map(|deck| deck.draft().images());
        faces
            .filter_map(|(_, face, _)| face.image.as_ref())
            .chain(of_decks)
            .filter_map(|image| image.file())
            .collect()
    }

    pub fn change_mix(&mut self, asker: Asker, seen: Step, change: &kittens::Change) -> Result<(), Refusal> {
        let Self::Kittens(contest) = self else { return Err(Refusal::Stale) };
        contest.set_up(asker, seen, |options| options.change(change))
    }

    /// `slot` is a place among the zones of a game file that name a deck.
    pub fn change_deck(
        &mut self,
        asker: Asker,
        seen: Step,
        slot: u8,
        deck: &Arc<Deck>,
    ) -> Result<(), Refusal> {
        let Self::Scripted(contest) = self else { return Err(Refusal::Stale) };
        contest.set_up(asker, seen, |options| options.change_deck(slot, Arc::clone(deck)))
    }
}
