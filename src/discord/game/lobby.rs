//! The kitten lobby's catalogue of cards, and the lobby's buttons from before scenes.

use super::respond::{act, look, reach, respond};
use crate::deck::Library;
use crate::discord::Request;
use crate::games::kittens::{CardList, Change, Mix, Printed, catalogue};
use crate::games::{Action, Refusal, Step};
use crate::present::game::{CardKey, LobbyControl, catalogue as screens};
use crate::present::{Answer, Message, Post, Reply};
use crate::service::Failure;
use crate::service::games::Visited;

const GONE: &str = "That is no longer in the library. Press Cards to see what is.";

pub async fn click(request: &Request, step: Step, control: LobbyControl) -> Result<Reply, Failure> {
    let action = match control {
        LobbyControl::Join => Action::Join,
        LobbyControl::Leave => Action::Leave,
        LobbyControl::Start => Action::Start,
        LobbyControl::Computers(wanted) => Action::Computers(wanted),
        LobbyControl::NopeWindow(seconds) => Action::Set(0, seconds),
        LobbyControl::TurnLimit(seconds) => Action::TurnLimit(seconds),
        LobbyControl::Catalogue(page, deck_page) => {
            return browse(request, step, |library, cards| Ok(list(library, cards, (page, deck_page)))).await;
        }
        LobbyControl::Card(key) => {
            return browse(request, step, |library, cards| {
                let faces = catalogue::faces(library, cards.mix);
                Ok(screens::card(cards, &faces, find(&faces, key)?))
            })
            .await;
        }
        LobbyControl::Copies(key, copies) => {
            let library = request.app.service.libraries.at(&request.call).await?;
            let standing = request.app.service.games.standing(request.call.key).await?;
            let faces = standing
                .and_then(|now| Some(catalogue::faces(&library, now.card_list()?.mix)))
                .unwrap_or_default();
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
            let mix = Mix::of_deck(&*request.open_deck(deck).await?).map_err(Failure::declined)?;
            return edit(request, step, &library, Change::Deck(mix), 0).await;
        }
    };
    Ok(respond(request, &act(request, Some(step), &action).await?, None))
}

async fn browse(
    request: &Request,
    step: Step,
    screen: impl FnOnce(&Library, CardList) -> Result<Message, Failure>,
) -> Result<Reply, Failure> {
    let library = request.app.service.libraries.at(&request.call).await?;
    let visited = look(request).await?;
    let Some(cards) = visited.after.card_list().filter(|cards| cards.step == step) else {
        return Ok(respond(request, &Visited { refusal: Some(Refusal::Stale), ..visited }, None));
    };
    Ok(respond(request, &visited, Some(Answer::Replace(Post::Ephemeral(screen(&library, cards)?)))))
}

async fn edit(
    request: &Request,
    step: Step,
    library: &Library,
    change: Change,
    page: u16,
) -> Result<Reply, Failure> {
    let (games, call) = (&request.app.service.games, &request.call);
    let visited =
        games.visit(call, reach(request), |game, asker, _| game.change_mix(asker, step, &change)).await?;
    let screen = visited.after.card_list().map(|cards| list(library, cards, (page, 0)));
    Ok(respond(request, &visited, screen.map(|screen| Answer::Replace(Post::Ephemeral(screen)))))
}

fn list(library: &Library, cards: CardList, pages: (u16, u16)) -> Message {
    let decks: Vec<_> = catalogue::decks(library).map(|deck| &**deck).collect();
    screens::list(cards, &catalogue::faces(library, cards.mix), &decks, pages)
}

fn find(faces: &[Printed], key: CardKey) -> Result<&Printed, Failure> {
    faces.iter().find(|face| CardKey::of(face) == key).ok_or_else(|| Failure::declined(GONE))
}
