//! `cutdeck init`: writes the starter decks and a config file here, overwriting nothing.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::Fatal;
use crate::config::DEFAULT_FILE;
use crate::import::starter_files;

const CONFIG: &[u8] = include_bytes!("../../config/cutdeck.example.toml");

pub fn run() -> Result<ExitCode, Fatal> {
    let decks = starter_files().into_iter().map(|(path, content)| (format!("decks/{path}"), content));
    let mut out = io::stdout();
    let definitions = ("definitions/cutdeck.lua".to_owned(), crate::script::DEFINITIONS.as_bytes());
    for (path, content) in decks.chain([definitions, (DEFAULT_FILE.to_owned(), CONFIG)]) {
        let written = write_new(Path::new(&path), content, path == DEFAULT_FILE).map_err(|error| {
            format!("{path} could not be written ({error}); run this in a folder that you can write to.")
        })?;
        // A closed pipe is no reason to stop halfway.
        _ = writeln!(out, "{} {path}", if written { "wrote" } else { "kept your" });
    }
    _ = writeln!(
        out,
        "\nEdit them, then run `cutdeck check decks`, `cutdeck try` or `cutdeck` in this folder."
    );
    Ok(ExitCode::SUCCESS)
}

/// False if something of that name is there already. A file that `holds_secrets` is for its owner alone.
fn write_new(path: &Path, content: &[u8], holds_secrets: bool) -> io::Result<bool> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if holds_secrets { 0o600 } else { 0o666 });
    #[cfg(not(unix))]
    let _ = holds_secrets;
    match options.write(true).create_new(true).open(path) {
        // Half a file would be kept as the user's own at the next run.
        Ok(mut file) => file.write_all(content).map(|()| true).inspect_err(|_| _ = fs::remove_file(path)),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}
