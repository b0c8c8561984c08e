//! Deck versions by hash, shared in memory among all the tables that use them.

use std::sync::{Arc, Weak};

use dashmap::DashMap;

use super::Failure;
use crate::deck::{Deck, Version};
use crate::heavy;
use crate::store::Store;

/// How much larger a deck can be in memory than in the store.
const UNPACKED: usize = 32;

pub struct Versions {
    in_memory: DashMap<Version, Weak<Deck>>,
    store: Store,
}

impl Versions {
    pub fn new(store: Store) -> Self {
        Self { in_memory: DashMap::new(), store }
    }

    pub async fn get(&self, version: Version) -> Result<Arc<Deck>, Failure> {
        if let Some(deck) = self.in_memory.get(&version).and_then(|deck| deck.upgrade()) {
            return Ok(deck);
        }
        let content =
            self.store.deck_version(version).await?.ok_or_else(|| Failure::damaged("a deck is missing"))?;
        heavy::weigh(UNPACKED * content.len()).await;
        let deck = Arc::new(Deck::from_stored(&content).map_err(Failure::damaged)?);
        if deck.version() != version {
            return Err(Failure::damaged("a deck does not match its hash"));
        }
        self.in_memory.insert(version, Arc::downgrade(&deck));
        Ok(deck)
    }

    pub async fn get_all(&self, mut versions: Vec<Version>) -> Result<Vec<Arc<Deck>>, Failure> {
        versions.sort_unstable();
        versions.dedup();
        let mut decks = Vec::with_capacity(versions.len());
        for version in versions {
            decks.push(self.get(version).await?);
        }
        Ok(decks)
    }

    /// Offers decks that are in memory anyway, which spares reading them back.
    pub fn share(&self, decks: &[Arc<Deck>]) {
        for deck in decks {
            self.in_memory.insert(deck.version(), Arc::downgrade(deck));
        }
    }

    pub fn forget_unused(&self) {
        self.in_memory.retain(|_, deck| deck.strong_count() > 0);
    }
}
