//! How much is being uploaded to Discord.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// Bytes a second on a slow home connection, 1 Mbit/s.
const SLOW_UPLINK: f64 = 125_000.0;

#[derive(Default)]
pub(super) struct Line {
    uploading: AtomicUsize,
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
}

impl Drop for Uploading<'_> {
    fn drop(&mut self) {
        self.0.uploading.fetch_sub(self.1, Ordering::Relaxed);
    }
}
