//! `/games`, and the other pages that offers open.

use super::{Context, Request};
use crate::present::{Post, Reply, scene};
use crate::scene::PageId;
use crate::service::Failure;

/// Everything that can be played here, and a menu that starts it
#[poise::command(slash_command)]
pub async fn games(ctx: Context<'_>) -> Result<(), Failure> {
    ctx.data().answer(Reply::new(page(ctx.data(), PageId::Games, 0).await?))
}

/// `turned` is the page that its long menus are at.
pub async fn page(request: &Request, id: PageId, turned: u8) -> Result<Post, Failure> {
    Ok(Post::Ephemeral(scene::page(&request.app.service.page(&request.call, id).await?, id, turned)))
}
