//! What the reader says of its own result, and files that are nearly right.

use super::*;

#[test]
fn a_result_that_does_not_look_like_cards_is_doubted() {
    let keys: Vec<_> = (0..9).map(|key| format!("\"k{key}\": \"v\"")).collect();
    let dump = format!(r#"[{{"name": "All", "parts": [{{{}}}]}}]"#, keys.join(","));
    let essay = format!("{}\n\n- Fog", "The sea is wide. ".repeat(30));
    for (name, text, words) in [
        ("d.txt", "Cards\n<item n=\"Fog\"/>\n<item n=\"Tide\"/>", "markup"),
        ("d.py", "def draw(deck):\n    top = deck.pop()\n    return top", "code"),
        ("d.txt", "Fog;grey;3\nTide;wet;2", "rows of a table"),
        ("d.json", "[40311, 40312, 77]", "numbers"),
        ("d.txt", "4 Eel\n2 Reef\nBuilt on a rainy day.", "may be a remark"),
        ("d.json", &dump, "dump"),
        ("d.md", &essay, "went into no card"),
    ] {
        let reading = read(name, text);
        remarks(&reading, Severity::Warning, words);
        assert!(reading.is_doubtful, "{text}");
    }
}

#[test]
fn ordinary_cards_are_not_doubted() {
    let numbers = "Name,Color\n1,Red\n2,Blue";
    let others = [("d.csv", numbers), ("d.txt", "Say (or sing): hello\n<player> hops\nPay 1,000,000")];
    for (name, bytes) in fixtures().into_iter().chain(others.map(|(name, text)| (name.into(), text.into()))) {
        assert!(!read(&name, bytes).is_doubtful, "{name}");
    }
}

#[test]
fn long_deck_names_are_shortened_and_stay_apart() {
    let name = |middle| format!("{} {middle} {}", "Very ".repeat(12), "long ".repeat(8));
    let reading = read("d.csv", format!("Deck,Name\nBase,Fog\n{},Tide\n{},Gull", name("red"), name("blue")));
    assert_eq!(played(&reading).len(), 3);
    remarks(&reading, Severity::Warning, "shortened");
}

#[test]
fn the_rest_of_a_file_with_a_few_bad_rows_is_on_offer() {
    let text = "Name,Qty\nFog,1\nWait, then go,2\nTide,2\nGull,lots\nReef,1";
    let refused = read("d.csv", text);
    assert_eq!((refused.has_errors(), refused.rest), (true, Some(3)));
    let taken = file("d.csv", text.as_bytes(), &Options { take_rest: true, ..Options::default() });
    assert_eq!(outline(&taken), "d: Fog | 2x Tide | Reef");
    assert_eq!(taken.problems.iter().filter_map(|it| it.line).collect::<Vec<_>>(), [3, 5]);

    assert_eq!(read("d.csv", "Name,Qty\nFog,lots\nTide,few\nReef,1").rest, None);
    assert_eq!(read("d.csv", format!("{text}\nName,Qty,Text\nEel,1,Zap")).rest, None);
}
