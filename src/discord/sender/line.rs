//! The state of the way to Discord: how much is being uploaded, and whether requests get through.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Bytes a second on a slow home connection, 1 Mbit/s.
const SLOW_UPLINK: f64 = 125_000.0;
/// A failure says nothing about the present once it is this old. Whoever has something to send tries sooner.
const FAILURE_LASTS: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Line {
    uploading: AtomicUsize,
    /// When the latest write failed, if it did.
    failed: Mutex<Option<Instant>>,
}

/// Counts as being uploaded until it is dropped.
pub(super) struct Uploading<'a>(&'a Line, usize);

impl Line {
    pub fn upload(&self, bytes: usize) -> Uploading<'_> {
        self.uploading.fetch_add(bytes, Ordering::Relaxed);
        Uploading(self, bytes)
    }

    /// How long a slow connection would take for these bytes, beside those that are on their way.
    pub fn time_for(&self, bytes: usize) -> Duration {
        Duration::from_secs_f64((self.uploading.load(Ordering::Relaxed) + bytes) as f64 / SLOW_UPLINK)
    }

    pub fn note_write(&self, got_through: bool) {
        *self.failed.lock().unwrap_or_else(PoisonError::into_inner) = (!got_through).then(Instant::now);
    }

    pub fn is_failing(&self) -> bool {
        self.failed
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .is_some_and(|at| at.elapsed() < FAILURE_LASTS)
    }
}

impl Drop for Uploading<'_> {
    fn drop(&mut self) {
        self.0.uploading.fetch_sub(self.1, Ordering::Relaxed);
    }
}
