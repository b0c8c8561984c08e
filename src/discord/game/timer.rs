//! Turns stored deadlines into time-outs.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use poise::serenity_prelude::{ConnectionStage, ShardManager};

use super::OpenHands;
use crate::discord::board::{Boards, Refresh};
use crate::discord::{App, attachments};
use crate::ids::{TableKey, Timestamp};
use crate::present::Message;
use crate::present::game::{self, Placement};
use crate::service::Kind;

const POLL: Duration = Duration::from_secs(1);

/// Acts on deadlines as they pass, for as long as the bot runs.
pub async fn keep_time(app: Arc<App>, shards: Arc<ShardManager>, total: u32) {
    let mut was_failing = false;
    loop {
        let pause = tokio::time::sleep(POLL);
        app.open_hands.forget_expired();
        // Without a gateway no click arrives. Looking away makes that an outage, which gives the time back.
        let connected = connected(&shards).await;
        let due = app.service.games.deadlines(Timestamp::now().after(POLL), connected, total).await;
        if let (Err(failure), false) = (&due, std::mem::replace(&mut was_failing, due.is_err())) {
            tracing::warn!("games' clocks stand still for now: {failure}");
        }
        let due = join_all(due.unwrap_or_default().into_iter().map(|(key, at)| settle(&app, key, at)));
        tokio::join!(pause, due);
    }
}

async fn connected(shards: &ShardManager) -> Vec<u32> {
    let runners = shards.runners.lock().await;
    runners
        .iter()
        .filter(|(_, runner)| runner.stage == ConnectionStage::Connected)
        .map(|(id, _)| id.0)
        .collect()
}

async fn settle(app: &Arc<App>, key: TableKey, deadline: Timestamp) {
    let wait = u64::try_from(deadline.0.saturating_sub(Timestamp::now().0)).unwrap_or(0);
    tokio::time::sleep(Duration::from_millis(wait)).await;
    match app.service.games.settle(key).await {
        Ok(Some((before, after))) => {
            let how = match Placement::after(&before, &after, None) {
                Placement::InPlace => Refresh::InPlace,
                Placement::AtBottom { .. } => Refresh::AtBottom,
            };
            Boards::schedule(app, key, Kind::Game, how);
            OpenHands::refresh(app, key);
            if let Some(line) = game::window_notice(&before, &after) {
                app.tasks.spawn(post(Arc::clone(app), key, line));
            }
        }
        Ok(None) => {}
        Err(failure) => tracing::warn!("a game's time-out has to wait: {failure}"),
    }
}

async fn post(app: Arc<App>, key: TableKey, line: Message) {
    let payload = attachments::payload(&app, line, 0).await;
    if let Err(error) = app.sender.post(key.channel, payload).await {
        error.log("word of a play");
    }
}
