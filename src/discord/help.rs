//! `/help`, and the buttons that lead from it to the privacy page.

use super::{Command, Context, Request, privacy};
use crate::present::help::{self, HelpControl};
use crate::present::{Post, Reply};
use crate::service::Failure;

pub fn commands() -> Vec<Command> {
    vec![overview(), privacy::command()]
}

/// What Cutdeck can do, and what it stores
#[poise::command(slash_command, rename = "help")]
async fn overview(ctx: Context<'_>) -> Result<(), Failure> {
    ctx.data().answer(Reply::aside(help::overview()))
}

pub async fn click(request: &Request, control: HelpControl) -> Result<Reply, Failure> {
    Ok(Reply::replace(Post::Aside(match control {
        HelpControl::Overview => help::overview(),
        HelpControl::Privacy => privacy::overview(request),
        HelpControl::AskToErase(scope) => privacy::ask(request, scope)?,
        HelpControl::Erase(scope, asked) => return privacy::confirmed(request, scope, asked).await,
    })))
}
