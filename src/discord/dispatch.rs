//! The one way in for every gateway event.
//!
//! What must hold: every interaction is answered within Discord's three seconds, even if its handler panics. Slow work is deferred
//! privately, since a placeholder cannot be made private later; a public answer then follows as a message of its own. Of a press,
//! only the few fields that matter are read, since it brings its whole message along.

use std::collections::{HashSet, VecDeque};
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use futures_util::FutureExt;
use poise::serenity_prelude::{CommandInteraction, CommandType};
use serde_json::json;

use super::deliver::{self, Delivery, PATIENCE, Prepared};
use super::flood::Allowance;
use super::framework::Framework;
use super::gateway::{Asked, Event, Interaction, News};
use super::sender::Body;
use super::{App, Click, Request, commands, failures, suggestion_names, upkeep};
use crate::heavy;
use crate::monitor::METRICS;
use crate::present::{Answer, Reply};
use crate::service::Failure;

const AUTOCOMPLETE_RESULT: u8 = 8;
const REMEMBERED_INTERACTIONS: usize = 4096;
/// The log target that tells when work is over. Tests wait for its lines.
const PROGRESS: &str = "cutdeck::progress";

pub struct Dispatcher {
    app: Arc<App>,
    framework: Framework,
    recent: Mutex<Recent>,
}

/// The latest interactions. The store keeps a repeated one from acting twice; this keeps it from being
/// answered twice.
#[derive(Default)]
struct Recent {
    ids: HashSet<u64>,
    order: VecDeque<u64>,
}

impl Recent {
    fn is_new(&mut self, id: u64) -> bool {
        if !self.ids.insert(id) {
            return false;
        }
        self.order.push_back(id);
        if self.order.len() > REMEMBERED_INTERACTIONS
            && let Some(oldest) = self.order.pop_front()
        {
            self.ids.remove(&oldest);
        }
        true
    }
}

impl Dispatcher {
    pub fn new(app: Arc<App>, framework: Framework) -> Arc<Self> {
        Arc::new(Self { app, framework, recent: Mutex::default() })
    }

    /// Takes an event without waiting for anything.
    pub fn receive(self: &Arc<Self>, event: Event) {
        let (dispatcher, tasks) = (Arc::clone(self), &self.app.tasks);
        match event {
            Event::Interaction(interaction) => {
                tasks.spawn(dispatcher.interact(interaction));
            }
            Event::Unreadable(address) => {
                let words = "I could not read that, so nothing changed. Tell whoever hosts this bot.";
                tasks.spawn(async move {
                    deliver::tell(&dispatcher.app, address.id.get(), &address.token, words).await
                });
            }
            Event::News(news) => {
                if let News::Ready(ready) = &*news {
                    let (shard, _) = ready.shard.unwrap_or_default();
                    tracing::info!("connected as {} (shard {shard})", ready.user.username);
                }
                self.app.voice.follow(&news);
                tasks.spawn(async move { upkeep::observe(&dispatcher.app, &news).await });
            }
            Event::Pulse => tracing::debug!(target: PROGRESS, "work in flight: {}", tasks.len()),
        }
    }

    async fn interact(self: Arc<Self>, interaction: Box<Interaction>) {
        let Interaction { origin, mut asked } = *interaction;
        let request = Request::new(Arc::clone(&self.app), origin);
        if !self.recent.lock().unwrap_or_else(PoisonError::into_inner).is_new(request.call.interaction) {
            return;
        }
        METRICS.interactions.inc();
        let arrived = Instant::now();
        if let Asked::Suggestions(command) = &mut asked {
            return Box::pin(self.suggest(&request, command)).await;
        }
        let _answering = self.app.following.attend(&request);
        let request = Arc::new(request);
        let mut delivery = Delivery::new(&request);
        // A task of its own, so that the clock is watched even while one long step holds its thread.
        let mut work = tokio::spawn(self.prepare(Arc::clone(&request), asked));
        let prepared = match tokio::time::timeout(PATIENCE, &mut work).await {
            Ok(prepared) => prepared,
            Err(_) => {
                METRICS.deferred.inc();
                tokio::join!(Box::pin(delivery.defer()), work).1
            }
        };
        if let Ok(Some(prepared)) = prepared {
            delivery.send(prepared).await;
            METRICS.answer_seconds.observe(arrived.elapsed().as_secs_f64());
            tracing::debug!(target: PROGRESS, "finished interaction {}", request.call.interaction);
        }
    }

    async fn prepare(self: Arc<Self>, request: Arc<Request>, asked: Asked) -> Option<Prepared> {
        let work = pin!(async {
            let reply = failures::reply_to(self.handle(&request, asked)).await?;
            Some(Delivery::prepare(&request, reply).await)
        });
        heavy::fairly(request.call.key.owner(), work).await
    }

    /// Suggestions cannot be deferred, so when they are slow or break there are none.
    async fn suggest(&self, request: &Request, command: &mut CommandInteraction) {
        let (mut choices, mut was_slow) = (Vec::new(), false);
        if self.admit(request, Allowance::Typing).is_ok() {
            let work = pin!(suggestion_names::suggest(&self.framework, request, command));
            let work = AssertUnwindSafe(heavy::fairly(request.call.key.owner(), work));
            match tokio::time::timeout(PATIENCE, work.catch_unwind()).await {
                Ok(found) => choices = found.unwrap_or_default(),
                Err(_) => was_slow = true,
            }
        }
        let body =
            Body::new(&json!({ "type": AUTOCOMPLETE_RESULT, "data": { "choices": choices } }), Vec::new());
        match self.app.sender.callback(request.call.interaction, &request.token, body, false).await {
            Err(error) if error.is_invalid() => error.log("a list of suggestions"),
            // The next keystroke asks again.
            Err(error) => tracing::debug!("no suggestions were delivered: {error}"),
            Ok(_) => {}
        }
        tracing::debug!(target: PROGRESS, "finished interaction {}", request.call.interaction);
        // A library that is slow to load would otherwise be begun and abandoned at every keystroke.
        if was_slow {
            _ = request.library().await;
        }
    }

    fn admit(&self, request: &Request, allowance: Allowance) -> Result<(), Failure> {
        self.app.flood.check(request.call.actor.id, allowance)
    }

    async fn handle(&self, request: &Request, asked: Asked) -> Result<Reply, Failure> {
        self.admit(request, Allowance::Acting)?;
        let (id, values) = match asked {
            Asked::Control(id, values) => (id, values),
            Asked::Command(it) if it.data.kind == CommandType::PrimaryEntryPoint => {
                return Ok(Answer::LaunchActivity.into());
            }
            Asked::Command(mut command) if command.data.kind == CommandType::ChatInput => {
                suggestion_names::put_values(&self.framework, request, &mut command).await;
                Box::pin(self.framework.run(request, &command)).await;
                return request
                    .take_outcome()
                    .unwrap_or_else(|| Err(Failure::internal("a command gave no answer")));
            }
            _ => return Err(Failure::declined("That command is not one of mine. Use /help to see them.")),
        };
        // Boxed, so that a draw does not carry the state of every click handler around.
        Box::pin(commands::click(request, &id, &Click { values })).await
    }
}
