//! What has happened: interactions and their answers, the messages as they stand, and who was sent what.

use std::collections::{BTreeMap, HashMap};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use super::message::listed_attachment;
use super::people::{APPLICATION, merged};
use super::{Actor, Attachment, Choice, Command, File, Form, Input, Message, Ping, Refusal, User};

const DISCORD_EPOCH_MS: u128 = 1_420_070_400_000;

/// One interaction and everything that the bot did with its token.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub id: u64,
    pub token: String,
    pub actor: Actor,
    pub input: Input,
    pub sent: Instant,
    /// The type of the first answer.
    pub callback: Option<u64>,
    /// The answer was deferred, and its placeholder still shows.
    pub thinking: bool,
    /// The message that `@original` means.
    pub original: Option<u64>,
    /// What was posted or edited with this token, as the token left it.
    pub messages: Vec<Message>,
    pub form: Option<Form>,
    pub choices: Option<Vec<Choice>>,
    pub follow_ups: usize,
    pub(super) requests: usize,
}

impl Exchange {
    pub(super) fn is_silent(&self) -> bool {
        self.callback != Some(12) && self.messages.is_empty() && self.form.is_none() && self.choices.is_none()
    }

    /// The INTERACTION_CREATE event.
    pub fn event(&self) -> Value {
        let event = json!({
            "id": self.id.to_string(), "application_id": APPLICATION.to_string(), "token": self.token,
            "version": 1, "type": self.input.kind, "data": self.input.data, "entitlements": [],
            "attachment_size_limit": self.actor.upload_limit,
        });
        let message = self.input.message.as_ref().map(|message| json!({ "message": message.json() }));
        merged(merged(event, self.actor.json()), message.unwrap_or_default())
    }
}

/// Something that the bot sent and people received: a message, an edit, a form or suggestions.
#[derive(Clone, Debug, Default)]
pub struct Delivery {
    pub channel: u64,
    pub only_for: Option<u64>,
    pub body: String,
    pub files: Vec<File>,
    pub pings: Vec<Ping>,
}

#[derive(Default)]
pub struct Records {
    pub commands: Vec<Command>,
    /// How many times the bot has overwritten its commands.
    pub registrations: usize,
    /// By id, and so oldest first.
    pub messages: BTreeMap<u64, Message>,
    pub deliveries: Vec<Delivery>,
    /// Whoever acted last in each channel, which tells what the bot may do there.
    pub channels: HashMap<u64, Actor>,
    pub users: BTreeMap<u64, User>,
    /// All the application's commands, as Discord gives them back.
    pub registered: Vec<Value>,
    /// The application's settings, where they are not the usual ones.
    pub application: Value,
    pub(super) exchanges: HashMap<String, Exchange>,
    pub(super) hosted: HashMap<u64, Attachment>,
    pub(super) nonces: HashMap<String, u64>,
    url: String,
    last_id: u64,
}

impl Records {
    pub(super) fn new(url: &str) -> Self {
        Self { url: url.to_owned(), ..Self::default() }
    }

    pub fn exchange(&self, token: &str) -> Option<&Exchange> {
        self.exchanges.get(token)
    }

    /// The messages that an actor sees in their channel, oldest first.
    pub fn visible_to(&self, actor: &Actor) -> impl DoubleEndedIterator<Item = &Message> {
        self.messages.values().filter(|message| {
            message.channel == actor.channel.id && message.only_for.is_none_or(|user| user == actor.user.id)
        })
    }

    /// All that reached an actor: their private answers, and whatever is public in their channel or server.
    pub fn delivered_to(&self, actor: &Actor) -> impl Iterator<Item = &Delivery> {
        self.deliveries.iter().filter(|delivery| match delivery.only_for {
            Some(user) => user == actor.user.id,
            None => {
                let server = self.channels.get(&delivery.channel).and_then(|last| last.channel.server);
                delivery.channel == actor.channel.id || server.is_some() && server == actor.channel.server
            }
        })
    }

    /// Drops interactions, messages and files, so that a long run does not grow without end.
    pub fn forget(&mut self) {
        self.exchanges.clear();
        self.messages.clear();
        self.deliveries.clear();
        self.hosted.clear();
        self.nonces.clear();
    }

    /// The user with this name, who exists from now on.
    pub fn user_named(&mut self, name: &str) -> User {
        let user = User::named(name);
        self.users.entry(user.id).or_insert(user).clone()
    }

    /// A snowflake for this moment, greater than all before it.
    pub(super) fn next_id(&mut self) -> u64 {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let snowflake = u64::try_from(now.saturating_sub(DISCORD_EPOCH_MS) << 22).unwrap_or_default();
        self.last_id = snowflake.max(self.last_id + 1);
        self.last_id
    }

    pub(super) fn host(&mut self, File { name, bytes }: File, alt_text: Option<String>) -> Attachment {
        let id = self.next_id();
        let url = format!("{}/attachments/{id}", self.url);
        let attachment = Attachment { id, name, bytes, url, alt_text };
        self.hosted.insert(id, attachment.clone());
        attachment
    }

    /// Records a new interaction, and returns its token and its event.
    pub(super) fn open(&mut self, actor: &Actor, input: Input) -> (String, Value) {
        self.users.insert(actor.user.id, actor.user.clone());
        self.channels.insert(actor.channel.id, actor.clone());
        let id = self.next_id();
        let token = format!("interaction-token-{id}");
        let exchange = Exchange {
            id,
            token: token.clone(),
            actor: actor.clone(),
            input,
            sent: Instant::now(),
            callback: None,
            thinking: false,
            original: None,
            messages: Vec::new(),
            form: None,
            choices: None,
            follow_ups: 0,
            requests: 0,
        };
        let event = exchange.event();
        self.exchanges.insert(token.clone(), exchange);
        (token, event)
    }

    /// Posts or edits a message, with an interaction's token or without.
    pub(super) fn write(
        &mut self,
        before: &Message,
        body: &Value,
        files: &[File],
        token: Option<&str>,
    ) -> Result<Value, Refusal> {
        let mut message = before.edited(body)?;
        for (position, file) in (0..).zip(files) {
            let alt_text =
                listed_attachment(body, position).and_then(|file| file.get("description")?.as_str());
            message.attachments.push(self.host(file.clone(), alt_text.map(str::to_owned)));
        }
        // An edit notifies nobody, whatever it mentions.
        let pings = if before.revision == 0 { Ping::all_in(body, token.is_some()) } else { Vec::new() };
        message.revision = self.next_id();
        let (channel, only_for) = (message.channel, message.only_for);
        self.deliveries.push(Delivery {
            channel,
            only_for,
            body: body.to_string(),
            files: files.to_vec(),
            pings,
        });
        if let Some(exchange) = token.and_then(|token| self.exchanges.get_mut(token)) {
            exchange.thinking &= exchange.original != Some(message.id);
            match exchange.messages.iter_mut().find(|earlier| earlier.id == message.id) {
                Some(earlier) => earlier.clone_from(&message),
                None => exchange.messages.push(message.clone()),
            }
        }
        let json = message.json();
        self.messages.insert(message.id, message);
        Ok(json)
    }
}
