//! A short hash that every build of Cutdeck agrees on, for what is stored or passes between processes.
//!
//! The standard library's hasher may change with Rust. This one is SipHash-1-3 with a zero key, for good.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::LazyLock;

use siphasher::sip::SipHasher13;

/// Of plain bytes, which is the choice wherever a wrong value would repeat a move.
pub fn of_bytes(bytes: &[u8]) -> u64 {
    SipHasher13::new().hash(bytes)
}

/// Of any value. How a type feeds a hasher is not promised either, so the test below pins that.
pub fn of(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = SipHasher13::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Several times quicker, but good only within this process, and only where a wrong value would show nobody a secret.
pub fn transient(value: &(impl Hash + ?Sized)) -> u64 {
    static HASHER: LazyLock<foldhash::quality::RandomState> = LazyLock::new(Default::default);
    HASHER.hash_one(value)
}

#[cfg(test)]
mod tests {
    #[test]
    fn fingerprints_are_those_that_released_builds_stored() {
        assert_eq!(super::of_bytes(b"cutdeck"), 5_490_518_995_507_408_445);
        #[cfg(all(target_pointer_width = "64", target_endian = "little"))]
        assert_eq!(super::of(&("Ace", Some(7_u32), [true, false], vec![1_u8])), 6_113_028_532_718_301_971);
    }
}
