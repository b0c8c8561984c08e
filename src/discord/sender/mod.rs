//! The one way out to Discord's REST API. It owns pacing, time-outs and retries.
//!
//! serenity's own limiter ignores another API address and leaks an entry per interaction, and without it serenity drops what a
//! 429 says, so it sends nothing.
//!
//! What must hold: the bot stays under Discord's 50 requests a second, and no message is posted twice. A request with the bot's
//! token holds one of 48 slots until a second after its answer. Boards may hold only 40, so a turn's ping never queues behind them;
//! requests with an interaction's token need none. A channel post carries a nonce. A follow-up cannot, so it is repeated only when
//! it cannot have arrived.

mod answer;
mod body;
mod error;
mod line;
mod pace;

use std::hash::Hash;
use std::sync::OnceLock;
use std::time::Duration;

use bytes::Bytes;
use reqwest::header::AUTHORIZATION;
use reqwest::{Client, Method, StatusCode};
use serde::Serialize;
use serde_json::Value;
use tokio::time::{Instant, sleep};

pub use answer::{Made, snowflake};
pub use body::{Body, Payload, Upload};
pub use error::{SendError, root_cause};
use line::Line;
pub use pace::Priority;
use pace::{Lane, Pace};

use super::wire;
use crate::config::Shards;
use crate::fingerprint;
use crate::monitor::METRICS;

/// An interaction's token lasts 15 minutes, and is not used in its last one.
pub const TOKEN_LIFE: Duration = Duration::from_secs(14 * 60);

/// Discord may block a client that does not name itself in this form, with an address.
const USER_AGENT: &str =
    concat!("DiscordBot (https://crates.io/crates/cutdeck, ", env!("CARGO_PKG_VERSION"), ")");
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// Files are given this many times what they would take on a slow connection.
const UPLOAD_MARGIN: u32 = 4;
/// Uploads that would keep a slow connection busy for longer than this are pressure.
const UPLOAD_BACKLOG: Duration = Duration::from_secs(8);
/// A first answer is worthless once Discord has stopped waiting for it.
const CALLBACK_PATIENCE: Duration = Duration::from_secs(3);
const PATIENCE: Duration = Duration::from_secs(30);
/// The waits before trying again after a server error or a broken connection.
const BACK_OFF: [Duration; 3] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_millis(1600)];

pub struct Sender {
    client: Client,
    api: String,
    address: Option<String>,
    authorization: String,
    application: OnceLock<u64>,
    pace: Pace,
    line: Line,
}

/// A message, and the route by which it can be reached.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// An interaction's first answer; after a silent one, the message that was clicked.
    Original {
        token: &'a str,
    },
    /// A message that was sent with this interaction's token.
    Sent {
        token: &'a str,
        message: u64,
    },
    InChannel {
        channel: u64,
        message: u64,
    },
}

/// One request, however many attempts it takes.
struct PendingRequest<'a> {
    method: Method,
    path: &'a str,
    body: Option<&'a Body>,
    lane: Lane,
}

impl PendingRequest<'_> {
    /// What Discord counts it against: its interaction, or else its method in its channel or server.
    fn route(&self) -> String {
        let mut parts = self.path.split('/').skip(1);
        let [kind, id, part] = [(); 3].map(|()| parts.next().unwrap_or_default());
        match self.lane {
            Lane::FirstAnswer | Lane::Interaction => format!("{kind}/{part}"),
            Lane::Bot(_) => format!("{} {kind}/{id}/{part}", self.method),
        }
    }

    /// A follow-up takes no nonce, so a second attempt could post it twice.
    fn is_safe_to_repeat(&self) -> bool {
        !(self.lane == Lane::Interaction && self.method == Method::POST)
    }
}

impl Sender {
    /// `address` replaces Discord's own.
    pub fn new(token: &str, address: Option<&str>) -> Result<Self, reqwest::Error> {
        let client = Client::builder()
            .user_agent(USER_AGENT)
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(REQUEST_TIMEOUT);
        Ok(Self {
            client: if address.is_some() { client.no_proxy() } else { client }.build()?,
            api: format!("{}/api/v10", address.unwrap_or("https://discord.com")),
            address: address.map(str::to_owned),
            authorization: format!("Bot {token}"),
            application: OnceLock::new(),
            pace: Pace::new(),
            line: Line::default(),
        })
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    /// The address that replaces Discord's own, if one does.
    pub fn address(&self) -> Option<&str> {
        self.address.as_deref()
    }

    pub fn api_url(&self, path: &str) -> String {
        format!("{}{path}", self.api)
    }

    /// Learns whose requests these are, and so how much of the global limit is this process's.
    pub fn serve(&self, application: u64, shards: Shards) {
        if self.application.set(application).is_ok() {
            self.pace.take_share(shards.count(), shards.total);
        }
    }

    /// Whether more is waiting than the rate limits or a slow connection let through. Pictures can wait then.
    pub fn is_pressed(&self) -> bool {
        self.pace.is_crowded() || self.line.time_for(0) > UPLOAD_BACKLOG
    }

    /// How long a slow connection would take for this many bytes of files, as things stand.
    pub fn upload_time(&self, bytes: usize) -> Duration {
        if bytes == 0 { Duration::ZERO } else { self.line.time_for(bytes) }
    }

    /// Gives an interaction's first answer. With `want_id`, it returns the id of the message, and asks Discord when it
    /// is in doubt whether the answer arrived.
    pub async fn callback(
        &self,
        id: u64,
        token: &str,
        body: Body,
        want_id: bool,
    ) -> Result<Option<Made>, SendError> {
        let query = if want_id { "?with_response=true" } else { "" };
        let path = format!("/interactions/{id}/{token}/callback{query}");
        let pending =
            PendingRequest { method: Method::POST, path: &path, body: Some(&body), lane: Lane::FirstAnswer };
        match self.request(pending).await {
            // An earlier attempt did arrive.
            Ok(response) if want_id && response.is_empty() => Ok(Box::pin(self.original(token)).await),
            Ok(response) => Ok(answer::message_of_callback(&response)),
            Err(error) if want_id && error.may_have_acted() => {
                Box::pin(self.original(token)).await.map(Some).ok_or(error)
            }
            Err(error) => Err(error),
        }
    }

    pub async fn follow_up(&self, token: &str, payload: Payload) -> Result<Option<Made>, SendError> {
        let (path, body) = (self.webhook(token), payload.into());
        let pending =
            PendingRequest { method: Method::POST, path: &path, body: Some(&body), lane: Lane::Interaction };
        Ok(answer::message(&self.request(pending).await?))
    }

    /// Posts a message. For a few minutes, another post with this `key`, from any process, only returns its id.
    pub async fn post_once(
        &self,
        channel: u64,
        payload: Payload,
        key: impl Hash,
        priority: Priority,
    ) -> Result<Option<Made>, SendError> {
        #[derive(Serialize)]
        struct Once {
            #[serde(flatten)]
            message: wire::Message,
            nonce: String,
            enforce_nonce: bool,
        }
        let nonce = fingerprint::of(&(channel, key)).to_string();
        let once = Once { message: payload.message, nonce, enforce_nonce: true };
        let (path, body) = (format!("/channels/{channel}/messages"), Body::new(&once, payload.files));
        let pending = PendingRequest {
            method: Method::POST,
            path: &path,
            body: Some(&body),
            lane: Lane::Bot(priority),
        };
        Ok(answer::message(&self.request(pending).await?))
    }

    pub async fn edit(&self, target: Target<'_>, payload: Payload) -> Result<(), SendError> {
        self.on_message(Method::PATCH, target, Some(&payload.into())).await.map(drop)
    }

    pub async fn delete(&self, target: Target<'_>) -> Result<(), SendError> {
        self.on_message(Method::DELETE, target, None).await.map(drop)
    }

    pub async fn get(&self, path: &str) -> Result<Value, SendError> {
        self.get_as(Priority::Urgent, path).await
    }

    /// For what must never hold up a turn's ping.
    pub async fn get_at_leisure(&self, path: &str) -> Result<Value, SendError> {
        self.get_as(Priority::Background, path).await
    }

    async fn get_as(&self, priority: Priority, path: &str) -> Result<Value, SendError> {
        let pending = PendingRequest { method: Method::GET, path, body: None, lane: Lane::Bot(priority) };
        Ok(answer::whole(&self.request(pending).await?))
    }

    pub async fn send(&self, method: Method, path: &str, body: Body) -> Result<(), SendError> {
        let pending = PendingRequest { method, path, body: Some(&body), lane: Lane::Bot(Priority::Urgent) };
        self.request(pending).await.map(drop)
    }

    async fn original(&self, token: &str) -> Option<Made> {
        answer::message(&self.on_message(Method::GET, Target::Original { token }, None).await.ok()?)
    }

    fn webhook(&self, token: &str) -> String {
        format!("/webhooks/{}/{token}", self.application.get().unwrap_or(&0))
    }

    async fn on_message(
        &self,
        method: Method,
        target: Target<'_>,
        body: Option<&Body>,
    ) -> Result<Bytes, SendError> {
        let (path, lane) = match target {
            Target::Original { token } => {
                (format!("{}/messages/@original", self.webhook(token)), Lane::Interaction)
            }
            Target::Sent { token, message } => {
                (format!("{}/messages/{message}", self.webhook(token)), Lane::Interaction)
            }
            Target::InChannel { channel, message } => {
                (format!("/channels/{channel}/messages/{message}"), Lane::Bot(Priority::Background))
            }
        };
        self.request(PendingRequest { method, path: &path, body, lane }).await
    }

    async fn request(&self, pending: PendingRequest<'_>) -> Result<Bytes, SendError> {
        let patience = if pending.lane == Lane::FirstAnswer { CALLBACK_PATIENCE } else { PATIENCE };
        let (deadline, route) = (Instant::now() + patience, pending.route());
        let (mut back_off, mut failed) = (BACK_OFF.into_iter(), None);
        loop {
            let Some(slot) = self.pace.admit(pending.lane, &route, deadline).await else {
                return Err(failed.unwrap_or(SendError::Held));
            };
            let outcome = self.attempt(&pending, &route).await;
            slot.free_later();
            let error = match outcome {
                Err(error) if failed.is_some() && error.is_already_answered() => return Ok(Bytes::new()),
                Err(error)
                    if error.is_passing() && (pending.is_safe_to_repeat() || !error.may_have_acted()) =>
                {
                    error
                }
                outcome => return outcome,
            };
            // After a 429 it is the pace that waits.
            if error.status() != Some(StatusCode::TOO_MANY_REQUESTS) {
                match back_off.next().filter(|wait| Instant::now() + *wait < deadline) {
                    Some(wait) => sleep(wait).await,
                    None => return Err(error),
                }
            }
            failed = Some(error);
        }
    }

    async fn attempt(&self, pending: &PendingRequest<'_>, route: &str) -> Result<Bytes, SendError> {
        let bytes = pending.body.map_or(0, Body::file_bytes);
        let timeout = REQUEST_TIMEOUT + self.upload_time(bytes) * UPLOAD_MARGIN;
        let _uploading = self.line.upload(bytes);
        let mut request =
            self.client.request(pending.method.clone(), self.api_url(pending.path)).timeout(timeout);
        if let Lane::Bot(_) = pending.lane {
            request = request.header(AUTHORIZATION, &self.authorization);
        }
        if let Some(body) = pending.body {
            request = body.put_in(request);
        }
        let mut response = request.send().await?;
        let (status, headers) = (response.status(), std::mem::take(response.headers_mut()));
        self.pace.learn(route, &headers);
        let body = response.bytes().await?;
        if status.is_success() {
            return Ok(body);
        }
        let body = answer::whole(&body);
        if status == StatusCode::TOO_MANY_REQUESTS {
            METRICS.rate_limits.inc();
            self.pace.obey(pending.lane, route, &headers, &body);
        }
        Err(SendError::refused(status, &body))
    }
}
