//! A bounded map that keeps what was used lately.

use std::collections::HashMap;
use std::hash::Hash;
use std::mem;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Holds two generations of entries; when the young one is full, the old one is dropped.
pub struct Cache<K, V> {
    generations: Mutex<Generations<K, V>>,
    generation_weight: usize,
}

struct Generations<K, V> {
    young: HashMap<K, (V, usize)>,
    old: HashMap<K, (V, usize)>,
    young_weight: usize,
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    /// The weights of its entries never add up to more than `capacity`.
    pub fn new(capacity: usize) -> Self {
        let generations = Generations { young: HashMap::new(), old: HashMap::new(), young_weight: 0 };
        Self { generations: Mutex::new(generations), generation_weight: capacity / 2 }
    }

    pub fn get(&self, key: &K) -> Option<V> {
        let mut generations = self.lock();
        if let Some((value, _)) = generations.young.get(key) {
            return Some(value.clone());
        }
        let (key, (value, weight)) = generations.old.remove_entry(key)?;
        drop(generations);
        self.insert(key, value.clone(), weight);
        Some(value)
    }

    pub fn insert(&self, key: K, value: V, weight: usize) {
        if weight > self.generation_weight {
            return;
        }
        let mut generations = self.lock();
        if generations.young_weight + weight > self.generation_weight {
            generations.old = mem::take(&mut generations.young);
            generations.young_weight = 0;
        }
        generations.young_weight += weight;
        generations.young.insert(key, (value, weight));
    }

    fn lock(&self) -> MutexGuard<'_, Generations<K, V>> {
        self.generations.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stays_within_its_capacity_and_keeps_what_is_in_use() {
        let cache = Cache::new(80);
        cache.insert(0, "in use", 10);
        for key in 1..100 {
            cache.insert(key, "used once", if key % 9 == 0 { 500 } else { key % 25 });
            assert_eq!(cache.get(&0), Some("in use"));
            let kept = cache.lock();
            assert!(
                kept.young.values().chain(kept.old.values()).map(|(_, weight)| weight).sum::<usize>() <= 80
            );
        }
        assert_eq!(cache.get(&1), None);
    }
}
