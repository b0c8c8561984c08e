//! Where a match's cards lie, who sees them, and the scores. It is plain data, hidden cards included.

use serde::{Deserialize, Serialize};

use super::ids::{CardId, Eyes, ZoneId};
use super::kit::Kit;
use super::limits::ROUNDS_ON_THE_SHEET;
use super::text::Text;
use crate::serial::is_default;

/// A card as one viewer has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seen {
    Face(CardId),
    /// By its deck's place among the kit's sources.
    Back(u8),
}

/// A card in a zone. There are many, so their stored keys are short.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lying<C = CardId> {
    #[serde(rename = "c")]
    pub card: C,
    /// It is hidden even from those who see its zone.
    #[serde(rename = "d", default, skip_serializing_if = "is_default")]
    pub is_down: bool,
    /// Who sees it besides, until it is moved or shuffled.
    #[serde(rename = "s", default, skip_serializing_if = "is_default")]
    pub shown: Eyes,
    /// Who has seen it, and could have kept track of it since.
    #[serde(rename = "k", default, skip_serializing_if = "is_default")]
    pub known: Eyes,
    /// Its column and row, from 0.
    #[serde(rename = "at", default, skip_serializing_if = "is_default")]
    pub cell: Option<(u8, u8)>,
    /// Who played it to a trick.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<u8>,
    /// It has come to a hand since that hand's player last answered.
    #[serde(rename = "n", default, skip_serializing_if = "is_default")]
    pub is_new: bool,
    /// Everybody sees it, on either side of the card.
    #[serde(rename = "m", default, skip_serializing_if = "is_default")]
    pub mark: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table<C = CardId> {
    /// By [`ZoneId`], each with its top card last.
    pub zones: Vec<Vec<Lying<C>>>,
    /// From 1.
    pub round: u32,
    pub dealer: u8,
    /// One for each seat.
    pub scores: Vec<i64>,
    /// The scores when the round began, and what each of the latest rounds added to them.
    pub opening_scores: Vec<i64>,
    pub sheet: Vec<Vec<i64>>,
    /// The file has scored something, so scores are worth showing.
    pub is_scored: bool,
    /// A decision has been made in this round, so the deal is over.
    pub has_begun: bool,
    pub eliminated: Eyes,
    pub away: Eyes,
    pub words: Words,
    pub ending: Option<Ending>,
}

/// What the file has written on the table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Words {
    pub status: Text,
    /// Each with its heading.
    pub notes: Vec<(String, Text)>,
    /// Each with the seat that alone reads it.
    pub whispers: Vec<(u8, Text)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// Without any named, the best score wins.
    pub winners: Option<Vec<u8>>,
}

impl<C> Lying<C> {
    /// `zone` is who sees the zone that it lies in.
    pub fn eyes(&self, zone: Eyes) -> Eyes {
        self.shown | if self.is_down { 0 } else { zone }
    }

    pub fn with<D>(&self, card: D) -> Lying<D> {
        let Self { is_down, shown, known, cell, by, is_new, .. } = *self;
        Lying { card, is_down, shown, known, cell, by, is_new, mark: self.mark.clone() }
    }
}

impl<C> Table<C> {
    pub fn seats(&self) -> u8 {
        self.scores.len().try_into().unwrap_or(u8::MAX)
    }

    pub fn zone(&self, id: ZoneId) -> &[Lying<C>] {
        self.zones.get(usize::from(id)).map_or(&[], Vec::as_slice)
    }

    pub fn score(&self, seat: u8) -> i64 {
        self.scores.get(usize::from(seat)).copied().unwrap_or(0)
    }

    /// What each seat has gained in this round so far.
    pub fn gains(&self) -> Vec<i64> {
        let opening = self.opening_scores.iter().chain(std::iter::repeat(&0));
        self.scores.iter().zip(opening).map(|(now, then)| now - then).collect()
    }

    /// The same table with other cards in its zones, and no words.
    pub fn with<D>(&self, zones: Vec<Vec<Lying<D>>>) -> Table<D> {
        let Self { round, dealer, is_scored, has_begun, eliminated, away, .. } = *self;
        Table {
            zones,
            round,
            dealer,
            scores: self.scores.clone(),
            opening_scores: self.opening_scores.clone(),
            sheet: self.sheet.clone(),
            is_scored,
            has_begun,
            eliminated,
            away,
            words: Words::default(),
            ending: self.ending.clone(),
        }
    }
}

impl Table {
    /// Before the first round, with every zone empty.
    pub fn new(kit: &Kit, seats: u8, dealer: u8) -> Self {
        Self {
            zones: kit.zones().map(|_| Vec::new()).collect(),
            round: 0,
            dealer,
            scores: vec![0; seats.into()],
            opening_scores: Vec::new(),
            sheet: Vec::new(),
            is_scored: false,
            has_begun: false,
            eliminated: 0,
            away: 0,
            words: Words::default(),
            ending: None,
        }
    }

    pub(super) fn write_the_round_down(&mut self) {
        if self.is_scored {
            self.sheet.push(self.gains());
            self.sheet.drain(..self.sheet.len().saturating_sub(ROUNDS_ON_THE_SHEET));
        }
    }

    /// A card's zone, and its position there.
    pub fn find(&self, card: CardId) -> Option<(ZoneId, usize)> {
        let mut zones = (0..).zip(&self.zones);
        zones.find_map(|(id, zone)| Some((id, zone.iter().position(|it| it.card == card)?)))
    }

    /// The seats from the best down. Those who tie share a place.
    pub fn places(&self, lowest_wins: bool) -> Option<Vec<Vec<u8>>> {
        let winners = self.ending.as_ref()?.winners.as_ref();
        let rank = |seat: &u8| match winners {
            Some(winners) if winners.contains(seat) => (false, 0),
            _ => (true, if lowest_wins { self.score(*seat) } else { -self.score(*seat) }),
        };
        let mut seats: Vec<_> = (0..self.seats()).collect();
        seats.sort_by_key(rank);
        Some(seats.chunk_by(|one, other| rank(one) == rank(other)).map(<[_]>::to_vec).collect())
    }

    /// Whether the match is over, and anybody has won it.
    pub fn is_won(&self) -> bool {
        self.ending
            .as_ref()
            .is_some_and(|ending| ending.winners.as_ref().is_none_or(|winners| !winners.is_empty()))
    }
}
