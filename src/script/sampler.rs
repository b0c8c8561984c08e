//! Makes up deals that agree with a viewer's memory, with no knowledge of the game.
//!
//! It fills the blanks at random and replays. Where the file then refuses a remembered answer, the deal is thrown away, and the
//! sampler learns that the player held none of the cards that the file offered instead. That is how a computer knows who has run
//! out of a suit.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Rng;
use super::decision::{Choice, Decision, Mode, Picks, Question};
use super::flaw::Flaw;
use super::ids::{CardId, eye};
use super::kit::{Kit, Owner};
use super::memory::{Glimpse, Memory, Recalled};
use super::record::{Checkpoint, Entry};
use super::run::{Need, Run, Volume};
use super::table::{Seen, Words};
use super::view::Sight;

/// What has been learnt may be wrong, so it is forgotten after this many failures in a row.
const PATIENCE: usize = 25;
const SWAPS_FOR_A_BLANK: usize = 12;
/// Roughly what setting a run up costs, in steps.
pub const COST_OF_A_RUN: u64 = 400;

pub struct Sampler<'a> {
    kit: &'a Kit,
    options: &'a [u8],
    memory: &'a Memory,
    sight: &'a Sight,
    /// With these the whole run is taken down, and it need only agree in its cards. That is for finding leaks.
    pub words: Option<Words>,
    /// Cards that a seat is thought not to hold.
    lacks: HashSet<(u8, CardId)>,
    /// For each blank, the seat that its card went to last time.
    holders: Vec<Option<u8>>,
    /// The cards behind the blanks of this try.
    filled: Vec<CardId>,
    /// All the steps that its tries have taken.
    pub spent: u64,
}

impl<'a> Sampler<'a> {
    pub fn new(kit: &'a Kit, options: &'a [u8], memory: &'a Memory, sight: &'a Sight) -> Self {
        Self {
            kit,
            options,
            memory,
            sight,
            words: None,
            lacks: HashSet::new(),
            holders: Vec::new(),
            filled: Vec::new(),
            spent: 0,
        }
    }

    /// A run that stands at the present decision. None if so many more steps find none.
    pub fn sample(&mut self, steps: u64, rng: &mut Rng) -> Result<Option<Run<'a>>, Flaw> {
        let end = self.spent + steps;
        for failures in 1.. {
            let mut run = self.start(rng)?;
            let before = run.steps();
            let agrees = self.replay(&mut run, rng)?;
            self.spent += COST_OF_A_RUN + run.steps() - before;
            self.note_the_holders(&run);
            if agrees || self.spent >= end {
                return Ok(agrees.then_some(run));
            }
            if failures % PATIENCE == 0 {
                self.lacks.clear();
            }
        }
        Ok(None)
    }

    fn start(&mut self, rng: &mut Rng) -> Result<Run<'a>, Flaw> {
        self.filled.clear();
        let Checkpoint { table, kept, turn, newcomers } = &self.memory.checkpoint;
        let all: Vec<_> = table.zones.iter().flatten().map(|it| it.card).collect();
        let mut cards = self.fill(&all, self.kit.cards().collect(), rng).into_iter();
        let zones = table
            .zones
            .iter()
            .map(|zone| zone.iter().zip(&mut cards).map(|(it, card)| it.with(card)).collect());
        let mut table = table.with(zones.collect());
        let volume = if self.words.is_some() { Volume::Full } else { Volume::Silent };
        table.words = self.words.clone().unwrap_or_default();
        let checkpoint = Checkpoint { table, kept: kept.clone(), turn: *turn, newcomers: *newcomers };
        let mut run = Run::at(self.kit, self.options, checkpoint, volume)?;
        run.trace = self.words.as_ref().map(|_| Vec::new());
        Ok(run)
    }

    /// Puts those of `cards` that an order does not name behind its blanks, each behind a back of its own deck.
    fn fill(&mut self, order: &[Seen], mut cards: Vec<CardId>, rng: &mut Rng) -> Vec<CardId> {
        let named: HashSet<_> = order
            .iter()
            .filter_map(|it| if let Seen::Face(card) = it { Some(*card) } else { None })
            .collect();
        cards.retain(|card| !named.contains(card));
        // Sorted first, so that the result depends on no hidden order.
        cards.sort_unstable();
        cards.shuffle(rng);
        let mut take = |source: u8| {
            cards.iter().rposition(|card| self.kit.source_of(*card) == source).map(|at| cards.swap_remove(at))
        };
        let mut blanks: Vec<_> = order
            .iter()
            .filter_map(|it| if let Seen::Back(source) = it { take(*source) } else { None })
            .collect();
        self.mend(&mut blanks, rng);
        self.filled.extend(&blanks);
        let mut blanks = blanks.into_iter();
        order
            .iter()
            .filter_map(|it| if let Seen::Face(card) = it { Some(*card) } else { blanks.next() })
            .collect()
    }

    /// Swaps cards away from the seats that are thought to lack them.
    fn mend(&self, blanks: &mut [CardId], rng: &mut Rng) {
        let suits = |blank: usize, card: CardId| {
            let holder = self.holders.get(self.filled.len() + blank).copied().flatten();
            holder.is_none_or(|seat| !self.lacks.contains(&(seat, card)))
        };
        for blank in (0..blanks.len()).cycle().take(if self.lacks.is_empty() { 0 } else { 2 * blanks.len() })
        {
            for tries in 0..SWAPS_FOR_A_BLANK {
                let other = rng.random_range(0..blanks.len());
                let (Some(&own), Some(&theirs)) = (blanks.get(blank), blanks.get(other)) else { break };
                if suits(blank, own) {
                    break;
                }
                // At the last try the trouble is passed on, since it may take three cards to settle it.
                let helps = suits(blank, theirs) && (suits(other, own) || tries + 1 == SWAPS_FOR_A_BLANK);
                if helps && self.kit.source_of(own) == self.kit.source_of(theirs) {
                    blanks.swap(blank, other);
                }
            }
        }
    }

    fn note_the_holders(&mut self, run: &Run) {
        self.holders.resize(self.holders.len().max(self.filled.len()), None);
        for (holder, card) in self.holders.iter_mut().zip(&self.filled) {
            if let Some((_, Owner::Seat(seat))) = self.kit.zone(run.location(*card)) {
                *holder = Some(seat);
            }
        }
    }

    fn replay(&mut self, run: &mut Run, rng: &mut Rng) -> Result<bool, Flaw> {
        let memory = self.memory;
        let mut entries = memory.entries.iter().enumerate();
        loop {
            let need = run.resume()?;
            let is_unnoticed = |it: &&Decision| it.is_secret && it.awaited_seats() & eye(memory.viewer) == 0;
            if let Some(secret) = run.decision.as_ref().filter(is_unnoticed) {
                let answers = made_up(secret, Vec::new(), rng);
                if run.answer(&answers)? {
                    continue;
                }
            }
            let Some((index, entry)) = entries.next() else {
                let seen = Sight::of(self.kit, &run.table, run.decision.as_ref(), memory.viewer);
                let is_enough = self.words.is_some()
                    && (&seen.zones, &seen.choices) == (&self.sight.zones, &self.sight.choices);
                return Ok(need == Need::Decision && (is_enough || seen == *self.sight));
            };
            let fits = match (need, entry) {
                (Need::Decision, Recalled::Decided(awaited, glimpses)) => {
                    let answers = self.answers(run, glimpses, index, rng);
                    let is_expected = run.decision.as_ref().is_some_and(|it| it.awaited_seats() == *awaited);
                    (run.events, run.lines) = Default::default();
                    answers.filter(|_| is_expected).map_or(Ok(false), |answers| run.answer(&answers))?
                }
                (Need::Shuffle(zone), Recalled::Shuffled(order)) => {
                    let order =
                        self.fill(order, run.table.zone(zone).iter().map(|it| it.card).collect(), rng);
                    run.repeat(need, &Entry::Shuffled(order))?
                }
                (_, Recalled::Open(entry)) => run.repeat(need, entry)?,
                _ => false,
            };
            if !fits {
                self.learn(run, index);
                return Ok(false);
            }
        }
    }

    fn learn(&mut self, run: &Run, index: usize) {
        for question in
            run.decision.iter().flat_map(Decision::awaited).filter(|it| Some(it.seat) != self.memory.viewer)
        {
            let offered = question
                .choices
                .iter()
                .flat_map(Choice::cards)
                .filter(|card| self.memory.is_free(**card, index));
            self.lacks.extend(offered.map(|card| (question.seat, *card)));
        }
    }

    fn answers(
        &self,
        run: &Run,
        glimpses: &[Glimpse],
        index: usize,
        rng: &mut Rng,
    ) -> Option<Vec<(u8, Picks)>> {
        let decision = run.decision.as_ref()?;
        let answer =
            |it: &Glimpse| Some((it.seat, self.picks(run, decision.question(it.seat)?, it, index, rng)?));
        let known = glimpses.iter().map(answer).collect::<Option<_>>()?;
        Some(if decision.is_secret { made_up(decision, known, rng) } else { known })
    }

    fn picks(
        &self,
        run: &Run,
        question: &Question,
        glimpse: &Glimpse,
        index: usize,
        rng: &mut Rng,
    ) -> Option<Picks> {
        if glimpse.picks.is_some() {
            return glimpse.picks.clone();
        }
        let numbered = || (0..).zip(&question.choices);
        if question.count.is_none() {
            let like = |choice: &Choice| {
                let mut blanked =
                    choice.map(|card| Some(*card).filter(|card| !self.memory.is_free(*card, index)));
                if let Choice::Cards(cards) = &mut blanked {
                    cards.sort_unstable_by_key(|card| (card.is_none(), *card));
                }
                blanked == glimpse.answer
            };
            return numbered()
                .filter(|(_, choice)| like(choice))
                .map(|(at, _)| vec![at])
                .collect::<Vec<_>>()
                .choose(rng)
                .cloned();
        }
        let cards = || numbered().filter_map(|(at, choice)| Some((at, *choice.cards().first()?)));
        let mut free: Vec<_> = cards().filter(|(_, card)| self.memory.is_free(*card, index)).collect();
        // Made-up cards lie in a random order already, and taking the same places each time keeps the holders steady.
        free.sort_by_key(|(_, card)| run.position(*card));
        if !free.iter().all(|(_, card)| self.filled.contains(card)) {
            free.shuffle(rng);
        }
        let pick = |wanted: &Option<CardId>| match wanted {
            Some(wanted) => cards().find(|(_, card)| card == wanted).map(|(at, _)| at),
            None => free.pop().map(|(at, _)| at),
        };
        let mut picks: Picks = glimpse.answer.cards().iter().map(pick).collect::<Option<_>>()?;
        picks.sort_unstable();
        Some(picks)
    }
}

/// Adds a random answer for each seat that has to give one and has none.
fn made_up(decision: &Decision, mut answers: Vec<(u8, Picks)>, rng: &mut Rng) -> Vec<(u8, Picks)> {
    for question in decision.awaited() {
        let is_due = match decision.mode {
            Mode::Turn => answers.is_empty(),
            _ => answers.iter().all(|(seat, _)| *seat != question.seat),
        };
        answers.extend(question.at_random(rng).filter(|_| is_due).map(|picks| (question.seat, picks)));
    }
    answers
}
