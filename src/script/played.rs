//! A match of a game file between two moves. It is plain data, and only making a move runs the file.

use serde::{Deserialize, Serialize};

use super::Rng;
use super::decision::{Decision, Mode, Picks, Question};
use super::extras::Extras;
use super::flaw::Flaw;
use super::ids::{CardId, Eyes, ZoneId, eye};
use super::kept::{Data, Kept};
use super::kit::Kit;
use super::memory::Memory;
use super::record::{Checkpoint, Record};
use super::run::{Company, Run, Volume};
use super::table::{Ending, Lying, Table};
use super::text::{Event, Text};
use super::view::{Sight, View, Waiting, placed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    /// For each of the file's options, a place among its choices.
    options: Vec<u8>,
    record: Record,
    /// What replaying the record leads to.
    table: Table,
    extras: Extras,
    decision: Option<Decision>,
    /// The answers so far to a decision that all must make. The file gets them together.
    given: Vec<(u8, Picks)>,
    declined: Eyes,
    company: Company,
}

/// What came of an answer.
#[derive(Debug, Default)]
pub struct Change {
    pub events: Vec<Event>,
    /// As far as anybody else can tell, the match waits for the same decision as before.
    pub is_the_same_decision: bool,
}

/// A match that did not get here by being played: one from an earlier release, or a test's.
#[derive(Default)]
pub struct Position {
    pub dealer: u8,
    /// What each seat gained in each earlier round.
    pub sheet: Vec<Vec<i64>>,
    /// With the top card last. Cards that are not listed lie beneath those of the zone that they start in.
    pub zones: Vec<(ZoneId, Vec<CardId>)>,
    pub marks: Vec<(CardId, String)>,
    /// Whose turn begins. None if the round does.
    pub turn: Option<u8>,
    pub state: Vec<(&'static str, Data)>,
    /// The fields of each seat. There is one entry for each.
    pub seats: Vec<Vec<(&'static str, Data)>>,
    pub eliminated: Vec<u8>,
    /// It is over.
    pub winner: Option<u8>,
}

impl Position {
    fn checkpoint(self, kit: &Kit) -> Checkpoint {
        let mut table = Table::new(kit, self.seats.len() as u8, self.dealer);
        let listed: Vec<_> = self
            .zones
            .iter()
            .flat_map(|(zone, cards)| cards.iter().map(move |card| (*zone, *card)))
            .collect();
        let others = (0..).zip(&kit.cards).filter(|(card, _)| listed.iter().all(|(_, other)| other != card));
        for (zone, card) in others.map(|(card, printed)| (printed.home, card)).chain(listed.iter().copied()) {
            let mark = self
                .marks
                .iter()
                .find(|(marked, _)| *marked == card)
                .map(|(_, mark)| mark.clone())
                .unwrap_or_default();
            table
                .zones
                .get_mut(usize::from(zone))
                .into_iter()
                .for_each(|it| it.push(Lying { card, mark: mark.clone(), ..Lying::default() }));
        }
        for gains in &self.sheet {
            table.scores.iter_mut().zip(gains).for_each(|(score, gain)| *score += gain);
        }
        (table.round, table.opening_scores) = (self.sheet.len() as u32 + 1, table.scores.clone());
        (table.is_scored, table.sheet, table.has_begun) =
            (!self.sheet.is_empty(), self.sheet, self.turn.is_some());
        table.eliminated = self.eliminated.iter().fold(0, |seats, seat| seats | eye(Some(*seat)));
        table.ending = self.winner.map(|winner| Ending { winners: Some(vec![winner]) });
        let fields = |fields: Vec<(&str, Data)>| {
            fields.into_iter().map(|(key, data)| (Data::Word(key.into()), data)).collect()
        };
        let kept = Kept {
            state: fields(self.state),
            seats: self.seats.into_iter().map(fields).collect(),
            teams: Vec::new(),
        };
        Checkpoint { table, kept, turn: self.turn, newcomers: 0 }
    }
}

impl Match {
    pub fn begin(kit: &Kit, options: &[u8], seats: u8, rng: &mut Rng) -> Result<(Self, Vec<Event>), Flaw> {
        let mut run = Run::new(kit, options, seats, Volume::Full, rng)?;
        run.play_on(rng)?;
        Self::of(run, options)
    }

    pub fn at(
        kit: &Kit,
        options: &[u8],
        position: Position,
        rng: &mut Rng,
    ) -> Result<(Self, Vec<Event>), Flaw> {
        let mut run = Run::at(kit, options, position.checkpoint(kit), Volume::Full)?;
        if run.table.ending.is_none() {
            run.play_on(rng)?;
        }
        Self::of(run, options)
    }

    fn of(mut run: Run, options: &[u8]) -> Result<(Self, Vec<Event>), Flaw> {
        let (decision, extras) = (run.worded()?, run.extras()?);
        let (Run { record, table, company, events, .. }, options) = (run, options.to_vec());
        Ok((
            Self { options, record, table, extras, decision, given: Vec::new(), declined: 0, company },
            events,
        ))
    }

    pub fn options(&self) -> &[u8] {
        &self.options
    }

    /// Its hidden cards are for conservation checks and migrations. Scenes are given a view.
    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn mode(&self) -> Option<Mode> {
        self.decision.as_ref().map(|decision| decision.mode)
    }

    /// What a seat may answer now.
    pub fn question(&self, seat: u8) -> Option<&Question> {
        let is_done =
            self.declined & eye(Some(seat)) != 0 || self.given.iter().any(|(other, _)| *other == seat);
        self.decision.as_ref()?.question(seat).filter(|_| !is_done)
    }

    pub fn tag(&self, seat: u8) -> Option<u16> {
        self.question(seat).map(|question| question.seen(&self.table).tag())
    }

    pub fn some_answers(&self, seat: u8) -> Vec<Picks> {
        self.question(seat).map(|question| question.seen(&self.table).some_answers()).unwrap_or_default()
    }

    pub fn awaited(&self) -> Vec<u8> {
        let seats = self.decision.iter().flat_map(Decision::awaited).map(|question| question.seat);
        seats.filter(|seat| self.question(*seat).is_some()).collect()
    }

    pub fn may_decline(&self, seat: u8) -> bool {
        self.question(seat).is_some() && self.decision.as_ref().is_some_and(Decision::may_be_declined)
    }

    /// Only an answer that the same seat has just given, and that nothing came of.
    pub fn may_take_back(&self, seat: u8) -> bool {
        self.decision.as_ref().is_some_and(|it| it.has_a_way_back) && self.awaited() == [seat]
    }

    pub fn is_eliminated(&self, seat: u8) -> bool {
        self.table.eliminated & eye(Some(seat)) != 0
    }

    /// With those who wait to be dealt in.
    pub fn seats(&self) -> u8 {
        self.table.seats() + self.company.arrivals
    }

    pub fn add_seat(&mut self) {
        self.company.arrivals += 1;
    }

    pub fn set_away(&mut self, seat: u8, is_away: bool) {
        self.company.away = self.company.away & !eye(Some(seat)) | if is_away { eye(Some(seat)) } else { 0 };
    }

    /// Takes a seat's answer, or with None its declining. The caller has checked that it is one.
    pub fn answer(
        &mut self,
        kit: &Kit,
        seat: u8,
        picks: Option<Picks>,
        rng: &mut Rng,
    ) -> Result<Change, Flaw> {
        let is_the_last = self.awaited() == [seat];
        match (self.mode(), picks) {
            (Some(Mode::Together), Some(picks)) if !is_the_last => self.given.push((seat, picks)),
            (_, None) if !is_the_last => self.declined |= eye(Some(seat)),
            (_, picks) => {
                let answers: Vec<_> =
                    self.given.iter().cloned().chain(picks.map(|picks| (seat, picks))).collect();
                return self.decide(kit, &answers, rng);
            }
        }
        Ok(Change { events: Vec::new(), is_the_same_decision: true })
    }

    /// Ends a window or a rest whose time is up.
    pub fn close(&mut self, kit: &Kit, rng: &mut Rng) -> Result<Change, Flaw> {
        self.decide(kit, &[], rng)
    }

    fn replayed<'a>(&self, kit: &'a Kit, entries: usize) -> Result<Run<'a>, Flaw> {
        let mut run = Run::at(kit, &self.options, self.record.checkpoint.clone(), Volume::Low)?;
        run.replay(self.record.entries.get(..entries).unwrap_or_default())?;
        run.company = self.company;
        run.set_volume(Volume::Full)?;
        Ok(run)
    }

    fn decide(&mut self, kit: &Kit, answers: &[(u8, Picks)], rng: &mut Rng) -> Result<Change, Flaw> {
        let mut run = self.replayed(kit, self.record.entries.len())?;
        let agrees =
            |before: &&Decision| run.decision.as_ref().is_some_and(|again| again.agrees_with(before));
        let before = self.decision.as_ref().filter(agrees).filter(|_| run.table.zones == self.table.zones);
        let (before, changes) = (before.ok_or_else(Flaw::diverged)?, run.changes);
        if !run.answer(answers)? {
            return Err(Flaw::diverged());
        }
        run.play_on(rng)?;
        let is_quiet = run.changes == changes && run.record.entries.len() == self.record.entries.len() + 1;
        let (mut next, events) = Self::of(run, &self.options)?;
        let mut is_the_same_decision = false;
        if let Some(after) = &mut next.decision {
            let is_the_same_turn = (before.mode, after.mode) == (Mode::Turn, Mode::Turn)
                && before.awaited_seats() == after.awaited_seats();
            let was_interrupted =
                answers.iter().all(|(seat, _)| before.awaited_seats() & eye(Some(*seat)) == 0);
            let runs_on = after.continues
                && !answers.is_empty()
                && matches!((before.mode, after.mode), (Mode::Window(_), Mode::Window(_)));
            after.has_a_way_back &= is_the_same_turn && is_quiet;
            is_the_same_decision = runs_on || is_the_same_turn && (is_quiet || was_interrupted);
            next.declined =
                if runs_on && after.awaited_seats() & !self.declined != 0 { self.declined } else { 0 };
        }
        *self = next;
        Ok(Change { events, is_the_same_decision })
    }

    pub fn take_back(&mut self, kit: &Kit) -> Result<Change, Flaw> {
        let (mut earlier, _) =
            Self::of(self.replayed(kit, self.record.entries.len().saturating_sub(1))?, &self.options)?;
        earlier.decision.iter_mut().for_each(|decision| decision.has_a_way_back = false);
        *self = earlier;
        Ok(Change { events: Vec::new(), is_the_same_decision: true })
    }

    pub fn view(&self, kit: &Kit, viewer: Option<u8>) -> View {
        let (table, extras) = (&self.table, &self.extras);
        let seen = |text: &Text| text.seen_by(viewer);
        let headed = |all: &[(String, Text)]| {
            all.iter().map(|(heading, text)| (heading.clone(), seen(text))).collect()
        };
        let question = viewer.and_then(|seat| self.question(seat));
        let sight = Sight::of(kit, table, self.decision.as_ref(), viewer);
        let arrangement = viewer.filter(|seat| !kit.has_cells(kit.hand(*seat))).and_then(|seat| {
            let ((order, line), hand) = (extras.hands.get(usize::from(seat))?, sight.zone(kit.hand(seat)));
            let is_seen = |card: &CardId| hand.iter().any(|it| it.card == super::Seen::Face(*card));
            Some((order.iter().copied().filter(is_seen).collect(), seen(line)))
        });
        let given = self.given.iter().find(|(seat, _)| Some(*seat) == viewer);
        let waiting = |decision: &Decision| Waiting {
            mode: decision.mode,
            title: seen(&decision.title),
            pass: decision.pass.clone(),
            seats: self.awaited(),
            has_a_way_back: viewer.is_some_and(|seat| self.may_take_back(seat)),
        };
        View {
            viewer,
            dealer: table.dealer,
            is_scored: table.is_scored,
            out: (0..table.seats()).map(|seat| extras.out & eye(Some(seat)) != 0).collect(),
            counters: headed(&extras.counters),
            badges: extras.badges.iter().map(|badges| badges.iter().map(seen).collect()).collect(),
            status: seen(&table.words.status),
            notes: headed(&table.words.notes),
            whispers: table
                .words
                .whispers
                .iter()
                .filter(|(seat, _)| Some(*seat) == viewer)
                .map(|(_, text)| seen(text))
                .collect(),
            arrangement: arrangement.unwrap_or_default(),
            waiting: self.decision.as_ref().map(waiting),
            question: question.map(|question| question.seen(table)),
            given: given.and_then(|(seat, picks)| {
                Some(placed(&self.decision.as_ref()?.question(*seat)?.answer(picks), table))
            }),
            memory: question.map(|_| Memory::of(kit, &self.record, table, viewer)),
            sight,
        }
    }

    /// The same match with all dealt anew that a viewer has not seen, if such a deal can be found.
    #[cfg(test)]
    pub fn redealt(&self, kit: &Kit, viewer: Option<u8>, rng: &mut Rng) -> Option<Self> {
        let (memory, sight) = (
            Memory::of(kit, &self.record, &self.table, viewer),
            Sight::of(kit, &self.table, self.decision.as_ref(), viewer),
        );
        let mut sampler = super::sampler::Sampler::new(kit, &self.options, &memory, &sight);
        sampler.words = Some(self.record.checkpoint.table.words.clone());
        let decision =
            self.decision.as_ref().filter(|it| !it.is_secret || it.awaited_seats() & eye(viewer) != 0)?;
        let (mut twin, _) = Self::of(sampler.sample(20_000, rng).unwrap()?, &self.options).unwrap();
        twin.decision.iter_mut().for_each(|it| it.has_a_way_back = decision.has_a_way_back);
        let fits = |(seat, picks): &(u8, Picks)| twin.question(*seat).is_some_and(|it| it.allows(picks));
        // What a file has whispered, the viewer has seen, though no computer reads it.
        let whispers = |played: &Self| played.view(kit, viewer).whispers;
        (self.given.iter().all(fits) && whispers(&twin) == whispers(self)).then(|| Self {
            given: self.given.clone(),
            declined: self.declined,
            company: self.company,
            ..twin.clone()
        })
    }
}
