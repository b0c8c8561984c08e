//! What a file remembers from one checkpoint to the next, as plain data: the fields of `state`, of its seats and of its teams.

use mlua::Value;
use serde::{Deserialize, Serialize};

use super::flaw::Flaw;
use super::ids::ZoneId;
use super::limits::{KEPT_DEPTH, KEPT_VALUES};
use super::table::Table;
use super::vm::{Thing, Vm};

/// By key.
type Fields = Vec<(Data, Data)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    pub state: Fields,
    pub seats: Vec<Fields>,
    pub teams: Vec<Fields>,
}

#[derive(Clone, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Data {
    Truth(bool),
    Number(f64),
    Word(String),
    /// By where it lies, so that it says nothing of a hidden card, and still holds when those are dealt anew.
    Card(ZoneId, usize),
    Zone(ZoneId),
    Seat(u8),
    Team(u8),
    Table(Fields),
}

struct Saver<'a> {
    vm: &'a Vm,
    table: &'a Table,
    room: usize,
}

impl Kept {
    pub fn save(vm: &Vm, table: &Table) -> Result<Self, Flaw> {
        let mut saver = Saver { vm, table, room: KEPT_VALUES };
        let state = saver.fields(&vm.state, 0)?;
        let mut all = |holders: &[(mlua::Table, mlua::Table)], count| -> Result<Vec<Fields>, Flaw> {
            holders.iter().take(count).map(|(own, _)| saver.fields(own, 0)).collect()
        };
        let (seats, teams) = (all(&vm.seats, table.scores.len())?, all(&vm.teams, usize::MAX)?);
        vm.sandbox.meter.charge(4 * (KEPT_VALUES - saver.room));
        Ok(Self { state, seats, teams })
    }

    /// Nothing that was there before stays.
    pub fn restore(&self, vm: &Vm, table: &Table) -> Result<(), Flaw> {
        let fill = |own: &mlua::Table, fields: Option<&Fields>| {
            own.clear()?;
            write(own, fields.map_or(&[], Vec::as_slice), vm, table)
        };
        fill(&vm.state, Some(&self.state))?;
        for (holders, kept) in [(&vm.seats, &self.seats), (&vm.teams, &self.teams)] {
            holders.iter().enumerate().try_for_each(|(at, (own, _))| fill(own, kept.get(at)))?;
        }
        Ok(())
    }
}

fn write(into: &mlua::Table, fields: &[(Data, Data)], vm: &Vm, table: &Table) -> mlua::Result<()> {
    let value = |data: &Data| -> mlua::Result<Value> {
        Ok(match data {
            Data::Truth(truth) => Value::Boolean(*truth),
            Data::Number(number) => Value::Number(*number),
            Data::Word(word) => Value::String(vm.sandbox.lua.create_string(word)?),
            Data::Card(zone, at) => {
                table.zone(*zone).get(*at).map_or(Value::Nil, |it| vm.value(Thing::Card(it.card)))
            }
            Data::Zone(zone) => vm.value(Thing::Zone(*zone)),
            Data::Seat(seat) => vm.value(Thing::Seat(*seat)),
            Data::Team(team) => vm.value(Thing::Team(*team)),
            Data::Table(fields) => {
                let inner = vm.sandbox.lua.create_table()?;
                write(&inner, fields, vm, table)?;
                Value::Table(inner)
            }
        })
    };
    fields.iter().try_for_each(|(key, data)| into.raw_set(value(key)?, value(data)?))
}

impl Saver<'_> {
    fn fields(&mut self, from: &mlua::Table, depth: usize) -> Result<Fields, Flaw> {
        if depth > KEPT_DEPTH {
            return Err(Flaw::new(
                "what the game keeps in `state` or on a seat holds itself, or is nested too deeply",
            ));
        }
        let mut fields = Vec::new();
        for pair in from.pairs::<Value, Value>() {
            let (key, value) = pair?;
            fields.push((self.data(&key, depth)?, self.data(&value, depth)?));
        }
        fields.sort_by(|(one, _), (other, _)| one.partial_cmp(other).unwrap_or(std::cmp::Ordering::Equal));
        Ok(fields)
    }

    fn data(&mut self, value: &Value, depth: usize) -> Result<Data, Flaw> {
        let size = 1 + value.as_string().map_or(0, |word| word.as_bytes().len() / 16);
        let too_much = || {
            Flaw::new(format!("the game keeps more than {KEPT_VALUES} values in `state` and on its seats"))
        };
        self.room = self.room.checked_sub(size).ok_or_else(too_much)?;
        Ok(match (self.vm.thing(value), value) {
            (Some(Thing::Card(card)), _) => {
                self.table.find(card).map_or(Data::Truth(false), |(zone, at)| Data::Card(zone, at))
            }
            (Some(Thing::Zone(zone)), _) => Data::Zone(zone),
            (Some(Thing::Seat(seat)), _) => Data::Seat(seat),
            (Some(Thing::Team(team)), _) => Data::Team(team),
            (_, Value::Boolean(truth)) => Data::Truth(*truth),
            (_, Value::Integer(number)) => Data::Number(*number as f64),
            (_, Value::Number(number)) if !number.is_nan() => Data::Number(*number),
            (_, Value::String(word)) => Data::Word(word.to_string_lossy()),
            (_, Value::Table(inner)) => Data::Table(self.fields(inner, depth + 1)?),
            _ => {
                return Err(Flaw::new(
                    "`state` and the seats can keep numbers, words, cards, zones, seats and lists, but no function or 0/0",
                ));
            }
        })
    }
}
