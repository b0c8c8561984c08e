//! `/turn` and `/roll`.

use poise::serenity_prelude::User;

use crate::discord::{Context, people};
use crate::service::Failure;
use crate::table::{Action, Player, TurnChange};

/// Pass the turn on, give it to a player, or turn the order round
#[poise::command(slash_command)]
pub async fn turn(
    ctx: Context<'_>,
    #[description = "Who gets the turn (default: the next player)"] to: Option<User>,
    #[description = "Turn the order round instead"] reverse: Option<bool>,
) -> Result<(), Failure> {
    let change = match (to, reverse) {
        (Some(_), Some(true)) => {
            return Err(Failure::declined(
                "That both names a player and reverses the order. Do one at a time.",
            ));
        }
        (Some(user), _) => TurnChange::To(Player::from(&people::picked(ctx, &user)?)),
        (None, Some(true)) => TurnChange::Reverse,
        (None, _) => TurnChange::End { seen: None },
    };
    // The board mentions whoever has the turn.
    ctx.data().answer(super::board::after(ctx.data(), Action::Turn(change)).await?)
}

/// Roll dice, in public and into the history
#[poise::command(slash_command)]
pub async fn roll(
    ctx: Context<'_>,
    #[description = "Such as 2d6+1, or d20"] dice: String,
) -> Result<(), Failure> {
    ctx.data().answer(ctx.data().act_and_tell(Action::Roll(dice.parse()?)).await?)
}
