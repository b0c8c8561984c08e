//! The latest actions, as scenes tell of them. Each is worded once for all who saw the same of it.

use std::sync::{Arc, Mutex, PoisonError};

use super::narration;
use crate::ids::{Timestamp, UserId};
use crate::scene::{Line, LineId, Moment, MomentKind};
use crate::table::{CardView, Event, Facing, Journaled, Record, What, limits};

const ROOM_FOR_A_MOVE: usize = 300;
const EVENT_WEIGHT: usize = 2048;
const CARD_WEIGHT: usize = 128;

/// Newest first.
#[derive(Clone, Default)]
pub struct Log(Vec<Arc<Entry>>);

struct Entry {
    action: Arc<Journaled>,
    /// For everyone, and for those who saw more.
    lines: Mutex<Vec<(Option<UserId>, Line)>>,
}

/// A log as one viewer may read it.
pub(super) struct Lately {
    /// Oldest first.
    pub lines: Vec<Line>,
    pub last: Option<Record>,
    /// When the last move was made, chat apart.
    pub at: Timestamp,
    pub moments: Vec<Moment>,
    /// What was last shown to the viewer alone.
    pub shown: Vec<CardView>,
}

impl Log {
    /// How many actions it tells of.
    pub const LENGTH: usize = 6;

    pub fn of(newest_first: impl IntoIterator<Item = Journaled>) -> Self {
        Self(newest_first.into_iter().take(Self::LENGTH).map(|it| Entry::new(Arc::new(it))).collect())
    }

    #[must_use]
    pub fn then(&self, action: Arc<Journaled>) -> Self {
        Self([Entry::new(action)].into_iter().chain(self.0.iter().cloned()).take(Self::LENGTH).collect())
    }

    /// Roughly the bytes that reading it goes over.
    pub fn weight(&self) -> usize {
        let events = self.actions().flat_map(|action| &action.events);
        events.map(|event| EVENT_WEIGHT + CARD_WEIGHT * event.facts.count).sum()
    }

    pub fn actions(&self) -> impl Iterator<Item = &Journaled> {
        self.0.iter().map(|entry| &*entry.action)
    }

    /// With a viewer, it must leave the table's module as a [`Private`](crate::secrecy::Private).
    pub(super) fn read(&self, viewer: Option<UserId>) -> Lately {
        let is_for_viewer = |Event { facts, .. }: &&Event| {
            let to = facts.player.as_ref().and_then(|player| player.user);
            viewer.is_some() && facts.what == What::ShowedTo && to == viewer
        };
        let shown = self.actions().find_map(|action| {
            Some(action.events.iter().find(is_for_viewer)?.view(&action.shelf, viewer).cards)
        });
        let lines: Vec<_> = self.0.iter().rev().map(|entry| entry.line(viewer)).collect();
        let moves = || self.0.iter().rev().zip(&lines).filter(|(_, line)| !line.is_chat);
        let moment = |(entry, line): (&Arc<Entry>, &Line)| {
            let (action, is_a_win) = (&entry.action, entry.action.events.iter().any(Event::ends_a_match));
            let moment = match action.events.iter().find(is_for_viewer) {
                Some(event) => {
                    let faces = event.view(&action.shelf, viewer).cards.into_iter().map(|card| card.face());
                    Moment { seats: Vec::new(), ..Moment::of_cards("Shown to you alone", 0, faces) }
                }
                None if is_a_win => Moment::new(MomentKind::Notice, "The match is over"),
                None => return None,
            };
            (!action.undone).then(|| Moment { id: line.id, text: line.text.clone(), ..moment })
        };
        Lately {
            at: moves().next_back().map_or(Timestamp(0), |(entry, _)| entry.action.at),
            moments: moves().filter_map(moment).collect(),
            last: self.actions().next().map(|action| action.record(viewer)),
            shown: shown.unwrap_or_default(),
            lines,
        }
    }
}

impl Entry {
    fn new(action: Arc<Journaled>) -> Arc<Self> {
        Arc::new(Self { action, lines: Mutex::default() })
    }

    fn line(&self, viewer: Option<UserId>) -> Line {
        let reader = viewer.filter(|viewer| self.action.is_privy(*viewer));
        let mut lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, line)) = lines.iter().find(|(known, _)| *known == reader) {
            return line.clone();
        }
        let line = line_of(self.action.record(reader));
        lines.push((reader, line.clone()));
        line
    }
}

/// An action in one line. A note is given whole.
pub fn line_of(mut record: Record) -> Line {
    // Whoever was dealt cards sees them in their hand, so the log only counts them.
    let dealt = record.events.iter_mut().filter(|event| event.facts.what == What::Dealt(Facing::Down));
    dealt.for_each(|event| event.cards.clear());
    let id = |number| LineId { series: 0, number };
    let is_chat = matches!(&record.events[..], [only] if matches!(only.facts.what, What::Noted { .. }));
    // Escaping can double a text, and a summary gives each sentence half of its room.
    let room = if is_chat { 5 * limits::NOTE } else { ROOM_FOR_A_MOVE };
    let undoes = record.events.iter().find_map(|event| match event.facts.what {
        What::Undid { step } => Some(id(step)),
        _ => None,
    });
    Line {
        id: id(record.step),
        text: narration::summary(&record, room),
        is_chat,
        is_undone: record.undone,
        undoes,
    }
}
