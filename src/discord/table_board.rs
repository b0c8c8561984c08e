//! Answering with the free table's board, which commands of the table and of games both do.

use super::{Request, screens};
use crate::present::table::line;
use crate::present::{Post, Reply};
use crate::service::Failure;
use crate::table::Action;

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
