//! The PostgreSQL driver: a pool of connections to a database that other processes write too.
//!
//! Nothing is left on a connection between transactions, not even a prepared statement, so a pooler may share them.

mod address;
mod copy;
mod listen;
mod schema;
mod tls;
mod values;

use std::error::Error;
use std::time::Duration;

use deadpool_postgres::{ClientWrapper, Manager, Object, Pool, PoolError};
use futures_util::future::{join, join_all};
use tokio::time::timeout;
use tokio_postgres::error::{DbError, Severity, SqlState};
use tokio_postgres::types::{ToSql, Type};

pub use address::Address;
pub use copy::copy;
pub use listen::Deafness;

use super::sql::{Committed, Precondition, Row, Statement, sql};
use super::{OpenError, StoreError, migrations};

const CONNECTIONS: usize = 8;
/// The longest wait for a connection, and again for the work that is done on it.
const PATIENCE: Duration = Duration::from_secs(5);
/// The last setting frees a table whose process has lost its network in the middle of a commit. The lock is the one
/// that a migration takes for itself alone, so that none can begin between a write's look at the format and its commit.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '1500ms'; \
    SET LOCAL statement_timeout = '4s'; SET LOCAL idle_in_transaction_session_timeout = '5s'; \
    SELECT pg_advisory_xact_lock_shared(1129665604)";
/// How soon a process that is not writing notices a migration.
const BETWEEN_LOOKS_AT_THE_FORMAT: Duration = Duration::from_secs(1);

pub struct Postgres {
    pool: Pool,
    config: tokio_postgres::Config,
    tls: tokio_postgres_rustls::MakeRustlsConnect,
}

/// A connection that is closed, which ends its transaction, unless it is released in good order.
struct Lease(Option<Object>);

impl Drop for Lease {
    fn drop(&mut self) {
        drop(self.0.take().map(Object::take));
    }
}

/// An attempt that failed, and whether a second one is safe and might do better.
struct Setback {
    error: StoreError,
    passing: bool,
}

impl Postgres {
    pub async fn open(address: &Address) -> Result<Self, OpenError> {
        let (driver, mut client) = Self::connect_to(address).await?;
        schema::migrate(&mut client, address).await?;
        Ok(driver)
    }

    /// How many migrations the database has had.
    pub async fn format_at(address: &Address) -> Result<usize, OpenError> {
        let (_driver, client) = Self::connect_to(address).await?;
        schema::format(&client, address).await
    }

    async fn connect_to(address: &Address) -> Result<(Self, Object), OpenError> {
        let unusable = |cause: String| OpenError::Server { server: address.to_string(), cause };
        let (config, tls) = (address.config.clone(), tls::connector(&address.trust)?);
        let manager = Manager::new(config.clone(), tls.clone());
        let pool = Pool::builder(manager).max_size(CONNECTIONS).build();
        let driver = Self { pool: pool.map_err(|error| unusable(error.to_string()))?, config, tls };
        let client = driver.connection().await.map_err(|error| address.unreachable(&error.to_string()))?;
        Ok((driver, client))
    }

    pub async fn query(&self, statement: Statement) -> Result<Vec<Row>, StoreError> {
        match self.try_query(&statement).await {
            Err(Setback { passing: true, .. }) => self.try_query(&statement).await,
            settled => settled,
        }
        .map_err(|setback| setback.error)
    }

    /// Writes nothing to a database that a newer Cutdeck has migrated, since it would drop what it does not know.
    pub async fn transact(&self, mut statements: Vec<Statement>) -> Result<Committed, StoreError> {
        let is_ours =
            sql!("SELECT FROM cutdeck_migrations HAVING max(format) <= $1", migrations::FORMAT as u64);
        statements.insert(0, is_ours.or_stop(Precondition::Migrated));
        let settled = match self.try_transact(&statements).await {
            Err(Setback { passing: true, .. }) => self.try_transact(&statements).await,
            settled => settled,
        };
        match settled.map_err(|setback| setback.error)? {
            Committed::Stopped(Precondition::Migrated) => {
                Err(StoreError::Failed("a newer Cutdeck has migrated it".into()))
            }
            committed => Ok(committed),
        }
    }

    /// Waits until a newer Cutdeck has migrated the database.
    pub async fn until_migrated(&self) -> OpenError {
        loop {
            tokio::time::sleep(BETWEEN_LOOKS_AT_THE_FORMAT).await;
            let rows = self.query(Statement { sql: schema::NEWEST, params: Vec::new(), guard: None }).await;
            let format = rows.ok().and_then(|mut rows| rows.pop()?.number().ok());
            if let Some(Err(newer)) = format.map(|format| migrations::after(format as usize)) {
                return newer;
            }
        }
    }

    async fn try_query(&self, statement: &Statement) -> Result<Vec<Row>, Setback> {
        let mut lease = Lease(None);
        let client = lease.0.insert(self.connection().await?);
        let rows = self.in_time(read(client, statement)).await?;
        drop(lease.0.take());
        Ok(rows)
    }

    async fn try_transact(&self, statements: &[Statement]) -> Result<Committed, Setback> {
        let mut lease = Lease(None);
        let client = lease.0.insert(self.connection().await?);
        let committed = self.in_time(write(client, statements)).await?;
        if committed == Committed::Whole {
            let unknown = |setback: Setback| StoreError::OutcomeUnknown(setback.error.to_string());
            self.in_time(client.batch_execute("COMMIT")).await.map_err(unknown)?;
        }
        drop(lease.0.take());
        Ok(committed)
    }

    async fn connection(&self) -> Result<Object, StoreError> {
        timeout(PATIENCE, self.pool.get()).await.map_err(|_| no_answer())?.map_err(|error| match error {
            PoolError::Backend(error) => StoreError::Failed(describe(&error)),
            other => StoreError::Failed(other.to_string()),
        })
    }

    async fn in_time<T>(
        &self,
        work: impl Future<Output = Result<T, tokio_postgres::Error>>,
    ) -> Result<T, Setback> {
        let error = match timeout(PATIENCE, work).await {
            Ok(Ok(done)) => return Ok(done),
            Ok(Err(error)) => error,
            Err(_) => {
                self.close_idle();
                return Err(no_answer().into());
            }
        };
        let broken = error.as_db_error().and_then(DbError::parsed_severity) != Some(Severity::Error);
        if broken {
            self.close_idle();
        }
        // A foreign key fails when a deck version is pruned just as a table takes it up again.
        let raced = [SqlState::T_R_DEADLOCK_DETECTED, SqlState::FOREIGN_KEY_VIOLATION];
        let passing = broken || error.code().is_some_and(|code| raced.contains(code));
        Err(Setback { error: StoreError::Failed(describe(&error)), passing })
    }

    /// Whatever broke one connection has probably broken them all.
    fn close_idle(&self) {
        drop(self.pool.retain(|_, _| false));
    }
}

impl From<StoreError> for Setback {
    fn from(error: StoreError) -> Self {
        Self { error, passing: false }
    }
}

async fn read(client: &ClientWrapper, statement: &Statement) -> Result<Vec<Row>, tokio_postgres::Error> {
    let rows = client.query_typed(statement.sql, &parameters(statement)).await?;
    let convert = |row: &tokio_postgres::Row| {
        (0..row.len()).map(|column| row.try_get(column)).collect::<Result<_, _>>().map(Row::new)
    };
    rows.iter().map(convert).collect()
}

/// Leaves the transaction open if it is whole.
///
/// The statements are sent together, in order. So those after a guard that stops are run too, and whatever becomes
/// of them is rolled back.
async fn write(client: &ClientWrapper, statements: &[Statement]) -> Result<Committed, tokio_postgres::Error> {
    let changes = join_all(statements.iter().map(|statement| execute(client, statement)));
    let (begun, changes) = join(client.batch_execute(BEGIN), changes).await;
    begun?;
    for (statement, changed) in statements.iter().zip(changes) {
        if let (0, Some(guard)) = (changed?, statement.guard) {
            client.batch_execute("ROLLBACK").await?;
            return Ok(Committed::Stopped(guard));
        }
    }
    Ok(Committed::Whole)
}

async fn execute(client: &ClientWrapper, statement: &Statement) -> Result<u64, tokio_postgres::Error> {
    client.execute_typed(statement.sql, &parameters(statement)).await
}

fn parameters(statement: &Statement) -> Vec<(&(dyn ToSql + Sync), Type)> {
    statement.params.iter().map(|value| (value as _, values::type_of(value))).collect()
}

/// The server's message without its detail, which may quote a row and so a hand.
fn describe(error: &tokio_postgres::Error) -> String {
    match (error.as_db_error(), error.source()) {
        (Some(refusal), _) => refusal.message().to_owned(),
        (None, Some(cause)) => format!("{error}: {cause}"),
        (None, None) => error.to_string(),
    }
}

fn no_answer() -> StoreError {
    StoreError::Failed(format!("no answer within {} s", PATIENCE.as_secs()))
}
