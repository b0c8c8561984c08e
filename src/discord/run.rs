//! Starting and stopping: sign in, connect, and finish what is in flight.

use std::num::NonZeroU32;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::activity::Activity;
use super::dispatch::Dispatcher;
use super::flood::Flood;
use super::framework::Framework;
use super::gateway::{FatalClose, Gateway};
use super::live::{Host, LiveTable};
use super::run_error::RunError;
use super::sender::Sender;
use super::sign_in::sign_in;
use super::{App, follow, membership, upkeep};
use crate::config::Shards;
use crate::monitor::{self, Vitals};
use crate::service::Service;
use crate::web;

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
    pub web: Option<web::Address>,
    /// Turns on the Activity, where the live table is served.
    pub client_secret: Option<String>,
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
    let live = connection.web.as_ref().map(|web| LiveTable {
        url: web.url.clone(),
        activity: connection.client_secret.map(|secret| Activity::new(session.application, secret)),
        can_launch: session.has_activities,
    });
    let app = Arc::new(App {
        service: Arc::new(service),
        sender,
        gateway: Gateway::new(session.gateway_url, connection.token.clone(), shards),
        following: Default::default(),
        live,
        flood,
        membership: membership::Checks::new(),
        operator: session.operator,
        voice: Default::default(),
        servers: upkeep::Servers::default(),
        tasks: TaskTracker::new(),
    });
    let framework = Framework::new(session.application.into(), app.sender.client().clone()).await;
    let framework = framework.map_err(|error| RunError::discord("open a socket on this machine", error))?;
    let dispatcher = Dispatcher::new(Arc::clone(&app), framework);
    let mut chores = vec![
        tokio::spawn(upkeep::keep_house(Arc::clone(&app))),
        tokio::spawn(report_shards(Arc::clone(&app))),
        tokio::spawn(follow::run(Arc::clone(&app))),
        tokio::spawn(upkeep::run(Arc::clone(&app), session.application)),
    ];
    let running = Running { app: Arc::clone(&app), shards };
    chores.extend(connection.monitor.map(|listener| tokio::spawn(monitor::serve(listener, running))));
    let host = Host { app: Arc::clone(&app), token: connection.token };
    chores.extend(connection.web.map(|web| tokio::spawn(web::serve(web, Arc::clone(&app.service), host))));
    let stopping = CancellationToken::new();
    // A task of its own, so that an interaction starts on the thread that read it.
    let (connected, until) = (Arc::clone(&app), stopping.clone());
    let mut gateway = tokio::spawn(async move {
        connected.gateway.run(&connected.sender, &|event| dispatcher.receive(event), &until).await
    });
    let ended = tokio::select! {
        ended = &mut gateway => ended,
        () = stop => {
            stopping.cancel();
            gateway.await
        }
    };

    tracing::info!("stopping");
    chores.iter().for_each(tokio::task::JoinHandle::abort);
    app.tasks.close();
    if tokio::time::timeout(LONGEST_SHUTDOWN, app.tasks.wait()).await.is_err() {
        tracing::warn!("some replies were still on their way; what they report is saved");
    }
    ended.map_err(|error| RunError::discord("stay connected to Discord", error))?.map_err(|why| match why {
        FatalClose::Token => RunError::Token,
        why => RunError::Dismissed(why),
    })
}

/// Without a gateway no click arrives, so games' clocks run only on the shards that are connected.
async fn report_shards(app: Arc<App>) {
    loop {
        app.service.shards_connected(&app.gateway.connected(), app.gateway.total());
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

#[derive(Clone)]
struct Running {
    app: Arc<App>,
    shards: Shards,
}

impl Vitals for Running {
    async fn shards(&self) -> (u32, u32) {
        (self.app.gateway.connected().len() as u32, self.shards.count())
    }

    async fn can_write(&self) -> bool {
        self.app.service.check_store().await.is_ok()
    }
}
