//! `/draw`.

use crate::discord::choices::SideChoice;
use crate::discord::{Context, Request, suggest};
use crate::present::Reply;
use crate::present::decks::actions;
use crate::service::Failure;
use crate::table::{Action, Count, DeckRef, Draw, DrawTo, PileEnd, PlaceRef, Sieve};

/// Draw cards from a deck
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
pub(super) async fn draw(
    ctx: Context<'_>,
    #[description = "The deck to draw from"]
    #[autocomplete = "suggest::deck"]
    deck: String,
    #[description = "How many: a number, all, or dice such as 1d6 (default: 1)"] count: Option<String>,
    #[description = "Put them in your hand or another place, instead of the discards"]
    #[autocomplete = "suggest::destination"]
    to: Option<String>,
    #[description = "Which end of the pile (default: top)"] side: Option<SideChoice>,
    #[description = "Search the pile for this card, in public"]
    #[autocomplete = "suggest::card_in_deck"]
    card: Option<String>,
    #[description = "A note for the journal"]
    #[max_length = 2000]
    note: Option<String>,
    #[description = "Only cards of this suit, kind or tag, such as Major Arcana"] only: Option<String>,
    #[description = "Whether cards may come up reversed (default: as the deck says)"] reversals: Option<bool>,
) -> Result<(), Failure> {
    let draw = Draw {
        deck: DeckRef::Typed(deck),
        count: Count::parse(count.as_deref())?,
        to: to.map_or(DrawTo::Show, |place| DrawTo::Place(PlaceRef::Typed(place))),
        side: side.map_or(PileEnd::Top, Into::into),
        card,
        note,
        sieve: Sieve { only, reversals },
    };
    ctx.data().answer(run(ctx.data(), draw).await?)
}

pub async fn run(request: &Request, draw: Draw) -> Result<Reply, Failure> {
    let deck = draw.deck.clone();
    let done = request.act(Action::Draw(draw)).await?;
    let deck = done.deck(&deck)?;
    Ok(done.reply(|record| actions::drawn(record, &deck)))
}
