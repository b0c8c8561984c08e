//! REST requests and refusals as plain data.

use axum::Json;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::File;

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
    Server(u64),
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
    pub(super) fn parse(path: &str, query: &str) -> Option<Self> {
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
            ["guilds", server] => Self::Server(id(server)?),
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

    pub(super) fn needs_bot_token(&self) -> bool {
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
