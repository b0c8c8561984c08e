//! `/games`, and starting what is picked from it.

use super::{Click, Context, Request, game, table};
use crate::present::Reply;
use crate::present::games::{self, Picked};
use crate::service::Failure;

/// Everything that can be played here, and a menu that starts it
#[poise::command(slash_command)]
pub async fn games(ctx: Context<'_>) -> Result<(), Failure> {
    ctx.data().answer(list(ctx.data()).await?)
}

pub async fn list(request: &Request) -> Result<Reply, Failure> {
    Ok(Reply::ephemeral(games::list(&*request.library().await?)))
}

pub async fn start(request: &Request, click: &Click) -> Result<Reply, Failure> {
    let library = request.library().await?;
    match games::picked(&click.value::<String>()?, &library) {
        Some(Picked::Game(name)) => game::open(request, name).await,
        Some(Picked::Setup(name)) => table::open_lobby(request, name.to_owned()).await,
        None => Err(Failure::declined("That set-up is no longer here. Use /games to see what is.")),
    }
}
