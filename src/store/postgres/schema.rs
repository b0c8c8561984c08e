//! Migrates a PostgreSQL database, one process at a time.

use tokio_postgres::Client;

use super::{Address, describe};
use crate::store::{OpenError, migrations};

/// The lock's number is "CUTD". It is held until the transaction ends.
const PREPARE: &str = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '10min';
                       SELECT pg_advisory_xact_lock(1129665604);
                       CREATE TABLE IF NOT EXISTS cutdeck_migrations (format INTEGER PRIMARY KEY)";

pub const NEWEST: &str = "SELECT coalesce(max(format), 0) FROM cutdeck_migrations";

/// Ends all links and sessions if the database has been restored from a dump, which would bring ended ones back.
///
/// The one row of `cutdeck_origin` holds the number of the transaction that wrote it. A restore writes the row again in
/// another transaction, so the two then differ.
const NOTICE_A_RESTORE: &str = "CREATE TABLE IF NOT EXISTS cutdeck_origin (written_in BIGINT NOT NULL);
    DELETE FROM passes WHERE EXISTS (SELECT FROM cutdeck_origin WHERE xmin::text::bigint <> written_in);
    DELETE FROM cutdeck_origin;
    INSERT INTO cutdeck_origin VALUES (txid_current() % 4294967296)";

/// Only reads, but fails where a migration could not write.
pub async fn format(client: &Client, address: &Address) -> Result<usize, OpenError> {
    let unusable = |cause: String| OpenError::Server { server: address.to_string(), cause };
    let failed = |error: tokio_postgres::Error| unusable(describe(&error));
    let state = "SELECT to_regclass('cutdeck_migrations') IS NOT NULL,
                        coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)
                            AND current_setting('transaction_read_only') = 'off'";
    let state = client.query_typed_one(state, &[]).await.map_err(failed)?;
    if !state.try_get::<_, bool>(1).map_err(failed)? {
        return Err(unusable("its user may not write to it".to_owned()));
    }
    if !state.try_get::<_, bool>(0).map_err(failed)? {
        return Ok(0);
    }
    let newest = client.query_typed_one(NEWEST, &[]).await.and_then(|row| row.try_get::<_, i32>(0));
    Ok(newest.map_err(failed)?.unsigned_abs() as usize)
}

pub async fn migrate(client: &mut Client, address: &Address) -> Result<(), OpenError> {
    let unusable = |error| OpenError::Server { server: address.to_string(), cause: describe(&error) };
    let transaction = client.transaction().await.map_err(unusable)?;
    transaction.batch_execute(PREPARE).await.map_err(unusable)?;
    let newest = transaction.query_typed_one(NEWEST, &[]).await;
    let format: i32 = newest.and_then(|row| row.try_get(0)).map_err(unusable)?;
    for (format, migration) in migrations::after(format.unsigned_abs() as usize)? {
        let script = format!("{migration}; INSERT INTO cutdeck_migrations VALUES ({format})");
        transaction.batch_execute(&script).await.map_err(|error| OpenError::Migration(describe(&error)))?;
    }
    transaction.batch_execute(NOTICE_A_RESTORE).await.map_err(unusable)?;
    transaction.commit().await.map_err(unusable)
}
