//! The buttons that shuffle, which outlive the moment that they were offered in.

use crate::support::World;
use crate::table::dealt;

#[tokio::test]
async fn of_two_who_find_the_deck_empty_only_one_shuffles() {
    let world = World::new().ordered_deck("Tiny", 2).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    ada.say("/draw Tiny count:2").await;
    let (hers, his) = (ada.say("/draw Tiny").await, bo.say("/draw Tiny").await);
    bo.press(&his, "Shuffle").await;
    assert_eq!(bo.draw("Tiny").await, "Tiny 01");
    ada.press(&hers, "Shuffle").await.refuses("out of date");
    assert_eq!(ada.draw("Tiny").await, "Tiny 02");
}

#[tokio::test]
async fn an_old_button_does_not_take_back_cards_that_were_drawn_since() {
    let world = World::new().ordered_deck("Pack", 9).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    ada.say("/draw Pack to:hand").await;
    let offer = ada.say("/shuffle Pack").await;
    bo.say("/draw Pack to:hand").await;
    ada.press(&offer, "Shuffle everything back").await.refuses("out of date");
    assert_eq!(bo.hand().await.cards(), ["Pack 02"]);
}

#[tokio::test]
async fn a_panels_shuffle_works_whatever_has_happened_since() {
    let world = World::new().ordered_deck("Pack", 3).start().await;
    let ada = world.player("ada");
    let panel = ada.say("/deck Pack").await;
    ada.say("/shuffle Pack").await;
    ada.draw("Pack").await;
    ada.press(&panel, "Shuffle").await.shows("3 cards left");
}

#[tokio::test]
async fn when_the_pile_runs_out_the_played_cards_go_back_and_the_hands_stay() {
    let (_world, ada, bo, _) = dealt().await;
    ada.say("/move Pack Table count:all face:up").await;
    ada.say("/play Pack 01").await;
    let hand = bo.hand().await;
    let offer = bo.say("/draw Pack").await.refuses("Shuffle Table back in");
    let hand = bo.press(&hand, "Shuffle Table back into Pack").await;
    hand.shows("shuffled 16 cards from Table back into Pack");
    bo.press(&offer, "Shuffle").await.refuses("out of date");
    assert_eq!(bo.press(&hand, "Draw").await.private().cards(), ["Pack 02", "Pack 04", "Pack 05"]);
    ada.say("/table show").await.shows("**Table** · 1 card: Pack 01 (ada)");
    ada.say("/draw Pack to:hand count:all").await;
    ada.say("/draw Pack").await.refuses("hands included");
}

#[tokio::test]
async fn an_offer_to_shuffle_lapses_with_what_it_was_made_for() {
    let (_world, ada, bo, _) = dealt().await;
    ada.say("/move Pack Table count:all face:up").await;
    ada.say("/play Pack 01").await;
    let offer = bo.say("/draw Pack").await;
    for card in ["Pack 02", "Pack 04"] {
        bo.say(&format!("/play {card} to:Meld")).await;
    }
    bo.press(&offer, "Shuffle it back in").await.refuses("out of date");

    ada.say("/draw Standard count:all").await;
    let offer = ada.say("/draw Standard").await;
    ada.say("/undo").await;
    ada.draw("Standard").await;
    ada.press(&offer, "Shuffle").await.refuses("out of date");
}
