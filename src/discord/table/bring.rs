//! `/table bring`: a deck of a member's own library, at a server's table.

use std::sync::Arc;

use poise::serenity_prelude::CreateAutocompleteResponse;

use super::board;
use crate::collection::Collection;
use crate::deck::{LazyDeck, names};
use crate::discord::{Context, Request, suggest};
use crate::ids::TableKey;
use crate::present::{Choice, limits};
use crate::service::{Call, Failure};
use crate::table::{Action, Search};
use crate::text::{counted, plain};

/// Put a deck of your own library, the one in your DM with me, on this table
#[poise::command(slash_command)]
pub(super) async fn bring(
    ctx: Context<'_>,
    #[description = "One of your own decks"]
    #[autocomplete = "own_deck"]
    deck: String,
) -> Result<(), Failure> {
    let request = ctx.data();
    if request.call.key.guild.is_none() {
        return Err(Failure::declined("Your own decks are here already. Use /draw or /deal with them."));
    }
    if request.app.service.libraries.collection(&request.call).await?.settings().bars_own_decks {
        return Err(Failure::declined(
            "This server's managers keep members' own decks out. Ask one to upload yours with /library upload.",
        ));
    }
    let own = own_library(request).await?;
    let next = "Add it with /library upload, in a DM with me.";
    let search = Search { kind: "deck", typed: &deck, among: " in your own library", next };
    let found = search.settle(names::find(&deck, by_name(&own)), |deck| deck.name().to_owned())?;
    request.answer(board::after(request, Action::Bring(request.open_deck(found).await?)).await?)
}

async fn own_deck(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let Ok(own) = own_library(ctx.data()).await else { return CreateAutocompleteResponse::new() };
    let best = names::rank(typed, by_name(&own), limits::CHOICES);
    let choice = |deck: &LazyDeck| {
        Choice::new(plain(deck.name()), deck.name()).description(counted(deck.size(), "card"))
    };
    suggest::offer(ctx, |_, _, _| best.into_iter().map(choice).collect()).await
}

async fn own_library(request: &Request) -> Result<Arc<Collection>, Failure> {
    let in_a_dm = Call { key: TableKey { guild: None, ..request.call.key }, ..request.call.clone() };
    request.app.service.libraries.collection(&in_a_dm).await
}

fn by_name(own: &Collection) -> impl Iterator<Item = (&str, &LazyDeck)> + Clone {
    let library = own.library();
    library.decks().filter(|deck| library.is_own(deck.id())).map(|deck| (deck.folded_deck_name(), deck))
}
