//! One card, as a deck file describes it.

use serde::{Deserialize, Serialize};

/// A card's definition. All its copies share it. Empty text means that the card has none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Card {
    pub name: String,
    pub subtitle: String,
    pub text: String,
    /// The text shown when the card comes up reversed.
    pub reversed: String,
    pub source: String,
    pub copies: u32,
    pub id: String,
    pub image: Option<Image>,
    pub rank: String,
    pub suit: String,
    pub kind: String,
    pub tags: Vec<String>,
    /// Whatever else the card says, as label and value, in file order.
    pub fields: Vec<(String, String)>,
    pub after_draw: Option<AfterDraw>,
    /// Once this card is out, the deck is shuffled before its next draw or deal.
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

/// Where a card goes once it has been drawn and shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// A card's picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Image {
    /// Discord fetches it; the bot never does.
    Url(String),
    /// A file that came with the deck, and the path by which the deck named it.
    File { id: ImageId, path: String },
}

/// A picture file, named by the hash of its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ImageId(#[serde(with = "serde_bytes")] pub [u8; 16]);
