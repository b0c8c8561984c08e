//! The games' clock and random generator. A debug build lets a test seed the generator and skip time, instead of sleeping.

use std::path::PathBuf;
use std::{env, fs};

use rand::SeedableRng;
use serde::Deserialize;

use crate::games::{GameRng, Step};
use crate::ids::Timestamp;

/// Names a JSON file with a [`Script`], which is read anew each time.
const VARIABLE: &str = "CUTDECK_TEST_OVERRIDES";

pub struct TestOverrides(Option<PathBuf>);

#[derive(Default, Deserialize)]
struct Script {
    seed: Option<u64>,
    /// When each skip was made, and by how many milliseconds.
    skips: Vec<(Timestamp, i64)>,
}

impl TestOverrides {
    pub fn from_env() -> Self {
        Self(env::var_os(VARIABLE).filter(|_| cfg!(debug_assertions)).map(PathBuf::from))
    }

    /// What the games' clock showed at a real moment.
    pub fn time(&self, real: Timestamp) -> Timestamp {
        let skips = self.script().skips.into_iter().filter(|(at, _)| *at <= real);
        Timestamp(skips.fold(real.0, |time, (_, millis)| time.saturating_add(millis)))
    }

    /// A step begins with the time at which its game opened, which a seeded game must not depend on.
    pub fn rng(&self, step: Step) -> GameRng {
        match self.script().seed {
            Some(seed) => GameRng::seed_from_u64(seed.wrapping_mul(1000).wrapping_add(step.0 % 1000)),
            None => GameRng::from_rng(&mut rand::rng()),
        }
    }

    /// A test has no time for computers to think long.
    pub fn effort(&self) -> usize {
        if self.0.is_some() { 2 } else { 100 }
    }

    fn script(&self) -> Script {
        let read = |path| serde_json::from_slice(&fs::read(path).ok()?).ok();
        self.0.as_ref().and_then(read).unwrap_or_default()
    }
}
