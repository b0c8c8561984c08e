//! Runs actions: lock the channel's state, apply the action to a copy, commit, and hand out views.

mod encoding;
mod erasure;
mod failure;
pub mod games;
mod history;
pub mod libraries;
mod live;
mod patch;
mod slots;
mod tables;
#[cfg(test)]
mod tests;
mod upkeep;
mod versions;

use std::sync::Arc;

pub use failure::Failure;
use games::Games;
pub use history::NEWEST;
use libraries::Libraries;
pub use tables::{Acted, Tables};
pub use upkeep::Membership;
use versions::Versions;

use crate::ids::{Person, TableKey, Timestamp};
use crate::import::Folder;
pub use crate::store::{Kind, StoreError};
use crate::store::{NewEntry, Store};

pub struct Service {
    pub tables: Tables,
    pub games: Games,
    pub libraries: Libraries,
    versions: Arc<Versions>,
    store: Store,
}

/// Who asks, where and when.
#[derive(Clone, Debug)]
pub struct Call {
    pub key: TableKey,
    pub interaction: u64,
    pub actor: Person,
    /// Whether the actor may manage messages here.
    pub moderator: bool,
    pub at: Timestamp,
}

impl Service {
    pub fn new(store: Store, folder: Folder) -> Self {
        let versions = Arc::new(Versions::new(store.clone()));
        Self {
            tables: Tables::new(store.clone(), Arc::clone(&versions)),
            games: Games::new(store.clone(), Arc::clone(&versions)),
            libraries: Libraries::new(store.clone(), folder),
            versions,
            store,
        }
    }

    pub async fn check_store(&self) -> Result<(), Failure> {
        Ok(self.store.check_writable().await?)
    }

    /// Frees the memory of whatever has not been used for a while.
    pub fn evict_idle(&self) {
        self.tables.evict_idle();
        self.games.evict_idle();
        self.libraries.evict_idle();
        self.versions.forget_unused();
    }
}

impl Call {
    fn entry(&self, events: Vec<u8>) -> NewEntry {
        NewEntry {
            interaction: Some(self.interaction),
            at: self.at,
            actor: Some(self.actor.clone()),
            events,
            undo: None,
            also: Vec::new(),
        }
    }
}
