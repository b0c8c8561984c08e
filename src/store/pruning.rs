//! Drops what no longer serves anybody, in small transactions. A table's history is never among it.

use super::sql::{BATCH, sql};
use super::{StateKind, Store, StoreError};
use crate::ids::{TableKey, Timestamp};

/// How many of a table's undo steps are kept, however old.
pub const UNDO_STEPS: u64 = 50;

impl Store {
    /// Prunes the journals' rows from before a moment. Any number of processes may do so at once.
    pub async fn prune_journals(&self, before: Timestamp) -> Result<(), StoreError> {
        for (kind, kept) in [(StateKind::Table, UNDO_STEPS), (StateKind::Game, 0)] {
            let mut after = TableKey { guild: None, channel: 0 };
            loop {
                let page = self.query(sql!(
                    "SELECT guild, channel, pruned FROM states
                     WHERE (guild, channel) > ($1, $2) AND kind = $3 AND seq > pruned + $4
                     ORDER BY guild, channel LIMIT $5",
                    after.guild_or_zero(),
                    after.channel,
                    kind,
                    kept,
                    BATCH,
                ));
                let page = page.await?;
                if page.is_empty() {
                    break;
                }
                for mut row in page {
                    after = row.key()?;
                    self.prune_journal(after, kind, row.number()?, before).await?;
                }
            }
        }
        Ok(())
    }

    /// Deletes the deck versions that no channel's table or history refers to.
    pub async fn prune_deck_versions(&self) -> Result<(), StoreError> {
        self.repeat_while_it_changes_rows(sql!(
            "DELETE FROM deck_versions WHERE version IN (
                 SELECT version FROM deck_versions AS stored
                 WHERE NOT EXISTS (SELECT 1 FROM deck_uses WHERE deck_uses.version = stored.version) LIMIT 20
             )"
        ))
        .await
    }

    async fn prune_journal(
        &self,
        key: TableKey,
        kind: StateKind,
        mut done: u64,
        before: Timestamp,
    ) -> Result<(), StoreError> {
        let (guild, channel) = (key.guild_or_zero(), key.channel);
        let kept_from = match kind {
            StateKind::Table => self.oldest_kept_step(key).await?,
            StateKind::Game => i64::MAX.cast_unsigned(),
        };
        loop {
            let batch = self.query(sql!(
                "SELECT seq, at FROM journal WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq > $4 AND seq < $5
                 ORDER BY seq LIMIT $6",
                guild, channel, kind, done, kept_from, BATCH,
            ));
            let mut last = done;
            for mut row in batch.await? {
                match (row.number()?, Timestamp(row.number()?.cast_signed())) {
                    (seq, at) if at < before => last = seq,
                    _ => break,
                }
            }
            if last == done {
                return Ok(());
            }
            let mark = sql!(
                "UPDATE states SET pruned = $4 WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq >= $4",
                guild,
                channel,
                kind,
                last,
            );
            let prune = match kind {
                StateKind::Table => sql!(
                    "UPDATE journal SET undo = NULL, interaction = NULL
                     WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq > $4 AND seq <= $5 AND at < $6",
                    guild,
                    channel,
                    kind,
                    done,
                    last,
                    before,
                ),
                StateKind::Game => sql!(
                    "DELETE FROM journal
                     WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq > $4 AND seq <= $5 AND at < $6",
                    guild,
                    channel,
                    kind,
                    done,
                    last,
                    before,
                ),
            };
            self.execute(vec![mark, prune]).await?;
            done = last;
        }
    }

    /// Steps that were undone have no patch, and so do not count.
    async fn oldest_kept_step(&self, key: TableKey) -> Result<u64, StoreError> {
        let select = sql!(
            "SELECT seq FROM journal WHERE guild = $1 AND channel = $2 AND kind = $3 AND undo IS NOT NULL
             ORDER BY seq DESC LIMIT $4",
            key.guild_or_zero(),
            key.channel,
            StateKind::Table,
            UNDO_STEPS,
        );
        self.query(select).await?.pop().map_or(Ok(0), |mut row| row.number())
    }
}
