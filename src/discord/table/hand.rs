//! `/hand`.

use super::press;
use crate::discord::{Context, Request, game};
use crate::present::Reply;
use crate::present::control::UiState;
use crate::service::Failure;

/// See your cards, privately
#[poise::command(slash_command)]
pub(super) async fn hand(ctx: Context<'_>) -> Result<(), Failure> {
    let request = ctx.data();
    match game::hand(request).await? {
        Some(game_cards) => request.answer(game_cards),
        None => request.answer(open(request).await?),
    }
}

async fn open(request: &Request) -> Result<Reply, Failure> {
    Ok(Reply::new(press::hand(request, UiState::default(), String::new()).await?))
}
