//! `/help`, and the buttons that lead from it to the privacy page.

use super::{Command, Context, Request, games, privacy};
use crate::deck::DeckId;
use crate::present::control::HelpControl;
use crate::present::help::{self};
use crate::present::{Message, Post, Reply};
use crate::service::Failure;

pub fn commands() -> Vec<Command> {
    vec![overview(), games::games(), privacy::command()]
}

/// What Cutdeck can do, and what it stores
#[poise::command(slash_command, rename = "help")]
async fn overview(ctx: Context<'_>) -> Result<(), Failure> {
    ctx.data().answer(Reply::ephemeral(first_page(ctx.data()).await?))
}

pub async fn click(request: &Request, control: HelpControl) -> Result<Reply, Failure> {
    Ok(Reply::replace(Post::Ephemeral(match control {
        HelpControl::Overview => first_page(request).await?,
        HelpControl::Privacy => privacy::overview(request),
        HelpControl::AskToErase(scope) => privacy::ask(request, scope)?,
        HelpControl::Erase(scope, asked) => return privacy::confirmed(request, scope, asked).await,
    })))
}

async fn first_page(request: &Request) -> Result<Message, Failure> {
    // Help must open even while the database does not.
    let library =
        request.library().await.unwrap_or_else(|_| request.app.service.libraries.without_own_decks());
    let sample = ["Village", "Standard"].into_iter().find_map(|name| library.get(DeckId::of(name)));
    Ok(help::overview(
        sample.ok_or_else(|| Failure::internal("the Standard deck is missing"))?,
        &request.app.operator,
    ))
}
