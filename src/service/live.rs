//! The tables and games that are in use, each behind its own lock, and the commit that keeps them equal to the store.
//!
//! What must hold: nobody is shown a state that is not stored. A change is made on a copy and committed, and only then does it
//! replace what is in memory and reach the feed. While a commit's outcome is unknown nothing is kept in memory, so the next use reads
//! the store.
//!
//! On SQLite a lock file keeps other processes away, so what is in memory is trusted. On PostgreSQL another process may have
//! moved, so a look reads the stored row first. A table's action is tried from memory all the same, since its commit fails if the
//! table, its board or the library has changed; only a refusal or a conflict brings a read.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::recent::Recent;
use super::slots::{Cached, Slot, Slots};
use super::{Call, Failure, Shared, Versions};
use crate::deck::Deck;
use crate::heavy;
use crate::ids::{TableKey, Timestamp, UserId};
use crate::store::{Commit, NewEntry, Outcome, Posted, StateKind, Statement, StoreError, StoredState};

use crate::table::scene::Log;

/// A state leaves memory after this long unused.
const IDLE: Duration = Duration::from_secs(600);
/// Past this many bytes, the states that were used longest ago leave sooner.
const BUDGET: usize = 16 << 20;
/// An open state takes roughly this many bytes, and four times its snapshot on top.
const BASE_WEIGHT: usize = 3 << 10;
/// An event in a log takes roughly this many bytes, and four for each of its cards.
const EVENT_WEIGHT: usize = 600;
/// An action goes over roughly this many bytes for each byte of the snapshot.
const WORK: usize = 16;
/// How often an action is applied again when another process wrote first.
const ATTEMPTS: usize = 20;

/// Something that a channel has one of, and that is stored as a snapshot.
pub trait Saved: Default + Send + Sync + 'static {
    const KIND: StateKind;

    fn open(snapshot: &[u8], versions: &Versions) -> impl Future<Output = Result<Self, Failure>> + Send;

    fn snapshot(&self) -> Result<Vec<u8>, Failure>;

    /// The decks that must be stored for the snapshot to open again.
    fn decks(&self) -> &[Arc<Deck>];

    /// The users whom it names, so that they can be found and erased. Those who act are known anyway.
    fn people(&self) -> Vec<UserId> {
        Vec::new()
    }

    fn deadline(&self) -> Option<Timestamp> {
        None
    }

    /// Whether it is shown in the channel even if nobody has asked for its board.
    fn calls_for_a_board(&self) -> bool {
        true
    }

    /// False for the board of an earlier game, which stays in the channel as its result.
    fn owns_board(&self, _message: u64) -> bool {
        true
    }
}

pub struct Live<S> {
    slots: Slots<TableKey, Loaded<S>>,
    shared: Shared,
}

struct Loaded<S> {
    state: Arc<S>,
    stored: Arc<StoredState>,
    recent: Arc<Recent>,
    used: Instant,
    /// The store's epoch before it was read.
    epoch: u64,
}

/// A channel's state, locked. Nobody else in this process sees or changes it meanwhile.
pub struct Guard<'a, S> {
    slot: Slot<Loaded<S>>,
    state: Arc<S>,
    stored: Arc<StoredState>,
    /// It lasts for as long as the state is trusted.
    pub recent: Arc<Recent>,
    key: TableKey,
    epoch: u64,
    shared: &'a Shared,
}

impl<S: Saved> Live<S> {
    pub fn new(shared: &Shared) -> Self {
        Self { slots: Slots::new(), shared: shared.clone() }
    }

    /// Fails if the request has been acted on before, here or by another process. A commit finds that out by itself,
    /// so this is for a refusal, which a repeat is likely to meet first.
    pub async fn refuse_repeat(&self, call: &Call) -> Result<(), Failure> {
        if self.shared.store.has_acted_on(call.interaction).await? { Err(Failure::Duplicate) } else { Ok(()) }
    }

    pub async fn lock(&self, key: TableKey) -> Result<Guard<'_, S>, Failure> {
        let mut slot = self.slots.lock(key).await;
        let epoch = self.shared.store.epoch();
        let loaded = match slot.take() {
            Some(cached) if self.shared.store.is_exclusive() && cached.epoch == epoch => {
                Loaded { used: Instant::now(), ..cached }
            }
            cached => self.load(key, cached, epoch).await?,
        };
        Ok(self.hold(key, slot, loaded).await)
    }

    /// Locks a state as it was last seen, if it is in memory, without asking whether another process has changed it.
    /// It must be shown to nobody unless a commit on it succeeds, which proves that it was current.
    pub async fn lock_unchecked(&self, key: TableKey) -> Option<Guard<'_, S>> {
        let mut slot = self.slots.lock(key).await;
        // A state that was never stored is read anyway. Its commit inserts a row, and so would succeed even if another
        // process had stored and erased a table here meanwhile.
        let cached = slot.take_if(|it| it.stored.seq > 0 && it.epoch == self.shared.store.epoch())?;
        Some(self.hold(key, slot, Loaded { used: Instant::now(), ..cached }).await)
    }

    async fn hold(&self, key: TableKey, mut slot: Slot<Loaded<S>>, loaded: Loaded<S>) -> Guard<'_, S> {
        let (state, stored, epoch) = (Arc::clone(&loaded.state), Arc::clone(&loaded.stored), loaded.epoch);
        let recent = Arc::clone(&loaded.recent);
        *slot = Some(loaded);
        let decks: usize = state.decks().iter().map(|deck| deck.weight()).sum();
        heavy::weigh(WORK * stored.snapshot.len() + decks).await;
        Guard { slot, state, stored, recent, key, epoch, shared: &self.shared }
    }

    /// Locks a state that will not open, as if it were new, so that it can be replaced. The statement
    /// keeps the damaged snapshot and belongs in that commit.
    pub async fn lock_damaged(&self, key: TableKey) -> Result<(Guard<'_, S>, Statement), Failure> {
        let slot = self.slots.lock(key).await;
        let epoch = self.shared.store.epoch();
        let stored = Arc::new(self.shared.store.state(key, S::KIND).await?);
        match S::open(&stored.snapshot, &self.shared.versions).await {
            Err(Failure::Damaged(_)) => {
                let keep = Statement::keep_damaged(key, S::KIND, &stored);
                let (state, recent) = Default::default();
                Ok((Guard { slot, state, stored, recent, key, epoch, shared: &self.shared }, keep))
            }
            Err(failure) => Err(failure),
            Ok(_) => Err(Failure::Conflict),
        }
    }

    async fn load(&self, key: TableKey, cached: Option<Loaded<S>>, epoch: u64) -> Result<Loaded<S>, Failure> {
        let stored =
            self.shared.store.state(key, S::KIND).await.map_err(|error| trouble(&self.shared, key, error))?;
        let state = match cached {
            Some(cached) if cached.stored.snapshot == stored.snapshot => cached.state,
            _ if stored.seq == 0 => Arc::default(),
            _ => {
                heavy::weigh(WORK * stored.snapshot.len()).await;
                Arc::new(S::open(&stored.snapshot, &self.shared.versions).await?)
            }
        };
        Ok(Loaded { state, stored: Arc::new(stored), recent: Arc::default(), used: Instant::now(), epoch })
    }

    /// Drops idle states from memory. They come back from the store at their next use.
    pub fn evict_idle(&self) {
        self.slots.evict(Duration::ZERO..=IDLE, BUDGET);
    }
}

impl<S: Saved> Cached for Loaded<S> {
    fn used(&self) -> Instant {
        self.used
    }

    fn weight(&self) -> usize {
        let actions = || self.recent.log.get().into_iter().flat_map(Log::actions);
        let events =
            actions().flat_map(|action| &action.events).map(|it| EVENT_WEIGHT + 4 * it.facts().count);
        // A deck is shared among all who hold it.
        let decks = self.state.decks().iter().chain(actions().flat_map(|action| action.shelf.decks()));
        let decks = decks.map(|deck| deck.weight() / Arc::strong_count(deck));
        BASE_WEIGHT + 4 * self.stored.snapshot.len() + events.chain(decks).sum::<usize>()
    }
}

impl<S: Saved> Guard<'_, S> {
    pub fn state(&self) -> &Arc<S> {
        &self.state
    }

    pub fn stored(&self) -> &StoredState {
        &self.stored
    }

    /// The number that the next commit will have.
    pub fn next_seq(&self) -> u64 {
        self.stored.next_seq
    }

    /// Makes `next` the channel's state, durably, and unlocks it. `recent` is to be kept beside it.
    ///
    /// The slot stays empty unless the commit is known to have happened, so that after a failure, a
    /// panic or a cancellation the next action starts from what the store has.
    pub async fn commit(
        mut self,
        next: Arc<S>,
        mut snapshot: Vec<u8>,
        entry: NewEntry,
        recent: Arc<Recent>,
    ) -> Result<Arc<S>, Failure> {
        let is_new =
            |deck: &&Arc<Deck>| self.state().decks().iter().all(|old| old.version() != deck.version());
        let new_decks: Vec<_> = next.decks().iter().filter(is_new).cloned().collect();
        let (named, mut new_people) = (self.state().people(), next.people());
        new_people.retain(|user| !named.contains(user));
        let seq = self.next_seq();
        let commit = Commit {
            key: self.key,
            kind: S::KIND,
            seq,
            is_first: self.stored.seq == 0,
            snapshot: &snapshot,
            deadline: next.deadline(),
            new_decks: &new_decks,
            new_people: &new_people,
            entry: &entry,
        };
        *self.slot = None;
        match self
            .shared
            .store
            .commit(&commit)
            .await
            .map_err(|error| trouble(self.shared, self.key, error))?
        {
            Outcome::Conflict => Err(Failure::Conflict),
            Outcome::Duplicate => Err(Failure::Duplicate),
            Outcome::Done => {
                snapshot.shrink_to_fit();
                let state = next;
                let stored = Arc::new(StoredState { seq, next_seq: seq + 1, snapshot, ..*self.stored });

                *self.slot = Some(Loaded {
                    state: Arc::clone(&state),
                    stored,
                    recent,
                    used: Instant::now(),
                    epoch: self.epoch,
                });
                let concerns_a_board = self.stored.board.is_some() || state.calls_for_a_board();
                self.shared.feed.publish((self.key, S::KIND), Some(seq), concerns_a_board);
                Ok(state)
            }
        }
    }

    pub fn board(&self) -> Posted {
        Posted { message: self.stored.board.filter(|it| self.state.owns_board(*it)), cue: self.stored.cue }
    }

    pub async fn set_board(mut self, board: Posted) -> Result<(), Failure> {
        let loaded = self.slot.take();
        if !self.shared.store.set_board(self.key, S::KIND, self.stored.board, board).await? {
            return Err(Failure::Conflict);
        }
        let stored = StoredState { board: board.message, cue: board.cue, ..StoredState::clone(&self.stored) };
        *self.slot = loaded.map(|loaded| Loaded { stored: Arc::new(stored), ..loaded });
        Ok(())
    }
}

/// Nobody can move while the database fails, so the channel's clock starts again afterwards.
fn trouble(shared: &Shared, key: TableKey, error: StoreError) -> Failure {
    shared.uptime.interrupt(key, Timestamp::now());
    error.into()
}

/// Runs an action again for as long as another process commits first.
pub async fn retrying<T, F: Future<Output = Result<T, Failure>>>(
    attempt: impl Fn() -> F,
) -> Result<T, Failure> {
    for _ in 1..ATTEMPTS {
        match attempt().await {
            Err(Failure::Conflict) => {}
            settled => return settled,
        }
    }
    attempt().await
}
