//! One card, as a deck file describes it.

use std::fmt;

use serde::de::{self, Deserializer, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::Color;
use super::digest::digest;
use super::lenient::{Text, as_table, count, is_one, joined, labelled_text, list, text};
use crate::serial::is_default;

/// A card's definition. All its copies share it. Empty text means that the card has none.
///
/// Defaults are left out when it is serialized, so it needs a format that names its keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Card {
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub subtitle: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub text: String,
    /// The text shown when the card comes up reversed.
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub reversed: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub source: String,
    #[serde(deserialize_with = "count", skip_serializing_if = "is_one")]
    pub copies: u32,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub id: String,
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<Image>,
    /// In place of its deck's colour, on its face only.
    #[serde(alias = "colour", skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// In a look-up deck, the ranks that this entry is for: `7`, `2-4`, `J, Q, K` or `7H`.
    #[serde(deserialize_with = "joined", skip_serializing_if = "is_default")]
    pub rank: String,
    #[serde(deserialize_with = "joined", skip_serializing_if = "is_default")]
    pub suit: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub kind: String,
    #[serde(deserialize_with = "list", skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// Whatever else the card says, as label and value, in file order.
    #[serde(deserialize_with = "labelled_text", serialize_with = "as_table")]
    #[serde(skip_serializing_if = "is_default")]
    pub fields: Vec<(String, String)>,
    #[serde(skip_serializing_if = "is_default")]
    pub after_draw: Option<AfterDraw>,
    /// Once this card is discarded, the discards are shuffled back before the next deal or spread.
    #[serde(skip_serializing_if = "is_default")]
    pub reshuffle: bool,
}

impl Default for Card {
    fn default() -> Self {
        Self {
            name: String::new(),
            subtitle: String::new(),
            text: String::new(),
            reversed: String::new(),
            source: String::new(),
            copies: 1,
            id: String::new(),
            image: None,
            color: None,
            rank: String::new(),
            suit: String::new(),
            kind: String::new(),
            tags: Vec::new(),
            fields: Vec::new(),
            after_draw: None,
            reshuffle: false,
        }
    }
}

impl Card {
    /// Every piece of text on the card.
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        let Self { name, subtitle, text, reversed, source, id, rank, suit, kind, tags, fields, .. } = self;
        let fields = fields.iter().flat_map(|(label, value)| [label, value]);
        [name, subtitle, text, reversed, source, id, rank, suit, kind].into_iter().chain(tags).chain(fields)
    }
}

/// Where a card goes once it has been drawn and shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AfterDraw {
    #[default]
    Discard,
    /// Back into its draw pile, at a random depth.
    Return,
    /// Out of play until everything is gathered.
    Remove,
    /// Face up on the stack of this name.
    Stack(String),
}

impl<'de> Deserialize<'de> for AfterDraw {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(AfterDrawVisitor)
    }
}

struct AfterDrawVisitor;

impl<'de> Visitor<'de> for AfterDrawVisitor {
    type Value = AfterDraw;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#""discard", "return", "remove" or { stack = "Name" }"#)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<AfterDraw, E> {
        match value.trim().to_ascii_lowercase().as_str() {
            "discard" => Ok(AfterDraw::Discard),
            "return" => Ok(AfterDraw::Return),
            "remove" => Ok(AfterDraw::Remove),
            _ => Err(E::invalid_value(Unexpected::Str(value), &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<AfterDraw, A::Error> {
        let mut stack = None;
        while let Some(key) = table.next_key::<String>()? {
            if key != "stack" {
                return Err(de::Error::unknown_field(&key, &["stack"]));
            }
            stack = Some(table.next_value::<Text>()?.0);
        }
        stack.map(AfterDraw::Stack).ok_or_else(|| de::Error::missing_field("stack"))
    }
}

/// A card's picture. A deck file holds only its address or path; storage also holds a file's id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Image {
    /// Discord fetches it; the bot never does.
    Url(String),
    /// A path beside the deck, which a reader has not yet turned into a [`Image::File`].
    Path(String),
    /// A file that came with the deck, and the path by which the deck named it.
    File { id: ImageId, path: String },
}

impl Image {
    /// An address if `written` has a scheme, and otherwise a path.
    pub fn parse(written: &str) -> Self {
        let written = written.trim().to_owned();
        if written.contains("://") { Self::Url(written) } else { Self::Path(written) }
    }

    pub fn file(&self) -> Option<ImageId> {
        match self {
            Self::File { id, .. } => Some(*id),
            Self::Url(_) | Self::Path(_) => None,
        }
    }

    /// Its address, if that is one which a page may load.
    pub fn https(&self) -> Option<&str> {
        if let Self::Url(url) = self {
            Some(url.as_str()).filter(|url| url.starts_with("https://"))
        } else {
            None
        }
    }

    /// The address or path, as a deck file has it.
    pub fn as_written(&self) -> &str {
        match self {
            Self::Url(written) | Self::Path(written) | Self::File { path: written, .. } => written,
        }
    }
}

impl Serialize for Image {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            return to.serialize_str(self.as_written());
        }
        let id = match self {
            Self::File { id, .. } => Some(id),
            Self::Url(_) | Self::Path(_) => None,
        };
        (self.as_written(), id).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Image {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        // A deck file cannot name an id, or it could show a picture that another server uploaded.
        if from.is_human_readable() {
            return text(from).map(|written| Self::parse(&written));
        }
        Ok(match <(String, Option<ImageId>)>::deserialize(from)? {
            (path, Some(id)) => Self::File { id, path },
            (written, None) => Self::parse(&written),
        })
    }
}

/// A picture file, named by the hash of its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ImageId(#[serde(with = "serde_bytes")] pub [u8; 16]);

impl ImageId {
    pub fn of(bytes: &[u8]) -> Self {
        Self(digest(bytes))
    }
}
