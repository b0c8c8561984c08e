//! What boards and hands show now. The followers know their content only through here.

use crate::ids::{TableKey, UserId};
use crate::present::table::board::LATEST_MOVES;
use crate::present::{HandPlace, Message, game, table};
use crate::secrecy::Private;
use crate::service::games::Standing;
use crate::service::{Failure, Kind, NEWEST, Service};
use crate::table::Sight;

/// None if there is nothing for a board to show.
pub async fn board(service: &Service, key: TableKey, kind: Kind) -> Result<Option<Message>, Failure> {
    Ok(match kind {
        Kind::Table => Some(table_board(service, key, &service.tables.look(key).await?).await?),
        Kind::Game => service.games.standing(key).await?.map(|now| game_board(&now, true)),
    })
}

/// None if the user has no hand there any more.
pub async fn hand(
    service: &Service,
    key: TableKey,
    user: UserId,
    place: &HandPlace,
) -> Result<Option<Private<Message>>, Failure> {
    Ok(match place {
        HandPlace::Table(state, screen) => {
            let sight = service.tables.look(key).await?;
            let draw = |cards| table::hand::hand(&cards, &sight.table(), user, state.clone(), *screen, "");
            Some(sight.hand(user).map(draw))
        }
        HandPlace::Game(page) => service.games.hand(key, user).await?.map(|(view, hand)| {
            let is_past = matches!(page, game::HandPage::Choose(step, ..) if *step != view.step);
            hand.map(|hand| {
                game::hand::page(&view, &hand, if is_past { game::HandPage::Main } else { *page })
            })
        }),
    })
}

pub async fn table_board(service: &Service, key: TableKey, sight: &Sight) -> Result<Message, Failure> {
    let moves = service.tables.history(key, NEWEST, LATEST_MOVES as u64).await?;
    Ok(table::board::board(&sight.table(), &moves.public()))
}

pub fn game_board(now: &Standing, ping: bool) -> Message {
    let mut board = game::board(&now.view, !now.reach.posts);
    if !now.reach.attaches {
        board.embeds.iter_mut().for_each(|embed| embed.picture = None);
    }
    Message { ping: board.ping.filter(|_| ping), cue: game::Placement::cue(&now.view), ..board }
}
