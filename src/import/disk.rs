//! Deck files and pictures on disk.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::formats::is_deck_file;
use super::limits::FILE_BYTES;
use super::paths::{is_clutter, is_unsupported, read_up_to};
use super::picture_store::PictureStore;
use super::problem::{Problem, Severity};
use super::reading::{self, Reading};
use super::source::{Options, Source, Usage};
use super::starter::built_in;
use super::values::is_picture_name;
use crate::deck::Library;

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Problem {
    let problem =
        Problem::error(0, format!("cannot be read: {error}"), "Check its name and its permissions.");
    Problem { line: None, ..problem }.in_file(&path.to_string_lossy())
}

/// Changes whenever a file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    /// Unlike `modified`, this also moves when a copy keeps its date or permissions are put right.
    #[cfg(unix)]
    changed: (i64, i64),
}

impl Stamp {
    fn of(metadata: &fs::Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            size: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}

/// What a deck folder holds, by path from its top.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Listing {
    pub decks: BTreeMap<PathBuf, Stamp>,
    pub pictures: BTreeMap<PathBuf, Stamp>,
    /// Folders that could not be listed, which is not to say that their files are gone.
    pub closed: Vec<PathBuf>,
    pub problems: Vec<Problem>,
}

impl Listing {
    pub fn of(root: &Path) -> Self {
        let mut listing = Self::default();
        let mut visited = HashSet::new();
        let mut folders = std::collections::VecDeque::from([PathBuf::new()]);
        while let Some(folder) = folders.pop_front() {
            let path = if folder.as_os_str().is_empty() { root.to_owned() } else { root.join(&folder) };
            // Links can lead to a folder twice, or in a circle.
            if path.canonicalize().is_ok_and(|real| !visited.insert(real)) {
                continue;
            }
            match fs::read_dir(&path).and_then(|entries| entries.map(|it| Ok(it?.file_name())).collect()) {
                Ok::<Vec<_>, _>(mut names) => {
                    names.sort();
                    let kept = names.into_iter().filter(|name| !is_clutter(&name.to_string_lossy()));
                    folders.extend(kept.filter_map(|name| listing.add(root, folder.join(name))));
                }
                Err(error) => {
                    listing.problems.push(unreadable(&path, &error));
                    listing.closed.push(folder);
                }
            }
        }
        listing
    }

    /// Notes a file, or hands back a folder.
    fn add(&mut self, root: &Path, relative: PathBuf) -> Option<PathBuf> {
        let (path, name) = (root.join(&relative), slashed(&relative));
        match fs::metadata(&path) {
            Ok(metadata) if metadata.is_dir() => return Some(relative),
            Ok(metadata) if !metadata.is_file() => {}
            Ok(metadata) if is_deck_file(&name) => {
                self.decks.insert(relative, Stamp::of(&metadata));
            }
            Ok(metadata) if is_picture_name(&name) => {
                self.pictures.insert(relative, Stamp::of(&metadata));
            }
            Ok(_) if is_unsupported(&name) => {
                let skipped = Problem { severity: Severity::Warning, ..Problem::unsupported() };
                self.problems.push(skipped.in_file(&path.to_string_lossy()));
            }
            Err(error) if is_deck_file(&name) => self.problems.push(unreadable(&path, &error)),
            _ => {}
        }
        None
    }
}

fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Reads the deck file at `relative` under `root`, which is also where `store` looks.
pub(super) fn read(root: &Path, relative: &Path, options: &Options, store: &mut PictureStore<'_>) -> Reading {
    let path = root.join(relative);
    let name = path.to_string_lossy();
    match read_up_to(&path, FILE_BYTES) {
        Ok(bytes) => {
            let source = Source { name: &name, path: &slashed(relative), bytes: &bytes };
            super::read::read(&source, options, store, &mut Usage::default())
        }
        Err(error) => Reading { problems: vec![unreadable(&path, &error)], ..Reading::empty(&name) },
    }
}

/// Reads files and folders as if they were one deck folder. Faults are among each reading's problems.
pub(crate) fn survey(paths: &[PathBuf], options: &Options) -> (Vec<Reading>, Library) {
    let mut readings = Vec::new();
    for path in paths {
        if !path.is_dir() {
            let (folder, name) =
                path.parent().zip(path.file_name()).unwrap_or((Path::new(""), path.as_os_str()));
            readings.push(read(folder, name.as_ref(), options, &mut PictureStore::of_folder(folder)));
            continue;
        }
        let Listing { decks, mut problems, .. } = Listing::of(path);
        if decks.is_empty() && problems.is_empty() {
            let empty = Problem::error(
                0,
                "the folder holds no deck files",
                "`cutdeck init` writes some to start from.",
            );
            problems.push(Problem { line: None, ..empty }.in_file(&path.to_string_lossy()));
        }
        readings.push(Reading { problems, ..Reading::empty(&path.to_string_lossy()) });
        let mut store = PictureStore::of_folder(path);
        readings.extend(decks.keys().map(|relative| read(path, relative, options, &mut store)));
    }
    let (library, faults) = reading::link(&readings.iter().collect::<Vec<_>>(), Some(&built_in()));
    readings.iter_mut().zip(faults).for_each(|(reading, faults)| reading.problems.extend(faults));
    (readings, library)
}
