//! What holds of the project as a whole: its layers, its reference, and what it has released.

mod in_progress;
mod layers;
mod reference;
mod released;

use std::path::{Path, PathBuf};

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
