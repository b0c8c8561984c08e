//! Telling names and addresses of the host's own network from those of the internet.

use std::net::IpAddr;

/// Endings that only a local resolver answers for.
const PRIVATE_ENDINGS: [&str; 8] =
    [".localhost", ".local", ".localdomain", ".internal", ".lan", ".home", ".home.arpa", ".svc"];

/// Whether a host name or an IP address means this machine or its own network. It goes by the text alone, since an
/// answer from DNS can be forged.
pub fn is_private(host: &str) -> bool {
    let name = host.trim_end_matches('.').to_ascii_lowercase();
    match name.trim_matches(['[', ']']).parse::<IpAddr>().map(|address| address.to_canonical()) {
        Ok(address) if address.is_loopback() || address.is_unspecified() || is_tailnet(address) => true,
        Ok(IpAddr::V4(address)) => address.is_private() || address.is_link_local(),
        Ok(IpAddr::V6(address)) => address.is_unique_local() || address.is_unicast_link_local(),
        Err(_) => !name.contains('.') || PRIVATE_ENDINGS.iter().any(|ending| name.ends_with(ending)),
    }
}

/// Whether an address is in 100.64.0.0/10, from which Tailscale numbers the machines of one account.
pub fn is_tailnet(address: IpAddr) -> bool {
    matches!(address, IpAddr::V4(address) if matches!(address.octets(), [100, 64..128, ..]))
}

/// Whether Discord takes an address for a link button or a picture. It refuses the whole message if the host has no dot.
pub fn discord_accepts(address: &str) -> bool {
    let url = reqwest::Url::parse(address).ok().filter(|_| !address.contains(char::is_whitespace));
    url.is_some_and(|url| url.host_str().is_some_and(|host| host.trim_end_matches('.').contains('.')))
}
