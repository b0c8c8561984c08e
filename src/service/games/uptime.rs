//! Notices when the bot has been away, so that games can give their players the time back.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::ids::Timestamp;

/// Deadlines are looked for every second. A gap this long means a sleeping machine, or no gateway or database.
const OUTAGE: Duration = Duration::from_secs(5);

pub struct Uptime(Mutex<Span>);

struct Span {
    since: Timestamp,
    last_seen: Timestamp,
}

impl Uptime {
    pub fn starting(now: Timestamp) -> Self {
        Self(Mutex::new(Span { since: now, last_seen: now }))
    }

    /// Notes that the bot is working now, and returns since when it has been.
    pub fn working(&self, now: Timestamp) -> Timestamp {
        let mut span = self.0.lock().unwrap_or_else(PoisonError::into_inner);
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

    #[test]
    fn a_gap_in_the_bots_work_counts_as_an_outage() {
        let uptime = Uptime::starting(Timestamp(0));
        let since = [1000, 6000, 11_001, 12_000].map(|millis| uptime.working(Timestamp(millis)).0);
        assert_eq!(since, [0, 0, 11_001, 11_001]);
    }
}
