//! The newest state of each table and game, and the one transaction that changes it.
//!
//! What must hold: the snapshot and its journal row are written together or not at all. The row holds the interaction's id, which
//! is unique, so a request that arrives twice acts once. The snapshot holds its `seq`, and a commit names the one that it built on,
//! so of two processes that build on one state only the first succeeds. A `seq` is never used again, not even after an erasure,
//! since old buttons refer to it.
//!
//! History is in the journal and not in the snapshot, so a move costs the same however long a table has been played at.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::sql::{Committed, Precondition, sql};
use super::{NewEntry, StateKind, Statement, Store, StoreError, decks};
use crate::deck::Deck;
use crate::ids::{TableKey, Timestamp, UserId};

/// The waits before each attempt to learn what became of a commit that was not acknowledged.
const SETTLING: [Duration; 3] = [Duration::ZERO, Duration::from_millis(500), Duration::from_secs(2)];

/// What is stored for a channel. Before its first action, the snapshot is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredState {
    /// The number of the last commit, or 0 before the first. It never goes back.
    pub seq: u64,
    /// The number that the next commit will have.
    pub next_seq: u64,
    /// The message that shows this state, if there is one.
    pub board: Option<u64>,
    /// What the board was last posted for, such as a turn.
    pub cue: Option<u64>,
    pub snapshot: Vec<u8>,
}

/// A board's message, and what it was posted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Posted {
    pub message: Option<u64>,
    pub cue: Option<u64>,
}

/// Everything that one action writes.
pub struct Commit<'a> {
    pub key: TableKey,
    pub kind: StateKind,
    /// The `next_seq` of the state that the action was applied to.
    pub seq: u64,
    /// Whether that state was from before any commit.
    pub is_first: bool,
    pub snapshot: &'a [u8],
    pub deadline: Option<Timestamp>,
    /// Decks that the earlier state did not refer to.
    pub new_decks: &'a [Arc<Deck>],
    /// Users whom the earlier state did not name.
    pub new_people: &'a [UserId],
    pub entry: &'a NewEntry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    /// The stored state is not the one that the action was applied to.
    Conflict,
    /// This interaction has been acted on before.
    Duplicate,
}

impl Store {
    pub async fn state(&self, key: TableKey, kind: StateKind) -> Result<StoredState, StoreError> {
        let select = sql!(
            "SELECT seq, board, cue, snapshot FROM states WHERE guild = $1 AND channel = $2 AND kind = $3",
            key.guild_or_zero(),
            key.channel,
            kind,
        );
        let (seq, board, cue, snapshot) = match self.query_one(select).await? {
            Some(mut row) => (row.number()?, row.optional_number()?, row.optional_number()?, row.bytes()?),
            None => (0, None, None, Vec::new()),
        };
        // A game takes its steps from the clock.
        let last = if seq == 0 && kind == StateKind::Table { self.last_erased_step().await? } else { seq };
        Ok(StoredState { seq, next_seq: last + 1, board, cue, snapshot })
    }

    /// Writes an action durably, whole or not at all.
    pub async fn commit(&self, commit: &Commit<'_>) -> Result<Outcome, StoreError> {
        let unknown = match self.try_commit(commit).await {
            Err(unknown @ StoreError::OutcomeUnknown(_)) => unknown,
            known => return known,
        };
        for wait in SETTLING {
            tokio::time::sleep(wait).await;
            if let Ok(outcome) = Box::pin(self.settle(commit)).await {
                return Ok(outcome);
            }
        }
        Err(unknown)
    }

    /// Looks for a commit's interaction in the journal. Committing again first is harmless, and waits for the
    /// first attempt to end should the server still be working on it.
    async fn settle(&self, commit: &Commit<'_>) -> Result<Outcome, StoreError> {
        let again = self.try_commit(commit).await?;
        let ours = sql!(
            "SELECT seq FROM journal WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq = $4
             AND coalesce(interaction, 0) = $5 AND at = $6 AND events = $7",
            commit.key.guild_or_zero(),
            commit.key.channel,
            commit.kind,
            commit.seq,
            commit.entry.interaction.unwrap_or(0),
            commit.entry.at,
            commit.entry.events.as_slice(),
        );
        Ok(if again == Outcome::Done || self.query_one(ours).await?.is_some() {
            Outcome::Done
        } else {
            again
        })
    }

    async fn try_commit(&self, commit: &Commit<'_>) -> Result<Outcome, StoreError> {
        let mut committed = self.transact(commit.statements().collect()).await?;
        // Decks are large and nearly always stored already, so they are sent only when one is missing.
        if committed == Committed::Stopped(Precondition::MissingDeck) {
            let decks = commit.new_decks.iter().map(|deck| decks::insert(deck));
            committed = self.transact(decks.chain(commit.statements()).collect()).await?;
        }
        Ok(match committed {
            Committed::Whole => Outcome::Done,
            Committed::Stopped(Precondition::Duplicate) => Outcome::Duplicate,
            Committed::Stopped(_) => Outcome::Conflict,
        })
    }

    /// False if the board is no longer the message `old`.
    pub async fn set_board(
        &self,
        key: TableKey,
        kind: StateKind,
        old: Option<u64>,
        new: Posted,
    ) -> Result<bool, StoreError> {
        let upsert = sql!(
            "INSERT INTO states (guild, channel, kind, seq, board, cue, snapshot) VALUES ($1, $2, $3, 0, $4, $5, $6)
             ON CONFLICT (guild, channel, kind) DO UPDATE SET board = excluded.board, cue = excluded.cue
             WHERE coalesce(states.board, 0) = $7",
            key.guild_or_zero(),
            key.channel,
            kind,
            new.message,
            new.cue,
            b"".as_slice(),
            old.unwrap_or(0),
        );
        Ok(self.transact(vec![upsert.or_stop(Precondition::Conflict)]).await? == Committed::Whole)
    }

    /// The earliest stored deadlines up to a moment, in the servers of some shards out of `total`.
    pub async fn deadlines(
        &self,
        kind: StateKind,
        until: Timestamp,
        shards: RangeInclusive<u32>,
        total: u32,
    ) -> Result<Vec<(TableKey, Timestamp)>, StoreError> {
        // The mask undoes the sign that the shift copies from an id's top bit.
        let select = sql!(
            "SELECT guild, channel, deadline FROM states WHERE deadline <= $1 AND kind = $2
             AND (((guild >> 22) & 4398046511103) % $3) BETWEEN $4 AND $5
             ORDER BY deadline LIMIT 1000",
            until,
            kind,
            u64::from(total.max(1)),
            u64::from(*shards.start()),
            u64::from(*shards.end()),
        );
        let rows = self.query(select).await?.into_iter();
        rows.map(|mut row| Ok((row.key()?, Timestamp(row.number()?.cast_signed())))).collect()
    }
}

impl Statement {
    /// Calls a commit off unless this message is the board. PostgreSQL only.
    pub fn while_board_is(key: TableKey, kind: StateKind, board: Option<u64>) -> Self {
        sql!(
            "SELECT FROM states WHERE guild = $1 AND channel = $2 AND kind = $3 AND coalesce(board, 0) = $4",
            key.guild_or_zero(),
            key.channel,
            kind,
            board.unwrap_or(0),
        )
        .or_stop(Precondition::Conflict)
    }

    pub fn keep_damaged(key: TableKey, kind: StateKind, damaged: &StoredState) -> Self {
        sql!(
            "INSERT INTO damaged_states (guild, channel, kind, seq, snapshot) VALUES ($1, $2, $3, $4, $5)",
            key.guild_or_zero(),
            key.channel,
            kind,
            damaged.seq,
            damaged.snapshot.as_slice(),
        )
    }
}

impl Commit<'_> {
    fn statements(&self) -> impl Iterator<Item = Statement> {
        let (guild, channel, kind) = (self.key.guild_or_zero(), self.key.channel, self.kind);
        let (seq, deadline, snapshot) = (self.seq, self.deadline, self.snapshot);
        // Only a first action inserts, so that one which overlaps an erasure cannot bring the state back.
        let state = if self.is_first {
            sql!(
                "INSERT INTO states (guild, channel, kind, seq, deadline, snapshot) VALUES ($1, $2, $3, $4, $5, $6)
                 ON CONFLICT (guild, channel, kind) DO UPDATE
                 SET seq = excluded.seq, deadline = excluded.deadline, snapshot = excluded.snapshot
                 WHERE states.seq = 0",
                guild, channel, kind, seq, deadline, snapshot,
            )
        } else {
            sql!(
                "UPDATE states SET seq = $4, deadline = $5, snapshot = $6
                 WHERE guild = $1 AND channel = $2 AND kind = $3 AND seq = $4 - 1",
                guild,
                channel,
                kind,
                seq,
                deadline,
                snapshot,
            )
        };
        let people = self.entry.actor.iter().map(|actor| actor.id).chain(self.new_people.iter().copied());
        [state.or_stop(Precondition::Conflict), self.entry.insert(self.key, self.kind, self.seq)]
            .into_iter()
            .chain(self.new_decks.iter().map(|deck| decks::record_use(self.key, deck.version())))
            .chain(people.map(|user| Statement::appears(user, self.key)))
            .chain(self.entry.also.iter().cloned())
    }
}
