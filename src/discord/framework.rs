//! Runs poise's commands and suggestion functions, without its event loop or its sending.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use poise::serenity_prelude as serenity;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serenity::{CommandDataOption, CommandDataOptionValue, CommandInteraction};
use tokio::net::TcpListener;
use tokio::sync::Mutex;

use super::{Request, commands, failures};
use crate::service::Failure;

pub struct Framework {
    options: poise::FrameworkOptions<Request, Failure>,
    context: serenity::Context,
    shards: Arc<serenity::ShardManager>,
    bot: serenity::UserId,
}

#[derive(Deserialize, Serialize)]
pub struct Suggestion {
    pub name: String,
    pub value: Value,
}

impl Framework {
    /// poise wants a serenity context, which no command here uses. One can only be made from a shard that has an open
    /// socket, so a shard is opened on loopback for a moment. It never gets the token.
    pub async fn new(bot: serenity::UserId, client: reqwest::Client) -> serenity::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let address = listener.local_addr()?;
        let (ws_url, intents) =
            (Arc::new(Mutex::new(format!("ws://{address}/"))), serenity::GatewayIntents::empty());
        let info = serde_json::from_str("[0, 1]")?;
        let accept = async {
            let accepted = tokio_tungstenite::accept_async(listener.accept().await?.0).await;
            Ok(accepted.map_err(std::io::Error::other)?)
        };
        let (shard, _) =
            tokio::try_join!(serenity::Shard::new(Arc::clone(&ws_url), "", info, intents, None), accept)?;
        let http = serenity::HttpBuilder::new("").client(client).proxy(format!("http://{address}"));
        let http = Arc::new(http.ratelimiter_disabled(true).build());
        let (shards, _) = serenity::ShardManager::new(serenity::ShardManagerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: Vec::new(),
            framework: Arc::default(),
            shard_index: 0,
            shard_init: 0,
            shard_total: 1,
            ws_url,
            http: Arc::clone(&http),
            intents,
            presence: None,
        });
        let runner = serenity::ShardRunner::new(serenity::ShardRunnerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: Vec::new(),
            framework: None,
            manager: Arc::clone(&shards),
            shard,
            http: Arc::clone(&http),
        });
        let shard = serenity::ShardMessenger::new(&runner);
        let context = serenity::Context { data: Arc::default(), shard, shard_id: serenity::ShardId(0), http };
        // With automatic cooldowns, poise remembers every user and channel for ever.
        let options = poise::FrameworkOptions {
            commands: commands::all(),
            manual_cooldowns: true,
            ..Default::default()
        };
        Ok(Self { options, context, shards, bot })
    }

    /// Runs a command, which leaves its outcome in the request.
    pub async fn run(&self, request: &Request, command: &CommandInteraction) {
        let (answered, data) = (AtomicBool::new(false), Mutex::new(Box::new(()) as _));
        let (options, mut tree) = (command.data.options(), Vec::new());
        let ran = poise::dispatch_interaction(
            self.context(request),
            command,
            &answered,
            &data,
            &options,
            &mut tree,
        );
        if let Err(error) = ran.await {
            failures::settle(error);
        }
    }

    /// What one of a command's options suggests for `typed`.
    pub async fn suggest(
        &self,
        request: &Request,
        command: &CommandInteraction,
        option: &str,
        typed: &str,
    ) -> Vec<Suggestion> {
        #[derive(Default, Deserialize)]
        struct Response {
            choices: Vec<Suggestion>,
        }
        let (answered, data) = (AtomicBool::new(false), Mutex::new(Box::new(()) as _));
        let (options, mut tree) = (command.data.options(), Vec::new());
        let kind = poise::CommandInteractionType::Autocomplete;
        let context = self.context(request);
        let found = poise::extract_command_and_run_checks(
            context, command, kind, &answered, &data, &options, &mut tree,
        );
        let Some(context) = found.await.ok() else { return Vec::new() };
        let parameter = context.command().parameters.iter().find(|parameter| parameter.name == option);
        let Some(suggest) = parameter.and_then(|parameter| parameter.autocomplete_callback) else {
            return Vec::new();
        };
        // serenity's builder can be written but not read.
        let response = serde_json::to_value(suggest(context, typed).await);
        response.and_then(Response::deserialize).unwrap_or_default().choices
    }

    /// The names of a command's options that have suggestions, in the order in which it declares them.
    pub fn suggesting_options(
        &self,
        command: &CommandInteraction,
    ) -> impl Iterator<Item = &str> + Send + use<'_> {
        let mut found = self.options.commands.iter().find(|known| known.name == command.data.name);
        let mut options = &command.data.options;
        while let [CommandDataOption { name, value, .. }] = options.as_slice()
            && let CommandDataOptionValue::SubCommand(inner) | CommandDataOptionValue::SubCommandGroup(inner) =
                value
        {
            found = found.and_then(|parent| parent.subcommands.iter().find(|known| known.name == *name));
            options = inner;
        }
        let parameters = found.map_or(&[][..], |command| &command.parameters);
        parameters.iter().filter(|it| it.autocomplete_callback.is_some()).map(|it| &*it.name)
    }

    fn context<'a>(&'a self, request: &'a Request) -> poise::FrameworkContext<'a, Request, Failure> {
        poise::FrameworkContext {
            serenity_context: &self.context,
            bot_id: self.bot,
            options: &self.options,
            user_data: request,
            shard_manager: &self.shards,
        }
    }
}
