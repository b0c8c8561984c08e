//! Boards and open hands follow the service's feed, and keep trying until they are in sync with it.
//!
//! Nothing here knows what they show: `screens.rs` says that. Handlers ask for no redraws.

mod board;
mod channels;
mod follower;
mod hand;
mod shown;

use std::hash::Hash;
use std::sync::Arc;

use dashmap::DashMap;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use board::Board;
use channels::{Answering, Channels, Token};
use follower::{Follower, Task};
use hand::Hand;
use shown::Shown;

use super::sender::Payload;
use super::{App, Request, screens};
use crate::ids::{Timestamp, UserId};
use crate::present::Message;
use crate::present::OpenHand;
use crate::scene::Engine;
use crate::service::{Posted, StateKey, StateKind};

#[derive(Default)]
pub struct Following {
    channels: Channels,
    boards: Inboxes<StateKey, Board>,
    hands: Inboxes<(StateKey, UserId), Hand>,
}

type Inboxes<K, F> = Arc<DashMap<K, UnboundedSender<<F as Follower>::News>>>;

/// An answer that is to follow play once it has been sent.
pub struct Follows {
    subject: Subject,
    cue: Option<u64>,
    unseen: Option<u64>,
    shown: Shown,
}

pub enum Subject {
    Board(StateKind),
    Hand(Box<OpenHand>),
}

impl Follows {
    pub fn new(subject: Subject, content: Message, payload: &Payload) -> Self {
        Self { subject, cue: content.cue, unseen: content.unseen, shown: Shown::of(content, payload) }
    }

    pub fn is_a_board(&self) -> bool {
        matches!(self.subject, Subject::Board(_))
    }

    /// For a message that may not show all that was sent.
    pub fn invalidate(&mut self) {
        self.shown = Shown::default();
    }
}

/// How an interaction's message came to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    /// Its first answer, as a new message.
    Answer,
    /// Written over the message that was clicked.
    InPlace,
    FollowUp,
}

/// Has boards follow whatever changes, for as long as the bot runs.
pub async fn run(app: Arc<App>) {
    tokio::join!(follow_changes(&app), make_up_for_a_crash(&app));
}

async fn follow_changes(app: &Arc<App>) {
    loop {
        for state in app.service.feed.with_boards().await {
            if !app.following.boards.contains_key(&state) {
                tell_board(app, state, board::News::Look);
            }
        }
    }
}

/// Posts the boards whose turn had been committed, but not announced, when the bot last stopped.
async fn make_up_for_a_crash(app: &Arc<App>) {
    for state in app.service.latest_boards().await.unwrap_or_default() {
        if let Ok(Some(content)) = screens::board(&app.service, state.0, state.1).await
            && app.service.board(state).await.is_ok_and(|posted| board::is_owed(&content, posted))
        {
            tell_board(app, state, board::News::Look);
        }
    }
}

impl Following {
    /// To be held until the request has been answered, so that boards do not post what its answer will.
    pub fn attend(&self, request: &Request) -> Answering {
        let room = if request.reaches_channel { request.channel_upload_limit } else { request.upload_limit };
        self.channels.attend(request.call.key, &request.token, request.reaches_channel, room)
    }

    /// Whether the bot can post in a request's channel by itself, by its permissions and by what Discord has said since.
    pub fn can_post(&self, request: &Request) -> bool {
        self.channels.access(request.call.key).uses_channel()
    }

    /// False if the bot cannot edit that board just now, so that the table has to be told some other way.
    pub fn reaches(&self, request: &Request, board: u64) -> bool {
        self.channels.access(request.call.key).board(board).is_some()
            || request.clicked.is_some_and(|it| it.message == board)
    }

    /// The board that was clicked, if only an interaction's token can edit it.
    pub async fn needs_token(&self, request: &Request) -> Option<StateKind> {
        let (key, clicked) = (request.call.key, request.clicked.filter(|clicked| !clicked.ephemeral)?);
        if self.channels.access(key).uses_channel() {
            return None;
        }
        for kind in [StateKind::Table, StateKind::Game] {
            if request.app.service.board((key, kind)).await.ok()?.message == Some(clicked.message) {
                return Some(kind);
            }
        }
        None
    }

    /// For a click on a board that has had a silent answer.
    pub fn lend_token(&self, request: &Request, kind: StateKind) {
        let Some(clicked) = request.clicked else { return };
        self.channels.set_token(request.call.key, clicked.message, Some(Token::new(&request.token, None)));
        tell_board(&request.app, (request.call.key, kind), board::News::Look);
    }

    /// Learns of a message that Discord has accepted in answer to a request.
    pub async fn sent(
        &self,
        request: &Request,
        route: Route,
        message: Option<u64>,
        follows: Option<Follows>,
    ) {
        let (app, key, user) = (&request.app, request.call.key, request.call.actor.id);
        let token = || Token::new(&request.token, message.filter(|_| route == Route::FollowUp));
        if let Some(clicked) = request.clicked.filter(|clicked| clicked.ephemeral && route == Route::InPlace)
        {
            for inbox in [StateKind::Table, StateKind::Game]
                .iter()
                .filter_map(|kind| self.hands.get(&((key, *kind), user)))
            {
                _ = inbox.send(hand::News::Replaced(clicked.message));
            }
        }
        let Some(Follows { subject, cue, unseen, shown }) = follows else { return };
        let viewer = matches!(subject, Subject::Hand(_)).then_some(user);
        match (subject, message) {
            (Subject::Board(kind), Some(id)) => {
                self.channels.set_token(key, id, Some(token()));
                self.channels.set_denied(key, false);
                // Nobody is notified of an edit.
                let posted = Posted { message, cue: cue.filter(|_| route != Route::InPlace) };
                let left = match app.service.board_posted((key, kind), posted).await {
                    Ok(stale) => stale.map(board::News::Stale),
                    Err(_) => Some(board::News::Unrecorded(posted)),
                };
                let answered = board::News::Answered(id, Box::new(shown), request.call.at);
                left.into_iter().chain([answered]).for_each(|news| tell_board(app, (key, kind), news));
            }
            // Without its id, a follow-up's token would lead to what was clicked, where a hand must never be written.
            (Subject::Hand(hand), _) if route != Route::FollowUp || message.is_some() => {
                let state =
                    (key, if hand.place.engine == Engine::Game { StateKind::Game } else { StateKind::Table });
                let open = hand::Open {
                    user,
                    message,
                    token: token(),
                    hand: *hand,
                    upload_limit: request.upload_limit,
                    _watching: app.service.watchers.add(state, user),
                };
                let news = hand::News::Opened(Box::new((open, shown)), request.call.at);
                tell::<_, Hand>(app, &self.hands, (state, user), state, "a hand", news);
            }
            _ => {}
        }
        app.service.games.shown(key, unseen, viewer).await;
    }

    /// Discord failed to take a request's answer, so a game's clock waits until it takes the board again.
    pub fn unanswered(request: &Request) {
        request.app.service.uptime.interrupt(request.call.key, Timestamp::now());
        tell_board(&request.app, (request.call.key, StateKind::Game), board::News::Doubt);
    }

    pub fn forget_idle(&self) {
        self.channels.forget_idle();
    }
}

fn tell_board(app: &Arc<App>, state: StateKey, news: board::News) {
    tell::<_, Board>(app, &app.following.boards, state, state, "a board", news);
}

/// Starts the follower if there is none.
fn tell<K: Copy + Eq + Hash + Send + Sync + 'static, F: Follower>(
    app: &Arc<App>,
    inboxes: &Inboxes<K, F>,
    name: K,
    state: StateKey,
    what: &'static str,
    news: F::News,
) {
    let start = || {
        let ((sender, inbox), inboxes) = (unbounded_channel(), Arc::clone(inboxes));
        // News is sent under the map's lock, so none can arrive between this look and the removal.
        let task = Task::<F>::new(Arc::clone(app), state, inbox);
        tokio::spawn(
            task.run(what, move |inbox| inboxes.remove_if(&name, |_, _| inbox.is_empty()).is_some()),
        );
        sender
    };
    let mut inbox = inboxes.entry(name).or_insert_with(start);
    if inbox.is_closed() {
        *inbox = start();
    }
    _ = inbox.send(news);
}
