//! Migrates a PostgreSQL database, one process at a time.

use tokio_postgres::Client;

use super::{Address, describe};
use crate::store::{OpenError, migrations};

/// The lock's number is "CUTD". It is held until the transaction ends.
const PREPARE: &str = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '10min';
                       SELECT pg_advisory_xact_lock(1129665604);
                       CREATE TABLE IF NOT EXISTS cutdeck_migrations (format INTEGER PRIMARY KEY)";

pub async fn migrate(client: &mut Client, address: &Address) -> Result<(), OpenError> {
    let unusable = |error| OpenError::Server { server: address.to_string(), cause: describe(&error) };
    let transaction = client.transaction().await.map_err(unusable)?;
    transaction.batch_execute(PREPARE).await.map_err(unusable)?;
    let newest =
        transaction.query_typed_one("SELECT coalesce(max(format), 0) FROM cutdeck_migrations", &[]).await;
    let format: i32 = newest.and_then(|row| row.try_get(0)).map_err(unusable)?;
    for (format, migration) in migrations::after(format.unsigned_abs() as usize)? {
        let script = format!("{migration}; INSERT INTO cutdeck_migrations VALUES ({format})");
        transaction.batch_execute(&script).await.map_err(|error| OpenError::Migration(describe(&error)))?;
    }
    transaction.commit().await.map_err(unusable)
}
