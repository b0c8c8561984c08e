//! The connections over which Discord sends its events, one for each shard.
//!
//! serenity's shard runner polls a dead socket without yielding, and cannot be stopped while it does. So the
//! connections are kept here, and serenity only reads the commands that arrive.

mod interaction;
mod member;
mod news;
mod protocol;
mod shard;

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

pub use interaction::{Asked, Clicked, Interaction, Origin};
pub use member::Member;
pub use news::{News, VoiceState};
pub use protocol::{Event, FatalClose};
pub use shard::probe;
use shard::{Ending, Shard};

use super::sender::Sender;

use crate::config::Shards;

/// Discord takes one new session in this time.
const BETWEEN_SESSIONS: Duration = Duration::from_secs(5);
/// Discord resets the token after 1,000 new sessions in a day, so a shard whose sessions keep ending slows down to this.
const SLOWEST_SESSIONS: Duration = Duration::from_secs(120);
/// A connection or a session that lasted this long was sound.
const SOUND: Duration = Duration::from_secs(60);
/// So many of the day's sessions are left unused, for other processes and for requests that cross.
pub const SPARE_SESSIONS: u64 = 5;
/// The least time between two questions about how many are left, and the longest wait for the answer.
const BETWEEN_ASKING: Duration = Duration::from_secs(5);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const SLOWEST_RETRY: Duration = Duration::from_secs(4);

pub struct Gateway {
    url: String,
    token: String,
    shards: Shards,
    connected: Mutex<BTreeSet<u32>>,
    next_session: tokio::sync::Mutex<Instant>,
}

impl Gateway {
    pub fn new(url: String, token: String, shards: Shards) -> Self {
        Self { url, token, shards, connected: Mutex::default(), next_session: Instant::now().into() }
    }

    /// The shards whose events are arriving now.
    pub fn connected(&self) -> Vec<u32> {
        self.connections().iter().copied().collect()
    }

    /// The number of shards over all processes.
    pub fn total(&self) -> u32 {
        self.shards.total
    }

    /// Keeps every shard connected until `stop`, or until Discord sends one away for good. `handle` gets each
    /// shard's events in order, and must not wait.
    pub async fn run(
        &self,
        sender: &Sender,
        handle: &(dyn Fn(Event) + Sync),
        stop: &CancellationToken,
    ) -> Result<(), FatalClose> {
        let shards = (self.shards.first..=self.shards.last).map(|id| self.keep(id, sender, handle, stop));
        try_join_all(shards).await.map(drop)
    }

    async fn keep(
        &self,
        id: u32,
        sender: &Sender,
        handle: &(dyn Fn(Event) + Sync),
        stop: &CancellationToken,
    ) -> Result<(), FatalClose> {
        let mut shard = Shard::new(id, self.shards.total, &self.token, &self.url);
        let (mut retry, mut told) = (Duration::ZERO, String::new());
        let mut sessions = Sessions { began: Instant::now(), short: 0 };
        loop {
            let Some(opened) =
                stop.run_until_cancelled(self.open(sender, &mut shard, &mut sessions, retry)).await
            else {
                return Ok(());
            };
            let began = Instant::now();
            let on_connected = || _ = self.connections().insert(id);
            let ending = match opened {
                Ok(socket) => shard.listen(socket, &on_connected, handle, stop).await,
                Err(ending) => ending,
            };
            let was_connected = self.connections().remove(&id);
            match ending {
                Ending::Stopped => return Ok(()),
                Ending::Dismissed(why) => return Err(why),
                Ending::Asked => tracing::debug!("Discord asked shard {id} to connect again"),
                // A long outage is one line, not one for each attempt.
                Ending::Lost(why) if was_connected || why != told => {
                    tracing::warn!("shard {id} has no connection to Discord and keeps trying: {why}");
                    told = why;
                }
                Ending::Lost(_) => {}
            }
            retry = if began.elapsed() > SOUND {
                Duration::ZERO
            } else {
                (retry * 2).clamp(FIRST_RETRY, SLOWEST_RETRY)
            };
        }
    }

    async fn open(
        &self,
        sender: &Sender,
        shard: &mut Shard<'_>,
        sessions: &mut Sessions,
        after: Duration,
    ) -> Result<shard::Socket, Ending> {
        sleep(after).await;
        if shard.can_resume() {
            return shard.open().await;
        }
        sleep_until(sessions.began + sessions.gap() * self.shards.count()).await;
        let mut next = self.next_session.lock().await;
        sleep_until(*next).await;
        until_sessions_are_left(sender).await;
        let socket = shard.open().await?;
        *next = Instant::now() + BETWEEN_SESSIONS;
        sessions.count_one(self.shards.count());
        Ok(socket)
    }

    fn connections(&self) -> MutexGuard<'_, BTreeSet<u32>> {
        self.connected.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Discord resets the token of a bot that starts too many sessions in a day, as one in a loop of restarts would.
/// If Discord cannot be asked, the session is tried.
async fn until_sessions_are_left(sender: &Sender) {
    let mut wait = Duration::ZERO;
    while let Ok(Ok(answer)) = timeout(BETWEEN_ASKING, sender.get("/gateway/bot")).await {
        let limit = |key: &str| answer.get("session_start_limit")?.get(key)?.as_u64();
        let Some(left @ ..=SPARE_SESSIONS) = limit("remaining") else { return };
        let reset = Duration::from_millis(limit("reset_after").unwrap_or(0));
        if wait.is_zero() {
            let minutes = reset.as_secs().div_ceil(60);
            tracing::warn!(
                "only {left} of today's connections to Discord are left, so the bot waits {minutes} minutes for more; find out what keeps restarting it"
            );
        }
        wait = (wait * 2).min(reset).max(BETWEEN_ASKING);
        sleep(wait).await;
    }
}

/// When a shard's latest session began, and how many in a row began soon after the one before.
struct Sessions {
    began: Instant,
    short: u32,
}

impl Sessions {
    /// The least time from one session to the next. The first few come as quickly as Discord allows.
    fn gap(&self) -> Duration {
        (BETWEEN_SESSIONS * self.short.saturating_sub(3).saturating_pow(2)).min(SLOWEST_SESSIONS)
    }

    fn count_one(&mut self, shards: u32) {
        let was_sound = self.began.elapsed() > SLOWEST_SESSIONS * shards + SOUND;
        *self = Self { began: Instant::now(), short: if was_sound { 0 } else { self.short + 1 } };
    }
}
