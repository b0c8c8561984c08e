//! What all requests to the live table share.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use reqwest::Url;
use sha2::{Digest, Sha256};
use tokio::sync::watch;

use super::address::Seal;
use super::faces::Faces;
use super::rooms::Rooms;
use crate::ids::UserId;
use crate::service::{Failure, Pass, Service};

pub struct Site {
    pub service: Arc<Service>,
    pub host: Box<dyn Host>,
    pub url: PublicUrl,
    /// Lets anybody sit down under any name.
    pub guests: Option<Guests>,
    pub rooms: Rooms,
    pub faces: Faces,
    pub seal: Seal,
}

/// The address that players' browsers use, which ends in a slash. A tunnel's changes, and is None while the tunnel is down.
pub type PublicUrl = watch::Receiver<Option<Url>>;

pub type Guests = Box<dyn Fn(&str) -> Pass + Send + Sync>;

/// What the live table asks of the bot that it belongs to.
pub trait Host: Send + Sync + 'static {
    /// Counts a request against the user's flood limit.
    fn admit(&self, user: UserId) -> Result<(), Failure>;

    /// Asks Discord whether a pass's holder may still be at its table, and ends their passes if not.
    fn check_membership(&self, pass: Pass) -> BoxFuture<'static, ()>;

    /// The answer to a challenge, which only this bot and its host can give.
    fn prove(&self, challenge: &str) -> String;

    fn seal(&self) -> Seal;

    /// The application's id, if the Activity is on.
    fn activity(&self) -> Option<u64>;

    /// Asks Discord who was given this code, and where the instance is that they are in. Also returns their access
    /// token.
    fn sign_in<'a>(
        &'a self,
        consent: &'a Consent,
        instance: &'a str,
    ) -> BoxFuture<'a, Result<(Pass, String), NotSignedIn>>;
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum NotSignedIn {
    #[error("This bot's Activity is off. Use /table web in Discord for a link to the table.")]
    Off,
    #[error(
        "There have been too many sign-ins just now. Try again in a minute, or use /table web for a link."
    )]
    Throttled,
    #[error("Discord did not accept that sign-in. Open the Activity again, or use /table web for a link.")]
    Code,
    #[error(
        "Discord does not accept this bot's client secret. Tell whoever hosts it, and use /table web for a link."
    )]
    Secret,
    #[error("That Activity has ended, or you are not in it. Open it again, or use /table web for a link.")]
    Instance,
    #[error("Discord did not answer. Try again in a moment, or use /table web for a link.")]
    Unreachable,
}

/// What a page inside Discord shows to say who it is. Discord gives it a code once, so a page whose session has ended
/// comes back with the token that the code was exchanged for.
#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consent {
    Code(String),
    AccessToken(String),
}

/// The answer to a probe's challenge, from the bot with this token.
pub fn proof(token: &str, challenge: &str) -> String {
    Sha256::digest(format!("cutdeck probe{token}{challenge}"))
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

impl Site {
    /// Whether a page at this origin is the table's own.
    pub fn is_own(&self, origin: &str) -> bool {
        let own = self.url.borrow().as_ref().map(|url| url.origin().ascii_serialization());
        own.is_some_and(|own| origin == own || origin == own.replacen("//127.0.0.1:", "//localhost:", 1))
            || self.host.activity().is_some_and(|id| origin == format!("https://{id}.discordsays.com"))
    }
}
