//! A match's log. Its state holds only the latest events; each commit puts its own in the journal, from where the whole
//! can be read back. They name seats and cards, and are worded when they are read.

use serde::{Deserialize, Serialize};

use super::{Contest, Dealt};
use crate::games::context::SceneContext;
use crate::games::rules::Rules;
use crate::scene::{Line, LineId};

/// Events that follow one another.
#[derive(Serialize, Deserialize)]
pub(super) struct Run<E> {
    /// The step at which their match was dealt.
    deal: u64,
    /// How many events came before them.
    first: u64,
    pub events: Vec<E>,
}

impl<E> Run<E> {
    /// Those from a line on, or all of them if that is of another match.
    pub fn since(mut self, line: Option<LineId>) -> Self {
        let told = line
            .filter(|line| line.series == self.deal)
            .map_or(0, |line| line.number.saturating_sub(self.first));
        self.events.drain(..self.events.len().min(told as usize));
        Self { first: self.first + told, ..self }
    }
}

impl<R: Rules> Contest<R> {
    pub(super) fn recent(&self) -> Option<Run<R::Event>> {
        let dealt = self.dealt()?;
        let events = dealt.round.recent();
        Some(Run {
            deal: dealt.first.0,
            first: dealt.round.events().saturating_sub(events.len()) as u64,
            events,
        })
    }

    /// None for the events of another match, whose seats had other people in them.
    pub(super) fn lines(&self, run: &Run<R::Event>) -> Option<Vec<Line>> {
        let context = self.context(self.dealt().filter(|dealt| dealt.first.0 == run.deal)?);
        let line = |(number, event): (u64, &R::Event)| {
            Line::of_a_move(
                LineId { series: run.deal, number },
                R::tell(*event, &self.lobby.options, &context),
            )
        };
        Some((run.first..).zip(&run.events).map(line).collect())
    }

    pub(super) fn context<'a>(&'a self, dealt: &'a Dealt<R>) -> SceneContext<'a> {
        SceneContext {
            players: &self.lobby.players,
            kept: if R::ABOUT.needs_every_seat() { &dealt.gone } else { &[] },
            step: self.step,
            fresh: dealt.round.events().saturating_sub(dealt.stale_events),
        }
    }
}
