//! What the stand-in says where Discord's client would not let a thing be sent.

/// Why something was not sent, and what to do instead.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Hint(pub String);
