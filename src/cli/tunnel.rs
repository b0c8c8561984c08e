//! `--tunnel`: keeps a `cloudflared` quick tunnel running, which gives the live table a public address with no account.
//!
//! Each start of `cloudflared` brings another address, which it only ever says in its log.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::process::Stdio;
use std::time::{Duration, Instant};

use reqwest::Url;
use tempfile::{NamedTempFile, TempPath};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use crate::web::PublicUrl;

const PROGRAM: &str = "cloudflared";
const FOR_AN_ADDRESS: Duration = Duration::from_secs(60);
/// The wait before another start doubles from the first to the second, since Cloudflare limits how often one may ask.
const PAUSES: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(60));

const HOW_TO_GET_IT: &str = cfg_select! {
    windows => "type `winget install --id Cloudflare.cloudflared`, and open a new terminal",
    target_os = "macos" => "type `brew install cloudflared`",
    _ => "install it from https://github.com/cloudflare/cloudflared/releases/latest, where Debian and Ubuntu on a PC take \
          cloudflared-linux-amd64.deb",
};

#[derive(Debug, thiserror::Error)]
pub enum TunnelError {
    #[error(
        "--tunnel needs Cloudflare's free program {PROGRAM}, which was not found on the PATH; {HOW_TO_GET_IT}."
    )]
    Missing,
    #[error("{PROGRAM} cannot be started ({0}); {HOW_TO_GET_IT}.")]
    Unusable(#[from] io::Error),
}

/// The tunnel ends when this is dropped.
pub struct Tunnel(#[expect(dead_code, reason = "it is held to be dropped")] AbortOnDropHandle<()>);

/// What `cloudflared` is started with.
struct Launcher {
    origin: String,
    /// Stands in for the host's own config file, whose rules would publish other services in the table's place.
    config: TempPath,
}

/// Starts a tunnel to where the table is served. Its address follows within seconds.
pub fn open(served: SocketAddr) -> Result<(Tunnel, PublicUrl), TunnelError> {
    let mut config = NamedTempFile::with_suffix(".yml")?;
    writeln!(config, "no-autoupdate: true")?;
    let launcher = Launcher { origin: format!("http://{served}"), config: config.into_temp_path() };
    let first = launcher.start()?;
    let (address, url) = watch::channel(None);
    Ok((Tunnel(AbortOnDropHandle::new(tokio::spawn(launcher.keep_up(first, address)))), url))
}

/// Whether the program is there and runs. No tunnel is opened.
pub async fn check() -> Result<(), TunnelError> {
    let status = spawn(program().arg("--version").stderr(Stdio::null()))?.wait().await?;
    if status.success() { Ok(()) } else { Err(io::Error::other(status.to_string()).into()) }
}

/// It is given none of Cutdeck's settings, some of which are secrets.
fn program() -> Command {
    let mut command = Command::new(PROGRAM);
    for (name, _) in std::env::vars_os() {
        if ["DISCORD_", "CUTDECK_", "PG"].iter().any(|ours| name.to_string_lossy().starts_with(ours)) {
            command.env_remove(name);
        }
    }
    command.stdin(Stdio::null()).stdout(Stdio::null()).kill_on_drop(true);
    command
}

fn spawn(command: &mut Command) -> Result<Child, TunnelError> {
    command.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => TunnelError::Missing,
        _ => error.into(),
    })
}

impl Launcher {
    fn start(&self) -> Result<Child, TunnelError> {
        let mut command = program();
        command.args(["tunnel", "--url", &self.origin, "--config"]).arg(&self.config);
        spawn(command.stderr(Stdio::piped()))
    }

    async fn keep_up(self, first: Child, address: watch::Sender<Option<Url>>) {
        let (mut started, mut pause) = (Ok::<_, TunnelError>(first), PAUSES.0);
        loop {
            let began = Instant::now();
            let why = match started {
                Ok(child) => follow(child, &address).await,
                Err(error) => error.to_string(),
            };
            if address.send_replace(None).is_some() && began.elapsed() > PAUSES.1 {
                pause = PAUSES.0;
            }
            tracing::warn!("the tunnel is down, and starts again in {} s: {why}", pause.as_secs());
            sleep(pause).await;
            pause = PAUSES.1.min(pause * 2);
            started = self.start();
        }
    }
}

/// Reads a tunnel's log to its end, passing its address on, and says why it ended.
async fn follow(mut child: Child, address: &watch::Sender<Option<Url>>) -> String {
    let mut last = format!("{PROGRAM} has stopped");
    let Some(log) = child.stderr.take() else { return last };
    let mut lines = BufReader::new(log).split(b'\n');
    let read = async {
        while let Ok(Some(line)) = lines.next_segment().await {
            let line = String::from_utf8_lossy(&line);
            tracing::debug!("{PROGRAM}: {line}");
            if address.borrow().is_none()
                && let Some(url) = address_in(&line)
            {
                tracing::info!(
                    "the tunnel is up: Open table leads to {url}, and Cloudflare can read what goes through it"
                );
                address.send_replace(Some(url));
            }
            last = format!("{PROGRAM} last said: {}", line.trim());
        }
    };
    let mut url = address.subscribe();
    let is_late = async { timeout(FOR_AN_ADDRESS, url.wait_for(Option::is_some)).await.is_err() };
    tokio::select! {
        () = read => last,
        true = is_late => format!("{PROGRAM} got no address; check this computer's internet connection"),
    }
}

/// The log also names Cloudflare's terms and, after a failure, its API. Those addresses have a path.
fn address_in(line: &str) -> Option<Url> {
    line.split([' ', '|', '"']).filter_map(|word| Url::parse(word).ok()).find(|url| {
        let name = url.domain().and_then(|domain| domain.strip_suffix(".trycloudflare.com"));
        url.scheme() == "https" && url.path() == "/" && name.is_some_and(|name| name != "api")
    })
}
