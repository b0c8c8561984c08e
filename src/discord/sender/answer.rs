//! Reads Discord's answers. Most repeat the whole message that was sent, of which only the id is wanted.

use poise::serenity_prelude::MessageId;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct Message {
    id: MessageId,
}

#[derive(Deserialize)]
struct Callback {
    resource: Resource,
}

#[derive(Deserialize)]
struct Resource {
    message: Message,
}

pub fn message(answer: &[u8]) -> Option<u64> {
    Some(serde_json::from_str::<Message>(str::from_utf8(answer).ok()?).ok()?.id.get())
}

pub fn message_of_callback(answer: &[u8]) -> Option<u64> {
    Some(serde_json::from_str::<Callback>(str::from_utf8(answer).ok()?).ok()?.resource.message.id.get())
}

/// Null for what is no JSON, such as a proxy's page.
pub fn whole(answer: &[u8]) -> Value {
    serde_json::from_slice(answer).unwrap_or_default()
}

pub fn snowflake(body: &Value, pointer: &str) -> Option<u64> {
    body.pointer(pointer)?.as_str()?.parse().ok()
}
