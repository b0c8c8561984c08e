//! What is printed on one side of a card: all that its picture depends on, and nothing else.

use crate::deck::{Image, ImageId};
use crate::scene::{Art, Face, Side};
use crate::text;

/// More than a face has room for.
const LONGEST_TEXT: usize = 320;
const LONGEST_FOOT: usize = 60;
const LONGEST_CORNER: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Print {
    Back { color: u32, photo: Option<ImageId> },
    Front(Front),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Front {
    pub art: Art,
    pub photo: Option<ImageId>,
    pub color: u32,
    pub reversed: bool,
    pub name: String,
    /// A short rank; on a bold face, a suit that is one sign.
    pub corner: String,
    /// Markdown.
    pub text: String,
    /// The subtitle, and the fields that are short.
    pub foot: String,
}

impl Print {
    pub fn of(side: &Side) -> Self {
        match side {
            Side::Front(face) => Self::of_face(face),
            Side::Back(back) => Self::Back { color: back.color.0, photo: back.image },
        }
    }

    pub fn of_face(face: &Face) -> Self {
        let (card, photo) = (face.card(), face.image().and_then(Image::file));
        let mut front = Front {
            art: face.art,
            photo,
            color: 0,
            reversed: face.reversed,
            name: String::new(),
            corner: String::new(),
            text: String::new(),
            foot: String::new(),
        };
        // The seven of hearts of every deck is then one print, and is drawn once.
        if photo.is_some() || !matches!(face.art, Art::Playing(_) | Art::Joker { .. }) {
            (front.color, front.name) = (face.color.0, text::plain(&card.name));
        }
        if face.art == Art::Plain {
            let fields =
                card.fields.iter().filter(|(label, value)| label.len() + value.len() < LONGEST_FOOT / 3);
            let foot = std::iter::once(text::shorten(&card.subtitle, LONGEST_FOOT))
                .filter(|subtitle| !subtitle.is_empty())
                .chain(fields.take(3).map(|(label, value)| format!("{label} {value}")));
            front.foot = text::plain(&foot.collect::<Vec<_>>().join(" · "));
            front.text = text::shorten(face.text(), LONGEST_TEXT);
            if text::length(&card.rank) <= LONGEST_CORNER {
                front.corner = text::plain(&card.rank);
            }
        }
        if matches!(face.art, Art::Bold { .. }) && text::length(&face.printed().suit) == 1 {
            front.corner.clone_from(&face.printed().suit);
        }
        Self::Front(front)
    }

    pub fn photo(&self) -> Option<ImageId> {
        match self {
            Self::Back { photo, .. } | Self::Front(Front { photo, .. }) => *photo,
        }
    }

    /// Whether its corner says all there is to know, so that it loses nothing by lying under another card.
    pub fn is_known_by_its_corner(&self) -> bool {
        match self {
            Self::Back { .. } => true,
            Self::Front(card) => {
                card.photo.is_none()
                    && matches!(card.art, Art::Playing(_) | Art::Joker { .. } | Art::Bold { .. })
            }
        }
    }
}
