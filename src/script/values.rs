//! Reading the arguments that a file passes.

use mlua::Value;

use super::flaw::Flaw;
use super::ids::{CardId, Eyes, ZoneId};
use super::limits;
use super::text::{Part, Text};
use super::vm::{Thing, Vm};

/// No list that a file passes can usefully be longer.
const LONGEST_LIST: usize = (limits::DECKS + 1) * limits::CARDS_OF_A_DECK;

pub fn whole_number(value: &Value) -> Option<i64> {
    match *value {
        Value::Integer(number) => Some(number),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => Some(number as i64),
        _ => None,
    }
}

pub fn is_true(value: &Value) -> bool {
    !matches!(value, Value::Nil | Value::Boolean(false))
}

pub fn words(value: &Value, limit: usize) -> Option<String> {
    let bytes = value.as_string()?.as_bytes();
    let start = String::from_utf8_lossy(bytes.get(..4 * limit + 4).unwrap_or(&bytes));
    Some(crate::text::shorten(&start, limit))
}

impl Vm {
    /// Says what was wanted, and what sort of thing came instead.
    pub fn wrong(&self, wanted: &str, value: &Value) -> Flaw {
        let given = match (self.thing(value), value) {
            (Some(Thing::Card(_)), _) => "a card",
            (Some(Thing::Zone(_)), _) => "a zone",
            (Some(Thing::Seat(_)), _) => "a seat",
            (Some(Thing::Team(_)), _) => "a team",
            (_, Value::Nil) => "nil",
            (_, Value::Boolean(_)) => "true or false",
            (_, Value::Integer(_) | Value::Number(_)) => "a number that will not do",
            (_, Value::String(_)) => "text in quotes",
            (_, Value::Table(_)) => "a list",
            _ => "a function",
        };
        Flaw::new(format!("{wanted} was expected here, and this is {given}"))
    }

    /// The items of a list or a zone. Anything else is a list of one.
    pub fn items(&self, value: &Value) -> Result<Vec<Value>, Flaw> {
        match (value, self.thing(value)) {
            (Value::Table(list), None | Some(Thing::Zone(_))) if list.raw_len() <= LONGEST_LIST => {
                self.sandbox.meter.charge(list.raw_len());
                Ok(list.sequence_values().collect::<mlua::Result<_>>()?)
            }
            (Value::Table(_), None) => Err(Flaw::new("this list is too long")),
            _ => Ok(vec![value.clone()]),
        }
    }

    pub fn card(&self, value: &Value) -> Result<CardId, Flaw> {
        if let Some(Thing::Card(card)) = self.thing(value) {
            Ok(card)
        } else {
            Err(self.wrong("a card", value))
        }
    }

    /// One card, a list of them or a zone.
    pub fn cards_in(&self, value: &Value) -> Result<Vec<CardId>, Flaw> {
        if let Some(Thing::Card(card)) = self.thing(value) {
            return Ok(vec![card]);
        }
        self.items(value)?.iter().map(|item| self.card(item)).collect()
    }

    pub fn zone(&self, value: &Value) -> Result<ZoneId, Flaw> {
        if let Some(Thing::Zone(zone)) = self.thing(value) {
            Ok(zone)
        } else {
            Err(self.wrong("a zone", value))
        }
    }

    pub fn seat(&self, value: &Value) -> Result<u8, Flaw> {
        if let Some(Thing::Seat(seat)) = self.thing(value) {
            Ok(seat)
        } else {
            Err(self.wrong("a seat", value))
        }
    }

    /// A seat, a team, or a list of either.
    pub fn seats_in(&self, value: &Value) -> Result<Vec<u8>, Flaw> {
        let mut seats = Vec::new();
        for item in self.items(value)? {
            let members = match (self.thing(&item), item.as_table()) {
                (Some(Thing::Team(_)), Some(team)) => self.items(&team.get("seats")?)?,
                _ => vec![item],
            };
            for member in members {
                let seat = self.seat(&member)?;
                seats.extend((!seats.contains(&seat)).then_some(seat));
            }
        }
        Ok(seats)
    }

    /// A sentence with `{}` for each value after it, or a list of those. `eyes` says who can see a card.
    pub fn text(&self, arguments: &[Value], eyes: &dyn Fn(CardId) -> Eyes) -> Result<Text, Flaw> {
        let (template, values) = match arguments {
            [] | [Value::Nil, ..] => return Ok(Text::default()),
            [list @ Value::Table(_)] if self.thing(list).is_none() => match self.items(list)?.as_slice() {
                items @ [Value::String(_), ..] => return self.text(items, eyes),
                _ => return Err(self.wrong("a sentence", list)),
            },
            [template, values @ ..] => {
                (words(template, limits::TEXT).ok_or_else(|| self.wrong("a sentence", template))?, values)
            }
        };
        let (mut parts, mut values, mut room) = (Vec::new(), values.iter(), limits::TEXT);
        for (at, piece) in template.split("{}").enumerate() {
            if at > 0 {
                let value = values
                    .next()
                    .ok_or_else(|| Flaw::new("the sentence has more {} than values to put there"))?;
                let part = self.part(value, room, eyes)?;
                room = room.saturating_sub(match &part {
                    Part::Words(words) => words.len(),
                    Part::Cards(cards) => 8 * cards.len(),
                    Part::Seats(_) | Part::Hidden(_) => 8,
                });
                parts.push(part);
            }
            parts.extend((!piece.is_empty()).then(|| Part::Words(piece.to_owned())));
            if room == 0 {
                break;
            }
        }
        self.sandbox.meter.charge(20 + template.len() / 8);
        Ok(Text(parts))
    }

    pub fn part(&self, value: &Value, room: usize, eyes: &dyn Fn(CardId) -> Eyes) -> Result<Part, Flaw> {
        let plain = |item: &Value| match (item, whole_number(item)) {
            (_, Some(number)) => Ok(number.to_string()),
            (Value::Number(number), _) => Ok(format!("{number:.1}")),
            _ => words(item, room).ok_or_else(|| self.wrong("a seat, a card, a word or a number", item)),
        };
        let items = self.items(value)?;
        Ok(match items.first().map(|first| self.thing(first)) {
            None => Part::Words("nothing".into()),
            Some(Some(Thing::Card(_))) => {
                let cards = self.cards_in(value)?.into_iter().take(limits::TEXT / 8);
                Part::Cards(cards.map(|card| (card, eyes(card))).collect())
            }
            Some(Some(Thing::Seat(_) | Thing::Team(_))) => Part::Seats(self.seats_in(value)?),
            Some(_) => {
                let all = items.iter().take(limits::CHOICES).map(plain).collect::<Result<Vec<_>, _>>()?;
                Part::Words(crate::text::shorten(&crate::text::and_list(&all), room))
            }
        })
    }
}
