//! `/deal`, and dealing again.

use super::board;
use crate::discord::choices::{FaceChoice, FirstChoice};
use crate::discord::{Context, Request, people, suggest};
use crate::present::Reply;
use crate::present::table::initiative;
use crate::service::Failure;
use crate::table::{Action, Deal, DeckRef, Facing};

/// Deal cards to the players
#[poise::command(slash_command)]
pub async fn deal(
    ctx: Context<'_>,
    #[description = "The deck to deal from, or a stack"]
    #[autocomplete = "suggest::deck"]
    deck: String,
    #[description = "How many each: a number, all, or dice such as 1d6"] count: String,
    #[description = "Mentions, voice for everyone on your call, or plain names (default: everyone seated)"]
    players: Option<String>,
    #[description = "up: for all to see, listed in card order (default: down)"] face: Option<FaceChoice>,
    #[description = "Only refill hands to that many"] up_to: Option<bool>,
    #[description = "Which card goes first in a face-up deal (default: highest)"] first: Option<FirstChoice>,
) -> Result<(), Failure> {
    let players = match players {
        Some(typed) => people::all(ctx, &typed).await?,
        None => Vec::new(),
    };
    let (face, up_to) = (face.map_or(Facing::Down, Into::into), up_to.unwrap_or(false));
    let lowest_first = first == Some(FirstChoice::Lowest);
    let deal = Deal { deck: DeckRef::Typed(deck), count: count.parse()?, players, face, up_to, lowest_first };
    ctx.data().answer(run(ctx.data(), deal).await?)
}

/// A face-up deal is answered with the order of play, and any other with the board.
async fn run(request: &Request, deal: Deal) -> Result<Reply, Failure> {
    if deal.face == Facing::Down {
        return board::after(request, Action::Deal(deal)).await;
    }
    let acted = request.act(Action::Deal(deal)).await?.acted;
    Ok(Reply::public(initiative::order(&acted.record, &acted.views.table())))
}
