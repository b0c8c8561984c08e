//! `/undo`.

use crate::support::World;

#[tokio::test]
async fn undo_goes_back_twenty_five_steps_last_first_even_after_a_restart() {
    let world = World::new().deck("Village", 30).start().await;
    let ada = world.player("ada");
    let drawn = ada.draw_many("Village", 25).await;
    world.restart().await;
    for card in drawn.iter().rev() {
        ada.say("/undo").await.shows(&format!("Everyone has seen **{card}**"));
    }
    ada.say("/undo").await.refuses("nothing to undo");
    assert_eq!(ada.draw_many("Village", 25).await, drawn);
}

#[tokio::test]
async fn undo_offers_a_shuffle_of_the_pile_that_a_seen_card_went_back_to() {
    let world = World::new().ordered_deck("Village", 5).start().await;
    let ada = world.player("ada");
    ada.draw("Village").await;
    ada.say("/draw Village to:hand").await;
    let undone = ada.say("/undo").await.shows("**ada** has seen 1 card").hides("Village 02");
    assert!(undone.is_public());
    ada.press(&undone, "Shuffle Village").await.shows("shuffled what is left").shows("4 cards to draw");
    assert!(!world.player("bo").received().contains("Village 02"));
}

#[tokio::test]
async fn a_shuffle_can_be_undone() {
    let world = World::new().deck("Village", 20).start().await;
    let ada = world.player("ada");
    let drawn = ada.draw_many("Village", 2).await;
    ada.say("/undo").await;
    ada.say("/shuffle Village").await;
    ada.say("/undo").await;
    assert_eq!(ada.draw("Village").await, drawn[1]);
}

#[tokio::test]
async fn only_the_host_or_a_moderator_undoes_somebody_elses_action() {
    let world = World::new().deck("Village", 5).start().await;
    let (ada, bo, cy) = (world.player("ada"), world.player("bo"), world.player("cy"));
    cy.say("/table host").await;
    ada.draw_many("Village", 2).await;
    bo.say("/undo").await.refuses("Ask one of them");
    bo.moderator().say("/undo").await.shows("**bo** undid ada's last action");
    cy.say("/undo").await.shows("**cy** undid");
    ada.say("/deck Village").await.shows("5 cards left");
}

#[tokio::test]
async fn undo_goes_back_past_the_first_use_of_other_decks() {
    let world = World::new().deck("Village", 9).deck("Forest", 9).deck("Coast", 9).start().await;
    let ada = world.player("ada");
    ada.say("/note First").await;
    let village = ada.draw_many("Village", 2).await;
    for deck in ["Forest", "Coast"] {
        let card = ada.draw(deck).await;
        ada.say("/undo").await.shows(&card);
    }
    ada.say("/undo").await.shows(&village[1]);
    assert_eq!(ada.draw("Village").await, village[1]);
    ada.draw("Forest").await;
    for undone in ["Forest", &village[1], &village[0], "First"] {
        ada.say("/undo").await.shows(undone);
    }
    ada.say("/undo").await.refuses("nothing to undo");
}
