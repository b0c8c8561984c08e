//! Reads one file, or each of those in a zip.

use super::archive::Archive;
use super::formats::{self, Content, is_deck_file};
use super::limits;
use super::paths::{is_clutter, is_unsupported};
use super::picture_store::PictureStore;
use super::problem::{Log, Problem, Severity};
use super::reading::Reading;
use super::sheets;
use super::source::{Options, Source, Usage};
use super::table::names_nothing;

/// Reads one file. Its `name` tells its format and names a deck that has no other. This can take a second, so
/// keep it off async threads. The drafts are not checked until they are linked into a library.
pub fn file(name: &str, bytes: &[u8], options: &Options) -> Reading {
    let source = Source { name, path: name, bytes };
    let mut reading = read(&source, options, &mut PictureStore::empty(), &mut Usage::default());
    reading.apply(options);
    reading
}

pub(super) fn read(
    source: &Source<'_>,
    options: &Options,
    store: &mut PictureStore<'_>,
    usage: &mut Usage,
) -> Reading {
    let mut log = Log::new(options.take_rest);
    let mut reading = Reading::empty(source.name);
    if let Err(problem) = fill(&mut reading, source, options, usage, &mut log) {
        log.add(problem);
    }
    log.sheet.clear();
    if reading.decks.is_empty() && !log.has_errors() && !reading.has_errors() {
        let hint = "A card needs a name or some text. Put one on each line or row.";
        log.add(Problem::error(1, "no cards were found in the file", hint));
    }
    if reading.decks.len() > limits::DECKS_PER_FILE {
        log.add(Problem::over_limit(1, limits::DECKS_PER_FILE, "decks"));
    }
    if !log.has_errors() {
        sheets::attach(&mut reading, source.path, store, usage, &mut log);
    }
    if let Some(bad) = log.only_bad_rows() {
        reading.rest = Some(reading.drafts().map(|draft| draft.cards.len()).sum()).filter(|good| *good > bad);
    }
    reading.is_doubtful |= log.is_doubtful;
    reading.problems.extend(log.finish(source.name));
    if reading.has_errors() {
        (reading.decks, reading.pictures) = Default::default();
    }
    reading
}

fn fill(
    reading: &mut Reading,
    source: &Source<'_>,
    options: &Options,
    usage: &mut Usage,
    log: &mut Log,
) -> Result<(), Problem> {
    if source.bytes.len() > limits::FILE_BYTES {
        return Err(Problem::too_large(1, "the file", limits::FILE_BYTES));
    }
    let binary = [&b"%PDF"[..], b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"GIF8"];
    if is_unsupported(source.path) || binary.iter().any(|mark| source.bytes.starts_with(mark)) {
        return Err(Problem::unsupported());
    }
    let (format, content) = formats::open(source, usage, log)?;
    (reading.format, reading.is_sheet) = (Some(format.name), format.is_sheet);
    match &content {
        Content::Zipped(archive) if format.holds_files() => {
            unzip(reading, source, archive, options, usage, log)
        }
        _ => format.decks(source, &content, options, usage, log).map(|decks| reading.decks = decks),
    }
}

fn unzip(
    reading: &mut Reading,
    zip: &Source<'_>,
    archive: &Archive,
    options: &Options,
    usage: &mut Usage,
    log: &mut Log,
) -> Result<(), Problem> {
    if std::mem::replace(&mut usage.in_zip, true) {
        return Err(Problem::error(1, "a zip inside a zip is not read", "Put its files in the outer zip."));
    }
    let files = archive.files().filter(|(path, _)| !path.split('/').any(is_clutter));
    let (decks, others): (Vec<_>, Vec<_>) = files.partition(|(path, _)| is_deck_file(path));
    if decks.len() > limits::DECK_FILES_PER_ZIP {
        return Err(Problem::over_limit(1, limits::DECK_FILES_PER_ZIP, "deck files inside it"));
    }
    if decks.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > limits::FILE_BYTES {
        return Err(Problem::too_large(1, "the text in the zip", limits::FILE_BYTES));
    }
    if let Some((path, _)) = others.iter().find(|(path, _)| is_unsupported(path)) {
        let skipped = Problem { severity: Severity::Warning, ..Problem::unsupported() };
        reading.problems.push(skipped.in_file(&format!("{}/{path}", zip.name)));
        reading.is_doubtful = decks.is_empty();
    }
    let mut store = PictureStore::of_archive(archive);
    if decks.is_empty() {
        reading.decks.push(sheets::deck_of_pictures(zip, others.iter().map(|(path, _)| *path), usage, log)?);
        sheets::attach(reading, "", &mut store, usage, log);
    }
    for (path, bytes) in &decks {
        let source = Source { name: &format!("{}/{path}", zip.name), path, bytes };
        let mut inner = read(&source, options, &mut store, usage);
        // Village.zip says more than the cards.csv inside it.
        if let ([_], [only]) = (decks.as_slice(), inner.decks.as_mut_slice())
            && names_nothing(&only.draft.name)
        {
            zip.stem().clone_into(&mut only.draft.name);
        }
        reading.decks.append(&mut inner.decks);
        reading.problems.append(&mut inner.problems);
        reading.pictures.add_all(&inner.pictures);
        reading.is_doubtful |= inner.is_doubtful;
        if reading.has_errors() {
            reading.rest = inner.rest;
            break;
        }
    }
    Ok(())
}
