//! Runs work that grows with a user's data: off the async workers, on a few threads, with servers taking turns.
//!
//! What must hold: one server never slows another. [`quick`] takes milliseconds of work, such as a picture, and [`slow`] takes
//! seconds, such as an upload; no server can take all the threads of either. A request runs in [`fairly`]: once the service has
//! handed it a large table, library or history, each of its steps waits for its server's turn and leaves the worker. So the rules
//! and the wording need no care of their own.
//!
//! `owner` is whom the work is for: a server, or a user or a channel outside one. A job that is dropped while it waits never runs.

use std::cell::Cell;
use std::collections::HashMap;
use std::future::poll_fn;
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak, mpsc};
use std::task::ready;

use futures_util::future::BoxFuture;
use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Going over this many bytes of decks or cards takes about a millisecond.
const LARGE: usize = 1 << 20;

static QUICK: LazyLock<Lane> = LazyLock::new(Lane::for_each_core);
/// For the steps of large requests, which may in turn wait for the other lanes.
static STEPS: LazyLock<Lane> = LazyLock::new(Lane::for_each_core);
/// For the moves of game files.
static MOVES: LazyLock<Lane> = LazyLock::new(Lane::for_each_core);
/// These jobs can each take much memory, so more cores do not bring more of them.
static SLOW: LazyLock<Lane> = LazyLock::new(|| Lane::new(2));

tokio::task_local! {
    static IS_LARGE: Cell<bool>;
}

#[derive(Debug, thiserror::Error)]
#[error("a job stopped unexpectedly")]
pub struct Stopped;

/// For milliseconds of work, such as drawing a scene. It never waits for slow work.
pub async fn quick<T: Send + 'static>(
    owner: u64,
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Stopped> {
    QUICK.run(owner, job).await
}

/// For what can take seconds, such as reading an upload or decoding a photograph.
pub async fn slow<T: Send + 'static>(
    owner: u64,
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Stopped> {
    SLOW.run(owner, job).await
}

/// Runs a request. Once it has met large data (see [`weigh`]), each of its steps waits for the owner's turn and
/// leaves the async workers free. So the rules and the wording need not know what they may cost.
pub async fn fairly<T>(owner: u64, mut request: Pin<&mut (dyn Future<Output = T> + Send + '_)>) -> T {
    let mut turn: Option<BoxFuture<_>> = None;
    let steps = poll_fn(|context| {
        if !IS_LARGE.with(Cell::get) || Handle::current().runtime_flavor() != RuntimeFlavor::MultiThread {
            return request.as_mut().poll(context);
        }
        let _place = ready!(turn.get_or_insert_with(|| Box::pin(STEPS.enter(owner))).as_mut().poll(context));
        turn = None;
        tokio::task::block_in_place(|| request.as_mut().poll(context))
    });
    IS_LARGE.scope(Cell::new(false), steps).await
}

/// Runs a game file's move in its owner's turn, with the worker given up to others. It is told how many more are under way or
/// waiting, so that it can do less when they are many.
pub async fn apart<T>(owner: u64, job: impl FnOnce(usize) -> T) -> Result<T, Stopped> {
    static UNDER_WAY: LazyLock<Arc<()>> = LazyLock::new(Arc::default);
    let counted = Arc::clone(&UNDER_WAY);
    let _place = MOVES.enter(owner).await?;
    let job = || job(Arc::strong_count(&counted).saturating_sub(2));
    let has_workers = Handle::current().runtime_flavor() == RuntimeFlavor::MultiThread;
    Ok(if has_workers { tokio::task::block_in_place(job) } else { job() })
}

/// Says that the current request goes on to work with so many bytes. If they are many, others get their turn first.
pub async fn weigh(bytes: usize) {
    if !is_small(bytes) {
        _ = IS_LARGE.try_with(|is_large| is_large.set(true));
        tokio::task::yield_now().await;
    }
}

/// Whether going over so many bytes holds nobody up.
pub fn is_small(bytes: usize) -> bool {
    bytes < LARGE
}

/// Quick or slow, by how many bytes the job goes over.
pub async fn by_size<T: Send + 'static>(
    owner: u64,
    bytes: usize,
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Stopped> {
    if is_small(bytes) { &QUICK } else { &SLOW }.run(owner, job).await
}

/// A few places, of which no owner can take all. Only an owner's share of its requests stands in the common
/// queue, so owners are served in turn however many requests each has made.
pub struct Lane {
    places: Arc<Semaphore>,
    share: usize,
    owners: Mutex<HashMap<u64, Weak<Semaphore>>>,
    /// The thread that finished last takes the next job. The system's allocator keeps what a thread has freed for
    /// that thread, so large jobs on ever new threads would add up.
    idle_threads: Arc<Mutex<Vec<mpsc::Sender<Job>>>>,
}

/// It returns what hands its result over, which is done once its thread is idle again.
type Job = Box<dyn FnOnce() -> Box<dyn FnOnce() + Send> + Send>;

/// A place in a lane, which is given up when this is dropped.
pub struct Permit {
    _common: OwnedSemaphorePermit,
    _own: OwnedSemaphorePermit,
}

impl Lane {
    pub fn new(places: usize) -> Self {
        let share = places.saturating_sub(1).max(1);
        Self {
            places: Arc::new(Semaphore::new(places)),
            share,
            owners: Mutex::default(),
            idle_threads: Arc::default(),
        }
    }

    fn for_each_core() -> Self {
        Self::new(std::thread::available_parallelism().map_or(2, NonZero::get).clamp(2, 8))
    }

    /// Waits for a place, which also serves to bound what is held in memory across several jobs.
    pub async fn enter(&self, owner: u64) -> Result<Permit, Stopped> {
        let own = self.share_of(owner).acquire_owned().await.map_err(|_| Stopped)?;
        let common = Arc::clone(&self.places).acquire_owned().await.map_err(|_| Stopped)?;
        Ok(Permit { _common: common, _own: own })
    }

    async fn run<T: Send + 'static>(
        &self,
        owner: u64,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Stopped> {
        let place = self.enter(owner).await?;
        let (done, result) = tokio::sync::oneshot::channel();
        // The job holds the place, since it goes on even if whoever asked for it has left.
        self.start(Box::new(move || {
            let outcome = catch_unwind(AssertUnwindSafe(job)).map_err(|_| Stopped);
            Box::new(move || drop((done.send(outcome), place)))
        }));
        result.await.map_err(|_| Stopped)?
    }

    fn start(&self, job: Job) {
        let idle = self.idle_threads.lock().unwrap_or_else(PoisonError::into_inner).pop();
        _ = idle.unwrap_or_else(|| self.new_thread()).send(job);
    }

    fn new_thread(&self) -> mpsc::Sender<Job> {
        let (sender, jobs) = mpsc::channel::<Job>();
        let (own, idle_threads) = (sender.clone(), Arc::clone(&self.idle_threads));
        let work = move || {
            for job in jobs {
                let hand_over = job();
                idle_threads.lock().unwrap_or_else(PoisonError::into_inner).push(own.clone());
                hand_over();
            }
        };
        if let Err(error) = std::thread::Builder::new().name("heavy".into()).spawn(work) {
            tracing::warn!("no thread could be started for a job: {error}");
        }
        sender
    }

    fn share_of(&self, owner: u64) -> Arc<Semaphore> {
        let mut owners = self.owners.lock().unwrap_or_else(PoisonError::into_inner);
        owners.get(&owner).and_then(Weak::upgrade).unwrap_or_else(|| {
            if owners.len() == owners.capacity() {
                owners.retain(|_, share| share.strong_count() > 0);
            }
            let share = Arc::new(Semaphore::new(self.share));
            owners.insert(owner, Arc::downgrade(&share));
            share
        })
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn one_owner_cannot_take_every_place() {
        let lane = Lane::new(2);
        let _held = lane.enter(1).await.unwrap();
        let mut second = pin!(lane.enter(1));
        assert!(second.as_mut().now_or_never().is_none());
        let _neighbour = lane.enter(2).now_or_never().unwrap().unwrap();
        assert!(lane.enter(3).now_or_never().is_none());
    }

    #[tokio::test]
    async fn owners_take_turns_however_much_each_asks() {
        let lane = Lane::new(1);
        let (log, order) = mpsc::channel();
        let held = lane.enter(0).await.unwrap();
        let jobs = [1, 1, 1, 2, 2, 3].map(|owner| {
            let log = log.clone();
            lane.run(owner, move || log.send(owner).unwrap())
        });
        let mut all = pin!(join_all(jobs));
        assert!(all.as_mut().now_or_never().is_none());
        drop(held);
        all.await;
        let order: Vec<_> = order.try_iter().collect();
        assert_eq!((&order[..3], order.len()), (&[1, 2, 3][..], 6));
    }

    #[tokio::test]
    async fn jobs_that_follow_each_other_share_a_thread() {
        let lane = Lane::new(4);
        let thread = async |owner| lane.run(owner, || std::thread::current().id()).await.unwrap();
        let first = thread(0).await;
        for owner in 1..20 {
            assert_eq!(thread(owner).await, first);
        }
    }

    #[tokio::test]
    async fn quick_work_passes_slow_work() {
        let (releases, waits): (Vec<_>, Vec<_>) = (0..20).map(|_| mpsc::channel::<()>()).unzip();
        let mut slow_jobs =
            pin!(join_all((0..).zip(waits).map(|(owner, wait)| slow(owner, move || wait.recv()))));
        assert!(slow_jobs.as_mut().now_or_never().is_none());
        assert_eq!(quick(0, || 7).await.unwrap(), 7);
        drop(releases);
        slow_jobs.await;
    }

    #[tokio::test(flavor = "multi_thread", worker_threads = 1)]
    async fn a_large_request_leaves_the_only_worker_to_others() {
        let request = async {
            weigh(LARGE).await;
            let (answer, wait) = mpsc::channel();
            tokio::spawn(async move { answer.send(()) });
            wait.recv_timeout(std::time::Duration::from_secs(60))
        };
        tokio::spawn(async { fairly(1, pin!(request)).await }).await.unwrap().unwrap();
    }

    #[tokio::test]
    async fn an_abandoned_job_keeps_its_place_until_it_ends_and_a_panic_frees_one() {
        let lane = Lane::new(1);
        let (release, wait) = mpsc::channel::<()>();
        assert!(lane.run(1, move || wait.recv()).now_or_never().is_none());
        assert!(lane.enter(2).now_or_never().is_none());
        drop(release);
        assert!(lane.run(2, || panic!("on purpose")).await.is_err());
        assert!(lane.enter(2).await.is_ok());
    }
}
