//! Whom an option means: a picked user, mentions, plain names, or everyone on the call.

use futures_util::future::join_all;
use poise::serenity_prelude as serenity;

use super::Context;
use super::gateway::Member;
use crate::ids::{Person, UserId};
use crate::service::Failure;
use crate::table::{Player, Refusal, limits};

#[derive(Debug, PartialEq)]
enum Named<'a> {
    User(UserId),
    Voice,
    Name(&'a str),
}

/// A user who was picked from Discord's list.
pub fn picked(ctx: Context<'_>, user: &serenity::User) -> Result<Person, Failure> {
    if user.bot {
        return Err(Failure::declined("Bots do not sit at the table. Pick a person."));
    }
    let member = resolved(ctx).and_then(|resolved| resolved.members.get(&user.id));
    Ok(Member { user: user.into(), nick: member.and_then(|member| member.nick.clone()) }.person())
}

/// One mention, or else a plain name, which may hold spaces.
pub async fn one(ctx: Context<'_>, typed: &str) -> Result<Player, Failure> {
    match parse(typed)[..] {
        [Named::User(user)] => find(ctx, user)
            .await?
            .ok_or_else(|| Failure::declined("Bots do not sit at the table. Pick a person.")),
        _ => Ok(Player::named(typed)),
    }
}

/// Everyone that a list names, without bots.
pub async fn all(ctx: Context<'_>, typed: &str) -> Result<Vec<Player>, Failure> {
    let request = ctx.data();
    let mut wanted: Vec<Result<Player, UserId>> = Vec::new();
    for named in parse(typed) {
        match named {
            Named::User(user) => wanted.push(Err(user)),
            Named::Name(name) if name.starts_with("<@&") || matches!(name, "@everyone" | "@here") => {
                return Err(Failure::declined(
                    "I cannot deal to a role. Mention each player, or use the word voice.",
                ));
            }
            Named::Name(name) => wanted.push(Ok(Player::named(name))),
            Named::Voice => {
                let company = request
                    .call
                    .key
                    .guild
                    .and_then(|guild| request.app.voice.company(guild, request.call.actor.id));
                let company = company.ok_or_else(|| {
                    Failure::declined("I cannot see you in a voice channel of this server. Join one, or mention the players.")
                })?;
                wanted.extend(
                    company.into_iter().map(|(user, person)| person.as_ref().map(Player::from).ok_or(user)),
                );
            }
        }
        if wanted.len() > limits::SEATS {
            return Err(Refusal::TooManySeats.into());
        }
    }
    let found = join_all(wanted.into_iter().map(|wanted| async move {
        match wanted {
            Ok(player) => Ok(Some(player)),
            Err(user) => find(ctx, user).await,
        }
    }));
    let players: Vec<_> = found.await.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
    if players.is_empty() {
        return Err(Failure::declined(
            "That names nobody who can play. Mention the players, or leave the option out.",
        ));
    }
    Ok(players)
}

/// A mentioned user under their name here, or None for a bot. Discord is asked only as a last resort.
async fn find(ctx: Context<'_>, id: UserId) -> Result<Option<Player>, Failure> {
    let request = ctx.data();
    if id == request.call.actor.id {
        return Ok(Some((&request.call.actor).into()));
    }
    if let Some(user) =
        resolved(ctx).and_then(|resolved| resolved.users.values().find(|user| user.id.get() == id.0))
    {
        return Ok(picked(ctx, user).ok().as_ref().map(Player::from));
    }
    if let Some(seat) =
        request.look().await?.table().seats.into_iter().find(|seat| seat.player.user == Some(id))
    {
        return Ok(Some(seat.player));
    }
    let path = match request.call.key.guild.filter(|_| request.reaches_channel) {
        Some(guild) => format!("/guilds/{guild}/members/{}", id.0),
        None => format!("/users/{}", id.0),
    };
    let unknown = || {
        Failure::declined(
            "I cannot find one of the people you mentioned. Check that they are here, and try again.",
        )
    };
    let found = request.app.sender.get(&path).await.map_err(|_| unknown())?;
    let member = if found.get("user").is_some() { found } else { serde_json::json!({ "user": found }) };
    let member: Member = serde_json::from_value(member).map_err(|_| unknown())?;
    Ok((!member.user.bot).then(|| (&member.person()).into()))
}

fn resolved(ctx: Context<'_>) -> Option<&serenity::CommandDataResolved> {
    if let Context::Application(ctx) = ctx { Some(&ctx.interaction.data.resolved) } else { None }
}

/// Names are separated by commas if there are any, so that they can hold spaces, and otherwise by spaces.
fn parse(typed: &str) -> Vec<Named<'_>> {
    let is_separator = |c: char| if typed.contains(',') { c == ',' } else { c.is_whitespace() };
    let mut named = Vec::new();
    let mut rest = typed;
    while !rest.is_empty() {
        let mention = rest.match_indices("<@").find_map(|(at, _)| {
            let (before, from_mention) = rest.split_at(at);
            let (id, after) = from_mention.trim_start_matches(['<', '@', '!']).split_once('>')?;
            Some((before, Some(UserId(id.parse().ok()?)), after))
        });
        let (names, user, after) = mention.unwrap_or((rest, None, ""));
        let names =
            names.split(is_separator).map(str::trim).filter(|name| !matches!(*name, "" | "and" | "&"));
        named.extend(
            names.map(
                |name| if name.eq_ignore_ascii_case("voice") { Named::Voice } else { Named::Name(name) },
            ),
        );
        named.extend(user.map(Named::User));
        rest = after;
    }
    named
}

#[cfg(test)]
mod tests {
    use super::Named::{Name, User, Voice};
    use super::*;

    #[test]
    fn mentions_need_no_separator_and_commas_let_names_hold_spaces() {
        assert_eq!(
            parse("<@1><@!2> Wolf and voice"),
            [User(UserId(1)), User(UserId(2)), Name("Wolf"), Voice]
        );
        assert_eq!(parse("<@1> Goblin Chief, Wolf"), [User(UserId(1)), Name("Goblin Chief"), Name("Wolf")]);
        assert_eq!(parse("<@x> <@&3>"), [Name("<@x>"), Name("<@&3>")]);
    }
}
