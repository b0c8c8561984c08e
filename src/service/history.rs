//! Reading a table's history back, as everyone or as one user may see it.

use std::collections::HashSet;

use super::encoding::decode;
use super::{Failure, Tables};
use crate::heavy;
use crate::ids::{TableKey, UserId};
use crate::secrecy::Private;
use crate::store::{ANY_SIZE, JournalEntry};
use crate::table::scene::Log;
use crate::table::{Event, Journaled, Record, Shelf};

/// A step that no table reaches, for asking for the newest.
pub const NEWEST: u64 = i64::MAX.cast_unsigned();

/// Roughly the memory that a stretch of history may take, with the decks that it names.
const STRETCH: usize = 16 << 20;
/// How much larger events are in memory than in the journal.
const UNPACKED: usize = 16;

/// Bytes of one journal row. Only an earlier release wrote larger ones, and every scene would pay for them.
const LARGEST_IN_A_LOG: u64 = 1 << 20;

/// Some actions of one table, newest first. They come out only as records.
pub struct History {
    actions: Vec<Journaled>,
    /// Whether there were fewer than were asked for.
    is_all: bool,
}

impl History {
    /// The step from which to read on backwards, unless the beginning has been reached.
    pub fn step_before(&self) -> Option<u64> {
        self.actions.last()?.step.checked_sub(1).filter(|step| *step > 0 && !self.is_all)
    }

    pub fn public(&self) -> Vec<Record> {
        self.actions.iter().map(Journaled::public).collect()
    }

    pub fn private(&self, viewer: UserId) -> Private<Vec<Record>> {
        self.actions.iter().fold(Private::new(viewer, Vec::new()), |records, action| {
            records.and(action.private(viewer)).map(|(mut records, record)| {
                records.extend(record);
                records
            })
        })
    }
}

impl Tables {
    /// Up to `limit` actions, from step `newest` backwards.
    pub async fn history(&self, key: TableKey, newest: u64, limit: u64) -> Result<History, Failure> {
        self.history_within(key, newest, limit, usize::MAX, ANY_SIZE).await
    }

    /// As many actions as can be held at once, from step `newest` backwards.
    pub async fn stretch_of_history(&self, key: TableKey, newest: u64) -> Result<History, Failure> {
        let limit = self.store.journal_batch(key, newest.min(NEWEST)).await?;
        self.history_within(key, newest, limit, STRETCH, ANY_SIZE).await
    }

    async fn history_within(
        &self,
        key: TableKey,
        newest: u64,
        limit: u64,
        room: usize,
        largest: u64,
    ) -> Result<History, Failure> {
        let entries = self.store.journal(key, newest.min(NEWEST), limit, largest).await?;
        let is_all = (entries.len() as u64) < limit;
        let (mut actions, mut weight, mut counted) = (Vec::new(), 0, HashSet::new());
        heavy::weigh(UNPACKED * entries.iter().map(|entry| entry.events.len()).sum::<usize>()).await;
        for JournalEntry { seq: step, at, actor, undone, events } in entries {
            if weight > room {
                return Ok(History { is_all: false, actions });
            }
            weight += UNPACKED * events.len();
            // One damaged line must not make the rest of a journal unreadable.
            let events: Vec<Event> = decode(&events).unwrap_or_default();
            let shelf = match self.versions.get_all(events.iter().flat_map(Event::versions).collect()).await {
                Err(Failure::Damaged(_)) => Shelf::default(),
                decks => Shelf::new(decks?),
            };
            let new_decks = shelf.decks().iter().filter(|deck| counted.insert(deck.version()));
            weight += new_decks.map(|deck| deck.weight()).sum::<usize>();
            actions.push(Journaled { step, at, actor, undone, events, shelf });
        }
        Ok(History { is_all, actions })
    }

    pub(super) async fn action_at(&self, key: TableKey, step: u64) -> Result<Option<Journaled>, Failure> {
        Ok(self.history(key, step, 1).await?.actions.pop().filter(|action| action.step == step))
    }

    pub(super) async fn history_for_a_log(
        &self,
        key: TableKey,
        newest: u64,
        limit: u64,
    ) -> Result<History, Failure> {
        self.history_within(key, newest, limit, STRETCH, LARGEST_IN_A_LOG).await
    }

    pub(super) async fn log_up_to(&self, key: TableKey, step: u64) -> Result<Log, Failure> {
        Ok(Log::of(self.history_for_a_log(key, step, Log::LENGTH as u64).await?.actions))
    }
}
