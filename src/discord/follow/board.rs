//! The one public message of a table or a game: edited in place, and posted anew when its cue changes.
//!
//! Posting it anew is the ping of a turn, but it also pushes an open hand up the screen. So while those whose turn it is are
//! following in a hand or a page, the board stays where it is, and they get one line only if they have not moved in a while.

use std::time::Duration;

use reqwest::StatusCode;
use tokio::time::Instant;

use super::channels::{Access, Token};
use super::follower::{Follower, Progress, Round, Setback};
use super::shown::Shown;
use crate::discord::screens;
use crate::discord::sender::{Made, Priority};
use crate::ids::Timestamp;
use crate::present::Message;
use crate::service::{Posted, StateKind};

const BEFORE_A_REMINDER: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct Board {
    /// What it showed when it last let a turn go unannounced, and when that was.
    quiet: Option<(Message, Instant)>,
    /// The last line that reminded somebody of their turn. The next board or reminder takes its place.
    reminder: Option<u64>,
    /// The message that `shown` is about.
    message: Option<u64>,
    shown: Shown,
    /// Boards that were posted while the database would not record them.
    unrecorded: Vec<Posted>,
    /// Earlier boards, yet to be deleted.
    stale: Vec<u64>,
    /// The last post failed, but may have arrived.
    is_post_in_doubt: bool,
}

pub enum News {
    Look,
    /// An answer was lost, so the board is edited until Discord takes something again.
    Doubt,
    /// An interaction of that moment was answered with the board.
    Answered(u64, Box<Shown>, Timestamp),
    Unrecorded(Posted),
    Stale(u64),
}

impl Follower for Board {
    type News = News;

    /// Discord allows a channel about one edit a second.
    const PAUSE: Duration = Duration::from_secs(1);

    fn learn(&mut self, news: News) {
        match news {
            News::Look => {}
            News::Doubt => self.shown = Shown::default(),
            News::Answered(message, shown, asked) => {
                self.turn_to(message);
                self.shown.answered(*shown, asked);
            }
            News::Unrecorded(posted) => self.unrecorded.push(posted),
            News::Stale(message) => self.stale.push(message),
        }
    }

    fn changed_elsewhere(&mut self) {
        self.shown = Shown::default();
    }

    fn due(&self) -> Option<Instant> {
        self.quiet.as_ref().map(|(_, since)| *since + BEFORE_A_REMINDER)
    }

    async fn sync(&mut self, round: &Round<'_>) -> Result<Progress, Setback> {
        let channels = &round.app.following.channels;
        let access = channels.access(round.state.0);
        let synced = match self.sync_by(round, &access).await {
            Err(Setback::Discord(error))
                if access.uses_channel() && error.status() == Some(StatusCode::FORBIDDEN) =>
            {
                error.log("a board");
                channels.set_denied(round.state.0, true);
                self.sync_by(round, &channels.access(round.state.0)).await
            }
            synced => synced,
        };
        let is_refused = matches!(&synced, Err(Setback::Discord(error)) if !error.is_passing());
        if round.state.1 == StateKind::Game && (is_refused || !channels.access(round.state.0).uses_channel())
        {
            round.app.service.games.cannot_announce(round.state.0).await?;
        }
        synced
    }
}

impl Board {
    async fn sync_by(&mut self, round: &Round<'_>, access: &Access) -> Result<Progress, Setback> {
        self.record(round).await?;
        let progress = self.show(round, access).await?;
        self.record(round).await?;
        while let Some(&message) = self.stale.last() {
            if let Some(target) = access.board(message)
                && round.app.sender.delete(target).await.is_err_and(|error| error.is_passing())
            {
                return Ok(Progress::Unfinished);
            }
            round.app.following.channels.set_token(round.state.0, message, None);
            self.stale.pop();
        }
        Ok(progress)
    }

    async fn record(&mut self, round: &Round<'_>) -> Result<(), Setback> {
        while let Some(&posted) = self.unrecorded.first() {
            self.stale.extend(round.app.service.board_posted(round.state, posted).await?);
            self.unrecorded.remove(0);
        }
        Ok(())
    }

    async fn show(&mut self, round: &Round<'_>, access: &Access) -> Result<Progress, Setback> {
        let (service, (key, kind)) = (&round.app.service, round.state);
        let quiet = self.quiet.take();
        let Some(content) = screens::board(service, key, kind).await? else { return Ok(Progress::Gone) };
        // Asked between the two readings, since an answer records its board before it ends.
        let may_be_answered = round.may_be_answered();
        let posted = service.board(round.state).await?;
        let is_followed = !content.ping.is_empty()
            && content.ping.iter().all(|user| service.watchers.has(round.state, *user))
            && posted.message.is_some()
            && access.uses_channel();
        if is_owed(&content, posted) && is_followed {
            // Where several decide at once, one's move must not put off the others' reminder.
            let is_same = |(before, _): &(Message, Instant)| {
                *before == content || before.cue == content.cue && before.ping.len() > 1
            };
            let (before, since) = quiet.filter(is_same).unwrap_or_else(|| (content.clone(), Instant::now()));
            self.quiet = Some((before, since));
            if since.elapsed() >= BEFORE_A_REMINDER {
                self.remind(round, access, posted, &content).await?;
            }
        } else if is_owed(&content, posted) {
            if may_be_answered || round.is_overtaken() {
                return Ok(Progress::Unfinished);
            }
            match self.post(round, access, posted, content.clone()).await {
                Ok(Some(progress)) => {
                    service.games.shown(key, content.unseen, None).await;
                    return Ok(progress);
                }
                // A token that is used up leaves the old board to edit.
                Err(Setback::Discord(error)) if !access.uses_channel() && !error.is_passing() => {}
                Err(setback) => return Err(setback),
                Ok(None) => {}
            }
        }
        let Some(message) = posted.message else { return Ok(Progress::Gone) };
        let Some(target) = access.board(message) else { return Ok(Progress::Unchanged) };
        self.turn_to(message);
        match self.shown.edit(round, target, content.clone(), access.upload_limit).await {
            Err(error) if error.is_unknown_message() => self.restore(round, access, message, content).await,
            edited => {
                let progress = edited?;
                service.games.shown(key, content.unseen, None).await;
                Ok(progress)
            }
        }
    }

    async fn remind(
        &mut self,
        round: &Round<'_>,
        access: &Access,
        before: Posted,
        board: &Message,
    ) -> Result<(), Setback> {
        let (key, kind) = round.state;
        let line = Message { ping: board.ping.clone(), ..Message::text(&board.content) };
        let (payload, _) = Shown::default().prepare(round, line, access.upload_limit).await;
        let made = round.app.sender.post_once(
            key.channel,
            payload,
            (kind, "reminder", before.message, board.cue),
            Priority::Urgent,
        );
        self.stale.extend(std::mem::replace(&mut self.reminder, made.await?.map(Made::id)));
        self.unrecorded.push(Posted { cue: board.cue, ..before });
        self.quiet = None;
        Ok(())
    }

    /// Brings back a board that somebody deleted, unless a newer one has taken over meanwhile.
    async fn restore(
        &mut self,
        round: &Round<'_>,
        access: &Access,
        gone: u64,
        content: Message,
    ) -> Result<Progress, Setback> {
        let posted = round.app.service.board(round.state).await?;
        if posted.message != Some(gone) {
            return Ok(Progress::Unfinished);
        }
        if !access.uses_channel() {
            round.app.service.board_lost(round.state, gone).await?;
            return Ok(Progress::Gone);
        }
        let quietly = Message { ping: Vec::new(), cue: None, ..content };
        Ok(self.post(round, access, posted, quietly).await?.unwrap_or(Progress::Gone))
    }

    /// None where there is no way to post just now.
    async fn post(
        &mut self,
        round: &Round<'_>,
        access: &Access,
        before: Posted,
        content: Message,
    ) -> Result<Option<Progress>, Setback> {
        let (app, (key, kind), cue) = (round.app, round.state, content.cue);
        let token = access.latest_token().filter(|_| !access.uses_channel());
        if token.is_none() && !access.uses_channel() {
            return Ok(None);
        }
        let priority = if content.ping.is_empty() { Priority::Background } else { Priority::Urgent };
        let (payload, shown) = Shown::default().prepare(round, content, access.upload_limit).await;
        let was_in_doubt = std::mem::replace(&mut self.is_post_in_doubt, true);
        let message = match token {
            Some(token) => app.sender.follow_up(token, payload).await?,
            // Every process and every retry names this post alike, so Discord makes it once.
            None => app.sender.post_once(key.channel, payload, (kind, before.message, cue), priority).await?,
        };
        self.is_post_in_doubt = false;
        // A follow-up is as private as Discord makes its asker's answers.
        let Some(message) = message.filter(|it| !it.is_ephemeral()).map(Made::id) else { return Ok(None) };
        app.following.channels.set_token(key, message, token.map(|token| Token::new(token, Some(message))));
        self.unrecorded.push(Posted { message: Some(message), cue });
        self.stale.extend(self.reminder.take());
        (self.message, self.shown) = (Some(message), if was_in_doubt { Shown::default() } else { shown });
        Ok(Some(self.shown.progress()))
    }

    fn turn_to(&mut self, message: u64) {
        if self.message.replace(message) != Some(message) {
            self.shown = Shown::default();
        }
    }
}

/// Whether the board has to be posted anew. One that was stored with no cue moves only to ping somebody.
pub fn is_owed(content: &Message, posted: Posted) -> bool {
    let may_move = posted.cue.is_some() || posted.message.is_none() || !content.ping.is_empty();
    may_move && content.cue.is_some_and(|cue| Some(cue) != posted.cue)
}
