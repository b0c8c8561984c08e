//! Hands, by command and by tapping.

use super::{dealt, never_saw};
use crate::support::World;

#[tokio::test]
async fn a_hand_is_private_shows_full_text_and_needs_no_direct_message() {
    let (world, ada, bo, board) = dealt().await;
    board.shows("**ada** · 2 cards").shows("**bo** · 2 cards");
    let hand = ada.press(&board, "Hand").await.shows("Text of Pack 01.").shows("Text of Pack 03.");
    assert!(hand.is_private());
    assert_eq!(bo.press(&board, "Hand").await.cards(), ["Pack 02", "Pack 04"]);
    assert!(ada.in_dm().screen().is_empty());
    never_saw(&world.player("cy"), &["Pack 01", "Pack 02", "Pack 03", "Pack 04"]);
}

#[tokio::test]
async fn peeking_drawing_to_hand_and_playing_face_down_name_no_card_in_public() {
    let world = World::new().ordered_deck("Pack", 9).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    for (line, card, public) in [
        ("/peek Pack count:2", "Text of Pack 02.", "peeked at 2 cards"),
        ("/draw Pack count:3 to:hand", "Text of Pack 03.", "drew 3 cards"),
        ("/play Pack 01 face:down", "Pack 01", "played 1 card face down"),
        ("/discard Pack 02 face:down", "Pack 02", "discarded 1 card face down"),
        ("/return Pack 03", "Pack 03", "put 1 card back"),
    ] {
        let reply = ada.say(line).await.with_messages(2).await;
        reply.private().shows(card);
        reply.public().shows(public);
    }
    for line in
        ["/history", "/history export:True", "/table show", "/deck Pack", "/move Table hand card:Pack 01"]
    {
        bo.say(line).await;
    }
    assert!(
        bo.complete("/return ").await.is_empty() && bo.complete("/move Table hand card:").await.is_empty()
    );
    never_saw(&bo, &["Pack 02", "Pack 03", "Text of Pack 01."]);
}

#[tokio::test]
async fn with_two_copies_pressing_discard_twice_discards_one() {
    let world = World::new().file("Twins.toml", "cards = [{ name = 'Twin', copies = 2 }]").start().await;
    let ada = world.player("ada");
    ada.say("/deal Twins 2").await;
    let selected = ada.pick(&ada.hand().await, "Select cards", &["Twin"]).await;
    let (first, second) = (ada.tap(&selected, "Discard"), ada.tap(&selected, "Discard"));
    first.reply().await;
    second.reply().await;
    assert_eq!(ada.hand().await.cards(), ["Twin"]);
    ada.press(&selected, "Discard").await.shows("out of date");
    ada.say("/play Twin").await.shows("played **Twin** to Table");
}

#[tokio::test]
async fn every_card_of_a_hand_of_sixty_can_be_seen_and_played() {
    let world = World::new().ordered_deck("Pack", 60).start().await;
    let ada = world.player("ada");
    ada.say("/deal Pack all").await;
    let first = ada.hand().await.shows("Your hand · 60 cards");
    let second = ada.press(&ada.pick(&first, "Select cards", &["Pack 01"]).await, "Next").await;
    let third = ada.press(&second, "Next").await.shows("Text of Pack 60.");
    assert_eq!([first.cards(), second.cards(), third.cards()].concat().len(), 60);
    ada.with_cards(&third, &["Pack 60"], "Play")
        .await
        .shows("played **Pack 01**, **Pack 60**")
        .shows("58 cards");
}

#[tokio::test]
async fn selected_cards_can_be_shown_given_returned_and_played_to_a_new_stack() {
    let (world, ada, bo, _) = dealt().await;
    let mut hand = ada.press(&ada.press(&ada.hand().await, "Draw").await, "Draw").await;
    assert_eq!(hand.cards(), ["Pack 01", "Pack 03", "Pack 05", "Pack 06"]);
    hand = ada.with_more(&hand, &["Pack 01"], "Show").await.with_messages(2).await;
    hand.public().shows("showed **Pack 01**");
    hand = ada.with_more(&hand.private(), &["Pack 03"], "Give to").await;
    hand = ada.press(&hand, "bo").await.shows("gave **Pack 03** to bo");
    hand = ada.with_more(&hand, &["Pack 05"], "Return to the top").await;
    hand =
        ada.press(&ada.with_cards(&hand, &["Pack 06"], "Play elsewhere").await, "New stack, face down").await;
    assert_eq!(hand.shows("ada's stack").cards(), ["Pack 01"]);
    assert_eq!(
        bo.press(&bo.hand().await, "Draw").await.cards(),
        ["Pack 02", "Pack 03", "Pack 04", "Pack 05"]
    );
    never_saw(&world.player("cy"), &["Pack 03", "Pack 05", "Pack 06"]);
}

#[tokio::test]
async fn a_card_that_is_given_or_taken_is_seen_by_both_sides_and_nobody_else() {
    let (world, ada, bo, _) = dealt().await;
    ada.say("/give Pack 01 @bo").await.private().shows("gave **Pack 01** to bo");
    bo.say("/take @ada").await.private().shows("Pack 03");
    ada.say("/history").await.shows("**bo** took **Pack 03**");
    bo.say("/take @ada").await.refuses("no cards in ada's hand");
    bo.say("/take @bo").await.refuses("your own hand");
    ada.say("/move from:bo's hand to:hand").await.refuses("are private");
    ada.say("/peek bo").await.refuses("are private");
    never_saw(&world.player("cy"), &["Pack 01", "Pack 03"]);
}

#[tokio::test]
async fn a_hand_sorts_by_suit_or_by_rank_and_has_a_picture() {
    let world = World::new().start().await;
    let ada = world.player("ada");
    for card in ["AC", "2S", "KC"] {
        ada.say(&format!("/draw Standard to:hand card:{card}")).await;
    }
    let by_suit = ada.hand().await.shows("**K♣**  **A♣**\n**2♠**");
    assert!(by_suit.files()[0].bytes.starts_with(b"\x89PNG"));
    ada.press(&by_suit, "Sort by rank").await.shows("**2♠**  **K♣**  **A♣**");
}

#[tokio::test]
async fn when_two_reach_for_the_discard_one_gets_it_and_the_other_is_told() {
    let (_world, ada, bo, _) = dealt().await;
    ada.say("/draw Pack count:2").await;
    let (hers, his) = (ada.hand().await, bo.hand().await);
    ada.press(&hers, "Take discard").await.shows("took **Pack 06**");
    let late = bo.press(&his, "Take discard").await.shows("out of date").shows("**ada** took **Pack 06**");
    assert_eq!(late.cards(), ["Pack 02", "Pack 04"]);
}

#[tokio::test]
async fn a_shuffle_leaves_hands_alone_unless_it_gathers_everything() {
    let (_world, ada, bo, _) = dealt().await;
    ada.say("/play Pack 01").await;
    ada.say("/discard Pack 03").await;
    let shuffled = ada.say("/shuffle Pack").await.shows("17 cards to draw").shows("3 still out");
    assert_eq!(bo.hand().await.cards(), ["Pack 02", "Pack 04"]);
    ada.press(&shuffled, "Shuffle everything back").await.shows("20 cards to draw");
    bo.hand().await.shows("Your hand is empty");
}

#[tokio::test]
async fn a_hand_past_the_limit_is_refused_and_nothing_moves() {
    let world = World::new().file("Big.toml", "cards = [{ name = 'Chip', copies = 300 }]").start().await;
    let ada = world.player("ada");
    ada.say("/draw Big count:201 to:hand").await.refuses("up to 200 cards");
    ada.say("/deck Big").await.shows("300 cards left");
}

#[tokio::test]
async fn what_looks_like_a_hand_never_becomes_a_face_up_stack() {
    let (world, ada, bo, _) = dealt().await;
    let cy = world.player("cy");
    ada.slash("draw", &[("deck", "Pack"), ("to", &bo.mention())])
        .await
        .shows("drew 1 card from Pack to bo's hand");
    ada.say("/deal Pack 1 players:@bo_").await;
    for to in ["Hnad", "cy's hand", &cy.mention(), "bo's hand"] {
        ada.slash("draw", &[("deck", "Pack"), ("to", to)]).await.refuses("whose hand");
    }
    assert_eq!(bo.hand().await.cards(), ["Pack 02", "Pack 04", "Pack 05"]);
    never_saw(&cy, &["Pack 05", "Pack 06", "Pack 07"]);
}

#[tokio::test]
async fn buttons_from_an_earlier_round_leave_the_new_hands_alone() {
    let (_world, ada, _, board) = dealt().await;
    let (old_hand, old_shuffle) =
        (ada.press(&ada.hand().await, "Other moves").await, ada.say("/shuffle Pack").await);
    ada.press(&board, "Deal again").await;
    ada.press(&old_shuffle, "Shuffle everything back").await.refuses("out of date");
    assert_eq!(ada.press(&old_hand, "Fold").await.shows("out of date").cards().len(), 2);
}

#[tokio::test]
async fn a_note_about_a_private_card_is_private() {
    let (_world, ada, bo, _) = dealt().await;
    let drawn = ada.say("/draw Pack to:hand note:first secret").await;
    assert!(ada.submit(&ada.press(&drawn, "Note").await, &["second secret"]).await.is_private());
    assert!(ada.journal().await.contains("second secret"));
    bo.say("/history").await.shows("wrote a private note");
    bo.journal().await;
    never_saw(&bo, &["first secret", "second secret"]);
}

#[tokio::test]
async fn a_slip_of_the_thumb_does_not_show_a_card_that_was_meant_for_the_hand() {
    let (_world, ada, bo, _) = dealt().await;
    for slip in ["han", "hnd", "hnad", "my hands"] {
        ada.say(&format!("/draw Pack to:{slip}")).await.refuses("whose hand");
    }
    ada.say("/draw Pack to:me").await.private().shows("Pack 05");
    never_saw(&bo, &["Pack 05"]);
    ada.say("/draw Pack to:Land").await.public().shows("Pack 06");
}

#[tokio::test]
async fn a_folded_hand_leaves_the_top_discard_to_be_taken() {
    let (_world, ada, bo, _) = dealt().await;
    ada.draw("Pack").await;
    bo.press(&bo.press(&bo.hand().await, "Other moves").await, "Fold").await;
    let hand = ada.press(&ada.hand().await, "Take discard").await.private();
    assert_eq!(hand.cards(), ["Pack 01", "Pack 03", "Pack 05"]);
    assert!(!hand.buttons().iter().any(|label| label.starts_with("Take discard")));
}

#[tokio::test]
async fn a_hand_draws_from_its_own_deck_after_another_was_used() {
    let world = World::new().ordered_deck("Pack", 4).deck("Events", 4).start().await;
    let ada = world.player("ada");
    ada.say("/draw Pack to:hand").await;
    ada.draw("Events").await;
    assert_eq!(ada.press(&ada.hand().await, "Draw").await.private().cards(), ["Pack 01", "Pack 02"]);
}

#[tokio::test]
async fn a_deck_called_mine_is_not_ones_hand() {
    let world = World::new().ordered_deck("Pack", 4).ordered_deck("Mine", 4).start().await;
    let ada = world.player("ada");
    ada.say("/draw The Pack to:hand").await;
    ada.say("/move from:Mine to:Found face:up").await.shows("Mine 01").hides("Pack 01");
}
