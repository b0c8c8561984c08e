//! Whether somebody who has a page open may still be at its table.
//!
//! No event says that a member has left or lost a role without a privileged intent, so Discord is asked. Only a clear
//! no puts somebody out: an outage, or a channel that the bot cannot look into, shuts nobody out.

use std::num::NonZeroU32;
use std::time::Instant;

use poise::serenity_prelude::{
    self as serenity, ChannelId, ChannelType, PermissionOverwrite, PermissionOverwriteType, Permissions,
    RoleId,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::App;
use super::flood::{Allowance, Flood};
use super::sender::SendError;
use crate::fingerprint;
use crate::ids::UserId;
use crate::service::{Failure, Pass};

/// A page that connects more often than this was checked a moment ago.
const CHECKS_A_MINUTE: Option<NonZeroU32> = NonZeroU32::new(30);

pub struct Checks(Flood);

#[derive(Deserialize)]
struct Member {
    roles: Vec<RoleId>,
    /// The end of a time-out.
    communication_disabled_until: Option<serenity::Timestamp>,
}

#[derive(Deserialize)]
struct Server {
    owner_id: serenity::UserId,
    roles: Vec<Role>,
}

#[derive(Deserialize)]
struct Role {
    id: RoleId,
    permissions: Permissions,
}

#[derive(Deserialize)]
struct Channel {
    r#type: ChannelType,
    parent_id: Option<ChannelId>,
    #[serde(default)]
    permission_overwrites: Vec<PermissionOverwrite>,
}

/// What [`Pass::roles`] holds for these roles.
pub fn roles_fingerprint(roles: impl IntoIterator<Item = u64>) -> u64 {
    roles.into_iter().fold(1, |sum, role| sum.wrapping_add(fingerprint::of_bytes(&role.to_le_bytes())))
}

impl Checks {
    pub fn new() -> Self {
        Self(Flood::new(CHECKS_A_MINUTE))
    }

    pub fn forget_idle(&self) {
        self.0.forget_idle(Instant::now());
    }
}

/// Ends the holder's links and sessions if they have left the server, are timed out, or can no longer see the channel.
pub async fn check(app: &App, pass: &Pass) -> Result<(), Failure> {
    let (service, user) = (&app.service, pass.person.id);
    let Some(guild) = pass.key.guild.filter(|guild| !app.servers.is_known_to_lack(*guild)) else {
        return Ok(());
    };
    if app.membership.0.admit(user, Allowance::Acting, Instant::now()).is_err() {
        return Ok(());
    }
    let member: Member = match ask(app, &format!("/guilds/{guild}/members/{}", user.0)).await {
        Ok(Some(member)) => member,
        Err(error) if error.is_unknown_member() => return service.end_passes_in(guild, Some(user)).await,
        Ok(None) | Err(_) => return Ok(()),
    };
    if member.communication_disabled_until.is_some_and(|end| end > serenity::Timestamp::now()) {
        return service.end_passes_in(guild, Some(user)).await;
    }
    let roles = roles_fingerprint(member.roles.iter().map(|role| role.get()));
    if roles == pass.roles {
        return Ok(());
    }
    match can_see(app, (guild, pass.key.channel), user, &member).await {
        Ok(Some(true)) => service.confirm_roles(pass.key, user, roles).await,
        Ok(Some(false)) => service.end_passes(pass.key, Some(user)).await,
        Err(error) if error.is_unknown_channel() => service.end_passes(pass.key, None).await,
        Ok(None) | Err(_) => Ok(()),
    }
}

/// None for an answer that cannot be read.
async fn ask<T: DeserializeOwned>(app: &App, path: &str) -> Result<Option<T>, SendError> {
    Ok(serde_json::from_value(app.sender.get_at_leisure(path).await?).ok())
}

async fn can_see(
    app: &App,
    (guild, channel): (u64, u64),
    user: UserId,
    member: &Member,
) -> Result<Option<bool>, SendError> {
    let mut channel: Option<Channel> = ask(app, &format!("/channels/{channel}")).await?;
    let threads = [ChannelType::PublicThread, ChannelType::PrivateThread, ChannelType::NewsThread];
    if let Some(parent) =
        channel.as_ref().filter(|it| threads.contains(&it.r#type)).and_then(|it| it.parent_id)
    {
        channel = ask(app, &format!("/channels/{parent}")).await?;
    }
    let server: Option<Server> = ask(app, &format!("/guilds/{guild}")).await?;
    Ok(server.zip(channel).map(|(server, channel)| {
        // The role @everyone has its server's id.
        let holds = |role: RoleId| role.get() == guild || member.roles.contains(&role);
        let granted: Permissions =
            server.roles.iter().filter(|role| holds(role.id)).map(|role| role.permissions).collect();
        server.owner_id.get() == user.0
            || granted.administrator()
            || overwritten(granted, &channel, (guild, user), &member.roles).view_channel()
    }))
}

/// Applies a channel's overwrites in Discord's order: that of @everyone, the roles' together, and the member's own.
fn overwritten(
    granted: Permissions,
    channel: &Channel,
    (guild, user): (u64, UserId),
    roles: &[RoleId],
) -> Permissions {
    let layer = |overwrite: &PermissionOverwrite| match overwrite.kind {
        PermissionOverwriteType::Role(role) if role.get() == guild => Some(0),
        PermissionOverwriteType::Role(role) if roles.contains(&role) => Some(1),
        PermissionOverwriteType::Member(member) if member.get() == user.0 => Some(2),
        _ => None,
    };
    (0..3).fold(granted, |held, number| {
        let applying = || channel.permission_overwrites.iter().filter(|it| layer(it) == Some(number));
        (held - applying().map(|it| it.deny).collect()) | applying().map(|it| it.allow).collect()
    })
}
