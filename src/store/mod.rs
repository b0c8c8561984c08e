//! Durable storage, and the only SQL.
//!
//! Each query is written once, in the SQL that SQLite and PostgreSQL share. A driver needs only to
//! read rows and to commit a list of statements as one transaction.

mod decks;
mod journal;
pub mod libraries;
mod migrations;
pub mod results;
mod sql;
mod sqlite;
mod states;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use journal::{JournalEntry, NewEntry};
pub use sql::Statement;
use sql::{Committed, Row};
use sqlite::Sqlite;
pub use states::{Commit, Kind, Outcome, StoredState};

/// A handle on the database. Clones share it.
#[derive(Clone)]
pub struct Store {
    driver: Arc<Sqlite>,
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
}

/// A read or a write that failed. A failed write changed nothing.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(String);

impl Store {
    /// Opens the database, creating and migrating it as needed.
    pub async fn open(location: &str) -> Result<Self, OpenError> {
        Ok(Self { driver: Arc::new(Sqlite::open(Path::new(location))?) })
    }

    /// Whether this process is the only writer, so that what it caches cannot go stale.
    pub fn is_exclusive(&self) -> bool {
        true
    }

    async fn query(&self, statement: Statement) -> Result<Vec<Row>, StoreError> {
        self.driver.query(statement).await
    }

    async fn query_one(&self, statement: Statement) -> Result<Option<Row>, StoreError> {
        Ok(self.query(statement).await?.pop())
    }

    async fn transact(&self, statements: Vec<Statement>) -> Result<Committed, StoreError> {
        self.driver.transact(statements).await
    }
}
