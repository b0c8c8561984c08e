//! Word of every commit and erasure, for whatever shows a table or a game.
//!
//! It carries no state and no secret. A subscriber reads the state anew, so changes that come close together, or one that is
//! reported twice, do no harm. What must hold: no change goes unreported. On PostgreSQL, processes pass the word on by `NOTIFY`
//! after the commit, and each also asks once a second for the numbers of the states that it follows. So a lost connection or a
//! transaction pooler can only delay a change.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use dashmap::DashMap;
use tokio::sync::{Notify, watch};
use tokio::time::sleep;

use crate::ids::TableKey;
use crate::store::{Deafness, Revision, StateKey, StateKind, Store};

/// How late word from another process can be when notifications do not get through.
const POLL: Duration = Duration::from_secs(1);
/// Changes that come this close together are announced in one notice.
const BETWEEN_NOTICES: Duration = Duration::from_millis(20);
const BEFORE_LISTENING_AGAIN: Duration = Duration::from_secs(2);

/// The latest change to a state.
#[derive(Clone, Copy, Debug, Default)]
pub struct Changed {
    /// How many there have been. It starts anew once nobody is subscribed.
    pub count: u64,
    /// How often something has been deleted, such as a session.
    erasures: u64,
    /// How many of them were another process's.
    pub elsewhere: u64,
    /// The last commit that this process knows of.
    seq: Option<u64>,
    /// The checksum of the channel's sessions at the last poll.
    sessions: Option<u64>,
}

impl Changed {
    /// Rises with every change that may have ended somebody's session.
    pub fn invalidations(self) -> u64 {
        self.erasures + self.elsewhere
    }

    fn then(self, seq: Option<u64>) -> Self {
        Self { count: self.count + 1, seq, ..self }
    }
}

pub struct Feed {
    subscribed: DashMap<StateKey, watch::Sender<Changed>>,
    /// What other processes have yet to be told.
    unannounced: Option<Backlog>,
    /// What this process changed and a board may have to show.
    for_boards: Backlog,
    store: Store,
}

#[derive(Default)]
struct Backlog {
    states: Mutex<HashSet<StateKey>>,
    added: Notify,
}

impl Feed {
    pub(super) fn new(store: Store) -> Self {
        let unannounced = (!store.is_exclusive()).then(Backlog::default);
        Self { subscribed: DashMap::new(), unannounced, for_boards: Backlog::default(), store }
    }

    /// Subscribe first and then read, and no change is missed.
    pub fn subscribe(&self, state: StateKey) -> watch::Receiver<Changed> {
        self.subscribed.entry(state).or_default().subscribe()
    }

    /// Waits for changes that this process made to states with a board, so that the board can subscribe.
    pub async fn with_boards(&self) -> Vec<StateKey> {
        self.for_boards.take().await
    }

    /// `seq` is None where the store was changed by other means than a commit.
    pub(super) fn publish(&self, state: StateKey, seq: Option<u64>, concerns_a_board: bool) {
        if let Some(subscribers) = self.subscribed.get(&state) {
            subscribers.send_modify(|changed| {
                *changed =
                    Changed { erasures: changed.erasures + u64::from(seq.is_none()), ..changed.then(seq) }
            });
        }
        if let Some(unannounced) = &self.unannounced {
            unannounced.add(state);
        }
        if concerns_a_board {
            self.for_boards.add(state);
        }
    }

    /// Says that a table's links or sessions have changed.
    pub(super) fn publish_passes(&self, key: TableKey) {
        self.publish((key, StateKind::Table), None, false);
    }

    pub(super) fn forget_unused(&self) {
        self.subscribed.retain(|_, subscribers| !subscribers.is_closed());
    }

    /// Exchanges word with the other processes. Notifications make that quick, and polling makes it certain.
    pub(super) async fn exchange(&self) {
        let Some(unannounced) = &self.unannounced else { return };
        let process = rand::random();
        let announce = async {
            loop {
                if let Err(error) = self.store.announce(process, &unannounced.take().await).await {
                    tracing::debug!("other processes will hear of a change a moment later: {error}");
                }
                sleep(BETWEEN_NOTICES).await;
            }
        };
        let listen = async {
            loop {
                match self.store.listen(process, |state| self.heard(state)).await {
                    Deafness::Lost(why) => {
                        tracing::debug!("not listening for other processes' changes just now: {why}")
                    }
                    why @ Deafness::Swallowed => {
                        return tracing::info!("{why}, so other processes' changes are polled for");
                    }
                }
                sleep(BEFORE_LISTENING_AGAIN).await;
            }
        };
        let poll = async {
            loop {
                sleep(POLL).await;
                self.poll().await;
            }
        };
        tokio::join!(announce, listen, poll);
    }

    fn heard(&self, state: StateKey) {
        if let Some(subscribers) = self.subscribed.get(&state) {
            subscribers.send_modify(|changed| {
                *changed = Changed { elsewhere: changed.elsewhere + 1, ..changed.then(None) }
            });
        }
    }

    async fn poll(&self) {
        let (states, known): (Vec<_>, Vec<_>) =
            self.subscribed.iter().map(|entry| (*entry.key(), entry.borrow().seq)).unzip();
        if states.is_empty() {
            return;
        }
        let Ok(stored) = self.store.revisions(&states).await else { return };
        for ((state, known), Revision { seq: stored, sessions }) in states.iter().zip(known).zip(stored) {
            let Some(subscribers) = self.subscribed.get(state) else { continue };
            subscribers.send_if_modified(|changed| {
                // A commit here while the query ran has woken the subscribers, and the next poll looks again.
                let is_news = changed.seq == known && known != Some(stored);
                if is_news {
                    let elsewhere = changed.elsewhere + u64::from(known.is_some());
                    *changed = Changed { elsewhere, ..changed.then(Some(stored)) };
                }
                let have_sessions_changed = changed.sessions.replace(sessions) != Some(sessions);
                changed.erasures += u64::from(have_sessions_changed);
                is_news || have_sessions_changed
            });
        }
    }
}

impl Backlog {
    fn add(&self, state: StateKey) {
        self.states.lock().unwrap_or_else(PoisonError::into_inner).insert(state);
        self.added.notify_one();
    }

    async fn take(&self) -> Vec<StateKey> {
        self.added.notified().await;
        std::mem::take(&mut *self.states.lock().unwrap_or_else(PoisonError::into_inner)).into_iter().collect()
    }
}
