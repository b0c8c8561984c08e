//! Durable storage, and the only SQL.
//!
//! Each query is written once, in the SQL that SQLite and PostgreSQL share. A driver needs only to
//! read rows and to commit a list of statements as one transaction.

pub mod backup;
mod changes;
mod decks;
mod erasure;
mod inspect;
mod journal;
pub mod libraries;
mod location;
#[cfg(test)]
mod migration_tests;
mod migrations;
mod passes;
mod postgres;
mod pruning;
pub mod results;
mod servers;
mod sql;
mod sqlite;
mod state_kind;
mod states;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

pub use changes::{Deafness, Revision, StateKey};
pub use inspect::{Condition, inspect};
pub use journal::{ANY_SIZE, JournalEntry, NewEntry};
pub use location::Location;
pub use passes::{Pass, PassKind};
use postgres::Postgres;
pub use postgres::copy;
pub use sql::{BATCH, Statement};
use sql::{Committed, Row, sql};
use sqlite::Sqlite;
pub use state_kind::StateKind;
pub use states::{Commit, Outcome, Posted, StoredState};

use crate::ids::Timestamp;

/// A handle on the database. Clones share it.
#[derive(Clone)]
pub struct Store {
    driver: Arc<Driver>,
    epoch: Arc<AtomicU64>,
}

enum Driver {
    Sqlite(Sqlite),
    Postgres(Box<Postgres>),
}

/// Why the database could not be opened. Each is one sentence for whoever hosts the bot.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(
        "The database {path} cannot be written ({cause}); set CUTDECK_DATABASE to a file in a folder that you can write to."
    )]
    Unwritable { path: PathBuf, cause: String },
    #[error(
        "The database {0} is in use by another Cutdeck; stop that one first, or set CUTDECK_DATABASE to another file."
    )]
    InUse(PathBuf),
    #[error("The file {0} is not a Cutdeck database; set CUTDECK_DATABASE to another file.")]
    Foreign(PathBuf),
    #[error(
        "The database was written by a newer Cutdeck (format {found}; this one knows {known}); upgrade Cutdeck to open it."
    )]
    Newer { found: usize, known: usize },
    #[error(
        "The database could not be upgraded ({0}) and is as it was; put that right and start again, or go on with the older Cutdeck."
    )]
    Migration(String),
    #[error(
        "CUTDECK_DATABASE is not valid ({0}); write a file's path, or postgres://USER:PASSWORD@HOST/DATABASE."
    )]
    Address(String),
    #[error(
        "The database {server} cannot be used ({cause}); check CUTDECK_DATABASE and that the server is running."
    )]
    Server { server: String, cause: String },
    #[error(
        "The database {server} cannot be used ({cause}); it is at a public address, so its certificate is checked: add ?sslrootcert=FILE to CUTDECK_DATABASE if its provider has an authority of its own, or ?sslmode=prefer if you trust the whole way there."
    )]
    Unverified { server: String, cause: String },
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// A read failed, or a write failed and changed nothing.
    #[error("{0}")]
    Failed(String),
    /// The server was told to commit and did not answer.
    #[error("{0}, so a commit's outcome is not known")]
    OutcomeUnknown(String),
}

impl Store {
    /// Opens the database, creating and migrating it as needed.
    pub async fn open(location: &str) -> Result<Self, OpenError> {
        let driver = match Location::parse(location)? {
            Location::File(path) => Driver::Sqlite(Sqlite::open(&path)?),
            Location::Server(address) => Driver::Postgres(Box::new(Postgres::open(&address).await?)),
        };
        Ok(Self { driver: Arc::new(driver), epoch: Arc::default() })
    }

    /// Whether this process is the only writer, so that what it caches cannot go stale.
    pub fn is_exclusive(&self) -> bool {
        matches!(*self.driver, Driver::Sqlite(_))
    }

    /// Waits until a newer Cutdeck has migrated the database, after which this process must stop. On SQLite, the lock
    /// file keeps that from happening.
    pub async fn until_migrated(&self) -> OpenError {
        match &*self.driver {
            Driver::Sqlite(_) => std::future::pending().await,
            Driver::Postgres(postgres) => postgres.until_migrated().await,
        }
    }

    /// Proves that the database takes writes, which a full disk or a lock would stop while reads go on.
    pub async fn check_writable(&self) -> Result<(), StoreError> {
        let touch = sql!(
            "INSERT INTO pulse (id, at) VALUES (0, $1) ON CONFLICT (id) DO UPDATE SET at = excluded.at",
            Timestamp::now(),
        );
        self.execute(vec![touch]).await
    }

    /// Commits statements that have no guards.
    pub async fn execute(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.transact(statements).await.map(drop)
    }

    // PostgreSQL's futures are boxed, so that an action on SQLite does not carry their size around.
    async fn query(&self, statement: Statement) -> Result<Vec<Row>, StoreError> {
        match &*self.driver {
            Driver::Sqlite(sqlite) => sqlite.query(statement).await,
            Driver::Postgres(postgres) => Box::pin(postgres.query(statement)).await,
        }
    }

    async fn query_one(&self, statement: Statement) -> Result<Option<Row>, StoreError> {
        Ok(self.query(statement).await?.pop())
    }

    async fn transact(&self, statements: Vec<Statement>) -> Result<Committed, StoreError> {
        match &*self.driver {
            Driver::Sqlite(sqlite) => sqlite.transact(statements).await,
            Driver::Postgres(postgres) => Box::pin(postgres.transact(statements)).await,
        }
    }
}
