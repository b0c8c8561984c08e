//! Fetching an attachment: from Discord alone, and within a size and a time.

use std::time::Duration;

use poise::serenity_prelude::Attachment;
use reqwest::Url;

use crate::discord::Sender;
use crate::import::limits::FILE_BYTES;
use crate::service::Failure;

const CDN_HOSTS: [&str; 2] = ["cdn.discordapp.com", "media.discordapp.net"];
const TIMEOUT: Duration = Duration::from_secs(30);

/// Refuses by the size that Discord declares, before anything is fetched.
pub fn check_size(file: &Attachment) -> Result<(), Failure> {
    if file.size as usize > FILE_BYTES { Err(too_large()) } else { Ok(()) }
}

pub async fn fetch(sender: &Sender, file: &Attachment) -> Result<Vec<u8>, Failure> {
    let url = source(&file.url, sender.address()).ok_or_else(|| {
        Failure::declined(
            "That file is not on Discord, so I did not fetch it. Attach it to the command again.",
        )
    })?;
    let lost = |error: reqwest::Error| {
        // The address is signed, which makes it a key to the file.
        tracing::warn!("an attachment could not be fetched: {}", error.without_url());
        not_fetched()
    };
    let mut response = sender.client().get(url).timeout(TIMEOUT).send().await.map_err(lost)?;
    if !response.status().is_success() {
        tracing::warn!("an attachment could not be fetched: Discord answered {}", response.status());
        return Err(not_fetched());
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(lost)? {
        if bytes.len() + chunk.len() > FILE_BYTES {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// Where to fetch `url` from, if anywhere. An `address` that replaces Discord's replaces its CDN too.
fn source(url: &str, address: Option<&str>) -> Option<Url> {
    let url = Url::parse(url).ok().filter(|url| url.username().is_empty() && url.password().is_none())?;
    let is_on_cdn = url.scheme() == "https"
        && url.port().is_none()
        && url.domain().is_some_and(|it| CDN_HOSTS.contains(&it));
    let Some(address) = address else { return is_on_cdn.then_some(url) };
    let mut replaced = Url::parse(address).ok()?;
    if url.origin() == replaced.origin() {
        return Some(url);
    }
    replaced.set_path(url.path());
    replaced.set_query(url.query());
    is_on_cdn.then_some(replaced)
}

fn too_large() -> Failure {
    let limit = FILE_BYTES >> 20;
    Failure::declined(format!(
        "That file is larger than {limit} MiB, the most for one upload. Split it into smaller files, or shrink \
         its pictures."
    ))
}

fn not_fetched() -> Failure {
    Failure::declined("Discord did not hand me the file, so nothing changed. Upload it again.")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(url: &str, address: Option<&str>) -> Option<String> {
        source(url, address).map(String::from)
    }

    #[test]
    fn attachments_come_only_from_discords_cdn_over_https() {
        let real = "https://cdn.discordapp.com/attachments/1/2/a.csv?ex=3";
        assert_eq!(chosen(real, None).as_deref(), Some(real));
        for other in [
            "http://cdn.discordapp.com/a.csv",
            "https://cdn.discordapp.com:8443/a.csv",
            "https://cdn.discordapp.com.example.com/a.csv",
            "https://cdn.discordapp.com@example.com/a.csv",
            "a.csv",
        ] {
            assert_eq!(chosen(other, None), None, "{other}");
        }
    }

    #[test]
    fn another_api_address_is_the_only_source_of_attachments() {
        let address = Some("http://stand-in.test:8080");
        let own = "http://stand-in.test:8080/files/a.csv?ex=3";
        assert_eq!(chosen(own, address).as_deref(), Some(own));
        assert_eq!(chosen("https://cdn.discordapp.com/files/a.csv?ex=3", address).as_deref(), Some(own));
        assert_eq!(chosen("http://stand-in.test:8081/files/a.csv", address), None);
        assert_eq!(chosen("https://example.com/files/a.csv", address), None);
    }
}
