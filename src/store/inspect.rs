//! Whether the database could be opened, found out without creating, locking or migrating it.

use std::fs::{self, File};
use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use super::backup::BackupError;
use super::postgres::Postgres;
use super::{Location, OpenError, migrations, sqlite};

pub enum Condition {
    /// The bot would create it.
    New,
    /// The bot would migrate it.
    Older,
    Current,
}

pub async fn inspect(location: &Location) -> Result<Condition, BackupError> {
    let format = match location {
        Location::File(path) => file_format(path)?,
        Location::Server(address) => Postgres::format_at(address).await?,
    };
    Ok(match (format, migrations::after(format)?.next()) {
        (0, _) => Condition::New,
        (_, Some(_)) => Condition::Older,
        (_, None) => Condition::Current,
    })
}

fn file_format(path: &Path) -> Result<usize, BackupError> {
    let unwritable = |error: std::io::Error| sqlite::unwritable(path, error);
    let path = &fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(unwritable)?;
    // SQLite makes files beside the database. One without a name leaves no trace.
    let folder = path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(path);
    tempfile::tempfile_in(folder).map_err(|error| sqlite::unwritable(path, error.kind()))?;
    if !path.exists() {
        return Ok(0);
    }
    File::options().append(true).open(path).map_err(unwritable)?;
    let damaged = |cause: String| BackupError::Damaged { path: path.clone(), cause };
    let failed = |error: rusqlite::Error| match sqlite::open_error(path, error) {
        OpenError::Unwritable { cause, .. } => damaged(cause),
        other => other.into(),
    };
    // The last connection that may write removes the write-ahead log, which one that only reads would leave behind.
    let mut log = path.clone().into_os_string();
    log.push("-wal");
    let flags = if Path::new(&log).exists() {
        OpenFlags::SQLITE_OPEN_READ_ONLY
    } else {
        OpenFlags::SQLITE_OPEN_READ_WRITE
    };
    let connection = Connection::open_with_flags(path, flags).map_err(failed)?;
    let format =
        sqlite::format_of(&connection).map_err(failed)?.ok_or_else(|| OpenError::Foreign(path.clone()))?;
    match connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0)).map_err(failed)? {
        verdict if verdict == "ok" => Ok(format),
        verdict => Err(damaged(verdict.replace('\n', " "))),
    }
}
