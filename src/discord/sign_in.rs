//! What comes before the gateway: checking the token, counting shards and registering the commands.

use poise::serenity_prelude::Permissions;
use serde_json::Value;

use super::registration;
use super::run::RunError;
use super::sender::{Sender, snowflake};
use crate::config::Shards;

/// All that the bot needs in a server. Only boards and word of a game's turns are posted outside an interaction.
const PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES);

/// The flag of an application that has Activities enabled.
const EMBEDDED: u64 = 1 << 17;

/// What Discord says at sign-in.
pub struct Session {
    pub application: u64,
    pub has_activities: bool,
    pub gateway_url: String,
    pub shards: Shards,
}

pub async fn sign_in(
    sender: &Sender,
    shards: Option<Shards>,
    signed_in: impl FnOnce(),
) -> Result<Session, RunError> {
    let (application, gateway) =
        tokio::try_join!(sender.get("/applications/@me"), sender.get("/gateway/bot"))
            .map_err(|error| RunError::refused("sign in", error))?;
    let (Some(id @ 1..), Some(gateway_url)) =
        (snowflake(&application, "/id"), gateway.get("url").and_then(Value::as_str))
    else {
        return Err(RunError::discord("sign in", "the answer was not Discord's"));
    };
    signed_in();
    let needed =
        gateway.get("shards").and_then(Value::as_u64).and_then(|count| count.try_into().ok()).unwrap_or(1);
    let shards = shards.unwrap_or(Shards::all(needed));
    // Discord recommends a shard for about 1,000 servers and refuses one with more than 2,500. Each
    // refusal would spend one of the day's sessions.
    if needed > shards.total.saturating_mul(3) {
        return Err(RunError::TooFewShards { total: shards.total, needed });
    }
    sender.serve(id, shards);
    registration::register(sender, id, &installs(&application))
        .await
        .map_err(|error| RunError::refused("register its commands", error))?;
    tracing::info!(
        "invite the bot to a server: https://discord.com/oauth2/authorize?client_id={id}&scope=bot+applications.commands&permissions={}",
        PERMISSIONS.bits()
    );
    let has_activities =
        application.get("flags").and_then(Value::as_u64).is_some_and(|flags| flags & EMBEDDED != 0);
    Ok(Session { application: id, has_activities, gateway_url: gateway_url.to_owned(), shards })
}

/// The ways of installing that the application allows. Discord refuses commands for any other.
fn installs(application: &Value) -> Vec<u8> {
    let allows = |kind: &u8| application.pointer(&format!("/integration_types_config/{kind}")).is_some();
    let allowed: Vec<u8> = [0, 1].into_iter().filter(allows).collect();
    if allowed.is_empty() { vec![0] } else { allowed }
}
