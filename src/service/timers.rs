//! What the service does by itself as time passes: time-outs, the deck folder, eviction and pruning.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use super::{Failure, Service, StateKind};
use crate::heavy;
use crate::ids::{TableKey, Timestamp};

const DEADLINES: Duration = Duration::from_secs(1);
const HOUSEKEEPING: Duration = Duration::from_secs(2);
const PRUNING: Duration = Duration::from_hours(6);

impl Service {
    /// Never ends. It may be dropped at any moment.
    pub async fn run(self: Arc<Self>) {
        tokio::join!(self.keep_time(), self.keep_house(), self.keep_small(), self.feed.exchange());
    }

    /// To be called every second with the shards, out of `total`, that are connected here. On any other the players
    /// may have no way to move, so its games are left alone.
    pub fn shards_connected(&self, connected: &[u32], total: u32) {
        self.uptime.connected(connected, total, Timestamp::now());
    }

    /// Each game that is due is settled by a task of its own, so that a slow one holds up no other's clock.
    async fn keep_time(self: &Arc<Self>) {
        let mut was_failing = false;
        let mut settling: HashMap<TableKey, AbortOnDropHandle<()>> = HashMap::new();
        loop {
            let pause = sleep(DEADLINES);
            let due = self.deadlines(Timestamp::now()).await;
            if let Err(failure) = &due {
                self.uptime.interrupt_all(Timestamp::now());
                if !was_failing {
                    tracing::warn!("games' clocks stand still for now: {failure}");
                }
            }
            was_failing = due.is_err();
            settling.retain(|_, task| !task.is_finished());
            for (key, deadline) in due.unwrap_or_default() {
                settling.entry(key).or_insert_with(|| {
                    let service = Arc::clone(self);
                    let settle =
                        async move { heavy::fairly(key.owner(), pin!(service.settle(key, deadline))).await };
                    AbortOnDropHandle::new(tokio::spawn(settle))
                });
            }
            pause.await;
        }
    }

    /// Those that fall before the next look.
    async fn deadlines(&self, now: Timestamp) -> Result<Vec<(TableKey, Timestamp)>, Failure> {
        let (connected, total) = self.uptime.shards(now);
        let mut due = Vec::new();
        for run in connected.chunk_by(|shard, next| next - shard == 1) {
            if let (Some(first), Some(last)) = (run.first(), run.last()) {
                due.extend(
                    self.store
                        .deadlines(
                            StateKind::Game,
                            self.games.time(now).after(DEADLINES),
                            *first..=*last,
                            total,
                        )
                        .await?,
                );
            }
        }
        Ok(due)
    }

    async fn settle(&self, key: TableKey, deadline: Timestamp) {
        let wait = u64::try_from(deadline.0.saturating_sub(self.games.time(Timestamp::now()).0)).unwrap_or(0);
        sleep(Duration::from_millis(wait)).await;
        if let Err(failure) = self.games.settle(key).await {
            tracing::warn!("a game's time-out has to wait: {failure}");
        }
    }

    async fn keep_house(&self) {
        loop {
            sleep(HOUSEKEEPING).await;
            self.libraries.refresh_folder().await;
            self.tables.live.evict_idle();
            self.games.live.evict_idle();
            self.libraries.evict_idle();
            self.versions.forget_unused();
            self.feed.forget_unused();
            self.uptime.forget_old(Timestamp::now());
        }
    }

    async fn keep_small(&self) {
        loop {
            match self.prune(Timestamp::now()).await {
                Ok(()) => tracing::debug!("pruned the database"),
                Err(failure) => tracing::warn!("the database will be pruned later: {failure}"),
            }
            sleep(PRUNING).await;
        }
    }
}
