//! The journal: one row an action, for history, for undo, and so that a repeated event acts once.

use super::sql::{Precondition, Row, sql};
use super::{BATCH, StateKind, Statement, Store, StoreError};
use crate::ids::{Person, TableKey, Timestamp, UserId};

/// The journal row of an action that is being committed.
pub struct NewEntry {
    /// None for what the bot does by itself, such as acting on a deadline.
    pub interaction: Option<u64>,
    pub at: Timestamp,
    pub actor: Option<Person>,
    pub events: Vec<u8>,
    pub undo: Option<Vec<u8>>,
    /// Other writes that stand or fall with this one.
    pub also: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct JournalEntry {
    pub seq: u64,
    pub at: Timestamp,
    pub actor: Person,
    pub undone: bool,
    pub events: Vec<u8>,
}

impl NewEntry {
    /// For what the bot does by itself.
    pub fn unprompted(at: Timestamp) -> Self {
        Self { interaction: None, at, actor: None, events: Vec::new(), undo: None, also: Vec::new() }
    }
    pub(super) fn insert(&self, key: TableKey, kind: StateKind, seq: u64) -> Statement {
        sql!(
            "INSERT INTO journal (guild, channel, kind, seq, interaction, at, actor, actor_name, events, undo)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (interaction) DO NOTHING",
            key.guild_or_zero(),
            key.channel,
            kind,
            seq,
            self.interaction,
            self.at,
            self.actor.as_ref().map_or(0, |actor| actor.id.0),
            self.actor.as_ref().map_or("", |actor| actor.name.as_str()),
            self.events.as_slice(),
            self.undo.as_deref(),
        )
        .or_stop(Precondition::Duplicate)
    }
}

impl JournalEntry {
    fn read(mut row: Row) -> Result<Self, StoreError> {
        Ok(Self {
            seq: row.number()?,
            at: Timestamp(row.number()?.cast_signed()),
            actor: Person { id: UserId(row.number()?), name: row.text()? },
            undone: row.number()? != 0,
            events: row.bytes()?,
        })
    }
}

impl Statement {
    /// A patch that has been pruned or erased meanwhile stays gone.
    pub fn replace_undo(key: TableKey, seq: u64, undo: &[u8]) -> Self {
        sql!(
            "UPDATE journal SET undo = $5
             WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq = $4 AND undo IS NOT NULL",
            key.guild_or_zero(),
            key.channel,
            StateKind::Table,
            seq,
            undo,
        )
    }

    pub fn mark_undone(key: TableKey, seq: u64) -> Self {
        sql!(
            "UPDATE journal SET undone = 1, undo = NULL
             WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq = $4",
            key.guild_or_zero(),
            key.channel,
            StateKind::Table,
            seq,
        )
    }
}

/// For reading a journal's rows however large they are.
pub const ANY_SIZE: u64 = i64::MAX.cast_unsigned();

impl Store {
    /// A table's actions up to and including `newest`, newest first.
    pub async fn journal(
        &self,
        key: TableKey,
        newest: u64,
        limit: u64,
        largest: u64,
    ) -> Result<Vec<JournalEntry>, StoreError> {
        let select = sql!(
            "SELECT seq, at, actor, actor_name, undone, events FROM journal
             WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq <= $4 AND CAST(length(events) AS BIGINT) <= $6
             ORDER BY seq DESC LIMIT $5",
            key.guild_or_zero(),
            key.channel,
            StateKind::Table,
            newest,
            limit,
            largest,
        );
        self.query(select).await?.into_iter().map(JournalEntry::read).collect()
    }

    /// The rows of a channel's games that hold events, from `newest` backwards: each with its number and its time.
    pub async fn game_events(
        &self,
        key: TableKey,
        newest: u64,
        limit: u64,
    ) -> Result<Vec<(u64, Timestamp, Vec<u8>)>, StoreError> {
        let select = sql!(
            "SELECT seq, at, events FROM journal
             WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq <= $4 AND length(events) > 0 ORDER BY seq DESC LIMIT $5",
            key.guild_or_zero(),
            key.channel,
            StateKind::Game,
            newest,
            limit,
        );
        let rows = self.query(select).await?.into_iter();
        rows.map(|mut row| Ok((row.number()?, Timestamp(row.number()?.cast_signed()), row.bytes()?)))
            .collect()
    }

    /// The `limit` with which [`Store::journal`] reads few enough rows and bytes to let other reads in between.
    pub async fn journal_batch(&self, key: TableKey, newest: u64) -> Result<u64, StoreError> {
        const BYTES: u64 = 1 << 20;
        let sizes = sql!(
            "SELECT CAST(length(events) AS BIGINT) FROM journal
             WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq <= $4 ORDER BY seq DESC LIMIT $5",
            key.guild_or_zero(),
            key.channel,
            StateKind::Table,
            newest,
            BATCH,
        );
        let mut total = 0;
        for (rows, mut row) in (1..).zip(self.query(sizes).await?) {
            total += row.number()?;
            if total > BYTES {
                return Ok(rows);
            }
        }
        Ok(BATCH)
    }

    /// What turns the snapshot that an action made into the one before it, if that is still kept.
    pub async fn undo_patch(&self, key: TableKey, seq: u64) -> Result<Option<Vec<u8>>, StoreError> {
        let select = sql!(
            "SELECT undo FROM journal WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq = $4",
            key.guild_or_zero(),
            key.channel,
            StateKind::Table,
            seq,
        );
        self.query_one(select).await?.map_or(Ok(None), |mut row| row.optional_bytes())
    }

    pub async fn has_acted_on(&self, interaction: u64) -> Result<bool, StoreError> {
        let select = sql!("SELECT seq FROM journal WHERE interaction = $1", interaction);
        Ok(self.query_one(select).await?.is_some())
    }
}
