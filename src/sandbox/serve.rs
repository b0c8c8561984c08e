//! Takes the bot's REST requests, past the hook that may answer one in the stand-in's place.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequest, Multipart, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use serde_json::Value;

use super::{File, Records, Refusal, Request, Route, Shared, TOKEN, api};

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
