//! Ways of getting to see cards, and who hears of it.

use super::*;

#[tokio::test]
async fn somebody_with_no_seat_cannot_host_remove_or_recall_while_people_hold_cards() {
    let (world, ada, ..) = dealt().await;
    let cy = world.player("cy");
    for command in [
        "/table host",
        "/table leave player:@ada",
        "/shuffle Pack what:everything",
        "/table reset",
        "/peek Pack",
    ] {
        cy.say(command).await.refuses("only a player or a moderator");
    }
    cy.say("/undo").await.private();
    never_saw(&cy, &["Pack 01", "Pack 02", "Pack 03", "Pack 04", "Pack 05"]);
    assert_eq!(ada.hand().await.cards(), ["Pack 01", "Pack 03"]);
}

#[tokio::test]
async fn a_look_at_a_removed_players_cards_is_told_and_told_again_when_it_is_undone() {
    let (world, _, bo, _) = dealt().await;
    let watcher = world.player("watcher");
    bo.say("/table leave player:@ada").await;
    bo.say("/peek \"Pack discards\" count:2").await.private().shows("Pack 01");
    watcher.latest("**bo** peeked").await.public();
    bo.say("/undo").await.public().shows("has seen");
}

#[tokio::test]
async fn the_table_is_told_when_a_new_host_comes_to_see_the_hands() {
    let world = World::new().ordered_deck("Pack", 20).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    ada.slash("/table hands", &[("seen_by", "owner and host")]).await;
    ada.say("/deal Pack 2 players:@ada @bo").await;
    bo.say("/table host").await;
    world.player("watcher").latest("can now see").await.shows("bo");
}

#[tokio::test]
async fn where_a_host_forbids_peeks_drawing_and_undoing_is_no_way_round() {
    let (_world, ada, bo, _) = dealt().await;
    ada.say("/table host").await;
    for draw in ["/draw Pack to:hand", "/draw Pack"] {
        bo.say(draw).await;
        bo.say("/undo").await.refuses("take back a move that showed");
        ada.say("/undo").await;
    }
}
