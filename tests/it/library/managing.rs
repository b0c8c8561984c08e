//! The library as a whole: who may change it, renaming, deleting, exporting and hiding.

use super::*;

const COAST: &str = "[[include]]\ndeck = \"Harbour\"\ncards = { Fog = 4 }\n";

#[tokio::test]
async fn changing_the_library_takes_manage_server_or_the_named_role() {
    let (world, ada) = world_with_harbour().await;
    let (bo, keeper) = (world.player("bo").moderator(), world.player("cy").with_role(77));
    for line in
        ["paste", "add Harbour", "edit Harbour", "rename Harbour Port", "delete Harbour", "settings hide"]
    {
        bo.say(&format!("/library {line}")).await.refuses("Manage Server");
    }
    upload(&keeper, "Cliffs.txt", "Puffin\n").await.refuses("Manage Server");
    assert_eq!(bo.say("/library list").await.shows("Harbour").buttons(), [""; 0]);

    let settings = ada.say("/library settings role:77").await.shows("<@&77>");
    world.restart().await;
    let report = upload(&keeper, "Cliffs.txt", "Puffin\n").await.shows("Saved");
    let form = keeper.say("/library add Cliffs").await;
    upload(&bo, "Caves.txt", "Bat\n").await.refuses("Manage Server");
    keeper.say("/library settings role:78").await.refuses("Manage Server");

    ada.press(&settings, "Managers only").await.hides("<@&77>");
    keeper.press(&report, "Remove").await.refuses("Manage Server");
    keeper.submit(&form, &["Auk", "", "", "", ""]).await.refuses("Manage Server");
}

#[tokio::test]
async fn settings_that_are_given_together_change_together_or_not_at_all() {
    let (world, ada) = world().await;
    let all = ada.say("/library settings built_in:hide role:77 own_decks:forbid").await;
    all.shows("Hidden.").shows("<@&77>").shows("Kept out");

    let keeper = world.player("cy").with_role(77);
    keeper.say("/library settings built_in:show own_decks:allow").await.refuses("Manage Server");
    world.restart().await;
    ada.say("/library settings").await.shows("Hidden.").shows("<@&77>").shows("Kept out");
}

#[tokio::test]
async fn naming_everyone_opens_the_library_to_all() {
    let (world, ada) = world().await;
    ada.say(&format!("/library settings role:{}", ada.actor().server())).await.shows("Everyone");
    upload(&world.player("bo"), "Caves.txt", "Bat\n").await.shows("Saved");
}

#[tokio::test]
async fn renaming_carries_along_the_decks_that_depend_on_it() {
    let (world, ada) = world_with_harbour().await;
    upload(&ada, "Coast.toml", COAST).await.shows("4 cards");
    ada.say("/library rename Harbour coast").await.refuses("already a deck called Coast");
    ada.say("/library rename Harbour Port").await.shows("This also changes **Coast**");

    world.restart().await;
    ada.say("/library list").await.shows("**Port** · 3 cards").shows("**Coast** · 4 cards").hides("Harbour");
    let form = ada.press(&ada.say("/library edit Port").await, "Rename").await;
    ada.submit(&form, &["PORT"]).await.shows("PORT");
    ada.say("/draw Coast").await.shows("Fog");
}

#[tokio::test]
async fn changing_or_deleting_a_deck_that_others_depend_on_says_so() {
    let (world, ada) = world_with_harbour().await;
    upload(&ada, "Coast.toml", COAST).await;
    let form = ada.say("/library add Harbour").await;
    ada.submit(&form, &["Rope", "", "", "", ""]).await.shows("This also changes **Coast**");
    upload(&ada, "Harbour.txt", "Tar\n").await.shows("**Coast** cannot be played").shows("Fog");

    let question = ada.say("/library delete Harbour").await.shows("**Coast** cannot be played");
    ada.say("/library list").await.shows("**Harbour**");
    world.restart().await;
    ada.press(&question, "Delete").await.shows("Deleted **Harbour**");
    ada.press(&question, "Delete").await.refuses("deleted or renamed");
    ada.say("/library edit Coast").await.shows("There is no deck called \"Harbour\"");

    upload(&ada, "Harbour.csv", HARBOUR).await;
    ada.say("/draw Coast").await.shows("Fog");
}

#[tokio::test]
async fn deleting_a_deck_never_breaks_a_table() {
    let (world, ada) = world_with_harbour().await;
    ada.say("/draw Harbour card:Gulls to:hand").await;
    ada.press(&ada.say("/library delete Harbour").await, "Delete").await;

    world.restart().await;
    ada.say("/hand").await.shows("Gulls");
    ada.say("/draw Village").await.shows("Text of Village");
    ada.say("/shuffle Harbour").await.shows("deleted or renamed");
}

#[tokio::test]
async fn an_export_reads_back_identically_and_holds_no_formula() {
    let (_world, ada) = world().await;
    let original = "name = \"Odd / Ends\"\ncolor = \"green\"\nrefill = true\n\n[[cards]]\nname = \"=1+1\"\n\
                    text = \"<b>Two</b>\\nlines, \\\"quoted\\\"\"\ncopies = 2\nfields = { Cost = \"-3\" }\n";
    upload(&ada, "odd.toml", original).await;
    for format in ["toml", "csv"] {
        let values = [("deck", "Odd / Ends"), ("format", format)];
        let file = ada.slash("/library export", &values).await.files().remove(0);
        assert_eq!(file.name, format!("Odd_Ends.{format}"));
        assert_eq!(format == "csv", String::from_utf8_lossy(&file.bytes).contains("\"'=1+1\""));
        upload(&ada, &file.name, &file.bytes).await.shows("Already in the library");
    }
}

#[tokio::test]
async fn a_built_in_deck_is_changed_by_exporting_and_uploading_it() {
    let (world, ada) = world().await;
    ada.say("/library edit Village").await.refuses("/library export");
    ada.say("/library delete Village").await.refuses("comes with the bot");
    let file = exported(&world.player("bo"), "Village").await;
    upload(&ada, "Village.toml", file).await.shows("Saved");
    ada.say("/library edit Village").await.shows("3 cards");
}

#[tokio::test]
async fn the_built_in_decks_can_be_hidden_in_one_server() {
    let (world, ada) = world_with_harbour().await;
    let settings = ada.press(&ada.say("/library settings").await, "Hide built-in decks").await;

    world.restart().await;
    ada.say("/decks").await.shows("Harbour").hides("Village");
    ada.in_server("abroad").say("/decks").await.shows("Village");
    upload(&ada, "Mix.toml", "[[include]]\ndeck = \"Village\"\n").await.shows("3 cards");
    ada.press(&settings, "Show built-in decks").await;
    ada.say("/decks").await.shows("Village");
}

#[tokio::test]
async fn game_decks_and_layouts_upload_like_any_other() {
    let (_world, ada) = world().await;
    let file = exported(&ada, "Kittens").await;
    ada.upload("/library upload name:Ours", "game.toml", file).await.shows("`/game start Ours`");
    ada.say("/game start Ours").await.shows("Ours");

    let layout = "[[layouts]]\nname = \"Tides\"\npositions = [{ name = \"Ebb\" }, { name = \"Flow\" }]\n";
    upload(&ada, "Sea.toml", layout).await.shows("**Sea** · 1 layout");
    ada.say("/spread Village Tides").await.shows("Ebb");
}

#[tokio::test]
async fn the_longest_and_oddest_names_fit_every_page() {
    let (_world, ada) = world().await;
    let (name, long) = ("*_".repeat(39) + "@a", "|".repeat(256));
    let fields: Vec<_> =
        (0..40).map(|n| format!("\"{n}{}\" = \"{}\"", "*".repeat(50), "_".repeat(200))).collect();
    let file = format!(
        "name = \"{name}\"\ndescription = \"{}\"\nsource = \"{long}\"\ncategory = \"{name}\"\n[[cards]]\n\
         name = \"{long}\"\ntext = \"{}\"\nfields = {{ {} }}\n",
        "~".repeat(2000),
        "@everyone ".repeat(450),
        fields.join(", ")
    );
    upload(&ada, "odd.toml", file).await.shows("Saved 1 deck");
    let deck = ada.pick(&ada.say("/library list").await, "Edit a deck", &["*_"]).await;
    assert_eq!(prefilled(&ada.press(&deck, "Rename").await), [name]);
    let card = ada.pick(&deck, "Edit a card", &["|"]).await.shows("Too long for a form");
    assert_eq!(prefilled(&ada.press(&card, "Edit").await)[0], long);
    assert_eq!(prefilled(&ada.press(&card, "Subtitle").await)[2], "");
    assert!(ada.pings().is_empty());
}
