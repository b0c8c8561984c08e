//! The one computer player for every game file.
//!
//! It is given a seat's memory and sight, and works only in deals that it has made up from them. There it asks the file's advice,
//! which ranks its choices. Then it plays the round out after each of the best few, in one deal after another, with everybody
//! following the advice but for its opponents' whims. It leaves the first choice only where another has done clearly better.

use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::Rng;
use super::decision::{Mode, Picks};
use super::flaw::Flaw;
use super::kit::Kit;
use super::memory::Memory;
use super::run::{Need, Run, Volume};
use super::sampler::{COST_OF_A_RUN, Sampler};
use super::view::Sight;

/// What one decision may take at full effort.
const STEPS: u64 = 550_000;
/// What finding the first deal may take, whatever the effort.
const STEPS_FOR_A_DEAL: u64 = 300_000;
/// With fewer deals than this, a search would tell nothing. With more, it tells no more.
const DEALS: std::ops::Range<usize> = 8..200;
const CANDIDATES: usize = 5;
const CANDIDATES_WITHOUT_ADVICE: usize = 12;
/// A choice that the advice rates this far below its best is never made.
const NEVER: f64 = 50.0;
/// By how many standard errors a choice must beat the advice.
const CAUTION: f64 = 1.0;
/// How often an opponent is imagined to choose at random. One who always followed the advice would be easy to plan against.
const WHIMS: f64 = 0.5;
/// How often the easy level takes its second choice.
const SLIPS: f64 = 0.25;
const LONGEST_PLAY_OUT: usize = 400;
/// What winning the match is worth, in points.
const VICTORY: f64 = 10.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    #[default]
    Strong,
    Easy,
}

#[derive(Clone, Copy)]
pub struct Computer<'a> {
    pub kit: &'a Kit,
    pub options: &'a [u8],
    pub level: Level,
    /// In percent. At 0 it only follows the advice.
    pub effort: u8,
}

/// An answer, or None to decline.
type Answer = Option<Picks>;

/// A seat's answers, best first, and whether the file had any advice.
fn ranked(
    run: &mut Run,
    seat: u8,
    most: usize,
    heeds_advice: bool,
    rng: &mut Rng,
) -> Result<(Vec<Answer>, bool), Flaw> {
    let is_forced = run.decision.as_ref().is_some_and(|decision| {
        let has_one_choice =
            decision.question(seat).is_some_and(|it| it.count.is_none() && it.choices.len() == 1);
        has_one_choice && !decision.may_be_declined()
    });
    let advice = if heeds_advice && !is_forced { run.merits(seat)? } else { None };
    let Some((decision, question)) = run.decision.as_ref().and_then(|it| Some((it, it.question(seat)?)))
    else {
        return Ok((Vec::new(), false));
    };
    let is_advised = advice.is_some();
    let merits =
        advice.unwrap_or_else(|| question.choices.iter().map(|_| rng.random_range(-2.0..1.0)).collect());
    let mut order: Vec<(f64, u16)> =
        merits.into_iter().map(|merit| merit + rng.random_range(0.0..1e-6)).zip(0..).collect();
    order.sort_by(|one, other| other.0.total_cmp(&one.0));
    let is_wanted = |merit: f64| merit > 1e-6;
    let mut answers: Vec<(f64, Answer)> = match question.count {
        None => order.iter().map(|(merit, at)| (*merit, Some(vec![*at]))).collect(),
        // The best cards, and then the same with one of them changed.
        Some((least, most_cards)) => {
            let size = order.iter().filter(|(merit, _)| is_wanted(*merit)).count().clamp(least, most_cards);
            let (best, rest) = order.split_at_checked(size).unwrap_or((&order, &[]));
            let changes = rest
                .iter()
                .take(most)
                .flat_map(|new| (0..size).rev().take(2).map(move |old| Some((old, *new))));
            let set = |change: Option<(usize, (f64, u16))>| {
                let card = |(at, card): (usize, &(f64, u16))| {
                    change.filter(|(old, _)| *old == at).map_or(*card, |(_, new)| new)
                };
                let (merits, mut picks): (Vec<f64>, Picks) = best.iter().enumerate().map(card).unzip();
                picks.sort_unstable();
                (merits.iter().sum(), Some(picks))
            };
            [None].into_iter().chain(changes).map(set).collect()
        }
    };
    answers.extend(decision.may_be_declined().then_some((1e-6, None)));
    answers.sort_by(|one, other| other.0.total_cmp(&one.0));
    let best = answers.first().map_or(0.0, |(merit, _)| *merit);
    let sound = answers.into_iter().take_while(|(merit, _)| *merit > best - NEVER || *merit == best);
    Ok((sound.take(most).map(|(_, answer)| answer).collect(), is_advised))
}

/// Answers a decision for every seat that it waits for. In a window they are asked in turn.
pub(super) fn answer_with(
    run: &mut Run,
    mut answer: impl FnMut(&mut Run, u8) -> Result<Answer, Flaw>,
) -> Result<(), Flaw> {
    let decision = run.decision.as_ref().ok_or_else(Flaw::diverged)?;
    let (mode, seats): (Mode, Vec<u8>) = (decision.mode, decision.awaited().map(|it| it.seat).collect());
    let mut answers = Vec::new();
    for seat in seats {
        if mode == Mode::Together || answers.is_empty() && !matches!(mode, Mode::Rest(_)) {
            answers.extend(answer(run, seat)?.map(|picks| (seat, picks)));
        }
    }
    if run.answer(&answers)? { Ok(()) } else { Err(Flaw::diverged()) }
}

/// The advice's first choice, with every card in view. That is fair only in a made-up deal, or a test.
pub(super) fn advised(run: &mut Run, seat: u8, rng: &mut Rng) -> Result<Answer, Flaw> {
    Ok(ranked(run, seat, 1, true, rng)?.0.pop().flatten())
}

impl Computer<'_> {
    /// None if no deal could be found that agrees with the memory.
    pub fn choose(&self, memory: &Memory, sight: &Sight, rng: &mut Rng) -> Result<Option<Answer>, Flaw> {
        let mut sampler = Sampler::new(self.kit, self.options, memory, sight);
        let (Some(seat), Some(mut run)) = (memory.viewer, sampler.sample(STEPS_FOR_A_DEAL, rng)?) else {
            return Ok(None);
        };
        let (mut answers, is_advised) = ranked(&mut run, seat, CANDIDATES_WITHOUT_ADVICE, true, rng)?;
        answers.truncate(if is_advised { CANDIDATES } else { usize::MAX });
        drop(run);
        let chosen = match self.level {
            _ if answers.len() < 2 => 0,
            Level::Easy => usize::from(rng.random_bool(SLIPS)),
            Level::Strong if self.effort == 0 || !self.kit.file().is_searched => 0,
            Level::Strong => {
                self.search(&mut sampler, seat, &answers, if is_advised { CAUTION } else { 0.0 }, rng)?
            }
        };
        Ok(answers.into_iter().nth(chosen))
    }

    /// The place of the best answer.
    fn search(
        &self,
        sampler: &mut Sampler,
        seat: u8,
        answers: &[Answer],
        caution: f64,
        rng: &mut Rng,
    ) -> Result<usize, Flaw> {
        let (start, budget) = (sampler.spent, STEPS * u64::from(self.effort) / 100);
        // For each answer but the first, by how much it did better than the first in each deal.
        let mut rivals: Vec<(usize, Vec<f64>)> = (1..answers.len()).map(|at| (at, Vec::new())).collect();
        for deals in 1..DEALS.end {
            let Some(run) = sampler.sample(budget.saturating_sub(sampler.spent - start), rng)? else { break };
            let (record, seed) = (run.record.clone(), rng.random());
            let mut fresh = Some(run);
            let mut value_of = |at: usize| -> Result<f64, Flaw> {
                let is_fresh = fresh.is_some();
                let mut run = match fresh.take() {
                    Some(run) => run,
                    None => Run::at(self.kit, self.options, record.checkpoint.clone(), Volume::Silent)?,
                };
                let before = run.steps();
                if !is_fresh {
                    run.replay(&record.entries)?;
                }
                let value = play_out(
                    &mut run,
                    seat,
                    answers.get(at).cloned().flatten(),
                    &mut Rng::seed_from_u64(seed),
                );
                sampler.spent += COST_OF_A_RUN + run.steps() - before;
                value
            };
            let usual = value_of(0)?;
            for (at, leads) in &mut rivals {
                leads.push(value_of(*at)? - usual);
            }
            if deals >= DEALS.start {
                rivals.retain(|(_, leads)| estimate(leads, 1.5) > 0.0);
            }
            let spent = sampler.spent - start;
            if deals < DEALS.start && spent / deals as u64 * DEALS.start as u64 > 2 * budget {
                return Ok(0);
            }
            if rivals.is_empty() || spent > budget && deals >= DEALS.start {
                break;
            }
        }
        let tried = rivals.iter().filter(|(_, leads)| leads.len() >= DEALS.start);
        let leads = tried.map(|(at, leads)| (*at, estimate(leads, -caution))).filter(|(_, lead)| *lead > 0.0);
        Ok(leads.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(at, _)| at))
    }
}

/// The mean, plus so many standard errors.
fn estimate(values: &[f64], errors: f64) -> f64 {
    let count = values.len().max(2) as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    mean + errors * (variance / count).sqrt()
}

/// What a seat's side has gained on the others by the end of the round, after this answer.
fn play_out(run: &mut Run, seat: u8, answer: Answer, rng: &mut Rng) -> Result<f64, Flaw> {
    let (mut first, start) = (Some(answer), run.steps());
    for _ in 0..LONGEST_PLAY_OUT {
        answer_with(run, |run, asked| {
            if let Some(answer) = first.take_if(|_| asked == seat) {
                return Ok(answer);
            }
            let side = |seat| run.kit.side_of(seat, run.table.seats());
            let heeds_advice = side(asked) == side(seat) || !rng.random_bool(WHIMS);
            Ok(ranked(run, asked, 1, heeds_advice, rng)?.0.pop().flatten())
        })?;
        first = None;
        if run.go_on(rng)? != Need::Decision || run.steps() - start > STEPS {
            break;
        }
    }
    let (table, file) = (&run.table, run.kit.file());
    let is_a_friend =
        |other: u8| run.kit.side_of(other, table.seats()) == run.kit.side_of(seat, table.seats());
    let mean = |friends: bool| {
        let gains: Vec<_> =
            (0..).zip(table.gains()).filter(|(other, _)| is_a_friend(*other) == friends).collect();
        gains.iter().map(|(_, gain)| *gain as f64).sum::<f64>() / gains.len().max(1) as f64
    };
    let has_won = table.is_won()
        && table
            .places(file.lowest_wins)
            .is_some_and(|it| it.first().is_some_and(|best| best.contains(&seat)));
    let victory = if table.ending.is_none() {
        0.0
    } else if has_won {
        VICTORY
    } else {
        -VICTORY
    };
    // What one of several opponents loses is as much the others' gain as this seat's.
    let sides = file.teams_of(table.seats().into()).unwrap_or(table.seats());
    let opponents = f64::from(sides.saturating_sub(1).max(1));
    Ok((mean(true) - mean(false) / opponents) * if file.lowest_wins { -1.0 } else { 1.0 } + victory)
}
