//! What the bot counts as it runs, and the HTTP server for `/healthz` and `/metrics`.

use std::sync::LazyLock;

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;

use crate::listener::Bounded;

/// Probes and scrapers are few.
const CONNECTIONS: usize = 16;

pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub struct Metrics {
    pub interactions: Counter,
    pub answer_seconds: Histogram,
    pub deferred: Counter,
    pub slowed: Counter,
    pub database_errors: Counter,
    pub damaged_states: Counter,
    pub internal_errors: Counter,
    pub rate_limits: Counter,
    pub undelivered: Counter,
    shards_connected: Gauge,
    shards: Gauge,
    registry: Registry,
}

/// What the monitor asks of the running bot.
pub trait Vitals: Clone + Send + Sync + 'static {
    /// How many shards are connected, and how many should be.
    fn shards(&self) -> impl Future<Output = (u32, u32)> + Send;

    fn can_write(&self) -> impl Future<Output = bool> + Send;
}

impl Metrics {
    fn new() -> Self {
        let mut registry = Registry::with_prefix("cutdeck");
        let answer_seconds = Histogram::new([0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0]);
        registry.register(
            "answer_seconds",
            "From an interaction to its delivered reply",
            answer_seconds.clone(),
        );
        let (shards, shards_connected) = (Gauge::default(), Gauge::default());
        registry.register("shards", "Shards that this process serves", shards.clone());
        registry.register("shards_connected", "Shards that are connected", shards_connected.clone());
        let mut counter = |name, help| {
            let counter = Counter::default();
            registry.register(name, help, counter.clone());
            counter
        };
        Self {
            interactions: counter("interactions", "Commands, clicks, forms and autocomplete requests"),
            deferred: counter("deferred", "Interactions whose work was too slow for a direct answer"),
            slowed: counter("slowed", "Interactions refused by the flood limit"),
            database_errors: counter("database_errors", "Interactions refused because the database failed"),
            damaged_states: counter("damaged_states", "Interactions refused because stored state is damaged"),
            internal_errors: counter("internal_errors", "Interactions that met a bug"),
            rate_limits: counter("rate_limits", "Requests that Discord answered with 429"),
            undelivered: counter("undelivered", "Messages given up on"),
            answer_seconds,
            shards,
            shards_connected,
            registry,
        }
    }
}

pub async fn serve(listener: TcpListener, vitals: impl Vitals) {
    let for_health = vitals.clone();
    let routes = Router::new()
        .route("/healthz", get(move || health(for_health)))
        .route("/metrics", get(move || metrics(vitals)));
    if let Err(error) = axum::serve(Bounded::new(listener, CONNECTIONS), routes).await {
        tracing::error!("/healthz and /metrics have stopped: {error}");
    }
}

async fn health(vitals: impl Vitals) -> impl IntoResponse {
    let ((connected, shards), database) = tokio::join!(vitals.shards(), vitals.can_write());
    let gateway = connected == shards;
    let status = if gateway && database { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    (status, Json(serde_json::json!({ "database": database, "gateway": gateway })))
}

async fn metrics(vitals: impl Vitals) -> impl IntoResponse {
    let (connected, shards) = vitals.shards().await;
    METRICS.shards_connected.set(connected.into());
    METRICS.shards.set(shards.into());
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &METRICS.registry)
        .map(|()| ([(CONTENT_TYPE, OPEN_METRICS)], text))
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
