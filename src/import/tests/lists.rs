use super::*;
use crate::import::Role;

#[test]
fn a_prompt_keeps_its_commas_colons_and_numbers() {
    let text = "3 wishes, no more\n\n[You] sing\nDare: hop\n#1 fan\n1984 was loud";
    reads_as("d.txt", text, "d: 3 wishes, no more | [You] sing | Dare: hop | #1 fan | 1984 was loud");
}

#[test]
fn numbering_and_bullets_are_not_copies() {
    for text in ["1. Fog\n2) Tide\n3 - Gull", "1 Fog\n2 Tide\n3 Gull", "# Sea\n- Fog\n* Tide\n• Gull"] {
        reads_as("d.txt", text, "d: Fog | Tide | Gull");
    }
}

#[test]
fn deck_lists_have_counts() {
    for text in
        ["4 Fog\n1 Tide\n2 Gull", "Weather (5)\n4x Fog\nTide\nBirds:\n2 x Gull", "Fog x4\nTide\nGull (x2)"]
    {
        reads_as("d.txt", text, "d: 4x Fog | Tide | 2x Gull");
    }
}

#[test]
fn numbers_taken_for_numbering_can_be_made_copies() {
    let options = Options { roles: vec![("Number".into(), Role::Copies)], ..Options::default() };
    assert_eq!(outline(&file("d.txt", b"1 Fog\n2 Tide\n3 Gull", &options)), "d: Fog | 2x Tide | 3x Gull");
}

#[test]
fn lines_are_split_into_name_and_text_only_if_all_have_a_name_of_their_own() {
    reads_as("d.txt", "Fog: Wait.\nTide - Drift.", "d: Fog = Wait. | Tide = Drift.");
    reads_as("d.txt", "Dare: hop\nDare: sing", "d: Dare: hop | Dare: sing");
}

#[test]
fn with_draws_from_a_line_starts_with_its_ranks() {
    let options = Options { draws_from: Some("Standard".into()), ..Options::default() };
    let reading = file("d.txt", b"A: Dawn\n2-10 A long road\nJ, Q, K: Company", &options);
    assert_eq!(outline(&reading), "d: Dawn | A long road | Company");
}

#[test]
fn markdown_lists_are_named_by_their_headings() {
    let text = "# Sea\nAbout it.\n## Calm\n- **Fog**: Wait *here*.\n- **Never** row\n## Rough\n1. Gale\n## Notes\n- print";
    let reading = reads_as("d.md", text, "Calm: Fog = Wait *here*. | Never row; Rough: Gale");
    remarks(&reading, Severity::Guess, "About it.");
}

#[test]
fn markdown_may_have_a_card_per_heading() {
    reads_as(
        "d.md",
        "# Sea\n## Fog\nWait.\n\nThen go.\n## Tide\nDrift.",
        "Sea: Fog = Wait.\n\nThen go. | Tide = Drift.",
    );
}

#[test]
fn a_markdown_cell_may_hold_a_pipe() {
    reads_as("d.md", "Name | Text\n--|--\nFog | hide \\| **run**", "d: Fog = hide | **run**");
}

#[test]
fn a_count_that_is_taken_out_of_a_line_is_reported() {
    let reading = reads_as(
        "d.txt",
        "Skip\nDamage x2\nScore (x3)\nHeal x2.",
        "d: Skip | 2x Damage | 3x Score | Heal x2.",
    );
    remarks(&reading, Severity::Guess, "\"Damage x2\" was read as \"Damage\"");
    remarks(&reading, Severity::Guess, "likewise on line 3");
    remarks(&read("d.txt", "4 Fog\n1 Tide\nDamage x2"), Severity::Guess, "\"Damage x2\"");
    remarks(&read("d.md", "- Skip\n- Damage x2"), Severity::Guess, "\"Damage x2\"");
}

#[test]
fn the_two_of_cups_is_one_card() {
    reads_as(
        "d.txt",
        "Ace of Cups\n2 of Cups\n3 of Cups\n4 of Cups",
        "d: Ace of Cups | 2 of Cups | 3 of Cups | 4 of Cups",
    );
    reads_as("d.txt", "2 of Hearts\n2 of Spades\n5 Of Clubs", "d: 2 of Hearts | 2 of Spades | 5 Of Clubs");
}

#[test]
fn numbers_that_are_not_copies_after_all_go_back_into_the_text() {
    let options = Options { roles: vec![("Number".into(), Role::Ignored)], ..Options::default() };
    assert_eq!(
        outline(&file("d.txt", b"10 coins\n3 torches\nA key", &options)),
        "d: 10 coins | 3 torches | A key"
    );
}

#[test]
fn headings_with_a_colon_make_decks_and_pairs_of_lines_make_cards() {
    let decks = reads_as("d.txt", "Village:\nWell\nInn\n\nForest:\nOak", "Village: Well | Inn; Forest: Oak");
    remarks(&decks, Severity::Guess, "names of decks");
    reads_as("d.txt", "Finish this:\nSing a song\nHop", "d: Finish this: | Sing a song | Hop");
    let pairs = reads_as(
        "d.txt",
        "Well\nIt is dry.\n\nMayor\nShe calls.",
        "d: Well = It is dry. | Mayor = She calls.",
    );
    remarks(&pairs, Severity::Guess, "pair of lines");
    reads_as("d.txt", "Well\nInn\n\nOak\nDen", "d: Well | Inn | Oak | Den");
}
