//! The starter decks, which are built into the program, and those of them that every library has.

use std::sync::{Arc, LazyLock};

use bytes::Bytes;
use include_dir::{Dir, include_dir};

use super::archive::Archive;
use super::formats::is_deck_file;
use super::paths::is_clutter;
use super::picture_store::PictureStore;
use super::pictures::Pictures;
use super::reading::Reading;
use super::source::{Options, Source, Usage};
use crate::deck::{Draft, Library};

static DECKS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/decks");

const ALWAYS_THERE: [&str; 3] = ["Standard", "Standard with Jokers", "Last Card"];

static BUILT_IN: LazyLock<(Arc<Library>, Pictures)> = LazyLock::new(|| {
    let (mut drafts, mut pictures) = (Vec::new(), Pictures::default());
    for reading in readings() {
        pictures.add_all(&reading.pictures);
        for draft in reading.decks.into_iter().map(|found| found.draft) {
            let is_for_a_setup = draft.setup.is_some() || draft.script.is_some() || draft.unlisted;
            if ALWAYS_THERE.contains(&draft.name.as_str()) || !draft.game.is_empty() || is_for_a_setup {
                drafts.push(draft);
            } else if !draft.layouts.is_empty() {
                drafts.push(Draft { layouts: draft.layouts, ..Draft::default() });
            }
        }
    }
    (Arc::new(Library::link(drafts, None).0), pictures)
});

/// What lies beneath every deck folder: the two standard decks, the games' decks, the layouts, and the game files and
/// set-ups with their decks.
pub fn built_in() -> Arc<Library> {
    Arc::clone(&BUILT_IN.0)
}

pub(super) fn built_in_pictures() -> Pictures {
    BUILT_IN.1.clone()
}

/// The starter folder's files, each with its path inside the folder, in the order of their paths.
pub fn starter_files() -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    let mut folders = vec![&DECKS];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(
            folder.files().map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents())),
        );
    }
    files.retain(|(path, _)| !path.split('/').any(is_clutter));
    files.sort();
    files
}

pub(super) fn readings() -> Vec<Reading> {
    let mut archive = Archive::default();
    starter_files().into_iter().for_each(|(path, bytes)| archive.insert(&path, Bytes::from_static(bytes)));
    let mut store = PictureStore::of_archive(&archive);
    let read = |(path, bytes): (&str, &Bytes)| {
        super::read::read(
            &Source { name: path, path, bytes },
            &Options::default(),
            &mut store,
            &mut Usage::default(),
        )
    };
    archive.files().filter(|(path, _)| is_deck_file(path)).map(read).collect()
}
