//! What the bot answered, as it stood at one moment.

use std::fmt;

use cutdeck::sandbox::{Attachment, Component, Embed, Exchange, Form, Message, Sandbox, State};

use super::PATIENCE;

/// A snapshot: using its controls later sends the ids that they had then.
#[derive(Clone)]
pub struct Reply {
    sandbox: Sandbox,
    messages: Vec<Message>,
    exchange: Option<Exchange>,
}

impl Reply {
    pub(super) fn to(sandbox: &Sandbox, exchange: Exchange) -> Self {
        Self { sandbox: sandbox.clone(), messages: exchange.messages.clone(), exchange: Some(exchange) }
    }

    pub(super) fn of(sandbox: &Sandbox, messages: Vec<Message>) -> Self {
        Self { sandbox: sandbox.clone(), messages, exchange: None }
    }

    fn keeping(&self, keep: impl Fn(&Message) -> bool) -> Self {
        Self {
            messages: self.messages.iter().filter(|message| keep(message)).cloned().collect(),
            ..self.clone()
        }
    }

    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    #[track_caller]
    pub fn exchange(&self) -> &Exchange {
        self.exchange.as_ref().expect("this message was found on the screen, not given as an answer")
    }

    /// Only the messages that everybody sees.
    pub fn public(&self) -> Self {
        self.keeping(|message| message.only_for.is_none())
    }

    pub fn private(&self) -> Self {
        self.keeping(|message| message.only_for.is_some())
    }

    /// There is a message, and all are private.
    pub fn is_private(&self) -> bool {
        !self.messages.is_empty() && self.public().messages.is_empty()
    }

    /// There is a message, and all are public.
    pub fn is_public(&self) -> bool {
        !self.messages.is_empty() && self.private().messages.is_empty()
    }

    /// The answer rewrote the message whose control was used.
    pub fn is_update(&self) -> bool {
        let used = self.exchange().input.message.as_ref();
        used.is_some_and(|used| self.messages.iter().any(|message| message.id == used.id))
    }

    pub fn embeds(&self) -> Vec<&Embed> {
        self.messages.iter().flat_map(|message| &message.embeds).collect()
    }

    /// The content and the embeds, with their markdown as it was sent.
    pub fn text(&self) -> String {
        self.messages.iter().flat_map(texts).collect::<Vec<_>>().join("\n")
    }

    pub fn titles(&self) -> Vec<String> {
        self.embeds().iter().filter_map(|embed| embed.title.clone()).collect()
    }

    pub fn files(&self) -> Vec<Attachment> {
        self.messages.iter().flat_map(|message| message.attachments.clone()).collect()
    }

    fn controls(&self) -> impl Iterator<Item = (&Message, &Component)> {
        self.messages.iter().flat_map(|message| message.controls().map(move |control| (message, control)))
    }

    fn names(&self, buttons: bool) -> Vec<String> {
        let usable =
            self.controls().filter(|(_, control)| control.is_button() == buttons && !control.disabled);
        usable.map(|(_, control)| control.name().to_owned()).collect()
    }

    /// The labels of the buttons that are not greyed out.
    pub fn buttons(&self) -> Vec<String> {
        self.names(true)
    }

    /// The placeholders of the menus that are not greyed out.
    pub fn menus(&self) -> Vec<String> {
        self.names(false)
    }

    /// The labels in the menu whose placeholder starts with `menu`.
    #[track_caller]
    pub fn options(&self, menu: &str) -> Vec<String> {
        self.menu(menu).1.options.iter().map(|option| option.label.clone()).collect()
    }

    #[track_caller]
    fn control(&self, name: &str, button: bool) -> (&Message, &Component) {
        let fitting = self.controls().filter(|(_, c)| c.is_button() == button && c.name().starts_with(name));
        match fitting.min_by_key(|(_, control)| (control.name() != name, control.disabled)) {
            Some(found) => found,
            None => panic!("no {} starts with {name:?} in\n{self}", if button { "button" } else { "menu" }),
        }
    }

    #[track_caller]
    pub fn button(&self, label: &str) -> (&Message, &Component) {
        self.control(label, true)
    }

    #[track_caller]
    pub fn menu(&self, placeholder: &str) -> (&Message, &Component) {
        self.control(placeholder, false)
    }

    #[track_caller]
    pub fn form(&self) -> &Form {
        self.exchange().form.as_ref().unwrap_or_else(|| panic!("no form was opened by\n{self}"))
    }

    /// All that can be read: texts, labels, options, file names, alt texts and a form's fields.
    fn readable(&self) -> Vec<&str> {
        let mut parts: Vec<_> = self.messages.iter().flat_map(texts).collect();
        for (_, control) in self.controls() {
            parts.push(control.name());
            parts.extend(control.options.iter().map(|option| option.label.as_str()));
            parts.extend(control.options.iter().filter_map(|option| option.description.as_deref()));
        }
        for file in self.messages.iter().flat_map(|message| &message.attachments) {
            parts.extend([Some(file.name.as_str()), file.alt_text.as_deref()].into_iter().flatten());
        }
        if let Some(form) = self.exchange.as_ref().and_then(|exchange| exchange.form.as_ref()) {
            parts.push(&form.title);
            parts.extend(
                form.fields().flat_map(|(label, field)| [Some(label), field.value.as_deref()]).flatten(),
            );
        }
        parts
    }

    pub fn has(&self, text: &str) -> bool {
        self.readable().iter().any(|part| part.contains(text))
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> Self {
        assert!(self.has(text), "{text:?} is missing from\n{self}");
        self.clone()
    }

    #[track_caller]
    pub fn hides(&self, text: &str) -> Self {
        assert!(!self.has(text), "{text:?} should not be in\n{self}");
        self.clone()
    }

    /// Asserts that the reply is private and names the cause.
    #[track_caller]
    pub fn refuses(&self, cause: &str) -> Self {
        assert!(self.is_private(), "a refusal should be private, unlike\n{self}");
        self.shows(cause)
    }

    fn current(&self, state: &State) -> Self {
        let exchange = self.exchange.as_ref().and_then(|old| state.records.exchange(&old.token)).cloned();
        let known = exchange.as_ref().map_or(&self.messages, |exchange| &exchange.messages);
        let messages = known.iter().filter_map(|old| state.records.messages.get(&old.id)).cloned().collect();
        Self { sandbox: self.sandbox.clone(), messages, exchange }
    }

    /// This reply with the edits, deletions and follow-ups that have come since.
    pub fn now(&self) -> Self {
        self.sandbox.read(|state| self.current(state))
    }

    /// Waits until an edit or a follow-up puts `text` in this reply.
    pub async fn until(&self, text: &str) -> Self {
        self.when(|reply| reply.has(text)).await
    }

    /// Waits until the reply has this many messages.
    pub async fn with_messages(&self, count: usize) -> Self {
        self.when(|reply| reply.messages.len() >= count).await
    }

    pub async fn when(&self, holds: impl Fn(&Self) -> bool) -> Self {
        let found = self.sandbox.within(PATIENCE, |state| Some(self.current(state)).filter(&holds)).await;
        found.unwrap_or_else(|| panic!("the awaited change never came to\n{}", self.now()))
    }
}

fn texts(message: &Message) -> impl Iterator<Item = &str> {
    let content = Some(message.content.as_str()).filter(|content| !content.is_empty());
    content.into_iter().chain(message.embeds.iter().flat_map(Embed::texts))
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(form) = self.exchange.as_ref().and_then(|exchange| exchange.form.as_ref()) {
            let labels: Vec<_> = form.fields().map(|(label, _)| label).collect();
            writeln!(f, "--- form {:?}: {labels:?}", form.title)?;
        } else if self.messages.is_empty() {
            writeln!(f, "--- nothing")?;
        }
        for message in &self.messages {
            writeln!(f, "--- {}", if message.only_for.is_some() { "private" } else { "public" })?;
            texts(message).try_for_each(|text| writeln!(f, "{text}"))?;
            for control in message.controls() {
                write!(f, "[{}{}]", control.name(), if control.disabled { " (greyed out)" } else { "" })?;
                control.options.iter().try_for_each(|option| write!(f, " {:?}", option.label))?;
                writeln!(f)?;
            }
            message.attachments.iter().try_for_each(|file| writeln!(f, "file: {}", file.name))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
