//! What `cutdeck doctor` has found out about one part of a set-up.

/// Each holds whole sentences for whoever hosts the bot.
pub enum Finding {
    Sound(String),
    /// It works, though perhaps not as the host expects, or it cannot be checked.
    Note(String),
    /// What is wrong, and what to do about it.
    Fault(String),
}

impl Finding {
    pub fn sound(words: impl ToString) -> Self {
        Self::Sound(words.to_string())
    }

    pub fn note(words: impl ToString) -> Self {
        Self::Note(words.to_string())
    }

    pub fn fault(words: impl ToString) -> Self {
        Self::Fault(words.to_string())
    }
}
