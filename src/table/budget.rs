//! How much one action may do. A set-up's button can repeat a move of thousands of cards for every player, and what it
//! costs is paid while the table is locked, again in the journal, and again for each viewer.
//!
//! The budget counts work and not time, so that an action is allowed or refused alike on every machine.

use super::Refusal;
use super::limits::{Excess, MOVED, SEARCHED, TOLD};

/// What an action has spent so far.
#[derive(Default)]
pub struct Budget {
    moved: usize,
    searched: usize,
    told: usize,
}

impl Budget {
    /// Counts cards that change places.
    pub fn carry(&mut self, cards: usize) {
        self.moved += cards;
    }

    /// Counts cards that are looked through.
    pub fn search(&mut self, cards: usize) {
        self.searched += cards;
    }

    /// Counts an event that names so many cards. Its other facts take the room of a few dozen.
    pub fn tell(&mut self, cards: usize) {
        self.told += cards + 25;
    }

    /// Refuses once any limit is passed. Whatever repeats a move asks this each time round.
    pub fn check(&self) -> Result<(), Refusal> {
        let spent = [
            (self.moved > MOVED, Excess::Moved),
            (self.searched > SEARCHED, Excess::Searched),
            (self.told > TOLD, Excess::Told),
        ];
        spent
            .into_iter()
            .find(|(is_over, _)| *is_over)
            .map_or(Ok(()), |(_, excess)| Err(Refusal::OverBudget(excess)))
    }
}
