//! A deck as a file to download.

use std::collections::HashMap;

use bytes::Bytes;

use super::pictures_of;
use crate::deck::{Draft, ImageId};
use crate::import::export::{to_csv, to_toml, to_zip};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    /// In a zip with its picture files, if it has any.
    Toml,
    Csv,
}

pub struct Export {
    pub deck: String,
    pub file: String,
    pub bytes: Vec<u8>,
    /// The deck has picture files that are not in this one.
    pub lacks_pictures: bool,
}

/// A zip that would be larger than `room` gives way to the TOML file alone.
pub fn export(
    draft: &Draft,
    format: ExportFormat,
    pictures: &HashMap<ImageId, Bytes>,
    room: usize,
) -> Export {
    let shown = pictures_of(draft);
    let zip = (format == ExportFormat::Toml && !pictures.is_empty())
        .then(|| to_zip(draft, |id| pictures.get(&id).cloned()).ok())
        .flatten()
        .filter(|zip| zip.len() <= room);
    let lacks_pictures = shown.iter().any(|id| zip.is_none() || !pictures.contains_key(id));
    let (extension, bytes) = match (zip, format) {
        _ if let Some(game) = &draft.script => ("lua", game.source.clone().into_bytes()),
        (Some(zip), _) => ("zip", zip),
        (None, ExportFormat::Toml) => ("toml", to_toml(draft).into_bytes()),
        (None, ExportFormat::Csv) => ("csv", to_csv(draft).into_bytes()),
    };
    let words: Vec<_> =
        draft.name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let stem = if words.is_empty() { "deck".to_owned() } else { words.join("_") };
    Export { deck: draft.name.clone(), file: format!("{stem}.{extension}"), bytes, lacks_pictures }
}
