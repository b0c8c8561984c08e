//! Opens the live table's address.

use std::net::{Ipv4Addr, Ipv6Addr};

use tokio::net::TcpListener;
use tokio::sync::watch;

use super::Fatal;
use super::tunnel::{self, Tunnel};
use crate::config::Settings;
use crate::web::Address;

/// None where the live table is off.
pub async fn listen(settings: &Settings) -> Result<Option<(Address, Option<Tunnel>)>, Fatal> {
    let Some(address) = settings.web()? else { return Ok(None) };
    let listener = TcpListener::bind(&address).await.map_err(|error| {
        format!("Cutdeck cannot listen on {address} ({error}); set CUTDECK_WEB to a free address such as 127.0.0.1:8080.")
    })?;
    let mut bound = listener.local_addr()?;
    if settings.has_tunnel()? {
        if bound.ip().is_unspecified() {
            bound.set_ip(if bound.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        let (tunnel, url) = tunnel::open(bound)?;
        tracing::info!(
            "serving the live table on http://{bound}/ for a tunnel, which takes a few seconds to start"
        );
        return Ok(Some((Address { listener, url, guests: None }, Some(tunnel))));
    }
    let own = format!("http://{bound}/").parse()?;
    let url = settings.web_url()?.unwrap_or_else(|| {
        if bound.ip().is_loopback() || bound.ip().is_unspecified() {
            tracing::info!("links to the live table open on this machine only; for friends, add --tunnel or set CUTDECK_WEB_URL");
        }
        reqwest::Url::clone(&own)
    });
    tracing::info!("serving the live table on {own} for links to {url}");
    Ok(Some((Address { listener, url: watch::channel(Some(url)).1, guests: None }, None)))
}
