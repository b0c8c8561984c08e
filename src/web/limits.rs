//! The live table's limits, as `docs/live-table.md` states them.

use std::time::Duration;

/// Bytes in one request's body, or in one message from a page.
pub const MESSAGE: usize = 16 << 10;
/// A page that sends faster than this is read more slowly.
pub const MESSAGES_A_SECOND: u32 = 50;
pub const CONNECTIONS: usize = 10_000;
pub const PAGES_AT_A_TABLE: usize = 100;
pub const PAGES_OF_A_PERSON: usize = 8;
/// A connection is closed when nothing has come in for this long.
pub const SILENCE: Duration = Duration::from_secs(75);
/// Tunnels and proxies cut a socket that is silent for about 100 seconds.
pub const HEARTBEAT: Duration = Duration::from_secs(25);
pub const FOR_HELLO: Duration = Duration::from_secs(10);
/// A page that has not taken a message by then is dropped, and catches up when it connects again.
pub const FOR_READING: Duration = Duration::from_secs(30);
