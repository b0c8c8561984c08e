//! Takes an action to the game, and shows what came of it.

use crate::discord::Request;
use crate::games::{Action, Refusal, Step};
use crate::present::scene;
use crate::present::{Answer, Message, Post, Reply};
use crate::scene::{Engine, Scene};
use crate::service::Failure;
use crate::service::games::{ChannelRights, Standing, Visited};
use crate::text;

pub async fn act(request: &Request, seen: Option<Step>, action: &Action) -> Result<Visited, Failure> {
    request.app.service.games.act(&request.call, rights(request), seen, action).await
}

/// Even a look settles an overdue deadline.
pub async fn look(request: &Request) -> Result<Visited, Failure> {
    request.app.service.games.look(&request.call, rights(request)).await
}

pub fn rights(request: &Request) -> Option<ChannelRights> {
    Some(ChannelRights {
        posts: request.app.following.can_post(request),
        attaches: request.channel_upload_limit > 0,
    })
}

pub fn board(scene: &Scene) -> Message {
    scene::board(scene, Engine::Game)
}

pub fn aside(words: &str) -> Post {
    Post::Ephemeral(Message::text(words))
}

pub fn words(refusal: &Refusal) -> String {
    text::escape(&refusal.to_string())
}

/// The refusal, if there was one, or else `answer`; and then the board, where that will not follow by itself or an
/// answer is quicker.
pub fn respond(request: &Request, visited: &Visited, answer: Option<Answer>) -> Reply {
    let Visited { before, after, refusal } = visited;
    let answer = refusal.as_ref().map(|refusal| Answer::New(aside(&words(refusal)))).or(answer);
    let is_a_new_stage = before.stage() != after.stage();
    let needs_a_board = is_a_new_stage || (after.is_newer_than(before) && !can_edit_board(request, after));
    let new_board = needs_a_board.then(|| Post::GameBoard(board(&after.scene())));
    match (answer, new_board) {
        (Some(answer), new_board) => Reply::from(answer).then(new_board),
        (None, Some(new_board)) => Reply::new(new_board),
        (None, None) => redrawn(request, visited).map_or(Answer::Acknowledge, Answer::Replace).into(),
    }
}

/// The board, if it was clicked and stays where it is. Passes come in bursts and the last may move the board, so
/// they are left to its edits.
fn redrawn(request: &Request, Visited { before, after, .. }: &Visited) -> Option<Post> {
    request.clicked.filter(|clicked| Some(clicked.message) == after.board)?;
    let scene = after.scene();
    let is_a_pass = scene.status.pinned && before.step() == after.step();
    (scene.status.turn.is_none() && !is_a_pass).then(|| Post::GameBoard(board(&scene)))
}

pub fn can_edit_board(request: &Request, now: &Standing) -> bool {
    now.board.is_some_and(|board| request.app.following.reaches(request, board))
}
