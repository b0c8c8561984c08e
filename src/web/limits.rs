//! The live table's limits, as `docs/live-table.md` states them.

use std::time::Duration;

/// Bytes in one request's body, or in one message from a page.
pub const MESSAGE: usize = 16 << 10;
/// A page that sends faster than this is read more slowly.
pub const MESSAGES_A_SECOND: u32 = 50;
/// Pages of people who have no seat. Players' pages always have room.
pub const ONLOOKERS_PAGES: usize = 100;
pub const PAGES_OF_A_PERSON: usize = 8;
/// How often Discord is asked whether a page's holder is still a member.
pub const BETWEEN_MEMBERSHIP_CHECKS: Duration = Duration::from_mins(3);
/// How long a page that connects waits for that answer. If it comes later, it is acted on then.
pub const FOR_MEMBERSHIP: Duration = Duration::from_secs(3);
/// Tunnels and proxies cut a socket that is silent for about 100 seconds.
pub const HEARTBEAT: Duration = Duration::from_secs(25);
pub const FOR_HELLO: Duration = Duration::from_secs(10);
/// A page that has not taken a message by then is dropped, and catches up when it connects again.
pub const FOR_READING: Duration = Duration::from_secs(30);
