//! Plays a game file at random, at every size and with every option, to find what is wrong with it before people do.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};

use super::Rng;
use super::computer::{advised, answer_with};
use super::flaw::{Flaw, unknown};
use super::kit::Kit;
use super::memory::Memory;
use super::run::{Need, Run, Volume};
use super::sampler::Sampler;
use super::simulate::at_random;
use super::text::Text;
use super::trace::Step;
use super::view::Sight;
use crate::deck::GameFile;
use crate::deck::names::closest;

/// A match that has not ended after this many decisions, or after this much of one check, is taken never to end.
const WHOLE_MATCH: usize = 10_000;
const LONGEST_CHECK: Duration = Duration::from_secs(20);
/// How far the matches are played that try a size or an option, and then those that only add chance.
const OPENING: usize = 150;
/// Further matches are begun until the check has taken this many steps.
const STEPS: u64 = 4_000_000;
/// One decision in so many is tried for leaks, in the first matches.
const LEAKS_EVERY: u32 = 4;
const STEPS_FOR_A_DEAL: u64 = 15_000;
const MOVES_SHOWN: usize = 8;

/// Something that is wrong, and the match in which it showed.
#[derive(Debug)]
pub struct Finding {
    pub flaw: Flaw,
    /// Otherwise the game can be played, but gives something away.
    pub is_error: bool,
    /// Its players, options and last moves, as sentences.
    pub story: String,
}

struct Plan {
    seats: u8,
    options: Vec<u8>,
    decisions: usize,
    /// How many answers in ten follow the file's advice. The rest are random.
    advice: u32,
}

struct Checker<'a> {
    kit: &'a Kit,
    findings: Vec<Finding>,
    spent: u64,
    began: Instant,
    /// The names of the questions that have come up, and of those that the file has advice on.
    asked: BTreeSet<String>,
    advised: Vec<String>,
}

/// The first error, and a warning for each leak. The same file always gets the same matches.
pub fn check(kit: &Kit) -> Vec<Finding> {
    let (file, rng) = (kit.file(), &mut Rng::seed_from_u64(0));
    let sizes = file.players.0..=file.players.1;
    let plan = |seats, options| Plan { seats, options, decisions: OPENING, advice: 3 };
    let mut plans =
        vec![Plan { decisions: WHOLE_MATCH, advice: 9, ..plan(file.players.0, file.usual_options()) }];
    plans.extend(sizes.clone().map(|seats| plan(seats, file.usual_options())));
    for (at, option) in file.options.iter().enumerate() {
        for choice in (0..).take(option.choices.len()).filter(|choice| *choice != option.usual) {
            let mut options = file.usual_options();
            options.get_mut(at).into_iter().for_each(|it| *it = choice);
            plans.push(plan(rng.random_range(sizes.clone()), options));
        }
    }
    let (asked, advised, planned) = (BTreeSet::new(), Vec::new(), plans.len());
    let mut checker = Checker { kit, findings: Vec::new(), spent: 0, began: Instant::now(), asked, advised };
    let further = std::iter::repeat_with(|| {
        let options = file
            .options
            .iter()
            .map(|option| rng.random_range(0..option.choices.len().max(1)) as u8)
            .collect();
        Plan { decisions: 4 * OPENING, advice: 6, ..plan(rng.random_range(sizes.clone()), options) }
    });
    for (seed, plan) in plans.into_iter().chain(further).enumerate() {
        let is_enough = seed >= planned && checker.spent > STEPS || checker.began.elapsed() > LONGEST_CHECK;
        if is_enough || !checker.play(&plan, seed as u64) {
            break;
        }
    }
    // A question may be too rare to have come up, so only advice that nearly names one is taken for a slip.
    let asked = || checker.asked.iter().map(String::as_str);
    for name in
        checker.advised.iter().filter(|it| !checker.asked.contains(*it) && closest(it, asked()).is_some())
    {
        let flaw = Flaw::new(unknown("question", name, asked()))
            .at(GameFile::line_of(&file.source, &format!("advice.{name}")));
        checker.findings.push(Finding {
            flaw,
            is_error: false,
            story: "Computers do without that advice.".into(),
        });
    }
    checker.findings
}

impl Checker<'_> {
    /// False after an error.
    fn play(&mut self, plan: &Plan, seed: u64) -> bool {
        let mut trace = Vec::new();
        let played = self.play_through(plan, seed, true, &mut trace).and_then(|()| match seed {
            // Played straight through, a file also remembers what it keeps outside `state`, which a restart would lose.
            1 => {
                let mut straight = Vec::new();
                let is_the_same = self.play_through(plan, seed, false, &mut straight).is_ok() && straight == trace;
                let cause = "a variable outside the functions changes during play, or a loop has no fixed order. Keep what \
                             changes in `state`, and loop with pairs or ipairs";
                if is_the_same { Ok(()) } else { Err(Flaw::new(cause)) }
            }
            _ => Ok(()),
        });
        let Err(flaw) = played else { return true };
        self.findings.insert(0, Finding { flaw, is_error: true, story: self.story(plan, &trace) });
        false
    }

    fn play_through(
        &mut self,
        plan: &Plan,
        seed: u64,
        saves: bool,
        trace: &mut Vec<Step>,
    ) -> Result<(), Flaw> {
        let rng = &mut Rng::seed_from_u64(seed);
        let mut run = Run::new(self.kit, &plan.options, plan.seats, Volume::Full, rng)?;
        (run.trace, run.saves) = (Some(Vec::new()), saves);
        self.advised = run.vm.sandbox.call("advised", ()).unwrap_or_default();
        let before = run.steps();
        let played = self.decide_all(&mut run, plan, rng);
        self.spent += run.steps() - before + 1000;
        *trace = run.trace.take().unwrap_or_default();
        played
    }

    fn decide_all(&mut self, run: &mut Run, plan: &Plan, rng: &mut Rng) -> Result<(), Flaw> {
        let apart = &mut Rng::seed_from_u64(0);
        for decisions in 0..plan.decisions {
            run.vm.sandbox.meter.restart_the_clock();
            let mut need = run.go_on(rng)?;
            while need == Need::RoundOver {
                run.begin_round(rng)?;
                need = run.go_on(rng)?;
            }
            self.asked
                .extend(run.worded()?.into_iter().flat_map(|it| it.questions).map(|question| question.name));
            if need == Need::Over {
                return run.extras().map(drop);
            }
            if decisions < OPENING && apart.random_ratio(1, LEAKS_EVERY) && run.saves && self.spent < STEPS {
                let leak = self
                    .leak(run, plan, apart)?
                    .filter(|new| self.findings.iter().all(|old| old.flaw != *new));
                let story = self.story(plan, run.trace.as_deref().unwrap_or_default());
                self.findings.extend(leak.map(|flaw| Finding { flaw, is_error: false, story }));
                run.vm.sandbox.meter.restart_the_clock();
            }
            if self.began.elapsed() > LONGEST_CHECK {
                break;
            }
            answer_with(run, |run, seat| match rng.random_ratio(plan.advice, 10) {
                true => advised(run, seat, rng),
                false => Ok(at_random(run, seat, rng)),
            })?;
        }
        let cause =
            "the game does not end. Call `finish` once somebody has won, or after a limit of rounds or turns";
        if plan.decisions < WHOLE_MATCH { Ok(()) } else { Err(Flaw::new(cause)) }
    }

    /// Deals the hidden cards anew, and sees whether an onlooker is told anything else.
    fn leak(&mut self, run: &mut Run, plan: &Plan, rng: &mut Rng) -> Result<Option<Flaw>, Flaw> {
        let extras = run.extras()?;
        let (memory, sight) = (
            Memory::of(self.kit, &run.record, &run.table, None),
            Sight::of(self.kit, &run.table, run.decision.as_ref(), None),
        );
        let mut sampler = Sampler::new(self.kit, &plan.options, &memory, &sight);
        sampler.words = Some(run.record.checkpoint.table.words.clone());
        let twin = if run.decision.as_ref().is_some_and(|it| it.is_secret) {
            None
        } else {
            sampler.sample(STEPS_FOR_A_DEAL, rng)?
        };
        self.spent += sampler.spent;
        let Some(mut twin) = twin else { return Ok(None) };

        let differ = |one: &Text, other: &Text| one.seen_by(None) != other.seen_by(None);
        let mut lines = run.events.iter().rev().zip(twin.events.iter().zip(&twin.lines).rev());
        let sentence =
            lines.rfind(|(real, (other, _))| differ(&real.text, &other.text)).map(|(_, (_, line))| *line);
        let here = run.thread.as_ref().and_then(|thread| run.vm.sandbox.line(thread));
        let on_show = |run: &Run, extras: &super::extras::Extras| {
            let words = &run.table.words;
            let headed = extras.counters.iter().chain(&words.notes).map(|(_, text)| text);
            headed
                .chain(extras.badges.iter().flatten())
                .chain([&words.status])
                .map(|text| text.seen_by(None))
                .collect::<Vec<_>>()
        };
        let twins = twin.extras()?;
        let (what, line) = match sentence {
            Some(line) => ("this sentence", line),
            None if twin.table.scores != run.table.scores => {
                ("a score that is set before this question", here)
            }
            None if on_show(&twin, &twins) != on_show(run, &extras) => {
                ("a counter, note or status at this question", here)
            }
            None if twin.decision.as_ref().map(|it| it.awaited_seats()) != Some(sight.awaited) => {
                ("who is asked here", here)
            }
            None => return Ok(None),
        };
        Ok(Some(
            Flaw::new(format!(
                "{what} depends on hidden cards. Give a sentence the card itself and not its name, which hides it as need be. If the \
                 rules make it public, `announce` it first"
            ))
            .at(line),
        ))
    }

    fn story(&self, plan: &Plan, trace: &[Step]) -> String {
        let changed = self
            .kit
            .file()
            .options
            .iter()
            .zip(&plan.options)
            .filter(|(option, chosen)| option.usual != **chosen);
        let setting = |(option, chosen): (&crate::deck::game_file::HouseRule, &u8)| {
            format!(
                ", {} {}",
                option.name,
                option.choices.get(usize::from(*chosen)).map_or("", |(_, label)| label)
            )
        };
        let mut moves: Vec<_> =
            trace.iter().rev().filter_map(|step| step.in_words(self.kit)).take(MOVES_SHOWN).collect();
        moves.reverse();
        let moves = if moves.is_empty() {
            "before any move".to_owned()
        } else {
            format!("after: {}", moves.join("; "))
        };
        let players = crate::text::counted(plan.seats, "player");
        format!("It happened with {players}{}, {moves}.", changed.map(setting).collect::<String>())
    }
}
