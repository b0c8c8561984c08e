//! The SQLite driver: one writer thread that commits whatever has queued, and one reader.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rusqlite::types::ValueRef;
use rusqlite::{CachedStatement, Connection, ErrorCode, TransactionBehavior};
use tokio::sync::{Mutex, oneshot};

use super::sql::{Committed, Row, Statement, Value};
use super::{OpenError, StoreError, migrations};

/// "CUTD": marks the file as ours.
pub const APPLICATION_ID: i32 = 0x4355_5444;
/// Short enough that a locked database is reported while Discord still waits for an answer.
const BUSY_TIMEOUT: Duration = Duration::from_millis(1500);
/// While jobs keep coming, commits start at least this far apart.
const BUSY_PACE: Duration = Duration::from_millis(6);
const LARGEST_BATCH: usize = 256;

pub struct Sqlite {
    reader: Arc<Mutex<Connection>>,
    queue: mpsc::Sender<Job>,
    // Fields drop in order: the queue closes, the writer finishes, and only then is the lock released.
    _writer: Joined,
    _lock: File,
}

struct Job {
    statements: Vec<Statement>,
    done: oneshot::Sender<Result<Committed, StoreError>>,
}

struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        if self.0.take().is_some_and(|thread| thread.join().is_err()) {
            tracing::error!("the database writer stopped unexpectedly");
        }
    }
}

impl Sqlite {
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let lock = lock(path)?;
        create_privately(path);
        let mut writer = connect(path).map_err(|error| open_error(path, error))?;
        migrate(&mut writer, path)?;
        let reader = connect(path).map_err(|error| open_error(path, error))?;
        let (queue, jobs) = mpsc::channel();
        let thread = thread::Builder::new()
            .name("sqlite-writer".into())
            .spawn(move || write_until_closed(writer, &jobs))
            .map_err(|error| unwritable(path, error))?;
        Ok(Self { reader: Arc::new(Mutex::new(reader)), queue, _writer: Joined(Some(thread)), _lock: lock })
    }

    pub async fn query(&self, statement: Statement) -> Result<Vec<Row>, StoreError> {
        // Reads queue here and not on a thread each.
        let reader = Arc::clone(&self.reader).lock_owned().await;
        let read = move || read(&reader, &statement);
        tokio::task::spawn_blocking(read).await.map_err(failed)?.map_err(failed)
    }

    pub async fn transact(&self, statements: Vec<Statement>) -> Result<Committed, StoreError> {
        let (done, result) = oneshot::channel();
        self.queue.send(Job { statements, done }).map_err(failed)?;
        result.await.map_err(failed)?
    }
}

/// Keeps other processes away, which is what lets this one trust its cache.
pub fn lock(path: &Path) -> Result<File, OpenError> {
    if path.is_dir() {
        return Err(unwritable(path, "it is a folder"));
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| unwritable(path, error))?;
    }
    let real_path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let file =
        File::create(real_path.with_added_extension("lock")).map_err(|error| unwritable(path, error))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse(path.to_owned())),
        Err(TryLockError::Error(error)) => Err(unwritable(path, error)),
    }
}

/// Hands and notes are not for a machine's other users. SQLite gives its own files the same permissions, and
/// reports whatever kept this one from being made.
fn create_privately(path: &Path) {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    _ = options.write(true).create_new(true).open(path);
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(64);
    // With secure_delete, what a user erases does not linger in the file's free pages. On macOS a plain sync leaves
    // the data in the drive's cache, and only fullfsync makes a commit outlast a power cut.
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;
         PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8388608",
    )?;
    Ok(connection)
}

/// How many migrations it has had. None for another program's database.
pub fn format_of(connection: &Connection) -> rusqlite::Result<Option<usize>> {
    let (application, format, tables): (i32, u16, u32) = connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    Ok((application == APPLICATION_ID || tables == 0).then_some(format.into()))
}

fn migrate(connection: &mut Connection, path: &Path) -> Result<(), OpenError> {
    let sqlite = |error| open_error(path, error);
    let format = format_of(connection).map_err(sqlite)?.ok_or_else(|| OpenError::Foreign(path.to_owned()))?;
    let pending = migrations::after(format)?;
    connection.pragma_update(None, "journal_mode", "WAL").map_err(sqlite)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(sqlite)?;
    // Written at every start, so that a read-only file is found now and not at the first draw.
    transaction.pragma_update(None, "application_id", APPLICATION_ID).map_err(sqlite)?;
    for (format, migration) in pending {
        let script = format!("{}; PRAGMA user_version = {format}", migration.replace("BYTEA", "BLOB"));
        transaction.execute_batch(&script).map_err(|error| match error {
            // Its own message would quote the rest of the script.
            rusqlite::Error::SqlInputError { msg, .. } => OpenError::Migration(msg),
            other => OpenError::Migration(other.to_string()),
        })?;
    }
    transaction.commit().map_err(sqlite)
}

fn write_until_closed(mut connection: Connection, jobs: &mpsc::Receiver<Job>) {
    while let Ok(first) = jobs.recv() {
        let mut batch = vec![first];
        while !batch.is_empty() {
            let began = Instant::now();
            batch.extend(jobs.try_iter().take(LARGEST_BATCH));
            write_batch(&mut connection, batch);
            batch = jobs.try_iter().take(1).collect();
            // A job that came during the commit means that the bot is busy. A sync costs far more than a job,
            // so a short wait for more of them pays. A bot that is not busy never waits.
            if !batch.is_empty() {
                thread::sleep(BUSY_PACE.saturating_sub(began.elapsed()));
            }
        }
    }
}

/// Commits the jobs with one sync. A job that stops or fails is answered, and the rest are run again.
fn write_batch(connection: &mut Connection, mut batch: Vec<Job>) {
    let result = loop {
        match try_batch(connection, &batch) {
            Ok(None) => break Ok(Committed::Whole),
            Ok(Some((culprit, result))) => {
                let _ = batch.remove(culprit).done.send(result);
            }
            Err(error) => break Err(failed(error)),
        }
    };
    for job in batch {
        let _ = job.done.send(result.clone());
    }
}

/// The job that kept a batch from committing, and what became of it.
type Culprit = (usize, Result<Committed, StoreError>);

fn try_batch(connection: &mut Connection, batch: &[Job]) -> rusqlite::Result<Option<Culprit>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (index, job) in batch.iter().enumerate() {
        match run(&transaction, &job.statements) {
            Ok(Committed::Whole) => {}
            stopped => return Ok(Some((index, stopped.map_err(failed)))),
        }
    }
    transaction.commit()?;
    Ok(None)
}

fn run(connection: &Connection, statements: &[Statement]) -> rusqlite::Result<Committed> {
    for statement in statements {
        if let (0, Some(guard)) = (prepare(connection, statement)?.raw_execute()?, statement.guard) {
            return Ok(Committed::Stopped(guard));
        }
    }
    Ok(Committed::Whole)
}

fn read(connection: &Connection, statement: &Statement) -> rusqlite::Result<Vec<Row>> {
    let mut prepared = prepare(connection, statement)?;
    let columns = prepared.column_count();
    let to_row = |row: &rusqlite::Row| {
        (0..columns)
            .map(|column| row.get_ref(column).map(Value::from))
            .collect::<Result<_, _>>()
            .map(Row::new)
    };
    prepared.raw_query().mapped(to_row).collect()
}

fn prepare<'c>(connection: &'c Connection, statement: &Statement) -> rusqlite::Result<CachedStatement<'c>> {
    // SQLite would number `$n` by first appearance; `?n` means what PostgreSQL's `$n` does.
    let mut prepared = connection.prepare_cached(&statement.sql.replace('$', "?"))?;
    for (number, value) in (1..).zip(&statement.params) {
        prepared.raw_bind_parameter::<usize, _>(number, ValueRef::from(value))?;
    }
    Ok(prepared)
}

impl<'a> From<&'a Value> for ValueRef<'a> {
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Integer(number) => Self::Integer(*number),
            Value::Text(text) => Self::Text(text.as_bytes()),
            Value::Bytes(bytes) => Self::Blob(bytes),
        }
    }
}

impl From<ValueRef<'_>> for Value {
    fn from(value: ValueRef<'_>) -> Self {
        match value {
            ValueRef::Null | ValueRef::Real(_) => Self::Null,
            ValueRef::Integer(number) => Self::Integer(number),
            ValueRef::Text(text) => Self::Text(String::from_utf8_lossy(text).into_owned()),
            ValueRef::Blob(bytes) => Self::Bytes(bytes.to_vec()),
        }
    }
}

pub fn open_error(path: &Path, error: rusqlite::Error) -> OpenError {
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => OpenError::Foreign(path.to_owned()),
        _ => unwritable(path, error),
    }
}

pub fn unwritable(path: &Path, cause: impl Display) -> OpenError {
    OpenError::Unwritable { path: path.to_owned(), cause: cause.to_string() }
}

fn failed(cause: impl Display) -> StoreError {
    StoreError::Failed(cause.to_string())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_commit_is_flushed_from_the_drives_own_cache_too() {
        let folder = tempfile::tempdir().unwrap();
        let connection = super::connect(&folder.path().join("cutdeck.db")).unwrap();
        let setting = |name| connection.pragma_query_value(None, name, |row| row.get::<_, u8>(0)).unwrap();
        assert_eq!(["synchronous", "fullfsync"].map(setting), [2, 1]);
    }
}
