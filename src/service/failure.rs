//! Why a request came to nothing.

use std::fmt::Display;

use crate::monitor::METRICS;
use crate::store::StoreError;
use crate::table::{Record, Refusal};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The table's rules do not allow it.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// Somebody else got there first, with this action.
    #[error("the table changed at step {}", .0.step)]
    Overtaken(Box<Record>),
    /// Something else does not allow it: plain sentences that name the cause and what to do next.
    #[error("{0}")]
    Declined(String),
    #[error("the database failed: {0}")]
    Store(#[from] StoreError),
    #[error("stored state is damaged: {0}")]
    Damaged(String),
    #[error("another process kept writing first")]
    Conflict,
    #[error("the interaction has been acted on already")]
    Duplicate,
    #[error("internal error: {0}")]
    Internal(String),
}

impl Failure {
    /// Logs and counts it, if it is the bot's own fault, and returns plain sentences for the player.
    pub fn report(&self) -> String {
        let words = match self {
            Self::Refused(_) | Self::Overtaken(_) | Self::Declined(_) | Self::Duplicate => {
                return self.to_string();
            }
            Self::Conflict => "The table is too busy just now, and nothing changed. Try again.",
            Self::Store(StoreError::OutcomeUnknown(_)) => {
                METRICS.database_errors.inc();
                tracing::error!("{self}");
                "I lost touch with my records while saving that. In a moment the history will show whether it counted."
            }
            Self::Store(_) => {
                METRICS.database_errors.inc();
                tracing::error!("{self}");
                "I can't reach my records just now, so nothing changed. Try again in a moment; if it goes on, \
             tell whoever hosts this bot."
            }
            Self::Damaged(_) => {
                METRICS.damaged_states.inc();
                tracing::error!("{self}");
                "What I stored for this channel is damaged, so nothing changed. Use /table reset to start afresh."
            }
            Self::Internal(_) => {
                METRICS.internal_errors.inc();
                tracing::error!("{self}");
                "Something went wrong on my side. The history shows whether that counted; if it happens again, \
             tell whoever hosts this bot."
            }
        };
        words.to_owned()
    }

    /// Whether the request may be committed yet.
    pub fn may_have_counted(&self) -> bool {
        matches!(self, Self::Store(StoreError::OutcomeUnknown(_)))
    }

    pub fn declined(why: impl Display) -> Self {
        Self::Declined(why.to_string())
    }

    pub fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::Internal(cause.to_string())
    }
}
