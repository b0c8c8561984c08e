//! Seats, the host and resetting.

use super::{dealt, never_saw};
use crate::support::World;

#[tokio::test]
async fn dealing_to_voice_seats_everyone_on_the_call_but_bots() {
    let world = World::new().deck("Pack", 20).start().await;
    let ada = world.player("ada");
    ada.say("/deal Pack 2 players:voice").await.refuses("voice channel");
    ada.join_voice();
    world.player("bo").join_voice();
    world.player("jukebox").bot().join_voice();
    world.player("cy").set_voice(Some("elsewhere"));
    world.player("di").join_voice().leave_voice();
    ada.say("/help").await;
    ada.say("/deal Pack 2 players:voice").await.shows("2 cards each to ada, bo.");
}

#[tokio::test]
async fn leaving_and_folding_discard_face_down_and_the_table_is_told() {
    let (world, ada, bo, board) = dealt().await;
    bo.say("/table leave").await;
    ada.press(&ada.press(&ada.hand().await, "Other moves").await, "Fold").await.shows("Your hand is empty");
    board
        .until("**ada** folded")
        .await
        .shows("**bo** left the table, and 2 cards")
        .shows("**Pack discards** · 4 cards");
    let cy = world.player("cy");
    assert!(!cy.hand().await.buttons().iter().any(|label| label.starts_with("Take discard")));
    never_saw(&cy, &["Pack 01", "Pack 02", "Pack 03", "Pack 04"]);
}

#[tokio::test]
async fn somebody_who_arrives_late_sees_the_table_joins_and_is_dealt_in() {
    let (world, ada, _, _) = dealt().await;
    ada.say("/play Pack 01").await;
    ada.say("/score add 3").await;
    let cy = world.player("cy");
    let board = cy
        .say("/table show")
        .await
        .shows("Pack 01 (ada)")
        .shows("**ada** · 1 card · 3 points")
        .shows("**Pack** · 16 cards");
    cy.press(&board, "Join").await;
    cy.say("/table join").await.refuses("a seat already");
    ada.press(&board, "Deal again").await.shows("2 cards each to ada, bo, cy");
    cy.press(&board, "Deal again").await.refuses("out of date");
}

#[tokio::test]
async fn sitting_down_is_no_way_to_take_over_a_game_but_whoever_dealt_it_may_run_it() {
    let world = World::new().ordered_deck("Pack", 20).start().await;
    let (dealer, ada, cy) = (world.player("dee"), world.player("ada"), world.player("cy"));
    dealer.say("/deal Pack 2 players:@ada").await;
    cy.say("/table join").await;
    for command in ["/table host", "/table leave player:@ada", "/shuffle Pack what:everything"] {
        cy.say(command).await.refuses("get dealt in");
    }
    assert_eq!(ada.hand().await.cards(), ["Pack 01", "Pack 02"]);
    dealer.say("/table host").await.shows("host").hides("⚠️");
}

#[tokio::test]
async fn with_a_host_only_they_or_a_moderator_peek_search_take_recall_or_reset() {
    let (world, ada, bo, board) = dealt().await;
    ada.say("/table host").await.shows("**ada** hosts");
    let guarded = [
        "/peek Pack",
        "/draw Pack card:Pack 09",
        "/move Pack hand card:Pack 10",
        "/take @ada",
        "/shuffle Pack what:everything",
        "/table reset",
        "/table leave ada",
        "/table host",
    ];
    for line in guarded {
        bo.say(line).await.refuses("ada hosts this table");
    }
    bo.press(&board, "Deal again").await.refuses("recall cards from hands");
    bo.say("/draw Pack").await.shows("Pack 05");
    ada.say("/peek Pack").await.shows("Pack 06");
    world.player("cy").moderator().say("/peek Pack").await.shows("Pack 06");
    ada.say("/table host release:True").await.shows("no host");
    bo.say("/peek Pack").await.shows("Pack 06");
}

#[tokio::test]
async fn a_reset_asks_first_and_can_be_undone() {
    let (_world, ada, bo, _) = dealt().await;
    ada.press(&ada.say("/table reset").await, "Keep playing").await.shows("Nothing has changed");
    let asked = ada.say("/table reset").await;
    bo.say("/play Pack 02").await;
    ada.press(&asked, "Reset").await.refuses("out of date");
    ada.press(&ada.say("/table reset").await, "Reset").await.until("**ada** reset the table").await;
    bo.hand().await.shows("Your hand is empty");
    ada.say("/undo").await;
    assert_eq!(bo.hand().await.cards(), ["Pack 04"]);
}

#[tokio::test]
async fn a_deal_that_cannot_be_made_whole_deals_nothing() {
    let world = World::new().deck("Pack", 30).start().await;
    let ada = world.player("ada");
    ada.say("/deal Pack 16 players:North South").await.refuses("takes 32 cards, and Pack has 30 left");
    let crowd: Vec<_> = (0..26).map(|n| format!("n{n}")).collect();
    ada.say(&format!("/deal Pack 1 players:{}", crowd.join(" "))).await.refuses("up to 25 seats");
    ada.say("/table show").await.shows("No cards are on the table");
    ada.say("/deal Pack 3").await;
    ada.say("/deal Pack 5 up_to:True").await.shows("**ada** · 5 cards");
}

#[tokio::test]
async fn with_a_host_a_move_cannot_take_a_non_players_or_a_folded_hand() {
    let (_world, ada, bo, _) = dealt().await;
    ada.say("/deal Pack 1 players:Dealer").await.shows("**Dealer** · 1 card · non-player");
    ada.press(&ada.press(&ada.hand().await, "Other moves").await, "Fold").await;
    ada.say("/table host").await;
    bo.say("/move from:Dealer to:hand").await.refuses("ada hosts");
    bo.say("/move from:Pack discards to:hand").await.refuses("ada hosts");
    ada.say("/move from:Dealer to:Dealer face:up").await.shows("Pack 05");
}

#[tokio::test]
async fn the_next_deal_repeats_the_hands_with_whoever_sat_down_by_drawing() {
    let world = World::new().deck("Pack", 30).deck("Order", 9).start().await;
    let ada = world.player("ada");
    ada.say("/deal Pack 1 players:@ada @bo face:up").await;
    let board = ada.say("/deal Pack 5").await;
    let order = ada.say("/deal Order 1 face:up").await;
    world.player("cy").press(&board, "Draw to hand").await;
    ada.press(&board, "Deal again").await.shows("5 cards each to ada, bo, cy");
    ada.press(&order, "Next round").await.shows("**cy** · Order");
}

#[tokio::test]
async fn at_a_hosted_table_only_the_host_removes_a_non_player() {
    let world = World::new().deck("Pack", 9).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    ada.say("/deal Pack 1 players:@ada Dealer").await;
    ada.say("/table host").await;
    bo.say("/table leave").await.refuses("nothing to leave");
    bo.say("/table leave Dealer").await.refuses("ada hosts");
    ada.say("/table leave Dealer").await.shows("removed **Dealer**");
}
