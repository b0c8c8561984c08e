//! Who has each table open in this process, and what they are dragging. None of it is stored.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use dashmap::DashMap;
use tokio::sync::watch;

use super::limits;
use super::play::Reading;
use super::protocol::Drag;
use crate::ids::{Person, TableKey, UserId};

#[derive(Default)]
pub struct Rooms {
    rooms: DashMap<TableKey, Room>,
    entered: AtomicU32,
}

#[derive(Default)]
struct Room {
    pages: watch::Sender<Vec<Page>>,
    reading: Arc<Reading>,
}

/// One open page.
#[derive(Clone)]
pub struct Page {
    pub number: u32,
    /// None for a view that is shared on a stream.
    pub person: Option<Arc<Person>>,
    pub drag: Option<Drag>,
    owner: UserId,
}

/// A page's place in its room, which it leaves when this is dropped.
pub struct Presence<'a> {
    rooms: &'a Rooms,
    key: TableKey,
    pub number: u32,
    pub reading: Arc<Reading>,
    pub pages: watch::Receiver<Vec<Page>>,
}

impl Rooms {
    /// The error is for the person who was turned away.
    pub fn enter(&self, key: TableKey, person: &Person, is_stream: bool) -> Result<Presence<'_>, String> {
        let room = self.rooms.entry(key).or_default();
        let (all, theirs) = {
            let pages = room.pages.borrow();
            (pages.len(), pages.iter().filter(|page| page.owner == person.id).count())
        };
        if theirs >= limits::PAGES_OF_A_PERSON {
            return Err(format!(
                "You have this table open in {theirs} pages already. Close one, and use /table web for a new link."
            ));
        }
        if all >= limits::PAGES_AT_A_TABLE {
            return Err(format!(
                "This table is open in {all} pages, which is the most. Play from Discord for now."
            ));
        }
        let number = self.entered.fetch_add(1, Ordering::Relaxed);
        let page = Page {
            number,
            person: (!is_stream).then(|| Arc::new(person.clone())),
            drag: None,
            owner: person.id,
        };
        room.pages.send_modify(|pages| pages.push(page));
        Ok(Presence {
            rooms: self,
            key,
            number,
            reading: Arc::clone(&room.reading),
            pages: room.pages.subscribe(),
        })
    }
}

impl Presence<'_> {
    pub fn drag(&self, drag: Option<Drag>) {
        let Some(room) = self.rooms.rooms.get(&self.key) else { return };
        room.pages.send_if_modified(|pages| {
            let own = pages.iter_mut().find(|page| page.number == self.number && page.person.is_some());
            own.is_some_and(|page| std::mem::replace(&mut page.drag, drag) != drag)
        });
    }
}

impl Drop for Presence<'_> {
    fn drop(&mut self) {
        self.rooms.rooms.remove_if(&self.key, |_, room| {
            room.pages.send_modify(|pages| pages.retain(|page| page.number != self.number));
            room.pages.borrow().is_empty()
        });
    }
}
