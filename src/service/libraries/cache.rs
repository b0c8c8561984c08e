//! The collections that are in use, kept equal to the store and linked over the folder as it is now.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::folder::Watched;
use crate::collection::{Collection, Settings};
use crate::heavy;
use crate::service::Failure;
use crate::service::encoding::decode;
use crate::service::live::retrying;
use crate::service::slots::{Cached, Slot, Slots};
use crate::store::Store;
use crate::store::libraries::LibraryWrite;

/// A collection leaves memory after this long unused.
const IDLE: Duration = Duration::from_secs(600);
/// Past this many bytes, those that were used longest ago leave sooner.
const BUDGET: usize = 32 << 20;
/// But none leaves while it is being played with, or a large one would be loaded again for every draw.
const IN_USE: Duration = Duration::from_secs(60);
/// What an entry counts for at least, which bounds the number of owners without a library.
const LEAST_WEIGHT: usize = 2048;

pub(super) struct Cache {
    slots: Slots<u64, Entry>,
    store: Store,
}

pub(super) struct Entry {
    current: Current,
    used: Instant,
}

#[derive(Clone)]
pub(super) struct Current {
    /// 0 if the owner has no library.
    pub revision: u64,
    pub collection: Arc<Collection>,
    pub acted_on: Option<Arc<[u64]>>,
}

/// What is stored for a library besides its decks and pictures.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Head {
    pub settings: Settings,
    /// The interactions that changed it last, so that a repeated one acts once.
    pub acted_on: Vec<u64>,
}

impl Entry {
    fn new(current: Current) -> Self {
        Self { current, used: Instant::now() }
    }

    fn is_over(&self, bare: &Collection) -> bool {
        Arc::ptr_eq(self.current.collection.beneath(), bare.beneath())
    }

    fn take_up(&mut self) -> Current {
        self.used = Instant::now();
        if let Some(lighter) = self.current.collection.lightened() {
            self.current.collection = Arc::new(lighter);
        }
        self.current.clone()
    }
}

impl Cache {
    pub fn new(store: Store) -> Self {
        Self { slots: Slots::new(), store }
    }

    pub async fn get(&self, owner: u64, folder: &Watched) -> Result<Current, Failure> {
        // Asked before locking, so that a server's tables do not queue for each other's round trips.
        let stored_revision =
            if self.store.is_exclusive() { None } else { Some(self.store.library_revision(owner).await?) };
        let mut slot = self.slots.lock(owner).await;
        let bare = folder.bare();
        let cached =
            slot.as_mut().filter(|it| stored_revision.is_none_or(|stored| stored == it.current.revision));
        let current = match cached {
            Some(entry) if entry.is_over(&bare) => return Ok(entry.take_up()),
            Some(entry) => relink(owner, entry.current.clone(), bare).await?,
            None if stored_revision == Some(0) => without_library(bare),
            // Boxed, so that every draw does not carry the state of a load around.
            None => Box::pin(retrying(|| self.load(owner, Arc::clone(&bare)))).await?,
        };
        *slot = Some(Entry::new(current.clone()));
        Ok(current)
    }

    /// What is in memory, without asking whether another process has changed it.
    pub async fn unchecked(&self, owner: u64, folder: &Watched) -> Option<Current> {
        self.slots
            .lock(owner)
            .await
            .as_mut()
            .filter(|entry| entry.is_over(&folder.bare()))
            .map(Entry::take_up)
    }

    async fn load(&self, owner: u64, bare: Arc<Collection>) -> Result<Current, Failure> {
        let Some(stored) = self.store.library(owner).await? else { return Ok(without_library(bare)) };
        let revision = stored.revision;
        if !self.store.is_exclusive() && self.store.library_revision(owner).await? != revision {
            return Err(Failure::Conflict);
        }
        let Head { settings, acted_on } = decode(&stored.settings).unwrap_or_else(|failure| {
            tracing::warn!("the library of {owner} falls back to the default settings: {failure}");
            Head::default()
        });
        let size = stored.decks.iter().map(|(_, deck)| deck.size()).sum();
        let link = move || {
            Collection::from_stored(settings, stored.decks, stored.pictures, Arc::clone(bare.beneath()))
        };
        Ok(Current {
            revision,
            collection: Arc::new(heavy::by_size(owner, size, link).await?),
            acted_on: Some(acted_on.into()),
        })
    }

    /// Writes durably, and makes `next` what the owner's tables see.
    pub async fn commit(&self, owner: u64, write: LibraryWrite, next: Current) -> Result<(), Failure> {
        let mut slot = self.empty(owner).await;
        if !self.store.write_library(write).await? {
            return Err(Failure::Conflict);
        }
        *slot = Some(Entry::new(next));
        Ok(())
    }

    /// Drops what is cached, and keeps it from being loaded again for as long as the guard lives.
    pub async fn empty(&self, owner: u64) -> Slot<Entry> {
        let mut slot = self.slots.lock(owner).await;
        *slot = None;
        slot
    }

    pub fn evict_idle(&self) {
        self.slots.evict(IN_USE..=IDLE, BUDGET);
    }
}

impl Cached for Entry {
    fn used(&self) -> Instant {
        self.used
    }

    fn weight(&self) -> usize {
        self.current.collection.weight().max(LEAST_WEIGHT)
    }
}

fn without_library(bare: Arc<Collection>) -> Current {
    Current { revision: 0, collection: bare, acted_on: None }
}

async fn relink(owner: u64, old: Current, bare: Arc<Collection>) -> Result<Current, Failure> {
    if old.revision == 0 {
        return Ok(without_library(bare));
    }
    let size = old.collection.full_weight();
    let link =
        move || Current { collection: Arc::new(old.collection.over(Arc::clone(bare.beneath()))), ..old };
    Ok(heavy::by_size(owner, size, link).await?)
}
