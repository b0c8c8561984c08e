//! `/spread`, and turning its cards over.

use crate::discord::act::Done;
use crate::discord::choices::FaceChoice;
use crate::discord::{Context, Request, suggest};
use crate::present::decks::spread::spread as present;
use crate::present::{Post, Reply};
use crate::service::Failure;
use crate::table::{Action, DeckRef, Refusal};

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
) -> Result<(), Failure> {
    let private = private.unwrap_or(false);
    let action = Action::Spread { deck: DeckRef::Typed(deck), layout, face: face.map(Into::into), private };
    let done = ctx.data().act(action).await?;
    let line = done.line().filter(|_| private);
    ctx.data().answer(Reply::new(shown(&done, done.acted.record.step)?).then(line))
}

/// Without a position, all that are still face down.
pub async fn turn(request: &Request, spread: u64, position: Option<u8>) -> Result<Reply, Failure> {
    let done = request.act(Action::TurnInSpread { spread, position }).await?;
    Ok(Reply::replace(shown(&done, spread)?))
}

fn shown(done: &Done, step: u64) -> Result<Post, Failure> {
    let (sight, record) = (&done.acted.sight, &done.acted.record);
    Ok(match sight.public_spread(step) {
        Some(view) => Post::Public(present(&view, record)),
        None => Post::Private(
            sight.private_spread(step, record.actor.id).ok_or(Refusal::Gone)?.map(|it| present(&it, record)),
        ),
    })
}
