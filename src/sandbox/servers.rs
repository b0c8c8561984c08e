//! The servers that the bot is in, their members and voice channels, and the events that tell of them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::people::{APPLICATION, LONG_AGO, merged};
use super::{Actor, Channel, ChannelKind, Gateway, User, permission};

#[derive(Default)]
struct Server {
    members: BTreeMap<u64, User>,
    channels: BTreeMap<u64, Channel>,
    /// The voice channel of each member who is in one.
    voices: BTreeMap<u64, u64>,
    roles: BTreeMap<u64, Vec<u64>>,
    /// Those who have left or were banned. Any other user whom the stand-in knows counts as a member.
    departed: BTreeSet<u64>,
    timed_out: BTreeSet<u64>,
    /// For each private channel, the role that can see it.
    private_to: BTreeMap<u64, u64>,
}

pub struct Servers(BTreeMap<u64, Server>);

impl Default for Servers {
    fn default() -> Self {
        Self(BTreeMap::from([(Channel::home_server(), Server::default())]))
    }
}

impl Servers {
    /// Notes an actor's membership. A server that is new to the bot is announced to it.
    pub(super) fn meet(&mut self, actor: &Actor, gateway: &mut Gateway) {
        let Some(id) = actor.channel.server.filter(|_| actor.bot_is_present()) else { return };
        let is_new = !self.0.contains_key(&id);
        let server = self.0.entry(id).or_default();
        server.members.insert(actor.user.id, actor.user.clone());
        server.roles.insert(actor.user.id, actor.roles.clone());
        server.departed.remove(&actor.user.id);
        server.channels.insert(actor.channel.id, actor.channel.clone());
        if is_new {
            gateway.dispatch_to(None, Some(id), "GUILD_CREATE", &server.json(id));
        }
    }

    /// Moves an actor into the named voice channel of their server, or out of voice.
    pub fn set_voice(&mut self, actor: &Actor, channel: Option<&str>, gateway: &mut Gateway) {
        self.meet(actor, gateway);
        let id = actor.server();
        let Some(server) = self.0.get_mut(&id) else { return };
        server.members.insert(actor.user.id, actor.user.clone());
        match channel.map(|name| Channel::new(id, ChannelKind::Voice, name)) {
            Some(channel) => {
                server.voices.insert(actor.user.id, channel.id);
                server.channels.insert(channel.id, channel);
            }
            None => _ = server.voices.remove(&actor.user.id),
        }
        gateway.dispatch_to(None, Some(id), "VOICE_STATE_UPDATE", &server.voice_json(id, &actor.user));
    }

    /// Bans an actor from their server. Without privileged intents, no event tells the bot.
    pub fn ban(&mut self, actor: &Actor) {
        self.0.entry(actor.server()).or_default().departed.insert(actor.user.id);
    }

    pub fn time_out(&mut self, actor: &Actor) {
        self.0.entry(actor.server()).or_default().timed_out.insert(actor.user.id);
    }

    /// Hides a channel from all who lack a role.
    pub fn make_private(&mut self, channel: &Channel, role: u64, gateway: &mut Gateway) {
        self.0.entry(channel.server.unwrap_or_default()).or_default().private_to.insert(channel.id, role);
        gateway.dispatch_to(None, channel.server, "CHANNEL_UPDATE", &self.channel_json(channel));
    }

    pub(super) fn channel_json(&self, channel: &Channel) -> Value {
        let private =
            channel.server.and_then(|id| Some((id, *self.0.get(&id)?.private_to.get(&channel.id)?)));
        let Some((everyone, role)) = private else { return channel.json() };
        let view = permission::VIEW_CHANNEL.to_string();
        let overwrites = json!([
            { "id": everyone.to_string(), "type": 0, "allow": "0", "deny": view },
            { "id": role.to_string(), "type": 0, "allow": view, "deny": "0" },
        ]);
        merged(channel.json(), json!({ "permission_overwrites": overwrites }))
    }

    pub(super) fn member_json(&self, id: u64, user: &User) -> Option<Value> {
        let server = self.0.get(&id).filter(|server| !server.departed.contains(&user.id))?;
        let roles: Vec<_> = server.roles.get(&user.id).into_iter().flatten().map(u64::to_string).collect();
        let until = server.timed_out.contains(&user.id).then_some("2100-01-01T00:00:00Z");
        Some(merged(user.member_json(), json!({ "roles": roles, "communication_disabled_until": until })))
    }

    /// As the REST route has it, with the role @everyone.
    pub(super) fn json(&self, id: u64) -> Option<Value> {
        let everyone = json!({ "id": id.to_string(), "permissions": permission::MEMBER.to_string() });
        Some(merged(self.0.get(&id)?.json(id), json!({ "roles": [everyone] })))
    }

    /// Removes the bot from a server or, in an outage, only makes the server unavailable.
    pub fn remove(&mut self, id: u64, outage: bool, gateway: &mut Gateway) {
        let event = if outage {
            json!({ "id": id.to_string(), "unavailable": true })
        } else {
            self.0.remove(&id);
            json!({ "id": id.to_string() })
        };
        gateway.dispatch_to(None, Some(id), "GUILD_DELETE", &event);
    }

    pub fn delete_channel(&mut self, channel: &Channel, gateway: &mut Gateway) {
        if let Some(server) = channel.server.and_then(|id| self.0.get_mut(&id)) {
            server.channels.remove(&channel.id);
        }
        let event = if channel.kind == ChannelKind::Thread { "THREAD_DELETE" } else { "CHANNEL_DELETE" };
        gateway.dispatch_to(None, channel.server, event, &channel.json());
    }

    /// Each server's id and its GUILD_CREATE event.
    pub(super) fn announcements(&self) -> impl Iterator<Item = (u64, Value)> {
        self.0.iter().map(|(&id, server)| (id, server.json(id)))
    }

    pub(super) fn contains(&self, id: u64) -> bool {
        self.0.contains_key(&id)
    }

    pub(super) fn voice_state(&self, id: u64, user: &User) -> Option<Value> {
        let server = self.0.get(&id)?;
        server.voices.contains_key(&user.id).then(|| server.voice_json(id, user))
    }
}

impl Server {
    fn voice_json(&self, id: u64, user: &User) -> Value {
        json!({
            "guild_id": id.to_string(), "channel_id": self.voices.get(&user.id).map(u64::to_string),
            "user_id": user.id.to_string(), "member": user.member_json(), "session_id": "voice",
            "deaf": false, "mute": false, "self_deaf": false, "self_mute": false, "self_video": false,
            "suppress": false, "request_to_speak_timestamp": null,
        })
    }

    fn json(&self, id: u64) -> Value {
        // Without a privileged intent, Discord lists only the bot and the members who are in voice.
        let in_voice = || self.members.values().filter(|user| self.voices.contains_key(&user.id));
        let bot = User::application().member_json();
        let members: Vec<_> = in_voice().map(User::member_json).chain([bot]).collect();
        let mut voices: Vec<_> = in_voice().map(|user| self.voice_json(id, user)).collect();
        for voice in voices.iter_mut().filter_map(Value::as_object_mut) {
            voice.retain(|key, _| key != "guild_id" && key != "member");
        }
        let channels = |threads: bool| -> Vec<_> {
            let wanted = |channel: &&Channel| (channel.kind == ChannelKind::Thread) == threads;
            self.channels.values().filter(wanted).map(Channel::json).collect()
        };
        json!({
            "id": id.to_string(), "name": "Sandbox", "owner_id": APPLICATION.to_string(), "joined_at": LONG_AGO,
            "members": members, "member_count": self.members.len() + 1, "voice_states": voices,
            "channels": channels(false), "threads": channels(true), "large": false, "preferred_locale": "en-US",
            "verification_level": 0, "default_message_notifications": 0, "explicit_content_filter": 0,
            "mfa_level": 0, "nsfw_level": 0, "system_channel_flags": 0, "premium_tier": 0,
            "premium_progress_bar_enabled": false, "roles": [], "emojis": [], "stickers": [], "features": [],
            "presences": [], "stage_instances": [], "guild_scheduled_events": [],
        })
    }
}
