//! A set-up as it was written, before it is checked. `docs/setups.md` explains each key.

use serde::{Deserialize, Serialize};

use super::button::Audience;
use super::model::{CounterPlan, SeenBy, StackPlan, TurnOrder};
use crate::deck::DeckId;
use crate::deck::lenient::{list, text};
use crate::serial::is_default;

/// The `[setup]` of a deck file. It takes its name and description from the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SetupDraft {
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub players: String,
    #[serde(deserialize_with = "list", skip_serializing_if = "is_default")]
    pub decks: Vec<String>,
    #[serde(deserialize_with = "list", skip_serializing_if = "is_default")]
    pub own_decks: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub hands: Option<SeenBy>,
    #[serde(skip_serializing_if = "is_default")]
    pub host: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub turns: TurnOrder,
    #[serde(skip_serializing_if = "is_default")]
    pub score_sheet: bool,
    #[serde(deserialize_with = "list", skip_serializing_if = "is_default")]
    pub rules: Vec<String>,
    #[serde(deserialize_with = "list", skip_serializing_if = "is_default")]
    pub hide: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub start: Vec<MoveDraft>,
    #[serde(skip_serializing_if = "is_default")]
    pub stacks: Vec<StackPlan>,
    #[serde(skip_serializing_if = "is_default")]
    pub counters: Vec<CounterPlan>,
    #[serde(skip_serializing_if = "is_default")]
    pub buttons: Vec<ButtonDraft>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ButtonDraft {
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub label: String,
    #[serde(skip_serializing_if = "is_default")]
    pub tap: bool,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub select: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub from: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub choose: String,
    #[serde(skip_serializing_if = "is_default")]
    pub who: Audience,
    #[serde(skip_serializing_if = "is_default")]
    pub ask: bool,
    #[serde(rename = "do", skip_serializing_if = "is_default")]
    pub moves: Vec<MoveDraft>,
}

/// One verb, from `move` to `round`, and the keys that go with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MoveDraft {
    #[serde(rename = "move", deserialize_with = "text", skip_serializing_if = "is_default")]
    pub amount: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub shuffle: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub reveal: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub show: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub judge: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub award: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub rotate: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub straighten: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub add: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub set: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub turn: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub round: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub from: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub to: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub face: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub card: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub refill: String,
    #[serde(skip_serializing_if = "is_default")]
    pub up_to: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub once: bool,
    #[serde(rename = "for", deserialize_with = "text", skip_serializing_if = "is_default")]
    pub whom: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub players: String,
}

impl SetupDraft {
    pub fn needs(&self) -> impl Iterator<Item = &String> {
        self.decks.iter().chain(&self.own_decks)
    }

    /// Follows a deck to its new name.
    pub fn rename_deck(&mut self, old: &str, new: &str) {
        let moves = self.start.iter_mut().chain(self.buttons.iter_mut().flat_map(|button| &mut button.moves));
        let places = moves.flat_map(|it| [&mut it.from, &mut it.to, &mut it.refill, &mut it.shuffle]);
        for name in self.decks.iter_mut().chain(&mut self.own_decks).chain(&mut self.hide).chain(places) {
            if let Some(pile) =
                ["", " discards"].iter().find(|it| DeckId::of(name) == DeckId::of(&format!("{old}{it}")))
            {
                *name = format!("{new}{pile}");
            }
        }
    }
}
