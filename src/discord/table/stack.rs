//! `/stack`.

use crate::discord::{Context, suggest};
use crate::service::Failure;
use crate::table::{Action, PlaceRef, StackChange};

/// Act on one stack
#[poise::command(slash_command, subcommands("flip", "shuffle", "sort", "fan", "place", "rename", "remove"))]
pub async fn stack(_: Context<'_>) -> Result<(), Failure> {
    Ok(())
}

/// Turn a stack over
#[poise::command(slash_command)]
async fn flip(
    ctx: Context<'_>,
    #[description = "The stack"]
    #[autocomplete = "suggest::stack"]
    stack: String,
) -> Result<(), Failure> {
    change(ctx, stack, StackChange::Flip).await
}

/// Shuffle a stack, face down
#[poise::command(slash_command)]
async fn shuffle(
    ctx: Context<'_>,
    #[description = "The stack"]
    #[autocomplete = "suggest::stack"]
    stack: String,
) -> Result<(), Failure> {
    change(ctx, stack, StackChange::Shuffle).await
}

/// Sort a face-up stack by rank and suit
#[poise::command(slash_command)]
async fn sort(
    ctx: Context<'_>,
    #[description = "The stack"]
    #[autocomplete = "suggest::stack"]
    stack: String,
) -> Result<(), Failure> {
    change(ctx, stack, StackChange::Sort).await
}

/// Fan a stack out so that every card shows, or square it up
#[poise::command(slash_command)]
async fn fan(
    ctx: Context<'_>,
    #[description = "The stack"]
    #[autocomplete = "suggest::stack"]
    stack: String,
    #[description = "True fans it and False squares it (default: the other way than it is)"] fanned: Option<
        bool,
    >,
) -> Result<(), Failure> {
    change(ctx, stack, StackChange::Fan(fanned)).await
}

/// Put a stack in a cell of the table's grid
#[poise::command(slash_command)]
async fn place(
    ctx: Context<'_>,
    #[description = "The stack"]
    #[autocomplete = "suggest::stack"]
    stack: String,
    #[description = "From A1 to J10 (default: the stack finds its own place)"] cell: Option<String>,
) -> Result<(), Failure> {
    change(ctx, stack, StackChange::Place(cell.as_deref().map(str::parse).transpose()?)).await
}

/// Rename a stack
#[poise::command(slash_command)]
async fn rename(
    ctx: Context<'_>,
    #[description = "The stack"]
    #[autocomplete = "suggest::stack"]
    stack: String,
    #[description = "Its new name"] name: String,
) -> Result<(), Failure> {
    change(ctx, stack, StackChange::Rename(name)).await
}

/// Remove a stack; its cards go to their decks' discards
#[poise::command(slash_command)]
async fn remove(
    ctx: Context<'_>,
    #[description = "The stack"]
    #[autocomplete = "suggest::stack"]
    stack: String,
) -> Result<(), Failure> {
    change(ctx, stack, StackChange::Remove).await
}

async fn change(ctx: Context<'_>, stack: String, change: StackChange) -> Result<(), Failure> {
    ctx.data().answer(ctx.data().act_and_tell(Action::Stack { stack: PlaceRef::Typed(stack), change }).await?)
}
