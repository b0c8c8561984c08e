//! The latest things that the whole table saw.

use serde::{Deserialize, Serialize};

const KEPT: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Log<E> {
    recent: Vec<E>,
    total: usize,
}

impl<E> Log<E> {
    pub fn new() -> Self {
        Self { recent: Vec::new(), total: 0 }
    }

    pub fn push(&mut self, event: E) {
        self.recent.push(event);
        self.recent.drain(..self.recent.len().saturating_sub(KEPT));
        self.total += 1;
    }

    /// Oldest first.
    pub fn recent(&self) -> &[E] {
        &self.recent
    }

    pub fn total(&self) -> usize {
        self.total
    }
}
