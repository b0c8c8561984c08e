//! Looking without drawing: `/decks` and `/card`.

use std::sync::Arc;

use crate::deck::{Deck, DeckId, Library, names};
use crate::discord::{Context, Request, suggest};
use crate::heavy;
use crate::present::decks::list;
use crate::present::{Post, Reply};
use crate::service::Failure;
use crate::table::{DeckRef, look_up};

/// List the decks, with the cards left here
#[poise::command(slash_command)]
pub async fn decks(
    ctx: Context<'_>,
    #[description = "Part of a deck's name or category"] search: Option<String>,
) -> Result<(), Failure> {
    ctx.data().answer(Reply::new(list(ctx.data(), search.as_deref().unwrap_or_default(), 0).await?))
}

pub async fn list(request: &Request, search: &str, page: usize) -> Result<Post, Failure> {
    let (views, library) = (request.look().await?, request.library().await?);
    list::decks(search, page, &views, request.call.actor.id, &library).map(Post::Public).ok_or_else(|| {
        Failure::declined(match search.trim() {
            "" => "There are no decks here yet. Use /library upload to add one.",
            _ => "No deck fits that search. Use /decks by itself to see them all.",
        })
    })
}

/// Look a card up, privately, without drawing it
#[poise::command(slash_command)]
pub async fn card(
    ctx: Context<'_>,
    #[description = "The card's name"]
    #[autocomplete = "suggest::card_in_deck"]
    name: String,
    #[description = "Look only in this deck"]
    #[autocomplete = "suggest::deck"]
    deck: Option<String>,
) -> Result<(), Failure> {
    let request = ctx.data();
    let (views, library) = (request.look().await?, request.library().await?);
    let decks = match deck {
        Some(deck) => vec![request.deck_at(&views, &DeckRef::Typed(deck), &library).await?.deck],
        None => with_card(&name, library.at_hand(&views.recent_decks(&library)), &library).await?,
    };
    request.answer(Reply::ephemeral(list::looked_up(&look_up(&name, &decks)?)))
}

/// Adds the first closed deck that has a card of just this name, unless one of `decks` has.
async fn with_card(
    name: &str,
    mut decks: Vec<Arc<Deck>>,
    library: &Library,
) -> Result<Vec<Arc<Deck>>, Failure> {
    let name = names::fold(name);
    let has_it = |deck: &Deck| (0..=u16::MAX).take(deck.cards().len()).any(|at| deck.folded_name(at) == name);
    if decks.iter().any(|deck| has_it(deck)) {
        return Ok(decks);
    }
    for closed in library.decks().filter(|deck| deck.deck().is_err()) {
        heavy::weigh(closed.weight()).await;
        let deck = closed.read().map_err(Failure::internal)?;
        if has_it(&deck) {
            decks.push(deck);
            break;
        }
    }
    Ok(decks)
}

pub async fn cards(request: &Request, deck: DeckId, page: Option<usize>) -> Result<Reply, Failure> {
    let (views, library) = (request.look().await?, request.library().await?);
    let deck = request.deck_at(&views, &DeckRef::Id(deck), &library).await?.deck;
    Ok(Reply::paged(Post::Ephemeral(list::cards_of(&deck, page.unwrap_or(0))), page))
}
