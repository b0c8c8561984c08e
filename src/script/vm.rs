//! A Lua state with one kit's file, cards and zones in it, and the guards around it.
//!
//! Making one takes a few milliseconds, so a few idle ones are kept. A match holds none between its moves.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Instant;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Thread, Value, VmState};

use super::flaw::{Flaw, unknown};
use super::ids::{CardId, ZoneId};
use super::kit::{Kit, Owner, UNUSED};
use super::limits;
use crate::deck::{Card, Rank, Version};

const MOST_IDLE: usize = 12;
/// A state that has grown by more than this is not kept.
const MOST_GROWTH: usize = 1 << 20;
/// The parser recurses as deeply as a file nests, up to a limit of its own.
const STACK_FOR_COMPILING: usize = 32 << 20;
/// The clock is read once in so many steps.
const STEPS_FOR_A_LOOK: u64 = 8;

static IDLE: Mutex<Vec<Arc<Vm>>> = Mutex::new(Vec::new());
static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

macro_rules! primitives {
    ($($variant:ident $name:literal),* $(,)?) => {
        /// What a file can ask of Rust. It yields one's place in this list.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Primitive { $($variant),* }
        pub const PRIMITIVES: &[(Primitive, &str)] = &[$((Primitive::$variant, $name)),*];
    };
}

primitives! {
    Game "game", Decide "decide", Move "move", Shuffle "shuffle", Random "random", Show "show", Hide "hide", Mark "mark",
    Score "score", Eliminate "eliminate", Say "say", Moment "moment", Announce "announce", Status "status", Note "note",
    Whisper "whisper", Print "print", Settle "settle", EndRound "end_round", Finish "finish", PlaceOf "place_of",
    IsHidden "is_hidden", MarkOf "mark_of",
}

/// Counts a file's steps, and stops it when they are spent.
#[derive(Default)]
pub struct Meter {
    steps: AtomicU64,
    limit: AtomicU64,
    interrupts: AtomicU64,
    /// In microseconds from [`EPOCH`].
    deadline: AtomicU64,
}

/// One of the tables that the engine gives a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Card(CardId),
    Zone(ZoneId),
    Seat(u8),
    Team(u8),
}

/// The state and the functions of `boot.lua`, which is all that reading a file's `game` block needs.
pub struct Sandbox {
    pub lua: Lua,
    pub meter: Arc<Meter>,
    boot: Table,
    pub world: Table,
    pub file: Table,
    chunk: Function,
}

pub struct Vm {
    pub sandbox: Sandbox,
    identity: (Vec<Version>, u16),
    resting_memory: usize,
    pub cards: Vec<Table>,
    pub zones: Vec<Table>,
    /// Each with the table of the engine's own fields behind it.
    pub seats: Vec<(Table, Table)>,
    pub teams: Vec<(Table, Table)>,
    pub state: Table,
    /// By address.
    things: Vec<(usize, Thing)>,
}

fn now() -> u64 {
    EPOCH.elapsed().as_micros().try_into().unwrap_or(u64::MAX)
}

impl Meter {
    pub fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }

    /// Counts work that Rust has done for the file.
    pub fn charge(&self, steps: usize) {
        self.steps.store(self.steps() + steps as u64, Relaxed);
    }

    pub fn left(&self) -> u64 {
        self.limit.load(Relaxed).saturating_sub(self.steps())
    }

    pub fn allow(&self, steps: u64) {
        self.limit.store(self.steps() + steps, Relaxed);
    }

    pub fn restart_the_clock(&self) {
        self.deadline.store(now() + limits::LONGEST_RUN.as_micros() as u64, Relaxed);
    }

    fn step(&self) -> mlua::Result<VmState> {
        self.charge(1);
        let interrupts = self.interrupts.load(Relaxed) + 1;
        self.interrupts.store(interrupts, Relaxed);
        let is_late = interrupts.is_multiple_of(STEPS_FOR_A_LOOK) && now() > self.deadline.load(Relaxed);
        if self.left() == 0 || is_late {
            return Err(mlua::Error::runtime(
                "the game does too much work here. Look for a loop that never ends",
            ));
        }
        Ok(VmState::Continue)
    }
}

/// Only text is ever taken from a file, since Luau trusts bytecode.
fn compile(source: &str) -> Result<Vec<u8>, Flaw> {
    let compiled = std::thread::scope(|scope| {
        let compile = || Compiler::new().compile(source).map_err(Flaw::from);
        std::thread::Builder::new()
            .stack_size(STACK_FOR_COMPILING)
            .spawn_scoped(scope, compile)
            .ok()?
            .join()
            .ok()
    });
    compiled.unwrap_or_else(|| Err(Flaw::new("the file could not be compiled just now")))
}

impl Sandbox {
    pub fn new(library: &str, source: &str) -> Result<Self, Flaw> {
        static BOOT: LazyLock<Result<Vec<u8>, Flaw>> = LazyLock::new(|| compile(include_str!("boot.lua")));
        let lua = Lua::new();
        lua.sandbox(true)?;
        let load = |name: &str, code: Vec<u8>| {
            lua.load(code).set_mode(ChunkMode::Binary).set_name(format!("={name}"))
        };
        let codes =
            lua.create_table_from(PRIMITIVES.iter().enumerate().map(|(code, (_, name))| (*name, code)))?;
        let unknown = lua.create_function(|_, (what, typed, known): (String, String, Vec<String>)| {
            Ok(unknown(&what, &typed, known.iter().map(String::as_str)))
        })?;
        let boot: Table = load("boot", BOOT.clone()?).call((codes, unknown))?;
        let (world, file): (Table, Table) = (boot.get("world")?, boot.get("file")?);
        // This lets Luau look a name up once, as it loads a chunk. So whatever differs between matches is given only afterwards.
        world.set_safeenv(true);
        file.set_safeenv(true);
        load("library", compile(library)?).set_environment(world.clone()).exec()?;
        boot.get::<Function>("freeze")?.call::<()>(())?;
        let chunk = load("game", compile(source)?).set_environment(file.clone()).into_function()?;

        let meter = Arc::new(Meter::default());
        let counting = Arc::clone(&meter);
        lua.set_interrupt(move |_| counting.step());
        let sandbox = Self { lua, meter, boot, world, file, chunk };
        sandbox.refill();
        sandbox.limit_memory()?;
        Ok(sandbox)
    }

    fn limit_memory(&self) -> Result<(), Flaw> {
        self.lua.set_memory_limit(self.lua.used_memory() + limits::MEMORY)?;
        Ok(())
    }

    pub fn refill(&self) {
        self.meter.allow(limits::STEPS_FOR_A_MOVE);
        self.meter.restart_the_clock();
    }

    /// Calls a function of `boot.lua` that runs none of the file.
    pub fn call<R: FromLuaMulti>(&self, name: &str, arguments: impl IntoLuaMulti) -> Result<R, Flaw> {
        Ok(self.boot.raw_get::<Function>(name)?.call(arguments)?)
    }

    /// A coroutine for one that does.
    pub fn thread(&self, name: &str) -> Result<Thread, Flaw> {
        Ok(self.lua.create_thread(self.boot.raw_get(name)?)?)
    }

    pub fn chunk(&self) -> Function {
        self.chunk.clone()
    }

    pub fn line(&self, thread: &Thread) -> Option<usize> {
        self.call("line", thread).ok().flatten()
    }

    /// Gives a flaw the line at which a coroutine has stopped.
    pub fn blame(&self, flaw: impl Into<Flaw>, thread: &Thread) -> Flaw {
        self.refill();
        _ = self.lua.set_memory_limit(0);
        flaw.into().at(self.line(thread))
    }
}

impl Vm {
    /// An idle one for this kit, or else a new one.
    pub fn take(kit: &Kit) -> Result<Arc<Self>, Flaw> {
        let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
        let found = idle.iter().rposition(|vm| vm.identity == kit.identity).map(|at| idle.remove(at));
        drop(idle);
        let vm = found.map_or_else(|| Self::new(kit).map(Arc::new), Ok)?;
        vm.sandbox.refill();
        Ok(vm)
    }

    /// Only for a state in which nothing has failed.
    pub fn put_back(self: Arc<Self>) {
        if self.sandbox.lua.used_memory() > 2 * self.resting_memory + MOST_GROWTH {
            return;
        }
        let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
        idle.push(self);
        let oldest = (idle.len() > MOST_IDLE).then(|| idle.remove(0));
        drop(idle);
        drop(oldest);
    }

    fn new(kit: &Kit) -> Result<Self, Flaw> {
        let sandbox = Sandbox::new(kit.library(), &kit.file().source)?;
        sandbox.lua.set_memory_limit(0)?;
        let mut things = Vec::new();
        let mut holders = |count: u8, thing: fn(u8) -> Thing| -> Result<Vec<(Table, Table)>, Flaw> {
            let holder = |number| {
                let (own, base): (Table, Table) = sandbox.call("holder", (things.len(), number + 1))?;
                things.push((own.to_pointer().addr(), thing(number)));
                Ok((own, base))
            };
            (0..count).map(holder).collect()
        };
        let seats = holders(kit.file().players.1, Thing::Seat)?;
        let teams =
            holders(kit.file().teams.iter().map(|(_, teams)| *teams).max().unwrap_or(0), Thing::Team)?;
        let (state, _): (Table, Table) = sandbox.call("holder", ())?;

        let mut zones = vec![sandbox.lua.create_table()?];
        for (id, zone, owner) in kit.zones().filter(|(id, ..)| *id != UNUSED) {
            let owner = match owner {
                Owner::Table => None,
                Owner::Seat(seat) => seats.get(usize::from(seat)),
                Owner::Team(team) => teams.get(usize::from(team)),
            };
            let made = sandbox.call("zone", (things.len(), zone.name.as_str(), owner.map(|(own, _)| own)));
            let line = || crate::deck::GameFile::line_of(&kit.file().source, &format!("\"{}\"", zone.name));
            let made: Table = made.map_err(|flaw| flaw.at(line()))?;
            things.push((made.to_pointer().addr(), Thing::Zone(id)));
            zones.push(made);
        }
        let mut cards = Vec::new();
        for (id, printed) in (0..).zip(&kit.cards) {
            let fields = fields_of(&sandbox.lua, kit.card(id).unwrap_or(&Card::default()))?;
            let is_the_same =
                |other: &&super::kit::Printed| (other.source, other.index) == (printed.source, printed.index);
            fields.raw_set("pack", printed.pack)?;
            fields.raw_set("copy", 1 + kit.cards.iter().take(id.into()).filter(is_the_same).count())?;
            sandbox.call::<()>("card", (things.len(), &fields))?;
            things.push((fields.to_pointer().addr(), Thing::Card(id)));
            cards.push(fields);
        }
        things.sort_unstable_by_key(|(address, _)| *address);
        sandbox.world.raw_set("state", &state)?;
        sandbox.world.raw_set("deck", zones.get(usize::from(kit.deck())))?;
        sandbox.limit_memory()?;
        let (identity, resting_memory) = (kit.identity.clone(), sandbox.lua.used_memory());
        Ok(Self { sandbox, identity, resting_memory, cards, zones, seats, teams, state, things })
    }

    pub fn thing(&self, value: &Value) -> Option<Thing> {
        let address = value.as_table()?.to_pointer().addr();
        let at = self.things.binary_search_by_key(&address, |(address, _)| *address).ok()?;
        self.things.get(at).map(|(_, thing)| *thing)
    }

    pub fn value(&self, thing: Thing) -> Value {
        let table = match thing {
            Thing::Card(card) => self.cards.get(usize::from(card)),
            Thing::Zone(zone) => self.zones.get(usize::from(zone)),
            Thing::Seat(seat) => self.seats.get(usize::from(seat)).map(|(own, _)| own),
            Thing::Team(team) => self.teams.get(usize::from(team)).map(|(own, _)| own),
        };
        table.cloned().map_or(Value::Nil, Value::Table)
    }

    /// Changes the list by which a file sees a zone, which the file itself cannot.
    pub fn mirror(&self, zone: ZoneId, change: impl FnOnce(&Table) -> mlua::Result<()>) -> Result<(), Flaw> {
        let Some(list) = self.zones.get(usize::from(zone)) else { return Ok(()) };
        list.set_readonly(false);
        let changed = change(list);
        list.set_readonly(true);
        Ok(changed?)
    }
}

/// A card as a file reads it. A field that looks like a number or a truth value is one.
fn fields_of(lua: &Lua, card: &Card) -> mlua::Result<Table> {
    let fields = lua.create_table()?;
    let keys = |label: &String| [label.clone(), label.trim().to_lowercase().replace(' ', "_")];
    for (key, value) in card.fields.iter().flat_map(|(label, value)| keys(label).map(|key| (key, value))) {
        match (value.parse::<f64>(), value.parse::<bool>()) {
            (Ok(number), _) if number.is_finite() => fields.raw_set(key, number)?,
            (_, Ok(truth)) => fields.raw_set(key, truth)?,
            _ => fields.raw_set(key, value.as_str())?,
        }
    }
    let (mut rank, mut suit) = (card.rank.clone(), card.suit.to_lowercase());
    let mut numbers = card.rank.parse::<u32>().ok().map(|number| (number, number));
    if let Some(face) = card.face() {
        face.rank.label().clone_into(&mut rank);
        suit = ["clubs", "diamonds", "hearts", "spades"]
            .get(face.suit as usize)
            .map_or(suit, |it| (*it).to_owned());
        numbers = face.rank.number().map(|low| (low, if face.rank == Rank::Ace { 14 } else { low }));
        fields.raw_set("red", face.suit.is_red())?;
    }
    let texts =
        [("name", &card.name), ("text", &card.text), ("kind", &card.kind), ("rank", &rank), ("suit", &suit)];
    for (key, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
        fields.raw_set(key, text.as_str())?;
    }
    if let Some((low, high)) = numbers {
        fields.raw_set("low", low)?;
        fields.raw_set("high", high)?;
    }
    let tags = lua.create_sequence_from(card.tags.iter().map(String::as_str))?;
    tags.set_readonly(true);
    fields.raw_set("tags", tags)?;
    Ok(fields)
}
