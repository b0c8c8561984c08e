//! The bot as Discord meets it: commands, clicks, autocomplete and sending. The only user of serenity.

mod act;
mod activity;
mod attachments;
mod checkup;
mod choices;
mod commands;
mod decks;
mod deliver;
mod dispatch;
mod failures;
mod flood;
mod follow;
mod framework;
mod game;
mod games;
mod gateway;
mod help;
mod library;
mod live;
mod membership;
mod people;
mod privacy;
mod registration;
mod request;
mod run;
mod run_error;
mod scene;
mod screens;
mod sender;
mod sign_in;
mod suggest;
mod suggestion_names;
mod table;
mod table_board;
mod upkeep;
mod voice;
mod wire;

use std::sync::Arc;

use tokio_util::task::TaskTracker;

pub use checkup::Checkup;
use follow::Following;
pub use membership::roles_fingerprint;
use request::{Click, Request};
pub use run::{Connection, run};
use sender::Sender;
pub use sender::root_cause;
use voice::Voice;

use crate::present::help::Operator;
use crate::service::{Failure, Service};

/// What all interactions share.
struct App {
    service: Arc<Service>,
    sender: Sender,
    gateway: gateway::Gateway,
    following: Following,
    /// None unless the live table is served.
    live: Option<live::LiveTable>,
    flood: flood::Flood,
    membership: membership::Checks,
    /// Who runs the bot, for `/help`.
    operator: Operator,
    voice: Voice,
    servers: upkeep::Servers,
    /// The work that a shutdown waits for.
    tasks: TaskTracker,
}

type Context<'a> = poise::Context<'a, Request, Failure>;
type Command = poise::Command<Request, Failure>;
