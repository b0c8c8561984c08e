//! How a deck file points at cards: by rank and suit, or one by one.

use std::collections::HashMap;

use super::fault::{did_you_mean, quoted};
use super::limits::MAX_CHOICES;
use super::names::fold;
use super::playing::{AnyRank, AnySuit};
use super::{Card, Draft, Fault, PlayingFace, Spot, Suit};

/// A rank, a suit, or both. A missing half stands for any.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Choice {
    rank: Option<AnyRank>,
    suit: Option<AnySuit>,
}

impl Choice {
    /// Everything that a `rank` and a `suit` key stand for together. Both take lists; `rank` also takes
    /// ranges and whole cards. Two blank keys stand for nothing.
    pub(super) fn parse_all(rank: &str, suit: &str, spot: Spot) -> Result<Vec<Self>, Fault> {
        let mut suits: Vec<_> = items(suit).map(AnySuit::parse).collect();
        if suits.len() > MAX_CHOICES {
            return Err(too_many_choices(spot));
        } else if suits.is_empty() {
            suits.push(None);
        } else if items(rank).next().is_none() {
            return Ok(suits.into_iter().map(|suit| Self { rank: None, suit }).collect());
        }
        let mut choices = Vec::new();
        for item in items(rank) {
            if let Some(face) = whole_card(item).filter(|_| suits == [None]) {
                choices.push(Self { rank: Some(face.rank.into()), suit: Some(AnySuit::French(face.suit)) });
                continue;
            }
            let ranks = ranks(item, spot)?;
            if choices.len().saturating_add(ranks.len().saturating_mul(suits.len())) > MAX_CHOICES {
                return Err(too_many_choices(spot));
            }
            for rank in ranks {
                choices
                    .extend(suits.iter().map(|suit| Self { rank: Some(rank.clone()), suit: suit.clone() }));
            }
        }
        Ok(choices)
    }

    /// Every choice that would pick `card`.
    pub(super) fn all_for(card: &Card) -> Vec<Self> {
        let (rank, suit) = (card.any_rank(), card.any_suit());
        let is_joker = rank == Some(AnyRank::Joker);
        let (mut ranks, mut suits) = (vec![None], vec![None]);
        ranks.extend(rank.map(Some));
        // A jack also answers to 11, and a heart to "red".
        let number = card.face().and_then(|face| face.rank.number()).filter(|number| *number > 10);
        ranks.extend(number.map(|number| Some(AnyRank::Number(number))));
        if let Some(AnySuit::French(suit)) = suit {
            suits.push(Some(colour_of(suit)));
        }
        suits.extend(suit.map(Some));
        ranks
            .iter()
            .flat_map(|rank| suits.iter().map(|suit| Self { rank: rank.clone(), suit: suit.clone() }))
            // A red joker is not one of "the red cards".
            .filter(|choice| choice.rank.is_some() || (choice.suit.is_some() && !is_joker))
            .collect()
    }

    /// Whether this is spelt in a way that is known without seeing the deck, and so is no typo.
    pub(super) fn is_well_known(&self) -> bool {
        let is_known = |suit: &AnySuit| {
            matches!(suit, AnySuit::French(_)) || Suit::ALL.into_iter().any(|other| colour_of(other) == *suit)
        };
        !matches!(self.rank, Some(AnyRank::Other(_))) && self.suit.as_ref().is_none_or(is_known)
    }
}

pub(super) fn too_many_choices(spot: Spot) -> Fault {
    spot.fault(format!("the ranks and suits stand for more than {MAX_CHOICES} cards"), "Use narrower ranges.")
}

fn colour_of(suit: Suit) -> AnySuit {
    AnySuit::Other(if suit.is_red() { "red" } else { "black" }.to_owned())
}

/// The parts of a list such as "J, Q or K".
pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ';', '/', '&'])
        .flat_map(|part| part.split(" or "))
        .flat_map(|part| part.split(" and "))
        .map(str::trim)
        .filter(|item| !fold(item).is_empty())
}

fn whole_card(item: &str) -> Option<PlayingFace> {
    PlayingFace::parse(item).filter(|_| ends_of_range(item).is_none())
}

fn ends_of_range(item: &str) -> Option<(AnyRank, AnyRank)> {
    let (from, to) = ["-", "–", "—", "..", " to "].into_iter().find_map(|dash| item.split_once(dash))?;
    let end = |text| AnyRank::parse(text).filter(|rank| !matches!(rank, AnyRank::Other(_)));
    Some((end(from)?, end(to)?))
}

/// One rank, or all those of a range. An ace is low at the start of a range and high at its end.
fn ranks(item: &str, spot: Spot) -> Result<Vec<AnyRank>, Fault> {
    use AnyRank::{Jack, King, Knight, Number, Page, Queen};
    let backwards = || {
        let hint = "Write it from low to high, such as \"2-4\", \"A-5\" or \"10-A\".";
        spot.fault(format!("{} is not a range of ranks", quoted(item)), hint)
    };
    match ends_of_range(item) {
        None => Ok(AnyRank::parse(item).into_iter().collect()),
        Some((Number(from), Number(to))) if from <= to => {
            Ok((from..=to).take(MAX_CHOICES + 1).map(Number).collect())
        }
        // "5-1" is more likely a slip than five to the ace.
        Some((Number(_), Number(_))) if item.ends_with(|c: char| c.is_ascii_digit()) => Err(backwards()),
        Some((from, to)) => {
            let order = (1..=10).map(Number).chain([Page, Jack, Knight, Queen, King, Number(1)]);
            let mut ranks: Vec<_> = order.skip_while(|rank| *rank != from).collect();
            ranks.truncate(ranks.iter().position(|rank| *rank == to).ok_or_else(backwards)? + 1);
            Ok(ranks)
        }
    }
}

/// Ids are compared without their case, but unlike names with their punctuation.
pub(super) fn id_key(id: &str) -> String {
    id.trim().to_lowercase()
}

/// Finds the cards that a deck file names by id, by name or as `7H`. A guess is never good enough here.
#[derive(Debug, Default)]
pub(super) struct CardIndex {
    by_id: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
    by_face: HashMap<PlayingFace, Vec<usize>>,
}

impl CardIndex {
    pub(super) fn new(cards: &[Card]) -> Self {
        let mut this = Self::default();
        for (index, card) in cards.iter().enumerate() {
            this.by_name.entry(fold(&card.name)).or_default().push(index);
            if !card.id.is_empty() {
                this.by_id.entry(id_key(&card.id)).or_default().push(index);
            }
            if let Some(face) = card.face() {
                this.by_face.entry(face).or_default().push(index);
            }
        }
        this
    }

    /// The indexes of all the cards called `name`, of which there is at least one. `deck` is the one indexed.
    pub(super) fn named(&self, name: &str, deck: &Draft, spot: Spot) -> Result<&[usize], Fault> {
        let found = (self.by_id.get(&id_key(name)))
            .or_else(|| self.by_name.get(&fold(name)))
            .or_else(|| self.by_face.get(&PlayingFace::parse(name)?));
        found.map(Vec::as_slice).ok_or_else(|| {
            let known = deck.cards.iter().flat_map(|card| [card.id.as_str(), card.name.as_str()]);
            let hint = did_you_mean(name, known, "Write a card's name or id in full.");
            spot.fault(format!("{} has no card {}", quoted(&deck.name), quoted(name)), hint)
        })
    }
}
