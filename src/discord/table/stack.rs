//! `/stack`.

use crate::discord::choices::{FaceChoice, SeenByChoice};
use crate::discord::{Context, suggest};
use crate::service::Failure;
use crate::table::{Action, CardChange, Count, Grab, PlaceRef, SeenBy, StackChange, Which};

/// Act on one stack
#[poise::command(
    slash_command,
    subcommands("new", "card", "flip", "shuffle", "sort", "fan", "place", "rename", "remove")
)]
pub async fn stack(_: Context<'_>) -> Result<(), Failure> {
    Ok(())
}

/// Start an empty stack of your own, such as a play area
#[poise::command(slash_command)]
async fn new(
    ctx: Context<'_>,
    #[description = "Its name"] name: String,
    #[description = "Who sees its cards (default: everyone)"] seen_by: Option<SeenByChoice>,
) -> Result<(), Failure> {
    let seen_by = seen_by.map_or(SeenBy::Everyone, Into::into);
    ctx.data().answer(ctx.data().act_and_tell(Action::NewZone { name, seen_by }).await?)
}

/// Turn one card of a stack sideways or over, or put counters on it
#[poise::command(slash_command)]
async fn card(
    ctx: Context<'_>,
    #[description = "The stack"]
    #[autocomplete = "suggest::stack"]
    stack: String,
    #[description = "A card on show there (default: the top one)"] card: Option<String>,
    #[description = "True turns it sideways and False straightens it"] sideways: Option<bool>,
    #[description = "Which way up to turn it"] face: Option<FaceChoice>,
    #[description = "How many to put on it, or with a minus to take off"]
    #[min = -99]
    #[max = 99]
    counters: Option<i8>,
) -> Result<(), Failure> {
    let change = match (sideways, face, counters) {
        (Some(sideways), None, None) => CardChange::Sideways(sideways),
        (None, Some(face), None) => CardChange::Facing(Some(face.into())),
        (None, None, Some(counters)) => CardChange::Counters(counters),
        _ => return Err(Failure::declined("Give exactly one of sideways, face and counters.")),
    };
    let cards = card.map_or(Which::Top(Count::ONE), |card| Which::Named(card, Count::ONE));
    let cards = Grab::new(PlaceRef::Typed(stack), cards);
    ctx.data().answer(ctx.data().act_and_tell(Action::Adjust { cards, change }).await?)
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
