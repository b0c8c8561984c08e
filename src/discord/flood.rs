//! Slows one user who floods the bot, at no cost to anybody else.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use dashmap::DashMap;

use crate::ids::UserId;
use crate::monitor::METRICS;
use crate::service::Failure;
use crate::text;

const MINUTE: Duration = Duration::from_secs(60);

/// Typing has an allowance of its own, so that suggestions never use up a player's actions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Allowance {
    Acting,
    Typing,
}

/// A user may spend a minute's allowance at once, and earns it back evenly.
pub struct Flood {
    /// What one interaction costs. None when there is no limit.
    cost: Option<Duration>,
    /// When each user's allowance will be whole again.
    whole_at: DashMap<(UserId, Allowance), Instant>,
}

impl Flood {
    pub fn new(per_minute: Option<NonZeroU32>) -> Self {
        Self { cost: per_minute.map(|limit| MINUTE / limit.get()), whole_at: DashMap::new() }
    }

    /// Counts a request, or refuses it in words.
    pub fn check(&self, user: UserId, allowance: Allowance) -> Result<(), Failure> {
        self.admit(user, allowance, Instant::now()).map_err(|wait| {
            METRICS.slowed.inc();
            let wait = text::counted(wait.as_secs() + 1, "second");
            Failure::declined(format!("You are going too fast, so nothing changed. Try again in {wait}."))
        })
    }

    /// Counts an interaction, or says how long the user has to wait. A refusal costs nothing.
    pub fn admit(&self, user: UserId, allowance: Allowance, now: Instant) -> Result<(), Duration> {
        let Some(cost) = self.cost else { return Ok(()) };
        let mut whole_at = self.whole_at.entry((user, allowance)).or_insert(now);
        let owed = whole_at.saturating_duration_since(now) + cost;
        if owed > MINUTE {
            return Err(owed - MINUTE);
        }
        *whole_at = now + owed;
        Ok(())
    }

    pub fn forget_idle(&self, now: Instant) {
        self.whole_at.retain(|_, whole_at| *whole_at > now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_allowance_comes_back_evenly_however_often_the_user_is_refused() {
        let (flood, start) = (Flood::new(NonZeroU32::new(6)), Instant::now());
        let admit = |seconds| flood.admit(UserId(1), Allowance::Acting, start + Duration::from_secs(seconds));
        assert_eq!((0..20).filter(|_| admit(0).is_ok()).count(), 6);
        flood.forget_idle(start + Duration::from_secs(3));
        assert_eq!(admit(3), Err(Duration::from_secs(7)));
        assert_eq!((0..20).filter(|_| admit(20).is_ok()).count(), 2);
        assert_eq!((0..20).filter(|_| admit(1000).is_ok()).count(), 6);
        flood.forget_idle(start + Duration::from_secs(1060));
        assert!(flood.whole_at.is_empty());
    }
}
