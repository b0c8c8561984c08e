//! Changing one deck by form: its cards and its settings.

use super::*;

#[tokio::test]
async fn cards_are_added_edited_and_removed() {
    let (world, ada) = world_with_harbour().await;
    let form = ada.say("/library add Harbour").await;
    let deck = ada.submit(&form, &["Rope", "Tie *anything*.", "3", "Ship box", ""]).await.shows("6 cards");

    let form = ada.press(&ada.pick(&deck, "Edit a card", &["Fog"]).await, "Edit").await;
    assert_eq!(prefilled(&form), ["Fog", "Nobody sees the quay.", "2", "", ""]);
    world.restart().await;
    let card = ada.submit(&form, &["Mist", "Nobody sees the quay.", "1", "", ""]).await.shows("Mist");
    let form = ada.press(&card, "Subtitle").await;
    ada.submit(&form, &["Weather", "", "Cost: 3\nLasts: a day", "", ""]).await.shows("**Lasts**: a day");

    let question = ada.press(&ada.say("/library edit Harbour card:Gulls").await, "Remove").await;
    ada.press(&question, "Remove").await.shows("4 cards");
    ada.press(&question, "Remove").await.refuses("has changed since");
    ada.say("/draw Harbour count:all")
        .await
        .shows("Mist")
        .shows("Tie *anything*.")
        .hides("Gulls")
        .hides("Fog");
}

#[tokio::test]
async fn a_text_too_long_for_a_form_is_never_cut() {
    let (_world, ada) = world().await;
    let text = "word ".repeat(3000) + "The end.";
    upload(&ada, "Saga.csv", format!("Name,Text\nEpic,{text}\n")).await.shows("15008 characters in all");

    let card = ada.say("/library edit Saga card:Epic").await.shows("Too long for a form");
    let form = ada.press(&card, "Edit").await;
    assert_eq!(prefilled(&form)[1], "");
    ada.submit(&form, &["Legend", "", "2", "", ""]).await.shows("Legend");
    assert!(exported(&ada, "Saga").await.contains(&text));
}

#[tokio::test]
async fn a_refused_form_keeps_what_was_typed() {
    let (_world, ada) = world_with_harbour().await;
    let mut form = ada.say("/library add Harbour").await;
    for (copies, picture, cause) in [
        ("some", "", "whole number"),
        ("30000", "", "20"),
        ("1", "rope.png", "https://"),
        ("1", "http://example.com/rope.png", "not an https address"),
    ] {
        let typed = ["Rope", "A long paragraph.", copies, "", picture];
        let refusal = ada.submit(&form, &typed).await.refuses(cause);
        form = ada.press(&refusal, "Try again").await;
        assert_eq!(prefilled(&form), typed);
    }
    ada.say("/library list").await.shows("3 cards");
    ada.submit(&form, &["", "", "", "", ""]).await.refuses("blank");
}

#[tokio::test]
async fn a_form_finds_its_card_after_others_move_but_not_after_it_changed() {
    let (_world, ada) = world_with_harbour().await;
    let form = ada.press(&ada.say("/library edit Harbour card:Gulls").await, "Edit").await;
    let question = ada.press(&ada.say("/library edit Harbour card:Fog").await, "Remove").await;
    ada.press(&question, "Remove").await;

    let card = ada.submit(&form, &["Terns", "Lose your lunch.", "1", "", ""]).await.shows("card 1 of 1");
    ada.submit(&form, &["Crows", "", "1", "", ""]).await.refuses("changed or removed since");
    ada.press(&card, "Remove").await.refuses("last card");
}

#[tokio::test]
async fn a_repeated_submission_adds_one_card() {
    let (world, ada) = world_with_harbour().await;
    let added = ada.submit(&ada.say("/library add Harbour").await, &["Rope", "", "", "", ""]).await;
    world.restart().await;
    world.replay(&added);
    ada.submit(&ada.say("/library add Harbour").await, &["Tar", "", "", "", ""]).await.shows("5 cards");
}

#[tokio::test]
async fn every_card_of_a_long_deck_can_be_reached() {
    let (_world, ada) = world().await;
    let cards: String = (1..=60).map(|number| format!("Omen {},Sign {number}\n", number.min(59))).collect();
    upload(&ada, "Omens.csv", format!("Name,Text\n{cards}")).await;

    let second = ada.press(&ada.say("/library edit Omens").await, "Next").await;
    let last = ada.press(&second, "Next").await.shows("51 to 60 of 60");
    assert!(!last.buttons().contains(&"Next".to_owned()));
    assert_eq!(ada.say("/library edit Omens card:Omen 59").await.options("Edit a card").len(), 2);
    let suggested = ada.suggestions("/library edit deck:Omens card:omen 59").await.remove(1);
    let values = [("deck", "Omens"), ("card", &suggested.text())];
    ada.slash("/library edit", &values).await.shows("Sign 60");
}

#[tokio::test]
async fn a_decks_settings_are_changed_and_take_effect() {
    let (_world, ada) = world_with_harbour().await;
    let settings = ada.press(&ada.say("/library edit Harbour").await, "Settings").await;
    let form = ada.press(&settings, "Description").await;
    ada.submit(&form, &["", "", "plaid", "", ""]).await.refuses("colour");
    let settings =
        ada.submit(&form, &["Salt air", "Places", "#123456", "Ship box", ""]).await.shows("Salt air");
    let settings = ada.pick(&settings, "Options", &["Refill", "Reversals"]).await;
    let settings = ada.pick(&settings, "Options", &["Refill"]).await;
    let form = ada.press(&settings, "Draw to a stack").await;
    let settings = ada.submit(&form, &["Wrecks"]).await.shows("the stack Wrecks");
    ada.pick(&settings, "Drawn cards", &["Drawn cards go back"]).await;

    let file = exported(&ada, "Harbour").await;
    assert!(file.contains("refill = true") && file.contains("after_draw = \"return\""), "{file}");
    assert!(!file.contains("reversals"), "{file}");
    assert_eq!(ada.say("/draw Harbour").await.shows("Ship box").embeds()[0].color, Some(0x12_34_56));
}

#[tokio::test]
async fn a_table_keeps_its_version_while_cards_are_out() {
    let (_world, ada) = world_with_harbour().await;
    let other = ada.in_channel("other");
    ada.say("/draw Harbour").await;
    other.say("/draw Harbour").await;
    ada.press(&upload(&ada, "Harbour.txt", "Tar\n").await, "Replace").await;

    let drawn = ada.say("/draw Harbour").await.hides("Tar");
    ada.press(&drawn, "Use now").await;
    ada.say("/draw Harbour").await.shows("Tar");
    other.say("/shuffle Harbour").await;
    other.say("/draw Harbour").await.shows("Tar");
}
