//! The three ways to a session: a personal link, the Activity, and a name in `cutdeck try`.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::site::{Consent, NotSignedIn, Site};
use crate::service::Failure;
use crate::text;

const LONGEST_NAME: usize = 32;

/// A status, and whole sentences for the page to show.
pub struct TurnedAway(pub StatusCode, pub String);

type Body<T> = Result<Json<T>, JsonRejection>;
type Admission = Result<Json<Value>, TurnedAway>;

#[derive(Deserialize)]
pub struct Link {
    link: String,
}

#[derive(Deserialize)]
pub struct Guest {
    name: String,
}

/// Whatever else the page says of its user or its channel is not read.
#[derive(Deserialize)]
pub struct Launch {
    #[serde(flatten)]
    consent: Consent,
    instance: String,
}

pub async fn about(State(site): State<Arc<Site>>) -> Json<Value> {
    let mut about = serde_json::Map::new();
    about.extend(site.guests.as_ref().map(|_| ("try".into(), true.into())));
    about.extend(site.host.activity().map(|id| ("activity".into(), id.to_string().into())));
    Json(about.into())
}

pub async fn by_link(State(site): State<Arc<Site>>, body: Body<Link>) -> Admission {
    let spent =
        "That link has been used, is too old, or is not whole. Use /table web in Discord for a new one.";
    let session = site.service.exchange_link(&body?.link).await?;
    Ok(Json(json!({ "session": session.ok_or_else(|| TurnedAway(StatusCode::FORBIDDEN, spent.into()))? })))
}

pub async fn by_name(State(site): State<Arc<Site>>, body: Body<Guest>) -> Admission {
    let Some(guests) = &site.guests else {
        let why = "Nobody sits down by name here. Use /table web in Discord for a link.";
        return Err(TurnedAway(StatusCode::FORBIDDEN, why.into()));
    };
    let name = text::plain(&body?.name);
    if !(1..=LONGEST_NAME).contains(&text::length(name.trim())) {
        return Err(TurnedAway(
            StatusCode::BAD_REQUEST,
            format!("Type a name of 1 to {LONGEST_NAME} characters."),
        ));
    }
    Ok(Json(json!({ "session": site.service.begin_session(&guests(name.trim())).await? })))
}

pub async fn by_activity(State(site): State<Arc<Site>>, body: Body<Launch>) -> Admission {
    let Json(Launch { consent, instance }) = body?;
    let (pass, access_token) = site.host.sign_in(&consent, &instance).await?;
    Ok(Json(json!({ "session": site.service.begin_session(&pass).await?, "access_token": access_token })))
}

impl From<JsonRejection> for TurnedAway {
    fn from(rejection: JsonRejection) -> Self {
        Self(rejection.status(), "That request could not be read. Reload the page and try again.".into())
    }
}

impl From<Failure> for TurnedAway {
    fn from(failure: Failure) -> Self {
        Self(StatusCode::SERVICE_UNAVAILABLE, failure.report())
    }
}

impl From<NotSignedIn> for TurnedAway {
    fn from(why: NotSignedIn) -> Self {
        let status = match why {
            NotSignedIn::Off | NotSignedIn::Code | NotSignedIn::Instance => StatusCode::FORBIDDEN,
            NotSignedIn::Throttled => StatusCode::TOO_MANY_REQUESTS,
            NotSignedIn::Secret | NotSignedIn::Unreachable => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self(status, why.to_string())
    }
}

impl IntoResponse for TurnedAway {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}
