//! Since when a channel's players have been able to see their game and act on it. Its clock counts from then.
//!
//! They cannot while their shard is away, while the database fails, or while messages to them do not arrive.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::ids::{TableKey, Timestamp, shard_of};

/// Shards are reported every second. A gap this long means a sleeping machine, or no gateway.
const OUTAGE: Duration = Duration::from_secs(5);
/// No outage gives back more time than this, so an older one has no effect.
const REMEMBERED: Duration = Duration::from_hours(1);

pub struct Uptime(Mutex<Record>);

/// Keeps a channel's clock from running out for as long as it lives.
pub struct Hold(Arc<Uptime>, TableKey);

struct Record {
    started: Timestamp,
    /// The last failure that concerned every channel.
    failed: Timestamp,
    total: u32,
    shards: BTreeMap<u32, Span>,
    troubled: HashMap<TableKey, Trouble>,
}

struct Span {
    since: Timestamp,
    last_seen: Timestamp,
    reported: Option<Timestamp>,
}

#[derive(Default)]
struct Trouble {
    holds: usize,
    last: Timestamp,
}

impl Uptime {
    pub(super) fn starting(now: Timestamp) -> Self {
        let (shards, troubled) = Default::default();
        Self(Mutex::new(Record { started: now, failed: now, total: 1, shards, troubled }))
    }

    /// Notes that these shards, out of `total`, are working now.
    pub(super) fn connected(&self, connected: &[u32], total: u32, now: Timestamp) {
        let mut record = self.record();
        record.total = total;
        record.shards.values_mut().for_each(|span| span.reported = None);
        for shard in connected {
            record.working(*shard, now).reported = Some(now);
        }
    }

    /// The shards that are connected, in order, and how many there are in all.
    pub(super) fn shards(&self, now: Timestamp) -> (Vec<u32>, u32) {
        let record = self.record();
        let is_connected = |span: &Span| span.reported.is_some_and(|at| now <= at.after(OUTAGE));
        let connected = record.shards.iter().filter(|(_, span)| is_connected(span));
        (connected.map(|(shard, _)| *shard).collect(), record.total)
    }

    /// Notes that a channel's shard is working now, and returns since when its players have been able to play.
    pub(super) fn working(&self, key: TableKey, now: Timestamp) -> Timestamp {
        let mut record = self.record();
        let shard = shard_of(key.guild_or_zero(), record.total).unwrap_or(0);
        let since = record.working(shard, now).since.max(record.failed);
        match record.troubled.get(&key) {
            Some(trouble) if trouble.holds > 0 => now,
            Some(trouble) => since.max(trouble.last),
            None => since,
        }
    }

    /// Notes that something was lost on its way to or from a channel's players just now.
    pub fn interrupt(&self, key: TableKey, now: Timestamp) {
        self.record().troubled.entry(key).or_default().last = now;
    }

    pub(super) fn interrupt_all(&self, now: Timestamp) {
        self.record().failed = now;
    }

    pub fn hold(self: &Arc<Self>, key: TableKey) -> Hold {
        self.record().troubled.entry(key).or_default().holds += 1;
        Hold(Arc::clone(self), key)
    }

    pub(super) fn forget_old(&self, now: Timestamp) {
        self.record().troubled.retain(|_, trouble| trouble.holds > 0 || now < trouble.last.after(REMEMBERED));
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if let Some(trouble) = self.0.record().troubled.get_mut(&self.1) {
            *trouble = Trouble { holds: trouble.holds.saturating_sub(1), last: Timestamp::now() };
        }
    }
}

impl Record {
    fn working(&mut self, shard: u32, now: Timestamp) -> &mut Span {
        let new = Span { since: self.started, last_seen: self.started, reported: None };
        let span = self.shards.entry(shard).or_insert(new);
        if now > span.last_seen.after(OUTAGE) {
            span.since = now;
        }
        span.last_seen = span.last_seen.max(now);
        span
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

    #[test]
    fn trouble_in_one_channel_counts_until_it_is_over_and_for_no_other() {
        let (uptime, other) = (Arc::new(Uptime::starting(Timestamp(0))), TableKey { channel: 2, ..DM });
        uptime.interrupt(DM, Timestamp(1000));
        assert_eq!([DM, other].map(|key| uptime.working(key, Timestamp(2000)).0), [1000, 0]);
        let _hold = uptime.hold(DM);
        assert_eq!([DM, other].map(|key| uptime.working(key, Timestamp(3000)).0), [3000, 0]);
    }
}
