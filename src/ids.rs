//! Who, where and when: the plain values that every layer shares.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// A Discord user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UserId(pub u64);

/// A user, with the name that they went by when they acted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: UserId,
    pub name: String,
}

/// The channel, thread or DM that a table lives in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableKey {
    pub guild: Option<u64>,
    pub channel: u64,
}

impl TableKey {
    /// The guild as it is stored: Discord never gives out the id 0.
    pub fn guild_or_zero(self) -> u64 {
        self.guild.unwrap_or(0)
    }

    /// Whose turn heavy work for this table takes: its server's, or outside a server its own.
    pub fn owner(self) -> u64 {
        self.guild.unwrap_or(self.channel)
    }
}

/// Which of `total` shards serves a guild. DMs, as guild 0, are on the first.
pub fn shard_of(guild: u64, total: u32) -> Option<u32> {
    (guild >> 22).checked_rem(total.into())?.try_into().ok()
}

/// Milliseconds since the Unix epoch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub fn now() -> Self {
        Self(0).after(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
    }

    pub fn after(self, wait: Duration) -> Self {
        Self(self.0.saturating_add(i64::try_from(wait.as_millis()).unwrap_or(i64::MAX)))
    }

    pub fn seconds(self) -> i64 {
        self.0.div_euclid(1000)
    }
}
