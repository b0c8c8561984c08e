//! The live table's server. A page is sent its viewer's scene whenever the feed tells of a change, and sends back
//! narrow commands. It knows no game.

mod address;
mod admission;
mod bundle;
mod command;
mod faces;
mod gallery;
#[cfg(test)]
mod generating_tests;
mod limits;
mod log;
mod offers;
mod order;
mod parts;
mod pictures;
mod play;
mod protocol;
mod rooms;
#[cfg(test)]
mod secrecy_tests;
mod site;
mod socket;
mod updates;
mod visit;

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use tokio::net::TcpListener;

pub use address::Seal;
use admission::TurnedAway;
use site::Site;
pub use site::{Consent, Guests, Host, NotSignedIn, PublicUrl, proof};

use crate::listener::{self, Admission, Bounded};
use crate::service::Service;

/// Pictures may come from a card's own address, and nothing else from anywhere but here.
macro_rules! policy {
    ($framing:literal) => {
        concat!("default-src 'self'; img-src 'self' https:; object-src 'none'; base-uri 'none'; form-action 'none'", $framing)
    };
}

/// Where the live table is served.
pub struct Address {
    pub listener: TcpListener,
    pub url: PublicUrl,
    pub guests: Option<Guests>,
}

pub async fn serve(Address { listener, url, guests }: Address, service: Arc<Service>, host: impl Host) {
    let (rooms, faces) = Default::default();
    let site = Arc::new(Site { service, seal: host.seal(), host: Box::new(host), url, guests, rooms, faces });
    let routes = Router::new()
        .route("/", get(bundle::page))
        .route("/assets/{name}", get(bundle::asset))
        .route("/faces/{session}/{face}", get(pictures::face))
        .route("/faces/{session}/{face}/picture", get(pictures::art))
        .route("/api/about", get(admission::about))
        .route("/api/session", post(admission::by_link))
        .route("/api/try", post(admission::by_name))
        .route("/api/activity", post(admission::by_activity))
        .route("/api/socket", get(socket::open))
        .route("/api/probe/{challenge}", get(socket::probe))
        .layer(DefaultBodyLimit::max(limits::MESSAGE))
        .layer(from_fn_with_state(Arc::clone(&site), guard))
        .with_state(site);
    let listener = Bounded::new(listener, listener::most_anonymous());
    if let Err(error) = axum::serve(listener, routes.into_make_service_with_connect_info::<Admission>()).await
    {
        tracing::error!("the live table has stopped: {error}");
    }
}

/// Turns away other sites' pages, and tells the browser what this one may do.
async fn guard(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let origin = request.headers().get(ORIGIN).filter(|_| request.uri().path().starts_with("/api/"));
    let mut response = if origin.is_none_or(|origin| origin.to_str().is_ok_and(|origin| site.is_own(origin)))
    {
        next.run(request).await
    } else {
        let why = match &*site.url.borrow() {
            Some(url) => format!(
                "This table opens only at {url}. If that is not its address, whoever hosts it has to set CUTDECK_WEB_URL."
            ),
            None => {
                "This table is getting a new address. Press Open table in Discord for a link to it.".into()
            }
        };
        TurnedAway(StatusCode::FORBIDDEN, why).into_response()
    };
    // Discord's apps frame the Activity from origins that are not published.
    let policy =
        if site.host.activity().is_some() { policy!("") } else { policy!("; frame-ancestors 'none'") };
    let headers = response.headers_mut();
    headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(policy));
    headers.insert(REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}
