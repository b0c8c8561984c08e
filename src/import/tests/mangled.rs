use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::import::archive::Archive;
use crate::import::source::Usage;

pub(super) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

static FIXTURES: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(fixtures);

#[rustfmt::skip]
const SPLINTERS: [&str; 40] = [
    "", "\"", "'", "`", ",", ";", "\t", "\n", "|", "[", "]", "{", "}", ":", ": ", "- ", "#", "//", "/*", "\\", "<", ">",
    "<b>", "</b>", "&", "*first", "&a ", "{@", "é", "\0", "\u{feff}", "4294967296", "-1", "x", "=", "**", "cards",
    "Rank", "K", "Cutdeck settings",
];

#[derive(Clone, Debug)]
struct Cut {
    at: Index,
    length: usize,
    insert: Vec<u8>,
}

fn cuts() -> impl Strategy<Value = Vec<Cut>> {
    let insert = prop_oneof![4 => select(&SPLINTERS[..]).prop_map(Vec::from), 1 => vec(any::<u8>(), 0..3)];
    let length = prop_oneof![6 => 0..3usize, 1 => 0..200usize];
    vec((any::<Index>(), length, insert).prop_map(|(at, length, insert)| Cut { at, length, insert }), 1..6)
}

fn mangle(bytes: &[u8], cuts: &[Cut]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for cut in cuts {
        let start = cut.at.index(bytes.len() + 1);
        bytes.splice(start..(start + cut.length).min(bytes.len()), cut.insert.iter().copied());
    }
    bytes
}

/// Whatever comes in, the answer is decks or an error that says where and what to do.
fn answers(name: &str, bytes: &[u8], looks_up: bool) {
    let reading =
        file(name, bytes, &Options { draws_from: looks_up.then(|| "Standard".into()), ..Options::default() });
    assert_eq!(reading.decks.is_empty(), reading.has_errors());
    let faults = reading.link(Some(&built_in())).1;
    for error in reading.problems.iter().chain(&faults).filter(|problem| problem.is_error()) {
        assert!(error.line.is_some_and(|line| line > 0) && !error.hint.is_empty(), "{error}");
        assert_eq!(error.to_string().lines().count(), 2, "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_mangled_file_is_read_or_refused(fixture: Index, cuts in cuts(), looks_up in prop::bool::weighted(0.1)) {
        let (name, bytes) = fixture.get(&FIXTURES);
        answers(name, &mangle(bytes, &cuts), looks_up);
    }

    #[test]
    fn noise_is_read_or_refused(fixture: Index, noise in vec(select(&SPLINTERS[..]), 0..30), looks_up: bool) {
        answers(&fixture.get(&FIXTURES).0, noise.concat().as_bytes(), looks_up);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Damage to a zip itself fails its checksums, and never reaches the sheets.
    #[test]
    fn a_workbook_with_mangled_sheets_is_read_or_refused(name in select(&["market.xlsx", "market.ods"][..]), cuts in cuts()) {
        let (_, bytes) = FIXTURES.iter().find(|(fixture, _)| fixture == name).unwrap();
        let archive = Archive::unpack(bytes, &mut Usage::default()).unwrap();
        let is_sheet = |path: &str| path.ends_with("sheet1.xml") || path == "content.xml";
        let parts: Vec<_> = archive.files().map(|(path, bytes)| (path, mangle(bytes, if is_sheet(path) { &cuts } else { &[] }))).collect();
        answers(name, &zip(&parts.iter().map(|(path, bytes)| (*path, &bytes[..])).collect::<Vec<_>>()), false);
    }
}
