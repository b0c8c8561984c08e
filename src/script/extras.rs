//! What is read from a file whenever it stops for people: its counters, who is out, and how each hand is arranged.

use mlua::Value;
use serde::{Deserialize, Serialize};

use super::flaw::Flaw;
use super::header::label_of;
use super::ids::{CardId, Eyes, eye};
use super::kit::Owner;
use super::limits;
use super::run::Run;
use super::text::{Part, Text};
use super::vm::Thing;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extras {
    /// The table's, each with its label.
    pub counters: Vec<(String, Text)>,
    /// For each seat, with its team's.
    pub badges: Vec<Vec<Text>>,
    pub out: Eyes,
    /// For each seat, if the file arranges hands: the order of its cards, and a line about them that only it reads.
    pub hands: Vec<(Vec<CardId>, Text)>,
}

impl Run<'_> {
    pub fn extras(&mut self) -> Result<Extras, Flaw> {
        let (file, seats) = (self.kit.file(), self.table.seats());
        let mut extras = Extras::default();
        for name in file.counters.iter().chain(&file.tallies) {
            let value = self.counter(&self.vm.state, name)?;
            extras.counters.extend(
                value.map(|part| (label_of(name), Text(vec![part.unwrap_or(Part::Words("yes".into()))]))),
            );
        }
        for (seat, (own, _)) in (0..seats).zip(&self.vm.seats) {
            let team = match self.kit.side_of(seat, seats) {
                Owner::Team(team) => self.vm.teams.get(usize::from(team)).map(|(own, _)| own),
                _ => None,
            };
            let mut badges = Vec::new();
            for name in file.counters.iter().chain(&file.tallies) {
                for holder in [own].into_iter().chain(team) {
                    let (label, is_a_word) =
                        (name.replace('_', " "), holder.raw_get::<Value>(name.as_str())?.is_string());
                    badges.extend(self.counter(holder, name)?.map(|value| match value {
                        None => Text::words(label),
                        Some(word) if is_a_word => Text(vec![word]),
                        Some(value) => Text(vec![Part::Words(format!("{label} ")), value]),
                    }));
                }
            }
            extras.badges.push(badges);
            extras.out |= if self.is_out(seat) { eye(Some(seat)) } else { 0 };
        }
        if let Value::Function(arrange) = self.vm.sandbox.file.raw_get("arrange")? {
            for seat in 0..seats {
                let thread = self.vm.sandbox.lua.create_thread(arrange.clone())?;
                let mut given = self.consult(&thread, self.vm.value(Thing::Seat(seat)))?;
                let order = given
                    .pop_front()
                    .filter(|it| !it.is_nil())
                    .map(|cards| self.vm.cards_in(&cards))
                    .transpose();
                let line = crate::deck::GameFile::line_of(&file.source, "function arrange");
                let hand = order
                    .and_then(|order| Ok((order.unwrap_or_default(), self.text(given.make_contiguous())?)));
                extras.hands.push(hand.map_err(|flaw| flaw.at(line))?);
            }
        }
        Ok(extras)
    }

    /// None if it is not set, and no part if it is only `true`.
    fn counter(&self, holder: &mlua::Table, name: &str) -> Result<Option<Option<Part>>, Flaw> {
        Ok(match holder.raw_get(name)? {
            Value::Nil | Value::Boolean(false) => None,
            Value::Boolean(true) => Some(None),
            value => Some(Some(self.vm.part(&value, limits::NAME, &|card| self.eyes_on(card))?)),
        })
    }
}
