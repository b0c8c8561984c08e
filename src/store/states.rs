//! The newest state of each table and game, and the one transaction that changes it.

use std::sync::Arc;

use super::sql::{Committed, Guard, Value, sql};
use super::{NewEntry, Statement, Store, StoreError, decks};
use crate::deck::Deck;
use crate::ids::{TableKey, Timestamp};

/// A channel's game is stored apart from its table, so that undo cannot rewind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Table = 0,
    Game = 1,
}

impl From<Kind> for Value {
    fn from(kind: Kind) -> Self {
        Self::Integer(kind as i64)
    }
}

/// What is stored for a channel. Before its first action, that is the default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredState {
    /// How many commits there have been. It never goes back.
    pub seq: u64,
    /// The message that shows this state, if there is one.
    pub board: Option<u64>,
    pub snapshot: Vec<u8>,
}

/// Everything that one action writes.
pub struct Commit<'a> {
    pub key: TableKey,
    pub kind: Kind,
    /// One more than the number of the state that the action was applied to.
    pub seq: u64,
    pub snapshot: &'a [u8],
    pub deadline: Option<Timestamp>,
    /// Decks that the earlier state did not refer to.
    pub new_decks: &'a [Arc<Deck>],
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
    pub async fn state(&self, key: TableKey, kind: Kind) -> Result<StoredState, StoreError> {
        let select = sql!(
            "SELECT seq, board, snapshot FROM states WHERE guild = $1 AND channel = $2 AND kind = $3",
            key.guild_or_zero(),
            key.channel,
            kind,
        );
        let Some(mut row) = self.query_one(select).await? else { return Ok(StoredState::default()) };
        Ok(StoredState { seq: row.number()?, board: row.optional_number()?, snapshot: row.bytes()? })
    }

    /// Writes an action durably, whole or not at all.
    pub async fn commit(&self, commit: &Commit<'_>) -> Result<Outcome, StoreError> {
        let mut committed = self.transact(commit.statements().collect()).await?;
        // Decks are large and nearly always stored already, so they are sent only when one is missing.
        if committed == Committed::Stopped(Guard::MissingDeck) {
            let decks = commit.new_decks.iter().map(|deck| decks::insert(deck));
            committed = self.transact(decks.chain(commit.statements()).collect()).await?;
        }
        Ok(match committed {
            Committed::Whole => Outcome::Done,
            Committed::Stopped(Guard::Duplicate) => Outcome::Duplicate,
            Committed::Stopped(Guard::Conflict | Guard::MissingDeck) => Outcome::Conflict,
        })
    }

    pub async fn set_board(&self, key: TableKey, kind: Kind, board: Option<u64>) -> Result<(), StoreError> {
        let upsert = sql!(
            "INSERT INTO states (guild, channel, kind, seq, board, snapshot) VALUES ($1, $2, $3, 0, $4, $5)
             ON CONFLICT (guild, channel, kind) DO UPDATE SET board = excluded.board",
            key.guild_or_zero(),
            key.channel,
            kind,
            board,
            b"".as_slice(),
        );
        self.transact(vec![upsert]).await.map(drop)
    }

    /// The earliest stored deadlines up to a moment.
    pub async fn deadlines(
        &self,
        kind: Kind,
        until: Timestamp,
    ) -> Result<Vec<(TableKey, Timestamp)>, StoreError> {
        let select = sql!(
            "SELECT guild, channel, deadline FROM states WHERE deadline <= $1 AND kind = $2
             ORDER BY deadline LIMIT 1000",
            until,
            kind,
        );
        let rows = self.query(select).await?.into_iter();
        rows.map(|mut row| {
            let key =
                TableKey { guild: Some(row.number()?).filter(|guild| *guild != 0), channel: row.number()? };
            Ok((key, Timestamp(row.number()?.cast_signed())))
        })
        .collect()
    }
}

impl Statement {
    pub fn keep_damaged(key: TableKey, kind: Kind, damaged: &StoredState) -> Self {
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
        let state = sql!(
            "INSERT INTO states (guild, channel, kind, seq, deadline, snapshot) VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (guild, channel, kind) DO UPDATE
             SET seq = excluded.seq, deadline = excluded.deadline, snapshot = excluded.snapshot
             WHERE states.seq = excluded.seq - 1",
            self.key.guild_or_zero(),
            self.key.channel,
            self.kind,
            self.seq,
            self.deadline,
            self.snapshot,
        );
        [state.or_stop(Guard::Conflict), self.entry.insert(self.key, self.kind, self.seq)]
            .into_iter()
            .chain(self.new_decks.iter().map(|deck| decks::record_use(self.key, deck.version())))
            .chain(self.entry.also.iter().cloned())
    }
}
