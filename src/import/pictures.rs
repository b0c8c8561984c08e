//! Picture files that come with a deck: finding them without leaving its folder, and keeping them by hash.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::PathBuf;

use bytes::Bytes;
use image::ImageReader;
use unicode_normalization::UnicodeNormalization;

use super::archive::Archive;
use super::limits::{MIB, PICTURE_BYTES, PICTURE_PIXELS};
use super::problem::{Log, Problem, quoted};
use super::{Reading, disk};
use crate::deck::{Image, ImageId, Spot};

/// Picture files by id.
#[derive(Clone, Debug, Default)]
pub struct Pictures(HashMap<ImageId, Kept>);

#[derive(Clone, Debug)]
enum Kept {
    InMemory(Bytes),
    OnDisk(PathBuf),
}

impl Pictures {
    /// May read from disk. `None` also if the file has changed since, and so is no longer this picture.
    pub fn get(&self, id: ImageId) -> Option<Bytes> {
        match self.0.get(&id)? {
            Kept::InMemory(bytes) => Some(bytes.clone()),
            Kept::OnDisk(path) => disk::read_up_to(path, PICTURE_BYTES)
                .ok()
                .filter(|bytes| ImageId::of(bytes) == id)
                .map(Bytes::from),
        }
    }

    #[cfg(test)]
    pub fn ids(&self) -> impl ExactSizeIterator<Item = ImageId> {
        self.0.keys().copied()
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
}

impl Lack {
    fn cause_and_hint(self) -> (&'static str, String) {
        let beside =
            "Put pictures beside the deck file (to upload, in one zip with it), or use https addresses.";
        match self {
            Self::Missing => ("was not found", beside.to_owned()),
            Self::Outside => ("is outside the deck's folder", beside.to_owned()),
            Self::NotAPicture => ("cannot be read", "Save it as PNG, JPEG, GIF or WebP.".to_owned()),
            Self::TooLarge => {
                let (mib, million) = (PICTURE_BYTES / MIB, PICTURE_PIXELS / 1_000_000);
                ("is too large", format!("Shrink it to at most {mib} MiB and {million} million pixels."))
            }
        }
    }
}

/// Where a deck's pictures are looked for.
pub(super) struct Shelf<'a> {
    store: Store<'a>,
    seen: HashMap<String, Result<(ImageId, Kept), Lack>>,
    /// Some card named a picture file, found or not.
    pub was_asked: bool,
}

enum Store<'a> {
    Nothing,
    Archive(&'a Archive),
    Folder(disk::Root),
}

impl<'a> Shelf<'a> {
    fn new(store: Store<'a>) -> Self {
        Self { store, seen: HashMap::new(), was_asked: false }
    }

    pub fn empty() -> Self {
        Self::new(Store::Nothing)
    }

    pub fn of_archive(archive: &'a Archive) -> Self {
        Self::new(Store::Archive(archive))
    }

    pub fn of_folder(root: disk::Root) -> Self {
        Self::new(Store::Folder(root))
    }

    /// Looks beside the deck, from the top of its folder, and then for the bare name beside the deck.
    fn find(&mut self, folder: &str, written: &str) -> Result<(ImageId, Kept), Lack> {
        self.was_asked = true;
        let written = written.replace('\\', "/");
        let is_absolute = written.starts_with('/') || written.contains(':');
        let direct = within(folder, &written).filter(|_| !is_absolute);
        let mut lack = if direct.is_some() { Lack::Missing } else { Lack::Outside };
        let from_top = within("", &written).filter(|_| !is_absolute);
        let bare = written.rsplit(['/', ':']).next().and_then(|name| within(folder, name));
        for path in [direct, from_top, bare].into_iter().flatten() {
            let found = self.seen.entry(lookup_key(&path)).or_insert_with(|| self.store.load(&path));
            match found {
                Ok(found) => return Ok(found.clone()),
                Err(other) => lack = lack.max(*other),
            }
        }
        Err(lack)
    }
}

impl Store<'_> {
    fn load(&mut self, path: &str) -> Result<(ImageId, Kept), Lack> {
        match self {
            Self::Nothing => Err(Lack::Missing),
            Self::Archive(archive) => {
                let bytes = archive.get(path).ok_or(Lack::Missing)?;
                Ok((identify(bytes)?, Kept::InMemory(bytes.clone())))
            }
            Self::Folder(root) => {
                let path = root.locate(path)?;
                let bytes = disk::read_up_to(&path, PICTURE_BYTES).map_err(|_| Lack::NotAPicture)?;
                Ok((identify(&bytes)?, Kept::OnDisk(path)))
            }
        }
    }
}

/// Only the picture's header is decoded.
fn identify(bytes: &[u8]) -> Result<ImageId, Lack> {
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

/// `path` from `folder`, without `.` and `..`. `None` if it climbs above the top.
fn within(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Windows and macOS take names that differ only in case, or in how an accent is stored, for the same file.
pub(super) fn lookup_key(path: &str) -> String {
    path.nfc().collect::<String>().to_lowercase()
}

/// Resolves the picture paths of the deck file at `path`. A card whose picture is lacking plays without it.
pub(super) fn attach(reading: &mut Reading, path: &str, shelf: &mut Shelf<'_>, log: &mut Log) {
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    for found in &mut reading.decks {
        let mut lacking: Vec<(Lack, usize, String, usize)> = Vec::new();
        for (index, card) in found.draft.cards.iter_mut().enumerate() {
            let Some(Image::Path(path)) = card.image.take_if(|image| matches!(image, Image::Path(_))) else {
                continue;
            };
            if path.is_empty() {
                continue;
            }
            match shelf.find(folder, &path) {
                Ok((id, kept)) => {
                    reading.pictures.0.insert(id, kept);
                    card.image = Some(Image::File { id, path });
                }
                Err(lack) => match lacking.iter_mut().find(|(other, ..)| *other == lack) {
                    Some((.., others)) => *others += 1,
                    None => lacking.push((lack, index, path, 0)),
                },
            }
        }
        for (lack, index, path, others) in lacking {
            let (cause, hint) = lack.cause_and_hint();
            let more = if others > 0 { format!(" (and {others} more)") } else { String::new() };
            let cause = format!("the picture {}{more} {cause}, so its card has none", quoted(&path));
            let line = found.places.line(Spot::Card { index, key: "image" });
            log.add(Problem::warning(line, cause, hint).on_sheet(&found.places.sheet));
        }
    }
}
