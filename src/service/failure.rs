//! Why a request came to nothing.

use std::fmt::Display;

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
