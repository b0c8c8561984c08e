use super::*;
use crate::import::Role;

#[test]
fn a_table_reads_the_same_however_it_was_typed() {
    for text in [
        "name,text,copies\nFog,\"Wait, then go.\",2\nTide,Drift.,\n",
        " TITLE ; Card Text ;Qty (optional)\nFog;Wait, then go.;2,0\n;;\n\nTide;Drift.;1",
        "sep=|\nname|text|count\nFog|Wait, then go.|x2\nTide|Drift.|",
        "name, text, copies,\nFog, \"Wait, then go.\", 2,\nTide, Drift., 1,",
        "Harbour cards\nAuthor,Anon\n\nname,text,copies\nFog,\"Wait, then go.\",2\nTide,Drift.,1\nTotal,,3\nGrand total,,3",
        "Card,,Rules\nname,text,copies\n,,(count)\nFog,\"Wait, then go.\",2\nName,Text,Copies\nTide,Drift.,1",
        ",,,\n,copies,name,effect\n,2.0,Fog,\"Wait, then go.\"\n,,Tide,Drift.",
    ] {
        reads_as("d.csv", text, "d: 2x Fog = Wait, then go. | Tide = Drift.");
    }
}

#[test]
fn other_columns_are_fields_and_a_cost_is_not_copies() {
    let text = "Id,Name,Cost,Points,Text,Flavor\n4,Fog,3,2,Wait.,Grey.";
    reads_as("d.csv", text, "d: Fog = Wait. [Cost: 3] [Points: 2] [Flavor: Grey.]");
}

#[test]
fn two_packs_keep_their_cards_of_one_name_apart_by_source() {
    let text = "Name,Text,Pack\nFog,Wait.,Core\nFog,Hide.,Winter";
    reads_as("d.csv", text, "d: Fog = Wait. (Core) | Fog = Hide. (Winter)");
}

#[test]
fn ids_that_repeat_are_only_a_field() {
    reads_as("d.csv", "Id,Name\n1,Fog\n1,Tide", "d: Fog [Id: 1] | Tide [Id: 1]");
}

#[test]
fn one_column_of_prompts_keeps_its_commas() {
    for text in [
        "Prompt\nWho, me?\nOne, two",
        "My prompts\n\nPrompt\nWho, me?\nOne, two",
        "\"Who, me?\"\n\"One, two\"",
    ] {
        reads_as("d.csv", text, "d: Who, me? | One, two");
    }
    reads_as("d.csv", "Who, me?\nHello\n\"Run!\" she said", "d: Who, me? | Hello | \"Run!\" she said");
}

#[test]
fn a_deck_column_sorts_rows_into_decks() {
    reads_as("d.csv", "Deck,Name\nDay,Sun\nNight,Moon\nday,Lark", "Day: Sun | Lark; Night: Moon");
    let merged = reads_as("d.csv", "Deck,Name\nDay,Sun\n,Lark\nNight,Moon", "Day: Sun | Lark; Night: Moon");
    remarks(&merged, Severity::Guess, "named above");
}

#[test]
fn unknown_headings_are_guessed_and_the_guess_is_reported() {
    let reading =
        reads_as("d.csv", "Bestia;Poder;Precio\nOgro;Se come todo.;3", "d: Ogro = Se come todo. [Precio: 3]");
    let columns: Vec<_> = reading.decks[0].columns.iter().map(|it| (it.role, it.guessed)).collect();
    assert_eq!(columns, [(Role::Name, true), (Role::Text, true), (Role::Field, false)]);
    remarks(&reading, Severity::Guess, "taken for the headings");
}

#[test]
fn a_wrong_guess_is_corrected_by_reading_again() {
    let roles = vec![("column 3".to_owned(), Role::Field), ("Column 2".to_owned(), Role::Source)];
    let reading = file("d.csv", b"Fog,Core,5\nTide,Core,2", &Options { roles, ..Options::default() });
    assert_eq!(outline(&reading), "d: Fog (Core) [Column 3: 5] | Tide (Core) [Column 3: 2]");

    let roles = vec![("Alias".to_owned(), Role::Name), ("Qty".to_owned(), Role::Ignored)];
    let reading = file("d.csv", b"Name,Alias,Qty\nFog,Mist,lots", &Options { roles, ..Options::default() });
    assert_eq!(outline(&reading), "d: Mist [Name: Fog]");

    let text = "Action,Go again\nTide,Drift";
    remarks(&read("d.csv", text), Severity::Guess, "taken for the headings");
    let reading = file("d.csv", text.as_bytes(), &Options { has_header: Some(false), ..Options::default() });
    assert_eq!(outline(&reading), "d: Action = Go again | Tide = Drift");
}

#[test]
fn no_row_is_left_out_in_silence() {
    let reading = reads_as("d.csv", "Sea\nName,Qty\nTotal,2\n,4\nFog,1\nSum,3", "d: 2x Total | Fog");
    let lines: Vec<_> = reading.problems.iter().filter_map(|problem| problem.line).collect();
    assert_eq!(lines, [1, 6, 4]);
}

#[test]
fn a_fault_is_refused_at_its_own_line() {
    refused_at("d.csv", "name,text,qty\nFog,\"a\n\nb\",1\nTide,c,plenty", 5, "\"plenty\"");
    refused_at("d.csv", "name,text,source\nFog,Wait, then go,Core", 2, "\"Core\" is left over");
    refused_at("d.csv", "name,text\nFog,\"Wait\nTide,Drift\nGull,\"Cry\"", 2, "never closed");
    refused_at("d.csv", "Name,Text\nFog,Wait\n\nName,Qty,Text\nTide,2,Drift", 4, "second table");
    refused_at("d.md", "| Name |\n|---|\n| Fog | Tide |", 3, "left over");
}

const LOOK_UP: &str = "Village,Forest\nA,Well,Oak\n2-10,Inn,Brook\n\"J, Q, K\",Mill,Den";

#[test]
fn a_rank_column_makes_a_look_up_deck_of_each_other_column() {
    let options = Options { draws_from: Some("standard".into()), ..Options::default() };
    let told = file("d.csv", format!("Card,{LOOK_UP}").as_bytes(), &options);
    let guessed = read("d.csv", format!("Rank,{LOOK_UP}"));
    remarks(&guessed, Severity::Guess, "look-up");
    for reading in [told, guessed] {
        assert_eq!(outline(&reading), "Village: Well | Inn | Mill; Forest: Oak | Brook | Den");
        assert!(
            reading
                .drafts()
                .all(|it| it.draws_from.eq_ignore_ascii_case("Standard") && it.cards[1].rank == "2-10")
        );
    }
    refused_at("d.csv", "Rank,Village\nA-10,Well\nK,Mill", 1, "no entry for");
}

#[test]
fn columns_headed_by_suits_make_one_look_up_deck() {
    let reading = reads_as(
        "d.csv",
        "Rank,♥,Spades,Clubs,Diamonds\nA-K,Love,War,Work,Gold",
        "d: Love | War | Work | Gold",
    );
    assert_eq!(reading.decks[0].draft.cards[1].suit, "Spades");
}

pub(super) fn ods(sheets: &str) -> Vec<u8> {
    zip(&[("content.xml", format!("<office:spreadsheet>{sheets}</office:spreadsheet>").as_bytes())])
}

pub(super) fn sheet(name: &str, rows: &[&[&str]]) -> String {
    let cell = |text: &&str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let row = |row: &&[&str]| {
        format!("<table:table-row>{}</table:table-row>", row.iter().map(cell).collect::<String>())
    };
    format!("<table:table table:name=\"{name}\">{}</table:table>", rows.iter().map(row).collect::<String>())
}

#[test]
fn a_workbook_has_a_deck_per_sheet_and_says_which_sheets_it_left_out() {
    let sheets = [
        sheet("Day", &[&["Name"], &["Sun &amp; Sky"]]),
        sheet("Scribbles", &[&["ask about printing"]]),
        sheet("Night", &[&["Name", "Qty"], &["Moon", "2"]]),
    ];
    let reading = read("d.ods", ods(&sheets.concat()));
    assert_eq!(outline(&reading), "Day: Sun & Sky; Night: 2x Moon");
    remarks(&reading, Severity::Warning, "sheet \"Scribbles\"");

    let reading = read("market.xlsx", include_bytes!("../../../tests/fixtures/decks/market.xlsx"));
    remarks(&reading, Severity::Warning, "sheet \"Notes\"");
    remarks(&reading, Severity::Warning, "sheet \"Drafts\": it is hidden");
}

#[test]
fn a_fault_in_a_workbook_names_its_sheet_and_row() {
    refused_at("d.ods", ods(&sheet("Day", &[&["Name", "Qty"], &[], &["Sun", "?"]])), 3, "sheet \"Day\"");
}

#[test]
fn rows_that_stray_quotes_swallow_are_reported() {
    for text in [
        "Name,Text\nRuler,\"A foot is 12\nCoin,Flip it\nNail,It is 2\"\n",
        "Name;Text;Qty\nRuler;\"A foot;1\n\nNail;It is 2\";3\n",
        "Gull,Cry\nRuler,\"A foot is 12\nCoin,Flip it\nNail,It is 2\"\n",
    ] {
        remarks(&read("d.csv", text), Severity::Warning, "lines 2 to 4");
    }
    remarks(&read("d.csv", "Prompt\n\"Run\nHide\nSay 2\""), Severity::Guess, "lines 2 to 4");
    for text in ["Name,Text\nFog,\"Wait.\nThen, go.\nRest.\"", "Text,Name\n\"Wait.\nGo.\",Fog"] {
        assert_eq!(read("d.csv", text).problems, [], "{text}");
    }
}

#[test]
fn a_look_up_deck_may_be_named_like_a_heading() {
    let options = Options { draws_from: Some("Standard".into()), ..Options::default() };
    for word in ["Action", "Question", "Story"] {
        let text = format!("Rank,Village,{word},Forest\nA-K,Well,Run,Oak");
        for reading in [file("d.csv", text.as_bytes(), &options), read("d.csv", &text)] {
            assert_eq!(outline(&reading), format!("Village: Well; {word}: Run; Forest: Oak"));
            remarks(&reading, Severity::Guess, &format!("\"{word}\" was read as a look-up deck"));
        }
    }
    for (text, expected) in [
        ("Rank,Action,Question\nA-K,Run,Why", "Action: Run; Question: Why"),
        ("Rank,Name,Question,Forest\nA-K,Well,Why,Oak", "d: Well = Why [Forest: Oak]"),
        ("Rank,Prompt,Notes\nA-K,Why,Old", "d: Why [Notes: Old]"),
    ] {
        assert_eq!(outline(&file("d.csv", text.as_bytes(), &options)), expected);
    }
    reads_as("d.csv", "Rank,Suit,Title,Meaning\nK,Hearts,Host,Welcome", "d: Host = Welcome");
}

#[test]
fn a_card_that_reads_like_headings_is_no_header() {
    let text = "Sword,Weapon\nShield,Armor\nBook,Action\nWand,Weapon";
    reads_as("d.csv", text, "d: Sword = Weapon | Shield = Armor | Book = Action | Wand = Weapon");
    for word in ["Story", "Book", "Count", "Art"] {
        reads_as("d.csv", &format!("{word}\nMemory\nDream"), &format!("d: {word} | Memory | Dream"));
    }
    remarks(&reads_as("d.csv", "Action\nRun", "d: Run"), Severity::Guess, "taken for the headings");
    reads_as("d.md", "| Story |\n|---|\n| Memory |", "d: Memory");
}

/// A card called Gem whose Value is a number in a format.
fn xlsx_with(value: &str, format: &str) -> Vec<u8> {
    let text = |text| format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>");
    let rows = format!(
        "<row>{}{}</row><row>{}<c s=\"1\"><v>{value}</v></c></row>",
        text("Name"),
        text("Value"),
        text("Gem")
    );
    let link = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!("<Relationships><Relationship Id=\"a\" Type=\"{kind}\" Target=\"{target}\"/></Relationships>")
    };
    let custom = format!("<numFmts><numFmt numFmtId=\"164\" formatCode=\"{format}\"/></numFmts>");
    let id = format.parse::<u8>().ok().filter(|id| *id > 0).unwrap_or(164);
    let styles = format!(
        "<styleSheet>{custom}<cellXfs><xf numFmtId=\"0\"/><xf numFmtId=\"{id}\"/></cellXfs></styleSheet>"
    );
    zip(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml").as_bytes()),
        ("xl/workbook.xml", br#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="Loot" r:id="a"/></sheets></workbook>"#),
        ("xl/styles.xml", styles.as_bytes()),
        ("xl/worksheets/a.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes()),
    ])
}

#[test]
fn a_formatted_number_reads_as_shown_or_is_reported() {
    // A bare number is one of Excel's own formats: 9 is a percentage, and 44 a currency.
    for (value, format, shown) in
        [("0.25", "9", "25%"), ("0.125", "0%", "13%"), ("0.07", "0.0%", "7.0%"), ("3", "0.00", "3")]
    {
        let reading = read("d.xlsx", xlsx_with(value, format));
        assert_eq!(outline(&reading), format!("Loot: Gem [Value: {shown}]"));
        assert_eq!(reading.problems, []);
    }
    for format in ["$0.00", "000", "# ?/?", "44", "5"] {
        remarks(&read("d.xlsx", xlsx_with("5", format)), Severity::Warning, "without its format");
    }
    let number = "<table:table-cell office:value-type=\"float\" office:value=\"5\"><text:p>5 gp";
    let sheet =
        sheet("Loot", &[&["Name", "Value"], &["Gem", "5"]]).replace("<table:table-cell><text:p>5", number);
    assert_eq!(outline(&read("d.ods", ods(&sheet))), "Loot: Gem [Value: 5 gp]");
}

#[test]
fn a_suit_that_is_written_once_holds_for_the_rows_beneath_it() {
    let faces = |text: &str| -> Vec<_> {
        let cards = read("d.csv", text).decks.remove(0).draft.cards;
        cards.iter().map(|card| format!("{} {}", card.rank, card.suit).trim().to_owned()).collect()
    };
    for heading in ["Rank", "Value"] {
        let merged = format!("Suit,{heading},Prompt\nHearts,A,a\n,2,b\nSpades,A,c\n,2,d\n,Joker,e");
        assert_eq!(faces(&merged), ["A Hearts", "2 Hearts", "A Spades", "2 Spades", "Joker"]);
    }
    assert_eq!(
        faces("Suit,Rank,Prompt\nHearts,A,a\nSpades,A,b\n,2,c\n,3,d"),
        ["A Hearts", "A Spades", "2", "3"]
    );
}

#[test]
fn a_look_up_sheet_may_count_to_thirteen_and_its_odd_ranks_are_named() {
    reads_as("d.csv", "Rank,Town,Wood\n1,Well,Oak\n2-13,Inn,Den", "Town: Well | Inn; Wood: Oak | Den");
    let with_rank = |rank| format!("Rank,Town,Wood\nA,Well,Oak\n{rank},Inn,Den\n5-K,Mill,Fen");
    refused_at("d.csv", with_rank("Low cards"), 3, "Low cards");
    refused_at("d.csv", with_rank("2026-02-04"), 3, "makes a date");
    remarks(&read("d.csv", "Rank,Prompt\nA,Dawn\n2-10,Road\nJ-K,Inn"), Severity::Guess, "\"2-10\"");
}

#[test]
fn a_column_of_reversed_meanings_lets_cards_come_up_reversed() {
    let reading = read("d.csv", "Name,Text,Reversed\nKey,It opens.,It locks.");
    remarks(&reading, Severity::Guess, "may come up reversed");
    assert!(reading.decks[0].draft.reversals);
}

#[test]
fn a_column_of_questions_is_not_split_at_their_commas() {
    reads_as(
        "d.csv",
        "What went, and when?\nWho came, and why?",
        "d: What went, and when? | Who came, and why?",
    );
}

#[test]
fn suits_are_filled_down_in_each_deck_of_a_sheet() {
    let reading = read(
        "d.csv",
        "Deck,Suit,Rank,Text\nOne,Hearts,A,a\n,,2,b\n,Spades,A,c\n,,2,d\nTwo,Hearts,A,e\n,,2,f",
    );
    let suits: Vec<_> = reading.drafts().flat_map(|it| &it.cards).map(|card| card.suit.as_str()).collect();
    assert_eq!(suits, ["Hearts", "Hearts", "Spades", "Spades", "Hearts", "Hearts"]);
}
