//! Deck files and pictures on disk.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::formats::{is_clutter, is_deck_file, is_unsupported, unsupported};
use super::limits::{FILE_BYTES, Usage};
use super::pictures::{Lack, Shelf, lookup_key};
use super::values::is_picture_name;
use super::{Options, Problem, Reading, Severity, Source, built_in, reading};
use crate::deck::Library;

/// Reads one byte more than `limit` at most, which is enough to tell that a file is over it.
pub(super) fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Problem {
    let problem =
        Problem::error(0, format!("cannot be read: {error}"), "Check its name and its permissions.");
    Problem { line: None, ..problem }.in_file(&path.to_string_lossy())
}

/// A folder that picture paths cannot lead out of.
pub(super) struct Root {
    path: PathBuf,
    listings: HashMap<PathBuf, HashMap<String, OsString>>,
}

impl Root {
    pub fn new(path: &Path) -> Self {
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        Self { path: path.canonicalize().unwrap_or_else(|_| path.to_owned()), listings: HashMap::new() }
    }

    /// Each step is one of a folder's own entries, so only a link could lead out, and that is checked last.
    pub fn locate(&mut self, relative: &str) -> Result<PathBuf, Lack> {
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
                let skipped = Problem { severity: Severity::Warning, ..unsupported() };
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

/// Reads the deck file at `relative` under `root`, which is also where `shelf` looks.
pub(super) fn read(root: &Path, relative: &Path, shelf: &mut Shelf<'_>) -> Reading {
    let path = root.join(relative);
    let name = path.to_string_lossy();
    match read_up_to(&path, FILE_BYTES) {
        Ok(bytes) => {
            let source = Source { name: &name, path: &slashed(relative), bytes: &bytes };
            source.read(&Options::default(), shelf, &mut Usage::default())
        }
        Err(error) => Reading { problems: vec![unreadable(&path, &error)], ..Reading::empty(&name) },
    }
}

/// Reads files and folders as if they were one deck folder. Faults are among each reading's problems.
pub(crate) fn survey(paths: &[PathBuf]) -> (Vec<Reading>, Library) {
    let mut readings = Vec::new();
    for path in paths {
        if !path.is_dir() {
            let (folder, name) =
                path.parent().zip(path.file_name()).unwrap_or((Path::new(""), path.as_os_str()));
            readings.push(read(folder, name.as_ref(), &mut Shelf::of_folder(Root::new(folder))));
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
        let mut shelf = Shelf::of_folder(Root::new(path));
        readings.extend(decks.keys().map(|relative| read(path, relative, &mut shelf)));
    }
    let (library, faults) = reading::link(&readings.iter().collect::<Vec<_>>(), Some(&built_in()));
    readings.iter_mut().zip(faults).for_each(|(reading, faults)| reading.problems.extend(faults));
    (readings, library)
}
