//! Discord's rate limits on requests with the bot's own token.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use axum::Json;
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use cutdeck::sandbox::{MessageRef, Request, Route};
use serde_json::json;

use super::limits::{Check, require};

const GLOBAL_LIMIT: usize = 50;
/// Requests that had left before a 429 was read still arrive.
const ON_THE_WAY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Rates {
    /// How many requests of one method a channel takes in how long, if there is a limit.
    pub in_a_channel: Option<(usize, Duration)>,
    last_second: VecDeque<Instant>,
    /// When each window ends, and its requests so far.
    windows: HashMap<(Method, u64), (Instant, usize)>,
    embargoes: Vec<(Route, Instant)>,
    pause: Option<(Instant, Instant)>,
}

impl Rates {
    /// Counts a request, and says which limit it breaks.
    pub fn count(&mut self, request: &Request) -> Check {
        let (now, route) = (Instant::now(), &request.route);
        let is_early = self.embargoes.iter().any(|(barred, until)| barred == route && now < *until);
        require(!is_early, &format!("{route:?} was tried again before its retry_after"))?;
        let is_paused = self.pause.is_some_and(|(from, until)| (from..until).contains(&now));
        require(
            !is_paused || matches!(route, Route::Callback { .. }),
            &format!("{route:?} was sent in a global pause"),
        )?;
        if route.token().is_none() && !matches!(route, Route::Attachment(_)) {
            self.last_second.retain(|at| now - *at < Duration::from_secs(1));
            self.last_second.push_back(now);
            require(self.last_second.len() <= GLOBAL_LIMIT, "more than 50 requests came in a second")?;
        }
        let (Some((limit, length)), Some(key)) = (self.in_a_channel, window_of(request)) else {
            return Ok(());
        };
        let window = self.windows.entry(key).or_insert((now, 0));
        *window = if window.0 <= now { (now + length, 1) } else { (window.0, window.1 + 1) };
        require(
            window.1 <= limit,
            &format!("{route:?} was sent although its headers said that none remained"),
        )
    }

    pub fn headers(&self, request: &Request) -> HeaderMap {
        let window = window_of(request).and_then(|key| self.windows.get(&key));
        let (Some((limit, _)), Some((ends, used))) = (self.in_a_channel, window) else {
            return HeaderMap::new();
        };
        let headers = [
            ("x-ratelimit-limit", limit.to_string()),
            ("x-ratelimit-remaining", limit.saturating_sub(*used).to_string()),
            ("x-ratelimit-reset-after", (*ends - Instant::now()).as_secs_f64().to_string()),
        ];
        headers.into_iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
    }

    /// A 429 about one route, or about all.
    pub fn refuse(&mut self, route: Option<&Route>, wait: Duration) -> Response {
        let now = Instant::now();
        match route {
            Some(route) => self.embargoes.push((route.clone(), now + wait)),
            None => self.pause = Some((now + ON_THE_WAY, now + wait)),
        }
        let (seconds, global) = (wait.as_secs_f64(), route.is_none());
        let scope = if global { "global" } else { "user" };
        let headers = [("retry-after", seconds.ceil().to_string()), ("x-ratelimit-scope", scope.to_owned())];
        let body =
            json!({ "message": "You are being rate limited.", "retry_after": seconds, "global": global });
        (StatusCode::TOO_MANY_REQUESTS, headers, Json(body)).into_response()
    }
}

fn window_of(request: &Request) -> Option<(Method, u64)> {
    match request.route {
        Route::Post { channel } | Route::Message(MessageRef::ByChannel { channel, .. }) => {
            Some((request.method.clone(), channel))
        }
        _ => None,
    }
}
