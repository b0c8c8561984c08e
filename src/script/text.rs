//! What a file says. Seats and cards go into its sentences as values, and are worded for each viewer when they are read.

use serde::{Deserialize, Serialize};

use super::ids::{CardId, EVERYONE, Eyes, ZoneId, eye};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text(pub Vec<Part>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// The file's own. They are text, and never markup.
    Words(String),
    Seats(Vec<u8>),
    /// Each with who could see it when it was named.
    Cards(Vec<(CardId, Eyes)>),
    /// So many cards that the viewer could not see.
    Hidden(usize),
}

/// A line of the log, with what is shown beside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub text: Text,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub happened: Vec<Happened>,
}

/// Cards come with who saw them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happened {
    Moved {
        from: ZoneId,
        to: ZoneId,
        cards: Vec<(CardId, Eyes)>,
    },
    Shuffled(ZoneId),
    Turned(ZoneId),
    HeldUp(Vec<(CardId, Eyes)>),
    /// A seat took a trick, whose cards come with who played them.
    Trick {
        taker: u8,
        cards: Vec<(CardId, Eyes, Option<u8>)>,
    },
    /// The round of this number went onto the score sheet.
    Scored(u32),
}

impl Text {
    pub fn words(words: impl Into<String>) -> Self {
        Self(vec![Part::Words(words.into())])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Without the cards that a viewer could not see, or any sign of who else could.
    #[must_use]
    pub fn seen_by(&self, viewer: Option<u8>) -> Self {
        let mut parts = Vec::new();
        for part in &self.0 {
            let Part::Cards(cards) = part else {
                parts.push(part.clone());
                continue;
            };
            let seen: Vec<_> = Self::visible(cards, viewer).map(|card| (card, EVERYONE)).collect();
            match (seen.len(), cards.len() - seen.len()) {
                (_, 0) => parts.push(Part::Cards(seen)),
                (0, hidden) => parts.push(Part::Hidden(hidden)),
                (_, hidden) => {
                    parts.extend([Part::Cards(seen), Part::Words(" and ".into()), Part::Hidden(hidden)])
                }
            }
        }
        Self(parts)
    }

    pub fn visible(cards: &[(CardId, Eyes)], viewer: Option<u8>) -> impl Iterator<Item = CardId> {
        cards.iter().filter(move |(_, eyes)| eyes & eye(viewer) != 0).map(|(card, _)| *card)
    }
}
