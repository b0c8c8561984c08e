//! Who acts and where. Ids follow from names, so a saved database still fits at the next run.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub(super) const APPLICATION: u64 = 420_000_000_000_000_000;
pub(super) const LONG_AGO: &str = "2020-01-01T00:00:00Z";

/// Discord's permission bits.
pub mod permission {
    pub const MANAGE_SERVER: u64 = 1 << 5;
    pub const MANAGE_MESSAGES: u64 = 1 << 13;
    pub const ATTACH_FILES: u64 = 1 << 15;

    pub const VIEW_CHANNEL: u64 = 1 << 10;
    pub const SEND_MESSAGES: u64 = 1 << 11;
    pub const EMBED_LINKS: u64 = 1 << 14;
    const USE_COMMANDS: u64 = 1 << 31;
    pub const SEND_IN_THREADS: u64 = 1 << 38;

    pub const USE_ACTIVITIES: u64 = 1 << 39;
    pub const USE_EXTERNAL_APPS: u64 = 1 << 50;

    /// What an ordinary member, and the bot, may do.
    pub const MEMBER: u64 = VIEW_CHANNEL
        | SEND_MESSAGES
        | EMBED_LINKS
        | ATTACH_FILES
        | USE_COMMANDS
        | SEND_IN_THREADS
        | USE_ACTIVITIES
        | USE_EXTERNAL_APPS;
    pub const MANAGER: u64 = MEMBER | MANAGE_MESSAGES | MANAGE_SERVER;
}

/// An 18-digit id for a name.
pub(super) fn id_of(kind: &str, name: &str) -> u64 {
    const SMALLEST: u64 = 100_000_000_000_000_000;
    let digest = Sha256::digest(format!("{kind} {}", name.to_lowercase()));
    SMALLEST + digest.iter().take(7).fold(0, |id, &byte| id << 8 | u64::from(byte))
}

/// Adds the keys of one JSON object to another.
pub(super) fn merged(mut object: Value, more: Value) -> Value {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
    object
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct User {
    pub id: u64,
    pub name: String,
    pub is_bot: bool,
}

impl User {
    pub fn named(name: &str) -> Self {
        Self { id: id_of("user", name), name: name.to_owned(), is_bot: false }
    }

    pub(super) fn application() -> Self {
        Self { id: APPLICATION, name: "bot".to_owned(), is_bot: true }
    }

    pub fn mention(&self) -> String {
        format!("<@{}>", self.id)
    }

    pub(super) fn json(&self) -> Value {
        json!({
            "id": self.id.to_string(), "username": self.name, "global_name": self.name,
            "discriminator": "0", "avatar": null, "bot": self.is_bot,
        })
    }

    pub(super) fn member_json(&self) -> Value {
        json!({
            "user": self.json(), "roles": [], "joined_at": LONG_AGO, "deaf": false, "mute": false, "flags": 0,
        })
    }
}

/// The kinds of channel, with Discord's numbers for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChannelKind {
    Text = 0,
    Dm = 1,
    Voice = 2,
    GroupDm = 3,
    Thread = 11,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Channel {
    pub id: u64,
    pub name: String,
    pub kind: ChannelKind,
    pub server: Option<u64>,
}

impl Channel {
    /// The id of the server with this name.
    pub fn server_named(name: &str) -> u64 {
        id_of("server", name)
    }

    /// The server where everybody starts.
    pub fn home_server() -> u64 {
        Self::server_named("home")
    }

    /// A channel of `server`, which the two kinds of DM ignore.
    pub fn new(server: u64, kind: ChannelKind, name: &str) -> Self {
        let server = (!matches!(kind, ChannelKind::Dm | ChannelKind::GroupDm)).then_some(server);
        let id = id_of(&format!("channel {} {}", server.unwrap_or_default(), kind as u8), name);
        Self { id, name: name.to_owned(), kind, server }
    }

    pub(super) fn json(&self) -> Value {
        let common = json!({ "id": self.id.to_string(), "type": self.kind as u8, "name": self.name });
        let Some(server) = self.server else { return common };
        let common = merged(common, json!({ "guild_id": server.to_string(), "position": 0 }));
        if self.kind != ChannelKind::Thread {
            return common;
        }
        let thread = json!({
            "parent_id": Self::new(server, ChannelKind::Text, "table").id.to_string(),
            "thread_metadata": {
                "archived": false, "locked": false, "auto_archive_duration": 1440, "archive_timestamp": LONG_AGO,
            },
        });
        merged(common, thread)
    }
}

/// A person in a channel, with their rights and the bot's.
#[derive(Clone, Debug)]
pub struct Actor {
    pub user: User,
    pub channel: Channel,
    pub permissions: u64,
    pub roles: Vec<u64>,
    pub app_permissions: u64,
    /// The most bytes that a file may have here.
    pub upload_limit: usize,
    /// The app is installed for this person only, and is not in the server.
    pub user_installed: bool,
    /// The gateway session that gets this person's interactions, in place of the shard's newest.
    pub session: Option<SessionId>,
}

/// Gateway sessions are numbered in the order in which they identified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SessionId(pub(super) u64);

impl Actor {
    /// An ordinary member in `#table` of the home server.
    pub fn named(name: &str) -> Self {
        Self {
            user: User::named(name),
            channel: Channel::new(Channel::home_server(), ChannelKind::Text, "table"),
            permissions: permission::MEMBER,
            roles: Vec::new(),
            app_permissions: permission::MEMBER,
            upload_limit: 10 << 20,
            user_installed: false,
            session: None,
        }
    }

    /// Goes to a channel of the same server, or of the home server when coming from a DM.
    pub fn go_to(&mut self, kind: ChannelKind, name: &str) {
        self.channel = Channel::new(self.server(), kind, name);
    }

    pub fn server(&self) -> u64 {
        self.channel.server.unwrap_or_else(Channel::home_server)
    }

    /// Whether the bot may post here by itself, without an interaction to answer.
    pub fn bot_is_present(&self) -> bool {
        !self.user_installed && self.channel.kind != ChannelKind::GroupDm
    }

    /// Whether Discord shows every answer to this person alone, whatever the bot asks for.
    pub fn is_answered_in_private(&self) -> bool {
        self.user_installed
            && self.channel.server.is_some()
            && self.permissions & permission::USE_EXTERNAL_APPS == 0
    }

    /// The part of an interaction that says who sent it and where.
    pub(super) fn json(&self) -> Value {
        let owners = match (self.bot_is_present(), self.channel.server) {
            (true, Some(server)) => json!({ "0": server.to_string() }),
            _ => json!({ "1": self.user.id.to_string() }),
        };
        // Outside a server, Discord lists only what a message may hold.
        let listed =
            self.channel.server.map_or(permission::EMBED_LINKS | permission::ATTACH_FILES, |_| u64::MAX);
        let common = json!({
            "channel_id": self.channel.id.to_string(), "channel": self.channel.json(), "locale": "en-US",
            "app_permissions": (self.app_permissions & listed).to_string(), "authorizing_integration_owners": owners,
        });
        let Some(server) = self.channel.server else {
            let context = if self.channel.kind == ChannelKind::Dm { 1 } else { 2 };
            return merged(common, json!({ "user": self.user.json(), "context": context }));
        };
        let roles: Vec<_> = self.roles.iter().map(u64::to_string).collect();
        let rights = json!({ "permissions": self.permissions.to_string(), "roles": roles });
        let member = merged(self.user.member_json(), rights);
        merged(common, json!({ "guild_id": server.to_string(), "member": member, "context": 0 }))
    }
}
