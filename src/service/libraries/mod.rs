//! The decks that each channel can play with.

use std::sync::Arc;

use super::{Call, Failure};
use crate::deck::read::Folder;
use crate::deck::{ImageId, Library};
use crate::store::Store;

pub struct Libraries {
    folder: Folder,
}

impl Libraries {
    pub(super) fn new(_store: Store, folder: Folder) -> Self {
        Self { folder }
    }

    pub(super) fn evict_idle(&self) {}

    pub async fn at(&self, _call: &Call) -> Result<Arc<Library>, Failure> {
        Ok(self.folder.library())
    }

    /// A card's picture file, if it is still to be had.
    pub async fn picture(&self, _id: ImageId) -> Option<Arc<[u8]>> {
        None
    }

    /// Reads the deck folder again if it has changed.
    pub async fn refresh_folder(&self) {}
}
