//! Opens the live table's address.

use tokio::net::TcpListener;

use super::Fatal;
use crate::config::Settings;
use crate::web::Address;

pub async fn listen(address: &str, settings: &Settings) -> Result<Address, Fatal> {
    let listener = TcpListener::bind(address).await.map_err(|error| {
        format!("Cutdeck cannot listen on {address} ({error}); set CUTDECK_WEB to a free address such as 127.0.0.1:8080.")
    })?;
    let bound = listener.local_addr()?;
    let own = format!("http://{bound}/").parse()?;
    let url = settings.web_url()?.unwrap_or_else(|| {
        if bound.ip().is_loopback() || bound.ip().is_unspecified() {
            tracing::info!("links to the live table open on this machine only, until CUTDECK_WEB_URL is set");
        }
        reqwest::Url::clone(&own)
    });
    tracing::info!("serving the live table on {own} for links to {url}");
    Ok(Address { listener, url, guests: None })
}
