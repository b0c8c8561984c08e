//! A match's log: the rules' events, and among them who came, went and ran out of time.
//!
//! The state holds only the latest entries. Each commit puts its own in the journal, from where the whole can be read back.
//! They name seats and cards, and are worded when they are read.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Contest, Dealt};
use crate::games::context::SceneContext;
use crate::games::rules::Rules;
use crate::games::seat::Seat;
use crate::scene::{Line, LineId, Markup, Moment, MomentKind, Scene};
use crate::text::counted;

/// How many entries stay in the state, beside those of the last commit.
const KEPT: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry<E> {
    Move(E),
    Seat(Happening),
}

/// What can happen in any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Happening {
    Joined(Seat),
    TookOver(Seat),
    CameBack(Seat),
    TimedOut(Seat),
    SatOut(Seat),
    Left(Seat),
    Removed(Seat),
    Voted { voter: Seat, against: Seat, missing: usize },
    Paused(Seat),
    Resumed(Seat),
}

/// Entries that follow one another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run<E> {
    /// The step at which their match was dealt.
    deal: u64,
    /// How many came before them.
    first: u64,
    pub entries: Vec<Entry<E>>,
}

impl<E> Default for Run<E> {
    fn default() -> Self {
        Self { deal: 0, first: 0, entries: Vec::new() }
    }
}

impl<E: Clone> Run<E> {
    pub fn total(&self) -> u64 {
        self.first + self.entries.len() as u64
    }

    /// Those from a line on, or all of them if that is of another match.
    pub fn since(&self, line: Option<LineId>) -> Self {
        let first =
            line.filter(|line| line.series == self.deal).map_or(0, |line| line.number).max(self.first);
        Self { deal: self.deal, first, entries: self.from(first).map(|(_, entry)| entry.clone()).collect() }
    }

    fn from(&self, number: u64) -> impl Iterator<Item = (u64, &Entry<E>)> {
        (self.first..).zip(&self.entries).skip_while(move |(at, _)| *at < number)
    }
}

impl<R: Rules> Dealt<R> {
    pub(super) fn note(&mut self, happening: Happening) {
        self.take_events();
        self.log.entries.push(Entry::Seat(happening));
    }

    /// Adds the rules' new events to the log, and the length of their moments to the time that is owed.
    pub(super) fn take_events(&mut self) {
        let events = self.round.events();
        let new = events.saturating_sub(std::mem::replace(&mut self.events_taken, events));
        self.log.deal = self.first.0;
        let mut recent = if new == 0 { Vec::new() } else { self.round.recent() };
        for event in recent.drain(recent.len().saturating_sub(new)..) {
            self.owed += R::moment_kind(&event).map_or(Duration::ZERO, MomentKind::length);
            self.log.entries.push(Entry::Move(event));
        }
    }

    /// Counts the entries before this one as shown already, and lets all but the latest of them go.
    pub(super) fn begin_commit(&mut self, first_fresh: u64) {
        self.first_fresh = first_fresh;
        let spare =
            usize::try_from(first_fresh.saturating_sub(self.log.first)).unwrap_or(0).saturating_sub(KEPT);
        self.log.first += self.log.entries.drain(..spare.min(self.log.entries.len())).count() as u64;
    }
}

impl<R: Rules> Contest<R> {
    /// None for the entries of another match, whose seats had other people in them.
    pub(super) fn lines(&self, run: &Run<R::Event>, viewer: Option<Seat>) -> Option<Vec<Line>> {
        let dealt = self.dealt().filter(|dealt| dealt.first.0 == run.deal)?;
        let line = |(number, entry)| {
            Line::of_a_move(
                LineId { series: run.deal, number },
                self.tell(entry, &self.context(dealt, viewer, number)),
            )
        };
        Some(run.from(0).map(line).collect())
    }

    fn tell(&self, entry: &Entry<R::Event>, context: &SceneContext) -> Markup {
        let name = |seat: &Seat| context.name(*seat);
        match entry {
            Entry::Move(event) => R::tell(event, &self.lobby.options, context),
            Entry::Seat(Happening::Joined(seat)) => format!("{} sat down.", name(seat)),
            Entry::Seat(Happening::TookOver(seat)) => format!("{} took a seat over.", name(seat)),
            Entry::Seat(Happening::CameBack(seat)) => format!("{} is back.", name(seat)),
            Entry::Seat(Happening::TimedOut(seat)) => context.timed_out(*seat),
            Entry::Seat(Happening::SatOut(seat)) => {
                format!("{} is sitting out, and keeps the seat.", name(seat))
            }
            Entry::Seat(Happening::Left(seat)) => format!("{} left, and the seat is free.", name(seat)),
            Entry::Seat(Happening::Removed(seat)) => format!("{}'s seat was freed.", name(seat)),
            Entry::Seat(Happening::Voted { voter, against, missing }) => format!(
                "{} asks to free {}'s seat. That takes {}.",
                name(voter),
                name(against),
                counted(*missing, "more player")
            ),
            Entry::Seat(Happening::Paused(seat)) => format!("{} paused the game.", name(seat)),
            Entry::Seat(Happening::Resumed(seat)) => format!("{} resumed the game.", name(seat)),
        }
    }

    /// Puts the latest lines and moments into a scene, and the motions of the last commit.
    pub(super) fn show_log(&self, dealt: &Dealt<R>, viewer: Option<Seat>, view: &R::View, scene: &mut Scene) {
        scene.log = self.lines(&dealt.log, viewer).unwrap_or_default();
        let options = &self.lobby.options;
        for (index, (number, entry)) in dealt.log.from(0).enumerate() {
            let context = self.context(dealt, viewer, number);
            let moment = match entry {
                Entry::Move(event) => {
                    if number >= dealt.first_fresh {
                        scene.motions.extend(R::motions(event, view, options, &context));
                    }
                    R::moment_kind(event).and_then(|_| R::moment(event, view, options, &context))
                }
                Entry::Seat(Happening::TimedOut(seat)) if Some(*seat) == viewer => {
                    let is_a_move = matches!(dealt.log.entries.get(index + 1), Some(Entry::Move(_)));
                    let done = scene.log.get(index + 1).filter(|_| is_a_move).map(|line| line.text.clone());
                    let text = done.map(|done| format!("This was done for you: {done}")).unwrap_or_default();
                    Some(Moment { text, ..Moment::new(MomentKind::Notice, "Your time ran out") })
                }
                Entry::Seat(_) => None,
            };
            scene
                .moments
                .extend(moment.map(|it| Moment { id: LineId { series: dealt.log.deal, number }, ..it }));
        }
    }

    /// With the seats' players as they were at a line of the log. The present ones are those of any line to come.
    pub(super) fn context<'a>(
        &'a self,
        dealt: &'a Dealt<R>,
        viewer: Option<Seat>,
        line: u64,
    ) -> SceneContext<'a> {
        let player = |(seat, present)| {
            dealt.former.iter().find(|it| it.seat == seat && line < it.until).map_or(present, |it| &it.player)
        };
        SceneContext { players: self.lobby.seats().map(player).collect(), viewer, step: self.step }
    }
}
