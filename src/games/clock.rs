//! The time left for a decision, as stored data.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::ids::Timestamp;

/// The most time that an outage gives back.
const OUTAGE_GRACE: Duration = Duration::from_hours(1);

/// `None` stands for a decision with no time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Clock {
    Running { until: Option<Timestamp> },
    Paused { left: Option<Duration> },
}

impl Clock {
    pub fn is_paused(self) -> bool {
        matches!(self, Self::Paused { .. })
    }

    pub fn deadline(self) -> Option<Timestamp> {
        match self {
            Self::Running { until } => until,
            Self::Paused { .. } => None,
        }
    }

    /// Starts on a new decision, and stays paused if it was.
    pub(super) fn restart(&mut self, allowed: Option<Duration>, now: Timestamp) {
        match self {
            Self::Running { until } => *until = allowed.map(|allowed| now.after(allowed)),
            Self::Paused { left } => *left = allowed,
        }
    }

    pub(super) fn pause(&mut self, now: Timestamp) {
        if let Self::Running { until } = *self {
            *self = Self::Paused { left: until.map(|until| between(now, until)) };
        }
    }

    pub(super) fn resume(&mut self, now: Timestamp) {
        if let Self::Paused { left } = *self {
            *self = Self::Running { until: left.map(|left| now.after(left)) };
        }
    }
}

/// A deadline, put off so that players have their time again once the bot is back. One set since is unchanged.
pub(super) fn after_outage(deadline: Timestamp, allowed: Duration, back: Timestamp) -> Timestamp {
    deadline.max(back.after(allowed.min(OUTAGE_GRACE)))
}

pub(super) fn between(earlier: Timestamp, later: Timestamp) -> Duration {
    Duration::from_millis(u64::try_from(later.0.saturating_sub(earlier.0)).unwrap_or(0))
}
