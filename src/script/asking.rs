//! A file's questions: reading them, answering them, and asking its advice on them.

use mlua::{MultiValue, Value};

use super::decision::{Choice, Decision, Mode, Picks, Question, Wording};
use super::flaw::Flaw;
use super::header::label_of;
use super::ids::{CardId, eye};
use super::limits;
use super::primitives::nth;
use super::record::{Entry, Reply};
use super::run::{Asked, Need, Run};
use super::text::Text;
use super::trace::Step;
use super::values::{is_true, whole_number, words};
use super::vm::Thing;

const LONGEST_WORD: usize = 200;
const LONGEST_VERB: usize = 60;

impl Run<'_> {
    /// Takes the arguments that `boot.lua` yields. None if the decision has made itself.
    pub fn decide(&mut self, arguments: &[Value]) -> Result<Option<Need>, Flaw> {
        let seconds = || {
            let seconds = whole_number(nth(arguments, 5)).and_then(|it| u32::try_from(it).ok());
            let fitting = seconds.filter(|it| (1..=limits::LONGEST_WINDOW).contains(it));
            fitting.ok_or_else(|| self.vm.wrong("a number of seconds from 1 to 3600", nth(arguments, 5)))
        };
        let mode = match nth(arguments, 0).as_usize() {
            Some(1) => Mode::Turn,
            Some(2) => Mode::Together,
            Some(3) => Mode::Window(seconds()?),
            _ => Mode::Rest(seconds()?),
        };
        let (mut questions, mut asked) = (Vec::<Question>::new(), Vec::new());
        for item in self.vm.items(nth(arguments, 1))? {
            let (question, values) = self.question(item)?;
            let is_needed = mode == Mode::Together || mode == Mode::Turn && questions.is_empty();
            if questions.iter().any(|other| other.seat == question.seat) {
                return Err(Flaw::new("one seat is asked twice at once"));
            }
            let is_eliminated = self.table.eliminated & eye(Some(question.seat)) != 0;
            match question.choices.is_empty() && question.count.is_none() {
                true if is_needed => {
                    return Err(Flaw::new(format!(
                        "the game is stuck: a seat is asked `{}`, and has no choices",
                        question.name
                    )));
                }
                false if is_needed && is_eliminated => {
                    return Err(Flaw::new("a seat that is eliminated is asked"));
                }
                true if mode == Mode::Turn => continue,
                _ if is_eliminated => continue,
                _ => {}
            }
            questions.push(question);
            asked.push(values);
        }
        let decision = Decision {
            mode,
            is_secret: is_true(nth(arguments, 3)),
            continues: false,
            has_a_way_back: false,
            title: Text::default(),
            pass: String::new(),
            questions,
        };
        let made = self.made_by_itself(&decision, is_true(nth(arguments, 4)));
        (self.decision, self.asked) = (Some(decision), (asked, nth(arguments, 2).clone()));
        let Some(answers) = made else { return Ok(Some(Need::Decision)) };
        if let Some(kept) = self.settled {
            self.events.truncate(kept);
            self.lines.truncate(kept);
            self.untold.clear();
        }
        self.hand_back(&answers).map(|_| None)
    }

    fn question(&self, item: Value) -> Result<(Question, Asked), Flaw> {
        let Value::Table(asked) = item else { return Err(Flaw::diverged()) };
        let field = |at: usize| asked.raw_get::<Value>(at);
        let seat = self.vm.seat(&field(1)?)?;
        let name = field(2)?;
        let name = words(&name, limits::NAME)
            .ok_or_else(|| self.vm.wrong("a name for the question, such as \"play\"", &name))?;
        let list = field(3)?;
        if !list.is_table()
            || matches!(self.vm.thing(&list), Some(Thing::Card(_) | Thing::Seat(_) | Thing::Team(_)))
        {
            return Err(self.vm.wrong("a list of choices, after the question's name and its prompt,", &list));
        }
        let values = self.vm.items(&list)?;
        if values.len() > limits::CHOICES {
            return Err(Flaw::new(format!("a question has at most {} choices", limits::CHOICES)));
        }
        let mut choices =
            values.into_iter().map(|it| Ok((self.choice(&it)?, it))).collect::<Result<Vec<_>, Flaw>>()?;
        // The order of cards that the seat cannot see must say nothing about them.
        let is_blind = |card: &CardId| self.eyes_on(*card) & eye(Some(seat)) == 0;
        if choices.iter().flat_map(|(choice, _)| choice.cards()).any(is_blind) {
            let place = |card: &CardId| (self.location(*card), self.position(*card));
            choices.sort_by_cached_key(|(choice, _)| {
                (choice.cards().is_empty(), choice.cards().iter().map(place).collect::<Vec<_>>())
            });
        }
        let (choices, values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        let count = self.count(seat, &choices, field(4)?, field(5)?)?;
        Ok((
            Question { seat, name, choices, count, wording: Wording::default() },
            Asked { choices: values, question: asked },
        ))
    }

    fn count(
        &self,
        seat: u8,
        choices: &[Choice],
        least: Value,
        most: Value,
    ) -> Result<Option<(usize, usize)>, Flaw> {
        if least.is_nil() {
            return Ok(None);
        }
        let size = |value: &Value| {
            let size = whole_number(value).and_then(|size| usize::try_from(size).ok());
            size.map(|size| size.min(choices.len())).ok_or_else(|| self.vm.wrong("a number of cards", value))
        };
        let (least, hand) = (size(&least)?, self.kit.hand(seat));
        let is_held_once = |(at, choice): (usize, &Choice)| {
            matches!(choice, Choice::Card(card) if self.location(*card) == hand)
                && !choices.iter().take(at).any(|it| it == choice)
        };
        if !choices.iter().enumerate().all(is_held_once) {
            return Err(Flaw::new(
                "`count`, `least` and `most` are for different cards of the seat's own hand. For other cards, ask for one at a time",
            ));
        }
        Ok(Some((least, if most.is_nil() { choices.len() } else { size(&most)?.max(least) })))
    }

    fn choice(&self, value: &Value) -> Result<Choice, Flaw> {
        let wrong = || {
            self.vm
                .wrong("a choice (a card, a list of cards, a zone, a seat, a word or a whole number)", value)
        };
        Ok(match (self.vm.thing(value), value) {
            (Some(Thing::Card(card)), _) => Choice::Card(card),
            (Some(Thing::Zone(zone)), _) => Choice::Zone(zone),
            (Some(Thing::Seat(seat)), _) => Choice::Seat(seat),
            (None, Value::Boolean(truth)) => Choice::Word(if *truth { "yes" } else { "no" }.into()),
            (None, Value::String(_)) => Choice::Word(words(value, LONGEST_WORD).ok_or_else(wrong)?),
            (None, Value::Table(_)) => match self.vm.items(value)?.as_slice() {
                [card, zone] if let Some(Thing::Zone(zone)) = self.vm.thing(zone) => {
                    Choice::Placed(self.vm.card(card)?, zone)
                }
                cards if (1..=limits::NAME).contains(&cards.len()) => {
                    Choice::Cards(cards.iter().map(|card| self.vm.card(card)).collect::<Result<_, _>>()?)
                }
                _ => return Err(wrong()),
            },
            _ => Choice::Number(whole_number(value).ok_or_else(wrong)?),
        })
    }

    /// The answers to a decision that leaves no choice and would hide nothing. With one card that fits among five, a player is
    /// still asked, or the others could tell.
    fn made_by_itself(&self, decision: &Decision, is_always_asked: bool) -> Option<Vec<(u8, Picks)>> {
        if decision.questions.is_empty() || self.settled.is_some() && decision.may_be_declined() {
            return Some(Vec::new());
        }
        if self.settled.is_some() {
            return Some(
                decision.awaited().map(|it| (it.seat, (0..).take(*it.sizes().start()).collect())).collect(),
            );
        }
        let [question] = decision.questions.as_slice() else { return None };
        let picks = question.only_answer().filter(|_| !is_always_asked && !decision.may_be_declined())?;
        let answer = question.answer(&picks);
        let mut all =
            (0..).zip(&self.table.zones).flat_map(|(zone, cards)| cards.iter().map(move |it| (zone, it)));
        let has_secrets = all.any(|(zone, lying)| {
            let eyes = lying.eyes(self.zone_eyes(zone));
            eyes & eye(Some(question.seat)) != 0
                && eyes & eye(None) == 0
                && !answer.cards().contains(&lying.card)
        });
        (!has_secrets || matches!(answer, Choice::Number(_))).then(|| vec![(question.seat, picks)])
    }

    /// Answers the decision. False, and nothing is done, unless they are answers that it takes.
    pub fn answer(&mut self, answers: &[(u8, Picks)]) -> Result<bool, Flaw> {
        let Some(decision) = &self.decision else { return Ok(false) };
        let is_whole = match decision.mode {
            Mode::Turn => answers.len() == 1,
            Mode::Together => answers.len() == decision.questions.len(),
            Mode::Window(_) | Mode::Rest(_) => answers.len() <= 1,
        };
        if !is_whole
            || !answers
                .iter()
                .all(|(seat, picks)| decision.question(*seat).is_some_and(|it| it.allows(picks)))
        {
            return Ok(false);
        }
        let (awaited, is_secret) = (decision.awaited_seats(), decision.is_secret);
        self.vm.sandbox.meter.allow(limits::STEPS_FOR_A_MOVE);
        let replies = self.hand_back(answers)?;
        self.glimpses.clear();
        self.enter(Entry::Decided(awaited, is_secret, replies)).map(|()| true)
    }

    /// Readies the file's own values for it, in the order of the questions.
    fn hand_back(&mut self, answers: &[(u8, Picks)]) -> Result<Vec<Reply>, Flaw> {
        let decision = self.decision.take().ok_or_else(Flaw::diverged)?;
        let (mut reply, mut replies) = (MultiValue::new(), Vec::new());
        for (question, asked) in decision.questions.into_iter().zip(std::mem::take(&mut self.asked.0)) {
            let Some((seat, picks)) = answers.iter().find(|(seat, _)| *seat == question.seat).cloned() else {
                continue;
            };
            let mut values = picks.iter().filter_map(|pick| asked.choices.get(usize::from(*pick)).cloned());
            reply.push_back(self.vm.value(Thing::Seat(seat)));
            reply.push_back(match question.count {
                Some(_) => Value::Table(self.vm.sandbox.lua.create_sequence_from(values)?),
                None => values.next().unwrap_or(Value::Nil),
            });
            let answer = question.answer(&picks);
            let is_by_place = |card: &CardId| {
                self.kit.has_cells(self.location(*card)) || self.eyes_on(*card) & eye(Some(seat)) == 0
            };
            let is_by_place = answer.cards().iter().any(is_by_place);
            if let Some(trace) = &mut self.trace {
                trace.push(Step::Answered {
                    seat,
                    name: question.name,
                    answer: answer.clone(),
                    legal: question.choices,
                });
            }
            let hand = self.table.zones.get_mut(usize::from(self.kit.hand(seat)));
            hand.into_iter().flatten().for_each(|it| it.is_new = false);
            replies.push(Reply { seat, picks, answer, is_by_place });
        }
        (self.reply, self.table.has_begun) = (reply, true);
        Ok(replies)
    }

    /// The decision with all its words, which only people need.
    pub fn worded(&self) -> Result<Option<Decision>, Flaw> {
        let (Some(mut decision), Some(thread)) = (self.decision.clone(), &self.thread) else {
            return Ok(None);
        };
        self.word(&mut decision).map_err(|flaw| self.blame(flaw, thread))?;
        Ok(Some(decision))
    }

    fn word(&self, decision: &mut Decision) -> Result<(), Flaw> {
        let (all, Value::Table(settings)) = &self.asked else { return Ok(()) };
        decision.title = self.text(&[settings.raw_get("title")?])?;
        decision.pass = words(&settings.raw_get("pass")?, limits::NAME).unwrap_or_else(|| "Pass".into());
        decision.continues = is_true(&settings.raw_get("continues")?);
        decision.has_a_way_back = is_true(&settings.raw_get("back")?);
        for (question, asked) in decision.questions.iter_mut().zip(all) {
            let how: mlua::Table = asked.question.raw_get(7)?;
            let (to, fallback): (Value, Value) = (how.raw_get("to")?, how.raw_get("default")?);
            let mut labels = Vec::new();
            if let Value::Table(given) = how.raw_get("labels")? {
                for (at, choice) in (0..).zip(&asked.choices) {
                    labels.extend(
                        Some((at, self.text(&[given.raw_get(choice)?])?))
                            .filter(|(_, text)| !text.is_empty()),
                    );
                }
            }
            question.wording = Wording {
                prompt: self.text(&[asked.question.raw_get(6)?])?,
                verb: words(&how.raw_get("verb")?, LONGEST_VERB).unwrap_or_else(|| label_of(&question.name)),
                labels,
                to: if to.is_nil() { None } else { Some(self.vm.zone(&to)?) },
                fallback: (0..)
                    .zip(&asked.choices)
                    .find(|(_, choice)| **choice == fallback)
                    .map(|(at, _)| at),
            };
        }
        Ok(())
    }

    /// What the file's advice makes of each choice of a seat's question, if it has any.
    pub fn merits(&mut self, seat: u8) -> Result<Option<Vec<f64>>, Flaw> {
        let mut questions = self.decision.iter().flat_map(|it| &it.questions).zip(&self.asked.0);
        let Some((question, asked)) = questions.find(|(it, _)| it.seat == seat && !it.choices.is_empty())
        else {
            return Ok(None);
        };
        let choices = self.vm.sandbox.lua.create_sequence_from(&asked.choices)?;
        let arguments = (
            asked.question.raw_get::<Value>(2)?,
            self.vm.value(Thing::Seat(seat)),
            choices,
            question.count.is_some(),
        );
        let count = question.choices.len();
        let merits = self.consult(&self.vm.sandbox.thread("merits")?, arguments)?;
        let Some(Value::Table(merits)) = merits.front() else { return Ok(None) };
        let merits: Vec<f64> = merits.sequence_values().take(count).collect::<mlua::Result<_>>()?;
        Ok(Some(merits).filter(|merits| merits.len() == count))
    }
}
