//! The one way in which a collection changes, which holds it to the limits and works out the consequences.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bytes::Bytes;

use super::{Collection, Kept, MAX_BYTES, MAX_DECKS, MAX_LAYOUTS, Refusal, Settings, stored_bytes};
use crate::deck::{DeckId, Draft, Fault, ImageId};
use crate::import::Pictures;

#[derive(Default)]
pub(super) struct Change<'a> {
    /// Each replaces the deck of its name, if there is one. Their names differ.
    pub put: Vec<&'a Draft>,
    pub remove: Vec<DeckId>,
    /// Where to find the pictures that the collection lacks.
    pub pictures: Option<&'a Pictures>,
    pub settings: Option<Settings>,
}

/// The next collection, and what has to be written for it.
pub struct Changed {
    pub collection: Collection,
    pub written: Vec<Arc<Kept>>,
    pub removed: Vec<DeckId>,
    pub new_pictures: Vec<(ImageId, Bytes)>,
    pub unused_pictures: Vec<ImageId>,
    pub effects: Effects,
    /// The faults of the drafts that were put, by their place among those.
    pub(super) faults: Vec<(usize, Fault)>,
}

/// What a change does to the decks that include or draw from the changed ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// The names of those that change along with them.
    pub follow: Vec<String>,
    /// The names of those that can no longer be played with, and why.
    pub broken: Vec<(String, String)>,
}

impl Collection {
    pub fn with_settings(&self, settings: Settings) -> Result<Changed, Refusal> {
        self.apply(Change { settings: Some(settings), ..Change::default() })
    }

    pub(super) fn apply(&self, change: Change<'_>) -> Result<Changed, Refusal> {
        let pack =
            |draft: &&Draft| Arc::new(Kept::new(DeckId::of(&draft.name), draft, draft.to_stored().into()));
        let written: Vec<_> = change.put.iter().map(pack).collect();
        let mut removed = change.remove;
        removed.retain(|id| written.iter().all(|deck| deck.id != *id));
        let touched: Vec<_> = written.iter().map(|deck| deck.id).chain(removed.iter().copied()).collect();
        let mut decks: Vec<_> =
            self.decks.iter().filter(|deck| !touched.contains(&deck.id)).cloned().collect();
        let untouched = decks.len();
        decks.extend(written.iter().cloned());

        let shown: HashSet<_> = decks.iter().flat_map(|deck| &deck.pictures).flatten().copied().collect();
        let lacking = shown.iter().filter(|id| !self.pictures.contains_key(id));
        let new_pictures: Vec<_> = lacking.filter_map(|id| Some((*id, change.pictures?.get(*id)?))).collect();
        // Any picture might belong to a deck that cannot be read.
        let all_known = decks.iter().all(|deck| deck.pictures.is_some());
        let (mut pictures, unused): (HashMap<_, _>, HashMap<_, _>) =
            self.pictures.iter().partition(|(id, _)| !all_known || shown.contains(id));
        pictures.extend(new_pictures.iter().map(|(id, bytes)| (*id, bytes.len())));
        self.check_room(&decks, stored_bytes(&decks) + pictures.values().sum::<usize>())?;

        let settings = change.settings.unwrap_or_else(|| self.settings.clone());
        let (collection, faults) = Self::link(settings, decks, pictures, Arc::clone(&self.beneath));
        let faults = faults.into_iter().filter_map(|(at, fault)| Some((at.checked_sub(untouched)?, fault)));
        Ok(Changed {
            effects: self.effects(&collection, &touched),
            collection,
            written,
            removed,
            new_pictures,
            unused_pictures: unused.into_keys().collect(),
            faults: faults.collect(),
        })
    }

    fn check_room(&self, decks: &[Arc<Kept>], bytes: usize) -> Result<(), Refusal> {
        let free = "Make room with /library delete, then try again.";
        let layouts_in = |decks: &[Arc<Kept>]| decks.iter().map(|deck| deck.layouts).sum::<usize>();
        let (layouts, decks) = (layouts_in(decks), decks.len());
        if layouts > MAX_LAYOUTS.max(layouts_in(&self.decks)) {
            return Err(Refusal(format!(
                "That would make {layouts} layouts, and a library holds {MAX_LAYOUTS}. {free}"
            )));
        }
        if decks > MAX_DECKS.max(self.decks.len()) {
            return Err(Refusal(format!(
                "That would make {decks} decks, and a library holds {MAX_DECKS}. {free}"
            )));
        }
        if bytes > MAX_BYTES.max(self.bytes()) {
            let (size, limit) = (bytes.div_ceil(1 << 20), MAX_BYTES >> 20);
            return Err(Refusal(format!(
                "That would make {size} MiB of decks and pictures, and a library holds {limit} MiB. {free}"
            )));
        }
        Ok(())
    }

    fn effects(&self, next: &Self, touched: &[DeckId]) -> Effects {
        let sound_users = next.users_of(touched).into_iter().filter(|deck| next.fault(deck.id).is_none());
        let were_sound =
            self.decks.iter().filter(|it| self.fault(it.id).is_none() && !touched.contains(&it.id));
        Effects {
            follow: sound_users.map(|deck| deck.name.clone()).collect(),
            broken: were_sound
                .filter_map(|it| Some((it.name.clone(), next.fault(it.id)?.to_owned())))
                .collect(),
        }
    }
}
