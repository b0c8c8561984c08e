//! The two sides of a card. A face does not say which copy it is.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::Art;
use super::traits::Traits;
use crate::deck::{Card, Color, Deck, Image, ImageId, PlayingFace};
use crate::text;

/// A name such as `10♥` needs no corner in front of it.
const LONGEST_CORNER: usize = 3;
const LONGEST_NAME_IN_A_LIST: usize = 120;

#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    printed: Definition,
    /// The entry of the look-up deck that it was drawn through.
    entry: Option<Definition>,
    pub color: Color,
    pub art: Art,
    pub reversed: bool,
    corner: Option<PlayingFace>,
    is_ordinary: bool,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Back {
    pub color: Color,
    pub image: Option<ImageId>,
}

/// A deck's card is shared and not copied, since its text may be long.
#[derive(Clone)]
enum Definition {
    InDeck(Arc<Deck>, u16),
    Own(Arc<Card>),
}

impl Definition {
    fn card(&self) -> &Card {
        // Tables are checked when they are opened, so this is only for a damaged line of history.
        static UNKNOWN: LazyLock<Card> =
            LazyLock::new(|| Card { name: "Unknown card".into(), ..Card::default() });
        match self {
            Self::InDeck(deck, index) => deck.card(*index).unwrap_or(&UNKNOWN),
            Self::Own(card) => card,
        }
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.card().fmt(out)
    }
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        self.card() == other.card()
    }
}

/// All that the face says. Sessions store their hand's order by it, so it never changes.
impl std::hash::Hash for Face {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let (card, printed) = (self.card(), self.printed());
        (&card.name, &card.subtitle, self.text(), &card.fields, &card.source, &card.kind).hash(state);
        (&printed.name, &printed.rank, &printed.suit, self.color, self.reversed).hash(state);
        self.image().map(|image| (image.as_written(), image.file())).hash(state);
    }
}

impl Back {
    pub fn of(deck: &Deck) -> Self {
        Self { color: deck.color(), image: deck.back() }
    }

    pub fn plain(color: Color) -> Self {
        Self { color, image: None }
    }
}

impl Face {
    pub fn of(deck: &Arc<Deck>, index: u16) -> Self {
        let printed = Definition::InDeck(Arc::clone(deck), index);
        Self::printed_as(Traits::in_deck(deck, index, printed.card()), printed, deck.color())
    }

    /// A card that a game defines for itself.
    pub fn own(card: Card, color: Color) -> Self {
        Self::printed_as(Traits::of(&card, None), Definition::Own(Arc::new(card)), color)
    }

    fn printed_as(traits: Traits, printed: Definition, color: Color) -> Self {
        let Traits { art, corner, is_ordinary, .. } = traits;
        Self {
            printed,
            entry: None,
            color: traits.color.unwrap_or(color),
            art,
            reversed: false,
            corner,
            is_ordinary,
        }
    }

    /// The same card, read as an entry of a look-up deck.
    #[must_use]
    pub fn looked_up(self, deck: &Arc<Deck>, index: u16) -> Self {
        let entry = Definition::InDeck(Arc::clone(deck), index);
        // A number card's colour is a part of what it is.
        let is_colored = matches!(self.art, Art::Bold { colored: true, .. });
        let color = if is_colored { self.color } else { deck.color_of(entry.card()) };
        Self { entry: Some(entry), color, ..self }
    }

    pub fn is_looked_up(&self) -> bool {
        self.entry.is_some()
    }

    #[must_use]
    pub fn with_art(self, art: Art) -> Self {
        Self { art, ..self }
    }

    #[must_use]
    pub fn upside_down(self, reversed: bool) -> Self {
        Self { reversed, ..self }
    }

    /// What the card says: a look-up deck's entry, if it was drawn through one.
    pub fn card(&self) -> &Card {
        self.entry.as_ref().unwrap_or(&self.printed).card()
    }

    /// The card that lies on the table, whatever it was looked up in.
    pub fn printed(&self) -> &Card {
        self.printed.card()
    }

    pub fn image(&self) -> Option<&Image> {
        self.card().image.as_ref().or(self.printed().image.as_ref())
    }

    /// Its whole name: `7♥ · Market Day (reversed)`.
    pub fn name(&self) -> String {
        let name = text::plain(&self.card().name);
        let printed = match self.corner {
            Some(face)
                if name.chars().count() > LONGEST_CORNER || PlayingFace::parse(&name) != Some(face) =>
            {
                Some(face.to_string())
            }
            None if self.entry.is_some() => Some(text::plain(&self.printed().name)),
            _ => None,
        };
        let reversed = if self.reversed { " (reversed)" } else { "" };
        printed.map_or_else(|| format!("{name}{reversed}"), |printed| format!("{printed} · {name}{reversed}"))
    }

    /// As short as can be: an ordinary playing card is just `7♥`.
    pub fn short(&self) -> String {
        match self.ordinary() {
            Some(face) if !self.reversed => face.to_string(),
            _ => text::shorten(&self.name(), LONGEST_NAME_IN_A_LIST),
        }
    }

    /// The playing card that it is, if its name says no more than its corner does.
    pub fn ordinary(&self) -> Option<PlayingFace> {
        self.corner.filter(|_| self.entry.is_none() && self.is_ordinary)
    }

    /// Its text, the way up that it lies.
    pub fn text(&self) -> &str {
        let card = self.card();
        if self.reversed && !card.reversed.is_empty() { &card.reversed } else { &card.text }
    }

    /// Whether its name is all that there is to it.
    pub fn is_bare(&self) -> bool {
        let card = self.card();
        let says_nothing = [&card.text, &card.reversed, &card.subtitle].iter().all(|text| text.is_empty());
        says_nothing
            && card.fields.is_empty()
            && card.image.is_none()
            && text::length(&card.name) <= LONGEST_NAME_IN_A_LIST
    }

    /// The cards' names in bold, within `limit` characters. A playing card by itself is spelt out.
    pub fn list(faces: &[Self], limit: usize) -> String {
        let name = |face: &Self| match faces {
            [_] if face.ordinary().is_some() && !face.reversed => text::plain(&face.card().name),
            _ => face.short(),
        };
        let runs = faces.chunk_by(PartialEq::eq).filter_map(|run| {
            let copies = if run.len() > 1 { format!(" ×{}", run.len()) } else { String::new() };
            Some(text::bold(&text::shorten(&name(run.first()?), limit / 3)) + &copies)
        });
        text::join_within(runs.collect::<Vec<_>>().into_iter(), ", ", limit)
    }
}
