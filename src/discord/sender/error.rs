//! Why a request came to nothing, in words that let a host tell what to do.

use std::error::Error;

use reqwest::StatusCode;
use serde_json::Value;

use crate::monitor::METRICS;
use crate::text;

const LONGEST_REASON: usize = 600;

/// It never holds a URL, since those hold interaction tokens.
#[derive(Debug, thiserror::Error)]
pub enum SendError {
    #[error("Discord answered {status} (code {code}): {reason}")]
    Refused { status: StatusCode, code: u64, reason: String },
    #[error("Discord did not answer ({cause})")]
    Unreachable { cause: String, was_sent: bool },
    #[error("Discord's rate limits left no time for it")]
    Held,
}

impl SendError {
    pub(super) fn refused(status: StatusCode, body: &Value) -> Self {
        let message = body.get("message").or(body.get("error")).and_then(Value::as_str);
        let mut reasons = vec![message.unwrap_or("no reason was given").to_owned()];
        if let Some(errors) = body.get("errors") {
            list_field_errors(errors, "", &mut reasons);
        }
        Self::Refused {
            status,
            code: body.get("code").and_then(Value::as_u64).unwrap_or_default(),
            reason: text::shorten(&text::plain(&reasons.join("; ")), LONGEST_REASON),
        }
    }

    pub fn status(&self) -> Option<StatusCode> {
        match self {
            Self::Refused { status, .. } => Some(*status),
            Self::Unreachable { .. } | Self::Held => None,
        }
    }

    /// Whether the same request may succeed later.
    pub fn is_passing(&self) -> bool {
        self.status().is_none_or(|status| status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS)
    }

    /// Whether Discord may have done what was asked all the same. Its proxies answer 500, 502 and 504 also for work
    /// that was done, and 503 when they did not pass the request on.
    pub(super) fn may_have_acted(&self) -> bool {
        match self {
            Self::Refused { status, .. } => {
                status.is_server_error() && *status != StatusCode::SERVICE_UNAVAILABLE
            }
            Self::Unreachable { was_sent, .. } => *was_sent,
            Self::Held => false,
        }
    }

    pub(super) fn is_already_answered(&self) -> bool {
        matches!(self, Self::Refused { code: 40060, .. })
    }

    pub fn is_unknown_message(&self) -> bool {
        matches!(self, Self::Refused { code: 10008, .. })
    }

    pub fn is_unknown_channel(&self) -> bool {
        matches!(self, Self::Refused { code: 10003, .. })
    }

    pub fn is_unknown_member(&self) -> bool {
        matches!(self, Self::Refused { code: 10007, .. })
    }

    /// Whether Discord objects to what a message holds, so that another message would get through.
    pub fn is_about_the_content(&self) -> bool {
        let is_refused = matches!(
            self.status(),
            Some(StatusCode::BAD_REQUEST | StatusCode::FORBIDDEN | StatusCode::PAYLOAD_TOO_LARGE)
        );
        // The last is for a follow-up too many.
        is_refused && !matches!(self, Self::Refused { code: 40060 | 40094, .. })
    }

    pub fn is_automod(&self) -> bool {
        matches!(self, Self::Refused { code: 200_000 | 200_001, .. })
    }

    /// Discord has given both Unknown Guild and Missing Access for a server that the bot is not in.
    pub fn is_outside_server(&self) -> bool {
        matches!(self, Self::Refused { code: 10004 | 50001, .. })
    }

    /// A body that Discord calls invalid is the bot's own fault; anything else is the weather.
    pub fn is_invalid(&self) -> bool {
        matches!(self, Self::Refused { code: 50035, .. })
    }

    pub fn log(&self, what: &str) {
        METRICS.undelivered.inc();
        if self.is_invalid() {
            tracing::error!("{what} was not delivered: {self}");
        } else {
            tracing::warn!("{what} was not delivered: {self}");
        }
    }
}

impl From<reqwest::Error> for SendError {
    fn from(error: reqwest::Error) -> Self {
        let was_sent = !error.is_connect();
        let cause =
            if error.is_timeout() { "timed out".to_owned() } else { root_cause(&error.without_url()) };
        Self::Unreachable { cause, was_sent }
    }
}

/// The innermost error, which is the one that says what happened to a connection.
pub fn root_cause(error: &dyn Error) -> String {
    match error.source() {
        Some(source) => root_cause(source),
        None if error.to_string().contains("certificate") => format!(
            "its certificate was refused, as happens when this machine's clock is wrong or when an antivirus \
             or a proxy opens HTTPS traffic: {error}"
        ),
        None => error.to_string(),
    }
}

/// Discord nests its complaints in the shape of the body. The JSON parser bounds the depth.
fn list_field_errors(node: &Value, path: &str, found: &mut Vec<String>) {
    for (key, value) in node.as_object().into_iter().flatten() {
        match value.as_array() {
            Some(errors) => {
                let messages = errors.iter().filter_map(|error| error.get("message")?.as_str());
                found.extend(messages.map(|message| format!("{}: {message}", path.trim_start_matches('.'))));
            }
            None => list_field_errors(value, &format!("{path}.{key}"), found),
        }
    }
}
