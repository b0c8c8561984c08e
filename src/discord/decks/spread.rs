//! `/spread`, and turning its cards over.

use crate::discord::choices::FaceChoice;
use crate::discord::{Context, Request, suggest};
use crate::present::decks::spread::spread as present;
use crate::present::{Post, Reply, record};
use crate::service::Failure;
use crate::table::{Action, DeckRef, Record, Sieve, TableViews, What};

/// Lay cards out in named positions, as for a tarot reading
#[poise::command(slash_command)]
pub async fn spread(
    ctx: Context<'_>,
    #[description = "The deck to draw from"]
    #[autocomplete = "suggest::deck"]
    deck: String,
    #[description = "The layout, such as Three Cards or Celtic Cross"]
    #[autocomplete = "suggest::layout"]
    layout: String,
    #[description = "Show the cards to you alone"] private: Option<bool>,
    #[description = "down: turn the cards over one at a time (default: as the layout says)"] face: Option<
        FaceChoice,
    >,
    #[description = "Only cards of this suit, kind or tag, such as Major Arcana"] only: Option<String>,
    #[description = "Whether cards may come up reversed (default: as the deck says)"] reversals: Option<bool>,
) -> Result<(), Failure> {
    let private = private.unwrap_or(false);
    let sieve = Sieve { only, reversals };
    let action =
        Action::Spread { deck: DeckRef::Typed(deck), sieve, layout, face: face.map(Into::into), private };
    let done = ctx.data().act(action).await?;
    if done.acted.record.events.iter().all(|event| !matches!(event.facts.what, What::LaidSpread { .. })) {
        return ctx.data().answer(done.reply(|told| record::tell(told).with_buttons([])));
    }
    let line = done.line().filter(|_| private);
    ctx.data().answer(
        Reply::new(shown(ctx.data(), &done.acted.views, done.acted.record.step, Some(&done.acted.record))?)
            .then(line),
    )
}

/// Without a position, all that are still face down.
pub async fn turn(request: &Request, spread: u64, position: Option<u8>) -> Result<Reply, Failure> {
    let done = request.act(Action::TurnInSpread { spread, position }).await?;
    Ok(Reply::replace(shown(request, &done.acted.views, spread, Some(&done.acted.record))?))
}

pub async fn show(request: &Request, spread: u64) -> Result<Reply, Failure> {
    shown(request, &request.look().await?, spread, None).map(Reply::new)
}

fn shown(request: &Request, views: &TableViews, step: u64, action: Option<&Record>) -> Result<Post, Failure> {
    if let Some(view) = views.public_spread(step) {
        return Ok(Post::Public(present(&view, action)));
    }
    let view = views.private_spread(step, request.call.actor.id).ok_or_else(|| {
        Failure::declined(
            "That spread is private, or no longer on the table. Use /spread to lay out your own.",
        )
    })?;
    Ok(Post::Private(view.map(|view| present(&view, action))))
}
