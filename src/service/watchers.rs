//! Who has a hand or a page that is following a table or a game, as far as this process knows.

use std::sync::Arc;

use dashmap::DashMap;

use super::StateKey;
use crate::ids::UserId;

#[derive(Clone, Default)]
pub struct Watchers(Arc<DashMap<(StateKey, UserId), usize>>);

/// Counts its user as watching until it is dropped.
pub struct Watching(Watchers, (StateKey, UserId));

impl Watchers {
    pub fn add(&self, state: StateKey, user: UserId) -> Watching {
        *self.0.entry((state, user)).or_default() += 1;
        Watching(self.clone(), (state, user))
    }

    pub fn has(&self, state: StateKey, user: UserId) -> bool {
        self.0.contains_key(&(state, user))
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.0.0.remove_if_mut(&self.1, |_, count| {
            *count = count.saturating_sub(1);
            *count == 0
        });
    }
}
