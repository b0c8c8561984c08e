//! Files held in memory: a zip unpacked within the limits, or the starter decks.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use bytes::Bytes;
use zip::ZipArchive;

use super::limits;
use super::paths::lookup_key;
use super::problem::Problem;
use super::source::Usage;

/// Paths and contents, found whatever the path's case.
#[derive(Default)]
pub(super) struct Archive(BTreeMap<String, (String, Bytes)>);

impl Archive {
    pub fn unpack(bytes: &[u8], usage: &mut Usage) -> Result<Self, Problem> {
        let too_large = || Problem::too_large(1, "the unpacked file", limits::UNPACKED_BYTES);
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if zip.len() > limits::ZIP_ENTRIES {
            return Err(Problem::over_limit(1, limits::ZIP_ENTRIES, "files inside it"));
        }
        if zip.decompressed_size().is_some_and(|declared| declared > limits::UNPACKED_BYTES as u128) {
            return Err(too_large());
        }
        let mut archive = Self::default();
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(damaged)?;
            let path = entry.name().map_err(damaged)?.replace('\\', "/");
            // The declared sizes may be lies, so only what really comes out counts.
            let room = limits::UNPACKED_BYTES.saturating_sub(usage.unpacked);
            let mut content = Vec::new();
            usage.unpacked += entry.take(room as u64 + 1).read_to_end(&mut content).map_err(damaged)?;
            if content.len() > room {
                return Err(too_large());
            }
            archive.insert(path.trim_start_matches("./"), content.into());
        }
        Ok(archive)
    }

    pub fn insert(&mut self, path: &str, content: Bytes) {
        self.0.insert(lookup_key(path), (path.to_owned(), content));
    }

    pub fn get(&self, path: &str) -> Option<&Bytes> {
        self.0.get(&lookup_key(path)).map(|(_, content)| content)
    }

    /// In the order of their paths.
    pub fn files(&self) -> impl Iterator<Item = (&str, &Bytes)> {
        self.0.values().map(|(path, content)| (path.as_str(), content))
    }
}

pub(super) fn damaged(error: impl std::fmt::Display) -> Problem {
    let detail: String = error.to_string().chars().take(120).collect();
    let hint = "Save or zip it again, without a password.";
    Problem::error(1, format!("the file is damaged or locked ({detail})"), hint)
}
