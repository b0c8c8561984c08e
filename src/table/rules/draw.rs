//! Drawing, searching a draw pile, and notes.

use std::collections::BTreeMap;

use super::Transaction;
use super::decks::Source;
use crate::deck::{AfterDraw, Match};
use crate::table::finding::find_card;
use crate::table::piles::{Carry, DeckSlot, Look, Place};
use crate::table::refusal::Search;
use crate::table::right::Right;
use crate::table::{CardView, Depth, Draw, DrawTo, Event, Facing, PileEnd, PlaceRef, Refusal, What, limits};

impl Transaction<'_> {
    pub fn draw(&mut self, draw: &Draw) -> Result<(), Refusal> {
        let source = self.bring_newest(&draw.deck)?;
        match draw.card.as_deref().and_then(|typed| chosen_entry(&source, typed)) {
            Some(entry) => {
                let mut event = Event::new(What::Chose);
                (event.facts.from, event.facts.count) = (source.name(), 1);
                event.open.push(&entry);
                self.table.shelf.add(&source.named);
                self.record(event);
            }
            None => self.draw_cards(source, draw)?,
        }
        // A note about a card tends to name it.
        let private = self.has_secrets();
        draw.note.as_deref().map_or(Ok(()), |note| self.note(note, Some(self.context.step), private))
    }

    pub fn note(&mut self, text: &str, about: Option<u64>, private: bool) -> Result<(), Refusal> {
        let text = text.trim();
        if !(1..=limits::NOTE).contains(&text.chars().count()) {
            return Err(Refusal::Note);
        }
        let mut event = Event::new(What::Noted {
            text: if private { String::new() } else { text.to_owned() },
            about,
            is_chat: false,
        });
        if private {
            event.secret_note = text.to_owned();
            event.facts.privy = vec![self.context.actor.clone()];
        }
        self.record(event);
        Ok(())
    }

    fn draw_cards(&mut self, mut source: Source, draw: &Draw) -> Result<(), Refusal> {
        let amount = self.roll(draw.count);
        let (what, positions) = match (&draw.card, &draw.sieve.only) {
            (Some(typed), _) => (What::Found, self.search(&source, typed)?),
            (None, Some(only)) => (What::Drew, self.sift(&source, only, 1)?.unwrap_or_default()),
            (None, None) => {
                if source.refills() {
                    source = self.refill(source, amount.wanted.unwrap_or(1))?;
                }
                let size = self.table.piles.size(source.pile());
                match draw.side {
                    _ if size == 0 => return Err(self.too_few(&source, 1)),
                    PileEnd::Top => (What::Drew, (0..size).rev().take(amount.of(size)).collect()),
                    PileEnd::Bottom => (What::DrewFromBottom, (0..amount.of(size)).collect()),
                }
            }
        };
        if positions.is_empty() {
            return Ok(());
        }
        let positions = positions.iter().copied().take(amount.of(positions.len()));
        let to = match &draw.to {
            DrawTo::HandIfDealt if self.table.has_hands_from(source.home) => {
                Some(self.destination(&PlaceRef::Hand)?)
            }
            DrawTo::Show | DrawTo::HandIfDealt => None,
            DrawTo::Place(place) => Some(self.destination(place)?),
        };
        if to == Some(source.pile()) {
            return Err(Refusal::SamePlace(source.named.name().to_owned()));
        }
        let face =
            if matches!(to, Some(Place::Hand(_) | Place::Draw(_))) { Facing::Down } else { Facing::Up };
        source.reversals = draw.sieve.reversals.unwrap_or(source.reversals);
        let carries = self.plan_draw(&source, positions, to.unwrap_or(Place::Discards(source.home)), face)?;
        let mut event = self.carry(what, source.pile(), &carries);
        event.facts.from = source.name();
        if to.is_none() {
            event.facts.to = None;
        }
        self.record(amount.explain(event));
        if to.is_none() { self.settle_discarded(&carries) } else { Ok(()) }
    }

    /// The positions of a named card's copies in a draw pile, top first. The name is looked up in the
    /// deck's definition, so that only the announced search tells whether the card is there.
    pub fn search(&mut self, source: &Source, typed: &str) -> Result<Vec<usize>, Refusal> {
        self.require(Right::Search)?;
        let cards: Vec<_> = CardView::all_of(&source.base).collect();
        let among = format!(" in {}", source.named.name());
        let search = Search { kind: "card", typed, among: &among, next: "Use /deck to browse its cards." };
        let index = search.among_cards(&cards)?;
        let meant = cards.get(index).ok_or(Refusal::Gone)?;
        let (wanted, by_name) = (meant.card().name.clone(), meant.handle() != typed);
        let is_wanted = |at: u16| {
            usize::from(at) == index || by_name && source.base.card(at).is_some_and(|it| it.name == wanted)
        };
        let pile = self.table.piles.cards(source.pile()).iter().map(|placed| placed.card()).enumerate().rev();
        let found = pile.filter(|(_, card)| {
            card.home == source.home && source.base.index_of_copy(card.copy).is_some_and(is_wanted)
        });
        let positions: Vec<_> = found.map(|(position, _)| position).collect();
        let search = self.event_at(What::Searched { card: wanted, hitch: None }, source.pile());
        if positions.is_empty() {
            self.record(search);
        } else {
            self.search = Some(search);
        }
        Ok(positions)
    }

    /// Sends on, as their decks say, the face-up cards that these moves have just put on top of discards.
    pub fn settle_discarded(&mut self, carries: &[Carry]) -> Result<(), Refusal> {
        let mut arrived: BTreeMap<DeckSlot, usize> = BTreeMap::new();
        for carry in carries {
            if let Place::Discards(home) = carry.to {
                *arrived.entry(home).or_default() += 1;
            }
        }
        arrived.into_iter().try_for_each(|(home, count)| self.settle(home, count))
    }

    fn settle(&mut self, deck: DeckSlot, count: usize) -> Result<(), Refusal> {
        let discards = Place::Discards(deck);
        let top = self.table.piles.cards(discards).iter().copied().enumerate().rev().take(count);
        // Where a face-down card went would say what it is.
        let shown: Vec<_> = top.filter(|(_, placed)| placed.look.face_up).collect();
        let (mut carries, mut events) = (Vec::new(), Vec::<(Place, Event)>::new());
        for (position, placed) in shown.into_iter().rev() {
            let (Some(card), home) = (self.table.face_of(&placed), placed.belongs()) else { continue };
            let (to, depth, look) = match card.after_draw() {
                AfterDraw::Discard if home == deck => continue,
                AfterDraw::Discard => (Place::Discards(home), Depth::Top, placed.look),
                AfterDraw::Return => (Place::Draw(home), Depth::Shuffled, placed.look.put_away()),
                AfterDraw::Remove => {
                    (Place::Removed(placed.card().home), Depth::Top, Look { joined: None, ..placed.look })
                }
                AfterDraw::Stack(name) => (Place::Stack(self.stack_called(name)?), Depth::Top, placed.look),
            };
            carries.push(Carry { position, to, depth, look });
            if events.iter().all(|(place, _)| *place != to) {
                let mut event = Event::new(What::Settled);
                event.facts.to = Some(self.table.name_of(to));
                events.push((to, event));
            }
            for (_, event) in events.iter_mut().filter(|(place, _)| *place == to) {
                event.facts.count += 1;
                event.open.push(&card);
            }
        }
        self.transfer(discards, &carries);
        events.into_iter().for_each(|(_, event)| self.record(event));
        Ok(())
    }
}

/// The entry of a look-up deck that was named. A name such as `7H` means a card, not an entry.
fn chosen_entry(source: &Source, typed: &str) -> Option<CardView> {
    let entries: Vec<_> = source.is_lookup().then(|| CardView::all_of(&source.named))?.collect();
    match find_card(typed, &entries) {
        Match::One(index) if crate::deck::PlayingFace::parse(typed).is_none() => entries.get(index).cloned(),
        _ => None,
    }
}
