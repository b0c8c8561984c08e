//! The way from Discord to the live table: `/table web`, Open table, and what the table's server asks of the bot.

use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::activity::Activity;
use super::flood::Allowance;
use super::{App, Request, membership};
use crate::ids::{Timestamp, UserId};
use crate::present::{Post, live};
use crate::service::{Failure, LINK_LIFE, Pass, RIGHTS_LIFE};
use crate::web::{self, NotSignedIn};

pub struct LiveTable {
    pub url: web::PublicUrl,
    pub activity: Option<Activity>,
    /// Whether the application has Activities enabled. Without that, Discord refuses to launch one.
    pub can_launch: bool,
}

pub struct Host {
    pub app: Arc<App>,
    pub token: String,
}

/// A personal link, and beside it a button for the Activity. A launch that Discord does not allow fails the whole
/// interaction, so the link never depends on one. `end_others` first ends the asker's earlier links and sessions here.
pub async fn link(request: &Request, end_others: bool) -> Result<Post, Failure> {
    let (service, call) = (&request.app.service, &request.call);
    let Some(table) = &request.app.live else { return Ok(Post::Ephemeral(live::off())) };
    if end_others {
        service.end_passes(call.key, Some(call.actor.id)).await?;
    }
    let Some(url) = table.url.borrow().clone() else { return Ok(Post::Ephemeral(live::starting())) };
    let pass = Pass {
        key: call.key,
        person: call.actor.clone(),
        moderator_until: if call.moderator { service.now().after(RIGHTS_LIFE) } else { Timestamp(0) },
        roles: membership::roles_fingerprint(request.roles.iter().copied()),
        place: request.channel_name.clone(),
    };
    let link = format!("{url}#{}", service.issue_link(&pass).await?);
    let has_activity = table.activity.is_some() && table.can_launch;
    let message = live::invitation(&call.actor, &link, call.at.after(LINK_LIFE), end_others, has_activity);
    // It holds no card, so its address is left as it is.
    Ok(Post::Ephemeral(message))
}

impl Host {
    fn own_activity(&self) -> Option<&Activity> {
        self.app.live.as_ref()?.activity.as_ref()
    }
}

impl web::Host for Host {
    fn admit(&self, user: UserId) -> Result<(), Failure> {
        self.app.flood.check(user, Allowance::Acting)
    }

    fn check_membership(&self, pass: Pass) -> BoxFuture<'static, ()> {
        let app = Arc::clone(&self.app);
        Box::pin(async move {
            if let Err(failure) = membership::check(&app, &pass).await {
                tracing::warn!("a page's holder will be checked again later: {failure}");
            }
        })
    }

    fn prove(&self, challenge: &str) -> String {
        web::proof(&self.token, challenge)
    }

    fn seal(&self) -> web::Seal {
        web::Seal::of(&self.token)
    }

    fn activity(&self) -> Option<u64> {
        self.own_activity().map(|activity| activity.application)
    }

    fn sign_in<'a>(
        &'a self,
        consent: &'a crate::web::Consent,
        instance: &'a str,
    ) -> BoxFuture<'a, Result<(Pass, String), NotSignedIn>> {
        Box::pin(async move {
            self.own_activity().ok_or(NotSignedIn::Off)?.sign_in(&self.app, consent, instance).await
        })
    }
}
