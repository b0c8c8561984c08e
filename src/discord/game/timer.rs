//! Turns stored deadlines into time-outs.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use poise::serenity_prelude::{ConnectionStage, ShardManager};

use super::OpenHands;
use crate::discord::App;
use crate::discord::board::{Boards, Refresh};
use crate::ids::{TableKey, Timestamp};
use crate::present::game::Placement;
use crate::service::Kind;

const POLL: Duration = Duration::from_secs(1);

/// Acts on deadlines as they pass, for as long as the bot runs.
pub async fn keep_time(app: Arc<App>, shards: Arc<ShardManager>) {
    let mut was_failing = false;
    loop {
        let pause = tokio::time::sleep(POLL);
        app.open_hands.forget_expired();
        // Without a gateway no click arrives. Looking away makes that an outage, which gives the time back.
        if !shards.runners.lock().await.values().any(|runner| runner.stage == ConnectionStage::Connected) {
            pause.await;
            continue;
        }
        let due = app.service.games.deadlines(Timestamp::now().after(POLL)).await;
        if let (Err(failure), false) = (&due, std::mem::replace(&mut was_failing, due.is_err())) {
            tracing::warn!("games' clocks stand still for now: {failure}");
        }
        let due = join_all(due.unwrap_or_default().into_iter().map(|(key, at)| settle(&app, key, at)));
        tokio::join!(pause, due);
    }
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
        }
        Ok(None) => {}
        Err(failure) => tracing::warn!("a game's time-out has to wait: {failure}"),
    }
}
