//! Finds the picture files that a deck names, without leaving its folder or its zip.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::archive::Archive;
use super::limits::PICTURE_BYTES;
use super::paths::{lookup_key, read_up_to, stem, within};
use super::pictures::{Kept, Lack, identify};
use super::values::is_picture_name;
use crate::deck::ImageId;
use crate::deck::names::fold;

/// Where a deck's pictures are looked for.
pub(super) struct PictureStore<'a> {
    store: Store<'a>,
    seen: HashMap<String, Result<(ImageId, Kept), Lack>>,
    /// Some card named a picture file, found or not.
    pub was_asked: bool,
}

enum Store<'a> {
    Nothing,
    Archive(&'a Archive),
    Folder(Root),
}

impl<'a> PictureStore<'a> {
    fn new(store: Store<'a>) -> Self {
        Self { store, seen: HashMap::new(), was_asked: false }
    }

    pub fn empty() -> Self {
        Self::new(Store::Nothing)
    }

    pub fn of_archive(archive: &'a Archive) -> Self {
        Self::new(Store::Archive(archive))
    }

    pub fn of_folder(path: &Path) -> Self {
        Self::new(Store::Folder(Root::new(path)))
    }

    /// Like [`Self::find`], but it also knows a file by the name under which Tabletop Simulator saves it, which
    /// is its address without the punctuation, or by another extension.
    pub fn find_loosely(&mut self, folder: &str, written: &str) -> Result<(ImageId, Kept), Lack> {
        let found = self.find(folder, written);
        let (Err(Lack::Missing), Store::Archive(archive)) = (&found, &self.store) else { return found };
        let (wanted, whole) = (fold(stem(written)), fold(written));
        let is_it = |path: &str| {
            let name = fold(stem(path));
            name == wanted
                || (name.starts_with("http") && (name.ends_with(&wanted) || name.ends_with(&whole)))
        };
        let path = archive.files().map(|(path, _)| path).find(|path| is_picture_name(path) && is_it(path));
        self.find("", path.ok_or(Lack::Missing)?)
    }

    /// Looks beside the deck, from the top of its folder, and then for the bare name beside the deck.
    pub fn find(&mut self, folder: &str, written: &str) -> Result<(ImageId, Kept), Lack> {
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
                let bytes = read_up_to(&path, PICTURE_BYTES).map_err(|_| Lack::NotAPicture)?;
                Ok((identify(&bytes)?, Kept::OnDisk(path)))
            }
        }
    }
}

/// A folder that picture paths cannot lead out of.
struct Root {
    path: PathBuf,
    listings: HashMap<PathBuf, HashMap<String, OsString>>,
}

impl Root {
    fn new(path: &Path) -> Self {
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        Self { path: path.canonicalize().unwrap_or_else(|_| path.to_owned()), listings: HashMap::new() }
    }

    /// Each step is one of a folder's own entries, so only a link could lead out, and that is checked last.
    fn locate(&mut self, relative: &str) -> Result<PathBuf, Lack> {
        let mut path = self.path.clone();
        for step in relative.split('/') {
            let listing = self.listings.entry(path.clone()).or_insert_with(|| {
                let names =
                    fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.file_name());
                names.map(|name| (lookup_key(&name.to_string_lossy()), name)).collect()
            });
            path.push(listing.get(&lookup_key(step)).ok_or(Lack::Missing)?);
        }
        match path.canonicalize() {
            Ok(real) if !real.starts_with(&self.path) => Err(Lack::Outside),
            Ok(real) if real.is_file() => Ok(real),
            _ => Err(Lack::Missing),
        }
    }
}
