//! A match with all left out that one viewer may not see.

use super::decision::{Choice, Decision, Mode, Picks, Question, Wording};
use super::ids::{CardId, Eyes, ZoneId, eye};
use super::kit::Kit;
use super::memory::Memory;
use super::table::{Lying, Seen, Table};
use super::text::Text;

/// A card, by its zone and its position there.
pub type Place = (ZoneId, usize);

#[derive(Debug, PartialEq)]
pub struct View {
    pub viewer: Option<u8>,
    pub sight: Sight,
    pub dealer: u8,
    pub is_scored: bool,
    /// For each seat, whether it is out of the round.
    pub out: Vec<bool>,
    pub counters: Vec<(String, Text)>,
    pub badges: Vec<Vec<Text>>,
    pub status: Text,
    pub notes: Vec<(String, Text)>,
    pub whispers: Vec<Text>,
    /// The viewer's cards as the file arranges them, if it does, and its line about them.
    pub arrangement: (Vec<CardId>, Text),
    /// None once the match is over.
    pub waiting: Option<Waiting>,
    /// What the viewer has to answer, and their words for it.
    pub question: Option<Question<Place>>,
    /// The viewer's answer, while others are still making theirs.
    pub given: Option<Choice<Place>>,
    /// There only while the viewer has a question.
    pub memory: Option<Memory>,
}

/// What a made-up deal has to look like.
#[derive(Debug, PartialEq)]
pub struct Sight {
    pub zones: Vec<Vec<Lying<Seen>>>,
    pub scores: Vec<i64>,
    /// Everybody whom the decision began with.
    pub awaited: Eyes,
    pub choices: Option<Vec<Choice<Place>>>,
}

#[derive(Debug, PartialEq)]
pub struct Waiting {
    pub mode: Mode,
    pub title: Text,
    pub pass: String,
    /// Those who have yet to answer.
    pub seats: Vec<u8>,
    /// The viewer may take their last answer back.
    pub has_a_way_back: bool,
}

impl Sight {
    pub fn of(kit: &Kit, table: &Table, decision: Option<&Decision>, viewer: Option<u8>) -> Self {
        let own_hand = viewer.map(|seat| kit.hand(seat));
        let zone = |(id, cards): (ZoneId, &Vec<Lying>)| {
            let eyes = kit.eyes(id, table.seats());
            let card = |it: &Lying| {
                let is_seen = it.eyes(eyes) & eye(viewer) != 0;
                let seen = if is_seen { Seen::Face(it.card) } else { Seen::Back(kit.source_of(it.card)) };
                Lying {
                    known: 0,
                    shown: 0,
                    is_new: it.is_new && is_seen && Some(id) == own_hand,
                    ..it.with(seen)
                }
            };
            cards.iter().map(card).collect()
        };
        let question = decision.zip(viewer).and_then(|(decision, seat)| decision.question(seat));
        Self {
            zones: (0..).zip(&table.zones).map(zone).collect(),
            scores: table.scores.clone(),
            awaited: decision.map_or(0, Decision::awaited_seats),
            choices: question
                .map(|question| question.choices.iter().map(|choice| placed(choice, table)).collect()),
        }
    }

    pub fn zone(&self, id: ZoneId) -> &[Lying<Seen>] {
        self.zones.get(usize::from(id)).map_or(&[], Vec::as_slice)
    }

    pub fn card(&self, (zone, at): Place) -> Option<&Lying<Seen>> {
        self.zone(zone).get(at)
    }
}

pub(super) fn placed(choice: &Choice, table: &Table) -> Choice<Place> {
    choice.map(|card| table.find(*card).unwrap_or_default())
}

impl Question {
    pub(super) fn seen(&self, table: &Table) -> Question<Place> {
        let Wording { prompt, labels, .. } = &self.wording;
        let viewer = Some(self.seat);
        Question {
            seat: self.seat,
            name: self.name.clone(),
            choices: self.choices.iter().map(|choice| placed(choice, table)).collect(),
            count: self.count,
            wording: Wording {
                prompt: prompt.seen_by(viewer),
                labels: labels.iter().map(|(at, label)| (*at, label.seen_by(viewer))).collect(),
                ..self.wording.clone()
            },
        }
    }
}

impl Question<Place> {
    /// Tells it from the question that follows it, so that a second tap answers nothing.
    pub fn tag(&self) -> u16 {
        crate::fingerprint::of(&(&self.name, &self.choices, self.count)) as u16
    }

    /// Its answers, or where there are very many, some of the smallest.
    pub fn some_answers(&self) -> Vec<Picks> {
        const MOST: usize = super::limits::CHOICES;
        let longer = |sets: Vec<Picks>, missing: usize| {
            let last = (self.choices.len() - missing) as u16;
            let grown = |set: Picks| {
                (set.last().map_or(0, |at| at + 1)..=last).map(move |at| [&set[..], &[at]].concat())
            };
            sets.into_iter().flat_map(grown).take(MOST).collect()
        };
        let size = *self.sizes().start();
        if size > self.choices.len() { Vec::new() } else { (1..=size).rev().fold(vec![Vec::new()], longer) }
    }
}
