//! The four that come with Cutdeck, and three that a host may have kept from an earlier release.

use super::Evening;
use crate::table::never_saw;

const ADA: usize = 0;
const BO: usize = 1;
const CY: usize = 2;

#[tokio::test]
async fn rummy_takes_two_taps_a_turn_and_four_more_for_a_meld() {
    let evening = Evening::of("Rummy", 2).await;
    evening.tap(ADA, "Take the top discard").await.shows("11 cards");
    let discarded = evening.tap_a_card(ADA).await;
    assert_eq!(evening.taps(), 2);
    evening.board().shows("bo's turn");
    evening.hand(BO).shows(&discarded);

    evening.tap(BO, "Draw from the stock").await;
    for meld in [3, 3, 3] {
        evening.select(BO, meld).await;
        evening.tap(BO, "Meld").await;
    }
    assert_eq!(evening.taps(), 1 + 3 * 4);
    evening.select(BO, 1).await;
    evening.tap(BO, "Lay off").await;
    evening.tap(BO, "Meld 2").await;
    evening.tap_a_card(BO).await;
    evening.board().shows("**Meld 1** · 3 cards").shows("**Meld 2** · 4 cards");
    evening.hand(BO).shows("Your hand is empty");

    let bo = &evening.people[BO];
    bo.press(&evening.on_the_board(BO, "Show all hands").await, "Yes").await;
    evening.board().shows(evening.hand(ADA).cards()[0].split(' ').next().unwrap());
    bo.submit(&evening.on_the_board(BO, "Score round 1").await, &["", "61"]).await;
    evening.on_the_board(ADA, "Next round").await;
    evening.board().shows("**Round 1** · bo 61").shows("bo's turn").hides("**Meld 1**");
    evening.hand(BO).shows("10 cards");
    assert_eq!(evening.public_messages(), 1);
}

#[tokio::test]
async fn tricks_takes_one_tap_a_turn() {
    let evening = Evening::of("Tricks", 3).await;
    evening.tap(BO, "Name the trump").await;
    evening.tap(BO, "No trump").await;
    evening.hand(ADA).shows("No trump");
    evening.taps();
    let mut played = Vec::new();
    for who in [ADA, BO, CY] {
        played.push(evening.tap_a_card(who).await);
        assert_eq!(evening.taps(), 1);
    }
    evening.hand(BO).shows(&played[0]).shows(&played[2]);
    evening.tap(BO, "Take trick").await;
    evening.board().shows("bo's turn").shows("**bo** · 12 cards · Tricks 1");
    evening.hand(BO).shows("Your turn");

    evening.people[CY].press(&evening.on_the_board(CY, "Reveal the tricks").await, "Yes").await;
    evening.board().shows(&format!("**bo's Taken** · 3 cards: {}", played[0]));
    assert_eq!(evening.public_messages(), 1);
}

#[tokio::test]
async fn party_takes_one_tap_to_answer_and_the_next_player_judges() {
    let evening = Evening::kept("Party", include_str!("../../fixtures/setups/party.toml"), 3).await;
    let prompt =
        |who| evening.hand(who).text().split("Prompt").nth(1).unwrap().lines().nth(1).unwrap().to_owned();
    let first = prompt(BO);
    let answers = [evening.tap_a_card(BO).await, evening.tap_a_card(CY).await];
    assert_eq!(evening.taps(), 2);
    never_saw(&evening.people[ADA], &[&answers[0], &answers[1]]);

    evening.tap(ADA, "Turn the answers over").await.shows("1. ").shows("2. ").shows(&answers[1]);
    let his = evening.hand(ADA).buttons().into_iter().find(|label| label.ends_with(&answers[0])).unwrap();
    evening.tap(ADA, &his).await.shows("played by **bo**");
    assert_eq!(evening.taps(), 2);
    evening.board().shows("bo's turn").shows("1 point");
    assert!(prompt(CY) != first && evening.hand(CY).has("7 cards"));
    // The winner is announced beside the board.
    assert_eq!(evening.public_messages(), 2);
}

#[tokio::test]
async fn deck_builder_takes_a_tap_a_card_and_one_to_end() {
    let evening = Evening::of("Deck-builder", 2).await;
    for _ in 0..3 {
        evening.tap_a_card(ADA).await;
    }
    assert_eq!(evening.taps(), 3);
    evening.tap(ADA, "Buy from the supply").await.shows("Cost 6 · Worth 1 coin. Draw 2 cards.");
    evening.tap(ADA, "Clipper").await;
    evening.tap(ADA, "End turn").await.shows("5 cards");
    assert_eq!(evening.taps(), 3);
    evening.board().shows("bo's turn").shows("**ada's Discards** · 6 cards").shows("**Clipper** · 7 cards");

    evening.tap(BO, "End turn").await;
    evening.tap(ADA, "End turn").await;
    while evening.hand(ADA).buttons().contains(&"Draw from my pile".to_owned()) {
        evening.tap(ADA, "Draw from my pile").await;
    }
    assert!(evening.hand(ADA).shows("11 cards").cards().contains(&"Clipper".to_owned()));
    assert_eq!(evening.public_messages(), 1);
}

#[tokio::test]
async fn duel_takes_one_tap_to_play_and_two_to_turn_a_card() {
    let evening = Evening::of("Duel", 2).await;
    let card = evening.tap_a_card(ADA).await;
    assert_eq!(evening.taps(), 1);
    evening.tap(ADA, "Turn a card sideways").await;
    evening.tap(ADA, &card).await.shows("sideways");
    assert_eq!(evening.taps(), 2);
    evening.hand(BO).shows("ada's Field");
    // The list stays open for the next card.
    evening.tap(ADA, "Back").await;
    evening.tap(ADA, "Put a counter").await;
    evening.tap(ADA, &card).await.shows("(now 1)");
    evening.tap(ADA, "Back").await;
    evening.tap(BO, "Lose 1 life").await;
    evening.tap(ADA, "End turn").await;
    evening.tap(BO, "Straighten and draw").await.shows("Tide Band");
    evening
        .board()
        .shows("bo's turn")
        .shows("**bo** · 7 cards · dealer · Life 19")
        .shows(&format!("{card} ↷"));
    evening.tap(BO, "End turn").await;
    evening.tap(ADA, "Straighten and draw").await;
    evening.board().hides("↷");
    assert_eq!(evening.public_messages(), 1);
}

#[tokio::test]
async fn roles_takes_one_tap_to_vote_and_the_host_alone_sees_every_role() {
    let evening = Evening::kept("Roles", include_str!("../../fixtures/setups/roles.toml"), 5).await;
    let role = |who| evening.hand(who).cards().remove(0);
    let thief = (1..5).find(|who| role(*who) == "Thief").unwrap();
    let (name, friend) = (super::NAMES[thief], thief % 4 + 1);
    let other = friend % 4 + 1;
    evening.hand(ADA).shows(&format!("{name}: **Thief**")).shows("**Detective**");

    evening.tap(thief, "Show my role").await;
    evening.tap(thief, super::NAMES[friend]).await;
    evening.hand(friend).shows("Shown to you").shows("**Thief**");
    never_saw(&evening.people[other], &["Thief"]);
    evening.taps();
    for voter in (1..5).filter(|who| *who != thief) {
        evening.tap(voter, &format!("Vote: {name}")).await;
        assert_eq!(evening.taps(), 1);
    }
    evening.board().shows("Votes 3");
    evening.tap(ADA, "Unmask a player").await;
    evening.tap(ADA, name).await;
    evening.board().shows("Thief").hides("Votes 3");
    evening.tap(ADA, "Deal new roles").await;
    evening.board().shows("next round");
}

#[tokio::test]
async fn signals_takes_one_or_two_taps_and_nobody_sees_their_own_cards() {
    let evening = Evening::kept("Signals", include_str!("../../fixtures/setups/signals.toml"), 2).await;
    assert_eq!(evening.hand(ADA).cards(), ["Card 1", "Card 2", "Card 3", "Card 4", "Card 5"]);
    let seen_by_bo = evening.hand(BO).hides("bo: **").text();
    let hers: Vec<_> =
        seen_by_bo.split("ada: **").nth(1).unwrap().lines().next().unwrap().split("**").step_by(2).collect();
    evening.hand(ADA).hides("ada: **").shows("bo: **");

    evening.tap(ADA, "Card 2").await.shows(&format!("played **{}**", hers[1]));
    assert_eq!(evening.taps(), 1);
    evening.tap(BO, "Give a hint").await.shows("Hints **7**").shows("took 1 from **Hints**");
    assert_eq!(evening.taps(), 1);
    evening.select(ADA, 1).await;
    evening
        .tap(ADA, "Discard for a hint")
        .await
        .shows(&format!("discarded **{}**", hers[0]))
        .shows("Hints **8**");
    assert_eq!(evening.taps(), 2);
    evening.board().shows("bo's turn").shows("**ada** · 5 cards");
    assert_eq!(evening.public_messages(), 1);
}
