//! A player's open hand. It is private, so only the token of the interaction that last wrote it can edit it. It therefore follows
//! play for 14 minutes, and not across a restart.

use std::time::Duration;

use super::channels::Token;
use super::follower::{Follower, Progress, Round, Setback};
use super::shown::Shown;
use crate::discord::screens;
use crate::ids::{Timestamp, UserId};
use crate::present::OpenHand;

#[derive(Default)]
pub struct Hand {
    open: Option<Open>,
    shown: Shown,
}

pub struct Open {
    pub user: UserId,
    pub message: Option<u64>,
    pub token: Token,
    pub hand: OpenHand,
    pub upload_limit: usize,
    /// Spares its player the ping of a turn that they can see coming.
    pub _watching: crate::service::Watching,
}

pub enum News {
    /// An interaction of that moment was answered with the hand.
    Opened(Box<(Open, Shown)>, Timestamp),
    /// This private message now shows something else than a hand.
    Replaced(u64),
}

impl Follower for Hand {
    type News = News;

    const PAUSE: Duration = Duration::from_millis(400);

    fn learn(&mut self, news: News) {
        match news {
            News::Opened(opened, asked) => {
                let (open, shown) = *opened;
                self.open = Some(open);
                self.shown.answered(shown, asked);
            }
            News::Replaced(message) => {
                self.open.take_if(|open| open.message.is_none_or(|open| open == message));
            }
        }
    }

    async fn sync(&mut self, round: &Round<'_>) -> Result<Progress, Setback> {
        let Some(open) = &mut self.open else { return Ok(Progress::Gone) };
        let Some(target) = open.token.target() else { return Ok(Progress::Gone) };
        let hand = screens::hand(&round.app.service, round.state.0, open.user, &open.hand.place).await?;
        let Some(content) = hand.and_then(|hand| hand.reveal_to(open.user)) else {
            return Ok(Progress::Gone);
        };
        if content != open.hand.message {
            (open.hand.message, open.hand.notice) = (content, String::new());
        }
        match self.shown.edit(round, target, open.hand.noted(), open.upload_limit).await {
            // Its player has dismissed it.
            Err(error) if !error.is_passing() => {
                self.open = None;
                Ok(Progress::Gone)
            }
            edited => {
                let progress = edited?;
                round.app.service.games.shown(round.state.0, open.hand.message.unseen, Some(open.user)).await;
                Ok(progress)
            }
        }
    }
}
