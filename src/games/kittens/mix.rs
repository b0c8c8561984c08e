//! The list of cards that a game is played with, and whether it is fair.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::Kind;
use crate::deck::limits::MAX_GALLERY;
use crate::deck::names::fold;
use crate::deck::{Card, Deck, Image};

pub const HAND_SIZE: usize = 7;
const MAX_FACES: usize = 200;
const MAX_CARDS: usize = 500;
const MAX_TITLE: usize = 80;
const MAX_TEXT: usize = 500;
/// More players than this play with two copies of the list.
const ONE_COPY_SEATS: usize = 5;

/// A card of the mix. Copies are alike, so following one around the table is impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CardRef(pub u16);

/// Cards that match in a combo: one kind, or for cats one title. Named by the first such card of the mix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Family(pub CardRef);

/// What is printed on a card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Printed {
    pub id: String,
    pub kind: Kind,
    pub title: String,
    pub subtitle: String,
    pub text: String,
    pub image: Option<Image>,
}

static BLANK: Printed = Printed {
    id: String::new(),
    kind: Kind::Cat,
    title: String::new(),
    subtitle: String::new(),
    text: String::new(),
    image: None,
};

/// Why some cards cannot be game cards.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum BadList {
    #[error("The card “{0}” needs a kind that the game knows. Give it one of: {keys}.", keys = kind_keys())]
    UnknownKind(String),
    #[error("Two different cards have the id “{0}”. Give each its own.")]
    SharedId(String),
    #[error(
        "The card “{0}” is too long for the game. Keep its id, title and subtitle to {MAX_TITLE} characters \
         and its text to {MAX_TEXT}."
    )]
    TooLong(String),
    #[error("A game holds up to {MAX_CARDS} cards, {MAX_FACES} of them different. Take some out.")]
    TooMany,
}

fn kind_keys() -> String {
    Kind::ALL.iter().map(|kind| kind.rule().key).collect::<Vec<_>>().join(", ")
}

/// Why a list does not suit a number of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Unfair {
    #[error("Too few kittens to leave just one player standing: the list has {have} and needs {need}.")]
    Kittens { have: usize, need: usize },
    #[error("Too few defuses for everyone to start with one: the list has {have} and needs {need}.")]
    Defuses { have: usize, need: usize },
    #[error("Too few cards to deal {HAND_SIZE} each and leave a pile to draw from: add {missing} more.")]
    Cards { missing: usize },
}

impl TryFrom<&Card> for Printed {
    type Error = BadList;

    fn try_from(card: &Card) -> Result<Self, BadList> {
        let title = || card.name.chars().take(MAX_TITLE).collect();
        let lines = [&card.id, &card.name, &card.subtitle];
        if lines.iter().any(|line| line.chars().count() > MAX_TITLE) || card.text.chars().count() > MAX_TEXT {
            return Err(BadList::TooLong(title()));
        }
        Ok(Self {
            id: if card.id.is_empty() { &card.name } else { &card.id }.clone(),
            kind: Kind::named(&card.kind).ok_or_else(|| BadList::UnknownKind(title()))?,
            title: card.name.clone(),
            subtitle: card.subtitle.clone(),
            text: card.text.clone(),
            image: card.image.clone(),
        })
    }
}

/// Cards and their counts, sorted by kind. It is a copy, so editing a deck never touches a running game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mix {
    name: String,
    edited: bool,
    entries: Arc<Vec<(Printed, u16)>>,
}

/// How a list is used for a number of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub copies: usize,
    pub spare_defuses: usize,
}

impl Mix {
    pub fn of_deck(deck: &Deck) -> Result<Self, BadList> {
        Self::new(deck.name(), deck.cards())
    }

    pub fn new(name: &str, cards: &[Card]) -> Result<Self, BadList> {
        let mut mix = Self { name: name.to_owned(), edited: false, entries: Arc::default() };
        for card in cards {
            let face = Printed::try_from(card)?;
            if mix.entries.iter().any(|(other, _)| other.id == face.id && *other != face) {
                return Err(BadList::SharedId(face.id));
            }
            let copies = u16::try_from(card.copies).unwrap_or(u16::MAX).saturating_add(mix.copies(&face.id));
            mix.set_copies(face, copies)?;
        }
        Ok(Self { edited: false, ..mix })
    }

    /// The deck that the list started from.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_edited(&self) -> bool {
        self.edited
    }

    pub fn entries(&self) -> impl Iterator<Item = (CardRef, &Printed, u16)> {
        (0..=u16::MAX).zip(self.entries.iter()).map(|(index, (face, copies))| (CardRef(index), face, *copies))
    }

    /// The `https` addresses of its pictures, if they are few enough for a page to load them all.
    pub fn outside_pictures(&self) -> Vec<String> {
        let all: Vec<_> = self
            .entries
            .iter()
            .filter_map(|(face, _)| face.image.as_ref()?.https())
            .map(str::to_owned)
            .collect();
        if all.len() <= MAX_GALLERY { all } else { Vec::new() }
    }

    pub fn face(&self, card: CardRef) -> &Printed {
        self.entries.get(usize::from(card.0)).map_or(&BLANK, |(face, _)| face)
    }

    pub fn copies(&self, id: &str) -> u16 {
        self.entries.iter().find(|(face, _)| face.id == id).map_or(0, |(_, copies)| *copies)
    }

    pub fn size(&self) -> usize {
        self.entries.iter().map(|(_, copies)| usize::from(*copies)).sum()
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.entries().filter(|(_, face, _)| face.kind == kind).map(|(.., copies)| usize::from(copies)).sum()
    }

    pub(super) fn set_copies(&mut self, face: Printed, copies: u16) -> Result<(), BadList> {
        let before = self.copies(&face.id);
        let too_varied = before == 0 && copies > 0 && self.entries.len() >= MAX_FACES;
        if too_varied || self.size() - usize::from(before) + usize::from(copies) > MAX_CARDS {
            return Err(BadList::TooMany);
        }
        self.edited |= before != copies;
        let entries = Arc::make_mut(&mut self.entries);
        match entries.iter_mut().find(|(other, _)| other.id == face.id) {
            Some(entry) => *entry = (face, copies),
            None => entries.push((face, copies)),
        }
        entries.retain(|(_, copies)| *copies > 0);
        entries.sort_by_key(|(face, _)| face.kind);
        Ok(())
    }

    pub fn plan(&self, players: usize) -> Result<Plan, Unfair> {
        let copies = if players > ONE_COPY_SEATS { 2 } else { 1 };
        let (kittens, defuses) = (self.count(Kind::Kitten), self.count(Kind::Defuse));
        // A big table repeats the list's kittens as often as it must.
        let need = players.min(ONE_COPY_SEATS).saturating_sub(1);
        if kittens < need {
            return Err(Unfair::Kittens { have: kittens, need });
        }
        let Some(spares) = (defuses * copies).checked_sub(players) else {
            return Err(Unfair::Defuses { have: defuses, need: players.div_ceil(copies) });
        };
        let spare_defuses = spares.min(2 * copies);
        // Beyond the hands there is one safe card each, or the first to play would be doomed.
        let safe = (self.size() - kittens - defuses) * copies + spare_defuses;
        match (players * (HAND_SIZE + 1)).saturating_sub(safe) {
            0 => Ok(Plan { copies, spare_defuses }),
            missing => Err(Unfair::Cards { missing: missing.div_ceil(copies) }),
        }
    }

    pub(super) fn kinds(&self) -> Kinds {
        let keys: Vec<_> = self
            .entries()
            .map(|(card, face, _)| (card, face.kind, (face.kind == Kind::Cat).then(|| fold(&face.title))))
            .collect();
        let sorted = keys.iter().map(|(card, kind, title)| {
            let first = keys.iter().find(|(_, other, other_title)| (other, other_title) == (kind, title));
            (*kind, Family(first.map_or(*card, |(first, ..)| *first)))
        });
        Kinds(sorted.collect())
    }
}

/// All that the rules need to know of a mix: each card's kind and family.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kinds(Arc<[(Kind, Family)]>);

impl Kinds {
    pub fn of(&self, card: CardRef) -> Kind {
        self.0.get(usize::from(card.0)).map_or(BLANK.kind, |(kind, _)| *kind)
    }

    pub fn family(&self, card: CardRef) -> Family {
        self.0.get(usize::from(card.0)).map_or(Family(card), |(_, family)| *family)
    }

    /// The families that can be in a hand, each once.
    pub fn families(&self) -> impl Iterator<Item = Family> {
        let firsts =
            self.0.iter().enumerate().filter(|(index, (_, family))| *index == usize::from(family.0.0));
        firsts.filter(|(_, (kind, _))| *kind != Kind::Kitten).map(|(_, (_, family))| *family)
    }
}
