//! Games with every rule enforced. Pure: time and chance are arguments.
//!
//! A `Contest` holds the people and the clocks, from lobby to rematch, and is the same for every game. Inside it
//! a game's `Rules` hold the cards and know only seats. Neither shows its state: callers get a scene for one viewer.
//! To add a game, give it a folder and a line in `games!` below.

mod about;
mod action;
mod clock;
mod contest;
mod context;
mod first_format;
mod hearts;
mod holdem;
pub mod kittens;
mod last_card;
mod lobby;
mod log;
mod outcome;
mod playing_card;
mod refusal;
mod rules;
mod seat;
pub mod simulate;
#[cfg(test)]
pub(crate) mod tests;

use std::ops::{Deref, DerefMut};

pub use about::About;
pub use action::{Action, Asker, Choice, Step};
use contest::AnyGame;
use contest::Contest;
pub use first_format::FirstFormat;
pub use refusal::Refusal;
pub use rules::GameRng;
use rules::LobbyOptions;
use serde::{Deserialize, Serialize};

use crate::deck::names::fold;
use crate::deck::{Deck, Library};
use crate::ids::{Person, Timestamp};

macro_rules! games {
    ($($variant:ident($rules:ty, $about:path)),* $(,)?) => {
        /// A channel's game, whichever it is.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Game {
            $($variant(Contest<$rules>)),*
        }

        pub fn all() -> Vec<&'static About> {
            vec![$(&*$about),*]
        }

        impl Game {
            /// Opens a lobby. `deck` is the one that was asked for, if any.
            pub fn open(
                about: &About,
                (library, deck): (&Library, Option<&Deck>),
                host: &Person,
                now: Timestamp,
            ) -> Result<Self, Refusal> {
                $(if about.key == $about.key {
                    return Ok(Self::$variant(Contest::open(host, LobbyOptions::new(library, deck)?, now)));
                })*
                Err(Refusal::Unknown)
            }
        }

        impl Deref for Game {
            type Target = dyn AnyGame;

            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$variant(contest) => contest),*
                }
            }
        }

        impl DerefMut for Game {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self {
                    $(Self::$variant(contest) => contest),*
                }
            }
        }

        /// Every game's part in the checks that all of them must pass.
        pub fn trials() -> Vec<simulate::Trial> {
            vec![$(simulate::Trial::of::<$rules>(&$about)),*]
        }

        #[cfg(test)]
        fn checks() -> Vec<Box<dyn tests::Checks>> {
            vec![$(tests::checks_of::<$rules>(LobbyOptions::new(&crate::import::built_in(), None).unwrap())),*]
        }
    };
}

// A command's choices go by their places here, so a new game comes last.
games! {
    Kittens(kittens::Round, kittens::ABOUT),
    Hearts(hearts::Hearts, hearts::ABOUT),
    LastCard(last_card::LastCard, last_card::ABOUT),
    Holdem(holdem::Holdem, holdem::ABOUT),
}

/// The game that `/game start` opens when none is named.
pub fn usual() -> &'static About {
    &kittens::ABOUT
}

type Recorder = fn(&mut GameRng) -> Option<serde_json::Value>;

/// The games that can write a hand down for another program to check, by their keys.
pub const RECORDERS: [(&str, Recorder); 2] = [("hearts", hearts::record), ("holdem", holdem::record)];

/// The library's decks that a game's lobby starts from, which must be open.
pub fn usual_decks(about: &About) -> impl Iterator<Item = crate::deck::DeckId> {
    (about.key == usual().key).then(|| crate::deck::DeckId::of(kittens::decks::DEFAULT_DECK)).into_iter()
}

/// A game by its name or key, however it is spaced or capitalised.
pub fn find(name: &str) -> Option<&'static About> {
    let name = fold(name);
    all().into_iter().find(|about| name == fold(&about.name) || name == fold(&about.key))
}

impl Game {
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
        faces.filter_map(|(_, face, _)| face.image.as_ref()?.file()).collect()
    }

    pub fn change_mix(&mut self, asker: Asker, seen: Step, change: &kittens::Change) -> Result<(), Refusal> {
        let Self::Kittens(contest) = self else { return Err(Refusal::Stale) };
        contest.set_up(asker, seen, |options| options.change(change))
    }
}

impl From<FirstFormat> for Game {
    fn from(game: FirstFormat) -> Self {
        Self::Kittens(game.into())
    }
}
