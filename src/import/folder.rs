//! The deck folder as a library, kept current while the bot runs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::{self, Listing};
use super::paths::stem;
use super::picture_store::PictureStore;
use super::pictures::Pictures;
use super::problem::Problem;
use super::reading::{self, Reading};
use super::source::Options;
use super::starter::{self, built_in};
use crate::deck::{DeckId, Faulty, Library};

/// Opening and refreshing it read from disk, so keep both off async threads.
pub struct Folder {
    /// `None` for the starter decks, which never change.
    root: Option<PathBuf>,
    listing: Listing,
    files: BTreeMap<PathBuf, DeckFile>,
    library: Arc<Library>,
    pictures: Arc<Pictures>,
    problems: Vec<Problem>,
    bars_games: bool,
}

struct DeckFile {
    latest: Arc<Reading>,
    /// The latest version that had no error.
    good: Option<Arc<Reading>>,
    names_pictures: bool,
}

impl DeckFile {
    /// The version to fall back on if the latest has an error.
    fn earlier(&self) -> Option<&Arc<Reading>> {
        self.good.as_ref().filter(|good| !Arc::ptr_eq(good, &self.latest))
    }
}

impl Folder {
    /// Reads a folder, or with `None` the starter decks. A broken file is only one of its [`Self::problems`].
    pub fn open(path: Option<&Path>) -> Result<Self, Problem> {
        let mut folder = Self {
            root: path.map(Path::to_owned),
            listing: Listing::default(),
            files: BTreeMap::new(),
            library: built_in(),
            pictures: Arc::new(starter::built_in_pictures()),
            problems: Vec::new(),
            bars_games: false,
        };
        if let Some(path) = path {
            path.read_dir().map_err(|error| Problem {
                hint: "Name a folder of deck files. `cutdeck init` writes one to start from.".to_owned(),
                ..disk::unreadable(path, &error)
            })?;
            folder.refresh();
        } else {
            for reading in starter::readings() {
                let file = DeckFile { latest: Arc::new(reading), good: None, names_pictures: false };
                folder.files.insert(file.latest.file.clone().into(), file);
            }
            folder.link();
        }
        Ok(folder)
    }

    /// Keeps game files out of the libraries that lie over this one.
    pub fn bar_games(&mut self) {
        self.bars_games = true;
        self.library = Arc::new(Library::clone(&self.library).barring_games(true));
    }

    /// The folder's decks, over those that are always there.
    pub fn library(&self) -> Arc<Library> {
        Arc::clone(&self.library)
    }

    /// The pictures of that library. Ask again after a refresh.
    pub fn pictures(&self) -> Arc<Pictures> {
        Arc::clone(&self.pictures)
    }

    /// Errors, warnings and guesses about the files as they are now.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Reads the files that have changed, and says whether any had. Otherwise it only lists the folder.
    pub fn refresh(&mut self) -> bool {
        let Some(root) = &self.root else { return false };
        let listing = Listing::of(root);
        if listing == self.listing {
            return false;
        }
        let is_out_of_reach = |path: &Path| listing.closed.iter().any(|folder| path.starts_with(folder));
        self.files.retain(|path, _| listing.decks.contains_key(path) || is_out_of_reach(path));
        let pictures_changed = listing.pictures != self.listing.pictures;
        let mut store = PictureStore::of_folder(root);
        for (path, stamp) in &listing.decks {
            let known = self.files.get(path);
            let is_current = self.listing.decks.get(path) == Some(stamp)
                && known.is_some_and(|file| !(file.names_pictures && pictures_changed));
            if !is_current {
                let latest = Arc::new(disk::read(root, path, &Options::default(), &mut store));
                let good = known.and_then(|file| file.good.clone());
                let names_pictures = std::mem::take(&mut store.was_asked);
                self.files.insert(path.clone(), DeckFile { latest, good, names_pictures });
            }
        }
        self.listing = listing;
        self.link();
        true
    }

    /// Some errors only show when decks are linked, so it links again whenever a file has to fall back.
    fn link(&mut self) {
        let mut entries: Vec<_> = self.files.values_mut().map(Entry::new).collect();
        // Of two decks with one name the first is kept, and that should be the one that was there before.
        entries.sort_by_key(|entry| (entry.file.good.is_none(), entry.file.earlier().is_some()));
        let (library, faults) = loop {
            let readings: Vec<_> = entries.iter().map(|entry| entry.in_use.as_ref()).collect();
            let (library, faults) = reading::link(&readings, Some(&built_in()));
            let fallen = entries.iter_mut().zip(&faults).map(|(entry, faults)| entry.fall_back(faults));
            if fallen.filter(|fell| *fell).count() == 0 {
                break (library, faults);
            }
        };
        // Cards in play may still show the pictures of a deck that has left the folder.
        let (mut pictures, mut faulty) = (Pictures::clone(&self.pictures), Vec::new());
        self.problems.clone_from(&self.listing.problems);
        for (entry, faults) in entries.into_iter().zip(faults) {
            pictures.add_all(&entry.in_use.pictures);
            if faults.is_empty() && !entry.in_use.has_errors() {
                entry.file.good = Some(entry.in_use);
            } else {
                faulty.extend(faulty_decks(&entry.in_use));
            }
            self.problems.extend(entry.problems.into_iter().chain(faults));
        }
        (self.library, self.pictures) =
            (Arc::new(library.with_faulty(faulty).barring_games(self.bars_games)), Arc::new(pictures));
    }
}

/// The names that a broken file may be asked for by: those of its decks as far as it was read, and its own.
fn faulty_decks(reading: &Reading) -> Vec<(DeckId, Faulty)> {
    let file = Path::new(&reading.file).file_name().unwrap_or_default().to_string_lossy();
    let names = reading.decks.iter().map(|found| found.draft.name.as_str()).chain([stem(&file)]);
    names.map(|name| (DeckId::of(name), Faulty::InFolder(file.to_string()))).collect()
}

/// A file while the folder is being linked.
struct Entry<'a> {
    file: &'a mut DeckFile,
    in_use: Arc<Reading>,
    problems: Vec<Problem>,
}

impl<'a> Entry<'a> {
    fn new(file: &'a mut DeckFile) -> Self {
        let mut entry =
            Self { in_use: Arc::clone(&file.latest), problems: file.latest.problems.clone(), file };
        entry.fall_back(&[]);
        entry
    }

    /// Switches to the last good version if the one in use is broken, and says whether it did.
    fn fall_back(&mut self, faults: &[Problem]) -> bool {
        let is_broken = !faults.is_empty() || self.in_use.has_errors();
        let earlier = self.file.earlier().filter(|earlier| is_broken && !Arc::ptr_eq(earlier, &self.in_use));
        let Some(earlier) = earlier else { return false };
        self.in_use = Arc::clone(earlier);
        self.problems.extend_from_slice(faults);
        let kept = Problem::warning(0, "its last good version stays in play for now", "Mend the file.");
        self.problems.push(Problem { line: None, ..kept }.in_file(&earlier.file));
        true
    }
}
