//! Asks Discord about the application for `cutdeck doctor`, and changes nothing there.

use poise::serenity_prelude::Permissions;
use reqwest::StatusCode;
use serde_json::Value;

use super::gateway;
use super::registration::Registered;
use super::run_error::RunError;
use super::sender::{SendError, Sender};
use super::sign_in::{Account, PERMISSIONS};
use crate::config::Shards;
use crate::finding::Finding;
use crate::text::{and_list, counted, plain};

/// An application whose token Discord has accepted.
pub struct Checkup {
    sender: Sender,
    account: Account,
}

impl Checkup {
    pub async fn begin(token: &str, api_url: Option<&str>) -> Result<Self, RunError> {
        let sender = Sender::new(token, api_url)
            .map_err(|error| RunError::discord("set up HTTPS", error.without_url()))?;
        Ok(Self { account: Account::fetch(&sender).await?, sender })
    }

    pub async fn bot(&self, shards: Option<Shards>) -> Vec<Finding> {
        let name = plain(self.setting("/name").as_str().unwrap_or_default());
        let mut findings =
            vec![Finding::sound(format!("Discord accepts the token, which belongs to {name}."))];
        findings.extend(self.sessions(shards));
        findings.push(match gateway::probe(&self.account.gateway_url).await {
    Ok(()) => Finding::sound("Discord's gateway, which brings the commands, can be reached."),
    Err(cause) => Finding::fault(format!(
        "Discord's gateway, which brings the commands, cannot be reached ({cause}). Have the firewall or the \
         proxy let WebSockets through to {}.",
        self.account.gateway_url
    )),
});
        findings.extend(self.installing());
        if self.account.operator().privacy_policy.is_none() {
            findings.push(Finding::note(
        "The application names no privacy policy, which Discord requires and /help links to. Add its address on \
         the Developer Portal's General Information page.",
    ));
        }
        if self.setting("/interactions_endpoint_url").as_str().is_some_and(|url| !url.is_empty()) {
            findings.push(Finding::fault(
                "Discord sends every command to an Interactions Endpoint URL, so none reaches the bot. Empty that field \
                 on the Developer Portal's General Information page.",
            ));
        }
        findings.push(match Registered::fetch(&self.sender, self.account.id, &self.account.installs()).await {
            Ok(commands) if commands.are_current() => Finding::sound("Discord has this version's commands."),
            Ok(_) => Finding::fault(
                "Discord does not have this version's commands. Start the bot, or restart it, and it registers them.",
            ),
            Err(error) => Finding::fault(RunError::refused("read its commands", error)),
        });
        findings
    }

    /// `has_page` says whether the live table, which the Activity shows, is served.
    pub async fn activity(&self, secret: Option<&str>, has_page: bool) -> Vec<Finding> {
        let is_enabled = self.account.has_activities();
        let Some(secret) = secret else {
            return vec![match is_enabled {
                true => Finding::fault(
                    "Activities are enabled for the application, but nobody can sign in to one. Set DISCORD_CLIENT_SECRET \
                     to the secret on the Developer Portal's OAuth2 page, or disable Activities there.",
                ),
                false => Finding::sound("The Activity is off."),
            }];
        };
        let faults = [
            (
                !is_enabled,
                "DISCORD_CLIENT_SECRET is set, but Activities are not enabled. Enable them in the Developer \
                           Portal, under Activities, Settings.",
            ),
            (
                !has_page,
                "The Activity shows the live table, which is off. Set CUTDECK_WEB and CUTDECK_WEB_URL.",
            ),
            (
                self.setting("/redirect_uris").as_array().is_some_and(Vec::is_empty),
                "Discord signs nobody in while the application has no redirect. Add https://127.0.0.1 as one on the \
                 Developer Portal's OAuth2 page.",
            ),
        ];
        let faults = faults.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| Finding::fault(words));
        let mapping = Finding::note(
            "Discord does not tell an Activity's URL mappings. In the Developer Portal, / must map to the host name in \
             CUTDECK_WEB_URL.",
        );
        faults.chain([self.secret(secret).await, mapping]).collect()
    }

    /// Offers a code that is none. Discord looks at the secret first, and issues nothing.
    async fn secret(&self, secret: &str) -> Finding {
        let id = self.account.id.to_string();
        let form = [
            ("client_id", &*id),
            ("client_secret", secret),
            ("grant_type", "authorization_code"),
            ("code", "none"),
        ];
        let answer = self.sender.client().post(self.sender.api_url("/oauth2/token")).form(&form).send().await;
        let unchecked =
            |why: String| Finding::note(format!("The client secret could not be checked: {why}."));
        match answer {
            Ok(answer) => {
                let status = answer.status();
                let body: Value = answer.json().await.unwrap_or_default();
                if status == StatusCode::UNAUTHORIZED
                    || body.get("error").is_some_and(|error| error == "invalid_client")
                {
                    Finding::fault(
                        "Discord does not accept DISCORD_CLIENT_SECRET. Make a new one with Reset Secret on the Developer \
                         Portal's OAuth2 page; it is not the bot's token.",
                    )
                } else if status == StatusCode::BAD_REQUEST {
                    Finding::sound("Discord accepts the client secret.")
                } else {
                    unchecked(format!("Discord answered {status}"))
                }
            }
            Err(error) => unchecked(SendError::from(error).to_string()),
        }
    }

    fn sessions(&self, shards: Option<Shards>) -> Option<Finding> {
        let shards = match self.account.shards(shards) {
            Ok(shards) => shards,
            Err(error) => return Some(Finding::fault(error)),
        };
        let limit = |key: &str| self.account.gateway.get("session_start_limit")?.get(key)?.as_u64();
        let hours = counted(limit("reset_after")?.div_ceil(60 * 60 * 1000), "hour");
        (limit("remaining")? < u64::from(shards.count()) + gateway::SPARE_SESSIONS).then(|| {
Finding::fault(format!(
"The bot has used up today's connections to Discord, and will wait {hours} for more, so that its token is \
                 not reset. Stop whatever keeps restarting it."
))
})
    }

    fn installing(&self) -> Vec<Finding> {
        let (installs, mut findings) = (self.account.installs(), Vec::new());
        if !installs.contains(&0) {
            findings.push(Finding::fault(
                "The bot cannot be added to a server. Tick Guild Install on the Developer Portal's Installation page.",
            ));
        }
        if !installs.contains(&1) {
            findings.push(Finding::note(
                "People cannot use the bot in group DMs or in servers that do not have it. To let them, tick User Install \
                 on the Developer Portal's Installation page.",
            ));
        }
        if *self.setting("/bot_require_code_grant") == true {
            findings.push(Finding::fault(
                "The invite link cannot add the bot. Turn off Requires OAuth2 Code Grant on the Developer Portal's Bot page.",
            ));
        }
        findings.extend(self.add_app());
        if *self.setting("/approximate_guild_count") == 0 {
            findings.push(Finding::note(format!(
                "The bot is in no server yet. Invite it: {}",
                self.account.invite_link()
            )));
        }
        findings
    }

    /// What the Add App button on the bot's profile does, if it uses the default install settings.
    fn add_app(&self) -> Option<Finding> {
        let settings = ["/integration_types_config/0/oauth2_install_params", "/install_params"];
        let settings = settings.map(|pointer| self.setting(pointer)).into_iter().find(|it| it.is_object())?;
        let has_bot = settings.get("scopes")?.as_array()?.iter().any(|scope| scope == "bot");
        let asked = settings
            .get("permissions")
            .and_then(|bits| bits.as_str()?.parse::<u64>().ok())
            .unwrap_or_default();
        let asked = Permissions::from_bits_truncate(asked);
        let lacking =
            PERMISSIONS.iter().filter(|(bit, _)| !asked.intersects(*bit | Permissions::ADMINISTRATOR));
        let lacking = and_list(&lacking.map(|(_, name)| (*name).to_owned()).collect::<Vec<_>>());
        Some(if !has_bot {
            Finding::fault(
                "Add App on the bot's profile brings its commands but not the bot, which then cannot post. On the \
                 Developer Portal's Installation page, add the scope bot to Guild Install's default settings.",
            )
        } else if !lacking.is_empty() {
            Finding::fault(format!(
                "Add App on the bot's profile does not ask for {lacking}. Add that to Guild Install's default settings, \
                 on the Developer Portal's Installation page."
            ))
        } else {
            Finding::sound("Add App brings the bot with the permissions that it needs.")
        })
    }

    fn setting(&self, pointer: &str) -> &Value {
        self.account.application.pointer(pointer).unwrap_or(&Value::Null)
    }
}
