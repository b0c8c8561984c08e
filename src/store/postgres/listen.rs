//! A connection of its own, on which notifications arrive.

use std::future::poll_fn;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tokio_postgres::{AsyncMessage, Client};

use super::{PATIENCE, Postgres, describe, no_answer};
use crate::store::StoreError;
use crate::store::sql::sql;

/// A connection that is only listened to would not notice that the network has gone.
const CHECK: Duration = Duration::from_secs(30);

/// Why a process is not hearing of others' changes.
#[derive(Debug, thiserror::Error)]
pub enum Deafness {
    /// Listening again may work.
    #[error(transparent)]
    Lost(#[from] StoreError),
    /// A pooler lends the server's connections to one client after another, so it never will.
    #[error("notifications do not get through, as happens behind a pooler")]
    Swallowed,
}

impl Postgres {
    /// Passes on each payload of the channel `cutdeck`, for as long as they arrive.
    pub async fn listen(&self, hear: impl Fn(&str)) -> Deafness {
        let (client, mut connection) = match in_time(self.config.connect(self.tls.clone())).await {
            Ok(connected) => connected,
            Err(lost) => return lost.into(),
        };
        let heard = Notify::new();
        let receive = async {
            loop {
                match poll_fn(|context| connection.poll_message(context)).await {
                    Some(Ok(AsyncMessage::Notification(notice))) => {
                        heard.notify_one();
                        hear(notice.payload());
                    }
                    Some(Ok(_)) => {}
                    Some(Err(error)) => return StoreError::Failed(describe(&error)),
                    None => return no_answer(),
                }
            }
        };
        tokio::select! {
            lost = receive => lost.into(),
            Err(deafness) = self.subscribe(&client, &heard) => deafness,
        }
    }

    /// Subscribes, proves by an empty notification from another connection that this works, and keeps watch.
    async fn subscribe(&self, client: &Client, heard: &Notify) -> Result<std::convert::Infallible, Deafness> {
        in_time(client.batch_execute("LISTEN cutdeck")).await?;
        self.query(sql!("SELECT 1::bigint FROM pg_notify('cutdeck', '')")).await?;
        if timeout(PATIENCE, heard.notified()).await.is_err() {
            // The pooler's connection would otherwise go on receiving them, on other clients' time.
            in_time(client.batch_execute("UNLISTEN cutdeck")).await?;
            return Err(Deafness::Swallowed);
        }
        loop {
            sleep(CHECK).await;
            in_time(client.batch_execute("SELECT")).await?;
        }
    }
}

async fn in_time<T>(work: impl Future<Output = Result<T, tokio_postgres::Error>>) -> Result<T, StoreError> {
    timeout(PATIENCE, work)
        .await
        .map_err(|_| no_answer())?
        .map_err(|error| StoreError::Failed(describe(&error)))
}
