//! The deck panel.

use crate::support::World;

#[tokio::test]
async fn the_panel_plays_several_decks_in_one_message() {
    let world = World::new().ordered_deck("Village", 3).ordered_deck("Forest", 3).start().await;
    let ada = world.player("ada");
    let mut panel = ada.say("/deck Village").await.shows("3 cards left");
    panel = ada.press(&panel, "Draw").await.shows("Text of Village 01.");
    panel = ada.press(&panel, "Draw").await.shows("1 card left").shows("Village 02, Village 01");
    panel = ada.pick(&panel, "Switch deck", &["Forest"]).await.shows("3 cards left").hides("Village 02");
    panel = ada.press(&panel, "Draw").await.shows("Text of Forest 01.");
    panel =
        ada.pick(&panel, "Switch deck", &["Village"]).await.shows("1 card left").shows("Text of Village 02.");
    assert_eq!(ada.screen().len(), 1);

    panel = ada.press(&panel, "Undo").await.until("ada** undid").await;
    ada.press(&panel, "Shuffle")
        .await
        .until("ada** shuffled")
        .await
        .shows("3 cards left")
        .hides("Village 02");
}

#[tokio::test]
async fn the_panel_browses_cards_and_discards_privately() {
    let world = World::new().ordered_deck("Village", 30).start().await;
    let ada = world.player("ada");
    ada.draw_many("Village", 2).await;
    let panel = ada.say("/deck Village").await;
    assert!(
        ada.press(&panel, "Discards").await.shows("Text of Village 01.").hides("Village 03").is_private()
    );
    let cards = ada.press(&panel, "Cards").await.shows("Village 25").hides("Village 26");
    let rest = ada.press(&cards, "Next").await;
    ada.pick(&rest, "Read a card", &["Village 30"]).await.shows("Text of Village 30.");
}

#[tokio::test]
async fn undo_on_a_panel_that_is_behind_says_what_happened_since() {
    let world = World::new().ordered_deck("Village", 5).start().await;
    let ada = world.player("ada");
    let panel = ada.press(&ada.say("/deck Village").await, "Draw").await;
    ada.draw("Village").await;
    ada.press(&panel, "Undo").await.refuses("out of date").shows("Village 02");
    assert_eq!(ada.draw("Village").await, "Village 03");
}
