//! Dice, and the rolls that a table's rows are for.

use crate::deck::limits::MAX_CARDS;

/// From `low` to `high`. An open end, as in `10+` or `6 or less`, is `None`.
#[derive(Clone, Copy)]
pub(super) struct Roll {
    pub low: Option<u32>,
    pub high: Option<u32>,
}

impl Roll {
    pub fn parse(text: &str) -> Option<Self> {
        Self::starting(text).filter(|(_, rest)| rest.is_empty()).map(|(roll, _)| roll)
    }

    /// The `7`, `1-14`, `96–00`, `3 to 5` or `20+` that a text starts with, and the words after it.
    pub fn starting(text: &str) -> Option<(Self, &str)> {
        let (first, rest) = number(text.trim_start_matches(['*', '_', '`', '\'', '[', '(', ' ']))?;
        let after = |marks: &[&str]| marks.iter().find_map(|mark| rest.trim_start().strip_prefix(mark));
        let second = |marks| number(after(marks)?.trim_start()).map(|(digits, rest)| (value(digits), rest));
        let low: u32 = first.parse().ok()?;
        let range = second(&["--", "-", "–", "—", "−", "‑", "~", "～", "〜", "..", "to "])
            .filter(|(high, _)| *high >= low);
        let (low, high, rest) =
            if let Some((high, rest)) = range.or(second(&[",", "/"]).filter(|it| it.0 == low + 1)) {
                (Some(low), Some(high), rest)
            } else if let Some(rest) = rest.strip_prefix('+').or(after(&["or more", "or higher"])) {
                (Some(low), None, rest)
            } else if let Some(rest) =
                after(&["or less", "or lower"]).or(rest.strip_prefix('-').filter(|it| it.is_empty()))
            {
                (None, Some(low), rest)
            } else {
                (Some(value(first)), Some(value(first)), rest)
            };
        let rest = rest.trim_start_matches(['*', '_', '`', ']', ')', '.', ':', '：', '、']);
        Some((Self { low, high }, rest.trim_start_matches([' ', '\t', '-', '–', '—', '|', ':'])))
    }

    pub fn is_range(self) -> bool {
        self.low != self.high
    }

    /// Whether it begins a table anew after `earlier`.
    pub fn restarts(self, earlier: Self) -> bool {
        earlier.high.is_none() || self.low <= earlier.low
    }

    /// On a d66, 21 comes after 16.
    pub fn follows(self, earlier: Self) -> bool {
        let (Some(last), Some(next)) = (earlier.high, self.low) else { return false };
        next == last + 1 || (last > 10 && last % 10 == 6 && next == last + 5)
    }
}

fn number(text: &str) -> Option<(&str, &str)> {
    let (digits, rest) = text.split_at_checked(text.bytes().take_while(u8::is_ascii_digit).count())?;
    ((1..5).contains(&digits.len()) && !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
        .then_some((digits, rest))
}

/// A die's `0` is ten, and `00` a hundred.
fn value(digits: &str) -> u32 {
    digits.parse().ok().filter(|value| *value > 0).unwrap_or(10_u32.pow(digits.len() as u32))
}

/// Whether rolls start where a die does and follow on from each other, but for a slip or a new start.
pub(super) fn are_in_order(rolls: &[Roll]) -> bool {
    let [first, _, ..] = rolls else { return false };
    let steps = rolls.iter().zip(rolls.iter().skip(1));
    let follow = steps.clone().filter(|(earlier, next)| next.follows(**earlier)).count();
    let restart = steps.filter(|(earlier, next)| next.low == first.low && earlier.low != first.low).count();
    matches!(first.low, None | Some(0..=4 | 11 | 111))
        && follow > restart
        && (follow + restart) * 4 >= (rolls.len() - 1) * 3
}

#[derive(Clone, Copy)]
pub(super) struct Dice {
    pub count: u32,
    pub sides: u32,
}

impl Dice {
    /// The `d20`, `2d6`, `d%` or German `W6` among some words.
    pub fn named_in(text: &str) -> Option<Self> {
        text.split(|c: char| !c.is_ascii_alphanumeric() && c != '%').find_map(|word| {
            let (count, sides) = word.split_once(['d', 'D', 'w', 'W'])?;
            let count = if count.is_empty() { 1 } else { count.parse().ok()? };
            let sides = if matches!(sides, "%" | "00") { 100 } else { sides.parse().ok()? };
            ((1..10).contains(&count) && (2..=1000).contains(&sides)).then_some(Self { count, sides })
        })
    }

    /// For each total from 0, in how many ways it comes up. `None` if they are more than a deck may hold.
    pub fn ways(self) -> Option<Vec<u32>> {
        if let (1, 44 | 66 | 88 | 666) = (self.count, self.sides) {
            let is_face =
                |digit: char| digit.to_digit(10).is_some_and(|it| (1..=self.sides % 10).contains(&it));
            let comes_up = |total: u32| total * 10 > self.sides && total.to_string().chars().all(is_face);
            return Some((0..=self.sides).map(|total| u32::from(comes_up(total))).collect());
        }
        self.sides.checked_pow(self.count).filter(|all| *all as usize <= MAX_CARDS)?;
        let sides = self.sides as usize;
        Some((0..self.count).fold(vec![1], |ways: Vec<u32>, _| {
            let of_total = |total: usize| ways.iter().take(total).skip(total.saturating_sub(sides)).sum();
            (0..ways.len() + sides).map(of_total).collect()
        }))
    }
}

impl std::fmt::Display for Roll {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.low, self.high) {
            (Some(low), Some(high)) => write!(f, "{low}-{high}"),
            (Some(low), None) => write!(f, "{low}+"),
            (None, high) => write!(f, "{}-", high.unwrap_or(0)),
        }
    }
}
