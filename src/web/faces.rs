//! The faces that each session has been shown. They are the only ones whose pictures it can fetch.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use dashmap::DashMap;
use serde::{Serialize, Serializer};

use super::address::Seal;
use crate::deck::{Color, Image};
use crate::fingerprint;
use crate::scene::{self, Art, Back, Side};
use crate::service::PassId;
use crate::text;

/// Past this many, a socket forgets what it has sent, and describes faces anew.
const REMEMBERED: usize = 2000;

/// A hash of all that a face says. Copies of a card share it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct FaceId(pub u64);

/// All that a card says, as a page is told it once.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Face {
    name: String,
    /// `10♥`, where that is not the name.
    #[serde(skip_serializing_if = "Option::is_none")]
    short: Option<String>,
    /// The whole card as drawn for Discord: 5 wide by 7 high, with no margin or shadow.
    image: String,
    /// The card's own picture, uncropped: an `https` address, or one of this server's.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    #[cfg_attr(test, ts(type = "string"))]
    color: Color,
    /// A word and a colour to know it by along its edge, where those are not its name and its colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "[string, string]"))]
    tab: Option<(String, Color)>,
    /// Its corner tells it apart, so an overlapped copy needs no name along its edge.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(optional = nullable))]
    indexed: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(optional = nullable))]
    reversed: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    #[cfg_attr(test, ts(optional = nullable))]
    subtitle: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    #[cfg_attr(test, ts(optional = nullable))]
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional = nullable))]
    fields: Vec<(String, String)>,
    #[serde(skip_serializing_if = "String::is_empty")]
    #[cfg_attr(test, ts(optional = nullable))]
    source: String,
}

#[derive(Default)]
pub struct Faces(DashMap<PassId, Vec<Weak<Seen>>>);

/// The faces that one socket has been sent.
pub struct Seen {
    session: PassId,
    seal: Seal,
    faces: Mutex<HashMap<FaceId, Side>>,
}

/// Gathers the faces that one message has to describe.
pub struct Sending<'a> {
    session: PassId,
    seal: Seal,
    seen: MutexGuard<'a, HashMap<FaceId, Side>>,
    new: BTreeMap<FaceId, Face>,
}

impl FaceId {
    pub fn of(face: &scene::Face) -> Self {
        Self(fingerprint::of(face))
    }
}

impl Serialize for FaceId {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&format_args!("{:x}", self.0))
    }
}

impl Faces {
    pub fn for_socket(&self, session: PassId, seal: Seal) -> Arc<Seen> {
        let seen = Seen::new(session, seal);
        self.0.entry(session).or_default().push(Arc::downgrade(&seen));
        seen
    }

    /// To be called when one of the session's sockets has closed.
    pub fn tidy(&self, session: PassId) {
        self.0.remove_if_mut(&session, |_, sockets| {
            sockets.retain(|seen| seen.strong_count() > 0);
            sockets.is_empty()
        });
    }

    pub fn find(&self, session: PassId, id: FaceId) -> Option<Side> {
        self.0.get(&session)?.iter().filter_map(Weak::upgrade).find_map(|seen| seen.get(id))
    }
}

impl Seen {
    pub fn new(session: PassId, seal: Seal) -> Arc<Self> {
        Arc::new(Self { session, seal, faces: Mutex::default() })
    }

    pub fn get(&self, id: FaceId) -> Option<Side> {
        self.faces.lock().unwrap_or_else(PoisonError::into_inner).get(&id).cloned()
    }

    /// Whether it has forgotten its faces, so that those on the page have to be named again.
    pub fn forget_if_full(&self) -> bool {
        let mut seen = self.faces.lock().unwrap_or_else(PoisonError::into_inner);
        let is_full = seen.len() > REMEMBERED;
        if is_full {
            seen.clear();
        }
        is_full
    }

    pub fn sending(&self) -> Sending<'_> {
        let seen = self.faces.lock().unwrap_or_else(PoisonError::into_inner);
        Sending { session: self.session, seal: self.seal, seen, new: BTreeMap::new() }
    }
}

impl Sending<'_> {
    pub fn name(&mut self, face: &scene::Face) -> FaceId {
        let id = FaceId::of(face);
        self.seen.entry(id).or_insert_with(|| {
            self.new.insert(id, describe(face, &self.seal.address(self.session, id.0)));
            Side::Front(face.clone())
        });
        id
    }

    /// The address of a back that is more than a colour.
    pub fn back(&mut self, back: &Back) -> Option<String> {
        let id = FaceId(fingerprint::of(&(back.image?, back.color)));
        self.seen.insert(id, Side::Back(back.clone()));
        Some(self.seal.address(self.session, id.0))
    }

    pub fn finish(self) -> BTreeMap<FaceId, Face> {
        self.new
    }
}

fn describe(face: &scene::Face, address: &str) -> Face {
    let (card, name, short) = (face.card(), face.name(), face.short());
    let picture = match face.image() {
        Some(Image::File { .. }) => Some(format!("{address}/picture")),
        image => image.and_then(Image::https).map(str::to_owned),
    };
    let has_an_index = matches!(face.art, Art::Playing(_) | Art::Joker { .. } | Art::Bold { .. });
    Face {
        short: (face.ordinary().is_some() || short != name).then_some(short),
        // A playing card goes by the name that commands take for it.
        name: if face.ordinary().is_some() && !face.reversed { text::plain(&card.name) } else { name },
        image: address.to_owned(),
        picture,
        color: face.color,
        tab: crate::picture::tab(face).map(|(word, color)| (text::plain(word), color)),
        indexed: has_an_index && !matches!(face.image(), Some(Image::File { .. })),
        reversed: face.reversed,
        subtitle: card.subtitle.clone(),
        text: face.text().to_owned(),
        fields: card.fields.clone(),
        source: card.source.clone(),
    }
}
