//! Who has each table open in this process, and what they are dragging. None of it is stored.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dashmap::DashMap;
use tokio::sync::watch;

use super::limits;
use super::play::Reading;
use super::protocol::Drag;
use crate::ids::{Person, TableKey, UserId};
use crate::listener;

#[derive(Default)]
pub struct Rooms {
    rooms: DashMap<TableKey, Room>,
    entered: AtomicU32,
    open: Mutex<Open>,
}

/// How many pages are open in this process, in all and for each server.
#[derive(Default)]
struct Open {
    all: usize,
    by_owner: HashMap<u64, usize>,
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
    /// Whether its owner had a seat when it was opened.
    is_seated: bool,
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
    pub fn enter(
        &self,
        key: TableKey,
        person: &Person,
        is_stream: bool,
        is_seated: bool,
    ) -> Result<Presence<'_>, String> {
        let mut open = self.open();
        // No server can take more than half of the process's pages.
        let most = listener::most_kept();
        if open.all >= most || open.by_owner.get(&key.owner()).is_some_and(|pages| *pages >= most / 2) {
            return Err("This bot has as many pages open as it can serve. Play from Discord for now.".into());
        }
        let room = self.rooms.entry(key).or_default();
        let count = |is_counted: &dyn Fn(&Page) -> bool| {
            room.pages.borrow().iter().filter(|it| is_counted(it)).count()
        };
        let theirs = count(&|page| page.owner == person.id);
        if theirs >= limits::PAGES_OF_A_PERSON {
            return Err(format!(
                "You have this table open in {theirs} pages already. Close one, and use /table web for a new link."
            ));
        }
        if !is_seated && count(&|page| !page.is_seated) >= limits::ONLOOKERS_PAGES {
            return Err(
                "Too many people are watching this table. Take a seat in Discord, and open it again.".into(),
            );
        }
        open.all += 1;
        *open.by_owner.entry(key.owner()).or_default() += 1;
        let number = self.entered.fetch_add(1, Ordering::Relaxed);
        let page = Page {
            number,
            person: (!is_stream).then(|| Arc::new(person.clone())),
            drag: None,
            owner: person.id,
            is_seated,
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

impl Rooms {
    fn open(&self) -> MutexGuard<'_, Open> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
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
        let mut open = self.rooms.open();
        open.all -= 1;
        if let Entry::Occupied(mut pages) = open.by_owner.entry(self.key.owner()) {
            *pages.get_mut() -= 1;
            if *pages.get() == 0 {
                pages.remove();
            }
        }
        self.rooms.rooms.remove_if(&self.key, |_, room| {
            room.pages.send_modify(|pages| pages.retain(|page| page.number != self.number));
            room.pages.borrow().is_empty()
        });
    }
}
