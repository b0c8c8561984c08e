//! What is known of each channel in use: how its messages can be reached, and whether an answer is on its way there.

use std::sync::Arc;
use std::time::Instant;

use dashmap::DashMap;
use tokio::sync::watch;

use crate::discord::sender::{TOKEN_LIFE, Target};
use crate::ids::TableKey;

/// What Discord allows an upload when no interaction has said.
const USUAL_UPLOAD_LIMIT: usize = 10 << 20;

#[derive(Default)]
pub struct Channels(DashMap<TableKey, Channel>);

struct Channel {
    access: Access,
    answering: Arc<watch::Sender<usize>>,
    used: Instant,
}

#[derive(Clone)]
pub struct Access {
    channel: u64,
    /// Whether the latest interaction said that the bot can post and edit here by itself.
    may_post: bool,
    /// Discord refused that, whatever interactions say.
    denied: bool,
    pub upload_limit: usize,
    /// The latest interaction's token, where the bot cannot post without one.
    latest: Option<Token>,
    /// The tokens that reach boards, each with its message.
    boards: Vec<(u64, Token)>,
}

/// An interaction's token. None is stored, so after a restart what needs one waits for a press.
#[derive(Clone)]
pub struct Token {
    secret: String,
    /// Its message, unless that is the interaction's first answer or, after a silent one, what was clicked.
    follow_up: Option<u64>,
    given: Instant,
}

/// Counts as an answer on its way for as long as it lives.
pub struct Answering(Arc<watch::Sender<usize>>);

impl Channels {
    pub fn attend(&self, key: TableKey, token: &str, may_post: bool, upload_limit: usize) -> Answering {
        self.with(key, |Channel { access, answering, .. }| {
            (access.may_post, access.upload_limit) = (may_post, upload_limit);
            access.latest = (!access.uses_channel()).then(|| Token::new(token, None));
            answering.send_modify(|count| *count += 1);
            Answering(Arc::clone(answering))
        })
    }

    pub fn access(&self, key: TableKey) -> Access {
        self.with(key, |channel| channel.access.clone())
    }

    /// How many answers are on their way.
    pub fn answering(&self, key: TableKey) -> watch::Receiver<usize> {
        self.with(key, |channel| channel.answering.subscribe())
    }

    pub fn set_denied(&self, key: TableKey, denied: bool) {
        self.with(key, |channel| channel.access.denied = denied);
    }

    /// Keeps the token that reaches a board, or with None forgets it.
    pub fn set_token(&self, key: TableKey, board: u64, token: Option<Token>) {
        self.with(key, |Channel { access, .. }| {
            access.boards.retain(|(message, token)| *message != board && token.is_alive());
            access.boards.extend(token.map(|token| (board, token)));
        });
    }

    pub fn forget_idle(&self) {
        self.0.retain(|_, channel| channel.used.elapsed() < TOKEN_LIFE);
    }

    fn with<T>(&self, key: TableKey, work: impl FnOnce(&mut Channel) -> T) -> T {
        let mut channel = self.0.entry(key).or_insert_with(|| Channel {
            access: Access {
                channel: key.channel,
                may_post: true,
                denied: false,
                upload_limit: USUAL_UPLOAD_LIMIT,
                latest: None,
                boards: Vec::new(),
            },
            answering: Arc::default(),
            used: Instant::now(),
        });
        channel.used = Instant::now();
        work(&mut channel)
    }
}

impl Access {
    pub fn uses_channel(&self) -> bool {
        self.may_post && !self.denied
    }

    pub fn board(&self, message: u64) -> Option<Target<'_>> {
        if self.uses_channel() {
            return Some(Target::InChannel { channel: self.channel, message });
        }
        self.boards.iter().find(|(board, _)| *board == message)?.1.target()
    }

    pub fn latest_token(&self) -> Option<&str> {
        self.latest.as_ref().filter(|token| token.is_alive()).map(|token| token.secret.as_str())
    }
}

impl Token {
    pub fn new(secret: &str, follow_up: Option<u64>) -> Self {
        Self { secret: secret.to_owned(), follow_up, given: Instant::now() }
    }

    pub fn target(&self) -> Option<Target<'_>> {
        let token = &self.secret;
        let target =
            self.follow_up.map_or(Target::Original { token }, |message| Target::Sent { token, message });
        self.is_alive().then_some(target)
    }

    fn is_alive(&self) -> bool {
        self.given.elapsed() < TOKEN_LIFE
    }
}

impl Drop for Answering {
    fn drop(&mut self) {
        self.0.send_modify(|count| *count = count.saturating_sub(1));
    }
}
