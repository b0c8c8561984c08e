//! Takes an action to the game, and shows what came of it.

use crate::discord::Request;
pub use crate::discord::screens::game_board as board;
use crate::kittens::{Action, Step};
use crate::present::game::{self, Placement};
use crate::present::{Answer, Message, Post, Reply};
use crate::service::Failure;
use crate::service::games::{Hand, Outcome, Reach, Standing};

pub async fn act(request: &Request, seen: Option<Step>, action: Action) -> Result<Outcome, Failure> {
    Ok(visit(request, Some((seen, action))).await?.0)
}

/// Even a look settles an overdue deadline.
pub async fn look(request: &Request) -> Result<Outcome, Failure> {
    Ok(visit(request, None).await?.0)
}

pub async fn visit(
    request: &Request,
    action: Option<(Option<Step>, Action)>,
) -> Result<(Outcome, Hand), Failure> {
    request.app.service.games.visit(&request.call, reach(request), action).await
}

pub fn reach(request: &Request) -> Reach {
    Reach { posts: request.reaches_channel, attaches: request.upload_limit > 0 }
}

/// The refusal, if there was one, or else `answer`; then the board, if it has to move, and word of a long window.
pub fn respond(request: &Request, outcome: &Outcome, answer: Option<Answer>) -> Reply {
    answer_and_board(request, outcome, answer).then(window_notice(outcome))
}

pub fn window_notice(outcome: &Outcome) -> Option<Post> {
    game::window_notice(&outcome.before, &outcome.after.view).map(Post::Public)
}

fn answer_and_board(request: &Request, outcome: &Outcome, answer: Option<Answer>) -> Reply {
    let refusal = outcome.refusal.as_ref().map(|refusal| game::hand::refusal(refusal, outcome.timed_out));
    let answer = refusal.map(|words| Answer::New(Post::Aside(Message::text(words)))).or(answer);
    if answer.is_none() && may_redraw_at_once(request, outcome) {
        return Reply::replace(Post::GameBoard(board(&outcome.after, false)));
    }
    match (answer, update_table(request, outcome)) {
        (Some(answer), board) => Reply::from(answer).then(board),
        (None, Some(board)) => Reply::new(board),
        (None, None) => Answer::Acknowledge.into(),
    }
}

/// Whether a click on the board can be answered with the board, which is quicker than its next edit. Passes come
/// in bursts and the last may move the board, so those that settle nothing are left to the edits.
fn may_redraw_at_once(request: &Request, Outcome { before, after, .. }: &Outcome) -> bool {
    request.clicked.is_some_and(|clicked| Some(clicked.message) == after.board)
        && !(before.awaits_nopes() && before.step == after.view.step)
        && Placement::after(before, &after.view, Some(request.call.actor.id)) == Placement::InPlace
}

/// A new board where editing the old one will not do.
pub fn update_table(request: &Request, outcome: &Outcome) -> Option<Post> {
    let (before, after) = (&outcome.before, &outcome.after);
    if *before == after.view {
        return None;
    }
    match Placement::after(before, &after.view, Some(request.call.actor.id)) {
        Placement::AtBottom { ping } => Some(Post::GameBoard(board(after, ping))),
        Placement::InPlace => (!refresh_board(request, after)).then(|| Post::GameBoard(board(after, false))),
    }
}

/// False if there is no board that the bot can edit.
pub fn refresh_board(request: &Request, now: &Standing) -> bool {
    now.board.is_some_and(|board| request.app.following.reaches(request, board))
}
