//! One open page: what it shows, what it has been sent, and what it asks for.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::AssertUnwindSafe;
use std::pin::pin;

use futures_util::FutureExt;
use tokio::sync::watch;

use super::chat::Chat;
use super::protocol::{Drag, Handling, Incoming, Order, Outgoing, Present, Pressed};
use super::rooms::Presence;
use super::site::Site;
use super::updates::{Page, Sent};
use super::{order, play};
use crate::heavy::fairly;
use crate::ids::{TableKey, Timestamp, UserId};
use crate::scene::{Press, Scene, Stage};
use crate::service::{Call, Changed, Failure, PassId, Session, StateKind};
use crate::table::{Action, DeckRef};

const ENDED: &str = "Your session at this table has ended. Use /table web in Discord for a new link.";

pub struct Visit<'a> {
    site: &'a Site,
    session: Session,
    is_stream: bool,
    presence: Presence<'a>,
    table: watch::Receiver<Changed>,
    game: watch::Receiver<Changed>,
    /// How many changes there had been that might have ended the session, when that was last checked.
    doubts: u64,
    showing: StateKind,
    /// How far the channel's game is, if it has one.
    stage: Option<Stage>,
    sent: Sent,
    chat: Chat,
    seats: Vec<Option<UserId>>,
    people: Vec<Present>,
    drags: Vec<(u32, Drag)>,
    /// Messages for the socket to send.
    pub outbox: Vec<String>,
}

pub enum Stop {
    /// The page will connect again.
    Lost,
    /// It need not, for this reason.
    Ended(String),
}

pub enum News {
    State(StateKind),
    Room,
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Damaged(_) => Self::Ended(failure.report()),
            _ => Self::Lost,
        }
    }
}

impl<'a> Visit<'a> {
    pub async fn begin(site: &'a Site, id: PassId, is_stream: bool) -> Result<Self, Stop> {
        let session = site.service.session(id).await?.ok_or_else(|| Stop::Ended(ENDED.into()))?;
        let pass = &session.pass;
        let [table, game] =
            [StateKind::Table, StateKind::Game].map(|kind| site.service.feed.subscribe((pass.key, kind)));
        let presence = site.rooms.enter(pass.key, &pass.person, is_stream).map_err(Stop::Ended)?;
        let channel = (!pass.place.is_empty()).then(|| format!("#{}", pass.place));
        let welcome = Outgoing::Welcome { name: &pass.person.name, channel, now: Timestamp::now() }.text();
        let doubts = table.borrow().doubts();
        let mut visit = Self {
            site,
            session,
            is_stream,
            presence,
            table,
            game,
            doubts,
            showing: StateKind::Table,
            stage: None,
            sent: Sent::new(site.faces.for_socket(id, site.seal)),
            chat: Chat::default(),
            seats: Vec::new(),
            people: Vec::new(),
            drags: Vec::new(),
            outbox: vec![welcome],
        };
        fairly(visit.key().owner(), pin!(visit.show(true))).await?;
        Ok(visit)
    }

    pub fn key(&self) -> TableKey {
        self.session.pass.key
    }

    /// Waits for something that the page may have to be told.
    pub async fn news(&mut self) -> News {
        tokio::select! {
            _ = self.table.changed() => News::State(StateKind::Table),
            _ = self.game.changed() => News::State(StateKind::Game),
            _ = self.presence.pages.changed() => News::Room,
        }
    }

    pub async fn follow(&mut self, news: News) -> Result<(), Stop> {
        match news {
            News::State(kind) => self.show(kind == StateKind::Game).await,
            News::Room => {
                self.show_room();
                Ok(())
            }
        }
    }

    pub async fn check_session(&mut self) -> Result<(), Stop> {
        self.session =
            self.site.service.session(self.session.id).await?.ok_or_else(|| Stop::Ended(ENDED.into()))?;
        Ok(())
    }

    pub async fn take(&mut self, incoming: Result<Incoming, (Option<u64>, String)>) -> Result<(), Stop> {
        match incoming {
            Ok(Incoming::Leave) => {
                self.site.service.end_session(&self.session).await?;
                return Err(Stop::Ended("You have left. Use /table web in Discord to come back.".into()));
            }
            Ok(Incoming::Drag { drag }) => self.presence.drag(drag),
            Ok(Incoming::Ping | Incoming::Hello { .. }) => self.outbox.push(Outgoing::Pong.text()),
            Ok(
                request @ (Incoming::Press { id, .. }
                | Incoming::Intent { id, .. }
                | Incoming::Note { id, .. }
                | Incoming::Open { id, .. }),
            ) => self.answer(id, request).await?,
            Err((id, reason)) => {
                self.outbox.push(Outgoing::Refused { id, reason: &reason, offers: Vec::new() }.text());
            }
        }
        Ok(())
    }

    async fn answer(&mut self, id: u64, request: Incoming) -> Result<(), Stop> {
        self.settle_doubts().await?;
        // The page would send an unanswered request again for ever.
        let outcome = AssertUnwindSafe(self.carry_out(id, request)).catch_unwind().await;
        let outcome = outcome.unwrap_or_else(|_| Err(Failure::internal("a request panicked")));
        // This page has shown its own move already, so the others are told first.
        tokio::task::yield_now().await;
        let has_game_changed = self.game.has_changed().unwrap_or(true);
        self.show(has_game_changed).await?;
        self.outbox.push(match outcome {
            Ok(page) => self.sent.done(id, page),
            // Its first arrival was acted on, and the answer lost.
            Err(Failure::Duplicate) => self.sent.done(id, None),
            Err(failure) => play::refused(id, &failure),
        });
        Ok(())
    }

    async fn carry_out(&mut self, id: u64, request: Incoming) -> Result<Option<Page>, Failure> {
        let (service, call) = (&self.site.service, self.call(id));
        let admitted = if self.is_stream {
            Err(Failure::declined("This view is for watching. Play in your own page."))
        } else {
            self.site.host.admit(call.actor.id)
        };
        if let Err(failure) = admitted {
            // Somebody who is told that a move which counted changed nothing would make it a second time.
            service.refuse_repeat(&call).await?;
            return Err(failure);
        }
        match request {
            Incoming::Press { press: Pressed { command, cards, mark, answers }, .. } => {
                let press = |command| Press { command, cards, mark, answers };
                match command {
                    Order::Table(command) => {
                        return play::press(service, &call, StateKind::Table, &press(command)).await;
                    }
                    Order::Game(command) => {
                        return play::press(service, &call, StateKind::Game, &press(command)).await;
                    }
                    Order::Draw(deck) => play::draw(service, &call, deck).await?,
                    Order::Shuffle(deck, what, seen) => {
                        let shuffle = Action::Shuffle { deck: DeckRef::Id(deck), what, seen: Some(seen) };
                        play::act(service, &call, shuffle).await?;
                    }
                    Order::ShufflePlayed(deck, seen) => {
                        play::act(service, &call, Action::ShufflePlayed { deck, seen }).await?;
                    }
                    Order::StartSetup(name) => play::start_setup(service, &call, name).await?,
                    Order::StartGame(name) => {
                        return play::start_game(service, &call, &name).await.and(Ok(None));
                    }
                    Order::ShowTable => {}
                    Order::ShowGame => {
                        self.showing = StateKind::Game;
                        return Ok(None);
                    }
                }
                self.showing = StateKind::Table;
                Ok(None)
            }
            Incoming::Intent { intent: Handling::Order { cards, mark }, .. } => {
                let hand = self.scene(self.showing).await?.and_then(|scene| scene.hand);
                let hand = hand.filter(|hand| hand.mark == mark);
                let hand =
                    hand.ok_or_else(|| Failure::declined("Your hand has changed. Put it in order again."))?;
                self.session.hand_order = order::remember(&hand, &cards);
                service.save_hand_order(&self.session).await.and(Ok(None))
            }
            Incoming::Intent { intent: Handling::AtTable(intent), .. } => {
                play::press(service, &call, StateKind::Table, &intent.into()).await
            }
            Incoming::Note { text, .. } => play::note(service, &call, text).await.and(Ok(None)),
            Incoming::Open { screen, .. } => play::list(service, &call, screen).await.map(Some),
            Incoming::Hello { .. } | Incoming::Leave | Incoming::Drag { .. } | Incoming::Ping => Ok(None),
        }
    }

    fn call(&self, id: u64) -> Call {
        // Discord's ids never have their top bit set, so no request here can be taken for an interaction.
        let (pass, mut hasher) = (&self.session.pass, DefaultHasher::new());
        (self.session.id, id).hash(&mut hasher);
        let interaction = hasher.finish() | (1 << 63);
        Call {
            key: pass.key,
            interaction,
            actor: pass.person.clone(),
            moderator: pass.moderator,
            at: Timestamp::now(),
        }
    }

    async fn settle_doubts(&mut self) -> Result<(), Stop> {
        let doubts = self.table.borrow().doubts();
        if std::mem::replace(&mut self.doubts, doubts) != doubts {
            self.check_session().await?;
        }
        Ok(())
    }

    /// Sends what has changed. A game takes over the page when it begins, and stays until the player turns from it.
    async fn show(&mut self, has_game_changed: bool) -> Result<(), Stop> {
        self.table.mark_unchanged();
        self.settle_doubts().await?;
        let mut game = None;
        if has_game_changed || self.showing == StateKind::Game {
            self.game.mark_unchanged();
            game = self.scene(StateKind::Game).await?;
            let (before, now) = (self.stage, game.as_ref().map(|game| game.status.stage));
            if now != before && matches!(now, Some(Stage::Lobby | Stage::Playing)) {
                self.showing = StateKind::Game;
            }
            self.stage = now;
        }
        let mut scene = match game.filter(|_| self.showing == StateKind::Game) {
            Some(mut game) => {
                let changes = self.table.borrow().count;
                if self.chat.is_behind(changes) {
                    let table =
                        self.presence.reading.table(&self.site.service, self.key(), changes, None).await;
                    table.into_iter().flatten().for_each(|table| self.chat.hear(changes, &table, &game));
                }
                self.chat.add_to(&mut game.log);
                game
            }
            None => {
                (self.showing, self.chat) = (StateKind::Table, Chat::default());
                self.scene(StateKind::Table).await?.ok_or(Stop::Lost)?
            }
        };
        if let Some(hand) = &mut scene.hand {
            order::arrange(hand, &self.session.hand_order);
        }
        let has_other =
            self.showing == StateKind::Game || self.stage.is_some_and(|stage| stage != Stage::Over);
        self.outbox.extend(self.sent.update(self.showing, &scene, has_other));
        self.seats = scene.seats.iter().map(|seat| seat.user).collect();
        self.show_room();
        Ok(())
    }

    async fn scene(&self, kind: StateKind) -> Result<Option<Scene>, Failure> {
        let (service, pass, changes) = (&self.site.service, &self.session.pass, self.table.borrow().count);
        let viewer = (!self.is_stream).then_some(pass.person.id);
        match kind {
            StateKind::Table => self.presence.reading.table(service, pass.key, changes, viewer).await,
            StateKind::Game => play::game(service, pass.key, viewer).await,
        }
    }

    fn show_room(&mut self) {
        let pages = self.presence.pages.borrow_and_update();
        let (mut users, mut people, mut drags) = (Vec::new(), Vec::new(), Vec::new());
        for (page, person) in pages.iter().filter_map(|page| Some((page, page.person.as_ref()?))) {
            if !users.contains(&person.id) {
                users.push(person.id);
                let seat = self.seats.iter().position(|user| *user == Some(person.id));
                people.push(Present { name: person.name.clone(), seat });
            }
            if let Some(drag) = page.drag.filter(|_| page.number != self.presence.number) {
                drags.push((page.number, drag));
                if !self.drags.contains(&(page.number, drag)) {
                    self.outbox.push(
                        Outgoing::Drag { who: page.number, name: &person.name, drag: Some(drag) }.text(),
                    );
                }
            }
        }
        let let_go = self.drags.iter().filter(|(who, _)| drags.iter().all(|(dragger, _)| dragger != who));
        self.outbox.extend(let_go.map(|&(who, _)| Outgoing::Drag { who, name: "", drag: None }.text()));
        if people != self.people {
            self.outbox.push(Outgoing::Present { people: &people }.text());
        }
        (self.people, self.drags) = (people, drags);
    }
}
