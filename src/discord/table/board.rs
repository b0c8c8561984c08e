//! Showing the table's board.

pub use crate::discord::table_board::{after, anew};
use crate::discord::{Request, screens};
use crate::present::table::details;
use crate::present::{Message, Post, Reply};
use crate::service::Failure;

/// Whoever has the turn has been told already.
pub async fn show(request: &Request) -> Result<Reply, Failure> {
    let board = screens::table_board(&request.app.service, request.call.key).await?;
    Ok(Reply::new(Post::TableBoard(Message { ping: Vec::new(), ..board })))
}

pub async fn details(request: &Request, page: Option<usize>) -> Result<Reply, Failure> {
    let scene = request.app.service.tables.showing(request.call.key).await?.scene();
    Ok(Reply::paged(Post::Ephemeral(details::details(&scene, page.unwrap_or(0))), page))
}
