//! Every movement and decision of a run, hidden or not, for `cutdeck simulate` and for an author's error messages.

use serde_json::{Value, json};

use super::decision::Choice;
use super::ids::{CardId, ZoneId};
use super::kit::{Kit, Owner};

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Moved { cards: Vec<CardId>, from: ZoneId, to: ZoneId },
    Answered { seat: u8, name: String, answer: Choice, legal: Vec<Choice> },
    Printed(String),
}

impl Step {
    pub fn to_json(&self, kit: &Kit) -> Value {
        match self {
            Self::Moved { cards, from, to } => {
                json!({ "cards": codes(kit, cards), "from": zone_name(kit, *from), "to": zone_name(kit, *to) })
            }
            Self::Answered { seat, name, answer, legal } => {
                let legal: Vec<_> = legal.iter().map(|choice| choice_json(kit, choice)).collect();
                json!({ "seat": seat, "ask": name, "answer": choice_json(kit, answer), "legal": legal })
            }
            Self::Printed(text) => json!({ "print": text }),
        }
    }

    /// With seats counted from 1, as a file counts them.
    pub fn in_words(&self, kit: &Kit) -> Option<String> {
        match self {
            Self::Moved { .. } => None,
            Self::Answered { seat, name, answer: Choice::Seat(other), .. } => {
                Some(format!("seat {} {name}: seat {}", seat + 1, other + 1))
            }
            Self::Answered { seat, name, answer, .. } => Some(format!(
                "seat {} {name}: {}",
                seat + 1,
                choice_json(kit, answer).to_string().replace('"', "")
            )),
            Self::Printed(text) => Some(format!("printed {text}")),
        }
    }
}

pub fn codes(kit: &Kit, cards: &[CardId]) -> Vec<String> {
    cards.iter().map(|card| kit.code(*card)).collect()
}

fn zone_name(kit: &Kit, id: ZoneId) -> String {
    match kit.zone(id) {
        Some((zone, Owner::Seat(owner) | Owner::Team(owner))) => format!("{} {owner}", zone.name),
        zone => zone.map(|(zone, _)| zone.name.clone()).unwrap_or_default(),
    }
}

pub fn choice_json(kit: &Kit, choice: &Choice) -> Value {
    match choice {
        Choice::Card(card) => json!(kit.code(*card)),
        Choice::Cards(cards) => json!(codes(kit, cards)),
        Choice::Placed(card, zone) => json!([kit.code(*card), zone_name(kit, *zone)]),
        Choice::Word(word) => json!(word),
        Choice::Number(number) => json!(number),
        Choice::Seat(seat) => json!(seat),
        Choice::Zone(zone) => json!(zone_name(kit, *zone)),
    }
}
