//! Putting cards back: `/shuffle`, `/return` and `/undo`.

use crate::discord::choices::{GatherChoice, ReturnChoice};
use crate::discord::{Context, Request, suggest};
use crate::present::Reply;
use crate::present::decks::actions;
use crate::service::Failure;
use crate::table::{Action, DeckRef, Depth, Gather, What};

/// Shuffle a deck's discards back in
#[poise::command(slash_command)]
pub(super) async fn shuffle(
    ctx: Context<'_>,
    #[description = "The deck to shuffle"]
    #[autocomplete = "suggest::deck"]
    deck: String,
    #[description = "What goes in: the discards (default), everything in play, only the remaining pile, or all afresh"]
    what: Option<GatherChoice>,
) -> Result<(), Failure> {
    let what = what.map_or(Gather::Discards, Into::into);
    ctx.data().answer(run_shuffle(ctx.data(), DeckRef::Typed(deck), what, None).await?)
}

pub async fn run_shuffle(
    request: &Request,
    deck: DeckRef,
    what: Gather,
    seen: Option<u64>,
) -> Result<Reply, Failure> {
    let done = request.act(Action::Shuffle { deck: deck.clone(), what, seen }).await?;
    let has_left = done.acted.record.events.iter().any(|event| event.facts.what == What::Retired);
    let deck = done.deck(&deck).ok().filter(|_| !has_left);
    Ok(done.reply(|record| actions::shuffled(record, deck.as_ref())))
}

/// Put one card back into its deck
#[poise::command(slash_command, rename = "return")]
pub(super) async fn return_card(
    ctx: Context<'_>,
    #[description = "A card that is on show or in your hand"]
    #[autocomplete = "suggest::card_to_return"]
    card: String,
    #[description = "Where in the pile (default: shuffled in)"]
    #[rename = "where"]
    depth: Option<ReturnChoice>,
) -> Result<(), Failure> {
    let depth = depth.map_or(Depth::Shuffled, Into::into);
    ctx.data().answer(ctx.data().act_and_tell(Action::Return { card, depth }).await?)
}

/// Take back the last action at this table
#[poise::command(slash_command)]
pub(super) async fn undo(ctx: Context<'_>) -> Result<(), Failure> {
    ctx.data().answer(run_undo(ctx.data(), None).await?)
}

/// `seen` is the step that the asker takes for the last.
pub async fn run_undo(request: &Request, seen: Option<u64>) -> Result<Reply, Failure> {
    let (done, undone) = request.undo(seen).await?;
    Ok(Reply::public(actions::undone(&done.acted.record, &undone, &done.acted.views.table())))
}
