//! What a cell's value looks like.

use unicode_normalization::UnicodeNormalization;

use super::limits::SHEET_SIDE;
use crate::deck::Color;

/// A count as people write one: `2`, `2.0`, `2,0`, `x2`, `2 copies`, `1,000`.
pub(super) fn count(value: &str) -> Option<u32> {
    let value = value.trim();
    if let Ok(count) = value.parse() {
        return Some(count);
    }
    if value.len() > 32 {
        return None;
    }
    let plain = value.nfkc().collect::<String>().to_lowercase();
    let unit = ["copies", "copy", "cards", "card", "pcs"].iter().find_map(|unit| plain.strip_suffix(unit));
    let number = unit.unwrap_or(&plain).trim_matches(['x', '×', ' ', '\'']);
    let number = match number.split_once([',', '.']) {
        Some((thousands, rest)) if rest.len() == 3 && rest.bytes().all(|byte| byte.is_ascii_digit()) => {
            // `1.000` is one in London and a thousand in Berlin.
            number.contains(',').then(|| format!("{thousands}{rest}"))?
        }
        _ => number.replace(',', "."),
    };
    let number: f64 = number.parse().ok()?;
    (number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number)).then_some(number as u32)
}

pub(super) fn is_number(value: &str) -> bool {
    let value = value.trim().trim_matches('*');
    value.contains(|c: char| c.is_ascii_digit())
        && value.chars().all(|c| c.is_ascii_digit() || "+-–.,".contains(c))
}

/// Too long or too punctuated to be a heading or a card's name.
pub(super) fn is_sentence(value: &str) -> bool {
    let value = value.trim();
    let words = value.split_whitespace().take(6).count();
    words > 5
        || value.len() > 90
        || (words > 1 && value.ends_with(['.', '!', '?']))
        || value.ends_with(['。', '？', '！'])
}

/// A sentence or a phrase, unlike a name in capitals such as `Rare Event`.
pub(super) fn is_prose(value: &str) -> bool {
    is_sentence(value) || value.split_whitespace().skip(1).any(|word| word.starts_with(char::is_lowercase))
}

/// What a person would not call a card: `12`, `XIV`, `c12`, `old_mill`, `paper-boat` or an address.
pub(super) fn is_code(value: &str) -> bool {
    let value = value.trim();
    let is_joined = value.contains(|c: char| c.is_ascii_digit() || c == '_' || c == '/')
        || value.contains(['-', '.']) && !value.contains(char::is_uppercase) && !value.ends_with('.');
    is_number(value)
        || value.chars().all(|c| "IVXL.".contains(c))
        || value.is_ascii() && !value.contains(' ') && is_joined
}

pub(super) fn is_web_address(value: &str) -> bool {
    ["https://", "http://"]
        .iter()
        .any(|scheme| value.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme)))
}

pub(super) fn is_picture_name(name: &str) -> bool {
    let name = SheetCell::parse(name).map_or(name, |cell| cell.path);
    let extension = name.trim().rsplit_once('.').map_or("", |(_, extension)| extension);
    ["png", "jpg", "jpeg", "gif", "webp"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// `faces.png#3x2:5` is the fifth cell of a sheet of three columns and two rows. Without `:5` it is the next.
pub(super) struct SheetCell<'a> {
    pub path: &'a str,
    pub size: (u32, u32),
    pub number: Option<usize>,
}

impl<'a> SheetCell<'a> {
    pub fn parse(written: &'a str) -> Option<Self> {
        let (path, cell) = written.trim().rsplit_once('#')?;
        Some(match cell.split_once(':') {
            Some((size, number)) => Self { path, size: grid_size(size)?, number: Some(number.parse().ok()?) },
            None => Self { path, size: grid_size(cell)?, number: None },
        })
    }
}

/// `3x2`, but not `750x1050`.
pub(super) fn grid_size(text: &str) -> Option<(u32, u32)> {
    let side = |number: &str| number.parse().ok().filter(|side| (1..=SHEET_SIDE).contains(side));
    text.split_once(['x', 'X', '×']).and_then(|(columns, rows)| side(columns).zip(side(rows)))
}

/// Without its `#`, a short code is likelier a word or a number: `Ace`, `100`.
pub(super) fn color(value: &str) -> Option<Color> {
    Color::parse(value).filter(|_| value.len() != 3 || !value.chars().all(|c| c.is_ascii_hexdigit()))
}

/// Whether numbers only count their own rows: 1, 2, 3.
pub(super) fn are_positions(numbers: &[u32]) -> bool {
    let steps = numbers.iter().zip(numbers.iter().skip(1));
    let in_order = steps.clone().filter(|(a, b)| a.checked_add(1) == Some(**b)).count();
    // A long list may skip a number or start again.
    numbers.len() >= 3 && in_order * 5 >= steps.count() * 4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them() {
        for two in ["2", " 2 ", "2.0", "2,00", "x2", "2×", "2 Copies", "２", "2e0", "'2"] {
            assert_eq!(count(two), Some(2), "{two}");
        }
        assert_eq!(count("1,000"), Some(1000));
    }

    #[test]
    fn what_is_not_plainly_a_count_is_none() {
        for value in ["several", "2.5", "-1", "NaN", "inf", "1.000", "2-3", "1e30", ""] {
            assert_eq!(count(value), None, "{value}");
        }
    }
}
