//! The bot's database, as an operator with an SQL prompt meets it.

use super::postgres::{Postgres, connect};
use super::{PATIENCE, World};

/// Runs each test, which takes a world that has not started, on SQLite and on PostgreSQL.
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {
        mod on_sqlite {$(
            #[tokio::test]
            async fn $test() {
                super::$test($crate::support::World::new()).await;
            }
        )*}
        mod on_postgres {$(
            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn $test() {
                let world = $crate::support::World::on_postgres().await;
                super::$test(world).await;
            }
        )*}
    };
}
pub(crate) use on_both_databases;

impl World {
    /// For a test that is marked as ignored, since it needs a server.
    pub async fn on_postgres() -> Self {
        let postgres = Postgres::new().await;
        let mut world = Self::new().env("CUTDECK_DATABASE", postgres.url());
        world.postgres = Some(postgres);
        world
    }

    /// Makes this world's database what a SQLite file holds, in that file's format.
    pub async fn load(&self, file: &std::path::Path) {
        std::fs::copy(file, self.database()).unwrap();
        if self.postgres.is_some() {
            self.sql(&super::fixture::for_postgres(&self.sqlite())).await;
        }
    }

    pub fn postgres_url(&self) -> String {
        self.postgres.as_ref().unwrap().url()
    }

    pub fn sqlite(&self) -> rusqlite::Connection {
        let connection = rusqlite::Connection::open(self.database()).unwrap();
        connection.busy_timeout(PATIENCE).unwrap();
        connection
    }

    pub async fn sql(&self, script: &str) {
        match &self.postgres {
            Some(postgres) => connect(&postgres.url()).await.batch_execute(script).await.unwrap(),
            None => self.sqlite().execute_batch(script).unwrap(),
        }
    }

    /// `rows` is what follows FROM.
    pub async fn count(&self, rows: &str) -> usize {
        let select = format!("SELECT count(*) FROM {rows}");
        let count: i64 = match &self.postgres {
            Some(postgres) => connect(&postgres.url()).await.query_one(&select, &[]).await.unwrap().get(0),
            None => self.sqlite().query_row(&select, [], |row| row.get(0)).unwrap(),
        };
        count.try_into().unwrap()
    }

    pub async fn until_count(&self, rows: &str, wanted: usize) {
        let start = std::time::Instant::now();
        while self.count(rows).await != wanted {
            assert!(start.elapsed() < PATIENCE, "{rows} has {} rows, not {wanted}", self.count(rows).await);
            tokio::time::sleep(std::time::Duration::from_millis(25)).await;
        }
    }
}
