//! Matches played with nobody watching, one round at a time, for `cutdeck simulate` and the benchmark.

use rand::RngExt;
use serde_json::{Value, json};

use super::Rng;
use super::computer::{Computer, Level, answer_with};
use super::decision::{Choice, Picks};
use super::flaw::Flaw;
use super::kit::{Kit, Owner};
use super::memory::Memory;
use super::run::{Need, Run, Volume};
use super::trace::{Step, choice_json, codes};
use super::view::Sight;

/// Far more than any round of a card game takes.
const MOST_DECISIONS: usize = 100_000;

pub struct Simulation<'a> {
    kit: &'a Kit,
    options: Vec<u8>,
    /// For each seat, its computer. The others pick evenly among their choices.
    seats: Vec<Option<Level>>,
    /// None between matches.
    run: Option<Run<'a>>,
    /// How many decisions the computers have made.
    pub thoughts: u64,
}

/// Evenly among a seat's choices, and declining where it may.
pub(super) fn at_random(run: &Run, seat: u8, rng: &mut Rng) -> Option<Picks> {
    let decision = run.decision.as_ref()?;
    let question = decision.question(seat)?;
    let declines = decision.may_be_declined() && rng.random_range(0..=question.choices.len()) == 0;
    question.at_random(rng).filter(|_| !declines)
}

impl<'a> Simulation<'a> {
    pub fn new(kit: &'a Kit, options: Vec<u8>, seats: Vec<Option<Level>>) -> Self {
        Self { kit, options, seats, run: None, thoughts: 0 }
    }

    /// Plays the next round, and gives it as `docs/game-reference.md` describes. Its `steps` are empty unless it `is_traced`.
    pub fn round(&mut self, is_traced: bool, rng: &mut Rng) -> Result<Value, Flaw> {
        let mut run = match self.run.take() {
            Some(mut run) => run.begin_round(rng).map(|()| run)?,
            None => Run::new(self.kit, &self.options, self.seats.len() as u8, Volume::Low, rng)?,
        };
        run.trace = is_traced.then(Vec::new);
        let (scores, mut hands) = (run.table.scores.clone(), None);
        for _ in 0..MOST_DECISIONS {
            run.vm.sandbox.meter.restart_the_clock();
            let need = run.go_on(rng)?;
            let held = |seat| {
                codes(
                    self.kit,
                    &run.table.zone(self.kit.hand(seat)).iter().map(|it| it.card).collect::<Vec<_>>(),
                )
            };
            hands = hands.or_else(|| is_traced.then(|| (0..run.table.seats()).map(held).collect::<Vec<_>>()));
            if need == Need::Decision {
                answer_with(&mut run, |run, seat| self.answer(run, seat, rng))?;
                continue;
            }
            let (table, steps) = (&run.table, run.trace.take().unwrap_or_default());
            let mut record = json!({
                "round": table.round, "dealer": table.dealer, "scores": scores, "points": table.gains(), "hands": hands,
                "steps": steps.iter().map(|step| step.to_json(self.kit)).collect::<Vec<_>>(),
            });
            let winners = table
                .places(self.kit.file().lowest_wins)
                .map(|places| places.into_iter().next().filter(|_| table.is_won()));
            let more = winners
                .map(|winners| ("winners", json!(winners.unwrap_or_default())))
                .into_iter()
                .chain(self.summary(&steps));
            record
                .as_object_mut()
                .into_iter()
                .zip([more])
                .for_each(|(keys, more)| keys.extend(more.map(|(key, it)| (key.to_owned(), it))));
            self.run = (need == Need::RoundOver).then_some(run);
            return Ok(record);
        }
        Err(Flaw::new(format!("a round had not ended after {MOST_DECISIONS} decisions")))
    }

    fn answer(&mut self, run: &mut Run, seat: u8, rng: &mut Rng) -> Result<Option<Picks>, Flaw> {
        let Some(level) = self.seats.get(usize::from(seat)).copied().flatten() else {
            return Ok(at_random(run, seat, rng));
        };
        let memory = Memory::of(self.kit, &run.record, &run.table, Some(seat));
        let sight = Sight::of(self.kit, &run.table, run.decision.as_ref(), Some(seat));
        let chosen = Computer { kit: self.kit, options: &self.options, level, effort: 100 }
            .choose(&memory, &sight, rng)?;
        self.thoughts += 1;
        run.vm.sandbox.meter.restart_the_clock();
        Ok(chosen.unwrap_or_else(|| at_random(run, seat, rng)))
    }

    /// What the steps say of the questions called `pass` and `play`, for programs that know only passing and tricks.
    fn summary(&self, steps: &[Step]) -> [(&'static str, Value); 3] {
        let (mut passed, mut plays, mut first) = (Vec::new(), Vec::new(), None);
        for step in steps {
            let Step::Answered { seat, name, answer, legal } = step else { continue };
            let legal = || legal.iter().map(|choice| choice_json(self.kit, choice)).collect::<Vec<_>>();
            match (name.as_str(), answer) {
                ("pass", Choice::Cards(cards)) => {
                    first = first.or(cards.first().map(|card| (*seat, *card)));
                    passed.push(codes(self.kit, cards));
                }
                ("play", Choice::Card(card)) => {
                    plays.push(json!({ "seat": seat, "card": self.kit.code(*card), "legal": legal() }))
                }
                _ => {}
            }
        }
        let distance = |step: &Step| {
            let ((giver, card), Step::Moved { cards, from, to }) = (first?, step) else { return None };
            let (_, Owner::Seat(taker)) = self.kit.zone(*to)? else { return None };
            let seats = self.seats.len() as u8;
            (cards.contains(&card) && *from == self.kit.hand(giver))
                .then(|| ((taker + seats - giver) % seats, seats))
        };
        let pass = match steps.iter().find_map(distance) {
            None => "none",
            Some((1, _)) => "left",
            Some((distance, seats)) if distance + 1 == seats => "right",
            Some(_) => "across",
        };
        [("pass", json!(pass)), ("passed", json!(passed)), ("plays", json!(plays))]
    }
}
