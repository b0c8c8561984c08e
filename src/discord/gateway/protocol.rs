//! What the gateway's packets and close codes mean.

use poise::serenity_prelude::{self as serenity, GatewayIntents};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::interaction::Interaction;
use super::news::News;

pub mod op {
    pub const DISPATCH: u8 = 0;
    pub const HEARTBEAT: u8 = 1;
    pub const IDENTIFY: u8 = 2;
    pub const RESUME: u8 = 6;
    pub const RECONNECT: u8 = 7;
    pub const INVALID_SESSION: u8 = 9;
    pub const HELLO: u8 = 10;
}

const INTENTS: GatewayIntents = GatewayIntents::GUILDS.union(GatewayIntents::GUILD_VOICE_STATES);

#[derive(Deserialize)]
pub struct Packet<'a> {
    pub op: u8,
    #[serde(rename = "s")]
    pub sequence: Option<u64>,
    #[serde(rename = "t")]
    pub name: Option<&'a str>,
    #[serde(rename = "d", borrow)]
    data: Option<&'a RawValue>,
}

pub enum Event {
    Interaction(Box<Interaction>),
    /// An interaction that cannot be read, though it can still be answered.
    Unreadable(Address),
    News(Box<News>),
    /// Discord asks whether the bot is alive.
    Pulse,
}

/// Where an interaction's answer goes.
#[derive(Deserialize)]
pub struct Address {
    pub id: serenity::InteractionId,
    pub token: String,
}

/// A close code after which connecting again would only get the token reset.
#[derive(Debug, thiserror::Error)]
pub enum FatalClose {
    #[error("Discord does not accept the bot token")]
    Token,
    #[error("Discord refuses these shards (code {0}); unset CUTDECK_SHARDS, or raise its total.")]
    Shards(u16),
    #[error("Discord no longer accepts the way in which this Cutdeck connects (code {0}); update it.")]
    Outdated(u16),
}

impl FatalClose {
    pub fn of(code: u16) -> Option<Self> {
        match code {
            4004 => Some(Self::Token),
            4010 | 4011 => Some(Self::Shards(code)),
            4012..=4014 => Some(Self::Outdated(code)),
            _ => None,
        }
    }
}

/// Whether a session cannot be resumed after this close code.
pub fn ends_session(code: u16) -> bool {
    matches!(code, 4003 | 4007 | 4009)
}

impl<'a> Packet<'a> {
    pub fn data<T: Deserialize<'a>>(&self) -> serde_json::Result<T> {
        serde_json::from_str(self.json())
    }

    fn json(&self) -> &'a str {
        self.data.map_or("null", RawValue::get)
    }

    /// The event that it dispatches, if the bot has a use for it.
    pub fn event(&self) -> Option<Event> {
        let name = self.name?;
        match self.read(name) {
            Ok(event) => event,
            Err(error) if name == "INTERACTION_CREATE" => {
                tracing::error!("an interaction could not be read, so Cutdeck may need an update: {error}");
                self.data().ok().map(Event::Unreadable)
            }
            Err(error) => {
                tracing::warn!("an event of type {name} could not be read: {error}");
                None
            }
        }
    }

    fn read(&self, name: &str) -> serde_json::Result<Option<Event>> {
        let news = match name {
            "INTERACTION_CREATE" => {
                return Ok(Some(Event::Interaction(Interaction::read(self.json())?.into())));
            }
            "READY" => News::Ready(self.data()?),
            "GUILD_CREATE" => News::ServerCame(self.data()?),
            "GUILD_DELETE" => News::ServerWent(self.data()?),
            "CHANNEL_UPDATE" => News::ChannelChanged(self.data()?),
            "CHANNEL_DELETE" | "THREAD_DELETE" => News::ChannelDeleted(self.data()?),
            "VOICE_STATE_UPDATE" => News::Voice(self.data()?),
            _ => return Ok(None),
        };
        Ok(Some(Event::News(Box::new(news))))
    }
}

pub fn identify(token: &str, shard: u32, total: u32) -> Value {
    let properties = json!({ "os": std::env::consts::OS, "browser": "cutdeck", "device": "cutdeck" });
    let data = json!({ "token": token, "intents": INTENTS.bits(), "shard": [shard, total], "properties": properties });
    json!({ "op": op::IDENTIFY, "d": data })
}

pub fn resume(token: &str, session: &str, sequence: Option<u64>) -> Value {
    json!({ "op": op::RESUME, "d": { "token": token, "session_id": session, "seq": sequence } })
}

pub fn heartbeat(sequence: Option<u64>) -> Value {
    json!({ "op": op::HEARTBEAT, "d": sequence })
}
