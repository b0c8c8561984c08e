//! The two things that a channel has a state of.

use super::sql::Value;

/// A channel's game is stored apart from its table, so that undo cannot rewind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum StateKind {
    Table = 0,
    Game = 1,
}

impl From<StateKind> for Value {
    fn from(kind: StateKind) -> Self {
        Self::Integer(kind as i64)
    }
}
