//! What a person has sent.

use serde_json::Value;

use super::Message;

/// The content of an interaction.
#[derive(Clone, Debug)]
pub struct Input {
    pub kind: u8,
    pub data: Value,
    /// The message whose control was used, as the person saw it.
    pub message: Option<Message>,
}

impl Input {
    pub const COMMAND: u8 = 2;
    pub const CONTROL: u8 = 3;
    pub const AUTOCOMPLETE: u8 = 4;
    pub const FORM: u8 = 5;
}
