//! A zip of deck files and their pictures.

use super::{is_clutter, is_deck_file, is_unsupported, unsupported};
use crate::import::archive::Archive;
use crate::import::limits::{self, Usage};
use crate::import::pictures::Shelf;
use crate::import::problem::Problem;
use crate::import::table::names_nothing;
use crate::import::{Options, Reading, Severity, Source};

pub(super) fn read(
    zip: &Source<'_>,
    archive: &Archive,
    options: &Options,
    usage: &mut Usage,
    reading: &mut Reading,
) -> Result<(), Problem> {
    if std::mem::replace(&mut usage.in_zip, true) {
        return Err(Problem::error(1, "a zip inside a zip is not read", "Put its files in the outer zip."));
    }
    let files = archive.files().filter(|(path, _)| !path.split('/').any(is_clutter));
    let (decks, others): (Vec<_>, Vec<_>) = files.partition(|(path, _)| is_deck_file(path));
    if decks.is_empty() {
        let hint = "Add the file that lists the cards, such as a .csv with the columns Name and Image.";
        return Err(Problem::error(1, "the zip holds no deck file", hint));
    }
    if decks.len() > limits::DECK_FILES_PER_ZIP {
        return Err(Problem::over_limit(1, limits::DECK_FILES_PER_ZIP, "deck files inside it"));
    }
    if decks.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > limits::FILE_BYTES {
        return Err(Problem::too_large(1, "the text in the zip", limits::FILE_BYTES));
    }
    if let Some((path, _)) = others.iter().find(|(path, _)| is_unsupported(path)) {
        let skipped = Problem { severity: Severity::Warning, ..unsupported() };
        reading.problems.push(skipped.in_file(&format!("{}/{path}", zip.name)));
    }
    let mut shelf = Shelf::of_archive(archive);
    for (path, bytes) in &decks {
        let source = Source { name: &format!("{}/{path}", zip.name), path, bytes };
        let mut inner = source.read(options, &mut shelf, usage);
        // Village.zip says more than the cards.csv inside it.
        if let ([_], [only]) = (decks.as_slice(), inner.decks.as_mut_slice())
            && names_nothing(&only.draft.name)
        {
            zip.stem().clone_into(&mut only.draft.name);
        }
        reading.decks.append(&mut inner.decks);
        reading.problems.append(&mut inner.problems);
        reading.pictures.add_all(&inner.pictures);
        if reading.has_errors() {
            break;
        }
    }
    Ok(())
}
