//! `/game`, and what is pressed in a game.

mod commands;
mod lobby;
mod named;
mod respond;

pub use commands::{commands, open};
use respond::{act, aside, reach, respond};

use super::{Click, Request, scene};
use crate::games::{self, Action, Step};
use crate::present::game::{GameControl, HandPage, pages};
use crate::present::scene::{Engine, Pad, Tap};
use crate::present::{Answer, OpenHand, Post, Reply};
use crate::scene::{Command, Press, Scene, Stage};
use crate::secrecy::Private;
use crate::service::Failure;
use crate::service::games::Visited;

/// Takes up one of a scene's offers, from the board or from a hand.
pub async fn press(request: &Request, pad: &Pad, press: &Press) -> Result<Reply, Failure> {
    let visited = request.app.service.games.press(&request.call, reach(request), press).await?;
    let is_a_rematch = matches!(press.command.read(), Some((Step(_), Action::Rematch)));
    Ok(if !pad.of_board && visited.after.check_hand(request.call.actor.id).is_ok() {
        show_hand(request, visited, pad.cleared())
    } else if !pad.of_board && visited.before.stage() == Stage::Playing {
        respond(request, &visited, Some(Answer::Replace(aside("You ended the game."))))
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

/// The asker's scene. Unless the pad is the board's, they must have a hand in it.
pub async fn look(request: &Request, pad: &Pad) -> Result<Private<Scene>, Failure> {
    let (now, user) = (respond::look(request).await?.after, request.call.actor.id);
    if !pad.of_board {
        now.check_hand(user).map_err(Failure::declined)?;
    }
    Ok(now.scene_for(user))
}

/// The catalogue's controls, the question of `/game end`, and the buttons of messages from before scenes.
pub async fn click(request: &Request, control: GameControl, click: &Click) -> Result<Reply, Failure> {
    let hand = Pad::hand(Engine::Game);
    let pad = Pad { of_board: request.clicked.is_some_and(|clicked| !clicked.ephemeral), ..hand.clone() };
    let (step, action) = match if control == GameControl::Menu { click.value()? } else { control } {
        GameControl::Lobby(step, control) => return lobby::click(request, step, control).await,
        GameControl::Hand(HandPage::Read(_)) => {
            return scene::click(request, hand, Tap::Read(0), click).await;
        }
        GameControl::Hand(_) => return scene::show(request, hand).await,
        GameControl::End(step) => {
            let visited = act(request, Some(step), &Action::End).await?;
            return Ok(respond(request, &visited, Some(Answer::Replace(aside("You ended the game.")))));
        }
        GameControl::KeepPlaying => return Ok(Reply::replace(aside("Nothing has changed."))),
        GameControl::Rules | GameControl::Menu => return Ok(Reply::ephemeral(pages::rules(games::USUAL))),
        GameControl::Move(step, chosen) => (step, Action::Move(Command::of(&chosen))),
        GameControl::Resume(step) => (step, Action::Resume),
        GameControl::Rematch(step) => (step, Action::Rematch),
    };
    press(request, &pad, &action.at(step).into()).await
}

/// The answer to `/hand`, if the asker is in a game here.
pub async fn hand(request: &Request) -> Result<Option<Reply>, Failure> {
    match request.app.service.games.standing(request.call.key).await {
        Ok(Some(now)) if now.is_playing(request.call.actor.id) => {
            Ok(Some(show_hand(request, respond::look(request).await?, Pad::hand(Engine::Game))))
        }
        // A damaged game must not keep anyone from their cards at the table.
        Ok(_) | Err(Failure::Damaged(_)) => Ok(None),
        Err(failure) => Err(failure),
    }
}

/// A refusal is noted on the hand, so that its buttons are current for the next try.
fn show_hand(request: &Request, mut visited: Visited, pad: Pad) -> Reply {
    let notice = visited.refusal.take().map(|refusal| format!("⚠️ {}", respond::words(&refusal)));
    let seen = visited.after.scene_for(request.call.actor.id);
    let hand = seen.map(|scene| OpenHand::of(&scene, pad, notice.unwrap_or_default()));
    respond(request, &visited, Some(Answer::Replace(Post::Hand(hand))))
}
