//! What a release stored is migrated whole, or not at all.

#[path = "../../tests/it/support/fixture.rs"]
mod fixture;

use rusqlite::types::Value;
use tempfile::TempDir;
use tokio_postgres::SimpleQueryMessage;

use super::tests::scratch::{self, Postgres};
use super::{Store, migrations};

/// A copy of the fixture, and the same records on PostgreSQL if that is what is tested.
struct Old {
    folder: TempDir,
    tables: Vec<(String, String)>,
    postgres: Option<Postgres>,
}

impl Old {
    async fn new(format: usize, postgres: Option<Postgres>) -> Self {
        let mut old = Self { folder: TempDir::new().unwrap(), tables: Vec::new(), postgres };
        let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/released");
        std::fs::copy(format!("{released}/format-{format}/cutdeck.db"), old.path()).unwrap();
        old.tables = fixture::tables(&old.file());
        if old.postgres.is_some() {
            old.run(&fixture::for_postgres(&old.file())).await;
        }
        old
    }

    fn path(&self) -> String {
        self.folder.path().join("cutdeck.db").to_str().unwrap().to_owned()
    }

    fn file(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path()).unwrap()
    }

    async fn migrate(&self) -> Result<(), String> {
        let location = self.postgres.as_ref().map_or(self.path(), Postgres::url);
        Store::open(&location).await.map(drop).map_err(|error| error.to_string())
    }

    /// Each row as text, sorted.
    async fn run(&self, sql: &str) -> Vec<String> {
        let mut rows: Vec<String> = match &self.postgres {
            Some(postgres) => {
                let answers = scratch::connect(&postgres.url()).await.simple_query(sql).await.unwrap();
                let text = |answer| {
                    let SimpleQueryMessage::Row(row) = answer else { return None };
                    Some(format!("{:?}", (0..row.len()).map(|it| row.get(it)).collect::<Vec<_>>()))
                };
                answers.into_iter().filter_map(text).collect()
            }
            None => {
                let file = self.file();
                let mut select = file.prepare(sql).unwrap();
                let columns = select.column_count();
                let values = |row: &rusqlite::Row| (0..columns).map(|it| row.get(it)).collect();
                let rows = select.query_map([], values).unwrap();
                rows.map(|row: rusqlite::Result<Vec<Value>>| format!("{:?}", row.unwrap())).collect()
            }
        };
        rows.sort();
        rows
    }

    /// All that is in the old format's columns.
    async fn records(&self) -> Vec<Vec<String>> {
        let mut records = Vec::new();
        for (table, columns) in &self.tables {
            // Format 3 renames this one.
            let columns = columns.replace("moderator, ", "");
            records.push(self.run(&format!("SELECT {columns} FROM {table}")).await);
        }
        records
    }

    async fn schema(&self) -> Vec<String> {
        self.run(match self.postgres {
            Some(_) => {
                "SELECT relname::text, attname::text FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
                 WHERE relnamespace = 'public'::regnamespace
                 UNION ALL SELECT 'format', format::text FROM cutdeck_migrations"
            }
            None => "SELECT sql FROM sqlite_schema UNION ALL SELECT user_version FROM pragma_user_version",
        })
        .await
    }
}

async fn it_is_migrated_whole_and_once(old: Old) {
    let (records, schema) = (old.records().await, old.schema().await);
    assert!(records.iter().filter(|rows| !rows.is_empty()).count() >= 7);
    old.migrate().await.unwrap();
    let migrated = old.schema().await;
    assert_ne!(migrated, schema);
    old.migrate().await.unwrap();
    assert_eq!((old.records().await, old.schema().await), (records, migrated));
}

async fn a_migration_that_fails_halfway_changes_nothing_and_can_be_run_again(old: Old) {
    // This name is taken only after the second migration has altered a table.
    const OBSTACLE: &str = "game_results_by_player";
    let (_, second) = migrations::after(1).unwrap().next().unwrap();
    assert!(second.find("ALTER TABLE").unwrap() < second.find(OBSTACLE).unwrap());
    old.run(&format!("CREATE TABLE {OBSTACLE} (id BIGINT)")).await;
    let before = (old.records().await, old.schema().await);
    let error = old.migrate().await.unwrap_err();
    assert!(error.contains(OBSTACLE) && error.contains("is as it was"), "{error}");
    assert_eq!((old.records().await, old.schema().await), before);
    old.run(&format!("DROP TABLE {OBSTACLE}")).await;
    old.migrate().await.unwrap();
}

#[tokio::test]
async fn on_sqlite() {
    for format in 1..migrations::FORMAT {
        it_is_migrated_whole_and_once(Old::new(format, None).await).await;
    }
    a_migration_that_fails_halfway_changes_nothing_and_can_be_run_again(Old::new(1, None).await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres() {
    let old = async |format| Old::new(format, Some(Postgres::new().await)).await;
    for format in 1..migrations::FORMAT {
        it_is_migrated_whole_and_once(old(format).await).await;
    }
    a_migration_that_fails_halfway_changes_nothing_and_can_be_run_again(old(1).await).await;
}
