//! Scratch databases on the PostgreSQL server that `TEST_POSTGRES` names, as `postgres://USER:PASSWORD@HOST:PORT`.

use tokio_postgres::{Client, NoTls};

/// An empty database, which is dropped with this.
pub struct Postgres {
    server: String,
    name: String,
}

impl Postgres {
    pub async fn new() -> Self {
        let server = setting("TEST_POSTGRES").trim_end_matches('/').to_owned();
        let name = format!("cutdeck_test_{:x}", rand::random::<u64>());
        let create = format!("CREATE DATABASE {name}");
        connect(&format!("{server}/postgres")).await.batch_execute(&create).await.unwrap();
        Self { server, name }
    }

    pub fn url(&self) -> String {
        format!("{}/{}", self.server, self.name)
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let (url, drop) =
            (format!("{}/postgres", self.server), format!("DROP DATABASE {} (FORCE)", self.name));
        let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        _ = std::thread::spawn(move || {
            runtime().block_on(async { connect(&url).await.batch_execute(&drop).await })
        })
        .join();
    }
}

pub async fn connect(url: &str) -> Client {
    let (client, connection) = tokio_postgres::connect(url, NoTls).await.unwrap();
    tokio::spawn(connection);
    client
}

/// A variable that the running test needs.
pub fn setting(name: &str) -> String {
    assert!(std::env::var_os(name).is_some(), "{name} is not set. Run this through .ci/run, which sets it");
    std::env::var(name).unwrap()
}
