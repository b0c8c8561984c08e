//! A connection of its own, on which notifications arrive.

use std::future::poll_fn;
use std::time::Duration;

use tokio::time::{sleep, timeout};
use tokio_postgres::AsyncMessage;

use super::{PATIENCE, Postgres, describe, no_answer};
use crate::store::StoreError;

/// A connection that is only listened to would not notice that the network has gone.
const CHECK: Duration = Duration::from_secs(30);

impl Postgres {
    /// Runs a `LISTEN` statement, and passes on each payload until the connection is lost.
    pub async fn listen(&self, statement: &str, hear: impl Fn(&str)) -> StoreError {
        let failed = |error| StoreError::Failed(describe(&error));
        let (client, mut connection) = match timeout(PATIENCE, self.config.connect(self.tls.clone())).await {
            Ok(Ok(connected)) => connected,
            Ok(Err(error)) => return failed(error),
            Err(_) => return no_answer(),
        };
        let receive = async {
            loop {
                match poll_fn(|context| connection.poll_message(context)).await {
                    Some(Ok(AsyncMessage::Notification(notice))) => hear(notice.payload()),
                    Some(Ok(_)) => {}
                    Some(Err(error)) => return failed(error),
                    None => return no_answer(),
                }
            }
        };
        let check = async {
            loop {
                match timeout(PATIENCE, client.batch_execute(statement)).await {
                    Ok(Ok(())) => sleep(CHECK).await,
                    Ok(Err(error)) => return failed(error),
                    Err(_) => return no_answer(),
                }
            }
        };
        tokio::select! {
            lost = receive => lost,
            lost = check => lost,
        }
    }
}
