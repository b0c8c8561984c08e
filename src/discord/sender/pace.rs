//! When a request may leave: Discord's global limit, the limit of its route, and the waits that a 429 asks for.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use reqwest::header::{HeaderMap, RETRY_AFTER};
use serde_json::Value;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep, sleep_until};

/// Discord allows the bot's token 50 requests a second, over all its processes.
const SLOTS: usize = 48;
/// What a process has until it knows its share, and at the least.
const FEWEST_SLOTS: usize = 6;
const WINDOW: Duration = Duration::from_secs(1);
const SHORTEST_WAIT: Duration = Duration::from_millis(50);
const LONGEST_WAIT: Duration = Duration::from_secs(60 * 60);

/// Which requests go first when the bot's token has more to send than Discord allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// Somebody is waiting for it, as for a turn's ping.
    Urgent,
    Background,
}

/// The limits that a request falls under.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lane {
    FirstAnswer,
    /// With an interaction's token, which the global limit does not count.
    Interaction,
    Bot(Priority),
}

pub(super) struct Pace {
    slots: Arc<Semaphore>,
    /// Fewer than `slots`, so that some of those are always left for what is urgent.
    background: Arc<Semaphore>,
    limits: Mutex<Limits>,
}

struct Limits {
    paused_until: Instant,
    /// A first answer cannot wait, and is exempt from the global limit. It is held only once one has been refused.
    answers_paused_until: Instant,
    routes: HashMap<String, Bucket>,
    /// The number of routes at which those that have run out are dropped.
    sweep_at: usize,
}

struct Bucket {
    limit: u32,
    remaining: u32,
    resets: Instant,
}

/// A request's place under the global limit.
pub(super) struct Slot(Vec<OwnedSemaphorePermit>);

impl Slot {
    /// Frees it a second after the answer came. Discord counted the request before it answered, so no delay on the
    /// way can crowd more requests into one of its seconds than there are slots.
    pub fn free_later(self) {
        if !self.0.is_empty() {
            tokio::spawn(async move {
                sleep(WINDOW).await;
                drop(self);
            });
        }
    }
}

fn for_background(slots: usize) -> usize {
    slots * 5 / 6
}

impl Pace {
    pub fn new() -> Self {
        let now = Instant::now();
        let limits =
            Limits { paused_until: now, answers_paused_until: now, routes: HashMap::new(), sweep_at: 0 };
        Self {
            slots: Arc::new(Semaphore::new(FEWEST_SLOTS)),
            background: Arc::new(Semaphore::new(for_background(FEWEST_SLOTS))),
            limits: Mutex::new(limits),
        }
    }

    /// Takes as much of the global limit as the process has of the shards.
    pub fn take_share(&self, shards: u32, total: u32) {
        let share = (SLOTS * shards as usize / total.max(1) as usize).max(FEWEST_SLOTS);
        self.slots.add_permits(share - FEWEST_SLOTS);
        self.background.add_permits(for_background(share) - for_background(FEWEST_SLOTS));
    }

    pub fn is_crowded(&self) -> bool {
        self.background.available_permits() == 0 || self.pause(Lane::Interaction).is_some()
    }

    /// Waits until a request may leave. None if that would be after `deadline`.
    pub async fn admit(&self, lane: Lane, route: &str, deadline: Instant) -> Option<Slot> {
        let wait_until = async |moment: Instant| {
            sleep_until(Some(moment).filter(|moment| *moment < deadline)?).await;
            Some(())
        };
        while let Some(resets) = self.spend(route) {
            wait_until(resets).await?;
        }
        let queues: &[_] = match lane {
            Lane::FirstAnswer | Lane::Interaction => &[],
            Lane::Bot(Priority::Urgent) => &[&self.slots],
            Lane::Bot(Priority::Background) => &[&self.background, &self.slots],
        };
        let mut slot = Slot(Vec::new());
        for queue in queues {
            slot.0
                .push(tokio::time::timeout_at(deadline, Arc::clone(queue).acquire_owned()).await.ok()?.ok()?);
        }
        while let Some(ends) = self.pause(lane) {
            wait_until(ends).await?;
        }
        Some(slot)
    }

    /// Notes what an answer's headers say about its route.
    pub fn learn(&self, route: &str, headers: &HeaderMap) {
        if let Some(remaining) = number::<u32>(headers, "x-ratelimit-remaining")
            && let Some(seconds) = number(headers, "x-ratelimit-reset-after")
        {
            let limit = number(headers, "x-ratelimit-limit").unwrap_or(1);
            self.limits().set(route, Bucket { limit, remaining, resets: after(seconds) });
        }
    }

    /// Holds back what a 429 is about: its route, or everything.
    pub fn obey(&self, lane: Lane, route: &str, headers: &HeaderMap, body: &Value) {
        let told = body.get("retry_after").and_then(Value::as_f64);
        let resets = after(told.or_else(|| number(headers, RETRY_AFTER.as_str())).unwrap_or(1.0));
        // One that is not in Discord's own form comes from its firewall, and is about this address.
        let is_global = told.is_none()
            || body.get("global").is_some_and(|global| *global == true)
            || headers.contains_key("x-ratelimit-global");
        let mut limits = self.limits();
        if !is_global {
            return limits.set(route, Bucket { limit: 1, remaining: 0, resets });
        }
        if limits.paused_until <= Instant::now() {
            let seconds = (resets - Instant::now()).as_secs_f64();
            tracing::warn!("Discord has asked for a pause of {seconds:.1} s in all requests");
        }
        limits.paused_until = limits.paused_until.max(resets);
        if lane == Lane::FirstAnswer {
            limits.answers_paused_until = limits.answers_paused_until.max(resets);
        }
    }

    /// Counts a request against its route, or says when the route will have room.
    fn spend(&self, route: &str) -> Option<Instant> {
        let (mut limits, now) = (self.limits(), Instant::now());
        let bucket = limits.routes.get_mut(route)?;
        if bucket.resets <= now {
            // The next answer tells when the new window really ends.
            (bucket.remaining, bucket.resets) = (bucket.limit.max(1), now + WINDOW);
        }
        let Some(remaining) = bucket.remaining.checked_sub(1) else { return Some(bucket.resets) };
        bucket.remaining = remaining;
        None
    }

    fn pause(&self, lane: Lane) -> Option<Instant> {
        let limits = self.limits();
        let ends = if lane == Lane::FirstAnswer { limits.answers_paused_until } else { limits.paused_until };
        (ends > Instant::now()).then_some(ends)
    }

    fn limits(&self) -> MutexGuard<'_, Limits> {
        self.limits.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Limits {
    fn set(&mut self, route: &str, mut bucket: Bucket) {
        let now = Instant::now();
        // Every interaction is a route of its own.
        if self.routes.len() >= self.sweep_at {
            self.routes.retain(|_, bucket| bucket.resets > now);
            self.sweep_at = self.routes.len() * 2 + 64;
        }
        // An answer does not know of the requests that left after its own.
        if let Some(known) = self.routes.get(route).filter(|known| known.resets > now) {
            bucket.remaining = bucket.remaining.min(known.remaining);
            bucket.resets = bucket.resets.max(known.resets);
        }
        self.routes.insert(route.to_owned(), bucket);
    }
}

fn number<N: std::str::FromStr>(headers: &HeaderMap, name: &str) -> Option<N> {
    headers.get(name)?.to_str().ok()?.parse().ok()
}

fn after(seconds: f64) -> Instant {
    Instant::now() + Duration::try_from_secs_f64(seconds).unwrap_or(WINDOW).clamp(SHORTEST_WAIT, LONGEST_WAIT)
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn boards_cannot_take_the_slots_that_pings_need_nor_a_process_more_than_its_share() {
        for (total, background, urgent) in [(1, 40, 8), (2, 20, 4), (100, 5, 1)] {
            let (pace, deadline) = (Pace::new(), Instant::now() + LONGEST_WAIT);
            pace.take_share(1, total);
            let admit =
                |lane| tokio::task::unconstrained(pace.admit(lane, "", deadline)).now_or_never().flatten();
            let all_of = |priority| Vec::from_iter(std::iter::from_fn(|| admit(Lane::Bot(priority))));
            assert!(!pace.is_crowded());
            let slots = [Priority::Background, Priority::Urgent].map(all_of);
            assert_eq!(slots.each_ref().map(Vec::len), [background, urgent]);
            assert!(
                pace.is_crowded() && admit(Lane::FirstAnswer).is_some() && admit(Lane::Interaction).is_some()
            );
        }
    }
}
