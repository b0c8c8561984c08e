//! Files as people have them, through the reader's public face.

mod doubts;
mod export;
mod folder;
mod limits;
mod lists;
mod looks;
mod mangled;
mod pictures;
mod rolls;
mod rows;
mod tables;
mod toml;
mod tools;
mod trees;

use std::io::{Cursor, Write};
use std::path::Path;

use super::{Options, Problem, Reading, Severity, built_in, file};
use crate::deck::{Card, DeckId};

fn fixtures() -> Vec<(String, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/decks");
    let read = |entry: std::fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())
    };
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| read(entry.unwrap())).collect();
    files.sort();
    files
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Reading {
    file(name, bytes.as_ref(), &Options::default())
}

/// Each deck's name and its cards as they are played.
fn played(reading: &Reading) -> Vec<(String, Vec<Card>)> {
    let (library, faults) = reading.link(Some(&built_in()));
    assert!(!reading.has_errors() && faults.is_empty(), "{:#?} {faults:#?}", reading.problems);
    let cards = |name| library.get(DeckId::of(name)).unwrap().deck().unwrap().cards().to_vec();
    reading.drafts().map(|draft| (draft.name.clone(), cards(&draft.name))).collect()
}

/// As in `Deck: 2x Name = text (source) [Label: value] | Next card; Next deck: …`.
fn outline(reading: &Reading) -> String {
    let card = |card: &Card| {
        let part = |before, text: &str, after| {
            if text.is_empty() { String::new() } else { format!("{before}{text}{after}") }
        };
        let copies = if card.copies == 1 { String::new() } else { format!("{}x ", card.copies) };
        let fields: String =
            card.fields.iter().map(|(label, value)| format!(" [{label}: {value}]")).collect();
        [copies, card.name.clone(), part(" = ", &card.text, ""), part(" (", &card.source, ")"), fields]
            .concat()
    };
    let deck = |(name, cards): &(String, Vec<Card>)| {
        format!("{name}: {}", cards.iter().map(card).collect::<Vec<_>>().join(" | "))
    };
    played(reading).iter().map(deck).collect::<Vec<_>>().join("; ")
}

/// An [`outline`] with nothing of a card but its copies and its name.
fn names(reading: &Reading) -> String {
    let card = |card: &Card| {
        if card.copies == 1 { card.name.clone() } else { format!("{}x {}", card.copies, card.name) }
    };
    let deck = |(name, cards): &(String, Vec<Card>)| {
        format!("{name}: {}", cards.iter().map(card).collect::<Vec<_>>().join(" | "))
    };
    played(reading).iter().map(deck).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn reads_as(name: &str, text: &str, expected: &str) -> Reading {
    let reading = read(name, text);
    assert_eq!(outline(&reading), expected, "{text}");
    reading
}

/// The first error, whether from reading or from linking.
#[track_caller]
fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> Problem {
    let reading = read(name, bytes);
    assert!(!reading.has_errors() || reading.decks.is_empty());
    let faults = reading.link(Some(&built_in())).1;
    let error = reading.problems.into_iter().chain(faults).find(Problem::is_error).expect("it was accepted");
    assert!(!error.hint.is_empty());
    error
}

#[track_caller]
fn refused_at(name: &str, bytes: impl AsRef<[u8]>, line: usize, words: &str) {
    let error = refusal(name, bytes).to_string();
    assert!(error.starts_with(&format!("{name}:{line}: ")) && error.contains(words), "{error}");
}

#[track_caller]
fn remarks(reading: &Reading, severity: Severity, words: &str) {
    let found = reading.problems.iter().any(|it| it.severity == severity && it.cause.contains(words));
    assert!(found, "{:#?}", reading.problems);
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ::zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, ::zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn png(shade: u8) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::GrayImage::from_pixel(2, 2, [shade].into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

const MARKET: &str = "market: 3x Lantern Seller = Buy a light, then haggle. (First Night) \
    | Crêpe Stall = Say \"yes\" to seconds. (First Night) | 2x Pickpocket = Lose a coin; gain a story. (Back Alleys)";

fn expected_of(fixture: &str) -> &'static str {
    if fixture == "market.txt" { "market: 3x Lantern Seller | Crêpe Stall | 2x Pickpocket" } else { MARKET }
}

#[test]
fn every_format_gives_the_same_deck() {
    assert_eq!(fixtures().len(), 10);
    for (name, bytes) in fixtures() {
        assert_eq!(outline(&read(&name, bytes)), expected_of(&name), "{name}");
    }
}

#[test]
fn a_text_file_reads_the_same_however_it_was_saved() {
    for (name, bytes) in fixtures() {
        let Ok(text) = String::from_utf8(bytes) else { continue };
        let marked = format!("\u{feff}{text}");
        let saved: [(&str, Vec<u8>); 8] = [
            ("BOM", marked.clone().into()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("UTF-16", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("big-endian UTF-16", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            ("UTF-16 without a mark", text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("Windows-1252", encoding_rs::WINDOWS_1252.encode(&text).0.into()),
            ("a code fence", format!("```\n{text}```\n").into()),
        ];
        for (how, bytes) in saved {
            assert_eq!(outline(&read(&name, bytes)), expected_of(&name), "{name} with {how}");
        }
    }
}

#[test]
fn other_alphabets_survive_their_old_encodings() {
    for (encoding, prompt) in [
        (encoding_rs::WINDOWS_1251, "Расскажите о своём самом странном сне"),
        (encoding_rs::SHIFT_JIS, "いちばん不思議だった夢について話してください"),
    ] {
        let reading = read("d.txt", encoding.encode(prompt).0);
        assert_eq!(outline(&reading), format!("d: {prompt}"));
        remarks(&reading, Severity::Guess, encoding.name());
    }
}

#[test]
fn a_txt_file_may_hold_another_format() {
    for (name, bytes) in fixtures().into_iter().filter(|(name, _)| name != "market.yaml") {
        assert_eq!(outline(&read("market.txt", bytes)), expected_of(&name), "{name}");
    }
}

#[test]
fn what_is_no_deck_is_refused_with_a_way_forward() {
    refused_at("cards.pdf", "%PDF-1.7", 1, "Save it as");
    refused_at("cards.csv", png(0), 1, "Save it as");
    refused_at("cards.xlsx", "Name,Text", 1, "not a real");
    for name in ["d.toml", "d.csv", "d.json", "d.yaml", "d.md", "d.txt"] {
        refused_at(name, " \n", 1, "no cards");
    }
}

#[test]
fn a_given_name_names_one_deck_or_the_category_of_several() {
    let options = Options { name: Some("Fair".into()), ..Options::default() };
    assert_eq!(outline(&file("d.txt", b"Fog", &options)), "Fair: Fog");
    let several = file("d.csv", b"Deck,Name\nDay,Sun\nNight,Moon", &options);
    assert_eq!(outline(&several), "Day: Sun; Night: Moon");
    assert!(several.drafts().all(|draft| draft.category == "Fair"));
}
