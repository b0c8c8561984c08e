//! The one way in for every gateway event, and the promise that every interaction is answered in time.

use std::collections::{HashSet, VecDeque};
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use poise::serenity_prelude as serenity;
use serenity::{ActionRowComponent, ComponentInteractionDataKind, FullEvent, Interaction};

use super::deliver::Delivery;
use super::flood::Allowance;
use super::sender::Body;
use super::{App, Click, Request, commands, failures, upkeep};
use crate::monitor::METRICS;
use crate::present::{Reply, text};
use crate::service::Failure;

/// Discord waits 3 seconds for a first answer; the rest is left for the way there and back.
const PATIENCE: Duration = Duration::from_millis(1800);
const AUTOCOMPLETE_RESULT: u8 = 8;
const REMEMBERED_INTERACTIONS: usize = 4096;

pub struct Dispatcher {
    app: Arc<App>,
    options: poise::FrameworkOptions<Request, Failure>,
    bot: serenity::UserId,
    shards: OnceLock<Arc<serenity::ShardManager>>,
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
    pub fn new(app: Arc<App>, bot: serenity::UserId) -> Self {
        let options = poise::FrameworkOptions {
            commands: commands::all(),
            on_error: |error| Box::pin(async move { failures::settle(error) }),
            // Otherwise poise remembers every user and channel for ever.
            manual_cooldowns: true,
            ..Default::default()
        };
        Self { app, options, bot, shards: OnceLock::new(), recent: Mutex::default() }
    }

    async fn interact(&self, context: &serenity::Context, interaction: Interaction) {
        let Some(request) = Request::new(Arc::clone(&self.app), &interaction) else { return };
        if !self.recent.lock().unwrap_or_else(PoisonError::into_inner).is_new(request.call.interaction) {
            return;
        }
        METRICS.interactions.inc();
        let arrived = Instant::now();
        if let Interaction::Autocomplete(_) = interaction {
            return Box::pin(self.suggest(context, &request, interaction)).await;
        }
        let _answering = self.app.following.attend(&request);
        let mut delivery = Delivery::new(&request);
        let mut work = pin!(async {
            let reply = failures::whatever_happens(self.handle(context, &request, interaction)).await?;
            Some(Delivery::prepare(&request, reply).await)
        });
        let prepared = match tokio::time::timeout(PATIENCE, &mut work).await {
            Ok(prepared) => prepared,
            Err(_) => {
                METRICS.deferred.inc();
                tokio::join!(Box::pin(delivery.defer()), work).1
            }
        };
        if let Some(prepared) = prepared {
            delivery.send(prepared).await;
            METRICS.answer_seconds.observe(arrived.elapsed().as_secs_f64());
        }
    }

    /// Suggestions cannot be deferred, so when they are slow or break there are none.
    async fn suggest(&self, context: &serenity::Context, request: &Request, interaction: Interaction) {
        let is_admitted = self.admit(request, Allowance::Typing).is_ok();
        if is_admitted {
            let work = AssertUnwindSafe(self.run_command(context, request, interaction)).catch_unwind();
            if let Ok(Ok(())) = tokio::time::timeout(PATIENCE, work).await
                && request.take_outcome().is_none()
            {
                return;
            }
        }
        let nothing = serde_json::json!({ "type": AUTOCOMPLETE_RESULT, "data": { "choices": [] } });
        let nothing = Body::new(&nothing, Vec::new());
        let sent = self.app.sender.callback(request.call.interaction, &request.token, nothing, false);
        if let Err(error) = sent.await {
            tracing::debug!("no suggestions were delivered: {error}");
        }
        // A library that is slow to load would otherwise be begun and abandoned at every keystroke.
        if is_admitted {
            _ = request.library().await;
        }
    }

    fn admit(&self, request: &Request, allowance: Allowance) -> Result<(), Failure> {
        self.app.flood.admit(request.call.actor.id, allowance, Instant::now()).map_err(|wait| {
            METRICS.slowed.inc();
            let wait = text::counted(wait.as_secs() + 1, "second");
            Failure::declined(format!("You are going too fast, so nothing changed. Try again in {wait}."))
        })
    }

    async fn handle(
        &self,
        context: &serenity::Context,
        request: &Request,
        interaction: Interaction,
    ) -> Result<Reply, Failure> {
        self.admit(request, Allowance::Acting)?;
        let (id, values) = match interaction {
            Interaction::Component(it) => (it.data.custom_id, picks(it.data.kind)),
            Interaction::Modal(it) => (it.data.custom_id, answers(it.data.components)),
            command => {
                self.run_command(context, request, command).await;
                return request
                    .take_outcome()
                    .unwrap_or_else(|| Err(Failure::internal("a command gave no answer")));
            }
        };
        // Boxed, so that a draw does not carry the state of every click handler around.
        Box::pin(commands::click(request, &id, &Click { values })).await
    }

    async fn run_command(&self, context: &serenity::Context, request: &Request, interaction: Interaction) {
        let Some(shard_manager) = self.shards.get() else { return };
        let framework = poise::FrameworkContext {
            serenity_context: context,
            bot_id: self.bot,
            options: &self.options,
            user_data: request,
            shard_manager,
        };
        Box::pin(poise::dispatch_event(framework, FullEvent::InteractionCreate { interaction })).await;
    }
}

#[serenity::async_trait]
impl serenity::Framework for Dispatcher {
    async fn init(&mut self, client: &serenity::Client) {
        self.shards = OnceLock::from(Arc::clone(&client.shard_manager));
    }

    async fn dispatch(&self, context: serenity::Context, event: FullEvent) {
        upkeep::observe(&self.app, &event).await;
        match event {
            FullEvent::InteractionCreate { interaction } => {
                let _in_flight = self.app.tasks.token();
                self.interact(&context, interaction).await;
            }
            FullEvent::Ready { data_about_bot } => {
                tracing::info!("connected as {} (shard {})", data_about_bot.user.name, context.shard_id);
            }
            event => self.app.voice.follow(&event),
        }
    }
}

fn picks(kind: ComponentInteractionDataKind) -> Vec<String> {
    match kind {
        ComponentInteractionDataKind::StringSelect { values } => values,
        _ => Vec::new(),
    }
}

fn answers(rows: Vec<serenity::ActionRow>) -> Vec<String> {
    let inputs = rows.into_iter().flat_map(|row| row.components);
    inputs
        .filter_map(|input| match input {
            ActionRowComponent::InputText(input) => Some(input.value.unwrap_or_default()),
            _ => None,
        })
        .collect()
}
