//! The rules of any game file. `script` runs the file; this gives it a lobby, clocks and a scene.

mod offers;
mod options;
mod scene;
mod words;

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use options::Aside;
pub use options::{Options, about};

use super::context::SceneContext;
use super::outcome::Outcome;
use super::refusal::{Refusal, require};
use super::rules::{GameRng, Progress, Rules, Wait};
use super::seat::Seat;
use crate::scene::{Markup, Moment, MomentKind, Motion, Press, Scene};
use crate::script::{self, Change, Computer, Event, Flaw, Kit, Level, Match, Mode, Picks};

/// A time-out answers so many questions in a row for one seat, and tries so many answers to each if the file fails.
const TRIES: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scripted {
    played: Match,
    level: Level,
    /// The events of the last change, and how many there have been.
    recent: Vec<Event>,
    events: usize,
    /// What the computer has advised each seat that asked, until that seat's question changes.
    hints: Vec<(Seat, u16, Option<Picks>)>,
    /// Why the last move was refused, until one works.
    fault: Option<Flaw>,
    /// No answer worked when the engine had to give one, so nothing more can be played.
    is_halted: bool,
    #[serde(skip)]
    tools: Aside<Tools>,
}

/// What a match needs that is not stored with it.
#[derive(Clone, Debug, Default)]
struct Tools {
    kit: Option<Arc<Kit>>,
    /// How hard computers think, in percent. It falls with each move, so that no commit takes long.
    effort: u8,
}

/// A number is the tag of the question that it answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    #[serde(rename = "c")]
    Choose(u16, Picks),
    /// Stands for choosing the cards that are selected in the hand.
    #[serde(rename = "s")]
    Selected(u16),
    Pass,
    Back,
    Hint,
}

#[derive(Debug, PartialEq)]
pub struct View {
    seen: Option<script::View>,
    options: Vec<u8>,
    level: Level,
    hint: Option<Option<Picks>>,
    fault: Option<Flaw>,
    is_halted: bool,
    tools: Aside<Tools>,
}

impl Scripted {
    pub(super) fn new(options: &Options, (played, recent): (Match, Vec<Event>)) -> Self {
        let (level, events, tools) =
            (options.level, recent.len(), Aside(Tools { kit: options.kit().cloned(), effort: 0 }));
        Self { played, level, recent, events, hints: Vec::new(), fault: None, is_halted: false, tools }
    }

    pub(super) fn link(&mut self, options: &Options) {
        self.tools.0.kit = options.kit().cloned();
    }

    pub(super) fn set_effort(&mut self, percent: u8) {
        self.tools.0.effort = percent;
    }

    fn kit(&self) -> Result<Arc<Kit>, Refusal> {
        self.tools.0.kit.clone().ok_or(Refusal::Unknown)
    }

    /// Changes the match whole, or notes why the file failed.
    fn change(
        &mut self,
        change: impl FnOnce(&mut Match, &Kit) -> Result<Change, Flaw>,
    ) -> Result<Progress, Refusal> {
        let kit = self.kit()?;
        self.tools.0.effort -= self.tools.0.effort.div_ceil(5);
        let Change { events, is_the_same_decision } = change(&mut self.played, &kit).map_err(|flaw| {
            let refusal = Refusal::rule(words::fault(kit.file(), &flaw));
            self.fault = Some(flaw);
            refusal
        })?;
        self.events += events.len();
        self.recent.extend(events);
        self.fault = None;
        self.hints.retain(|(seat, tag, _)| is_the_same_decision && self.played.tag(seat.0) == Some(*tag));
        Ok(if is_the_same_decision { Progress::Same } else { Progress::Next })
    }

    fn answer(&mut self, seat: Seat, picks: Option<Picks>, rng: &mut GameRng) -> Result<Progress, Refusal> {
        self.change(|played, kit| played.answer(kit, seat.0, picks, rng))
    }
}

impl View {
    /// The computer's answer at a level, or None to decline. If it finds no deal to think in, it guesses.
    fn think(&self, level: Level, effort: u8, rng: &mut GameRng) -> Option<Option<Picks>> {
        let (seen, kit) = (self.seen.as_ref()?, self.tools.0.kit.as_deref()?);
        let computer = Computer { kit, options: &self.options, level, effort };
        let chosen = computer.choose(seen.memory.as_ref()?, &seen.sight, rng).ok().flatten();
        chosen.or_else(|| Some(seen.question.as_ref()?.at_random(rng).filter(|_| !self.may_decline())))
    }

    fn may_decline(&self) -> bool {
        let waiting = self.seen.as_ref().and_then(|seen| seen.waiting.as_ref());
        waiting.is_some_and(|waiting| matches!(waiting.mode, Mode::Window(_) | Mode::Rest(_)))
    }

    /// What is done for somebody whose time is up.
    fn mildest(&self, rng: &mut GameRng) -> Option<Option<Picks>> {
        match self.seen.as_ref()?.question.as_ref()?.wording.fallback {
            _ if self.may_decline() => Some(None),
            Some(pick) => Some(Some(vec![pick])),
            None => self.think(Level::Strong, 0, rng),
        }
    }

    fn as_a_move(&self, answer: Option<Picks>) -> Option<Move> {
        let tag = self.seen.as_ref()?.question.as_ref()?.tag();
        Some(answer.map_or(Move::Pass, |picks| Move::Choose(tag, picks)))
    }
}

impl Rules for Scripted {
    type Options = Options;
    type Move = Move;
    type Event = Event;
    type View = View;

    fn deal(options: &Options, seats: usize, rng: &mut GameRng) -> Result<Self, Refusal> {
        let kit = options.kit().ok_or(Refusal::Unknown)?;
        let begun = Match::begin(kit, &options.chosen, seats as u8, rng);
        Ok(Self::new(options, begun.map_err(|flaw| Refusal::rule(words::fault(kit.file(), &flaw)))?))
    }

    fn wait(&self, _: &Options) -> Wait {
        let seconds = |seconds: u32| Duration::from_secs(seconds.into());
        match self.played.mode().filter(|_| !self.is_halted) {
            Some(Mode::Turn) => Wait::Turn,
            Some(Mode::Together) => Wait::Together,
            Some(Mode::Window(length)) => Wait::Window(seconds(length)),
            Some(Mode::Rest(length)) => Wait::Rest(seconds(length)),
            None => Wait::Company,
        }
    }

    fn awaited(&self) -> Vec<Seat> {
        self.played.awaited().into_iter().filter(|_| !self.is_halted).map(Seat).collect()
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        let Some(tag) = self.played.tag(seat.0).filter(|_| !self.is_halted) else { return Vec::new() };
        let answers = self.played.some_answers(seat.0).into_iter().map(|picks| Move::Choose(tag, picks));
        answers.chain(self.played.may_decline(seat.0).then_some(Move::Pass)).collect()
    }

    fn play(&mut self, seat: Seat, chosen: Move, rng: &mut GameRng) -> Result<Progress, Refusal> {
        let question =
            self.played.question(seat.0).filter(|_| !self.is_halted).ok_or(Refusal::NotYourMove)?;
        let tag = self.played.tag(seat.0).unwrap_or(0);
        match &chosen {
            Move::Choose(seen, _) | Move::Selected(seen) if *seen != tag => return Err(Refusal::Stale),
            Move::Choose(_, picks) => require(question.allows(picks), Refusal::NotNow)?,
            Move::Selected(_) => return Err(Refusal::Unknown),
            Move::Pass => require(self.played.may_decline(seat.0), Refusal::NotNow)?,
            Move::Back => require(self.played.may_take_back(seat.0), Refusal::Stale)?,
            Move::Hint => require(self.kit()?.file().has_computers, Refusal::Unknown)?,
        }
        let earlier = std::mem::take(&mut self.recent);
        let made = match chosen {
            Move::Choose(_, picks) => self.answer(seat, Some(picks), rng),
            Move::Back => self.change(|played, kit| played.take_back(kit)),
            Move::Hint if self.hints.iter().any(|(asker, ..)| *asker == seat) => Ok(Progress::Same),
            Move::Hint => {
                let hint = self.view(Some(seat)).think(Level::Strong, self.tools.0.effort, rng);
                self.hints.extend(hint.map(|hint| (seat, tag, hint)));
                Ok(Progress::Same)
            }
            Move::Pass | Move::Selected(_) => self.answer(seat, None, rng),
        };
        made.inspect_err(|_| self.recent = earlier)
    }

    fn time_out(&mut self, late: Option<Seat>, rng: &mut GameRng) {
        self.recent.clear();
        let Some(seat) = late else {
            self.is_halted |= self.change(|played, kit| played.close(kit, rng)).is_err();
            return;
        };
        for _ in 0..TRIES {
            let Some(question) = self.played.question(seat.0).cloned() else { return };
            let (mildest, is_a_turn) =
                (self.view(late).mildest(rng).flatten(), self.played.mode() == Some(Mode::Turn));
            let others: Vec<_> = (1..TRIES).filter_map(|_| question.at_random(rng)).map(Some).collect();
            let made =
                [mildest].into_iter().chain(others).find_map(|answer| self.answer(seat, answer, rng).ok());
            self.is_halted |= made.is_none();
            if !is_a_turn || made != Some(Progress::Same) {
                return;
            }
        }
    }

    fn set_absent(&mut self, seat: Seat, is_absent: bool, _: &mut GameRng) -> Progress {
        self.played.set_away(seat.0, is_absent);
        Progress::Same
    }

    fn has_room(&self) -> bool {
        self.kit().is_ok_and(|kit| kit.file().is_joinable)
    }

    fn add_seat(&mut self, _: &mut GameRng) -> Progress {
        self.played.add_seat();
        Progress::Same
    }

    fn deal_number(&self) -> usize {
        self.played.table().round as usize
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.played.is_eliminated(seat.0)
    }

    fn outcome(&self) -> Option<Outcome> {
        let table = self.played.table();
        let mut places = table.places(self.tools.0.kit.as_ref().is_some_and(|kit| kit.file().lowest_wins))?;
        places.extend(
            Some((table.seats()..self.played.seats()).collect::<Vec<_>>()).filter(|late| !late.is_empty()),
        );
        Some(Outcome {
            places: places.into_iter().map(|it| it.into_iter().map(Seat).collect()).collect(),
            is_won: table.is_won(),
        })
    }

    fn score(&self, seat: Seat) -> Option<i64> {
        self.played.table().is_scored.then(|| self.played.table().score(seat.0))
    }

    fn rounds(&self) -> Vec<Vec<i64>> {
        self.played.table().sheet.clone()
    }

    fn events(&self) -> usize {
        self.events
    }

    fn recent(&self) -> Vec<Event> {
        self.recent.clone()
    }

    fn tell(event: &Event, options: &Options, context: &SceneContext) -> Markup {
        options.kit().map(|kit| words::Words { kit, context }.markup(&event.text)).unwrap_or_default()
    }

    fn motions(event: &Event, view: &View, options: &Options, context: &SceneContext) -> Vec<Motion> {
        let shown = options.kit().zip(view.seen.as_ref());
        shown
            .map(|(kit, seen)| scene::motions(event, seen, words::Words { kit, context }))
            .unwrap_or_default()
    }

    fn moment_kind(event: &Event) -> Option<MomentKind> {
        event.happened.iter().rev().find_map(scene::kind_of)
    }

    fn moment(event: &Event, _: &View, options: &Options, context: &SceneContext) -> Option<Moment> {
        scene::moment(event, words::Words { kit: options.kit()?, context })
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let seat = viewer.map(|seat| seat.0).filter(|seat| *seat < self.played.table().seats());
        View {
            seen: self.tools.0.kit.as_ref().map(|kit| self.played.view(kit, seat)),
            options: self.played.options().to_vec(),
            level: self.level,
            hint: self.hints.iter().find(|(asker, ..)| Some(*asker) == viewer).map(|(.., hint)| hint.clone()),
            fault: self.fault.clone(),
            is_halted: self.is_halted,
            tools: self.tools.clone(),
        }
    }

    fn choose(view: &View, rng: &mut GameRng) -> Option<Move> {
        view.as_a_move(view.think(view.level, view.tools.0.effort, rng)?)
    }

    fn stand_in(view: &View, rng: &mut GameRng) -> Option<Move> {
        match view.tools.0.kit.as_ref()?.file().has_computers {
            true => view.as_a_move(view.think(Level::Strong, view.tools.0.effort, rng)?),
            false => view.as_a_move(view.mildest(rng)?),
        }
    }

    fn show(view: &View, options: &Options, context: &SceneContext, scene: &mut Scene) {
        if let Some((kit, seen)) = options.kit().zip(view.seen.as_ref()) {
            scene::show(view, seen, words::Words { kit, context }, scene);
        }
    }

    fn read(&self, seat: Seat, press: &Press) -> Result<Move, Refusal> {
        let chosen = press.command.read().ok_or(Refusal::Unknown)?;
        let Move::Selected(tag) = chosen else { return Ok(chosen) };
        let kit = self.kit()?;
        offers::selected(&kit, &self.played.view(&kit, Some(seat.0)), &press.cards)
            .map(|picks| Move::Choose(tag, picks))
    }

    fn card_counts(&self) -> Option<Vec<u32>> {
        let mut counts = vec![0; self.kit().ok()?.cards().count()];
        for lying in self.played.table().zones.iter().flatten() {
            *counts.get_mut(usize::from(lying.card))? += 1;
        }
        Some(counts).filter(|counts| counts.iter().all(|count| *count == 1) && self.fault.is_none())
    }

    #[cfg(test)]
    fn redeal(&mut self, viewer: Option<Seat>, rng: &mut GameRng) {
        let seat = viewer.map(|seat| seat.0).filter(|seat| *seat < self.played.table().seats());
        self.played =
            self.played.redealt(&self.kit().unwrap(), seat, rng).unwrap_or_else(|| self.played.clone());
    }
}
