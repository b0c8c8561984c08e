//! Everything that the bot says in answer to one interaction, and who gets to see it.

use super::scene::{self};
use super::{Form, Message};
use crate::present::control::UiState;
use crate::scene::Scene;
use crate::secrecy::Private;

pub struct Reply {
    pub answer: Answer,
    pub follow_ups: Vec<Post>,
}

pub enum Answer {
    New(Post),
    /// Rewrites the message that was clicked. If that would change who sees the post, it is sent as a new one.
    Replace(Post),
    Form(Form),
    /// Accepts a click without a word, because the board will show what it did.
    Acknowledge,
    /// Opens the application's Activity for the asker.
    LaunchActivity,
}

pub enum Post {
    Public(Message),
    /// A public message that takes over as the table's board.
    TableBoard(Message),
    /// A public message that takes over as the game's board.
    GameBoard(Message),
    /// For the asker alone, although it holds no secret.
    Ephemeral(Message),
    Private(Private<Message>),
    Hand(Private<OpenHand>),
}

/// A hand, which follows play once it has been sent.
pub struct OpenHand {
    pub message: Message,
    /// The page, order, selection and menu, which others' moves leave alone.
    pub place: UiState,
    /// What the last press did. It stands above the hand until that next changes.
    pub notice: String,
}

impl OpenHand {
    pub fn of(scene: &Scene, ui: UiState, notice: String) -> Self {
        Self { message: scene::hand(scene, &ui), place: ui, notice }
    }

    /// The message with its notice, as it is sent.
    pub fn noted(&self) -> Message {
        let content = format!("{}\n{}", self.notice, self.message.content).trim().to_owned();
        Message { content, ..self.message.clone() }.asking_nobody()
    }
}

impl Post {
    pub fn is_ephemeral(&self) -> bool {
        matches!(self, Self::Ephemeral(_) | Self::Private(_) | Self::Hand(_))
    }
}

impl Reply {
    pub fn new(post: Post) -> Self {
        Answer::New(post).into()
    }

    pub fn replace(post: Post) -> Self {
        Answer::Replace(post).into()
    }

    /// The first page is a new message, and any that is turned to takes its place.
    pub fn paged(post: Post, page: Option<usize>) -> Self {
        if page.is_some() { Self::replace(post) } else { Self::new(post) }
    }

    pub fn public(message: Message) -> Self {
        Self::new(Post::Public(message))
    }

    pub fn ephemeral(message: Message) -> Self {
        Self::new(Post::Ephemeral(message))
    }

    #[must_use]
    pub fn then(mut self, posts: impl IntoIterator<Item = Post>) -> Self {
        self.follow_ups.extend(posts);
        self
    }
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self { answer, follow_ups: Vec::new() }
    }
}
