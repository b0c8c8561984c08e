//! The one way out to Discord's REST API. It owns time-outs, rate limits and retries.
//!
//! serenity's own limiter ignores another API address and leaks an entry per interaction, and without it
//! serenity drops what a 429 says, so it sends nothing but autocomplete suggestions.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use bytes::Bytes;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue, RETRY_AFTER};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, StatusCode};
use serde::Serialize;
use serde_json::Value;

use super::wire;
use crate::monitor::METRICS;

/// An interaction's token lasts 15 minutes, and is not used in its last one.
pub const TOKEN_LIFE: Duration = Duration::from_secs(14 * 60);

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// A first answer is worthless once Discord has stopped waiting for it.
const CALLBACK_PATIENCE: Duration = Duration::from_secs(3);
const PATIENCE: Duration = Duration::from_secs(30);
/// The waits before trying again after a server error or a broken connection.
const BACK_OFF: [Duration; 3] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_millis(1600)];
const ALREADY_ANSWERED: u64 = 40060;
const USUAL_BODY: usize = 1000;

pub struct Sender {
    client: Client,
    api: String,
    address: Option<String>,
    authorization: String,
    application: OnceLock<u64>,
}

/// A message and its files.
#[derive(Clone)]
pub struct Payload {
    pub message: wire::Message,
    pub files: Vec<Upload>,
}

#[derive(Clone)]
pub struct Upload {
    pub name: String,
    pub bytes: Bytes,
}

/// A request's body, written once however often it is sent.
pub struct Body {
    json: Bytes,
    files: Vec<Upload>,
}

impl Body {
    pub fn new(json: &impl Serialize, files: Vec<Upload>) -> Self {
        // Nothing that the bot sends can fail to be written, and Discord would refuse an empty body.
        let mut written = Vec::with_capacity(USUAL_BODY);
        _ = serde_json::to_writer(&mut written, json);
        Self { json: written.into(), files }
    }
}

impl From<Payload> for Body {
    fn from(payload: Payload) -> Self {
        Self::new(&payload.message, payload.files)
    }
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

/// It never holds a URL, since those hold interaction tokens.
#[derive(Debug, thiserror::Error)]
pub enum SendError {
    #[error("Discord answered {status} (code {code})")]
    Refused { status: StatusCode, code: u64 },
    #[error("Discord did not answer ({0})")]
    Unreachable(&'static str),
}

impl SendError {
    pub fn status(&self) -> Option<StatusCode> {
        match self {
            Self::Refused { status, .. } => Some(*status),
            Self::Unreachable(_) => None,
        }
    }

    /// Whether the same request may work later.
    pub fn is_passing(&self) -> bool {
        self.status().is_none_or(|status| status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS)
    }

    pub fn is_unknown_message(&self) -> bool {
        matches!(self, Self::Refused { code: 10008, .. })
    }

    /// Discord has given both Unknown Guild and Missing Access for a server that the bot is not in.
    pub fn is_outside_server(&self) -> bool {
        matches!(self, Self::Refused { code: 10004 | 50001, .. })
    }

    /// A body that Discord calls invalid is the bot's own fault; anything else is the weather.
    pub fn log(&self, what: &str) {
        METRICS.undelivered.inc();
        match self {
            Self::Refused { code: 50035, .. } => tracing::error!("{what} was not delivered: {self}"),
            _ => tracing::warn!("{what} was not delivered: {self}"),
        }
    }
}

impl From<reqwest::Error> for SendError {
    fn from(error: reqwest::Error) -> Self {
        Self::Unreachable(if error.is_timeout() { "timed out" } else { "no connection" })
    }
}

impl Sender {
    /// `address` replaces Discord's own.
    pub fn new(token: &str, address: Option<&str>) -> Result<Self, reqwest::Error> {
        let client = Client::builder()
            .user_agent(concat!("DiscordBot (cutdeck, ", env!("CARGO_PKG_VERSION"), ")"))
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(REQUEST_TIMEOUT);
        Ok(Self {
            client: if address.is_some() { client.no_proxy() } else { client }.build()?,
            api: format!("{}/api/v10", address.unwrap_or("https://discord.com")),
            address: address.map(str::to_owned),
            authorization: format!("Bot {token}"),
            application: OnceLock::new(),
        })
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    /// The address that replaces Discord's own, if one does.
    pub fn address(&self) -> Option<&str> {
        self.address.as_deref()
    }

    pub fn set_application(&self, id: u64) {
        self.application.get_or_init(|| id);
    }

    /// Gives an interaction's first answer, and returns the id of its message if that is wanted.
    pub async fn callback(
        &self,
        id: u64,
        token: &str,
        body: Body,
        want_id: bool,
    ) -> Result<Option<u64>, SendError> {
        let query = if want_id { "?with_response=true" } else { "" };
        let path = format!("/interactions/{id}/{token}/callback{query}");
        let response = self.request(Method::POST, &path, Some(&body), CALLBACK_PATIENCE).await?;
        Ok(snowflake(&response, "/resource/message/id"))
    }

    pub async fn follow_up(&self, token: &str, payload: Payload) -> Result<Option<u64>, SendError> {
        Ok(snowflake(&self.send(Method::POST, &self.webhook(token), payload.into()).await?, "/id"))
    }

    pub async fn post(&self, channel: u64, payload: Payload) -> Result<Option<u64>, SendError> {
        /// With a nonce, a retry cannot post the message twice.
        #[derive(Serialize)]
        struct Once {
            #[serde(flatten)]
            message: wire::Message,
            nonce: String,
            enforce_nonce: bool,
        }
        let once =
            Once { message: payload.message, nonce: rand::random::<u64>().to_string(), enforce_nonce: true };
        let (path, body) = (format!("/channels/{channel}/messages"), Body::new(&once, payload.files));
        Ok(snowflake(&self.send(Method::POST, &path, body).await?, "/id"))
    }

    pub async fn edit(&self, target: Target<'_>, payload: Payload) -> Result<(), SendError> {
        self.send(Method::PATCH, &self.path(target), payload.into()).await.map(drop)
    }

    pub async fn delete(&self, target: Target<'_>) -> Result<(), SendError> {
        self.request(Method::DELETE, &self.path(target), None, PATIENCE).await.map(drop)
    }

    pub async fn get(&self, path: &str) -> Result<Value, SendError> {
        self.request(Method::GET, path, None, PATIENCE).await
    }

    pub async fn send(&self, method: Method, path: &str, body: Body) -> Result<Value, SendError> {
        self.request(method, path, Some(&body), PATIENCE).await
    }

    fn webhook(&self, token: &str) -> String {
        format!("/webhooks/{}/{token}", self.application.get().unwrap_or(&0))
    }

    fn path(&self, target: Target<'_>) -> String {
        match target {
            Target::Original { token } => format!("{}/messages/@original", self.webhook(token)),
            Target::Sent { token, message } => format!("{}/messages/{message}", self.webhook(token)),
            Target::InChannel { channel, message } => format!("/channels/{channel}/messages/{message}"),
        }
    }

    async fn request(
        &self,
        method: Method,
        path: &str,
        body: Option<&Body>,
        patience: Duration,
    ) -> Result<Value, SendError> {
        let (began, mut back_off, mut is_retry) = (Instant::now(), BACK_OFF.into_iter(), false);
        loop {
            let (error, wait) = match self.attempt(method.clone(), path, body).await {
                Ok((status, _, body)) if status.is_success() => return Ok(body),
                Ok((status, retry_after, body)) => {
                    let code = body.get("code").and_then(Value::as_u64).unwrap_or_default();
                    let wait = match status {
                        // The attempt that seemed to fail did arrive.
                        _ if is_retry && code == ALREADY_ANSWERED => return Ok(Value::Null),
                        StatusCode::TOO_MANY_REQUESTS => {
                            METRICS.rate_limits.inc();
                            told_wait(&body, retry_after).or_else(|| back_off.next())
                        }
                        _ if status.is_server_error() => back_off.next(),
                        _ => None,
                    };
                    (SendError::Refused { status, code }, wait)
                }
                Err(error) => (error.into(), back_off.next()),
            };
            match wait {
                Some(wait) if began.elapsed().saturating_add(wait) < patience => {
                    tokio::time::sleep(wait).await
                }
                _ => return Err(error),
            }
            is_retry = true;
        }
    }

    /// The status, the `Retry-After` header and the body.
    async fn attempt(
        &self,
        method: Method,
        path: &str,
        body: Option<&Body>,
    ) -> Result<(StatusCode, Option<f64>, Value), reqwest::Error> {
        let request = self.client.request(method, format!("{}{path}", self.api));
        let has_own_token = path.starts_with("/interactions/") || path.starts_with("/webhooks/");
        let request =
            if has_own_token { request } else { request.header(AUTHORIZATION, &self.authorization) };
        let request = match body {
            None => request,
            Some(body) if body.files.is_empty() => request
                .header(CONTENT_TYPE, HeaderValue::from_static("application/json"))
                .body(body.json.clone()),
            Some(body) => request.multipart(multipart(body)),
        };
        let response = request.send().await?;
        let status = response.status();
        let retry_after =
            response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        if status == StatusCode::NO_CONTENT {
            return Ok((status, retry_after, Value::Null));
        }
        Ok((status, retry_after, serde_json::from_slice(&response.bytes().await?).unwrap_or_default()))
    }
}

fn told_wait(body: &Value, header: Option<f64>) -> Option<Duration> {
    let seconds = body.get("retry_after").and_then(Value::as_f64).or(header)?;
    Duration::try_from_secs_f64(seconds.max(0.05)).ok()
}

fn multipart(body: &Body) -> Form {
    let form = Form::new().text("payload_json", String::from_utf8_lossy(&body.json).into_owned());
    body.files.iter().enumerate().fold(form, |form, (number, file)| {
        let part = Part::stream_with_length(file.bytes.clone(), file.bytes.len() as u64);
        form.part(format!("files[{number}]"), part.file_name(file.name.clone()))
    })
}

pub fn snowflake(body: &Value, pointer: &str) -> Option<u64> {
    body.pointer(pointer)?.as_str()?.parse().ok()
}
