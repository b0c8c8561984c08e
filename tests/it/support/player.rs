//! A person at a Discord client.

use std::io;
use std::sync::Arc;

use cutdeck::sandbox::{
    Actor, Channel, ChannelKind, Choice, Component, Draft, Exchange, File, Hint, Input, Message, Ping,
    Records, Sandbox, SessionId, State, Typed, permission,
};

use super::progress::Progress;
use super::{ANSWER_DEADLINE, PATIENCE, Reply};

/// Each method that changes a player's place or rights returns a copy, and leaves this one as it is.
#[derive(Clone)]
pub struct Player {
    sandbox: Sandbox,
    progress: Arc<Progress>,
    actor: Actor,
}

/// An interaction that has been sent.
pub struct Pending {
    sandbox: Sandbox,
    progress: Arc<Progress>,
    pub token: String,
}

impl Pending {
    /// All that the bot sends in answer. `None` if its first answer does not come in time.
    pub async fn try_reply(&self) -> Option<Reply> {
        let when = |limit, holds: fn(&Exchange, &Progress) -> bool| {
            self.sandbox.within(limit, move |state| {
                state
                    .records
                    .exchange(&self.token)
                    .filter(|exchange| holds(exchange, &self.progress))
                    .cloned()
            })
        };
        when(*ANSWER_DEADLINE, |exchange, _| exchange.callback.is_some()).await?;
        let finished =
            when(PATIENCE, |exchange, progress| progress.is_finished(exchange.id) && !exchange.thinking);
        let reply = Reply::to(&self.sandbox, finished.await?);
        // Where the bot is not a member, a click that is only acknowledged lends its token to the board.
        if reply.messages().is_empty() && !reply.exchange().actor.bot_is_present() {
            self.progress.settle(&self.sandbox);
            return Some(reply.now());
        }
        Some(reply)
    }

    /// What everyone has been shown in answer by now, if anything.
    pub fn answer_so_far(&self) -> Option<Reply> {
        let exchange = self.sandbox.read(|state| state.records.exchange(&self.token).cloned())?;
        Some(Reply::to(&self.sandbox, exchange).public()).filter(Reply::is_public)
    }

    pub async fn reply(&self) -> Reply {
        self.try_reply().await.unwrap_or_else(|| {
            let sent =
                self.sandbox.read(|state| state.records.exchange(&self.token).unwrap().input.data.clone());
            panic!("the bot did not answer {sent}")
        })
    }
}

fn no_files(_: &str) -> io::Result<File> {
    Err(io::Error::other("tests send files with `upload`"))
}

impl Player {
    pub(super) fn new(sandbox: &Sandbox, progress: &Arc<Progress>, name: &str) -> Self {
        sandbox.change(|state| state.records.user_named(name));
        Self { sandbox: sandbox.clone(), progress: Arc::clone(progress), actor: Actor::named(name) }
    }

    pub fn actor(&self) -> &Actor {
        &self.actor
    }

    pub fn id(&self) -> u64 {
        self.actor.user.id
    }

    pub fn mention(&self) -> String {
        self.actor.user.mention()
    }

    pub fn with(&self, change: impl FnOnce(&mut Actor)) -> Self {
        let mut player = self.clone();
        change(&mut player.actor);
        player
    }

    /// With Manage Server and Manage Messages.
    pub fn manager(&self) -> Self {
        self.with(|actor| actor.permissions |= permission::MANAGER)
    }

    /// With Manage Messages.
    pub fn moderator(&self) -> Self {
        self.with(|actor| actor.permissions |= permission::MANAGE_MESSAGES)
    }

    pub fn with_role(&self, id: u64) -> Self {
        self.with(|actor| actor.roles.push(id))
    }

    /// Another bot, such as one that plays music in the voice channel.
    pub fn bot(&self) -> Self {
        self.with(|actor| actor.user.is_bot = true)
    }

    pub fn in_channel(&self, name: &str) -> Self {
        self.with(|actor| actor.go_to(ChannelKind::Text, name))
    }

    pub fn in_dm(&self) -> Self {
        self.with(|actor| actor.go_to(ChannelKind::Dm, &self.actor.user.name))
    }

    pub fn in_group_dm(&self) -> Self {
        self.with(|actor| actor.go_to(ChannelKind::GroupDm, "friends"))
    }

    pub fn in_thread(&self) -> Self {
        self.with(|actor| actor.go_to(ChannelKind::Thread, "thread"))
    }

    pub fn in_voice_chat(&self) -> Self {
        self.with(|actor| actor.go_to(ChannelKind::Voice, "voice"))
    }

    pub fn in_server(&self, name: &str) -> Self {
        self.with(|actor| {
            actor.channel = Channel::new(Channel::server_named(name), ChannelKind::Text, "table")
        })
    }

    pub fn user_installed(&self) -> Self {
        self.with(|actor| actor.user_installed = true)
    }

    /// Where not even an answer may carry a file, so that no picture is drawn.
    pub fn without_attach_files(&self) -> Self {
        self.where_the_bot_lacks(permission::ATTACH_FILES).with(|actor| actor.upload_limit = 0)
    }

    /// In a channel where the bot lacks these permissions.
    pub fn where_the_bot_lacks(&self, permissions: u64) -> Self {
        self.with(|actor| actor.app_permissions &= !permissions)
    }

    /// Served by one process, where several run.
    pub fn through(&self, session: SessionId) -> Self {
        self.with(|actor| actor.session = Some(session))
    }

    pub fn join_voice(&self) -> Self {
        self.set_voice(Some("voice"))
    }

    pub fn leave_voice(&self) -> Self {
        self.set_voice(None)
    }

    pub fn set_voice(&self, channel: Option<&str>) -> Self {
        self.sandbox.change(|state| state.servers.set_voice(&self.actor, channel, &mut state.gateway));
        self.clone()
    }

    fn begin(&self, input: impl FnOnce(&mut Records) -> Result<Input, Hint>) -> Pending {
        let input = self.sandbox.change(|state| input(&mut state.records));
        let input = input.unwrap_or_else(|hint| panic!("Discord's client would not send this: {hint}"));
        let token = self.sandbox.send(&self.actor, input);
        Pending { sandbox: self.sandbox.clone(), progress: Arc::clone(&self.progress), token }
    }

    /// Sends a command without waiting for its answer.
    pub fn send(&self, line: &str) -> Pending {
        self.begin(|records| {
            Input::command(records, &self.actor, &Typed::parse(&records.commands, line)?, &no_files)
        })
    }

    /// Types a command, as in `cutdeck try`.
    pub async fn say(&self, line: &str) -> Reply {
        self.send(line).reply().await
    }

    /// Sends a command whose values are taken exactly as they are.
    pub async fn slash(&self, path: &str, values: &[(&str, &str)]) -> Reply {
        let values = values.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
        let typed = Typed { path: path.trim_start_matches('/').to_owned(), values, ..Typed::default() };
        self.begin(|records| Input::command(records, &self.actor, &typed, &no_files)).reply().await
    }

    /// Types a command and attaches a file to it. The line need not mention the file.
    pub async fn upload(&self, line: &str, name: &str, bytes: impl AsRef<[u8]>) -> Reply {
        let file = File { name: name.to_owned(), bytes: bytes.as_ref().to_vec().into() };
        let pending = self.begin(|records| {
            let mut typed = Typed::parse(&records.commands, line)?;
            let command = typed.path.split(' ').fold(&records.commands, |known, name| {
                &known.iter().find(|known| known.name == name).unwrap().options
            });
            let option = command.iter().find(|option| option.kind == cutdeck::sandbox::Parameter::FILE);
            let option = option.ok_or_else(|| Hint(format!("/{} takes no file", typed.path)))?.name.clone();
            typed.values.retain(|(given, _)| *given != option);
            typed.values.push((option, name.to_owned()));
            Input::command(records, &self.actor, &typed, &|_| Ok(file.clone()))
        });
        pending.reply().await
    }

    /// The names that the bot suggests for the last value of an unfinished line.
    pub async fn complete(&self, line: &str) -> Vec<String> {
        self.suggestions(line).await.into_iter().map(|choice| choice.name).collect()
    }

    pub async fn suggestions(&self, line: &str) -> Vec<Choice> {
        let pending = self.begin(|records| {
            let Draft { typed, .. } = Draft::parse(&records.commands, line)?;
            typed.focus.as_ref().ok_or_else(|| Hint(format!("no option has the focus in {line:?}")))?;
            Input::command(records, &self.actor, &typed, &no_files)
        });
        pending.reply().await.exchange().choices.clone().unwrap()
    }

    fn operate(&self, message: &Message, control: &Component, picks: &[String]) -> Pending {
        let visible =
            message.channel == self.actor.channel.id && message.only_for.is_none_or(|id| id == self.id());
        assert!(visible, "{} cannot see the message with {:?}", self.actor.user.name, control.name());
        self.begin(|records| Input::control(records, &self.actor, message, control, picks))
    }

    /// Presses a button without waiting for its answer.
    pub fn tap(&self, reply: &Reply, label: &str) -> Pending {
        let (message, button) = reply.button(label);
        self.operate(message, button, &[])
    }

    /// Presses the button with this label, or else the first whose label starts with it.
    pub async fn press(&self, reply: &Reply, label: &str) -> Reply {
        self.tap(reply, label).reply().await
    }

    /// Presses a button with any custom id, such as one that another version of the bot left behind.
    pub async fn press_id(&self, reply: &Reply, custom_id: &str) -> Reply {
        let button = Component {
            kind: Component::BUTTON,
            custom_id: Some(custom_id.to_owned()),
            ..Component::default()
        };
        self.operate(&reply.messages()[0], &button, &[]).reply().await
    }

    /// Picks options by the start of their labels, or people by name. A label given twice picks two options.
    pub async fn pick(&self, reply: &Reply, menu: &str, labels: &[&str]) -> Reply {
        let (message, menu) = reply.menu(menu);
        let mut picks = Vec::new();
        for &label in labels {
            let left = || menu.options.iter().filter(|option| !picks.contains(&option.value));
            let option =
                left().find(|o| o.label == label).or_else(|| left().find(|o| o.label.starts_with(label)));
            picks.push(match option {
                Some(option) => option.value.clone(),
                None if menu.kind != Component::MENU => label.to_owned(),
                None => panic!("no option starts with {label:?} in\n{reply}"),
            });
        }
        self.operate(message, menu, &picks).reply().await
    }

    /// Fills in the form that a reply opened, field by field.
    pub async fn submit(&self, reply: &Reply, answers: &[&str]) -> Reply {
        let answers: Vec<_> = answers.iter().map(|&answer| answer.to_owned()).collect();
        let (form, message) = (reply.form(), reply.exchange().input.message.clone());
        self.begin(|_| Input::form(form, &answers, message)).reply().await
    }

    /// Every message that this player sees in their channel now, oldest first.
    pub fn screen(&self) -> Vec<Reply> {
        self.sandbox.read(|state| self.visible(state).collect())
    }

    fn visible<'a>(&'a self, state: &'a State) -> impl DoubleEndedIterator<Item = Reply> + 'a {
        state.records.visible_to(&self.actor).map(|message| Reply::of(&self.sandbox, vec![message.clone()]))
    }

    /// The newest message in view that holds `text`, as it stands now. Waits for one if need be.
    pub async fn latest(&self, text: &str) -> Reply {
        let found =
            self.sandbox.within(PATIENCE, |state| self.visible(state).rfind(|reply| reply.has(text))).await;
        found.unwrap_or_else(|| {
            let screen: Vec<_> = self.screen().iter().map(Reply::to_string).collect();
            panic!("{} never saw {text:?}, only:\n{}", self.actor.user.name, screen.join("\n"))
        })
    }

    /// Every byte that the bot sent and this player could receive, anywhere in their server: messages, edits,
    /// forms, suggestions, custom ids and files. Discord's own ids and times are not in it.
    pub fn received_bytes(&self) -> Vec<u8> {
        self.progress.settle(&self.sandbox);
        self.sandbox.read(|state| {
            let mut bytes = Vec::new();
            for delivery in state.records.delivered_to(&self.actor) {
                bytes.extend(delivery.body.bytes());
                for file in &delivery.files {
                    bytes.extend(file.name.bytes());
                    bytes.extend(&file.bytes);
                }
                bytes.push(b'\n');
            }
            bytes
        })
    }

    /// [`Player::received_bytes`] as text to search.
    pub fn received(&self) -> String {
        String::from_utf8_lossy(&self.received_bytes()).into_owned()
    }

    /// The content of each message that notified this player, even if it was deleted since.
    pub fn pings(&self) -> Vec<String> {
        self.progress.settle(&self.sandbox);
        let is_mine = |ping: &Ping| match ping {
            Ping::Everyone => true,
            Ping::Role(id) => self.actor.roles.contains(id),
            Ping::User(id) => *id == self.id(),
        };
        self.sandbox.read(|state| {
            let pinging =
                state.records.delivered_to(&self.actor).filter(|sent| sent.pings.iter().any(is_mine));
            let bodies = pinging.map(|sent| sent.body.parse::<serde_json::Value>().unwrap());
            bodies.map(|body| body["content"].as_str().unwrap().to_owned()).collect()
        })
    }
}
