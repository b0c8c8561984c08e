//! Accepts HTTP connections without letting strangers use up the process's file descriptors.
//!
//! Anybody can open a connection, and the bot needs descriptors of its own to answer Discord. So a connection starts as
//! *anonymous*: there are only a few of those, each is closed when it has been owed nothing for a few seconds, and a new
//! one takes the place of the one that has been idle longest. It leaves that pool by [`Admission::keep`], once it has
//! shown a session.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::extract::connect_info::Connected;
use axum::serve::{IncomingStream, Listener};
use futures_util::task::AtomicWaker;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, Sleep, sleep, timeout};

/// An anonymous connection is closed this long after it was opened or last answered, whatever it sends.
const ANONYMOUS_LIFE: Duration = Duration::from_secs(15);
/// A kept connection is closed when nothing has come in for this long.
const SILENCE: Duration = Duration::from_secs(75);
/// How long a newcomer waits for an evicted connection to close before another is evicted.
const FOR_CLOSING: Duration = Duration::from_millis(20);

/// How many files the process may have open. A low soft limit is raised first, as far as the system allows.
static DESCRIPTORS: LazyLock<usize> = LazyLock::new(|| {
    const WANTED: u64 = 20_000;
    rlimit::increase_nofile_limit(WANTED).map_or(1024, |limit| limit.min(WANTED) as usize)
});

/// How many connections with a session there may be. With the anonymous ones, that leaves the bot over a third.
pub fn most_kept() -> usize {
    *DESCRIPTORS / 2
}

/// How many anonymous connections the live table may have.
pub fn most_anonymous() -> usize {
    (*DESCRIPTORS / 8).min(1000)
}

pub struct Bounded {
    listener: TcpListener,
    places: Arc<Semaphore>,
    anonymous: Arc<Pool>,
    accepted: u64,
}

/// The anonymous connections that have not been evicted, by number.
type Pool = Mutex<HashMap<u64, Arc<Shared>>>;

/// What a connection shares with the listener and with its requests.
struct Shared {
    state: Mutex<State>,
    /// Wakes the task that reads it.
    reader: AtomicWaker,
    writer: AtomicWaker,
}

struct State {
    /// Its place among the anonymous connections. None once it is kept.
    place: Option<OwnedSemaphorePermit>,
    closes: Instant,
    is_evicted: bool,
}

/// A request's hold on its connection.
#[derive(Clone)]
pub struct Admission {
    number: u64,
    shared: Arc<Shared>,
    anonymous: Arc<Pool>,
}

pub struct Connection {
    stream: TcpStream,
    timer: Pin<Box<Sleep>>,
    admission: Admission,
}

impl Bounded {
    pub fn new(listener: TcpListener, most_anonymous: usize) -> Self {
        Self {
            listener,
            places: Arc::new(Semaphore::new(most_anonymous)),
            anonymous: Arc::default(),
            accepted: 0,
        }
    }

    async fn make_room(&self) -> OwnedSemaphorePermit {
        loop {
            if self.places.available_permits() == 0 {
                self.evict_the_longest_idle();
            }
            if let Ok(Ok(place)) = timeout(FOR_CLOSING, Arc::clone(&self.places).acquire_owned()).await {
                return place;
            }
        }
    }

    fn evict_the_longest_idle(&self) {
        let mut anonymous = lock(&self.anonymous);
        let oldest = anonymous.iter().min_by_key(|(_, shared)| lock(&shared.state).closes);
        if let Some(shared) = oldest.map(|(number, _)| *number).and_then(|number| anonymous.remove(&number)) {
            lock(&shared.state).is_evicted = true;
            shared.reader.wake();
            shared.writer.wake();
        }
    }
}

impl Listener for Bounded {
    type Io = Connection;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Connection, SocketAddr) {
        let (stream, address) = Listener::accept(&mut self.listener).await;
        // Nagle's algorithm would hold a small frame back for 40 ms.
        _ = stream.set_nodelay(true);
        let place = Some(self.make_room().await);
        let state = State { place, closes: Instant::now() + ANONYMOUS_LIFE, is_evicted: false };
        let shared =
            Arc::new(Shared { state: state.into(), reader: AtomicWaker::new(), writer: AtomicWaker::new() });
        self.accepted += 1;
        lock(&self.anonymous).insert(self.accepted, Arc::clone(&shared));
        let admission = Admission { number: self.accepted, shared, anonymous: Arc::clone(&self.anonymous) };
        (Connection { stream, timer: Box::pin(sleep(ANONYMOUS_LIFE)), admission }, address)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }
}

impl Connected<IncomingStream<'_, Bounded>> for Admission {
    fn connect_info(stream: IncomingStream<'_, Bounded>) -> Self {
        stream.io().admission.clone()
    }
}

impl Admission {
    /// Lets the connection stay for as long as it is heard from. The caller keeps their number within [`most_kept`].
    pub fn keep(&self) {
        let mut state = self.leave_the_pool();
        state.closes = Instant::now() + SILENCE;
    }

    fn leave_the_pool(&self) -> MutexGuard<'_, State> {
        lock(&self.anonymous).remove(&self.number);
        let mut state = lock(&self.shared.state);
        state.place = None;
        state
    }
}

impl Connection {
    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.admission.shared.state)
    }

    /// Ready with an error once the connection's time is up.
    fn poll_expiry<T>(&mut self, context: &mut Context) -> Poll<io::Result<T>> {
        loop {
            let (closes, is_evicted) = {
                let state = self.state();
                (state.closes, state.is_evicted)
            };
            if is_evicted || closes <= Instant::now() {
                return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
            }
            // The timer is set again only when it fires, and not for every message.
            ready!(self.timer.as_mut().poll(context));
            self.timer.as_mut().reset(closes);
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        drop(self.admission.leave_the_pool());
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        self.admission.shared.reader.register(context.waker());
        let Poll::Ready(read) = Pin::new(&mut self.stream).poll_read(context, buffer) else {
            return self.poll_expiry(context);
        };
        let mut state = self.state();
        if state.is_evicted {
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        }
        if state.place.is_none() {
            state.closes = Instant::now() + SILENCE;
        }
        Poll::Ready(read)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.admission.shared.writer.register(context.waker());
        let Poll::Ready(written) = Pin::new(&mut self.stream).poll_write(context, bytes) else {
            return self.poll_expiry(context);
        };
        let mut state = self.state();
        if state.place.is_some() {
            state.closes = Instant::now() + ANONYMOUS_LIFE;
        }
        Poll::Ready(written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
