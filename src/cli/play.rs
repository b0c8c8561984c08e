//! `cutdeck try`: the real bot against the stand-in, played in the terminal and, if asked, in a browser.

use std::io::IsTerminal;
use std::process::ExitCode;
use std::sync::OnceLock;

use tokio_util::sync::CancellationToken;

use super::{Fatal, logging, serve, web};
use crate::config::Settings;
use crate::discord::{self, Connection};
use crate::ids::{Person, TableKey, Timestamp, UserId};
use crate::sandbox::{self, Actor, Sandbox};
use crate::service::Pass;
use crate::web::Address;

const FOR_THIS_MACHINE: &str =
    "`cutdeck try` lets anybody sit down as anybody, so its page is for this machine";

/// `given` holds only what flags and variables say. The config file's database and address belong to the real bot.
pub fn run(settings: &Settings, given: &Settings) -> Result<ExitCode, Fatal> {
    if given.has_tunnel()? {
        return Err(format!(
            "{FOR_THIS_MACHINE}; leave out --tunnel, which is for the real bot, and use --web."
        )
        .into());
    }
    logging::start(settings.log().unwrap_or("warn"), settings.log_format()?, sandbox::TOKEN)?;
    let scratch = tempfile::tempdir()?;
    let throwaway = scratch.path().join("cutdeck.db");
    let database = given
        .named_database()
        .filter(|name| !name.is_empty())
        .map_or(throwaway.to_string_lossy(), Into::into);
    tokio::runtime::Runtime::new()?.block_on(async {
        let (service, _) = serve::open_service(settings, &database).await?;
        let sandbox = Sandbox::start().await?;
        let web =
            web::listen(given).await?.map(|(web, _)| open_to_guests(web, given, &sandbox)).transpose()?;
        let url = web.as_ref().and_then(|web| web.url.borrow().clone());
        let connection = Connection {
            web,
            client_secret: given.client_secret()?,
            token: sandbox::TOKEN.to_owned(),
            api_url: Some(sandbox.url().to_owned()),
            ..Connection::default()
        };
        let done = CancellationToken::new();
        let bot =
            async { discord::run(connection, service, || {}, done.cancelled()).await.map_err(Fatal::from) };
        let player = async {
            sandbox.ready().await;
            match url {
                Some(url) => {
                    println!("Open {url} in a browser, pick a name and sit down. Ctrl-C stops it.");
                    tokio::select! {
                        played = play_beside_the_page(&sandbox) => played?,
                        () = serve::stop_signal()? => {}
                    }
                }
                None => sandbox::play(&sandbox).await?,
            }
            done.cancel();
            Ok(())
        };
        tokio::try_join!(bot, player)?;
        Ok(ExitCode::SUCCESS)
    })
}

/// The end of piped input does not end the page.
async fn play_beside_the_page(sandbox: &Sandbox) -> std::io::Result<()> {
    sandbox::play(sandbox).await?;
    if std::io::stdin().is_terminal() { Ok(()) } else { std::future::pending().await }
}

/// A guest is the same person, in the same channel, as somebody of that name in the terminal. The first is a moderator.
fn open_to_guests(web: Address, given: &Settings, sandbox: &Sandbox) -> Result<Address, Fatal> {
    let sandbox = sandbox.clone();
    if !web.listener.local_addr()?.ip().is_loopback() {
        return Err(format!("{FOR_THIS_MACHINE}; give --web a bare port.").into());
    }
    if given.client_secret()?.is_some() {
        sandbox.change(|state| state.enable_activities());
    }
    // The others meet what ordinary members do.
    let first = OnceLock::new();
    let seat = move |name: &str| {
        let actor = Actor::named(name);
        sandbox.change(|state| state.meet(&actor));
        Pass {
            key: TableKey { guild: actor.channel.server, channel: actor.channel.id },
            person: Person { id: UserId(actor.user.id), name: actor.user.name },
            moderator_until: Timestamp(if *first.get_or_init(|| actor.user.id) == actor.user.id {
                i64::MAX
            } else {
                0
            }),
            roles: discord::roles_fingerprint([]),
            place: actor.channel.name,
        }
    };
    Ok(Address { guests: Some(Box::new(seat)), ..web })
}
