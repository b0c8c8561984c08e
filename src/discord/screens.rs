//! What boards and hands show now. The followers know their content only through here.

use crate::ids::{TableKey, UserId};
use crate::present::Message;
use crate::present::control::UiState;
use crate::present::scene::{self};
use crate::scene::{Engine, Stage};
use crate::secrecy::Private;
use crate::service::{Call, Failure, Service, StateKind};

/// None if there is nothing for a board to show.
pub async fn board(service: &Service, key: TableKey, kind: StateKind) -> Result<Option<Message>, Failure> {
    Ok(match kind {
        StateKind::Table => Some(table_board(service, key).await?),
        StateKind::Game => service.games.standing(key).await?.map(|now| {
            let mut board = scene::board(&now.scene(), Engine::Game);
            // After a restart a game may move before any interaction has said what the channel allows.
            if now.rights.posts && !now.rights.attaches {
                board.embeds.iter_mut().for_each(|embed| embed.picture = None);
            }
            board
        }),
    })
}

/// None if the user has no hand there any more.
pub async fn hand(
    service: &Service,
    key: TableKey,
    user: UserId,
    ui: &UiState,
) -> Result<Option<Private<Message>>, Failure> {
    let seen = match ui.engine {
        Engine::Table => Some(service.tables.showing(key).await?.scene_for(user)),
        Engine::Game => service.games.standing(key).await?.map(|now| now.scene_for(user)),
    };
    Ok(seen.map(|seen| seen.map(|seen| scene::hand(&seen, ui))))
}

/// The answer to a button of an earlier release: a copy of the board of whatever is being played.
pub async fn in_place_of_an_old_button(service: &Service, call: &Call) -> Result<Message, Failure> {
    let game =
        service.games.standing(call.key).await.ok().flatten().filter(|game| game.stage() != Stage::Over);
    let board = match game {
        Some(game) => scene::board(&game.scene(), Engine::Game),
        None => table_board(service, call.key).await?,
    };
    let content = "That button is out of date, so nothing changed. This is how things stand now.".into();
    Ok(Message { content, ping: Vec::new(), cue: None, ..board })
}

pub async fn table_board(service: &Service, key: TableKey) -> Result<Message, Failure> {
    Ok(scene::board(&service.tables.showing(key).await?.scene(), Engine::Table))
}
