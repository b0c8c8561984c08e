//! What is kept beside a table in memory, so that showing it is quick. It belongs to one commit.

use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::OnceCell;

use crate::heavy;
use crate::ids::{Person, UserId};
use crate::scene::Scene;
use crate::secrecy::Private;
use crate::table::scene::Log;
use crate::table::{Journaled, TableViews};

#[derive(Default)]
pub struct Recent {
    /// The latest actions, once a scene has asked for them.
    pub log: OnceCell<Log>,
    /// Scenes that were made while the commit was on its way to the disk.
    ready: Mutex<Vec<(UserId, Private<Scene>)>>,
}

impl Recent {
    /// For the commit of one more action, which leaves the log otherwise the same.
    pub fn then(&self, action: Arc<Journaled>) -> Arc<Self> {
        let log = OnceCell::new_with(self.log.get().map(|log| log.then(action)));
        Arc::new(Self { log, ..Self::default() })
    }

    /// Makes these people's scenes of a table that is being committed. Nobody can reach them unless the commit succeeds.
    /// A large table's are left to be made in its server's turn.
    pub fn prepare(&self, views: &TableViews, people: &[Person]) {
        let Some(log) = self.log.get().filter(|_| !people.is_empty()) else { return };
        if heavy::is_small(people.len() * (views.weight() + log.weight())) {
            let scenes = people.iter().map(|person| (person.id, views.scene_for(person.id, log))).collect();
            *self.ready.lock().unwrap_or_else(PoisonError::into_inner) = scenes;
        }
    }

    pub fn take_scene(&self, user: UserId) -> Option<Private<Scene>> {
        let mut ready = self.ready.lock().unwrap_or_else(PoisonError::into_inner);
        let at = ready.iter().position(|(whose, _)| *whose == user)?;
        Some(ready.swap_remove(at).1)
    }
}
