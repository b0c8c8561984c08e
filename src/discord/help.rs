//! `/help` and its pages.

use super::{Click, Command, Context, Request};
use crate::present::help::{self, HelpControl};
use crate::present::{Post, Reply};
use crate::service::Failure;

pub fn commands() -> Vec<Command> {
    vec![overview()]
}

/// What Cutdeck can do, and what it stores
#[poise::command(slash_command, rename = "help")]
async fn overview(ctx: Context<'_>) -> Result<(), Failure> {
    ctx.data().answer(Reply::aside(help::overview()))
}

pub async fn click(_request: &Request, control: HelpControl, _click: &Click) -> Result<Reply, Failure> {
    Ok(Reply::replace(Post::Aside(match control {
        HelpControl::Overview => help::overview(),
        HelpControl::Privacy => help::privacy(),
    })))
}
