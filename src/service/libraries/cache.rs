//! The collections that are in use, kept equal to the store and linked over the folder as it is now.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dashmap::DashMap;
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::folder::Watched;
use super::off_thread;
use crate::collection::{Collection, Settings};
use crate::service::Failure;
use crate::service::encoding::decode;
use crate::service::live::retrying;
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
    slots: DashMap<u64, Arc<Mutex<Slot>>>,
    store: Store,
}

/// Empty until it is loaded, and while a write's outcome is not known.
type Slot = Option<Entry>;

pub(super) struct Entry {
    current: Current,
    weight: usize,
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
        Self { weight: current.collection.weight().max(LEAST_WEIGHT), current, used: Instant::now() }
    }
}

impl Cache {
    pub fn new(store: Store) -> Self {
        Self { slots: DashMap::new(), store }
    }

    pub async fn get(&self, owner: u64, folder: &Watched) -> Result<Current, Failure> {
        // Asked before locking, so that a server's tables do not queue for each other's round trips.
        let stored_revision =
            if self.store.is_exclusive() { None } else { Some(self.store.library_revision(owner).await?) };
        let mut slot = self.lock(owner).await;
        let bare = folder.bare();
        let cached =
            slot.as_mut().filter(|it| stored_revision.is_none_or(|stored| stored == it.current.revision));
        let current = match cached {
            Some(entry) if Arc::ptr_eq(entry.current.collection.beneath(), bare.beneath()) => {
                entry.used = Instant::now();
                return Ok(entry.current.clone());
            }
            Some(entry) => relink(entry.current.clone(), bare).await?,
            None if stored_revision == Some(0) => without_library(bare),
            // Boxed, so that every draw does not carry the state of a load around.
            None => Box::pin(retrying(|| self.load(owner, Arc::clone(&bare)))).await?,
        };
        *slot = Some(Entry::new(current.clone()));
        Ok(current)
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
        let link = move || {
            Collection::from_stored(settings, stored.decks, stored.pictures, Arc::clone(bare.beneath()))
        };
        Ok(Current {
            revision,
            collection: Arc::new(off_thread(link).await?),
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
    pub async fn empty(&self, owner: u64) -> OwnedMutexGuard<Slot> {
        let mut slot = self.lock(owner).await;
        *slot = None;
        slot
    }

    async fn lock(&self, owner: u64) -> OwnedMutexGuard<Slot> {
        let slot = Arc::clone(&self.slots.entry(owner).or_default());
        slot.lock_owned().await
    }

    pub fn evict_idle(&self) {
        let mut ages: Vec<_> = self.slots.iter().filter_map(|slot| age_and_weight(&slot)).collect();
        ages.sort_unstable();
        let mut total = 0;
        let over_budget = ages.into_iter().find(|(_, weight)| {
            total += weight;
            total > BUDGET
        });
        let oldest = over_budget.map_or(IDLE, |(age, _)| age.clamp(IN_USE, IDLE));
        self.slots.retain(|_, slot| {
            Arc::strong_count(slot) > 1 || age_and_weight(slot).is_some_and(|(age, _)| age < oldest)
        });
    }
}

fn without_library(bare: Arc<Collection>) -> Current {
    Current { revision: 0, collection: bare, acted_on: None }
}

async fn relink(old: Current, bare: Arc<Collection>) -> Result<Current, Failure> {
    if old.revision == 0 {
        return Ok(without_library(bare));
    }
    off_thread(move || Current {
        collection: Arc::new(old.collection.over(Arc::clone(bare.beneath()))),
        ..old
    })
    .await
}

fn age_and_weight(slot: &Mutex<Slot>) -> Option<(Duration, usize)> {
    slot.try_lock().ok()?.as_ref().map(|entry| (entry.used.elapsed(), entry.weight))
}
