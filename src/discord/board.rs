//! Keeps the table's and the game's public message current.
//!
//! One task a board does all its editing, so edits never overtake each other and a burst of moves
//! becomes one edit.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dashmap::DashMap;
use reqwest::StatusCode;

use super::request::DEFAULT_UPLOAD_LIMIT;
use super::sender::{Payload, SendError, TOKEN_LIFE, Target};
use super::{App, Request, attachments, game, table};
use crate::ids::TableKey;
use crate::present::Message;
use crate::service::{Failure, Kind};

/// Discord allows a channel about one edit a second.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Boards(DashMap<(TableKey, Kind), Board>);

/// A board as it should look, and the message that is showing it.
pub struct Current {
    pub message: u64,
    pub content: Message,
}

/// What is to be done about a board. The later variant wins when both are asked for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refresh {
    InPlace,
    /// Posted anew at the bottom of the conversation, where the bot can post.
    AtBottom,
}

#[derive(Clone)]
struct Board {
    wanted: Option<Refresh>,
    has_task: bool,
    reaches_channel: bool,
    /// Discord refused the channel route, whatever interactions say.
    denied: bool,
    upload_limit: usize,
    token: Option<Token>,
    /// What was last put in the message.
    shown: Option<Arc<Message>>,
    used: Instant,
}

#[derive(Clone)]
struct Token {
    secret: String,
    message: u64,
    was_clicked: bool,
    given: Instant,
}

impl Default for Board {
    fn default() -> Self {
        Self {
            wanted: None,
            has_task: false,
            reaches_channel: true,
            denied: false,
            upload_limit: DEFAULT_UPLOAD_LIMIT,
            token: None,
            shown: None,
            used: Instant::now(),
        }
    }
}

impl Board {
    fn uses_channel(&self) -> bool {
        self.reaches_channel && !self.denied
    }

    fn by_token(&self, message: u64) -> Option<Target<'_>> {
        let token =
            self.token.as_ref().filter(|it| it.message == message && it.given.elapsed() < TOKEN_LIFE)?;
        Some(match token.was_clicked {
            true => Target::Original { token: &token.secret },
            false => Target::Sent { token: &token.secret, message },
        })
    }

    fn target(&self, key: TableKey, message: u64) -> Option<Target<'_>> {
        match self.uses_channel() {
            true => Some(Target::InChannel { channel: key.channel, message }),
            false => self.by_token(message),
        }
    }
}

impl Boards {
    /// Has the board redrawn after an action. False if the bot cannot edit that message just now, so
    /// that the table has to be told some other way.
    pub fn refresh(&self, request: &Request, kind: Kind, message: u64, how: Refresh) -> bool {
        let board = self.update(request, kind, |_| {});
        Self::schedule(&request.app, request.call.key, kind, how);
        board.target(request.call.key, message).is_some()
            || request.clicked.is_some_and(|it| it.message == message)
    }

    /// Has the board redrawn with no interaction at hand, as after a deadline.
    pub fn schedule(app: &Arc<App>, key: TableKey, kind: Kind, how: Refresh) {
        let mut board = app.boards.0.entry((key, kind)).or_default();
        board.wanted = board.wanted.max(Some(how));
        board.used = Instant::now();
        if !std::mem::replace(&mut board.has_task, true) {
            app.tasks.spawn(keep_current(Arc::clone(app), key, kind));
        }
    }

    /// The board that was clicked, if only an interaction's token can edit it.
    pub async fn needs_token(&self, request: &Request) -> Option<Kind> {
        let (key, clicked) = (request.call.key, request.clicked.filter(|clicked| !clicked.ephemeral)?);
        for kind in [Kind::Table, Kind::Game] {
            let denied = self.0.get(&(key, kind)).is_some_and(|board| board.denied);
            if (denied || !request.reaches_channel)
                && current(&request.app, key, kind)
                    .await
                    .ok()?
                    .is_some_and(|it| it.message == clicked.message)
            {
                return Some(kind);
            }
        }
        None
    }

    pub fn lend_token(&self, request: &Request, kind: Kind) {
        let token = request.clicked.map(|clicked| Token::of(request, clicked.message, true));
        self.update(request, kind, |board| board.token = token);
        Self::schedule(&request.app, request.call.key, kind, Refresh::InPlace);
    }

    /// Makes a message that was just sent the board, and removes the one before it.
    pub async fn adopt(&self, request: &Request, kind: Kind, message: u64, content: Arc<Message>) {
        let (app, key) = (&request.app, request.call.key);
        let before = self.update(request, kind, |_| {});
        let was_clicked = request.clicked.is_some_and(|clicked| clicked.message == message);
        self.update(request, kind, |board| {
            board.token = Some(Token::of(request, message, was_clicked));
            board.denied = false;
            // An edit that is on its way may land after this message, so then it must be made again.
            board.shown = Some(content).filter(|_| !board.has_task || !was_clicked);
        });
        replace(app, key, kind, Some(message), &before).await;
        // A move may have been made while the message was on its way.
        Self::schedule(app, key, kind, Refresh::InPlace);
    }

    pub fn forget_idle(&self) {
        self.0.retain(|_, board| board.has_task || board.used.elapsed() < TOKEN_LIFE);
    }

    fn update(&self, request: &Request, kind: Kind, change: impl FnOnce(&mut Board)) -> Board {
        let mut board = self.0.entry((request.call.key, kind)).or_default();
        board.reaches_channel = request.reaches_channel;
        board.upload_limit = request.upload_limit;
        board.used = Instant::now();
        change(&mut board);
        board.clone()
    }

    /// Takes the next thing to do; when there is none, the task's turn is over.
    fn next(&self, key: TableKey, kind: Kind) -> Option<(Refresh, Board)> {
        let mut board = self.0.get_mut(&(key, kind))?;
        board.has_task = board.wanted.is_some();
        Some((board.wanted.take()?, board.clone()))
    }
}

impl Token {
    fn of(request: &Request, message: u64, was_clicked: bool) -> Self {
        Self { secret: request.token.clone(), message, was_clicked, given: Instant::now() }
    }
}

async fn keep_current(app: Arc<App>, key: TableKey, kind: Kind) {
    while let Some((how, board)) = app.boards.next(key, kind) {
        let pinned = kind == Kind::Game && game::board_is_pinned(&app, key).await;
        let how = if pinned { Refresh::InPlace } else { how };
        match current(&app, key, kind).await {
            Ok(Some(current))
                if how == Refresh::AtBottom || board.shown.as_deref() != Some(&current.content) =>
            {
                let content = board.target(key, current.message).map(|_| Arc::new(current.content.clone()));
                // Recorded first, so that a board that is sent meanwhile has the last word.
                app.boards.0.entry((key, kind)).or_default().shown = content;
                if let Err(error) = show(&app, key, kind, how, &board, current).await {
                    app.boards.0.entry((key, kind)).or_default().shown = None;
                    error.log("a board");
                }
            }
            Ok(_) => continue,
            Err(failure) => tracing::warn!("a board could not be redrawn: {failure}"),
        }
        if !app.tasks.is_closed() {
            tokio::time::sleep(PAUSE).await;
        }
    }
}

async fn show(
    app: &App,
    key: TableKey,
    kind: Kind,
    how: Refresh,
    board: &Board,
    now: Current,
) -> Result<(), SendError> {
    let Some(target) = board.target(key, now.message) else { return Ok(()) };
    let payload = attachments::payload(app, now.content, board.upload_limit).await;
    let shown = match how {
        Refresh::AtBottom if board.uses_channel() => repost(app, key, kind, board, payload.clone()).await,
        _ => match app.sender.edit(target, payload.clone()).await {
            Err(error) if error.is_unknown_message() => {
                restore(app, key, kind, board, now.message, payload.clone()).await
            }
            edited => edited,
        },
    };
    match shown {
        Err(error) if board.uses_channel() && error.status() == Some(StatusCode::FORBIDDEN) => {
            app.boards.0.entry((key, kind)).or_default().denied = true;
            match board.by_token(now.message) {
                Some(target) => app.sender.edit(target, payload).await,
                None => Err(error),
            }
        }
        shown => shown,
    }
}

/// Brings back a board that somebody deleted, unless a newer one has taken over meanwhile.
async fn restore(
    app: &App,
    key: TableKey,
    kind: Kind,
    board: &Board,
    gone: u64,
    payload: Payload,
) -> Result<(), SendError> {
    if !current(app, key, kind).await.is_ok_and(|now| now.is_some_and(|now| now.message == gone)) {
        return Ok(());
    }
    if board.uses_channel() {
        return repost(app, key, kind, board, payload).await;
    }
    replace(app, key, kind, None, &Board { token: None, ..board.clone() }).await;
    Ok(())
}

async fn repost(
    app: &App,
    key: TableKey,
    kind: Kind,
    board: &Board,
    payload: Payload,
) -> Result<(), SendError> {
    let message = app.sender.post(key.channel, payload).await?;
    replace(app, key, kind, message, board).await;
    Ok(())
}

/// Records the new board and deletes the old one, so that only one is ever showing.
async fn replace(app: &App, key: TableKey, kind: Kind, message: Option<u64>, before: &Board) {
    let earlier = match kind {
        Kind::Table => app.service.tables.set_board(key, message).await,
        Kind::Game => app.service.games.set_board(key, message).await,
    };
    match earlier {
        Ok(earlier) => {
            if let Some(target) =
                earlier.filter(|it| Some(*it) != message).and_then(|it| before.target(key, it))
            {
                // It may be gone already, and a board that lingers does no harm.
                let _ = app.sender.delete(target).await;
            }
        }
        Err(failure) => tracing::warn!("a board could not be recorded: {failure}"),
    }
}

async fn current(app: &App, key: TableKey, kind: Kind) -> Result<Option<Current>, Failure> {
    match kind {
        Kind::Table => table::current_board(app, key).await,
        Kind::Game => game::board(app, key).await,
    }
}
