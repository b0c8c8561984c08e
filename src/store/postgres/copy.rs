//! Copies a SQLite database into an empty PostgreSQL one, whole or not at all.

use std::path::Path;
use std::pin::pin;

use rusqlite::Connection;
use tokio_postgres::Transaction;
use tokio_postgres::binary_copy::BinaryCopyInWriter;

use super::{Address, Postgres, describe};
use crate::store::sql::Value;
use crate::store::{OpenError, StoreError, backup, migrations, sqlite};

/// What a bot writes merely by starting. It does not make a database any less empty.
const WRITTEN_AT_START: [&str; 2] = ["servers", "pulse"];

#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Source(#[from] backup::BackupError),
    #[error("The database {0} holds Cutdeck's records already; copy into an empty one.")]
    NotEmpty(String),
    #[error(
        "That database is from an older Cutdeck; start this one on it once, which upgrades it, and then copy."
    )]
    Older,
    #[error("The copy failed ({0}) and left nothing behind; put that right and run it again.")]
    Failed(String),
}

impl From<tokio_postgres::Error> for CopyError {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::Failed(describe(&error))
    }
}

impl From<rusqlite::Error> for CopyError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<StoreError> for CopyError {
    fn from(error: StoreError) -> Self {
        Self::Failed(error.to_string())
    }
}

/// Returns the number of rows copied.
pub async fn copy(file: &Path, address: &Address) -> Result<u64, CopyError> {
    let source = backup::open_existing(file)?;
    let format: u16 = source.query_row("PRAGMA user_version", [], |row| row.get(0))?;
    if migrations::after(format.into())?.next().is_some() {
        return Err(CopyError::Older);
    }
    // The lock keeps a bot from playing on in the file while it is copied.
    let _lock = sqlite::lock(file)?;
    // In the order of their creation, so that a row comes after those that it refers to.
    let tables: Vec<String> = source
        .prepare(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid",
        )?
        .query_map([], |row| row.get(0))?
        .collect::<Result<_, _>>()?;
    let target = Postgres::open(address).await?;
    let mut client = target.connection().await?;
    let transaction = tokio_postgres::Client::transaction(&mut client).await?;
    let mut rows = 0;
    for name in &tables {
        let table = quoted(name);
        transaction.batch_execute(&format!("LOCK TABLE {table}")).await?;
        if WRITTEN_AT_START.contains(&name.as_str()) {
            transaction.batch_execute(&format!("DELETE FROM {table}")).await?;
        } else if transaction.query_opt(&format!("SELECT 1 FROM {table} LIMIT 1"), &[]).await?.is_some() {
            return Err(CopyError::NotEmpty(address.to_string()));
        }
        rows += copy_table(&source, &transaction, &table).await?;
    }
    transaction.commit().await?;
    Ok(rows)
}

async fn copy_table(source: &Connection, target: &Transaction<'_>, table: &str) -> Result<u64, CopyError> {
    let mut select = source.prepare(&format!("SELECT * FROM {table}"))?;
    let columns = select.column_names().map(quoted).collect::<Vec<_>>().join(", ");
    let shape = target.prepare(&format!("SELECT {columns} FROM {table}")).await?;
    let types: Vec<_> = shape.columns().iter().map(|column| column.type_().clone()).collect();
    let sink = target.copy_in(&format!("COPY {table} ({columns}) FROM STDIN BINARY")).await?;
    let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
    let mut rows = select.raw_query();
    while let Some(row) = rows.next()? {
        let values = (0..types.len()).map(|column| row.get_ref(column).map(Value::from));
        writer.as_mut().write_raw(values.collect::<Result<Vec<_>, _>>()?).await?;
    }
    Ok(writer.finish().await?)
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
