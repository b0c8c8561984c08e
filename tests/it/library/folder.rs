//! Editing the deck folder while the bot runs.

use super::*;

async fn after_a_change(world: &World, change: impl FnOnce()) {
    let changes = || world.log().matches("the deck folder changed").count();
    let before = changes();
    change();
    eventually(async || changes() > before).await;
}

/// Replaces a file in one step, so that the bot cannot see it half written.
async fn save(world: &World, file: &str, content: &str) {
    world.write(".saving", content);
    let [from, to] = [".saving", file].map(|name| world.decks().join(name));
    after_a_change(world, || std::fs::rename(from, to).unwrap()).await;
}

#[tokio::test]
async fn a_new_file_reaches_servers_with_and_without_a_library() {
    let (world, ada) = world().await;
    let abroad = ada.in_server("abroad");
    abroad.say("/decks").await.hides("Cliffs");
    upload(&ada, "Mix.toml", "[[include]]\ndeck = \"Village\"\n").await.shows("3 cards");

    save(&world, "Cliffs.txt", "Puffin\n").await;
    abroad.say("/draw Cliffs").await.shows("Puffin");
    ada.say("/draw Cliffs").await.shows("Puffin");
    save(&world, "village.toml", "[[cards]]\nname = \"New well\"\n").await;
    ada.say("/draw Mix").await.shows("New well");
}

#[tokio::test]
async fn a_broken_file_keeps_its_last_good_version_and_is_logged_once() {
    let (world, ada) = world().await;
    save(&world, "village.toml", "[[cards]\n").await;
    ada.say("/draw Village").await.shows("Text of Village");

    save(&world, "Cliffs.txt", "Puffin\n").await;
    assert_eq!(world.log().matches("village.toml:1:").count(), 1, "{}", world.log());
}

#[tokio::test]
async fn a_drawn_card_that_is_deleted_from_its_file_is_gone_after_the_shuffle() {
    let world = World::new().file("Cliffs.txt", "Puffin\nGannet\nShag\n").start().await;
    let ada = world.player("ada");
    ada.say("/draw Cliffs card:Puffin").await;
    save(&world, "Cliffs.txt", "Gannet\nShag\nFulmar\n").await;

    ada.say("/draw Cliffs").await.hides("Fulmar").shows("Use now");
    ada.say("/shuffle Cliffs").await;
    ada.say("/draw Cliffs count:all").await.shows("Gannet").shows("Shag").shows("Fulmar").hides("Puffin");
}

#[tokio::test]
async fn shuffling_a_deck_whose_file_was_deleted_says_that_it_is_gone() {
    let (world, ada) = world().await;
    ada.say("/draw Village").await;
    after_a_change(&world, || std::fs::remove_file(world.decks().join("village.toml")).unwrap()).await;

    ada.say("/shuffle Village").await.shows("gone");
    world.restart().await;
    ada.say("/history").await.shows("Village");
    assert!(ada.say("/draw Standard").await.is_public());
}

#[tokio::test]
async fn two_packs_cards_of_one_name_are_both_kept_and_told_apart_by_source() {
    let (_world, ada) = world().await;
    let packs = "Name,Text,Pack\nFog,Miss a turn.,Core\nFog,Draw again.,Winter\n";
    upload(&ada, "Weather.csv", packs).await.shows("2 cards");
    ada.say("/library edit Weather card:Fog")
        .await
        .shows("Core · Miss a turn.")
        .shows("Winter · Draw again.");

    let both = ada.say("/draw Weather").await.text() + &ada.say("/draw Weather").await.text();
    assert!(
        ["Miss a turn.", "Core", "Draw again.", "Winter"].iter().all(|text| both.contains(text)),
        "{both}"
    );
}
