//! Look-up decks: which entry is read when a card is drawn from another deck.

use std::collections::HashMap;

use super::fault::quoted;
use super::limits::MAX_CHOICES;
use super::names::fold;
use super::select::{Choice, too_many_choices};
use super::{Card, Draft, Fault, PlayingFace, Spot};

/// What an entry is filed under.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Heading {
    Choice(Choice),
    /// An entry without rank or suit is for the card of the same name.
    Name(String),
}

/// The entries of a look-up deck, as indexes into its cards. An entry with no copies is switched off.
#[derive(Debug, Default)]
pub(super) struct Entries(HashMap<Heading, Vec<u16>>);

impl Entries {
    /// `spot` says where the entry at an index was written.
    pub(super) fn new(entries: &[Card], spot: impl Fn(usize) -> Spot) -> Result<Self, Fault> {
        let mut filed: HashMap<_, Vec<u16>> = HashMap::new();
        let mut count = 0;
        for (index, entry) in in_use(entries) {
            let headings = headings_of(entry, spot(index.into()))?;
            count += headings.len().saturating_sub(1);
            if count > MAX_CHOICES {
                return Err(too_many_choices(spot(index.into())));
            }
            for heading in headings {
                let under = filed.entry(heading).or_default();
                // Two are enough to show an overlap.
                if under.len() < 2 && !under.contains(&index) {
                    under.push(index);
                }
            }
        }
        Ok(Self(filed))
    }

    pub(super) fn entry_for(&self, drawn: &Card) -> Option<u16> {
        self.all_for(drawn).first().copied()
    }

    fn all_for(&self, drawn: &Card) -> Vec<u16> {
        let mut found: Vec<u16> =
            headings_for(drawn).filter_map(|heading| self.0.get(&heading)).flatten().copied().collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Checks that every card of `source` has exactly one entry, and that no entry is misspelt.
    pub(super) fn check(&self, entries: &[Card], source: &Draft, spot: impl Fn(usize) -> Spot) -> Vec<Fault> {
        let mut faults = Vec::new();
        let mut missing = Vec::new();
        let mut reached = vec![false; entries.len()];
        let mut overlapping = vec![false; entries.len()];
        let mark = |flags: &mut [bool], index: u16| {
            flags.get_mut(usize::from(index)).is_some_and(|flag| !std::mem::replace(flag, true))
        };
        for (_, card) in in_use(&source.cards) {
            let found = self.all_for(card);
            for &index in &found {
                mark(&mut reached, index);
            }
            match *found.as_slice() {
                [] => missing.push(card),
                [first, second, ..] if mark(&mut overlapping, second) => {
                    let name =
                        |index| quoted(entries.get(usize::from(index)).map_or("", |entry| &entry.name));
                    faults.push(spot(second.into()).fault(
                        format!("{} and {} are both entries for {}", name(first), name(second), label(card)),
                        "Each card needs exactly one entry. Narrow the rank or suit of one of them.",
                    ));
                }
                _ => {}
            }
        }
        for ((index, entry), _) in (0..).zip(entries).zip(reached).filter(|(_, reached)| !reached) {
            // An entry for jokers is harmless with a pack that has none.
            let is_spare = |heading: &Heading| matches!(heading, Heading::Choice(it) if it.is_well_known());
            if entry.copies > 0 && !headings_of(entry, spot(index)).is_ok_and(|all| all.iter().all(is_spare))
            {
                faults.push(stray_entry(entry, source, spot(index)));
            }
        }
        if !missing.is_empty() {
            faults.push(missing_entries(&missing, source));
        }
        faults
    }
}

fn in_use(cards: &[Card]) -> impl Iterator<Item = (u16, &Card)> {
    (0..=u16::MAX).zip(cards).filter(|(_, card)| card.copies > 0)
}

fn headings_of(entry: &Card, spot: Spot) -> Result<Vec<Heading>, Fault> {
    let mut choices = Choice::parse_all(&entry.rank, &entry.suit, spot)?;
    if choices.is_empty() {
        match PlayingFace::parse(&entry.name) {
            Some(face) => choices = Choice::parse_all(&face.to_string(), "", spot)?,
            None => return Ok(vec![Heading::Name(fold(&entry.name))]),
        }
    }
    Ok(choices.into_iter().map(Heading::Choice).collect())
}

fn headings_for(drawn: &Card) -> impl Iterator<Item = Heading> {
    Choice::all_for(drawn).into_iter().map(Heading::Choice).chain([Heading::Name(fold(&drawn.name))])
}

fn label(card: &Card) -> String {
    card.face().map_or_else(|| quoted(&card.name), |face| face.to_string())
}

fn stray_entry(entry: &Card, source: &Draft, spot: Spot) -> Fault {
    let rank = if entry.rank.is_empty() {
        String::new()
    } else {
        format!(", with the rank {},", quoted(&entry.rank))
    };
    let numbers = entry.rank.split(['-', '/', '.']).filter(|part| part.parse::<u16>().is_ok());
    let hint = match numbers.count() {
        3 => "A spreadsheet makes a date of 2-4. Format the column as text, and type the ranks again.",
        _ => "Give it a rank such as \"7\", \"2-4\" or \"7H\", a suit such as \"hearts\", or both.",
    };
    spot.fault(
        format!("the entry {}{rank} is for no card of {}", quoted(&entry.name), quoted(&source.name)),
        hint,
    )
}

fn missing_entries(missing: &[&Card], source: &Draft) -> Fault {
    const SHOWN: usize = 8;
    let mut listed = missing.iter().take(SHOWN).map(|card| label(card)).collect::<Vec<_>>().join(", ");
    if missing.len() > SHOWN {
        listed = format!("{listed} and {} more", missing.len() - SHOWN);
    }
    Spot::Deck { key: "draws_from" }.fault(
        format!("there is no entry for {listed} of {}", quoted(&source.name)),
        "Add entries with their rank, suit or name, or widen one to a range such as rank = \"2-4\".",
    )
}
