//! Reads Discord's answers. Most repeat the whole message that was sent, of which little is wanted.

use poise::serenity_prelude::{MessageFlags, MessageId};
use serde::Deserialize;
use serde_json::Value;

/// A message that Discord has made.
#[derive(Clone, Copy, Deserialize)]
pub struct Made {
    id: MessageId,
    flags: Option<MessageFlags>,
}

impl Made {
    pub fn id(self) -> u64 {
        self.id.get()
    }

    /// Discord makes an answer private, whatever was asked for, where the asker may not use outside apps in public.
    pub fn is_ephemeral(self) -> bool {
        self.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL))
    }
}

#[derive(Deserialize)]
struct Callback {
    resource: Resource,
}

#[derive(Deserialize)]
struct Resource {
    message: Made,
}

pub fn message(answer: &[u8]) -> Option<Made> {
    serde_json::from_str(str::from_utf8(answer).ok()?).ok()
}

pub fn message_of_callback(answer: &[u8]) -> Option<Made> {
    Some(serde_json::from_str::<Callback>(str::from_utf8(answer).ok()?).ok()?.resource.message)
}

/// Null for what is no JSON, such as a proxy's page.
pub fn whole(answer: &[u8]) -> Value {
    serde_json::from_slice(answer).unwrap_or_default()
}

pub fn snowflake(body: &Value, pointer: &str) -> Option<u64> {
    body.pointer(pointer)?.as_str()?.parse().ok()
}
