//! Changing a library: who may, and the one commit that every change goes through.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cache::{Current, Head};
use super::{Libraries, owner};
use crate::collection::{Changed, Collection, Edit, Effects, MAX_BYTES, Report, Revision, Settings, Upload};
use crate::deck::DeckId;
use crate::heavy;
use crate::service::encoding::{decode, encode};
use crate::service::live::retrying;
use crate::service::{Call, Failure};
use crate::store::libraries::LibraryWrite;

const REMEMBERED_INTERACTIONS: usize = 32;

/// What the asker may do in their server.
#[derive(Clone, Copy)]
pub struct Rights<'a> {
    pub manager: bool,
    pub roles: &'a [u64],
}

impl Rights<'_> {
    pub fn allow_changing(self, call: &Call, collection: &Collection) -> bool {
        // The role @everyone has its guild's id, and is not listed among a member's.
        let is_held = |role| self.roles.contains(&role) || call.key.guild == Some(role);
        self.manager || collection.settings().role.is_some_and(is_held)
    }
}

/// Somebody who may change the library. There is no other way to change one.
pub struct Editor<'a> {
    libraries: &'a Libraries,
    call: &'a Call,
    is_manager: bool,
    /// The library when they asked.
    pub collection: Arc<Collection>,
}

/// The [`Settings`] to change. The others stay as they are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct GivenSettings {
    pub hides_built_in: Option<bool>,
    pub role: Option<Option<u64>>,
    pub bars_own_decks: Option<bool>,
}

/// A library just after a change, and what came of it.
pub struct Done<T> {
    pub collection: Arc<Collection>,
    pub outcome: T,
}

impl Libraries {
    pub async fn editor<'a>(&'a self, call: &'a Call, rights: Rights<'_>) -> Result<Editor<'a>, Failure> {
        let collection = self.collection(call).await?;
        if !rights.allow_changing(call, &collection) {
            return Err(Failure::declined(
                "Changing this server's decks takes the Manage Server permission, or the role that a manager \
                 names with /library settings. Ask a manager, or keep decks of your own in a DM with me.",
            ));
        }
        Ok(Editor { libraries: self, call, is_manager: rights.manager, collection })
    }
}

impl Editor<'_> {
    /// Takes in a new file or paste. It is kept under the id of this interaction.
    pub async fn upload(
        &self,
        fetch: impl Future<Output = Result<Upload, Failure>>,
        revision: Revision,
    ) -> Result<Report, Failure> {
        // In this order, one library's uploads take only one of the places that all share.
        let _turn = self.libraries.turn(self.owner()).await;
        let _place = self.libraries.uploads.enter(self.owner()).await?;
        let mut upload = fetch.await?;
        upload.uploader.clone_from(&self.call.actor.name);
        self.take_in(self.call.interaction, upload, revision).await
    }

    /// Reads a kept upload again.
    pub async fn revise(&self, id: u64, revision: Revision) -> Result<Report, Failure> {
        let _turn = self.libraries.turn(self.owner()).await;
        let _place = self.libraries.uploads.enter(self.owner()).await?;
        self.take_in(id, self.kept(id).await?, revision).await
    }

    /// Reports on a kept upload again, and saves nothing.
    pub async fn review(&self, id: u64) -> Result<Report, Failure> {
        let _turn = self.libraries.turn(self.owner()).await;
        let _place = self.libraries.uploads.enter(self.owner()).await?;
        let (upload, collection) = (self.kept(id).await?, self.libraries.collection(self.call).await?);
        Ok(heavy::slow(self.owner(), move || collection.review(upload)).await?)
    }

    async fn take_in(&self, id: u64, upload: Upload, revision: Revision) -> Result<Report, Failure> {
        let at = self.call.at;
        let done = self.write(move |collection, write| {
            let mut upload = upload.clone();
            let (changed, report) = collection.take_in(&mut upload, &revision);
            write.put_upload(id, at, &encode(&upload)?);
            Ok((changed, report))
        });
        Ok(done.await?.outcome)
    }

    /// Removes the decks that an upload added, and returns their names.
    pub async fn take_back(&self, id: u64) -> Result<(Vec<String>, Effects), Failure> {
        let _turn = self.libraries.turn(self.owner()).await;
        let upload: Upload = self.kept(id).await?;
        let sources = self.uploads_of(upload.added(&*self.libraries.collection(self.call).await?)).await?;
        let done = self.write(move |collection, write| {
            let changed = collection.take_back(&upload)?;
            sources.iter().for_each(|source| write.delete_upload(*source));
            let names = changed.removed.iter().filter_map(|id| Some(collection.get(*id).ok()?.name.clone()));
            let outcome = (names.collect(), changed.effects.clone());
            Ok((Some(changed), outcome))
        });
        Ok(done.await?.outcome)
    }

    /// Lets go of an upload. What it has saved stays.
    pub async fn dismiss(&self, id: u64) -> Result<(), Failure> {
        let _turn = self.libraries.turn(self.owner()).await;
        let mut write = LibraryWrite::new(self.owner());
        write.delete_upload(id);
        Ok(self.libraries.store.write_library(write).await.map(drop)?)
    }

    /// Keeps a form's answers under the id of this interaction, so that a refusal does not lose them.
    pub async fn keep(&self, answers: &impl Serialize) -> Result<u64, Failure> {
        let mut write = LibraryWrite::new(self.owner());
        write.put_upload(self.call.interaction, self.call.at, &encode(answers)?);
        self.libraries.store.write_library(write).await?;
        Ok(self.call.interaction)
    }

    /// An [`Upload`], or a form's answers.
    pub async fn kept<T: DeserializeOwned + Send + 'static>(&self, id: u64) -> Result<T, Failure> {
        let stored = self.libraries.store.library_upload(self.owner(), id).await?;
        heavy::quick(self.owner(), move || decode(&stored?).ok()).await?.ok_or_else(|| {
            Failure::declined(
                "That message is out of date: I no longer have what was sent. Send it again, or see what is \
                 saved with /library list.",
            )
        })
    }

    pub async fn edit(&self, deck: DeckId, edit: Edit) -> Result<Done<Effects>, Failure> {
        let _turn = self.libraries.turn(self.owner()).await;
        let may_remove = matches!(edit, Edit::Delete(_) | Edit::Rename(_));
        let sources = if may_remove { self.uploads_of(vec![deck]).await? } else { Vec::new() };
        self.write(move |collection, write| {
            let changed = collection.edit(deck, &edit)?;
            if changed.removed.contains(&deck) {
                sources.iter().for_each(|source| write.delete_upload(*source));
            }
            let effects = changed.effects.clone();
            Ok((Some(changed), effects))
        })
        .await
    }

    /// The kept uploads that brought any of these decks. They go with the deck, or a correction would bring it back.
    async fn uploads_of(&self, decks: Vec<DeckId>) -> Result<Vec<u64>, Failure> {
        let (store, mut found) = (&self.libraries.store, Vec::new());
        for id in store.library_upload_ids(self.owner()).await? {
            let stored = store.library_upload(self.owner(), id).await?;
            // A form's answers are kept among them, and are no upload.
            let upload = heavy::quick(self.owner(), move || decode::<Upload>(&stored?).ok()).await?;
            if upload.is_some_and(|upload| decks.iter().any(|deck| upload.brought(*deck))) {
                found.push(id);
            }
        }
        Ok(found)
    }

    /// What an edit would do to other decks.
    pub async fn preview(&self, deck: DeckId, edit: Edit) -> Result<Effects, Failure> {
        let collection = Arc::clone(&self.collection);
        Ok(heavy::slow(self.owner(), move || collection.edit(deck, &edit).map(|it| it.effects)).await??)
    }

    /// Changes the settings that are given, all at once.
    pub async fn configure(&self, given: GivenSettings) -> Result<Arc<Collection>, Failure> {
        if given.bars_own_decks.is_some() && !self.is_manager {
            return Err(Failure::declined(
                "Choosing whether members may bring their own decks takes the Manage Server permission. Ask a manager.",
            ));
        }
        if given.role.is_some() && !self.is_manager {
            return Err(Failure::declined(
                "Choosing who may change the library takes the Manage Server permission. Ask a manager.",
            ));
        }
        let _turn = self.libraries.turn(self.owner()).await;
        let done = self.write(move |collection, _| {
            let old = collection.settings();
            let settings = Settings {
                hides_built_in: given.hides_built_in.unwrap_or(old.hides_built_in),
                role: given.role.unwrap_or(old.role),
                bars_own_decks: given.bars_own_decks.unwrap_or(old.bars_own_decks),
            };
            Ok((Some(collection.with_settings(settings)?), ()))
        });
        Ok(done.await?.collection)
    }

    /// Decides off the async threads, and commits unless the library has changed meanwhile; then it decides
    /// again. That is what keeps two uploads at once from passing a limit together.
    ///
    /// An interaction gets one change: a second is taken for a repeat of it, and goes unanswered.
    async fn write<T: Send + 'static>(
        &self,
        decide: impl Fn(&Collection, &mut LibraryWrite) -> Result<(Option<Changed>, T), Failure>
        + Send
        + Sync
        + 'static,
    ) -> Result<Done<T>, Failure> {
        let (libraries, owner, decide) = (self.libraries, self.owner(), &Arc::new(decide));
        retrying(|| async move {
            let before = libraries.cache.get(owner, &libraries.folder).await?;
            if before.acted_on.as_ref().is_some_and(|ids| ids.contains(&self.call.interaction)) {
                return Err(Failure::Duplicate);
            }
            let (decide, call, unchanged) =
                (Arc::clone(decide), self.call.clone(), Arc::clone(&before.collection));
            let plan = move || {
                let mut write = LibraryWrite::new(owner);
                let (changed, outcome) = decide(&before.collection, &mut write)?;
                let next = changed.map(|changed| record(&before, changed, &call, &mut write)).transpose()?;
                Ok::<_, Failure>((write, next, outcome))
            };
            let (write, next, outcome) = heavy::slow(owner, plan).await??;
            let Some(next) = next else {
                libraries.store.write_library(write).await?;
                return Ok(Done { collection: unchanged, outcome });
            };
            let collection = Arc::clone(&next.collection);
            libraries.cache.commit(owner, write, next).await?;
            Ok(Done { collection, outcome })
        })
        .await
    }

    fn owner(&self) -> u64 {
        owner(self.call)
    }
}

/// Adds a change to `write`, and returns the library as it will be.
fn record(
    before: &Current,
    changed: Changed,
    call: &Call,
    write: &mut LibraryWrite,
) -> Result<Current, Failure> {
    let earlier = before.acted_on.iter().flat_map(|ids| ids.iter().copied());
    let acted_on = [call.interaction].into_iter().chain(earlier).take(REMEMBERED_INTERACTIONS).collect();
    let head = Head { settings: changed.collection.settings().clone(), acted_on };
    // Following the clock, a library that is erased and begun again does not repeat a revision that is cached.
    let revision = (before.revision + 1).max(call.at.0.unsigned_abs());
    write.revise(before.revision, revision, &encode(&head)?);
    changed.removed.iter().for_each(|deck| write.delete_deck(*deck));
    for deck in &changed.written {
        write.put_deck(deck.id, &deck.stored.bytes().map_err(Failure::internal)?);
    }
    write.retire_pictures(&changed.unused_pictures, call.at, MAX_BYTES as u64);
    changed.new_pictures.iter().for_each(|(picture, bytes)| write.put_picture(*picture, bytes));
    Ok(Current { revision, collection: Arc::new(changed.collection), acted_on: Some(head.acted_on.into()) })
}
