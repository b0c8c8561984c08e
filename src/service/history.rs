//! Reading a table's history back, as everyone or as one user may see it.

use std::collections::HashSet;

use super::encoding::decode;
use super::{Failure, Tables};
use crate::heavy;
use crate::ids::{TableKey, UserId};
use crate::secrecy::Private;
use crate::store::JournalEntry;
use crate::table::{Event, EventView, Record, Shelf};

/// A step that no table reaches, for asking for the newest.
pub const NEWEST: u64 = i64::MAX.cast_unsigned();

/// Roughly the memory that a stretch of history may take, with the decks that it names.
const STRETCH: usize = 16 << 20;
/// How much larger events are in memory than in the journal.
const UNPACKED: usize = 16;

/// Some actions of one table, newest first. They come out only as records.
pub struct History {
    lines: Vec<Line>,
    /// Whether there were fewer than were asked for.
    is_all: bool,
}

pub(super) struct Line {
    pub entry: JournalEntry,
    pub events: Vec<Event>,
    pub shelf: Shelf,
}

impl Line {
    pub fn public(&self) -> Record {
        self.record(Event::public(&self.events, &self.shelf))
    }

    fn record(&self, events: Vec<EventView>) -> Record {
        let JournalEntry { seq, at, actor, undone, .. } = &self.entry;
        Record { step: *seq, at: *at, actor: actor.clone(), undone: *undone, events }
    }
}

impl History {
    /// The step from which to read on backwards, unless the beginning has been reached.
    pub fn step_before(&self) -> Option<u64> {
        self.lines.last()?.entry.seq.checked_sub(1).filter(|step| *step > 0 && !self.is_all)
    }

    pub fn public(&self) -> Vec<Record> {
        self.lines.iter().map(Line::public).collect()
    }

    pub fn private(&self, viewer: UserId) -> Private<Vec<Record>> {
        self.lines.iter().fold(Private::new(viewer, Vec::new()), |records, line| {
            records.and(Event::private(&line.events, &line.shelf, viewer)).map(|(mut records, events)| {
                records.extend(events.map(|events| line.record(events)));
                records
            })
        })
    }
}

impl Tables {
    /// Up to `limit` actions, from step `newest` backwards.
    pub async fn history(&self, key: TableKey, newest: u64, limit: u64) -> Result<History, Failure> {
        self.history_within(key, newest, limit, usize::MAX).await
    }

    /// As many actions as can be held at once, from step `newest` backwards.
    pub async fn stretch_of_history(&self, key: TableKey, newest: u64) -> Result<History, Failure> {
        let limit = self.store.journal_batch(key, newest.min(NEWEST)).await?;
        self.history_within(key, newest, limit, STRETCH).await
    }

    async fn history_within(
        &self,
        key: TableKey,
        newest: u64,
        limit: u64,
        room: usize,
    ) -> Result<History, Failure> {
        let entries = self.store.journal(key, newest.min(NEWEST), limit).await?;
        let is_all = (entries.len() as u64) < limit;
        let (mut lines, mut weight, mut counted) = (Vec::new(), 0, HashSet::new());
        heavy::weigh(UNPACKED * entries.iter().map(|entry| entry.events.len()).sum::<usize>()).await;
        for mut entry in entries {
            if weight > room {
                return Ok(History { is_all: false, lines });
            }
            weight += UNPACKED * entry.events.len();
            // One damaged line must not make the rest of a journal unreadable.
            let events: Vec<Event> = decode(&std::mem::take(&mut entry.events)).unwrap_or_default();
            let shelf = match self.versions.get_all(events.iter().flat_map(Event::versions).collect()).await {
                Err(Failure::Damaged(_)) => Shelf::default(),
                decks => Shelf::new(decks?),
            };
            let new_decks = shelf.decks().iter().filter(|deck| counted.insert(deck.version()));
            weight += new_decks.map(|deck| deck.weight()).sum::<usize>();
            lines.push(Line { entry, events, shelf });
        }
        Ok(History { is_all, lines })
    }

    pub(super) async fn line(&self, key: TableKey, step: u64) -> Result<Option<Line>, Failure> {
        Ok(self.history(key, step, 1).await?.lines.pop().filter(|line| line.entry.seq == step))
    }
}
