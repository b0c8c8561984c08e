//! Which pictures a page fetches from outside hosts.
//!
//! Such a host sees every request, and whoever brought the deck may run it. So a page asks only for what is listed here,
//! and the list is made from the scene of no viewer: the whole of the small decks, and the cards that everyone can see.
//! A hidden card of a large deck shows its drawn face.

use std::collections::{BTreeSet, HashSet};

use super::protocol::Outgoing;
use crate::fingerprint;
use crate::scene::Scene;

/// Past this many, a socket forgets which addresses it has listed. The page still asks for each only once.
const REMEMBERED: usize = 4000;

/// The addresses that one socket has listed.
#[derive(Default)]
pub struct Gallery(HashSet<u64>);

/// False only if the public scene has no address to list, since a viewer's scene shows all that it does.
pub fn is_needed(scene: &Scene) -> bool {
    addresses(scene).next().is_some()
}

impl Gallery {
    /// The message that lists the addresses which are new in a public scene, if there are any.
    pub fn update(&mut self, public: &Scene) -> Option<String> {
        if self.0.len() > REMEMBERED {
            self.0.clear();
        }
        let new =
            addresses(public).filter(|address| self.0.insert(fingerprint::of_bytes(address.as_bytes())));
        let addresses: BTreeSet<&str> = new.collect();
        (!addresses.is_empty()).then(|| Outgoing::Pictures { addresses }.text())
    }
}

fn addresses(scene: &Scene) -> impl Iterator<Item = &str> {
    scene.gallery.iter().map(String::as_str).chain(scene.faces().filter_map(|face| face.image()?.https()))
}
