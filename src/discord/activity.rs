//! Signing in from inside an Activity. Discord says who somebody is and where; nothing that the page says is believed.

use std::num::NonZeroU32;
use std::time::Instant;

use reqwest::{RequestBuilder, StatusCode};
use serde_json::Value;

use super::flood::{Allowance, Flood};
use super::sender::snowflake;
use super::{App, membership};
use crate::ids::{Person, TableKey, Timestamp, UserId};
use crate::service::Pass;
use crate::web::{Consent, NotSignedIn};

/// For everybody together, since anybody can ask. Discord bans an address for 1,000 refused requests a minute.
const SIGN_INS_A_MINUTE: Option<NonZeroU32> = NonZeroU32::new(120);

pub struct Activity {
    pub application: u64,
    secret: String,
    attempts: Flood,
}

impl Activity {
    pub fn new(application: u64, secret: String) -> Self {
        Self { application, secret, attempts: Flood::new(SIGN_INS_A_MINUTE) }
    }

    /// Also returns the user's access token.
    pub async fn sign_in(
        &self,
        app: &App,
        consent: &Consent,
        instance: &str,
    ) -> Result<(Pass, String), NotSignedIn> {
        // It becomes part of a path that is asked for with the bot's token.
        if instance.is_empty() || !instance.chars().all(|c| c.is_ascii_alphanumeric() || "-_,".contains(c)) {
            return Err(NotSignedIn::Instance);
        }
        self.attempts
            .admit(UserId(0), Allowance::Acting, Instant::now())
            .map_err(|_| NotSignedIn::Throttled)?;
        let token = match consent {
            Consent::Code(code) => self.exchange(app, code).await?,
            Consent::AccessToken(token) => token.clone(),
        };
        let me = ask(app.sender.client().get(app.sender.api_url("/oauth2/@me")).bearer_auth(&token)).await?;
        // Any other application that the user has signed in to holds a token that names them too.
        let is_ours = snowflake(&me, "/application/id") == Some(self.application);
        let user = UserId(snowflake(&me, "/user/id").filter(|_| is_ours).ok_or(NotSignedIn::Code)?);
        let key = self.locate(app, instance, user).await?;
        // Only an interaction says what somebody may do in a channel, and Open table has left a link that does.
        if let Ok(Some(pass)) = app.service.latest_link(key, user).await {
            return Ok((pass, token));
        }
        let (mut member, mut channel) = (Value::Null, Value::Null);
        if let Some(guild) = key.guild {
            member = app.sender.get(&format!("/guilds/{guild}/members/{}", user.0)).await.unwrap_or_default();
            channel = app.sender.get(&format!("/channels/{}", key.channel)).await.unwrap_or_default();
        }
        let name = text(&member, "/nick").or(text(&me, "/user/global_name")).or(text(&me, "/user/username"));
        let person = Person { id: user, name: name.ok_or(NotSignedIn::Code)? };
        // Discord has just said that they are in the channel, so these roles let them see it.
        let roles = member.get("roles").and_then(Value::as_array).into_iter().flatten();
        let roles = membership::roles_fingerprint(roles.filter_map(|role| snowflake(role, "")));
        let place = text(&channel, "/name").unwrap_or_default();
        Ok((Pass { key, person, moderator_until: Timestamp(0), roles, place }, token))
    }

    async fn exchange(&self, app: &App, code: &str) -> Result<String, NotSignedIn> {
        let application = self.application.to_string();
        let form = [
            ("client_id", application.as_str()),
            ("client_secret", &self.secret),
            ("grant_type", "authorization_code"),
            ("code", code),
        ];
        let granted = ask(app.sender.client().post(app.sender.api_url("/oauth2/token")).form(&form)).await?;
        text(&granted, "/access_token").ok_or(NotSignedIn::Code)
    }

    /// The table of an instance that the user is in.
    async fn locate(&self, app: &App, instance: &str, user: UserId) -> Result<TableKey, NotSignedIn> {
        let path = format!("/applications/{}/activity-instances/{instance}", self.application);
        let instance = app.sender.get(&path).await.map_err(|error| match error.is_passing() {
            true => NotSignedIn::Unreachable,
            false => NotSignedIn::Instance,
        })?;
        let users = instance.get("users").and_then(Value::as_array);
        let is_in = users.is_some_and(|users| users.iter().any(|id| snowflake(id, "") == Some(user.0)));
        let channel =
            snowflake(&instance, "/location/channel_id").filter(|_| is_in).ok_or(NotSignedIn::Instance)?;
        Ok(TableKey { guild: snowflake(&instance, "/location/guild_id"), channel })
    }
}

/// Asks once: a code is good for one exchange.
async fn ask(request: RequestBuilder) -> Result<Value, NotSignedIn> {
    let response = request.send().await.map_err(|_| NotSignedIn::Unreachable)?;
    let (status, body) = (response.status(), response.json::<Value>().await.unwrap_or_default());
    match status {
        _ if status.is_success() => Ok(body),
        _ if text(&body, "/error").as_deref() == Some("invalid_client") => {
            tracing::warn!(
                "Discord does not accept DISCORD_CLIENT_SECRET; copy it anew from the Developer Portal's OAuth2 page"
            );
            Err(NotSignedIn::Secret)
        }
        StatusCode::TOO_MANY_REQUESTS => Err(NotSignedIn::Throttled),
        _ if status.is_server_error() => Err(NotSignedIn::Unreachable),
        _ => Err(NotSignedIn::Code),
    }
}

fn text(body: &Value, pointer: &str) -> Option<String> {
    body.pointer(pointer)?.as_str().map(str::to_owned)
}
