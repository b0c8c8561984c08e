//! Why the bot could not run.

use reqwest::StatusCode;

use super::gateway::FatalClose;
use super::sender::SendError;

/// Each is one sentence for whoever hosts it.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(
        "Discord does not accept the bot token; make a new one with Reset Token on the Developer Portal's Bot page and set DISCORD_TOKEN to it."
    )]
    Token,
    #[error("Cutdeck could not {doing}: {cause}; check the internet connection and start it again.")]
    Discord { doing: &'static str, cause: String },
    #[error(
        "Discord recommends {needed} shards and would refuse only {total}; raise the total in CUTDECK_SHARDS."
    )]
    TooFewShards { total: u32, needed: u32 },
    #[error(transparent)]
    Dismissed(FatalClose),
}

impl RunError {
    pub(super) fn discord(doing: &'static str, cause: impl ToString) -> Self {
        Self::Discord { doing, cause: cause.to_string() }
    }

    pub(super) fn refused(doing: &'static str, error: SendError) -> Self {
        if error.status() == Some(StatusCode::UNAUTHORIZED) {
            Self::Token
        } else {
            Self::discord(doing, error)
        }
    }
}
