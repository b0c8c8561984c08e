//! Keeps the hands that players have open up to date, so that the next move is there when a play is settled.
//!
//! A private message can be edited only with the token of an interaction. Tokens are not stored: after a restart
//! or a quarter of an hour, a hand waits for its Refresh button.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use dashmap::DashMap;
use futures_util::future::join_all;

use crate::discord::sender::{TOKEN_LIFE, Target};
use crate::discord::{App, Request, attachments};
use crate::ids::{TableKey, UserId};
use crate::kittens::{PublicView, Step};
use crate::present::game::{self, HandPage};

/// Until then, the click that lent a token may not have been answered, and the token does not work.
const ANSWER_TIME: Duration = Duration::from_secs(3);
/// Lets a burst of moves become one edit.
const PAUSE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct OpenHands(DashMap<TableKey, Watched>);

#[derive(Default)]
struct Watched {
    hands: HashMap<UserId, OpenHand>,
    wanted: bool,
    has_task: bool,
}

#[derive(Clone)]
struct OpenHand {
    token: String,
    /// Unknown until a hand that was asked for on a public message has been sent.
    route: Option<Route>,
    given: Instant,
    upload_limit: usize,
    shows: Moment,
}

/// Where an interaction's token finds the private message that answered it.
#[derive(Clone, Copy)]
pub enum Route {
    Original,
    FollowUp(u64),
}

/// What decides whether a hand's buttons are current.
#[derive(Clone, Copy, PartialEq)]
struct Moment {
    step: Step,
    paused: bool,
    /// Someone may leave a nope window without changing its step.
    players_out: usize,
}

impl Moment {
    fn of(view: &PublicView) -> Self {
        let seats = view.round().into_iter().flat_map(|round| &round.seats);
        let players_out = seats.filter(|seat| seat.exit.is_some()).count();
        Self { step: view.step, paused: view.is_paused(), players_out }
    }
}

impl OpenHands {
    /// Follows the hand with which this request is answered.
    pub fn watch(&self, request: &Request, view: &PublicView) {
        let hand = OpenHand {
            token: request.token.clone(),
            // The token of a click on the board may lead to the board, where a hand must never be written.
            route: request.clicked.is_none_or(|clicked| clicked.ephemeral).then_some(Route::Original),
            given: Instant::now(),
            upload_limit: request.upload_limit,
            shows: Moment::of(view),
        };
        self.0.entry(request.call.key).or_default().hands.insert(request.call.actor.id, hand);
    }

    /// Learns where a request's answer went. Only for one that Discord has accepted as a new private message.
    pub fn sent_privately(request: &Request, route: Route) {
        let (app, key) = (&request.app, request.call.key);
        let Some(mut watched) = app.open_hands.0.get_mut(&key) else { return };
        let hand = watched.hands.get_mut(&request.call.actor.id);
        let Some(hand) = hand.filter(|hand| hand.token == request.token && hand.route.is_none()) else {
            return;
        };
        hand.route = Some(route);
        drop(watched);
        // A move may have been made while the hand was on its way.
        Self::refresh(app, key);
    }

    pub(super) fn refresh(app: &Arc<App>, key: TableKey) {
        let Some(mut watched) = app.open_hands.0.get_mut(&key) else { return };
        watched.wanted = true;
        if !std::mem::replace(&mut watched.has_task, true) {
            app.tasks.spawn(keep_current(Arc::clone(app), key));
        }
    }

    pub fn forget_expired(&self) {
        self.0.retain(|_, watched| {
            watched.hands.retain(|_, hand| hand.given.elapsed() < TOKEN_LIFE);
            watched.has_task || !watched.hands.is_empty()
        });
    }

    /// The hands to look at next; when there are none, the task's turn is over.
    fn next(&self, key: TableKey) -> Option<HashMap<UserId, OpenHand>> {
        let mut watched = self.0.get_mut(&key)?;
        watched.has_task = std::mem::take(&mut watched.wanted);
        watched.has_task.then(|| watched.hands.clone())
    }

    /// Records what an edit left on show, or that it failed.
    fn edited(&self, key: TableKey, user: UserId, shown: Option<Moment>) {
        let Some(mut watched) = self.0.get_mut(&key) else { return };
        let Some(hand) = watched.hands.get_mut(&user) else { return };
        match shown {
            Some(moment) => hand.shows = moment,
            None if hand.given.elapsed() < ANSWER_TIME => watched.wanted = true,
            None => drop(watched.hands.remove(&user)),
        }
    }
}

async fn keep_current(app: Arc<App>, key: TableKey) {
    loop {
        tokio::time::sleep(PAUSE).await;
        let Some(hands) = app.open_hands.next(key) else { return };
        join_all(hands.iter().map(|(user, hand)| redraw(&app, key, *user, hand))).await;
    }
}

async fn redraw(app: &App, key: TableKey, user: UserId, open: &OpenHand) {
    let target = match open.route {
        Some(Route::Original) => Target::Original { token: &open.token },
        Some(Route::FollowUp(message)) => Target::Sent { token: &open.token, message },
        None => return,
    };
    let Ok(Some((view, hand))) = app.service.games.hand(key, user).await else { return };
    let moment = Moment::of(&view);
    let Some(hand) = hand.reveal_to(user).filter(|_| moment != open.shows) else { return };
    let payload =
        attachments::payload(app, game::hand::page(&view, &hand, HandPage::Main), open.upload_limit).await;
    let sent = app.sender.edit(target, payload).await;
    app.open_hands.edited(key, user, sent.is_ok().then_some(moment));
}
