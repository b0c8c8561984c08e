//! The deck folder while the bot runs. Reading it again never holds up those who use its last state.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use bytes::Bytes;

use crate::collection::Collection;
use crate::deck::ImageId;
use crate::heavy;
use crate::import::{Folder, Pictures, Problem, Severity};

/// Whose turns the folder takes. Discord gives nobody this id.
const HOST: u64 = 0;

pub(super) struct Watched {
    folder: Arc<Mutex<Folder>>,
    latest: RwLock<Snapshot>,
}

#[derive(Clone)]
struct Snapshot {
    bare: Arc<Collection>,
    pictures: Arc<Pictures>,
}

impl Snapshot {
    fn of(folder: &Folder) -> Self {
        Self { bare: Arc::new(Collection::empty(folder.library())), pictures: folder.pictures() }
    }
}

impl Watched {
    pub fn new(folder: Folder) -> Self {
        folder.problems().iter().for_each(log);
        Self { latest: RwLock::new(Snapshot::of(&folder)), folder: Arc::new(Mutex::new(folder)) }
    }

    /// The folder's decks with none over them, which all who have no library of their own share.
    pub fn bare(&self) -> Arc<Collection> {
        Arc::clone(&self.latest.read().unwrap_or_else(PoisonError::into_inner).bare)
    }

    pub async fn picture(&self, id: ImageId) -> Option<Bytes> {
        let pictures = Arc::clone(&self.latest.read().unwrap_or_else(PoisonError::into_inner).pictures);
        heavy::quick(HOST, move || pictures.get(id)).await.ok()?
    }

    pub async fn refresh(&self) {
        let folder = Arc::clone(&self.folder);
        match heavy::quick(HOST, move || {
            read_again(&mut folder.lock().unwrap_or_else(PoisonError::into_inner))
        })
        .await
        {
            Ok(None) => {}
            Ok(Some(snapshot)) => {
                let decks = snapshot.bare.library().decks().count();
                *self.latest.write().unwrap_or_else(PoisonError::into_inner) = snapshot;
                tracing::info!("the deck folder changed: {decks} decks to play with");
            }
            Err(failure) => tracing::error!("the deck folder was not read again: {failure}"),
        }
    }
}

/// Logs the problems that were not there before. `None` if nothing has changed.
fn read_again(folder: &mut Folder) -> Option<Snapshot> {
    let before = folder.problems().to_vec();
    if !folder.refresh() {
        return None;
    }
    let known: HashSet<_> = before.iter().map(Problem::to_string).collect();
    folder.problems().iter().filter(|problem| !known.contains(&problem.to_string())).for_each(log);
    Some(Snapshot::of(folder))
}

fn log(problem: &Problem) {
    match problem.severity {
        Severity::Guess => tracing::info!("{problem}"),
        Severity::Warning | Severity::Error => tracing::warn!("{problem}"),
    }
}
