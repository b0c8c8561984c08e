//! The decks that each channel can play with: the folder's, under those of its server or its user.

mod cache;
mod editor;
mod folder;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use dashmap::DashMap;
use tokio::sync::OwnedMutexGuard;

use cache::Cache;
pub use editor::{Editor, GivenSettings, Rights};
use folder::Watched;

use super::{Call, Failure};
use crate::collection::{self, Collection, Export, ExportFormat, Refusal};
use crate::deck::{DeckId, Draft, ImageId, Library};
use crate::heavy::{self, Lane};
use crate::ids::Timestamp;
use crate::import::Folder;
use crate::store::{Statement, Store};

/// How many uploads may be in memory at a time.
const UPLOADS_UNDER_WAY: usize = 8;
/// How long an untouched upload can still be corrected or confirmed.
const UPLOADS_LAST: Duration = Duration::from_secs(24 * 3600);

pub struct Libraries {
    store: Store,
    folder: Watched,
    cache: Cache,
    /// Makes the changes to one library wait for each other. Draws never take these locks.
    turns: DashMap<u64, Arc<tokio::sync::Mutex<()>>>,
    uploads: Lane,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::declined(refusal)
    }
}

impl From<heavy::Stopped> for Failure {
    fn from(stopped: heavy::Stopped) -> Self {
        Self::internal(stopped)
    }
}

/// The guild, or outside a guild the user.
fn owner(call: &Call) -> u64 {
    call.key.guild.unwrap_or(call.actor.id.0)
}

impl Libraries {
    pub(super) fn new(store: Store, folder: Folder) -> Self {
        Self {
            cache: Cache::new(store.clone()),
            store,
            folder: Watched::new(folder),
            turns: DashMap::new(),
            uploads: Lane::new(UPLOADS_UNDER_WAY),
        }
    }

    pub(super) fn evict_idle(&self) {
        self.cache.evict_idle();
        self.turns.retain(|_, turn| Arc::strong_count(turn) > 1);
    }

    pub async fn at(&self, call: &Call) -> Result<Arc<Library>, Failure> {
        Ok(Arc::clone(self.collection(call).await?.library()))
    }

    /// The folder's decks and the built-in ones, which need no database.
    pub fn without_own_decks(&self) -> Arc<Library> {
        Arc::clone(self.folder.bare().library())
    }

    /// The library as it was last seen, if it is in memory, and what calls a commit off if it has changed since.
    pub(super) async fn unchecked(&self, call: &Call) -> Option<(Arc<Library>, Statement)> {
        let current = self.cache.unchecked(owner(call), &self.folder).await?;
        heavy::weigh(current.collection.full_weight()).await;
        let guard = Statement::while_library_is(owner(call), current.revision);
        Some((Arc::clone(current.collection.library()), guard))
    }

    /// The asker's server's own decks, or outside a server the asker's.
    pub async fn collection(&self, call: &Call) -> Result<Arc<Collection>, Failure> {
        let collection = self.cache.get(owner(call), &self.folder).await?.collection;
        heavy::weigh(collection.full_weight()).await;
        Ok(collection)
    }

    /// A card's picture file, if it is still to be had.
    pub async fn picture(&self, id: ImageId) -> Option<Bytes> {
        if let Some(bytes) = self.folder.picture(id).await {
            return Some(bytes);
        }
        let stored = self.store.library_picture(id).await;
        stored.inspect_err(|error| tracing::warn!("a picture was left out: {error}")).ok()?.map(Bytes::from)
    }

    /// An own deck as it was written, or else a deck of the folder. `room` is how large the file may be.
    pub async fn export(
        &self,
        call: &Call,
        deck: DeckId,
        format: ExportFormat,
        room: usize,
    ) -> Result<Export, Failure> {
        let collection = self.collection(call).await?;
        let unpack = move || match (collection.get(deck), collection.beneath().get(deck)) {
            (Err(_), Some(built_in)) if let Ok(built_in) = built_in.deck() => Ok(built_in.draft().clone()),
            (own, _) => own?.draft(),
        };
        let draft = heavy::slow(owner(call), unpack).await??;
        let (mut pictures, mut size) = (HashMap::new(), 0);
        for id in collection::pictures_of(&draft).into_iter().filter(|_| format == ExportFormat::Toml) {
            let Some(bytes) = self.picture(id).await else { continue };
            size += bytes.len();
            if size > room {
                pictures.clear();
                break;
            }
            pictures.insert(id, bytes);
        }
        Ok(heavy::slow(owner(call), move || collection::export(&draft, format, &pictures, room)).await?)
    }

    /// One of the collection's decks as it was written. It does not queue behind uploads, since a form has to
    /// open within seconds.
    pub async fn draft(&self, call: &Call, collection: &Collection, deck: DeckId) -> Result<Draft, Failure> {
        let deck = Arc::clone(collection.get(deck)?);
        Ok(heavy::quick(owner(call), move || deck.draft()).await??)
    }

    /// Erases a guild's or a user's decks, pictures, uploads and settings.
    pub async fn forget(&self, owner: u64) -> Result<(), Failure> {
        let _turn = self.turn(owner).await;
        let _emptied = self.cache.empty(owner).await;
        Ok(self.store.delete_library(owner).await?)
    }

    /// Reads the deck folder again if it has changed.
    pub async fn refresh_folder(&self) {
        self.folder.refresh().await;
    }

    pub(super) async fn prune_uploads(&self, now: Timestamp) -> Result<(), Failure> {
        Ok(self.store.delete_uploads_before(stale_before(now)).await?)
    }

    async fn turn(&self, owner: u64) -> OwnedMutexGuard<()> {
        let turn = Arc::clone(&self.turns.entry(owner).or_default());
        turn.lock_owned().await
    }
}

fn stale_before(now: Timestamp) -> Timestamp {
    Timestamp(now.0.saturating_sub(Timestamp(0).after(UPLOADS_LAST).0))
}
