//! Picture files that come with a deck, kept by hash.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::PathBuf;

use bytes::Bytes;
use image::ImageReader;

use super::limits::{MIB, PICTURE_BYTES, PICTURE_PIXELS, SHEET_PIXELS, SHEETS};
use super::paths::read_up_to;
use crate::deck::ImageId;

/// Picture files by id.
#[derive(Clone, Debug, Default)]
pub struct Pictures(HashMap<ImageId, Kept>);

#[derive(Clone, Debug)]
pub(super) enum Kept {
    InMemory(Bytes),
    OnDisk(PathBuf),
}

impl Kept {
    pub fn bytes(&self, id: ImageId) -> Option<Bytes> {
        match self {
            Self::InMemory(bytes) => Some(bytes.clone()),
            Self::OnDisk(path) => {
                read_up_to(path, PICTURE_BYTES).ok().filter(|bytes| ImageId::of(bytes) == id).map(Bytes::from)
            }
        }
    }
}

impl Pictures {
    /// May read from disk. `None` also if the file has changed since, and so is no longer this picture.
    pub fn get(&self, id: ImageId) -> Option<Bytes> {
        self.0.get(&id)?.bytes(id)
    }

    #[cfg(test)]
    pub fn ids(&self) -> impl ExactSizeIterator<Item = ImageId> {
        self.0.keys().copied()
    }

    pub(super) fn add(&mut self, id: ImageId, kept: Kept) {
        self.0.insert(id, kept);
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        self.0.extend(other.0.iter().map(|(id, kept)| (*id, kept.clone())));
    }
}

/// Why a card goes without its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lack {
    Missing,
    Outside,
    NotAPicture,
    TooLarge,
    EmptyCell,
    TooManySheets,
}

impl Lack {
    pub fn cause_and_hint(self) -> (&'static str, String) {
        let beside =
            "Put pictures beside the deck file (to upload, in one zip with it), or use https addresses.";
        match self {
            Self::Missing => ("was not found", beside.to_owned()),
            Self::Outside => ("is outside the deck's folder", beside.to_owned()),
            Self::NotAPicture => ("cannot be read", "Save it as PNG, JPEG, GIF or WebP.".to_owned()),
            Self::EmptyCell => ("is an empty cell", "Check the sheet's columns and rows.".to_owned()),
            Self::TooManySheets => {
                let million = SHEET_PIXELS / 1_000_000;
                (
                    "is one sheet too many",
                    format!("Use at most {SHEETS} sheets, of {million} million pixels together."),
                )
            }
            Self::TooLarge => {
                let (mib, million) = (PICTURE_BYTES / MIB, PICTURE_PIXELS / 1_000_000);
                ("is too large", format!("Shrink it to at most {mib} MiB and {million} million pixels."))
            }
        }
    }
}

/// Only the picture's header is decoded.
pub(super) fn identify(bytes: &[u8]) -> Result<ImageId, Lack> {
    if bytes.len() > PICTURE_BYTES {
        return Err(Lack::TooLarge);
    }
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|_| Lack::NotAPicture)?;
    let (width, height) = reader.into_dimensions().map_err(|_| Lack::NotAPicture)?;
    if u64::from(width) * u64::from(height) > PICTURE_PIXELS {
        return Err(Lack::TooLarge);
    }
    Ok(ImageId::of(bytes))
}
