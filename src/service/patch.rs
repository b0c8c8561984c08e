//! The difference between two snapshots, so that an undo step costs a few bytes and not a whole table.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

/// The shortest run that is worth referring to.
const BLOCK: usize = 16;

/// Bytes to write out, then a run of the source to copy, as start and length.
#[derive(Serialize, Deserialize)]
struct Piece<'a>(#[serde(borrow, with = "serde_bytes")] &'a [u8], usize, usize);

/// A patch that [`apply`] turns `source` into `target` with.
pub fn between(source: &[u8], target: &[u8]) -> Result<Vec<u8>, rmp_serde::encode::Error> {
    let blocks: HashMap<&[u8], usize> = source.chunks_exact(BLOCK).zip((0..).step_by(BLOCK)).collect();
    let mut pieces = Vec::new();
    let mut rest = target;
    while !rest.is_empty() {
        let found = rest.windows(BLOCK).enumerate().find_map(|(at, block)| Some((at, *blocks.get(block)?)));
        let (at, from) = found.unwrap_or((rest.len(), source.len()));
        let (ours, theirs) = (rest.split_at(at), source.split_at(from));
        let back = common_length(ours.0.iter().rev(), theirs.0.iter().rev());
        let forward = common_length(ours.1.iter(), theirs.1.iter());
        pieces.push(Piece(ours.0.split_at(at - back).0, from - back, back + forward));
        rest = ours.1.split_at(forward).1;
    }
    rmp_serde::to_vec(&pieces)
}

/// None if the patch does not fit the source.
pub fn apply(source: &[u8], patch: &[u8]) -> Option<Vec<u8>> {
    let mut target = Vec::with_capacity(source.len());
    for Piece(literal, start, length) in rmp_serde::from_slice::<Vec<Piece>>(patch).ok()? {
        target.extend_from_slice(literal);
        target.extend_from_slice(source.get(start..start.checked_add(length)?)?);
    }
    Some(target)
}

fn common_length<'a>(one: impl Iterator<Item = &'a u8>, other: impl Iterator<Item = &'a u8>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_patch_restores_the_target_whatever_the_edits() {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..2000 {
            let alphabet = rng.random_range(1..=255);
            let source: Vec<u8> =
                (0..rng.random_range(0..200)).map(|_| rng.random_range(0..alphabet)).collect();
            let mut target = source.clone();
            for _ in 0..rng.random_range(0..5) {
                let start = rng.random_range(0..=target.len());
                let end = rng.random_range(start..=target.len());
                let inserted: Vec<u8> = (0..rng.random_range(0..30)).map(|_| rng.random()).collect();
                target.splice(start..end, inserted);
            }
            assert_eq!(apply(&source, &between(&source, &target).unwrap()), Some(target));
        }
    }

    #[test]
    fn a_small_change_to_a_large_snapshot_makes_a_small_patch() {
        let source: Vec<u8> = (0..20_000u16).flat_map(u16::to_be_bytes).collect();
        let mut target = source.clone();
        target.insert(100, 7);
        target.remove(30_000);
        assert!(between(&source, &target).unwrap().len() < 40);
    }

    #[test]
    fn a_patch_for_a_longer_source_is_refused() {
        let source: Vec<u8> = (0..200).collect();
        assert_eq!(apply(&source[..50], &between(&source, &source).unwrap()), None);
    }
}
