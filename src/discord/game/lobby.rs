//! The lobby's buttons, and its catalogue of cards.

use super::respond::{act, look, respond};
use crate::deck::Library;
use crate::discord::Request;
use crate::kittens::{Action, Change, Face, Mix, PublicView, Refusal, Step, catalogue};
use crate::present::game::{CardKey, LobbyControl, catalogue as screens};
use crate::present::{Answer, Message, Post, Reply};
use crate::service::Failure;
use crate::service::games::Outcome;

const GONE: &str = "That is no longer in the library. Press Cards to see what is.";

pub async fn click(request: &Request, step: Step, control: LobbyControl) -> Result<Reply, Failure> {
    let action = match control {
        LobbyControl::Join => Action::Join,
        LobbyControl::Leave => Action::Leave,
        LobbyControl::Start => Action::Start,
        LobbyControl::Computers(wanted) => Action::Change(Change::Computers(wanted)),
        LobbyControl::NopeWindow(seconds) => Action::Change(Change::NopeWindow(seconds)),
        LobbyControl::TurnLimit(seconds) => Action::Change(Change::TurnLimit(seconds)),
        LobbyControl::Catalogue(page, deck_page) => {
            return browse(request, step, |library, view| Ok(list(library, view, (page, deck_page)))).await;
        }
        LobbyControl::Card(key) => {
            return browse(request, step, |library, view| {
                let faces = catalogue::faces(library, &view.lobby.mix);
                Ok(screens::card(view, &faces, find(&faces, key)?))
            })
            .await;
        }
        LobbyControl::Copies(key, copies) => {
            let library = request.app.service.libraries.at(&request.call).await?;
            let standing = request.app.service.games.standing(request.call.key).await?;
            let faces =
                standing.map(|now| catalogue::faces(&library, &now.view.lobby.mix)).unwrap_or_default();
            let face = find(&faces, key)?;
            return edit(
                request,
                step,
                &library,
                Change::Copies(face.clone(), copies),
                screens::page_of(&faces, face),
            )
            .await;
        }
        LobbyControl::Deck(id) => {
            let library = request.app.service.libraries.at(&request.call).await?;
            let deck = catalogue::decks(&library)
                .find(|deck| deck.id() == id)
                .ok_or_else(|| Failure::declined(GONE))?;
            let mix = Mix::of_deck(deck).map_err(Failure::declined)?;
            return edit(request, step, &library, Change::Deck(mix), 0).await;
        }
    };
    Ok(respond(request, &act(request, Some(step), action).await?, None))
}

async fn browse(
    request: &Request,
    step: Step,
    screen: impl FnOnce(&Library, &PublicView) -> Result<Message, Failure>,
) -> Result<Reply, Failure> {
    let library = request.app.service.libraries.at(&request.call).await?;
    let outcome = look(request).await?;
    if outcome.after.view.step != step {
        return Ok(respond(request, &Outcome { refusal: Some(Refusal::Stale), ..outcome }, None));
    }
    let screen = screen(&library, &outcome.after.view)?;
    Ok(respond(request, &outcome, Some(Answer::Replace(Post::Aside(screen)))))
}

async fn edit(
    request: &Request,
    step: Step,
    library: &Library,
    change: Change,
    page: u16,
) -> Result<Reply, Failure> {
    let outcome = act(request, Some(step), Action::Change(change)).await?;
    let screen = list(library, &outcome.after.view, (page, 0));
    Ok(respond(request, &outcome, Some(Answer::Replace(Post::Aside(screen)))))
}

fn list(library: &Library, view: &PublicView, pages: (u16, u16)) -> Message {
    let decks: Vec<_> = catalogue::decks(library).map(AsRef::as_ref).collect();
    screens::list(view, &catalogue::faces(library, &view.lobby.mix), &decks, pages)
}

fn find(faces: &[Face], key: CardKey) -> Result<&Face, Failure> {
    faces.iter().find(|face| CardKey::of(face) == key).ok_or_else(|| Failure::declined(GONE))
}
