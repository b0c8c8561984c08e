//! `/privacy`, and erasing.

use std::time::Duration;

use super::{Context, Request};
use crate::ids::Timestamp;
use crate::present::control::Scope;
use crate::present::help::privacy;
use crate::present::{Message, Post, Reply};
use crate::service::Failure;

/// A question that was left on the screen must not erase what has been played since.
const TIME_TO_CONFIRM: Duration = Duration::from_secs(5 * 60);

/// What Cutdeck stores, and erasing it
#[poise::command(slash_command, rename = "privacy", subcommands("show", "erase"))]
pub async fn command(_: Context<'_>) -> Result<(), Failure> {
    Ok(())
}

/// What Cutdeck stores, and for how long
#[poise::command(slash_command)]
async fn show(ctx: Context<'_>) -> Result<(), Failure> {
    ctx.data().answer(Reply::ephemeral(overview(ctx.data())))
}

#[derive(poise::ChoiceParameter)]
enum Whose {
    #[name = "mine"]
    Mine,
    #[name = "channel"]
    Channel,
    #[name = "server"]
    Server,
}

/// Erase stored data for good; it asks first
#[poise::command(slash_command)]
async fn erase(
    ctx: Context<'_>,
    #[description = "Your own data (the default), or this channel's or server's"] what: Option<Whose>,
) -> Result<(), Failure> {
    let scope = match what {
        None | Some(Whose::Mine) => Scope::Mine,
        Some(Whose::Channel) => Scope::Channel,
        Some(Whose::Server) => Scope::Server,
    };
    ctx.data().answer(Reply::ephemeral(ask(ctx.data(), scope)?))
}

pub fn ask(request: &Request, scope: Scope) -> Result<Message, Failure> {
    check(request, scope).map(|()| privacy::question(scope, request.call.at))
}

pub async fn confirmed(request: &Request, scope: Scope, asked: Timestamp) -> Result<Reply, Failure> {
    let (service, call) = (&request.app.service, &request.call);
    check(request, scope)?;
    if call.at > asked.after(TIME_TO_CONFIRM) {
        return Err(Failure::declined(
            "That question is out of date, so nothing was erased. Use /privacy erase again.",
        ));
    }
    let erased = match (scope, call.key.guild) {
        (Scope::Mine, _) => service.erase_user(call.actor.id).await,
        (Scope::Server, Some(guild)) => service.erase_server(guild).await.map(|()| 0),
        (Scope::Channel | Scope::Server, _) => service.erase_channel(call.key).await.map(|()| 0),
    };
    // Erasing takes many transactions, so the usual "nothing changed" would not be true.
    let unfinished = erased.map_err(|failure| {
        tracing::error!("an erasure was cut short: {failure}");
        Failure::declined(
            "I could not finish, and only part may be erased. Use /privacy erase again in a moment.",
        )
    })?;
    let announcement = privacy::announcement(scope, &call.actor).map(Post::Public);
    Ok(Reply::replace(Post::Ephemeral(privacy::erased(unfinished))).then(announcement))
}

pub fn overview(request: &Request) -> Message {
    let scopes = [Scope::Mine, Scope::Channel, Scope::Server].into_iter();
    privacy::overview(&scopes.filter(|scope| check(request, *scope).is_ok()).collect::<Vec<_>>())
}

fn check(request: &Request, scope: Scope) -> Result<(), Failure> {
    match scope {
        Scope::Server if request.call.key.guild.is_none() => {
            Err(Failure::declined("This chat is not in a server. Choose channel to erase its data."))
        }
        Scope::Channel | Scope::Server if !request.manager => Err(Failure::declined(
            "Erasing everyone's data takes the Manage Server permission. Ask a manager, or choose mine to erase your own.",
        )),
        _ => Ok(()),
    }
}
