//! Notices when a shard has been away, so that its games can give their players the time back.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::ids::{TableKey, Timestamp, shard_of};

/// Deadlines are looked for every second. A gap this long means a sleeping machine, or no gateway or database.
const OUTAGE: Duration = Duration::from_secs(5);

pub struct Uptime(Mutex<Shards>);

struct Shards {
    started: Timestamp,
    total: u32,
    spans: HashMap<u32, Span>,
}

struct Span {
    since: Timestamp,
    last_seen: Timestamp,
}

impl Uptime {
    pub fn starting(now: Timestamp) -> Self {
        Self(Mutex::new(Shards { started: now, total: 1, spans: HashMap::new() }))
    }

    /// Notes that these shards, out of `total`, are working now.
    pub fn connected(&self, connected: &[u32], total: u32, now: Timestamp) {
        let mut shards = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        shards.total = total;
        for shard in connected {
            shards.working(*shard, now);
        }
    }

    /// Notes that a channel's shard is working now, and returns since when it has been.
    pub fn working(&self, key: TableKey, now: Timestamp) -> Timestamp {
        let mut shards = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let shard = shard_of(key.guild_or_zero(), shards.total).unwrap_or(0);
        shards.working(shard, now)
    }
}

impl Shards {
    fn working(&mut self, shard: u32, now: Timestamp) -> Timestamp {
        let span = self.spans.entry(shard).or_insert(Span { since: self.started, last_seen: self.started });
        if now > span.last_seen.after(OUTAGE) {
            span.since = now;
        }
        span.last_seen = span.last_seen.max(now);
        span.since
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DM: TableKey = TableKey { guild: None, channel: 1 };

    #[test]
    fn a_gap_in_the_bots_work_counts_as_an_outage() {
        let uptime = Uptime::starting(Timestamp(0));
        let since = [1000, 6000, 11_001, 12_000].map(|millis| uptime.working(DM, Timestamp(millis)).0);
        assert_eq!(since, [0, 0, 11_001, 11_001]);
    }

    #[test]
    fn one_shards_outage_counts_for_its_own_games_alone() {
        let uptime = Uptime::starting(Timestamp(0));
        (1..20).for_each(|second| uptime.connected(&[0], 2, Timestamp(second * 1000)));
        uptime.connected(&[0, 1], 2, Timestamp(20_000));
        let server = |number: u64| TableKey { guild: Some(number << 22), channel: 1 };
        let since = [DM, server(2), server(3)].map(|key| uptime.working(key, Timestamp(21_000)).0);
        assert_eq!(since, [0, 0, 20_000]);
    }
}
