//! How many cards: `3`, `all`, or dice such as `2d6+1`.

use std::fmt;
use std::str::FromStr;

use rand::{Rng, RngExt};

use super::{Refusal, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Exactly(usize),
    All,
    Dice { dice: u16, sides: u16, plus: u16 },
}

impl Count {
    pub const ONE: Self = Self::Exactly(1);

    /// What was typed into a count option, which defaults to one.
    pub fn parse(typed: Option<&str>) -> Result<Self, Refusal> {
        typed.map_or(Ok(Self::ONE), str::parse)
    }

    /// None stands for all.
    pub(super) fn roll(self, rng: &mut dyn Rng) -> Option<usize> {
        match self {
            Self::Exactly(count) => Some(count),
            Self::All => None,
            Self::Dice { dice, sides, plus } => {
                let pips: usize = (0..dice).map(|_| usize::from(rng.random_range(1..=sides.max(1)))).sum();
                Some(pips + usize::from(plus))
            }
        }
    }
}

impl FromStr for Count {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let text = typed.to_lowercase().replace(char::is_whitespace, "");
        let dice = || {
            let (dice, rest) = text.split_once('d')?;
            let (sides, plus) = rest.split_once('+').unwrap_or((rest, "0"));
            let dice = if dice.is_empty() { 1 } else { dice.parse().ok()? };
            let (sides, plus) = (sides.parse().ok()?, plus.parse().ok()?);
            ((1..=limits::DICE).contains(&dice) && sides > 0).then_some(Self::Dice { dice, sides, plus })
        };
        match text.parse::<u32>() {
            Ok(count @ 1..) => Ok(Self::Exactly(count as usize)),
            _ if text == "all" => Ok(Self::All),
            _ => dice().ok_or_else(|| Refusal::Count(super::refusal::quote(typed))),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(out, "{count}"),
            Self::All => write!(out, "all"),
            Self::Dice { dice, sides, plus: 0 } => write!(out, "{dice}d{sides}"),
            Self::Dice { dice, sides, plus } => write!(out, "{dice}d{sides}+{plus}"),
        }
    }
}
