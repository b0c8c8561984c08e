//! Runs actions: lock the channel's state, apply the action to a copy, commit, and hand out views.

mod acting;
mod boards;
mod encoding;
mod erasure;
mod failure;
mod feed;
pub mod games;
mod history;
pub mod libraries;
mod live;
mod log;
mod opening;
mod pages;
mod passes;
mod patch;
mod pictures;
mod recent;
mod shared;
mod showing;
mod slots;
mod tables;
#[cfg(test)]
mod tests;
mod timers;
mod upkeep;
mod uptime;
mod versions;
mod watchers;

use std::sync::Arc;

pub use failure::Failure;
pub use feed::Changed;
use feed::Feed;
use games::Games;
pub use history::NEWEST;
use libraries::Libraries;
pub use log::{LogCursor, LogPage};
pub use opening::{open_deck, with_decks};
pub use pages::GamePress;
pub use passes::{LINK_LIFE, PassId, RIGHTS_LIFE, Session};
use pictures::Pictures;
use shared::Shared;
pub use showing::Showing;
pub use tables::{Acted, Tables};
pub use upkeep::Membership;
use uptime::Uptime;
use versions::Versions;

pub use watchers::Watching;

use crate::ids::{Person, TableKey, Timestamp};
use crate::import::Folder;
use crate::store::{NewEntry, Store};
pub use crate::store::{Pass, Posted, StateKey, StateKind};

pub struct Service {
    pub watchers: watchers::Watchers,
    pub tables: Tables,
    pub games: Games,
    pub libraries: Libraries,
    pub feed: Arc<Feed>,
    pub uptime: Arc<Uptime>,
    pictures: Pictures,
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
        let shared = Shared::new(store);
        let (tables, games) = (Tables::new(&shared), Games::new(&shared));
        let Shared { store, versions, feed, uptime } = shared;
        Self {
            tables,
            games,
            watchers: watchers::Watchers::default(),
            libraries: Libraries::new(store.clone(), folder),
            feed,
            uptime,
            pictures: Pictures::new(),
            versions,
            store,
        }
    }

    /// The time by which clocks and rights run out. It is the real one, but for what a test has skipped.
    pub fn now(&self) -> Timestamp {
        self.games.time(Timestamp::now())
    }

    pub async fn check_store(&self) -> Result<(), Failure> {
        Ok(self.store.check_writable().await?)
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
