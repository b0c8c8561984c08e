//! The table as scenes, and what is pressed in them.

use std::sync::Arc;

use super::recent::Recent;
use super::{Acted, Call, Failure, Tables};
use crate::deck::Library;
use crate::heavy;
use crate::ids::{Person, TableKey, UserId};
use crate::scene::{Press, Scene};
use crate::secrecy::Private;
use crate::table::TableViews;
use crate::table::scene::{Log, TableRequest};

/// A table at one commit, with the moves that led there. Any number of viewers can share it.
pub struct Showing {
    pub seq: u64,
    views: TableViews,
    log: Log,
    recent: Arc<Recent>,
}

impl Showing {
    /// To be awaited before making scenes, so that a large table's are made in its server's turn.
    pub async fn weigh(&self) {
        heavy::weigh(self.views.weight() + self.log.weight()).await;
    }
    /// What everyone sees.
    pub fn scene(&self) -> Scene {
        Scene { seq: self.seq, ..self.views.scene(&self.log) }
    }

    pub fn scene_for(&self, user: UserId) -> Private<Scene> {
        let scene = self.recent.take_scene(user).unwrap_or_else(|| self.views.scene_for(user, &self.log));
        scene.map(|scene| Scene { seq: self.seq, ..scene })
    }
}

impl Tables {
    pub async fn showing(&self, key: TableKey) -> Result<Showing, Failure> {
        let guard = self.live.lock(key).await?;
        let (seq, views) = (guard.stored().seq, TableViews::new(Arc::clone(guard.state())));
        let recent = Arc::clone(&guard.recent);
        drop(guard);
        let log = recent.log.get_or_try_init(|| self.log_up_to(key, seq)).await?.clone();
        let showing = Showing { seq, views, log, recent };
        showing.weigh().await;
        Ok(showing)
    }

    /// `company` are the people who have the table open in a browser, if the press came from one.
    pub async fn press(
        &self,
        call: &Call,
        library: &Library,
        press: &Press,
        company: &[Person],
    ) -> Result<Acted, Failure> {
        let views = self.look(call.key).await?;
        match TableRequest::of(press, &call.actor, company, &views, library) {
            Ok(TableRequest::Act(action)) => self.act(call, library, &action, company).await,
            Ok(TableRequest::Undo(step)) => Ok(self.undo(call, library, Some(step)).await?.0),
            Err(refusal) => self.explained(call, Err(refusal.into())).await,
        }
    }
}
