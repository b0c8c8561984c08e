//! What one viewer has seen since the checkpoint: the match's record, with a blank for every card that they do not know.
//!
//! A card is named in an entry only if the viewer has seen it since. So a card that they handed on is known to have gone there,
//! and is a blank again in the next choice that its holder makes unseen.

use super::decision::{Choice, Picks};
use super::ids::{CardId, Eyes, eye};
use super::kit::Kit;
use super::record::{Checkpoint, Entry, Record, Reply};
use super::table::{Lying, Seen, Table};

#[derive(Debug, PartialEq)]
pub struct Memory {
    pub(super) viewer: Option<u8>,
    pub(super) checkpoint: Checkpoint<Seen>,
    pub(super) entries: Vec<Recalled>,
    /// For each card: 0 if it has not been in sight, and otherwise one more than the entries before its last sighting.
    last_seen: Vec<usize>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Recalled {
    /// Who was awaited, and what is known of the answers.
    Decided(Eyes, Vec<Glimpse>),
    Shuffled(Vec<Seen>),
    /// Everybody knows all of it.
    Open(Entry),
}

#[derive(Debug, PartialEq)]
pub(super) struct Glimpse {
    pub seat: u8,
    /// With its known cards first.
    pub answer: Choice<Option<CardId>>,
    /// Known where a card was chosen by its place.
    pub picks: Option<Picks>,
}

impl Memory {
    pub(super) fn of(kit: &Kit, record: &Record, table: &Table, viewer: Option<u8>) -> Self {
        let is_noticed =
            |entry: &&Entry| !matches!(entry, Entry::Decided(awaited, true, _) if awaited & eye(viewer) == 0);
        let mut last_seen = vec![0; kit.cards.len()];
        let mut saw = |card: CardId, time: usize| {
            last_seen.get_mut(usize::from(card)).into_iter().for_each(|it| *it = time.max(*it))
        };
        for (time, card, _) in record.lost.iter().filter(|(.., eyes)| eyes & eye(viewer) != 0) {
            saw(*card, 1 + record.entries.iter().take(usize::from(*time)).filter(is_noticed).count());
        }
        for (id, zone) in (0..).zip(&table.zones) {
            let eyes = kit.eyes(id, table.seats());
            zone.iter().filter(|it| it.eyes(eyes) & eye(viewer) != 0).for_each(|it| saw(it.card, usize::MAX));
        }

        let sighting = |card: CardId| last_seen.get(usize::from(card)).copied().unwrap_or(0);
        let seen = |card: CardId, is_known: bool| {
            if is_known { Seen::Face(card) } else { Seen::Back(kit.source_of(card)) }
        };
        let recall = |it: &Lying| {
            let known = it.known & eye(viewer);
            Lying {
                known,
                is_new: it.is_new && known != 0,
                ..it.with(seen(it.card, known != 0 || sighting(it.card) > 0))
            }
        };
        let Checkpoint { table: start, kept, turn, newcomers } = &record.checkpoint;
        let start = start.with(start.zones.iter().map(|zone| zone.iter().map(recall).collect()).collect());
        let entry = |(index, entry): (usize, &Entry)| {
            let is_known = |card: CardId| sighting(card) > index + 1;
            match entry {
                Entry::Decided(awaited, is_secret, replies) => {
                    let known = replies.iter().filter(|reply| !is_secret || Some(reply.seat) == viewer);
                    Recalled::Decided(*awaited, known.map(|reply| glimpse(reply, &is_known)).collect())
                }
                Entry::Shuffled(order) => {
                    Recalled::Shuffled(order.iter().map(|card| seen(*card, is_known(*card))).collect())
                }
                Entry::Rolled(_) | Entry::Announced(_) => Recalled::Open(entry.clone()),
            }
        };
        Self {
            viewer,
            checkpoint: Checkpoint { table: start, kept: kept.clone(), turn: *turn, newcomers: *newcomers },
            entries: record.entries.iter().filter(is_noticed).enumerate().map(entry).collect(),
            last_seen,
        }
    }

    /// Whether a card could be behind a blank of the entry at this index.
    pub(super) fn is_free(&self, card: CardId, index: usize) -> bool {
        self.last_seen.get(usize::from(card)).is_some_and(|last| *last <= index + 1)
    }
}

fn glimpse(reply: &Reply, is_known: &dyn Fn(CardId) -> bool) -> Glimpse {
    let mut answer = reply.answer.map(|card| Some(*card).filter(|card| is_known(*card)));
    if let Choice::Cards(cards) = &mut answer {
        cards.sort_unstable_by_key(|card| (card.is_none(), *card));
    }
    Glimpse { seat: reply.seat, answer, picks: reply.is_by_place.then(|| reply.picks.clone()) }
}
