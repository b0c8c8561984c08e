//! Counting typing slips, fast enough to try 20,000 names at every keystroke.
//!
//! This is Myers' bit-parallel search with Hyyrö's term for swapped neighbours. Each bit of a word is a row
//! of the usual edit-distance table, so a name costs a few operations a character and no allocation.

/// Characters that are compared, at the start of the typed text and of each name. At most 64 would fit.
const REACH: usize = 48;

/// Typed text, prepared for comparing with many names.
pub(super) struct Pattern {
    text: String,
    len: usize,
    /// For each character, the places in `text` that hold it.
    ascii: [u64; 128],
    others: Vec<(char, u64)>,
}

impl Pattern {
    pub(super) fn new(typed: &str) -> Self {
        let text: String = typed.chars().take(REACH).collect();
        let (mut ascii, mut others) = ([0; 128], Vec::new());
        for (place, c) in text.chars().enumerate() {
            if let Some(places) = ascii.get_mut(c as usize) {
                *places |= 1 << place;
            } else if let Some((_, places)) = others.iter_mut().find(|(other, _)| *other == c) {
                *places |= 1 << place;
            } else {
                others.push((c, 1 << place));
            }
        }
        Self { len: text.chars().count(), text, ascii, others }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The fewest characters to add, drop, change or swap for the pattern to occur in `name`.
    pub(super) fn slips_within(&self, name: &str) -> usize {
        let Some(last_row) = self.len.checked_sub(1) else { return 0 };
        let (mut rises, mut falls, mut level, mut matched_before) = (u64::MAX, 0, 0, 0);
        let (mut slips, mut fewest) = (self.len, self.len);
        for c in name.chars().take(REACH) {
            let matched = self.places_of(c);
            let swapped = ((!level & matched) << 1) & matched_before;
            level = ((matched & rises).wrapping_add(rises) ^ rises) | matched | falls | swapped;
            let (grows, shrinks) = (falls | !(level | rises), level & rises);
            slips = slips + ((grows >> last_row) & 1) as usize - ((shrinks >> last_row) & 1) as usize;
            fewest = fewest.min(slips);
            rises = (shrinks << 1) | !(level | (grows << 1));
            falls = level & (grows << 1);
            matched_before = matched;
        }
        fewest
    }

    fn places_of(&self, c: char) -> u64 {
        let other = || self.others.iter().find(|(other, _)| *other == c).map(|(_, places)| places);
        self.ascii.get(c as usize).or_else(other).copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn slips_are_the_edit_distance_to_the_nearest_part_of_the_name() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut word = || -> Vec<char> {
            (0..rng.random_range(0..9)).map(|_| *['a', 'b', 'c', 'ж'].choose(&mut rng).unwrap()).collect()
        };
        for _ in 0..600 {
            let (typed, name) = (String::from_iter(word()), word());
            let parts = (0..=name.len()).flat_map(|end| (0..=end).map(move |start| start..end));
            let expected =
                parts.map(|part| strsim::osa_distance(&typed, &String::from_iter(&name[part]))).min();
            let name = String::from_iter(name);
            assert_eq!(Some(Pattern::new(&typed).slips_within(&name)), expected, "{typed} in {name}");
        }
    }
}
