//! Signing in from an Activity: the token exchange, the user behind a token, and who is in an instance.
//!
//! Nothing is stored. The code `code-ada` is ada's, and the instance `i-table-ada,bo` is in `#table` of the home server,
//! with ada and bo in it. The token `foreign-ada` is one that ada gave another application. Every client secret but
//! `wrong` is right.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::routing::{get, post};
use axum::{Json, Router};
use reqwest::Url;
use serde_json::{Value, json};

use super::people::APPLICATION;
use super::{Actor, ChannelKind, Refusal, Shared, TOKEN, User};

pub(super) fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/v10/oauth2/token", post(exchange))
        .route("/api/v10/oauth2/@me", get(bearer))
        .route("/api/v10/applications/{application}/activity-instances/{instance}", get(instance))
        .route("/api/v10/channels/{channel}", get(channel))
}

async fn exchange(body: String) -> (StatusCode, Json<Value>) {
    let as_query = Url::parse(&format!("form:?{body}"));
    let form: HashMap<_, _> = as_query.iter().flat_map(Url::query_pairs).collect();
    let field = |name: &str| form.get(name).map_or("", AsRef::as_ref);
    if field("client_id") != APPLICATION.to_string() || matches!(field("client_secret"), "" | "wrong") {
        return (StatusCode::UNAUTHORIZED, Json(json!({ "error": "invalid_client" })));
    }
    match field("code").strip_prefix("code-").filter(|_| field("grant_type") == "authorization_code") {
        Some(name) => {
            let token = format!("access-{name}");
            let granted = json!({ "access_token": token, "token_type": "Bearer", "expires_in": 604_800, "scope": "identify" });
            (StatusCode::OK, Json(granted))
        }
        None => (StatusCode::BAD_REQUEST, Json(json!({ "error": "invalid_grant" }))),
    }
}

async fn bearer(headers: HeaderMap) -> Result<Json<Value>, Refusal> {
    let own = authorization(&headers, "Bearer access-").map(|name| (APPLICATION, name));
    let (application, name) =
        own.or_else(|_| authorization(&headers, "Bearer foreign-").map(|name| (1, name)))?;
    let user = User::named(name);
    Ok(Json(
        json!({ "application": { "id": application.to_string() }, "scopes": ["identify"], "user": user.json() }),
    ))
}

async fn instance(
    State(shared): State<Arc<Shared>>,
    Path((application, instance)): Path<(u64, String)>,
    headers: HeaderMap,
) -> Result<Json<Value>, Refusal> {
    authorization(&headers, &format!("Bot {TOKEN}"))?;
    let parts = instance.strip_prefix("i-").and_then(|rest| rest.rsplit_once('-'));
    let (channel, names) =
        parts.filter(|_| application == APPLICATION).ok_or_else(|| Refusal::unknown(0, "Instance"))?;
    let mut users = Vec::new();
    let mut location = Value::Null;
    for mut actor in names.split(',').map(Actor::named) {
        actor.go_to(ChannelKind::Text, channel);
        shared.change(|state| state.meet(&actor));
        let (server, channel) = (actor.server().to_string(), actor.channel.id.to_string());
        location = json!({ "id": format!("gc-{server}-{channel}"), "kind": "gc", "channel_id": channel, "guild_id": server });
        users.push(actor.user.id.to_string());
    }
    let application = APPLICATION.to_string();
    Ok(Json(json!({
        "application_id": application, "instance_id": instance, "launch_id": "1", "location": location, "users": users,
    })))
}

async fn channel(
    State(shared): State<Arc<Shared>>,
    Path(id): Path<u64>,
    headers: HeaderMap,
) -> Result<Json<Value>, Refusal> {
    authorization(&headers, &format!("Bot {TOKEN}"))?;
    let state = shared.lock();
    let channel = state.records.channels.get(&id).map(|last| state.servers.channel_json(&last.channel));
    channel.map(Json).ok_or_else(|| Refusal::unknown(10003, "Channel"))
}

/// What follows `start` in the Authorization header.
fn authorization<'a>(headers: &'a HeaderMap, start: &str) -> Result<&'a str, Refusal> {
    let rest = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix(start));
    rest.ok_or_else(|| Refusal::new(StatusCode::UNAUTHORIZED, 0, "401: Unauthorized"))
}
