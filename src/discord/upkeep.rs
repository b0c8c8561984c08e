//! Follows the bot's servers and channels as they come and go.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use poise::serenity_prelude::{ChannelId, GuildId};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::App;
use super::gateway::News;
use crate::ids::{TableKey, Timestamp};
use crate::service::{Failure, Membership};

const HOUSEKEEPING: Duration = Duration::from_secs(2);
const ROUND: Duration = Duration::from_secs(6 * 60 * 60);
const AFTER_A_FAILURE: Duration = Duration::from_secs(60);
/// Changes that come close together are reviewed together.
const BETWEEN_REVIEWS: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Servers {
    membership: Mutex<Membership>,
    changed: Notify,
}

impl Servers {
    fn membership(&self) -> MutexGuard<'_, Membership> {
        self.membership.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the bot is not in a server, as where only a user has installed it.
    pub fn is_known_to_lack(&self, guild: u64) -> bool {
        self.membership().is_known_to_lack(guild)
    }

    fn set(&self, guild: u64, is_member: bool) {
        if self.membership().set_server(guild, is_member) {
            self.changed.notify_one();
        }
    }
}

pub async fn observe(app: &App, news: &News) {
    match news {
        News::Ready(ready) => {
            let (shard, total) = ready.shard.unwrap_or((0, 1));
            let servers = ready.guilds.iter().map(|guild| guild.id.get()).collect();
            app.servers.membership().set_shard(shard, total, servers);
            app.servers.changed.notify_one();
        }
        News::ServerCame(server) => app.servers.set(server.id.get(), true),
        News::ServerWent(server) if !server.unavailable => app.servers.set(server.id.get(), false),
        News::ChannelDeleted(channel) => channel_deleted(app, channel.guild_id, channel.id).await,
        News::ChannelChanged(channel) => {
            let key = TableKey { guild: Some(channel.guild_id.get()), channel: channel.id.get() };
            if let Err(failure) = app.service.expire_roles(key).await {
                tracing::warn!("who may see channel {} was not checked again: {failure}", channel.id);
            }
        }
        News::ServerWent(_) | News::Voice(_) => {}
    }
}

async fn channel_deleted(app: &App, guild: GuildId, channel: ChannelId) {
    let key = TableKey { guild: Some(guild.get()), channel: channel.get() };
    if let Err(failure) = app.service.channel_deleted(key, Timestamp::now()).await {
        tracing::warn!(
            "channel {channel} was deleted, but its records stay as long as its server's: {failure}"
        );
    }
}

/// A removal and a return can be handled in the wrong order, so nothing is deleted before Discord confirms.
async fn review_servers(app: &App, application: u64) -> Result<(), Failure> {
    let membership = app.servers.membership().clone();
    for guild in app.service.review_servers(application, &membership, Timestamp::now()).await? {
        match app.sender.get(&format!("/guilds/{guild}/members/{application}")).await {
            Ok(_) => app.servers.set(guild, true),
            Err(error) if error.is_outside_server() => {
                app.service.expire_server(guild, Timestamp::now()).await?;
            }
            Err(error) => tracing::warn!("the records of server {guild} stay for now: {error}"),
        }
    }
    Ok(())
}

pub async fn run(app: Arc<App>, application: u64) {
    let mut wait = ROUND;
    loop {
        _ = timeout(wait, app.servers.changed.notified()).await;
        wait = match review_servers(&app, application).await {
            Ok(()) => {
                tracing::debug!("reviewed the servers");
                ROUND
            }
            Err(failure) => {
                tracing::warn!("the list of servers will be reviewed later: {failure}");
                AFTER_A_FAILURE
            }
        };
        sleep(BETWEEN_REVIEWS).await;
    }
}

/// Runs the service's timers, and forgets idle users and channels.
pub async fn keep_house(app: Arc<App>) {
    let forget = async {
        loop {
            sleep(HOUSEKEEPING).await;
            app.following.forget_idle();
            app.flood.forget_idle(Instant::now());
            app.membership.forget_idle();
        }
    };
    tokio::join!(Arc::clone(&app.service).run(), forget);
}
