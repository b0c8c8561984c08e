//! What comes before the gateway: checking the token, counting shards and registering the commands.

use poise::serenity_prelude::Permissions;
use serde_json::Value;

use super::registration;
use super::run_error::RunError;
use super::sender::{Sender, snowflake};
use crate::config::Shards;
use crate::present::help::Operator;

/// All that the bot needs in a server, as the Developer Portal names it. Only boards and pings are posted outside an
/// interaction.
pub const PERMISSIONS: [(Permissions, &str); 5] = [
    (Permissions::VIEW_CHANNEL, "View Channels"),
    (Permissions::SEND_MESSAGES, "Send Messages"),
    (Permissions::SEND_MESSAGES_IN_THREADS, "Send Messages in Threads"),
    (Permissions::EMBED_LINKS, "Embed Links"),
    (Permissions::ATTACH_FILES, "Attach Files"),
];

/// The flag of an application that has Activities enabled.
const EMBEDDED: u64 = 1 << 17;

/// What Discord says at sign-in.
pub struct Session {
    pub application: u64,
    pub has_activities: bool,
    pub operator: Operator,
    pub gateway_url: String,
    pub shards: Shards,
}

/// What Discord says of the application that a token belongs to.
pub struct Account {
    pub id: u64,
    pub application: Value,
    pub gateway: Value,
    pub gateway_url: String,
}

pub async fn sign_in(
    sender: &Sender,
    shards: Option<Shards>,
    signed_in: impl FnOnce(),
) -> Result<Session, RunError> {
    let account = Account::fetch(sender).await?;
    signed_in();
    let shards = account.shards(shards)?;
    sender.serve(account.id, shards);
    registration::register(sender, account.id, &account.installs())
        .await
        .map_err(|error| RunError::refused("register its commands", error))?;
    tracing::info!("invite the bot to a server: {}", account.invite_link());
    Ok(Session {
        application: account.id,
        has_activities: account.has_activities(),
        operator: account.operator(),
        gateway_url: account.gateway_url,
        shards,
    })
}

impl Account {
    pub async fn fetch(sender: &Sender) -> Result<Self, RunError> {
        let (application, gateway) =
            tokio::try_join!(sender.get("/applications/@me"), sender.get("/gateway/bot"))
                .map_err(|error| RunError::refused("sign in", error))?;
        let (Some(id @ 1..), Some(url)) =
            (snowflake(&application, "/id"), gateway.get("url").and_then(Value::as_str))
        else {
            return Err(RunError::discord("sign in", "the answer was not Discord's"));
        };
        Ok(Self { id, application, gateway_url: url.to_owned(), gateway })
    }

    /// The shards that were asked for, or else as many as Discord recommends.
    pub fn shards(&self, asked: Option<Shards>) -> Result<Shards, RunError> {
        let needed =
            self.gateway.get("shards").and_then(|count| count.as_u64()?.try_into().ok()).unwrap_or(1);
        let shards = asked.unwrap_or(Shards::all(needed));
        // Discord recommends a shard for about 1,000 servers and refuses one with more than 2,500. Each refusal would
        // spend one of the day's sessions.
        if needed > shards.total.saturating_mul(3) {
            return Err(RunError::TooFewShards { total: shards.total, needed });
        }
        Ok(shards)
    }

    /// The ways of installing that the application allows. Discord refuses commands for any other.
    pub fn installs(&self) -> Vec<u8> {
        let allows =
            |kind: &u8| self.application.pointer(&format!("/integration_types_config/{kind}")).is_some();
        let allowed: Vec<u8> = [0, 1].into_iter().filter(allows).collect();
        if allowed.is_empty() { vec![0] } else { allowed }
    }

    pub fn has_activities(&self) -> bool {
        self.application.get("flags").and_then(Value::as_u64).is_some_and(|flags| flags & EMBEDDED != 0)
    }

    pub fn operator(&self) -> Operator {
        let text = |pointer: &str| Some(self.application.pointer(pointer)?.as_str()?.to_owned());
        // The owner of a team's application is a made-up user.
        Operator {
            name: text("/team/name").or_else(|| text("/owner/username")),
            privacy_policy: text("/privacy_policy_url"),
        }
    }

    pub fn invite_link(&self) -> String {
        let (id, bits) = (self.id, PERMISSIONS.iter().map(|(permission, _)| permission.bits()).sum::<u64>());
        format!(
            "https://discord.com/oauth2/authorize?client_id={id}&scope=bot+applications.commands&permissions={bits}"
        )
    }
}
