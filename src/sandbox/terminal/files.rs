//! Files that the player uploads, and a temporary folder for those that the bot attaches.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::sandbox::{Attachment, File};

/// More than any bot accepts, so that the bot's own limit is the one that players meet.
const LARGEST_UPLOAD: u64 = 100 << 20;

pub fn upload(path: &str) -> io::Result<File> {
    let home = path.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
    let path = home.unwrap_or_else(|| path.into());
    let mut bytes = Vec::new();
    if fs::File::open(&path)?.take(LARGEST_UPLOAD + 1).read_to_end(&mut bytes)? as u64 > LARGEST_UPLOAD {
        return Err(io::Error::other("it is over 100 MiB"));
    }
    Ok(File {
        name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        bytes: bytes.into(),
    })
}

/// The folder is made at first use, and outlives the program so that a script's files can be opened.
#[derive(Default)]
pub struct Downloads {
    folder: Option<PathBuf>,
    saved: usize,
}

impl Downloads {
    pub fn save(&mut self, file: &Attachment) -> io::Result<PathBuf> {
        let folder = match &self.folder {
            Some(folder) => folder,
            None => self.folder.insert(private_folder(&env::temp_dir())?),
        };
        self.saved += 1;
        let path = folder.join(format!("{}-{}", self.saved, safe_name(&file.name)));
        fs::write(&path, &file.bytes)?;
        Ok(path)
    }
}

fn private_folder(parent: &Path) -> io::Result<PathBuf> {
    let folder = parent.join(format!("{}-{:08x}", env!("CARGO_PKG_NAME"), rand::random::<u32>()));
    let builder = &mut fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
    builder.create(&folder)?;
    Ok(folder)
}

/// Keeps the end of a long name, where its extension is.
fn safe_name(name: &str) -> String {
    let kept = name.chars().skip(name.chars().count().saturating_sub(50));
    kept.map(|c| if c.is_alphanumeric() || ".-".contains(c) { c } else { '_' }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_name_cannot_leave_its_folder_or_grow_too_long() {
        assert_eq!(safe_name("../a\\b:\u{1b}é.png"), ".._a_b__é.png");
        assert_eq!(safe_name(&format!("{}.md", "x".repeat(300))), format!("{}.md", "x".repeat(47)));
    }
}
