//! What a file can do to the table, and what that lets each viewer see.

use mlua::{IntoLuaMulti, MultiValue, Value};

use super::flaw::{Flaw, unknown};
use super::ids::{CardId, EVERYONE, Eyes, ZoneId, eye};
use super::kit::Owner;
use super::limits;
use super::run::{Need, Run, Volume};
use super::table::{Ending, Lying};
use super::text::{Happened, Text};
use super::trace::Step;
use super::values::{is_true, whole_number, words};
use super::vm::{PRIMITIVES, Primitive, Thing};
use crate::deck::GameFile;
use crate::deck::game_file::Shape;

/// Roughly what a primitive costs, in steps.
const COST: usize = 10;
const MOST_CELLS: i64 = 20;
/// Beyond these, one move's cards arrive without flying.
const MOST_MOTIONS: usize = 40;

/// How cards are to lie where they are going.
#[derive(Clone, Copy, Default)]
struct Landing {
    is_up: Option<bool>,
    cell: Option<(u8, u8)>,
    is_at_the_bottom: bool,
}

fn split(values: &mut MultiValue) -> Result<(Primitive, &[Value]), Flaw> {
    let code = values.pop_front().as_ref().and_then(Value::as_usize);
    let (primitive, _) = code.and_then(|code| PRIMITIVES.get(code)).ok_or_else(Flaw::diverged)?;
    Ok((*primitive, values.make_contiguous()))
}

/// An argument that may have been left out.
pub(super) fn nth(arguments: &[Value], at: usize) -> &Value {
    arguments.get(at).unwrap_or(&Value::Nil)
}

impl Run<'_> {
    /// Does what the file has yielded, unless it takes an answer or an outcome of chance.
    pub fn perform(&mut self, mut values: MultiValue) -> Result<Option<Need>, Flaw> {
        let (primitive, arguments) = split(&mut values)?;
        let (first, rest) = (nth(arguments, 0), arguments.get(1..).unwrap_or_default());
        self.vm.sandbox.meter.charge(COST);
        match primitive {
            Primitive::Decide => return self.decide(arguments),
            Primitive::Move => {
                let (cards, to) = (self.vm.cards_in(first)?, self.vm.zone(nth(rest, 0))?);
                self.move_cards(&cards, to, self.landing(rest.get(1..).unwrap_or_default())?)?;
            }
            Primitive::Shuffle => return Ok(Some(Need::Shuffle(self.vm.zone(first)?))),
            Primitive::Random => {
                let most =
                    whole_number(first).and_then(|most| u32::try_from(most).ok()).filter(|most| *most > 0);
                return Ok(Some(Need::Roll(
                    most.ok_or_else(|| self.vm.wrong("a whole number above 0", first))?,
                )));
            }
            Primitive::Show | Primitive::Hide => {
                let viewers = match nth(rest, 0) {
                    _ if primitive == Primitive::Hide => 0,
                    Value::Nil => EVERYONE,
                    seats => {
                        self.vm.seats_in(seats)?.into_iter().fold(0, |eyes, seat| eyes | eye(Some(seat)))
                    }
                };
                self.turn_cards(&self.vm.cards_in(first)?, viewers, primitive == Primitive::Hide);
            }
            Primitive::Mark => {
                let mark = nth(rest, 0);
                let mark =
                    words(mark, limits::MARK).or_else(|| whole_number(mark).map(|number| number.to_string()));
                for card in self.vm.cards_in(first)? {
                    self.lying_mut(card)
                        .into_iter()
                        .for_each(|it| it.mark = mark.clone().unwrap_or_default());
                }
                self.changes += 1;
            }
            Primitive::Score => self.score(first, nth(rest, 0))?,
            Primitive::Eliminate => {
                self.vm
                    .seats_in(first)?
                    .into_iter()
                    .for_each(|seat| self.table.eliminated |= eye(Some(seat)));
                self.changes += 1;
                self.mirror_seats()?;
            }
            Primitive::Say => self.tell(self.text(arguments)?),
            Primitive::Moment => {
                let cards =
                    self.vm.cards_in(first)?.into_iter().take(13).map(|card| (card, self.seers(card)));
                self.untold.push(Happened::HeldUp(cards.collect()));
                self.tell(self.text(rest)?);
            }
            Primitive::Announce => {
                let text = self.text(arguments)?;
                let said = rmp_serde::to_vec(&text.seen_by(None)).unwrap_or_default();
                if self.volume == Volume::Full {
                    self.tell(text);
                }
                return Ok(Some(Need::Announcement(crate::fingerprint::of_bytes(&said) as u32)));
            }
            Primitive::Status => self.table.words.status = self.text(arguments)?,
            Primitive::Note => self.note(first, self.text(rest)?)?,
            Primitive::Whisper => self.whisper(&self.vm.seats_in(first)?, &self.text(rest)?),
            Primitive::Settle => self.settled = self.settled.or(Some(self.events.len())),
            Primitive::EndRound => return Ok(Some(Need::RoundOver)),
            Primitive::Finish => {
                let winners = if arguments.is_empty() { None } else { Some(self.vm.seats_in(first)?) };
                self.table.ending = Some(Ending { winners });
                return Ok(Some(Need::Over));
            }
            Primitive::Game
            | Primitive::Print
            | Primitive::PlaceOf
            | Primitive::IsHidden
            | Primitive::MarkOf => {
                self.reply = self.read(primitive, arguments)?;
            }
        }
        Ok(None)
    }

    /// The same where the file may only look.
    pub fn look(&mut self, mut values: MultiValue) -> Result<MultiValue, Flaw> {
        let (primitive, arguments) = split(&mut values)?;
        self.vm.sandbox.meter.charge(COST);
        self.read(primitive, arguments)
    }

    fn read(&mut self, primitive: Primitive, arguments: &[Value]) -> Result<MultiValue, Flaw> {
        let lua = &self.vm.sandbox.lua;
        let card = || self.vm.card(nth(arguments, 0));
        Ok(match primitive {
            Primitive::Game => MultiValue::new(),
            Primitive::Print => {
                let word = |value: &Value| match self.vm.thing(value) {
                    Some(Thing::Card(card)) => self.kit.code(card),
                    Some(Thing::Seat(seat)) => format!("seat {}", seat + 1),
                    _ if value.is_table() || value.is_function() => value.type_name().to_owned(),
                    _ => words(value, 200).unwrap_or_else(|| value.to_string().unwrap_or_default()),
                };
                let printed =
                    Step::Printed(arguments.iter().take(20).map(word).collect::<Vec<_>>().join(" "));
                self.vm.sandbox.meter.charge(200);
                self.trace.iter_mut().for_each(|trace| trace.push(printed.clone()));
                MultiValue::new()
            }
            Primitive::PlaceOf => {
                let (card, from_one) = (card()?, |(column, row): (u8, u8)| (column + 1, row + 1));
                let (column, row) = self.lying(card).and_then(|it| it.cell).map(from_one).unzip();
                (self.vm.value(Thing::Zone(self.location(card))), column, row).into_lua_multi(lua)?
            }
            Primitive::IsHidden => {
                let viewer =
                    Some(nth(arguments, 1)).filter(|seat| !seat.is_nil()).map(|seat| self.vm.seat(seat));
                (self.eyes_on(card()?) & eye(viewer.transpose()?) == 0).into_lua_multi(lua)?
            }
            Primitive::MarkOf => self
                .lying(card()?)
                .map(|it| it.mark.as_str())
                .filter(|it| !it.is_empty())
                .into_lua_multi(lua)?,
            _ => {
                let name = PRIMITIVES.iter().find(|(it, _)| *it == primitive).map_or("", |(_, name)| name);
                let name = if primitive == Primitive::Decide { "ask" } else { name };
                return Err(Flaw::new(format!(
                    "`{name}` belongs in `round` or `turn`. Here the file may only look at the table"
                )));
            }
        })
    }

    pub fn location(&self, card: CardId) -> ZoneId {
        self.locations.get(usize::from(card)).copied().unwrap_or_default()
    }

    /// From the top, where most cards are taken.
    pub fn position(&self, card: CardId) -> Option<usize> {
        self.table.zone(self.location(card)).iter().rposition(|it| it.card == card)
    }

    fn lying(&self, card: CardId) -> Option<&Lying> {
        self.table.zone(self.location(card)).get(self.position(card)?)
    }

    fn lying_mut(&mut self, card: CardId) -> Option<&mut Lying> {
        let (zone, at) = (self.location(card), self.position(card)?);
        self.table.zones.get_mut(usize::from(zone))?.get_mut(at)
    }

    pub fn zone_eyes(&self, zone: ZoneId) -> Eyes {
        self.eyes.get(usize::from(zone)).copied().unwrap_or(0)
    }

    /// Who sees a card now.
    pub fn eyes_on(&self, card: CardId) -> Eyes {
        self.lying(card).map_or(0, |it| it.eyes(self.zone_eyes(self.location(card))))
    }

    /// Who may read its name in a sentence: those, and whoever saw it just before it last moved.
    fn seers(&self, card: CardId) -> Eyes {
        self.eyes_on(card)
            | self.glimpses.iter().rfind(|(other, _)| *other == card).map_or(0, |(_, eyes)| *eyes)
    }

    pub fn text(&self, arguments: &[Value]) -> Result<Text, Flaw> {
        self.vm.text(arguments, &|card| self.seers(card))
    }

    fn landing(&self, how: &[Value]) -> Result<Landing, Flaw> {
        let is_up = match words(nth(how, 0), limits::NAME).as_deref() {
            None => None,
            Some("up") => Some(true),
            Some("down") => Some(false),
            Some(other) => return Err(Flaw::new(unknown("face", other, ["up", "down"].into_iter()))),
        };
        let line = |value: &Value| {
            let number = if value.is_nil() {
                Some(1)
            } else {
                whole_number(value).filter(|it| (1..=MOST_CELLS).contains(it))
            };
            number
                .map(|number| number as u8 - 1)
                .ok_or_else(|| self.vm.wrong("a column or row from 1 to 20", value))
        };
        let (column, row) = (nth(how, 1), nth(how, 2));
        let cell = if column.is_nil() && row.is_nil() { None } else { Some((line(column)?, line(row)?)) };
        Ok(Landing { is_up, cell, is_at_the_bottom: is_true(nth(how, 3)) })
    }

    fn lose_sight(&mut self, card: CardId, viewers: Eyes) {
        if viewers == 0 {
            return;
        }
        self.glimpses.push((card, viewers));
        if self.saves {
            let time = self.record.entries.len() as u16;
            match self.record.lost.iter_mut().rfind(|it| it.1 == card && it.2 == viewers) {
                Some(earlier) => earlier.0 = time,
                None => self.record.lost.push((time, card, viewers)),
            }
        }
        self.vm.sandbox.meter.charge((self.record.lost.len() + self.glimpses.len()) / 16);
    }

    fn move_cards(&mut self, cards: &[CardId], to: ZoneId, landing: Landing) -> Result<(), Flaw> {
        let Some(&first) = cards.first() else { return Ok(()) };
        let source = self.location(first);
        let is_whole = cards.len() == self.table.zone(source).len()
            && cards.iter().all(|card| self.location(*card) == source);
        if let Some((_, Owner::Seat(taker))) =
            self.kit.zone(to).filter(|_| is_whole && self.volume == Volume::Full)
            && self.kit.shape(source) == Shape::Trick
        {
            let cards =
                self.table.zone(source).iter().map(|it| (it.card, self.eyes_on(it.card), it.by)).collect();
            self.untold.push(Happened::Trick { taker, cards });
        }
        for &card in cards {
            self.move_card(card, to, landing, is_whole)?;
        }
        self.changes += 1;
        Ok(())
    }

    /// `is_whole` if its whole zone is on the move, so that nobody loses track of a card.
    fn move_card(&mut self, card: CardId, to: ZoneId, landing: Landing, is_whole: bool) -> Result<(), Flaw> {
        let (from, at) = (self.location(card), self.position(card).ok_or_else(Flaw::diverged)?);
        let (source_eyes, target_eyes) = (self.zone_eyes(from), self.zone_eyes(to));
        let source = self.table.zones.get_mut(usize::from(from)).ok_or_else(Flaw::diverged)?;
        let old = source.remove(at);
        let mut new = Lying { card, is_down: landing.is_up == Some(false), ..Lying::default() };
        new.shown = if landing.is_up == Some(true) { EVERYONE } else { 0 };
        let (before, after) = (old.eyes(source_eyes), new.eyes(target_eyes));
        let is_followed =
            is_whole || self.kit.has_cells(from) || self.kit.shape(from) == Shape::Pile && at == source.len();
        // Whoever cannot tell which card left a zone no longer knows which have stayed.
        let following = if is_followed { EVERYONE } else { before | after };
        source.iter_mut().for_each(|it| it.known &= following);
        new.known = before | after | old.known & following;
        self.vm.sandbox.meter.charge(2 + source.len() / 8);

        let used = |column: &u8| self.table.zone(to).iter().any(|it| it.cell == Some((*column, 0)));
        let free_cell = || ((0..u8::MAX).find(|column| !used(column)).unwrap_or(0), 0);
        new.cell = self.kit.has_cells(to).then(|| landing.cell.unwrap_or_else(free_cell));
        if let (Shape::Trick, Some((_, Owner::Seat(seat)))) = (self.kit.shape(to), self.kit.zone(from)) {
            new.by = Some(seat);
        }
        new.is_new =
            self.table.has_begun && self.kit.zone(to).is_some_and(|(zone, _)| zone.name == GameFile::HAND);
        let target = self.table.zones.get_mut(usize::from(to)).ok_or_else(Flaw::diverged)?;
        let place = if landing.is_at_the_bottom { 0 } else { target.len() };
        target.insert(place, new);
        self.locations.get_mut(usize::from(card)).into_iter().for_each(|zone| *zone = to);
        self.vm.mirror(from, |list| list.raw_remove(at + 1))?;
        let value = self.vm.cards.get(usize::from(card));
        self.vm.mirror(to, |list| {
            if landing.is_at_the_bottom { list.raw_insert(1, value) } else { list.raw_push(value) }
        })?;

        self.glimpses.retain(|(other, _)| *other != card);
        self.lose_sight(card, before & !after);
        self.trace.iter_mut().for_each(|trace| trace.push(Step::Moved { cards: vec![card], from, to }));
        if self.volume == Volume::Full {
            self.note_the_motion(from, to, (card, before | after));
        }
        Ok(())
    }

    /// Cards that go the same way fly together.
    fn note_the_motion(&mut self, source: ZoneId, target: ZoneId, card: (CardId, Eyes)) {
        let same_way = self.untold.iter_mut().find_map(|happened| match happened {
            Happened::Moved { from, to, cards } if (*from, *to) == (source, target) => Some(cards),
            _ => None,
        });
        match same_way {
            Some(cards) => cards.extend((cards.len() < limits::CARDS_OF_A_DECK).then_some(card)),
            None => self.animate(Happened::Moved { from: source, to: target, cards: vec![card] }),
        }
    }

    fn animate(&mut self, happened: Happened) {
        if self.volume == Volume::Full && self.untold.len() < MOST_MOTIONS && !self.untold.contains(&happened)
        {
            self.untold.push(happened);
        }
    }

    /// Shows cards to some viewers where they lie, or turns them face down.
    fn turn_cards(&mut self, cards: &[CardId], viewers: Eyes, is_hiding: bool) {
        for &card in cards {
            let before = self.eyes_on(card);
            let Some(lying) = self.lying_mut(card) else { continue };
            lying.known |= before | viewers;
            (lying.is_down, lying.shown) =
                if is_hiding { (true, 0) } else { (lying.is_down, lying.shown | viewers) };
            self.lose_sight(card, if is_hiding { before } else { 0 });
            self.animate(Happened::Turned(self.location(card)));
        }
        self.changes += 1;
    }

    /// Gives a zone's cards this order. False if they are other cards. Cells stay where they are.
    pub fn reorder(&mut self, zone: ZoneId, order: &[CardId]) -> Result<bool, Flaw> {
        let mut held: Vec<_> = self.table.zone(zone).iter().map(|it| it.card).collect();
        let mut given = order.to_vec();
        held.sort_unstable();
        given.sort_unstable();
        if held != given {
            return Ok(false);
        }
        let eyes = self.zone_eyes(zone);
        let before = self.table.zone(zone).to_vec();
        for old in &before {
            self.lose_sight(old.card, old.eyes(eyes));
        }
        self.glimpses.retain(|(card, _)| held.binary_search(card).is_err());
        let shuffled = before.iter().zip(order).map(|(old, &card)| Lying {
            card,
            is_down: old.is_down,
            cell: old.cell,
            ..Lying::default()
        });
        self.table
            .zones
            .get_mut(usize::from(zone))
            .into_iter()
            .for_each(|cards| *cards = shuffled.clone().collect());
        self.vm.sandbox.meter.charge(4 * order.len());
        self.animate(Happened::Shuffled(zone));
        self.mirror(zone).map(|()| true)
    }

    /// A seat's points are its partners' too.
    fn score(&mut self, who: &Value, points: &Value) -> Result<(), Flaw> {
        let points = whole_number(points).ok_or_else(|| self.vm.wrong("a whole number of points", points))?;
        let (seats, scorers) = (self.table.seats(), self.vm.seats_in(who)?);
        for (seat, score) in (0..seats).zip(&mut self.table.scores) {
            if scorers.iter().any(|scorer| self.kit.side_of(*scorer, seats) == self.kit.side_of(seat, seats))
            {
                *score = (*score + points).clamp(-limits::SCORE, limits::SCORE);
            }
        }
        self.table.is_scored = true;
        self.changes += 1;
        self.mirror_seats()
    }

    /// A note without a text is taken away.
    fn note(&mut self, heading: &Value, text: Text) -> Result<(), Flaw> {
        let heading = words(heading, limits::NAME).ok_or_else(|| self.vm.wrong("a heading", heading))?;
        let notes = &mut self.table.words.notes;
        notes.retain(|(other, _)| *other != heading);
        notes.extend((!text.is_empty()).then_some((heading, text)));
        notes.drain(..notes.len().saturating_sub(limits::NOTES));
        Ok(())
    }

    fn whisper(&mut self, seats: &[u8], text: &Text) {
        let whispers = &mut self.table.words.whispers;
        for &seat in seats {
            whispers.push((seat, text.clone()));
            if whispers.iter().filter(|(to, _)| *to == seat).count() > limits::WHISPERS {
                whispers.iter().position(|(to, _)| *to == seat).map(|oldest| whispers.remove(oldest));
            }
        }
    }
}
