//! `/score`.

use poise::serenity_prelude::User;

use crate::discord::{Context, Request, people, suggest};
use crate::present::table::scores::{self, CHANGES_ON_A_PAGE};
use crate::present::{Message, Reply};
use crate::service::{Failure, NEWEST};
use crate::table::{Action, Player, What};

/// How far back one request looks for changes of score, in batches of actions.
const BATCH: u64 = 250;
const MOST_BATCHES: usize = 8;

/// Keep points for players and named counters
#[poise::command(slash_command, subcommands("add", "set", "move_points", "show"))]
pub async fn score(_: Context<'_>) -> Result<(), Failure> {
    Ok(())
}

/// Add points, or take some away with a negative number
#[poise::command(slash_command)]
async fn add(
    ctx: Context<'_>,
    #[description = "How many"] points: i64,
    #[description = "For whom (default: you)"] player: Option<User>,
    #[description = "Or for a named counter, such as Tokens"]
    #[autocomplete = "suggest::scorer"]
    counter: Option<String>,
) -> Result<(), Failure> {
    let to = scorer(ctx, player, counter).await?;
    ctx.data().answer(ctx.data().act_and_tell(Action::AddPoints { to, points }).await?)
}

/// Set a score; a counter that is set to 0 is removed
#[poise::command(slash_command)]
async fn set(
    ctx: Context<'_>,
    #[description = "The new score"] points: i64,
    #[description = "Whose (default: yours)"] player: Option<User>,
    #[description = "Or a named counter's"]
    #[autocomplete = "suggest::scorer"]
    counter: Option<String>,
) -> Result<(), Failure> {
    let of = scorer(ctx, player, counter).await?;
    ctx.data().answer(ctx.data().act_and_tell(Action::SetPoints { of, points }).await?)
}

/// Move points in one step, as for a bet
#[poise::command(slash_command, rename = "move")]
async fn move_points(
    ctx: Context<'_>,
    #[description = "How many"] points: i64,
    #[description = "A player or counter (default: you)"]
    #[autocomplete = "suggest::scorer"]
    from: Option<String>,
    #[description = "A player or counter (default: Pot, or you if they come from there)"]
    #[autocomplete = "suggest::scorer"]
    to: Option<String>,
) -> Result<(), Failure> {
    let from = scorer(ctx, None, from).await?;
    let to =
        if to.is_none() && !from.is(&Player::pot()) { Player::pot() } else { scorer(ctx, None, to).await? };
    ctx.data().answer(ctx.data().act_and_tell(Action::MovePoints { from, to, points: Some(points) }).await?)
}

/// Show the scores and how they came about
#[poise::command(slash_command)]
async fn show(ctx: Context<'_>) -> Result<(), Failure> {
    ctx.data().answer(Reply::public(standings(ctx.data(), NEWEST).await?))
}

async fn scorer(ctx: Context<'_>, player: Option<User>, counter: Option<String>) -> Result<Player, Failure> {
    match (player, counter) {
        (Some(_), Some(_)) => {
            Err(Failure::declined("That names both a player and a counter. Give only one of them."))
        }
        (Some(user), None) => Ok((&people::picked(ctx, &user)?).into()),
        (None, Some(typed)) => people::one(ctx, &typed).await,
        (None, None) => Ok((&ctx.data().call.actor).into()),
    }
}

/// The scores, with their changes from a step back to the last reset.
pub async fn standings(request: &Request, from: u64) -> Result<Message, Failure> {
    let (mut changes, mut next) = (Vec::new(), Some(from));
    for _ in 0..MOST_BATCHES {
        let Some(newest) = next.filter(|_| changes.len() <= CHANGES_ON_A_PAGE) else { break };
        let batch = request.app.service.tables.history(request.call.key, newest, BATCH).await?;
        next = batch.step_before();
        for record in batch.public() {
            if !record.undone && record.events.iter().any(|event| event.facts.what == What::Reset) {
                next = None;
                break;
            }
            changes.extend(Some(record).filter(scores::changes_a_score));
        }
    }
    Ok(scores::scores(&request.look().await?.table(), &changes, next))
}
