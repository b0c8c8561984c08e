//! Anything that can be drawn, as plain data that holds only what will show.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::board::{self, Board};
use super::canvas::Canvas;
use super::card;
use super::encode::File;
use super::error::PictureError;
use super::geometry::card_rect;
use super::hand::{self, Held};
use super::photo::Photos;
use super::print::Print;
use super::spread::{self, Slot, Spread};
use crate::deck::{ImageId, Position};
use crate::scene::{self, Scene, Side};
use crate::text;

/// Of a card by itself, in pixels: sharp at a third of a phone's width.
const LONE_CARD_WIDTH: f32 = 360.0;

/// Cheap to clone and to compare. Equal drawings give equal files.
#[derive(Clone, Debug)]
pub struct Drawing {
    id: DrawingId,
    subject: Arc<Subject>,
}

/// A hash of all that a drawing shows, the same in every process of one release. It displays as 32 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawingId(u128);

#[derive(Debug, Hash)]
enum Subject {
    Board(Board),
    Hand(Vec<Held>, Board),
    Spread(Spread),
    Card(Print),
}

impl Drawing {
    /// The seats, piles and counters of a scene. Nothing if it has none.
    pub fn board(scene: &Scene) -> Option<Self> {
        let is_bare = scene.seats.is_empty() && scene.piles.is_empty() && scene.counters.is_empty();
        (!is_bare).then(|| Self::of(Subject::Board(Board::of(scene))))
    }

    /// Cards in rows, as a player would hold them. Backs are numbered, since they are played by position.
    /// Above them go the piles of `table` that a player needs.
    pub fn hand(cards: &[scene::Held], table: Option<&Scene>) -> Self {
        let held = |card: &scene::Held| {
            let number =
                matches!(card.side, Side::Back(_)).then(|| (u32::from(card.position) + 1).to_string());
            let words: Vec<_> = number.into_iter().chain(card.caption.clone()).collect();
            Held { print: Print::of(&card.side), token: (!words.is_empty()).then(|| words.join(" · ")) }
        };
        Self::of(Subject::Hand(
            cards.iter().map(held).collect(),
            table.map(Board::beside_a_hand).unwrap_or_default(),
        ))
    }

    pub fn spread<'a>(title: &str, cards: impl IntoIterator<Item = (&'a Position, Side)>) -> Self {
        let slot = |(at, side): (&Position, Side)| Slot {
            label: text::plain(&at.name),
            column: at.column,
            row: at.row,
            sideways: at.sideways,
            print: Print::of(&side),
        };
        Self::of(Subject::Spread(Spread {
            title: text::plain(title),
            slots: cards.into_iter().map(slot).collect(),
        }))
    }

    /// One side of a card, filling a file of 360 by 504 pixels. Its corners have a radius of 8% of its width.
    pub fn card(side: &Side) -> Self {
        Self::of(Subject::Card(Print::of(side)))
    }

    fn of(subject: Subject) -> Self {
        let mut content = Content(Vec::with_capacity(1024));
        // Browsers keep a face for as long as its id lasts, and another release may draw it otherwise.
        (env!("CARGO_PKG_VERSION"), &subject).hash(&mut content);
        let hash = Sha256::digest(&content.0);
        let id = DrawingId(hash.first_chunk().copied().map_or(0, u128::from_be_bytes));
        Self { id, subject: Arc::new(subject) }
    }

    pub fn id(&self) -> DrawingId {
        self.id
    }

    /// The picture files that its cards show, each once.
    pub fn images(&self) -> Vec<ImageId> {
        let mut images: Vec<_> = match &*self.subject {
            Subject::Board(board) => board.prints().filter_map(Print::photo).collect(),
            Subject::Hand(cards, table) => {
                cards.iter().map(|card| &card.print).chain(table.prints()).filter_map(Print::photo).collect()
            }
            Subject::Spread(spread) => spread.slots.iter().filter_map(|slot| slot.print.photo()).collect(),
            Subject::Card(print) => print.photo().into_iter().collect(),
        };
        images.sort_unstable();
        images.dedup();
        images
    }

    /// A card whose picture is not among `photos` is drawn as if it had none.
    pub fn render(&self, photos: &Photos) -> Result<File, PictureError> {
        let canvas = match &*self.subject {
            Subject::Board(board) => board::draw(board, photos)?,
            Subject::Hand(cards, table) => hand::draw(cards, table, photos)?,
            Subject::Spread(spread) => spread::draw(spread, photos)?,
            Subject::Card(print) => {
                let place = card_rect(0.0, 0.0, LONE_CARD_WIDTH);
                let mut canvas = Canvas::clear(place.width, place.height, photos)?;
                card::alone(&mut canvas, print, place);
                canvas
            }
        };
        canvas.encode()
    }
}

impl PartialEq for Drawing {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl DrawingId {
    pub fn parse(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().map(Self)
    }
}

impl fmt::Display for DrawingId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// Gathers the bytes that [`Hash`] gives, for a hash that cannot be forged.
struct Content(Vec<u8>);

impl Hasher for Content {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}
