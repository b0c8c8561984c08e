//! Passing, tricks, and plays that are turned over together.

use super::{dealt, never_saw};

#[tokio::test]
async fn passed_cards_arrive_only_when_everyone_has_chosen() {
    let (_world, ada, bo, board) = dealt().await;
    let before = bo.pick(&bo.hand().await, "Select cards", &["Pack 02"]).await;
    ada.with_more(&ada.hand().await, &["Pack 01"], "Pass left").await.shows("Waiting to be passed");
    board.until("**ada** · 2 cards · ready to pass").await;
    let his = bo.hand().await.shows("Select 1 card to pass left");
    assert!(
        !bo.pick(&his, "Select cards", &["Pack 02", "Pack 04"])
            .await
            .buttons()
            .contains(&"Pass 1 left".into())
    );
    never_saw(&bo, &["Pack 01"]);
    bo.pick(&before, "More", &["Pass right"]).await.refuses("passes left, 1 each");
    assert_eq!(bo.with_cards(&his, &["Pack 04"], "Pass").await.cards(), ["Pack 01", "Pack 02"]);
    assert_eq!(ada.hand().await.cards(), ["Pack 03", "Pack 04"]);
}

#[tokio::test]
async fn chosen_cards_come_back_when_a_pass_is_called_off_or_nobody_is_left() {
    let (_world, ada, bo, board) = dealt().await;
    ada.with_more(&ada.hand().await, &["Pack 01"], "Pass right").await;
    bo.press(&board.until("ready to pass").await, "Call off").await;
    ada.with_more(&ada.hand().await, &["Pack 01"], "Pass across").await;
    bo.say("/table leave").await;
    assert_eq!(ada.hand().await.cards(), ["Pack 01", "Pack 03"]);
}

#[tokio::test]
async fn a_trick_goes_to_the_first_to_take_it_and_a_late_tap_spares_the_next_lead() {
    let (_world, ada, bo, board) = dealt().await;
    ada.say("/play Pack 01").await;
    bo.say("/play Pack 02").await;
    let board = board.until("Pack 01 (ada), Pack 02 (bo)").await;
    bo.press(&board, "Take trick").await;
    bo.say("/play Pack 04").await;
    ada.press(&board, "Take trick").await.refuses("**bo** took the trick");
    board.until("**Table** · 1 card: Pack 04 (bo)").await.shows("**bo's tricks** · 2 cards");
}

#[tokio::test]
async fn face_down_plays_are_turned_over_together_with_their_authors() {
    let (_world, ada, bo, board) = dealt().await;
    ada.say("/play Pack 03 face:down").await;
    bo.say("/play Pack 02 face:down").await;
    ada.say("/play Pack 01 face:down").await;
    let board = board.until("**ada** · 0 cards · has played").await.hides("Pack 0");
    assert!(!bo.hand().await.buttons().contains(&"Take trick".to_owned()));
    bo.press(&board, "Turn over").await;
    let turned = board.until("The plays").await;
    assert_eq!(turned.shows("(ada)").options("Pick the winner"), ["1. Pack 03 + Pack 01", "2. Pack 02"]);
    ada.press(&board, "Turn over").await.refuses("out of date");
}
