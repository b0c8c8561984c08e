//! Showing the table's board, and acting from it.

use crate::discord::{Request, screens};
use crate::present::table::board;
use crate::present::{Answer, Post, Reply};
use crate::service::Failure;
use crate::table::Action;

pub async fn show(request: &Request) -> Result<Reply, Failure> {
    let board = screens::table_board(&request.app.service, request.call.key, &request.look().await?).await?;
    Ok(Reply::new(Post::TableBoard(board)))
}

/// The board shows what a press on it did, so as a rule nothing else is said.
pub async fn act(request: &Request, action: Action) -> Result<Reply, Failure> {
    Ok(request.act(action).await?.line().map_or(Answer::Acknowledge, Answer::New).into())
}

pub async fn details(request: &Request, page: Option<usize>) -> Result<Reply, Failure> {
    Ok(Reply::paged(Post::Aside(board::details(&request.look().await?.table(), page.unwrap_or(0))), page))
}
