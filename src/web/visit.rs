//! One open page: what it shows, what it has been sent, and what it asks for.

use std::panic::AssertUnwindSafe;
use std::pin::pin;

use futures_util::FutureExt;
use tokio::sync::watch;

use super::log::{self, Followed};
use super::play::Outcome;
use super::protocol::{self, Drag, Gesture, Incoming, LogPlace, Outgoing, Person, Welcome};
use super::rooms::Presence;
use super::site::Site;
use super::updates::Sent;
use super::{gallery, limits, order, play};
use crate::fingerprint;
use crate::heavy::fairly;
use crate::ids::{self, TableKey, Timestamp, UserId};
use crate::listener::Admission;
use crate::scene::{Command, Engine, Press, Scene, Stage};
use crate::service::{Call, Changed, Failure, Pass, PassId, Session, StateKind, Watching};
use crate::web::command::Order;

const ENDED: &str = "Your session at this table has ended. Press Open table in Discord for a new link.";

pub struct Visit<'a> {
    site: &'a Site,
    session: Session,
    is_stream: bool,
    presence: Presence<'a>,
    table: watch::Receiver<Changed>,
    game: watch::Receiver<Changed>,
    /// How many changes there had been that might have ended the session, when that was last checked.
    invalidations: u64,
    /// When Discord was last asked whether its holder is still a member.
    checked: Timestamp,
    showing: Engine,
    /// Spares its player the ping of a turn that they can see coming.
    watching: Option<Watching>,
    /// How far the channel's game is, if it has one.
    stage: Option<Stage>,
    sent: Sent,
    log: Followed,
    /// The feed's count of the table's changes when its lines were last read.
    table_changes: Option<u64>,
    seats: Vec<Option<UserId>>,
    people: Vec<Person>,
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
        let invalidations = table.borrow().invalidations();
        let session = session_of(site, id).await?;
        let pass = &session.pass;
        let channel = (!pass.place.is_empty()).then(|| format!("#{}", pass.place));
        let welcome =
            Outgoing::Welcome(Welcome { name: &pass.person.name, channel, now: Timestamp::now() }).text();
        let mut visit = Self {
            site,
            session,
            is_stream,
            presence,
            table,
            game,
            invalidations,
            checked: site.service.now(),
            showing: Engine::Table,
            watching: None,
            stage: None,
            sent: Sent::new(site.faces.for_socket(id, site.seal)),
            log: Followed::default(),
            table_changes: None,
            seats: Vec::new(),
            people: Vec::new(),
            drags: Vec::new(),
            outbox: vec![welcome],
        };
        visit.log.needs_reloading = true;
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
            Ok(Incoming::Earlier { cursor }) => {
                let earlier = play::log(&self.site.service, self.key(), self.viewer(), Some(cursor)).await?;
                self.outbox.push(log::message(LogPlace::Before, &earlier));
            }
            Ok(Incoming::Drag { drag }) => self.presence.drag(drag),
            Ok(Incoming::Ping | Incoming::Hello { .. }) => self.outbox.push(Outgoing::Pong.text()),
            Ok(
                request @ (Incoming::Press { id, .. }
                | Incoming::Gesture { id, .. }
                | Incoming::Chat { id, .. }
                | Incoming::Browse { id, .. }),
            ) => self.answer(id, request).await?,
            Err((id, reason)) => {
                self.outbox.push(self.sent.refused(id, &reason, None));
            }
        }
        Ok(())
    }

    async fn answer(&mut self, id: u64, request: Incoming) -> Result<(), Stop> {
        self.recheck_if_invalidated().await?;
        // The page would send an unanswered request again for ever.
        let outcome = AssertUnwindSafe(self.carry_out(id, request)).catch_unwind().await;
        let outcome = outcome.unwrap_or_else(|_| Err(Failure::internal("a request panicked")));
        let outcome = self.made_sure_of(id, outcome).await?;
        // This page has shown its own move already, so the others are told first.
        tokio::task::yield_now().await;
        let has_game_changed = self.game.has_changed().unwrap_or(true);
        self.show(has_game_changed).await?;
        self.outbox.push(match outcome {
            Ok(Outcome { mark, page }) => self.sent.done(id, mark, page.as_ref()),
            // Its first arrival was acted on, and the answer lost.
            Err(Failure::Duplicate) => self.sent.done(id, None, None),
            Err(failure) => play::refused(&mut self.sent, id, &failure),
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

    async fn carry_out(&mut self, id: u64, request: Incoming) -> Result<Outcome, Failure> {
        let (service, call) = (&self.site.service, self.call(id));
        if self.is_stream {
            return Err(Failure::declined("This view is for watching. Play in your own page."));
        }
        self.site.host.admit(call.actor.id)?;
        match request {
            Incoming::Press {
                press: protocol::Press { command: Order::Command(engine, command), cards, mark, answers },
                ..
            } => {
                let company = self.company();
                let outcome =
                    play::press(service, &call, engine, &Press { command, cards, mark, answers }, &company)
                        .await?;
                self.showing = engine;
                return Ok(outcome);
            }
            Incoming::Press { press: protocol::Press { command: Order::Show(engine), .. }, .. } => {
                self.showing = engine
            }
            Incoming::Gesture { gesture: Gesture::Order { cards, mark }, .. } => {
                let hand = self.scene(self.showing).await?.and_then(|scene| scene.hand);
                self.session.hand_order = order::remember(hand.as_ref(), &cards, mark)?;
                service.save_hand_order(&self.session).await?;
            }
            // The other gestures are written as the table's own commands are.
            Incoming::Gesture { gesture, .. } => {
                return play::press(
                    service,
                    &call,
                    Engine::Table,
                    &Command::of(&gesture).into(),
                    &self.company(),
                )
                .await;
            }
            Incoming::Chat { text, .. } => service.tables.chat(&call, &text).await?,
            Incoming::Browse { page, .. } => {
                return Ok(Outcome { mark: None, page: Some(service.page(&call, page).await?) });
            }
            Incoming::Hello { .. }
            | Incoming::Earlier { .. }
            | Incoming::Leave
            | Incoming::Drag { .. }
            | Incoming::Ping => {}
        }
        Ok(Outcome::default())
    }

    /// Whoever has this table open, once for each page.
    fn company(&self) -> Vec<ids::Person> {
        self.presence.pages.borrow().iter().filter_map(|page| page.person.as_deref().cloned()).collect()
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

    async fn recheck_if_invalidated(&mut self) -> Result<(), Stop> {
        let invalidations = self.table.borrow().invalidations();
        if std::mem::replace(&mut self.invalidations, invalidations) != invalidations {
            self.log.needs_reloading = true;
            self.check_session().await?;
        }
        self.check_membership_if_due().await
    }

    /// Sends what has changed. A game takes over the page when it begins, and stays until the player turns from it. Its result stays
    /// until something is played at the table.
    async fn show(&mut self, has_game_changed: bool) -> Result<(), Stop> {
        self.table.mark_unchanged();
        self.recheck_if_invalidated().await?;
        let mut game = None;
        if has_game_changed || self.showing == Engine::Game {
            self.game.mark_unchanged();
            game = self.scene(Engine::Game).await?;
            let now = game.as_ref().map(|game| game.status.stage);
            if now != self.stage
                && (matches!(now, Some(Stage::Lobby | Stage::Playing)) || self.stage.is_none())
            {
                self.showing = Engine::Game;
            }
            self.stage = now;
        }
        if game.is_none() {
            self.showing = Engine::Table;
        }
        let changes = Some(self.table.borrow().count);
        let has_table_changed = std::mem::replace(&mut self.table_changes, changes) != changes;
        let table = match self.showing {
            Engine::Table => self.scene(Engine::Table).await?,
            // A damaged table must not keep anybody from the game.
            Engine::Game if has_table_changed => self.scene(Engine::Table).await.ok().flatten(),
            Engine::Game => None,
        };
        if let Some((table, game)) = table.as_ref().zip(game.as_ref())
            && game.status.stage == Stage::Over
            && table.at > game.at
        {
            self.showing = Engine::Table;
        }
        self.follow_log([(Engine::Table, &table), (Engine::Game, &game)]).await?;
        let mut scene = if self.showing == Engine::Game { game } else { table }.ok_or(Stop::Lost)?;
        if let Some(hand) = &mut scene.hand {
            order::arrange(hand, &self.session.hand_order);
        }
        let has_other = self.showing == Engine::Game || self.stage.is_some_and(|stage| stage != Stage::Over);
        if gallery::is_needed(&scene) {
            let public = self.scene_for(self.showing, None).await?;
            self.outbox.extend(public.and_then(|public| self.sent.gallery.update(&public)));
        }
        self.outbox.extend(self.sent.update(self.showing, &scene, has_other));
        if !self.is_stream {
            let kind = if self.showing == Engine::Game { StateKind::Game } else { StateKind::Table };
            self.watching =
                Some(self.site.service.watchers.add((self.key(), kind), self.session.pass.person.id));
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

    async fn follow_log(&mut self, scenes: [(Engine, &Option<Scene>); 2]) -> Result<(), Failure> {
        for (engine, scene) in scenes {
            self.outbox.extend(scene.as_ref().and_then(|scene| self.log.follow(engine, &scene.log)));
        }
        if std::mem::take(&mut self.log.needs_reloading) {
            let end = play::log(&self.site.service, self.key(), self.viewer(), None).await?;
            self.outbox.push(log::message(LogPlace::Instead, &end));
        }
        Ok(())
    }

    fn viewer(&self) -> Option<UserId> {
        (!self.is_stream).then_some(self.session.pass.person.id)
    }

    async fn scene(&self, engine: Engine) -> Result<Option<Scene>, Failure> {
        self.scene_for(engine, self.viewer()).await
    }

    async fn scene_for(&self, engine: Engine, viewer: Option<UserId>) -> Result<Option<Scene>, Failure> {
        let changes = self.table.borrow().count;
        match engine {
            Engine::Table => {
                self.presence.reading.table(&self.site.service, self.key(), changes, viewer).await
            }
            Engine::Game => play::game(&self.site.service, self.key(), viewer).await,
        }
    }

    fn show_room(&mut self) {
        let pages = self.presence.pages.borrow_and_update();
        let (mut users, mut people, mut drags) = (Vec::new(), Vec::new(), Vec::new());
        for (page, person) in pages.iter().filter_map(|page| Some((page, page.person.as_ref()?))) {
            if !users.contains(&person.id) {
                users.push(person.id);
                let seat = self.seats.iter().position(|user| *user == Some(person.id));
                people.push(Person { name: person.name.clone(), seat });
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
