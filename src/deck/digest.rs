//! The hash that names decks, their versions and their pictures.

use sha2::{Digest, Sha256};

pub(super) fn digest<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut short = [0; N];
    short.iter_mut().zip(Sha256::digest(bytes)).for_each(|(slot, byte)| *slot = byte);
    short
}
