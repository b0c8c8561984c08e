//! `cutdeck`: runs the bot until it is told to stop.

use std::process::ExitCode;

use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

use super::{Fatal, first_start, logging, web};
use crate::config::Settings;
use crate::discord::{self, Connection};
use crate::import::Folder;
use crate::service::Service;
use crate::store::{Location, Store};

const NO_TOKEN: u8 = 2;

pub fn run(settings: &Settings) -> Result<ExitCode, Fatal> {
    let known = settings.token()?;
    let Some(token) = known.clone().or_else(first_start::ask_for_token) else {
        return Ok(ExitCode::from(NO_TOKEN));
    };
    logging::start(settings.log().unwrap_or("info"), settings.log_format()?, &token)?;
    let mut connection = Connection {
        token: token.clone(),
        api_url: settings.api_url()?,
        shards: settings.shards()?,
        flood_limit: settings.flood_limit()?,
        client_secret: settings.client_secret()?,
        ..Connection::default()
    };
    // A mistyped token is not worth keeping, so it is saved only once Discord has accepted it.
    let signed_in = || {
        if known.is_none() {
            first_start::save_token(&token);
        }
    };
    runtime()?.block_on(async {
        let (service, store) = open_service(settings, &settings.database()?).await?;
        if let Some(address) = settings.listen() {
            connection.monitor = Some(listen(&address).await?);
        }
        let (web, _tunnel) = web::listen(settings).await?.unzip();
        if web.is_none() {
            tracing::info!(
                "the table in the browser is off; start Cutdeck with --tunnel to give your friends one"
            );
        }
        connection.web = web;
        let signal = stop_signal()?;
        let mut migrated = None;
        let stop = async {
            tokio::select! {
                () = signal => {}
                newer = store.until_migrated() => migrated = Some(newer),
            }
        };
        discord::run(connection, service, signed_in, stop).await?;
        migrated.map_or(Ok(ExitCode::SUCCESS), |newer| Err(newer.into()))
    })
}

/// Half of the cores run interactions. The rest are for the database, pictures and imports, which have threads of
/// their own, and fewer workers spend less time waking each other.
fn runtime() -> std::io::Result<Runtime> {
    let workers = std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
    Builder::new_multi_thread().worker_threads(workers).enable_all().build()
}

pub async fn open_service(settings: &Settings, database: &str) -> Result<(Service, Store), Fatal> {
    let store = Store::open(database).await?;
    tracing::info!("keeping tables in {}", Location::parse(database)?);
    let mut folder = Folder::open(settings.decks())?;
    if !settings.allows_game_uploads()? {
        folder.bar_games();
    }
    let source = settings.decks().map_or("the starter decks".into(), |folder| folder.to_string_lossy());
    tracing::info!("{} decks to play with, from {source}", folder.library().decks().count());
    Ok((Service::new(store.clone(), folder), store))
}

async fn listen(address: &str) -> Result<TcpListener, Fatal> {
    let listener = TcpListener::bind(address).await.map_err(|error| {
        format!("Cutdeck cannot listen on {address} ({error}); set CUTDECK_LISTEN to a free address such as 127.0.0.1:9090.")
    })?;
    tracing::info!("serving /healthz and /metrics on http://{}", listener.local_addr()?);
    Ok(listener)
}

#[cfg(unix)]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
    let (mut interrupt, mut pause) = (ctrl_c()?, ctrl_break()?);
    let (mut close, mut shutdown) = (ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = pause.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}
