//! What a file's name says, and reading a file of unknown size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

/// Documents that people keep cards in, but that have to be saved as something else first.
const UNSUPPORTED: [&str; 9] = ["xls", "xlsb", "numbers", "doc", "docx", "odt", "pages", "pdf", "rtf"];

pub(super) fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, it)| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

pub(super) fn is_unsupported(name: &str) -> bool {
    has_extension(name, &UNSUPPORTED)
}

/// Hidden files, editors' backups and Excel's locks.
pub(super) fn is_clutter(name: &str) -> bool {
    name.starts_with(['.', '~']) || (name.starts_with('#') && name.ends_with('#')) || name == "__MACOSX"
}

/// A file's name without folders or extension.
pub(super) fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// `path` from `folder`, without `.` and `..`. `None` if it climbs above the top.
pub(super) fn within(folder: &str, path: &str) -> Option<String> {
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

/// Reads one byte more than `limit` at most, which is enough to tell that a file is over it.
pub(super) fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
