//! Deck lists, and what other tools export.

use super::*;

const BOARDS: &str = "d: 4x Eel | 2x Reef; d Sideboard: 3x Net";

#[test]
fn a_sideboard_is_a_deck_of_its_own() {
    for (name, text) in [
        ("d.txt", "Deck\n4 Eel\n2 Reef\n\nSideboard\n3 Net"),
        ("d.txt", "4\tEel\n2\tReef\nSideboard:\n3\tNet"),
        ("d.dec", "// Fish\n4 Eel\n2 Reef\nSB: 3 Net"),
        ("d.txt", "4x Eel\n2x Reef\n// Sideboard (3)\nTools (3)\n3x Net"),
        ("d.dck", "[metadata]\nName=d\n[Main]\n4 Eel|SEA|1\n2 Reef|SEA\n[Sideboard]\n3 Net|SEA"),
        ("d.txt", "4x Eel (sea) 1 [Fish]\n2x Reef (sea) 2 [Land]\n3x Net (sea) 3 [Sideboard]"),
        ("d.csv", "Name,Qty,Sideboarded\nEel,4,No\nReef,2,No\nNet,3,Yes"),
        ("d.csv", "Name,Qty,Board\nEel,4,main\nReef,2,main\nNet,3,side"),
    ] {
        assert_eq!(names(&read(name, text)), BOARDS, "{text}");
    }
    reads_as("d.txt", "1 Eel\n2 Reef\nSideboard\n3 Net", "d: Eel | 2x Reef; d Sideboard: 3x Net");
    reads_as("d.txt", "Commander\n1 Squid\n\n4 Eel\n4 Reef", "d Commander: Squid; d: 4x Eel | 4x Reef");
    reads_as("d.txt", "36 Eel\n24 Reef\n\n15 Net", "d: 36x Eel | 24x Reef; d Sideboard: 15x Net");
    reads_as("d.txt", "45 Eel\n\n15 Reef", "d: 45x Eel | 15x Reef");
}

#[test]
fn headings_totals_and_details_are_not_cards() {
    for text in [
        "Fish: 1\n4 Eel\n\nPlaces - 2\n2 Reef\n\nTotal Cards: 6",
        "*** My list ***\n##Fish - 4\n* 4 Eel\n##Places - 2\n* 2 Reef",
        "Fish\n4 Eel\n\nPlaces: 2\n2 Reef",
        "About\nName d\n\nDeck\n4 Eel\n2 Reef",
        "Format: Casual\nAuthor: Anon\nhttps://example.org/d\n4 Eel\n2 Reef\n6 cards",
        "d\n\nFish\n4 Eel\n\nPlaces\n2 Reef",
        "4 Creatures\n4 Eel\n\n2 Lands\n2 Reef",
    ] {
        let reading = reads_as("d.txt", text, "d: 4x Eel | 2x Reef");
        assert!(reading.problems.iter().all(|it| it.severity == Severity::Guess), "{text}");
    }
    remarks(&read("d.txt", "4 Eel\n2 Reef\nTotal: 7"), Severity::Warning, "add up to 6");
    reads_as("d.txt", "4 Spells\n2 Wild Card\nJoker", "d: 4x Spells | 2x Wild Card | Joker");
}

#[test]
fn set_codes_and_tags_are_not_part_of_a_name() {
    for text in [
        "4 Eel (SEA) 12 *F*\n2 Old Reef (S2) 7a #Land #!Wet",
        "4 Eel SEA 12\n2 Old Reef PR-S 7",
        "4 [SEA] Eel\n2 [SEA:7] Old Reef",
    ] {
        assert_eq!(names(&read("d.txt", text)), "d: 4x Eel | 2x Old Reef", "{text}");
    }
    let card = read("d.txt", "4 Eel (SEA) 12 #Fish #Big one").decks.remove(0).draft.cards.remove(0);
    assert_eq!((card.source.as_str(), card.tags), ("SEA 12", vec!["Fish".to_owned(), "Big one".to_owned()]));
    reads_as(
        "d.txt",
        "4 Potion (Red)\n2 Room #3\n2 Coat (XXL)",
        "d: 4x Potion (Red) | 2x Room #3 | 2x Coat (XXL)",
    );
}

#[test]
fn xml_deck_lists_are_read_and_other_xml_is_refused() {
    for text in [
        r#"<?xml version="1.0"?><cockatrice_deck><deckname>d</deckname><zone name="main"><card number="4" name="Eel"/>
            <card number="2" name="Reef"/></zone><zone name="side"><card number="3" name="Net"/></zone></cockatrice_deck>"#,
        r#"<deck game="1"><section name="Main"><card qty="4" id="a">Eel</card><card qty="2" id="b">Reef</card></section>
            <section name="Sideboard"><card qty="3" id="a">Net</card></section><notes><![CDATA[]]></notes></deck>"#,
        r#"<Deck><Cards CatID="1" Quantity="4" Sideboard="false" Name="Eel"/><Cards Quantity="2" Sideboard="false" Name="Reef"/>
            <Cards Quantity="3" Sideboard="true" Name="Net"/></Deck>"#,
    ] {
        reads_as("d.xml", text, BOARDS);
    }
    reads_as(
        "d.xml",
        "<cards><card><name>Hook &amp; Line</name><text>Wait.</text></card></cards>",
        "d: Hook & Line = Wait.",
    );
    refused_at("d.txt", "<!DOCTYPE html>\n<html><p>Eel</p></html>", 1, "no <card>");
    refused_at("d.cod", "<deck>\n<card name=\"Eel\"/>", 1, "never closed");
    reads_as("d.txt", "<player> sings\n<b>Hop</b>", "d: <player> sings | Hop");
}

#[test]
fn packs_that_hold_indexes_get_their_cards() {
    let packs =
        r#"{"name": "Home", "white": [1, 0], "black": [0]}, {"name": "Away", "white": [1], "black": []}"#;
    let file = |packs| {
        format!(
            r#"{{"white": ["Soup", "Hats", "Moss"], "black": [{{"text": "Why _?"}}], "packs": [{packs}]}}"#
        )
    };
    reads_as("d.json", &file(packs), "Home white: Hats | Soup; Home black: Why _?; Away: Hats; white: Moss");
    refused_at("d.json", file(r#"{"white": [3]}"#), 1, "card number 3");
    let keyed = r#"{"whiteCards": ["Soup"], "home": {"white": [0]}, "order": ["home"]}"#;
    reads_as("d.json", keyed, "home: Soup");
}

#[test]
fn a_prompt_in_parts_keeps_its_blanks() {
    for calls in [
        r#"[[["Never ", {"transform": "UpperCase"}, {"text": " twice", "style": "Em"}, "."]]]"#,
        r#"[{"text": ["Never ", " twice."]}]"#,
    ] {
        reads_as(
            "d.json",
            &format!(r#"{{"calls": {calls}, "responses": ["hop"]}}"#),
            "calls: Never _ twice.; responses: hop",
        );
    }
}

#[test]
fn only_the_cards_of_a_tabletop_save_are_read() {
    let save = r#"{"SaveName": "Dock", "ObjectStates": [
        {"Name": "Bag", "Nickname": "Coins", "ContainedObjects": [{"Name": "Chip_10", "Nickname": "Penny"}]},
        {"Name": "Bag", "Nickname": "Box", "ContainedObjects": [{"Name": "Die_6"}, {"Name": "Card", "Nickname": "Rules"},
            {"Name": "Deck", "Nickname": "Fish", "ContainedObjects": [{"Name": "CardCustom", "Nickname": "Eel"}]}]}]}"#;
    remarks(&reads_as("d.json", save, "Fish: Eel; Box: Rules"), Severity::Guess, "not cards");
}

#[test]
fn ankis_header_describes_its_columns() {
    let text = "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\nx1\tBirds\tWho dives?\tA <b>tern</b>\tsea fast";
    let reading = reads_as("d.txt", text, "Birds: Who dives? = A **tern**");
    assert_eq!(reading.decks[0].draft.cards[0].tags, ["sea", "fast"]);
    reads_as(
        "d.csv",
        "#separator:Semicolon\n#deck:Words\nName;Nom\nText;Texte",
        "Words: Name = Nom | Text = Texte",
    );
}

#[test]
fn names_may_stand_in_an_id_column() {
    reads_as("d.csv", "id,text\nOld Mill,Grind.\nWell,Drink.", "d: Old Mill = Grind. | Well = Drink.");
    reads_as("d.csv", "id,text\nq1,Grind.\nq2,Drink.", "d: Grind. | Drink.");
    reads_as("d.csv", "id,name\nMill,Moulin", "d: Moulin");
}

#[test]
fn headings_may_be_chinese_or_japanese() {
    reads_as("d.csv", "卡牌名称,效果,数量（张）\n小船,前进2格,3", "d: 3x 小船 = 前进2格");
    reads_as("d.csv", "カード名,コスト,テキスト\n小舟,2,進む", "d: 小舟 = 進む [コスト: 2]");
    assert_eq!(names(&read("d.csv", "道具,重さ\n小舟,2個\n網,1個")), "d: 小舟 | 網");
}
