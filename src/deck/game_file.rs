//! A game file as a library keeps it: its Lua source, and what its `game { … }` block declares.
//!
//! The block is read once, when the file is. Lists, lobbies and scenes need only this, and never run the file. It travels in a
//! [`Draft`](super::Draft), beside the game's own cards, so a match refers to it by version as a table does to a deck.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameFile {
    /// The file's name without its folder, for messages.
    pub file: String,
    pub source: String,
    /// The display name of whoever uploaded it, if anybody did.
    pub uploader: String,
    /// The fewest and the most.
    pub players: (u8, u8),
    /// How many play when nobody says.
    pub best: u8,
    pub minutes: u32,
    pub rules: String,
    /// For a number of players, the number of teams that they make.
    pub teams: Vec<(u8, u8)>,
    /// How many times each deck of the library is used.
    pub packs: u8,
    pub zones: Vec<Zone>,
    pub options: Vec<HouseRule>,
    /// The fields of `state`, of seats and of teams that are on show. Counters are cleared for each round, and tallies are not.
    pub counters: Vec<String>,
    pub tallies: Vec<String>,
    /// The cards by which it is known in a list.
    pub cover: Vec<String>,
    pub lowest_wins: bool,
    /// Whether the dealer's button is shown.
    pub has_a_dealer: bool,
    pub has_computers: bool,
    /// Whether a computer may look ahead, or only follows the file's advice.
    pub is_searched: bool,
    /// Whether a seat can be added during a match.
    pub is_joinable: bool,
}

/// A place for cards, of which there is one for the table, for each seat or for each team.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Zone {
    pub name: String,
    pub label: String,
    pub each: Each,
    pub seen_by: SeenBy,
    pub shape: Shape,
    /// The library's deck whose cards start here, if any.
    pub deck: String,
    /// The lobby may choose another deck in its place.
    pub is_chosen: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Each {
    #[default]
    Table,
    Seat,
    Team,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeenBy {
    #[default]
    Everyone,
    Owner,
    /// The other players, and no onlooker.
    Others,
    Nobody,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    #[default]
    Fan,
    Pile,
    Grid,
    Trick,
    /// It is not drawn.
    None,
}

/// Something that the lobby chooses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HouseRule {
    pub name: String,
    pub label: String,
    /// Each with its label.
    pub choices: Vec<(Plain, String)>,
    /// The default, as a place among the choices.
    pub usual: u8,
}

/// The value of an option.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Plain {
    Switch(bool),
    Number(i64),
    Word(String),
}

impl GameFile {
    pub const HAND: &str = "hand";

    pub fn zones_with_decks(&self) -> impl Iterator<Item = &Zone> {
        self.zones.iter().filter(|zone| !zone.deck.is_empty())
    }

    pub fn teams_of(&self, players: usize) -> Option<u8> {
        self.teams.iter().find(|(size, _)| usize::from(*size) == players).map(|(_, teams)| *teams)
    }

    pub fn usual_options(&self) -> Vec<u8> {
        self.options.iter().map(|option| option.usual).collect()
    }

    /// The first line that holds a word, which is where a fault in the `game` block most likely is.
    pub fn line_of(source: &str, word: &str) -> Option<usize> {
        let is_code = |line: &str| !line.trim_start().starts_with("--");
        source.lines().position(|line| is_code(line) && line.contains(word)).map(|index| index + 1)
    }
}

/// Only storage may hold one, since nothing else has checked that the rest agrees with the source.
pub(super) fn from_storage<'de, D: serde::Deserializer<'de>>(
    from: D,
) -> Result<Option<Box<GameFile>>, D::Error> {
    if from.is_human_readable() {
        return Err(serde::de::Error::custom("a game belongs in a file of its own, whose name ends in .lua"));
    }
    Option::deserialize(from)
}
