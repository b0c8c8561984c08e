//! `/game`, and what is pressed in a game.

mod commands;

mod respond;

pub use commands::{commands, open_by_name};
use respond::{aside, board, respond, rights};

use super::Request;
use crate::games::{Action, Step};
use crate::present::control::{Surface, UiState};
use crate::present::{Answer, OpenHand, Post, Reply};
use crate::scene::{Engine, Press, Scene, Stage};
use crate::secrecy::Private;
use crate::service::games::Visited;
use crate::service::{Failure, GamePress};

/// Takes up one of a game's offers, wherever it was shown.
pub async fn press(request: &Request, ui: &UiState, press: &Press) -> Result<Reply, Failure> {
    let visited = match request.app.service.press_in_game(&request.call, rights(request), press).await? {
        GamePress::Opened(lobby) => return Ok(Reply::new(Post::GameBoard(board(&lobby.scene())))),
        GamePress::Visited(visited, Some(page)) if visited.refusal.is_none() => {
            let page = super::games::page(request, page, 0).await.ok();
            return Ok(respond(request, &visited, page.map(Answer::Replace)));
        }
        GamePress::Visited(visited, _) => *visited,
    };
    let action = press.command.read().map(|(Step(_), action)| action);
    let is_a_rematch = action == Some(Action::Rematch);
    let has_sat_down =
        action == Some(Action::Join) && visited.refusal.is_none() && visited.after.stage() == Stage::Playing;
    Ok(if ui.is_of_a_hand() && visited.after.check_hand(request.call.actor.id).is_ok() {
        show_hand(request, visited, ui.cleared())
    } else if has_sat_down {
        with_a_new_hand(request, &visited)
    } else if ui.surface != Surface::Board && visited.before.stage() == Stage::Playing {
        let done = match action {
            Some(Action::Leave) => "You left the game.",
            _ if visited.after.stage() == Stage::Playing => "The table closes after this hand.",
            _ => "You ended the game.",
        };
        respond(request, &visited, Some(Answer::Replace(aside(done))))
    } else if matches!(press.command.read(), Some(crate::games::Choice::Slot(..))) {
        respond(request, &visited, Some(Answer::Replace(aside("The lobby now has that deck."))))
    } else if is_a_rematch && visited.before.stage() == Stage::Lobby {
        respond(
            request,
            &visited,
            Some(Answer::New(aside("The rematch's lobby is open, and you are in it."))),
        )
    } else {
        respond(request, &visited, None)
    })
}

/// The asker's scene. Unless the UI state is the board's, they must have a hand in it.
pub async fn look(request: &Request, ui: &UiState) -> Result<Private<Scene>, Failure> {
    let (now, user) = (respond::look(request).await?.after, request.call.actor.id);
    if ui.is_of_a_hand() {
        now.check_hand(user).map_err(Failure::declined)?;
    }
    Ok(now.scene_for(user))
}

/// The answer to `/hand`, if the asker is in a game here.
pub async fn hand(request: &Request) -> Result<Option<Reply>, Failure> {
    match request.app.service.games.standing(request.call.key).await {
        Ok(Some(now)) if now.is_playing(request.call.actor.id) => {
            Ok(Some(show_hand(request, respond::look(request).await?, UiState::hand(Engine::Game))))
        }
        // A damaged game must not keep anyone from their cards at the table.
        Ok(_) | Err(Failure::Damaged(_)) => Ok(None),
        Err(failure) => Err(failure),
    }
}

/// The answer to `/table join`, if a game or its lobby is open here.
pub async fn join(request: &Request) -> Result<Option<Reply>, Failure> {
    let standing = request.app.service.games.standing(request.call.key).await.ok().flatten();
    if standing.is_none_or(|game| game.stage() == Stage::Over) {
        return Ok(None);
    }
    let visited = respond::act(request, None, &Action::Join).await?;
    let joined = format!(
        "You have joined {}. Any player can press Start.",
        crate::text::bold(&visited.after.about().name)
    );
    Ok(Some(match visited.after.stage() {
        Stage::Playing if visited.refusal.is_none() => with_a_new_hand(request, &visited),
        _ => respond(request, &visited, Some(Answer::New(aside(&joined)))),
    }))
}

fn with_a_new_hand(request: &Request, visited: &Visited) -> Reply {
    let seen = visited.after.scene_for(request.call.actor.id);
    let hand = seen.map(|scene| OpenHand::of(&scene, UiState::hand(Engine::Game), String::new()));
    respond(request, visited, Some(Answer::New(Post::Hand(hand))))
}

/// A refusal is noted on the hand, so that its buttons are current for the next try.
fn show_hand(request: &Request, mut visited: Visited, ui: UiState) -> Reply {
    let notice = visited.refusal.take().map(|refusal| format!("⚠️ {}", respond::words(&refusal)));
    let seen = visited.after.scene_for(request.call.actor.id);
    let hand = seen.map(|scene| OpenHand::of(&scene, ui, notice.unwrap_or_default()));
    respond(request, &visited, Some(Answer::Replace(Post::Hand(hand))))
}
