//! `/table`.

use poise::serenity_prelude::User;

use super::board;
use super::bring::bring;
use crate::discord::choices::SeenByChoice;
use crate::discord::{Context, Request, live, people, suggest};
use crate::present::{self, Message, Post, Reply};
use crate::service::Failure;
use crate::table::{Action, Refusal};
use crate::text::bold;

/// The table itself: its board, seats and host
#[poise::command(
    slash_command,
    subcommands("show", "web", "start", "bring", "join", "leave", "host", "hands", "reset")
)]
pub async fn table(_: Context<'_>) -> Result<(), Failure> {
    Ok(())
}

/// Show the board: the table's picture, summary and buttons
#[poise::command(slash_command)]
async fn show(ctx: Context<'_>) -> Result<(), Failure> {
    ctx.data().answer(board::show(ctx.data()).await?)
}

/// Get your link to this table in the browser
#[poise::command(slash_command)]
async fn web(
    ctx: Context<'_>,
    #[description = "Also end your earlier links and open pages for this table"] end_others: Option<bool>,
) -> Result<(), Failure> {
    ctx.data().answer(Reply::new(live::link(ctx.data(), end_others == Some(true)).await?))
}

/// Open the lobby of a set-up, such as Rummy or Duel
#[poise::command(slash_command)]
async fn start(
    ctx: Context<'_>,
    #[description = "Which set-up or game; /games describes them"]
    #[autocomplete = "suggest::setup"]
    setup: String,
) -> Result<(), Failure> {
    let request = ctx.data();
    match crate::discord::game::open_by_name(request, &setup).await? {
        Some(lobby) => request.answer(lobby),
        None => request.answer(board::after(request, Action::OpenLobby(setup)).await?),
    }
}

/// Take a seat, to be dealt in; while a game or its lobby is open, a seat in that
#[poise::command(slash_command)]
async fn join(ctx: Context<'_>) -> Result<(), Failure> {
    let request = ctx.data();
    if let Some(reply) = crate::discord::game::join(request).await? {
        return request.answer(reply);
    }
    let has_a_lobby = request.app.service.tables.look(request.call.key).await?.table().lobby.is_some();
    let action = if has_a_lobby {
        Action::Lobby { opened: None, act: crate::table::LobbyAct::Join }
    } else {
        Action::Join
    };
    request.answer(request.act_and_tell(action).await?)
}

/// Give up a seat; its cards are discarded face down
#[poise::command(slash_command)]
async fn leave(
    ctx: Context<'_>,
    #[description = "Whose seat (default: yours); removing somebody also closes their pages"]
    #[autocomplete = "suggest::player"]
    player: Option<String>,
) -> Result<(), Failure> {
    let player = match player {
        Some(typed) => Some(people::one(ctx, &typed).await?),
        None => None,
    };
    let request = ctx.data();
    let onlooker = player.as_ref().and_then(|player| Some((player.user?, bold(&player.name))));
    request.answer(match (request.act_and_tell(Action::Leave(player)).await, onlooker) {
        (Err(Failure::Refused(why @ Refusal::NotSeated(_))), Some((user, name))) => {
            request.look().await?.may_remove(&request.call.actor, request.call.moderator)?;
            if !request.app.service.put_out(request.call.key, user).await? {
                return Err(why.into());
            }
            let actor = bold(&request.call.actor.name);
            Reply::public(Message::text(format!("{actor} closed {name}'s pages at this table.")))
        }
        (outcome, _) => outcome?,
    })
}

/// Choose a host: only they or a moderator may then peek, search, take cards or reset
#[poise::command(slash_command)]
async fn host(
    ctx: Context<'_>,
    #[description = "Who hosts (default: you)"] player: Option<User>,
    #[description = "Go back to having no host"] release: Option<bool>,
) -> Result<(), Failure> {
    let host = player.map_or_else(|| Ok(ctx.data().call.actor.clone()), |user| people::picked(ctx, &user))?;
    ctx.data()
        .answer(ctx.data().act_and_tell(Action::SetHost(Some(host).filter(|_| release != Some(true)))).await?)
}

/// Choose who sees hands, while nobody holds a card
#[poise::command(slash_command)]
async fn hands(
    ctx: Context<'_>,
    #[description = "Who sees a hand's cards"] seen_by: SeenByChoice,
) -> Result<(), Failure> {
    ctx.data().answer(ctx.data().act_and_tell(Action::SetHands(seen_by.into())).await?)
}

/// Clear the table; it asks first, and can be undone
#[poise::command(slash_command)]
async fn reset(ctx: Context<'_>) -> Result<(), Failure> {
    let request = ctx.data();
    let step = match request.look().await {
        Ok(views) => views.step_for_reset(&request.call.actor, request.call.moderator)?,
        // A damaged table is reset as if it were new.
        Err(Failure::Damaged(_)) => 0,
        Err(failure) => return Err(failure),
    };
    request.answer(Reply::ephemeral(present::table::confirm_reset(step)))
}

pub async fn confirm_reset(request: &Request, seen: u64) -> Result<Reply, Failure> {
    let done = request.act(Action::Reset { seen }).await?;
    let line = Post::Public(present::table::line(&done.acted.record, &done.acted.views.table()));
    Ok(Reply::replace(Post::Ephemeral(Message::text("The table is reset. /undo brings it back.")))
        .then([line]))
}
