//! The one loop that keeps a message in sync with a table or a game.
//!
//! One task does all of a message's editing, so edits never overtake each other and a burst of moves becomes one.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

use crate::discord::App;
use crate::discord::sender::{SendError, TOKEN_LIFE};
use crate::heavy;
use crate::service::{Changed, Failure, StateKey, StateKind};

/// How long an edit waits for the answers on their way, which may make it needless.
const FOR_ANSWERS: Duration = Duration::from_secs(1);
/// How long a new message waits for whoever made the change to post it.
const FOR_ANSWERS_TO_POST: Duration = Duration::from_secs(15);
const FOR_ANOTHER_PROCESS: Duration = Duration::from_secs(3);
const FIRST_RETRY: Duration = Duration::from_millis(500);
const LONGEST_RETRY: Duration = Duration::from_secs(5);
/// A message that takes this long is as good as lost to a player whose clock is running.
const TOO_SLOW: Duration = Duration::from_secs(10);

/// A message that follows a state.
pub trait Follower: Default + Send + 'static {
    /// What it is told by those who answer interactions.
    type News: Send + 'static;

    /// The least time between two edits.
    const PAUSE: Duration;

    fn learn(&mut self, news: Self::News);

    /// Another process made a change, and may have edited the message.
    fn changed_elsewhere(&mut self) {}

    /// When it has something to do even if nothing changes.
    fn due(&self) -> Option<Instant> {
        None
    }

    /// Makes the message show the state as it is now.
    fn sync(&mut self, round: &Round<'_>) -> impl Future<Output = Result<Progress, Setback>> + Send;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// There is no message to follow any more.
    Gone,
    Unchanged,
    Edited,
    /// Something has to wait, but the players are not missing anything yet.
    Unfinished,
}

#[derive(Debug, thiserror::Error)]
pub enum Setback {
    #[error(transparent)]
    Service(#[from] Failure),
    #[error(transparent)]
    Discord(#[from] SendError),
}

/// One attempt to get in sync.
pub struct Round<'a> {
    pub app: &'a App,
    pub state: StateKey,
    changes: &'a watch::Receiver<Changed>,
    answering: watch::Receiver<usize>,
    behind_since: Instant,
    others_turn_until: Instant,
}

impl Round<'_> {
    /// Whether the answer to the latest action, from this process or another, may still post the message.
    pub fn may_be_answered(&self) -> bool {
        let is_awaited = *self.answering.borrow() > 0 || Instant::now() < self.others_turn_until;
        is_awaited && self.behind_since.elapsed() < FOR_ANSWERS_TO_POST
    }

    /// Whether the state has changed again since the round began.
    pub fn is_overtaken(&self) -> bool {
        self.changes.has_changed().unwrap_or(false)
    }
}

impl Setback {
    fn is_passing(&self) -> bool {
        match self {
            Self::Service(failure) => matches!(failure, Failure::Store(_) | Failure::Conflict),
            Self::Discord(error) => error.is_passing(),
        }
    }

    fn log(&self, what: &str) {
        match self {
            Self::Service(failure) => tracing::warn!("{what} could not be redrawn: {failure}"),
            Self::Discord(error) => error.log(what),
        }
    }
}

pub struct Task<F: Follower> {
    app: Arc<App>,
    state: StateKey,
    follower: F,
    inbox: mpsc::UnboundedReceiver<F::News>,
    changes: watch::Receiver<Changed>,
    elsewhere: u64,
    others_turn_until: Instant,
    rests_until: Instant,
}

impl<F: Follower> Task<F> {
    pub fn new(app: Arc<App>, state: StateKey, inbox: mpsc::UnboundedReceiver<F::News>) -> Self {
        let (changes, now) = (app.service.feed.subscribe(state), Instant::now());
        let (follower, elsewhere) = (F::default(), changes.borrow().elsewhere);
        Self { app, state, follower, inbox, changes, elsewhere, others_turn_until: now, rests_until: now }
    }

    /// Follows until the message is gone or nothing has happened for a token's life, and `may_retire` agrees.
    pub async fn run(mut self, what: &str, may_retire: impl Fn(&mpsc::UnboundedReceiver<F::News>) -> bool) {
        loop {
            let due = self.follower.due().map(|due| due.max(Instant::now() + LONGEST_RETRY));
            let (news, is_idle) = tokio::select! {
                biased;
                news = self.inbox.recv() => (news, false),
                _ = self.changes.changed() => (None, false),
                () = sleep_until(due.unwrap_or_else(|| Instant::now() + TOKEN_LIFE)) => (None, due.is_none()),
            };
            let _behind = self.app.tasks.token();
            match news {
                Some(news) => self.follower.learn(news),
                None => self.wait(self.rests_until).await,
            }
            let is_over = is_idle || Box::pin(self.catch_up(what)).await == Progress::Gone;
            if is_over && may_retire(&self.inbox) {
                return;
            }
        }
    }

    /// Tries until the message is in sync, or Discord refuses it for good. A game's clock waits meanwhile.
    async fn catch_up(&mut self, what: &str) -> Progress {
        let (app, (key, kind)) = (Arc::clone(&self.app), self.state);
        let hold_clock = || (kind == StateKind::Game).then(|| app.service.uptime.hold(key));
        let (behind_since, mut retry, mut hold, mut is_logged) = (Instant::now(), FIRST_RETRY, None, false);
        loop {
            let attempt = {
                let attempt = std::pin::pin!(self.attempt(behind_since));
                let mut attempt = std::pin::pin!(heavy::fairly(key.owner(), attempt));
                match timeout(TOO_SLOW, &mut attempt).await {
                    Ok(attempt) => attempt,
                    Err(_) => {
                        hold = hold.or_else(hold_clock);
                        attempt.await
                    }
                }
            };
            match attempt {
                Ok(Progress::Unfinished) => hold = None,
                Ok(progress) => {
                    if progress == Progress::Edited {
                        self.rests_until = Instant::now() + F::PAUSE;
                    }
                    return progress;
                }
                Err(setback) => {
                    if !std::mem::replace(&mut is_logged, true) {
                        setback.log(what);
                    }
                    if !setback.is_passing() {
                        return Progress::Unchanged;
                    }
                    hold = hold.or_else(hold_clock);
                }
            }
            if app.tasks.is_closed() {
                return Progress::Unchanged;
            }
            let next = Instant::now() + retry;
            retry = LONGEST_RETRY.min(retry * 2);
            let mut changes = self.changes.clone();
            let soonest = next.min(Instant::now() + F::PAUSE);
            self.wait(soonest).await;
            if Instant::now() >= soonest {
                tokio::select! {
                    () = self.wait(next) => {}
                    _ = changes.changed() => {}
                }
            }
        }
    }

    async fn attempt(&mut self, behind_since: Instant) -> Result<Progress, Setback> {
        let mut answering = self.app.following.channels.answering(self.state.0);
        _ = timeout(FOR_ANSWERS, answering.wait_for(|count| *count == 0)).await;
        while let Ok(news) = self.inbox.try_recv() {
            self.follower.learn(news);
        }
        let elsewhere = self.changes.borrow_and_update().elsewhere;
        if std::mem::replace(&mut self.elsewhere, elsewhere) != elsewhere {
            self.others_turn_until = Instant::now() + FOR_ANOTHER_PROCESS;
            self.follower.changed_elsewhere();
        }
        let Self { app, state, changes, others_turn_until, .. } = self;
        let others_turn_until = *others_turn_until;
        let round = Round { app, state: *state, changes, answering, behind_since, others_turn_until };
        self.follower.sync(&round).await
    }

    /// News ends the wait early, and so does a shutdown.
    async fn wait(&mut self, until: Instant) {
        if !self.app.tasks.is_closed()
            && let Ok(Some(news)) = timeout_at(until, self.inbox.recv()).await
        {
            self.follower.learn(news);
        }
    }
}
