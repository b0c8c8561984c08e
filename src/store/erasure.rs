//! Deleting a channel's records, and taking one user out of them.

use std::sync::atomic::Ordering;

use super::sql::{Committed, Precondition, sql};
use super::{BATCH, JournalEntry, StateKind, Statement, Store, StoreError};
use crate::ids::{TableKey, Timestamp, UserId};

impl Store {
    pub async fn damaged_snapshots(&self, key: TableKey) -> Result<Vec<Vec<u8>>, StoreError> {
        let select = sql!(
            "SELECT snapshot FROM damaged_states WHERE guild = $1 AND channel = $2",
            key.guild_or_zero(),
            key.channel
        );
        self.query(select).await?.into_iter().map(|mut row| row.bytes()).collect()
    }

    /// Rises whenever this process changes states or their history behind its own cache's back.
    pub fn epoch(&self) -> u64 {
        self.epoch.load(Ordering::Acquire)
    }

    pub async fn channels_of_server(&self, guild: u64) -> Result<Vec<TableKey>, StoreError> {
        self.keys(sql!("SELECT DISTINCT guild, channel FROM states WHERE guild = $1", guild)).await
    }

    pub async fn channels_of_user(&self, user: UserId) -> Result<Vec<TableKey>, StoreError> {
        self.keys(sql!("SELECT guild, channel FROM appearances WHERE person = $1", user.0)).await
    }

    pub async fn has_others_than(&self, user: UserId, key: TableKey) -> Result<bool, StoreError> {
        let select = sql!(
            "SELECT person FROM appearances WHERE guild = $1 AND channel = $2 AND person <> $3 LIMIT 1",
            key.guild_or_zero(),
            key.channel,
            user.0,
        );
        Ok(self.query_one(select).await?.is_some())
    }

    pub async fn was_played_since(&self, key: TableKey, moment: Timestamp) -> Result<bool, StoreError> {
        let select = sql!(
            "SELECT seq FROM journal WHERE guild = $1 AND channel = $2 AND at >= $3 AND actor <> 0 LIMIT 1",
            key.guild_or_zero(),
            key.channel,
            moment,
        );
        Ok(self.query_one(select).await?.is_some())
    }

    /// Deletes a channel's table, game and history. The states go last, so that an erasure which is cut short
    /// leaves a playable table and can be run again.
    pub async fn erase_channel(&self, key: TableKey) -> Result<(), StoreError> {
        self.behind_the_cache(self.erase_journal(key, StateKind::Table)).await?;
        self.erase_journal(key, StateKind::Game).await?;
        let (guild, channel) = (key.guild_or_zero(), key.channel);
        let mut deletions = vec![
            sql!(
                "INSERT INTO erased_steps (id, step)
                 SELECT 0, seq FROM states WHERE guild = $1 AND channel = $2 AND kind = $3
                 ON CONFLICT (id) DO UPDATE SET step = excluded.step WHERE excluded.step > erased_steps.step",
                guild,
                channel,
                StateKind::Table,
            ),
            sql!("DELETE FROM states WHERE guild = $1 AND channel = $2", guild, channel),
            sql!("DELETE FROM journal WHERE guild = $1 AND channel = $2", guild, channel),
            sql!("DELETE FROM damaged_states WHERE guild = $1 AND channel = $2", guild, channel),
            sql!("DELETE FROM deck_uses WHERE guild = $1 AND channel = $2", guild, channel),
            sql!("DELETE FROM appearances WHERE guild = $1 AND channel = $2", guild, channel),
            sql!("DELETE FROM deleted_channels WHERE guild = $1 AND channel = $2", guild, channel),
        ];
        // A server's results are not its channel's, although an old server's first channel has the server's id.
        deletions
            .extend(key.guild.is_none().then(|| Statement::erase_results_at(channel)).into_iter().flatten());
        deletions.push(Statement::detach_matches(key));
        self.behind_the_cache(self.execute(deletions)).await
    }

    /// Buttons outlive an erasure and know a table by its steps, so a new table must not repeat an erased one's.
    /// One number serves all channels, so that nothing of an erased one is kept.
    pub(super) async fn last_erased_step(&self) -> Result<u64, StoreError> {
        self.query_one(sql!("SELECT step FROM erased_steps")).await?.map_or(Ok(0), |mut row| row.number())
    }

    async fn erase_journal(&self, key: TableKey, kind: StateKind) -> Result<(), StoreError> {
        let oldest = sql!(
            "DELETE FROM journal WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq IN (
                 SELECT seq FROM journal WHERE guild = $1 AND channel = $2 AND kind = $3 ORDER BY seq LIMIT $4
             )",
            key.guild_or_zero(),
            key.channel,
            kind,
            BATCH,
        );
        self.repeat_while_it_changes_rows(oldest).await
    }

    /// Deletes the game numbered `seq`. False if somebody acted first.
    pub async fn erase_game(&self, key: TableKey, seq: u64) -> Result<bool, StoreError> {
        let (guild, channel, kind) = (key.guild_or_zero(), key.channel, StateKind::Game);
        let state = sql!(
            "DELETE FROM states WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq = $4",
            guild,
            channel,
            kind,
            seq,
        );
        let moves =
            sql!("DELETE FROM journal WHERE guild = $1 AND channel = $2 AND kind = $3", guild, channel, kind);
        let erased = self.transact(vec![state.or_stop(Precondition::Conflict), moves]);
        Ok(self.behind_the_cache(erased).await? == Committed::Whole)
    }

    /// Replaces the table numbered `seq`, and drops the undo steps that lead back from it.
    /// False if somebody acted first.
    pub async fn rewrite_table(&self, key: TableKey, seq: u64, snapshot: &[u8]) -> Result<bool, StoreError> {
        let (guild, channel, kind) = (key.guild_or_zero(), key.channel, StateKind::Table);
        let state = sql!(
            "UPDATE states SET seq = seq + 1, snapshot = $5
             WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq = $4",
            guild,
            channel,
            kind,
            seq,
            snapshot,
        );
        let undo = sql!(
            "UPDATE journal SET undo = NULL WHERE guild = $1 AND channel = $2 AND kind = $3 AND undo IS NOT NULL",
            guild,
            channel,
            kind,
        );
        let written = self.transact(vec![state.or_stop(Precondition::Conflict), undo]);
        Ok(self.behind_the_cache(written).await? == Committed::Whole)
    }

    pub async fn rewrite_history(&self, rewrites: Vec<Statement>) -> Result<(), StoreError> {
        self.behind_the_cache(self.execute(rewrites)).await
    }

    pub(super) async fn repeat_while_it_changes_rows(&self, statement: Statement) -> Result<(), StoreError> {
        let statement = statement.or_stop(Precondition::Conflict);
        while self.transact(vec![statement.clone()]).await? == Committed::Whole {}
        Ok(())
    }

    pub(super) async fn keys(&self, select: Statement) -> Result<Vec<TableKey>, StoreError> {
        self.query(select).await?.into_iter().map(|mut row| row.key()).collect()
    }

    async fn behind_the_cache<T>(&self, write: impl Future<Output = T>) -> T {
        let written = write.await;
        self.epoch.fetch_add(1, Ordering::AcqRel);
        written
    }
}

impl Statement {
    pub(super) fn appears(user: UserId, key: TableKey) -> Self {
        sql!(
            "INSERT INTO appearances (person, guild, channel) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
            user.0,
            key.guild_or_zero(),
            key.channel,
        )
    }

    pub fn disappears(user: UserId, key: TableKey) -> Self {
        sql!(
            "DELETE FROM appearances WHERE person = $1 AND guild = $2 AND channel = $3",
            user.0,
            key.guild_or_zero(),
            key.channel,
        )
    }

    pub fn rewrite_entry(key: TableKey, entry: &JournalEntry) -> Self {
        sql!(
            "UPDATE journal SET actor = $5, actor_name = $6, events = $7
             WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq = $4",
            key.guild_or_zero(),
            key.channel,
            StateKind::Table,
            entry.seq,
            entry.actor.id.0,
            entry.actor.name.as_str(),
            entry.events.as_slice(),
        )
    }

    pub fn erase_entry(key: TableKey, seq: u64) -> Self {
        sql!(
            "DELETE FROM journal WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq = $4",
            key.guild_or_zero(),
            key.channel,
            StateKind::Table,
            seq
        )
    }

    /// Takes a user's id and name off their moves in a channel's games.
    pub fn forget_moves(user: UserId, key: TableKey) -> Self {
        sql!(
            "UPDATE journal SET actor = 0, actor_name = ''
             WHERE guild = $1 AND channel = $2 AND kind = $3 AND actor = $4",
            key.guild_or_zero(),
            key.channel,
            StateKind::Game,
            user.0,
        )
    }

    pub fn erase_damaged(key: TableKey, snapshot: &[u8]) -> Self {
        sql!(
            "DELETE FROM damaged_states WHERE guild = $1 AND channel = $2 AND snapshot = $3",
            key.guild_or_zero(),
            key.channel,
            snapshot
        )
    }
}
