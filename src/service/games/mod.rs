//! The games in progress.

use std::sync::Arc;

use super::{Failure, Versions};
use crate::ids::TableKey;
use crate::store::Store;

pub struct Games;

impl Games {
    pub(super) fn new(_store: Store, _versions: Arc<Versions>) -> Self {
        Self
    }

    pub(super) fn evict_idle(&self) {}

    /// Records which message is the game's board, and returns the one that was.
    pub async fn set_board(&self, _key: TableKey, _board: Option<u64>) -> Result<Option<u64>, Failure> {
        Ok(None)
    }
}
