use super::*;

#[test]
fn a_misspelt_key_suggests_the_right_one() {
    refused_at("d.toml", "descripton = \"a\"", 1, "Did you mean `description`?");
    refused_at("d.toml", "\n[[card]]\nname = \"Fog\"", 2, "Did you mean `cards`?");
    refused_at("d.toml", "[[cards]]\nName = \"Fog\"", 2, "Did you mean `name`?");
    refused_at("d.toml", "[[cards]]\nname = \"Fog\"\nqty = 2", 3, "Did you mean `copies`?");
    refused_at("d.toml", "[[include]]\ndekc = \"Standard\"", 2, "Did you mean `deck`?");
    refused_at("d.toml", "[[cards]]\nname = \"Fog\"\nmana = 2", 3, "fields");
    refused_at("d.toml", "[[cards]]\nname = \"Fog\"\ncategory = \"Sea\"", 3, "above the first");
}

#[test]
fn a_newcomers_slips_are_explained() {
    refused_at("d.toml", "[[cards]]\nname = Fog", 2, "no quotes");
    refused_at("d.toml", "[[cards]]\nname = “Fog”", 2, "straight quotes");
    refused_at("d.toml", "[[cards]]\nname = \"Fog\"\nname = \"Tide\"", 3, "Each card starts with");
    refused_at("d.toml", "[cards]\nname = \"Fog\"", 1, "double brackets");
    refused_at("d.toml", "[[cards]]\nimage = \"art\\cog.png\"", 2, "backslash");
    refused_at("d.toml", "refill = \"yes\"", 1, "true or false");
    refused_at("d.toml", "[[cards]]\ncopies = \"lots\"", 2, "\"lots\"");
}

#[test]
fn a_fault_found_when_linking_points_at_its_key() {
    refused_at(
        "d.toml",
        "[[cards]]\nname = \"a\"\nid = \"x\"\n[[cards]]\nname = \"b\"\nid = \"x\"",
        6,
        "same id",
    );
    refused_at(
        "d.toml",
        "name = \"a\"\n\n[[include]]\n\ndeck = \"Standrad\"",
        5,
        "Did you mean \"Standard\"",
    );
    refused_at("d.toml", "\ndraws_from = \"Nope\"\n[[cards]]\nname = \"a\"", 2, "no deck called");
}

#[test]
fn text_is_taken_as_written_and_fields_keep_their_order() {
    let text = "[[cards]]\nname = \"Fog\"\ntext = '<b>a</b>\\n'\nfields = { Z = 1, A = 2 }";
    reads_as("d.toml", text, "d: Fog = <b>a</b>\\n [Z: 1] [A: 2]");
}

#[test]
fn the_examples_in_the_manual_load() {
    let blocks = include_str!("../../../docs/decks.md").split("```").skip(1).step_by(2);
    let examples =
        blocks.filter_map(|block| block.split_once('\n')).filter(|(language, _)| *language != "console");
    let decks: Vec<_> =
        examples.flat_map(|(language, text)| played(&read(&format!("d.{language}"), text))).collect();
    assert!(decks.len() >= 5);
}
