//! Consistent copies of a SQLite database, and putting one back.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};
use tempfile::NamedTempFile;

use super::sqlite::{self, APPLICATION_ID};
use super::{OpenError, migrations};
use crate::ids::Timestamp;

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("There is no Cutdeck database at {0}; check the path, and run this with the bot's own settings.")]
    Missing(PathBuf),
    #[error("{0} exists and is not an earlier backup; choose another name.")]
    InTheWay(PathBuf),
    #[error("The database {path} cannot be read whole ({cause}); use an earlier backup.")]
    Damaged { path: PathBuf, cause: String },
    #[error("{path} could not be written ({cause}); check the folder and the free space.")]
    Unwritable { path: PathBuf, cause: String },
}

/// Copies the database, which may be in use. An earlier backup is replaced only by a complete one.
pub fn back_up(database: &Path, target: &Path) -> Result<(), BackupError> {
    let source = open_existing(database)?;
    if target.exists() && !is_backup(target) {
        return Err(BackupError::InTheWay(target.to_owned()));
    }
    let copy = copy_beside(&source, target)?;
    copy.persist(target).map(drop).map_err(|error| unwritable(target, error))
}

/// Makes a backup the database, and returns where the one that it replaces is kept.
pub fn restore(backup: &Path, database: &Path) -> Result<Option<PathBuf>, BackupError> {
    let source = open_existing(backup)?;
    let damaged = |cause: String| BackupError::Damaged { path: backup.to_owned(), cause };
    match source.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0)) {
        Ok(verdict) if verdict == "ok" => {}
        verdict => return Err(damaged(verdict.unwrap_or_else(|error| error.to_string()).replace('\n', " "))),
    }
    let _lock = sqlite::lock(database)?;
    let database = &fs::canonicalize(database).unwrap_or_else(|_| database.to_owned());
    let copy = copy_beside(&source, database)?;
    drop(source);
    let kept = database.with_added_extension(format!("replaced-{}", Timestamp::now().0));
    let existed = database.exists();
    // A write-ahead log that stayed behind would be replayed into the wrong file.
    for suffix in ["", "-wal", "-shm"] {
        let [from, to] = [database, &kept].map(|path| {
            let mut name = path.clone().into_os_string();
            name.push(suffix);
            PathBuf::from(name)
        });
        if from.exists() {
            fs::rename(&from, &to).map_err(|error| unwritable(&to, error))?;
        }
    }
    copy.persist(database).map_err(|error| unwritable(database, error))?;
    Ok(existed.then_some(kept))
}

/// Opens a database of ours without creating, locking or migrating it.
pub(super) fn open_existing(path: &Path) -> Result<Connection, BackupError> {
    let missing = || BackupError::Missing(path.to_owned());
    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(|_| missing())?;
    let marks = "SELECT application_id, user_version FROM pragma_application_id, pragma_user_version";
    match connection.query_row(marks, [], |row| <(i32, u16)>::try_from(row)) {
        Ok((APPLICATION_ID, format)) => drop(migrations::after(format.into())?),
        Err(error) if error.sqlite_error_code() != Some(rusqlite::ErrorCode::NotADatabase) => {
            return Err(BackupError::Damaged { path: path.to_owned(), cause: error.to_string() });
        }
        _ => return Err(missing()),
    }
    Ok(connection)
}

fn copy_beside(source: &Connection, target: &Path) -> Result<NamedTempFile, BackupError> {
    let target = &std::path::absolute(target).map_err(|error| unwritable(target, error))?;
    let folder = target.parent().unwrap_or(target);
    fs::create_dir_all(folder).map_err(|error| unwritable(target, error))?;
    let copy = NamedTempFile::new_in(folder).map_err(|error| unwritable(target, error.kind()))?;
    source
        .execute("VACUUM INTO ?1", [copy.path().to_string_lossy()])
        .map_err(|error| unwritable(target, error))?;
    end_sessions(copy.path()).map_err(|error| unwritable(target, error))?;
    copy.as_file().sync_all().map_err(|error| unwritable(target, error))?;
    Ok(copy)
}

/// Empties a copy of links and sessions, since any of them may have been ended by the time that it is restored.
fn end_sessions(copy: &Path) -> rusqlite::Result<()> {
    let connection = Connection::open(copy)?;
    if connection.table_exists(None, "passes")? {
        connection.execute_batch("PRAGMA secure_delete = ON; DELETE FROM passes")?;
    }
    Ok(())
}

/// Ours by its header, and never run on: a bot switches its database to the write-ahead log.
fn is_backup(path: &Path) -> bool {
    let mut header = [0; 72];
    File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header.ends_with(&APPLICATION_ID.to_be_bytes())
        && header.get(18) == Some(&1)
}

fn unwritable(path: &Path, cause: impl Display) -> BackupError {
    BackupError::Unwritable { path: path.to_owned(), cause: cause.to_string() }
}
