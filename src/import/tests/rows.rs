//! Every row is accounted for: no guess loses or multiplies cards, and structure is not content.

use proptest::prelude::*;

use super::*;

#[test]
fn numbers_without_a_heading_that_says_so_are_no_copies() {
    let codes = read("d.csv", "Hum a tune.;0\nSwap seats.;2\nName a river.;0\nStand up.;1");
    assert!(played(&codes)[0].1.iter().all(|card| card.copies == 1) && !codes.is_doubtful);

    let asked = read("d.csv", "Name,Kpl,Text\nFog,3,Stay in port.\nTide,1,Move on.");
    assert!(names(&asked) == "d: Fog | Tide" && asked.is_doubtful);
    remarks(&asked, Severity::Warning, "Is that the number of copies?");
}

#[test]
fn a_row_with_words_in_any_one_cell_is_a_card() {
    let reading = read(
        "d.csv",
        "Who rings the bell?,Who cuts the rope at night?\nThe mill stops.\n,Who oils the wheel?",
    );
    assert_eq!(names(&reading), "d: Who rings the bell? | The mill stops. | Who oils the wheel?");
}

#[test]
fn a_card_that_is_named_by_a_field_is_in_doubt() {
    assert!(read("d.csv", "Type,Text\nOmen,The lamp fails.\nOmen,").is_doubtful);
}

#[test]
fn a_second_table_with_headings_of_its_own_is_in_doubt() {
    assert!(read("d.csv", "Name,Text\nEel,Stings\nReef,Stops\n\nBoat,Oars\nSkiff,2").is_doubtful);
    assert!(!read("d.csv", "Name,Text\nEel,Stings\n\nReef,Stops\nGull,Steals").is_doubtful);
}

#[test]
fn merged_rows_and_a_close_call_are_in_doubt() {
    assert!(read("d.csv", "Name,Text\nNail,\"Two long\nBolt,Thick\nPin,Half\"\nPeg,Wood").is_doubtful);
    let close = read(
        "d.csv",
        "oak,slow and sure,late to every leaf that spring has to offer\nash,first to burn,soon gone",
    );
    assert!(close.is_doubtful && played(&close)[0].1[0].text == "slow and sure");
}

#[test]
fn numerals_codes_and_addresses_are_no_names() {
    for first in [["I", "IV"], ["tall-tree", "low-bush"], ["https://example.org/a", "https://example.org/b"]]
    {
        let reading =
            read("d.md", format!("|Mark|Tree|\n|--|--|\n|{}|The Oak|\n|{}|The Ash|", first[0], first[1]));
        assert_eq!(names(&reading), "d: The Oak | The Ash");
    }
}

#[test]
fn totals_sections_and_further_headings_are_no_cards() {
    let list = "3x Eel\n2x Reef\n\n4 silver spent (max 9)\n5 cards (min 5)\nCards up to Spring Tide";
    assert_eq!(names(&read("d.txt", list)), "d: 3x Eel | 2x Reef");
    let ydk = read("d.ydk", "#created by a tool\n#main\n111222\n333444\n#extra\n555666\n!side\n777888");
    assert_eq!(played(&ydk).iter().map(|(_, cards)| cards.len()).collect::<Vec<_>>(), [2, 1, 1]);

    let scratch = "Name,Weight,Does,,Budget,7\nEel,40,Stings a swimmer.\nReef,90,Stops a boat.";
    assert_eq!(names(&read("d.csv", scratch)), "d: Eel | Reef");
    let stacked = "Deck,Name,Mood,Text\nSea,Eel,Sly,Stings.\nDeck,Bird,Wings,Text\nSky,Gull,Wide,Steals.";
    reads_as("d.csv", stacked, "Sea: Eel = Stings. [Mood: Sly]; Sky: Gull = Steals. [Wings: Wide]");
    let essay = "# Omens\n## Fog\nStay in.\n### Variant\nOr row.\n## Tide\nMove on.";
    assert_eq!(names(&read("d.md", essay)), "Omens: Fog | Tide");
}

#[test]
fn named_tables_are_decks_and_a_card_with_paragraphs_is_a_card() {
    for key in ["items", "entries", "results"] {
        let tables = format!(
            r#"[{{"name": "Sky", "{key}": ["Rain", "Sun"]}}, {{"name": "Sea", "{key}": ["Calm", "Rough"]}}]"#
        );
        assert_eq!(names(&read("d.json", tables)), "Sky: Rain | Sun; Sea: Calm | Rough");
    }
    let cards = r#"[{"name": "Sky", "entries": ["It rains.", "Stay in."]}, {"name": "Sea", "entries": ["It is calm.", "Row."]}]"#;
    assert_eq!(names(&read("d.json", cards)), "d: Sky | Sea");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Each cell is empty, a number, a name, a sentence or a code. The last three say which row they are in.
    #[test]
    fn no_row_of_a_sheet_goes_missing_unreported(
        header in prop::sample::select(vec!["", "Name,Text,Cost\n", "Foo,Bar,Baz\n", "Text,Kind,Id\n"]),
        rows in prop::collection::vec([0..5_u8, 0..5, 0..5], 1..10),
    ) {
        let word = |row: usize| format!("zq{}", char::from(b'a' + row as u8));
        let cell = |row: usize, kind: u8| match kind {
            0 => String::new(),
            1 => (row % 3).to_string(),
            2 => format!("The {}", word(row)),
            3 => format!("Go and find the {} by noon.", word(row)),
            _ => format!("{}-icon", word(row)),
        };
        let lines: Vec<_> = rows.iter().enumerate().map(|(row, kinds)| kinds.map(|kind| cell(row, kind)).join(",")).collect();
        let reading = read("d.csv", format!("{header}{}", lines.join("\n")));
        let cards: Vec<_> = reading.drafts().flat_map(|draft| &draft.cards).collect();
        prop_assert!(cards.iter().all(|card| card.copies == 1) && cards.len() <= rows.len() + header.lines().count());
        for (row, _) in rows.iter().enumerate().filter(|(_, kinds)| kinds.iter().any(|kind| *kind > 1)) {
            let line = Some(row + 1 + header.lines().count());
            let is_named = reading.has_errors() || reading.problems.iter().any(|it| it.line == line);
            prop_assert!(is_named || format!("{cards:?}").contains(&word(row)), "row {row} of {lines:?}");
        }
    }
}
