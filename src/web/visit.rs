//! One open page: what it shows, what it has been sent, and what it asks for.

use std::panic::AssertUnwindSafe;
use std::pin::pin;

use futures_util::FutureExt;
use tokio::sync::watch;

use super::chat::Chat;
use super::protocol::{Drag, Handling, Incoming, Order, Outgoing, Present, Pressed};
use super::rooms::Presence;
use super::site::Site;
use super::updates::{Page, Sent};
use super::{gallery, limits, order, play};
use crate::fingerprint;
use crate::heavy::fairly;
use crate::ids::{TableKey, Timestamp, UserId};
use crate::listener::Admission;
use crate::scene::{Press, Scene, Stage};
use crate::service::{Call, Changed, Failure, Pass, PassId, Session, StateKind};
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
    /// When Discord was last asked whether its holder is still a member.
    checked: Timestamp,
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
    pub async fn begin(
        site: &'a Site,
        id: PassId,
        is_stream: bool,
        connection: &Admission,
    ) -> Result<Self, Stop> {
        let pass = session_of(site, id).await?.pass;
        let [table, game] =
            [StateKind::Table, StateKind::Game].map(|kind| site.service.feed.subscribe((pass.key, kind)));
        let is_seated = play::is_seated(&site.service, pass.key, pass.person.id).await?;
        let presence = site.rooms.enter(pass.key, &pass.person, is_stream, is_seated).map_err(Stop::Ended)?;
        connection.keep();
        check_membership(site, pass).await;
        // It is read again after subscribing, so that its end cannot be missed.
        let doubts = table.borrow().doubts();
        let session = session_of(site, id).await?;
        let pass = &session.pass;
        let channel = (!pass.place.is_empty()).then(|| format!("#{}", pass.place));
        let welcome = Outgoing::Welcome { name: &pass.person.name, channel, now: Timestamp::now() }.text();
        let mut visit = Self {
            site,
            session,
            is_stream,
            presence,
            table,
            game,
            doubts,
            checked: site.service.now(),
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
        self.session = session_of(self.site, self.session.id).await?;
        Ok(())
    }

    pub async fn check_membership_if_due(&mut self) -> Result<(), Stop> {
        let now = self.site.service.now();
        if now >= self.checked.after(limits::BETWEEN_MEMBERSHIP_CHECKS) {
            self.checked = now;
            check_membership(self.site, self.session.pass.clone()).await;
            self.check_session().await?;
        }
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
        let outcome = self.made_sure_of(id, outcome).await?;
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

    /// A request may be the repeat of one that counted, so the page is told that nothing changed only once the journal says
    /// so. While the database is away it is left unanswered, and the page sends it again when it has connected anew.
    async fn made_sure_of<T>(
        &self,
        id: u64,
        outcome: Result<T, Failure>,
    ) -> Result<Result<T, Failure>, Stop> {
        let Err(failure) = outcome else { return Ok(outcome) };
        match self.site.service.refuse_repeat(&self.call(id)).await {
            Ok(()) if !failure.may_have_counted() => Ok(Err(failure)),
            Err(Failure::Duplicate) => Ok(Err(Failure::Duplicate)),
            _ => Err(Stop::Lost),
        }
    }

    async fn carry_out(&mut self, id: u64, request: Incoming) -> Result<Option<Page>, Failure> {
        let (service, call) = (&self.site.service, self.call(id));
        if self.is_stream {
            return Err(Failure::declined("This view is for watching. Play in your own page."));
        }
        self.site.host.admit(call.actor.id)?;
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
        let pass = &self.session.pass;
        let session = &self.session.id.0[..];
        let request = [&(session.len() as u64).to_le_bytes(), session, &id.to_le_bytes()].concat();
        let interaction = fingerprint::of_bytes(&request) | (1 << 63);
        Call {
            key: pass.key,
            interaction,
            actor: pass.person.clone(),
            moderator: self.site.service.now() < pass.moderator_until,
            at: Timestamp::now(),
        }
    }

    async fn settle_doubts(&mut self) -> Result<(), Stop> {
        let doubts = self.table.borrow().doubts();
        if std::mem::replace(&mut self.doubts, doubts) != doubts {
            self.check_session().await?;
        }
        self.check_membership_if_due().await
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
        if gallery::is_needed(&scene) {
            let public = self.scene_for(self.showing, None).await?;
            self.outbox.extend(public.and_then(|public| self.sent.gallery.update(&public)));
        }
        self.outbox.extend(self.sent.update(self.showing, &scene, has_other));
        if !self.is_stream {
            self.site
                .service
                .games
                .shown(self.key(), scene.status.unseen, Some(self.session.pass.person.id))
                .await;
        }
        self.seats = scene.seats.iter().map(|seat| seat.user).collect();
        self.show_room();
        Ok(())
    }

    async fn scene(&self, kind: StateKind) -> Result<Option<Scene>, Failure> {
        self.scene_for(kind, (!self.is_stream).then_some(self.session.pass.person.id)).await
    }

    async fn scene_for(&self, kind: StateKind, viewer: Option<UserId>) -> Result<Option<Scene>, Failure> {
        let (service, pass, changes) = (&self.site.service, &self.session.pass, self.table.borrow().count);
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

async fn session_of(site: &Site, id: PassId) -> Result<Session, Stop> {
    site.service.session(id).await?.ok_or_else(|| Stop::Ended(ENDED.into()))
}

/// The question has a task of its own, so that a late answer is still acted on.
async fn check_membership(site: &Site, pass: Pass) {
    _ = tokio::time::timeout(limits::FOR_MEMBERSHIP, tokio::spawn(site.host.check_membership(pass))).await;
}
