//! What one player has seen and can still rely on.

use serde::{Deserialize, Serialize};

use super::phase::TOP;
use super::{CardRef, Event, Exit, Secret, Sighting};

const SIGHTINGS_KEPT: usize = 4;

/// Built from events alone, so it knows nothing that an attentive player would not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    /// Cards of the draw pile by depth, the top one first.
    pub pile: Vec<(u16, CardRef)>,
    /// The latest secrets, oldest first. One about the pile lasts until the pile changes.
    pub sightings: Vec<Sighting>,
}

impl Memory {
    pub fn at(&self, depth: usize) -> Option<CardRef> {
        self.pile.iter().find(|(known, _)| usize::from(*known) == depth).map(|(_, card)| *card)
    }

    /// `pile_size` is the size after the event.
    pub(super) fn observe(&mut self, event: Event, secret: Option<&Secret>, pile_size: usize) {
        match (event, secret) {
            (Event::Drew { bottom: true, .. } | Event::DrewKitten { bottom: true, .. }, _) => {
                self.pile.retain(|(depth, _)| usize::from(*depth) < pile_size);
            }
            (Event::Drew { .. } | Event::DrewKitten { .. }, _) => {
                self.pile.retain(|(depth, _)| *depth > 0);
                self.pile.iter_mut().for_each(|(depth, _)| *depth -= 1);
            }
            (_, Some(Secret::Top(cards))) => {
                self.forget_top();
                self.pile.splice(..0, (0..).zip(cards.iter().copied()));
            }
            (_, Some(&Secret::Hidden { kitten, depth })) => {
                self.pile.iter_mut().filter(|(known, _)| *known >= depth).for_each(|(known, _)| *known += 1);
                self.pile.push((depth, kitten));
                self.pile.sort_unstable();
            }
            (Event::Rearranged { .. }, _) => self.forget_top(),
            // A leaver takes a kitten from nobody knows where.
            (Event::Hid { .. } | Event::Shuffled | Event::Out { exit: Exit::Left | Exit::Idle, .. }, _) => {
                self.pile.clear();
            }
            _ => {}
        }
        if event.changes_pile() {
            self.sightings.retain(|sighting| matches!(sighting.secret, Secret::Card(_)));
        }
        if let Some(secret) = secret {
            self.sightings.push(Sighting { event, secret: secret.clone() });
            self.sightings.drain(..self.sightings.len().saturating_sub(SIGHTINGS_KEPT));
        }
    }

    fn forget_top(&mut self) {
        self.pile.retain(|(depth, _)| usize::from(*depth) >= TOP);
    }
}
