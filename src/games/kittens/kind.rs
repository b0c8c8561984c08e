//! Every kind of card. To add one, add a row to the table below: the rules, the menus and the computer players
//! all work from its effects.

use serde::{Deserialize, Serialize};

use crate::deck::names::fold;

/// One thing that a card does once nobody has stopped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Peek,
    Rearrange,
    Shuffle,
    Reverse,
    EndTurn,
    /// Hands the turns to the target, or else to the next player.
    Attack,
    DrawBottom,
    Favor,
}

/// Whom a card is played at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Nobody,
    Anyone,
    CardHolder,
}

pub struct Rule {
    /// How deck files spell the kind.
    pub key: &'static str,
    pub emoji: &'static str,
    pub name: &'static str,
    pub summary: &'static str,
    pub aim: Aim,
    /// Empty for a kind that cannot be played by itself. Only the last may end the turn or wait for a player.
    pub effects: &'static [Effect],
}

macro_rules! kinds {
    ($($kind:ident: $key:literal, $emoji:literal, $name:literal, $aim:ident, [$($effect:ident),*], $summary:literal;)*) => {
        /// What a card does. Many cards can share a kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Kind { $($kind),* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub fn rule(self) -> &'static Rule {
                match self {
                    $(Self::$kind => &Rule {
                        key: $key,
                        emoji: $emoji,
                        name: $name,
                        summary: $summary,
                        aim: Aim::$aim,
                        effects: &[$(Effect::$effect),*],
                    }),*
                }
            }
        }
    };
}

kinds! {
    Kitten: "kitten", "💥", "Kitten", Nobody, [],
        "Draw it without a defuse and you are out.";
    Defuse: "defuse", "🧯", "Defuse", Nobody, [],
        "Saves you from a kitten, which you then hide in the pile.";
    Nope: "nope", "🚫", "Nope", Nobody, [],
        "Cancels someone else's play, even a nope.";
    Attack: "attack", "😾", "Attack", Nobody, [Attack],
        "No draw for you; the next player takes two turns.";
    Targeted: "target", "🎯", "Targeted Attack", Anyone, [Attack],
        "No draw for you; a player you choose takes two turns.";
    Skip: "skip", "💤", "Skip", Nobody, [EndTurn],
        "Ends one turn without a draw.";
    Reverse: "reverse", "🔄", "Reverse", Nobody, [Reverse, EndTurn],
        "Turns the order of play around and ends one turn without a draw.";
    Bottom: "bottom", "🔻", "Draw from the Bottom", Nobody, [DrawBottom],
        "Ends one turn by drawing the bottom card.";
    Future: "future", "🔮", "See the Future", Nobody, [Peek],
        "Look at the top three cards.";
    Rearrange: "rearrange", "🪄", "Rearrange", Nobody, [Rearrange],
        "Look at the top three cards and put them in any order.";
    Shuffle: "shuffle", "🔀", "Shuffle", Nobody, [Shuffle],
        "Shuffles the draw pile.";
    Favor: "favor", "🎁", "Favor", CardHolder, [Favor],
        "A player you choose gives you a card they choose.";
    Cat: "cat", "🐈", "Cat", Nobody, [],
        "Does nothing alone. Play two or three alike to steal a card.";
}

impl Kind {
    /// Reads a kind by its key or its name, however it is spaced or capitalised.
    pub fn named(text: &str) -> Option<Self> {
        let text = fold(text);
        Self::ALL.iter().copied().find(|kind| text == kind.rule().key || text == fold(kind.rule().name))
    }

    pub fn does(self, effect: Effect) -> bool {
        self.rule().effects.contains(&effect)
    }
}
