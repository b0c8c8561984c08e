//! Reading a range of depths in a pile, such as "bottom half".

use std::ops::Range;

pub(super) const EXAMPLES: &str = r#""bottom half", "top third", "bottom 10", "top", "5-10" or "25-75%""#;

/// The depths that `text` means in a pile of `size` cards, where 0 is the top card. They may lie past its end.
pub(super) fn depths(text: &str, size: usize) -> Option<Range<usize>> {
    let text = text.to_lowercase().replace('–', "-").replace(" to ", "-");
    let words: Vec<_> =
        text.split_whitespace().filter(|word| !["the", "card", "cards"].contains(word)).collect();
    let (end, extent) = match words.as_slice() {
        ["anywhere"] => return Some(0..size),
        [end @ ("top" | "bottom")] => (*end, 1),
        [end @ ("top" | "middle" | "bottom"), rest @ ..] => (*end, extent(&rest.concat(), size)?.min(size)),
        _ => return between(&words.concat(), size),
    };
    let start = match end {
        "top" => 0,
        "middle" => size.saturating_sub(extent) / 2,
        _ => size.saturating_sub(extent),
    };
    Some(start..start + extent)
}

/// A share is rounded down, so that the middle card of an odd pile is in neither half.
fn extent(text: &str, size: usize) -> Option<usize> {
    let share = match text {
        "half" => size / 2,
        "third" => size / 3,
        "quarter" => size / 4,
        "fifth" => size / 5,
        _ if text.ends_with('%') => percent(text, size)?,
        _ => return text.parse().ok(),
    };
    Some(share.max(1))
}

fn between(text: &str, size: usize) -> Option<Range<usize>> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    let range = if to.ends_with('%') {
        percent(from, size)?..percent(to, size)?
    } else {
        from.parse::<usize>().ok()?.checked_sub(1)?..to.parse().ok()?
    };
    (range.start <= range.end).then_some(range)
}

fn percent(text: &str, size: usize) -> Option<usize> {
    let share = text.trim_end_matches('%').parse::<usize>().ok().filter(|share| *share <= 100)?;
    Some(size * share / 100)
}
