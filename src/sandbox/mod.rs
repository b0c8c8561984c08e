//! A stand-in for Discord on loopback, for `cutdeck try`, tests and benchmarks.
//!
//! It speaks the gateway and REST protocols and knows nothing about cards. An [`Actor`] sends an [`Input`],
//! the bot answers over HTTP, and [`Records`] keeps what each person can see. It accepts nearly anything:
//! tests put Discord's limits and outages on top with a [`Hook`].

mod activity;
mod api;
mod command;
mod gateway;
mod hint;
mod input;
mod line;
mod message;
mod people;
mod records;
mod request;
mod sending;
mod serve;
mod servers;
mod terminal;

use std::io;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::routing::get;
use axum::serve::ListenerExt;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

pub use command::{Choice, Command, Parameter};
pub use gateway::Gateway;
pub use hint::Hint;
pub use input::Input;
pub use line::{Draft, Typed};
pub use message::{Attachment, Component, Embed, File, Form, MenuOption, Message, Ping};
pub use people::{Actor, Channel, ChannelKind, SessionId, User, permission};
pub use records::{Delivery, Exchange, Records};
pub use request::{MessageRef, Refusal, Request, Route};
pub use serve::{Hook, Verdict};
pub use servers::Servers;
pub use terminal::play;

/// The only bot token that the stand-in accepts. Its first part is the application's id in Base64.
pub const TOKEN: &str = "NDIwMDAwMDAwMDAwMDAwMDAw.sandbox.works-on-loopback-only";

/// How long Discord waits for an interaction's first answer.
pub const ANSWER_DEADLINE: Duration = Duration::from_secs(3);

/// How long a bot may show "thinking" before the wait for it is given up.
const THINKING_LIMIT: Duration = Duration::from_secs(20);

/// How long an edit may trail an acknowledgement that shows nothing, and which may be the whole answer.
const SILENCE_LIMIT: Duration = Duration::from_millis(300);

/// A running stand-in. Clones share it, and it stops listening when the last one is dropped.
#[derive(Clone)]
pub struct Sandbox {
    shared: Arc<Shared>,
    _server: Arc<AbortOnDropHandle<io::Result<()>>>,
}

/// Everything that the stand-in knows.
#[derive(Default)]
pub struct State {
    pub records: Records,
    pub gateway: Gateway,
    pub servers: Servers,
}

impl State {
    /// Learns of somebody, and of where they are, without an interaction.
    pub fn meet(&mut self, actor: &Actor) {
        self.servers.meet(actor, &mut self.gateway);
        self.records.users.insert(actor.user.id, actor.user.clone());
        self.records.channels.entry(actor.channel.id).or_insert_with(|| actor.clone());
    }

    pub fn enable_activities(&mut self) {
        self.records.application = serde_json::json!({ "flags": 1 << 17 });
    }
}

struct Shared {
    url: String,
    hook: Option<Arc<dyn Hook>>,
    state: Mutex<State>,
    changed: watch::Sender<()>,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.lock());
        self.changed.send_replace(());
        result
    }

    fn gateway_url(&self) -> String {
        format!("{}/gateway", self.url.replacen("http", "ws", 1))
    }
}

impl Sandbox {
    /// Starts listening on a free port of 127.0.0.1.
    pub async fn start() -> io::Result<Self> {
        Self::start_with(None).await
    }

    /// Like [`Sandbox::start`], with a hook that sees each request first.
    pub async fn start_with(hook: Option<Arc<dyn Hook>>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let url = format!("http://{}", listener.local_addr()?);
        let state = Mutex::new(State { records: Records::new(&url), ..State::default() });
        let shared = Arc::new(Shared { url, hook, state, changed: watch::Sender::new(()) });
        let app = axum::Router::new()
            .route("/gateway", get(gateway::connect))
            .route("/gateway/", get(gateway::connect))
            .merge(activity::routes())
            .fallback(serve::serve)
            .layer(DefaultBodyLimit::max(serve::MAX_BYTES))
            .with_state(Arc::clone(&shared));
        // Nagle's algorithm would hold a small frame back for 40 ms.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let server = tokio::spawn(axum::serve(listener, app).into_future());
        Ok(Self { shared, _server: Arc::new(AbortOnDropHandle::new(server)) })
    }

    /// The address that replaces Discord's: `http://127.0.0.1:PORT`.
    pub fn url(&self) -> &str {
        &self.shared.url
    }

    /// Waits until a bot has connected and its commands are registered.
    pub async fn ready(&self) {
        self.until(|state| {
            (state.gateway.connected().next().is_some() && !state.records.commands.is_empty()).then_some(())
        })
        .await;
    }

    pub fn read<T>(&self, read: impl FnOnce(&State) -> T) -> T {
        read(&self.shared.lock())
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        self.shared.change(change)
    }

    /// Waits until `find` finds something, looking again at every change.
    pub async fn until<T>(&self, mut find: impl FnMut(&State) -> Option<T>) -> T {
        let mut changed = self.shared.changed.subscribe();
        loop {
            if let Some(found) = self.read(&mut find) {
                return found;
            }
            // The sender lives as long as `self`, so this cannot fail.
            _ = changed.changed().await;
        }
    }

    /// Like [`Sandbox::until`], for a limited time.
    pub async fn within<T>(&self, limit: Duration, find: impl FnMut(&State) -> Option<T>) -> Option<T> {
        tokio::time::timeout(limit, self.until(find)).await.ok()
    }

    /// Sends an interaction to the bot and returns its token.
    pub fn send(&self, actor: &Actor, input: Input) -> String {
        self.change(|state| {
            state.servers.meet(actor, &mut state.gateway);
            let (token, event) = state.records.open(actor, input);
            state.gateway.dispatch_to(actor.session, actor.channel.server, "INTERACTION_CREATE", &event);
            token
        })
    }

    /// Sends any event to the shard that owns `server`.
    pub fn dispatch(&self, server: Option<u64>, event: &str, data: &Value) {
        self.change(|state| state.gateway.dispatch_to(None, server, event, data));
    }

    /// Waits for the answer to an interaction, and then until nothing has followed it for `quiet`.
    /// `None` means that the bot did not answer in time, or never finished thinking.
    pub async fn answer(&self, token: &str, quiet: Duration) -> Option<Exchange> {
        let when = |limit, done: fn(&Exchange) -> bool| {
            self.within(limit, move |state| state.records.exchange(token).filter(|e| done(e)).cloned())
        };
        when(ANSWER_DEADLINE, |exchange| exchange.callback.is_some()).await?;
        let mut exchange = when(THINKING_LIMIT, |exchange| !exchange.thinking).await?;
        if exchange.is_silent() {
            // A late acknowledgement means slow work whose result is still to come.
            let slow = exchange.sent.elapsed() > ANSWER_DEADLINE / 3;
            let limit = if slow { THINKING_LIMIT } else { SILENCE_LIMIT };
            exchange = when(limit, |exchange| !exchange.is_silent()).await.unwrap_or(exchange);
        }
        loop {
            let seen = exchange.requests;
            let newer = |state: &State| state.records.exchange(token).filter(|e| e.requests > seen).cloned();
            match self.within(quiet, newer).await {
                Some(newer) => exchange = newer,
                None => return Some(exchange),
            }
        }
    }
}
