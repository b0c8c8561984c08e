//! What a message is known to show, so that an edit which would change nothing is not made.

use super::follower::{Progress, Round};
use crate::discord::attachments::{self, Attached};
use crate::discord::sender::{Payload, SendError, Target};
use crate::ids::Timestamp;
use crate::present::Message;

/// The default is for a message that may show anything.
#[derive(Default)]
pub struct Shown {
    content: Option<Message>,
    attached: Attached,
    /// Its pictures were left out, to let more urgent requests through.
    owes_pictures: bool,
    /// When the last edit ended.
    edited: Timestamp,
}

impl Shown {
    /// What a payload will show once Discord has accepted it.
    pub fn of(content: Message, payload: &Payload) -> Self {
        Self { content: Some(at_rest(content)), attached: payload.attached(), ..Self::default() }
    }

    /// Takes in what the answer to an interaction of this moment wrote, unless an edit may have landed after it.
    pub fn answered(&mut self, answer: Self, asked: Timestamp) {
        let known = if self.edited < asked { answer } else { Self::default() };
        *self = Self { edited: self.edited, ..known };
    }

    pub fn progress(&self) -> Progress {
        if self.content.is_some() && !self.owes_pictures { Progress::Edited } else { Progress::Unfinished }
    }

    /// Under pressure the text goes first, without its pictures.
    pub async fn prepare(&self, round: &Round<'_>, content: Message, room: usize) -> (Payload, Self) {
        let is_pressed = room > 0 && round.app.sender.is_pressed();
        let room = if is_pressed { 0 } else { room };
        let payload =
            attachments::edit(round.app, round.state.0, content.clone(), room, &self.attached).await;
        let shown =
            Self { owes_pictures: is_pressed && payload.lacks_pictures(), ..Self::of(content, &payload) };
        (payload, shown)
    }

    pub async fn edit(
        &mut self,
        round: &Round<'_>,
        target: Target<'_>,
        content: Message,
        room: usize,
    ) -> Result<Progress, SendError> {
        let (app, content) = (round.app, at_rest(content));
        let is_pressed = app.sender.is_pressed();
        if self.content.as_ref() == Some(&content) && (!self.owes_pictures || is_pressed) {
            return Ok(if self.owes_pictures { Progress::Unfinished } else { Progress::Unchanged });
        }
        let (payload, shown) = self.prepare(round, content, room).await;
        let sent = app.sender.edit(target, payload).await;
        *self = Self { edited: Timestamp::now(), ..if sent.is_ok() { shown } else { Self::default() } };
        sent.map(|()| self.progress())
    }
}

/// Without what matters only when it is posted.
fn at_rest(content: Message) -> Message {
    Message { ping: Vec::new(), cue: None, unseen: None, ..content }
}
