//! What the bot reads of its servers, their channels and who is in voice.

use poise::serenity_prelude::{ChannelId, GuildId, UserId};
use serde::Deserialize;

use super::member::{Member, User};

pub enum News {
    Ready(Ready),
    ServerCame(Server),
    ServerWent(ServerId),
    ChannelChanged(Channel),
    ChannelDeleted(Channel),
    Voice(VoiceState),
}

#[derive(Deserialize)]
pub struct Ready {
    pub user: User,
    /// Its number, and how many there are.
    pub shard: Option<(u32, u32)>,
    /// Unavailable ones too.
    pub guilds: Vec<ServerId>,
}

#[derive(Deserialize)]
pub struct ServerId {
    pub id: GuildId,
    /// It is out of reach for now, and the bot is still a member.
    #[serde(default)]
    pub unavailable: bool,
}

#[derive(Deserialize)]
pub struct Server {
    pub id: GuildId,
    #[serde(default)]
    pub voice_states: Vec<VoiceState>,
    #[serde(default)]
    pub members: Vec<Member>,
}

#[derive(Deserialize)]
pub struct Channel {
    pub id: ChannelId,
    pub guild_id: GuildId,
}

#[derive(Deserialize)]
pub struct VoiceState {
    pub guild_id: Option<GuildId>,
    pub channel_id: Option<ChannelId>,
    pub user_id: UserId,
    pub member: Option<Member>,
}
