//! Finding decks and cards.

use crate::support::World;

#[tokio::test]
async fn a_deck_is_found_however_its_name_is_typed() {
    let world = World::new()
        .deck("Novice Ailments", 9)
        .deck("Café", 2)
        .deck("Forest", 2)
        .deck("Fortune", 2)
        .start()
        .await;
    let ada = world.player("ada");
    for typed in ["NoviceAilments", "novice ailments", " NOVICE-ailments! ", "nov"] {
        assert!(ada.draw(typed).await.starts_with("Novice Ailments"));
    }
    assert!(ada.draw("cafe").await.starts_with("Café"));
    ada.say("/draw Forrest").await.refuses("Did you mean “Forest”");
    ada.say("/draw For").await.refuses("“Forest” or “Fortune”");
    ada.say("/draw Kittens").await.refuses("/game start");
    let lost = ada.say("/draw zzzzzz").await.refuses("Use /decks");
    ada.press(&lost, "List the decks").await.shows("Fortune");
}

#[tokio::test]
async fn a_thousand_decks_can_be_paged_searched_and_completed() {
    let world =
        (0..1000).fold(World::new(), |world, n| world.deck(&format!("Region {n:03}"), 2)).start().await;
    let ada = world.player("ada");
    let list = ada.say("/decks").await.shows("1003 decks").shows("Region 000");
    let next = ada.press(&list, "Next").await.shows("Region 030").hides("Region 000");
    ada.pick(&next, "Open a deck", &["Region 030"]).await.shows("2 cards left");
    ada.say("/decks search:region 99").await.shows("10 decks").shows("Region 999");
    assert!(ada.complete("/draw region 777").await[0].starts_with("Region 777"));
    ada.draw("Region 500").await;
    assert_eq!(ada.complete("/draw ").await[0], "Region 500 · 1 left");
}

#[tokio::test]
async fn a_guide_is_shown_under_its_category_and_on_the_panels_of_its_decks() {
    let world = World::new().starter_decks().start().await;
    let ada = world.player("ada");
    ada.say("/decks").await.shows("### Apothecary\nYou are the village apothecary.");
    ada.say("/deck Forest").await.shows("How to play").shows("Draw a patient");
    ada.say("/deck Tarot").await.hides("How to play");
}

#[tokio::test]
async fn decks_are_listed_by_category_with_the_cards_left_here() {
    let world = World::new().starter_decks().start().await;
    let ada = world.player("ada");
    ada.draw("Village").await;
    ada.say("/decks")
        .await
        .shows("### Apothecary")
        .shows("**Village** · 23 left")
        .shows("**Standard with Jokers** · 54 left");
    ada.in_channel("other").say("/decks search:apoth").await.shows("**Village** · 24 left").hides("Standard");
}

#[tokio::test]
async fn a_card_is_looked_up_privately_and_namesakes_are_told_apart_by_source() {
    let deck = "cards = [{ name = 'Ferry', text = 'Sunk.', source = 'Core' }, { name = 'Ferry', text = 'Afloat.', source = 'Promo' }]";
    let world = World::new().file("Marsh.toml", deck).deck("Village", 3).start().await;
    let ada = world.player("ada");
    assert!(ada.say("/card Village 02").await.shows("Text of Village 02.").is_private());
    ada.say("/card ferry").await.shows("Sunk.").shows("Afloat.");
    let offered = ada.suggestions("/card ferry").await;
    assert_eq!(offered[1].name, "Ferry · Promo");
    ada.slash("card", &[("name", offered[1].value.as_str().unwrap())]).await.shows("Afloat.").hides("Sunk.");
    ada.say("/card name:Ferry deck:Village").await.refuses("no card called");
    ada.say("/deck Village").await.shows("3 cards left");
}

#[tokio::test]
async fn a_broken_file_is_logged_with_its_line_and_the_other_decks_load() {
    let world = World::new()
        .deck("Village", 2)
        .file("broken.toml", "[[cards]]\nname = 'a'\ntxet = 'b'\n")
        .start()
        .await;
    world.logged("broken.toml:3:").await;
    world.player("ada").draw("Village").await;
    let check = world.run(&["check", "decks"], "");
    assert_eq!(check.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&check.stderr).contains("broken.toml:3:"));
}

#[tokio::test]
async fn help_is_one_private_screen_that_leads_to_the_privacy_page() {
    let world = World::new().start().await;
    let ada = world.player("ada");
    let help = ada.say("/help").await.shows("/draw");
    assert!(help.is_private() && help.messages().len() == 1);
    ada.press(&help, "Privacy").await.shows("What is stored");
}
