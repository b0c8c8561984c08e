//! Erasing on request: a channel, a server, or one user wherever they have played.
//!
//! Each can be cut short and run again.

use super::encoding::{decode, encode};
use super::live::retrying;
use super::{Failure, Service, StateKind};
use crate::ids::{Person, TableKey, UserId};
use crate::scene::Stage;
use crate::store::{JournalEntry, Statement};
use crate::table::{ERASED, Event, Table, What};

impl Service {
    pub async fn erase_channel(&self, key: TableKey) -> Result<(), Failure> {
        self.end_passes(key, None).await?;
        let erased = self.store.erase_channel(key).await;
        self.publish_erasure(key);
        Ok(erased?)
    }

    fn publish_erasure(&self, key: TableKey) {
        for kind in [StateKind::Table, StateKind::Game] {
            self.feed.publish((key, kind), None, true);
        }
    }

    pub async fn erase_server(&self, guild: u64) -> Result<(), Failure> {
        self.end_passes_in(guild, None).await?;
        for key in self.store.channels_of_server(guild).await? {
            self.erase_channel(key).await?;
        }
        self.store.execute(Statement::erase_results_at(guild).into()).await?;
        self.libraries.forget(guild).await
    }

    /// Returns the number of channels that still name the user: erasing them there would spoil a game in
    /// progress, or the table is too damaged to edit.
    pub async fn erase_user(&self, user: UserId) -> Result<usize, Failure> {
        for key in self.store.tables_with_passes_of(user.0).await? {
            self.end_passes(key, Some(user)).await?;
        }
        let mut unfinished = 0;
        for key in self.store.channels_of_user(user).await? {
            if key.guild.is_none() && !self.store.has_others_than(user, key).await? {
                self.erase_channel(key).await?;
                continue;
            }
            let table_is_clear = retrying(|| self.forget_at_table(user, key)).await?;
            let game_is_clear = retrying(|| self.forget_in_game(user, key)).await?;
            self.forget_in_history(user, key).await?;
            self.publish_erasure(key);
            let damaged = self.store.damaged_snapshots(key).await?.into_iter().filter(|it| names(it, user));
            let mut rest: Vec<_> = damaged.map(|snapshot| Statement::erase_damaged(key, &snapshot)).collect();
            rest.push(Statement::forget_moves(user, key));
            if table_is_clear && game_is_clear {
                rest.push(Statement::disappears(user, key));
            } else {
                unfinished += 1;
            }
            self.store.execute(rest).await?;
        }
        self.store.execute(Statement::erase_results_of(user, ERASED).into()).await?;
        self.libraries.forget(user.0).await?;
        Ok(unfinished)
    }

    async fn forget_at_table(&self, user: UserId, key: TableKey) -> Result<bool, Failure> {
        let stored = self.store.state(key, StateKind::Table).await?;
        if stored.seq == 0 {
            return Ok(true);
        }
        let snapshot = match decode::<Table>(&stored.snapshot) {
            Ok(mut table) => {
                table.forget(user);
                encode(&table)?
            }
            Err(_) => stored.snapshot,
        };
        let is_written = self.store.rewrite_table(key, stored.seq, &snapshot).await?;
        if is_written { Ok(!names(&snapshot, user)) } else { Err(Failure::Conflict) }
    }

    /// A game that is over is deleted whole, as only its Rematch button needs it.
    async fn forget_in_game(&self, user: UserId, key: TableKey) -> Result<bool, Failure> {
        let stored = self.store.state(key, StateKind::Game).await?;
        if !names(&stored.snapshot, user) {
            return Ok(true);
        }
        match self.games.standing(key).await.map(|standing| standing.map(|it| it.stage())) {
            Ok(Some(Stage::Lobby | Stage::Playing)) => Ok(false),
            Ok(_) | Err(Failure::Damaged(_)) => {
                if self.store.erase_game(key, stored.seq).await? {
                    Ok(true)
                } else {
                    Err(Failure::Conflict)
                }
            }
            Err(failure) => Err(failure),
        }
    }

    async fn forget_in_history(&self, user: UserId, key: TableKey) -> Result<(), Failure> {
        let mut newest = super::NEWEST;
        loop {
            let page = self
                .store
                .journal(key, newest, self.store.journal_batch(key, newest).await?, crate::store::ANY_SIZE)
                .await?;
            let Some(oldest) = page.last() else { return Ok(()) };
            newest = oldest.seq.saturating_sub(1);
            let theirs =
                page.into_iter().filter(|entry| entry.actor.id == user || names(&entry.events, user));
            let rewrites = theirs.map(|entry| rewrite_without(user, key, entry));
            self.store.rewrite_history(rewrites.collect::<Result<_, Failure>>()?).await?;
        }
    }
}

fn rewrite_without(user: UserId, key: TableKey, mut entry: JournalEntry) -> Result<Statement, Failure> {
    // Events that cannot be read cannot be edited either, so they go.
    let mut events: Vec<Event> = decode(&entry.events).unwrap_or_default();
    if entry.actor.id == user {
        entry.actor = Person { id: UserId(0), name: ERASED.into() };
        events.retain(|event| !matches!(event.facts().what, What::Noted { .. }));
    }
    if events.is_empty() {
        return Ok(Statement::erase_entry(key, entry.seq));
    }
    events.iter_mut().for_each(|event| event.forget(user));
    Ok(Statement::rewrite_entry(key, &JournalEntry { events: encode(&events)?, ..entry }))
}

/// Whether encoded data holds the user's id. It works on damaged data too.
fn names(encoded: &[u8], user: UserId) -> bool {
    encode(&user).is_ok_and(|id| encoded.windows(id.len()).any(|bytes| bytes == id))
}
