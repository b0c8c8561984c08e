//! `/games`, and the other pages that offers open.

use super::{Context, Request};
use crate::present::game::pages;
use crate::present::{Message, Post, Reply, scene};
use crate::scene::PageId;
use crate::service::Failure;

/// Everything that can be played here, and a menu that starts it
#[poise::command(slash_command)]
pub async fn games(ctx: Context<'_>) -> Result<(), Failure> {
    let (request, service) = (ctx.data(), &ctx.data().app.service);
    let list = scene::page(&service.page(&request.call, PageId::Games).await?, PageId::Games, 0);
    let content = pages::waiting(&service.games.waiting_for(&request.call).await?);
    request.answer(Reply::ephemeral(Message { content, ..list }))
}

/// `turned` is the page that its long menus are at.
pub async fn page(request: &Request, id: PageId, turned: u8) -> Result<Post, Failure> {
    Ok(Post::Ephemeral(scene::page(&request.app.service.page(&request.call, id).await?, id, turned)))
}
