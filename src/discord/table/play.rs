//! One card by name: `/play`, `/discard`, `/give` and `/take`.

use poise::serenity_prelude::User;

use crate::discord::choices::FaceChoice;
use crate::discord::{Context, people, suggest};
use crate::service::Failure;
use crate::table::{Action, Facing, HandAct, Picked, PlaceRef, Player};

/// Play a card from your hand
#[poise::command(slash_command)]
pub async fn play(
    ctx: Context<'_>,
    #[description = "A card in your hand"]
    #[autocomplete = "suggest::card_in_hand"]
    card: String,
    #[description = "Where to; a new name starts a stack (default: the stack last played to)"]
    #[autocomplete = "suggest::destination"]
    to: Option<String>,
    #[description = "Which way up (default: up)"] face: Option<FaceChoice>,
) -> Result<(), Failure> {
    let (to, face) = (to.map_or(PlaceRef::Playing, PlaceRef::Typed), face.map_or(Facing::Up, Into::into));
    from_hand(ctx, card, HandAct::Play { to, face }).await
}

/// Discard a card from your hand
#[poise::command(slash_command)]
pub async fn discard(
    ctx: Context<'_>,
    #[description = "A card in your hand, or the word random"]
    #[autocomplete = "suggest::card_in_hand"]
    card: String,
    #[description = "Which way up (default: up)"] face: Option<FaceChoice>,
) -> Result<(), Failure> {
    from_hand(ctx, card, HandAct::Discard(face.map_or(Facing::Up, Into::into))).await
}

/// Give a card from your hand to another player
#[poise::command(slash_command)]
pub async fn give(
    ctx: Context<'_>,
    #[description = "A card in your hand"]
    #[autocomplete = "suggest::card_in_hand"]
    card: String,
    #[description = "Who gets it"] player: User,
) -> Result<(), Failure> {
    let to = PlaceRef::HandOf(Player::from(&people::picked(ctx, &player)?));
    from_hand(ctx, card, HandAct::Give(to)).await
}

/// Take a random card from another player's hand
#[poise::command(slash_command)]
pub async fn take(ctx: Context<'_>, #[description = "Whose hand"] player: User) -> Result<(), Failure> {
    let from = Player::from(&people::picked(ctx, &player)?);
    ctx.data().answer(ctx.data().act_and_tell(Action::Take(from)).await?)
}

async fn from_hand(ctx: Context<'_>, card: String, act: HandAct) -> Result<(), Failure> {
    ctx.data().answer(ctx.data().act_and_tell(Action::FromHand { cards: Picked::Named(card), act }).await?)
}
