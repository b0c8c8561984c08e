//! Dice as people write them: `d20`, `2d6+1`, `1d8 + 1d6 - 2`.

use std::fmt;
use std::str::FromStr;

use rand::{Rng, RngExt};

use super::Refusal;
use super::limits::{DICE, SIDES};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice {
    /// How many, negative for those that are taken away, and their sides.
    sets: Vec<(i16, u16)>,
    plus: i16,
}

impl Dice {
    /// What each die shows, negative if it is taken away, and the total.
    pub(super) fn roll(&self, rng: &mut dyn Rng) -> (Vec<i32>, i32) {
        let dice = self.sets.iter().flat_map(|set| std::iter::repeat_n(*set, set.0.unsigned_abs().into()));
        let pips: Vec<_> = dice
            .map(|(count, sides)| i32::from(count.signum()) * rng.random_range(1..=i32::from(sides)))
            .collect();
        let total = pips.iter().sum::<i32>() + i32::from(self.plus);
        (pips, total)
    }

    fn read(text: &str) -> Option<Self> {
        let mut dice = Self { sets: Vec::new(), plus: 0 };
        for term in text.replace('-', "+-").split('+') {
            let Some((count, sides)) = term.split_once('d') else {
                dice.plus = dice.plus.checked_add(term.parse().ok()?)?;
                continue;
            };
            let count = if matches!(count, "" | "-") { format!("{count}1").parse() } else { count.parse() };
            let (count, sides): (i16, u16) = (count.ok()?, sides.parse().ok()?);
            dice.sets.push((count != 0 && (1..=SIDES).contains(&sides)).then_some((count, sides))?);
        }
        let count: usize = dice.sets.iter().map(|(count, _)| usize::from(count.unsigned_abs())).sum();
        (1..=usize::from(DICE)).contains(&count).then_some(dice)
    }
}

impl FromStr for Dice {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        Self::read(&typed.to_lowercase().replace(char::is_whitespace, ""))
            .ok_or_else(|| Refusal::Dice(super::refusal::quote(typed)))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sets: String = self.sets.iter().map(|(count, sides)| format!("{count:+}d{sides}")).collect();
        out.write_str(sets.trim_start_matches('+'))?;
        if self.plus == 0 { Ok(()) } else { write!(out, "{:+}", self.plus) }
    }
}
