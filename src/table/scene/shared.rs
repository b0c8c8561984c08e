//! Offers that are made once, for every viewer and every move that they would be the same for.
//!
//! What must hold: a viewer gets the offers that would have been made for them. So their maker is a plain function, which
//! can read nothing but its facts, and they are found by those facts.

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Arc, LazyLock};

use crate::cache::Cache;
use crate::scene::{Offer, Terms};

static MADE: LazyLock<Cache<u64, Arc<[Offer]>>> = LazyLock::new(|| Cache::new(32 << 20));
/// Keyed at random, so that nobody can craft a name for which they are given another table's offers.
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

pub(super) fn shared<F: Hash>(facts: F, make: fn(F) -> Vec<Offer>) -> Vec<Offer> {
    let key = HASHER.hash_one((make, &facts));
    MADE.get(&key).map(|offers| offers.to_vec()).unwrap_or_else(|| {
        let offers = make(facts);
        MADE.insert(key, offers.as_slice().into(), size_of::<Terms>() + weight(&offers));
        offers
    })
}

/// Twice their own size allows for their texts.
fn weight(offers: &[Offer]) -> usize {
    offers.iter().map(|offer| 2 * size_of::<Terms>() + weight(offer.choices())).sum()
}
