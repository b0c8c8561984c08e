use super::tables::{ods, sheet};
use super::*;
use crate::import::limits::{COLUMNS, DECKS_PER_FILE, FILE_BYTES, NESTING, UNPACKED_BYTES};

#[test]
fn a_file_deck_or_card_past_its_limit_is_refused() {
    refused_at("d.txt", vec![b'a'; FILE_BYTES + 1], 1, "10 MiB");
    reads_as("d.csv", "Name,Qty\nFog,19999\nTide,1", "d: 19999x Fog | Tide");
    refused_at("d.csv", "Name,Qty\nFog,19999\nTide,2", 3, "20000 cards");
    refused_at("d.csv", format!("Name,Text\nFog,{}", "a".repeat(16_000)), 2, "16000");
}

#[test]
fn too_many_columns_or_decks_are_refused() {
    refused_at("d.csv", format!("Name,Text{}", ",a".repeat(COLUMNS)), 1, "256 columns");
    let rows: String = (0..=DECKS_PER_FILE).map(|deck| format!("{deck},Fog\n")).collect();
    refused_at("d.csv", format!("Deck,Name\n{rows}"), 1, "500 decks");
}

#[test]
fn deep_nesting_is_refused() {
    let nested = |depth| format!("{}[\"Fog\"]{}", "{\"data\": ".repeat(depth), "}".repeat(depth));
    for name in ["d.json", "d.yaml"] {
        reads_as(name, &nested(NESTING - 1), "d: Fog");
        refused_at(name, nested(NESTING), 1, "nesting");
        refusal(name, "[".repeat(20_000));
    }
    refusal("d.toml", format!("a = {}", "[".repeat(20_000)));
}

#[test]
fn aliases_cannot_multiply_a_yaml_file() {
    let levels: String =
        (1..12).map(|at| format!("a{at}: &a{at} [{}]\n", format!("*a{},", at - 1).repeat(9))).collect();
    assert!(refusal("d.yaml", format!("a0: &a0 [x]\n{levels}")).cause.contains("aliases"));
    refusal("d.yaml", "a: &a [*a]");
}

#[test]
fn a_zip_that_unpacks_too_far_is_refused() {
    let mut bytes = zip(&[("d.txt", b"Fog")]);
    // The unpacked size stands 24 bytes into the file's entry in the zip's directory.
    let size = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    bytes[size..size + 4].copy_from_slice(&(UNPACKED_BYTES as u32 + 1).to_le_bytes());
    refused_at("d.zip", bytes, 1, "64 MiB");
}

#[test]
fn repeated_cells_cannot_multiply_a_sheet() {
    let one = sheet("S", &[&["Fog"]]);
    let repeated = |part: &str, what: &str| {
        ods(&one.replace(
            &format!("<table:table-{part}>"),
            &format!("<table:table-{part} table:number-{what}-repeated=\"4000000000\">"),
        ))
    };
    refused_at("d.ods", repeated("cell", "columns"), 1, "256 columns");
    assert!(refusal("d.ods", repeated("row", "rows")).cause.contains("250,000 rows"));
}

#[test]
fn only_as_many_errors_are_shown_as_someone_would_read() {
    let reading = read("d.csv", format!("Name,Qty\n{}", "Fog,x\n".repeat(100)));
    assert_eq!(reading.problems.len(), 21);
    remarks(&reading, Severity::Warning, "80 more");
}
