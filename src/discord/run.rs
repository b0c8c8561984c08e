//! Starting and stopping: sign in, connect, and finish what is in flight.

use std::num::NonZeroU32;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude as serenity;
use reqwest::StatusCode;
use serenity::{GatewayError, GatewayIntents};
use tokio::net::TcpListener;
use tokio_util::task::TaskTracker;

use super::dispatch::Dispatcher;
use super::flood::Flood;
use super::sender::{SendError, Sender};
use super::sign_in::sign_in;
use super::{App, follow, upkeep};
use crate::config::Shards;
use crate::monitor::{self, Vitals};
use crate::service::Service;

const LONGEST_SHUTDOWN: Duration = Duration::from_secs(10);

/// How to reach Discord.
#[derive(Default)]
pub struct Connection {
    pub token: String,
    /// Replaces Discord's address; then Discord itself is never contacted.
    pub api_url: Option<String>,
    /// None for as many as Discord recommends.
    pub shards: Option<Shards>,
    /// Interactions a minute for one user.
    pub flood_limit: Option<NonZeroU32>,
    /// Where `/healthz` and `/metrics` are served.
    pub monitor: Option<TcpListener>,
}

/// Why the bot could not run. Each is one sentence for whoever hosts it.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(
        "Discord does not accept the bot token; make a new one with Reset Token on the Developer Portal's Bot page and set DISCORD_TOKEN to it."
    )]
    Token,
    #[error("Cutdeck could not {doing}: {cause}; check the internet connection and start it again.")]
    Discord { doing: &'static str, cause: String },
    #[error(
        "Discord recommends {needed} shards and would refuse only {total}; raise the total in CUTDECK_SHARDS."
    )]
    TooFewShards { total: u32, needed: u32 },
}

/// Runs the bot until `stop` resolves. `signed_in` is called once Discord has accepted the token.
pub async fn run(
    connection: Connection,
    service: Service,
    signed_in: impl FnOnce(),
    stop: impl Future<Output = ()>,
) -> Result<(), RunError> {
    let sender = Sender::new(&connection.token, connection.api_url.as_deref())
        .map_err(|error| RunError::discord("set up HTTPS", error.without_url()))?;
    let mut stop = pin!(stop);
    let session = tokio::select! {
        session = sign_in(&sender, connection.shards, signed_in) => session?,
        () = &mut stop => return Ok(()),
    };
    let (shards, flood) = (session.shards, Flood::new(connection.flood_limit));
    let app = Arc::new(App {
        service: Arc::new(service),
        sender,
        following: Default::default(),
        flood,
        voice: Default::default(),
        servers: upkeep::Servers::default(),
        tasks: TaskTracker::new(),
    });
    let mut client = connect(&connection, &app, session.application).await?;
    // serenity falls back to Discord's own gateway whenever its look-up of the address fails.
    *client.ws_url.lock().await = session.gateway_url;
    let manager = Arc::clone(&client.shard_manager);
    let mut chores = vec![
        tokio::spawn(upkeep::keep_house(Arc::clone(&app))),
        tokio::spawn(report_shards(Arc::clone(&app), Arc::clone(&manager), shards.total)),
        tokio::spawn(follow::run(Arc::clone(&app))),
        tokio::spawn(upkeep::run(Arc::clone(&app), session.application)),
    ];
    let running = Running { app: Arc::clone(&app), manager: Arc::clone(&manager), shards };
    chores.extend(connection.monitor.map(|listener| tokio::spawn(monitor::serve(listener, running))));
    let ended = tokio::select! {
        // serenity's range includes its end.
        ended = client.start_shard_range(shards.first..shards.last, shards.total) => ended.map_err(RunError::gateway),
        () = stop => Ok(()),
    };

    tracing::info!("stopping");
    chores.iter().for_each(tokio::task::JoinHandle::abort);
    app.tasks.close();
    let finish = async {
        manager.shutdown_all().await;
        app.tasks.wait().await;
    };
    if tokio::time::timeout(LONGEST_SHUTDOWN, finish).await.is_err() {
        tracing::warn!("some replies were still on their way; what they report is saved");
    }
    ended
}

/// Without a gateway no click arrives, so games' clocks run only on the shards that are connected.
async fn report_shards(app: Arc<App>, manager: Arc<serenity::ShardManager>, total: u32) {
    loop {
        let runners = manager.runners.lock().await;
        let connected = runners.iter().filter(|(_, it)| it.stage == serenity::ConnectionStage::Connected);
        app.service.shards_connected(&connected.map(|(id, _)| id.0).collect::<Vec<_>>(), total);
        drop(runners);
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

#[derive(Clone)]
struct Running {
    app: Arc<App>,
    manager: Arc<serenity::ShardManager>,
    shards: Shards,
}

impl Vitals for Running {
    async fn shards(&self) -> (u32, u32) {
        let runners = self.manager.runners.lock().await;
        let connected =
            runners.values().filter(|runner| runner.stage == serenity::ConnectionStage::Connected);
        (connected.map(|_| 1).sum(), self.shards.count())
    }

    async fn can_write(&self) -> bool {
        self.app.service.check_store().await.is_ok()
    }
}

async fn connect(
    connection: &Connection,
    app: &Arc<App>,
    application: u64,
) -> Result<serenity::Client, RunError> {
    let mut http = serenity::HttpBuilder::new(&connection.token)
        .client(app.sender.client().clone())
        .ratelimiter_disabled(true);
    if let Some(address) = &connection.api_url {
        http = http.proxy(address);
    }
    let intents = GatewayIntents::GUILDS | GatewayIntents::GUILD_VOICE_STATES;
    let dispatcher = Dispatcher::new(Arc::clone(app), application.into());
    serenity::ClientBuilder::new_with_http(http.build(), intents)
        .framework(dispatcher)
        .await
        .map_err(RunError::gateway)
}

impl RunError {
    pub(super) fn discord(doing: &'static str, cause: impl ToString) -> Self {
        Self::Discord { doing, cause: cause.to_string() }
    }

    pub(super) fn refused(doing: &'static str, error: SendError) -> Self {
        if error.status() == Some(StatusCode::UNAUTHORIZED) {
            Self::Token
        } else {
            Self::discord(doing, error)
        }
    }

    fn gateway(error: serenity::Error) -> Self {
        match error {
            serenity::Error::Gateway(GatewayError::InvalidAuthentication) => Self::Token,
            error => Self::discord("stay connected to Discord", error),
        }
    }
}
