//! Whether the live table's address leads to this very bot, over a socket such as a browser opens.

use std::time::Duration;

use futures_util::StreamExt;
use reqwest::Url;
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::cli::tunnel;
use crate::discord::root_cause;
use crate::finding::Finding;
use crate::network;
use crate::web;

const PATIENCE: Duration = Duration::from_secs(10);

/// Where a probe ended.
enum Reached {
    ThisBot,
    AnotherBot,
    /// A server that answered with this status instead of opening a socket.
    Server(u16),
    /// A socket opened, and nothing came through it.
    Silence,
    Nothing(String),
}

/// `address` is where the bot listens, and `url` what players open.
pub async fn examine(address: Option<&str>, url: Option<Url>, token: &str) -> Vec<Finding> {
    let address = match (address, &url) {
        (None, None) => return vec![Finding::sound("It is off. The flag --tunnel turns it on.")],
        (None, Some(_)) => {
            let words = "CUTDECK_WEB_URL is set, but nothing is served there. Set CUTDECK_WEB to a port, such as 8080.";
            return vec![Finding::fault(words)];
        }
        (Some(address), None) if address.ends_with(":0") => {
            return vec![Finding::note("Its port is another at each start, so it cannot be checked.")];
        }
        (Some(address), _) => address,
    };
    let own = format!("http://{}/", address.replace("0.0.0.0", "127.0.0.1").replace("[::]", "[::1]"));
    let url = url.as_ref().map_or(own.as_str(), Url::as_str);
    let host = Url::parse(url).ok().and_then(|url| url.host_str().map(str::to_owned)).unwrap_or_default();
    let is_on_a_tailnet = is_on_a_tailnet(&host).await;
    let reached = probe(if is_on_a_tailnet { &own } else { url }, token).await;
    if !matches!(reached, Reached::ThisBot) && matches!(probe(&own, token).await, Reached::Nothing(_)) {
        return vec![Finding::fault(format!(
            "Nothing is serving the live table on {address}. Start the bot, and run this again beside it."
        ))];
    }
    let mut findings = vec![match reached {
        Reached::ThisBot if is_on_a_tailnet => Finding::note(format!(
            "The live table is served on {address}. {url} is on Tailscale, which treats this machine otherwise than your \
             friends, so it cannot be checked from here. Open it on a phone that has Tailscale off. If that fails, run: \
             tailscale funnel status"
        )),
        Reached::ThisBot => Finding::sound(format!("{url} reaches this bot, and its socket works.")),
        Reached::AnotherBot => Finding::fault(format!(
            "{url} reaches a Cutdeck with another token. Point it at {address}, or correct CUTDECK_WEB_URL."
        )),
        Reached::Server(400 | 405 | 426) | Reached::Silence => Finding::fault(format!(
            "{url} answers, but WebSockets do not get through. Have the proxy pass on the Upgrade and Connection headers."
        )),
        Reached::Server(status @ 500..) => Finding::fault(format!(
            "{url} reaches a proxy or a tunnel that cannot reach the bot (status {status}). Point it at {address}."
        )),
        Reached::Server(status) => Finding::fault(format!(
            "{url} leads to something other than the live table (status {status}). Point it at {address}, or correct \
             CUTDECK_WEB_URL."
        )),
        Reached::Nothing(cause) => Finding::fault(format!(
            "{url} cannot be reached ({cause}). Check that its tunnel or proxy is running, and that CUTDECK_WEB_URL is \
             its address."
        )),
    }];
    if host != "localhost" && !network::discord_accepts(url) {
        findings.push(Finding::fault(format!(
            "Discord makes no link of {url}, since its name has no dot, so players have to copy it. Use this machine's IP \
             address, or a name such as {host}.local."
        )));
    } else if network::is_private(&host) {
        findings.push(Finding::note(
            "Only this machine or its own network can open that address. For friends, add --tunnel or set CUTDECK_WEB_URL.",
        ));
    } else if !url.starts_with("https://") {
        findings.push(Finding::note(
            "Without https://, others on the way can read players' hands, and Discord shows no Activity. Put a tunnel or \
             a proxy with a certificate in front.",
        ));
    }
    findings
}

/// Its address is another at each start, and only the running bot knows it.
pub async fn of_a_tunnel() -> Finding {
    let sound =
        "cloudflared is installed. The bot's log says whether its tunnel is up, and at which address.";
    tunnel::check().await.map_or_else(Finding::fault, |()| Finding::sound(sound))
}

async fn probe(url: &str, token: &str) -> Reached {
    let challenge = rand::random::<u128>().to_string();
    let url = format!("{}api/probe/{challenge}", url.replacen("http", "ws", 1));
    let mut socket = match tokio::time::timeout(PATIENCE, connect_async(url)).await {
        Ok(Ok((socket, _))) => socket,
        Ok(Err(Error::Http(response))) => return Reached::Server(response.status().as_u16()),
        Ok(Err(error)) => return Reached::Nothing(root_cause(&error)),
        Err(_) => return Reached::Nothing("timed out".to_owned()),
    };
    match tokio::time::timeout(PATIENCE, socket.next()).await {
        Ok(Some(Ok(Message::Text(answer)))) if answer == web::proof(token, &challenge) => Reached::ThisBot,
        Ok(Some(Ok(Message::Text(_)))) => Reached::AnotherBot,
        _ => Reached::Silence,
    }
}

async fn is_on_a_tailnet(host: &str) -> bool {
    let resolves_there = async {
        let found = tokio::time::timeout(PATIENCE, tokio::net::lookup_host((host, 0))).await;
        found.is_ok_and(|found| found.is_ok_and(|mut all| all.any(|it| network::is_tailnet(it.ip()))))
    };
    host.trim_end_matches('.').ends_with(".ts.net") || host.contains('.') && resolves_there.await
}
