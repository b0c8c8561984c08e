//! A server's or a user's own decks, and the rules of changing them. No async, clock, database or Discord.
//!
//! A [`Collection`] never changes. An upload or an edit gives a [`Changed`], which holds the next collection
//! and what to write. Whatever looks inside the decks takes time in proportion to them, so it belongs off
//! the async threads.

mod change;
mod edit;
mod export;
mod parts;
#[cfg(test)]
mod tests;
mod upload;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use change::{Changed, Effects};
pub use edit::{CardRef, Edit, Switch};
pub use export::{Export, ExportFormat, export};
pub use parts::{CardPage, CardPart, DeckPart, Part, card_label};
pub use upload::{Fate, Listed, Report, Revision, Upload};

use crate::deck::names::{self, Match};
use crate::deck::{Card, DeckId, Draft, Fault, Faulty, Image, ImageId, Library, Packed, Scratch};

pub const MAX_DECKS: usize = 500;
/// Decks as they are stored, and their pictures.
pub const MAX_BYTES: usize = 200 << 20;
/// They all stay in memory.
const MAX_LAYOUTS: usize = 1000;
/// The memory for decks that are always open, and again for those that are opened when they are needed.
const ROOM: usize = 20 << 20;

/// Why a change was not made: plain sentences that name the cause and what to do next.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    fn new(why: impl Into<String>) -> Self {
        Self(why.into())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub hides_built_in: bool,
    /// The role that may change the decks, besides those who manage the server.
    pub role: Option<u64>,
    /// Members may not bring decks of their own libraries to the server's tables.
    pub bars_own_decks: bool,
}

/// A short hash of a deck or a card, by which a button tells that it is out of date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stamp(pub u32);

impl Stamp {
    fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).iter().take(4).fold(0, |stamp, byte| (stamp << 8) | u32::from(*byte)))
    }

    fn of_card(card: &Card) -> Self {
        Self::of(&Draft { cards: vec![card.clone()], ..Draft::default() }.to_stored())
    }
}

/// One deck as it was written, packed as it is stored.
#[derive(Clone)]
pub struct Kept {
    pub id: DeckId,
    pub name: String,
    pub stamp: Stamp,
    pub stored: Packed,
    /// The cards written in it, not counting copies or includes.
    pub rows: usize,
    pub layouts: usize,
    pub has_a_setup: bool,
    pub is_a_game: bool,
    folded_name: String,
    needs: Vec<DeckId>,
    /// `None` if the stored bytes cannot be read.
    pictures: Option<Vec<ImageId>>,
}

impl Kept {
    fn new(id: DeckId, draft: &Draft, stored: Arc<[u8]>) -> Self {
        let needs = draft.include.iter().map(|include| &include.deck).chain([&draft.draws_from]);
        let needs = needs.chain(draft.setup.iter().flat_map(|setup| setup.needs()));
        let needs =
            needs.chain(draft.script.iter().flat_map(|game| game.zones_with_decks()).map(|zone| &zone.deck));
        Self {
            id,
            name: draft.name.clone(),
            stamp: Stamp::of(&stored),
            stored: stored.into(),
            rows: draft.cards.len(),
            layouts: draft.layouts.len(),
            has_a_setup: draft.setup.is_some(),
            is_a_game: draft.script.is_some(),
            folded_name: names::fold(&draft.name),
            needs: needs.filter(|name| !name.is_empty()).map(|name| DeckId::of(name)).collect(),
            pictures: Some(pictures_of(draft)),
        }
    }

    /// Bytes that cannot be read still get a name, so that they can be deleted and spoil no other deck.
    fn from_stored(id: DeckId, stored: Packed) -> Self {
        let bytes = stored.bytes().unwrap_or_default();
        match Draft::from_stored(&bytes) {
            Ok(draft) => Self { stored, ..Self::new(id, &draft, bytes) },
            Err(_) => {
                let stand_in = Draft { name: format!("Unreadable deck {:x}", id.0), ..Draft::default() };
                Self { stored, pictures: None, ..Self::new(id, &stand_in, bytes) }
            }
        }
    }

    pub fn draft(&self) -> Result<Draft, Refusal> {
        let draft = self.stored.bytes().ok().and_then(|bytes| Draft::from_stored(&bytes).ok());
        draft.ok_or_else(|| Refusal::new("The stored deck cannot be read. Delete it, and upload it again."))
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.stamp == other.stamp && self.stored.bytes().ok() == other.stored.bytes().ok()
    }

    /// The same deck in another scratch file, so that a collection holds on to one file only.
    fn moved_to(&self, scratch: &mut Scratch) -> Self {
        let stored = self.stored.bytes().map_or_else(|_| self.stored.clone(), |bytes| scratch.keep(bytes));
        Self { stored, ..self.clone() }
    }
}

/// The picture files that a draft's cards show, on their faces or their backs.
pub fn pictures_of(draft: &Draft) -> Vec<ImageId> {
    let files = draft.images().filter_map(Image::file);
    files.collect::<HashSet<_>>().into_iter().collect()
}

#[derive(Clone)]
pub struct Collection {
    settings: Settings,
    /// By name.
    decks: Vec<Arc<Kept>>,
    /// The size of each picture.
    pictures: HashMap<ImageId, usize>,
    /// Why some decks cannot be played with. They are kept, since what they need may come back.
    faults: HashMap<DeckId, String>,
    beneath: Arc<Library>,
    library: Arc<Library>,
    /// Roughly the memory that it takes before any deck is opened.
    resting_weight: usize,
    /// What its decks would take if all were open.
    full_weight: usize,
}

impl Collection {
    pub fn empty(beneath: Arc<Library>) -> Self {
        Self {
            settings: Settings::default(),
            decks: Vec::new(),
            pictures: HashMap::new(),
            faults: HashMap::new(),
            library: Arc::clone(&beneath),
            resting_weight: 0,
            full_weight: 0,
            beneath,
        }
    }

    pub fn from_stored(
        settings: Settings,
        decks: Vec<(DeckId, Packed)>,
        pictures: HashMap<ImageId, usize>,
        beneath: Arc<Library>,
    ) -> Self {
        let mut decks: Vec<_> =
            decks.into_iter().map(|(id, stored)| Arc::new(Kept::from_stored(id, stored))).collect();
        sort(&mut decks);
        Self::link(settings, decks, pictures, beneath).0
    }

    /// The same decks over a deck folder that has changed.
    pub fn over(&self, beneath: Arc<Library>) -> Self {
        Self::link(self.settings.clone(), self.decks.clone(), self.pictures.clone(), beneath).0
    }

    /// Each fault comes with its deck's place in `decks`. Of two that clash, the later is at fault.
    fn link(
        settings: Settings,
        mut decks: Vec<Arc<Kept>>,
        pictures: HashMap<ImageId, usize>,
        beneath: Arc<Library>,
    ) -> (Self, Vec<(usize, Fault)>) {
        let (mut faults, mut scratch) = (HashMap::new(), Scratch::with_room(ROOM));
        let unpack = |deck: &Arc<Kept>| {
            deck.draft().unwrap_or_else(|refusal| {
                faults.insert(deck.id, refusal.0);
                Draft::default()
            })
        };
        let (library, found) = Library::link_in(&mut scratch, &mut decks.iter().map(unpack), Some(&beneath));
        for (deck, fault) in found.iter().filter_map(|(at, fault)| Some((decks.get(*at)?, fault))) {
            faults.entry(deck.id).or_insert_with(|| sentences(&fault.cause, &fault.hint));
        }
        let faulty = decks.iter().filter(|deck| faults.contains_key(&deck.id));
        let library = library.with_faulty(faulty.map(|deck| (deck.id, Faulty::Uploaded(deck.name.clone()))));
        let library = Arc::new(if settings.hides_built_in { library.hiding_beneath() } else { library });
        sort(&mut decks);
        let decks: Vec<_> = decks.iter().map(|deck| Arc::new(deck.moved_to(&mut scratch))).collect();
        let open = library.own().filter(|deck| deck.deck().is_ok()).map(|deck| deck.weight());
        let resting_weight = open.chain(decks.iter().map(|deck| deck.stored.weight())).sum();
        let full_weight = library.own().map(|deck| deck.weight()).sum();
        (Self { settings, decks, pictures, faults, beneath, library, resting_weight, full_weight }, found)
    }

    /// The same collection with its large decks closed again, if too many of them are open.
    pub fn lightened(&self) -> Option<Self> {
        (self.opened_weight() > ROOM)
            .then(|| Self { library: Arc::new(self.library.closed()), ..self.clone() })
    }

    fn opened_weight(&self) -> usize {
        if self.full_weight > ROOM / 2 { self.library.opened_weight() } else { 0 }
    }

    /// All that can be played with: these decks over the folder's.
    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    pub fn beneath(&self) -> &Arc<Library> {
        &self.beneath
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn decks(&self) -> &[Arc<Kept>] {
        &self.decks
    }

    pub fn get(&self, id: DeckId) -> Result<&Arc<Kept>, Refusal> {
        self.decks.iter().find(|deck| deck.id == id).ok_or_else(|| {
            Refusal::new(
                "That deck has been deleted or renamed. /library list shows the decks that are here.",
            )
        })
    }

    pub fn find(&self, typed: &str) -> Match<&Arc<Kept>> {
        names::find(typed, self.by_name())
    }

    pub fn suggest(&self, typed: &str, limit: usize) -> Vec<&Arc<Kept>> {
        names::rank(typed, self.by_name(), limit)
    }

    fn by_name(&self) -> impl Iterator<Item = (&str, &Arc<Kept>)> + Clone {
        self.decks.iter().map(|deck| (deck.folded_name.as_str(), deck))
    }

    /// Why a deck cannot be played with, and what to do about it.
    pub fn fault(&self, id: DeckId) -> Option<&str> {
        self.faults.get(&id).map(String::as_str)
    }

    /// A deck's cards, counting copies and includes, if it can be played with.
    pub fn size(&self, id: DeckId) -> Option<usize> {
        self.library.get(id).filter(|_| self.library.is_own(id)).map(|deck| deck.size())
    }

    /// The other decks that include or draw from any of these, directly or not.
    pub fn users_of(&self, ids: &[DeckId]) -> Vec<&Arc<Kept>> {
        let mut reached: HashSet<_> = ids.iter().copied().collect();
        let mut to_follow = ids.to_vec();
        while let Some(id) = to_follow.pop() {
            let users = self.decks.iter().filter(|deck| deck.needs.contains(&id)).map(|deck| deck.id);
            to_follow.extend(users.filter(|user| reached.insert(*user)));
        }
        self.decks.iter().filter(|deck| reached.contains(&deck.id) && !ids.contains(&deck.id)).collect()
    }

    /// What counts against [`MAX_BYTES`].
    pub fn bytes(&self) -> usize {
        stored_bytes(&self.decks) + self.pictures.values().sum::<usize>()
    }

    /// Roughly the memory that it takes.
    pub fn weight(&self) -> usize {
        self.resting_weight + self.opened_weight()
    }

    /// How much there is to go over when all its decks are looked into.
    pub fn full_weight(&self) -> usize {
        self.full_weight
    }
}

fn sort(decks: &mut [Arc<Kept>]) {
    decks.sort_by(|one, other| one.folded_name.cmp(&other.folded_name));
}

fn stored_bytes(decks: &[Arc<Kept>]) -> usize {
    decks.iter().map(|deck| deck.stored.size()).sum()
}

/// A fault's cause, which is a clause, and its hint.
pub fn sentences(cause: &str, hint: &str) -> String {
    let stop = if cause.ends_with('?') { "" } else { "." };
    format!("{}{stop} {hint}", crate::text::capitalised(cause)).trim_end().to_owned()
}
