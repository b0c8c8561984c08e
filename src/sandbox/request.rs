//! REST requests as plain data, and the hook that may answer one in the stand-in's place.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{FromRequest, Multipart, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use serde_json::{Value, json};

use super::{File, Records, Shared, TOKEN, api};

/// The most that Discord takes in one request.
pub(super) const MAX_BYTES: usize = 25 << 20;

/// Sees what the bot sends before the stand-in acts on it.
pub trait Hook: Send + Sync {
    /// Runs while the records are locked, so nothing changes between the verdict and its effect.
    fn inspect(&self, request: &Request, records: &Records) -> Verdict;

    fn allows_intents(&self, intents: u64) -> bool;

    /// How long a request is on its way before it is inspected.
    fn delay(&self, request: &Request) -> Duration;
}

pub enum Verdict {
    Proceed,
    /// Does what was asked, and adds these headers to the answer.
    ProceedWith(HeaderMap),
    /// Does what was asked, but answers with this.
    ProceedAndAnswer(Response),
    /// Does nothing, and answers with this.
    Answer(Response),
    /// Does nothing, and never answers.
    Stall,
    /// Does what was asked, and never answers.
    ProceedAndStall,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub method: Method,
    pub route: Route,
    pub body: Value,
    pub files: Vec<File>,
    pub user_agent: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    Gateway,
    GatewayBot,
    Application,
    Commands,
    CurrentUser,
    User(u64),
    Member { server: u64, user: u64 },
    VoiceState { server: u64, user: u64 },
    Attachment(u64),
    Callback { token: String, with_response: bool },
    FollowUp { token: String },
    Post { channel: u64 },
    Message(MessageRef),
    Unknown(String),
}

/// The ways to address a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MessageRef {
    /// Without an id, this is `@original`.
    ByToken {
        token: String,
        id: Option<u64>,
    },
    ByChannel {
        channel: u64,
        id: u64,
    },
}

impl Route {
    fn parse(path: &str, query: &str) -> Option<Self> {
        let id = |text: &str| text.parse::<u64>().ok();
        let by_token = |token: &str, id| Self::Message(MessageRef::ByToken { token: token.to_owned(), id });
        let parts: Vec<_> =
            path.trim_start_matches("/api/v10").split('/').filter(|p| !p.is_empty()).collect();
        Some(match *parts.as_slice() {
            ["gateway"] => Self::Gateway,
            ["gateway", "bot"] => Self::GatewayBot,
            ["applications", "@me"] | ["oauth2", "applications", "@me"] => Self::Application,
            ["applications", _, "commands"] => Self::Commands,
            ["users", "@me"] => Self::CurrentUser,
            ["users", user] => Self::User(id(user)?),
            ["guilds", server, "members", user] => Self::Member { server: id(server)?, user: id(user)? },
            ["guilds", server, "voice-states", user] => {
                Self::VoiceState { server: id(server)?, user: id(user)? }
            }
            ["attachments", file] => Self::Attachment(id(file)?),
            ["interactions", _, token, "callback"] => {
                let with_response =
                    query.split('&').any(|q| matches!(q, "with_response=true" | "with_response=1"));
                Self::Callback { token: token.to_owned(), with_response }
            }
            ["webhooks", _, token] => Self::FollowUp { token: token.to_owned() },
            ["webhooks", _, token, "messages", "@original" | "%40original"] => by_token(token, None),
            ["webhooks", _, token, "messages", message] => by_token(token, Some(id(message)?)),
            ["channels", channel, "messages"] => Self::Post { channel: id(channel)? },
            ["channels", channel, "messages", message] => {
                Self::Message(MessageRef::ByChannel { channel: id(channel)?, id: id(message)? })
            }
            _ => return None,
        })
    }

    /// The token of the interaction that this route belongs to.
    pub fn token(&self) -> Option<&str> {
        match self {
            Self::Callback { token, .. }
            | Self::FollowUp { token }
            | Self::Message(MessageRef::ByToken { token, .. }) => Some(token),
            _ => None,
        }
    }

    fn needs_bot_token(&self) -> bool {
        self.token().is_none() && !matches!(self, Self::Gateway | Self::Attachment(_))
    }
}

/// An error as Discord sends it: an HTTP status, and one of its own codes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub status: StatusCode,
    pub code: u32,
    pub message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, code: u32, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into() }
    }

    pub fn invalid(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, 50035, message.to_string())
    }

    pub fn unknown(code: u32, what: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, code, format!("Unknown {what}"))
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self::invalid(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "code": self.code, "message": self.message }))).into_response()
    }
}

pub(super) async fn serve(
    State(shared): State<Arc<Shared>>,
    raw: axum::extract::Request,
) -> Result<Response, Refusal> {
    let (method, uri) = (raw.method().clone(), raw.uri());
    let route = Route::parse(uri.path(), uri.query().unwrap_or_default())
        .unwrap_or_else(|| Route::Unknown(uri.path().to_owned()));
    let authorized =
        raw.headers().get(header::AUTHORIZATION).is_some_and(|key| *key == format!("Bot {TOKEN}"));
    let user_agent = raw.headers().get(header::USER_AGENT).and_then(|agent| agent.to_str().ok());
    let user_agent = user_agent.unwrap_or_default().to_owned();
    let (body, files) = read_body(raw).await?;
    if route.needs_bot_token() && !authorized {
        return Err(Refusal::new(StatusCode::UNAUTHORIZED, 0, "401: Unauthorized"));
    }
    let request = Request { method, route, body, files, user_agent };
    if let Some(delay) = shared.hook.as_ref().map(|hook| hook.delay(&request)).filter(|it| !it.is_zero()) {
        tokio::time::sleep(delay).await;
    }
    let response = shared.change(|state| {
        match shared.hook.as_ref().map_or(Verdict::Proceed, |hook| hook.inspect(&request, &state.records)) {
            Verdict::Proceed => Some(api::handle(&shared, state, &request)),
            Verdict::ProceedWith(headers) => {
                Some(Ok((headers, api::handle(&shared, state, &request)).into_response()))
            }
            Verdict::ProceedAndAnswer(response) => {
                drop(api::handle(&shared, state, &request));
                Some(Ok(response))
            }
            Verdict::Answer(response) => Some(Ok(response)),
            Verdict::Stall => None,
            Verdict::ProceedAndStall => {
                drop(api::handle(&shared, state, &request));
                None
            }
        }
    });
    match response {
        Some(response) => response,
        None => std::future::pending().await,
    }
}

async fn read_body(raw: axum::extract::Request) -> Result<(Value, Vec<File>), Refusal> {
    let content_type = raw.headers().get(header::CONTENT_TYPE);
    if !content_type.is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
        let bytes = Bytes::from_request(raw, &()).await.map_err(Refusal::invalid)?;
        let body = if bytes.is_empty() { Value::Null } else { serde_json::from_slice(&bytes)? };
        return Ok((body, Vec::new()));
    }
    let mut parts = Multipart::from_request(raw, &()).await.map_err(Refusal::invalid)?;
    let unreadable = |error: axum::extract::multipart::MultipartError| {
        Refusal::new(error.status(), 40005, error.body_text())
    };
    let (mut body, mut files) = (Value::Null, Vec::new());
    while let Some(part) = parts.next_field().await.map_err(unreadable)? {
        let is_payload = part.name() == Some("payload_json");
        let name = part.file_name().unwrap_or("unknown").to_owned();
        let bytes = part.bytes().await.map_err(unreadable)?;
        if is_payload {
            body = serde_json::from_slice(&bytes)?;
        } else {
            files.push(File { name, bytes });
        }
    }
    Ok((body, files))
}
