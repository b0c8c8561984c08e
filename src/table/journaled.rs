//! An action as the journal holds it, with the cards that only some saw. It comes out only as records.

use super::{Event, Record, Shelf};
use crate::ids::{Person, Timestamp, UserId};
use crate::secrecy::Private;

pub struct Journaled {
    pub step: u64,
    pub at: Timestamp,
    pub actor: Person,
    pub undone: bool,
    pub events: Vec<Event>,
    pub shelf: Shelf,
}

impl Journaled {
    pub fn public(&self) -> Record {
        self.record(None)
    }

    pub fn private(&self, viewer: UserId) -> Private<Record> {
        Private::new(viewer, self.record(Some(viewer)))
    }

    /// Whether a user saw more of it than the table did.
    pub fn is_privy(&self, user: UserId) -> bool {
        self.events.iter().any(|event| event.facts.is_privy(user))
    }

    /// With a viewer, it must leave this module as a [`Private`].
    pub(super) fn record(&self, viewer: Option<UserId>) -> Record {
        let events = self.events.iter().map(|event| event.view(&self.shelf, viewer)).collect();
        Record { step: self.step, at: self.at, actor: self.actor.clone(), undone: self.undone, events }
    }
}
