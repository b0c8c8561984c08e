//! A `postgres://` URL, with the meanings that libpq gives to `sslmode` and `sslrootcert`.

use std::error::Error;
use std::fmt;
use std::path::PathBuf;

use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};

use super::tls::Trust;
use crate::store::OpenError;

pub struct Address {
    pub(super) config: Config,
    pub(super) trust: Trust,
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
        let (ssl, trust) = security(mode, roots)?;
        config.ssl_mode(ssl);
        if config.get_application_name().is_none() {
            config.application_name("cutdeck");
        }
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        Ok(Self { config, trust })
    }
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
