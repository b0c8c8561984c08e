use proptest::collection::{btree_map, vec};
use proptest::prelude::*;

use super::mangled::seeded;
use super::*;
use crate::deck::{AfterDraw, Draft, Image};
use crate::import::export::{to_csv, to_toml, to_zip};
use crate::import::starter_files;

#[track_caller]
fn reads_back(draft: &Draft) {
    for (name, text) in [("other.toml", to_toml(draft)), ("other.csv", to_csv(draft))] {
        let reading = read(name, &text);
        assert_eq!(reading.problems, [], "{text}");
        assert_eq!(reading.drafts().collect::<Vec<_>>(), [draft], "{text}");
    }
}

#[test]
fn every_starter_deck_and_fixture_reads_back_identically() {
    let starter = starter_files().into_iter().filter(|(path, _)| path.ends_with(".toml"));
    for (name, bytes) in starter.map(|(path, bytes)| (path, bytes.to_vec())).chain(fixtures()) {
        read(&name, bytes).drafts().for_each(reads_back);
    }
}

fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = [
        "", "a", "é", " ", "\n", "\r", "\t", "\"", "'", ",", ";", "=", "-", "@", "<b>", "&amp;", "\\n", "2",
        "Name", "Text", "Total", "```",
    ];
    vec(prop::sample::select(pieces.to_vec()), 0..4).prop_map(|pieces| pieces.concat())
}

fn awkward_card() -> impl Strategy<Value = Card> {
    let fields = btree_map(awkward_text(), awkward_text(), 0..3).prop_map(Vec::from_iter).prop_shuffle();
    (vec(awkward_text(), 4), 0..3u32, vec(awkward_text(), 0..2), fields, any::<bool>()).prop_map(
        |(texts, copies, tags, fields, special)| Card {
            name: texts[0].clone(),
            text: texts[1].clone(),
            source: texts[2].clone(),
            rank: texts[3].clone(),
            image: special.then(|| Image::parse("https://example.org/a.png")),
            after_draw: special.then_some(AfterDraw::Remove),
            copies,
            tags,
            fields,
            ..Card::default()
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_deck_reads_back_identically(description in awkward_text(), cards in vec(awkward_card(), 0..4)) {
        reads_back(&Draft { name: "Sea".into(), description, refill: true, cards, ..Draft::default() });
    }

    #[test]
    fn no_cell_of_a_csv_starts_as_a_formula_does(cards in vec(awkward_card(), 1..4)) {
        let text = to_csv(&Draft { cards, ..Draft::default() });
        for row in csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).records() {
            prop_assert!(!row.unwrap().iter().any(|cell| cell.trim_start().starts_with(['=', '+', '-', '@'])), "{}", text);
        }
    }
}

#[test]
fn an_exported_csv_can_be_edited_and_saved_with_semicolons() {
    let exported = to_csv(&read("Sea.csv", "Name,Cost\nFog,-1").decks[0].draft);
    assert!(exported.starts_with("\u{feff}\"Name\",\"Text\",\"Copies\",\"Cost\","));
    let edited = exported.replace("\",\"", "\";\"") + "Tide;Drift.;2;;\r\n";
    reads_as("other.csv", &edited, "Sea: Fog [Cost: -1] | 2x Tide = Drift.");
}

#[test]
fn an_exported_zip_carries_the_pictures() {
    let first = read("d.zip", zip(&[("a/Sea.csv", b"Name,Image\nFog,../fog.png"), ("fog.png", &png(1))]));
    let again = read("other.zip", to_zip(&first.decks[0].draft, |id| first.pictures.get(id)).unwrap());
    assert_eq!(outline(&again), "Sea: Fog");
    assert_eq!(again.pictures.ids().map(|id| again.pictures.get(id).unwrap()).collect::<Vec<_>>(), [png(1)]);
}

#[test]
fn an_exported_csv_keeps_its_settings_without_any_card_and_warns_when_they_are_gone() {
    let cards = read("d.csv", "Name,Cost\nFog,1\nTide,2").decks[0].draft.cards.clone();
    let exported = to_csv(&Draft { name: "Sea".into(), refill: true, cards, ..Draft::default() });
    let without =
        |word| exported.split_inclusive("\r\n").filter(|row| !row.contains(word)).collect::<String>();

    let reading = reads_as("d.csv", &without("Fog"), "Sea: Tide [Cost: 2]");
    assert!(reading.decks[0].draft.refill && reading.problems.is_empty());
    let reading = reads_as("d.csv", &without("[deck]"), "d: Fog [Cost: 1] | Tide [Cost: 2]");
    remarks(&reading, Severity::Warning, "settings are lost");
    let twice = exported.clone() + exported.split_once("\r\n").unwrap().1;
    remarks(&read("d.csv", twice), Severity::Warning, "a second deck");
}

#[test]
fn an_exported_zip_reads_back_as_the_same_deck() {
    let sheet = b"Name,Image\nFog,art/fog.png\nMist,art/fog.png\nTide,tide.png";
    let first = read("d.zip", zip(&[("Sea.csv", sheet), ("art/fog.png", &png(1)), ("tide.png", &png(2))]));
    let again = read("other.zip", to_zip(&first.decks[0].draft, |id| first.pictures.get(id)).unwrap());
    assert_eq!(again.decks[0].draft, first.decks[0].draft);
}
