//! One run of a game file, from a checkpoint onwards. Its caller supplies every answer and outcome of chance.
//!
//! `primitives.rs`, `asking.rs` and `extras.rs` hold the rest of its methods.

use mlua::{IntoLuaMulti, MultiValue, Thread, Value};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::Rng;
use super::decision::Decision;
use super::flaw::Flaw;
use super::ids::{CardId, Eyes, ZoneId, eye};
use super::kept::Kept;
use super::kit::{Kit, Owner, UNUSED};
use super::limits;
use super::record::{Checkpoint, Entry, Record};
use super::table::{Lying, Table, Words};
use super::text::{Event, Happened, Text};
use super::trace::Step;
use super::vm::{Thing, Vm};
use crate::deck::game_file::Plain;

/// What the file is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// [`Run::answer`], to [`Run::decision`].
    Decision,
    Shuffle(ZoneId),
    /// A number from 1 to this.
    Roll(u32),
    Announcement(u32),
    /// This seat's turn is next.
    Turn(u8),
    RoundOver,
    Over,
}

/// How much of what the file says is taken down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Volume {
    /// Nothing, while a computer looks ahead.
    Silent,
    /// What stays on the table, while moves are replayed.
    Low,
    Full,
}

/// Who has come, and who is away. A file learns of it at its next checkpoint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Company {
    pub arrivals: u8,
    pub away: Eyes,
}

/// The Lua values behind a question.
pub struct Asked {
    pub choices: Vec<Value>,
    pub question: mlua::Table,
}

pub struct Run<'a> {
    pub kit: &'a Kit,
    pub vm: Lease,
    pub table: Table,
    pub record: Record,
    pub decision: Option<Decision>,
    /// For each of its questions, and the settings that came with it.
    pub asked: (Vec<Asked>, Value),
    pub company: Company,
    /// Whether the file is run anew at each checkpoint, as it would be after a restart. Looking ahead saves that work.
    pub saves: bool,
    pub volume: Volume,
    pub events: Vec<Event>,
    /// What has happened since the last line of the log.
    pub untold: Vec<Happened>,
    /// Who has seen each card move since the last decision.
    pub glimpses: Vec<(CardId, Eyes)>,
    /// How often anything has changed that anybody can see.
    pub changes: u64,
    /// The rest of the round plays itself, and the log keeps only so many lines from before.
    pub settled: Option<usize>,
    pub trace: Option<Vec<Step>>,
    /// The line of each sentence in the log, when tracing.
    pub lines: Vec<Option<usize>>,
    /// For each card, its zone, and for each zone, who sees it.
    pub locations: Vec<ZoneId>,
    pub eyes: Vec<Eyes>,
    pub thread: Option<Thread>,
    /// What the file is resumed with.
    pub reply: MultiValue,
    /// The meter's reading at the checkpoint, leaving out what advice has taken since.
    steps_at_checkpoint: u64,
}

/// A Lua state that goes back to the idle ones, unless the file has failed in it.
pub struct Lease {
    vm: std::sync::Arc<Vm>,
    is_sound: std::cell::Cell<bool>,
}

impl std::ops::Deref for Lease {
    type Target = Vm;

    fn deref(&self) -> &Vm {
        &self.vm
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.is_sound.get() {
            std::sync::Arc::clone(&self.vm).put_back();
        }
    }
}

impl<'a> Run<'a> {
    /// `options` are places among each option's choices. The run stands before its checkpoint's round or turn.
    pub fn at(kit: &'a Kit, options: &[u8], checkpoint: Checkpoint, volume: Volume) -> Result<Self, Flaw> {
        let vm = Lease { vm: Vm::take(kit)?, is_sound: true.into() };
        let values = vm.sandbox.lua.create_table()?;
        for (option, chosen) in kit.file().options.iter().zip(options) {
            match option.choices.get(usize::from(*chosen)).map(|(value, _)| value) {
                Some(Plain::Number(number)) => values.raw_set(option.name.as_str(), *number as f64)?,
                Some(Plain::Word(word)) => values.raw_set(option.name.as_str(), word.as_str())?,
                switch => values.raw_set(option.name.as_str(), switch == Some(&Plain::Switch(true)))?,
            }
        }
        vm.sandbox.call::<()>("options", values)?;
        let mut run = Self {
            kit,
            vm,
            table: checkpoint.table.clone(),
            record: Record { checkpoint, entries: Vec::new(), lost: Vec::new() },
            decision: None,
            asked: (Vec::new(), Value::Nil),
            company: Company::default(),
            saves: volume > Volume::Silent,
            volume,
            events: Vec::new(),
            untold: Vec::new(),
            glimpses: Vec::new(),
            changes: 0,
            settled: None,
            trace: None,
            lines: Vec::new(),
            locations: Vec::new(),
            eyes: Vec::new(),
            thread: None,
            reply: MultiValue::new(),
            steps_at_checkpoint: 0,
        };
        run.company.away = run.table.away;
        run.set_volume(volume)?;
        run.mirror_every_zone()?;
        run.restore()?;
        run.launch()?;
        Ok(run)
    }

    /// A new match, standing before its first round.
    pub fn new(kit: &'a Kit, options: &[u8], seats: u8, volume: Volume, rng: &mut Rng) -> Result<Self, Flaw> {
        let table = Table::new(kit, seats, rng.random_range(0..seats.max(1)));
        let checkpoint = Checkpoint { table, kept: Kept::default(), turn: None, newcomers: 0 };
        let mut run = Self::at(kit, options, checkpoint, volume)?;
        run.begin_round(rng)?;
        Ok(run)
    }

    pub fn set_volume(&mut self, volume: Volume) -> Result<(), Flaw> {
        self.volume = volume;
        self.vm.sandbox.call("set_volume", volume as u8)
    }

    pub fn steps(&self) -> u64 {
        self.vm.sandbox.meter.steps()
    }

    /// Gives a failure the line that a coroutine stands at. The state is not used again.
    pub fn blame(&self, flaw: impl Into<Flaw>, thread: &Thread) -> Flaw {
        self.vm.is_sound.set(false);
        self.vm.sandbox.blame(flaw, thread)
    }

    fn mirror_every_zone(&mut self) -> Result<(), Flaw> {
        self.locations = vec![UNUSED; self.kit.cards.len()];
        for (id, zone) in (0..).zip(&self.table.zones) {
            zone.iter().for_each(|it| {
                self.locations.get_mut(usize::from(it.card)).into_iter().for_each(|at| *at = id)
            });
            self.mirror(id)?;
        }
        self.vm.sandbox.meter.charge(self.locations.len());
        Ok(())
    }

    pub fn mirror(&self, zone: ZoneId) -> Result<(), Flaw> {
        self.vm.mirror(zone, |list| {
            list.clear()?;
            self.table
                .zone(zone)
                .iter()
                .try_for_each(|it| list.raw_push(self.vm.cards.get(usize::from(it.card))))
        })
    }

    /// Gives the seats and teams the fields that the engine keeps.
    pub fn mirror_seats(&self) -> Result<(), Flaw> {
        let table = &self.table;
        for (seat, (_, base)) in (0..table.seats()).zip(&self.vm.seats) {
            base.raw_set("score", table.score(seat) as f64)?;
            base.raw_set("away", table.away & eye(Some(seat)) != 0)?;
            base.raw_set("eliminated", table.eliminated & eye(Some(seat)) != 0)?;
        }
        for (team, (_, base)) in (0..).zip(&self.vm.teams) {
            base.raw_set("score", table.score(team) as f64)?;
        }
        let seat = |number: u8| self.vm.value(Thing::Seat(number % table.seats().max(1)));
        self.vm.sandbox.world.raw_set("dealer", seat(table.dealer))?;
        Ok(self.vm.sandbox.world.raw_set("eldest", seat(table.dealer + 1))?)
    }

    fn seat_everyone(&mut self) -> Result<(), Flaw> {
        let (vm, seats) = (&self.vm, self.table.seats());
        let list = |holders: &[(mlua::Table, mlua::Table)]| {
            vm.sandbox.lua.create_sequence_from(holders.iter().map(|it| &it.0))
        };
        let teams = self.kit.file().teams_of(seats.into()).unwrap_or(0);
        vm.sandbox.call::<()>("seat", (list(&vm.seats)?, seats, list(&vm.teams)?, teams))?;
        self.eyes = self.kit.zones().map(|(id, ..)| self.kit.eyes(id, seats)).collect();
        self.mirror_seats()
    }

    /// Leaves nothing in the Lua state but what the checkpoint holds.
    fn restore(&mut self) -> Result<(), Flaw> {
        self.seat_everyone()?;
        self.record.checkpoint.kept.restore(&self.vm, &self.table)?;
        self.vm.sandbox.file.set_readonly(false);
        let loading = self.vm.sandbox.thread("load")?;
        self.consult(&loading, self.vm.sandbox.chunk())?;
        self.vm.sandbox.file.set_readonly(true);
        Ok(())
    }

    fn launch(&mut self) -> Result<(), Flaw> {
        let Checkpoint { turn, newcomers, .. } = self.record.checkpoint;
        let seat = turn.map_or(Value::Nil, |seat| self.vm.value(Thing::Seat(seat)));
        self.reply = (newcomers, self.table.round, seat).into_lua_multi(&self.vm.sandbox.lua)?;
        self.thread = Some(self.vm.sandbox.thread("play")?);
        self.steps_at_checkpoint = self.steps();
        Ok(())
    }

    /// Makes a checkpoint before a turn, or with None a round.
    fn checkpoint(&mut self, turn: Option<u8>) -> Result<(), Flaw> {
        let newcomers = std::mem::take(&mut self.company.arrivals);
        self.table.scores.extend((0..newcomers).map(|_| 0));
        self.table.away = self.company.away;
        self.record.entries.clear();
        self.record.lost.clear();
        if self.saves {
            let kept = Kept::save(&self.vm, &self.table)?;
            self.vm.sandbox.meter.charge(50 + self.locations.len());
            self.record.checkpoint = Checkpoint { table: self.table.clone(), kept, turn, newcomers };
            self.restore()?;
        } else {
            (self.record.checkpoint.turn, self.record.checkpoint.newcomers) = (turn, newcomers);
            self.vm.sandbox.meter.charge(20);
        }
        self.launch()
    }

    /// Passes the deal on, clears the counters, and gathers and shuffles the cards.
    pub fn begin_round(&mut self, rng: &mut Rng) -> Result<(), Flaw> {
        let (table, vm) = (&mut self.table, &self.vm);
        let is_in = |seat: &u8| table.eliminated & eye(Some(*seat)) == 0;
        let next = (1..=table.seats()).map(|places| (table.dealer + places) % table.seats()).find(is_in);
        (table.dealer, table.round) = (next.unwrap_or(0), table.round + 1);
        (table.opening_scores, table.has_begun, table.words) =
            (table.scores.clone(), false, Words::default());
        for holder in vm.seats.iter().chain(&vm.teams).map(|(own, _)| own).chain([&vm.state]) {
            let counters = self.kit.file().counters.iter().map(String::as_str);
            counters.chain(["out"]).try_for_each(|name| holder.raw_set(name, Value::Nil))?;
        }
        (self.settled, self.glimpses) = (None, Vec::new());
        self.mirror_seats()?;

        let all = self.vm.sandbox.lua.create_sequence_from(&self.vm.cards)?;
        let unused = self.consult(&self.vm.sandbox.thread("unused")?, all)?;
        let mut unused = self.vm.cards_in(unused.front().unwrap_or(&Value::Nil))?;
        unused.sort_unstable();
        self.table.zones.iter_mut().for_each(Vec::clear);
        for (card, printed) in (0..).zip(&self.kit.cards) {
            let home = if unused.binary_search(&card).is_ok() { UNUSED } else { printed.home };
            self.table
                .zones
                .get_mut(usize::from(home))
                .into_iter()
                .for_each(|zone| zone.push(Lying { card, ..Lying::default() }));
        }
        self.table.zones.iter_mut().skip(1).for_each(|zone| zone.shuffle(rng));
        self.mirror_every_zone()?;
        self.checkpoint(None)
    }

    /// Runs the file until it needs something.
    pub fn resume(&mut self) -> Result<Need, Flaw> {
        let thread = self.thread.clone().ok_or_else(Flaw::diverged)?;
        loop {
            let resumed = thread.resume::<MultiValue>(std::mem::take(&mut self.reply));
            let values = resumed.map_err(|error| self.blame(error, &thread))?;
            if thread.is_finished() {
                return self.after_a_return(values.front().unwrap_or(&Value::Nil));
            }
            if let Some(need) = self.perform(values).map_err(|flaw| self.blame(flaw, &thread))? {
                return Ok(need);
            }
        }
    }

    /// `round` and `turn` may return the seat whose turn is next.
    fn after_a_return(&mut self, next: &Value) -> Result<Need, Flaw> {
        if self.vm.sandbox.file.raw_get::<Value>("turn")?.is_nil() {
            return Ok(Need::RoundOver);
        }
        if !next.is_nil() {
            let line = crate::deck::GameFile::line_of(&self.kit.file().source, "function turn");
            return self.vm.seat(next).map(Need::Turn).map_err(|flaw| flaw.at(line));
        }
        let (last, seats) = (self.record.checkpoint.turn.unwrap_or(self.table.dealer), self.table.seats());
        let mut round = (1..=seats).map(|places| (last + places) % seats);
        Ok(round.find(|seat| !self.is_out(*seat)).map_or(Need::RoundOver, Need::Turn))
    }

    pub fn is_out(&self, seat: u8) -> bool {
        let flag = self.vm.seats.get(usize::from(seat)).and_then(|(own, _)| own.raw_get::<bool>("out").ok());
        flag == Some(true) || self.table.eliminated & eye(Some(seat)) != 0
    }

    /// Runs a function that may look at the table but not change it. Its work is apart from the move's.
    pub fn consult(&mut self, thread: &Thread, arguments: impl IntoLuaMulti) -> Result<MultiValue, Flaw> {
        let meter = std::sync::Arc::clone(&self.vm.sandbox.meter);
        let (left, before) = (meter.left(), meter.steps());
        meter.allow(limits::STEPS_FOR_A_MOVE);
        let mut reply = arguments.into_lua_multi(&self.vm.sandbox.lua)?;
        loop {
            let values = thread.resume::<MultiValue>(reply).map_err(|error| self.blame(error, thread))?;
            if thread.is_finished() {
                meter.allow(left);
                self.steps_at_checkpoint += meter.steps() - before;
                return Ok(values);
            }
            reply = self.look(values).map_err(|flaw| self.blame(flaw, thread))?;
        }
    }

    pub fn enter(&mut self, entry: Entry) -> Result<(), Flaw> {
        let spent = self.steps() - self.steps_at_checkpoint;
        if self.record.entries.len() >= limits::ENTRIES_BETWEEN_CHECKPOINTS
            || spent > limits::STEPS_BETWEEN_CHECKPOINTS
        {
            let flaw = Flaw::new(
                "this round or turn goes on for too long. End it, or play it through a function called `turn`",
            );
            return Err(flaw.at(self.thread.as_ref().and_then(|thread| self.vm.sandbox.line(thread))));
        }
        self.record.entries.push(entry);
        Ok(())
    }

    /// Meets a need as an entry says it was met. False if the entry does not fit it.
    pub fn repeat(&mut self, need: Need, entry: &Entry) -> Result<bool, Flaw> {
        match (need, entry) {
            (Need::Decision, Entry::Decided(.., replies)) => {
                let answers: Vec<_> = replies.iter().map(|reply| (reply.seat, reply.picks.clone())).collect();
                return Ok(self.answer(&answers)? && self.record.entries.last() == Some(entry));
            }
            (Need::Shuffle(zone), Entry::Shuffled(order)) if self.reorder(zone, order)? => {}
            (Need::Roll(most), Entry::Rolled(number)) if (1..=most).contains(number) => {
                self.reply.push_back(Value::Number((*number).into()));
            }
            (Need::Announcement(said), Entry::Announced(known)) if said == *known => {}
            _ => return Ok(false),
        }
        self.changes += 1;
        self.enter(entry.clone()).map(|()| true)
    }

    /// Replays entries, up to the decision that came after them.
    pub fn replay(&mut self, entries: &[Entry]) -> Result<(), Flaw> {
        for entry in entries {
            let need = self.resume()?;
            if !self.repeat(need, entry)? {
                return Err(Flaw::diverged());
            }
        }
        if self.resume()? == Need::Decision { Ok(()) } else { Err(Flaw::diverged()) }
    }

    /// Goes on, with new chance, to a decision or the end of the round or the match.
    pub fn go_on(&mut self, rng: &mut Rng) -> Result<Need, Flaw> {
        loop {
            let need = self.resume()?;
            let entry = match need {
                Need::Decision => return Ok(need),
                Need::RoundOver | Need::Over => {
                    self.table.write_the_round_down();
                    if need == Need::RoundOver && self.table.is_scored && self.volume == Volume::Full {
                        self.tell_of_the_round();
                    }
                    return Ok(need);
                }
                Need::Turn(seat) => {
                    self.checkpoint(Some(seat))?;
                    continue;
                }
                Need::Shuffle(zone) => {
                    let mut order: Vec<_> = self.table.zone(zone).iter().map(|it| it.card).collect();
                    order.shuffle(rng);
                    Entry::Shuffled(order)
                }
                Need::Roll(most) => Entry::Rolled(rng.random_range(1..=most)),
                Need::Announcement(said) => Entry::Announced(said),
            };
            self.repeat(need, &entry)?;
        }
    }

    fn tell_of_the_round(&mut self) {
        let (gains, seats) = (self.table.gains(), self.table.seats());
        let mut text = Text::words(format!("Round {}:", self.table.round));
        let is_first_of_its_side = |seat: &u8| {
            self.kit.side_of(*seat, seats) == Owner::Seat(*seat)
                || self.kit.side_of(*seat, seats) == Owner::Team(*seat)
        };
        for (seat, gain) in (0..seats).zip(gains).filter(|(seat, _)| is_first_of_its_side(seat)) {
            let side = self.kit.seats_of(self.kit.side_of(seat, seats), seats).collect();
            let gap = if seat == 0 { " " } else { " · " };
            text.0.extend([
                super::text::Part::Words(gap.into()),
                super::text::Part::Seats(side),
                super::text::Part::Words(format!(" {gain:+}")),
            ]);
        }
        self.tell_the_rest();
        self.untold.push(Happened::Scored(self.table.round));
        self.tell(text);
    }

    /// The same through as many rounds as it takes. False once the match is over.
    pub fn play_on(&mut self, rng: &mut Rng) -> Result<bool, Flaw> {
        loop {
            match self.go_on(rng)? {
                Need::RoundOver => self.begin_round(rng)?,
                need => {
                    self.tell_the_rest();
                    return Ok(need == Need::Decision);
                }
            }
        }
    }

    /// Adds a line to the log, with all that has happened since the last.
    pub fn tell(&mut self, text: Text) {
        self.changes += 1;
        if self.trace.is_some() {
            self.lines.push(self.thread.as_ref().and_then(|thread| self.vm.sandbox.line(thread)));
        }
        self.events.push(Event { text, happened: std::mem::take(&mut self.untold) });
        if self.events.len() > limits::EVENTS {
            self.events.remove(0);
            self.lines.drain(..self.lines.len().min(1));
        }
    }

    /// What the file did after its last sentence goes with that. If it has said nothing, the engine finds a few words.
    fn tell_the_rest(&mut self) {
        let is_a_moment =
            |it: &Happened| matches!(it, Happened::HeldUp(_) | Happened::Trick { .. } | Happened::Scored(_));
        let has_room = |last: &&mut Event| !last.happened.iter().any(is_a_moment);
        let is_drawn = |it: &Happened| matches!(it, Happened::Moved { from, .. } if *from == self.kit.deck());
        let words = match self.untold.iter().all(is_drawn) {
            _ if !self.table.has_begun => "The cards were dealt.",
            true => "Cards were drawn.",
            false => "Cards were moved.",
        };
        match self.events.last_mut().filter(has_room) {
            Some(last) => last.happened.append(&mut self.untold),
            None if self.untold.iter().all(|it| matches!(it, Happened::Turned(_))) => self.untold.clear(),
            None => self.tell(Text::words(words)),
        }
    }
}
