//! Showing the table's board, and acting from it.

use crate::discord::board::Current;
use crate::discord::{App, Request};
use crate::ids::TableKey;
use crate::present::table::board::{self, LATEST_MOVES};
use crate::present::{Answer, Message, Post, Reply};
use crate::service::{Failure, NEWEST};
use crate::table::{Action, Sight};

/// The board as it should look now, if one is showing.
pub async fn current(app: &App, key: TableKey) -> Result<Option<Current>, Failure> {
    let (sight, Some(message)) = app.service.tables.look_with_board(key).await? else { return Ok(None) };
    Ok(Some(Current { message, content: draw(app, key, &sight).await? }))
}

pub async fn show(request: &Request) -> Result<Reply, Failure> {
    Ok(Reply::new(Post::TableBoard(draw(&request.app, request.call.key, &request.look().await?).await?)))
}

pub async fn draw(app: &App, key: TableKey, sight: &Sight) -> Result<Message, Failure> {
    let moves = app.service.tables.history(key, NEWEST, LATEST_MOVES as u64).await?;
    Ok(board::board(&sight.table(), &moves.public()))
}

/// The board shows what a press on it did, so as a rule nothing else is said.
pub async fn act(request: &Request, action: Action) -> Result<Reply, Failure> {
    Ok(request.act(action).await?.line().map_or(Answer::Acknowledge, Answer::New).into())
}

pub async fn details(request: &Request, page: Option<usize>) -> Result<Reply, Failure> {
    Ok(Reply::paged(Post::Aside(board::details(&request.look().await?.table(), page.unwrap_or(0))), page))
}
