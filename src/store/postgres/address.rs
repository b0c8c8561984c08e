//! A `postgres://` URL, with the meanings that libpq gives to `sslmode` and `sslrootcert`.
//!
//! Only the default differs. libpq's lets anybody on the way read every hand, so a server at a public address is verified.

use std::error::Error;
use std::fmt;
use std::path::PathBuf;

use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};

use super::tls::Trust;
use crate::network;
use crate::store::OpenError;

pub struct Address {
    pub(super) config: Config,
    pub(super) trust: Trust,
    /// The URL has no `sslmode`, and the server is verified because its address is public.
    is_verified_by_default: bool,
}

impl Address {
    /// Reads what follows `postgres://`.
    pub fn parse(url: &str) -> Result<Self, OpenError> {
        let (credentials, rest) = split_credentials(url);
        let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (mut mode, mut roots, mut others) = (None, None, Vec::new());
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            match pair.split_once('=') {
                Some(("sslmode", value)) => mode = Some(value),
                Some(("sslrootcert", value)) => roots = Some(decode(value)),
                _ => others.push(pair.replace('@', "%40")),
            }
        }
        let credentials = credentials.map(|it| it.replace('@', "%40") + "@").unwrap_or_default();
        let mut config: Config = format!("postgres://{credentials}{place}?{}", others.join("&"))
            .parse()
            .map_err(|error: tokio_postgres::Error| {
                OpenError::Address(error.source().map_or(error.to_string(), ToString::to_string))
            })?;
        let is_verified_by_default = mode.is_none() && is_public(&config);
        let (ssl, trust) = security(mode.or(is_verified_by_default.then_some("verify-full")), roots)?;
        config.ssl_mode(ssl);
        if config.get_application_name().is_none() {
            config.application_name("cutdeck");
        }
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        Ok(Self { config, trust, is_verified_by_default })
    }

    /// The error for a connection that could not be made.
    pub(super) fn unreachable(&self, cause: &str) -> OpenError {
        let (server, cause) = (self.to_string(), cause.to_owned());
        if self.is_verified_by_default {
            OpenError::Unverified { server, cause }
        } else {
            OpenError::Server { server, cause }
        }
    }
}

fn is_public(config: &Config) -> bool {
    let names = config.get_hosts().iter().filter_map(|host| match host {
        Host::Tcp(name) => Some(name.clone()),
        #[cfg(unix)]
        Host::Unix(_) => None,
    });
    names
        .chain(config.get_hostaddrs().iter().map(ToString::to_string))
        .any(|host| !network::is_private(&host))
}

/// A password may hold an unescaped `@`, `/` or `?`, and the query may hold an `@`.
fn split_credentials(url: &str) -> (Option<&str>, &str) {
    let starts_query = |(at, _): &(usize, &str)| {
        let key = url.get(at + 1..).and_then(|rest| rest.split_once('='));
        key.is_some_and(|(key, _)| key.chars().all(|c| c.is_ascii_lowercase() || c == '_'))
    };
    let (before_query, _) =
        url.split_at(url.match_indices('?').find(starts_query).map_or(url.len(), |it| it.0));
    match before_query.rfind('@') {
        Some(at) => (url.get(..at), url.get(at + 1..).unwrap_or_default()),
        None => (None, url),
    }
}

fn security(mode: Option<&str>, roots: Option<String>) -> Result<(SslMode, Trust), OpenError> {
    let wants_public_roots = roots.as_deref() == Some("system");
    let file = roots.filter(|_| !wants_public_roots).map(PathBuf::from);
    Ok(match (mode.unwrap_or(if wants_public_roots { "verify-full" } else { "prefer" }), file) {
        ("disable", _) => (SslMode::Disable, Trust::Anyone),
        ("allow" | "prefer", _) => (SslMode::Prefer, Trust::Anyone),
        ("require", None) if !wants_public_roots => (SslMode::Require, Trust::Anyone),
        ("require" | "verify-ca", Some(file)) => (SslMode::Require, Trust::SignedBy(file)),
        // Anybody can get a public authority's signature, so without the name it would prove nothing.
        ("require" | "verify-ca" | "verify-full", file) => (SslMode::Require, Trust::NamedAndSignedBy(file)),
        _ => {
            let modes = "sslmode must be disable, prefer, require, verify-ca or verify-full";
            return Err(OpenError::Address(modes.into()));
        }
    })
}

fn decode(value: &str) -> String {
    let url = reqwest::Url::parse(&format!("x:?v={}", value.replace('+', "%2B"))).ok();
    url.and_then(|url| Some(url.query_pairs().next()?.1.into_owned())).unwrap_or_default()
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host = match self.config.get_hosts().first() {
            Some(Host::Tcp(name)) => name.as_str(),
            _ => "",
        };
        let port = self.config.get_ports().first().unwrap_or(&5432);
        write!(f, "postgres://{host}:{port}/{}", self.config.get_dbname().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_verified(url: &str) -> bool {
        let address = Address::parse(url).unwrap();
        address.config.get_ssl_mode() == SslMode::Require
            && matches!(address.trust, Trust::NamedAndSignedBy(_))
    }

    #[test]
    fn a_server_at_a_public_address_is_verified_unless_the_url_says_otherwise() {
        for public in [
            "db.example.org/cards",
            "203.0.113.7/cards",
            "[2001:db8::1]/cards",
            "db,db.example.org/cards",
            "db/cards?hostaddr=203.0.113.7",
            "db.example.org/cards?sslrootcert=ca.crt",
        ] {
            assert!(is_verified(public), "{public}");
        }
        for other in [
            "localhost/cards",
            "db/cards",
            "10.0.0.5/cards",
            "[::1]/cards",
            "postgres.games.svc.cluster.local/cards",
            "db.example.org/cards?sslmode=prefer",
        ] {
            assert!(!is_verified(other), "{other}");
        }
    }
}
