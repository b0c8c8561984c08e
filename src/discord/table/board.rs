//! Showing the table's board.

use crate::discord::{Request, screens};
use crate::present::table::{details, line};
use crate::present::{Message, Post, Reply};
use crate::service::Failure;
use crate::table::Action;

/// Whoever has the turn has been told already.
pub async fn show(request: &Request) -> Result<Reply, Failure> {
    let board = screens::table_board(&request.app.service, request.call.key).await?;
    Ok(Reply::new(Post::TableBoard(Message { ping: Vec::new(), ..board })))
}

/// Acts, and answers with a new board.
pub async fn after(request: &Request, action: Action) -> Result<Reply, Failure> {
    Ok(anew(request, &request.act(action).await?.acted).await)
}

/// A new board, after an action that has been committed.
pub async fn anew(request: &Request, acted: &crate::service::Acted) -> Reply {
    match screens::table_board(&request.app.service, request.call.key).await {
        Ok(board) => Reply::new(Post::TableBoard(board)),
        // The action is committed, so it must not be reported as a failure.
        Err(_) => Reply::public(line(&acted.record, &acted.views.table())),
    }
}

pub async fn details(request: &Request, page: Option<usize>) -> Result<Reply, Failure> {
    let scene = request.app.service.tables.showing(request.call.key).await?.scene();
    Ok(Reply::paged(Post::Ephemeral(details::details(&scene, page.unwrap_or(0))), page))
}
