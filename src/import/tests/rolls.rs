//! Roll tables, and tables that share a heading or a page.

use super::tables::{ods, sheet};
use super::*;
use crate::import::Role;

const SKY: &str = "d: 3x Rain | 2x Fog | Sun";

#[test]
fn a_roll_table_keeps_its_odds_in_any_format() {
    for (name, text) in [
        ("d.md", "| d6 | Result |\n|--|--|\n| 1-3 | Rain |\n| 4–5 | Fog |\n| 6 | Sun |"),
        (
            "d.md",
            "| | |\n|--|--|\n| **d6** | **Sky** |\n| **1-3** | Rain |\n| **4-5** | Fog |\n| **6** | Sun |",
        ),
        ("d.md", "- 1-3: Rain\n- 4-5: Fog\n- 6: Sun"),
        ("d.csv", "Roll (1d6),Sky\n3 or less,Rain\n4 to 5,Fog\n6+,Sun"),
        ("d.md", "# d\n1-3. Rain\n4-5. Fog\n6. Sun"),
        ("d.csv", "Result,Weight\nRain,3\nFog,2\nSun,1"),
        ("d.csv", "1-3,Rain\n4-5,Fog\n6,Sun"),
        ("d.csv", "Min,Max,Result\n1,3,Rain\n4,5,Fog\n6,6,Sun"),
        ("d.txt", "d6 Sky\n1-3 Rain\n4-5. Fog\n6 Sun"),
        ("d.txt", "1-3\tRain\n4-5\tFog\n6\tSun"),
        ("d.json", r#"{"1-3": "Rain", "4-5": "Fog", "6": "Sun"}"#),
        ("d.json", r#"["1-3 Rain", "4-5 Fog", "6 Sun"]"#),
        ("d.yaml", "- [1, 3, Rain]\n- [4, 5, Fog]\n- [6, 6, Sun]"),
        ("d.yaml", "- {roll: [1, 3], text: Rain}\n- {roll: [4, 5], text: Fog}\n- {roll: 6, text: Sun}"),
    ] {
        assert_eq!(names(&read(name, text)), SKY, "{text}");
    }
    let rows: [&[&str]; 4] = [&["W6", "Himmel"], &["1-3", "Rain"], &["4-5", "Fog"], &["6", "Sun"]];
    assert_eq!(names(&read("d.ods", ods(&sheet("Sheet1", &rows)))), SKY);
}

#[test]
fn the_dice_set_the_odds() {
    for (rows, expected) in [
        ("2d6,Result\n6-,Miss\n7-9,Mixed\n10+,Hit", "d: 15x Miss | 15x Mixed | 6x Hit"),
        ("Roll,Result\n2,Miss\n3-11,Mixed\n12,Hit", "d: Miss | 34x Mixed | Hit"),
        ("Chance,Result\n60,Miss\n95,Mixed\n100,Hit", "d: 60x Miss | 35x Mixed | 5x Hit"),
        ("Chance,Result\n60%,Miss\n35%,Mixed\n5%,Hit", "d: 60x Miss | 35x Mixed | 5x Hit"),
        ("Table,Roll,Result\nSky,1-2,Rain\nSea,1,Calm\nSea,2-3,Wild", "Sky: 2x Rain; Sea: Calm | 2x Wild"),
        ("d66,Result\n11-26,Miss\n31-65,Mixed\n66,Hit", "d: 12x Miss | 23x Mixed | Hit"),
        ("d%,Result\n01-90,Miss\n91-99,Mixed\n00,Hit", "d: 90x Miss | 9x Mixed | Hit"),
        ("d20,Result\n1,Miss\n2-17,Mixed\n18+,Hit", "d: Miss | 16x Mixed | 3x Hit"),
    ] {
        assert_eq!(names(&read("d.csv", rows)), expected);
    }
}

#[test]
fn ranges_that_are_no_rolls_set_no_copies() {
    for text in [
        "Name,Weight\nBow,2\nAxe,5",
        "Name,Range\nBow,2-6\nAxe,1",
        "Name,Level\nBow,1-4\nAxe,5-9",
        "Name,Damage (d6)\nBow,3\nAxe,5",
        "d6,Name,Copies\n1-5,Bow,1\n6,Axe,1",
    ] {
        assert_eq!(names(&read("d.csv", text)), "d: Bow | Axe", "{text}");
    }
    let options = Options { roles: vec![("Chances".into(), Role::Ignored)], ..Options::default() };
    assert_eq!(names(&file("d.csv", b"d6,Name\n1-5,Bow\n6,Axe", &options)), "d: Bow | Axe");
}

#[test]
fn a_slip_in_the_rolls_is_reported() {
    let reading = read("d.csv", "d10,Result\n1-3,Rain\n5-6,Fog\n2026-07-08,Hail\n9-10,Sun");
    remarks(&reading, Severity::Warning, "\"5-6\" does not follow");
    remarks(&reading, Severity::Warning, "\"2026-07-08\" is not a roll");
    remarks(
        &read("d.csv", "Coast,Hills,Result\n1-5,1-2,Rain\n6,3-6,Sun"),
        Severity::Warning,
        "\"Hills\" do not",
    );
}

#[test]
fn a_table_in_halves_has_the_cards_of_both() {
    for (name, text) in [
        (
            "d.md",
            "| d8 | Find | d8 | Find |\n|-|-|-|-|\n| 1 | Pin | 4 | Cork |\n| 2 | Key | 5-8 | Lint |\n| 3 | Die | | |",
        ),
        ("d.csv", "1,Pin,,4,Cork\n2,Key,,5-8,Lint\n3,Die,,,"),
        ("d.csv", "Name,Qty,,Name,Qty\nPin,1,,Cork,1\nKey,1,,Lint,4\nDie,1,,,"),
    ] {
        assert_eq!(names(&read(name, text)), "d: Pin | Key | Die | Cork | 4x Lint", "{text}");
    }
    reads_as(
        "d.txt",
        "1 Pin   4 Cork\n2 Key   5 Lint\n3 Die   6 Map",
        "d: Pin | Key | Die | Cork | Lint | Map",
    );
}

#[test]
fn roll_tables_beside_or_beneath_each_other_are_decks_of_their_own() {
    let beneath =
        "| d2 | Sky |\n|-|-|\n| 1 | Rain |\n| 2 | Sun |\n\n| d2 | Sea |\n|-|-|\n| 1 | Calm |\n| 2 | Wild |";
    for (name, text) in [("d.csv", "d2,Sky,d2,Sea\n1,Rain,1,Calm\n2,Sun,2,Wild"), ("d.md", beneath)] {
        assert_eq!(names(&read(name, text)), "d Sky: Rain | Sun; d Sea: Calm | Wild");
    }
    let continued = beneath.replace("| 1 | Calm", "| 3 | Calm").replace("| 2 | Wild", "| 4 | Wild");
    assert_eq!(names(&read("d.md", continued.replace("d2", "d4"))), "d: Rain | Sun | Calm | Wild");
    reads_as(
        "d.txt",
        "Sky\n1-2 Rain that\nnever ends\n3 Sun\n\nSea\n1 Calm\n2-3 Wild",
        "Sky: 2x Rain that never ends | Sun; Sea: Calm | 2x Wild",
    );
}

#[test]
fn equal_headings_under_different_parents_are_different_decks() {
    for (name, text) in [
        ("d.md", "# Lands\n## Coast\n### Sky\n- Rain\n## Hills\n### Sky\n- Snow"),
        ("d.yaml", "Coast:\n  Sky: [{name: Rain}]\n  Sea: []\nHills:\n  Sky: [{name: Snow}]"),
    ] {
        let told = names(&read(name, text)).replace(" Sky", "");
        assert_eq!(told, "Coast: Rain; Hills: Snow", "{text}");
    }
    let nested = "Coast: {Sky: [Rain], Inn: [Gull]}\nHills: {Sky: [Snow], Den: [Fox]}";
    reads_as("d.yaml", nested, "Coast Sky: Rain; Inn: Gull; Hills Sky: Snow; Den: Fox");
}

#[test]
fn nested_oracles_are_a_deck_each() {
    let collection = "_id: moor\ntitle: Moor\nauthors: [{name: Anon}]\noracles:\n  land:\n    name: Land\n    contents:
      sky:\n        name: Sky\n        dice: 1d6\n        column_labels: {roll: Roll, text: Result}\n        rows:
          - {roll: {min: 1, max: 5}, text: Rain}\n          - {roll: {min: 6, max: 6}, text: Sun}
      path:\n        name: Path\n        rows: [{min: 1, max: 1, text: Peat}, {min: 2, max: 3, text: Heath}]";
    reads_as("d.yaml", collection, "Sky: 5x Rain | Sun; Path: Peat | 2x Heath");
    let listed = r#"[{"Name": "Land", "Aliases": ["Moor"], "Oracles": [{"Name": "Sky", "Display": {"Title": "Sky"},
        "Table": [{"Floor": 1, "Ceiling": 5, "Result": "Rain"}, {"Floor": 6, "Ceiling": 6, "Result": "Sun"}]}]}]"#;
    reads_as("d.json", listed, "Sky: 5x Rain | Sun");
    reads_as("d.json", r#"{"tables": [{"name": "Sky", "entries": ["Rain", "Sun"]}]}"#, "Sky: Rain | Sun");
    reads_as(
        "d.md",
        "## Sky\n1. Rain\n2-3. Sun\n## Sea\n1-2: Calm\n3: Wild",
        "Sky: Rain | 2x Sun; Sea: 2x Calm | Wild",
    );
    let on_a_card = r#"[{"name": "Trap", "text": "Roll.", "odds": [{"roll": "1-5", "is": "Ow"}, {"roll": 6, "is": "Phew"}]}]"#;
    assert_eq!(names(&read("d.json", on_a_card)), "d: Trap");
}
