//! The way from Discord to the live table: `/table web`, Open table, and what the table's server asks of the bot.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use reqwest::Url;

use super::activity::Activity;
use super::flood::Allowance;
use super::{App, Request};
use crate::ids::UserId;
use crate::present::{Answer, Post, Reply, live};
use crate::secrecy::Private;
use crate::service::{Failure, LINK_LIFE, Pass};
use crate::web::{self, NotSignedIn};

pub struct LiveTable {
    pub url: Url,
    pub activity: Option<Activity>,
    /// Whether the application has Activities enabled. Without that, Discord refuses to launch one.
    pub can_launch: bool,
}

pub struct Host {
    pub app: Arc<App>,
    pub token: String,
}

/// A personal link. `end_others` first ends the asker's earlier links and sessions here.
pub async fn link(request: &Request, end_others: bool) -> Result<Post, Failure> {
    let (service, call) = (&request.app.service, &request.call);
    let Some(table) = &request.app.live else { return Ok(Post::Ephemeral(live::off())) };
    if end_others {
        service.end_passes(call.key, Some(call.actor.id)).await?;
    }
    let place = request.channel_name.clone();
    let pass = Pass { key: call.key, person: call.actor.clone(), moderator: call.moderator, place };
    let link = format!("{}#{}", table.url, service.issue_link(&pass).await?);
    let message = live::invitation(&call.actor, &link, call.at.after(LINK_LIFE), end_others);
    Ok(Post::Private(Private::new(call.actor.id, message)))
}

/// Opens the Activity, where there is one. The link follows all the same, since Discord may not let everyone in.
pub async fn open(request: &Request) -> Result<Reply, Failure> {
    let link = link(request, false).await?;
    let has_activity =
        request.app.live.as_ref().is_some_and(|table| table.activity.is_some() && table.can_launch);
    Ok(if has_activity { Reply::from(Answer::LaunchActivity).then([link]) } else { Reply::new(link) })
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
        code: &'a str,
        instance: &'a str,
    ) -> BoxFuture<'a, Result<(Pass, String), NotSignedIn>> {
        Box::pin(async move {
            self.own_activity().ok_or(NotSignedIn::Off)?.sign_in(&self.app, code, instance).await
        })
    }
}
