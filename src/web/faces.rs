//! The faces that each session has been shown. They are the only ones whose pictures it can fetch.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use dashmap::DashMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::address::Seal;
use crate::deck::Image;
use crate::fingerprint;
use crate::scene::{Art, Back, Face, Side};
use crate::service::PassId;
use crate::text;

/// Past this many, a socket forgets what it has sent, and describes faces anew.
const REMEMBERED: usize = 2000;

/// A hash of all that a face says. Copies of a card share it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FaceId(pub u64);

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
    new: BTreeMap<FaceId, Value>,
}

impl FaceId {
    pub fn of(face: &Face) -> Self {
        let (card, printed) = (face.card(), face.printed());
        Self(fingerprint::of(&(
            (&card.name, &card.subtitle, face.text(), &card.fields, &card.source, &card.kind),
            (&printed.name, &printed.rank, &printed.suit, face.color, face.reversed),
            face.image().map(|image| (image.as_written(), image.file())),
        )))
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

    pub fn sending(&self) -> Sending<'_> {
        let mut seen = self.faces.lock().unwrap_or_else(PoisonError::into_inner);
        if seen.len() > REMEMBERED {
            seen.clear();
        }
        Sending { session: self.session, seal: self.seal, seen, new: BTreeMap::new() }
    }
}

impl Sending<'_> {
    pub fn name(&mut self, face: &Face) -> FaceId {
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

    pub fn finish(self) -> BTreeMap<FaceId, Value> {
        self.new
    }
}

fn describe(face: &Face, address: &str) -> Value {
    let (card, name, short) = (face.card(), face.name(), face.short());
    let picture = match face.image() {
        Some(Image::File { .. }) => Some(format!("{address}/picture")),
        image => image.and_then(Image::https).map(str::to_owned),
    };
    let mut described = json!({
        // A playing card goes by the name that commands take for it.
        "name": if face.ordinary().is_some() && !face.reversed { text::plain(&card.name) } else { name.clone() },
        "short": (face.ordinary().is_some() || short != name).then_some(short),
        "image": address,
        "picture": picture,
        "color": face.color,
        "indexed": !matches!(face.image(), Some(Image::File { .. })) && matches!(face.art, Art::Playing(_) | Art::Joker { .. } | Art::Bold { .. }),
        "reversed": face.reversed,
        "subtitle": card.subtitle,
        "text": face.text(),
        "fields": (!card.fields.is_empty()).then_some(&card.fields),
        "source": card.source,
    });
    if let Some(keys) = described.as_object_mut() {
        keys.retain(|_, value| !(value.is_null() || *value == false || *value == ""));
    }
    described
}
