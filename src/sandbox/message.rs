//! Messages, their parts and forms, as people see them.

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::User;
use super::people::LONG_AGO;

pub(super) const EPHEMERAL: u64 = 1 << 6;
const LOADING: u64 = 1 << 7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub bytes: Bytes,
}

/// A file that the stand-in hosts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attachment {
    pub id: u64,
    pub name: String,
    pub bytes: Bytes,
    pub url: String,
    pub alt_text: Option<String>,
}

impl Attachment {
    pub(super) fn json(&self) -> Value {
        json!({
            "id": self.id.to_string(), "filename": self.name, "size": self.bytes.len(),
            "url": self.url, "proxy_url": self.url, "description": self.alt_text,
        })
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Embed {
    pub author: Option<Author>,
    pub title: Option<String>,
    pub url: Option<String>,
    pub description: Option<String>,
    pub fields: Vec<Field>,
    pub footer: Option<Footer>,
    pub image: Option<Picture>,
    pub thumbnail: Option<Picture>,
    pub color: Option<u32>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Author {
    pub name: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Field {
    pub name: String,
    pub value: String,
    #[serde(default)]
    pub inline: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Footer {
    pub text: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Picture {
    pub url: String,
}

impl Embed {
    /// The texts that count towards Discord's limit, from top to bottom.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let head = [self.author.as_ref().map(|a| &a.name), self.title.as_ref(), self.description.as_ref()];
        let fields = self.fields.iter().flat_map(|field| [&field.name, &field.value]);
        let footer = self.footer.as_ref().map(|footer| &footer.text);
        head.into_iter().flatten().chain(fields).chain(footer).map(String::as_str)
    }

    pub fn pictures(&self) -> impl Iterator<Item = &str> {
        self.thumbnail.iter().chain(&self.image).map(|picture| picture.url.as_str())
    }
}

/// A row, a button, a menu or a form's field.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Component {
    #[serde(rename = "type")]
    pub kind: u8,
    pub custom_id: Option<String>,
    pub style: Option<u8>,
    pub label: Option<String>,
    pub emoji: Option<Emoji>,
    pub url: Option<String>,
    pub disabled: bool,
    pub placeholder: Option<String>,
    pub options: Vec<MenuOption>,
    pub min_values: Option<usize>,
    pub max_values: Option<usize>,
    pub value: Option<String>,
    pub required: Option<bool>,
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
    pub components: Vec<Component>,
    /// The field inside a [`Component::LABEL`].
    pub component: Option<Box<Component>>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Emoji {
    pub name: Option<String>,
    pub id: Option<Value>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct MenuOption {
    pub label: String,
    pub value: String,
    pub description: Option<String>,
    pub emoji: Option<Emoji>,
    #[serde(default)]
    pub default: bool,
}

impl Component {
    pub const ROW: u8 = 1;
    pub const BUTTON: u8 = 2;
    pub const MENU: u8 = 3;
    pub const TEXT_FIELD: u8 = 4;
    pub const ROLE_MENU: u8 = 6;
    pub const LABEL: u8 = 18;

    pub fn is_button(&self) -> bool {
        self.kind == Self::BUTTON
    }

    /// What people call this control: its label, its placeholder or its emoji.
    pub fn name(&self) -> &str {
        let emoji = self.emoji.as_ref().and_then(|emoji| emoji.name.as_ref());
        self.label.as_ref().or(self.placeholder.as_ref()).or(emoji).map_or("Choose", String::as_str)
    }
}

/// A modal.
#[derive(Clone, Debug, Deserialize)]
pub struct Form {
    pub custom_id: String,
    pub title: String,
    pub components: Vec<Component>,
}

impl Form {
    /// Each field with its label, whether it sits in a row or in a label component.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &Component)> {
        self.components.iter().filter_map(|outer| match &outer.component {
            Some(field) => Some((outer.name(), &**field)),
            None => outer.components.first().map(|field| (field.name(), field)),
        })
    }
}

/// Who a message notifies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ping {
    Everyone,
    Role(u64),
    User(u64),
}

impl Ping {
    /// The mentions in a message's content that its `allowed_mentions` lets through.
    pub fn all_in(body: &Value, answers_interaction: bool) -> Vec<Self> {
        let content = body.get("content").and_then(Value::as_str).unwrap_or_default();
        let allowed = body.get("allowed_mentions").filter(|allowed| !allowed.is_null());
        let lists = |key: &str, wanted: &str| {
            let list = allowed.and_then(|allowed| allowed.get(key)?.as_array());
            list.into_iter().flatten().any(|item| item.to_string().trim_matches('"') == wanted)
        };
        let parses = |kind| match allowed {
            Some(_) => lists("parse", kind),
            None => kind == "users" || !answers_interaction,
        };
        let passes = |kind, id: u64| parses(kind) || lists(kind, &id.to_string());
        let everyone = (content.contains("@everyone") || content.contains("@here")).then_some(Self::Everyone);
        let mut pings: Vec<_> = Self::mentions(content).chain(everyone).collect();
        pings.retain(|ping| match *ping {
            Self::Everyone => parses("everyone"),
            Self::Role(id) => passes("roles", id),
            Self::User(id) => passes("users", id),
        });
        pings
    }

    pub(super) fn mentions(text: &str) -> impl Iterator<Item = Self> {
        text.split("<@").skip(1).filter_map(|rest| {
            let (id, _) = rest.split_once('>')?;
            match id.strip_prefix('&') {
                Some(role) => role.parse().ok().map(Self::Role),
                None => id.trim_start_matches('!').parse().ok().map(Self::User),
            }
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub id: u64,
    pub channel: u64,
    /// The one person who sees an ephemeral message.
    pub only_for: Option<u64>,
    /// This is the "thinking" placeholder of a deferred answer.
    pub loading: bool,
    /// Rises with every post or edit of any message.
    pub revision: u64,
    pub content: String,
    pub embeds: Vec<Embed>,
    pub rows: Vec<Component>,
    pub attachments: Vec<Attachment>,
}

impl Message {
    pub fn controls(&self) -> impl Iterator<Item = &Component> {
        self.rows.iter().flat_map(|row| &row.components)
    }

    /// This message after an edit, before new files are added. Keys that the edit leaves out stay as they are.
    pub fn edited(&self, body: &Value) -> serde_json::Result<Self> {
        fn replace<T: Default + for<'a> Deserialize<'a>>(
            part: &mut T,
            value: Option<&Value>,
        ) -> serde_json::Result<()> {
            if let Some(value) = value {
                *part = serde_json::from_value::<Option<T>>(without_nulls(value))?.unwrap_or_default();
            }
            Ok(())
        }
        let mut message = Self { loading: false, ..self.clone() };
        replace(&mut message.content, body.get("content"))?;
        replace(&mut message.embeds, body.get("embeds"))?;
        replace(&mut message.rows, body.get("components"))?;
        if body.get("attachments").is_some_and(Value::is_array) {
            message.attachments.retain(|attachment| listed_attachment(body, attachment.id).is_some());
        }
        Ok(message)
    }

    pub(super) fn json(&self) -> Value {
        let flags =
            if self.only_for.is_some() { EPHEMERAL } else { 0 } | if self.loading { LOADING } else { 0 };
        let attachments: Vec<_> = self.attachments.iter().map(Attachment::json).collect();
        without_nulls(&json!({
            "id": self.id.to_string(), "channel_id": self.channel.to_string(), "type": 0, "flags": flags,
            "author": User::application().json(), "timestamp": LONG_AGO, "tts": false, "pinned": false,
            "content": self.content, "embeds": self.embeds, "components": self.rows, "attachments": attachments,
            "mention_everyone": false, "mentions": [], "mention_roles": [],
        }))
    }
}

/// The entry of a request's `attachments` for a kept file's id or a new file's position.
pub(super) fn listed_attachment(body: &Value, id: u64) -> Option<&Value> {
    let is_it = |entry: &&Value| {
        entry.get("id").is_some_and(|own| own.as_u64().or_else(|| own.as_str()?.parse().ok()) == Some(id))
    };
    body.get("attachments")?.as_array()?.iter().find(is_it)
}

/// Discord reads a null as a missing key. The JSON parser bounds the depth.
pub(super) fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        Value::Object(object) => {
            let kept = object.iter().filter(|(_, value)| !value.is_null());
            kept.map(|(key, value)| (key.clone(), without_nulls(value))).collect::<Map<_, _>>().into()
        }
        other => other.clone(),
    }
}
