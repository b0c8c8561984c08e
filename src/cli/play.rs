//! `cutdeck try`: the real bot against the stand-in, played in the terminal.

use std::process::ExitCode;

use tokio_util::sync::CancellationToken;

use super::{Fatal, logging, serve};
use crate::config::Settings;
use crate::discord::{self, Connection};
use crate::sandbox::{self, Sandbox};

/// `database` is one that a flag or a variable names. The config file's belongs to the real bot.
pub fn run(settings: &Settings, database: Option<&str>) -> Result<ExitCode, Fatal> {
    logging::start(settings.log().unwrap_or("warn"), settings.log_format()?, sandbox::TOKEN)?;
    let scratch = tempfile::tempdir()?;
    let throwaway = scratch.path().join("cutdeck.db");
    let database = database.filter(|name| !name.is_empty()).map_or(throwaway.to_string_lossy(), Into::into);
    tokio::runtime::Runtime::new()?.block_on(async {
        let service = serve::open_service(settings, &database).await?;
        let sandbox = Sandbox::start().await?;
        let connection = Connection {
            token: sandbox::TOKEN.to_owned(),
            api_url: Some(sandbox.url().to_owned()),
            ..Connection::default()
        };
        let done = CancellationToken::new();
        let bot =
            async { discord::run(connection, service, || {}, done.cancelled()).await.map_err(Fatal::from) };
        let player = async {
            sandbox.ready().await;
            sandbox::play(&sandbox).await?;
            done.cancel();
            Ok(())
        };
        tokio::try_join!(bot, player)?;
        Ok(ExitCode::SUCCESS)
    })
}
