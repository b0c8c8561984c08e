use super::*;

#[test]
fn a_list_of_cards_is_found_however_it_is_wrapped() {
    let cards = r#"[{"name": "Fog", "text": "Wait."}, {"title": "Tide", "effect": "Drift."}]"#;
    for (wrapper, deck) in [
        ("@", "d"),
        (r#"{"version": 2, "data": {"items": @}}"#, "d"),
        (r#"{"Sea": @}"#, "Sea"),
        (r#"{"name": "Sea", "tags": ["wet"], "anything": @}"#, "Sea"),
        (r#"{"meta": {"title": "Sea"}, "deck": @}"#, "Sea"),
        (r#"[{"deckName": "Sea", "cards": @}]"#, "Sea"),
        ("'use strict';\nexport const cards: Card[] = @;", "d"),
        ("export default @", "d"),
    ] {
        reads_as("d.json", &wrapper.replace('@', cards), &format!("{deck}: Fog = Wait. | Tide = Drift."));
    }
}

#[test]
fn cards_may_be_maps_columns_rows_or_lines() {
    for text in [
        r#"{"Fog": "Wait.", "Tide": "Drift."}"#,
        r#"{"cards": {"Fog": {"text": "Wait."}, "c2": {"name": "Tide", "text": ["Drift."]}}}"#,
        r#"{"Name": ["Fog", "Tide"], "Text": ["Wait.", "Drift."]}"#,
        r#"[["name", "text"], ["Fog", "Wait."], ["Tide", "Drift."]]"#,
        "{\"name\": \"Fog\", \"text\": \"Wait.\"}\n{\"name\": \"Tide\", \"text\": \"Drift.\"}\n",
    ] {
        reads_as("d.json", text, "d: Fog = Wait. | Tide = Drift.");
    }
    reads_as("d.json", r#"{"Fog": 3, "Tide": 1}"#, "d: 3x Fog | Tide");
}

#[test]
fn several_decks_keep_their_names_and_order() {
    for text in [
        r#"{"Night": ["Moon"], "Day": [{"name": "Sun"}]}"#,
        r#"{"decks": [{"name": "Night", "cards": ["Moon"]}, {"name": "Day", "cards": ["Sun"]}]}"#,
        r#"{"n": {"name": "Night", "cards": ["Moon"]}, "Day": {"cards": ["Sun"]}}"#,
        "const Night = ['Moon'];\nconst Day = ['Sun'];",
    ] {
        reads_as("d.json", text, "Night: Moon; Day: Sun");
    }
    reads_as(
        "d.json",
        r#"{"name": "Base", "white": ["Soup"], "black": ["Why _?"]}"#,
        "Base white: Soup; Base black: Why _?",
    );
}

#[test]
fn a_card_or_deck_may_be_named_like_a_key_or_like_another() {
    let text =
        r#"{"Cards": {"text": "a"}, "Info": {"text": "b"}, "back": {"text": "c"}, "Info": {"text": "d"}}"#;
    reads_as("d.json", text, "d: Cards = a | Info = b | back = c | Info = d");
    reads_as("d.json", r#"{"Name": "a", "Fog": "b"}"#, "d: Name = a | Fog = b");
    reads_as(
        "d.json",
        r#"{"keys": ["a"], "Source": ["b"], "Action": ["c"]}"#,
        "keys: a; Source: b; Action: c",
    );
}

#[test]
fn a_card_with_a_list_on_it_is_not_a_deck() {
    let text = r#"[{"name": "Eel", "moves": [{"name": "Zap", "text": "Ow."}]}, {"name": "Cod", "hp": 3}]"#;
    reads_as("d.json", text, "d: Eel = **Zap**\nOw. | Cod [hp: 3]");
}

#[test]
fn what_stands_beside_the_cards_is_reported() {
    let reading =
        reads_as("d.json", r#"{"suits": ["cups"], "mode": "x", "refill": true, "cards": ["Fog"]}"#, "d: Fog");
    remarks(&reading, Severity::Warning, "\"suits\"");
    remarks(&reading, Severity::Warning, "\"refill\" only works in a TOML");
    remarks(&reading, Severity::Guess, "\"mode\"");
}

#[test]
fn foundry_card_stacks_and_roll_tables_are_read() {
    let stack = r#"{"name": "Sea", "type": "deck", "description": "<p>Wet.</p>", "cards": [{"name": "Fog",
        "description": "", "faces": [{"name": "Fog", "text": "<p>Wait <em>here</em>.</p>", "img": null}],
        "face": 0, "value": 9, "sort": 100, "back": {"name": "Back"}}], "flags": {"core": {"a": 1}}}"#;
    let reading = reads_as("d.json", stack, "Sea: Fog = Wait *here*. [value: 9]");
    assert_eq!(reading.decks[0].draft.description, "Wet.");

    let table = r#"{"name": "Sky", "formula": "1d5", "results": [
        {"_id": "a", "type": 0, "text": "Rain", "img": "d20.svg", "weight": 1, "range": [1, 3], "drawn": false},
        {"name": "", "description": "<p>Sun</p>", "weight": 2, "range": [4, 5], "drawn": false}]}"#;
    remarks(
        &reads_as("d.json", table, "Sky: 3x Rain | 2x Sun"),
        Severity::Guess,
        "the range sets the copies",
    );
}

#[test]
fn tabletop_simulator_cards_go_by_their_nicknames() {
    let save = r#"{"SaveName": "", "ObjectStates": [{"Name": "Deck", "Nickname": "Loot", "DeckIDs": [100],
        "CustomDeck": {"1": {"FaceURL": "x"}}, "ContainedObjects": [{"Name": "Card", "Nickname": "Gem",
        "Description": "[b]Shiny[/b]", "CardID": 100, "Transform": {"posX": 0}}]}, {"Name": "Die", "Transform": {}}]}"#;
    reads_as("d.json", save, "Loot: Gem = **Shiny**");
    refused_at("d.json", save.replace("Gem", "").replace("[b]Shiny[/b]", ""), 1, "sprite sheet");
}

#[test]
fn rpg_cards_lines_become_subtitle_fields_and_text() {
    let text = r#"[{"count": "2", "title": "Oar", "icon": "oar", "color": "Red", "contents":
        ["subtitle | Tool", "rule", "property | Length | 6 ft", "text | Row.", "description | Swing | Ouch."]}]"#;
    let reading = reads_as("d.json", text, "d: 2x Oar = Row.\n**Swing** Ouch. [Length: 6 ft]");
    assert_eq!(reading.decks[0].draft.cards[0].subtitle, "Tool");
}

#[test]
fn sealdice_metadata_is_no_deck_but_a_hidden_deck_is() {
    let text =
        r#"{"_title": ["Sea"], "_author": ["a", "b"], "Catch": ["{_fish}"], "_fish": ["::3::Cod", "Eel"]}"#;
    remarks(&reads_as("d.json", text, "Catch: {_fish}; fish: 3x Cod | Eel"), Severity::Guess, "placeholders");
}

#[test]
fn yaml_keeps_words_as_typed_and_forgives_common_slips() {
    reads_as(
        "d.yaml",
        "// cards\n- No\n- 007\n- Fog: Wait.\n- name: Tide",
        "d: No | 007 | Fog = Wait. | Tide",
    );
    reads_as("d.yaml", "- Day: [Sun]\n- Night: [Moon]", "Day: Sun; Night: Moon");
    reads_as("d.yaml", "name: Day\ncards: [Sun]\n---\nname: Night\ncards: [Moon]", "Day: Sun; Night: Moon");
}

#[test]
fn broken_syntax_and_bad_counts_are_refused_at_their_line() {
    refused_at("d.json", "[\n{\"name\": \"Fog\"}\n{\"name\": \"Tide\"}]", 2, "not valid JSON: a comma");
    refused_at("d.json", "{\"a\":\n[\"Fog\",\n", 2, "no closing ]");
    refused_at("d.json", "[\n{\"name\": “Fog”}]", 2, "straight");
    refused_at("d.json", "[\n{\"name\": \"Fog\"},\n{\"name\": \"Tide\", \"qty\": -1}]", 3, "\"-1\"");
    refused_at("d.json", "{\"name\": [\"Fog\"],\n\"qty\": [1, 2]}", 2, "differ in length");
    refused_at("d.yaml", "cards:\n  - name: Fog\n    text: a: b", 3, "not valid YAML");
}

#[test]
fn a_capitalised_key_that_lists_words_is_a_deck() {
    let text = "name: Tales\nCharacters: [A thief]\nSettings: [A castle, A ship]";
    assert_eq!(reads_as("d.yaml", text, "Characters: A thief; Settings: A castle | A ship").problems, []);
    reads_as("d.yaml", "name: Tales\ndescription: Short\nSettings: [A ship]", "Tales: A ship");
    reads_as("d.json", r#"{"Village": [{"name": "Well"}], "Keys": ["Brass"]}"#, "Village: Well; Keys: Brass");
    reads_as("d.json", r#"{"cards": ["Well"], "Keys": ["Brass"]}"#, "d: Well; Keys: Brass");
}

#[test]
fn every_unused_entry_beside_decks_is_reported() {
    let text = r#"{"name": "Sea", "title": "Ocean", "color": "wet", "meta": {"version": 2, "source": "Core"},
        "keys": ["Brass"], "Info": {"Tide": "High"}, "date": "", "Village": [{"name": "Well"}]}"#;
    let reading = reads_as("d.json", text, "Sea: Well (Core)");
    remarks(&reading, Severity::Warning, "\"keys\"");
    remarks(&reading, Severity::Warning, "\"Info\"");
    remarks(&reading, Severity::Guess, "not read: \"title\", \"color\", \"version\"");
    assert_eq!(reading.problems.len(), 3);
}

#[test]
fn a_key_in_a_map_of_cards_that_gives_no_card_is_reported() {
    let text = r#"{"fool": "Begin", "title": "Rise", "date": "Dine", "back": "Return", "category": "Sort"}"#;
    let reading = reads_as("d.json", text, "Rise: fool = Begin");
    remarks(&reading, Severity::Guess, "\"title\" was read as the deck's name");
    remarks(&reading, Severity::Guess, "\"category\" was read as a setting");
    remarks(&reading, Severity::Warning, "\"date\"");
    remarks(&reading, Severity::Warning, "\"back\"");
}

#[test]
fn unused_parts_of_a_card_are_listed_as_left_out() {
    let text = r#"[{"name": "Fog", "source": {"name": "Core", "page": 4}, "art": {"by": "Anon"}}]"#;
    let reading = reads_as("d.json", text, "d: Fog (Core)");
    let left_out = reading.decks[0].columns.iter().filter(|it| it.role == crate::import::Role::Ignored);
    assert_eq!(left_out.map(|it| &it.heading).collect::<Vec<_>>(), ["source page", "art details"]);
}

#[test]
fn yaml_text_that_a_hash_cuts_short_is_reported() {
    let text = "- name: Café\n  text: Tâké card #3 now\n- name: Fan\n  text: #1 fan\n- name: Pay # coins";
    let reading = reads_as("d.yaml", text, "d: Café = Tâké card | Fan | Pay");
    remarks(&reading, Severity::Warning, "\"#3 now\"");
    remarks(&reading, Severity::Warning, "\"#1 fan\"");
    remarks(&reading, Severity::Guess, "\"# coins\"");

    let text = "# Sea\ncards: # all\n- name: \"No #1\" # best\n  text: |\n    Take #3\n- name: C#";
    assert_eq!(reads_as("d.yaml", text, "d: No #1 = Take #3 | C#").problems, []);
}
