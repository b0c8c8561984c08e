//! Values that are loaded at first use, each behind its own lock, and dropped again when idle.

use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

use dashmap::DashMap;
use tokio::sync::{Mutex, OwnedMutexGuard};

pub struct Slots<K, V>(DashMap<K, Arc<Mutex<Option<V>>>>);

/// A locked slot. It is empty until its value is loaded, and while a write's outcome is not known.
pub type Slot<V> = OwnedMutexGuard<Option<V>>;

pub trait Cached {
    fn used(&self) -> Instant;

    /// What it counts for against the budget, in bytes.
    fn weight(&self) -> usize;
}

impl<K: Eq + Hash, V: Cached> Slots<K, V> {
    pub fn new() -> Self {
        Self(DashMap::new())
    }

    pub async fn lock(&self, key: K) -> Slot<V> {
        let slot = Arc::clone(&self.0.entry(key).or_default());
        slot.lock_owned().await
    }

    /// Drops the values that have been idle for the longer of the two times. Past the budget, those that were used
    /// longest ago go sooner, but never before the shorter time. One that is over the budget by itself goes then
    /// too, and pushes no other out.
    pub fn evict(&self, idle: RangeInclusive<Duration>, budget: usize) {
        let mut ages: Vec<_> = self.0.iter().filter_map(|slot| age_and_weight(&slot)).collect();
        ages.sort_unstable();
        let mut total = 0;
        let over_budget = ages.into_iter().filter(|(_, weight)| *weight <= budget).find(|(_, weight)| {
            total += weight;
            total > budget
        });
        let oldest = over_budget.map_or(*idle.end(), |(age, _)| age.min(*idle.end()).max(*idle.start()));
        let stays = |(age, weight)| age < if weight > budget { *idle.start() } else { oldest };
        // `retain` holds the map's lock, so nobody can take hold of a slot between the count and its removal.
        self.0.retain(|_, slot| Arc::strong_count(slot) > 1 || age_and_weight(slot).is_some_and(stays));
    }
}

fn age_and_weight<V: Cached>(slot: &Mutex<Option<V>>) -> Option<(Duration, usize)> {
    slot.try_lock().ok()?.as_ref().map(|value| (value.used().elapsed(), value.weight()))
}
